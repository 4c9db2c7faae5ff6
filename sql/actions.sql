--
-- The functions that campaigns call.  Notifications are in test/t/022_budget.pl.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (k int DEFAULT 1, x int DEFAULT 1, note text, ts timestamptz DEFAULT '2024-03-01')
    USING aim_stream;
CALL counting_matrix('m', 'e', 'k', 'ts');
CREATE TABLE calls (position serial, firing aim_firing, n bigint, has_row boolean);
CREATE FUNCTION in_sql(f aim_firing) RETURNS void LANGUAGE sql AS $$
    INSERT INTO test.calls (firing, n, has_row)
    SELECT f, (SELECT n FROM test.m WHERE k = (f.key->'k')::int),
           EXISTS (SELECT FROM public.aim_firing WHERE id = f.id)
$$;
CREATE FUNCTION in_plpgsql(f aim_firing) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM test.in_sql(f);
    RETURN NULL;
END $$;

-- This one runs the event's note.
CREATE FUNCTION obey(f aim_firing) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM test.in_sql(f);
    EXECUTE coalesce(f.event->>'note', '');
END $$;

CREATE PROCEDURE campaign(name text, condition text, action text, once_per aim_window DEFAULT NULL,
                          budget int DEFAULT NULL) LANGUAGE sql AS $$
    INSERT INTO public.aim_campaign (matrix, name, condition, action, once_per, budget)
    VALUES ('test.m', $1, $2, $3, $4, $5)
$$;
CREATE PROCEDURE afresh() LANGUAGE sql AS 'TRUNCATE m, calls, aim_campaign, aim_firing';
CREATE VIEW called AS
    SELECT (firing).campaign, (firing).key, (firing).event->'x' AS x, n, has_row
    FROM calls ORDER BY position;
CREATE VIEW counters AS
    SELECT campaign, matches, firings, errors, last_error FROM aim_stat_campaigns ORDER BY 1;
CREATE VIEW calls_against_rows AS
    SELECT * FROM compare('SELECT (firing).* FROM calls', 'TABLE aim_firing');

-- They run in the order of the events, after all of them.  Each gets its row, which is there.
CALL campaign('sql', 'n > 0', 'in_sql');
CALL campaign('plpgsql', 'event.x > 1 AND old.n >= 0', 'Test.In_Plpgsql');
UPDATE aim_campaign SET reward = '{"points": 5}' WHERE name = 'sql';
INSERT INTO e (k, x) VALUES (2, 1), (1, 2), (2, 3);
COPY e (k, x) FROM stdin;
3	1
3	2
\.
TABLE called;
TABLE calls_against_rows;

-- Not in these modes
TRUNCATE calls;
UPDATE aim_campaign SET mode = CASE name WHEN 'sql' THEN 'count' ELSE 'off' END;
INSERT INTO e (x) VALUES (2);
UPDATE aim_campaign SET mode = 'live';
SET aim.campaigns = off;
INSERT INTO e (x) VALUES (2);
RESET aim.campaigns;
TABLE called;

-- Chains.  aim_ingest() gives only its own firings, and aim_fired() all.
CALL afresh();
CREATE FUNCTION countdown(f aim_firing) RETURNS void LANGUAGE sql AS
    $$ INSERT INTO test.e (k, x) VALUES ((f.key->'k')::int, (f.event->'x')::int - 1) $$;
CALL campaign('chain', 'event.x > 0', 'countdown');
CALL campaign('end', 'event.x = 0', NULL);
BEGIN;
SELECT campaign, key, event->'x' AS x FROM aim_ingest('e', '[{"x": 2}, {"k": 2}, {"k": 3, "x": 0}]');
SELECT campaign, key, event->'x' AS x FROM aim_fired();
ROLLBACK;

-- Sixteen may be nested.  The next fails as its campaign says.
CREATE VIEW chains AS
    SELECT k, n, (SELECT count(*) FROM aim_firing WHERE key->'k' = to_jsonb(k) AND campaign = 'chain')
    FROM m ORDER BY k;
INSERT INTO e (k, x) VALUES (16, 16);
INSERT INTO e (k, x) VALUES (17, 17);
UPDATE aim_campaign SET on_error = 'abort';
SELECT regexp_replace(attempt('INSERT INTO e (k, x) VALUES (18, 17)'), 'campaign.*: ', '');
INSERT INTO e (k, x) VALUES (19, 16);
TABLE chains;
TABLE counters;

-- An action's own events find the mark set and the budget spent.
CALL afresh();
CALL campaign('chain', 'true', 'countdown', 'lifetime');
INSERT INTO e (k) VALUES (1), (1), (2);
TABLE chains;
UPDATE aim_campaign SET once_per = NULL, budget = 5;
INSERT INTO e (k) VALUES (3), (4);
TABLE chains;

