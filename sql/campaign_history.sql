--
-- Versions of campaigns, their history, and who sees that and aim_withheld
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_owner;
CREATE ROLE regress_author;
CREATE ROLE regress_reader;
CREATE ROLE regress_writer IN ROLE pg_write_all_data;
SET ROLE regress_owner;
CREATE TABLE e (k int) USING aim_stream;
CALL counting_matrix('m', 'e', 'k');
CALL counting_matrix('other', 'e', 'k');
GRANT TRIGGER, SELECT ON m, other TO regress_author;
GRANT SELECT ON m, e TO regress_reader;
CREATE VIEW history WITH (security_invoker) AS
    SELECT matrix, name, version, changed_by, definition->>'condition' AS condition FROM aim_campaign_history ORDER BY changed_at, version;
GRANT SELECT ON history TO PUBLIC;

-- Each change has a number, which a name never gets again.  An update that changes nothing has none.
SET ROLE regress_author;
INSERT INTO aim_campaign (matrix, name, condition, version, valid_to) VALUES ('m', 'c', 'n > 0', 77, '2999-01-01');
SELECT definition FROM aim_campaign_history;
UPDATE aim_campaign SET condition = 'n > 0', version = 5;
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'n >= 1')
ON CONFLICT (matrix, name) DO UPDATE SET condition = excluded.condition;
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'false') ON CONFLICT DO NOTHING;
SET ROLE regress_owner;
INSERT INTO e VALUES (1);
SET ROLE regress_author;
DELETE FROM aim_campaign;
SET ROLE regress_owner;
INSERT INTO aim_campaign (matrix, name, condition, mode) VALUES ('m', 'c', 'n > 1', 'shadow');
INSERT INTO e VALUES (1), (2), (2);
UPDATE aim_campaign SET name = 'd';
UPDATE aim_campaign SET matrix = 'other';
BEGIN;
DELETE FROM aim_campaign;
ROLLBACK;
RESET ROLE;
SET SESSION AUTHORIZATION DEFAULT;
TRUNCATE aim_campaign;
SELECT matrix, name, version, nullif(changed_by, session_user) AS changed_by, condition FROM history;

-- A firing finds the definition that fired it.
SELECT f.version, f.reason, h.definition->>'condition' AS condition
FROM (SELECT *, NULL AS reason FROM aim_firing UNION ALL TABLE aim_withheld) f
JOIN aim_campaign_history h ON (h.matrix, h.name, h.version) = (f.matrix, f.campaign, f.version) ORDER BY f.id;

-- What each role can see, delete and otherwise do.
GRANT ALL ON aim_campaign_history, aim_withheld TO regress_writer;
CREATE FUNCTION reach(who name, relation text, OUT seen bigint, OUT deleted bigint, OUT others text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('SET LOCAL ROLE %I', who);
    EXECUTE 'SELECT count(*) FROM ' || relation INTO seen;
    others := concat_ws(' ', left(attempt(format('INSERT INTO %s (matrix) VALUES (''m'')', relation)), 5),
                        left(attempt('TRUNCATE ' || relation), 5));
    EXECUTE 'DELETE FROM ' || relation;
    GET DIAGNOSTICS deleted = ROW_COUNT;
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
END $$;
SELECT relation, who, r.*
FROM unnest('{aim_campaign_history,aim_withheld}'::text[]) relation,
     unnest('{regress_owner,regress_author,regress_reader,regress_writer}'::name[]) who, reach(who, relation) r
ORDER BY 1, 2;
REVOKE ALL ON aim_campaign_history, aim_withheld FROM regress_writer;

SELECT FROM aim_forget('m', '{"k": 1}');
SELECT key FROM aim_withheld;
SELECT attempt_each('%s', 'ALTER TABLE aim_withheld ADD x int', 'ALTER TABLE aim_campaign_history RENAME TO x',
                    'DROP TRIGGER aim_record_row ON aim_campaign', $$SELECT aim_create_matrix('x', 'aim_withheld', 'id')$$);
DROP TABLE m;
SELECT DISTINCT matrix FROM aim_campaign_history;

-- A deletion is recorded after its namesake has been given a number.
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('other', 'again', 'true');
WITH gone AS (DELETE FROM aim_campaign WHERE name = 'again' RETURNING matrix, name)
INSERT INTO aim_campaign (matrix, name, condition) SELECT matrix, name, 'false' FROM gone;
SELECT version, condition FROM history WHERE name = 'again';
SELECT version FROM aim_campaign WHERE name = 'again';

\i sql/include/end.sql
DROP ROLE regress_owner, regress_author, regress_reader, regress_writer;
