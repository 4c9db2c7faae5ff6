\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql
SELECT setseed(0.31);

-- Events that are late, tied and partly NULL, around a change to summer time.  Key 1 has enough
-- of them for trees with inner nodes, and key 4 has only NULLs.
CREATE TABLE events (id serial, k int, part int, t timestamptz,
                     i int, b bigint, n numeric, r real, f float8);
CREATE TABLE windows (name text, w aim_window, covers text);
INSERT INTO windows VALUES
    ('whole', 'lifetime', 'true'),
    ('daily', 'tumbling 1 day', 'day = today'),
    ('steps', 'stepwise 3 days step 1 day', 'day > today - 3'),
    ('moving', 'sliding 50 hours', $$age < '50 hours'$$),
    ('newest', 'last 70 events', 'newness <= 70'),
    ('counted', 'tumbling 7 events', '(arrival - 1) / 7 = (total - 1) / 7'),
    ('fading', 'half-life 1 day', 'true'),
    ('visit', 'session 2 hours', $$session = 0 AND idle < '2 hours'$$),
    ('earlier', 'sliding 1 day delay 20 hours', $$age >= '20 hours' AND age < '44 hours'$$),
    ('prior', 'tumbling 1 day delay 2 days', 'day = today - 2');
CREATE TABLE cases AS
SELECT name, w, covers, fn, col
FROM windows, unnest('{count,sum,avg,stddev,min,max,first,last,mode}'::text[]) fn,
     unnest('{i,b,n,r,f}'::text[]) col
WHERE name <> 'fading' OR fn IN ('count', 'sum', 'avg');
SELECT count(aim_create_matrix(name, 'events', 'k', 't', 'Europe/Zurich', lateness => '5 days')) FROM windows;
SELECT count(aim_add_attribute(name::regclass, fn || '_' || col, format('%s(%s)', fn, col), w))
FROM cases;

INSERT INTO events (k, part, t, i, b, n, r, f)
SELECT pick(1, 1, 1, 1, 1, 1, 2, 2, 3), roll(1, 5),
       timestamptz '2024-03-28' + roll(0, 300) * interval '20 minutes',
       pick(roll(-99, 99), roll(-99, 99), 2147483647, NULL),
       pick(roll(-99, 99), 9223372036854775807, -9223372036854775807 - 1, NULL),
       pick(roll(-999, 999) / 100.0, roll(1, 9) * 1e20, NULL),
       pick(roll(-99, 99) / 4.0, NULL), pick(random() * 1000, random(), NULL)
FROM generate_series(1, 400);
INSERT INTO events (k, part, t) VALUES (4, 1, '2024-03-30'), (4, 2, '2024-03-31');

CREATE TABLE clocks AS
SELECT unnest('{2024-01-01, 2024-04-01 12:00, 2024-04-01 22:00, 2024-04-03, 2025-01-01}'
              ::timestamptz[]) AS clock;

-- Each way to make the states of all cases, as a query with a place for the input column.
CREATE TABLE states (way text, name text, fn text, col text, k int, state aim_state);
CREATE PROCEDURE make_states(way text, query text) LANGUAGE plpgsql AS $$
BEGIN
    FOR c IN 1..5 LOOP
        EXECUTE format('INSERT INTO states
                        WITH e AS (SELECT *, %I AS x FROM cases, events WHERE col = %1$L)
                        SELECT %2$L, name, fn, %1$L, k, state FROM (%3$s) s',
                       substr('ibnrf', c, 1), way, query);
    END LOOP;
END $$;
CREATE FUNCTION extend(s aim_state, fn text, x anyelement, t timestamptz, w aim_window)
RETURNS aim_state LANGUAGE plpgsql AS $$
BEGIN
    IF s IS NULL THEN
        RETURN (SELECT aim_state_agg(fn, x, t, w, 'Europe/Zurich'));
    END IF;
    RETURN aim_state_add(s, x, t);
END $$;
CREATE AGGREGATE add_each(text, anyelement, timestamptz, aim_window)
    (SFUNC = extend, STYPE = aim_state);
CREATE AGGREGATE merge_each(aim_state) (SFUNC = aim_state_merge, STYPE = aim_state);

CALL make_states('aggregated', $$
    SELECT name, fn, k, aim_state_agg(fn, x, t, w, 'Europe/Zurich' ORDER BY id) AS state
    FROM e GROUP BY 1, 2, 3 $$);
