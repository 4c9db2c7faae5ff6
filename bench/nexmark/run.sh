# shellcheck shell=bash
# The part "nexmark" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

run_nexmark() {
	run_beside_flink Nexmark "$((size[copy-events] * 2)) bids"
}
