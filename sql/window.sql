--
-- The type aim_window
--

-- Every kind, and other ways to spell it
CREATE TABLE spellings (id serial, input text, w aim_window);
INSERT INTO spellings (input) VALUES
    ('lifetime'),
    ('tumbling 1 week'),
    ('stepwise 4 days step 2 days'),
    ('sliding 24 hours'),
    ('last 100 events'),
    ('tumbling 10 events'),
    ('half-life 10 minutes'),
    -- case, space and number
    ('  LifeTime  '),
    ('HALF-LIFE   1 HOURS'),
    ('last 1 events'),
    ('tumbling 2 day'),
    -- compound, abbreviated and fractional lengths
    ('sliding 1 hour 30 minutes'),
    ('sliding 90 min'),
    ('sliding 1h30m'),
    ('sliding 1.5 hrs'),
    ('sliding 01:30'),
    ('sliding 1 day 02:03:04.5'),
    ('sliding .25 s'),
    ('sliding 1 ms 1 us'),
    ('sliding 0.00000001000000000000000000000 hours'),
    ('tumbling 1 week 3 days'),
    ('tumbling 1 year 6 mons'),
    ('tumbling 1.5 years'),
    ('tumbling 1 quarter'),
    -- the largest unit that fits is written, but hours never become calendar days
    ('tumbling 3600 seconds'),
    ('tumbling 24 hours'),
    ('tumbling 168 hours'),
    ('tumbling 14 days'),
    ('tumbling 24 months'),
    -- here a day is 24 hours
    ('sliding 1 day'),
    ('sliding 1.5 days'),
    ('sliding 1 week'),
    ('half-life 720 hours'),
    -- the step decides whether a window follows the calendar
    ('stepwise 1 day step 1 hour'),
    ('stepwise 1 day 12 hours step 6 hours'),
    ('stepwise 48 hours step 1 day'),
    ('stepwise 1 year step 3 months'),
    -- origins
    ('tumbling 1 week from 2024-01-14'),
    ('tumbling 1 day FROM 2024-01-14 6:00'),
    ('tumbling 1 hour from 1969-12-31T23:59:59.250'),
    ('tumbling 1 month from 2024-01-31 00:00:00'),
    ('stepwise 2 years step 1 year from 2024-02-29'),
    ('tumbling 1 week from 2000-01-03'),
    ('tumbling 1 week from 2000-01-01'),
    ('tumbling 1 month from 2000-01-01'),
    ('tumbling 1 month from 2000-01-03'),
    -- limits
    ('tumbling 1 microsecond from 0001-01-01'),
    ('tumbling 1000 years from 9999-12-31 23:59:59.999999'),
    ('sliding 365250 days'),
    ('last 2147483647 events'),
    ('stepwise 2147483647 us step 1 us');
UPDATE spellings SET w = input::aim_window;
SELECT input, w FROM spellings ORDER BY id;

-- The text reads back as an equal window, and no setting changes it.
CREATE TABLE canonical AS SELECT id, w::text AS output FROM spellings;
SET DateStyle = 'German, DMY';
SET IntervalStyle = 'iso_8601';
SET TimeZone = 'Asia/Kathmandu';
SELECT input FROM spellings JOIN canonical USING (id)
WHERE output::aim_window <> w OR input::aim_window <> w OR w::text <> output;
RESET DateStyle;
RESET IntervalStyle;
RESET TimeZone;

-- Equality
SELECT a, b, a::aim_window = b::aim_window AS eq, a::aim_window <> b::aim_window AS ne
FROM (VALUES ('sliding 1 day', 'sliding 24 hours'),
             ('tumbling 1 day', 'tumbling 24 hours'),
             ('tumbling 1 week', 'tumbling 7 days'),
             ('tumbling 1 day', 'tumbling 1 month'),
             ('tumbling 1 week', 'tumbling 1 week from 2000-01-03'),
             ('tumbling 1 week', 'tumbling 1 week from 2000-01-10'),
             ('tumbling 1 day', 'stepwise 1 day step 1 day'),
             ('stepwise 4 days step 1 day', 'stepwise 4 days step 2 days'),
             ('last 5 events', 'tumbling 5 events'),
             ('sliding 1 hour', 'half-life 1 hour')) AS pairs (a, b);
SELECT w, count(*) FROM spellings GROUP BY w HAVING count(*) > 1 ORDER BY min(id);

-- Order
SELECT w::aim_window
FROM unnest('{sliding 2 hours, tumbling 1 month, last 9 events, tumbling 2 days, sliding 90 min,
              tumbling 1 day from 2024-01-01 06:00, lifetime, tumbling 1 day}'::text[]) w ORDER BY 1;
WITH ranked AS (SELECT w, dense_rank() OVER (ORDER BY w) AS n FROM spellings)
SELECT bool_and(ARRAY[a.w < b.w, a.w <= b.w, a.w = b.w, a.w >= b.w, a.w > b.w] =
                ARRAY[a.n < b.n, a.n <= b.n, a.n = b.n, a.n >= b.n, a.n > b.n]) AS agree
