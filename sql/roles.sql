--
-- Monitors, consumers and analysts: each can do its job, and learns no more than it may read
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_keeper;
CREATE ROLE regress_monitor IN ROLE pg_monitor;
CREATE ROLE regress_consumer;
CREATE ROLE regress_tester;
SET ROLE regress_keeper;
CREATE TABLE e (id int, ts timestamptz DEFAULT '2024-03-01', k int, shop int DEFAULT 1, x int);
CREATE TABLE d (k int PRIMARY KEY, tier int);
CREATE TABLE list (x int, secret int);
INSERT INTO d VALUES (1, 1), (2, 2);
INSERT INTO list VALUES (1, 10), (2, 20);
SELECT aim_create_matrix('m', 'e', 'k', 'ts', dimension => 'd', clock => 'event', event_id => 'id');
CALL attribute('m', 'n', 'count(*)');
CALL attribute('m', 'total', 'sum(x)');
CALL counting_matrix('shops', 'e', 'shop', 'ts');
INSERT INTO aim_campaign (matrix, name, condition, once_per, mode)
VALUES ('m', 'second', 'n >= 2', 'lifetime', 'live'), ('m', 'failing', '1 / event.x < 0', NULL, 'live'),
       ('m', 'shadow', 'n = 1', NULL, 'shadow');
SET client_min_messages = error;
INSERT INTO e (id, k, x) VALUES (1, 1, 1), (2, 1, 0), (3, 2, 2), (4, 2, 2);
RESET client_min_messages;

-- A monitor sees all counters, but no error, campaign or firing.  A stranger sees fewer.
CREATE VIEW waiting WITH (security_invoker) AS
    SELECT matrix, events, waiting_firings, oldest_firing_at IS NOT NULL AS has_oldest, unreachable_nodes
    FROM aim_stat_matrices;
GRANT SELECT ON waiting TO PUBLIC;
SELECT oldest_firing_at = (SELECT min(fired_at) FROM aim_firing) AS is_oldest
FROM aim_stat_matrices WHERE matrix = 'm'::regclass;
SELECT campaign, last_error FROM aim_stat_campaigns;
SET ROLE regress_monitor;
TABLE waiting;
TABLE aim_stat_campaigns;
SELECT (SELECT count(*) FROM aim_campaign) AS campaigns, (SELECT count(*) FROM aim_firing) AS firings;
SET ROLE regress_consumer;
TABLE waiting;
TABLE aim_stat_campaigns;

-- The firings are read once for all matrices, and only by a query that asks about them.
RESET ROLE;
BEGIN;
SELECT seq_scan AS scans FROM pg_stat_xact_all_tables WHERE relid = 'aim_firing'::regclass \gset
SELECT sum(events) FROM aim_stat_matrices;
SELECT seq_scan - :scans AS scans FROM pg_stat_xact_all_tables WHERE relid = 'aim_firing'::regclass;
SELECT sum(waiting_firings), count(oldest_firing_at) FROM aim_stat_matrices;
SELECT seq_scan - :scans AS scans FROM pg_stat_xact_all_tables WHERE relid = 'aim_firing'::regclass;
COMMIT;

