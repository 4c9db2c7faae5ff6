--
-- Rows that campaigns emit
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_marketer;
CREATE TABLE e (id int, k int, x int, ts timestamptz DEFAULT '2024-03-01') USING aim_stream;
CREATE TABLE next (k int, x numeric(6,1), day date, note text DEFAULT 'default', serial_no serial) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event'), aim_create_matrix('chained', 'next', 'k');
CALL attribute('m', 'n', 'count(*)');
CALL attribute('chained', 'total', 'sum(x)');
CALL attribute('chained', 'latest', 'last(x)');
CREATE TABLE log (who name DEFAULT current_user, k int, x int CHECK (x <> 13), note text);
CREATE TABLE statements (n serial, rows bigint);
CREATE FUNCTION count_rows() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS
    $$ BEGIN INSERT INTO test.statements (rows) SELECT count(*) FROM added; RETURN NULL; END $$;
CREATE TRIGGER count_rows AFTER INSERT ON log REFERENCING NEW TABLE AS added EXECUTE FUNCTION count_rows();

-- Values are cast as by INSERT, and chain in the order of their events, whichever campaign emits them.
INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit, keep_firings)
VALUES ('m', 'odd', 'event.x % 2 = 1', 'next', $$event.x / 4.0 AS x, k, '2024-05-05' AS day$$, false),
       ('m', 'even', 'event.x % 2 = 0', 'next', 'k, old.n + 100 AS x', true),
       ('chained', 'seen', 'true', 'log', 'k, event.x AS x, concat_ws($$ $$, event.day, event.note, total) AS note', true);
SELECT name, resolved_emit_to, resolved_emit FROM aim_campaign ORDER BY name;
SELECT campaign, attributes FROM aim_ingest('e', '[{"k": 1, "x": 1}, {"k": 1, "x": 2}, {"k": 1, "x": 7}]');
SELECT k, x, note FROM log;
SELECT k, total, latest FROM chained;

-- A batch is one INSERT.  One that fails is halved until the row is found, which alone is skipped.
DELETE FROM aim_campaign;
TRUNCATE m, log, statements, aim_firing;
INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit, closes_profile) VALUES ('m', 'c', 'true', 'log', 'k, event.x', true);
INSERT INTO e SELECT i, i, 1 FROM generate_series(1, 2500) i;
SELECT array_agg(rows ORDER BY n) FROM statements;
TRUNCATE log, statements, aim_firing;
INSERT INTO e SELECT i, i, i FROM generate_series(1, 64) i;
SELECT array_agg(rows ORDER BY n) FROM statements;
SELECT (SELECT count(*) FROM log) AS emitted, (SELECT count(*) FROM aim_firing) AS fired, ARRAY(SELECT k FROM m) AS still_open;
UPDATE aim_campaign SET on_error = 'abort';
SELECT attempt('INSERT INTO e SELECT i, i, i FROM generate_series(1, 64) i');

-- A chain ends at its limit, at once.
UPDATE aim_campaign SET emit_to = 'e', emit = 'k, event.x + 1 AS x', closes_profile = false;
SELECT attempt('INSERT INTO e SELECT i, i, 1 FROM generate_series(1, 1000) i');
UPDATE aim_campaign SET on_error = 'skip';
TRUNCATE m;
INSERT INTO e SELECT i, i, 1 FROM generate_series(1, 100) i;
SELECT DISTINCT n FROM m;

-- Patterns, absences, ends of periods and timers emit what their measures or conditions can name.
DELETE FROM aim_campaign;
TRUNCATE m, log;
BEGIN;
INSERT INTO aim_campaign (matrix, name, pattern, condition, at_end_of, check_every, emit_to, emit)
VALUES ('m', 'rise', $$PATTERN (a{2} b) WITHIN '1 hour' DEFINE a AS event.x < 5, b AS event.x > 5$$, NULL, NULL, NULL,
        'log', $$k, sum(a.x) * b.x AS x, 'rise' AS note$$),
       ('m', 'silence', $$PATTERN (a -> NOT b) WITHIN '1 hour' DEFINE a AS event.x = 9$$, NULL, NULL, NULL,
        'log', $$k, a.x, 'silent after ' || n AS note$$),
       ('m', 'daily', NULL, 'true', 'tumbling 1 day', NULL, 'log', $$k, n AS x, aim_now()::text AS note$$),
       ('m', 'timer', NULL, 'k = 2', NULL, '1 day', 'log', $$k, 'timer' AS note$$);
INSERT INTO e (k, x) VALUES (1, 1), (1, 2), (1, 9);
SELECT FROM aim_flush('m');
INSERT INTO e (k, x, ts) VALUES (2, 5, '2024-03-02 05:00');
SELECT count(*) FROM aim_check('m');
SELECT k, x, note FROM log ORDER BY note;
ROLLBACK;

-- A change of emit keeps the attempts.  Those that lack what the new one needs fire without a row.
BEGIN;
INSERT INTO aim_campaign (matrix, name, pattern, emit_to, emit)
SELECT 'm', name, format($$PATTERN (a -> %s) WITHIN '1 hour' DEFINE a AS event.x = 1, b AS event.x = a.x + %s$$, rest, gap), 'log', emit
FROM (VALUES ('kept', 'b', 1, $$'old' AS note, a.id AS k$$), ('lacking', 'b', 1, $$'old' AS note$$),
             ('absent', 'NOT b', 5, $$'old' AS note$$), ('silenced', 'NOT b', 5, 'a.id AS k')) v (name, rest, gap, emit);
