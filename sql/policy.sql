--
-- Which matches fire: once_per and budget
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (id int, k int DEFAULT 1, x int DEFAULT 1, ts timestamptz DEFAULT '2024-03-01')
    USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', 'Europe/Zurich');
CALL attribute('m', 'n', 'count(*)');
CREATE FUNCTION picky(f aim_firing) RETURNS int RETURN 1 / ((f.event->'x')::int - 7);

-- Four days around each change of the clocks, on a grid that hits the windows' edges.  A fifth of
-- the events are late.
SELECT setseed(0.25);
CREATE TABLE events AS
    SELECT id, roll(1, 4) AS k, roll(1, 9) AS x,
           CASE WHEN id <= 400 THEN timestamptz '2023-10-27' ELSE '2024-03-25' END
               + (id / 2 - CASE WHEN random() < 0.2 THEN roll(1, 60) ELSE 0 END) * interval '30 min'
               - pick(0, 0, 0, 1) * interval '1 us' AS ts
    FROM generate_series(1, 800) id;

-- Does the window, at r, cover t?
CREATE FUNCTION day(t timestamptz) RETURNS int
    RETURN (t AT TIME ZONE 'Europe/Zurich')::date - date '2000-01-03';
CREATE FUNCTION hour(t timestamptz) RETURNS int
    RETURN floor(extract(epoch FROM t - '2000-01-03 00:00+01') / 3600);
CREATE TABLE windows (once_per text, covers text);
INSERT INTO windows VALUES
    (NULL, 'false'),
    ('lifetime', 'true'),
    ('tumbling 1 hour', 'hour(t) = hour(r)'),
    ('tumbling 6 hours', 'hour(t) / 6 = hour(r) / 6'),
    ('tumbling 1 day', 'day(t) = day(r)'),
    ('tumbling 1 week', 'day(t) / 7 = day(r) / 7'),
    ('tumbling 1 week from 2023-01-01', '(day(t) + 1) / 7 = (day(r) + 1) / 7'),
    ('tumbling 1 month', $$date_trunc('month', t, 'Europe/Zurich') = date_trunc('month', r, 'Europe/Zurich')$$),
    ('stepwise 3 hours step 1 hour', 'hour(t) > hour(r) - 3'),
    ('stepwise 2 days step 1 day', 'day(t) > day(r) - 2'),
    ('stepwise 4 days step 2 days', 'day(t) / 2 > day(r) / 2 - 2'),
    ('sliding 90 minutes', $$r - t < '90 minutes'$$),
    ('sliding 1 day', $$r - t < '24 hours'$$);

-- Each window alone, with a budget, with an action that fails for some events, and with both.
CREATE TABLE rules AS
    SELECT concat_ws(', ', coalesce(once_per, 'always'), budget, action) AS name, *
    FROM windows, unnest('{NULL,15}'::int[]) budget, unnest('{NULL,picky}'::text[]) action;
INSERT INTO aim_campaign (matrix, name, condition, once_per, budget, action)
SELECT 'm', name, 'event.x > 3', once_per::aim_window, budget, action FROM rules;

CREATE FUNCTION model(rule rules) RETURNS SETOF int LANGUAGE plpgsql AS $$
DECLARE
    event record;
    marks timestamptz[];
    covered boolean;
    spent int := 0;
BEGIN
    FOR event IN SELECT *, max(ts) OVER (PARTITION BY k ORDER BY id) AS r FROM events ORDER BY id LOOP
        CONTINUE WHEN event.x <= 3 OR spent >= rule.budget OR (rule.action = 'picky' AND event.x = 7);
        EXECUTE format('SELECT t IS NOT NULL AND %s FROM (SELECT $1, $2) s (t, r)', rule.covers)
            INTO covered USING marks[event.k], event.r;
        CONTINUE WHEN covered;
        marks[event.k] := event.r;
        spent := spent + 1;
        RETURN NEXT event.id;
    END LOOP;
END $$;
CREATE TABLE expected AS SELECT name, model(rules) FROM rules;

-- Start afresh, and add the events in statements of up to "longest".
CREATE FUNCTION run(longest int, OUT rows bigint, OUT missing bigint, OUT extra bigint)
LANGUAGE plpgsql SET client_min_messages = error AS $$
DECLARE
    done int := 0;
    size int;
BEGIN
    TRUNCATE m, aim_firing;
    WHILE done < 800 LOOP
        size := roll(1, longest);
        INSERT INTO e SELECT * FROM events WHERE id > done AND id <= done + size ORDER BY id;
        done := done + size;
    END LOOP;
    SELECT * INTO rows, missing, extra
    FROM compare($q$SELECT campaign, (event->'id')::int FROM aim_firing$q$, 'TABLE expected');
