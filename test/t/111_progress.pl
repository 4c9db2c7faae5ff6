# Long calls show their progress in aim_stat_progress, and leave nothing there however they end.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('progress', 'aim.pause_points = on');
plan skip_all => 'there are no pause points' unless $node->has_pause_points;

$node->sql(<<~'SQL');
	CREATE ROLE watcher IN ROLE pg_monitor;
	CREATE ROLE stranger;

	-- Waits while a test holds the point "gate", if "closed" is true.
	CREATE FUNCTION gate(closed boolean) RETURNS boolean STABLE LANGUAGE plpgsql AS $$
	BEGIN
		IF closed THEN
			PERFORM pg_advisory_lock_shared(hashtext('aim'), hashtext('gate'));
			PERFORM pg_advisory_unlock_shared(hashtext('aim'), hashtext('gate'));
		END IF;
		RETURN true;
	END $$;
	CREATE TABLE e (k int, x int);
	INSERT INTO e SELECT i % 6000, i FROM generate_series(1, 12000) i;
	CREATE INDEX ON e (k);
	CREATE VIEW slow AS SELECT * FROM e WHERE gate(x = 2500);
	SELECT aim_create_matrix('m', 'e', 'k');
	SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
	INSERT INTO aim_campaign (matrix, name, condition, mode)
	VALUES ('m', 'c', 'CASE event.x WHEN 10500 THEN 1 / (n - n) = 0 ELSE NOT gate(event.x = 10501) END', 'off');
	SQL

my $columns = 'SELECT matrix, command, phase, done, total FROM aim_stat_progress';
my $leftovers = 'SELECT count(*) FROM pg_stat_progress_copy';
my $caller = $node->session('SET client_min_messages = error');

# Start a call, and return the session that holds it at a point.
sub start
{
	my ($point, $call) = @_;
	my $holder = $node->hold($point);

	$node->blocked('advisory', $call, $caller);
	return $holder;
}

# Let a call finish, and check that it has cleaned up, although its transaction may still be open.
sub finish
{
	my ($holder) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$holder->quit;
	AimTest::outcome($caller);
	return is($node->sql($leftovers), '0', 'and nothing afterwards');
}

# Check the view while a call is held at a point.  Each expected column is a regular expression.
sub shows
{
	my ($point, $call, $expected) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $holder = start($point, $call);
	my $pattern = $expected =~ s/\|/\\|/gr;

	like($node->sql($columns), qr/\A$pattern\z/, "$call, at $point");
	return finish($holder);
}

$caller->query_safe('BEGIN');
shows('gate', "SELECT aim_backfill('m', 'slow')", 'm|aim_backfill|reading history|2000|');
shows('recompute read', "SELECT aim_add_attribute('m', 's', 'sum(x)', 'lifetime', history => 'e')",
	'm|history|reading history|12000|');
shows('gate', "SELECT count(*) FROM aim_replay('m', 'slow')", 'm|aim_replay|reading history|2000|');
$caller->query_safe('COMMIT');

# The campaign has failed for the event before, and the server clears the progress at each rollback.
shows('gate', "SELECT aim_backtest('m', 'c', 'e')", 'm|aim_backtest|applying events|[1-9]\d+|12000');
shows('attribute pending', "CALL aim_add_attribute_concurrently('m', 'top', 'max(x)', 'lifetime')",
	'm|aim_add_attribute_concurrently|listing keys|0|');
shows('attribute batch', "CALL aim_add_attribute_concurrently('m', 'low', 'min(x)', 'lifetime')",
	'm|aim_add_attribute_concurrently|filling keys|2500|6000');
shows('attribute complete', "CALL aim_add_attribute_concurrently('m', 'last', 'last(x)', 'lifetime')",
	'm|aim_add_attribute_concurrently|adding column|0|');
shows('verify audited', "SELECT aim_verify('m')", 'm|aim_verify|comparing with tables|0|6000');

$node->sql(<<~'SQL');
	CREATE TABLE orders (k int PRIMARY KEY, ts timestamptz DEFAULT now());
	INSERT INTO orders SELECT generate_series(1, 7);
	SELECT aim_create_matrix('following', 'orders', 'k', 'ts', follow => 'changes');
	SQL
my $holder = $node->session('BEGIN; LOCK orders');
$node->blocked('relation', "SELECT aim_verify('following')", $caller);
is($node->sql($columns), 'following|aim_verify|comparing with source|0|7', 'aim_verify(), at the source');
finish($holder);

$node->sql(<<~'SQL');
	CREATE TABLE s (k int) USING aim_stream;
	SELECT aim_create_matrix('queued', 's', 'k', async => true);
	SQL
$caller->query_safe('BEGIN; INSERT INTO s SELECT generate_series(1, 100)');
shows('dequeue applied', "SELECT aim_catch_up('queued')", 'queued|aim_catch_up|applying events|100|');
$caller->query_safe('COMMIT');

$node->create_node_databases(qw(n1 n2));
$node->sql("SELECT aim_create_matrix('spread', 's', 'k', async => true, servers => '{n1}', shards => 6)");
shows('move committed', "CALL aim_rebalance('spread', '{n1, n2}')", 'spread|aim_rebalance|moving shards|0|3');

$holder = $node->session('BEGIN; LOCK spread IN ACCESS SHARE MODE');
$node->blocked('virtualxid', "CALL aim_rebalance('spread', '{n2}')", $caller);
is($node->sql($columns), 'spread|aim_rebalance|waiting for readers|0|', 'aim_rebalance(), behind a reader');
finish($holder);

# Who sees what
$holder = start('gate', "COPY (SELECT count(*) FROM aim_replay('m', 'slow')) TO STDOUT");
is($node->sql('SELECT p.pid, p.command, c.command FROM aim_stat_progress p JOIN pg_stat_progress_copy c USING (pid)'),
	"$caller->{pid}|aim_replay|COPY TO", 'a call inside a COPY shows beside that');
is($node->sql('SET ROLE watcher; SELECT command FROM aim_stat_progress'), 'aim_replay', 'a monitor sees it');
is($node->sql('SET ROLE stranger; TABLE aim_stat_progress'), '', 'another role does not');
is($node->sql('TABLE aim_stat_progress', 'n1'), '', 'nor does another database');
finish($holder);

$holder = start('gate', "COPY (SELECT gate(count(*) > 0) FROM (SELECT FROM aim_replay('m', 'e')) r) TO STDOUT");
is($node->sql("$leftovers; $columns"), '1', 'a COPY that goes on is left as it was');
finish($holder);

# Errors and exits
$caller->query_safe(<<~'SQL');
	BEGIN;
	DO $$ BEGIN PERFORM aim_backfill('m', 's'); EXCEPTION WHEN undefined_column THEN END $$;
	SQL
is($node->sql($leftovers), '0', 'an error that is caught leaves nothing');
shows('gate', "SELECT count(*) FROM aim_replay('m', 'slow')", 'm|aim_replay|reading history|2000|');
$caller->query_safe('COMMIT');

for my $signal (qw(cancel terminate))
{
	$holder = start('attribute batch', "CALL aim_add_attribute_concurrently('m', 'mean', 'avg(x)', 'lifetime')");
	is($node->sql('SELECT count(*) FROM aim_stat_progress'), '1', "a call that is to get a $signal shows");
	$node->sql("SELECT pg_${signal}_backend($caller->{pid})");
	$node->await("($leftovers) = 0");
	pass('and is gone after that');
	$holder->quit;
}
$node->end_sessions;

done_testing();
