# shellcheck shell=bash
# The part "decide" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# Times the statement $2 as the side $1, with synchronous_commit = $3.
time_side() {
	time_pgbench "synchronous_commit $3" "$1" "$3" "random(1, ${size[profiles]})" "$2"
}

measure_decide() {
	local event='ROW(to_timestamp(:ts), :caller, :duration, :cost, :long_distance)::calls' commit side
	for commit in on off; do
		for side in $(in_turn heap aim); do
			if [[ $side == heap ]]; then
				time_side INSERT "$(<"$root/bench/single/calls_heap.pgbench")" "$commit"
			else
				time_side aim_decide "SELECT * FROM aim_decide($event, '{profiles}')" "$commit"
				time_side 'a dry run' "SELECT * FROM aim_decide($event, '{profiles}', true)" "$commit"
			fi
		done
	done
	sql -c 'CALL time_list()'
}

run_decide() {
	prepare_matrix $((1 + 6 * size[rounds])) decide/attributes.sql
	run_sql decide/setup.sql >/dev/null
	preload
	each_round measure_decide
	run_sql decide/report.sql
	describe_run "${size[profiles]} profiles, ${size[campaigns]} campaigns, ${size[rounds]} rounds;" \
		"${size[single-events]} events a pgbench run"
	sql -c 'TABLE figures'
}
