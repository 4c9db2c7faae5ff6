--
-- Moving windows at their edges: times, numbers, errors and memory
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (ts timestamptz, x float8, k int DEFAULT 1, free numeric, span interval, note text,
                doc json, rel regclass) USING aim_stream;
SET client_min_messages = warning;

-- Start afresh, with one attribute "v".
CREATE PROCEDURE start(expression text, over aim_window, zone text DEFAULT 'UTC') LANGUAGE plpgsql AS $$
BEGIN
    DROP TABLE IF EXISTS m;
    CALL attribute(aim_create_matrix('m', 'e', 'k', 'ts', zone, clock => 'event'), 'v', $1, $2);
END $$;

-- The attribute after each of these values of a column, which come a minute apart unless the minutes
-- are given.  An error stands in for its value.  Last comes what <matrix>_stored has.
CREATE PROCEDURE trace(expression text, over aim_window, inputs text[], minutes int[] DEFAULT NULL,
                       INOUT result text[] DEFAULT NULL) LANGUAGE plpgsql AS $$
DECLARE
    outcome text;
BEGIN
    CALL start($1, $2);
    FOR i IN 1..cardinality(inputs) LOOP
        outcome := attempt(format('INSERT INTO e (ts, %s) VALUES (%L, %L)',
                                  substring(expression FROM '\((\w+)\)'),
                                  timestamptz '2024-03-01' + coalesce(minutes[i], i) * interval '1 min',
                                  inputs[i]));
        result := result || coalesce(nullif(outcome, 'ok'), (SELECT left(v::text, 30) FROM m));
    END LOOP;
    COMMIT;
    PERFORM aim_flush('m');
    result := result || (SELECT left(v::text, 30) FROM m_stored);
END $$;

-- A sliding day has 24 hours, even where the calendar's has 25.
CALL start('count(*)', 'sliding 1 day', 'Europe/Zurich');
CALL attribute('m', 'today', 'count(*)', 'tumbling 1 day');
INSERT INTO e VALUES ('2024-10-26 22:10'), ('2024-10-27 22:50');
SELECT v, today FROM m;

-- A late event counts if the window covers it, to the microsecond.
CALL start('count(*)', 'sliding 10 minutes');
CALL attribute('m', 'n', 'count(*)');
INSERT INTO e VALUES ('2024-03-01 12:00'), ('2024-03-01 11:50:00.000001'), ('2024-03-01 11:50');
SELECT * FROM m;

-- A time in the future moves no window.
SELECT attempt_each('INSERT INTO e (ts, k) VALUES (%L, 2)', '2999-01-01', 'infinity');
SELECT k, v FROM m;

-- Events leave without a new one, and the profile stays.
CALL start('count(*)', 'sliding 10 minutes');
CALL attribute('m', 'total', 'sum(x)', 'sliding 10 minutes');
CALL attribute('m', 'top', 'max(x)', 'sliding 10 minutes');
INSERT INTO e VALUES ('2024-03-01 12:00', 4);
SET aim.clock = '2024-03-01 12:09:59.999999';
SELECT * FROM m;
SET aim.clock = '2024-03-01 12:10';
SELECT * FROM m;
RESET aim.clock;

-- aim.clock means the same to a parallel worker, which reads it anew under other settings.
BEGIN;
SET LOCAL DateStyle = 'ISO, DMY';
SET LOCAL TimeZone = 'Europe/Zurich';
SET LOCAL aim.clock = '31/03/2024 12:00';
SHOW aim.clock;
SELECT count(set_config(name, 'on', true)) FROM pg_settings
WHERE name IN ('force_parallel_mode', 'debug_parallel_query');
SELECT current_setting('aim.clock') AS in_worker;
ROLLBACK;

-- A wrong zone is refused like any wrong value.  An error of its own would end a reloading server.
SELECT attempt($$SET aim.clock = '2024-03-01 12:00 No/Where'$$);

