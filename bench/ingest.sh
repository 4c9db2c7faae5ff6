# shellcheck shell=bash
# The parts of bench/run that feed the AIM benchmark's matrix. It sources this file.
# shellcheck disable=SC2154 # bench/run and scripts/lib.sh set the variables.

batch_events=10000
events_sent=0
profiles_loaded=0

# Creates the tables, for $1 loads. The file $2, if there is one, changes the attributes first.
prepare_matrix() {
	run_sql generate.sql
	[[ -z ${2:-} ]] || run_sql "$2"
	run_sql schema.sql campaigns="${size[campaigns]}" >/dev/null
	run_sql ingest.sql slices="$1"
}

# Writes the batch $1 with $2 events, $3 in each file. $4 is the SQL for the caller.
write_batch() {
	sql -c "CALL write_batch('$1', $2, $3, ${size[profiles]}, '${4:-caller}')"
	# Otherwise the kernel would write the files out during a measurement.
	sync --file-system "$run_dir"
}

# Sends the batch "calls", of $1 events, with no clock running.
send_batch() {
	sql -c "CALL send_batch('calls', 'calls')"
	events_sent=$((events_sent + $1))
}

# Gives one event to each caller who has no profile yet.
preload() {
	local missing=$((size[profiles] - profiles_loaded))
	echo "$part: loading ${size[profiles]} profiles" >&2
	write_batch calls "$missing" "$batch_events" "n + $profiles_loaded"
	send_batch "$missing"
	profiles_loaded=${size[profiles]}
}

# Prints $1 and $2 in the order for this round. Neither always goes first.
in_turn() {
	if ((round % 2)); then echo "$1 $2"; else echo "$2 $1"; fi
}

table_of() {
	if [[ $1 == heap ]]; then echo calls_heap; else echo calls; fi
}

# Times the load $1, with $2 events in each COPY, into the heap and into the stream.
compare_copy() {
	local side
	write_batch calls "${size[copy-events]}" "$2"
	for side in $(in_turn heap aim); do
		sql -c "CALL time_batch('$1', $round, '$side', 'calls', '$(table_of "$side")')"
	done
	events_sent=$((events_sent + size[copy-events]))
}

# Checks that every event was counted, and prints the figures. The arguments say more about sizes.
report_ingest() {
	run_sql check.sql events="$events_sent" counted="$events_sent" profiles="$profiles_loaded"
	describe_run "${size[profiles]} profiles, ${size[campaigns]} campaigns, ${size[rounds]} rounds; $*"
	sql -c 'TABLE figures'
}

measure_copy() {
	compare_copy 'one COPY' "${size[copy-events]}"
	compare_copy 'COPYs of 10,000' "$batch_events"
}

# $1 is as $2 of prepare_matrix.
run_copy() {
	prepare_matrix $((1 + 2 * size[rounds])) "${1:-}"
	preload
	each_round measure_copy
	sql -c "CALL note_timings('heap')"
	report_ingest "${size[copy-events]} events a load"
}

run_distinct() {
	run_copy distinct.sql
}

# One matrix grows, and each size is compared with the heap in its own rounds.
run_scale() {
	local profiles sizes=($(((size[profiles] + 9) / 10)) "${size[profiles]}" $((size[profiles] * 10)))
	prepare_matrix $((3 + 3 * size[rounds]))
	for profiles in "${sizes[@]}"; do
		size[profiles]=$profiles
		preload
		each_round compare_copy "$profiles profiles" "$batch_events"
	done
	sql -c "CALL note_timings('heap')"
	report_ingest "${size[copy-events]} events a load, $batch_events a COPY"
}

# Times the load $1, with synchronous_commit = $2. $3 is the caller, as an expression of pgbench's.
compare_single() {
	local events=${size[single-events]} logs=$workspace/pgbench side start seconds
	read -r start seconds < <(sql --no-align --tuples-only --field-separator=' ' -c 'SELECT * FROM next_slice()')
	for side in $(in_turn heap aim); do
		sql -c 'CALL settle()'
		rm -rf "$logs"
		mkdir "$logs"
		PGOPTIONS="-c synchronous_commit=$2" "$bin_dir/pgbench" --no-vacuum \
			--protocol=prepared --transactions="$events" --random-seed="$start" \
			--log --log-prefix="$logs/log" -D n=0 -D events="$events" \
			-D start="$start" -D seconds="$seconds" \
			--file=<(echo "\\set caller $3" && cat "$root"/bench/{event,"$(table_of "$side")"}.pgbench) \
			>"$logs/summary" 2>&1 || die "$(<"$logs/summary")"
		cut -d ' ' -f 3 "$logs"/log.* | run_sql single.sql load="$1" round="$round" side="$side" \
			rate="$(awk '$1 == "tps" { print $3 }' "$logs/summary")"
	done
	events_sent=$((events_sent + events))
}

