# A batch that is sent again, whole or in part, changes nothing and gets the first answer.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;

use AimGroup;

my $node = AimGroup->launch_group('jit = off', 'client_min_messages = error');
my $seed = AimTest::seed() % 1000 / 1000;

# The events span many times the event_id_ttl, and their profiles are often closed or idle.
$node->sql("SELECT setseed($seed);" . <<~'SQL');
	CREATE TABLE log AS
	SELECT id, timestamptz '2024-03-01' + interval '7 minutes' * (id - floor(random() * 5)) + id * interval '1 ms' AS ts,
		floor(random() * random() * 30)::int AS k, floor(random() * 100)::int AS x
	FROM generate_series(1, 600) id;
	CREATE TABLE e (LIKE log) USING aim_stream;
	SELECT aim_add_attribute(aim_create_matrix(name, 'e', key, 'ts', event_id => id, idle_ttl => idle_ttl, servers => servers),
		'total', 'sum(x)', 'lifetime')
	FROM (VALUES ('plain', 'k', 'id', NULL::interval, NULL::name[]), ('idle', 'k::text AS name', $$'é' || id$$, '2 hours', NULL),
		('closed', 'k', 'md5(id::text)::uuid', NULL, NULL), ('rolled', 'ROLLUP (k)', 'id', NULL, NULL),
		('spread', 'k', 'id', NULL, '{n1,n2}')) v (name, key, id, idle_ttl, servers);

	CREATE TABLE acted (firing bigint);
	CREATE FUNCTION act(f aim_firing) RETURNS void LANGUAGE sql AS
		$$ INSERT INTO public.acted SELECT f.id WHERE 1 / ((f.event->'x')::int % 3) >= 0 $$;
	INSERT INTO aim_campaign (matrix, name, condition, once_per, on_change, reward)
	SELECT matrix, c.* FROM aim_matrices, (VALUES ('big', 'event.x > 70', NULL, false, '{"é": [1.50, null]}'::jsonb),
		('daily', 'total > 0', 'tumbling 1 day'::aim_window, false, 'null'), ('odd', 'total % 2 = 1', NULL, true, NULL)) c;
	INSERT INTO aim_campaign (matrix, name, condition, budget, closes_profile, action)
	VALUES ('plain', 'scarce', 'event.x < 30', 100, false, NULL), ('plain', 'acts', 'event.x > 50', NULL, false, 'act'),
		('closed', 'full', 'total > 200', NULL, true, NULL), ('closed', 'acts', 'event.x > 90', NULL, true, 'act');

	CREATE TABLE answers (id bigint, matrix text, campaign text, reward jsonb, key jsonb, event_time timestamptz);
	CREATE FUNCTION send(ids int[]) RETURNS SETOF answers LANGUAGE sql AS $$
		SELECT id, matrix::text, campaign, reward, key, event_time
		FROM aim_ingest(ARRAY(SELECT ROW(log.*)::e FROM unnest(ids) WITH ORDINALITY i (id, n) JOIN log USING (id) ORDER BY n))
	$$;
	CREATE FUNCTION ids(low int, high int) RETURNS int[] RETURN ARRAY(SELECT generate_series(low, high));

	CREATE FUNCTION everything() RETURNS text LANGUAGE plpgsql AS $$
	DECLARE
		profiles text;
	BEGIN
		EXECUTE (SELECT format('SELECT string_agg(p, '''' ORDER BY p) FROM (%s) s (p)',
			string_agg(format('SELECT m::text FROM %s m', matrix), ' UNION ALL ')) FROM aim_matrices) INTO profiles;
		RETURN md5(concat_ws(' ', profiles, (SELECT count(*) FROM aim_firing), (SELECT count(*) FROM acted),
			(SELECT sum(firings) FROM aim_stat_campaigns)));
	END $$;

	-- Send events again, and say what is wrong with the answer.
	CREATE FUNCTION mismatches(ids int[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
	DECLARE
		before text := everything();
	BEGIN
		RETURN QUERY
		WITH again AS (SELECT * FROM send(ids)),
		first AS (SELECT a.* FROM answers a JOIN log ON ts = event_time WHERE log.id = ANY (ids) AND to_regclass(matrix) > 0)
		SELECT 'missing ' || d FROM (TABLE first EXCEPT ALL TABLE again) d UNION ALL
		SELECT 'extra ' || d FROM (TABLE again EXCEPT ALL TABLE first) d UNION ALL
		SELECT 'nothing to compare' WHERE NOT EXISTS (TABLE first);
		RETURN QUERY SELECT 'listed ' || f FROM aim_fired() f UNION ALL SELECT 'changed' WHERE everything() <> before;
	END $$;
	SQL

sub answers_alike
{
	my ($high, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($node->sql(<<~"SQL", $database), '', $name);
		SELECT FROM setseed($seed);
		SELECT mismatches(ids(1, $high)) LIMIT 5;
		SELECT mismatches(ARRAY(SELECT 1 + floor(random() * $high)::int FROM generate_series(1, 100))) LIMIT 5;
		SELECT FROM aim_matrices WHERE aim_verify(matrix) IS NULL;
		SQL
}

sub send_first
{
	my ($low, $high) = @_;
	return $node->sql("INSERT INTO answers SELECT * FROM send(ids($low, $high))");
}

send_first(1, 200);
answers_alike(200, 'at once');
$node->sql('BEGIN; SELECT count(*) FROM send(ids(201, 400)); ROLLBACK');
send_first(201, 300);
$_->sql('DELETE FROM aim_firing') for $node, $node->nodes;
answers_alike(300, 'after a rollback, and after the firings were taken');
$_->crash for $node, $node->node('n1');
answers_alike(300, 'after a crash');
$node->sql('SELECT aim_flush(matrix) FROM aim_matrices');
send_first(301, 400);
$_->crash for $node, $node->node('n2');
answers_alike(400, 'after a flush and a crash');
$node->sql("CALL aim_rebalance('spread', '{n2,n3}')");
answers_alike(400, 'after shards have moved');

# Of these events the first hundred are old, and each of the others comes twice.
is($node->sql(<<~'SQL'), 't|0|t', 'a batch that is partly new gets the old answers, and each new one once');
	BEGIN;
	CREATE TEMP TABLE mixed AS SELECT * FROM send(ids(301, 500) || ids(401, 500));
	CREATE TEMP TABLE new AS SELECT id, matrix::text, campaign, reward, key, event_time FROM aim_fired();
	INSERT INTO answers TABLE new;
	CREATE TEMP VIEW whole AS SELECT a.* FROM answers a JOIN log ON ts = event_time WHERE log.id > 300;
	SELECT count(*) = (SELECT count(*) FROM whole), (SELECT count(*) FROM (TABLE whole EXCEPT ALL TABLE mixed) d),
		(SELECT min(event_time) FROM new) >= (SELECT min(ts) FROM log WHERE id > 400)
	FROM mixed;
	COMMIT;
	SQL
$node->sql("UPDATE aim_campaign SET name = name || '2', reward = '2'; DELETE FROM aim_campaign WHERE name = 'odd2'");
answers_alike(500, 'after the campaigns have changed');

my $dump = $node->basedir . '/dump';
$node->sql('DROP TABLE spread; CREATE DATABASE copy');
command_ok([ 'pg_dump', '--format=custom', "--file=$dump", $node->connstr('postgres') ], 'dump');
command_ok([ 'pg_restore', '--exit-on-error', '--dbname=' . $node->connstr('copy'), $dump ], 'restore');
answers_alike(500, 'after a restore', 'copy');

# Ids go once both clocks have passed the TTL.  What was left of closed and idle profiles then goes
# with the flush of some later event.
$node->configure('aim.flush_interval', '10ms');
my $left_over = "sum(profiles) - (SELECT count(*) FROM closed) - (SELECT count(*) FROM idle) "
  . "FROM aim_stat_matrices WHERE matrix::text IN ('closed', 'idle')";
cmp_ok($node->sql("SELECT $left_over"), '>', 0, 'closed and idle profiles leave their ids');
$node->sql("DELETE FROM aim_campaign; SELECT aim_alter_matrix(matrix, 'event_id_ttl', '1 ms') FROM aim_matrices");
my $event = 'SELECT count(*) FROM aim_ingest((SELECT (NULL, max(ts), 0, 0)::e FROM log WHERE id <= 500))';
$node->await("($event) = 0 AND 0 = $left_over");
is($node->sql(<<~'SQL'), 't', 'an id counts while it is recent by event time');
	SELECT sum(total) AS before FROM plain \gset
	INSERT INTO e SELECT * FROM log WHERE id IN (1, (SELECT id FROM log WHERE id <= 500 ORDER BY ts DESC LIMIT 1));
	SELECT sum(total) = :before + (SELECT x FROM log WHERE id = 1) FROM plain;
	SQL

# The history is too old for its ids to count by their times.
$node->sql(<<~'SQL');
	CREATE TABLE past (id int, ts timestamptz, k text, x int);
	INSERT INTO past SELECT i, timestamptz '2024-03-01' + i * interval '1 day', i % 3, i FROM generate_series(1, 9) i;
	CREATE TABLE fed (LIKE past) USING aim_stream;
	SELECT aim_add_attribute(aim_create_matrix(name, 'fed', 'k', 'ts', event_id => 'id', servers => servers),
		'total', 'sum(x)', 'lifetime')
	FROM (VALUES ('here', NULL::name[]), ('there', '{n1,n2}')) v (name, servers);
	INSERT INTO aim_campaign (matrix, name, condition, closes_profile)
	SELECT m, c.* FROM unnest('{here, there}'::regclass[]) m, (VALUES ('odd', 'event.x % 2 = 1', false), ('end', 'event.x = 0', true)) c;
	SQL
my $resend = q{SELECT matrix, id, campaign, key FROM aim_ingest(ARRAY(SELECT ROW(past.*)::fed FROM past ORDER BY id)
	|| ROW(10, '2024-03-01', 'closed', 0)::fed) ORDER BY matrix::text, event_time, campaign};
my $totals = 'SELECT (SELECT sum(total) FROM here), (SELECT sum(total) FROM there)';
my $answer = $node->sql($resend);
$node->sql(q{SELECT aim_backfill('here', 'past'), aim_backfill('there', 'past') FROM generate_series(1, 2)});
is($node->sql($resend), $answer, 'a retry gets the first answer after a backfill');
$node->sql(q{SELECT aim_backfill('here', 'past', keys => $$k = '1'$$)});
$node->crash;
is($node->sql($resend), $answer, 'and after one of some keys, and a crash');
is($node->sql($totals), '45|45', 'it is not counted');
$node->sql(q{CREATE VIEW stale AS SELECT * FROM past WHERE id < 8; SELECT aim_backfill('here', 'stale'), aim_backfill('there', 'stale')});
is($node->sql("$totals; INSERT INTO fed SELECT * FROM past; $totals"), "28|28\n45|45", 'unless the history lacked it');
$node->sql(q{INSERT INTO past VALUES (11, timestamptz '2024-03-01' + interval '1 minute', 'closed', 2)});
$node->sql(q{INSERT INTO fed SELECT * FROM past});
$answer = $node->sql($resend);
$node->sql(q{SELECT aim_backfill('here', 'past'), aim_backfill('there', 'past')});
is($node->sql("$resend; $totals"), "$answer\n47|47", "the ids of a key's earlier profile stay too");
$node->sql(q{SELECT aim_verify('here'), aim_verify('there')});

done_testing();
