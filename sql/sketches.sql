--
-- approx_count_distinct and approx_percentile
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql
\i sql/include/damage.sql

SELECT setseed(0.26);
CREATE TABLE events (ts timestamptz, k int, id bigint, x float8, amount numeric(9,2), note text, doc json);
CREATE TABLE e (LIKE events) USING aim_stream;
CREATE TABLE shuffled (LIKE events) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event'),
       aim_create_matrix('twin', 'shuffled', 'k', 'ts', clock => 'event');

-- What is refused
SELECT attempt_each($$SELECT aim_add_attribute('m', 'a', %L, 'lifetime')$$,
    'approx_count_distinct(doc)', 'approx_count_distinct(k::regclass)', 'approx_count_distinct(*)',
    'approx_count_distinct(DISTINCT x)', 'approx_percentile(x)', 'approx_percentile(note, 0.5)',
    'approx_percentile(x, 1.1)', 'approx_percentile(x, -0.1)', $$approx_percentile(x, 'NaN'::float8)$$,
    'approx_percentile(x, NULL::float8)', 'approx_percentile(x, x)', 'approx_percentile(x, true)');
SELECT attempt_each($$SELECT aim_add_attribute('m', 'a', 'approx_count_distinct(x)', %L)$$,
    'half-life 1 hour');
CALL attribute('m', 'a', 'approx_percentile(x, 0.5)', 'half-life 1 hour');

-- Each attribute, the same in plain SQL, and where its window starts at the time "r"
CREATE TABLE attributes AS
SELECT c.name || '_' || w.name AS name, call, plain, tolerance, over::aim_window, start
FROM (VALUES ('ids', 'approx_count_distinct(id)', 'count(DISTINCT id)', 0.05),
             ('notes', 'approx_count_distinct(note) FILTER (WHERE x > 0)',
              'count(DISTINCT note) FILTER (WHERE x > 0)', 0),
             ('least', 'approx_percentile(x, 0)', 'min(x)', 0.01),
             ('p30', 'approx_percentile(x, 0.3)', 'percentile_disc(0.3) WITHIN GROUP (ORDER BY x)', 0.01),
             ('most', 'approx_percentile(id, 1)', 'max(id)', 0.01),
             ('p99', 'approx_percentile(amount, 99 / 100.0)',
              'percentile_disc(0.99) WITHIN GROUP (ORDER BY amount)', 0.01)) c (name, call, plain, tolerance),
     (VALUES ('ever', 'lifetime', $$'-infinity'$$),
             ('day', 'tumbling 1 day', $$date_trunc('day', r)$$),
             ('steps', 'stepwise 12 hours step 1 hour', $$date_trunc('hour', r) - interval '11 hours'$$))
         w (name, over, start);
SELECT count(aim_add_attribute(matrix, name, call, over))
FROM attributes, unnest('{m,twin}'::regclass[]) matrix;
SELECT * FROM aim_attributes WHERE matrix = 'm'::regclass AND name ~ 'steps';
SELECT aim_add_attribute('m', 'p30_day', 'approx_percentile(x, 0.30)', 'tumbling 1 day', if_not_exists => true);
SELECT aim_add_attribute('m', 'p30_day', 'approx_percentile(x, 0.31)', 'tumbling 1 day', if_not_exists => true);

CREATE FUNCTION wrong(clock timestamptz) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    a record;
BEGIN
    PERFORM set_config('aim.clock', clock::text, true);
    FOR a IN TABLE attributes LOOP
        RETURN QUERY EXECUTE format(
            'SELECT concat_ws('' '', %1$L, k, m.%1$I, want)
             FROM m, greatest(last_event_at, $1) r,
                  LATERAL (SELECT %2$s AS want FROM events e WHERE e.k = m.k AND ts >= %3$s) w
             WHERE (abs(m.%1$I - want) <= %4$s * abs(want) OR num_nulls(m.%1$I, want) = 2) IS NOT TRUE',
            a.name, a.plain, a.start, a.tolerance) USING clock;
    END LOOP;
    RETURN QUERY SELECT 'stored ' || c FROM compare('TABLE m_stored', 'TABLE m') c WHERE missing + extra > 0;
    RETURN QUERY SELECT 'shuffled ' || c FROM compare('TABLE twin', 'TABLE m') c WHERE missing + extra > 0;
END $$;

-- Profiles of very different sizes, with late, tied and NULL values
INSERT INTO events
SELECT timestamptz '2024-03-01' + (i * 40 / n * 60 - roll(0, 20) * pick(1, 1, 60)) * interval '1 minute', k,
       pick(NULL, roll(-1000000, 1000000), i::bigint << 32 | i, i),
       pick(NULL, 0, exp(random() * 40 - 20), -exp(random() * 6)), pick(NULL, roll(-500, 99999) / 100.0),
       pick(NULL, 'n' || roll(1, 300))