FROM ranked a, ranked b;

-- Wrong windows
CREATE FUNCTION refusals(VARIADIC inputs text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    input text;
    detail text;
    hint text;
BEGIN
    FOREACH input IN ARRAY inputs LOOP
        BEGIN
            RETURN NEXT 'ACCEPTED: ' || input::aim_window;
        EXCEPTION WHEN data_exception THEN
            GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
            RETURN NEXT concat_ws(E'\n    ', SQLSTATE || ' ' || SQLERRM, nullif(detail, ''), hint);
        END;
    END LOOP;
END
$$;
\pset format unaligned
\pset tuples_only on

-- syntax
SELECT refusals('', '1 day', 'tumblings 1 day', 'tumbling', 'tumbling day', 'last 100',
                'sliding 2 fortnights', 'sliding 1e3 seconds', 'sliding 1. hours',
                'sliding 1:5', 'sliding 1:05:5', 'sliding 1:05.5', 'stepwise 4 days',
                'stepwise 4 days step');
-- trailing junk
SELECT refusals('lifetime 1 day', 'sliding 1 hour ago', 'tumbling 4 days step 2 days',
                'sliding 1 day from 2024-01-14', 'tumbling 10 events from 2024-01-14');
-- too small
SELECT refusals('tumbling 0 days', 'last 0 events', 'stepwise 1 hour step 00:00',
                'half-life -1 hour', 'sliding 1 day -1 hour', 'sliding 0.0000001 seconds');
-- too large
SELECT refusals('tumbling 1000 years 1 month', 'sliding 365250 days 1 us',
                'sliding 9223372036854775807 weeks', 'sliding 9223372036854775807 us 1 ms',
                'sliding 18446744073709551617 us', 'sliding 99999999999999999999:00',
                'last 2147483648 events', 'stepwise 2147483648 us step 1 us');
-- units that do not go together
SELECT refusals('tumbling 1 day 12 hours', 'tumbling 1 day 24 hours', 'tumbling 1.5 days',
                'stepwise 3 days step 1 day 12 hours', 'tumbling 1 month 15 days',
                'tumbling 1.5 months', 'last 2.5 events', 'tumbling 10 events 1 hour',
                'sliding 1 hour 2 h', 'sliding 1 hour 00:30', 'sliding 01:00 30 min',
                'sliding 1:60', 'sliding 1:00:60');
-- units that do not suit the kind
SELECT refusals('sliding 1 month', 'half-life 1 year', 'sliding 10 events', 'last 24 hours',
                'stepwise 10 events step 5 events', 'stepwise 1 day step 5 events');
-- steps
SELECT refusals('stepwise 5 days step 2 days', 'stepwise 1 hour step 2 hours',
                'stepwise 36 hours step 1 day', 'stepwise 1 month step 1 day',
                'stepwise 60 days step 1 month');
-- origins
SELECT refusals(VARIADIC array_agg('tumbling 1 day from ' || origin))
FROM unnest(ARRAY['today', '10000-01-01', '2024/01/14', '2024-1-14', '2024-01', '2024-01-1',
                  '2024-01-14T', '2024-01-14 06', '2024-01-14 06:00+02', '0000-01-01',
                  '2024-00-01', '2024-13-01', '2024-01-00', '2023-02-29',
                  '2024-01-14 24:00']) AS origin;
\pset format aligned
\pset tuples_only off

-- Binary I/O
SELECT encode(aim_window_send('sliding 1 day'), 'escape');

\getenv builddir PG_ABS_BUILDDIR
\set file :builddir '/results/window.data'
CREATE TABLE received (id int, w aim_window);
COPY (SELECT id, w FROM spellings) TO STDOUT (FORMAT binary) \g :file
\set receive '\\copy received FROM ' :'file' ' (FORMAT binary)'
:receive
SELECT count(*) AS received, count(*) FILTER (WHERE r.w = s.w) AS equal
FROM received r FULL JOIN spellings s USING (id);

-- A bytea is sent as it is, so it can stand in for a damaged window.
COPY (SELECT 1, ''::bytea) TO STDOUT (FORMAT binary) \g :file
:receive
COPY (SELECT 1, '\002lifetime'::bytea) TO STDOUT (FORMAT binary) \g :file
:receive
COPY (SELECT 1, '\001tumbling 0 days'::bytea) TO STDOUT (FORMAT binary) \g :file
:receive
-- The message for a zero byte names the encoding.
\set VERBOSITY sqlstate
COPY (SELECT 1, '\001lifetime\000junk'::bytea) TO STDOUT (FORMAT binary) \g :file
:receive
\set VERBOSITY default

DROP FUNCTION refusals;
DROP TABLE spellings, canonical, received;
