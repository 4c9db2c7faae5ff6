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

\i sql/include/end.sql
