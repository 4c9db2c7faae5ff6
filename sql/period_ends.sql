--
-- Campaigns with at_end_of.  A TAP test compares them with a model, and races their finders.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

-- Each statement that moves the clock is in a transaction with its check, or the worker would be first.
CREATE TABLE e (k text, ts timestamptz, x int);
CREATE INDEX ON e (k, ts);
CREATE TABLE limits (k text PRIMARY KEY, most int);
INSERT INTO limits VALUES ('a', 5), ('b', 50);
SELECT aim_create_matrix('m', 'e', 'k', 'ts', 'Europe/Zurich', clock => 'event', dimension => 'limits',
                         follow => 'changes');
CALL attribute('m', 'today', 'sum(x)', 'tumbling 1 day');
CALL attribute('m', 'top', 'max(x)', 'tumbling 1 day');
CALL attribute('m', 'visit', 'array_agg(x)', 'session 1 hour');
CALL counting_matrix('other', 'e', 'k', 'ts');
SELECT aim_alter_matrix('other', 'follow', 'changes');

SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, at_end_of, check_every, on_update)
                      VALUES ('m', 'bad', %s)$$,
    $$'true', 'sliding 1 day', NULL, false$$, $$'true', 'lifetime', NULL, false$$, $$'true', 'tumbling 3 events', NULL, false$$,
    $$'event.x > 0', 'tumbling 1 day', NULL, false$$, $$'old.today > 0', 'session 1 hour', NULL, false$$,
    $$'true', 'tumbling 1 day', '1 day', false$$, $$'true', 'tumbling 1 day', NULL, true$$);

INSERT INTO aim_campaign (matrix, name, condition, at_end_of, on_change) VALUES
    ('m', 'day', 'today + top + other.n > 0 AND aim_now() >= last_event_at', 'tumbling 1 day', false),
    ('m', 'over', 'today > dimension.most', 'tumbling 1 day', true),
    ('m', 'visit', 'cardinality(visit) > 0', 'session 1 hour', false);
CREATE VIEW fired AS
SELECT campaign, key->>'k' AS k, event_time, event, attributes FROM aim_firing ORDER BY event_time, 1, 2;

-- The next event finds the end of a day of 23 hours, and aim_check() that of a key which has none.
BEGIN;
INSERT INTO e VALUES ('a', '2024-03-31 10:00', 1), ('b', '2024-03-31 10:00', 7), ('a', '2024-03-31 10:59', 2),
                     ('a', '2024-03-31 11:58', 4), ('a', '2024-03-31 21:59:59.999999', 8);
SELECT kind, predicate, value, holds FROM aim_explain('m', 'visit', '{"k": "a"}') WHERE kind = 'at_end_of';
INSERT INTO e VALUES ('a', '2024-03-31 22:00', 16);
TABLE fired;
DELETE FROM aim_firing;
SELECT campaign, key, event_time, attributes FROM aim_check('m') ORDER BY 3;
SELECT count(*) FROM aim_check('m');

-- What comes too late for a check is counted, and brings no second one.
DELETE FROM aim_firing;
INSERT INTO e VALUES ('b', '2024-03-31 10:30', 100), ('a', '2024-03-31 05:00', 32);
SELECT count(*) FROM aim_check('m');
COMMIT;
SELECT campaign, matches, firings, unchecked FROM aim_stat_campaigns ORDER BY 1;

-- A check sees what the same statement has corrected.  on_change goes by the profile's previous period.
BEGIN;
INSERT INTO e VALUES ('a', '2024-04-01 10:00', 6);
WITH gone AS (DELETE FROM e WHERE x = 16 RETURNING k) INSERT INTO e SELECT k, '2024-04-02 10:00', 1 FROM gone;
INSERT INTO e VALUES ('a', '2024-04-03 10:00', 9), ('a', '2024-04-04 10:00', 9);
SELECT * FROM fired WHERE campaign <> 'visit';
COMMIT;

-- A backtest reads other sources as they were at the end.
CREATE TABLE notes (k text, ts timestamptz);
CALL counting_matrix('noted', 'notes', 'k', 'ts');
INSERT INTO notes VALUES ('a', '2024-04-01 21:59'), ('a', '2024-04-01 22:00'), ('a', '2024-04-03 09:00');
INSERT INTO aim_campaign (matrix, name, condition, at_end_of, mode) VALUES ('m', 'tried', 'noted.n >= 0', 'tumbling 1 day', 'off');
SELECT key, event_time, attributes FROM aim_backtest('m', 'tried', 'e');

