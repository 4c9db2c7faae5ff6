--
-- Asynchronous matrices.  The worker runs beside this test, so events that are to stay queued are held.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE VIEW queues AS
    SELECT matrix, queued_events, queue_lag > '0' AS lags, events, skipped_events
    FROM aim_stat_matrices ORDER BY matrix::text;
CREATE PROCEDURE catch_up() LANGUAGE sql AS 'SELECT aim_catch_up(matrix) FROM aim_matrices';

-- What is refused
CREATE TABLE e (k int, x int DEFAULT 1, ts timestamptz DEFAULT '2024-03-01');
CREATE INDEX ON e (k);
SELECT attempt_each($$SELECT aim_create_matrix('m', 'e', 'k', 'ts', %s)$$,
    $$async => NULL$$, $$reorder => '1 s'$$, $$async => true, reorder => '-1 s'$$,
    $$async => true, follow => 'changes'$$);
SELECT aim_create_matrix('m', 'e', 'k', 'ts', follow => 'inserts', clock => 'event', async => true, reorder => '1 hour');
CALL attribute('m', 'n', 'count(*)');
CALL attribute('m', 'total', 'sum(100 / x)');
SELECT async, reorder FROM aim_matrices;
SELECT attempt_each($$SELECT aim_alter_matrix('m', %s)$$,
    $$'async', 'false'$$, $$'async', 'perhaps'$$, $$'async', NULL$$, $$'follow', 'changes'$$, $$'reorder', '0'$$);
SELECT attempt_each($$SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', if_not_exists => true, %s)$$,
    $$async => false$$, $$async => true$$);
SELECT attempt_each('%s',
    $$INSERT INTO aim_campaign (matrix, name, condition, on_error) VALUES ('m', 'c', 'true', 'abort')$$,
    $$SELECT aim_create_matrix('s', 'e', 'k', follow => 'inserts');
      INSERT INTO aim_campaign (matrix, name, condition, on_error) VALUES ('s', 'c', 'true', 'abort');
      SELECT aim_alter_matrix('s', 'async', 'on')$$,
    'DROP TABLE m_aim_queue', 'DROP TABLE m_aim_queue CASCADE', 'DROP INDEX m_aim_queue_idx',
    'CREATE INDEX ON m_aim_queue (number)', 'ALTER TABLE m_aim_queue ADD x int', 'ALTER TABLE m_aim_queue SET UNLOGGED');

-- A definition that could depend on the writer's session
CREATE FUNCTION tenant() RETURNS text STABLE RETURN current_setting('app.tenant');
SELECT attempt_each($$SELECT aim_create_matrix('s', 'e', follow => 'inserts', async => true, key => %s)$$,
    $$'session_user AS who'$$, $$'pg_backend_pid() AS pid'$$, $$'k', filter => 'current_setting(''app.x'')::bool'$$);
SELECT attempt_each('%s', $$CALL attribute('m', 'tenant', 'last(tenant())')$$,
    $$SELECT aim_create_matrix('s', 'e', 'tenant() AS t', follow => 'inserts'); SELECT aim_alter_matrix('s', 'async', 'on')$$);

-- A bad time or input fails the writer's statement, and a NULL key is counted.
SELECT attempt_each('INSERT INTO e VALUES %s', '(1, 0)', '(1, 1, NULL)', $$(1, 1, now() + '1 day')$$);
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'all', 'n > 0');
SELECT count(*) FROM aim_ingest('e', '[{"k": 1}, {"k": 1}, {"k": 2}, {"k": null}]');
BEGIN;
INSERT INTO e VALUES (3);
SAVEPOINT undone;
INSERT INTO e VALUES (4);
ROLLBACK TO undone;
COMMIT;
SELECT queued_events, queue_lag > '0' AS lags, (SELECT count(*) FROM m) AS profiles FROM aim_stat_matrices;

-- A catch-up that is rolled back leaves the events queued.  It takes the transaction's own too.
BEGIN;
INSERT INTO e VALUES (5);
CALL catch_up();
SELECT k, n FROM m ORDER BY k;
ROLLBACK;
SELECT queued_events FROM aim_stat_matrices;

-- The writer's aim.campaigns counts, and not that of whoever applies its events.
SET aim.campaigns = off;
INSERT INTO e VALUES (6);
CALL catch_up();
RESET aim.campaigns;
TABLE queues;
SELECT key, attributes FROM aim_firing ORDER BY key, attributes;

