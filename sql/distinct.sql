--
-- count(DISTINCT)
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql
\i sql/include/damage.sql

SELECT setseed(0.27);
CREATE TYPE mood AS ENUM ('sad', 'calm', 'glad');
CREATE TABLE events (arrival serial, ts timestamptz, k int, id bigint, x float8, free numeric, note text,
                     mood mood, doc json);
CREATE TABLE e (LIKE events) USING aim_stream;
CREATE TABLE shuffled (LIKE events) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event'),
       aim_create_matrix('twin', 'shuffled', 'k', 'ts', clock => 'event');

-- What is refused
SELECT attempt_each($$SELECT aim_add_attribute('m', 'a', %L, 'lifetime')$$, 'count(DISTINCT doc)',
    'count(DISTINCT ARRAY[doc])', 'count(DISTINCT k::regclass)', 'count(DISTINCT (k, id))',
    'count(DISTINCT k, id)');
SELECT attempt($$CALL attribute('m', 'a', 'count(DISTINCT k)', 'half-life 1 hour')$$);

-- Each attribute, and which events its window covers at the time "r"
CREATE TABLE attributes AS
SELECT c.name || '_' || w.name AS name, call, over::aim_window, covers
FROM (VALUES ('ids', 'count(DISTINCT id)'), ('xs', 'count(DISTINCT x)'), ('frees', 'count(DISTINCT free)'),
             ('notes', 'count(DISTINCT note) FILTER (WHERE id > 0)'), ('moods', 'count(DISTINCT mood)'),
             ('flags', 'count(DISTINCT x IS NULL)')) c (name, call),
     (VALUES ('ever', 'lifetime', 'true'),
             ('day', 'tumbling 1 day', $$ts >= date_trunc('day', r)$$),
             ('steps', 'stepwise 12 hours step 1 hour', $$ts >= date_trunc('hour', r) - interval '11 hours'$$),
             ('slide', 'sliding 15 hours', $$ts > r - interval '15 hours'$$),
             ('last3', 'last 3 events', 'age <= 3'),
             ('last1500', 'last 1500 events', 'age <= 1500'),
             ('group', 'tumbling 70 events', '(nth - 1) / 70 = (total - 1) / 70')) w (name, over, covers);
SELECT count(aim_add_attribute('m', name, call, over)) FROM attributes;
SELECT count(aim_add_attribute('twin', name, call, over)) FROM attributes WHERE over::text !~ 'events';
SELECT name, expression FROM aim_attributes WHERE matrix = 'm'::regclass AND name ~ 'slide';

