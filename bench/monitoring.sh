# shellcheck shell=bash
# The parts "payments" and "orders" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and scripts/lib.sh set the variables.

run_payments() {
	run_sql payments.sql directory="$run_dir" >/dev/null
	describe_run '20 seconds a phase'
	sql -c "UPDATE figure SET chart = split_part(measure, ', ', 1), measure = split_part(measure, ', ', 2)
		WHERE measure ~ 'paced'" -c 'TABLE figures'
}

run_orders() {
	run_sql orders.sql directory="$run_dir" rounds="${size[rounds]}" >/dev/null
	describe_run "${size[rounds]} rounds"
	sql -c "UPDATE figure SET chart = 'events/s', measure = substr(measure, 14) WHERE measure ~ '^events/s'" \
		-c 'TABLE figures'
}