-- The events that a new attribute would fail for are applied before it is added.
INSERT INTO e SELECT 7, x FROM generate_series(1, 100) x;
CALL attribute('m', 'risky', 'count(1 / (x % 40))');
CALL catch_up();
SELECT n, risky, (SELECT count(*) FROM aim_firing WHERE key = '{"k": 7}') AS firings FROM m WHERE k = 7;
SELECT aim_drop_attribute('m', 'risky');
TABLE queues;

-- An event that fails later is skipped, and holds up no other: one that would make its profile too big.
CALL attribute('m', 'long', $$last(repeat('x', x))$$);
SET aim.max_profile_size = '8kB';
INSERT INTO e VALUES (9, 1), (9, 10000), (10, 2);
CALL catch_up();
RESET aim.max_profile_size;
SELECT k, n, long FROM m WHERE k IN (9, 10) ORDER BY k;
SELECT aim_drop_attribute('m', 'long');
TABLE queues;

-- And one whose action passes a limit.  But a name that is gone from a column which no one reads is just NULL.
CREATE FUNCTION spill(aim_firing) RETURNS void LANGUAGE plpgsql AS $$ BEGIN RAISE configuration_limit_exceeded; END $$;
INSERT INTO aim_campaign (matrix, name, condition, action) VALUES ('m', 'spill', 'k = 11', 'spill');
CREATE TABLE passing ();
ALTER TABLE e ADD r regclass;
INSERT INTO e (k, r) VALUES (11, 'e'), (12, 'passing'), (13, 'e');
DROP TABLE passing;
CALL catch_up();
SELECT key, event->'r' AS r FROM aim_firing WHERE (key->'k')::int > 10 ORDER BY id;
DELETE FROM aim_campaign WHERE name = 'spill';
ALTER TABLE e DROP r;

-- An error that is no event's fault skips none.
INSERT INTO e VALUES (8), (8);
UPDATE m_aim_queue SET events = 1;
SELECT regexp_replace(attempt('CALL catch_up()'), '\(.*', '');
UPDATE m_aim_queue SET events = 2;

-- Nor does a row that is cut short, even if it has no checksum.
SELECT DISTINCT regexp_replace(outcome, '\(.*', '') AS outcome
FROM attempt_each('UPDATE m_aim_queue SET checksum = NULL, body = substr(body, 1, %s); CALL catch_up()',
                  VARIADIC ARRAY(SELECT generate_series(0, length(body) - 1)::text FROM m_aim_queue)) outcome
WHERE outcome LIKE ' %';
UPDATE m_aim_queue SET checksum = NULL;
CALL catch_up();
SELECT n FROM m WHERE k = 8;

-- A history has the queued events too, and they count once.  Only a rebuilt key's are let go early.
TRUNCATE e, m;
DELETE FROM aim_firing;
INSERT INTO e SELECT k % 3, k, '2024-03-01'::timestamptz + k * interval '1 s' FROM generate_series(1, 9) k;
SELECT aim_backfill('m', 'e', keys => 'k = 1');
SELECT queued_events FROM aim_stat_matrices;
CALL aim_add_attribute_concurrently('m', 'concurrent', 'sum(x)', 'lifetime');
INSERT INTO e VALUES (1, 10);
SELECT aim_add_attribute('m', 'historic', 'sum(x)', 'lifetime', history => 'e');
INSERT INTO e VALUES (2, 20);
CALL catch_up();
SELECT * FROM compare('SELECT k, n, concurrent, historic FROM m', 'SELECT k, count(*), sum(x), sum(x) FROM e GROUP BY k');
INSERT INTO e VALUES (0, 30);
SELECT aim_backfill('m', 'e');
CALL catch_up();
SELECT * FROM compare('SELECT k, n, concurrent, historic FROM m', 'SELECT k, count(*), sum(x), sum(x) FROM e GROUP BY k');
SELECT * FROM compare($$SELECT (event->'x')::int FROM aim_firing$$, 'SELECT x FROM e');

-- A forgotten key does not come back, and TRUNCATE takes the queued events too.
INSERT INTO e VALUES (1, 1, '2024-03-02 00:00'), (2, 1, '2024-03-02 00:01');
SELECT aim_forget('m', '{"k": 1}');
SELECT queued_events FROM aim_stat_matrices;
CALL catch_up();
SELECT k, n FROM m ORDER BY k;
INSERT INTO e VALUES (1, 1, '2024-03-03');
TRUNCATE m;
CALL catch_up();
SELECT count(*) FROM m;

