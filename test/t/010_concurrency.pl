# Many writers, deleters and readers on the same keys, while the worker flushes all the time.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main', "aim.flush_interval = '10ms'", 'aim.flush_batch_size = 7');
$node->create_matrix;

# A second matrix, whose keys all have the same few hashes: a bigint's halves are XORed first.
$node->sql(<<~'SQL');
	SELECT aim_create_matrix('twins', 'e', '((k::bigint << 32) | (k # (k % 3)))::bigint AS t, 0 AS z');
	SELECT aim_add_attribute('twins', 'n', 'count(*)', 'lifetime');
	SELECT aim_add_attribute('twins', 'again', 'sum(1)', 'lifetime');
	CREATE TABLE twins_gone (t bigint, n bigint);
	SQL

my %scripts = (
	'one@4' => <<~'SQL',
		\set k random(1, 60)
		INSERT INTO e VALUES (:k, :k);
		SQL
	'many@6' => <<~'SQL',
		\set salt random(1, 1000000)
		INSERT INTO e SELECT k, :salt FROM generate_series(1, 60) k ORDER BY hashint4(k + :salt) LIMIT 20;
		SQL
	'rollback@2' => <<~'SQL',
		BEGIN;
		INSERT INTO e SELECT k FROM generate_series(60, 1, -3) k;
		ROLLBACK;
		SQL
	'savepoint@2' => <<~'SQL',
		\set k random(1, 60)
		BEGIN;
		SAVEPOINT s;
		INSERT INTO e VALUES (:k, 1000);
		ROLLBACK TO s;
		INSERT INTO e VALUES (:k, 2);
		SAVEPOINT t;
		INSERT INTO e VALUES (:k, 3);
		COMMIT;
		SQL
	'delete@3' => <<~'SQL',
		\set k random(1, 50)
		SELECT forget(:k, :k + 10);
		SQL
	'delete_twins@1' => <<~'SQL',
		WITH d AS (DELETE FROM twins WHERE n > 2 RETURNING t, n) INSERT INTO twins_gone TABLE d;
		SQL
	'flush@1' => "SELECT aim_flush('m');\n",
	'campaign@1' => "UPDATE aim_campaign SET reward = to_jsonb(:client_id::int) WHERE name = 'once';\n",

	# Each divides by zero if it finds a torn profile, or a key twice.
	'read@3' => <<~'SQL');
		SELECT 1 / (count(*) FILTER (WHERE n <> again OR n < 1) = 0)::int FROM twins;
		SELECT 1 / (count(*) = count(DISTINCT k))::int FROM m;
		SELECT 1 / (count(*) = count(DISTINCT k))::int FROM m_stored;
		SQL

$node->pgbench(
	'--no-vacuum --client=6 --transactions=400 --random-seed=' . AimTest::seed(),
	0, [qr{processed: 2400/2400}], [qr/^(?!.*error)/s],
	'single statements never deadlock, and readers see whole profiles',
	{ map { ("010_$_" => $scripts{$_}) } keys %scripts });

my $twins = AimTest::difference(
	'SELECT (t >> 32)::int, sum(n) FROM (SELECT t, n FROM twins UNION ALL TABLE twins_gone) u GROUP BY 1',
	'SELECT k, count(*) FROM ledger WHERE n = 1 GROUP BY k');

$node->agrees('each event counts once, and each threshold fires once');
is($node->sql($twins), '', 'also among keys with equal hashes');
is( $node->sql(
		AimTest::difference(
			'SELECT campaign, firings FROM aim_stat_campaigns',
			'SELECT campaign, count(*) FROM aim_firing GROUP BY 1')),
	'',
	'no count is lost while campaigns change');
is( $node->sql(
		"SELECT events = (SELECT count(*) FROM ledger WHERE n = 1), profiles = (SELECT count(*) FROM m)
		 FROM aim_stat_matrices WHERE matrix = 'm'::regclass"),
	't|t',
	'the statistics agree');

$node->await('sum(dirty_profiles + log_bytes) = 0 FROM aim_stat_matrices');
$node->is_flushed('the worker catches up');
ok(!$node->log_contains(qr/ERROR|WARNING/), 'nothing went wrong in the background');

$node->restart;
$node->agrees('the stored profiles are right');
is($node->sql($twins), '', 'also those with equal hashes');

# A writer of two matrices meets requests that are queued for both, and that wait for the writer.
$node->sql(<<~'SQL');
	CREATE TABLE pair (k int) USING aim_stream;
	SELECT aim_create_matrix('first', 'pair', 'k'), aim_create_matrix('second', 'pair', 'k');
	SQL
my $writer = $node->session("SET deadlock_timeout = '10ms'; BEGIN; SELECT pg_advisory_xact_lock(1)");
my $holder = $node->blocked('advisory', 'BEGIN; INSERT INTO pair VALUES (1); SELECT pg_advisory_xact_lock(1); COMMIT');
my @queued = map { $node->blocked('relation', "BEGIN; LOCK $_ IN SHARE MODE; COMMIT") } 'first', 'second';
$writer->query_safe('INSERT INTO pair VALUES (2); COMMIT');
AimTest::outcome($_) for $holder, @queued;
is($node->sql('SELECT count(*) FROM first JOIN second USING (k)'), 2, 'a writer gets past requests that wait for it');
$node->end_sessions;

done_testing();
