--
-- Event times, calendars and clocks
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (ts timestamptz, k int DEFAULT 1, local timestamp, day date) USING aim_stream;

-- A count over a window after each of these events.  The session's zone plays no part.
CREATE FUNCTION counts(zone text, over aim_window, VARIADIC times timestamptz[]) RETURNS bigint[]
LANGUAGE plpgsql SET TimeZone = 'Pacific/Chatham' AS $$
DECLARE
    t timestamptz;
    result bigint[];
BEGIN
    DROP TABLE IF EXISTS m;
    CALL attribute(aim_create_matrix('m', 'e', 'k', 'ts', zone, clock => 'event'), 'n', 'count(*)', $2);
    FOREACH t IN ARRAY times LOOP
        INSERT INTO e VALUES (t);
        result := result || (SELECT n FROM m);
    END LOOP;
    RETURN result;
END $$;
SET client_min_messages = warning;

-- The repeated hour is two periods.
SELECT counts('Europe/Zurich', 'tumbling 1 hour', '2024-10-27 00:30', '2024-10-27 01:30');
-- A day of 25 hours
SELECT counts('Europe/Zurich', 'tumbling 1 day', '2024-10-26 22:10', '2024-10-27 22:50');
SET aim.clock = '2024-10-27 23:00';
SELECT n FROM m;
RESET aim.clock;
-- A day without a midnight, and one with two
SELECT counts('America/Santiago', 'tumbling 1 day', '2024-09-08 03:59', '2024-09-08 04:00',
              '2024-09-09 02:59');
SELECT counts('America/Havana', 'tumbling 1 day', '2024-11-03 03:59', '2024-11-03 04:30',
              '2024-11-03 05:30');
-- Before 2000, and before 1970
SELECT counts('UTC', 'tumbling 1 week', '1999-12-26 12:00', '1999-12-27 12:00', '2000-01-02 12:00',
              '2000-01-03 12:00');
SELECT counts('UTC', 'tumbling 1 hour', '1969-12-31 23:00', '1969-12-31 23:30', '1970-01-01 00:00');
-- Another origin; the first time there is
SELECT counts('UTC', 'tumbling 1 week from 2024-01-14', '2024-03-02', '2024-03-03', '2024-03-04');
SELECT counts('America/Havana', 'tumbling 1 year', '4714-11-24 00:00+00 BC', '4714-11-25 BC', '0001-06-01');
-- A late event counts while its period lasts.
SELECT counts('UTC', 'tumbling 1 hour', '2024-03-01 12:30', '2024-03-01 12:00',
              '2024-03-01 11:59:59.999999');
SELECT last_event_at, events, late_events FROM m, aim_stat_matrices;

-- The event clock is the newest time of any profile.  A rollback and TRUNCATE take it back.
BEGIN;
INSERT INTO e VALUES ('2024-03-01 13:00', 2);
SELECT k, n FROM m ORDER BY k;
ROLLBACK;
SELECT k, n FROM m;
INSERT INTO e VALUES ('2024-03-05', 2);
TRUNCATE m;
INSERT INTO e VALUES ('2024-03-01', 1);
SELECT k, n FROM m;

-- A bad time is an error, and does not move the clock.
SELECT attempt_each('INSERT INTO e VALUES (%s, 2)', 'NULL', $$'infinity'$$, $$'-infinity'$$,
                    $$'2999-01-01'$$,
                    $$clock_timestamp() + '1 hour'$$, $$clock_timestamp() + '30 seconds'$$);
SELECT k, n FROM m;
DROP TABLE m;
CALL attribute(aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', on_bad_time => 'skip',
                                 filter => 'k > 0'), 'n', 'count(*)', 'tumbling 1 day');
INSERT INTO e VALUES ('2024-03-01', 1), ('2999-01-01', 2), ('infinity', 2), (NULL, 2), (NULL, 0);
SELECT k, n, events, skipped_events FROM m, aim_stat_matrices;
DROP TABLE m;
CALL attribute(aim_create_matrix('m', 'e', 'k', 'ts', 'Asia/Tokyo', max_ahead => NULL),
               'n', 'count(*)', 'tumbling 1 month');
INSERT INTO e VALUES ('294276-12-31 23:59:59.999999', 1), ('2024-03-01', 2);
SELECT * FROM m ORDER BY k;
DROP TABLE m;

-- Local times and dates are in the matrix's zone, and so are expressions.
SELECT aim_create_matrix('by_local', 'e', 'ts::date AS d', 'local', 'Asia/Tokyo'),
       aim_create_matrix('by_day', 'e', 'k', 'day', 'Asia/Tokyo'),
       aim_create_matrix('by_arrival', 'e', 'k');
CALL attribute('by_day', 'on_day', 'count(*)', 'tumbling 1 day');
CALL attribute('by_day', 'top', 'max(k)', 'tumbling 1 day');
WITH i AS (INSERT INTO e VALUES ('2024-03-01 20:00', 1, '2024-03-01 12:00', '2024-03-01'))
SELECT statement_timestamp() AS started \gset
SELECT * FROM by_local;
SELECT last_event_at = :'started' AS at_start FROM by_arrival;

-- The wall clock has left that day.  aim.clock is fixed when it is set, and is no time travel.
SELECT * FROM by_day;
SET aim.clock = '2024-03-01 14:59';
SET TimeZone = 'America/Lima';
SELECT on_day, top FROM by_day;
SET aim.clock = '1990-01-01';
SELECT on_day, top FROM by_day;
SELECT attempt_each('SET aim.clock = %L', 'noon', 'infinity', '2024-02-30', '');

\i sql/include/end.sql