CALL make_states('added', $$
    SELECT name, fn, k, add_each(fn, x, t, w ORDER BY id) AS state
    FROM e WHERE k > 1 GROUP BY 1, 2, 3 $$);
-- Only ties need to keep their order.
CALL make_states('shuffled', $$
    SELECT name, fn, k, aim_state_agg(fn, x, t, w, 'Europe/Zurich'
                                      ORDER BY md5(extract(epoch FROM t)::text), id) AS state
    FROM e WHERE name <> 'counted' GROUP BY 1, 2, 3 $$);
-- Stretches of the arrival order, and then a random split that keeps ties together.
CALL make_states('merged in turn', $$
    SELECT name, fn, k, merge_each(state ORDER BY stretch) AS state
    FROM (SELECT name, fn, k, id / 90 AS stretch,
                 aim_state_agg(fn, x, t, w, 'Europe/Zurich' ORDER BY id) AS state
          FROM e WHERE name <> 'counted' GROUP BY 1, 2, 3, 4) p GROUP BY 1, 2, 3 $$);
UPDATE events e SET part = (SELECT min(part) FROM events WHERE (k, t) = (e.k, e.t));
CALL make_states('merged at random', $$
    SELECT name, fn, k, aim_state_merge(state ORDER BY random()) AS state
    FROM (SELECT name, fn, k, aim_state_agg(fn, x, t, w, 'Europe/Zurich' ORDER BY id) AS state
          FROM e WHERE name <> 'counted' GROUP BY 1, 2, 3, part) p GROUP BY 1, 2, 3 $$);

-- What the matrices say, and what plain SQL does.
CREATE TABLE answers (oracle text, name text, fn text, col text, k int, clock timestamptz,
                      answer numeric);
CREATE VIEW placed AS
SELECT *, (t AT TIME ZONE 'Europe/Zurich')::date AS day,
       (read_at AT TIME ZONE 'Europe/Zurich')::date AS today, read_at - t AS age,
       read_at - max(t) OVER (PARTITION BY k, clock) AS idle,
       count(*) FILTER (WHERE pause >= '2 hours') OVER (PARTITION BY k, clock ORDER BY newness) AS session
FROM (SELECT *, greatest(clock, max(t) OVER p) AS read_at, count(*) OVER p AS total,
             row_number() OVER (p ORDER BY id) AS arrival,
             row_number() OVER (p ORDER BY t DESC, id DESC) AS newness,
             lag(t) OVER (p ORDER BY t DESC, id DESC) - t AS pause
      FROM events, clocks WINDOW p AS (PARTITION BY k, clock)) e;
DO $$
DECLARE
    win windows;
    at timestamptz;
BEGIN
    FOR win IN TABLE windows LOOP
        FOR at IN TABLE clocks LOOP
            PERFORM set_config('aim.clock', at::text, true);
            EXECUTE format($q$
                INSERT INTO answers
                SELECT 'matrix', name, fn, col, k, $1, (to_jsonb(m) ->> (fn || '_' || col))::numeric
                FROM %I m, cases WHERE name = %1$L $q$, win.name) USING at;
        END LOOP;
        EXECUTE format($q$
            INSERT INTO answers
            SELECT 'plain', %L, fn, col, k, clock, answer
            FROM (SELECT col, k, clock,
                         ARRAY[coalesce(sum(weight), 0), coalesce(sum(x * weight), 0),
                               sum(x * weight) / sum(weight), stddev(x * 1.00000000),
                               min(x), max(x),
                               (array_agg(x ORDER BY t, id) FILTER (WHERE x IS NOT NULL))[1],
                               (array_agg(x ORDER BY t DESC, id DESC)
                                    FILTER (WHERE x IS NOT NULL))[1],
                               mode() WITHIN GROUP (ORDER BY x)] AS results
                  FROM (SELECT *, CASE WHEN %s THEN input END AS x
                        FROM placed, unnest('{i,b,n,r,f}'::text[],
                                            ARRAY[i, b, n, r::numeric, f::numeric]) c (col, input)
                       ) e,
                       LATERAL (SELECT CASE WHEN x IS NOT NULL THEN %s END) w (weight)
                  GROUP BY 1, 2, 3) g,
                 unnest('{count,sum,avg,stddev,min,max,first,last,mode}'::text[], results) u (fn, answer)
            $q$, win.name, win.covers,
            CASE win.name WHEN 'fading' THEN '(0.5::float8 ^ (date_part(''epoch'', age) / 86400))'
                          ELSE '1' END || '::numeric');
    END LOOP;
