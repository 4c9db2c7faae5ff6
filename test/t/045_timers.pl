# The timer worker runs timers by itself, through crashes, and holds up neither writers nor flushes.
use strict;
use warnings;

use AimTest;
use Test::More;

# The server-wide aim.clock is the timer worker's too.
my $node = AimTest->launch('main', "aim.clock = '2024-03-01 12:00+00'");
my $timer_workers = "(SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'aim timer worker')";

$node->create_matrix;
$node->sql(<<~'SQL');
	CREATE TABLE shops (k int PRIMARY KEY);
	INSERT INTO shops SELECT generate_series(1, 50);
	SELECT aim_alter_matrix('m', 'dimension', 'shops');
	SELECT aim_add_attribute('m', 'recent', 'count(*)', 'sliding 1 hour');
	SQL
$node->add_events(1, 45);
is($node->sql("SELECT $timer_workers"), '0', 'there is no timer worker without timers');

sub add_timer
{
	my ($name, $condition) = @_;
	$node->sql("INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change) "
		  . "VALUES ('m', '$name', \$\$$condition\$\$, '20 ms', true)");
	return;
}

# Wait until a whole check has begun and ended since the call.
sub await_check
{
	my $matches = "(SELECT matches FROM aim_stat_campaigns WHERE campaign = 'pulse')";
	$node->await("$matches >= " . $node->sql("SELECT $matches + 3"));
	return;
}

