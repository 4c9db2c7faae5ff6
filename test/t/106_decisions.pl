# Decisions equal a simple model under concurrent writers and crashes, and outlast a dump.  A dry
# run waits for no one, and gives the same answer on a standby.
use strict;
use warnings;

use AimTest;
use Test::More;

my $seed = AimTest::seed();
my $node = AimTest->launch('main', "aim.flush_interval = '50ms'");

# "answers" has each committed decision, and its feature "n" tells in which order its key took it.
$node->sql('CREATE ROLE shop LOGIN; GRANT CREATE ON SCHEMA public TO shop');
$node->sql(<<~'SQL');
	SET ROLE shop;
	CREATE SEQUENCE ids;
	CREATE TABLE e (id bigint, k int, x int, ts timestamptz) USING aim_stream;
	SELECT aim_create_matrix(name, 'e', key, 'ts', clock => 'event', event_id => 'id', event_id_ttl => '1 year')
	FROM (VALUES ('m', 'k'), ('tens', 'k / 10 AS ten')) v (name, key);
	SELECT aim_add_attribute(matrix, 'n', 'count(*)', 'lifetime') FROM aim_matrices;
	CREATE TABLE list (x int PRIMARY KEY);
	INSERT INTO list VALUES (2), (5), (9);
	CREATE TABLE sent (id bigint);

	INSERT INTO aim_campaign (matrix, name, condition, group_name, priority, score, once_per, budget, holdout, mode)
	VALUES ('m', 'scarce', 'event.x >= 8', 'g', 4, 100, NULL, 60, NULL, 'live'),
		   ('m', 'tried', 'event.x >= 6', 'g', 3, 10, 'sliding 100 s', NULL, 0.5, 'live'),
		   ('m', 'plain', 'event.x >= 4', 'g', 2, 1, 'sliding 300 s', NULL, NULL, 'live'),
		   ('m', 'listed', 'event.x IN (SELECT x FROM list) AND tens.n > old.tens.n', NULL, 1, NULL, NULL, NULL, NULL, 'live'),
		   ('m', 'trial', 'true', 'g', 9, 1000, 'sliding 200 s', NULL, NULL, 'shadow');
	UPDATE aim_campaign SET emit_to = 'sent', emit = 'event.id', keep_firings = false WHERE name = 'plain';

	CREATE FUNCTION event(id bigint, k int, x int) RETURNS e
		RETURN ROW(id, k, x, timestamptz '2024-03-01' + id * interval '1 s')::e;
	CREATE TABLE answers (LIKE e, n bigint, score numeric, fired text[]);
	CREATE PROCEDURE decide(event e) BEGIN ATOMIC
		INSERT INTO answers SELECT (event).*, (features->'m'->'n')::bigint, score, fired FROM aim_decide(event, ARRAY['m'::regclass]);
	END;

	-- Whether "scarce" had budget left depends on other keys, so the model takes that from the answer.
	CREATE FUNCTION model() RETURNS TABLE (id bigint, campaign text, reason text) LANGUAGE plpgsql AS $$
	DECLARE
		a record;
		group_at bigint;
		trial_at bigint;
	BEGIN
		FOR a IN SELECT *, max(answers.id) OVER (PARTITION BY k ORDER BY n) AS now FROM answers ORDER BY k, n LOOP
			IF a.n = 1 THEN
				group_at := -1000;
				trial_at := -1000;
			END IF;
			id := a.id;
			campaign := CASE WHEN a.x >= 8 AND 'scarce' = ANY (a.fired) THEN 'scarce'
							 WHEN a.x >= 6 AND a.now - group_at >= 100 THEN 'tried'
							 WHEN a.x >= 4 AND a.now - group_at >= 300 THEN 'plain' END;
			reason := CASE WHEN campaign = 'tried' AND a.k IN (TABLE controls) THEN 'holdout' END;
			IF campaign IS NOT NULL THEN
				group_at := a.now;
				RETURN NEXT;
			END IF;
			IF a.x IN (2, 5, 9) THEN
				RETURN QUERY VALUES (a.id, 'listed', NULL);
			END IF;
			IF a.now - trial_at >= 200 THEN
				trial_at := a.now;
				RETURN QUERY VALUES (a.id, 'trial', 'shadow');
			END IF;
		END LOOP;
	END $$;
	CREATE TABLE controls AS
	SELECT k FROM generate_series(1, 40) k, aim_explain('m', 'tried', jsonb_build_object('k', k))
	WHERE kind = 'holdout' AND NOT holds;
	SQL

