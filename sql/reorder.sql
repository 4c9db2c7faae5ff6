--
-- Events that are shuffled within the "reorder" bound fire as the sorted ones do
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE sorted (id int, k int, x int, ts timestamptz) USING aim_stream;
CREATE TABLE shuffled (LIKE sorted) USING aim_stream;
SELECT aim_create_matrix('wanted', 'sorted', 'k', 'ts', clock => 'event'),
       aim_create_matrix('got', 'shuffled', 'k', 'ts', clock => 'event', async => true, reorder => '1 minute');
SELECT count(aim_add_attribute(m, name, expression, over::aim_window))
FROM unnest('{wanted,got}'::regclass[]) m,
     (VALUES ('burst', 'count(*)', 'sliding 20 seconds'), ('total', 'sum(x)', 'tumbling 1 minute'),
             ('previous', 'last(x)', 'lifetime'), ('three', 'sum(x)', 'last 3 events')) a (name, expression, over);
INSERT INTO aim_campaign (matrix, name, condition, once_per, on_change, budget, closes_profile)
SELECT m, name, condition, once_per::aim_window, on_change, budget, closes
FROM unnest('{wanted,got}'::regclass[]) m,
     (VALUES ('burst', 'burst >= 4', 'sliding 1 minute', false, NULL, false),
             ('crossing', 'total > 200', NULL, true, NULL, false),
             ('jump', 'event.x > old.previous + 60', NULL, false, 150, false),
             ('run', 'three > 260', NULL, false, NULL, true)) c (name, condition, once_per, on_change, budget, closes);

-- Times are whole seconds, so there are many ties, and some events are late by just the bound.
SELECT setseed(0.22);
CREATE TABLE events AS
    SELECT row_number() OVER (ORDER BY ts + roll(0, 60) * interval '1 s', random())::int AS id, k, x, ts
    FROM (SELECT roll(1, 12) AS k, roll(0, 100) AS x, '2024-03-01'::timestamptz + roll(0, 3000) * interval '1 s' AS ts
          FROM generate_series(1, 4000)) e;
INSERT INTO sorted SELECT * FROM events ORDER BY ts, id;

-- Statements and transactions of random sizes.  Some transactions wait until the worker has applied what is due.
CREATE PROCEDURE await_held(through int) LANGUAGE plpgsql AS $$
DECLARE
    held bigint := count(*) FROM events
                   WHERE id <= through AND ts > (SELECT max(ts) FROM events WHERE id <= through) - interval '1 minute';
BEGIN
    WHILE (SELECT sum(queued_events) FROM aim_stat_matrices) > held LOOP
        PERFORM pg_sleep(0.002);
    END LOOP;
    ASSERT (SELECT sum(queued_events) FROM aim_stat_matrices) = held, 'an event has been let go early';
END $$;
DO $$
DECLARE
    sent int := 0;
    size int;
BEGIN
    WHILE sent < 4000 LOOP
        size := pick(1, 1, 2, roll(1, 30), roll(1, 150));
        INSERT INTO shuffled SELECT * FROM events WHERE id BETWEEN sent + 1 AND sent + size ORDER BY id;
        sent := sent + size;
        CONTINUE WHEN random() < 0.3;
        COMMIT;
        IF random() < 0.3 THEN
            CALL await_held(sent);
        END IF;
    END LOOP;
END $$;
SELECT aim_catch_up('got');

SELECT count(DISTINCT campaign) AS campaigns, count(*) > 500 AS fire_often FROM aim_firing;
SELECT missing, extra FROM compare(
    $$SELECT campaign, key, event_time, event, attributes FROM aim_firing WHERE matrix = 'got'::regclass$$,
    $$SELECT campaign, key, event_time, event, attributes FROM aim_firing WHERE matrix = 'wanted'::regclass$$);
SELECT missing, extra FROM compare('TABLE got', 'TABLE wanted');
SELECT matrix, events, late_events FROM aim_stat_matrices ORDER BY matrix::text;

-- An event that is later than the bound is applied at once, as a late one.
INSERT INTO shuffled VALUES (0, 1, 1, '2024-03-01');
CALL await_held(0);
SELECT late_events FROM aim_stat_matrices WHERE matrix = 'got'::regclass;

-- By the wall clock, an event is let go when its time has come, with no further commit.
SELECT aim_alter_matrix('got', 'clock', 'wall'), aim_alter_matrix('got', 'reorder', '300 ms');
UPDATE aim_campaign SET budget = NULL;
INSERT INTO shuffled VALUES (0, 100, 100, now()), (0, 100, 0, now() - interval '100 ms');
CALL await_held(0);
SELECT campaign, clock_timestamp() >= event_time + '300 ms' AS has_waited FROM aim_firing WHERE key = '{"k": 100}';

\i sql/include/end.sql
