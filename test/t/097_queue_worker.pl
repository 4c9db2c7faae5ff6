# The processes that apply queued events: how many there are, what can hold them up, and what a backlog costs.
use strict;
use warnings;

use AimTest;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = AimTest->launch('main', "aim.flush_interval = '50ms'", 'autovacuum = off', 'jit = off');
my $workers = "(SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'aim queue worker')";

$node->sql(<<~'SQL');
	CREATE PROCEDURE add_matrix(name text) LANGUAGE plpgsql AS $$
	BEGIN
		EXECUTE format('CREATE TABLE %s_in (k int, x int) USING aim_stream', name);
		PERFORM aim_add_attribute(aim_create_matrix(name, (name || '_in')::regclass, 'k', async => true),
								  'n', 'count(*)', 'lifetime');
	END $$;
	SELECT format('CALL add_matrix(''m%s''); INSERT INTO m%1$s_in VALUES (1)', i) FROM generate_series(1, 12) i \gexec
	SQL

sub await_count
{
	my ($matrix, $count) = @_;
	return $node->await("coalesce(sum(n), 0) = $count FROM $matrix");
}

await_count("m$_", 1) for 1 .. 12;
$node->await("$workers = 1");
pass('one process serves twelve matrices');

# These actions do not end until the test lets them, and wait for no lock meanwhile.
$node->sql(<<~'SQL');
	CREATE SEQUENCE gate;
	CREATE FUNCTION dawdle(aim_firing) RETURNS void LANGUAGE plpgsql AS $$
	BEGIN
		WHILE NOT (SELECT is_called FROM public.gate) LOOP
			PERFORM pg_sleep(0.01);
		END LOOP;
	END $$;
	INSERT INTO aim_campaign (matrix, name, condition, action) VALUES ('m1', 'slow', 'true', 'dawdle'), ('m2', 'slow', 'true', 'dawdle');
	INSERT INTO m1_in VALUES (1);
	INSERT INTO m2_in VALUES (1);
	SQL