-- The queue follows its matrix, and is there only while that is asynchronous.
CREATE VIEW parts AS SELECT relname, relowner::regrole::text LIKE 'regress%' AS is_owned FROM pg_class
                     WHERE relname ~ 'aim_queue' ORDER BY 1;
CREATE ROLE regress_owner;
CREATE ROLE regress_other;
ALTER TABLE m OWNER TO regress_owner;
ALTER TABLE m RENAME TO renamed;
TABLE parts;
INSERT INTO e VALUES (1);
SELECT aim_alter_matrix('renamed', 'reorder', NULL);
SELECT n FROM renamed;
INSERT INTO e VALUES (1);
SELECT aim_alter_matrix('renamed', 'async', 'false');
INSERT INTO e VALUES (1);
SELECT n FROM renamed;
TABLE parts;
SELECT aim_catch_up('renamed');
SELECT aim_alter_matrix('renamed', 'async', 'true');
TABLE parts;

-- A writer needs no right but INSERT.  Only the owner can catch up, and a grant does not open the queue.
GRANT INSERT ON e TO regress_other;
GRANT ALL ON renamed_aim_queue TO regress_other;
SET ROLE regress_other;
INSERT INTO e VALUES (1);
SELECT attempt_each('%s', $$SELECT aim_catch_up('renamed')$$, 'TABLE renamed_aim_queue', 'DELETE FROM renamed_aim_queue');
SET ROLE regress_owner;
SELECT aim_catch_up('renamed');
SELECT n FROM renamed;
RESET ROLE;
DROP TABLE renamed, e;
TABLE parts;
DROP ROLE regress_owner, regress_other;
DELETE FROM aim_firing;

-- Every value reaches the campaigns as it does those of a synchronous matrix.
CREATE TYPE mood AS ENUM ('calm', 'wild');
CREATE TYPE pair AS (a int, b text);
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TABLE wide (id int, gone text, small int2, big int8, money numeric(12, 2), any_size numeric, f4 float4, f8 float8,
                   yes bool, day date, at time, local timestamp, span interval, code char(3), name varchar(10),
                   note text, bytes bytea, guid uuid, doc jsonb, mood mood, pair pair, list int[], rank positive,
                   query tsquery, ts timestamptz DEFAULT '2024-03-01');
SELECT aim_create_matrix('now', 'wide', 'id', 'ts', follow => 'inserts'),
       aim_create_matrix('later', 'wide', 'id', 'ts', follow => 'inserts', clock => 'event', async => true, reorder => '1 day');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('now', 'all', 'true'), ('later', 'all', 'true');
CALL attribute('later', 'money', 'sum(money)');
CALL attribute('later', 'small', 'sum(small)');
CREATE PROCEDURE fill() LANGUAGE sql AS $$
    INSERT INTO wide (id, small, big, money, any_size, f4, f8, yes, day, at, local, span, code, name, note, bytes, guid, doc, mood,
                      pair, list, rank)
    VALUES (1, -32768, -9223372036854775808, -0.01, 1.500, '-0', 'NaN', false, '-infinity', '24:00', 'infinity', '1 mon -1 s',
            'a', '', repeat('x', 245), '\x00ff', gen_random_uuid(), '{"a": [1, null]}', 'wild', '(1,"a b")', '{1,NULL}', 1),
           (2, 127, 9223372036854775807, 9999999999.99, 1e100, 1e-45, 0.1, true, '2024-02-29', '0:00', '1999-12-31', '0',
            'abc', 'it''s', repeat('y', 246), '', NULL, 'null', 'calm', '(,)', '{}', 2);
    INSERT INTO wide (id, note) SELECT 3, string_agg(md5(i::text), '') FROM generate_series(1, 5000) i;
$$;
CREATE VIEW differences AS SELECT * FROM compare(
    $$SELECT event::text FROM aim_firing WHERE matrix = 'later'::regclass$$,
    $$SELECT to_jsonb(w)::text FROM wide w$$);
CALL fill();
CALL catch_up();
TABLE differences;
SELECT * FROM compare($$SELECT event::text FROM aim_firing WHERE matrix = 'later'::regclass$$,
                      $$SELECT event::text FROM aim_firing WHERE matrix = 'now'::regclass$$);
SELECT attempt($$INSERT INTO wide (id, query) VALUES (4, 'a'::tsquery && ('b'::tsquery && 'c'))$$);

