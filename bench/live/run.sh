# shellcheck shell=bash
# The part "live" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# Times the load $1, of $2 events, in both modes. Each has its own events, as the matrix is the same.
compare_modes() {
	local mode
	for mode in $(in_turn count live); do
		write_batch calls "$2" $(($2 < batch_events ? $2 : batch_events))
		sql -c "UPDATE aim_campaign SET mode = '$mode'" -c 'TRUNCATE aim_firing' \
			-c 'CREATE TEMP TABLE before AS SELECT sum(firings) FROM aim_stat_campaigns' \
			-c "CALL time_batch('$1', $round, '$mode', 'calls', 'calls')" \
			-c "INSERT INTO figure (measure, value)
				SELECT 'firings an event, $1', (sum(firings) - (TABLE before)) / $2.0
				FROM aim_stat_campaigns HAVING '$mode' = 'live'"
		events_sent=$((events_sent + $2))
	done
}

# With one more comparison, and no once_per to wear them out, the campaigns fire for 1% of events.
run_live() {
	prepare_matrix $((1 + 6 * size[rounds]))
	preload
	each_round compare_modes "the benchmark''s own campaigns" $((size[copy-events] / 200 + 1))
	sql -c 'UPDATE aim_campaign SET keep_firings = false'
	each_round compare_modes 'those with keep_firings off' $((size[copy-events] / 20 + 1))
	sql -c "UPDATE aim_campaign SET once_per = NULL, keep_firings = true,
		condition = format('(%s) AND event.duration = %s', condition, substr(name, 2))"
	each_round compare_modes 'rare firings' "${size[copy-events]}"
	sql -c "CALL note_timings('count')"
	report_ingest "${size[copy-events]} events a load, and a 200th or a 20th of that for the benchmark's own"
}