$node->await("count(*) = 2 FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
$node->sql('INSERT INTO m3_in VALUES (1); INSERT INTO m1_in VALUES (1)');
await_count('m3', 2);
$node->await('sum(n) = 2 FROM m3_stored');
pass('slow actions hold up neither another matrix nor its flush');
$node->sql("SELECT nextval('gate')");
await_count('m1', 3);
await_count('m2', 2);
$node->await("$workers = 1");
pass('the extra processes leave again');

# A snapshot that is older than an event must not hide what was committed with it.
$node->sql(<<~'SQL');
	CREATE TABLE shops (k int PRIMARY KEY, vip boolean);
	CREATE TABLE sales (k int) USING aim_stream;
	SELECT aim_create_matrix('held', 'sales', 'k', dimension => 'shops', async => true, reorder => '1 day');
	INSERT INTO aim_campaign (matrix, name, condition) VALUES ('held', 'vip', 'dimension.vip');
	CREATE FUNCTION nothing(aim_firing) RETURNS void LANGUAGE sql AS '';
	SQL
my $old = $node->session;
$old->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
$node->sql('BEGIN; INSERT INTO shops VALUES (1, true); INSERT INTO sales VALUES (1); COMMIT');
$old->query_safe("SELECT aim_catch_up('held'); COMMIT");
is($node->sql("SELECT count(*) FROM aim_firing WHERE campaign = 'vip'"), 1, 'a condition sees the rows of its event');
$node->sql("UPDATE aim_campaign SET action = 'nothing' WHERE name = 'vip'");
$old->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
$node->sql('INSERT INTO sales VALUES (1)');
is( $old->query_safe(<<~'SQL'), 'refused', 'an action does not run under an older snapshot');
	DO $$ BEGIN PERFORM aim_catch_up('held');
	EXCEPTION WHEN serialization_failure THEN SET aim_test.outcome = refused; END $$;
	SHOW aim_test.outcome; COMMIT
	SQL
$old->quit;
$node->sql('DROP TABLE held');

# An action waits for a row whose holder then waits for the queue.
$node->sql(<<~'SQL');
	CREATE TABLE tally AS SELECT 0 AS n;
	CREATE FUNCTION tally(aim_firing) RETURNS void LANGUAGE sql AS 'UPDATE public.tally SET n = n + 1';
	INSERT INTO aim_campaign (matrix, name, condition, action) VALUES ('m4', 'tally', 'true', 'tally');
	SQL
my $holder = $node->session('BEGIN; UPDATE tally SET n = 10');
$node->sql('INSERT INTO m4_in VALUES (1)');
$node->await("count(*) > 0 FROM pg_locks WHERE locktype = 'transactionid' AND NOT granted");
is($holder->query_safe("SELECT FROM aim_catch_up('m4'); COMMIT; TABLE tally"), 11, 'the worker gives way to a user');

# The worker skips an event that fails, and logs its row.
$node->sql(<<~'SQL');
	CREATE FUNCTION fickle(x int) RETURNS int IMMUTABLE LANGUAGE sql AS
		$$ SELECT 1 / (x - CASE WHEN current_setting('application_name') = '' THEN 7 ELSE 0 END) $$;
	SELECT aim_add_attribute('m5', 'fickle', 'count(public.fickle(x))', 'lifetime');
	INSERT INTO m5_in SELECT 2, generate_series(1, 20);
	SQL
await_count('m5', 20);
is($node->sql("SELECT skipped_events FROM aim_stat_matrices WHERE matrix = 'm5'::regclass"), 1, 'a failing event is counted');
like(slurp_file($node->logfile), qr/skipping a queued event of matrix "m5": division by zero\n.*Its row is \(2,7\)/, 'and logged');

# A backlog that is far bigger than memory, behind an old snapshot and an open writer.
my $memory = 'SELECT sum(memory_bytes) FROM aim_stat_matrices';
my $reads = "SELECT idx_tup_read FROM pg_stat_all_indexes WHERE indexrelname = 'm6_aim_queue_idx'";
my $old = $node->session('BEGIN ISOLATION LEVEL REPEATABLE READ; INSERT INTO m6_in VALUES (1)');
my $catcher = $node->session("BEGIN; SELECT aim_catch_up('m6')");
my $memory_before = $node->sql($memory);

$node->sql(<<~'SQL');
	DO $$ BEGIN FOR i IN 1 .. 3000 LOOP INSERT INTO m6_in SELECT generate_series(1, 100); END LOOP; END $$;
	SQL
is($node->sql("SELECT queued_events FROM aim_stat_matrices WHERE matrix = 'm6'::regclass"), 300_000, 'a backlog is counted');
cmp_ok($node->sql($memory), '<=', $memory_before, 'and takes no memory');
$catcher->query_safe('COMMIT');
await_count('m6', 300_001);
for my $count (1 .. 30)
{
	$node->sql('INSERT INTO m6_in VALUES (1)');
	await_count('m6', 300_001 + $count);
}
$node->await("($reads) > 3030");
cmp_ok($node->sql($reads), '<', 2 * 3030, 'each of its rows is read about once');
$old->query_safe('COMMIT');
await_count('m6', 300_032);

# A catch-up leaves a backlog to the worker, since it would not fit in one transaction.
$node->end_sessions;
$node->sql(join ';', map { "DROP TABLE m$_" } 1 .. 6, 9 .. 12);
$node->append_conf('postgresql.conf', "aim.max_memory = '1MB'");
$node->restart;
is($node->sql("INSERT INTO m7_in SELECT generate_series(1, 30000); SELECT FROM aim_catch_up('m7'); SELECT sum(n) FROM m7"),
	30_001, 'a backlog of more profiles than fit in memory');

# The worker has its queues vacuumed.
$node->sql("ALTER TABLE m8_in ADD note text; INSERT INTO m8_in SELECT 1, 1, repeat('x', 1000) FROM generate_series(1, 10000)");
$node->await("vacuum_count > 0 FROM pg_stat_all_tables WHERE relname = 'm8_aim_queue'");
pass('a queue is vacuumed');

$node->sql("SELECT aim_alter_matrix(matrix, 'async', 'false') FROM aim_matrices");
$node->await("$workers = 0");
pass('without asynchronous matrices there is no queue worker');
$node->sql("SELECT aim_alter_matrix('m8', 'async', 'true')");

# With one slot the database's worker applies events, and with none a session does.
for my $slots (1, 0)
{
	$node->append_conf('postgresql.conf', "max_logical_replication_workers = 0\nmax_worker_processes = $slots");
	$node->restart;
	$node->sql('TRUNCATE m8; INSERT INTO m8_in SELECT i % 10 FROM generate_series(1, 20000) i');
	$node->sql("SELECT aim_catch_up('m8')") if $slots == 0;
	await_count('m8', 20_000);
	is($node->sql("SELECT $workers"), 0, "with $slots slots");
}

unlike(slurp_file($node->logfile), qr/ERROR|WARNING/, 'nothing went wrong in the background');

done_testing();
