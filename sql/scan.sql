--
-- Reading, deleting and truncating profiles
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (ts timestamptz DEFAULT '2024-03-01', k int, note text);
CALL counting_matrix('m', 'e', 'k', 'ts');
CALL counting_matrix('pairs', 'e', 'k, note', 'ts');
INSERT INTO e (k, note) SELECT k, 'n' || i FROM generate_series(1, 1000) k, generate_series(0, k % 3) i;
CREATE TABLE wanted (k bigint, note text);
INSERT INTO wanted VALUES (1, 'n1'), (2, 'n9'), (NULL, 'n0'), (4294967297, 'n0'), (5, 'n2');
ANALYZE wanted;

-- Lookups
EXPLAIN (COSTS OFF) SELECT n FROM m WHERE k = 5;
EXPLAIN (COSTS OFF) SELECT n FROM pairs WHERE note = 'n1' AND 5 = k AND n > 0;
EXPLAIN (COSTS OFF) SELECT n FROM pairs WHERE k = 5;
EXPLAIN (COSTS OFF) SELECT * FROM wanted LEFT JOIN pairs USING (k, note);
SELECT k, note, n FROM wanted LEFT JOIN pairs USING (k, note) ORDER BY k;
SELECT query, c.* FROM unnest(ARRAY[
    'SELECT k, n FROM %s m', 'SELECT n FROM %s m WHERE k = 5::smallint',
    'SELECT n FROM %s m WHERE k = 4294967297', 'SELECT n FROM %s m WHERE k = 5.0',
    'SELECT n FROM %s m WHERE k IN (1, 2, NULL)', 'SELECT n FROM %s m WHERE k = (SELECT 7)',
    'SELECT n FROM %s m WHERE k = n - 1', 'SELECT k, n FROM wanted JOIN %s m USING (k)',
    'SELECT k, n FROM wanted FULL JOIN %s m USING (k)',
    'SELECT a.k, b.n FROM %s a JOIN %1$s b ON b.k = a.n',
    'SELECT k FROM wanted w WHERE NOT EXISTS (SELECT FROM %s m WHERE k = w.k)',
    'SELECT (SELECT count(*) FROM %s m WHERE k > w.k) FROM wanted w']) query,
    compare(format(query, 'm'), format(query, '(SELECT k, count(*) AS n FROM e GROUP BY k)')) c;
COPY (SELECT m, tableoid::regclass FROM m WHERE k = 1) TO stdout;

-- A generic plan sees new events and attributes.
SET plan_cache_mode = force_generic_plan;
PREPARE lookup (int) AS SELECT n FROM m WHERE k = $1;
EXPLAIN (COSTS OFF) EXECUTE lookup(3);
EXECUTE lookup(3);
CALL attribute('m', 'top', 'max(k)');
INSERT INTO e (k) VALUES (3);
EXECUTE lookup(3);
EXECUTE lookup(NULL);
RESET plan_cache_mode;

-- Parallel plans
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT count(*) FROM m JOIN e USING (k);
RESET parallel_setup_cost;
RESET parallel_tuple_cost;
RESET min_parallel_table_scan_size;

-- Cursors
BEGIN;
DECLARE scrolling SCROLL CURSOR FOR SELECT k > 0 AS found FROM m;
DECLARE held CURSOR WITH HOLD FOR SELECT k, n FROM m WHERE k = 2;
FETCH LAST FROM scrolling;
FETCH BACKWARD 2 FROM scrolling;
SELECT attempt('TRUNCATE m');
DECLARE midway NO SCROLL CURSOR FOR SELECT k FROM m;
MOVE 10 IN midway;
SAVEPOINT s;
DELETE FROM m;
INSERT INTO e (k) SELECT generate_series(2000, 4000);
MOVE 10 IN midway;
ROLLBACK TO s;
MOVE ALL IN midway;
COMMIT;
FETCH held;
CLOSE held;

-- A statement that feeds the matrix it reads
BEGIN;
INSERT INTO e (k) SELECT k + 1000 FROM m;
SELECT count(*) FROM m;
ROLLBACK;

-- DELETE
\set QUIET off
DELETE FROM m WHERE k = 4 RETURNING *;
DELETE FROM m WHERE k = 4;
WITH gone AS (DELETE FROM m USING wanted w, generate_series(1, 2) WHERE m.k = w.k RETURNING m.k, n, note)
SELECT * FROM gone ORDER BY k;
WITH gone AS (DELETE FROM m WHERE k = 8 RETURNING k) INSERT INTO e (k) TABLE gone;
DELETE FROM m WHERE k > 8;
\set QUIET on
SELECT k, n FROM m ORDER BY k;
SELECT aim_flush('m');
SELECT * FROM compare('TABLE m_stored', 'TABLE m');

-- TRUNCATE
BEGIN;
INSERT INTO e (k) VALUES (3);
SAVEPOINT s;
TRUNCATE m;
INSERT INTO e (k) VALUES (1);
TRUNCATE m;
INSERT INTO e (k) VALUES (2);
SELECT k, n FROM m;
ROLLBACK TO s;
SELECT k, n FROM m ORDER BY k;
TRUNCATE m;
ROLLBACK;
SELECT k, n FROM m ORDER BY k;
BEGIN;
TRUNCATE m;
INSERT INTO e (k) VALUES (3);
COMMIT;
COPY m TO stdout;
SELECT aim_flush('m');
TABLE m_stored;

-- What a matrix does not do
SELECT attempt_each('%s', 'INSERT INTO m (k) VALUES (1)', 'UPDATE m SET n = 0', 'TABLE m FOR UPDATE',
    'MERGE INTO m USING wanted w ON m.k = w.k WHEN MATCHED THEN DELETE',
    'SELECT FROM m TABLESAMPLE SYSTEM (1)', 'DELETE FROM m_stored',
    'CREATE TABLE parent (k int); ALTER TABLE m_stored INHERIT parent; TABLE parent',
    'CREATE TABLE bare (k int) USING aim_matrix; SELECT aim_flush(''bare'')',
    'CREATE TABLE bare (k int) USING aim_matrix; TABLE bare',
    'CREATE FOREIGN TABLE bare (k int) SERVER aim_stored; TABLE bare');

\i sql/include/end.sql
