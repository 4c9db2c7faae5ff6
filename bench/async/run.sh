# shellcheck shell=bash
# The part "async" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# Prints a pgbench script of $2 inserts into the table $1, as one transaction that then waits for $3 ms.
payments_script() {
	local i
	(($2 + $3 == 1)) || echo 'BEGIN;'
	for ((i = 0; i < $2; i++)); do
		printf '%s\n' '\set shop random(1, 20)' '\set country random(1, 5)' \
			"INSERT INTO $1 (shop, country, cents) VALUES (:shop, :country, 100);"
	done
	(($3 == 0)) || echo "\\sleep $3 ms"
	(($2 + $3 == 1)) || echo 'COMMIT;'
}

# Has 32 clients send transactions of $3 inserts to the table $2 and to a plain one, for the measure $1.
# Each waits for $4 ms before its commit, if that is given.
compare_clients() {
	local table report
	for table in $(in_turn plain "$2"); do
		report=$("$bin_dir/pgbench" --no-vacuum --protocol=prepared --client=32 --time=4 \
			--file=<(payments_script "$table" "$3" "${4:-0}"))
		[[ $report == *'failed transactions: 0 '* ]] || die "transactions on $table have failed"
		sql -c "INSERT INTO measured VALUES ('transactions/s of 32 clients, to a plain table', '$1', $round,
			'$table' = 'plain', $(awk '$1 == "tps" { print $3 }' <<<"$report"))"
	done
}

measure_async_writers() {
	compare_clients 'one key' one_key 1
	compare_clients 'one key, into a stream' one_key_stream 1
	compare_clients 'one key, synchronous' one_key_sync 1
	compare_clients 'one key, 10 ms before the commit' one_key 1 10
	compare_clients 'no matrix, but a primary key' indexed 1
	compare_clients 'one cube' cube 1
	compare_clients 'two inserts over 20 keys' twenty_keys 2
	sql -c "CALL time_firings($round, 500)" -c 'VACUUM aim_firing'
}

measure_async_copy() {
	local side
	for side in $(in_turn sync async) heap; do
		[[ $side == heap ]] || write_batch calls "${size[copy-events]}" "$batch_events"
		sql -c "CALL time_copy($round, '$side')"
	done
	events_sent=$((events_sent + 2 * size[copy-events]))
}

run_async() {
	prepare_matrix $((1 + 2 * size[rounds]))
	run_sql async/setup.sql >/dev/null
	each_round measure_async_writers
	sql -c "CALL check_counts('one_key', 1)" -c "CALL check_counts('cube', 4)" -c "CALL check_counts('twenty_keys', 1)" \
		-c 'DROP TABLE one_key_m, one_key_stream_m, one_key_sync_m, cube_m, twenty_keys_m'

	preload
	each_round measure_async_copy
	sql -c 'CALL note_measured()'
	report_ingest "${size[copy-events]} events a load"
}