sub agrees
{
	my ($name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $id = "(event->'id')::bigint";

	return is(
		$node->sql(
			join(';',
				'CREATE TEMP TABLE wanted AS SELECT * FROM model()',
				AimTest::difference('TABLE wanted', "SELECT $id, campaign, NULL FROM aim_firing UNION ALL "
					  . "SELECT id, 'plain', NULL FROM sent UNION ALL SELECT $id, campaign, reason FROM aim_withheld"),
				AimTest::difference('SELECT id, campaign FROM wanted WHERE reason IS NULL', 'SELECT id, unnest(fired) FROM answers'),
				AimTest::difference('SELECT k, n FROM m', 'SELECT k, count(DISTINCT n) FROM answers GROUP BY k'),
				"SELECT count(DISTINCT (campaign, reason)), count(*) FILTER (WHERE campaign = 'scarce') FROM wanted"),
			$database),
		'6|60', $name);
}

my $workload = <<~'SQL';
	\set k random(1, 40)
	\set x random(1, 9)
	\set dice random(1, 8)
	BEGIN;
	CALL decide(event(nextval('ids'), :k, :x));
	\if :dice = 1
		ROLLBACK;
	\else
		COMMIT;
	\endif
	SQL

for my $victim (qw(backend worker))
{
	$node->kill_under_load($victim, 'answers', 1000, $workload, '--client=4', '--random-seed=' . $seed++);
	agrees("$victim killed under load");
}

my $repeats = <<~'SQL';
	SELECT count(*) > 100, bool_and(repeated AND (d.score, d.fired) = (a.score, a.fired))
	FROM answers a, aim_decide(event(id, k, x), dry_run => %s) d WHERE id %% 7 = 0
	SQL
is($node->sql(sprintf $repeats, 'false'), 't|t', 'a repeat gets the first answer after a crash');

# That no campaign was checked for an event is stored with its id.
$node->sql(<<~'SQL');
	CREATE TABLE quiet (id int PRIMARY KEY, k int);
	INSERT INTO quiet VALUES (1, 1);
	SELECT aim_backfill(aim_create_matrix('unjudged', 'quiet', 'k', event_id => 'id', follow => 'inserts'), 'quiet');
	INSERT INTO aim_campaign (matrix, name, condition) VALUES ('unjudged', 'never', 'k = 0');
	INSERT INTO quiet VALUES (2, 1);
	SET aim.campaigns = off;
	INSERT INTO quiet VALUES (3, 1);
	SQL
for my $where ('log', 'state table')
{
	$node->crash;
	like($node->complaint("SELECT aim_decide(ROW($_, 1)::quiet)"), qr/cannot decide on a repeated event/,
		"unchecked event $_ is known from the $where")
	  for 1, 3;
	is($node->sql('SELECT fired, repeated FROM aim_decide(ROW(2, 1)::quiet)'), '{}|t', 'and so is a checked one');
	$node->sql("SELECT aim_flush('unjudged'); SELECT aim_verify('unjudged')");
}
$node->sql('DROP TABLE unjudged, quiet');

# A dump, by the owner and for that owner
my $versions = 'SELECT matrix, name, version, changed_at, changed_by, definition FROM aim_campaign_history ORDER BY 2, 3';
my $dump = $node->basedir . '/dump';
$node->sql('CREATE DATABASE restored OWNER shop');
$node->sql('CREATE EXTENSION aim', 'restored');
$node->command_ok([ 'pg_dump', '--username=shop', '--format=custom', "--file=$dump", 'postgres' ], 'dump');
$node->command_ok([ 'pg_restore', '--username=shop', '--no-comments', '--no-acl', '--exit-on-error', '--dbname=restored', $dump ], 'restore');
is($node->sql($versions, 'restored'), $node->sql($versions), 'the history of campaigns is restored, and no more');
is($node->sql(sprintf($repeats, 'false'), 'restored'), 't|t', 'so are the answers for repeats');
$node->sql("SELECT format('CALL decide(event(nextval(''ids''), %s, %s))', i % 40 + 1, i % 9 + 1) "
	  . 'FROM generate_series(1, 200) i \gexec', 'restored');
agrees('the restored database goes on from there', 'restored');

# Dry runs
$node->sql("UPDATE aim_campaign SET budget = 61 WHERE name = 'scarce'");
my $next = $node->sql("SELECT nextval('ids') + 150");
my $dry_runs = "SELECT k, x, d.* FROM generate_series(1, 41) k, generate_series(1, 9) x, "
  . "aim_decide(event($next, k, x), '{m,tens}', dry_run => true) d ORDER BY 1, 2";
my $answers = $node->sql($dry_runs);
like($answers, qr/\{scarce\}/, 'a dry run finds budget that is left');

my $writer = $node->session("BEGIN; INSERT INTO e SELECT (event($next - 1, k, 1)).* FROM generate_series(1, 41) k");
is($node->sql($dry_runs), $answers, 'it does not wait for a writer of its profiles');
$writer->query_safe('ROLLBACK');

$node->backup('base');
my $standby = bless PostgreSQL::Test::Cluster->new('standby'), 'AimTest';
$standby->init_from_backup($node, 'base', has_streaming => 1);
$standby->start;
is($standby->sql($dry_runs), $answers, 'a standby gives the same answers');
is($standby->sql(sprintf $repeats, 'true'), 't|t', 'also for repeats');

$node->configure('aim.flush_interval', '1d');
$node->sql("CALL decide(event($next - 1, 1, 9)); DELETE FROM list WHERE x = 2; "
	  . "UPDATE aim_campaign SET score = 7 WHERE name = 'listed'");
$node->wait_for_catchup($standby);
$answers = $node->sql($dry_runs);
unlike($answers, qr/scarce/, 'the budget is spent now');
is($standby->sql($dry_runs), $answers, 'the standby follows events, budgets, lists and campaigns');
like($standby->complaint("SELECT aim_decide(event($next, 1, 1))"), qr/read-only transaction/, 'and refuses a real call');

done_testing();
