# Each step and each shared allocation fails in turn, and then crashes; see src/shmem/fault.c.
# A crash comes once for each named point, and with AIM_TEST_THOROUGH at each arrival of each job.
use strict;
use warnings;

use AimTest;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

# With no worker, every arrival is the session's own.
my $node = AimTest->launch('main', 'max_worker_processes = 0', 'aim.flush_batch_size = 3');
plan skip_all => 'this build has no fault points' unless $node->has_pause_points;

$node->create_matrix;
$node->sql(<<~'SQL');
	SELECT aim_add_attribute('m', 'recent', 'sum(x::numeric)', 'sliding 1 day');
	SELECT aim_add_attribute('m', 'kinds', 'count(DISTINCT k::text)', 'sliding 1 day');
	SELECT aim_create_matrix('p', 'e', 'k::text AS name', 'ts', clock => 'event', event_id => 'NULL::int');
	SELECT aim_add_attribute('p', 'n', 'count(*)', 'last 1000000 events');

	CREATE TABLE acted (id bigint);
	CREATE FUNCTION act(aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO public.acted VALUES ($1.id)';
	INSERT INTO aim_campaign (matrix, name, condition, once_per, budget, action)
	VALUES ('p', 'greet', 'true', 'lifetime', 1000000, 'act');

	CREATE TABLE h (k int, ts timestamptz);
	SELECT aim_create_matrix('q', 'h', 'k', 'ts', clock => 'event', idle_ttl => '1 day');
	SELECT aim_add_attribute('q', 'n', 'count(*)', 'lifetime');
	INSERT INTO h VALUES (1, '2024-03-01'), (2, '2024-03-01'), (3, '2024-03-03');

	-- Each third event of a key closes its profile in "c", and "t" alerts for the shops that are wanted.
	SELECT aim_create_matrix('c', 'e', 'k', 'ts');
	SELECT aim_add_attribute('c', 'n', 'count(*)', 'lifetime');
	SELECT aim_create_index('c', 'n');
	CREATE FUNCTION nothing(aim_firing) RETURNS void LANGUAGE sql AS '';
	INSERT INTO aim_campaign (matrix, name, condition, closes_profile, action, on_error)
	VALUES ('c', 'odd', 'n = 3 AND k % 2 = 1', true, NULL, 'abort'),
		   ('c', 'even', 'n = 3 AND k % 2 = 0', true, 'nothing', 'abort');
	CREATE TABLE shops (k int UNIQUE NULLS NOT DISTINCT, wanted boolean);
	INSERT INTO shops VALUES (1, true), (2, false), (NULL, false);
	CREATE TABLE s (k int);
	SELECT aim_create_matrix('t', 's', 'CUBE (k)', dimension => 'shops');
	INSERT INTO s VALUES (1);
	INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change, on_error)
	VALUES ('t', 'wanted', 'dimension.wanted', '1 s', true, 'abort');
	SELECT FROM aim_check('t');

	-- The one profile of "b" can be big enough to be stored in pieces.
	CREATE TABLE many (k int DEFAULT 1);
	SELECT aim_create_matrix('b', 'many', 'k');
	SELECT aim_add_attribute('b', 'n', 'count(*)', 'last 1000000 events');

	-- "f" follows its source, and aim_verify() compares the two.
	CREATE TABLE changing (k int, x int, ts timestamptz DEFAULT '2024-03-01', PRIMARY KEY (k, x));
	INSERT INTO changing VALUES (1, 1), (1, 2), (1, 3), (2, 1);
	SELECT aim_create_matrix('f', 'changing', 'k', 'ts', follow => 'changes');
	SELECT aim_add_attribute('f', 'top', 'max(x)', 'lifetime');
	SELECT aim_add_attribute('f', 'total', 'sum(x)', 'sliding 1 day');
	CREATE TABLE narrow (k int, x int);
	CREATE PROCEDURE make_narrow() LANGUAGE plpgsql AS $$
	BEGIN
		DROP TABLE narrow CASCADE;
		CREATE TABLE narrow (k int, x int);
		PERFORM aim_add_attribute(aim_create_matrix('w', 'narrow', 'k'), 'x', 'sum(x)', 'lifetime');
	END $$;

	-- "a" holds its events, so that no worker takes them.
	CREATE TABLE queued (k int);
	SELECT aim_create_matrix('a', 'queued', 'k', async => true, reorder => '1 day');
	SELECT aim_add_attribute('a', 'n', 'count(*)', 'lifetime');

	-- Each event of "d" finds the absence and the session of its key's event before.
	CREATE SEQUENCE hours;
	CREATE TABLE rare (k int, ts timestamptz DEFAULT timestamptz '2020-01-01' + nextval('hours') * interval '1 hour');
	SELECT aim_create_matrix('d', 'rare', 'k', 'ts', clock => 'event');
	INSERT INTO aim_campaign (matrix, name, pattern, condition, at_end_of, on_error)
	VALUES ('d', 'absent', $$PATTERN (a -> NOT b) WITHIN '1 minute'$$, NULL, NULL, 'abort'),
		   ('d', 'over', NULL, 'true', 'session 1 minute', 'abort');

	-- Each event of "o" is passed on to "passed", and to the matrix of that.
	CREATE TABLE origin (k int);
	CREATE TABLE passed (k int);
	SELECT aim_create_matrix('o', 'origin', 'k'), aim_add_attribute(aim_create_matrix('r', 'passed', 'k'), 'n', 'count(*)', 'lifetime');
	INSERT INTO aim_campaign (matrix, name, condition, group_name, emit_to, emit, on_error)
	VALUES ('o', 'pass', 'k IN (SELECT k FROM shops)', 'g', 'passed', 'k', 'abort');

	CREATE SEQUENCE keys START 100;
	CREATE FUNCTION faults() RETURNS SETOF text LANGUAGE sql AS $$
		SELECT aim_verify(matrix) FROM aim_matrices;
		SELECT mismatches()
		UNION ALL SELECT m::text FROM m WHERE recent <> total OR kinds <> 1
		UNION ALL SELECT 'p ' || name
				  FROM p FULL JOIN (SELECT k::text AS name, count(*) FROM ledger WHERE n > 0 GROUP BY k) l USING (name)
				  WHERE n IS DISTINCT FROM count
		UNION ALL SELECT 'greetings' FROM aim_firing WHERE campaign = 'greet'
				  HAVING count(*) <> (SELECT count(*) FROM p) OR count(*) <> (SELECT count(*) FROM acted)
		UNION ALL SELECT 'c ' || k
				  FROM (SELECT k, count(*) AS events FROM ledger WHERE n > 0 GROUP BY k) l
				  FULL JOIN (SELECT * FROM c WHERE n IN (1, 2, 3, 4)) c USING (k)
				  FULL JOIN (SELECT (key->'k')::int AS k, count(*) AS closings FROM aim_firing
							 WHERE matrix = 'c'::regclass GROUP BY 1) f USING (k)
				  WHERE (coalesce(n, 0), coalesce(closings, 0)) IS DISTINCT FROM (events % 3, events / 3)
		UNION ALL SELECT 't ' || wanted FROM shops, aim_explain('t', 'wanted', jsonb_build_object('k', k))
				  WHERE kind = 'on_change' AND holds = wanted
		UNION ALL SELECT 'b' FROM many HAVING nullif(count(*), 0) IS DISTINCT FROM (SELECT n FROM b)
		UNION ALL SELECT 'a' FROM aim_stat_matrices WHERE matrix = 'a'::regclass
				  AND queued_events + (SELECT coalesce(sum(n), 0) FROM a) <> (SELECT count(*) FROM queued)
		UNION ALL SELECT 'd' FROM aim_firing WHERE matrix = 'd'::regclass
				  HAVING count(*) <> 2 * (SELECT greatest(count(*) - 1, 0) FROM rare)
		UNION ALL SELECT 'r' FROM origin HAVING count(*) <> (SELECT coalesce(sum(n), 0) FROM r)
				  OR count(*) <> (SELECT count(*) FROM aim_firing WHERE campaign = 'pass')
		UNION ALL SELECT 'q' WHERE ARRAY(SELECT (k, n)::text FROM q) <> '{"(3,1)"}'
	$$;
	SQL

