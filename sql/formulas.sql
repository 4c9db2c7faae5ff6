--
-- Formulas, and dropping attributes
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (ts timestamptz, k int, x int, kind text) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event');
CALL attribute('m', 'n', 'count(*)');
CALL attribute('m', 'high', 'count(*) FILTER (WHERE x > 100)');
CALL attribute('m', 'recent', 'sum(x)', 'sliding 10 minutes');
CALL attribute('m', 'ordered_at', $$min(ts) FILTER (WHERE kind = 'order')$$);
CALL attribute('m', 'shipped_at', $$min(ts) FILTER (WHERE kind = 'ship')$$);
CALL attribute('m', 'ratio', 'n / high', NULL);
CALL attribute('m', 'rest', 'mod(n::numeric, high) + 1.0 / high::float8', NULL);
CALL attribute('m', 'turnaround', 'shipped_at - ordered_at', NULL);
CALL attribute('m', 'label', $$k || ':' || coalesce(ratio, -1) || ':' || recent$$, NULL);
CALL attribute('m', 'day', $$to_char(last_event_at, 'DD HH24')$$, NULL);
INSERT INTO aim_campaign (matrix, name, condition)
VALUES ('m', 'slow', $$turnaround > '3 minutes' AND ratio = 2$$);

-- Dividing by zero gives NULL, and the session's zone does not matter.
SET TimeZone = 'Asia/Tokyo';
INSERT INTO e VALUES ('2024-03-01 12:00Z', 1, 1, 'order');
SELECT ratio, rest, turnaround, label, day FROM m;
SET TimeZone = 'UTC';
SELECT attributes FROM aim_ingest(ROW('2024-03-01 12:05Z', 1, 200, 'ship')::e);
SELECT ratio, rest, turnaround, label FROM m;

-- A formula follows the clock, in the stored profiles too.
SELECT aim_flush('m');
SET aim.clock = '2024-03-01 12:12Z';
SELECT (SELECT label FROM m), (SELECT label FROM m_stored);
RESET aim.clock;

ALTER TABLE m RENAME high TO big;
SELECT name, expression, over FROM aim_attributes WHERE name IN ('ratio', 'label');
SELECT aim_add_attribute('m', 'ratio', 'n / big', if_not_exists => true);
SELECT attempt_each($$SELECT aim_add_attribute('m', %s)$$,
                    $$'ratio', 'n * big', if_not_exists => true$$, $$'f', 'sum(x)'$$, $$'f', 'x'$$,
                    $$'f', 'random()'$$, $$'f', 'aim_now()'$$, $$'f', 'ROW(n, k)'$$,
                    $$'f', 'n', history => 'e'$$);

-- What is in use cannot be dropped.
CREATE VIEW reader AS SELECT rest FROM m;
SELECT attempt_each($$SELECT aim_drop_attribute('m', %L)$$, 'big', 'turnaround', 'rest', 'k',
                    'last_event_at', 'absent');
DROP VIEW reader;
SELECT aim_drop_attribute('m', 'absent', if_exists => true);

-- A drop rolls back, with the events that came after it.
BEGIN;
SELECT aim_drop_attribute('m', 'label'), aim_drop_attribute('m', 'recent');
INSERT INTO e VALUES ('2024-03-01 12:06Z', 1, 5, 'other');
SELECT aim_flush('m');
ROLLBACK;
SELECT n, recent FROM m;

-- The other attributes are untouched, and one of the same name starts empty.
SELECT aim_drop_attribute('m', 'label'), aim_drop_attribute('m', 'recent');
CALL attribute('m', 'recent', 'sum(x)', 'sliding 10 minutes');
SELECT attributes FROM aim_ingest('e', '[{"ts": "2024-03-01 12:06Z", "k": 1, "x": 300},
                                         {"ts": "2024-03-01 12:06Z", "k": 1, "x": 3}]');
SELECT aim_flush('m');
SELECT n, big, ratio, turnaround, recent FROM m;
SELECT compare('TABLE m', 'TABLE m_stored');

-- A column is free once no attribute reads it, and shared cells stay while one does.
CREATE TABLE s (k int, x int) USING aim_stream;
SELECT aim_create_matrix('t', 's', 'k');
CALL attribute('t', 'total', 'sum(x)', 'last 5 events');
CALL attribute('t', 'mean', 'avg(x)', 'last 5 events');
INSERT INTO s VALUES (1, 1), (1, 2);
SELECT aim_drop_attribute('t', 'total');
INSERT INTO s VALUES (1, 6);
SELECT mean FROM t;
SELECT attempt('ALTER TABLE s DROP x');
SELECT aim_drop_attribute('t', 'mean');
SELECT attempt('ALTER TABLE s DROP x');

\i sql/include/end.sql
