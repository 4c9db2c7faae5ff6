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

CREATE TABLE seeds AS
SELECT lo_from_bytea(0, input) AS object, format('../corpus/%s/%s', target, md5(input)) AS path
FROM (SELECT 'window', convert_to(w, 'UTF8') FROM windows
      UNION ALL SELECT 'state_text', convert_to(state::text, 'UTF8') FROM states
      UNION ALL SELECT 'state_binary', aim_state_send(state) FROM states) s (target, input);

SELECT count(lo_export(object, path)) FROM seeds;
