--
-- Writing campaigns, and what they fire
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (k int DEFAULT 1, x float8, big bigint, ts timestamptz DEFAULT '2024-03-01')
    USING aim_stream;
CALL counting_matrix('m', 'e', 'k', 'ts');
CREATE FUNCTION fires(event jsonb DEFAULT '{}') RETURNS text[]
    RETURN (SELECT array_agg(campaign ORDER BY campaign) FROM aim_ingest('e', event));
CREATE PROCEDURE campaign(name text, condition text, once_per aim_window DEFAULT NULL) LANGUAGE sql AS
    $$ INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', $1, $2, $3) $$;
CREATE VIEW counters AS
    SELECT campaign, matches, firings, errors, last_error FROM aim_stat_campaigns ORDER BY 1;

-- A condition that is NULL does not match.
CALL campaign('a', 'NOT (event.x > 5)');
CALL campaign('b', 'event.x <> 5');
CALL campaign('c', 'k NOT IN (2, NULL)');
CALL campaign('d', 'event.x > 5 OR k = 1');
SELECT fires();
SET aim.enable_campaign_index = off;
SELECT fires();
RESET aim.enable_campaign_index;
TRUNCATE aim_campaign;
SELECT fires();

-- A change holds at once, and rolls back.
BEGIN;
CALL campaign('a', 'new.n > 0 AND m.n > 0 AND aim_now() = last_event_at');
SELECT fires();
SAVEPOINT s;
UPDATE aim_campaign SET name = 'b';
SELECT fires();
DELETE FROM aim_campaign;
SELECT fires();
ROLLBACK TO s;
SELECT fires();
ROLLBACK;
SELECT fires();

-- Marks are kept by UPDATE, and dropped with the campaign or the profile.
CALL campaign('once', 'true', 'lifetime');
SELECT fires(), fires(), fires('{"k": 2}');
UPDATE aim_campaign SET condition = 'n > 0', reward = '1', mode = 'off';
SELECT fires();
UPDATE aim_campaign SET mode = 'live';
SELECT fires();
UPDATE aim_campaign SET once_per = 'sliding 1 hour';
SELECT fires('{"ts": "2024-03-01 00:59:59.999999"}'), fires('{"ts": "2024-03-01 01:00"}');
DELETE FROM aim_campaign;
CALL campaign('once', 'true', 'lifetime');
SELECT fires(), fires();
DELETE FROM m;
SELECT fires(), fires();
TRUNCATE m;
SELECT fires(), fires();
DELETE FROM aim_campaign;

-- Modes, and aim.campaigns.  Only committed work is counted.
COPY aim_campaign (matrix, name, condition, mode) FROM stdin;
m	count	n > 0	count
m	live	n > 0	live
m	off	n > 0	off
\.
SELECT fires();
BEGIN;
SELECT fires();
ROLLBACK;
SET aim.campaigns = off;
SELECT fires();
RESET aim.campaigns;
TABLE counters;
DELETE FROM aim_campaign;

-- One bad value does not stop a campaign, unless it says so.
TRUNCATE m;
CALL campaign('ratio', '10 / event.big > 1');
CALL campaign('guarded', 'event.big <> 0 AND 10 / event.big > 1');
INSERT INTO e (big) VALUES (0), (0), (5);
SELECT n FROM m;
TABLE counters;
TRUNCATE m;
UPDATE aim_campaign SET on_error = 'abort';
INSERT INTO e (big) VALUES (0), (0), (5);
SELECT count(*) FROM m;
DELETE FROM aim_campaign;

-- A function that is replaced takes effect, though it could have been inlined or folded.
CREATE FUNCTION large(x float8) RETURNS boolean IMMUTABLE RETURN x > 10;
CREATE FUNCTION threshold() RETURNS float8 IMMUTABLE RETURN 10;
CALL campaign('inlined', 'n > 0 AND NOT large(event.x)');
CALL campaign('folded', 'event.x > threshold()');
SELECT fires('{"x": 5}');
CREATE OR REPLACE FUNCTION large(x float8) RETURNS boolean IMMUTABLE RETURN x > 1;
CREATE OR REPLACE FUNCTION threshold() RETURNS float8 IMMUTABLE RETURN 1;
SELECT fires('{"x": 5}');
DELETE FROM aim_campaign;

-- A trigger on aim_firing may add events once the firing is written.
CALL campaign('first', 'k = 5');
CREATE FUNCTION chain() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO test.e (k) VALUES (6);
    RETURN NEW;
END $$;
CREATE TRIGGER chain AFTER INSERT ON aim_firing FOR EACH ROW EXECUTE FUNCTION chain();
INSERT INTO e (k) VALUES (5);
SELECT k, n FROM m ORDER BY k;
CREATE OR REPLACE TRIGGER chain BEFORE INSERT ON aim_firing FOR EACH ROW EXECUTE FUNCTION chain();
SELECT attempt('INSERT INTO e (k) VALUES (5)');
DROP TRIGGER chain ON aim_firing;

-- A constraint on aim_firing holds for the firings, NOT NULL included.
BEGIN;
DELETE FROM aim_firing;
ALTER TABLE aim_firing ALTER reward SET NOT NULL;
SELECT attempt('INSERT INTO e (k) VALUES (5)');
ROLLBACK;

-- Refusals
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'bad', 'n > 1 AND big > 2');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'bad', 'n > 1 AND AND');
UPDATE aim_campaign SET condition = 'event.ts < now()';
SELECT attempt_each($$CALL campaign('bad', %L)$$, NULL, '', 'n', 'n > 1, true', 'event.nope', 'event.*',
    'a.b.c', 'random() > 0.5', 'sum(n) > 1', 'current_date > event.ts', '1 / 0 = n',
    'dimension.x > 1', 'other.n > 1', 'true) OR (true');
SELECT attempt_each('UPDATE aim_campaign SET %s', 'on_change = true', $$action = 'f'$$,
    $$once_per = 'last 5 events'$$, $$mode = 'on'$$, $$on_error = 'retry'$$, $$matrix = 'e'$$,
    'matrix = 1', 'owner = 1', $$valid_from = '2024-03-02', valid_to = '2024-03-01'$$);
SELECT attempt($$CALL campaign('first', 'true')$$);

-- Campaigns go with their matrix, and firings stay.
DROP TABLE m;
SELECT (SELECT count(*) FROM aim_campaign) AS campaigns, EXISTS (TABLE aim_firing) AS firings;

\i sql/include/end.sql
