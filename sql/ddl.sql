--
-- Matrices follow DDL, or refuse it
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TYPE colour AS ENUM ('red');
CREATE FUNCTION twice(x int) RETURNS int IMMUTABLE RETURN x * 2;
CREATE FUNCTION odd(x int) RETURNS boolean IMMUTABLE RETURN x % 2 = 1;
CREATE TABLE e (spare int, k colour DEFAULT 'red', x int DEFAULT 1, y int DEFAULT 1) USING aim_stream;
CALL counting_matrix('m', 'e', 'k');
CALL attribute('m', 'total', 'sum(twice(x))');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'n > 0 AND odd(event.y)');
CREATE VIEW parts AS
    SELECT relnamespace::regnamespace, relname, pg_get_userbyid(relowner) = 'pg_monitor' AS handed_over
    FROM pg_class WHERE relname ~ '^(m|moved)(_|$)' ORDER BY relname;
INSERT INTO e DEFAULT VALUES;

-- Renames, another schema, another owner
ALTER TABLE e RENAME x TO z;
ALTER TABLE e RENAME TO events;
ALTER FUNCTION twice RENAME TO doubled;
ALTER TABLE m RENAME total TO amount;
ALTER TABLE m RENAME k TO shade;
ALTER TABLE m RENAME TO moved;
CREATE SCHEMA elsewhere GRANT SELECT ON events TO pg_monitor; -- a command without an object
ALTER TABLE moved SET SCHEMA elsewhere;
ALTER TABLE elsewhere.moved OWNER TO pg_monitor;
TABLE parts;
SELECT matrix, key, attributes FROM aim_ingest('events', '{}');
SELECT matrix, source, key, name, expression FROM aim_matrices JOIN aim_attributes USING (matrix);
SELECT aim_flush('elsewhere.moved');
SELECT shade, n, amount FROM elsewhere.moved_stored;
ALTER TABLE elsewhere.moved SET SCHEMA test;
ALTER TABLE moved OWNER TO CURRENT_USER;
ALTER TABLE moved RENAME TO m;
DROP SCHEMA elsewhere;

-- After each of these, events must still count and fire, or else it must be refused.
CREATE FUNCTION check_alive() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    ASSERT (SELECT array_agg(value) FROM aim_ingest('events', '{}'), jsonb_each_text(attributes)) = '{3}';
    PERFORM aim_flush('m'), count(*) FROM m_stored;
EXCEPTION WHEN OTHERS OR assert_failure THEN
    RAISE 'accepted, and then: %', SQLERRM;
END $$;
SET client_min_messages = warning;
SELECT attempt_each('ALTER TABLE events %s; SELECT check_alive()', 'DROP spare', 'ALTER spare TYPE text',
    'ADD more float8 DEFAULT random()', 'SET UNLOGGED', 'DROP z', 'DROP z CASCADE', 'ALTER z TYPE bigint',
    'DROP y', 'RENAME y TO w', 'ALTER y TYPE text', 'ALTER y TYPE smallint', 'SET ACCESS METHOD heap');
SELECT attempt_each('ALTER TABLE m %s; SELECT check_alive()', 'RENAME n TO count', 'ADD extra int',
    'DROP amount', 'ALTER n TYPE int', 'ALTER n SET DEFAULT 1', 'ADD CHECK (n > 0)', 'ADD UNIQUE (n)',
    'SET UNLOGGED', 'SET ACCESS METHOD heap');
SELECT attempt_each('%s; SELECT check_alive()', 'DROP TABLE events', 'DROP FUNCTION doubled',
    'DROP FUNCTION doubled CASCADE', 'DROP TYPE colour CASCADE',
    $$ALTER TYPE colour RENAME VALUE 'red' TO 'rot'$$, $$ALTER TYPE colour ADD VALUE 'blue'$$,
    'ALTER TYPE colour RENAME TO hue', 'DROP TABLE m_aim_state', 'DROP TABLE m_aim_log CASCADE',
    'DROP VIEW m_aim_definition CASCADE', 'ALTER TABLE m_aim_log ADD extra int',
    'ALTER TABLE m_aim_state OWNER TO pg_monitor', 'ALTER TABLE m_stored DROP n',
    'CREATE TABLE child () INHERITS (m)', 'CREATE TABLE copy (LIKE events INCLUDING ALL)',
    'CREATE TRIGGER t BEFORE DELETE ON m EXECUTE FUNCTION suppress_redundant_updates_trigger()');

-- Maintenance
INSERT INTO events DEFAULT VALUES;
VACUUM FULL events, m, m_aim_state, m_aim_log, aim_campaign, aim_firing;
VACUUM (FREEZE, ANALYZE) events, m, m_aim_state, m_aim_log;
ANALYZE;
REINDEX TABLE aim_campaign;
SELECT attributes FROM aim_ingest('events', '{}');
SELECT aim_flush('m');
SELECT n FROM m UNION ALL SELECT n FROM m_stored;

-- Drops
BEGIN;
INSERT INTO events DEFAULT VALUES;
DROP TABLE m;
ROLLBACK;
SELECT attributes FROM aim_ingest('events', '{}');
BEGIN;
INSERT INTO events DEFAULT VALUES;
DROP TABLE m;
CALL counting_matrix('m', 'events', 'k');
INSERT INTO events DEFAULT VALUES;
COMMIT;
SELECT n, (SELECT count(*) FROM aim_campaign) AS campaigns FROM m;
DROP TABLE events CASCADE;
TABLE parts;

\i sql/include/end.sql