-- Event time beats arrival, in three statements or in one.
CALL trace('first(x)', 'lifetime', '{7,5,6}', '{2,0,1}');
CALL trace('last(x)', 'lifetime', '{7,5,6}', '{2,0,1}');
CALL trace('sum(x)', 'last 2 events', '{7,5,6}', '{2,0,1}');
CALL start('sum(x)', 'last 2 events');
CALL attribute('m', 'earliest', 'first(x)');
CALL attribute('m', 'latest', 'last(x)');
INSERT INTO e VALUES ('2024-03-01 12:02', 7), ('2024-03-01 12:00', 5), ('2024-03-01 12:01', 6);
SELECT earliest, latest, v FROM m;

-- The first and the last time there is
DROP TABLE m;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', 'America/Havana', clock => 'event', max_ahead => NULL);
SELECT count(aim_add_attribute('m', 'v' || i, 'sum(x)', over))
FROM unnest('{sliding 1 day, stepwise 2 years step 1 year, stepwise 10 hours step 5 hours, last 2 events,
              half-life 1 second}'::aim_window[]) WITH ORDINALITY w (over, i);
INSERT INTO e VALUES ('4714-11-24 00:00+00 BC', 1);
SELECT aim_flush('m');
TABLE m UNION ALL TABLE m_stored;
INSERT INTO e VALUES ('294276-12-31 23:59:59.999999', 2);
SELECT aim_flush('m');
TABLE m UNION ALL TABLE m_stored;

-- A value that has left leaves no trace, and stddev keeps its digits.
CALL trace('sum(x)', 'last 2 events', '{1e17,1,1}');
CALL trace('sum(x)', 'last 2 events', '{Infinity,1,1}');
CALL trace('sum(free)', 'sliding 2 minutes', '{NaN,0.001,1,1}');
CALL trace('stddev(x)', 'last 2 events', '{0.1,0.7,0.7}');
CALL trace('stddev(x)', 'lifetime', '{1000000001,1000000002,1000000003}');
CALL trace('stddev(free)', 'lifetime', '{1e-400,1e400,2,Infinity}');

-- An average outlives the weights of its events.
CALL trace('avg(x)', 'half-life 1 minute', '{3,6,NULL,1}', '{0,1,100000,100001}');

-- Any part of a moving window may be added up later, by a read or a restart, and in another order.
-- So the event fails that would let one overflow, even while the whole does not.
CALL trace('sum(x)', 'sliding 1 hour', '{-1e308,1e308,1e308,1e290}', '{3,1,2,4}');
CALL trace('stddev(x)', 'sliding 3 minutes', '{Infinity,1e154,1e154,1}');
CALL trace('sum(free)', 'last 5 events', '{-9e131071,9e131071,9e131071,1}', '{3,1,2,4}');
CALL trace('sum(span)', 'stepwise 1 hour step 1 minute',
           '{-2000000000 days,2000000000 days,2000000000 days,1 day}', '{3,1,2,4}');
CALL trace('sum(span)', 'last 5 events', '{-100000000 years,100000000 years}');
CALL trace('sum(span)', 'last 5 events', '{-2000000000 hours,2000000000 hours,-2147483648 days}');
CALL trace('sum(x)', 'lifetime', '{-1e308,1e308,1e308}');
CALL trace('sum(span)', 'lifetime', '{-2000000000 days,2000000000 days,2000000000 days}');

-- A value is kept, and not a pointer to where it was toasted.
CALL start('last(note)', 'sliding 1 hour');
CREATE TABLE toasted AS SELECT string_agg(md5(i::text), '') AS note FROM generate_series(1, 32768) i;
SELECT md5(note) AS digest FROM toasted \gset
INSERT INTO e (ts, note) SELECT '2024-03-01', note FROM toasted;
DROP TABLE toasted;
SELECT aim_flush('m');
SELECT md5(v) = :'digest' AS kept FROM (TABLE m UNION ALL TABLE m_stored) r;

-- first and last give their input's type and collation.
CALL start('first(note::varchar(3) COLLATE "POSIX")', 'last 2 events');
CALL attribute('m', 'doc', 'last(doc)');
CALL attribute('m', 'literal', $$last('a')$$);
CALL attribute('m', 'spot', 'last(point(x, x))');
CALL attribute('m', 'label', 'last(note::name)');
CALL attribute('m', 'small', 'last(x::numeric(4,1))');
INSERT INTO e (ts, x, note, doc) VALUES ('2024-03-01', 0.1::float8 + 0.2, 'abcd', '{"a":  1}');
SELECT attname, format_type(atttypid, atttypmod), attcollation::regcollation
FROM pg_attribute WHERE attrelid = 'm'::regclass AND attnum > 2 ORDER BY attnum;
SET extra_float_digits = -3;
SELECT aim_flush('m');
RESET extra_float_digits;
TABLE m UNION ALL TABLE m_stored;

