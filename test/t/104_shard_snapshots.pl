# A query reads each node of a distributed matrix under one snapshot.
use strict;
use warnings;

use AimTest;
use Test::More;

my $server = AimTest->launch('main', 'max_worker_processes = 12');

$server->create_node_databases(qw(n1 n2));
$server->sql('CREATE TABLE notes (note int)', $_) for qw(n1 n2);
$server->sql(<<~'SQL');
	CREATE FOREIGN TABLE notes (note int) SERVER n1;
	CREATE TABLE e (k int, id int) USING aim_stream;
	SELECT aim_add_attribute(aim_create_matrix(name, 'e', 'k', event_id => 'id', servers => '{n1,n2}', shards => 4),
							 'n', 'count(*)', 'lifetime')
	FROM unnest('{m,other}'::text[]) name;
	CREATE FUNCTION feed() RETURNS int LANGUAGE sql AS 'INSERT INTO e SELECT generate_series(1, 20); SELECT 0';
	CREATE FUNCTION stable_total() RETURNS numeric STABLE PARALLEL RESTRICTED LANGUAGE plpgsql
		AS 'BEGIN RETURN sum(n) FROM m; END';
	CREATE FUNCTION volatile_total() RETURNS numeric LANGUAGE plpgsql AS 'BEGIN RETURN sum(n) FROM m; END';
	SQL

my $session = $server->session;
my $total = 'SELECT sum(n) FROM m';

# Leave each of 20 keys with one event, and begin a transaction.
sub begin
{
	my ($level) = @_;

	$server->sql('DELETE FROM m; SELECT feed()');
	$session->query_safe("BEGIN ISOLATION LEVEL $level");
	return;
}