FROM (VALUES (1, 1), (2, 30), (3, 1500), (4, 20000)) p (k, n), generate_series(1, n) i;
INSERT INTO e SELECT * FROM events WHERE ts < '2024-03-02 06:00';
BEGIN;
INSERT INTO e SELECT * FROM events WHERE ts >= '2024-03-02 06:00';
SAVEPOINT s;
INSERT INTO e SELECT ts + interval '3 hours', k, -id, -x, -amount, note || '!' FROM events WHERE random() < 0.1;
ROLLBACK TO s;
COMMIT;
INSERT INTO shuffled SELECT * FROM events ORDER BY random();
SELECT aim_flush('m');
SELECT clock, wrong(clock)
FROM unnest('{2024-03-01, 2024-03-02 17:00, 2024-03-02 23:59, 2024-03-03 02:30, 2024-03-09}'::timestamptz[]) clock;
SET aim.clock = '2024-03-02 20:00';
SELECT k, ids_ever, ids_steps, notes_day, p30_ever::float4, p99_steps::float4 FROM m ORDER BY k;

-- Damaged bytes, in small sketches and in a full one
DELETE FROM m WHERE k > 2;
SELECT aim_flush('m');
SELECT * FROM damage(500);
RESET aim.clock;
DROP TABLE m, twin;

SELECT aim_create_matrix('m', 'e', 'k');
CALL attribute('m', 'ids', 'approx_count_distinct(id)');
INSERT INTO e (k, id) SELECT 1, generate_series(1, 2000);
SELECT aim_flush('m');
SELECT * FROM damage(100);

-- The standard error, at sizes around the change from a list to registers and far beyond it
TRUNCATE m;
INSERT INTO e (k, id)
SELECT n + run, (n + run) * 100000::bigint + i
FROM unnest('{900,1200,10000}'::int[]) n, generate_series(0, 39) run, generate_series(1, n) i;
SELECT k / 100 * 100 AS n, round(100 * sqrt(avg((ids::numeric / (k / 100 * 100) - 1) ^ 2)), 1) AS percent
FROM m GROUP BY 1 ORDER BY 1;

-- Space is bounded, and counted
CALL attribute('m', 'median', 'approx_percentile(x, 0.5)');
SET aim.max_profile_size = '16kB';
INSERT INTO e (k, id, x) SELECT 1, i, 1 + i % 100 FROM generate_series(1, 100000) i;
SELECT attempt('INSERT INTO e (k, x) SELECT 1, 1.1 ^ i FROM generate_series(1, 1000) i');
RESET aim.max_profile_size;
SELECT ids, median::float4 FROM m WHERE k = 1;

-- The ends of float8
TRUNCATE m;
INSERT INTO e (k, x)
SELECT k, unnest(xs) FROM (VALUES (1, '{NULL}'::float8[]), (2, '{-0}'), (3, '{NaN,NaN,Infinity}'),
    (4, '{NaN,Infinity,1}'), (5, '{-Infinity,-1}'), (6, '{1.7976931348623157e308}'), (7, '{-5e-324}')) v (k, xs);
SELECT k, ids, median FROM m ORDER BY k;

-- Campaigns
TRUNCATE m;
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'ids = 3 AND median > 15');
SELECT i, attributes->'ids' AS ids, (attributes->'median')::float4 AS median
FROM generate_series(1, 5) i, aim_ingest(ROW(NULL, 1, i, i * 10, NULL, NULL, NULL)::e);

-- Equal values count once, and those that the server's hashes confuse do not
CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE TYPE pair AS (mood mood, n numeric);
CREATE DOMAIN positive AS numeric CHECK (VALUE > 0);
CREATE FUNCTION counts(type regtype, VARIADIC items text[]) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('CREATE TABLE t (v %s)', type);
    PERFORM aim_add_attribute(aim_create_matrix('tm', 't', '()'), 'n', 'approx_count_distinct(v)', 'lifetime');
    EXECUTE format('INSERT INTO t SELECT unnest($1)::%s', type) USING items;
    result := format('%s: %s of %s', type, (SELECT n FROM tm), (SELECT count(DISTINCT v) FROM t));
    DROP TABLE tm, t;
    RETURN result;
END $$;
SELECT unnest(ARRAY[
    counts('numeric', '2.5', '2.50', '-2.5', '0', '0.0', 'NaN', 'Infinity'),
    counts('float8', '0', '-0', 'NaN', '-NaN'), counts('interval', '2 days', '48 hours', '1 day'),
    counts('bool', 't', 'f', 'f'), counts('bpchar', 'a', 'a ', 'b'), counts('mood', 'sad', 'glad', 'sad'),
    counts('int8[]', '{0}', '{4294967297}', '{NULL}', '{}', '[0:0]={0}', '{0}'),
    counts('positive[]', '{1}', '{1.0}'), counts('pair', '(sad,1)', '(sad,1.0)', '(sad,-1)', '(,1)'),
    counts('numrange', '[1,2)', '[1.0,2)', '[-1,2)', '[1,2]', '(,)', 'empty'),
    counts('nummultirange', '{[1,2)}', '{[1.0,2)}', '{}'),
    counts('jsonb', '{"a": 1}', '{"a": 1.0}', '{"a": -1}', '1', '[1]', '"1"', 'true', 'false', 'null')]);

-- A sketch knows an enum's values by their labels
ALTER TABLE e ADD mood mood;
CALL attribute('m', 'moods', 'approx_count_distinct(mood)');
ALTER TYPE mood RENAME VALUE 'sad' TO 'blue';

\i sql/include/end.sql
