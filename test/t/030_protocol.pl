# The rules that make transactions durable, in the cases where timing plays no part.
# 031_protocol_races.pl has the others.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
$node->create_matrix;

sub survives
{
	my ($name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$node->agrees($name);
	$node->crash;
	$node->agrees("$name, after a crash");
	return;
}

# A writer locks the matrix before it reads the definition.
my $writer = $node->session('INSERT INTO e VALUES (1, 1)');
my $other = $node->session("BEGIN; SELECT aim_add_attribute('m', 'late', 'sum(x)', 'lifetime')");
$node->blocked('relation', 'INSERT INTO e VALUES (1, 10)', $writer);
$other->query_safe('COMMIT');
AimTest::outcome($writer);
is($node->sql('SELECT total, late FROM m'), '11|10', 'a writer that waited feeds the new attribute');

# A batch feeds only the attributes of its time, even those that need no input of their own.
$node->sql(<<~'SQL');
	SELECT aim_add_attribute('m', 'today', 'count(*)', 'tumbling 1 day');
	INSERT INTO e VALUES (1, 100);
	SQL
$node->crash;
is($node->sql('SELECT n, total, late, today FROM m'),
	'3|111|110|1', 'replay gives an attribute no event from before it');

# So does an attribute that is added before the matrix has been loaded.
$node->crash;
$node->sql("SELECT aim_add_attribute('m', 'hour', 'count(*)', 'tumbling 1 hour'); INSERT INTO e VALUES (1)");
$node->crash;
is($node->sql('SELECT n, today, hour FROM m'), '4|2|1', 'nor one that was added as the first use');

# A removal is a logged batch.
$node->add_events(1, 3);
$node->sql("SELECT aim_flush('m'); SELECT forget(1, 2); INSERT INTO e VALUES (2), (2)");
survives('stored profiles are deleted, and one comes back');

# A batch draws its number after its claims.
$other = $node->session('BEGIN; INSERT INTO e VALUES (5)');
$writer = $node->blocked('transactionid', 'INSERT INTO e VALUES (5, 50)');
$other->query_safe('SELECT forget(5, 5); COMMIT');
AimTest::outcome($writer);
is($node->sql('SELECT total FROM m WHERE k = 5'), '50', 'the event comes after the removal');
survives('batches are replayed in the order of their claims');

# DELETE claims in the order that INSERT does, whichever profile it has to wait for.  Added one by
# one, these are scanned in another order.
$node->add_events($_, $_) for 11 .. 16;
for my $k (11 .. 16)
{
	$other = $node->session("BEGIN; INSERT INTO e VALUES ($k)");
	my $deleter = $node->blocked('transactionid', 'SELECT forget(11, 16)');
	$writer = $node->blocked('transactionid', 'INSERT INTO e SELECT generate_series(16, 11, -1)');
	$other->query_safe('COMMIT');
	AimTest::outcome($_) for $deleter, $writer;
	$node->end_sessions;
	$node->add_events(11, 16);
}
$node->agrees('DELETE and INSERT do not deadlock');

# Each savepoint level has its own versions.
$node->sql(<<~'SQL');
	BEGIN;
	INSERT INTO e VALUES (20, 1);
	SAVEPOINT a;
	INSERT INTO e VALUES (20, 2), (21, 2);
	SAVEPOINT b;
	SELECT forget(20, 21);
	INSERT INTO e VALUES (20, 4), (22, 4);
	SAVEPOINT c;
	INSERT INTO e VALUES (20, 8), (21, 8);
	RELEASE c;
	ROLLBACK TO b;
	INSERT INTO e VALUES (21, 16);
	RELEASE a;
	COMMIT;
	SQL
is($node->sql('SELECT k, total FROM m WHERE k >= 20 ORDER BY k'), "20|3\n21|18", 'nested savepoints');
survives('nested savepoints leave the right log');

# All memory is taken before commit, so the lack of it fails a statement and never a commit.
like(
	$node->complaint("SET aim.max_memory = '1MB'; INSERT INTO e SELECT generate_series(1, 50000)"),
	qr/aim\.max_memory/, 'a statement fails for lack of memory');
$node->sql(<<~'SQL');
	BEGIN;
	INSERT INTO e SELECT generate_series(1000, 20000);
	SET LOCAL aim.max_memory = '1MB';
	COMMIT;
	SQL
$node->agrees('publishing needs no memory');

# For a while after a refusal, the worker flushes and reloads whatever has memory to spare.
$node->restart;

# A removal leaves a dirty tombstone.
$node->sql("SELECT aim_flush('m'); SELECT forget(1000, 20000)");
is($node->sql('SELECT dirty_profiles FROM aim_stat_matrices'), '19001', 'removed profiles are dirty');
$node->sql("SELECT aim_flush('m')");
$node->is_flushed('and a flush deletes their rows');

# A flush trims only what it listed: not the batch that has a lower number but commits later.
$writer = $node->session('BEGIN; INSERT INTO e VALUES (30)');
$node->add_events(31, 31);
$other = $node->session("BEGIN; SELECT aim_flush('m')");
$writer->query_safe('COMMIT');
$other->query_safe('COMMIT');
is($node->sql('SELECT count(*) FROM m_aim_log'), '1', 'a batch that was open stays in the log');
survives('a flush passes over an open batch');

$node->sql("BEGIN; INSERT INTO e VALUES (31); SELECT aim_flush('m'); COMMIT");
survives("a flush leaves its own transaction's events in the log");

# A slot that changed after it was copied stays dirty.
$node->add_events(32, 32);
$other = $node->session("BEGIN; SELECT aim_flush('m')");
$node->add_events(32, 32);
$other->query_safe('COMMIT');
is($node->sql('SELECT dirty_profiles FROM aim_stat_matrices'), '1', 'a newer version stays dirty');
$node->sql("SELECT aim_flush('m')");
$node->is_flushed('and the next flush stores it');

# A tombstone that is claimed is not freed.
$node->sql("SELECT forget(32, 32); SELECT aim_flush('m')");
$writer = $node->session('BEGIN; INSERT INTO e VALUES (32, 7)');
$node->sql("SELECT aim_flush('m'); INSERT INTO e VALUES (33)");
$writer->query_safe('COMMIT');
survives('a claimed tombstone outlasts a flush');

# The header row goes with the trim, since nothing else would remember this clock.
$node->sql(<<~'SQL');
	INSERT INTO e VALUES (40, 1, '2024-03-02 12:00+00');
	SELECT forget(40, 40);
	SELECT aim_flush('m');
	SQL
$node->crash;
is($node->sql('SELECT today FROM m WHERE k = 33'), '0', 'the event clock outlives its profile and batch');

# With an empty log, the counter restarts above the state table.
$node->add_events(33, 33);
survives('a new batch is numbered above the stored ones');

# A load takes a fresh snapshot, also in the leader of a parallel query.
$node->sql(<<~'SQL');
	CREATE FUNCTION events_of(int) RETURNS bigint STABLE PARALLEL RESTRICTED LANGUAGE plpgsql
		AS 'BEGIN RETURN (SELECT n FROM m WHERE k = $1); END';
	SQL
$node->append_conf('postgresql.conf', 'max_worker_processes = 0');
$node->crash;
is( $node->sql(<<~'SQL'), '2', 'a parallel query loads the matrix');
	SET parallel_setup_cost = 0;
	SET parallel_tuple_cost = 0;
	SET min_parallel_table_scan_size = 0;
	SELECT max(events_of(k)) FROM ledger WHERE k = 31;
	SQL

# What is replayed is dirty.
$node->sql("SELECT aim_flush('m')");
$node->is_flushed('replayed profiles are stored before their batches are trimmed');

# TRUNCATE deletes under a fresh snapshot, and keeps the counter.
$other = $node->session('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
$node->sql("INSERT INTO e VALUES (50); SELECT aim_flush('m'); INSERT INTO e VALUES (51)");
my $last = $node->sql('SELECT max(batch) FROM m_aim_log');
$other->query_safe('TRUNCATE m, ledger, aim_firing; COMMIT');
is($node->sql('TABLE m_aim_state; TABLE m_aim_log'), '', 'TRUNCATE deletes rows newer than its snapshot');
$node->add_events(50, 50);
cmp_ok($node->sql('SELECT min(batch) FROM m_aim_log'), '>', $last, 'TRUNCATE keeps the counter');
survives('no truncated profile comes back');
is($node->sql('SELECT late, today FROM m'), '50|1', 'and the clock has started afresh');

$node->sql('BEGIN; TRUNCATE m; INSERT INTO e VALUES (60); ROLLBACK; INSERT INTO e VALUES (50)');
survives('TRUNCATE is rolled back');

done_testing();
