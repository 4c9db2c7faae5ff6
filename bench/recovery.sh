# shellcheck shell=bash
# The part "recovery" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and scripts/lib.sh set the variables.

# Sends $1 events, in statements of $2. $3 is the SQL for the caller of event number n.
send_calls() {
	local file=$run_dir/calls.csv
	sql -c "COPY (SELECT ts, $3, duration, cost, long_distance
		FROM generate_calls($1, ${size[profiles]}, $slice_start, $slice_seconds)) TO '$file' CSV"
	unprivileged split --lines="$2" --suffix-length=6 "$file" "$file."
	unprivileged find "$run_dir" -name 'calls.csv.*' | sort | sed "s/.*/COPY calls FROM '&' CSV;/" | sql
	unprivileged find "$run_dir" -name 'calls.csv*' -delete
	next_slice "$1"
}

note_bytes() {
	sql -c "INSERT INTO figure (measure, value)
		SELECT 'bytes a profile, $1', memory_bytes / profiles FROM aim_stat_matrices"
}

# Stops the server without a checkpoint, and times its start and the first read.
measure_recovery() {
	local started
	unprivileged "$bin_dir/pg_ctl" stop -s -m immediate -D "$run_dir/data"
	started=${EPOCHREALTIME/,/.}
	control_server start
	run_sql recovery.sql started="$started" log="$1"
}

run_recovery() {
	local profiles=${size[profiles]} round
	echo "loading $profiles profiles" >&2
	run_sql generate.sql
	run_sql schema.sql campaigns="${size[campaigns]}" >/dev/null
	send_calls "$profiles" 10000 n
	note_bytes 'as they were first written'
	send_calls $((profiles / 5)) 10000 caller
	note_bytes 'after more statements of 10,000 events'

	# From here on nothing is flushed, so that each round finds the same tables.
	sql -o /dev/null -c "SELECT aim_flush('profiles')" -c 'VACUUM' -c CHECKPOINT \
		-c 'ALTER SYSTEM SET max_worker_processes = 0'
	for ((round = 1; round <= size[rounds]; round++)); do
		echo "recovery: round $round of ${size[rounds]}" >&2
		measure_recovery 'all flushed'
	done
	note_bytes 'as loaded'

	send_calls $((profiles / 5)) 10000 caller
	sql -c CHECKPOINT
	for ((round = 1; round <= size[rounds]; round++)); do
		echo "recovery with a log: round $round of ${size[rounds]}" >&2
		measure_recovery "$((profiles / 5)) events in the log"
	done
	run_sql verify.sql
	send_calls "$profiles" "$profiles" caller
	note_bytes 'after one statement of as many events'

	run_sql check.sql events="$events_sent" counted="$profiles" profiles="$profiles"
	echo
	describe_machine
	echo "sizes:     $profiles profiles, ${size[rounds]} rounds"
	echo
	run_sql figures.sql
}
