--
-- Subqueries in campaigns
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_analyst;
CREATE ROLE regress_owner;
SELECT FROM setseed(0.24);
CREATE TABLE events AS
    SELECT id, roll(1, 6) AS k, pick(NULL, roll(1, 12), roll(1, 12)) AS x, pick(NULL, 'a', 'B', 'c') AS tag,
           timestamptz '2024-03-01' + id * interval '1 minute' AS ts
    FROM generate_series(1, 300) id;
CREATE TABLE e (LIKE events) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event');
CALL attribute('m', 'n', 'count(*)');
CREATE TABLE blocked (x bigint PRIMARY KEY, tag varchar(5) COLLATE "C", n int, since timestamptz);
INSERT INTO blocked VALUES (2, 'a', 10, '2024-03-01 02:00'), (3, NULL, 20, NULL), (5, 'B', NULL, '2024-03-01');
CREATE TABLE holes AS SELECT unnest('{1,NULL,4}'::int[]) AS x;
CREATE TABLE nothing (x int);
CREATE TABLE event (x int);
INSERT INTO event VALUES (7);
CREATE VIEW recent AS SELECT x FROM blocked WHERE since IS NOT NULL;

-- Each gives what it does in plain SQL, with its NULLs.
CREATE TABLE rules AS
    SELECT row_number() OVER ()::text AS name, format(form, test) AS condition
    FROM unnest(ARRAY['%s', 'NOT (%s)', '(%s) IS NULL', 'k < 3 AND (%s) OR k = 6']) form, unnest(ARRAY[
        'event.x IN (SELECT x FROM blocked)', 'event.x IN (SELECT x FROM holes)', 'event.x IN (SELECT x FROM nothing)',
        'event.x NOT IN (TABLE holes)', 'event.x + k IN (SELECT x + 1 FROM recent WHERE x < k + 2)',
        '(event.x, event.tag) IN (SELECT x, tag FROM blocked)', 'event.tag IN (SELECT tag FROM blocked)',
        'event.x > ALL (SELECT x FROM blocked)', 'event.x < ANY (SELECT x FROM holes)', 'event.x IN (VALUES (1), (k))',
        'EXISTS (SELECT FROM blocked WHERE x = event.x AND n < new.n)', '(SELECT n FROM blocked b WHERE b.x = event.x) > n',
        '(SELECT count(*) FROM blocked WHERE since < aim_now()) = 2', 'k = ANY (ARRAY(SELECT x FROM holes ORDER BY x LIMIT k))',
        '(SELECT max(x) FROM holes) IN (SELECT x - k + 2 FROM blocked)', '(SELECT event.tag) < $x$b$x$',
        'k IN (SELECT x FROM blocked WHERE x IN (SELECT h.x + event.x FROM holes h))', 'k + 4 IN (SELECT event.x FROM event)',
        'k IN (WITH RECURSIVE r (i) AS (SELECT event.x UNION ALL SELECT i - 4 FROM r WHERE i > 4) SELECT i FROM r)',
        'k IN (SELECT rank() OVER (ORDER BY x) FROM blocked JOIN recent USING (x) GROUP BY x HAVING x <> event.x UNION SELECT 6)',
        '(k, 1) < (SELECT x, n FROM blocked WHERE x = 3)', 'k IN (SELECT i FROM generate_series(1, event.x, 3) i)']) test;
INSERT INTO aim_campaign (matrix, name, condition) SELECT 'm', name, condition FROM rules;
INSERT INTO e SELECT * FROM events WHERE id <= 280 ORDER BY id;
SELECT count(*) FROM events v, aim_decide(ROW(v.*)::e) WHERE id > 280;
CREATE VIEW verdict AS
    SELECT sum(rows) AS rows, sum(missing) AS missing, sum(extra) AS extra FROM rules, compare(
        format($$SELECT (event->'id')::int FROM aim_firing WHERE campaign = %L$$, name),
        $$SELECT event.id FROM (SELECT id, x, tag, ts FROM events) event JOIN
              (SELECT id, k, count(*) OVER (PARTITION BY k ORDER BY id) AS n FROM events) new USING (id)
          WHERE $$ || replace(condition, 'aim_now()', 'event.ts'));
TABLE verdict;

-- So do their resolved texts, and so they do after renames that would make a name mean something else.
UPDATE aim_campaign SET condition = resolved_condition;
ALTER TABLE blocked RENAME TO old_event;
ALTER TABLE holes RENAME TO "new";
ALTER TABLE old_event RENAME since TO k;
SELECT resolved_condition FROM aim_campaign WHERE name IN ('1', '5', '11', '13', '18') ORDER BY id;
TRUNCATE m, aim_firing;
INSERT INTO e SELECT * FROM events ORDER BY id;
ALTER TABLE old_event RENAME k TO since;
ALTER TABLE old_event RENAME TO blocked;
ALTER TABLE "new" RENAME TO holes;
TABLE verdict;

-- A list is probed by its index, and a change to it holds from the next statement.
DELETE FROM aim_campaign;
INSERT INTO blocked SELECT generate_series(100, 20000);
ANALYZE blocked;
INSERT INTO aim_campaign (matrix, name, condition)
VALUES ('m', 'in', 'event.x IN (SELECT x FROM blocked)'), ('m', 'out', 'event.x NOT IN (SELECT x FROM blocked)');
BEGIN;
SELECT pg_stat_get_xact_tuples_returned('blocked'::regclass) AS scanned \gset
SELECT fired FROM aim_decide('e', '{"k": 1, "x": 50, "ts": "2024-03-02"}');
INSERT INTO blocked VALUES (50);
SELECT fired FROM aim_decide('e', '{"k": 1, "x": 50, "ts": "2024-03-02"}');
SELECT pg_stat_get_xact_tuples_returned('blocked'::regclass) - :scanned AS rows_scanned;
ROLLBACK;