END $$;
SELECT * FROM run(1);
SELECT * FROM run(40);
SET TimeZone = 'Pacific/Auckland';
SELECT * FROM run(1000000);
SET TimeZone = 'UTC';
SET aim.enable_campaign_index = off;
SELECT * FROM run(200);
RESET aim.enable_campaign_index;
TRUNCATE m, aim_campaign, aim_firing;

-- Give each of these keys an event, in one statement.  The result is the keys that fired.
CREATE FUNCTION fires(VARIADIC keys int[]) RETURNS jsonb
    RETURN (SELECT coalesce(jsonb_agg(key->'k' ORDER BY id), '[]')
            FROM aim_ingest('e', (SELECT jsonb_agg(jsonb_build_object('k', k)) FROM unnest(keys) k)));
CREATE VIEW spent AS
    SELECT value AS spent, (SELECT count(*) FROM aim_firing) AS rows
    FROM aim_explain('m', 'c', '{"k": 0}') WHERE kind = 'budget';

-- What rolls back is given back.
INSERT INTO aim_campaign (matrix, name, condition, budget) VALUES ('m', 'c', 'true', 4);
BEGIN;
SELECT fires(1, 2, 3, 4, 5);
ROLLBACK;
BEGIN;
SELECT fires(1);
SAVEPOINT a;
SELECT fires(2);
SAVEPOINT b;
SAVEPOINT c;
SELECT fires(3, 4, 5);
RELEASE b;
TABLE spent;
ROLLBACK TO a;
TABLE spent;
SELECT fires(6);
RELEASE a;
COMMIT;
INSERT INTO e (k, ts) VALUES (7, '2024-03-01'), (8, NULL);
TABLE spent;
SELECT fires(7, 8, 9);
SELECT matches, firings FROM aim_stat_campaigns;

-- Raising, lowering and removing.  Firings without a budget count too.
UPDATE aim_campaign SET budget = 5;
SELECT fires(1, 2);
UPDATE aim_campaign SET budget = 2;
SELECT fires(1);
UPDATE aim_campaign SET budget = NULL;
SELECT fires(1, 2);
UPDATE aim_campaign SET budget = 8, condition = 'n > 0', name = 'renamed';
SELECT fires(1, 2);
UPDATE aim_campaign SET budget = 9223372036854775807, name = 'c';
SELECT fires(1);
SELECT attempt('UPDATE aim_campaign SET budget = -1');

-- Counting matches spends nothing.
UPDATE aim_campaign SET budget = 10, mode = 'count';
SELECT fires(1, 2);
UPDATE aim_campaign SET mode = 'live';
SELECT fires(1, 2);

-- None of these gives anything back.
DELETE FROM m;
DELETE FROM aim_firing;
SELECT aim_flush('m');
CALL attribute('m', 'total', 'sum(x)');
SELECT aim_backfill('m', 'events');
SELECT aim_drop_attribute('m', 'total');
SELECT fires(1);
TABLE spent;

-- TRUNCATE does, unless it is rolled back.
UPDATE aim_campaign SET budget = 11;
BEGIN;
TRUNCATE m;
SELECT fires(1, 2);
TABLE spent;
ROLLBACK;
BEGIN;
SELECT fires(1, 2);
SAVEPOINT s;
TRUNCATE m;
SELECT fires(3, 4);
ROLLBACK TO s;
SELECT fires(5);
COMMIT;
TABLE spent;
UPDATE aim_campaign SET budget = 12;
BEGIN;
SELECT fires(1, 2);
TRUNCATE m, aim_firing;
SELECT fires(3, 4);
COMMIT;
TABLE spent;

-- What a transaction spends around a change of the definition stays spent, or is given back.
BEGIN;
SELECT fires(1);
SAVEPOINT s;
SELECT fires(2);
CALL attribute('m', 'total', 'sum(x)');
SELECT fires(3);
TABLE spent;
ROLLBACK TO s;
TABLE spent;
SELECT aim_backfill('m', 'events');
SELECT fires(4);
COMMIT;
TABLE spent;

-- A new campaign of the same name starts at nothing.  A match that is denied sets no mark.
TRUNCATE aim_campaign, aim_firing;
INSERT INTO aim_campaign (matrix, name, condition, once_per, budget)
VALUES ('m', 'c', 'true', 'lifetime', 0);
SELECT fires(1, 2);
UPDATE aim_campaign SET budget = 2;
SELECT fires(1, 1, 2, 3);
UPDATE aim_campaign SET budget = 9;
SELECT fires(1, 2, 3, 3);
TABLE spent;

SELECT attempt_each('UPDATE aim_campaign SET once_per = %L', 'last 5 events', 'tumbling 5 events',
    'half-life 1 hour');

\i sql/include/end.sql
