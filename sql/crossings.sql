--
-- on_change for campaigns that are checked on events
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SET client_min_messages = error;
CREATE TABLE e (id int, ts timestamptz, k int, x int) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', idle_ttl => '1 hour');
CALL attribute('m', 'mean', 'avg(x)', 'sliding 3 minutes');
CALL attribute('m', 'total', 'sum(x)', 'sliding 3 minutes');
CREATE FUNCTION send(k int, minute int, VARIADIC xs int[]) RETURNS text RETURN (
    SELECT string_agg(campaign || ' at ' || (event->'id')::text, ', ')
    FROM aim_ingest(ARRAY(SELECT (minute + n, timestamptz '2024-03-01' + (minute + n) * interval '1 minute', k, x)::e
                          FROM unnest(xs) WITH ORDINALITY u (x, n))));

-- A mean that rises past 100 fires, and a sum that stays above it fires once.
INSERT INTO aim_campaign (matrix, name, condition, on_change)
VALUES ('m', 'mean', 'k = 1 AND mean > 100', true), ('m', 'sum', 'k = 2 AND total > 100', true);
SELECT send(1, 0, 50, 50, 50, 110, 110, 110, 110), send(2, 0, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40);
SELECT send(2, 10, 40, 0, 0, 90, 20, 20);
SELECT kind, value, holds FROM aim_explain('m', 'sum', '{"k": 2}') WHERE kind = 'on_change';

-- The mark is undone with its event, and outlasts a load and an update.
BEGIN;
SELECT send(2, 16, -200);
ROLLBACK;
VACUUM FULL m;
UPDATE aim_campaign SET reward = '1';
SELECT send(2, 16, 200);

-- A profile that was idle, deleted or closed starts anew.
SELECT send(2, 100, 200, 200);
DELETE FROM m;
SELECT send(2, 102, 200, 200);
UPDATE aim_campaign SET closes_profile = true WHERE name = 'mean';
SELECT send(1, 102, 200, 200);
DELETE FROM aim_campaign;

-- An error leaves the mark as it was, and so does an event for which the campaign is unchecked.
INSERT INTO aim_campaign (matrix, name, condition, on_change) VALUES ('m', 'c', 'total / event.x > 0', true);
SELECT send(3, 200, 5, 0, 5), send(3, 150, -99), send(3, 203, 5), send(3, 204, -1, 0, 0, 9);

-- An action that fails is tried again at the next match.
CREATE FUNCTION act(f aim_firing) RETURNS int RETURN 1 / ((f.event->'x')::int - 7);
UPDATE aim_campaign SET action = 'act';
SELECT send(4, 200, 7), send(4, 201, 5), send(4, 202, 5);
DELETE FROM aim_campaign;

-- Against a model, for many campaigns, however the events are cut into statements.
SELECT FROM setseed(0.3);
CREATE TABLE history AS
SELECT id, timestamptz '2024-03-01' + id * interval '10 s' AS ts, roll(1, 4) AS k, nullif(roll(-1, 20), -1) AS x
FROM generate_series(1, 400) id;
INSERT INTO aim_campaign (matrix, name, condition, on_change, once_per)
SELECT 'm', i, format(CASE i % 2 WHEN 0 THEN 'total > %s AND event.x >= 0' ELSE 'total + 0 * event.x > k * 0 + %s' END, i / 8),
       true, CASE i % 5 WHEN 0 THEN 'tumbling 10 minutes'::aim_window END
FROM generate_series(1, 600, 7) i;
CREATE TABLE expected AS
WITH totals AS (SELECT *, sum(x) OVER (PARTITION BY k ORDER BY ts RANGE '179 s' PRECEDING) AS total FROM history),
     matches AS (SELECT name, once_per, id, ts, k, x IS NOT NULL AND total > name::int / 8 AS holds
                 FROM totals, (SELECT name, once_per FROM aim_campaign) c),
     changes AS (SELECT *, lag(holds, 1, false) OVER (PARTITION BY name, k ORDER BY id) AS held FROM matches)
SELECT name, min(id) FROM changes WHERE holds AND NOT held
GROUP BY name, k, CASE WHEN once_per IS NULL THEN ts ELSE date_bin('10 minutes', ts, '2024-03-01') END;
CREATE FUNCTION run(size int, OUT rows bigint, OUT missing bigint, OUT extra bigint) LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE m;
    DELETE FROM aim_firing;
    FOR i IN 1..400 BY size LOOP
        INSERT INTO e SELECT * FROM history WHERE id >= i AND id < i + size ORDER BY id;
    END LOOP;
    SELECT * INTO rows, missing, extra
    FROM compare($q$SELECT campaign, (event->'id')::int FROM aim_firing$q$, 'TABLE expected');
END $$;
SELECT size, r.* FROM unnest('{400, 1, 13}'::int[]) size, run(size) r;
SET aim.enable_campaign_index = off;
SELECT * FROM run(50);
RESET aim.enable_campaign_index;
SELECT aim_verify('m');
SELECT * FROM compare($$SELECT name, (event->'id')::int FROM aim_campaign, aim_backtest('m', name, 'history')$$,
                      'TABLE expected');

-- If an action or emit fails, the next match fires in its place, in one statement as in many.
CREATE TABLE tries (id int, k int, x int) USING aim_stream;
CREATE TABLE alerts (x int CHECK (x <> 7));
SELECT aim_create_matrix('tried', 'tries', 'k');
CREATE FUNCTION picky(firing aim_firing) RETURNS int RETURN 1 / ((firing.event->'x')::int - 7);
INSERT INTO aim_campaign (matrix, name, condition, on_change, action, emit_to, emit)
VALUES ('tried', 'acts', 'event.x > 0', true, 'picky', NULL, NULL), ('tried', 'emits', 'event.x > 0', true, NULL, 'alerts', 'event.x');
CREATE FUNCTION fired_by(k int, per_statement int, xs int[]) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    FOR low IN 1 .. cardinality(xs) BY per_statement LOOP
        INSERT INTO tries SELECT id, fired_by.k, xs[id] FROM generate_series(low, least(low + per_statement - 1, cardinality(xs))) id;
    END LOOP;
    RETURN (SELECT string_agg(ids, ' and ') FROM (
        SELECT string_agg(event->>'id', ',' ORDER BY id) FROM aim_firing
        WHERE matrix = 'tried'::regclass AND key->'k' = to_jsonb(fired_by.k) GROUP BY campaign) f (ids));
END $$;
SELECT per_statement, fired_by(per_statement, per_statement, '{7,5,0,7,7,5,5,7,0,7,0,5,5,0,7,7,7,5,5}')
FROM unnest('{1,2,4,12,16,19}'::int[]) per_statement;
DROP TABLE tried;

\i sql/include/end.sql
