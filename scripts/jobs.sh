# shellcheck shell=bash
#
# A pool of parallel jobs, and the tally of what they find, for scripts/test. It needs lib.sh.
#
# A job is a function that runs in a subshell. What it prints is held back until it ends, so that
# the reports of two failures do not mix.

# Tests spend about half of their time waiting for a server.
max_jobs=$((2 * $(nproc)))

open_jobs() {
	jobs_dir=${workspace:?}/jobs
	rm -rf "$jobs_dir"
	mkdir "$jobs_dir"
	: >"$jobs_dir/tally"
}

# Records the test $1 as passed if the status $2 is 0.
record() {
	local verdict=FAILED
	(($2 != 0)) || verdict=ok
	printf '%-8s%s\n' "$verdict" "$1" >>"$jobs_dir/tally"
	printf '%-8s%s\n' "$verdict" "$1"
}

# Shows the start of a file that explains a failure.
show() {
	[[ -s $1 ]] || return 0
	echo "--- ${1#"${root:?}"/}"
	sed -e 's/^/    /' -e '200{s/.*/    [cut short]/;q}' "$1"
}

# Runs a command under the time limit. In the background, it does not keep the job from handling a
# signal.
run_limited() {
	local status=0
	timeout --verbose "${AIM_TEST_TIMEOUT:-900}" "$@" </dev/null 9>&- &
	wait $! || status=$?
	return "$status"
}

stop_jobs() {
	jobs -pr | xargs --no-run-if-empty kill 2>/dev/null
	wait
}

# A job's EXIT trap starts with this.
end_job() {
	local status=$?
	set +e
	exec >>"$job_output" 2>&1
	stop_jobs
	((status == 0)) || record "$job_name did not finish" "$status"
	flock "$jobs_dir/tally" cat "$job_output" >&7
}

# Starts the job $@, once fewer than max_jobs are running.
start_job() {
	while (($(jobs -pr | wc -l) >= max_jobs)); do
		wait -n || true
	done
	(
		job_name=$*
		job_output=$jobs_dir/$BASHPID
		exec 7>&1 >>"$job_output" 2>&1
		trap end_job EXIT
		trap 'exit 1' HUP TERM
		"$@"
	) &
}

# Names the failures, and counts. Succeeds if there are none.
summarize() {
	awk '$1 == "ok" { passed++ } sub(/^FAILED +/, "failed: ") { failed++; print }
		END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 }' "$jobs_dir/tally"
}
