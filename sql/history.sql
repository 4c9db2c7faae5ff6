-- Attributes that start from history, and aim_backfill().
\i sql/include/begin.sql
SELECT setseed(0.31);

CREATE TABLE e (spare int, seq serial, ts timestamptz, k int, x int, note text);
ALTER TABLE e DROP spare;
CREATE PROCEDURE send(count int) LANGUAGE sql AS $$
    INSERT INTO e (ts, k, x, note)
    SELECT timestamptz '2024-03-01' + roll(0, 300) * interval '10 minutes', nullif(roll(0, 8), 0),
           roll(-5, 50), md5(random()::text)
    FROM generate_series(1, count)
$$;

-- "whole" has all attributes from the start, and takes the rows in the order that history must.
CALL send(1500);
CREATE TABLE feed (LIKE e) USING aim_stream;
SELECT aim_create_matrix(name, source::regclass, 'k', 'ts', filter => 'x <> 7', clock => 'event')
FROM (VALUES ('m', 'e'), ('whole', 'feed')) v (name, source);
CREATE TABLE attributes (name text, expression text, over aim_window);
INSERT INTO attributes VALUES ('n', 'count(*)', 'lifetime'), ('today', 'sum(x)', 'tumbling 1 day'),
    ('recent', 'max(x)', 'sliding 5 hours'), ('steps', 'count(x)', 'stepwise 6 hours step 2 hours'),
    ('few', 'first(note)', 'last 7 events'), ('round', 'sum(x)', 'tumbling 9 events'),
    ('kinds', 'count(DISTINCT x)', 'last 20 events'), ('median', 'approx_percentile(x, 0.5)', 'lifetime'),
    ('about', 'approx_count_distinct(x)', 'stepwise 6 hours step 2 hours');
SELECT count(aim_add_attribute('whole', name, expression, over)) FROM attributes;
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'once', 'true', 'lifetime');

CALL send(300);
SELECT count(*) AS firings FROM aim_firing;
INSERT INTO feed SELECT * FROM e ORDER BY ts, seq;
SELECT count(aim_add_attribute('m', name, expression, over, history => 'e')) FROM attributes;
SELECT compare('TABLE m', 'TABLE whole');
SELECT compare('SELECT k, n FROM m', 'SELECT k, count(*) FROM e WHERE x <> 7 AND k > 0 GROUP BY k');
SELECT DISTINCT complete_since FROM aim_attributes WHERE matrix = 'm'::regclass;

-- History for one attribute adds nothing to the others, but its events do move their windows on.
CREATE VIEW later AS SELECT note, x, k, ts + interval '10 days' AS ts, seq FROM e WHERE k = 1;
BEGIN;
SELECT aim_add_attribute('m', 'extra', 'count(*)', 'lifetime', history => 'later');
SELECT n = extra AS same, today, recent, steps FROM m WHERE k = 1;
ROLLBACK;
SELECT compare('TABLE m', 'TABLE whole');

-- A backfill starts over, keeps marks, fires nothing and counts no events.
DELETE FROM e WHERE k = 2 OR seq % 3 = 0;
TRUNCATE whole;
INSERT INTO feed SELECT * FROM e ORDER BY ts, seq;
SELECT aim_backfill('m', 'e') = (SELECT count(*) FROM e WHERE x <> 7 AND k > 0) AS all_used;
SET aim.clock = '2024-03-03 02:00';
SELECT compare('TABLE m', 'TABLE whole');
SELECT aim_flush('m');
SELECT compare('TABLE m_stored', 'TABLE whole');
RESET aim.clock;
SELECT count(*) AS new_firings FROM aim_ingest('e', '[{"ts": "2024-03-01", "k": 1, "x": 1},
                                                      {"ts": "2024-03-01", "k": 2, "x": 1}]');
SELECT count(*) AS firings, (SELECT events <= 302 FROM aim_stat_matrices WHERE matrix = 'm'::regclass)
FROM aim_firing;

-- A bad history changes nothing.
CREATE TABLE narrow (ts timestamptz, k int);
CREATE TABLE timeless AS SELECT * FROM e;
UPDATE timeless SET ts = NULL WHERE seq > 1000;
CREATE TABLE before AS TABLE m;
SELECT attempt(format('SELECT aim_backfill(''m'', %L)', history))
FROM unnest('{feed, narrow, timeless}'::text[]) history;
SELECT compare('TABLE m', 'TABLE before');

-- Nor does one that would count a row twice, or not at all.
CREATE VIEW over_stream AS TABLE feed;
SELECT attempt($$SELECT aim_backfill('m', 'over_stream')$$);
SELECT attempt($$WITH i AS (INSERT INTO e (ts, k, x) VALUES ('2024-03-01', 1, 1) RETURNING 1)
                 SELECT count(aim_backfill('m', 'e')) FROM i$$);
CREATE FUNCTION audit() RETURNS event_trigger LANGUAGE plpgsql
    AS $$ BEGIN INSERT INTO test.e (ts, k, x) VALUES ('2024-03-01', 1, 1); END $$;
CREATE EVENT TRIGGER audit ON ddl_command_end WHEN TAG IN ('CREATE VIEW') EXECUTE FUNCTION audit();
SELECT attempt($$SELECT aim_add_attribute('m', 'h', 'count(*)', 'lifetime', history => 'e')$$);
DROP EVENT TRIGGER audit;
SELECT compare('TABLE m', 'TABLE before');

-- Only the owner may, and only with what the owner can read.
CREATE ROLE regress_history;
SET ROLE regress_history;
SELECT attempt_each('SELECT %s', $$aim_backfill('m', 'e')$$, $$aim_drop_attribute('m', 'n')$$,
                    $$aim_alter_matrix('m', 'clock', 'wall')$$);
RESET ROLE;
ALTER TABLE m OWNER TO regress_history;
SELECT attempt($$SELECT aim_backfill('m', 'timeless')$$);
ALTER TABLE timeless OWNER TO regress_history, ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
SELECT attempt($$SELECT aim_backfill('m', 'timeless')$$);
DROP TABLE m, timeless;
DROP ROLE regress_history;

\i sql/include/end.sql
