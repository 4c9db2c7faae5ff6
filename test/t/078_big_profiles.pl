# Big profiles are stored in pieces, and a flush adds only their changes.  Each check compares the
# matrix with a plain table of its events, and aim_verify() compares memory with the pieces.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

my $node = AimTest->launch('main', 'wal_level = replica', 'max_wal_senders = 2', 'autovacuum = off');

$node->sql(<<~'SQL');
	CREATE TABLE e (id bigint, ts timestamptz, k numeric, x int, word text);
	SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', event_id => 'id', event_id_ttl => '1 month');
	SELECT aim_add_attribute('m', name, expression, over::aim_window)
	FROM (VALUES ('n', 'count(*)', 'sliding 10 days'), ('total', 'sum(x * 0.5)', 'sliding 10 days'),
		('words', 'count(DISTINCT word)', 'sliding 10 days'), ('recent', 'count(DISTINCT x)', 'last 100000 events'),
		('median', 'approx_percentile(x, 0.5)', 'stepwise 10 days step 1 hour'), ('latest', 'last(word)', 'lifetime'))
		a (name, expression, over);
	INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'once', 'event.x = 7', 'lifetime');

	CREATE SEQUENCE ids;
	CREATE PROCEDURE send(k numeric, count int, delay interval DEFAULT '0') LANGUAGE sql AS $$
		INSERT INTO e SELECT i, timestamptz '2024-03-01' + i * interval '1 s' + delay, k, i % 5003, md5(i::text)
		FROM (SELECT nextval('ids') FROM generate_series(1, count)) s (i)
	$$;
	CREATE VIEW expected AS
	SELECT k, count(*) FILTER (WHERE is_in), sum(x * 0.5) FILTER (WHERE is_in),
		count(DISTINCT word) FILTER (WHERE is_in) AS words, count(DISTINCT x) AS recent
	FROM (SELECT *, ts > max(ts) OVER () - interval '10 days' AS is_in FROM e) e GROUP BY k;
	CREATE FUNCTION largest() RETURNS bigint RETURN (SELECT largest_profile_bytes FROM aim_stat_matrices);
	CREATE FUNCTION pieces() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM m_aim_state WHERE batch < 0';
	SQL

my $flush = "SELECT FROM aim_flush('m')";
my $verify = "SELECT FROM aim_verify('m')";

