# An absence and the end of a period fire exactly once, whoever finds them: the next event, the worker or
# aim_check(), also when they race, after downtime, and for profiles that are not in memory.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main', "aim.flush_interval = '100ms'", 'jit = off', 'client_min_messages = error');

# "due" has the firings that the events so far must lead to.
$node->sql(<<~'SQL');
	CREATE TABLE e (k int, ts timestamptz, is_payment boolean DEFAULT false, note text);
	SELECT aim_add_attribute(aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', idle_ttl => '1 minute'),
		'n', 'count(*)', 'lifetime');
	CREATE TABLE acted (id bigint);
	CREATE FUNCTION act(aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO public.acted VALUES ($1.id)';
	INSERT INTO aim_campaign (matrix, name, pattern, action) VALUES ('m', 'unpaid',
		$$PATTERN (placed -> NOT paid) WITHIN '3 minutes' DEFINE placed AS NOT event.is_payment, paid AS event.is_payment$$, 'act');
	INSERT INTO aim_campaign (matrix, name, condition, at_end_of) VALUES
		('m', 'hour', 'n > 0', 'tumbling 1 hour'), ('m', 'session', 'n > 0', 'session 5 minutes');

	CREATE FUNCTION minute(bigint) RETURNS timestamptz RETURN timestamptz '2024-03-01 00:00+00' + $1 * interval '1 minute';
	CREATE VIEW due AS
	SELECT * FROM (
		SELECT 'unpaid' AS campaign, k, ts + '3 minutes' AS event_time FROM e o WHERE NOT is_payment
			AND NOT EXISTS (SELECT FROM e WHERE k = o.k AND is_payment AND ts > o.ts AND ts < o.ts + '3 minutes')
		UNION ALL
		SELECT DISTINCT 'hour', k, date_bin('1 hour', ts, minute(0)) + '1 hour' FROM e
		UNION ALL
		SELECT 'session', k, ts + '5 minutes'
		FROM (SELECT k, ts, lead(ts, 1, 'infinity') OVER (PARTITION BY k ORDER BY ts) AS next FROM e) s
		WHERE next >= ts + '5 minutes') d
	WHERE event_time <= (SELECT max(ts) FROM e);
	CREATE VIEW fired AS SELECT campaign, (key->'k')::int, event_time FROM aim_firing WHERE matrix = 'm'::regclass;
	SQL

sub is_right
{
	my ($name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($node->sql(AimTest::difference('TABLE due', 'TABLE fired') . ' LIMIT 5; '
		  . AimTest::difference('TABLE acted', "SELECT id FROM aim_firing WHERE campaign = 'unpaid' AND matrix = 'm'::regclass")
		  . "; SELECT aim_verify('m')"), '', $name);
}

sub worker_fires
{
	my ($name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$node->await('NOT EXISTS (TABLE due EXCEPT ALL TABLE fired)');
	return is_right($name);
}

$node->sql('INSERT INTO e SELECT i % 50, minute(i / 25), i > 50 AND i % 3 = 0 FROM generate_series(1, 150) i');
$node->sql('INSERT INTO e VALUES (1, minute(70))');
worker_fires('the worker finds what no event has');

# A writer has the profile when it comes due.  The others wait, or go on without it.
for my $end ('COMMIT', 'ROLLBACK')
{
	my $base = $end eq 'COMMIT' ? 100 : 200;

	$node->sql("INSERT INTO e VALUES (1, minute($base)), (2, minute($base))");
	my $writer = $node->session("BEGIN; INSERT INTO e VALUES (1, minute($base + 10))");
	$node->sql("INSERT INTO e VALUES (3, minute($base + 10))");
	$node->await("EXISTS (SELECT FROM fired f (c, k, t) WHERE k = 2 AND t = minute($base + 5))");
	my $checker = $node->blocked('transactionid', "SELECT count(*) >= 0 FROM aim_check('m')");
	$writer->query_safe($end);
	AimTest::outcome($checker);
	is_right("an event finds them first, and ends in $end");
}

# Each round moves the clock past the end of the one before, while all three kinds of finder are at work.
$node->sql(<<~'SQL');
	CREATE SEQUENCE rounds START 30;
	CREATE PROCEDURE play_round() LANGUAGE plpgsql AS $$
	DECLARE
		round bigint := nextval('rounds');
	BEGIN
		FOR part IN 0 .. 3 LOOP
			INSERT INTO e SELECT k, minute(round * 10) FROM generate_series(part, 40, 4) k WHERE random() < 0.7;
			COMMIT;
		END LOOP;
		INSERT INTO e SELECT k, minute(round * 10 + 1), true FROM generate_series(0, 40) k WHERE random() < 0.3;
	END $$;
	SQL
for my $round (1, 2)
{
	my $goal = $node->sql('SELECT last_value + 40 FROM rounds');
	my $load = $node->start_pgbench(<<~'SCRIPT', '--client=3', '--max-tries=0');
		\if :client_id = 0
			CALL play_round();
		\else
			SELECT count(*) FROM aim_check('m');
		\endif
		SCRIPT

	$node->await("last_value > $goal FROM rounds");
	$node->crash;
	$load->finish;
	worker_fires("a race that ends in a crash, round $round");
}

# The clock passes while the server is down, and no session touches the matrix afterwards.
$node->sql(<<~'SQL');
	CREATE TABLE pings (k text, ts timestamptz DEFAULT now()) USING aim_stream;
	SELECT aim_create_matrix('w', 'pings', 'k', 'ts');
	INSERT INTO aim_campaign (matrix, name, pattern) VALUES ('w', 'silent', $$PATTERN (a -> NOT b) WITHIN '1 day'$$);
	INSERT INTO aim_campaign (matrix, name, condition, at_end_of) VALUES ('w', 'gone', 'true', 'session 1 day');
	INSERT INTO pings VALUES ('flushed');
	SELECT aim_flush('w');
	INSERT INTO pings VALUES ('logged');
	SQL
$node->append_conf('postgresql.conf', "aim.clock = '2200-01-01'\naim.max_memory = '1MB'");
$node->crash;
$node->await("count(*) >= 4 FROM aim_firing WHERE campaign IN ('silent', 'gone')");
is($node->sql("SELECT count(*) FROM aim_check('w'); SELECT count(DISTINCT (campaign, key)), count(*) FROM aim_firing "
	  . "WHERE matrix = 'w'::regclass"), "0\n4|4", 'after downtime');

# Most profiles are out of memory when they come due.  Expiry must leave them until then.
$node->append_conf('postgresql.conf', "aim.clock = ''");
$node->restart;
$node->sql("DROP TABLE w; TRUNCATE e, m, aim_firing, acted; CREATE INDEX ON e (k); "
	  . "UPDATE aim_campaign SET action = NULL");
for my $finder ('worker', 'aim_check')
{
	my ($base, $one_in) = $finder eq 'worker' ? (0, 1) : (120, 20);

	$node->sql("SELECT format('INSERT INTO e SELECT k, minute($base), k %% $one_in > 0, repeat(''.'', 200) FROM generate_series(%s, %s) k', "
		  . 'i, i + 199) FROM generate_series(1, 4000, 200) i \gexec');
	$node->sql("INSERT INTO e VALUES (0, minute($base + 2)); SELECT aim_flush('m')");
	is($node->sql('SELECT cached_profiles < profiles FROM aim_stat_matrices'), 't', 'they do not fit');
	$node->sql($finder eq 'worker'
		? 'INSERT INTO e VALUES (0, minute(60))'
		: "BEGIN; INSERT INTO e VALUES (0, minute(123)); SELECT FROM aim_check('m'); COMMIT");
	$node->await('(SELECT count(*) FROM fired) >= (SELECT count(*) FROM due)') if $finder eq 'worker';
	is($node->sql(AimTest::difference('TABLE due', 'TABLE fired') . ' LIMIT 5'), '', "$finder finds them in the tables");
}
$node->sql(<<~'SQL');
	CREATE FUNCTION tick() RETURNS boolean LANGUAGE sql AS
		$$ INSERT INTO e SELECT 0, max(ts) + '1 hour', true FROM e RETURNING true $$
	SQL
$node->await('tick() AND (SELECT profiles = 1 FROM aim_stat_matrices)');
pass('and then they expire');

# A campaign that fails with on_error = 'abort' holds up only the profiles that it fails on.
$node->sql(<<~'SQL');
	TRUNCATE e, m, aim_firing;
	DELETE FROM aim_campaign;
	INSERT INTO aim_campaign (matrix, name, condition, at_end_of, on_error)
	VALUES ('m', 'hour', '1 / (k % 10) >= 0', 'tumbling 1 hour', 'abort');
	INSERT INTO e SELECT k, minute(k / 31 * 60) FROM generate_series(1, 31) k;
	SQL
$node->await('count(*) = 27 FROM fired');
$node->sql("UPDATE aim_campaign SET condition = 'true'");
$node->await('count(*) = 30 FROM fired');
pass('and those fire once it has been mended');

# An absence waits for the events that are still queued.
$node->sql(<<~'SQL');
	CREATE TABLE queued (k int, ts timestamptz, is_payment boolean) USING aim_stream;
	SELECT aim_create_matrix('a', 'queued', 'k', 'ts', async => true, reorder => '1 day');
	INSERT INTO aim_campaign (matrix, name, pattern) SELECT 'a', 'unpaid',
		$$PATTERN (placed -> NOT paid) WITHIN '2 hours' DEFINE placed AS NOT event.is_payment, paid AS event.is_payment$$;
	INSERT INTO queued VALUES (1, now() - interval '25 hours', false), (2, now() - interval '27 hours', false),
		(1, now() - interval '23.5 hours', true);
	SQL
$node->await("count(*) > 0 FROM aim_firing WHERE matrix = 'a'::regclass");
is($node->sql("SELECT FROM aim_check('a'); SELECT key FROM aim_firing WHERE matrix = 'a'::regclass"), '{"k": 2}',
	'an asynchronous matrix is behind by its reorder');

done_testing();