CREATE FUNCTION wrong(clock timestamptz) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    a record;
BEGIN
    PERFORM set_config('aim.clock', clock::text, true);
    FOR a IN TABLE attributes LOOP
        RETURN QUERY EXECUTE format(
            'SELECT concat_ws('' '', %1$L, k, m.%1$I, want)
             FROM m, greatest(last_event_at, $1) r,
                  LATERAL (SELECT %2$s AS want FROM ranked e WHERE e.k = m.k AND %3$s) w
             WHERE m.%1$I IS DISTINCT FROM want', a.name, a.call, a.covers) USING clock;
    END LOOP;
    RETURN QUERY SELECT 'stored ' || c FROM compare('TABLE m_stored', 'TABLE m') c WHERE missing + extra > 0;
    RETURN QUERY SELECT 'shuffled ' || c
    FROM (SELECT 'SELECT k, ' || string_agg(name, ', ') FROM attributes WHERE over::text !~ 'events') q (q),
         compare(q || ' FROM twin', q || ' FROM m') c WHERE missing + extra > 0;
END $$;

-- Profiles of very different sizes, with late, tied and NULL values
INSERT INTO events (ts, k, id, x, free, note, mood)
SELECT timestamptz '2024-03-01' + (i * 2400 / n - roll(0, 20) * pick(1, 1, 60)) * interval '1 minute', k,
       pick(NULL, roll(-3000, 3000), i, 9223372036854775807, -9223372036854775808, roll(1, 9000)),
       pick(NULL, '0', '-0', 'NaN', roll(1, 50)::float8), round(roll(-400, 400) / 2.0, roll(1, 3)),
       pick(NULL, '', 'n' || roll(1, 3000), 'n' || i), pick(NULL, 'sad', 'calm', 'glad'::mood)
FROM (VALUES (1, 1), (2, 12), (3, 700), (4, 6000)) p (k, n), generate_series(1, n) i;
CREATE TABLE ranked AS
SELECT *, row_number() OVER (PARTITION BY k ORDER BY ts DESC, arrival DESC) AS age,
       row_number() OVER (PARTITION BY k ORDER BY arrival) AS nth, count(*) OVER (PARTITION BY k) AS total
FROM events;

-- Every batch is first tried with other values, which must leave no trace in the nodes it shares.
DO $$
BEGIN
    FOR batch IN 0 .. 33 LOOP
        BEGIN
            INSERT INTO e SELECT arrival, ts + interval '5 hours', k, id / 2, -x, free + 1, note || '!'
            FROM events WHERE arrival / 200 = batch;
            RAISE SQLSTATE 'UNDO0';
        EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
        END;
        INSERT INTO e SELECT * FROM events WHERE arrival / 200 = batch ORDER BY arrival;
        COMMIT;
    END LOOP;
END $$;
INSERT INTO shuffled SELECT * FROM events ORDER BY random();
SELECT aim_flush('m');
SELECT clock, wrong(clock)
FROM unnest('{2024-03-01, 2024-03-02 17:00, 2024-03-03 02:30, 2024-03-09}'::timestamptz[]) clock;
SET aim.clock = '2024-03-02 20:00';
SELECT k, ids_ever, xs_day, frees_steps, notes_slide, moods_last3, ids_last1500, ids_group FROM m ORDER BY k;

-- Damaged bytes
DELETE FROM m WHERE k <> 2;
SELECT aim_flush('m');
SELECT * FROM damage(800);
RESET aim.clock;
DROP TABLE m, twin;

-- Values count towards a profile's size until they leave, and a statement that fails counts none
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event');
CALL attribute('m', 'notes', 'count(DISTINCT note)', 'sliding 100 seconds');
CREATE PROCEDURE add_notes(low int, high int, gap interval) LANGUAGE sql AS $$
    INSERT INTO e (arrival, ts, k, note)
    SELECT i, timestamptz '2024-03-01' + i * gap, 1, repeat('x', 100) || i FROM generate_series(low, high) i
$$;
SET aim.max_profile_size = '32kB';
SELECT attempt($$CALL add_notes(1, 300, '0')$$);
CALL add_notes(1, 20000, '1 second');
RESET aim.max_profile_size;
SELECT notes FROM m;

-- Campaigns
TRUNCATE m;
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'notes = 2');
SELECT i, attributes
FROM (VALUES (0, 'a'), (10, 'a'), (20, 'b'), (30, 'c'), (115, 'c'), (120, 'c')) v (i, note),
     aim_ingest(ROW(i, timestamptz '2024-03-01' + i * interval '1 second', 1, NULL, NULL, NULL, note, NULL, NULL)::e);

-- Equality is the type's own, also among values that have one hash
CREATE TABLE t (ts timestamptz, span interval, name char(3), doc jsonb) USING aim_stream;
SELECT aim_create_matrix('tm', 't', '()', 'ts', clock => 'event');
SELECT count(aim_add_attribute('tm', c, format('count(DISTINCT %s)', c), 'sliding 3 days'))
FROM unnest('{span,name,doc}'::text[]) c;
INSERT INTO t VALUES ('2024-02-01', '2 days', 'a', '[1]'), ('2024-02-01', '48 hours', 'a ', '[1.0]');
SELECT span, name, doc FROM tm;
CREATE VIEW twins AS SELECT i, i * interval '4294.967297 seconds' AS span FROM generate_series(1, 6) i;
SELECT count(DISTINCT interval_hash_extended(span, 0)) AS hashes FROM twins;
INSERT INTO t SELECT timestamptz '2024-03-01' + i * interval '1 day', span FROM twins;
SELECT span FROM tm;
INSERT INTO t SELECT '2024-03-07', span FROM twins, generate_series(1, 2);
SELECT span FROM tm;

\i sql/include/end.sql
