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
CREATE TABLE history (LIKE e);
CREATE TABLE closed (LIKE e);
GRANT SELECT ON history TO PUBLIC;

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
SELECT with_grants('{ALL ON e,ALL ON m}', $$SELECT aim_drop_attribute('m', 'n')$$,
    $$SELECT aim_alter_matrix('m', 'idle_ttl', '1 day')$$, $$SELECT aim_backfill('m', 'history')$$,
    $$SELECT aim_explain('m', 'owners', '{"k": 1}')$$, $$SELECT aim_backtest('m', 'owners', 'history')$$,
    $$SELECT aim_replay('m', 'history')$$);

-- The owner may do those, with a history that it can read.
SET ROLE regress_aim_owner;
SELECT attempt_each('SELECT %s', $$aim_flush('m')$$, $$aim_explain('m', 'owners', '{"k": 1}')$$,
    $$aim_backfill('m', 'history')$$, $$aim_backtest('m', 'owners', 'history')$$, $$aim_replay('m', 'history')$$,
    $$aim_backfill('m', 'closed')$$, $$aim_backtest('m', 'owners', 'closed')$$, $$aim_replay('m', 'closed')$$);
RESET ROLE;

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
RESET ROLE;
DROP TABLE m, who, e;

-- From here on the author writes the campaigns, and the user only adds events.
SET ROLE regress_aim_owner;
CREATE TABLE e (k int, shop int DEFAULT 1, command text) USING aim_stream;
CREATE TABLE d (k int PRIMARY KEY, tier int, secret int);
INSERT INTO d VALUES (1, 1, 1), (2, 1, 1);
SELECT aim_create_matrix('m', 'e', 'k', dimension => 'd');
CALL counting_matrix('shops', 'e', 'shop');
CALL attribute('shops', 'secret', 'count(*)');
GRANT INSERT ON e TO regress_aim_user;
GRANT SELECT, TRIGGER ON m TO regress_aim_author;
RESET ROLE;

-- Run a command as the author.
CREATE FUNCTION author(command text) RETURNS text SET role = regress_aim_author RETURN attempt(command);
CREATE FUNCTION propose(name text, condition text, action text DEFAULT NULL) RETURNS text
    RETURN author(format('INSERT INTO aim_campaign (matrix, name, condition, action) VALUES (%L, %L, %L, %L)',
                         'm', name, condition, action));

-- What the user's event does to each campaign, with the index and then without
CREATE FUNCTION outcomes(key int DEFAULT 1)
RETURNS TABLE (campaign text, outcome text) LANGUAGE plpgsql SET client_min_messages = error AS $$
DECLARE
    use_index text;
BEGIN
    DELETE FROM aim_firing;
    FOREACH use_index IN ARRAY '{on,off}'::text[] LOOP
        PERFORM set_config('aim.enable_campaign_index', use_index, true);
        SET ROLE regress_aim_user;
        INSERT INTO e VALUES (key);
        ASSERT current_user = 'regress_aim_user';
        RESET ROLE;
    END LOOP;
    RETURN QUERY SELECT name, CASE count(f.id) WHEN 0 THEN 'silent' WHEN 2 THEN 'fires' ELSE 'differs' END
                 FROM aim_campaign c LEFT JOIN aim_firing f ON f.campaign = name GROUP BY 1 ORDER BY 1;
END $$;
CREATE VIEW errors AS SELECT campaign, errors, last_error FROM aim_stat_campaigns ORDER BY 1;

-- An action's owner needs EXECUTE and the right to see firings, then and later.
CREATE FUNCTION obey(f aim_firing) RETURNS void LANGUAGE plpgsql AS
    $$ BEGIN EXECUTE coalesce(f.event->>'command', ''); END $$;
REVOKE EXECUTE ON FUNCTION obey FROM PUBLIC;
SELECT propose('act', 'true', 'obey');
GRANT EXECUTE ON FUNCTION obey TO regress_aim_author;
SELECT propose('act', 'true', 'obey');
GRANT SELECT ON e TO regress_aim_author;
SELECT propose('act', 'true', 'obey');
SELECT * FROM outcomes();
REVOKE SELECT ON e FROM regress_aim_author;
SELECT * FROM outcomes();
TABLE errors;
GRANT SELECT ON e TO regress_aim_author;
REVOKE EXECUTE ON FUNCTION obey FROM regress_aim_author;
SELECT * FROM outcomes();
TABLE errors;
SELECT author($$UPDATE aim_campaign SET mode = 'off'$$);
SELECT author($$UPDATE aim_campaign SET mode = 'live'$$);
GRANT EXECUTE ON FUNCTION obey TO regress_aim_author;
SELECT author($$UPDATE aim_campaign SET mode = 'live', on_error = 'abort'$$);