my $insert = "INSERT INTO e (k) VALUES (1), (2), (nextval('keys')), (1)";
my $flush = "SELECT aim_flush('m'), aim_flush('p'), aim_flush('c')";
my $check = "BEGIN; UPDATE shops SET wanted = NOT wanted; SELECT FROM aim_check('t'); COMMIT";
my $unload = 'VACUUM FULL m, p, c';
my $make_big = 'TRUNCATE b, many; INSERT INTO many SELECT FROM generate_series(1, 5000)';

# A name, what has to come first, and the statements that are to fail.
my @jobs = (
	[ 'a first event', 'TRUNCATE m, p, c, d, rare, origin, r, ledger, acted, aim_firing', 'INSERT INTO e VALUES (1)' ],
	[ 'an insert', '', $insert ],
	[ 'closing and opening again', '', 'INSERT INTO e SELECT 1 + i % 2 FROM generate_series(1, 8) i' ],
	[ 'timers', $check, $check ],
	[ 'what is due', 'INSERT INTO rare VALUES (1)', 'INSERT INTO rare VALUES (1), (1)' ],
	[ 'a decision that emits', '', "SELECT aim_decide(ROW(1)::origin, '{o,r}') FROM generate_series(1, 2)" ],
	[ 'savepoints', '', "BEGIN; INSERT INTO e VALUES (1); SAVEPOINT s; INSERT INTO e VALUES (1); COMMIT" ],
	[ 'a delete', 'INSERT INTO e VALUES (1), (2)', 'SELECT forget(1, 2)' ],
	[ 'a flush', "INSERT INTO e VALUES (2); $flush; $insert; SELECT forget(2, 2)", $flush ],
	[ 'a load', $unload, 'SELECT count(*) FROM m, p, c WHERE c.n = 1' ],
	[ 'a fetch', $unload, 'INSERT INTO e VALUES (1), (2)' ],
	[ 'a vector scan', $unload . '; SELECT FROM m WHERE k = 1', 'SELECT sum(total) FROM m' ],
	[ 'a new campaign', "DELETE FROM aim_campaign WHERE name = 'new'",
		"BEGIN; INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'new', 'n > 1'); "
		  . 'INSERT INTO e VALUES (1); COMMIT' ],
	[ 'a backfill', '', "SELECT aim_backfill('q', 'h')" ],
	[ 'a correction', '', "UPDATE changing SET x = x - 3, ts = ts - interval '1 hour' "
		  . 'WHERE (k, x) IN (SELECT k, max(x) FROM changing GROUP BY k)' ],
	[ 'a backfill of one key', '', "SELECT aim_backfill('f', 'changing', keys => 'k = 1')" ],
	[ 'a concurrent attribute', "SELECT aim_add_attribute('f', 'total', 'sum(x)', 'sliding 1 day', replace => true)",
		"CALL aim_add_attribute_concurrently('f', 'total', 'count(*)', 'lifetime', replace => true)" ],
	[ 'a wider column', 'CALL make_narrow(); INSERT INTO narrow VALUES (1, 5), (2, 5)', 'ALTER TABLE narrow ALTER x TYPE bigint' ],
	[ 'expiry', "SELECT aim_alter_matrix('q', 'idle_ttl', '24 hours'); SELECT aim_backfill('q', 'h')",
		"SELECT aim_alter_matrix('q', 'idle_ttl', '25 hours')" ],
	[ 'queuing', '', 'INSERT INTO queued VALUES (1), (2)' ],
	[ 'catching up', "INSERT INTO queued VALUES (1); SELECT aim_catch_up('a'); INSERT INTO queued VALUES (1), (2)",
		"SELECT aim_catch_up('a')" ],
	[ 'verifying', '', "SELECT aim_verify('m'), aim_verify('p')" ],
	[ 'shrinking', "$flush; INSERT INTO e VALUES (1)", 'VACUUM FULL m' ],
	[ 'a truncation', $insert, 'TRUNCATE m, p, c, d, rare, origin, r, ledger, acted, aim_firing' ],
	[ 'the first flush of a big profile', $make_big, "SELECT aim_flush('b')" ],
	[ 'a flush of its changes', "$make_big; SELECT aim_flush('b'); INSERT INTO many VALUES (1)", "SELECT aim_flush('b')" ]);

