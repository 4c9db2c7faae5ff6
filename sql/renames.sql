--
-- Campaigns follow renames, and keep what they name from being dropped
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SET client_min_messages = warning;
CREATE SCHEMA home;
CREATE SCHEMA away;
SET search_path = test, home, public;

CREATE TYPE home.mood AS ENUM ('sad', 'glad');
CREATE TYPE home.place AS (town text, zip int);
CREATE DOMAIN home.digit AS int CHECK (VALUE < 10);
CREATE COLLATION home.bytes FROM "C";
CREATE FUNCTION home.large(x int) RETURNS boolean IMMUTABLE RETURN x > 1;
CREATE FUNCTION home.large(x bigint) RETURNS boolean IMMUTABLE RETURN false;
CREATE FUNCTION home.near(a int, b int) RETURNS boolean IMMUTABLE RETURN abs(a - b) < 2;
CREATE OPERATOR home.<~> (function = near, leftarg = int, rightarg = int);
CREATE TABLE acts (campaign text);
CREATE FUNCTION home.act(firing aim_firing) RETURNS void LANGUAGE sql
    AS 'INSERT INTO test.acts VALUES (firing.campaign)';

CREATE TABLE home.e (k int DEFAULT 1, shop int DEFAULT 1, x int DEFAULT 2, note text DEFAULT 'x',
                     mood mood DEFAULT 'glad', place place DEFAULT '(Bern,3000)', spare int)
    USING aim_stream;
CREATE TABLE home.customers (k int PRIMARY KEY, tier text, x int);
INSERT INTO customers VALUES (1, 'gold');
CALL counting_matrix('home.m', 'e', 'k');
CALL attribute('m', 'idle', 'count(*)');
SELECT aim_alter_matrix('m', 'dimension', 'customers');
CALL counting_matrix('home.shops', 'e', 'shop');
CALL attribute('shops', 'visits', 'count(*)');

-- All of these match every event.
INSERT INTO aim_campaign (matrix, name, condition) VALUES
    ('m', 'attribute', 'm.n > old.n'),
    ('m', 'collation', $$event.note COLLATE bytes > 'Z'$$),
    ('m', 'column', $$event.x = 2 AND event.note <> 'event.x $1'$$),
    ('m', 'dimension', $$dimension.tier = 'gold'$$),
    ('m', 'domain', 'k::digit = 1'),
    ('m', 'field', $$(event.place).town = 'Bern'$$),
    ('m', 'function', 'large(k + 1)'),
    ('m', 'label', $$event.mood = 'glad' AND event.mood IN ('sad', 'glad') AND event.note <> 'glad'$$),
    ('m', 'matrix', 'shops.visits > 0'),
    ('m', 'operator', 'k <~> 2');
INSERT INTO aim_campaign (matrix, name, condition, action) VALUES ('m', 'action', 'true', 'act');
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'once', 'n > 0', 'lifetime');

CREATE TABLE source AS SELECT 'e'::regclass AS source;
CREATE VIEW texts AS SELECT name, concat_ws(' -> ', condition, action) AS text FROM aim_campaign;