-- Only a role that may see last_error is told the reason.
SET ROLE regress_aim_user;
INSERT INTO e VALUES (1, 1, 'SELECT 1 / 0');
RESET ROLE;

-- Actions and conditions have their owner's rights and no more, even when a superuser inserts.
CREATE FUNCTION tell() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    RAISE NOTICE '%, %', test.setting(0), current_setting('work_mem') = '77kB';
END $$;
GRANT EXECUTE ON FUNCTION setting TO PUBLIC;
CREATE FUNCTION run(command text) RETURNS boolean LANGUAGE plpgsql AS
    $$ BEGIN EXECUTE command; RETURN true; END $$;
CREATE FUNCTION holds(command text) RETURNS boolean STABLE LANGUAGE plpgsql AS
    $$ BEGIN RETURN test.run(command); END $$;
CREATE VIEW restricted AS
    SELECT attempt_each('INSERT INTO e VALUES (1, 1, %L)', 'TABLE test.closed', 'TABLE history',
        'SET ROLE regress_aim_owner', 'RESET ROLE', 'RESET SESSION AUTHORIZATION',
        'CREATE TEMP TABLE t ()', 'DECLARE c CURSOR WITH HOLD FOR SELECT', 'LISTEN c',
        'SET aim.campaigns = off');
CREATE VIEW afterwards AS
    SELECT current_user = session_user AS same_role, current_setting('search_path') AS search_path,
           current_setting('work_mem') = '77kB' AS leaked;
TABLE restricted;
INSERT INTO e VALUES (1, 1, $$SET work_mem = '77kB'; SET search_path = test; SELECT tell()$$),
                     (1, 1, 'SELECT test.tell()');
TABLE afterwards;
SELECT author($$UPDATE aim_campaign SET action = NULL, condition = 'holds(event.command)'$$);
TABLE restricted;
INSERT INTO e VALUES (1, 1, $$SELECT test.tell(); SET work_mem = '77kB'; SET search_path = test$$);
TABLE afterwards;
DELETE FROM aim_campaign;

-- A dimension and another matrix take SELECT on the columns named, and on those that find the row.
SELECT propose('d', 'dimension.tier = 1'), propose('shops', 'shops.n > 0');
GRANT SELECT (tier) ON d TO regress_aim_author;
SELECT propose('d', 'dimension.tier = 1');
GRANT SELECT (k) ON d TO regress_aim_author;
GRANT SELECT (shop, n) ON shops TO regress_aim_author;
SELECT propose('d secret', 'dimension.secret = 1'), propose('shops secret', 'shops.secret > 0');
SELECT propose('d', 'dimension.tier = 1'), propose('d residual', 'dimension.tier <= k'),
       propose('shops', 'shops.n > 0'), propose('shops residual', 'shops.n >= k');

-- The owner's campaigns have the same predicates, and must neither lend nor lose their rights.
INSERT INTO aim_campaign (matrix, name, condition, owner)
VALUES ('m', 'owner d', 'dimension.tier = 1 AND dimension.secret = 1', 'regress_aim_owner'),
       ('m', 'owner shops', 'shops.n > 0 AND shops.secret > 0', 'regress_aim_owner');
SELECT * FROM outcomes();
REVOKE SELECT (tier) ON d FROM regress_aim_author;
REVOKE SELECT (n) ON shops FROM regress_aim_author;
SELECT * FROM outcomes();
TABLE errors;

-- A right that comes through a role goes with the membership.
CREATE ROLE regress_aim_readers ROLE regress_aim_author;
GRANT SELECT ON d, shops TO regress_aim_readers;
SELECT * FROM outcomes();
REVOKE regress_aim_readers FROM regress_aim_author;
SELECT * FROM outcomes();
GRANT regress_aim_readers TO regress_aim_author;
SELECT * FROM outcomes();

-- Row security hides a dimension's rows as from a query.  It is not bypassed on a matrix either.
ALTER TABLE d ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_two ON d TO regress_aim_author USING (k = 2);
SELECT * FROM outcomes(2);
ALTER TABLE shops ENABLE ROW LEVEL SECURITY;
SELECT * FROM outcomes(1);
TABLE errors;
SELECT propose('late', 'shops.n > 1');
ALTER TABLE shops DISABLE ROW LEVEL SECURITY;
ALTER POLICY only_two ON d USING (true);
SELECT * FROM outcomes(1);

-- Explaining or backtesting another role's campaign takes the right to read what it names.
ALTER TABLE d OWNER TO regress_aim_author;
SET ROLE regress_aim_owner;
SELECT attempt_each('SELECT %s', $$aim_explain('m', 'd', '{"k": 1}')$$, $$aim_backtest('m', 'd', 'd')$$);

\i sql/include/end.sql
DROP ROLE regress_aim_owner, regress_aim_user, regress_aim_author, regress_aim_readers;