END $$;

-- Results that are floats have 15 digits as numeric.  The others must be exact.
SELECT way, oracle, count(*) AS compared, count(*) FILTER (WHERE answer <> 0) AS telling,
       count(*) FILTER (WHERE (got IS NULL) <> (answer IS NULL)
                           OR abs(got - answer) > tolerance * abs(answer)) AS wrong
FROM states JOIN answers USING (name, fn, col, k), aim_state_value(state, clock) got,
     LATERAL (SELECT CASE WHEN name = 'fading' OR fn IN ('avg', 'stddev') OR col = 'f'
                          THEN 1e-11 ELSE 0 END) t (tolerance)
GROUP BY 1, 2 ORDER BY 1, 2;

-- Both external forms give back the same bytes.  COPY is the only way to a receive function.
SELECT count(*), count(*) FILTER (WHERE aim_state_send(state::text::aim_state)
                                        <> aim_state_send(state)) AS changed
FROM states WHERE way = 'aggregated';
SELECT current_setting('data_directory') || '/pg_stat_tmp/aim_state.bin' AS file \gset
CREATE TABLE received (state aim_state);
COPY (SELECT state FROM states WHERE way = 'aggregated') TO :'file' (FORMAT binary);
COPY received FROM :'file' (FORMAT binary);
SELECT * FROM compare('SELECT state::text FROM received',
                      $$SELECT state::text FROM states WHERE way = 'aggregated'$$);

-- The forms themselves must not change: they are in tables and dumps.
CREATE FUNCTION one(fn text, x anyelement, w aim_window DEFAULT 'lifetime',
                    t timestamptz DEFAULT '2000-01-01', zone text DEFAULT 'UTC')
RETURNS aim_state LANGUAGE sql AS $$ SELECT aim_state_agg(fn, x, t, w, zone) $$;
SELECT unnest(ARRAY[one('COUNT', 'x'::text, 'tumbling 2 events'), one('sum', 5::smallint),
                    one('avg', 1.5, 'sliding 60 min', zone => 'asia/tokyo'),
                    one('stddev', 2::real), one('max', 5, 'last 2 events'),
                    one('last', 1.5), one('sum', 2::float8, 'half-life 1 day')]);
SELECT aim_state_send(one('sum', 5));

-- NULLs: a row without a time is no event, one without a value is, and no events make no state.
SELECT aim_state_agg('sum', 1, now(), 'lifetime', 'UTC') AS no_rows FROM events WHERE false;
SELECT one('sum', 1, t => NULL) AS no_time, aim_state_add(NULL, 1, now()) AS add_to_null,
       aim_state_merge(NULL, NULL) AS merge_nulls, aim_state_value(NULL) AS null_state,
       aim_state_value(one('sum', 1), NULL) AS null_clock;
SELECT aim_state_value(s) FROM one('sum', 5, 'last 1 event') five,
     unnest(ARRAY[aim_state_add(five, 1, NULL), aim_state_merge(five, NULL),
                  aim_state_merge(NULL, five), aim_state_add(five, NULL::int, '2001-01-01')]) s;
SELECT aim_state_value(aim_state_merge(s)) AS some, aim_state_merge(NULL::aim_state) AS none
FROM unnest(ARRAY[NULL, one('sum', 1), NULL, one('sum', 2::bigint)]) s;

-- Special values leave no trace, and other types are cast as in a function call.
SELECT x, aim_state_value(s, '-infinity') AS inside, aim_state_value(s, '2000-01-01 01:00') AS gone
FROM unnest('{NaN,Infinity,-Infinity}'::float8[]) x,
     aim_state_add(one('sum', x, 'sliding 1 hour'), 2, '2000-01-01 00:30') s;
CREATE DOMAIN amount AS numeric(6, 2);
SELECT aim_state_value(aim_state_add(aim_state_add(aim_state_add(s, 1::smallint, now()), 2, now()),
                                     4::bigint, now()))
FROM unnest(ARRAY[one('sum', 8), one('sum', 8.5::amount), one('sum', 8.5::real),
                  aim_state_add(one('sum', 8::real), 0.5, now()),
                  aim_state_add(one('sum', 8::float8), 0.5::amount, now()),
                  aim_state_add(one('sum', 8::float8), 0.5::real, now())]) s;

