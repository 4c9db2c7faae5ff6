# shellcheck shell=bash
# The part "sequences" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

run_sequences() {
	run_beside_flink Sequences "$((size[copy-events] * 2)) payments of ${size[profiles]} cards"
}