sub reads
{
	my ($sql, $expected, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is($session->query_safe($sql) =~ s/\n/ /gr, $expected, $name);
}

sub feed_elsewhere { return $server->sql('SELECT feed()') }

for my $level ('READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE')
{
	my $repeats = $level ne 'READ COMMITTED';

	begin($level);
	$session->query_safe($total);
	feed_elsewhere();
	reads("$total; SELECT n FROM m WHERE k = 1", $repeats ? '20 1' : '40 2', "$level: a second statement");
	reads("INSERT INTO e VALUES (21); SELECT count(*) FROM m; SAVEPOINT s; INSERT INTO e VALUES (22); ROLLBACK TO s; "
		  . 'SELECT count(*) FROM m; COMMIT', '21 21', "$level: the transaction's own events");

	# Each row of these cursors opens a cursor on a node.
	for my $read ('(SELECT sum(n) FROM m WHERE k > -i)', '20 * (SELECT n FROM m WHERE k = i)', 'stable_total()')
	{
		begin($level);
		$session->query_safe("DECLARE c CURSOR FOR SELECT $read FROM generate_series(1, 20) i; FETCH 10 FROM c");
		feed_elsewhere();
		$session->query_safe("$total; SELECT feed(); SAVEPOINT s; $total; ROLLBACK TO s");
		reads('FETCH ALL FROM c; COMMIT', join(' ', (20) x 10), "$level: one snapshot for $read");
	}

	begin($level);
	reads("DECLARE c CURSOR WITH HOLD FOR $total; SELECT feed(); COMMIT; FETCH c; CLOSE c",
		'0 20', "$level: a cursor misses the events sent before its first fetch");
	begin($level);
	reads('SELECT feed(), (SELECT sum(n) FROM m WHERE k > -i), volatile_total() FROM generate_series(1, 2) i; COMMIT',
		'0|20|40 0|20|60', "$level: a query misses its own events, which a volatile function sees");
}

# No call can be made in parallel mode.
begin('READ COMMITTED');
my $force = $server->sql("SELECT name FROM pg_settings WHERE name IN ('force_parallel_mode', 'debug_parallel_query')");
$session->query_safe("SET LOCAL $force = on; SELECT stable_total()");
feed_elsewhere();
reads('SELECT stable_total(); COMMIT', '40', 'a statement in parallel mode gets a new snapshot too');

# The node keeps the snapshot of a foreign table, beside those of the queries.
begin('READ COMMITTED');
$session->query_safe('TABLE notes');
$server->sql('INSERT INTO notes VALUES (1); INSERT INTO e SELECT generate_series(1, 40)');
reads("$total; SELECT sum(profiles) FROM aim_shards WHERE matrix = 'm'::regclass", '60 40', 'after a read of a foreign table, queries and counts are fresh');
reads('DELETE FROM m WHERE n = 1; SELECT count(*) FROM m', '20', 'a DELETE finds the new profiles');
reads('SELECT count(*) FROM notes; COMMIT', '0', 'and the foreign table reads as it did');

sub fails_to_serialize
{
	my ($sql, $cause, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$session->query("$sql; ROLLBACK");
	like($session->{stderr}, qr/could not serialize.*$cause/, $name);
	$session->{stderr} = '';
	return;
}

begin('REPEATABLE READ');
$session->query_safe($total);
feed_elsewhere();
fails_to_serialize('DELETE FROM m', 'concurrent', 'REPEATABLE READ cannot delete a profile that has changed');

# Rebalancing
begin('REPEATABLE READ');
$session->query_safe('SELECT 1');
$server->sql("CALL aim_rebalance('m', '{n1}')");
reads("$total; $total; COMMIT", '20 20', 'a snapshot from before a rebalance reads the new nodes');

begin('REPEATABLE READ');
$session->query_safe('SELECT count(*) FROM other');
$server->sql("CALL aim_rebalance('m', '{n2}')");
fails_to_serialize($total, 'rebalance', 'unless it has used them before');

# A query waits in pause(), while a matrix that it has yet to lock is moved.
$server->sql(<<~'SQL');
	CREATE FUNCTION pause() RETURNS int STABLE LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN 0; END';
	SQL
for my $case ([ 'after', 'n1', 'pause(), stable_total(), count(*) FROM other', qr/could not serialize.*rebalance/ ],
	[ 'before', 'n2', 'pause(), stable_total(), (SELECT count(*) FROM other)', qr/^$/ ])
{
	my ($when, $node, $query, $error) = @$case;
	my $gate = $server->session('SELECT pg_advisory_lock(1)');

	$server->blocked('advisory', "SELECT $query", $session);
	$server->sql("CALL aim_rebalance('m', '{$node}')");
	$gate->query_safe('SELECT pg_advisory_unlock(1)');
	$session->query('');
	like($session->{stderr}, $error, "READ COMMITTED: a function meets a move $when the query has used the nodes");
	$session->{stderr} = '';
}

# Run a statement once a rebalance has begun, and return when all shards have moved.
sub move_after
{
	my ($sql, $node) = @_;
	my $obstacle = $server->session('BEGIN; SELECT count(*) FROM m');
	my $mover = $server->blocked('virtualxid', "CALL aim_rebalance('m', '{$node}')");

	$session->query_safe($sql);
	$obstacle->query_safe('COMMIT');
	$server->await("bool_and(server = '$node') FROM aim_describe_shards('m', false)");
	return $mover;
}

begin('READ COMMITTED');
my $mover = move_after('DECLARE c CURSOR FOR SELECT (SELECT sum(n) FROM m WHERE k > -i) FROM generate_series(1, 2) i; '
	  . 'SELECT count(*) FROM other; FETCH c', 'n1');
reads("SELECT feed(); FETCH c; $total; COMMIT", '0 20 40', 'a cursor goes on reading shards that have moved');
AimTest::outcome($mover);

begin('REPEATABLE READ');
$mover = move_after("$total; SELECT count(*) FROM other", 'n2');
reads($total, '20', 'so does a REPEATABLE READ transaction');
fails_to_serialize("SELECT feed(); $total", 'rebalance', 'until it writes to them');
AimTest::outcome($mover);
$server->end_sessions;

done_testing();
