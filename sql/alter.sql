--
-- The forms of ALTER TABLE, on every kind of relation that aim uses
--
-- test/t/062_alter.pl has those that need a commit, and shows that the rest survive a crash.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SET client_min_messages = error;
CREATE SCHEMA elsewhere;
CREATE ACCESS METHOD other_heap TYPE TABLE HANDLER heap_tableam_handler;
CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
CREATE TABLE numbers AS SELECT generate_series(0, 9)::bigint AS number;
ALTER TABLE numbers ADD PRIMARY KEY (number);

CREATE TABLE stream (k int, x int NOT NULL, spare text) USING aim_stream;
CREATE TABLE plain (LIKE stream);
CREATE TABLE whole (LIKE stream) PARTITION BY LIST (k);
CREATE TABLE piece PARTITION OF whole DEFAULT;
CREATE TABLE dim (k int PRIMARY KEY, tier int NOT NULL, spare text);
INSERT INTO dim VALUES (1, 1);

-- Each matrix has one event in its state table, and one in its log.
CREATE PROCEDURE prepare(matrix text, source regclass) LANGUAGE plpgsql AS $$
BEGIN
    CALL counting_matrix(matrix, source, 'k');
    CALL attribute(matrix::regclass, 'total', 'sum(x)');
    PERFORM aim_alter_matrix(matrix::regclass, 'dimension', 'dim');
    INSERT INTO aim_campaign (matrix, name, condition, on_error)
    VALUES (matrix::regclass, 'third', 'n = 3 AND event.x = 4 AND dimension.tier = 1', 'abort');
    PERFORM aim_ingest(source, '{"k": 1, "x": 1}');
END $$;
CALL prepare('m', 'stream');
CALL prepare('plain_m', 'plain');
CALL prepare('whole_m', 'whole');
SELECT FROM aim_matrices, aim_flush(matrix);
SELECT FROM aim_matrices, aim_ingest(source, '{"k": 1, "x": 2}');

-- A definition or campaign needs the column "used".  The other is free in a source and a dimension.
CREATE TABLE targets (position serial, target regclass, used text, other text,
                      source regclass DEFAULT 'stream', matrix regclass DEFAULT 'm',
                      stored regclass DEFAULT 'm_stored');
INSERT INTO targets (target, used, other, source, matrix, stored) VALUES
    ('stream', 'x', 'spare', DEFAULT, DEFAULT, DEFAULT),
    ('plain', 'x', 'spare', 'plain', 'plain_m', 'plain_m_stored'),
    ('whole', 'x', 'spare', 'whole', 'whole_m', 'whole_m_stored'),
    ('piece', 'x', 'spare', 'piece', 'whole_m', 'whole_m_stored');
INSERT INTO targets (target, used, other) VALUES
    ('dim', 'tier', 'spare'), ('m', 'n', 'total'), ('m_stored', 'n', 'total'),
    ('m_aim_state', 'batch', 'key'), ('m_aim_log', 'batch', 'records'),
    ('m_aim_definition', 'definition', 'expressions'),
    ('aim_campaign', 'id', 'reward'), ('aim_firing', 'id', 'reward');

-- A third event must count and fire, and the second must be flushed.
CREATE FUNCTION check_alive(target targets) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    profiles text;
BEGIN
    EXECUTE format('INSERT INTO %s OVERRIDING SYSTEM VALUE VALUES (1, 4)', target.source);
    ASSERT (SELECT count(*) FROM aim_fired()) = 1;
    PERFORM aim_flush(target.matrix);
    EXECUTE format('SELECT array_agg((k, n, total)) FROM (TABLE %s UNION ALL TABLE %s) p (k, at, n, total)',
                   target.matrix, target.stored) INTO profiles;
    ASSERT profiles = '{"(1,3,7)","(1,2,3)"}', profiles;
END $$;

-- "ok", or the SQLSTATE of the refusal.  The command is undone.
CREATE FUNCTION outcome(command text, target targets) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    accepted boolean := false;
BEGIN
    EXECUTE replace(replace(replace(replace(command, '$table', target.target::text),
        '$used', target.used), '$other', target.other), '$columns',
        (SELECT string_agg(format('%I %s', attname, format_type(atttypid, atttypmod)), ', ' ORDER BY attnum)
         FROM pg_attribute WHERE attrelid = target.target AND attnum > 0 AND NOT attisdropped));
    accepted := true;
    PERFORM check_alive(target);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN 'ok';
WHEN OTHERS OR assert_failure THEN
    RETURN CASE WHEN accepted THEN 'accepted, and then: ' || SQLERRM ELSE SQLSTATE END;
END $$;

