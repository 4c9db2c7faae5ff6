--
-- Defining matrices and attributes
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (ts timestamptz, k int, x float8, note text, doc json, c text COLLATE "C",
                p text COLLATE "POSIX") USING aim_stream;
CREATE TABLE other (LIKE e);
CREATE TEMP TABLE temporary (k int);
CREATE FUNCTION pg_temp.same(k int) RETURNS int IMMUTABLE RETURN k;

SELECT aim_create_matrix('test."Big Name"', 'e', 'K, lower(note) AS "Note"', 'ts', 'europe/zurich',
                         'x > 0', clock => 'event', max_ahead => '1 day', on_bad_time => 'skip');
SELECT aim_create_matrix('M', 'e', 'k', 'ts');
SELECT aim_add_attribute('m', 'Total', 'SUM(x) FILTER (WHERE note <> '''')', 'lifetime');
SELECT aim_add_attribute('"Big Name"', '"a.b"', 'count(note)', 'tumbling 1 day');
SELECT * FROM aim_matrices ORDER BY matrix::text;
SELECT matrix, name, expression, over FROM aim_attributes ORDER BY matrix::text;
SELECT * FROM "Big Name";
SELECT * FROM m_stored;

-- Running a migration again
SELECT aim_create_matrix('m', 'e', 'k', 'e.ts', if_not_exists => true);
SELECT attempt_each($$SELECT aim_create_matrix('m', %s, if_not_exists => true)$$,
    $$'e', 'k AS j', 'ts'$$, $$'other', 'k', 'ts'$$, $$'e', 'k'$$, $$'e', 'k', 'ts', 'CET'$$,
    $$'e', 'k', 'ts', filter => 'x > 0'$$, $$'e', 'k', 'ts', clock => 'event'$$,
    $$'e', 'k', 'ts', max_ahead => '1 s'$$, $$'e', 'k', 'ts', on_bad_time => 'skip'$$);
SELECT attempt_each($$SELECT aim_add_attribute('m', %s, if_not_exists => true)$$,
    $$'total', 'sum(x) filter (where note <> '''')', 'lifetime'$$, $$'total', 'sum(x)', 'lifetime'$$,
    $$'k', 'count(*)', 'lifetime'$$);
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, closes_profile)
                      VALUES ('m', 'done', 'true', true);
                      SELECT aim_add_attribute('m', %s, 'lifetime', 'other', true)$$,
    $$'total', 'sum(x) filter (where note <> '''')'$$, $$'fresh', 'sum(x)'$$);

-- Names, sources, keys and other arguments
SELECT attempt_each($$SELECT aim_create_matrix(%L, 'e', 'k')$$, NULL, '', 'm', 'other', 'nowhere.m',
                    'pg_temp.m', repeat('m', 57));
SELECT attempt_each($$SELECT aim_create_matrix('bad', %L, '()')$$, NULL, 'm', 'm_aim_log', 'aim_firing',
                    'aim_matrices', 'temporary', 'pg_class', '1');
SELECT attempt_each($$SELECT aim_create_matrix('bad', 'e', %L)$$, NULL, '', 'nope', '*', 'e.*', 'ctid',
    'k, k', 'k AS last_event_at', 'k + 1', 'doc', 'ROW(k) AS r', 'k::regclass AS r', 'c || p AS v',
    'k FROM e', 'k; SELECT 1', '(SELECT 1) AS v', 'random() AS v', 'now() AS v', 'sum(k) AS v',
    'generate_series(1, k) AS v', '$1 AS v', 'pg_temp.same(k) AS v', 'CUBE (k, note)', 'rollup(k)',
    'GROUPING SETS ((k), ())');
SELECT attempt($$SELECT aim_create_matrix('bad', 'e', string_agg('k AS k' || i, ','))
                 FROM generate_series(1, 100) i$$);
SELECT aim_create_matrix('bad', 'e', 'k, lower(nope) AS v');
CREATE FUNCTION same_text(a json, b json) RETURNS boolean IMMUTABLE RETURN a::text = b::text;
CREATE OPERATOR = (LEFTARG = json, RIGHTARG = json, FUNCTION = same_text);
SELECT aim_create_matrix('bad', 'e', 'k', filter => 'doc IS DISTINCT FROM doc');
SELECT attempt_each($$SELECT aim_create_matrix('bad', 'e', 'k', %s)$$,
    $$event_time => 'k'$$, $$event_time => 'ts, ts'$$, $$event_time => 'ts AS t'$$,
    $$filter => 'k'$$, $$filter => 'ts > current_date'$$, $$time_zone => 'Mars/Olympus'$$,
    'time_zone => NULL', $$clock => 'sun'$$, $$on_bad_time => 'warn'$$, $$max_ahead => '-1 s'$$,
    $$dimension => 'other'$$, $$servers => '{a}'$$, 'shards => 0');

-- Attributes
SELECT attempt_each($$SELECT aim_add_attribute('m', 'a', %L, 'lifetime')$$, NULL, 'x', 'sum(x) + 1',
    'sum(x) OVER ()', 'sum(x ORDER BY ts)', 'sum(*)', 'count()', 'sum(x, x)', 'sum(note)', 'max(note::json)',
    'avg(ts)', 'sum(NULL)', 'sum(sum(x))', 'sum(nope)', 'sum(random())', 'count(*) FILTER (WHERE x)',
    'sum(DISTINCT k)');
SELECT attempt($$SELECT aim_add_attribute('m', 'a', 'count(*)', NULL)$$);
SELECT attempt_each($$SELECT aim_add_attribute('m', %L, 'count(*)', 'lifetime')$$, NULL, '', 'a b', 'a.b',
                    'total', 'last_event_at', 'ctid');
SELECT attempt_each($$SELECT aim_add_attribute(%L, 'a', 'count(*)', 'lifetime')$$, NULL, 'e', '1');
SELECT attempt_each('SELECT aim_flush(%L)', 'e', 'm_stored', '1');

-- Comments have nothing that a rename could outdate, and leave the user's alone.
BEGIN;
COMMENT ON COLUMN m.total IS 'mine';
SELECT FROM (VALUES ('n', 'count(*)', 'tumbling 1 day'), ('big', 'max(x) FILTER (WHERE k > 1)', 'last 5 events'),
                    ('notes', 'count(DISTINCT note)', 'sliding 2 hours'), ('twice', '2 * n', NULL),
                    ('median', 'approx_percentile(x, 0.5)', 'lifetime'),
                    ('total', 'sum(x) FILTER (WHERE note <> '''')', 'lifetime')) a (name, expression, over),
            aim_add_attribute('m', name, expression, over::aim_window, if_not_exists => true);
ALTER TABLE m RENAME TO moved;
SELECT relname, attname, description
FROM pg_description JOIN pg_class c ON (classoid, objoid) = (c.tableoid, c.oid)
     LEFT JOIN pg_attribute ON (attrelid, attnum) = (objoid, objsubid)
WHERE relname ~ '^moved' ORDER BY relname, objsubid;
ROLLBACK;

-- Definitions are transactional.
BEGIN;
CALL counting_matrix('undone', 'other', 'k');
INSERT INTO other (k) VALUES (1);
SELECT k, n FROM undone;
ROLLBACK;
INSERT INTO other (k) VALUES (1);
SELECT count(*) FROM pg_class WHERE relname ~ '^undone';
BEGIN READ ONLY;
SELECT attempt_each('SELECT %s', $$aim_create_matrix('bad', 'e', 'k')$$, $$aim_flush('m')$$,
                    $$aim_add_attribute('m', 'a', 'count(*)', 'lifetime')$$);
ROLLBACK;

\i sql/include/end.sql
