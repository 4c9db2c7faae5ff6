# shellcheck shell=bash
# The part "mixed" of bench/run, which sources this file. It calls functions of queries/run.sh.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

mixed_rate=100000
mixed_batch=10000
mixed_seconds=20

# Both phases start with nothing left to flush.
start_writer() {
	sql -o /dev/null -c "SELECT aim_flush('profiles')" -c CHECKPOINT
	sql -c "CALL send_batches($1, '$mixed_seconds seconds')" &
	writer=$!
}

# Reads how many calls have been committed, and then how many the matrix shows. The second is timed
# as query 8 of the series $1. Sets calls_sent and calls_seen.
check_freshness() {
	rm -f "$run_dir/sent"
	ask matrix 'SELECT calls FROM sent' "$run_dir/sent"
	time_query "$1" 8 matrix
	calls_sent=$(<"$run_dir/sent")
	calls_seen=$(<"$run_dir/matrix.answer")
	((calls_seen >= calls_sent)) || die "a query saw $calls_seen of $calls_sent committed calls"
}

# The check takes a turn like the others. Before each of them, it would do their catching up.
query_each() {
	local query
	for query in {1..7}; do
		time_query "$1" "$query" matrix
	done
	check_freshness "$1"
}

run_mixed() {
	local writer calls_sent calls_seen
	prepare_queries
	echo "mixed: generating calls" >&2
	run_sql mixed/setup.sql profiles="${size[profiles]}" directory="$run_dir" rate="$mixed_rate" \
		batch="$mixed_batch" seconds="$mixed_seconds"
	sync "$run_dir"/*.csv

	echo "mixed: the queries alone" >&2
	query_each warm-up
	each_round query_each idle

	# Each phase follows a turn of the queries, so the writer finds the same caches in both.
	echo "mixed: the writer alone" >&2
	start_writer 1
	wait "$writer"

	echo "mixed: the writer and the queries" >&2
	query_each warm-up
	start_writer 2
	while kill -0 "$writer" 2>/dev/null; do
		query_each mixed
	done
	wait "$writer"

	check_freshness final
	((calls_seen == calls_sent)) || die "the matrix has $calls_seen calls, not $calls_sent"

	describe_run "${size[profiles]} profiles; $mixed_rate events/s," \
		"$mixed_batch a COPY, $mixed_seconds s a phase"
	report_timings mixed/report.sql seconds="$mixed_seconds"
}
