# Shared memory is given back.  A column cache shows that, as it is made only if all memory is within the limit.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
my $create = "CREATE TABLE IF NOT EXISTS e (k int) USING aim_stream; SELECT aim_create_matrix('m', 'e', 'k')";
my $fill = 'INSERT INTO e SELECT generate_series(1, 80000)';

$node->sql(<<~'SQL');
	CREATE FUNCTION has_room() RETURNS boolean LANGUAGE plpgsql SET aim.max_memory = '4MB' AS $$
	DECLARE
		plan text;
	BEGIN
		EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) SELECT sum(k) FROM m' INTO plan;
		RETURN plan ~ 'Profiles Cached": [1-9]';
	END $$
	SQL
is($node->sql("$create; $fill; SELECT has_room()"), "m\nf", 'a full matrix leaves no room');

# Another process may still be freeing what was given up, so try until there is room.
sub is_freed
{
	my ($name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$node->sql('INSERT INTO e SELECT generate_series(1, 3000)');
	return ok($node->poll_query_until('postgres', 'SELECT has_room()'), $name);
}

for my $worker ('with', 'without')
{
	$node->sql('TRUNCATE m');
	is_freed("TRUNCATE, $worker a worker");
	$node->sql($fill);

	$node->sql("DROP TABLE m; $create");
	is_freed("DROP TABLE, $worker a worker");
	$node->sql($fill);

	$node->sql("DROP TABLE e CASCADE; BEGIN; $create; $fill; ROLLBACK; $create");
	is_freed("rollback of the creation, $worker a worker");
	$node->sql($fill);

	$node->sql("DROP EXTENSION aim CASCADE; CREATE EXTENSION aim; $create");
	is_freed("DROP EXTENSION, $worker a worker");
	$node->sql($fill);

	$node->sql('TRUNCATE m; CREATE DATABASE other');
	$node->sql("SELECT aim_flush('m')");
	$node->sql("CREATE EXTENSION aim; $create; $fill", 'other');
	is($node->sql('INSERT INTO e SELECT generate_series(1, 3000); SELECT has_room()'),
		'f', 'another database takes the room');
	$node->sql('DROP DATABASE other');
	is_freed("DROP DATABASE, $worker a worker");
	$node->sql($fill);

	$node->append_conf('postgresql.conf', 'max_worker_processes = 0');
	$node->restart;
	is($node->sql('SELECT count(*) FROM m'), '80000', 'the profiles load again');
}

# Deleted profiles make room for others of the same matrix.
$node->sql("DELETE FROM m; SELECT aim_flush('m'); SELECT aim_flush('m')");
my $before_bytes = $node->sql('SELECT memory_bytes FROM aim_stat_matrices');
$node->sql('INSERT INTO e SELECT generate_series(-80000, -1)');
cmp_ok($node->sql('SELECT memory_bytes FROM aim_stat_matrices'), '<', $before_bytes * 1.1, 'DELETE');

# Closed profiles do not pile up until aim.flush_interval has passed.
$node->append_conf('postgresql.conf', "max_worker_processes = 8\naim.max_memory = 1GB");
$node->restart;
$node->sql(<<~'SQL');
	CREATE TABLE steps (k int) USING aim_stream;
	INSERT INTO aim_campaign (matrix, name, condition, closes_profile, keep_firings)
	VALUES (aim_create_matrix('orders', 'steps', 'k'), 'done', 'true', true, false);
	INSERT INTO steps SELECT generate_series(1, 60000);
	SQL
ok($node->poll_query_until('postgres', "SELECT dirty_profiles = 0 FROM aim_stat_matrices WHERE matrix = 'orders'::regclass"),
	'many closed profiles bring a flush');

done_testing();
