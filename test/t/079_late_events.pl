# What campaigns judge an event by, however late it is, against plain SQL: for each kind of window and
# aggregate, before and after the event, in another matrix, in a cube and on shards.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;

use AimGroup;

my $node = AimGroup->launch_group('jit = off', 'client_min_messages = error');
my $seed = AimTest::seed() % 1000 / 1000;

$node->sql("SELECT setseed($seed);" . <<~'SQL');
	-- Times often tie or fall on the edges of windows.  A third of the events are late.
	CREATE TABLE log AS
	SELECT id, timestamptz '2024-03-01' + interval '20 s' * (id - floor(random() * CASE
			WHEN random() < 0.25 THEN 70 WHEN random() < 0.1 THEN 250 ELSE 2 END)) AS ts,
		floor(random() * random() * 4)::int AS k, floor(random() * 3)::int AS shop,
		nullif(floor(random() * 10), 0)::int AS x, 'w' || nullif(floor(random() * 9), 0) AS word
	FROM generate_series(1, 420) id;
	CREATE TABLE e (LIKE log) USING aim_stream;

	CREATE TABLE matrices (matrix, key, lateness, servers) AS
	VALUES ('m', 'k', interval '20 minutes', NULL::name[]), ('shops', 'shop', '15 minutes', NULL),
		('rolled', 'ROLLUP (k)', NULL, NULL), ('spread', 'k', '20 minutes', '{n1,n2}');
	SELECT aim_create_matrix(matrix, 'e', key, 'ts', event_id => 'id', lateness => lateness, servers => servers)
	FROM matrices;

	-- A window that is read at r "covers" a row at ts.  If it misses the event, it is read at the event's
	-- own time instead, and leaves out the rows that are not "early".
	CREATE TABLE windows (name, over, default_lateness, covers, early) AS VALUES
		('sliding', 'sliding 5 minutes', interval '50 minutes', $$ts > r - interval '5 minutes'$$, 'ts <= r'),
		('tumbling', 'tumbling 10 minutes', '1 hour', $$ts >= date_bin('10 minutes', r, '2024-03-01')$$,
			$$ts < date_bin('10 minutes', r, '2024-03-01') + interval '10 minutes'$$),
		('stepwise', 'stepwise 6 minutes step 2 minutes', '1 hour',
			$$ts >= date_bin('2 minutes', r, '2024-03-01') - interval '4 minutes'$$,
			$$ts < date_bin('2 minutes', r, '2024-03-01') + interval '2 minutes'$$),
		('latest', 'last 5 events', NULL, 'recency <= 5', NULL),
		('batch', 'tumbling 4 events', NULL, '(arrival - 1) / 4 = (arrivals - 1) / 4', NULL),
		('decay', 'half-life 1 hour', NULL, 'true', NULL),
		('ever', 'lifetime', NULL, 'true', NULL),
		('slid', 'sliding 5 minutes delay 3 minutes', '50 minutes',
			$$ts > r - interval '8 minutes' AND ts <= r - interval '3 minutes'$$, 'true'),
		('past', 'tumbling 5 minutes delay 10 minutes', '50 minutes',
			$$date_bin('5 minutes', ts, '2024-03-01') = date_bin('5 minutes', r, '2024-03-01') - interval '10 minutes'$$, 'true');

	-- A delayed window misses an event when it would without its delay.
	ALTER TABLE windows ADD undelayed text;
	UPDATE windows SET undelayed = CASE WHEN early IS NULL THEN 'true'
		WHEN name = 'slid' THEN $$ts > r - interval '5 minutes'$$
		WHEN name = 'past' THEN $$ts >= date_bin('5 minutes', r, '2024-03-01')$$ ELSE covers END;
	CREATE TABLE attributes AS
	SELECT w.name AS kind, w.name || '_' || a.name AS name, expression, over, model, tolerance
	FROM windows w, (VALUES
		('n', 'count(*)', 'coalesce(sum(weight), 0)', 1e-9, ''),
		('sum', 'sum(x)', 'coalesce(sum(weight * x), 0)', 1e-9, ''),
		('avg', 'avg(x)', 'sum(weight * x) / sum(weight + 0 * x)', 1e-9, ''),
		('dev', 'stddev(x)', 'stddev(x)', 1e-9, '^[^h]'),
		('min', 'min(x * 0.5)', 'min(x * 0.5)', 0, '^[^h]'),
		('max', 'max(x) FILTER (WHERE shop > 0)', 'max(x) FILTER (WHERE shop > 0)', 0, '^[^h]'),
		('first', 'first(word)', '(array_agg(word ORDER BY ts, id) FILTER (WHERE word > ''''))[1]', 0,
			'^[^h]'),
		('last', 'last(x)', '(array_agg(x ORDER BY ts DESC, id DESC) FILTER (WHERE x > 0))[1]', 0, '^[^h]'),
		('words', 'count(DISTINCT word)', 'count(DISTINCT word)', 0, '^[^h]'),
		('big', 'bool_or(x > 7)', 'bool_or(x > 7)', 0, '^[^h]'),
		('word', 'max(word)', 'max(word)', 0, '^[^h]'),
		('best', 'arg_max(id, word)', '(array_agg(id ORDER BY word DESC, ts, id) FILTER (WHERE word > ''''))[1]', 0, '^[^h]'),
		('list', 'array_agg(x)', 'coalesce(array_agg(x ORDER BY ts, id) FILTER (WHERE x > 0), ''{}'')', 0, '^[^h]'),
		('set', 'array_agg(DISTINCT word)', 'coalesce(array_agg(DISTINCT word) FILTER (WHERE word > ''''), ''{}'')', 0, '^[^h]'),
		('mode', 'mode(word)', 'mode() WITHIN GROUP (ORDER BY word)', 0, '^[^h]'),
		('about', 'approx_count_distinct(x)', 'count(DISTINCT x)', 0, '^[^h]'),
		('median', 'approx_percentile(x, 0.5)', 'percentile_disc(0.5) WITHIN GROUP (ORDER BY x)', 0.01, '^[^h]')
	) a (name, expression, model, tolerance, takes)
	WHERE over ~ takes;
	SELECT aim_add_attribute(matrix, name, expression, over::aim_window) FROM matrices, attributes;

	-- For each window, one campaign always fires and shows all that it saw.  The index decides the other.
	CREATE TABLE scopes (watcher, prefix, matrix) AS
	SELECT matrix, prefix, matrix FROM unnest('{m,rolled,spread}'::text[]) matrix, unnest('{"",old.}'::text[]) prefix
	UNION ALL VALUES ('m', 'shops.', 'shops');
	INSERT INTO aim_campaign (matrix, name, condition)
	SELECT watcher, kind, format('num_nulls(%s) >= 0', string_agg(prefix || name, ', '))
	FROM scopes, attributes GROUP BY watcher, kind
	UNION ALL
	SELECT watcher, name || ' indexed', format('%1$s_sum > 14.5 AND old.%1$s_n < 4.5', name)
	FROM scopes, windows WHERE prefix = '';

	-- Each profile that a watcher reads for an event, and the time r at which it does
	CREATE TABLE members AS
	SELECT matrix, key, log.* FROM log, LATERAL (VALUES ('m', k), ('shops', shop), ('rolled', k), ('rolled', NULL),
		('spread', k)) v (matrix, value), jsonb_build_object('k', value) key;
	CREATE INDEX ON members (matrix, key, id);
	CREATE TABLE readings AS
	WITH timed AS (SELECT *, max(ts) OVER (PARTITION BY matrix, key ORDER BY id) AS r FROM members)
	SELECT watcher, own.key AS own_key, id, own.ts AS t, prefix, s.matrix, p.key, greatest(own.r, p.r) AS latest, lateness
	FROM scopes s JOIN matrices USING (matrix) JOIN timed own ON own.matrix = watcher JOIN timed p USING (id)
	WHERE p.matrix = s.matrix AND (s.matrix <> watcher OR p.key = own.key);

	CREATE TABLE model (watcher text, own_key jsonb, id int, kind text, prefix text, is_missed boolean,
		is_too_late boolean, sees jsonb);
	SELECT format($$
		INSERT INTO model
		SELECT watcher, own_key, q.id, %1$L, prefix, is_missed, is_missed AND t < latest - coalesce(lateness, %2$L), (
			SELECT to_jsonb(v) FROM (SELECT %3$s FROM (
				SELECT *, row_number() OVER (ORDER BY ts DESC, id DESC) AS recency, count(*) OVER () AS arrivals,
					row_number() OVER (ORDER BY id) AS arrival,
					CASE WHEN %1$L = 'decay' THEN 2 ^ (date_part('epoch', ts - r) / 3600) ELSE 1 END AS weight
				FROM members WHERE (matrix, key) = (q.matrix, q.key) AND id <= q.id - (prefix = 'old.')::int) rows
			WHERE %4$s AND (NOT is_missed OR %5$s)) v)
		FROM readings q, LATERAL (SELECT NOT (%6$s) FROM (SELECT t, latest) event (ts, r)) late (is_missed),
			LATERAL (SELECT CASE WHEN is_missed THEN t ELSE latest END) judged (r)$$,
		name, default_lateness, (SELECT string_agg(model || ' AS ' || a.name, ', ') FROM attributes a WHERE kind = w.name),
		covers, coalesce(early, 'true'), undelayed)
	FROM windows w \gexec

	CREATE TABLE outcomes AS
	SELECT watcher, own_key, id, kind AS campaign, bool_or(is_too_late) AS is_unchecked, true AS matches
	FROM model GROUP BY 1, 2, 3, 4
	UNION ALL
	SELECT watcher, own_key, id, kind || ' indexed', new.is_too_late,
		(new.sees->(kind || '_sum'))::float8 > 14.5 AND (old.sees->(kind || '_n'))::float8 < 4.5
	FROM model new JOIN model old USING (watcher, own_key, id, kind) WHERE new.prefix = '' AND old.prefix = 'old.';

	CREATE TABLE fired (watcher text, own_key jsonb, id int, campaign text, attributes jsonb);
	CREATE TABLE counted (watcher text, campaign text, unchecked bigint);

	-- Send events in statements of random sizes, each after some of the next that are rolled back.
	CREATE PROCEDURE send(low int, high int) LANGUAGE plpgsql AS $$
	DECLARE
		upto int;
	BEGIN
		TRUNCATE fired, counted;
		INSERT INTO counted SELECT matrix, campaign, -unchecked FROM aim_stat_campaigns;
		WHILE low <= high LOOP
			upto := least(high, low + floor(random() * random() * 30));
			BEGIN
				INSERT INTO e SELECT * FROM log WHERE id IN (upto, upto + 3, upto + 40);
				RAISE SQLSTATE 'UNDO0';
			EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
			END;
			INSERT INTO fired SELECT matrix, key, (event->'id')::int, campaign, attributes
			FROM aim_ingest(ARRAY(SELECT ROW(log.*)::e FROM log WHERE id BETWEEN low AND upto ORDER BY id));
			COMMIT;
			low := upto + 1;
		END LOOP;
		INSERT INTO counted SELECT matrix, campaign, unchecked FROM aim_stat_campaigns;
		ANALYZE;
	END $$;

	CREATE FUNCTION mismatches(low int, high int) RETURNS SETOF text LANGUAGE sql AS $$
		WITH due AS (SELECT * FROM outcomes WHERE id BETWEEN low AND high AND to_regclass(watcher) IS NOT NULL),
		expected AS (SELECT watcher, own_key, id, campaign FROM due WHERE matches AND NOT is_unchecked),
		actual AS (SELECT watcher, own_key, id, campaign FROM fired)
		SELECT 'missing ' || d FROM (TABLE expected EXCEPT ALL TABLE actual) d
		UNION ALL
		SELECT 'extra ' || d FROM (TABLE actual EXCEPT ALL TABLE expected) d
		UNION ALL
		SELECT 'unchecked ' || d FROM (
			SELECT watcher, campaign, count(*) FILTER (WHERE is_unchecked) FROM due GROUP BY 1, 2
			EXCEPT SELECT watcher, campaign, sum(unchecked) FROM counted GROUP BY 1, 2) d
		UNION ALL
		SELECT concat_ws(' ', watcher, own_key, id, prefix || name, 'is', said, 'for', value)
		FROM (SELECT watcher, own_key, id, campaign, attributes || '{}' AS saw FROM fired OFFSET 0) f
			JOIN model USING (watcher, own_key, id), jsonb_each(sees) s (name, value) JOIN attributes a USING (name),
			LATERAL (SELECT saw->(prefix || name)) v (said)
		WHERE campaign = model.kind AND said IS DISTINCT FROM value AND (CASE
			WHEN jsonb_typeof(said) = 'number' AND jsonb_typeof(value) = 'number'
			THEN abs(said::float8 - value::float8) <= tolerance * value::float8 END) IS NOT TRUE
	$$;
	SQL

is($node->sql(<<~'SQL'), 't|t', 'each window of time misses many events, and some come too late for it');
	SELECT min(missed) > 20, min(too_late) > 0 FROM (
		SELECT count(*) FILTER (WHERE is_missed AND NOT is_too_late) AS missed, count(*) FILTER (WHERE is_too_late) AS too_late
		FROM model WHERE kind IN ('sliding', 'tumbling', 'stepwise') AND watcher = 'm' GROUP BY kind, prefix) s
	SQL

my $sent = 0;

sub judges_rightly
{
	my ($count, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $range = ($sent + 1) . ', ' . ($sent + $count);

	$sent += $count;
	return is($node->sql("SELECT FROM setseed($seed); CALL send($range); SELECT mismatches($range) LIMIT 10; "
			  . 'SELECT FROM aim_matrices WHERE aim_verify(matrix) IS NULL', $database), '', $name);
}

my $flush = 'SELECT aim_flush(matrix) FROM aim_matrices';

judges_rightly(140, 'events are judged as plain SQL would, across rollbacks');
$_->crash for $node, $node->node('n1');
judges_rightly(50, 'after a crash');
$node->sql($flush);
judges_rightly(30, 'after a flush');
$_->crash for $node, $node->node('n2');
judges_rightly(50, 'after a crash that follows a flush');
$node->sql('ALTER DATABASE postgres SET aim.enable_campaign_index = off');
judges_rightly(50, 'without the index');

my $dump = $node->basedir . '/dump';
$node->sql("DROP TABLE spread; $flush; CREATE DATABASE copy");
judges_rightly(20, 'without the shards');
command_ok([ 'pg_dump', '--format=custom', "--file=$dump", $node->connstr('postgres') ], 'dump');
command_ok([ 'pg_restore', '--exit-on-error', '--dbname=' . $node->connstr('copy'), $dump ], 'restore');
judges_rightly(40, 'after a restore', 'copy');
$node->sql("CREATE VIEW so_far AS SELECT * FROM log WHERE id <= $sent ORDER BY id; "
	  . "DELETE FROM aim_campaign WHERE name ~ '^batch'; DELETE FROM outcomes WHERE campaign ~ '^batch'; "
	  . "SELECT aim_backfill(matrix, 'so_far') FROM aim_matrices", 'copy');
judges_rightly(40, 'after a backfill', 'copy');

# The worker's check comes after the period's end, when later events have moved the profile on.
$node->sql(<<~'SQL');
	CREATE TABLE ticks (ts timestamptz) USING aim_stream;
	SELECT aim_add_attribute(aim_create_matrix('pace', 'ticks', '()', 'ts'), 'n', 'count(*)', 'tumbling 1 second');
	INSERT INTO aim_campaign (matrix, name, condition, check_every) VALUES ('pace', 'pace', 'n > 0', '1 second');
	INSERT INTO ticks SELECT date_trunc('second', now()) + i * interval '100 ms' FROM generate_series(0, 504) i;
	SQL
$node->await("count(*) > 0 FROM aim_firing WHERE campaign = 'pace'");
is($node->sql("SELECT DISTINCT attributes FROM aim_firing WHERE campaign = 'pace'"), '{"n": 10}',
	'a timer judges the whole period that has ended');

done_testing();