-- A row for each command, and a column for each target.  Where the server's releases differ, there
-- is none for the partitioned table.
CREATE FUNCTION grid(prefix text, commands text[], whole boolean DEFAULT true) RETURNS SETOF text
LANGUAGE sql AS $$
    SELECT 'strm  plain whole piece dim   m     _stor _stat _log  _def  camp  firng'
    UNION ALL
    SELECT (SELECT string_agg(format('%-6s', CASE WHEN whole OR target <> 'whole'::regclass
                                                  THEN outcome(prefix || command, targets) END),
                              '' ORDER BY position) FROM targets) || regexp_replace(command, '\s+', ' ', 'g')
    FROM unnest(commands) command
$$;
\pset tuples_only on

-- Columns
SELECT grid('ALTER TABLE $table ', ARRAY[
    'ADD extra int', 'ADD extra float8 DEFAULT random()',
    'ADD extra boolean GENERATED ALWAYS AS ($other IS NULL) STORED',
    'DROP $used', 'DROP $used CASCADE', 'DROP $other CASCADE',
    'RENAME $used TO renamed', 'RENAME $other TO renamed',
    'ALTER $used TYPE numeric', 'ALTER $used TYPE bigint USING $used + 0',
    'ALTER $other TYPE varchar',
    'ALTER $used SET DEFAULT 1', 'ALTER $used DROP DEFAULT',
    'ALTER $used DROP NOT NULL', 'ALTER $used SET NOT NULL',
    'ALTER $used DROP EXPRESSION IF EXISTS',
    'ALTER $used SET STATISTICS 10', 'ALTER $used SET (n_distinct = 1)',
    'ALTER $used RESET (n_distinct)', 'ALTER $other SET STORAGE PLAIN',
    'ALTER $other SET COMPRESSION pglz', $$ALTER $used OPTIONS (colour 'red')$$]);

-- Constraints, triggers and rules
SELECT grid('', ARRAY[
    'ALTER TABLE $table ADD CHECK (true)',
    'ALTER TABLE $table ADD CONSTRAINT c CHECK (true) NOT VALID, VALIDATE CONSTRAINT c',
    'ALTER TABLE $table DROP CONSTRAINT IF EXISTS c',
    'ALTER TABLE $table ADD UNIQUE ($used)', 'CREATE INDEX ON $table ($used)',
    'CREATE TRIGGER t BEFORE DELETE ON $table EXECUTE FUNCTION pass()',
    'CREATE RULE r AS ON UPDATE TO $table DO NOTHING; ALTER TABLE $table DISABLE RULE r;
     ALTER TABLE $table ENABLE ALWAYS RULE r, ENABLE REPLICA RULE r, ENABLE RULE r',
    'ALTER TABLE $table DISABLE TRIGGER ALL, ENABLE TRIGGER ALL',
    'ALTER TABLE $table DISABLE TRIGGER USER; ALTER TABLE $table ENABLE TRIGGER USER',
    'CREATE STATISTICS s ON $used, $other FROM $table']);

-- The table as a whole
SELECT grid('ALTER TABLE $table ', ARRAY[
    'RENAME TO renamed', 'SET SCHEMA elsewhere', 'OWNER TO pg_monitor',
    'SET TABLESPACE pg_default', 'SET WITHOUT OIDS', 'RESET (fillfactor)',
    'REPLICA IDENTITY NOTHING', 'REPLICA IDENTITY FULL',
    'ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY',
    'DISABLE ROW LEVEL SECURITY, NO FORCE ROW LEVEL SECURITY', $$OPTIONS (colour 'red')$$]);
SELECT grid('ALTER TABLE $table ', ARRAY[
    'SET (fillfactor = 50)', 'SET UNLOGGED', 'SET LOGGED', 'SET WITHOUT CLUSTER', 'SET ACCESS METHOD heap',
    'SET ACCESS METHOD other_heap', 'SET ACCESS METHOD aim_stream', 'SET ACCESS METHOD aim_matrix'],
    whole => false);

-- Other tables that are made from it, or that it joins
SELECT grid('', ARRAY[
    'CREATE TABLE other (LIKE $table INCLUDING ALL)', 'CREATE TABLE other AS TABLE $table',
    'CREATE TABLE other () INHERITS ($table)',
    'CREATE TABLE other (); ALTER TABLE $table INHERIT other',
    'CREATE TABLE other (); ALTER TABLE $table INHERIT other; ALTER TABLE $table NO INHERIT other',
    'CREATE TABLE other ($columns) PARTITION BY LIST ($used);
     ALTER TABLE other ATTACH PARTITION $table DEFAULT',
    'CREATE TYPE other AS ($columns); ALTER TABLE $table OF other; ALTER TABLE $table NOT OF',
    'LOCK $table', 'ANALYZE $table']);

