--
-- Keys with CUBE, ROLLUP and GROUPING SETS
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT FROM setseed(0.7);
CREATE TABLE e (a int, b text, c numeric, x int, ts timestamptz, id int);
CREATE TABLE cubes (name text, key text);
INSERT INTO cubes
VALUES ('full_cube', 'cube(a, b, c)'), ('rolled', 'ROLLUP (a, (b, c))'), ('single', 'CUBE (a)'),
       ('mixed', 'c, rollup (a, b)'), ('sets', 'GROUPING SETS ((a, b), c, CUBE (c), (b, a, a))'),
       ('no_total', 'GROUPING SETS (a, b)'), ('plain', 'GROUPING SETS ((a, b))');
SELECT FROM cubes, aim_create_matrix(name, 'e', key, 'ts', clock => 'event') m,
            aim_add_attribute(m, 'n', 'count(*)', 'lifetime') n,
            aim_add_attribute(m, 'recent', 'sum(x)', 'stepwise 10 minutes step 1 minute') r,
            aim_add_attribute(m, 'kinds', 'count(DISTINCT x)', 'lifetime') k;
SELECT matrix, key FROM aim_matrices ORDER BY matrix::text;

-- GROUP BY also has groups for NULL values, where a cube has none.
CREATE FUNCTION differences(suffix text DEFAULT '') RETURNS TABLE (name text, rows bigint, missing bigint, extra bigint)
LANGUAGE sql AS $$
    SELECT name, d.*
    FROM cubes,
         LATERAL (SELECT string_agg(attname, ', ' ORDER BY attnum) AS columns,
                         string_agg(format('(%1$s IS NULL) = (grouping(%1$s) = 1)', attname), ' AND ') AS known
                  FROM pg_attribute WHERE attrelid = name::regclass AND attname IN ('a', 'b', 'c')) k,
         compare(format('TABLE %s', name || suffix),
                 format($q$SELECT %1$s, max(ts), count(*),
                                  coalesce(sum(x) FILTER (WHERE ts >= (SELECT date_trunc('minute', max(ts)) - '9 min'::interval
                                                                       FROM %2$I p (%1$s, ts))), 0),
                                  count(DISTINCT x)
                           FROM e GROUP BY DISTINCT %3$s HAVING %4$s$q$, columns, name, key, known)) d
$$;
CREATE PROCEDURE feed(count int) LANGUAGE sql AS $$
    INSERT INTO e
    SELECT pick(NULL, 0, 1, 2, 3), pick(NULL, '', 'p', 'q', repeat('r', 300)), pick(NULL, 1, 1.0, 2.5),
           pick(NULL, roll(1, 30)), timestamptz '2024-03-01' + roll(0, 1800) * interval '1 s', i
    FROM generate_series(1, count) i
$$;

CALL feed(1);
CALL feed(3000);
BEGIN;
CALL feed(50);
SAVEPOINT s;
CALL feed(50);
ROLLBACK TO s;
SELECT * FROM differences();
COMMIT;

-- An event counts once, and as skipped only if no set takes it.
SELECT matrix, events = (SELECT count(*) FROM e) - skipped_events AS adds_up,
       skipped_events = (SELECT count(*) FROM e
                         WHERE CASE matrix::text WHEN 'mixed' THEN c IS NULL
                                                 WHEN 'no_total' THEN a IS NULL AND b IS NULL
                                                 WHEN 'plain' THEN a IS NULL OR b IS NULL END) AS skips
FROM aim_stat_matrices ORDER BY matrix::text;

-- The log, the state table and history all have the same.
SELECT FROM aim_matrices, aim_verify(matrix);
SELECT FROM aim_matrices, aim_flush(matrix);
SELECT sum(missing + extra) FROM differences('_stored');
VACUUM FULL full_cube, sets;
SELECT aim_backfill('rolled', 'e') = count(*) FROM e;
SELECT sum(missing + extra) FROM differences();

-- A cell is looked up by = and IS NULL.
EXPLAIN (COSTS OFF) SELECT n FROM full_cube WHERE a = 1 AND b IS NULL AND c IS NULL;
SELECT * FROM compare('SELECT n FROM full_cube WHERE a = 1 AND b IS NULL AND c IS NULL',
                      'SELECT count(*) FROM e WHERE a = 1');
SELECT * FROM compare('SELECT v, n FROM (VALUES (0), (NULL), (9)) v (v), LATERAL (SELECT n FROM single WHERE a = v OFFSET 0) s',
                      'SELECT a, count(*) FROM e WHERE a = 0 GROUP BY a');
