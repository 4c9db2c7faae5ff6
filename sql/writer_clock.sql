-- What runs for an event does not go by its writer's aim.clock.
\i sql/include/begin.sql

CREATE TABLE logins (k int) USING aim_stream;
CREATE TABLE e (k int) USING aim_stream;
SELECT aim_create_matrix('recent', 'logins', 'k');
CALL attribute('recent', 'n', 'count(*)', 'sliding 10 days');
INSERT INTO logins VALUES (1);
CREATE FUNCTION logins_of(int) RETURNS bigint STABLE LANGUAGE sql AS 'SELECT n FROM test.recent WHERE k = $1';
CREATE TABLE seen (campaign text, n bigint);
CREATE FUNCTION note(aim_firing) RETURNS void LANGUAGE sql
    AS 'INSERT INTO test.seen VALUES ($1.campaign, test.logins_of(1))';

SELECT aim_create_matrix('m', 'e', 'k');
CALL attribute('m', 'taken', 'count(*) FILTER (WHERE logins_of(k) > 0)');
INSERT INTO aim_campaign (matrix, name, condition, action, check_every) VALUES
    ('m', 'subquery', '(SELECT n FROM recent WHERE recent.k = event.k) > 0', NULL, NULL),
    ('m', 'function', 'logins_of(event.k) > 0', NULL, NULL),
    ('m', 'action', 'true', 'note', NULL),
    ('m', 'timer', 'logins_of(k) = 0', NULL, '1 day');

SET aim.clock = '2100-01-01';
SELECT fired FROM aim_decide(ROW(1)::e, dry_run => true);
SELECT fired FROM aim_decide(ROW(1)::e);
TABLE seen;

-- These are evaluated before their statement ends.
INSERT INTO e SELECT 1 FROM generate_series(1, 2999);
SELECT taken FROM m;

-- The session keeps its clock, also after an error, and its timers go by that.
CREATE OR REPLACE FUNCTION note(aim_firing) RETURNS void LANGUAGE plpgsql AS $$BEGIN RAISE 'no'; END$$;
SELECT attempt('SELECT aim_decide(ROW(1)::e)') <> 'ok' AS fails;
SELECT current_setting('aim.clock'), logins_of(1);
SELECT campaign FROM aim_check('m');

\i sql/include/end.sql