-- What reaches a source or a dimension through its parent or its type
CREATE TABLE elder (x int, tier int, spare text);
CREATE TYPE shape AS (k int, x int, spare text);
CREATE TABLE heir () INHERITS (elder);
ALTER TABLE heir ADD k int PRIMARY KEY;
CREATE TABLE typed OF shape;
INSERT INTO heir (k, tier) VALUES (1, 1);
CALL counting_matrix('typed_m', 'typed', 'k');
SELECT FROM aim_alter_matrix('typed_m', 'dimension', 'heir');
INSERT INTO aim_campaign (matrix, name, condition, on_error)
VALUES ('typed_m', 'c', 'event.x = 4 AND dimension.tier = 1', 'abort');
CREATE FUNCTION check_fires() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    ASSERT (SELECT count(*) FROM aim_ingest('typed', '{"k": 1, "x": 4, "y": 4}'::jsonb - ARRAY(
        SELECT unnest('{x,y}'::text[]) EXCEPT SELECT attname FROM pg_attribute
        WHERE attrelid = 'typed'::regclass))) = 1;
EXCEPTION WHEN OTHERS OR assert_failure THEN
    RAISE 'accepted, and then: %', SQLERRM;
END $$;
SELECT check_fires();
SELECT attempt_each('%s; SELECT check_fires()',
    'ALTER TABLE elder RENAME tier TO rank', 'ALTER TABLE elder ALTER tier TYPE numeric',
    'ALTER TABLE elder DROP tier', 'ALTER TABLE elder DROP spare',
    'ALTER TYPE shape RENAME ATTRIBUTE x TO y CASCADE',
    'ALTER TYPE shape ALTER ATTRIBUTE x TYPE numeric CASCADE',
    'ALTER TYPE shape DROP ATTRIBUTE x CASCADE', 'ALTER TYPE shape DROP ATTRIBUTE spare CASCADE',
    'ALTER TYPE shape DROP ATTRIBUTE x CASCADE, ADD ATTRIBUTE x int CASCADE');

-- Commands for particular targets
SELECT attempt_each('%s; SELECT check_fires()',
    'DROP TRIGGER aim_feed_typed_m ON typed', 'DROP TRIGGER aim_tie ON typed_m',
    'DROP TRIGGER aim_fence ON typed_m_aim_state', 'DROP TRIGGER aim_check_row ON aim_campaign',
    'CREATE OR REPLACE TRIGGER aim_feed_typed_m BEFORE UPDATE ON typed FOR EACH ROW
     EXECUTE FUNCTION suppress_redundant_updates_trigger()',
    'ALTER TRIGGER aim_feed_typed_m ON typed RENAME TO t',
    'ALTER TRIGGER aim_tie ON typed_m RENAME TO t',
    'ALTER TABLE typed ENABLE REPLICA TRIGGER aim_feed_typed_m',
    'ALTER TABLE typed_m DISABLE TRIGGER aim_tie',
    'ALTER TABLE typed_m_aim_state ALTER key SET NOT NULL',
    'ALTER TABLE typed_m_aim_log ADD FOREIGN KEY (batch) REFERENCES numbers',
    'ALTER TABLE heir DROP CONSTRAINT heir_pkey',
    'ALTER TABLE aim_firing DROP CONSTRAINT aim_firing_pkey',
    'ALTER TABLE aim_firing DROP CONSTRAINT aim_firing_pkey, ADD PRIMARY KEY (key, id)',
    'ALTER TABLE aim_firing DROP CONSTRAINT aim_firing_pkey, ADD PRIMARY KEY (id)',
    'ALTER TABLE aim_campaign DROP CONSTRAINT aim_campaign_id_key',
    'ALTER TABLE aim_campaign RENAME CONSTRAINT aim_campaign_pkey TO renamed',
    'ALTER TABLE aim_campaign ALTER name DROP NOT NULL',
    'ALTER TABLE aim_campaign ALTER mode DROP NOT NULL',
    'ALTER TABLE aim_campaign ALTER name TYPE text COLLATE "C"',
    'ALTER INDEX aim_firing_pkey RENAME TO renamed',
    'ALTER SEQUENCE aim_firing_id_seq RENAME TO renamed',
    'ALTER SEQUENCE aim_campaign_id_seq SET UNLOGGED',
    'ALTER FUNCTION aim_feed RENAME TO renamed', 'ALTER FUNCTION aim_now SET SCHEMA elsewhere');

-- The error says why.
ALTER TABLE aim_firing DROP reward;
ALTER TABLE m_aim_log ADD CHECK (part = 0);

DROP SCHEMA elsewhere;
DROP ACCESS METHOD other_heap;
\i sql/include/end.sql