-- Run a command, and show the texts that it has changed.  Then every campaign must fire for an event,
-- but for the one that has its mark.
CREATE FUNCTION follow(command text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    before texts[] := ARRAY(SELECT texts FROM texts);
    fired text[];
BEGIN
    EXECUTE command;
    RETURN QUERY SELECT format('    %s: %s', name, text) FROM texts WHERE texts <> ALL (before)
                 ORDER BY name;
    DELETE FROM acts;
    fired := ARRAY(SELECT campaign FROM source, aim_ingest(source, '{}') ORDER BY 1);
    ASSERT fired = ARRAY(SELECT name FROM aim_campaign WHERE name <> 'once' ORDER BY 1), fired;
    ASSERT (SELECT count(*) FROM acts) = 1;
END $$;

-- Likewise for several, each of which is undone.
CREATE FUNCTION follow_each(VARIADIC commands text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    before texts[] := ARRAY(SELECT texts FROM texts ORDER BY name);
    command text;
BEGIN
    FOREACH command IN ARRAY commands LOOP
        RETURN NEXT command;
        BEGIN
            RETURN QUERY SELECT follow(command);
            RAISE SQLSTATE 'UNDO0';
        EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
            NULL;
        WHEN OTHERS THEN
            RETURN NEXT format('    %s %s', SQLSTATE, SQLERRM);
        END;
        ASSERT before = ARRAY(SELECT texts FROM texts ORDER BY name);
        PERFORM follow('SELECT');
    END LOOP;
END $$;

SELECT count(*) FROM aim_ingest('e', '{}');

-- Renames and moves
SELECT follow_each(
    'ALTER TABLE e RENAME x TO "X ""1"""',
    'ALTER TABLE e RENAME x TO t; ALTER TABLE e RENAME spare TO x',
    'ALTER TABLE e RENAME k TO id',
    'ALTER TABLE e RENAME TO calls',
    'ALTER TABLE e SET SCHEMA away',
    'ALTER TABLE m RENAME n TO "select"',
    'ALTER TABLE m RENAME k TO id',
    'ALTER TABLE m RENAME TO shop',
    'ALTER TABLE m SET SCHEMA away',
    'ALTER TABLE shops RENAME TO event',
    'ALTER TABLE shops RENAME visits TO calls',
    'ALTER TABLE shops RENAME shop TO store',
    'ALTER TABLE shops SET SCHEMA away',
    'ALTER TABLE shops SET SCHEMA away; ALTER TABLE away.shops RENAME TO m',
    'ALTER TABLE customers RENAME TO clients',
    'ALTER TABLE customers RENAME tier TO rank',
    'ALTER TABLE customers RENAME k TO id',
    'ALTER TABLE customers SET SCHEMA away',
    'ALTER FUNCTION large(int) RENAME TO big',
    'ALTER ROUTINE large(int) SET SCHEMA away',
    'ALTER FUNCTION near RENAME TO close',
    'ALTER OPERATOR <~> (int, int) SET SCHEMA away',
    'ALTER TYPE mood RENAME TO feeling',
    'ALTER TYPE mood SET SCHEMA away',
    $$ALTER TYPE mood RENAME VALUE 'glad' TO 'it''s fine'$$,
    'ALTER DOMAIN digit RENAME TO figure',
    'ALTER DOMAIN digit SET SCHEMA away',
    'ALTER TYPE place RENAME ATTRIBUTE town TO city',
    'ALTER COLLATION bytes RENAME TO octets',
    'ALTER COLLATION bytes SET SCHEMA away',
    'ALTER FUNCTION act RENAME TO "Act"',
    'ALTER FUNCTION act SET SCHEMA away',
    'ALTER SCHEMA home RENAME TO "new home"');

-- Drops and changes of type are refused, unless the condition is still valid after them.
SELECT follow_each(
    'ALTER TABLE e DROP x',
    'ALTER TABLE e DROP x CASCADE',
    'ALTER TABLE e DROP x, ADD x int DEFAULT 2',
    'ALTER TABLE e ALTER x DROP DEFAULT, ALTER x TYPE text',
    'ALTER TABLE e ALTER x TYPE numeric',
    $$SELECT aim_drop_attribute('m', 'n')$$,
    $$SELECT aim_drop_attribute('shops', 'visits')$$,
    'DROP TABLE shops',
    'DROP TABLE shops CASCADE',
    'ALTER TABLE customers DROP tier CASCADE',
    'ALTER TABLE customers ALTER tier TYPE int USING 1',
    'ALTER TABLE customers ALTER tier TYPE varchar(9)',
    'DROP FUNCTION large(int)',
    'DROP FUNCTION large(int), large(bigint) CASCADE',
    'DROP FUNCTION near CASCADE',
    'DROP OPERATOR <~> (int, int)',
    'CREATE FUNCTION apart(bigint, bigint) RETURNS boolean IMMUTABLE RETURN false;
     CREATE OPERATOR home.<~> (function = apart, leftarg = bigint, rightarg = bigint);
     DROP OPERATOR <~> (int, int)',
    'CREATE FUNCTION apart(bigint, bigint) RETURNS boolean IMMUTABLE RETURN false;
     CREATE OPERATOR home.<~> (function = apart, leftarg = bigint, rightarg = bigint);
     DROP FUNCTION near CASCADE',
    'DROP TYPE mood CASCADE',
    'DROP DOMAIN digit CASCADE',
    'DROP TYPE place CASCADE',
    'ALTER TYPE place DROP ATTRIBUTE town',
    'DROP COLLATION bytes CASCADE',
    'DROP FUNCTION act CASCADE',
    'ALTER FUNCTION large(int) SET SCHEMA away; DROP SCHEMA away CASCADE',
    'ALTER TABLE shops SET SCHEMA away; DROP SCHEMA away CASCADE');

-- A matrix on another source is found by the names of columns.
CREATE TABLE refunds (spare int) USING aim_stream;
BEGIN;
CALL counting_matrix('refunded', 'refunds', 'spare');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'far', 'refunded.n = 0');
SELECT follow_each(
    'ALTER TABLE refunded RENAME n TO total',
    'ALTER TABLE refunds RENAME spare TO other',
    'ALTER TABLE refunded RENAME spare TO other',
    'ALTER TABLE e RENAME spare TO other',
    'ALTER TABLE e DROP spare',
    'DROP TABLE refunds CASCADE');
ROLLBACK;

-- The matrix itself needs its dimension.
SELECT follow_each('DROP TABLE customers', 'DROP TABLE customers CASCADE',
                   'ALTER TABLE customers DROP k CASCADE', 'ALTER TABLE customers ALTER k TYPE text');

-- Other things of the same name are free.
SELECT follow_each(
    'ALTER TABLE customers RENAME x TO y',
    'ALTER TABLE customers DROP x',
    'ALTER TABLE e DROP spare',
    'ALTER TABLE shops RENAME n TO total',
    $$SELECT aim_drop_attribute('shops', 'n'), aim_drop_attribute('m', 'idle')$$,
    'ALTER FUNCTION large(bigint) RENAME TO huge',
    'DROP FUNCTION large(bigint)',
    'CREATE TABLE away.shops (visits int); ALTER TABLE away.shops DROP visits; DROP TABLE away.shops',
    $$CREATE TYPE away.mood AS ENUM ('glad'); ALTER TYPE away.mood RENAME VALUE 'glad' TO 'merry'$$,
    'CREATE FUNCTION away.act(aim_firing) RETURNS int RETURN 1; DROP SCHEMA away CASCADE');

-- Renames that are committed, one after another.  The old names are then free for other things.
SELECT follow('ALTER TABLE m RENAME n TO "a ""b"""');
SELECT follow('ALTER TABLE m RENAME "a ""b""" TO total');
SELECT follow('ALTER TABLE m RENAME idle TO n');
SELECT follow($$SELECT aim_drop_attribute('m', 'n')$$);
SELECT follow('ALTER FUNCTION large(int) RENAME TO big');
SELECT follow('CREATE FUNCTION home.large(x int) RETURNS boolean IMMUTABLE RETURN false');
BEGIN;
SELECT follow('ALTER TABLE shops RENAME TO stores');
ROLLBACK;
SELECT follow('UPDATE aim_campaign SET reward = ''1''');

-- The error says what would go wrong.
DROP FUNCTION big;

-- A campaign that is off still counts, and one that goes with its matrix does not.
UPDATE aim_campaign SET mode = 'off';
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('shops', 'back', 'm.total > 0');
SELECT attempt_each('DROP %s', 'TABLE shops', 'TABLE m', 'TABLE shops, m', 'TABLE m, shops, customers',
                    'TABLE e CASCADE');
DROP SCHEMA home, away CASCADE;
SELECT count(*) FROM aim_campaign;

\i sql/include/end.sql
