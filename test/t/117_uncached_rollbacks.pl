# A change of definition that is rolled back leaves whole the profiles that it brought into memory.
use strict;
use warnings;

use AimTest;
use Test::More;

# With no worker, nothing else fills memory after a restart.
my $node = AimTest->launch('main', 'max_worker_processes = 0');

$node->sql(<<~'SQL');
	CREATE TABLE e (k int, x int, ts timestamptz DEFAULT '2024-03-01');
	SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', follow => 'inserts');
	SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
	SELECT aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	SELECT aim_add_attribute('m', 'kinds', 'count(DISTINCT x)', 'sliding 1 day');
	INSERT INTO e SELECT i % 5, i FROM generate_series(1, 20) i;
	SQL

my $drop = "SELECT FROM aim_drop_attribute('m', 'total') a, aim_drop_attribute('m', 'kinds') b";
my $insert = 'INSERT INTO e SELECT generate_series(0, 6), 100';
my %transactions = (
	'an insert' => "BEGIN; $drop; $insert; ROLLBACK",
	'a scan' => "BEGIN; $drop; SELECT FROM m; ROLLBACK",
	'a deletion' => "BEGIN; $drop; DELETE FROM m WHERE k = 1; ROLLBACK",
	'a flush' => "BEGIN; $drop; SELECT FROM aim_flush('m'); $insert; ROLLBACK",
	'a history' => "BEGIN; SELECT FROM aim_add_attribute('m', 'total', 'max(x)', 'lifetime', 'e', replace => true); ROLLBACK",
	'a savepoint' => "BEGIN; INSERT INTO e VALUES (1, 7); SAVEPOINT a; $drop; SAVEPOINT b; $insert; RELEASE b; "
	  . 'ROLLBACK TO a; INSERT INTO e VALUES (2, 7); COMMIT');
my $check = AimTest::difference('SELECT k, n, total, kinds FROM m',
	'SELECT k, count(*), sum(x), count(DISTINCT x) FROM e GROUP BY k');

for my $name (sort keys %transactions)
{
	# Key 3 has changes that only the log has.
	$node->sql("SELECT aim_flush('m'); INSERT INTO e VALUES (3, 1)");
	$node->crash;
	is($node->sql("$transactions{$name}; $check; $insert; SELECT FROM aim_flush('m'); $check; SELECT FROM aim_verify('m')"),
		'', $name);
}

$node->crash;
is($node->sql("BEGIN; $drop; $insert; COMMIT; SELECT (SELECT sum(n) FROM m) - count(*) FROM e, aim_verify('m')"),
	'0', 'a change that commits');

done_testing();
