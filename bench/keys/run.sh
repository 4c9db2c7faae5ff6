# shellcheck shell=bash
# The part "keys" of bench/run, which sources this file.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

# Prints the SQL for a key of type $1, made from the number $2.
key_of() {
	case $1 in
	bigint) echo "$2" ;;
	text) echo "''subscriber '' || ($2)" ;;
	uuid) echo "md5(($2)::text)::uuid" ;;
	esac
}

# Runs the command $2 on the matrix whose key has the type $1. That for bigint is in "public".
with_key() {
	sql -c "SET search_path = keyed_by_$1, public" -c "$2"
}

measure_key_types() {
	local type side
	for type in text uuid; do
		for side in $(in_turn bigint "$type"); do
			write_batch calls "${size[copy-events]}" "$batch_events" "$(key_of "$side" caller)"
			with_key "$side" "CALL time_batch('$type keys', $round, '$side', 'calls', 'calls')"
		done
	done
}

run_keys() {
	local type events
	prepare_matrix $((3 + 4 * size[rounds]))
	preload
	for type in text uuid; do
		run_sql keys/setup.sql type="$type" >/dev/null
		write_batch calls "${size[profiles]}" "$batch_events" "$(key_of "$type" n)"
		with_key "$type" "CALL send_batch('calls', 'calls')"
	done
	each_round measure_key_types

	events=$((3 * size[profiles] + 4 * size[rounds] * size[copy-events]))
	sql -c "SELECT sum(events) AS events, sum(profiles) AS profiles FROM aim_stat_matrices" --no-align --tuples-only |
		grep -qx "$events|$((3 * size[profiles]))" || die "keys has not counted every event"
	sql -c "CALL note_timings('bigint')"
	describe_run "${size[profiles]} profiles, ${size[campaigns]} campaigns, ${size[rounds]} rounds;" \
		"${size[copy-events]} events a load"
	sql -c 'TABLE figures'
}
