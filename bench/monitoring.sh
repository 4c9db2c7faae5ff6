# shellcheck shell=bash
# The parts "payments" and "orders" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and scripts/lib.sh set the variables.

report_figures() {
	echo
	describe_machine
	echo
	run_sql figures.sql
}

run_payments() {
	run_sql payments.sql directory="$run_dir" >/dev/null
	report_figures
}

run_orders() {
	run_sql orders.sql directory="$run_dir" rounds="${size[rounds]}" >/dev/null
	report_figures
}
