# shellcheck shell=bash
# The part "inserts" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

measure_inserts() {
	local side
	write_batch calls "${size[single-events]}" "$batch_events"
	sql -c 'TRUNCATE prepared' -c "CALL send_batch('calls', 'prepared')"
	for side in $(in_turn heap aim); do
		sql -c "CALL time_inserts($round, '$side')"
	done
	events_sent=$((events_sent + size[single-events]))
}

run_inserts() {
	prepare_matrix $((1 + size[rounds]))
	run_sql inserts/measure.sql
	preload
	each_round measure_inserts
	sql -c "CALL note_timings('heap')"
	report_ingest "${size[single-events]} INSERTs in one transaction, from PL/pgSQL"
}