sub alerts_are
{
	my ($expected, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $alerts = "FROM aim_firing WHERE campaign = 'silent'";

	$node->await("count(*) >= $expected $alerts");
	await_check();
	return is($node->sql("SELECT count(*) $alerts"), $expected, $name);
}

add_timer('pulse', 'k = 50');
add_timer('silent', 'recent = 0');
alerts_are(5, 'rows of the dimension with no events alert once');
$node->configure('aim.clock', '2024-03-01 13:00:00+00');
alerts_are(50, 'and so does each profile that falls silent');
is($node->sql('SELECT last_check_ms > 0 FROM aim_stat_matrices'), 't', 'a check is timed');

$node->crash;
alerts_are(50, 'none alerts again from the log');
$node->sql("SELECT aim_flush('m')");
$node->append_conf('postgresql.conf', "shared_preload_libraries = 'aim'");
$node->restart;
$node->await("$timer_workers = 1");
alerts_are(50, 'nor from the state table, and with preloading timers start with the server');

$node->sql("INSERT INTO e SELECT k, 1, '2024-03-01 13:00+00' FROM unnest('{1,2,50}'::int[]) k");
await_check();

# A profile that a writer keeps does not hold up the others, and is not forgotten.
my $writer = $node->session('BEGIN; INSERT INTO e VALUES (1)');
$node->configure('aim.clock', '2024-03-01 14:00:00+00');
alerts_are(52, 'profiles that have come back alert again');
$writer->query_safe('COMMIT');
alerts_are(53, 'one that a writer had, once that is done');

# This condition waits for a lock that the test holds.
$node->sql(<<~'SQL');
	CREATE TABLE gate ();
	CREATE FUNCTION slow(int) RETURNS boolean STABLE LANGUAGE plpgsql AS
		'BEGIN RETURN EXISTS (TABLE public.gate); END';
	SQL
add_timer('slow', 'slow(k)');
$writer->query_safe('BEGIN; LOCK gate');
$node->await("EXISTS (SELECT FROM pg_stat_activity WHERE backend_type = 'aim timer worker' AND wait_event = 'relation')");
$node->add_events(1, 50);
$node->configure('aim.flush_interval', '10ms');
$node->await('NOT EXISTS (TABLE m_aim_log)');
pass('events and flushes go on beside a slow check');
$writer->query_safe("COMMIT; DELETE FROM aim_campaign WHERE name = 'slow'");
$node->end_sessions;

$node->sql(<<~'SQL');
	INSERT INTO aim_campaign (matrix, name, condition, check_every, on_error)
	VALUES ('m', 'bad', '1 / (k - 1) > 0', '20 ms', 'abort')
	SQL
$node->wait_for_log(qr/ERROR:  campaign "bad" of matrix "m" failed/);
await_check();
pass('a timer that aborts spoils no other');
$node->sql("DELETE FROM aim_campaign WHERE name = 'bad'");

# The processes that start next would find these.  The timeout exists from PostgreSQL 17.
$node->sql(<<~'SQL');
	CREATE ROLE stranger SUPERUSER;
	ALTER DATABASE postgres SET role = stranger;
	SELECT 'ALTER DATABASE postgres SET transaction_timeout = ''1h'''
	FROM pg_settings WHERE name = 'transaction_timeout' \gexec
	SQL
for my $process ('timer worker', 'worker')
{
	my $query = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'aim timer worker'";
	my $old = $node->sql($query);

	$node->sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'aim $process'");
	$node->await("EXISTS ($query AND pid <> $old)");
	pass("timers go on without anyone's help after the $process is ended");
}

$node->sql(<<~'SQL');
	ALTER DATABASE postgres RESET ALL;
	CREATE TABLE settings (role text, timeout text);
	CREATE FUNCTION note_settings(aim_firing) RETURNS void LANGUAGE sql AS $$
		INSERT INTO public.settings
		SELECT current_setting('role'), coalesce(current_setting('transaction_timeout', true), '0')
	$$;
	INSERT INTO aim_campaign (matrix, name, condition, check_every, budget, action)
	VALUES ('m', 'noted', 'k = 1', '20 ms', 1, 'note_settings');
	SQL
$node->await('EXISTS (TABLE settings)');
is($node->sql('TABLE settings'), 'none|0', "the database's role and timeout are not the timer worker's");
$node->sql("DELETE FROM aim_campaign WHERE name = 'noted'");

$node->sql('CREATE DATABASE copy TEMPLATE postgres', 'template1');
$node->await("EXISTS (SELECT FROM pg_stat_activity WHERE backend_type = 'aim timer worker' AND datname = 'postgres')",
	'template1');
pass('and after their database has been copied');
$node->await("(SELECT matches > 3 FROM aim_stat_campaigns WHERE campaign = 'pulse') AND EXISTS (TABLE m)", 'copy');
is($node->sql("SELECT count(*) FROM aim_firing WHERE campaign = 'silent'", 'copy'), '53', 'the copy alerts no more');
$node->sql('DROP DATABASE copy');

$node->append_conf('postgresql.conf', "shared_preload_libraries = ''\nmax_worker_processes = 1\nmax_logical_replication_workers = 0");
$node->restart;
$node->sql('INSERT INTO shops VALUES (51); TABLE m');
alerts_are(54, 'with no slot for a timer worker the worker runs the timers');
$node->append_conf('postgresql.conf', 'max_worker_processes = 8');
$node->restart;

# Checks that overlap agree on who fires.
$node->sql('INSERT INTO shops SELECT generate_series(52, 3000)');
$node->pgbench('--no-vacuum --client=3 --transactions=3',
	0, [qr{processed: 9/9}], [qr/^$/], 'checks at once', { 'check' => "SELECT FROM aim_check('m')" });
alerts_are(3003, 'each fires once');

$node->sql("UPDATE aim_campaign SET mode = 'off' WHERE check_every IS NOT NULL");
$node->await("$timer_workers = 0");
$node->agrees('the timer worker goes with the last timer');
$node->sql("DELETE FROM aim_campaign WHERE check_every IS NOT NULL");
$node->add_events(1, 1);
$node->configure('aim.flush_interval', '10ms');
$node->await('(SELECT profiles FROM aim_stat_matrices) = (SELECT count(*) FROM m)');
pass('and what held only their marks is freed');
ok(!$node->log_contains(qr/ERROR:  (?!campaign "bad")|WARNING/), 'nothing else has complained');

# A check that comes long after its step has ended does not judge a later step in its place.
$node->append_conf('postgresql.conf', "aim.clock = ''");
$node->restart;
$node->sql(<<~'SQL');
	CREATE TABLE beats (k int, ts timestamptz) USING aim_stream;
	SELECT aim_create_matrix('hearts', 'beats', 'k', 'ts', clock => 'event');
	SELECT aim_add_attribute('hearts', 'recent', 'count(*)', 'stepwise 2 seconds step 1 second');
	INSERT INTO beats VALUES (1, now()), (1, now() + interval '59 seconds');
	INSERT INTO aim_campaign (matrix, name, condition, check_every) VALUES ('hearts', 'stepped', 'recent >= 0', '1 second');
	SQL
$node->await("(SELECT unchecked > 0 FROM aim_stat_campaigns WHERE campaign = 'stepped')");
pass('a timer is unchecked for a profile that has lost the step');

done_testing();
