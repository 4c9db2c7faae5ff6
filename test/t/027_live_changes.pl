# Formulas, dropped attributes, history, event ids and expiry survive a crash and a dump, from the
# log and from the state table.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
my $profiles = q{SELECT string_agg(m::text, ' ' ORDER BY k) FROM m
	UNION ALL SELECT string_agg(h::text, ' ' ORDER BY k) FROM h};

sub events
{
	my ($first, $through) = @_;
	return qq{INSERT INTO e
		SELECT timestamptz '2024-03-01' + i * interval '1 minute', i % 7 + i / 100 * 7, i, i % 11
		FROM generate_series($first, $through) i};
}

sub survives
{
	my ($name) = @_;
	my $before = $node->sql($profiles);

	$node->crash;
	is($node->sql($profiles), $before, "$name: from the log");
	$node->sql(q{SELECT aim_flush('m'), aim_flush('h')});
	$node->crash;
	is($node->sql($profiles), $before, "$name: from the state table");
	return;
}

$node->sql(
	q{CREATE TABLE e (ts timestamptz, k int, id int, x int);
	SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', event_id => 'id::text',
							 idle_ttl => '1 hour');
	SELECT aim_create_matrix('h', 'e', 'k', 'ts', clock => 'event');
	SELECT aim_add_attribute(r, 'n', 'count(*)', 'lifetime'),
		   aim_add_attribute(r, 'doomed', 'last(x::text)', 'sliding 1 hour'),
		   aim_add_attribute(r, 'total', 'sum(x)', 'last 5 events')
	FROM unnest('{m, h}'::regclass[]) r;
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	VALUES ('m', 'welcome', 'k = 0', 'lifetime');});
$node->sql(events(1, 250));
$node->sql(
	q{SELECT aim_drop_attribute(r, 'doomed'), aim_add_attribute(r, 'mean', 'total / n')
	FROM unnest('{m, h}'::regclass[]) r;
	SELECT aim_add_attribute('h', 'all_n', 'count(*)', 'lifetime', history => 'e');
	SELECT aim_add_attribute('h', 'later_n', 'count(*)', 'lifetime');});
$node->sql(events(251, 270));
survives('changed definitions');
is($node->sql('SELECT sum(n), sum(all_n), sum(later_n) FROM h'), '270|270|20', 'each counts once');

my $total = 'SELECT sum(n) FROM m';
my $counted = $node->sql($total);
$node->sql(events(240, 270));
is($node->sql($total), $counted, 'ids are remembered');

$node->sql(q{SELECT aim_backfill('m', 'e'), aim_backfill('h', 'e')});
survives('backfill');
is($node->sql($total), $counted, 'a backfill drops repeated ids');

# A mistyped year moves the clock on, and ends every other profile.  A backfill mends that.
my $right = $node->sql($profiles);
my $mistake = "INSERT INTO e VALUES ('2025-03-01', 1, 999, 1); DELETE FROM e WHERE id = 999";
my $mend = "SELECT FROM aim_backfill('m', 'e') a, aim_backfill('h', 'e') b";

$node->sql($mistake);
my $wrong = $node->sql($profiles);
is($node->sql($total), 1, 'a time far ahead ends the other profiles');
is($node->sql("BEGIN; SAVEPOINT s; $mend; $profiles; ROLLBACK TO s; $profiles; COMMIT; $profiles"),
	"$right\n$wrong\n$wrong", 'a backfill sets the clock back, unless it is rolled back');
for my $case (
	[ 'after a flush', "SELECT aim_flush('m'); $mend" ],
	[ 'before a flush', "$mistake; $mend" ],
	[ 'in the same transaction', "BEGIN; $mistake; $mend; SELECT aim_flush('m'); COMMIT" ])
{
	$node->sql("$case->[1]; SELECT aim_verify('m'), aim_verify('h')");
	is($node->sql($profiles), $right, "the clock is set back $case->[0]");
	survives($case->[0]);
}

# The worker frees idle profiles, but for the one whose mark still holds.  It would also keep
# those whose ids have recently arrived.
$node->sql(q{SELECT aim_alter_matrix('m', 'event_id_ttl', '1 second')});
$node->configure('aim.flush_interval', '10ms');
$node->sql(events(400, 400));
$node->await(
	q{(profiles, dirty_profiles, log_bytes) = (2, 0, 0) AND
			 (SELECT count(*) FROM m_aim_state WHERE key IS NOT NULL) = 2
	FROM aim_stat_matrices WHERE matrix = 'm'::regclass});
survives('expiry');

# It also frees what idle profiles hold of a dropped attribute, so that another can use the room.
my $fill = q{SELECT aim_add_attribute('big', 'x', 'sum(x)', 'last 1000 events');
	INSERT INTO b SELECT i % 100 + :first, i FROM generate_series(1, 100000) i;};
my $memory = q{SELECT memory_bytes FROM aim_stat_matrices WHERE matrix = 'big'::regclass};
$node->sql(q{CREATE TABLE b (k int, x int) USING aim_stream; SELECT aim_create_matrix('big', 'b', 'k')});
$node->sql("\\set first 0\n$fill");
my $full = $node->sql($memory);
$node->sql(q{SELECT aim_flush('big'); SELECT aim_drop_attribute('big', 'x')});
$node->await('sum(length(body)) < 5000 FROM big_aim_state');
$node->sql("\\set first 100\n$fill");
cmp_ok($node->sql($memory), '<', $full * 1.2, 'the room of a dropped attribute is used again');

$node->sql('CREATE DATABASE copy');
my $dump = $node->basedir . '/dump';
$node->command_ok([ qw(pg_dump --format=custom --file), $dump, 'postgres' ], 'dump');
$node->command_ok([ qw(pg_restore --exit-on-error --dbname=copy), $dump ], 'restore');
is($node->safe_psql('copy', $profiles), $node->sql($profiles), 'a dump has the same profiles');
is( $node->safe_psql(
		'copy', events(400, 400) . q{;
		SELECT count(*) FROM aim_ingest(ROW('2024-03-01 06:41', 0, 401, 1)::e);
		SELECT sum(n) FROM m}),
	"0\n2", 'and the same ids and marks');

# A history that waits half way shows how far it has come.
$node->sql(
	q{CREATE FUNCTION gate(i int) RETURNS int LANGUAGE plpgsql AS $$
	BEGIN
		IF i = 2500 THEN PERFORM pg_advisory_xact_lock(1); END IF;
		RETURN i;
	END $$;
	CREATE TABLE s (k int) USING aim_stream;
	SELECT aim_create_matrix('untimed', 's', 'k');
	CREATE VIEW slow AS SELECT gate(i) AS k FROM generate_series(1, 3000) i;});
my $holder = $node->session;
$holder->query_safe('SELECT pg_advisory_lock(1)');
my $filler = $node->blocked('advisory', q{SELECT aim_backfill('untimed', 'slow')});
is($node->sql('SELECT relid::regclass, tuples_processed FROM pg_stat_progress_copy'),
	'untimed|2000', 'progress is visible');
$holder->query_safe('SELECT pg_advisory_unlock(1)');
is(AimTest::outcome($filler), '3000', 'and it goes on');
$node->end_sessions;

done_testing();
