# aim_add_attribute_concurrently() changes nothing that shows before its last step, even if the
# source has rows that the matrix has not taken.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
plan skip_all => 'this build has no pause points' unless $node->has_pause_points;

my %options = (
	timed => "'k', 'ts', clock => 'event'",
	queued => "'k', 'ts', clock => 'event', async => true",
	cube => "'ROLLUP (k)', 'ts', clock => 'event'",
	untimed => "'k'");

# Start to replace "total", and return once a batch is committed.
sub start_fill
{
	my ($matrix) = @_;
	my $holder = $node->hold('attribute batch');

	return $holder, $node->blocked('advisory', "LOAD 'aim'; SET aim.pause_points = on; "
		  . "CALL aim_add_attribute_concurrently('$matrix', 'total', 'sum(x)', 'lifetime', replace => true)");
}

for my $matrix (sort keys %options)
{
	# Keys a to c are only in the source.  Key d has a row there that is newer than its profile.
	$node->sql(<<~"SQL");
		DROP TABLE IF EXISTS e CASCADE;
		CREATE TABLE e (k text, x int, ts timestamptz DEFAULT '2024-03-01');
		INSERT INTO e VALUES ('a', 1), ('b', 2), ('c', 4);
		INSERT INTO e VALUES ('d', 8, '2024-03-09'), ('e', 16, '2024-02-01');
		SELECT aim_create_matrix('$matrix', 'e', $options{$matrix}, follow => 'inserts');
		SELECT aim_add_attribute('$matrix', 'today', 'count(*)', 'sliding 1 day');
		SELECT aim_add_attribute('$matrix', 'total', 'max(x)', 'lifetime');
		INSERT INTO e VALUES ('d', 32), ('e', 64), ('f', 128);
		SQL
	my $catch_up = $matrix eq 'queued' ? "SELECT FROM aim_catch_up('$matrix');" : '';
	my $profiles = "$catch_up TABLE $matrix ORDER BY k";
	my $before = $node->sql($profiles);

	my ($holder, $filler) = start_fill($matrix);
	is($node->sql($profiles), $before, "$matrix: a batch changes nothing that shows");
	$node->interrupt($filler, 'cancel');
	$holder->quit;
	is($node->sql($profiles), $before, "$matrix: nor does a cancel");

	# After their batch, b gets a profile, c gets one and loses it, and f loses its own.
	($holder, $filler) = start_fill($matrix);
	$node->sql("INSERT INTO e VALUES ('b', 256), ('c', 512), ('e', 1024), ('g', 2048); $catch_up "
		  . "DELETE FROM $matrix WHERE k IN ('c', 'f')");
	$holder->quit;
	AimTest::outcome($filler);

	my $sets = $matrix eq 'cube' ? 'ROLLUP (k)' : 'k';
	my $check = AimTest::difference("SELECT k, total FROM $matrix",
		"SELECT k, sum(x) FROM e GROUP BY $sets HAVING k IS DISTINCT FROM 'f'");
	is($node->sql("$check; SELECT aim_verify('$matrix')"), '', "$matrix: left alone, it counts each row once");
	$node->crash;
	is($node->sql($check), '', "$matrix: also after a crash");
	$node->sql("DROP TABLE $matrix");
}

# aim_verify() has opened the matrix with the attribute, and a writer opens it without.
$node->sql(<<~'SQL');
	SELECT aim_create_matrix('m', 'e', 'k', 'ts', follow => 'inserts');
	SELECT aim_add_attribute('m', 'total', 'max(x)', 'lifetime', 'e');
	SQL
my ($holder, $filler) = start_fill('m');
my $writer = $node->session('BEGIN; LOCK TABLE m IN ROW EXCLUSIVE MODE');
my $verifier = $node->blocked('virtualxid', "SELECT aim_verify('m')");
$node->interrupt($filler, 'cancel');
$holder->quit;
$writer->query_safe("INSERT INTO e VALUES ('a', 1); COMMIT");
is(AimTest::outcome($verifier), '', 'an abandoned attribute is no damage');

($holder, $filler) = start_fill('m');
$writer->query_safe('BEGIN; LOCK TABLE m IN ROW EXCLUSIVE MODE');
$node->blocked('virtualxid', "SELECT aim_verify('m')", $verifier);
$holder->quit;
$node->await("wait_event_type = 'Lock' AND wait_event <> 'advisory' FROM pg_stat_activity WHERE pid = $filler->{pid}");
$writer->query_safe('COMMIT');
is(AimTest::outcome($_), '', 'aim_verify() and the last step do not deadlock') for $verifier, $filler;

my $add = "CALL aim_add_attribute_concurrently('behind', 'n', 'count(*)', 'lifetime')";
$node->sql(<<~'SQL');
	CREATE TABLE many AS SELECT i % 10 AS k FROM generate_series(1, 500001) i;
	SELECT aim_create_matrix('behind', 'many', 'k', follow => 'inserts');
	SQL
like($node->complaint($add), qr/ERROR: .*far behind its source/, 'a last step that would take long is refused');
is($node->sql("DELETE FROM many WHERE ctid = '(0,1)'; $add; SELECT sum(n) FROM behind"), 500000, 'but not at the limit');

done_testing();
