--
-- Sessions, delayed windows and the aggregates that hold values: their edges, odd values, and refusals
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql
SELECT setseed(0.23);

SELECT w::aim_window FROM unnest(ARRAY[
    'SESSION 1800 s', 'sliding 1 day delay 1 week', 'tumbling 1 week delay 14 days',
    'tumbling 1 month delay 1 year', 'tumbling 1 day from 2024-01-01 06:00 delay 2 days']) w;
SELECT attempt_each('SELECT %L::aim_window',
    'session', 'session 0 s', 'session 1 month', 'session 3 events', 'sliding 1 day delay', 'sliding 1 day delay 0 s',
    'tumbling 2 days delay 3 days', 'tumbling 1 day delay 1 month', 'tumbling 3 events delay 3 events',
    'lifetime delay 1 day');

-- Names and values that need quoting, through the log and the state table
CREATE TABLE "E v" ("K" int, ts timestamptz, "a ""b""" text, "Rank" numeric, code varchar(9), doc json, list int[],
                    spot point) USING aim_stream;
SELECT aim_create_matrix('"M m"', '"E v"', '"K"', 'ts', clock => 'event');
SELECT count(aim_add_attribute('"M m"', quote_ident(name), expression, 'session 1 hour')) FROM (VALUES
    ('All, "in" order', 'array_agg("a ""b""")'), ('Seen', 'array_agg(DISTINCT "a ""b""")'),
    ('Top', 'top_k("a ""b""", 4)'), ('Mode', 'mode("a ""b""")'), ('Least', 'min("a ""b""")'),
    ('Best', 'arg_max("a ""b""", "Rank")'), ('codes', 'array_agg(DISTINCT code)'),
    ('ranks', 'array_agg(DISTINCT "Rank")')) v (name, expression);
CREATE TABLE sent AS
SELECT 1 AS "K", timestamptz '2024-01-01' + i * interval '1 s' AS ts,
       pick('NULL', 'null', '', ' ', '{a,b}', 'it''s', '"', '\', E'a\nb', 'é', NULL) AS x,
       roll(1, 300) / 10.0 AS "Rank", 'c' || roll(1, 30) AS code
FROM generate_series(1, 60) i;
CREATE VIEW plain AS
SELECT array_agg(x ORDER BY ts), array_agg(DISTINCT x) AS seen,
       ARRAY(SELECT x FROM sent WHERE x IS NOT NULL GROUP BY x ORDER BY count(*) DESC, x LIMIT 4) AS top,
       mode() WITHIN GROUP (ORDER BY x), min(x),
       (SELECT x FROM sent ORDER BY "Rank" DESC, ts LIMIT 1)
FROM sent WHERE x IS NOT NULL;

-- A set that is only searched gives what the whole set does.
INSERT INTO aim_campaign (matrix, name, condition) VALUES
    ('"M m"', 'known', $$event."a ""b""" = ANY (old."Seen")$$),
    ('"M m"', 'new', $$event."a ""b""" <> ALL (old."Seen")$$),
    ('"M m"', 'unknown', $$(event."a ""b""" = ANY (old."Seen")) IS NULL$$),
    ('"M m"', 'code', 'event.code = ANY (old.codes)'),
    ('"M m"', 'rank', 'event."Rank" = ANY (old.ranks) AND cardinality(old.ranks) > 20');
INSERT INTO "E v" TABLE sent ORDER BY ts;
SELECT * FROM compare('SELECT campaign, event_time FROM aim_firing', $$
    SELECT campaign, ts
    FROM sent e,
         LATERAL (SELECT ARRAY(SELECT x FROM sent WHERE ts < e.ts AND x IS NOT NULL) AS seen,
                         ARRAY(SELECT code FROM sent WHERE ts < e.ts) AS codes,
                         ARRAY(SELECT DISTINCT "Rank" FROM sent WHERE ts < e.ts) AS ranks) old,
         LATERAL (VALUES ('known', x = ANY (seen)), ('new', x <> ALL (seen)), ('unknown', (x = ANY (seen)) IS NULL),
                         ('code', code = ANY (codes)),
                         ('rank', "Rank" = ANY (ranks) AND cardinality(ranks) > 20)) c (campaign, matches)
    WHERE matches$$);
SELECT campaign, count(*), bool_and(attributes = '{}') AS left_out FROM aim_firing GROUP BY 1 ORDER BY 1;

\set columns '"All, ""in"" order", "Seen", "Top", "Mode", "Least", "Best"'
SELECT * FROM compare(format('SELECT %s FROM "M m"', :'columns'), 'TABLE plain');
SELECT aim_flush('"M m"');
SELECT * FROM compare(format('SELECT %s FROM "M m_stored"', :'columns'), 'TABLE plain');
SELECT aim_verify('"M m"');

-- A session is over once its pause is reached.
SET aim.clock = '2024-01-01 01:00:59.999999';
SELECT "Mode" IS NOT NULL AS is_open FROM "M m";
SET aim.clock = '2024-01-01 01:01';
SELECT :columns FROM "M m";
RESET aim.clock;

SELECT attempt_each($$SELECT aim_add_attribute('"M m"', 'bad', %L, 'lifetime')$$,
    'bool_or("Rank")', 'min(doc)', 'max(spot)', 'arg_min(code)', 'arg_max(code, doc)', 'array_agg(list)',
    'array_agg(DISTINCT doc)', 'array_agg(code ORDER BY ts)', 'mode(doc)', 'top_k(code)', 'top_k(code, 0)',
    'top_k(code, 10001)', 'top_k(code, "K")', 'top_k(code, 2.5)', 'top_k(code, 0.6::real)', 'top_k(code, 4 / 2.0)');
SELECT attempt_each($$SELECT aim_add_attribute('"M m"', 'bad', %L, 'half-life 1 day')$$, 'mode(code)');
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('"M m"', 'bad', 'true', %L)$$,
    'session 1 hour', 'sliding 1 day delay 1 day');

-- A late event joins the sessions on both sides of it, and is judged by its own.
CREATE TABLE clicks (k int, ts timestamptz) USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('visits', 'clicks', 'k', 'ts', clock => 'event', lateness => '2 hours'),
                         'n', 'count(*)', 'session 30 minutes');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('visits', 'each', 'n > 0');
SELECT event_time::time, attributes FROM aim_ingest(ARRAY(
    SELECT ROW(1, date '2024-01-01' + t)::clicks
    FROM unnest('{10:00,10:10,10:40,11:30,10:20,11:05,09:30,09:00,09:45}'::time[]) t));
SELECT n FROM visits;

\i sql/include/end.sql
