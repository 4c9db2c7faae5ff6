# Tables that change under real tools: logical replication, pg_partman and online table swaps.  Also an
# attribute that is filled beside writers, and interrupted.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main', 'wal_level = logical', 'max_wal_senders = 4', 'client_min_messages = error',
	'wal_retrieve_retry_interval = 20ms', 'wal_writer_delay = 10ms');
$node->load_nothing_at_login;

my $totals = 'SELECT k, count(*), sum(x), max(x) FROM e GROUP BY k';

# Give the table "e" a matrix for each of these values of "follow", with that as its name.
sub create_matrices
{
	my ($database, @follow) = @_;

	$node->sql(<<~"SQL", $database) for @follow;
		SELECT aim_create_matrix('$_', 'e', 'k', 'ts', follow => nullif('$_', 'unset'));
		SELECT aim_add_attribute('$_', name, name || '(x)', 'lifetime', history => 'e') FROM unnest('{count,sum,max}'::text[]) name;
		INSERT INTO aim_campaign (matrix, name, condition) VALUES ('$_', 'inserted', 'true');
		SQL
	return;
}

sub equals_table
{
	my ($database, $matrix, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($node->sql(AimTest::difference("SELECT k, count, sum, max FROM $matrix", $totals)
			  . "; SELECT WHERE aim_verify('$matrix') IS NULL", $database), '', "$name: $matrix");
}

sub firings
{
	my ($database) = @_;
	return $node->sql('SELECT campaign, count(*) FROM aim_firing GROUP BY 1 ORDER BY 1', $database);
}

sub create_database
{
	my ($name, $sql) = @_;

	$node->sql("CREATE DATABASE $name");
	$node->sql("CREATE EXTENSION aim; $sql", $name);
	return;
}

my $columns = "id int, part int, k int, x int, ts timestamptz DEFAULT '2024-03-01', PRIMARY KEY (id, part)";

# The publisher has no partitions, so it is the subscriber that moves rows between its own.
create_database('origin', <<~"SQL");
	CREATE TABLE e ($columns);
	CREATE TABLE rounds (n int);
	INSERT INTO e SELECT i, i % 2, i % 3, i FROM generate_series(1, 12) i;
	CREATE PUBLICATION everything FOR TABLE e, rounds;
	SELECT pg_create_logical_replication_slot('copy', 'pgoutput');
	SQL
create_database('copy', <<~"SQL");
	CREATE TABLE e ($columns) PARTITION BY LIST (part);
	CREATE TABLE e0 PARTITION OF e FOR VALUES IN (0);
	CREATE TABLE e1 PARTITION OF e DEFAULT;
	CREATE INDEX ON e (k);
	CREATE TABLE rounds (n int);
	SQL
create_matrices('copy', 'changes');
my $connection = $node->connstr('origin') =~ s/'/''/gr;
$node->sql(<<~"SQL", 'copy');
	INSERT INTO aim_campaign (matrix, name, condition, on_update)
	VALUES ('changes', 'doubled', 'event.x = 2 * old_event.x AND sum = old.sum + old_event.x', true);
	CREATE SUBSCRIPTION copy CONNECTION '$connection' PUBLICATION everything WITH (create_slot = false);
	SQL
$node->await("bool_and(srsubstate = 'r') FROM pg_subscription_rel", 'copy');

my $round = 0;
for my $command (
	'UPDATE e SET x = 2 * x WHERE id <= 3',
	'UPDATE e SET x = 2 * x, part = 1 - part WHERE id > 8',
	'BEGIN; DELETE FROM e WHERE x > 20; INSERT INTO e VALUES (20, 0, 7, 1); UPDATE e SET k = k + 1; COMMIT',
	'TRUNCATE e; INSERT INTO e VALUES (1, 1, 1, 1)')
{
	$round++;
	$node->sql("$command; INSERT INTO rounds VALUES ($round)", 'origin');
	$node->await("EXISTS (SELECT FROM rounds WHERE n = $round)", 'copy');
	equals_table('copy', 'changes', "replicated $command");
}
is(firings('copy'), "doubled|7\ninserted|14", 'a replicated update is checked as one, also between partitions');
$node->sql('DROP SUBSCRIPTION copy', 'copy');

# The statement that loads the library, in the middle of its work
$node->sql(<<~'SQL', 'origin');
	CREATE TABLE parents (id int PRIMARY KEY);
	INSERT INTO parents SELECT generate_series(1, 9);
	INSERT INTO e SELECT i, 0, i % 2, i FROM generate_series(2, 9) i;
	ALTER TABLE e ADD FOREIGN KEY (id) REFERENCES parents ON DELETE CASCADE;
	CREATE INDEX ON e (k);
	SQL
create_matrices('origin', 'changes');
for my $first ('DELETE FROM parents WHERE id > 7', 'WITH unread AS (UPDATE e SET x = x + 1) SELECT WHERE false')
{
	is($node->sql("BEGIN; $first; " . AimTest::difference('SELECT k, count, sum, max FROM changes', $totals) . '; COMMIT', 'origin'),
		'', "as a session's first statement: $first");
}

SKIP:
{
	skip 'pg_partman is not installed', 7 unless $node->sql("SELECT count(*) FROM pg_available_extensions WHERE name = 'pg_partman'");

	create_database('managed', <<~'SQL');
		CREATE SCHEMA partman;
		CREATE EXTENSION pg_partman SCHEMA partman;
		CREATE TABLE e (k int, x int, ts timestamptz NOT NULL) PARTITION BY RANGE (ts);
		CREATE INDEX ON e (k, ts);
		SELECT partman.create_parent('public.e', 'ts', 'native', 'daily');
		SQL
	create_matrices('managed', 'changes', 'inserts', 'unset');
	$node->sql(<<~'SQL', 'managed');
		INSERT INTO e SELECT i % 4, i % 7, date_trunc('day', now()) - i % 5 * interval '10 days' FROM generate_series(1, 300) i;
		SELECT partman.partition_data_time('public.e', p_batch_count := 2);
		CALL partman.partition_data_proc('public.e', p_wait := 0, p_quiet := true);
		SQL
	is($node->sql('SELECT count(*) FROM e_default', 'managed'), '0', 'pg_partman has emptied the default partition');
	equals_table('managed', $_, 'its moves count for nothing') for 'changes', 'inserts', 'unset';
	is(firings('managed'), 'inserted|900', 'and fire nothing');

	$node->sql(<<~'SQL', 'managed');
		SELECT partman.drop_partition_time('public.e', '35 days', p_keep_table := false);
		SELECT partman.drop_partition_time('public.e', '15 days', p_keep_table := true);
		SQL
	is($node->sql('SELECT count(*), (SELECT sum(count) FROM inserts) FROM e', 'managed'), '120|300', 'it drops and detaches old partitions');
	equals_table('managed', 'changes', 'whose rows leave');
}

# An online schema tool copies the table, keeps the copy in step by a trigger, and swaps the names.
$node->sql(<<~'SQL');
	CREATE TABLE e (id serial PRIMARY KEY, k int, x int, ts timestamptz DEFAULT '2024-03-01');
	CREATE INDEX ON e (k);
	INSERT INTO e (k, x) SELECT i % 3000, i FROM generate_series(1, 12000) i;
	SQL
create_matrices('postgres', 'changes', 'inserts');
my $writers = $node->start_pgbench(<<~'SCRIPT', '--client=2', '--max-tries=0');
	\set k random(0, 3100)
	INSERT INTO e (k, x) VALUES (:k, :k);
	SCRIPT

sub await_writers
{
	my $last = $node->sql('SELECT max(id) FROM e');

	$node->await("max(id) > $last + 20 FROM e");
	return;
}

await_writers();
$node->sql(<<~'SQL');
	CREATE TABLE shadow (LIKE e INCLUDING ALL);
	ALTER TABLE shadow ALTER id TYPE bigint, ALTER x TYPE bigint, ADD note text;
	CREATE FUNCTION copy_row() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO shadow SELECT NEW.*; RETURN NULL; END $$;
	CREATE TRIGGER copy_row AFTER INSERT ON e FOR EACH ROW EXECUTE FUNCTION copy_row();
	INSERT INTO shadow TABLE e ON CONFLICT DO NOTHING;
	BEGIN;
	LOCK e;
	ALTER TABLE e RENAME TO old_e;
	ALTER TABLE shadow RENAME TO e;
	SELECT aim_alter_matrix(matrix, 'source', 'e') FROM aim_matrices;
	ALTER SEQUENCE e_id_seq OWNED BY e.id;
	DROP TABLE old_e;
	COMMIT;
	SQL
await_writers();
equals_table('postgres', $_, 'after a swap beside writers') for 'changes', 'inserts';

my $add = "CALL aim_add_attribute_concurrently('inserts', 'max', 'max(x)', 'sliding 36500 days', replace => true)";
my $window = "SELECT string_agg(over::text, ',') FROM aim_attributes WHERE matrix = 'inserts'::regclass";
$node->backup('backup');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($node, 'backup', has_streaming => 1);
$standby->start;

SKIP:
{
	skip 'this build has no pause points', 21 unless $node->has_pause_points;

	for my $point ('attribute pending', 'recompute claimed', 'recompute read', 'attribute batch', 'attribute complete')
	{
		for my $signal ('cancel', 'terminate')
		{
			my $holder = $node->hold($point);
			my $session = $node->blocked('advisory', "LOAD 'aim'; SET aim.pause_points = on; $add");

			if ($point eq 'attribute batch' && $signal eq 'cancel')
			{
				await_writers();
				like($node->complaint("SELECT aim_flush('inserts'); SELECT aim_drop_attribute('inserts', 'sum')"),
					qr/while an attribute is being added concurrently/, 'meanwhile the matrix takes events, but no other change');
			}
			$node->interrupt($session, $signal);
			$node->end_sessions;
			is($node->sql($window), 'lifetime,lifetime,lifetime', "$signal at \"$point\" leaves the definition");
			equals_table('postgres', 'inserts', 'and the profiles');
		}
	}
}

# While it waits for a long reader, it holds up no writer.
my $slow = $node->session('BEGIN; SELECT count(*) FROM inserts');
my $adding = $node->blocked('virtualxid', $add);
await_writers();
$slow->query_safe('COMMIT');
AimTest::outcome($adding);
is($node->sql($window), 'lifetime,lifetime,sliding 36500 days', 'left alone, the attribute is replaced');
equals_table('postgres', 'inserts', 'and is complete');

$node->crash;
$writers->finish;
equals_table('postgres', 'inserts', 'also after a crash');
$node->sql('UPDATE e SET x = -x WHERE id % 50 = 0; DELETE FROM e WHERE id % 70 = 0');
$node->wait_for_catchup($standby);
is($standby->safe_psql('postgres', AimTest::difference('SELECT k, count, sum, max FROM changes', $totals)),
	'', 'a standby has the corrections');
is($standby->safe_psql('postgres', 'SELECT sum(max) FROM inserts'), $node->sql('SELECT sum(max) FROM inserts'), 'and the attribute');

done_testing();
