# shellcheck shell=bash
# What the parts "sequences" and "nexmark" of bench/run share; see beside_flink.sql.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# Times the load $2 in aim and in the class $1 of Flink, and compares their results.
compare_with_flink() {
	local side seconds
	for side in $(in_turn flink aim); do
		if [[ $side == aim ]]; then
			sql -c "CALL measure('$2', $round, '$run_dir/events.csv')"
		else
			run_flink_job "$1" "$run_dir/events.csv" "$2"
			sql -c "INSERT INTO measured VALUES ('$2', $round, 'Flink', $seconds, $(tail -n 1 "$workspace/flink/output"))"
		fi
	done
}

# Runs the part's loads beside its class $1. The other arguments describe its events.
run_beside_flink() {
	local load
	install_flink
	compile_for_flink "$root/bench/common/Job.java" "$root/bench/$part/$1.java"
	run_sql common/beside_flink.sql
	run_sql "$part/setup.sql" keys="${size[profiles]}" events=$((size[copy-events] * 2)) \
		file="$run_dir/events.csv" >/dev/null
	sync --file-system "$run_dir"
	for load in $(print_sql -c 'SELECT name FROM loads'); do
		each_round compare_with_flink "$1" "$load"
	done
	describe_run "${*:2}, ${size[rounds]} rounds; each load had the same results as in Flink"
	sql -c "CALL report($((size[copy-events] * 2)))" -c 'TABLE figures'
}