-- A session can close its profile, and is seen whole although that has become idle.
CREATE TABLE clicks (k int, ts timestamptz) USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('visits', 'clicks', 'k', 'ts', clock => 'event', idle_ttl => '10 minutes'),
                         'n', 'count(*)', 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition, at_end_of, closes_profile) VALUES ('visits', 'left', 'n > 1', 'session 30 minutes', true);
INSERT INTO clicks VALUES (1, '2024-01-01 10:00'), (1, '2024-01-01 10:05'), (2, '2024-01-01 10:06'), (2, '2024-01-01 10:07'),
                          (3, '2024-01-01 10:20');
SELECT aim_flush('visits');
BEGIN;
INSERT INTO clicks VALUES (1, '2024-01-01 10:40');
SELECT FROM aim_check('visits');
SELECT k, event_time, attributes FROM fired WHERE campaign = 'left';
COMMIT;
SELECT k, n FROM visits;

-- A profile that was idle starts anew for on_change, also if its next event finds the end before.
DELETE FROM aim_firing;
UPDATE aim_campaign SET name = 'again', condition = 'n > 0', at_end_of = 'tumbling 5 minutes', on_change = true, closes_profile = false
WHERE name = 'left';
BEGIN;
INSERT INTO clicks SELECT 4, timestamptz '2024-01-02' + unnest('{1,41,46,51,56}'::int[]) * interval '1 minute';
SELECT event_time FROM fired WHERE k = '4';
COMMIT;

-- Corrections and late events.  "1" inserts at that minute, "-1" deletes there, "1>2" moves a row in time,
-- "1>" moves it from another key, and "!20" checks at that minute.
CREATE TABLE fixed (k int, minute int);
CREATE INDEX ON fixed (k);
CREATE FUNCTION play(over aim_window, script text) RETURNS text LANGUAGE plpgsql SET client_min_messages = error AS $$
DECLARE
    step text[];
    result text;
BEGIN
    PERFORM aim_create_matrix('played', 'fixed', 'k', 'to_timestamp(minute * 60)', clock => 'event', follow => 'changes');
    PERFORM aim_add_attribute('played', 'n', 'count(*)', over);
    INSERT INTO aim_campaign (matrix, name, condition, at_end_of) VALUES ('played', 'played', 'n >= 0', over);
    FOR step IN SELECT regexp_matches(script || ' !500', '([-!]?)(\d+)(>?)(\d*)', 'g') LOOP
        IF step[1] = '!' THEN
            INSERT INTO fixed VALUES (0, step[2]::int);
            PERFORM aim_check('played');
        ELSIF step[1] = '-' THEN
            DELETE FROM fixed WHERE k = 1 AND minute = step[2]::int;
        ELSIF step[4] <> '' THEN
            UPDATE fixed SET minute = step[4]::int WHERE k = 1 AND minute = step[2]::int;
        ELSE
            INSERT INTO fixed VALUES (1 + length(step[3]), step[2]::int);
            UPDATE fixed SET k = 1 WHERE k = 2;
        END IF;
    END LOOP;
    result := string_agg(format('%s:%s', extract(epoch FROM event_time)::int / 60, attributes->'n'), ' ' ORDER BY id)
              FROM aim_firing WHERE campaign = 'played' AND key->>'k' = '1';
    RAISE SQLSTATE 'U0000';
EXCEPTION WHEN SQLSTATE 'U0000' THEN
    RETURN result;
END $$;
SELECT over, script, expected, play((over || ' 10 minutes')::aim_window, script) = expected AS is_right FROM (VALUES
    ('session', '1 25 -25', '11:1'),
    ('tumbling', '1 25 -25', '10:1'),
    ('tumbling', '1 25 -25 2', '10:1'),
    ('session', '1 25 -25 2', '11:1'),
    ('session', '1 25 -25 14', '11:1 24:1'),
    ('tumbling', '1 25 -25 14', '10:1 20:1'),
    ('session', '1 !25 -1 2', '11:1'),
    ('session', '1 !12 9', '11:1'),
    ('session', '1 !12 9 18 27 36', '11:1 46:5'),
    ('session', '1 15 8', '11:1 25:3'),
    ('session', '1 5 -5', '11:1'),
    ('session', '1>', '11:1'),
    ('tumbling', '1>', '10:1'),
    ('tumbling', '1 12 12>25', '10:1 20:1 30:1')
) v (over, script, expected);

\i sql/include/end.sql
