-- Sets up the harness, and writes valid inputs to corpus/TARGET/ beside the data directory.

CREATE EXTENSION aim;

CREATE FUNCTION aim_fuzz(VARIADIC text[]) RETURNS int AS '$libdir/aim' LANGUAGE C STRICT;

CREATE TABLE windows AS SELECT unnest(ARRAY[
    'lifetime', 'tumbling 1 week from 2024-01-14T06:00:00.5', 'tumbling 1 quarter',
    'stepwise 4 days step 2 days', 'stepwise 1 year step 1 month', 'stepwise 3 h step 01:30',
    'sliding 1 day 1.5 hours', 'last 3 events', 'tumbling 3 events', 'half-life 90 min',
    'session 4 hours', 'sliding 6 hours delay 1 hour', 'tumbling 1 day delay 2 days']) AS w;

CREATE TABLE states AS
SELECT unnest(ARRAY[aim_state_agg(f, i, t, w::aim_window, 'UTC'),
                    aim_state_agg(f, i / 8.0, t, w::aim_window, 'Europe/Zurich'),
                    aim_state_agg(f, i::real, t, w::aim_window, 'UTC'),
                    aim_state_agg(f, i / 3::float8, t, w::aim_window, 'UTC')]) AS state
FROM windows, unnest('{count,sum,avg,stddev,min,max,first,last,mode,approx_count_distinct}'::text[]) f,
     generate_series(-1, 3) i, LATERAL (SELECT timestamptz '2000-01-02Z' + i * interval '5h') e (t)
WHERE w NOT LIKE 'half-life%' OR f IN ('count', 'sum', 'avg')
GROUP BY w, f;

CREATE TABLE patterns AS SELECT unnest(ARRAY[
    $$PATTERN (-> a{3} -> b) WITHIN '10 minutes' DEFINE a AS event.x < 2, b AS event.x > 5 AND event.w <> a.w MEASURES sum(a.x) AS s$$,
    $$PATTERN (a b* c? -> d{1,2} -> NOT "E") WITHIN '1 day' AFTER MATCH SKIP TO NEXT ROW
      DEFINE "E" AS avg(d.x * 1.5) > count(b.*) + old.a1 MEASURES first(a.w) f, ARRAY[min(c.ts), aim_now()] AS "t t"$$]) AS pattern;

CREATE TABLE events (k int, ts timestamptz, x int, w text) USING aim_stream;

SELECT aim_create_matrix('fuzzed', 'events', 'k', 'ts', clock => 'event');

SELECT aim_add_attribute('fuzzed', 'a' || row_number() OVER (), call, w::aim_window)
FROM unnest('{count(*),bool_or(x>1),min(w),"arg_max(w,x)",array_agg(w),array_agg(DISTINCT x),"top_k(w,2)"}'::text[]) call,
     unnest('{lifetime,session 1 hour,sliding 1 hour delay 1 hour,last 2 events}'::text[]) w;

INSERT INTO aim_campaign (matrix, name, pattern) SELECT 'fuzzed', md5(pattern), pattern FROM patterns;

INSERT INTO aim_campaign (matrix, name, condition, at_end_of, once_per) VALUES ('fuzzed', 'end', 'true', 'session 1 hour', 'lifetime');

INSERT INTO events SELECT k, timestamptz '2000-01-02Z' + i * interval '40 min' * k, i % 3, 'w' || i % 2
FROM generate_series(1, 3) k, generate_series(1, 4) i;

SELECT aim_flush('fuzzed');

CREATE TABLE seeds AS
SELECT lo_from_bytea(0, input) AS object, format('../corpus/%s/%s', target, md5(input)) AS path
FROM (SELECT 'window', convert_to(w, 'UTF8') FROM windows
      UNION ALL SELECT 'state_text', convert_to(state::text, 'UTF8') FROM states
      UNION ALL SELECT 'state_binary', aim_state_send(state) FROM states
      UNION ALL SELECT 'pattern', convert_to(pattern, 'UTF8') FROM patterns
      UNION ALL SELECT 'profile', body FROM fuzzed_aim_state) s (target, input);

SELECT count(lo_export(object, path)) FROM seeds;