sub agrees
{
	my ($server, $relation, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is($server->sql(AimTest::difference('TABLE expected', "SELECT k, n, total, words, recent FROM $relation"),
			$database), '', $name);
}

# The bytes of WAL that one event and its flush take, the least of three.
sub wal_bytes
{
	my ($key) = @_;
	my $round = "SELECT pg_current_wal_insert_lsn() AS lsn \\gset\n"
	  . "CALL send($key, 1); $flush; SELECT pg_current_wal_insert_lsn() - :'lsn';";
	return (sort { $a <=> $b } grep { /\d/ } split /\n/, $node->sql($round x 3))[0];
}

$node->sql("CALL send(1.0, 8000); CALL send(2, 600); CALL send(3, 5)");
my $size = $node->sql('SELECT largest()');
cmp_ok($size, '>', 1024 * 1024, 'the largest profile counts before it is flushed');
like($node->complaint("SET aim.max_profile_size = '1MB'; CALL send(1, 1)"), qr/It needs \d{7} bytes/, 'as the limit counts it');
is($node->sql("$flush; SELECT pieces() > 2, largest()"), "t|$size", 'it is stored in several pieces');

my $wal = wal_bytes(1);
cmp_ok($wal, '<', 2000, 'an event and its flush write little');
cmp_ok($wal, '<=', 2 * wal_bytes(2), 'and about as much as for a smaller profile');

# Late events, a flush that is rolled back, two in one transaction, and a new attribute
my $reader = $node->session('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM e LIMIT 0');
my $stored = $reader->query_safe('SELECT * FROM m_stored ORDER BY k');
$node->sql(<<~"SQL");
	CALL send(1.00, 20, '-1 hour');
	BEGIN; $flush; ROLLBACK;
	CALL send(2, 3);
	BEGIN; $flush; CALL send(1, 2); $flush; COMMIT;
	$flush;
	SQL
agrees($node, 'm_stored', 'the changes are stored');

# Changes cannot pile up: the base is written anew once they are a part of it.
my $pieces = $node->sql('SELECT pieces()');
$node->sql("CALL send(2, 5); $flush;" x 60);
cmp_ok($node->sql('SELECT pieces()'), '<', $pieces + 50, 'changes are merged into the base');
is($reader->query_safe('SELECT * FROM m_stored ORDER BY k'), $stored, 'an old snapshot sees whole profiles');
$reader->query_safe('COMMIT');

$node->sql(<<~"SQL");
	CALL send(1, 3);
	SELECT aim_add_attribute('m', 'later', 'count(*)', 'sliding 10 days');
	CALL send(1, 4); $flush;
	SQL
$size = $node->sql('SELECT largest()');
$pieces = $node->sql('CALL send(1, 2); SELECT pieces()');
$node->crash;
cmp_ok($node->sql('SELECT largest()'), '>=', $size * 0.9, 'the size is known after a crash');
is($node->sql("$flush; SELECT pieces()"), $pieces + 1, 'and what only the log had is added as a piece');
agrees($node, 'm', 'the pieces are loaded');
is($node->sql("SELECT k, later FROM m WHERE k = 1; $verify"), '1.0|6', 'a new attribute has only the later events');
is($node->sql("INSERT INTO e SELECT * FROM e WHERE id IN (1, 8000, 8610); DELETE FROM e a USING e b "
	  . "WHERE a.id = b.id AND a.ctid > b.ctid; SELECT skipped_events FROM aim_stat_matrices"), '3', 'event ids are kept');
$node->sql($flush);

$node->backup('backup');
my $standby = bless PostgreSQL::Test::Cluster->new('standby'), 'AimTest';
$standby->init_from_backup($node, 'backup', has_streaming => 1);
$standby->start;
$node->sql("CALL send(1, 1); $flush; CALL send(2, 1)");
$node->wait_for_catchup($standby);
agrees($standby, 'm', 'a standby reads them');
$standby->stop('immediate');

my $dump = $node->basedir . '/dump';
command_ok([ 'pg_dump', '--format=custom', '--compress=0', "--file=$dump", $node->connstr('postgres') ], 'dump');
$node->sql('CREATE DATABASE copy');
command_ok([ 'pg_restore', '--exit-on-error', '--dbname=' . $node->connstr('copy'), $dump ], 'restore');
$node->sql("CALL send(1, 1); $flush", 'copy');
agrees($node, 'm_stored', 'a restored profile goes on', 'copy');

# Damage
my $as_restore = 'SET session_replication_role = replica';
like($node->complaint("BEGIN; $as_restore; ALTER TABLE m_aim_state DISABLE TRIGGER ALL; "
	  . "DELETE FROM m_aim_state WHERE batch = -2; TABLE m_stored", 'copy'),
	qr/is damaged.*piece/s, 'a missing piece is noticed');

# A profile that is removed and comes back between two flushes, one that goes, and one that shrinks
$node->sql("DELETE FROM m WHERE k = 2; DELETE FROM e WHERE k = 2; CALL send(2.00, 700); $flush");
is($node->sql("SELECT k, n FROM m_stored WHERE k = 2"), '2.00|700', 'a removal leaves no old piece in use');
$node->sql("DELETE FROM m WHERE k = 1; $flush");
cmp_ok($node->sql('SELECT largest()'), '<', $size / 4, 'the size falls when the largest profile goes');
$node->sql("SELECT aim_alter_matrix('m', 'event_id_ttl', '1 microsecond')");
is($node->sql("SELECT aim_drop_attribute('m', 'recent') \\gset\nCALL send(2, 1, '3 months'); CALL send(2, 1, '6 months'); "
	  . "$flush; SELECT pieces(), largest() < 10000; $verify"), '0|t', 'a profile that shrinks is one row again');

# More large profiles go than the header lists.
$node->sql("TRUNCATE m; CALL send(0, 1); $flush");
$size = $node->sql('SELECT largest()');
$node->sql(join('', map { "CALL send($_, 20);" } 1 .. 20) . "$flush; DELETE FROM m WHERE k > 0; $flush");
cmp_ok($node->sql('SELECT largest()'), '<=', $size * 1.2, 'the rest are then measured again');
is($node->sql("DELETE FROM m; $flush; SELECT largest_profile_bytes, cached_profiles FROM aim_stat_matrices"),
	'0|0', 'an empty matrix');

# Memory also holds expired event ids, which a profile that is built from the tables lacks.
my @sizes = grep { /\d/ } split /\n/, $node->sql(<<~'SQL');
	DROP TABLE m CASCADE;
	CREATE TABLE t (id int) USING aim_stream;
	SELECT FROM aim_create_matrix('seen', 't', '0 AS k', $$to_timestamp(id)$$, event_id => 'id', event_id_ttl => '20000 s');
	INSERT INTO t SELECT generate_series(1, 30000);
	SELECT FROM aim_flush('seen');
	INSERT INTO t SELECT generate_series(30001, 39900);
	SELECT largest();
	SELECT FROM aim_flush('seen');
	SELECT largest();
	SQL
is($sizes[1], $sizes[0], 'a new base has the size that the profile has in memory');

# Two databases serve as the nodes of a distributed matrix.
$node->create_node_databases(qw(n1 n2));
my $sizes = 'SELECT cached_profiles, largest_profile_bytes FROM aim_stat_matrices WHERE matrix = \'d\'::regclass';
my $spread = $node->sql(<<~"SQL");
	CREATE TABLE s (id int, k int) USING aim_stream;
	SELECT FROM aim_create_matrix('d', 's', 'k', event_id => 'id', servers => '{n1,n2}', shards => 4);
	SELECT FROM aim_add_attribute('d', 'n', 'count(DISTINCT id)', 'lifetime');
	INSERT INTO s SELECT i, greatest(i - 3000, 0) FROM generate_series(1, 3020) i;
	$sizes;
	SQL
my ($most) = sort { $b <=> $a } map { (split /\|/, $node->sql($sizes, $_))[1] } qw(n1 n2);
is($spread =~ s/^\s+//r, "21|$most", 'nodes add up their profiles, and give the largest');
is($node->sql(<<~'SQL') =~ s/^\s+//r, '3001', 'a big profile moves between nodes');
	CALL aim_rebalance('d', '{n1}');
	CALL aim_rebalance('d', '{n2}');
	SELECT FROM aim_flush('d');
	INSERT INTO s VALUES (1, 0), (4000, 0);
	SELECT FROM aim_flush('d');
	SELECT FROM aim_verify('d');
	SELECT n FROM d_stored WHERE k = 0;
	SQL

done_testing();