-- A wrong aggregate is told what is right.
SELECT aim_add_attribute('m', 'bad', 'median(x)', 'sliding 1 hour');
SELECT aim_add_attribute('m', 'bad', 'first(x, ts)', 'sliding 1 hour');
SELECT aim_add_attribute('m', 'bad', 'last(x ORDER BY ts)', 'sliding 1 hour');
SELECT aim_add_attribute('m', 'bad', 'max(x)', 'half-life 1 hour');
SELECT aim_add_attribute('m', 'bad', 'sum(span)', 'half-life 1 hour');
SELECT aim_add_attribute('m', 'bad', 'stddev(span)', 'last 5 events');
SELECT aim_add_attribute('m', 'bad', 'max(note::json)', 'last 5 events');
SELECT aim_add_attribute('m', 'bad', 'last(rel)', 'lifetime');
SELECT aim_add_attribute('m', 'bad', 'last(ROW(k, x))', 'lifetime');

-- When an attribute that was added late has seen a whole window
CALL start('count(*)', 'sliding 1 hour', 'Europe/Zurich');
INSERT INTO e VALUES ('2024-10-26 12:10');
SELECT count(aim_add_attribute('m', 'v' || i, 'count(*)', over))
FROM unnest('{sliding 1 day, stepwise 2 days step 1 day, stepwise 1 hour step 15 minutes, tumbling 1 month,
              last 5 events, tumbling 5 events, half-life 1 hour, lifetime}'::aim_window[])
     WITH ORDINALITY w (over, i);
SELECT over, complete_since FROM aim_attributes ORDER BY name;

-- A window's entries and their boxes count towards aim.max_profile_size, until they leave.
CREATE FUNCTION seconds(first int, last int) RETURNS SETOF timestamptz LANGUAGE sql AS
    $$ SELECT timestamptz '2024-03-01' + interval '1 s' * generate_series(first, last) $$;
SET aim.max_profile_size = '32kB';
CALL start('count(*)', 'sliding 1 hour');
INSERT INTO e SELECT seconds(1, 1000);
SELECT attempt('INSERT INTO e SELECT seconds(1001, 3000)');
SELECT v FROM m;
INSERT INTO e SELECT seconds(5001, 6000);
SELECT v FROM m;
CALL start('last(note)', 'last 100 events');
INSERT INTO e (ts, note) SELECT seconds(1, 1000), repeat('x', 100);
SELECT attempt($$INSERT INTO e (ts, note) SELECT seconds(1001, 1100), repeat('x', 1000)$$);
RESET aim.max_profile_size;

-- A profile's size is flat over 100 window lengths, with late events and rollbacks.  The aim_verify()
-- at the end finds any memory that no profile holds.
CALL start('sum(free)', 'sliding 200 seconds');
CALL attribute('m', 'latest', 'last(note)', 'last 200 events');
CALL attribute('m', 'spread', 'stddev(x)', 'stepwise 200 seconds step 2 seconds');
CREATE PROCEDURE traffic(first int, last int) LANGUAGE plpgsql AS $$
BEGIN
    FOR round IN first..last LOOP
        FOR undone IN 0..1 LOOP
            INSERT INTO e (ts, k, x, free, note)
            SELECT t - interval '1 s' * pick(0, 0, 0, roll(0, 300)), k, k, k, 'note'
            FROM seconds(round * 200, round * 200 + 199) t, generate_series(1, 2) k;
            IF undone = 0 THEN COMMIT; ELSE ROLLBACK; END IF;
        END LOOP;
    END LOOP;
END $$;
SELECT setseed(0.2);
CALL traffic(1, 10);
SELECT aim_flush('m') \gset
SELECT largest_profile_bytes AS warm FROM aim_stat_matrices \gset
CALL traffic(11, 110);
SELECT aim_flush('m') \gset
SELECT largest_profile_bytes <= :warm * 1.25 AS flat FROM aim_stat_matrices;

\i sql/include/end.sql
