# shellcheck shell=bash
# The part "reports" of bench/run, which sources this file. It builds on queries/run.sh.
# shellcheck disable=SC2154,SC2034 # bench/run and the files that it sources share the variables.

# Has the matrix answer query $1 a second before the clock. So the timed run that follows finds that
# a second's events have left their windows.
run_a_second_earlier() {
	ask matrix "SET aim.clock = '2024-03-01 23:59:59+00'; ${queries[$1]}; SET aim.clock = '$clock'"
}

run_reports() {
	local clock='2024-03-02 00:00+00' heap_rounds=3
	local queries=(
		[1]="SELECT city, count(*), sum(total) FROM profiles WHERE channel <> 'phone' GROUP BY city ORDER BY city"
		[2]='SELECT payments_day, count(*), sum(spent_day) FROM profiles WHERE spent_day > 100 GROUP BY 1 ORDER BY 1'
	)
	find_duckdb
	echo "loading ${size[profiles]} profiles" >&2
	run_sql reports/setup.sql profiles="${size[profiles]}" >/dev/null
	open_client matrix sql --no-align --tuples-only
	ask matrix "SET aim.clock = '$clock'"
	compare_queries 2 run_a_second_earlier reports/copy.sql clock="$clock"
}
