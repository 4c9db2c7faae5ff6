--
-- What frameworks need: aim_reset(), TRUNCATE of a matrix with its source, and aim_relations
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_app;
CREATE ROLE regress_other;
SET ROLE regress_app;
CREATE TABLE e (id int, k int, ts timestamptz);
CREATE INDEX ON e (k);
SELECT aim_create_matrix('follows', 'e', 'k', 'ts', clock => 'event', follow => 'changes'),
       aim_create_matrix('plain', 'e', 'k', 'ts', clock => 'event', follow => 'inserts', event_id => 'id'),
       aim_create_matrix('queued', 'e', 'k', 'ts', clock => 'event', follow => 'inserts', async => true, reorder => '1 hour');
SELECT count(aim_add_attribute(matrix, 'n', 'count(*)', 'sliding 1 day')) FROM aim_matrices;
INSERT INTO aim_campaign (matrix, name, condition, pattern, once_per, budget, mode)
SELECT matrix, name, condition, pattern, once_per::aim_window, budget, mode FROM aim_matrices, (VALUES
    ('once', 'true', NULL, 'lifetime', NULL, 'live'),
    ('scarce', 'true', NULL, NULL, 1, 'live'),
    ('shadow', 'true', NULL, 'lifetime', NULL, 'shadow'),
    ('pair', NULL, $$PATTERN (a -> b) WITHIN '1 day' DEFINE a AS event.id = 2, b AS event.id = 1$$, NULL, NULL, 'live'))
    c (name, condition, pattern, once_per, budget, mode);
CREATE PROCEDURE send(day timestamptz) LANGUAGE sql AS $$
    INSERT INTO e VALUES (1, 7, day), (2, 7, day);
    SELECT aim_catch_up('queued');
$$;
CREATE VIEW state AS
SELECT matrix, n, (SELECT string_agg(campaign, ', ' ORDER BY campaign) FROM aim_firing f WHERE f.matrix = m.matrix) AS firings,
       (SELECT count(*) FROM aim_withheld w WHERE w.matrix = m.matrix) AS withheld
FROM (VALUES ('follows'::regclass, (SELECT sum(n) FROM follows)), ('plain', (SELECT sum(n) FROM plain)),
             ('queued', (SELECT sum(n) FROM queued))) m (matrix, n);
CALL send('2024-03-01');
TABLE state;

-- Profiles, marks, attempts, budgets, event ids, the clock and the queue all start anew.
INSERT INTO e VALUES (3, 8, now());
SELECT count(aim_flush(matrix)) FROM aim_matrices;
DELETE FROM e;
SELECT count(aim_reset(matrix)) FROM aim_matrices;
TABLE state;
CALL send('2024-03-01');
TABLE state;

-- It concerns one matrix, and can be rolled back.  One that follows changes still equals its source.
BEGIN;
SELECT aim_reset('follows');
TABLE state;
ROLLBACK;
TABLE state;

-- It takes back what its own transaction has done, and that can go on.
BEGIN;
TRUNCATE e;
SELECT count(aim_reset(matrix)) FROM aim_matrices;
CALL send('2024-02-01');
TRUNCATE e;
SELECT count(aim_reset(matrix)) FROM aim_matrices;
SELECT count(*) FROM aim_fired();
CALL send('2024-01-01');
COMMIT;
TABLE state;
SELECT count(aim_verify(matrix)) FROM aim_matrices;

GRANT ALL ON e, plain TO regress_other;
SELECT attempt_each('%s', $$SELECT aim_reset(NULL)$$, $$SELECT aim_reset('e')$$, $$SELECT aim_reset('plain_aim_log')$$,
    $$SELECT aim_reset('plain') FROM plain$$, $$SET LOCAL transaction_read_only = on; SELECT aim_reset('plain')$$,
    $$SET LOCAL ROLE regress_other; SELECT aim_reset('plain')$$);

-- A matrix that follows changes can be truncated only along with all of its source.
CREATE TABLE parted (k int, ts timestamptz) PARTITION BY LIST (k);
CREATE TABLE part PARTITION OF parted DEFAULT;
CREATE INDEX ON parted (k);
SELECT aim_create_matrix('"Big Name"', 'parted', 'k', 'ts', follow => 'changes');
SELECT attempt_each('TRUNCATE %s', 'follows, e', 'e, follows', 'follows', 'e; TRUNCATE follows', 'parted, follows',
    'parted, "Big Name"', 'part, "Big Name"');

-- A TRUNCATE of the source that has failed does not count.
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'refused'; END $$;
CREATE TRIGGER refuse BEFORE TRUNCATE ON e EXECUTE FUNCTION refuse();
SELECT attempt('TRUNCATE e'), attempt('TRUNCATE follows');
DROP TRIGGER refuse ON e;

-- Each table is listed with its matrix, and a tool may truncate them all at once.
SELECT relation, schema, name, matrix FROM aim_relations WHERE matrix IN ('queued', '"Big Name"') ORDER BY name;
SELECT string_agg(relname, ', ' ORDER BY relname) AS others FROM pg_class
WHERE relnamespace IN ('test'::regnamespace, 'public'::regnamespace) AND relkind <> 'i' AND relkind <> 'I'
      AND oid NOT IN (SELECT relation FROM aim_relations);
SELECT count(aim_flush(matrix)) FROM aim_matrices;
SELECT 'TRUNCATE ' || string_agg(quote_ident(tablename), ', ' ORDER BY tablename DESC) AS command
FROM pg_tables WHERE schemaname = 'test' \gset
:command;
DELETE FROM aim_firing;
DELETE FROM aim_withheld;
TABLE state;
CALL send('2023-12-01');
TABLE state;
SELECT count(aim_verify(matrix)) FROM aim_matrices;

RESET ROLE;
SET client_min_messages = warning;
DROP TABLE e, parted CASCADE;
DROP OWNED BY regress_app, regress_other;
DROP ROLE regress_app, regress_other;

\i sql/include/end.sql
