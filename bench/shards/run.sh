# shellcheck shell=bash
# The part "shards" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# All sides take the same events.
compare_placements() {
	local side
	write_batch calls "${size[copy-events]}" "$batch_events"
	for side in $(in_turn 'heap local' 'async sync'); do
		sql -c "CALL cost_batch($round, '$side')"
	done
	sql -c 'CALL compare_delayed()'
}

# Each node is a database of the one server: processor time is counted by process either way.
run_shards() {
	local node
	prepare_matrix $((1 + size[rounds]))
	for node in node{1..4}; do
		sql -c "CREATE DATABASE $node"
		sql --dbname="$node" -c 'CREATE EXTENSION aim' \
			-c 'CREATE FUNCTION pause(aim_firing) RETURNS void RETURN pg_sleep(0.1)'
	done
	run_sql shards/setup.sql >/dev/null
	preload
	sql -c "CALL send_batch('calls', 'async_calls')" -c "CALL send_batch('calls', 'sync_calls')" \
		-c "CALL await_workers('async_profiles')"

	each_round compare_placements
	run_sql shards/report.sql profiles="${size[profiles]}" \
		events=$((size[profiles] + size[rounds] * size[copy-events]))
	sql -c "CALL time_rebalance('{node1,node2}')"
	describe_run "${size[profiles]} profiles, ${size[campaigns]} campaigns, ${size[rounds]} rounds;" \
		"${size[copy-events]} events a load, $batch_events a COPY"
	sql -c 'TABLE figures'
}
