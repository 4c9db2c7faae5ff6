# aim.max_memory bounds memory and not data: who gets the memory, who is evicted, and who is refused.
use strict;
use warnings;

use AimTest;
use Test::More;

my $limit = 1024 * 1024;
my $node = AimTest->launch('main', "aim.max_memory = '1MB'", 'autovacuum = off', 'jit = off');

# Memory holds some 1,500 profiles with a note of 400 bytes.
my $routines = <<~'SQL';
	CREATE PROCEDURE add_matrix(name text, source text, key text) LANGUAGE plpgsql AS $$
	BEGIN
		SET LOCAL client_min_messages = warning;
		EXECUTE format('CREATE TABLE IF NOT EXISTS %I (k int, width int DEFAULT 400) USING aim_stream', source);
		PERFORM aim_create_matrix(name, source::regclass, key);
		PERFORM aim_add_attribute(name::regclass, 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute(name::regclass, 'note', 'last(repeat(''x'', width))', 'lifetime');
	END $$;

	CREATE VIEW memory AS SELECT sum(memory_bytes) AS bytes FROM aim_stat_matrices;

	-- Send an event for each key, in small transactions, and return the most memory that was taken.
	CREATE PROCEDURE send(source regclass, low int, high int, width int DEFAULT 400, INOUT peak bigint DEFAULT 0)
	LANGUAGE plpgsql AS $$
	BEGIN
		FOR k IN low .. high BY 50 LOOP
			EXECUTE format('INSERT INTO %s SELECT generate_series($1, $2), $3', source)
			USING k, least(k + 49, high), width;
			COMMIT;
			peak := greatest(peak, (TABLE memory));
		END LOOP;
	END $$;
	SQL
$node->sql("$routines; CALL add_matrix('m', 'e', 'k::text AS name')");

sub stays_within
{
	my ($name, @calls) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my ($peak) = sort { $b <=> $a } split /\n/, $node->sql(join ';', map { "CALL send($_)" } @calls);

	return cmp_ok($peak, '<=', $limit, $name);
}

sub has_counts
{
	my ($matrix, $counts, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($node->sql("SELECT count(*), sum(n) FROM $matrix; SELECT FROM aim_verify('$matrix')"), $counts, $name);
}

sub await_limit { return $node->await("bytes <= $limit FROM memory"); }

stays_within('one matrix stays within the limit', "'e', 1, 15000");
stays_within('also while its profiles change their size', map { "'e', 1, 3000, $_" } 500, 150, 700, 400);
ok(!$node->log_contains('emptying the memory'), 'without being emptied');
has_counts('m', '15000|27000', 'and has all events');

# A lookup locks the state table only for a profile that is not in memory.
sub are_cached
{
	my ($low, $high) = @_;
	return $node->sql(<<~"SQL") eq '0';
		BEGIN;
		SELECT FROM m WHERE name = ANY (ARRAY(SELECT generate_series($low, $high)::text)) AND n < 0;
		SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid() AND relation = 'm_aim_state'::regclass;
		SQL
}

$node->sql(join ';', map { "CALL send('e', 1, 100); CALL send('e', ${_}01, ${_}99)" } 50 .. 69);
ok(are_cached(1, 100) && !are_cached(5001, 5099), 'the busy profiles stay in memory, and others go');
$node->sql(<<~'SQL');
	SELECT count(note) FROM m;
	SELECT count(note) FROM generate_series(1, 5000) k, LATERAL (SELECT note FROM m WHERE name = k::text OFFSET 0) l;
	INSERT INTO aim_campaign (matrix, name, condition, check_every, once_per)
	VALUES ('m', 'timer', 'n = 1', '10 ms', 'lifetime');
	SQL
$node->await('count(*) = 10020 FROM aim_firing');
$node->sql('DELETE FROM aim_campaign');
ok(are_cached(1, 100), 'scans, lookups and a timer that marks most profiles do not push them out');
cmp_ok($node->sql('TABLE memory'), '<=', $limit, 'nor pass the limit');

# Each of these transactions takes about two thirds of the limit.
sub insert { my ($low, $count) = @_; return "INSERT INTO e SELECT generate_series($low, $low + $count - 1)"; }
my $open = $node->session('BEGIN; ' . insert(20001, 1100));
is($node->complaint(insert(22001, 1100)), '', "another transaction's changes do not count against an event");
like($node->complaint(insert(24001, 3000)), qr/ERROR: .*aim\.max_memory/, 'its own do');
is($node->complaint(insert(1, 10)), '', 'and a refusal holds up no one');
$open->query_safe('COMMIT');
await_limit();
has_counts('m', '17200|33190', 'memory is given back afterwards');

# A transaction that has flushed keeps the flush lock, so dirty profiles must be evicted.
$open->query_safe("BEGIN; SELECT aim_flush('m')");
stays_within('no flush is needed to stay within the limit', "'e', 1, 4000", "'e', 1, 4000");
is($node->sql("SELECT count(*), sum(n) FROM m; SELECT count(*) FROM m_stored WHERE name = '3500' AND n > 1"),
	"17200|41190\n0", 'the log has what was evicted');
$open->query_safe('ROLLBACK');

# The worker may empty the memory first, and then no flush is due until the interval has passed.
$node->configure('aim.flush_interval', '10ms');
$node->await('log_bytes = 0 FROM aim_stat_matrices');
$node->configure('aim.flush_interval', '1d');
has_counts('m', '17200|41190', 'the worker then stores that');
$node->is_flushed('in the state table');

$node->sql("CALL add_matrix('second', 'e', 'k'); CALL send('e', 1, 2000)");
await_limit();
$node->sql("CALL send('e', 2001, 4000)");
stays_within('two matrices of one source stay within the limit', "'e', 4001, 7000");
has_counts('second', '7000|7000', 'and the new one has all events');
$node->sql("DROP TABLE second; CALL send('e', 1, 3000)");

# Some writer always has the full matrix locked.
my $writers = $node->start_pgbench(<<~'SQL', '--client=3');
	\set k random(1, 15000)
	BEGIN; INSERT INTO e VALUES (:k); SELECT pg_sleep(0.01); COMMIT;
	SQL
$node->await("count(*) = 3 FROM pg_stat_activity WHERE application_name = 'pgbench'");
$node->sql("CALL add_matrix('other', 'f', 'k'); CALL send('f', 1, 2000)");
await_limit();
cmp_ok($node->sql("SELECT memory_bytes FROM aim_matrix_statistics('other')"), '>', $limit / 4,
	'a new matrix gets its share from a full and busy one');
$writers->kill_kill;
$node->sql("DROP TABLE other; CALL send('e', 1, 3000); CREATE DATABASE other");

$node->sql("CREATE EXTENSION aim; $routines; CALL add_matrix('m', 'e', 'k'); CALL send('e', 1, 2000)", 'other');
my $taken = $node->sql('TABLE memory', 'other');
cmp_ok($taken, '>', $limit / 4, 'so does another database');
$node->await("bytes <= $limit - $taken FROM memory");
$node->sql('DROP DATABASE other');

# A profile that had outgrown memory could not come back from the state table.
$node->sql("DROP TABLE m; CALL add_matrix('m', 'e', 'k % 1 AS k')");
$node->sql("SELECT aim_add_attribute('m', 'keys', 'count(DISTINCT k)', 'lifetime')");
like($node->complaint("CALL send('e', 1, 100000)"), qr/larger than half of aim.max_memory/, 'no profile outgrows memory');
is($node->sql("VACUUM FULL m; INSERT INTO e VALUES (1); DELETE FROM m RETURNING n - keys"), 1,
	'so the largest can be fetched and deleted');

# Each flush under a snapshot leaves a version of every row, and so they must come ever more seldom.
$node->sql("DROP TABLE m; CALL add_matrix('m', 'e', 'k'); CALL send('e', 1, 200); SELECT aim_flush('m')");
$node->configure('aim.flush_interval', '10ms');
$open->query_safe('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
my ($growth, $doublings) = split /\|/, $node->sql(<<~'SQL');
	SELECT pg_relation_size('m_aim_state') AS bytes, clock_timestamp() AS began \gset
	DO $$ BEGIN
		WHILE clock_timestamp() < statement_timestamp() + '1 s' LOOP
			INSERT INTO e SELECT generate_series(1, 200);
			COMMIT;
		END LOOP;
	END $$;
	SELECT pg_relation_size('m_aim_state') / :bytes, log(2, extract(epoch FROM clock_timestamp() - :'began') / 0.01);
	SQL
cmp_ok($growth, '<=', $doublings + 2, 'under a long snapshot, the state table grows by the logarithm of its age');
$open->query_safe('COMMIT');
$node->await('log_bytes = 0 FROM aim_stat_matrices');
$node->is_flushed('and flushes go on when it ends');

done_testing();