-- If it fails the campaign has not fired, and the next match may.  There is one warning.
CALL afresh();
CALL campaign('c', 'k < 10', 'obey', 'lifetime', 2);
CALL campaign('plain', 'k = 10', NULL);
BEGIN;
SELECT key, event->'x' AS x FROM aim_ingest('e', '[
    {"x": 1, "note": "INSERT INTO test.e (k) VALUES (10); SELECT 1 / 0"},
    {"x": 2, "note": "SELECT nope"}, {"x": 3}, {"x": 4}, {"k": 2, "note": "SELECT 1 / 0"}]');
SELECT count(*) FROM aim_fired();
COMMIT;
INSERT INTO e (k, x) VALUES (2, 5), (3, 6);
TABLE called;
TABLE calls_against_rows;
SELECT k, n FROM m ORDER BY k;
TABLE counters;

-- With 'abort' nothing is left of the statement.
TRUNCATE m, calls, aim_firing;
UPDATE aim_campaign SET on_error = 'abort';
INSERT INTO e (k, note) VALUES (1, NULL), (2, 'SELECT 1 / 0');
SELECT (SELECT count(*) FROM m) AS profiles, * FROM calls_against_rows;
SELECT key FROM aim_ingest('e', '[{"k": 1}, {"k": 2}, {"k": 3}]');

-- Errors that are not the campaign's fault are never skipped.
CALL afresh();
CALL campaign('c', 'k < 10', 'obey');
SELECT attempt_each($$INSERT INTO e (note) VALUES ('DO $do$ BEGIN RAISE %s; END $do$')$$,
    'serialization_failure', 'deadlock_detected', 'lock_not_available', 'disk_full');

-- An action's INSERT is a statement of its own, with a warning of its own.
INSERT INTO e (k, note)
SELECT k, $$INSERT INTO test.e (note) VALUES ('SELECT 1 / 0')$$ FROM generate_series(1, 2) k;

-- An action may change campaigns.  That holds from the next statement.
CALL afresh();
CALL campaign('c', 'k < 10', 'obey', 'lifetime', 10);
SELECT key FROM aim_ingest('e', $$[
    {"k": 1, "note": "UPDATE public.aim_campaign SET mode = 'off'"}, {"k": 2}]$$);
SELECT key FROM aim_ingest('e', '{"k": 3}');
UPDATE aim_campaign SET mode = 'live';
SELECT key FROM aim_ingest('e', $$[
    {"k": 3, "note": "CALL test.campaign('new', 'true', NULL, 'lifetime'); INSERT INTO test.e (k) VALUES (4)"},
    {"k": 4}, {"k": 5}]$$);
SELECT campaign, key FROM aim_ingest('e', '[{"k": 3}, {"k": 4}, {"k": 5}]');
SELECT campaign, key FROM aim_ingest('e', $$[
    {"k": 6, "note": "DELETE FROM public.aim_campaign"}, {"k": 7}]$$);
SELECT campaign, key FROM aim_ingest('e', '{"k": 8}');
TABLE counters;

-- It may delete the profile, and the mark with it, or take its own firing.
CALL afresh();
CALL campaign('c', 'true', 'obey', 'lifetime');
INSERT INTO e (k, note) VALUES (1, 'DELETE FROM test.m WHERE k <= 2'), (2, NULL), (3, NULL);
SELECT k, n FROM m;
SELECT key FROM aim_ingest('e', '[{"k": 1}, {"k": 2}, {"k": 3}]');
INSERT INTO e (k, note) VALUES (4, 'DELETE FROM test.m; SELECT 1 / 0'), (4, NULL), (4, NULL);
SELECT k, n FROM m ORDER BY k;
TABLE calls_against_rows;
SELECT key FROM aim_ingest('e', '{"k": 5, "note": "DELETE FROM public.aim_firing"}');
SELECT key FROM aim_ingest('e', '{"k": 5}');

-- It cannot take away what the statement is using.
CALL afresh();
CALL campaign('c', 'n > 0', 'obey', 'lifetime');
CALL campaign('plain', 'n > 0', NULL);
CALL attribute('m', 'total', 'sum(x)');
CREATE TABLE history (LIKE e);
UPDATE aim_campaign SET on_error = 'abort';
DROP VIEW chains;
SELECT attempt_each('INSERT INTO e (k, note) VALUES (1, %L), (2, NULL)',
    'TRUNCATE test.m', 'DROP TABLE test.m CASCADE', 'DROP TABLE test.e CASCADE',
    'ALTER TABLE test.e ADD y int',
    $$SELECT public.aim_add_attribute('test.m', 'a', 'count(*)', 'lifetime')$$,
    $$SELECT public.aim_drop_attribute('test.m', 'total')$$,
    $$SELECT public.aim_alter_matrix('test.m', 'idle_ttl', '1 day')$$,
    $$SELECT public.aim_backfill('test.m', 'test.history')$$,
    $$SELECT public.aim_create_matrix('test.m2', 'test.e', 'x')$$,
    'DROP FUNCTION test.obey', 'COMMIT');

