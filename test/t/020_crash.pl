# kill -9 loses no committed event, doubles none, and fires nothing again.
use strict;
use warnings;

use AimTest;
use Test::More;

my $seed = AimTest::seed();
my $node = AimTest->launch('main', "aim.flush_interval = '20ms'", 'aim.flush_batch_size = 5');
$node->create_matrix;

my $workload = <<~'SQL';
	\set k random(1, 80)
	\set dice random(1, 10)
	\if :dice = 1
		SELECT forget(:k, :k + 15);
	\elif :dice <= 4
		BEGIN;
		INSERT INTO e VALUES (:k, 1);
		SAVEPOINT s;
		SELECT forget(:k, :k);
		INSERT INTO e VALUES (:k, 1000);
		\if :dice = 2
			ROLLBACK TO s;
		\endif
		INSERT INTO e VALUES (:k, 2);
		COMMIT;
	\else
		INSERT INTO e SELECT k, :dice FROM generate_series(:k, :k + 5) k;
	\endif
	SQL

for my $synchronous (qw(on off))
{
	$node->configure('synchronous_commit', $synchronous);
	for my $victim (qw(backend worker))
	{
		$node->kill_under_load($victim, 'ledger', 3000, $workload, '--client=3', '--random-seed=' . $seed++);
		$node->agrees("$victim killed, synchronous_commit $synchronous");
		$node->add_events(1, 100);
		$node->agrees('the marks still hold');
	}
}

# From here on, what is stored and what is only logged is the test's choice.
$node->configure('synchronous_commit', 'on');
$node->configure('aim.flush_interval', '1d');

my $session = $node->session('BEGIN; INSERT INTO e SELECT generate_series(1, 200)');
$node->sql("SELECT aim_flush('m')");
$node->kill_and_recover($session->{pid});
$node->agrees('an open transaction leaves nothing, even across a flush');

$session = $node->session('BEGIN; INSERT INTO e SELECT generate_series(1, 200)');
$node->sql("SELECT pg_terminate_backend($session->{pid})");
$node->add_events(1, 200);
$node->agrees('a terminated session lets go of its profiles');

# Keys of many types, half stored and half logged.
my %keys = (
	smallint => '-i',
	bigint => '-9223372036854775807 + i',
	boolean => 'i % 2 = 0',
	'"char"' => 'chr(64 + i)',
	oid => '4294967295 - i',
	numeric => 'i / 7.0',
	real => '-i / 7.0',
	float8 => "CASE i WHEN 1 THEN 'NaN' ELSE i / 7.0::float8 END",
	text => "repeat('é' || i, (i - 1) * 2000)",
	'char(4)' => 'i',
	name => "'n' || i",
	bytea => "'\\x00'::bytea || int4send(i)",
	uuid => 'md5(i::text)',
	date => "date '1999-12-29' + i",
	timestamptz => "timestamptz '1999-12-31 23:59:59.999999+00' + i * interval '1 us'",
	timetz => "'12:00+0' || i",
	interval => "i * interval '-1 month 1 day -1 us'",
	inet => "'10.0.0.' || i",
	jsonb => "jsonb_build_object('a', i)",
	'int[]' => 'ARRAY[i, NULL]',
	int4range => 'int4range(1, i)',
	mood => '(enum_range(NULL::mood))[i % 2 + 1]',
	pair => "ROW(i, 'a,\"b')",
	positive => 'i');
my @types = sort keys %keys;
my @numbers = 0 .. $#types;
my $columns = join ', ', map { "c$_ $types[$_]" } @numbers;
my $values = join ', ', map { "($keys{$types[$_]})::$types[$_]" } @numbers;
my $insert = "SET DateStyle = 'SQL, DMY'; SET IntervalStyle = sql_standard; "
  . "SET extra_float_digits = -3; INSERT INTO typed SELECT i / 3.0, $values FROM generate_series";

$node->sql(
	join ";\n",
	"CREATE TYPE mood AS ENUM ('low', 'high')",
	'CREATE TYPE pair AS (a int, b text)',
	'CREATE DOMAIN positive AS int CHECK (VALUE > 0)',
	"CREATE TABLE typed (x numeric, $columns)",
	(map { "SELECT aim_create_matrix('m$_', 'typed', 'c$_')" } @numbers),
	(map { "SELECT aim_add_attribute('m$_', 'total', 'sum(x)', 'lifetime')" } @numbers),
	"$insert(1, 4) i",
	(map { "SELECT aim_flush('m$_')" } @numbers),
	"$insert(3, 6) i");
$node->kill_and_recover($node->worker_pid);
$node->sql("$insert(1, 7) i");

$session = $node->session;
for my $i (@numbers)
{
	my $query = AimTest::difference("SELECT c$i, total FROM m$i",
		"SELECT c$i, sum(x) FROM typed GROUP BY 1");
	is($session->query_safe($query), '', "keys of type $types[$i]");
}
$node->end_sessions;

done_testing();