-- A consumer needs REFERENCES or DELETE, and the right to see the firings.
CREATE FUNCTION take(grants text, OUT locked bigint, OUT taken bigint, OUT withheld bigint,
                     OUT deleting_profiles text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format(grants, 'regress_consumer');
    SET ROLE regress_consumer;
    SELECT count(*) INTO locked
    FROM ((SELECT FROM (TABLE aim_firing FOR UPDATE SKIP LOCKED) f) UNION ALL
          (SELECT FROM (TABLE aim_withheld FOR UPDATE SKIP LOCKED) w)) both_tables;
    DELETE FROM aim_firing;
    GET DIAGNOSTICS taken = ROW_COUNT;
    DELETE FROM aim_withheld;
    GET DIAGNOSTICS withheld = ROW_COUNT;
    deleting_profiles := attempt('DELETE FROM m');
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
END $$;
SELECT grants, t.*
FROM unnest(ARRAY['GRANT SELECT ON m, e TO %1$s',
                  'GRANT SELECT, REFERENCES ON m TO %1$s',
                  'GRANT SELECT ON m, e TO %1$s; GRANT REFERENCES ON shops, e TO %1$s',
                  'GRANT SELECT ON m, e TO %1$s; GRANT REFERENCES ON m TO %1$s',
                  'GRANT SELECT ON m, e TO %1$s; GRANT DELETE ON m TO %1$s']) grants, take(grants) t;
GRANT SELECT, REFERENCES ON m, e TO regress_consumer;
SET ROLE regress_consumer;
SELECT attempt_each('%s', $$SELECT aim_forget('m', '{"k": 1}')$$, 'UPDATE aim_firing SET fired_at = now()');
DELETE FROM aim_firing WHERE key = '{"k": 1}' RETURNING campaign;
TABLE waiting;

-- An analyst needs TRIGGER, what the campaign names, and for aim_explain() the key and its time.
RESET ROLE;
CREATE FUNCTION try(campaign text) RETURNS SETOF text LANGUAGE sql AS $f$
    SELECT attempt_each('SELECT %s', format($$aim_explain('m', %L, '{"k": 1}')$$, campaign),
                        format($$aim_backtest('m', %L, 'past')$$, campaign))
$f$;
SET ROLE regress_keeper;
CREATE TABLE past AS TABLE e;
GRANT SELECT (n) ON m TO regress_tester;
SET ROLE regress_tester;
SELECT try('second');
SET ROLE regress_keeper;
GRANT TRIGGER ON m TO regress_tester;
GRANT SELECT (k, x) ON past TO regress_tester;
SET ROLE regress_tester;
SELECT try('second');
SET ROLE regress_keeper;
GRANT SELECT (k, last_event_at) ON m TO regress_tester;
GRANT SELECT ON past TO regress_tester;
SET ROLE regress_tester;
SELECT key, event, attributes FROM aim_backtest('m', 'second', 'past');
SELECT try('failing');
SELECT attempt($$SELECT aim_replay('m', 'past')$$);

-- Without the right to see firings, it does not learn what has fired, or how far a pattern has come.
SELECT * FROM aim_explain('m', 'second', '{"k": 1}');
SELECT attempt($$SELECT aim_explain('m', 'second', event => '{"id": 1, "k": 1}')$$);
SET ROLE regress_keeper;
GRANT SELECT (id) ON e TO regress_tester;
INSERT INTO aim_campaign (matrix, name, pattern)
VALUES ('m', 'steps', $$PATTERN (a b) WITHIN '1 day' DEFINE a AS n = 1, b AS n = 2$$);
INSERT INTO e (id, k, x) VALUES (5, 3, 1);
SELECT kind, value, holds FROM aim_explain('m', 'steps', event => '{"id": 6, "k": 3}');
SET ROLE regress_tester;
SELECT kind, value, holds FROM aim_explain('m', 'steps', event => '{"id": 6, "k": 3}');
RESET ROLE;
GRANT SELECT ON m, e TO regress_tester;
SET ROLE regress_tester;
SELECT * FROM aim_explain('m', 'second', '{"k": 1}');

-- Row security on the matrix hides profiles also from a campaign that names none of their columns.
RESET ROLE;
BEGIN;
INSERT INTO aim_campaign (matrix, name, condition, mode) VALUES ('m', 'any', 'true', 'off');
ALTER TABLE m ENABLE ROW LEVEL SECURITY;
SET ROLE regress_tester;
SELECT try('any') UNION ALL SELECT try('second');
ROLLBACK;

-- A history is read as the matrix's owner, so it must show that role no more than the analyst.
SET ROLE regress_keeper;
CREATE TABLE closed AS TABLE e;
CREATE TABLE filtered AS TABLE e;
ALTER TABLE filtered ENABLE ROW LEVEL SECURITY;
CREATE VIEW invoked WITH (security_invoker) AS TABLE closed;
CREATE MATERIALIZED VIEW stored AS TABLE e;
GRANT SELECT ON filtered, invoked, stored TO regress_tester;
SET ROLE regress_tester;
CREATE TABLE own AS TABLE e;
GRANT SELECT ON own TO PUBLIC;
SELECT attempt_each($$SELECT aim_backtest('m', 'second', %s)$$, $$'e'$$, $$'stored'$$, $$'closed'$$,
                    $$'filtered'$$, $$'invoked'$$, $$'own'$$, '1::regclass');

-- Another role's campaign runs as that role.  It is refused if it may thus read more.
SET ROLE regress_keeper;
CREATE FUNCTION peek(k int) RETURNS int IMMUTABLE LANGUAGE plpgsql
    AS 'BEGIN RETURN (SELECT secret FROM test.list WHERE x = k); END';
CREATE FUNCTION offered(k int) RETURNS int STABLE SECURITY DEFINER RETURN peek(k);
CREATE DOMAIN peeking AS int CHECK (peek(VALUE) > 10);
CREATE VIEW secrets WITH (security_invoker) AS SELECT secret FROM list;
GRANT SELECT (x) ON list TO regress_tester;
GRANT SELECT ON d, secrets, m_aim_log TO regress_tester;
GRANT SELECT (n) ON shops TO regress_tester;
INSERT INTO aim_campaign (matrix, name, condition, mode)
SELECT 'm', name, condition, 'off'
FROM (VALUES ('stable', $$event.ts::date < aim_now() - interval '1 day' AND k || 'x' = '1x'$$),
             ('definer', 'offered(k) = 10'), ('listed', 'k IN (SELECT x FROM list)'), ('tier', 'dimension.tier = 1'),
             ('function', 'peek(k) = 10'), ('inner', 'EXISTS (SELECT FROM list WHERE peek(x) = k)'),
             ('domain', 'k::peeking > 0'), ('view', 'k * 10 IN (TABLE secrets)'),
             ('column', 'k * 10 IN (SELECT secret FROM list)'), ('part', 'EXISTS (SELECT FROM m_aim_log)'),
             ('setting', $$current_setting('data_directory') > k::text$$),
             ('settings', $$EXISTS (SELECT FROM pg_show_all_settings() s WHERE s.setting = k::text)$$),
             ('neighbor', 'shops.n > 1')) c (name, condition);
INSERT INTO aim_campaign (matrix, name, condition, check_every, mode) VALUES ('m', 'timer', 'n = 0', '1 day', 'off');
SET ROLE regress_tester;
SELECT try(name) FROM unnest('{stable, definer, listed, tier, timer, function, inner, domain, view, column, part,
                               setting, settings, neighbor}'::text[]) name;
SET ROLE regress_keeper;
ALTER TABLE d ENABLE ROW LEVEL SECURITY;
ALTER TABLE list ENABLE ROW LEVEL SECURITY;
CREATE POLICY few ON list USING (x = 2);
SET ROLE regress_tester;
SELECT try(name) FROM unnest('{listed, tier, timer}'::text[]) name;
SELECT aim_backtest('m', 'listed', 'past');

-- Its own copy sees what it may see.  But a competitor in its group is held to the same rule.
INSERT INTO aim_campaign (matrix, name, condition, mode, group_name)
SELECT matrix, 'copy', condition, 'off', 'offers' FROM aim_campaign WHERE name = 'listed';
SELECT key, event->'id' AS id FROM aim_backtest('m', 'copy', 'past');
SELECT kind, holds FROM aim_explain('m', 'copy', '{"k": 1}');
SET ROLE regress_keeper;
UPDATE aim_campaign SET group_name = 'offers', mode = 'live' WHERE name = 'listed';
SET ROLE regress_tester;
SELECT try('copy');

\i sql/include/end.sql
DROP ROLE regress_keeper, regress_monitor, regress_consumer, regress_tester;