INSERT INTO e (id, k, x) VALUES (10, 1, 1);
UPDATE aim_campaign SET emit = $$'kept' AS note, a.x, b.id AS k$$ WHERE name = 'kept';
UPDATE aim_campaign SET emit = format('%L AS note, a.id AS k', name) WHERE name IN ('lacking', 'absent');
UPDATE aim_campaign SET emit = NULL, emit_to = NULL WHERE name = 'silenced';
INSERT INTO e (id, k, x) VALUES (11, 1, 2), (20, 2, 1), (21, 2, 2);
INSERT INTO e (k, x, ts) VALUES (3, 0, '2024-03-02');
SELECT count(*) FROM aim_check('m');
SELECT campaign, array_agg(key->'k' ORDER BY key) AS keys FROM aim_fired() GROUP BY 1 ORDER BY 1;
SELECT note, k, x FROM log ORDER BY note, k;
ROLLBACK;

-- An asynchronous matrix emits when it takes the event.  A backtest and a dry run emit nothing.
INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit) VALUES ('m', 'c', 'true', 'log', 'k, event.x');
CREATE TABLE history AS SELECT 1 AS id, 1 AS k, 1 AS x, timestamptz '2024-03-01' AS ts;
SELECT (SELECT count(*) FROM aim_backtest('m', 'c', 'history')), fired FROM aim_decide('e', '{"k": 1}', dry_run => true);
SELECT FROM aim_alter_matrix('m', 'async', 'true');
INSERT INTO e (k, x) VALUES (3, 3);
SELECT FROM aim_catch_up('m');
SELECT k, x FROM log;
SELECT FROM aim_alter_matrix('m', 'async', 'false');

-- It follows renames, and protects what it names.
ALTER TABLE log RENAME TO journal;
ALTER TABLE journal RENAME x TO amount;
ALTER TABLE e RENAME x TO y;
CREATE SCHEMA elsewhere;
ALTER TABLE journal SET SCHEMA elsewhere;
SELECT emit_to, emit, version FROM aim_campaign;
ALTER TABLE elsewhere.journal SET SCHEMA test;
INSERT INTO e (k, y) VALUES (4, 4);
ALTER TABLE journal ALTER amount TYPE numeric(5,1);
INSERT INTO e (k, y) VALUES (5, 5);
SELECT k, amount FROM journal;
SELECT attempt_each('%s', 'DROP TABLE journal', 'ALTER TABLE journal DROP amount', 'ALTER TABLE journal DROP note',
                    'ALTER TABLE journal ALTER k TYPE date USING NULL', 'ALTER TABLE e DROP y');
DROP SCHEMA elsewhere;

-- It inserts with the owner's rights and no more.
DELETE FROM aim_campaign;
TRUNCATE journal;
GRANT TRIGGER, SELECT ON m TO regress_marketer;
GRANT SELECT (k) ON e TO regress_marketer;
GRANT INSERT (k, note) ON journal TO regress_marketer;
SET ROLE regress_marketer;
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit) VALUES ('m', 'c', 'true', 'journal', %L)$$,
                    'n AS amount', 'event.y::text AS note', '(SELECT max(k) FROM history) AS k');
INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit) VALUES ('m', 'c', 'true', 'journal', 'event.k');
RESET ROLE;
INSERT INTO e (k) VALUES (6);
ALTER TABLE journal ENABLE ROW LEVEL SECURITY;
INSERT INTO e (k) VALUES (7);
ALTER TABLE journal DISABLE ROW LEVEL SECURITY;
REVOKE INSERT ON journal FROM regress_marketer;
INSERT INTO e (k) VALUES (8);
SELECT who, k FROM journal;

DELETE FROM aim_campaign;
CREATE TEMP TABLE scratch (k int);
CREATE TABLE made (k int, id int GENERATED ALWAYS AS IDENTITY, twice int GENERATED ALWAYS AS (2 * k) STORED);
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit) VALUES ('m', 'c', 'true', %s)$$,
    $$'made', NULL$$, $$NULL, 'k'$$, $$'nowhere', 'k'$$, $$'made; DROP TABLE made', 'k'$$, $$'chained', 'k'$$, $$'m_aim_log', 'k'$$,
    $$'aim_firing', 'k'$$, $$'scratch', 'k'$$, $$'made', ''$$, $$'made', 'k + 1'$$, $$'made', 'n'$$, $$'made', 'k, n AS k'$$,
    $$'made', 'k AS id'$$, $$'made', 'k AS twice'$$, $$'made', 'k AS ctid'$$, $$'made', 'event.ts AS k'$$, $$'made', 'event.*'$$,
    $$'made', 'k FROM made'$$, $$'made', 'random() AS k'$$, $$'made', 'generate_series(1, 2) AS k'$$);

\i sql/include/end.sql
DROP ROLE regress_marketer;