SELECT count(*) FROM no_total WHERE a IS NULL AND b IS NULL;
SELECT * FROM compare('SELECT a, sum(n) FROM full_cube WHERE b IS NULL AND c IS NULL AND n > 0 GROUP BY a',
                      'SELECT a, count(*)::numeric FROM e GROUP BY ROLLUP (a) HAVING a IS NOT NULL OR grouping(a) = 1');
DELETE FROM single WHERE a IS NULL RETURNING a, n = (SELECT count(*) FROM e);
DROP TABLE full_cube, rolled, single, mixed, sets, no_total, plain;
TRUNCATE e;

-- Campaigns see each cell, with its own marks, ids and row of the dimension.
CREATE TABLE limits (a bigint, b text, most int, UNIQUE NULLS NOT DISTINCT (a, b));
INSERT INTO limits VALUES (1, 'p', 1), (1, NULL, 2), (NULL, NULL, 3);
SELECT aim_create_matrix('m', 'e', 'CUBE (a, b)', dimension => 'limits', event_id => 'id');
CALL attribute('m', 'n', 'count(*)');
CALL counting_matrix('by_a', 'e', 'a');
INSERT INTO aim_campaign (matrix, name, condition, once_per)
VALUES ('m', 'over', 'n >= dimension.most AND by_a.n >= 0', 'lifetime');
SELECT key, event->'id' AS id, attributes
FROM aim_ingest('e', '[{"a": 1, "b": "p", "id": 1}, {"a": 1, "b": "p", "id": 1}, {"a": 1, "id": 2},
                       {"b": "p", "id": 3}, {"a": 2, "b": "p", "id": 3}, {"a": 1, "b": "p", "id": 4}]');
SELECT a, b, n FROM m ORDER BY a, b;
SELECT events, skipped_events FROM aim_stat_matrices WHERE matrix = 'm'::regclass;
SELECT * FROM compare($$SELECT key, event FROM aim_backtest('m', 'over', 'e')$$, 'SELECT key, event FROM aim_firing');
SELECT kind, value, holds FROM aim_explain('m', 'over', '{"a": 1, "b": null}') WHERE kind = 'predicate';

SELECT attempt_each('SELECT aim_explain(''m'', ''over'', %L)', '{"a": 1}', '{"a": 1, "c": null}');
SELECT attempt($$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('by_a', 'c', 'm.n > 0')$$);
CREATE TABLE loose (a int, b text, UNIQUE (a, b));
SELECT attempt($$SELECT aim_alter_matrix('m', 'dimension', 'loose')$$);
SELECT attempt_each($$SELECT aim_create_matrix('m', 'e', %L, dimension => 'limits', event_id => 'id', if_not_exists => true)$$,
    'GROUPING SETS ((a, b), a, b, ())', 'ROLLUP (a, b)');

SELECT attempt_each($$SELECT aim_create_matrix('bad', 'e', %L)$$,
    'CUBE (a + 1)', 'CUBE (nothing)', 'CUBE ()', 'CUBE (a) HAVING true', 'CUBE (a) AS c', 'ROLLUP (e.*)',
    'CUBE (a, a, a, a, a, a, a, a, a, a, a, a, a)', 'CUBE (a, b, c, x, id, ts, a), CUBE (a, b, c, x, id, ts)',
    'GROUPING SETS (())', $$concat(a, ',cube(') AS k$$);

-- The most that there can be.
SELECT format('CREATE TABLE wide (%s) USING aim_stream', string_agg(format('c%s int DEFAULT 1', i), ', ')),
       format('CALL counting_matrix(''big'', ''wide'', ''CUBE (%s)'')', string_agg('c' || i, ', ') FILTER (WHERE i <= 12)),
       format('CALL counting_matrix(''long'', ''wide'', ''ROLLUP (%s)'')', string_agg('c' || i, ', '))
FROM generate_series(1, 32) i \gexec
INSERT INTO wide (c1, c32) VALUES (1, 1), (2, NULL), (1, 2);
SELECT count(*), sum(n) FROM big UNION ALL SELECT count(*), sum(n) FROM long;

-- The key is shown so that its columns come in their order.
CREATE TABLE abc (a int, b int, c int) USING aim_stream;
SELECT aim_create_matrix('shown' || i, 'abc', key)
FROM unnest('{"GROUPING SETS (a, b, (a, c))", "GROUPING SETS (a, (b, c), (a, c), ())"}'::text[]) WITH ORDINALITY u (key, i);
SELECT key, aim_create_matrix(matrix::text, source, key, if_not_exists => true)
FROM aim_matrices WHERE source = 'abc'::regclass ORDER BY matrix::text;

\i sql/include/end.sql
