# Every kind of window comes back from the log, from the state table and from a dump, and goes on as
# if nothing had happened.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
my $seed = AimTest::seed();

$node->sql(<<~"SQL");
	CREATE TABLE pool (id int, ts timestamptz, k int, x int, f float8, free numeric, span interval,
					   note text, flag boolean, list int[]);
	SELECT setseed(1.0 / $seed);
	INSERT INTO pool
	SELECT id, timestamptz '2024-10-26 12:00+00'
				   + interval '1 min' * (id / 2 - (random() < 0.2)::int * floor(random() * 900)),
		   (random() < 0.2)::int, nullif(id % 7, 0), id / 8.0, id / 7.0, id * interval '1 s', 'é' || id,
		   random() < 0.5, ARRAY[id, NULL]
	FROM generate_series(1, 6000) id;
	SQL

# Events go to one database that is disturbed, and beforehand to one that is not.
$node->sql('CREATE DATABASE calm TEMPLATE postgres');

sub add_attributes
{
	my ($database, $prefix) = @_;

	$node->sql(<<~"SQL", $database);
		SELECT aim_add_attribute('m', format('$prefix%s_%s', i, j), expression, over::aim_window)
		FROM unnest(ARRAY['count(*) FILTER (WHERE flag)', 'sum(x)', 'avg(f)', 'sum(free)', 'sum(span)',
						  'stddev(x)', 'min(free)', 'max(x)', 'first(x)', 'last(note)', 'first(flag)',
						  'last(list)']) WITH ORDINALITY a (expression, i),
			 unnest(ARRAY['sliding 1 day', 'stepwise 2 days step 1 day', 'last 1100 events',
						  'stepwise 6 hours step 5 minutes', 'tumbling 7 events', 'half-life 1 hour'])
				 WITH ORDINALITY w (over, j)
		WHERE over !~ 'half' OR i <= 4
		SQL
	return;
}

sub create
{
	my ($database) = @_;

	$node->sql(<<~'SQL', $database);
		CREATE TABLE e (LIKE pool) USING aim_stream;
		SELECT aim_create_matrix('m', 'e', 'k', 'ts', 'Europe/Zurich', clock => 'event');
		SQL
	add_attributes($database, 'a');
	return;
}

# Send the nth thousand events.  More attributes come in the middle of the second.
sub advance
{
	my ($database, $n) = @_;
	my $insert = 'INSERT INTO e SELECT * FROM pool WHERE (id - 1) / 500 = %d ORDER BY id';

	$node->sql(sprintf($insert, 2 * $n - 2), $database);
	add_attributes($database, 'b') if $n == 2;
	$node->sql(sprintf($insert, 2 * $n - 1), $database);
	return;
}

# The later clocks see into the trees.
sub contents
{
	my ($database, $relation) = @_;
	my $read = q{SELECT set_config('aim.clock', (max(last_event_at) + '%d hours')::text, false) FROM m;}
	  . "SELECT * FROM $relation ORDER BY k;";

	return $node->sql(join('', map { sprintf $read, $_ } 0, 3, 20), $database);
}

my @expected;
create('calm');
for my $n (1 .. 6)
{
	advance('calm', $n);
	$expected[$n] = contents('calm', 'm');
}

sub crash_and_check
{
	my ($n, $name) = @_;
	my $session = $node->session('BEGIN; INSERT INTO e SELECT * FROM pool WHERE id > 5900');

	$node->kill_and_recover($session->{pid});
	is(contents('postgres', 'm'), $expected[$n], $name);
	return;
}

create('postgres');
advance('postgres', $_) for 1, 2;
is($node->sql('SELECT count(*) FROM m_stored'), 0, 'nothing is stored yet');
crash_and_check(2, 'from the log, with attributes added in the middle of it');

advance('postgres', 3);
$node->sql("SELECT aim_flush('m')");
is($node->sql('SELECT count(*) FROM m_aim_log'), 0, 'the log is empty');
crash_and_check(3, 'from the state table');
is(contents('postgres', 'm_stored'), $expected[3], 'and so reads m_stored');

advance('postgres', 4);
crash_and_check(4, 'from both');

advance('postgres', 5);
my $dump = $node->basedir . '/dump';
$node->sql('CREATE DATABASE restored');
$node->command_ok([ 'pg_dump', '--format=custom', "--file=$dump", 'postgres' ], 'dump');
$node->command_ok([ 'pg_restore', '--dbname=restored', $dump ], 'restore');
is(contents('restored', 'm'), $expected[5], 'from a dump');

advance('restored', 6);
$node->sql("SELECT aim_flush('m')", 'restored');
is(contents('restored', $_), $expected[6], "$_ goes on after the restore") for qw(m m_stored);

done_testing();
