# Random patterns and ends of periods over random events equal a brute-force model: however the events
# are cut into statements, across rollbacks, flushes, crashes and a dump, in a queue, on shards, and in
# a backtest.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;

use AimGroup;
use AimPatterns;

my $node = AimGroup->launch_group('jit = off', 'client_min_messages = error');

# Shards go by the wall clock, at which all would be due at once.
$_->configure('aim.clock', '1970-01-01 00:00:00+00') for $node->nodes;

srand AimTest::seed();
my @patterns = map { AimPatterns::random_pattern("p$_") } 1 .. 120;
my @events = AimPatterns::random_events(700);
my $log = join ', ',
  map { "($_->{id}, $_->{k}, to_timestamp($_->{t}), '$_->{kind}', " . ($_->{x} // 'NULL') . ', ' . ($_->{is_late} ? 'true)' : 'false)') }
  @events;
my $rules = join ', ', map {
	    "('$_->{name}', \$\$$_->{sql}\$\$, " . ($_->{once_per} ? "'sliding $_->{once_per} s', " : 'NULL, ')
	  . ($_->{budget} // 'NULL') . ($_->{has_action} ? ", 'act')" : ', NULL)')
} @patterns;

$node->sql(<<~"SQL");
	CREATE TABLE log (id, k, ts, kind, x, is_late) AS VALUES $log;
	CREATE TABLE e (LIKE log) USING aim_stream;
	CREATE VIEW in_order AS SELECT * FROM log WHERE NOT is_late;
	CREATE TABLE rules (name, pattern, once_per, budget, action) AS VALUES $rules;
	SQL
$node->sql(<<~'SQL');
	CREATE TABLE acted (LIKE aim_firing);
	CREATE FUNCTION act(aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO public.acted SELECT $1.*';
	SELECT aim_add_attribute(aim_create_matrix(name, 'e', key, 'ts', async => async, servers => servers,
		clock => CASE WHEN servers IS NULL THEN 'event' ELSE 'wall' END, event_id => CASE WHEN servers IS NOT NULL THEN 'id' END), 'n', 'count(*)', 'lifetime')
	FROM (VALUES ('m', 'k', false, NULL::name[]), ('numerals', 'k::numeric AS k', false, NULL), ('queued', 'k', true, NULL),
		('spread', 'k', false, '{n1,n2}')) v (name, key, async, servers);
	INSERT INTO aim_campaign (matrix, name, pattern, once_per, budget, action)
	SELECT matrix, name, pattern, once_per::aim_window, budget, action FROM aim_matrices, rules
	WHERE matrix <> 'spread'::regclass OR (budget IS NULL AND action IS NULL);
	INSERT INTO aim_campaign (matrix, name, condition, at_end_of)
	SELECT matrix, name, 'n > 0', period::aim_window
	FROM aim_matrices, (VALUES ('minute', 'tumbling 1 minute'), ('visit', 'session 8 seconds')) v (name, period);

	-- Send events in statements of random sizes, each after some of the next that are rolled back.
	CREATE PROCEDURE send(low int, high int) LANGUAGE plpgsql AS $$
	DECLARE
		upto int;
	BEGIN
		PERFORM setseed(low / 1000.0);
		WHILE low <= high LOOP
			upto := least(high, low + floor(random() * random() * 40));
			BEGIN
				INSERT INTO e SELECT * FROM log WHERE id IN (upto, upto + 1, upto + 40);
				RAISE SQLSTATE 'UNDO0';
			EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
				INSERT INTO e SELECT * FROM log WHERE id BETWEEN low AND upto ORDER BY id;
			END;
			IF random() < 0.2 THEN
				PERFORM FROM aim_check('m');
			END IF;
			IF random() < 0.6 THEN
				COMMIT;
			END IF;
			low := upto + 1;
		END LOOP;
	END $$;

	SELECT format('ALTER FOREIGN TABLE n%s_firing ADD event_time timestamptz', n) FROM generate_series(1, 2) n \gexec
	CREATE VIEW node_firings AS TABLE n1_firing UNION ALL TABLE n2_firing;
	CREATE FUNCTION written(f anyelement) RETURNS text LANGUAGE sql AS $$
		SELECT concat_ws(' ', f.campaign, f.key->'k', extract(epoch FROM f.event_time)::int, f.event->'id',
			f.attributes->>'seen', f.attributes->'n')
	$$;
	SQL

sub model
{
	my ($chosen, @taken) = @_;
	my $through = List::Util::max(map { $_->{t} } @taken);

	return AimPatterns::ends($through, @taken), map { AimPatterns::firings($_, $through, @taken) } @$chosen;
}

sub is_same
{
	my ($query, $expected, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my %surplus;

	$surplus{$_}++ for split /\n/, $node->sql($query, $database);
	$surplus{$_}-- for @$expected;
	my @wrong = map { "$_: $surplus{$_}" } grep { $surplus{$_} } sort keys %surplus;
	return is_deeply([ splice @wrong, 0, 10 ], [], $name)
	  || diag(map { "$_->{sql}\n" } grep { $wrong[0] && $wrong[0] =~ /^$_->{name} / } @patterns);
}

my $sent = 0;

sub fires_rightly
{
	my ($count, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$node->sql('CALL send(' . ($sent + 1) . ', ' . ($sent += $count) . "); SELECT aim_catch_up('queued'); "
		  . "SELECT FROM unnest('{m,numerals,queued}'::regclass[]) m, aim_check(m); "
		  . 'SELECT aim_verify(matrix) FROM aim_matrices', $database);
	my @expected = model(\@patterns, @events[ 0 .. $sent - 1 ]);
	my %acts = map { $_->{name} => $_->{has_action} } @patterns;

	is_same("SELECT written(f) FROM aim_firing f WHERE matrix = '$_'::regclass", \@expected, "$name: $_", $database)
	  for qw(m numerals queued);
	return is_same("SELECT written(f) FROM acted f WHERE matrix = 'm'::regclass",
		[ grep { $acts{ (split)[0] } } @expected ], "$name: actions", $database);
}

my $flush = 'SELECT aim_flush(matrix) FROM aim_matrices';

fires_rightly(200, 'across rollbacks');
$_->crash for $node, $node->node('n1');
fires_rightly(80, 'after a crash');
$node->sql("$flush; CALL send(281, 300)");
$sent = 300;
$_->crash for $node, $node->node('n2');
fires_rightly(80, 'after a crash that follows a flush');
$node->sql("$flush; VACUUM FULL m, numerals; ALTER DATABASE postgres SET aim.enable_campaign_index = off");
$node->sql("CALL aim_rebalance('spread', '{n2}')");
fires_rightly(80, 'without the index');

$node->sql("SELECT set_config('aim.clock', max(ts)::text, false) FROM log WHERE id <= $sent; SELECT aim_check('spread')");
is_same('SELECT written(f) FROM node_firings f',
	[ model([ grep { !$_->{budget} && !$_->{has_action} } @patterns ], @events[ 0 .. $sent - 1 ]) ], 'on shards');

my $dump = $node->basedir . '/dump';
$node->sql("DROP TABLE spread; $flush; CALL send(461, 480); CREATE DATABASE copy");
$sent = 480;
command_ok([ 'pg_dump', '--format=custom', "--file=$dump", $node->connstr('postgres') ], 'dump');
command_ok([ 'pg_restore', '--exit-on-error', '--dbname=' . $node->connstr('copy'), $dump ], 'restore');
fires_rightly(100, 'after a restore', 'copy');
$node->sql('ALTER TABLE e RENAME x TO "Y z"; ALTER TABLE e ALTER "Y z" TYPE bigint; ALTER TABLE e RENAME "Y z" TO x', 'copy');
fires_rightly(120, 'after a column has been renamed and widened', 'copy');

my @expected = model(\@patterns, grep { !$_->{is_late} } @events);
is_same("SELECT written(f) FROM aim_campaign c, aim_backtest(c.matrix, name, 'in_order') f WHERE c.matrix = '$_'::regclass",
	\@expected, "a backtest of $_") for qw(m numerals);

my %fired = map { (split)[0] => 1 } @expected;
cmp_ok(scalar(grep { $fired{ $_->{name} } } @patterns), '>', 60, 'most patterns fire');
cmp_ok(scalar(grep { $fired{ $_->{name} } && $_->{steps}[-1]{negated} } @patterns), '>', 10, 'many of them absences');
is($node->sql('SELECT sum(errors) FROM aim_stat_campaigns', 'copy'), 0, 'and none fails');

done_testing();