my $reset = "TRUNCATE m, p, c, d, rare, origin, r, ledger, acted, aim_firing; $insert";
my $most_arrivals = 1000;
my %failed_at;

# Make the first arrival fail, then the second, until the job gets through.
sub fail_in_turn
{
	my ($name, $before, $job) = @_;
	my $session = $node->session("LOAD 'aim'; SET client_min_messages = warning; $reset");
	my @problems;
	my $arrival = 0;

	# What a session does only once would shift the numbers of later arrivals.
	$session->query_safe("$before; $job");
	while (1)
	{
		$arrival++;
		$session->query_safe($before);
		$session->query("SET aim.fault_arrival = $arrival; $job; SET aim.fault_arrival = 0");
		my ($point) = $session->{stderr} =~ /fault at "(.*)"/;

		# A read does without the column cache instead of failing.
		push @problems, "$arrival: $session->{stderr}"
		  if $session->{stderr} =~ /ERROR: +(?!injected failure|current transaction is aborted| )|WARNING: +(?!fault at| )/;
		$session->{stderr} = '';
		my $faults = $session->query('SELECT faults()') . $session->{stderr};
		push @problems, "$arrival, at " . ($point // 'the end') . ": $faults" if $faults ne '';
		push @problems, 'the job grows as fast as its faults' if $arrival == $most_arrivals;
		last if !defined $point || @problems;
		$failed_at{$point}++;
	}
	$node->end_sessions;
	cmp_ok($arrival, '>', 1, "$name has fault points");
	is("@problems", '', "$name is right after a failure at each");
	return;
}

fail_in_turn(@$_) for @jobs;

# A session maps a chunk only once, and a server makes the area only once.
for my $point ('map chunk', 'create area')
{
	for (my $arrival = 1;; $arrival++)
	{
		$node->restart if $point eq 'create area';
		last
		  unless $node->complaint("SET aim.fault_point = '$point'; SET aim.fault_arrival = $arrival; $insert") =~
		  /fault at/;
		$failed_at{$point}++;
		is($node->sql('SELECT faults()'), '', "failure $arrival at \"$point\"");
	}
}

# False if the fault was never reached.
sub crash_at
{
	my ($name, $point, $arrival, $script) = @_;
	my $offset = -s $node->logfile;

	return 0
	  unless $node->complaint("SET aim.fault_action = crash; SET aim.fault_point = '$point'; "
		  . "SET aim.fault_arrival = $arrival; $script") =~ /fault at/;
	$node->wait_for_log(qr/reinitializing.*ready to accept connections/s, $offset);
	is($node->sql('SELECT faults()'), '', "crash $arrival at \"$name\"");
	return 1;
}

# Each try starts afresh, or what a crash has left would add arrivals to the next.
sub crash_in_turn
{
	my ($name, $before, $job) = @_;

	for my $arrival (1 .. $most_arrivals)
	{
		$node->sql("$reset; $before");
		return unless crash_at($name, '', $arrival, $job);
	}
	fail("$name gets through");
	return;
}

# The points of background processes are those of 034_process_faults.pl.  Moves need nodes; see
# 101_shard_failures.pl.  So do exchanges; see 108_forwarding_failures.pl.  Those of eviction and backlogs
# are in 083_cache_faults.pl.
my $source = join '', map { slurp_file($_) } grep { !m{^src/worker/} } glob 'src/*/*.c src/*/*/*.c';
my %kinds = reverse $source =~ /aim_fault_(\w+)\("([^"]+)"\)/g;
delete @kinds{ 'move copied', 'move committed', 'await flush', 'evicted', 'evicted dirty', 'flush backlog',
	'batch made', 'exchange sent', 'exchange delivered' };

is_deeply(
	[ sort keys %failed_at ],
	[ sort grep { $kinds{$_} ne 'after_commit' } keys %kinds ],
	'every point that can fail has failed');
note join ', ', map { "$_: $failed_at{$_}" } sort keys %failed_at;

my $all_jobs = join ';', $insert, $flush, map { @$_[ 1, 2 ] } @jobs, grep { $_->[0] =~ /concurrent/ } @jobs;
for my $point (sort keys %kinds)
{
	$node->restart if $point eq 'create area';
	ok(crash_at($point, $point, $point eq 'create area' ? 1 : 2, $all_jobs), "\"$point\" is reached");
}
if ($ENV{AIM_TEST_THOROUGH})
{
	crash_in_turn(@$_) for @jobs;
}

done_testing();