-- Other commands leave the statement's remaining matches, and their marks, unharmed.
INSERT INTO e (k, note) VALUES
    (1, 'TRUNCATE public.aim_firing, test.calls'), (2, 'ALTER TABLE test.m RENAME total TO sum'),
    (3, $$SELECT public.aim_flush('test.m')$$), (4, 'CREATE TABLE test.other ()'),
    (5, 'ALTER TABLE test.m RENAME n TO count; ALTER TABLE test.m RENAME count TO n'), (6, NULL);
INSERT INTO e (k) SELECT generate_series(1, 6);
TABLE called;
SELECT k, n, sum FROM m ORDER BY k;

-- More matches than fit in work_mem, some of them wider than it
CALL afresh();
CALL campaign('all', 'true', 'in_sql');
CALL campaign('once', 'true', 'in_sql', 'lifetime');
SET work_mem = '64kB';
INSERT INTO e (k, x, note)
SELECT i % 700, i, repeat(md5(i::text), CASE WHEN i % 500 = 0 THEN 3000 ELSE 3 END)
FROM generate_series(1, 2000) i;
RESET work_mem;
TABLE calls_against_rows;
SELECT count(*) AS out_of_order
FROM (SELECT x < lag(x) OVER () AS falls FROM called) s WHERE falls;

-- An ordinary table as the source: the action sees all the statement's rows.
CALL afresh();
CREATE TABLE orders (k int PRIMARY KEY, note text);
CALL counting_matrix('buyers', 'orders', 'k');
INSERT INTO aim_campaign (matrix, name, condition, action) VALUES ('buyers', 'c', 'k = 1', 'obey');
INSERT INTO orders VALUES (1, $$UPDATE test.orders SET note = 'seen'$$), (2, NULL);
SELECT * FROM orders ORDER BY k;

-- The name is resolved when it is written, and the body when it is called.
CALL afresh();
CALL campaign('c', 'true', 'in_plpgsql');
CREATE OR REPLACE FUNCTION in_plpgsql(f aim_firing) RETURNS text LANGUAGE plpgsql AS
    $$ BEGIN RAISE NOTICE 'replaced'; RETURN 'ignored'; END $$;
SET search_path = public;
UPDATE aim_campaign SET reward = '1';
INSERT INTO test.e DEFAULT VALUES;
SET search_path = test, public;
SELECT attempt_each('%s', 'DROP FUNCTION in_plpgsql', 'DROP FUNCTION in_plpgsql CASCADE',
    'UPDATE aim_campaign SET action = NULL; DROP FUNCTION in_plpgsql');
BEGIN;
ALTER FUNCTION in_plpgsql RENAME TO renamed;
ALTER FUNCTION renamed SET SCHEMA public;
SELECT action FROM aim_campaign;
INSERT INTO e DEFAULT VALUES;
ROLLBACK;

-- Refusals
CREATE FUNCTION of_int(int) RETURNS int RETURN 1;
CREATE FUNCTION of_two(aim_firing, int DEFAULT 1) RETURNS int RETURN 1;
CREATE FUNCTION of_any(anyelement) RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION a_set(aim_firing) RETURNS SETOF int LANGUAGE sql AS 'SELECT 1';
CREATE PROCEDURE a_procedure(aim_firing) LANGUAGE sql AS '';
CREATE FUNCTION step(int, aim_firing) RETURNS int RETURN 1;
CREATE AGGREGATE an_aggregate(aim_firing) (SFUNC = step, STYPE = int);
CREATE FUNCTION pg_temp.fleeting(aim_firing) RETURNS int RETURN 1;
CREATE FUNCTION "Odd ""Name"""(aim_firing) RETURNS int RETURN 1;
SELECT attempt_each('UPDATE aim_campaign SET action = %L', 'nope', 'nope.f', '',
    'a.b.c.d', 'of_int', 'of_two', 'of_any', 'a_set', 'a_procedure', 'an_aggregate', 'pg_temp.fleeting',
    '"Odd ""Name"""');
UPDATE aim_campaign SET action = 'nope';
SELECT attempt_each('UPDATE aim_campaign SET notify = %L', '', '""', 'a.b', 'two words', '"a.b"');

\i sql/include/end.sql