# Every event has a new key, so the hash table doubles again and again.
measure_growing() {
	compare_single 'off, new keys, frequent flushes' off "$profiles_loaded + :n + 1"
	profiles_loaded=$((profiles_loaded + size[single-events]))
}

measure_single() {
	compare_single 'synchronous_commit on' on "random(1, ${size[profiles]})"
	compare_single 'synchronous_commit off' off "random(1, ${size[profiles]})"
}

run_single() {
	((size[profiles] > size[rounds] * size[single-events])) || die "single needs more profiles than events"
	prepare_matrix $((1 + 3 * size[rounds]))
	sql -o /dev/null -c 'CREATE TABLE latency (load text, side text, us int)' \
		-c "ALTER SYSTEM SET aim.flush_interval = '100ms'" -c 'SELECT pg_reload_conf()'
	each_round measure_growing
	sql -o /dev/null -c 'ALTER SYSTEM RESET aim.flush_interval' -c 'SELECT pg_reload_conf()'
	preload
	each_round measure_single
	run_sql single_report.sql
	report_ingest "${size[single-events]} events a pgbench run"
}

# Times the load $1, of $2 events, in both modes. Each has its own events, as the matrix is the same.
compare_modes() {
	local mode
	for mode in $(in_turn count live); do
		write_batch calls "$2" $(($2 < batch_events ? $2 : batch_events))
		sql -c "UPDATE aim_campaign SET mode = '$mode'" -c 'TRUNCATE aim_firing' \
			-c "CALL time_batch('$1', $round, '$mode', 'calls', 'calls')" \
			-c "INSERT INTO figure (measure, value)
				SELECT 'firings an event, $1', count(*) / $2.0 FROM aim_firing HAVING '$mode' = 'live'"
		events_sent=$((events_sent + $2))
	done
}

# With one more comparison, and no once_per to wear them out, the campaigns fire for 1% of events.
run_live() {
	prepare_matrix $((1 + 4 * size[rounds]))
	preload
	each_round compare_modes "the benchmark''s own campaigns" $((size[copy-events] / 200 + 1))
	sql -c "UPDATE aim_campaign SET once_per = NULL,
		condition = format('(%s) AND event.duration = %s', condition, substr(name, 2))"
	each_round compare_modes 'rare firings' "${size[copy-events]}"
	sql -c "CALL note_timings('count')"
	report_ingest "${size[copy-events]} events a load, and a 200th of that for the benchmark's own"
}

# Sends the batches $2... at once, and records that as the side $1 of the load "keys".
time_writers() {
	local batch started writers=()
	sql -c 'CALL settle()'
	started=${EPOCHREALTIME/,/.}
	for batch in "${@:2}"; do
		sql -c "CALL send_batch('$batch', 'calls')" &
		writers+=($!)
	done
	for batch in "${writers[@]}"; do
		wait "$batch"
	done
	sql -c "INSERT INTO timing VALUES ('$keys', $round, '$1', ${size[copy-events]} / 2 * 2,
		${EPOCHREALTIME/,/.} - $started)"
	events_sent=$((events_sent + size[copy-events] / 2 * 2))
}

# Times the load $1, whose two writers have the callers $2 and $3.
compare_writers() {
	local keys=$1 half=$((size[copy-events] / 2)) count
	for count in $(in_turn one two); do
		if [[ $count == one ]]; then
			write_batch first $((2 * half)) 1000 "CASE WHEN n % 2000 < 1000 THEN $2 ELSE $3 END"
			time_writers 'one writer' first
		else
			write_batch first "$half" 1000 "$2"
			write_batch second "$half" 1000 "$3"
			time_writers 'two writers' first second
		fi
	done
}

measure_writers() {
	local half=$((size[profiles] / 2)) zipf="floor(${size[profiles]} ^ (caller / ${size[profiles]}::float8))"
	compare_writers 'different keys' "caller % $half + 1" "caller % $half + 1 + $half"
	compare_writers 'shared keys' caller caller
	compare_writers 'Zipf keys' "$zipf" "$zipf"
}

run_writers() {
	prepare_matrix $((1 + 9 * size[rounds]))
	preload
	each_round measure_writers
	sql -c "CALL note_timings('two writers')"
	report_ingest "${size[copy-events]} events a load, 1000 a COPY"
}