-- They stay queued while columns are added, renamed, widened and dropped.
TRUNCATE wide, later;
DELETE FROM aim_firing;
CALL fill();
ALTER TABLE wide ADD extra int, DROP gone, ALTER small TYPE bigint, ALTER money TYPE numeric(30, 4);
CALL fill();
ALTER TABLE wide RENAME note TO remark;
DROP DOMAIN positive CASCADE;
ALTER TABLE wide ADD rank text;
SELECT attempt_each('ALTER TYPE %s', $$mood RENAME VALUE 'wild' TO 'mad'$$, 'pair ADD ATTRIBUTE c int', $$mood ADD VALUE 'odd'$$);
SELECT queued_events FROM aim_stat_matrices WHERE matrix = 'later'::regclass;
CALL catch_up();
TABLE differences;
SELECT * FROM compare('SELECT id, money, small FROM later',
                      'SELECT id, coalesce(sum(money), 0), coalesce(sum(small), 0) FROM wide GROUP BY id');

-- They are applied before other changes of type, and before the matrix moves to another source.
INSERT INTO wide (id, f8) VALUES (5, 1.5);
ALTER TABLE wide ALTER f8 TYPE bool USING f8 > 1;
SELECT event->'f8' FROM aim_firing WHERE matrix = 'later'::regclass AND key = '{"id": 5}';
INSERT INTO wide (id) VALUES (6);
CREATE TABLE slim (ts timestamptz, money numeric(30, 4), small bigint, id int) USING aim_stream;
SELECT aim_alter_matrix('later', 'source', 'slim');
INSERT INTO slim VALUES ('2024-03-01', 1, 1, 6);
CALL catch_up();
SELECT event ? 'remark' AS is_wide FROM aim_firing WHERE matrix = 'later'::regclass AND key = '{"id": 6}' ORDER BY 1;
DROP TABLE now, later;
DELETE FROM aim_firing;

-- Without an event_time, an event has the time of its statement.  Event ids work as ever, and so do cubes.
CREATE TABLE s (id int, a int, b int) USING aim_stream;
SELECT aim_create_matrix('cube', 's', 'CUBE (a, b)', event_id => 'id', async => true, reorder => '1 hour');
CALL attribute('cube', 'n', 'count(*)');
INSERT INTO s VALUES (1, 1, 1), (2, 1, 2);
INSERT INTO s VALUES (1, 1, 1);
INSERT INTO s VALUES (3, 2, 2) RETURNING statement_timestamp() AS last_at \gset
CALL catch_up();
SELECT a, b, n, last_event_at = :'last_at' AS has_last FROM cube ORDER BY a, b;
DROP TABLE cube;

-- A campaign reads what another matrix has applied, also by a computed key.
SELECT aim_create_matrix('slow', 's', 'a % 10 AS digit', async => true, reorder => '1 hour'),
       aim_create_matrix('quick', 's', 'a % 100 AS pair');
CALL attribute('slow', 'n', 'count(*)');
CALL attribute('quick', 'n', 'count(*)');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('slow', 'c', 'quick.n >= 0'), ('quick', 'c', 'slow.n >= 0');
INSERT INTO s VALUES (1, 11), (2, 111);
CALL catch_up();
INSERT INTO s VALUES (3, 21);
SELECT matrix, event->'id' AS id, attributes FROM aim_firing ORDER BY matrix::text, 2;
DROP TABLE slow, quick;

-- A chain of actions ends, although each step has a transaction of its own.
SELECT aim_create_matrix('loop', 's', 'a', async => true, reorder => '1 hour');
CALL attribute('loop', 'n', 'count(*)');
CREATE FUNCTION again(aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO test.s VALUES (0, 1)';
CREATE FUNCTION impatient(aim_firing) RETURNS void LANGUAGE sql AS 'SELECT public.aim_catch_up($1.matrix)';
CREATE FUNCTION forgetful(aim_firing) RETURNS void LANGUAGE sql AS 'SELECT public.aim_forget($1.matrix, $1.key)';
INSERT INTO aim_campaign (matrix, name, condition, action)
VALUES ('loop', 'again', 'a = 1', 'again'), ('loop', 'impatient', 'a = 2', 'impatient'), ('loop', 'forgetful', 'a = 3', 'forgetful');
INSERT INTO s VALUES (0, 1), (0, 2), (0, 3);
\set VERBOSITY terse
SELECT aim_alter_matrix('loop', 'reorder', NULL);
SELECT a, n FROM loop ORDER BY a;

\i sql/include/end.sql
