# shellcheck shell=bash
# The part "queries" of bench/run, which sources this file, and what "mixed" shares with it.
# shellcheck disable=SC2154 # bench/run and the files that it sources set the variables.

declare -A client_input client_output

# These come first, so that --set overrides them. Autovacuum would read the stored profiles during
# some measurements and not others.
add_query_settings() {
	settings=('autovacuum = off' 'jit = off' 'max_parallel_workers_per_gather = 0' "${settings[@]}")
}

find_duckdb() {
	local prefix
	duckdb=$(command -v duckdb) && return
	require_conda_package duckdb-cli
	duckdb=$prefix/bin/duckdb
}

# Starts the client of the engine $1, with the command that follows. It ends with its input.
open_client() {
	local pipe=$run_dir/$1 input output
	mkfifo "$pipe.in" "$pipe.out"
	"${@:2}" <"$pipe.in" >"$pipe.out" &
	exec {input}>"$pipe.in" {output}<"$pipe.out"
	client_input[$1]=$input
	client_output[$1]=$output
}

# Has the engine $1 run the statement $2 and write its rows to the file $3. Sets elapsed_us. All
# engines are timed here, and alike: DuckDB's own timer shows only whole milliseconds.
ask() {
	local script='\\o %s\n%s;\n\\o\n\\echo\n' file=${3:-/dev/null} started
	[[ $1 == duckdb ]] && script='.output %s\n%s;\n.output\n.print\n'
	started=${EPOCHREALTIME/[.,]/}
	# shellcheck disable=SC2059 # The format is one of the two above.
	printf "$script" "'$file'" "$2" >&"${client_input[$1]}"
	read -r -u "${client_output[$1]}" || die "$1 failed on: $2"
	elapsed_us=$((${EPOCHREALTIME/[.,]/} - started))
}

# Times query $2 on the engine $3 for the series $1. $4 says how many threads it has been given.
time_query() {
	local text=${queries[$2]} answer=$run_dir/$3.answer
	[[ $3 == matrix ]] || text=${text//profiles/profiles_heap}
	# A file that is overwritten may be sent to the disk when it is closed.
	rm -f "$answer"
	ask "$3" "$text" "$answer"
	echo "$1,$2,$3,${4:-},${elapsed_us}e-3" >>"$run_dir/timings"
}

# Runs the report $1 on the timings so far. Further arguments are as for run_sql.
report_timings() {
	sql -c 'TRUNCATE query_run' -c 'COPY query_run FROM STDIN CSV' <"$run_dir/timings"
	run_sql "$@"
}

prepare_queries() {
	mapfile -t -d ';' -O 1 queries < <(grep -v '^--' "$root/bench/queries/seven.sql")
	queries[8]='SELECT sum(calls_week) FROM profiles' # How "mixed" checks freshness.
	echo "loading ${size[profiles]} profiles" >&2
	run_sql common/generate.sql
	run_sql queries/setup.sql profiles="${size[profiles]}" >/dev/null
	open_client matrix sql --no-align --tuples-only
}

note_memory() {
	ask matrix "INSERT INTO memory_run SELECT $1, memory_bytes FROM aim_stat_matrices"
}

# Times the first $1 queries before the copies are made, so that nothing has scanned the matrix yet.
measure_cold() {
	local query
	use_threads 1 matrix
	note_memory 0
	for ((query = 1; query <= $1; query++)); do
		time_query cold "$query" matrix 1
		note_memory "$query"
	done
}

# The arguments are as for run_sql, for a file that makes the copies and prints DuckDB's statements.
make_copies() {
	local load
	load=$(run_sql "$@" directory="$run_dir")
	open_client heap sql --no-align --tuples-only
	open_client duckdb "$duckdb" -init /dev/null -batch -bail -list -noheader -nullvalue ''
	ask duckdb "SET temp_directory = ''; ${load%;}"
	rm "$run_dir"/*.csv
}

# Gives $1 threads to the engines that follow.
use_threads() {
	local engine
	for engine in "${@:2}"; do
		case $engine in
		duckdb) ask duckdb "SET threads = $1" ;;
		*) ask "$engine" "SET max_parallel_workers_per_gather = $(($1 - 1))" ;;
		esac
	done
}

# Whether the files $1 and $2 have the same fields, and some. Fractions must agree to 12 digits,
# because DuckDB divides in floating point.
nearly_equal() {
	paste <(sort "$1" | tr '|' '\n') <(sort "$2" | tr '|' '\n') | LC_ALL=C awk -F '\t' '
		$1 != $2 && !($1 ~ /^[0-9]+\.[0-9]+$/ && $2 != "" && ($1 - $2) ^ 2 <= ($1 * 1e-12) ^ 2) {
			differ = 1
		}
		END { exit differ || NR == 0 }'
}

check_answers() {
	cmp -s <(sort "$run_dir/matrix.answer") <(sort "$run_dir/heap.answer") &&
		nearly_equal "$run_dir/matrix.answer" "$run_dir/duckdb.answer" && return
	tail -n +1 "$run_dir"/*.answer >&2
	die "the answers to query $1 differ, or are empty"
}

# Times query $1 with $2 threads. The engines take turns, so that noise meets them alike. The command
# $3 gets the query's number before each round.
measure_warm() {
	local round engine series=warm-up
	for ((round = 0; round <= size[rounds]; round++)); do
		"$3" "$1"
		for engine in matrix duckdb heap; do
			[[ $engine == heap ]] && ((round > heap_rounds)) && continue
			time_query "$series" "$1" "$engine" "$2"
		done
		check_answers "$1"
		series=warm
	done
}

# Times $1 queries on all engines, and reports. $2 is for measure_warm, and the rest for make_copies.
compare_queries() {
	local threads query
	echo "$part: first runs" >&2
	measure_cold "$1"
	echo "$part: copying to the heap and to DuckDB" >&2
	make_copies "${@:3}"

	for threads in 1 2; do
		echo "$part: threads = $threads" >&2
		use_threads "$threads" matrix heap duckdb
		for ((query = 1; query <= $1; query++)); do
			measure_warm "$query" "$threads" "$2"
		done
	done

	describe_run "${size[profiles]} profiles, ${size[rounds]} rounds, $heap_rounds on the heap;" \
		"DuckDB $("$duckdb" -version)"
	report_timings queries/report.sql
}

run_queries() {
	local heap_rounds=${size[rounds]}
	((size[profiles] >= 1000)) || die "queries needs at least 1000 profiles"
	((size[profiles] <= 2000000 || heap_rounds <= 3)) || heap_rounds=3
	find_duckdb
	prepare_queries
	compare_queries 7 true queries/copy.sql
}