-- They protect what they name, and follow a change of type.
CREATE FUNCTION twice(bigint) RETURNS bigint IMMUTABLE RETURN 2 * $1;
UPDATE aim_campaign SET condition = '(SELECT n FROM blocked WHERE twice(x) = event.x) > 15 AND EXISTS (TABLE recent)' WHERE name = 'in';
SELECT attempt_each('%s', 'DROP TABLE blocked CASCADE', 'DROP VIEW recent', 'DROP FUNCTION twice', 'ALTER TABLE blocked DROP n',
                    'ALTER TABLE blocked ALTER n TYPE date USING NULL', 'ALTER TABLE blocked DROP tag', 'DROP TABLE holes');
SELECT fired FROM aim_decide('e', '{"k": 1, "x": 6, "ts": "2024-03-02"}');
ALTER TABLE blocked ALTER n TYPE numeric;
ALTER FUNCTION twice RENAME TO doubled;
SELECT fired FROM aim_decide('e', '{"k": 1, "x": 6, "ts": "2024-03-02"}');

-- An error in one spares the others.  A matrix is read under the statement's snapshot, and not in a backtest.
DELETE FROM aim_campaign;
TRUNCATE m;
CREATE VIEW through AS TABLE m;
INSERT INTO aim_campaign (matrix, name, condition)
VALUES ('m', 'two rows', '(SELECT x FROM blocked WHERE x <= event.x) = 2'), ('m', 'peer', '(SELECT n FROM m WHERE k = event.x) = 2'),
       ('m', 'view', 'n > (SELECT max(n) FROM through)');
INSERT INTO aim_campaign (matrix, name, pattern)
VALUES ('m', 'pattern', $$PATTERN (a+ b) WITHIN '1 day' DEFINE a AS event.x IN (SELECT x FROM blocked),
                          b AS sum(a.x) IN (SELECT count(*) + a.x FROM holes) MEASURES (SELECT n FROM blocked a WHERE x = 2) AS n$$);
BEGIN;
SELECT campaign, event->'id' AS id FROM aim_ingest('e', '[{"id": 1, "k": 2, "x": 3, "ts": "2024-03-01"}, {"id": 2, "k": 2, "x": 2, "ts": "2024-03-01"}]');
SELECT campaign, event->'id' AS id, attributes FROM aim_ingest('e', '[{"id": 3, "k": 2, "x": 1, "ts": "2024-03-01"}, {"id": 4, "k": 3, "x": 2, "ts": "2024-03-01"}]');
COMMIT;
SELECT attempt_each($$SELECT aim_backtest('m', %L, 'events')$$, 'peer', 'view', 'pattern');
UPDATE aim_campaign SET condition = 'EXISTS (SELECT FROM e)' WHERE name = 'peer';
SELECT attempt($$SELECT aim_backtest('m', 'peer', 'events')$$);
DELETE FROM aim_campaign;
DROP VIEW through;

-- They run with the owner's rights and no more.
GRANT TRIGGER, SELECT ON m, e TO regress_analyst;
GRANT SELECT (x) ON blocked TO regress_analyst;
SET ROLE regress_analyst;
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', %L)$$,
    'k IN (TABLE holes)', 'k IN (SELECT n FROM blocked)', 'EXISTS (SELECT FROM blocked WHERE x IN (TABLE recent))',
    'EXISTS (SELECT FROM m_aim_state)');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'event.x IN (SELECT x FROM blocked)');
RESET ROLE;
ALTER TABLE blocked ENABLE ROW LEVEL SECURITY;
CREATE POLICY few ON blocked USING (x = 2);
SELECT event->'x' AS x FROM aim_ingest('e', '[{"k": 1, "x": 2, "ts": "2024-03-01"}, {"k": 1, "x": 3, "ts": "2024-03-01"}]');
ALTER TABLE m OWNER TO regress_owner;
GRANT SELECT ON e, events TO regress_owner;
SET ROLE regress_owner;
SELECT attempt_each('SELECT %s', $$aim_explain('m', 'c', '{"k": 1}')$$, $$aim_backtest('m', 'c', 'events')$$);
RESET ROLE;
REVOKE SELECT ON blocked FROM regress_analyst;
SELECT attempt($$SELECT aim_decide('e', '{"k": 1, "x": 2, "ts": "2024-03-01"}')$$);

CREATE TEMP TABLE scratch (x int);
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'd', %L)$$,
    'k IN (TABLE scratch)', 'k IN (SELECT x FROM holes FOR UPDATE)', 'k IN (SELECT x FROM holes TABLESAMPLE system (50))',
    'k IN (SELECT x FROM holes WHERE random() < 0.5)', 'EXISTS (SELECT FROM blocked WHERE since < now())',
    'k IN (WITH d AS (DELETE FROM holes RETURNING x) TABLE d)', 'k IN (SELECT y FROM holes)', 'k IN (SELECT h.y FROM holes h)',
    'k IN (SELECT event.y FROM holes)', 'k IN (SELECT $1)', 'k IN (SELECT x, x FROM holes)', 'EXISTS (SELECT event.*)');
SELECT attempt($$SELECT aim_add_attribute('m', 'a', 'count(*) FILTER (WHERE x IN (TABLE holes))', 'lifetime')$$);
SELECT attempt('SELECT aim_subquery(NULL) IS NULL') <> 'ok' AS is_refused;

\i sql/include/end.sql
DROP ROLE regress_analyst, regress_owner;