-- As a window function, the state is read after each row and goes on.
SELECT aim_state_value(aim_state_agg('sum', x::numeric, to_timestamp(x), 'last 2 events', 'UTC')
                       OVER (ORDER BY x)) FROM generate_series(1, 4) x;

-- Memory follows the window, not the number of rows.
CREATE FUNCTION aggregate_bytes() RETURNS numeric LANGUAGE sql VOLATILE AS $$
    SELECT sum(total_bytes) FROM pg_backend_memory_contexts WHERE name = 'ExprContext'
$$;
SELECT aim_state_value(aim_state_agg('sum', x::numeric, to_timestamp(x), 'sliding 100 seconds',
                                     'UTC'), '-infinity'),
       max(CASE x WHEN 30000 THEN aggregate_bytes() END) -
           max(CASE x WHEN 1000 THEN aggregate_bytes() END) < 100000 AS flat
FROM generate_series(1, 30000) x;

-- Errors
SELECT attempt_each('SELECT %s',
    $$one('median', 1)$$, $$one('sum', 'x'::text)$$, $$one('min', 1, 'half-life 1 day')$$,
    $$one(NULL, 1)$$, $$one('sum', 1, NULL)$$, $$one('sum', 1, zone => NULL)$$,
    $$one('sum', 1, zone => '+02')$$, $$one('sum', 1, t => 'infinity')$$,
    $$aim_state_agg(f, 1, now(), 'lifetime', 'UTC') FROM unnest('{min,max}'::text[]) f$$,
    $$aim_state_agg('sum', 1, now(), 'lifetime', z) FROM unnest('{UTC,Japan}'::text[]) z$$,
    $$aim_state_add(one('sum', 1), 1.5, now())$$,
    $$aim_state_add(one('sum', 1), 1, '-infinity')$$,
    $$aim_state_add(one('sum', 1e308::float8), 1e308, now())$$,
    $$aim_state_value(one('sum', 1), 'infinity')$$,
    $$aim_state_merge(one('sum', 1), one('avg', 1))$$,
    $$aim_state_merge(one('sum', 1), one('sum', 1.0))$$,
    $$aim_state_merge(one('sum', 1), one('sum', 1, 'last 1 event'))$$,
    $$aim_state_merge(one('sum', 1), one('sum', 1, zone => 'Japan'))$$,
    $$aim_state_merge(s, s) FROM one('sum', 1, 'tumbling 2 events') s$$);
SELECT aim_state_agg('array_agg', 1, now(), 'lifetime', 'UTC');
SELECT aim_state_value(aim_state_agg('approx_count_distinct', i, t, 'sliding 1 day', 'UTC'), '-infinity'),
       count(DISTINCT i) FILTER (WHERE t > (SELECT max(t) - interval '24 hours' FROM events))
FROM events;
SELECT aim_state_merge(s) FROM unnest(ARRAY[one('sum', 1), one('sum', 1.0)]) s;
WITH RECURSIVE doubled (n, s) AS (
    SELECT 0, one('count', 1) UNION ALL SELECT n + 1, aim_state_merge(s, s) FROM doubled)
SELECT max(n) FROM doubled;

