# shellcheck shell=bash
# The part "single" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# Has one pgbench client run the statement $5, and records that as the side $2 of the load $1. $3 is
# synchronous_commit, and $4 the caller, as an expression of pgbench's.
time_pgbench() {
	local events=${size[single-events]} logs=$workspace/pgbench start seconds
	read -r start seconds < <(sql --no-align --tuples-only --field-separator=' ' -c 'SELECT * FROM next_slice()')
	sql -c 'CALL settle()'
	rm -rf "$logs"
	mkdir "$logs"
	PGOPTIONS="-c synchronous_commit=$3" "$bin_dir/pgbench" --no-vacuum \
		--protocol=prepared --transactions="$events" --random-seed="$start" \
		--log --log-prefix="$logs/log" -D n=0 -D events="$events" \
		-D start="$start" -D seconds="$seconds" \
		--file=<(echo "\\set caller $4" && cat "$root/bench/single/event.pgbench" && echo "$5") \
		>"$logs/summary" 2>&1 || die "$(<"$logs/summary")"
	cut -d ' ' -f 3 "$logs"/log.* | run_sql single/record.sql load="$1" round="$round" \
		side="$2" rate="$(awk '$1 == "tps" { print $3 }' "$logs/summary")"
}

# Times the load $1, with synchronous_commit = $2. $3 is the caller.
compare_single() {
	local side
	for side in $(in_turn heap aim); do
		time_pgbench "$1" "$side" "$2" "$3" "$(<"$root/bench/single/$(table_of "$side").pgbench")"
	done
	events_sent=$((events_sent + size[single-events]))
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
	prepare_matrix $((1 + 6 * size[rounds]))
	sql -o /dev/null -c 'CREATE TABLE latency (load text, side text, us int)' \
		-c "ALTER SYSTEM SET aim.flush_interval = '100ms'" -c 'SELECT pg_reload_conf()'
	each_round measure_growing
	sql -o /dev/null -c 'ALTER SYSTEM RESET aim.flush_interval' -c 'SELECT pg_reload_conf()'
	preload
	each_round measure_single
	run_sql single/report.sql
	report_ingest "${size[single-events]} events a pgbench run"
}
