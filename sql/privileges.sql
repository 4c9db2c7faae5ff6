--
-- Who may do what, and as whom code runs
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_aim_owner;
CREATE ROLE regress_aim_user;
CREATE ROLE regress_aim_author;
SET SESSION AUTHORIZATION regress_aim_owner;
CREATE TABLE e (k int, x int) USING aim_stream;
CREATE FUNCTION setting(k int) RETURNS text STABLE
    RETURN concat_ws(' ', current_user, current_setting('search_path'), current_setting('TimeZone'));
CALL counting_matrix('m', 'e', 'k');
SELECT aim_create_matrix('who', 'e', 'setting(k) AS setting', time_zone => 'Asia/Tokyo');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'owners', '1 / event.x = 1');
SET client_min_messages = error;
INSERT INTO e VALUES (1, 1), (1, 0);
RESET client_min_messages;
RESET SESSION AUTHORIZATION;

-- What a role gets from each command when it has just these grants
CREATE FUNCTION with_grants(grants text[], VARIADIC commands text[]) RETURNS SETOF text
LANGUAGE plpgsql AS $$
DECLARE
    privilege text;
BEGIN
    FOREACH privilege IN ARRAY grants LOOP
        EXECUTE format('GRANT %s TO regress_aim_user', privilege);
    END LOOP;
    SET ROLE regress_aim_user;
    RETURN QUERY SELECT attempt_each('%s', VARIADIC commands);
    RESET ROLE;
    REVOKE ALL ON e, m FROM regress_aim_user;
END $$;

SELECT with_grants('{ALL ON e,ALL ON m}', $$SELECT aim_create_matrix('mine', 'e', 'k')$$,
    $$SELECT aim_add_attribute('m', 'a', 'count(*)', 'lifetime')$$, $$SELECT aim_flush('m')$$,
    'DROP TABLE m', 'TABLE m_aim_state', 'TABLE m_aim_log', 'SET aim.campaigns = off',
    $$SET aim.max_memory = '1GB'$$, $$SELECT aim_ingest('e', '{"k": 1}')$$);
SELECT with_grants('{}', 'INSERT INTO e VALUES (1)', $$SELECT aim_ingest('e', '{"k": 1}')$$, 'TABLE m',
    'SELECT count(*) FROM m_stored', 'DELETE FROM m', 'TRUNCATE m',
    $$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'true')$$);
SELECT with_grants('{INSERT ON e,SELECT ON m}', 'INSERT INTO e VALUES (1)', 'TABLE m_stored',
    $$SELECT aim_ingest('e', '{"k": 1}')$$, 'INSERT INTO e VALUES (1); SELECT aim_fired()');
SELECT with_grants('{SELECT (n) ON m}', 'SELECT n FROM m', 'SELECT n FROM m_stored',
    'SELECT k FROM m_stored', 'SELECT s FROM m_stored s');
SELECT with_grants('{TRIGGER ON m,SELECT ON m}',
    $$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'n > 1')$$,
    $$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'event.x > 1')$$,
    $$INSERT INTO aim_campaign (matrix, name, condition, owner) VALUES ('m', 'c', 'true', 'regress_aim_owner')$$,
    $$UPDATE aim_campaign SET owner = 'regress_aim_user'$$, 'DELETE FROM aim_campaign',
    'TRUNCATE aim_campaign');

-- Seeing and taking
CREATE VIEW visible WITH (security_invoker) AS
    SELECT (SELECT count(*) FROM aim_campaign) AS campaigns, (SELECT count(*) FROM aim_firing) AS firings,
           (SELECT count(*) FROM (TABLE aim_firing FOR UPDATE SKIP LOCKED) f) AS takeable,
           (SELECT last_error FROM aim_stat_campaigns);
GRANT SELECT ON visible TO PUBLIC;
GRANT SELECT, TRIGGER ON m TO regress_aim_author;
GRANT SELECT, INSERT ON e TO regress_aim_user;
SET ROLE regress_aim_author;
TABLE visible;
SET ROLE regress_aim_user;
TABLE visible;
RESET ROLE;
GRANT SELECT ON m, who TO regress_aim_user;
SET ROLE regress_aim_user;
TABLE visible;
DELETE FROM aim_firing RETURNING campaign;
RESET ROLE;
GRANT DELETE ON m TO regress_aim_user;
SET ROLE regress_aim_user;
TABLE visible;
UPDATE aim_firing SET fired_at = now();
DELETE FROM aim_firing RETURNING campaign;

-- A matrix's code runs as its owner and a campaign's as its own, whoever inserts.
SET ROLE regress_aim_author;
INSERT INTO aim_campaign (matrix, name, condition)
VALUES ('m', 'authors', $$setting(k) = 'regress_aim_author pg_catalog, pg_temp UTC'$$);
SET ROLE regress_aim_user;
SET TimeZone = 'America/Lima';
SELECT campaign FROM aim_ingest('e', '{"k": 1}');
SELECT setting, setting(0) AS afterwards FROM who;
RESET ROLE;

-- Rights are checked again when they change.
REVOKE SELECT ON m FROM regress_aim_author;
SELECT campaign FROM aim_ingest('e', '{"k": 1}');
SELECT last_error FROM aim_stat_campaigns WHERE campaign = 'authors';
REVOKE EXECUTE ON FUNCTION setting FROM PUBLIC, regress_aim_owner;
SELECT attempt('INSERT INTO e VALUES (1)');

-- Row security on a matrix
ALTER TABLE m ENABLE ROW LEVEL SECURITY;
SET ROLE regress_aim_user;
SELECT count(*) FROM m;
SELECT count(*) FROM m_stored;

\i sql/include/end.sql
DROP ROLE regress_aim_owner, regress_aim_user, regress_aim_author;