CREATE FUNCTION refusal(input text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    RETURN 'reads ' || aim_state_value(input::aim_state, '-infinity');
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RETURN SQLSTATE || ' ' || coalesce(nullif(detail, ''), SQLERRM);
END $$;
SELECT what, refusal(input) FROM (VALUES
    ('sound', 'count(any);lifetime;UTC;010005020000'),
    ('empty', ''),
    ('odd digits', 'count(any);lifetime;UTC;0'),
    ('not hex', 'count(any);lifetime;UTC;zz'),
    ('no zone', 'count(any);lifetime;010005020000'),
    ('wrong type', 'sum(any);lifetime;UTC;010005020000'),
    ('unknown type', 'sum(text);lifetime;UTC;010005020000'),
    ('wrong window', 'count(any);forever;UTC;010005020000'),
    ('wrong zone', 'count(any);lifetime;Mars;010005020000'),
    ('other format', 'count(any);lifetime;UTC;020005020000'),
    ('cut short', 'count(any);lifetime;UTC;010005'),
    ('too long', 'count(any);lifetime;UTC;01000502000000'),
    ('negative count', 'count(any);lifetime;UTC;010005010000'),
    ('unknown cell', 'count(any);lifetime;UTC;010009020000'),
    ('campaign mark', 'count(any);lifetime;UTC;0100050200010100'),
    ('no event', 'count(any);lifetime;UTC;01ffffffffffffffffff0105020000'),
    ('no period', 'count(any);tumbling 1 day;America/Lima;01ffffffffffffffffff010000'),
    ('sound group', 'count(any);tumbling 2 events;UTC;0100050409040000'),
    ('overfull group', 'count(any);tumbling 2 events;UTC;0100050409060000'),
    ('sound tree', 'count(any);last 2 events;UTC;01000b060005020005020000'),
    ('overfull tree', 'count(any);last 1 event;UTC;01000b060005020005020000'),
    ('future entry', 'count(any);sliding 1 us;UTC;01000b030205020000'),
    ('expired entry', 'count(any);sliding 1 us;UTC;01000b030105020000'),
    ('short numeric', 'sum(numeric);lifetime;UTC;01000b0200010000'),
    ('missing digit', 'sum(numeric);lifetime;UTC;01000b0800010000000000000000')
) v (what, input);

-- Mutated input is refused as bad data, or else is a value that works and reads back the same.
CREATE FUNCTION mutate(bytes bytea) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    at int := roll(1, length(bytes));
BEGIN
    RETURN CASE roll(1, 5)
        WHEN 1 THEN substr(bytes, 1, at - 1)
        WHEN 2 THEN overlay(bytes PLACING '' FROM at FOR roll(1, 3))
        WHEN 3 THEN overlay(bytes PLACING substr(bytes, roll(1, at), roll(1, 9)) FROM at FOR 0)
        WHEN 4 THEN set_byte(bytes, at - 1, pick(0, 1, 127, 128, 255))
        ELSE set_bit(bytes, roll(0, length(bytes) * 8 - 1), roll(0, 1)) END;
END $$;
CREATE FUNCTION mutate(string text) RETURNS text RETURN encode(mutate(string::bytea), 'escape');

CREATE FUNCTION try_input(form text, input bytea, file text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    s aim_state;
    w aim_window;
BEGIN
    IF form = 'window' THEN
        w := encode(input, 'escape');
        ASSERT w::text::aim_window = w;
        PERFORM aim_state_value(one('sum', 1, w, '2024-03-31', 'Europe/Zurich'), '2024-04-01');
        RETURN 'taken';
    ELSIF form = 'text' THEN
        s := encode(input, 'escape');
    ELSE
        EXECUTE format('COPY (SELECT %L::bytea) TO %L (FORMAT binary)', input, file);
        EXECUTE format('COPY received FROM %L (FORMAT binary)', file);
        DELETE FROM received RETURNING state INTO s;
    END IF;
    ASSERT s::text::aim_state::text = s::text;
    PERFORM aim_state_value(s, '2024-04-01'), aim_state_add(s, 1, '2024-04-01');
    RETURN 'taken';
EXCEPTION WHEN data_exception OR undefined_function THEN
    RETURN 'refused';
END $$;
TRUNCATE received;
SELECT setseed(0.32);
CREATE TABLE seeds AS
SELECT state, split_part(state::text, ';', 4) AS hex FROM states
WHERE way = 'aggregated' AND k = 3 ORDER BY name, fn, col;
CREATE TABLE mutants AS
SELECT 'binary' AS form, mutate(aim_state_send(state)) AS input FROM seeds, generate_series(1, 3)
UNION ALL SELECT 'text', convert_to(mutate(state::text), 'UTF8') FROM seeds, generate_series(1, 2)
UNION ALL SELECT 'text', replace(state::text, hex, encode(mutate(decode(hex, 'hex')), 'hex'))::bytea
          FROM seeds, generate_series(1, 6)
UNION ALL SELECT 'window', mutate(w::bytea)
          FROM (SELECT w::text FROM windows
                UNION ALL VALUES ('tumbling 1 quarter from 2024-01-31 06:00:00.5'),
                                 ('stepwise 1.5 h 30 min step 00:10')) w, generate_series(1, 200);
SELECT form, count(*), array_agg(DISTINCT try_input(form, input, :'file')) AS outcomes
FROM mutants GROUP BY 1 ORDER BY 1;

\i sql/include/end.sql
