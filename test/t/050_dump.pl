# pg_dump keeps definitions, profiles, campaigns, marks and spent budgets, counts nothing twice and
# fires nothing.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
my $dir = $node->basedir;
my @sources = qw(stream plain parted);

$node->sql('CREATE ROLE alice; CREATE DATABASE original');
$node->sql(<<~'SQL', 'original');
	CREATE SCHEMA "Ext";
	CREATE EXTENSION aim SCHEMA "Ext";
	GRANT USAGE ON SCHEMA "Ext" TO PUBLIC;
	CREATE SCHEMA app AUTHORIZATION alice;
	SQL

sub as_alice
{
	my ($database, $sql) = @_;
	return $node->sql(qq{SET ROLE alice; SET search_path = app, "Ext"; $sql}, $database);
}

sub add_events
{
	my ($database, $low, $high) = @_;
	my $rows = "(k, x, ts) SELECT k, k + 0.5, '2024-03-01 12:00+00' FROM generate_series($low, $high) k";

	as_alice($database, join ';', map { "INSERT INTO $_ $rows" } @sources, 'copy');
	return;
}

as_alice('original', <<~'SQL');
	CREATE TABLE copy (spare text, k int, x numeric, ts timestamptz);
	CREATE TABLE stream (LIKE copy) USING aim_stream;
	CREATE TABLE plain (LIKE copy);
	CREATE TABLE parted (LIKE copy) PARTITION BY RANGE (k);
	CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (5);
	CREATE TABLE high (ts timestamptz, x numeric, k int, spare text);
	ALTER TABLE parted ATTACH PARTITION high DEFAULT;
	CREATE FUNCTION twice(numeric) RETURNS numeric IMMUTABLE RETURN $1 * 2;
	SQL
as_alice('original', <<~"SQL") for @sources;
	SELECT aim_create_matrix('${_}_m', '$_', 'k', 'ts', 'Europe/Zurich', 'x > 0', clock => 'event');
	SELECT aim_add_attribute('${_}_m', 'n', 'count(*)', 'tumbling 1 day');
	SELECT aim_add_attribute('${_}_m', 'total', 'sum(twice(x))', 'lifetime');
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	VALUES ('${_}_m', 'once', 'n >= 2 AND twice(event.x) > 0', 'lifetime');
	SQL

# A budget of which the events below leave two, for a campaign that needs much else to be restored.
as_alice('original', <<~'SQL');
	CREATE TABLE tiers (k int PRIMARY KEY, tier text);
	INSERT INTO tiers SELECT k, 'gold' FROM generate_series(2, 10) k;
	CREATE TABLE paid (k int);
	CREATE FUNCTION pay(f aim_firing) RETURNS void LANGUAGE sql AS
		$$ INSERT INTO app.paid VALUES ((f.key->'k')::int) $$;
	SELECT aim_create_matrix('buyers', 'stream', 'k', 'ts', dimension => 'tiers');
	INSERT INTO aim_campaign (matrix, name, condition, once_per, budget, action, on_error)
	VALUES ('buyers', 'gold', $$dimension.tier = 'gold' AND stream_m.n >= 2$$, 'lifetime', 7, 'pay',
			'abort');
	SQL

# Some profiles and marks are stored, some are only in the log, and some are in both.
add_events('original', 1, 6);
add_events('original', 1, 3);
as_alice('original', "SELECT aim_flush('${_}_m'); ALTER TABLE $_ DROP spare") for @sources;
as_alice('original', "SELECT aim_flush('buyers')");
add_events('original', 3, 9);

my $profiles = 'SELECT k, count(*), sum(x * 2) FROM copy GROUP BY k';
my $firings = 'SELECT k FROM copy GROUP BY k HAVING count(*) >= 2';
my $mismatches = join ';', map {
	(   AimTest::difference("SELECT k, n, total FROM ${_}_m", $profiles),
		AimTest::difference(
			"SELECT (key->'k')::int FROM aim_firing WHERE matrix = '${_}_m'::regclass", $firings))
} @sources;
my $definitions = join ';',
  'SELECT * FROM aim_matrices ORDER BY matrix::text',
  'SELECT * FROM aim_attributes ORDER BY matrix::text, name',
  'SELECT * FROM aim_campaign ORDER BY matrix::text',
  'SELECT * FROM aim_firing ORDER BY id';
my $payments = 'SELECT array_agg(k ORDER BY k) FROM paid';
my $expected = as_alice('original', $definitions);

sub check
{
	my ($database, $name) = @_;

	is(as_alice($database, $definitions), $expected, "$name: definitions, campaigns and firings");
	is(as_alice($database, $mismatches), '', "$name: profiles");
	is(as_alice($database, $payments), '{2,3,4,5,6}', "$name: no action has run again");
	add_events($database, 1, 10);
	is(as_alice($database, $payments), '{2,3,4,5,6,7,8}', "$name: the rest of the budget is spent");
	as_alice($database, "SELECT aim_flush('${_}_m')") for @sources;
	is(as_alice($database, $mismatches), '', "$name: ingestion goes on, and the marks hold");
	return;
}

sub check_drop
{
	my ($database, $name) = @_;

	as_alice($database,
		'DROP TABLE buyers, stream_m, plain_m, parted_m; INSERT INTO parted VALUES (1)');
	is( as_alice($database, <<~'SQL'), '', "$name: DROP TABLE removes all parts");
		SELECT relname FROM pg_class WHERE relname ~ '^((stream|plain|parted)_m|buyers)';
		SELECT tgname FROM pg_trigger WHERE tgname ~ '^aim_(feed|tie)';
		TABLE aim_campaign;
		SQL
	return;
}

sub run_ok
{
	my ($name, @command) = @_;
	return $node->command_checks_all(\@command, 0, [], [qr/\A\z/], $name);
}

is(as_alice('original', $mismatches), '', 'the original is right');
run_ok('plain dump', 'pg_dump', "--file=$dir/plain.sql", 'original');
run_ok('dump as INSERTs', 'pg_dump', '--inserts', "--file=$dir/inserts.sql", 'original');
run_ok('custom dump', 'pg_dump', '--format=custom', "--file=$dir/custom", 'original');

my @psql = qw(psql --no-psqlrc --set=ON_ERROR_STOP=1);
my %restores = (
	plain => [ @psql, "--file=$dir/plain.sql" ],
	inserts => [ @psql, '--single-transaction', "--file=$dir/inserts.sql" ],
	parallel => [ 'pg_restore', '--jobs=3', "$dir/custom" ]);
for my $name (sort keys %restores)
{
	$node->sql("CREATE DATABASE $name");
	run_ok("$name restore", @{ $restores{$name} }, "--dbname=$name");
	check($name, $name);
	check_drop($name, $name) unless $name eq 'parallel';
}

# This one replaces matrices that are in memory and have moved on.
run_ok('clean restore', 'pg_restore', '--clean', '--jobs=2', '--dbname=parallel', "$dir/custom");
check('parallel', 'clean');
check_drop('parallel', 'clean');

# The worker must get out of the way of all three.
my $has_worker = "EXISTS (SELECT FROM app.plain_m) AND EXISTS (SELECT FROM pg_stat_activity "
  . "WHERE backend_type = 'aim worker' AND datname = current_database())";
$node->await($has_worker, 'original');
$node->sql('CREATE DATABASE copied TEMPLATE original');
$node->await($has_worker, 'original');
$node->sql('DROP DATABASE original');
$node->await($has_worker, 'copied');
$node->sql('ALTER DATABASE copied RENAME TO renamed');
check('renamed', 'template');

done_testing();
