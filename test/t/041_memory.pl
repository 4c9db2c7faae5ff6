# Shared memory is given back.  aim.max_memory has room for one big matrix, but not for two.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main', "aim.max_memory = '16MB'", 'dynamic_shared_memory_type = mmap');
my $create = "CREATE TABLE IF NOT EXISTS e (k int) USING aim_stream; SELECT aim_create_matrix('m', 'e', 'k')";
my $fill = 'INSERT INTO e SELECT generate_series(1, 80000)';

$node->sql("$create; $fill");
like($node->complaint('INSERT INTO e SELECT generate_series(-80000, -1)'),
	qr/aim\.max_memory/, 'there is no room for twice as much');
is($node->sql('SELECT count(*) FROM m'), '80000', 'the statement that found out has left nothing');

# Another process may still be freeing what was given up, so try until there is room.
sub fits
{
	my ($name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return ok($node->poll_query_until($database // 'postgres', $fill, 'INSERT 0 80000'), $name);
}

for my $worker ('with', 'without')
{
	$node->sql('TRUNCATE m');
	fits("TRUNCATE, $worker a worker");

	$node->sql("DROP TABLE m; $create");
	fits("DROP TABLE, $worker a worker");

	$node->sql("DROP TABLE e CASCADE; BEGIN; $create; $fill; ROLLBACK; $create");
	fits("rollback of the creation, $worker a worker");

	$node->sql("DROP EXTENSION aim CASCADE; CREATE EXTENSION aim; $create");
	fits("DROP EXTENSION, $worker a worker");

	$node->sql('TRUNCATE m; CREATE DATABASE other');
	$node->sql("SELECT aim_flush('m')");
	$node->sql("CREATE EXTENSION aim; $create", 'other');
	fits('another database has the room', 'other');
	$node->sql('DROP DATABASE other');
	fits("DROP DATABASE, $worker a worker");

	$node->append_conf('postgresql.conf', 'max_worker_processes = 0');
	$node->restart;
	is($node->sql('SELECT count(*) FROM m'), '80000', 'the profiles load again');
}

# Deleted profiles make room for others of the same matrix.
$node->sql("DELETE FROM m; SELECT aim_flush('m'); SELECT aim_flush('m')");
is($node->complaint('INSERT INTO e SELECT generate_series(-80000, -1)'), '', 'DELETE');

done_testing();
