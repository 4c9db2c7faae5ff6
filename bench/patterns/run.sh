# shellcheck shell=bash
# The part "patterns" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

measure_patterns() {
	local side
	for side in $(in_turn conditions patterns); do
		sql -c "CALL measure_idle('$side', $round)"
	done
	for side in $(in_turn few many); do
		sql -c "CALL measure_due('$side', $round)"
	done
	for side in $(in_turn 100 100000); do
		sql -c "CALL measure_search($side, $round)"
	done
}

run_patterns() {
	run_sql patterns/setup.sql events=$((size[copy-events] / 2)) few=$((size[profiles] / 10)) \
		many=$((size[profiles] * 10)) >/dev/null
	each_round measure_patterns
	describe_run "$((size[copy-events] / 2)) events; $((size[profiles] / 10)) and $((size[profiles] * 10)) profiles" \
		"with an absence each; ${size[rounds]} rounds"
	sql <<-'SQL'
		INSERT INTO figure (chart, measure, value) SELECT 'ms', load || ', ' || side, ms FROM measured ORDER BY load, side;
		INSERT INTO figure (chart, measure, value)
		SELECT 'time', format('%s, %s to %s', load, one.side, other.side), one.ms / other.ms
		FROM measured one JOIN measured other USING (load, round)
		WHERE one.side IN ('patterns', 'many', '100000 values') AND other.side <> one.side;
		TABLE figures;
	SQL
}
