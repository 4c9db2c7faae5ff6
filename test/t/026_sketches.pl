# Sketches and distinct values outlast a crash and a dump, and still know what they have seen.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
my $dump = $node->basedir . '/dump.sql';

$node->sql(<<~'SQL');
	CREATE EXTENSION citext;
	CREATE TYPE mood AS ENUM ('sad', 'calm', 'glad');
	CREATE TABLE e (ts timestamptz, x numeric, name citext, moods mood[]) USING aim_stream;
	SELECT aim_create_matrix('m', 'e', '()', 'ts', clock => 'event');
	SELECT aim_add_attribute('m', name, call, 'stepwise 4 days step 1 day')
	FROM (VALUES ('xs', 'approx_count_distinct(x)'), ('names', 'approx_count_distinct(name)'),
				 ('moods', 'approx_count_distinct(moods)'), ('median', 'approx_percentile(x, 0.5)'),
				 ('exact_xs', 'count(DISTINCT x)'), ('exact_names', 'count(DISTINCT name)'),
				 ('exact_moods', 'count(DISTINCT moods)')
		 ) a (name, call);
	CREATE VIEW events AS
	SELECT timestamptz '2024-03-01 12:00+00' + i % 4 * interval '1 day' AS ts, i AS x,
		   'name' || i % 500 AS name, (enum_range(NULL::mood))[1 : 1 + i % 3] AS moods
	FROM generate_series(1, 6000) i;
	INSERT INTO e SELECT * FROM events WHERE x <= 3000;
	SELECT aim_flush('m');
	INSERT INTO e SELECT * FROM events WHERE x > 3000;
	SQL

my $read = q{TABLE m; SET aim.clock = '2024-03-06 12:00+00'; TABLE m};
my $again = 'INSERT INTO e SELECT ts, x * 1.0, upper(name), moods FROM events';
my $before = $node->sql($read);

is($node->sql('SELECT abs(xs - 6000) < 300, names, moods, abs(median - 3000) <= 30 FROM m'),
	't|500|3|t', 'the estimates are right');
is($node->sql('SELECT exact_xs, exact_names, exact_moods FROM m'), '6000|500|3', 'so are the counts');

$node->kill_and_recover($node->session->{pid});
is($node->sql($read), $before, 'state and log give the same after kill -9');

$node->command_ok([ 'pg_dump', '--file', $dump, 'postgres' ], 'dump');
$node->sql('CREATE DATABASE restored');
$node->command_ok([ 'psql', '-X', '--set=ON_ERROR_STOP=1', '--file', $dump, 'restored' ], 'restore');
is($node->sql($read, 'restored'), $before, 'a restore gives the same');
is($node->sql("$again; $read", 'restored'), $before, 'equal values are not counted again');

done_testing();
