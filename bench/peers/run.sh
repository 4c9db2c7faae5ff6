# shellcheck shell=bash
# The part "peers" of bench/run, which sources this file.
#
# Each peer and aim start empty, and take the same file. A peer's function sets "seconds", and puts
# its counts into peer_matches.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# How many events each gets, in hundredths of --copy-events.
declare -A peer_share=([trigger]=5 [redis]=25 [flink]=200)
declare -A peer_label=([trigger]='trigger' [redis]='Redis' [flink]='Flink')

seconds_since() {
	seconds="${EPOCHREALTIME/,/.} - $1"
}

print_sql() {
	sql --no-align --tuples-only "$@"
}

prepare_trigger() {
	run_sql peers/trigger.sql
}

time_trigger() {
	local started
	sql -c 'TRUNCATE trigger_profiles, trigger_calls'
	started=${EPOCHREALTIME/,/.}
	sql -c "COPY trigger_calls (ts, caller, duration, cost, long_distance) FROM '$1' CSV"
	seconds_since "$started"
	sql -c 'INSERT INTO peer_matches SELECT campaign, count(*) FILTER (WHERE matches)
		FROM trigger_calls, unnest(matched) WITH ORDINALITY m (matches, campaign) GROUP BY 1'
}

redis() {
	redis-cli -s "$workspace/redis/socket" "$@"
}

prepare_redis() {
	require_packages redis-server
	rm -rf "$workspace/redis"
	mkdir "$workspace/redis"
	redis-server --port 0 --unixsocket "$workspace/redis/socket" --dir "$workspace/redis" --save '' \
		--appendonly yes --appendfsync everysec --auto-aof-rewrite-percentage 0 >"$workspace/redis/log" 9>&- &
	redis_pid=$!
	trap 'status=$?; kill "$redis_pid"; (exit "$status"); discard_server' EXIT
	until redis PING &>/dev/null; do
		kill -0 "$redis_pid" || die "$(<"$workspace/redis/log")"
		sleep 0.1
	done
	redis_script=$(cat <(print_sql --file="$root/bench/peers/redis_rules.sql") \
		"$root/bench/peers/profile.lua" | redis -x SCRIPT LOAD)
}

# Redis is spared the parsing: its calls are ready, 1,000 to a command.
time_redis() {
	local commands=$workspace/redis/commands started
	print_sql -c "COPY calls_heap FROM '$1' CSV" -c "SELECT 'EVALSHA $redis_script 0 ' ||
			string_agg(concat_ws(' ', floor(extract(epoch FROM ts)), caller, duration,
				(cost * 100)::int, long_distance), ' ' ORDER BY n)
		FROM (SELECT *, row_number() OVER (ORDER BY ctid) AS n FROM calls_heap) c
		GROUP BY n / 1000 ORDER BY n / 1000" >"$commands"
	redis FLUSHALL >/dev/null
	started=${EPOCHREALTIME/,/.}
	quietly redis --pipe <"$commands"
	seconds_since "$started"
	redis --raw HGETALL matches | paste - - | sql -c 'COPY peer_matches FROM STDIN'
}

# Installs Flink, and makes an empty folder for what is built against it.
install_flink() {
	local prefix build=$workspace/flink
	command -v javac >/dev/null || require_packages default-jdk-headless
	require_conda_package apache-flink-libraries --no-deps
	flink_classes="$build:$(dirname "$(find "$prefix" -name 'flink-dist*.jar')")/*"
	rm -rf "$build"
	mkdir "$build"
}

compile_for_flink() {
	javac -Xlint:all,-path,-classfile -Werror -proc:none -cp "$flink_classes" -d "$workspace/flink" "$@"
}

prepare_flink() {
	install_flink
	print_sql --file="$root/bench/peers/flink_rules.sql" >"$workspace/flink/Rules.java"
	compile_for_flink "$workspace/flink/Rules.java" "$root/bench/peers/Profiles.java"
}

# Runs the class $1 on the file $2, with any further arguments, and sets "seconds".
run_flink_job() {
	local output=$workspace/flink/output
	java -Xmx6g -Xms6g -XX:+UseParallelGC --add-opens=java.base/java.{lang,util}=ALL-UNNAMED \
		-Djava.io.tmpdir="$workspace/flink" -Dlog4j2.level=OFF -cp "$flink_classes" \
		"$1" "$2" "$workspace/flink/checkpoints" "${@:3}" >"$output"
	seconds=$(head -n 1 "$output")
}

run_flink() {
	run_flink_job Profiles "$@"
}

time_flink() {
	run_flink "$1"
	tail -n +2 "$workspace/flink/output" | sql -c 'COPY peer_matches FROM STDIN'
}

compare_peer() {
	local events=$((size[copy-events] * peer_share[$1] / 100 + 1)) load side seconds
	load="beside ${peer_label[$1]}"
	write_batch calls "$events" "$events"
	for side in $(in_turn "$1" aim); do
		if [[ $side == aim ]]; then
			sql -c 'TRUNCATE profiles' -c 'CALL note_matches(-1)' \
				-c "CALL time_batch('$load', $round, 'aim', 'calls', 'calls')" -c 'CALL note_matches(1)'
		else
			sql -c 'CALL settle()'
			"time_$1" "$run_dir/calls-0.csv"
			sql -c "INSERT INTO timing VALUES ('$load', $round, '${peer_label[$1]}', $events, $seconds)"
		fi
	done
	sql -c "CALL compare_matches('${peer_label[$1]}')"
}

run_peers() {
	local peer peers
	mapfile -t peers < <(tr , '\n' <<<"$peer_names" | awk '!seen[$0]++')
	prepare_matrix $((${#peers[@]} * size[rounds]))
	run_sql peers/rules.sql
	for peer in "${peers[@]}"; do
		echo "peers: ${peer_label[$peer]}" >&2
		"prepare_$peer"
		each_round compare_peer "$peer"
	done
	run_sql peers/report.sql
	describe_run "${size[profiles]} callers, ${size[campaigns]} campaigns, ${size[rounds]} rounds;" \
		"every campaign had as many matches as in aim"
	sql -c 'TABLE figures'
}
