--
-- What others must not be able to do to a campaign, and what it must not do to memory
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_keeper;
CREATE ROLE regress_author;
CREATE TABLE secret AS SELECT 777 AS score;
CREATE FUNCTION score(k int) RETURNS int STABLE RETURN (SELECT score FROM secret);

SET ROLE regress_keeper;
CREATE TYPE tag AS ENUM ('x');
CREATE FUNCTION tag_text(tag) RETURNS text IMMUTABLE RETURN 'x';
CREATE TABLE e (k int DEFAULT 1, s text DEFAULT 'x', t tag, a int DEFAULT 1, b int DEFAULT 1);
CREATE TABLE d (k int PRIMARY KEY, plan text);
CREATE TABLE d2 (LIKE d INCLUDING ALL);
INSERT INTO d VALUES (1, 'gold');
ALTER TABLE d ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY author ON d TO regress_author USING (true);
CALL counting_matrix('m', 'e', 'k');
SELECT FROM aim_alter_matrix('m', 'dimension', 'd');
GRANT SELECT, TRIGGER ON m, e, d TO regress_author;
RESET ROLE;

CREATE PROCEDURE campaign(name text, condition text) LANGUAGE sql AS
    $$ INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', $1, $2) $$;
CALL campaign('text', $$event.s = 'x' AND event.t::text IS NULL$$);
CALL campaign('scored', 'score(k) > 1');
SET ROLE regress_author;
CALL campaign('gold', $$dimension.plan = 'gold'$$);

-- The owner of the matrix cannot slip code into them, nor read through them.
SET ROLE regress_keeper;
SELECT attempt('CREATE CAST (tag AS text) WITH FUNCTION tag_text AS IMPLICIT');
CREATE TYPE label AS ENUM ('x');
CREATE FUNCTION label_text(label) RETURNS text IMMUTABLE RETURN 'x';
CREATE CAST (label AS text) WITH FUNCTION label_text AS IMPLICIT;
SELECT attempt_each('ALTER TABLE e %s', 'ALTER s DROP DEFAULT, ALTER s TYPE label USING NULL',
                    'DROP s, ADD s label', 'ALTER s TYPE varchar');
SELECT attempt($$SELECT aim_alter_matrix('m', 'dimension', 'd2')$$);
SELECT name, value, holds
FROM unnest('{scored,gold}'::text[]) name, aim_explain('m', name, '{"k": 1}') WHERE kind = 'predicate';

-- A writer cannot make one fail, or choose how it is run.
SET row_security = off;
SELECT campaign FROM aim_ingest('e', '{}');
RESET row_security;
SELECT attempt('SET aim.enable_campaign_index = off');

-- Its owner cannot read past row security.
ALTER TABLE e ENABLE ROW LEVEL SECURITY;
SET ROLE regress_author;
SELECT attempt($$CALL campaign('peek', 'event.a > 0')$$);
RESET ROLE;
DELETE FROM aim_campaign;

-- What it needs but does not spell out
CREATE FUNCTION int_label(int) RETURNS label IMMUTABLE RETURN 'x'::label;
CREATE CAST (int AS label) WITH FUNCTION int_label;
CALL campaign('cast', $$event.b::label = 'x'$$);
CREATE FUNCTION small(x int) RETURNS boolean IMMUTABLE STRICT RETURN coalesce(x, 0) < 5;
CALL campaign('strict', 'small(event.a / event.b)');
SELECT attempt_each('%s', 'DROP FUNCTION int_label CASCADE', 'ALTER FUNCTION small VOLATILE',
    'CREATE OR REPLACE FUNCTION small(x int) RETURNS boolean RETURN true');
SELECT campaign FROM aim_ingest('e', '{}');
ALTER FUNCTION small CALLED ON NULL INPUT;
SELECT campaign FROM aim_ingest('e', '{"b": 0}');

-- No other overload takes over, whatever the drop that cascades to the function.
CREATE TABLE switch ();
CREATE FUNCTION allowed(int) RETURNS boolean STABLE RETURN NOT EXISTS (TABLE switch);
CREATE FUNCTION allowed(bigint) RETURNS boolean IMMUTABLE RETURN false;
CALL campaign('overloaded', 'allowed(k)');
SELECT attempt_each('DROP %s', 'TABLE switch CASCADE', 'FUNCTION allowed(bigint)');

-- Nor does another operator, however it is used.  Writing the campaign holds off its drop.
CREATE FUNCTION near(int, int) RETURNS boolean IMMUTABLE RETURN true;
CREATE FUNCTION near(bigint, int) RETURNS boolean IMMUTABLE RETURN false;
CREATE FUNCTION near(int, bigint) RETURNS boolean IMMUTABLE RETURN false;
CREATE OPERATOR <<< (FUNCTION = near, LEFTARG = int, RIGHTARG = int);
CREATE OPERATOR FAMILY near USING btree;
ALTER OPERATOR FAMILY near USING btree ADD OPERATOR 1 <<< (int, int);
CREATE FUNCTION stand_in(condition text, other text, OUT locked boolean, OUT needed text,
                         OUT spare text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE OPERATOR <<< (FUNCTION = near, LEFTARG = %s, RIGHTARG = %s)',
                   VARIADIC string_to_array(other, ','));
    EXECUTE format('ALTER OPERATOR FAMILY near USING btree ADD OPERATOR 1 <<< (%s)', other);
    CALL campaign('near', condition);
    locked := EXISTS (SELECT FROM pg_locks WHERE classid = 'pg_operator'::regclass
                                             AND objid = '<<<(int,int)'::regoperator);
    needed := (SELECT o FROM attempt_each('DROP OPERATOR <<< (%s) CASCADE', 'int, int') o OFFSET 1);
    spare := attempt(format('DROP OPERATOR <<< (%s) CASCADE', other));
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
END $$;
SELECT condition, other, s.*
FROM unnest(ARRAY['k <<< 1', 'k <<< ANY (ARRAY[event.a])', '(k, k) <<< (1, 2)']) condition,
     unnest(ARRAY['bigint,int', 'int,bigint']) other, stand_in(condition, other) s
ORDER BY 1, 2;

-- Two matrices of one name are told apart in a firing.
CREATE SCHEMA far;
CALL counting_matrix('far.m', 'e', 'a');
CALL campaign('namesakes', 'n > 0 AND far.m.n > 0');
SELECT attributes FROM aim_ingest('e', '{}') WHERE campaign = 'namesakes';
DELETE FROM aim_campaign WHERE name = 'namesakes';
DROP SCHEMA far CASCADE;
SELECT attempt($$SELECT aim_backtest('m', 'cast', 1)$$);

-- A rename keeps any index of aim_campaign right.
CREATE INDEX by_length ON aim_campaign (length(condition)) WHERE mode = 'live';
ALTER TABLE e RENAME a TO alpha;
SET enable_seqscan = off;
SELECT condition FROM aim_campaign WHERE length(condition) = 35 AND mode = 'live';
RESET enable_seqscan;
DROP INDEX public.by_length;
DELETE FROM aim_campaign;

-- An action that deletes the profile does not have once_per fire again in the same statement.
CREATE FUNCTION forget(firing aim_firing) RETURNS void LANGUAGE sql AS 'DELETE FROM test.m';
INSERT INTO aim_campaign (matrix, name, condition, once_per, action)
VALUES ('m', 'closing', 'n >= 3', 'lifetime', 'forget');
SELECT count(*) FROM aim_ingest('e', '[{}, {}, {}, {}, {}]');
DELETE FROM aim_campaign;

-- Neither notifications nor errors pile up memory.  The action notes the most that it sees.
CREATE TABLE peak (bytes numeric);
CREATE FUNCTION measure(firing aim_firing) RETURNS void LANGUAGE sql AS $$
    INSERT INTO test.peak SELECT sum(total_bytes) FROM pg_backend_memory_contexts
    HAVING (firing.event->'alpha')::int = 2000
$$;
INSERT INTO aim_campaign (matrix, name, condition, action, notify)
VALUES ('m', 'told', 'true', 'measure', 'news');
CALL campaign('failing', 'event.alpha / event.b > 1');
SELECT 'event.alpha IN (' || string_agg('-' || i, ',') || ')' AS listed
FROM generate_series(1, 2000) i \gset
CALL campaign('listed', :'listed');
SELECT sum(total_bytes) AS before FROM pg_backend_memory_contexts \gset
INSERT INTO e (alpha, b) SELECT i, 0 FROM generate_series(1, 2000) i;
SELECT bytes - :before < 8e6 AS flat FROM peak;
DELETE FROM aim_campaign;

-- Big campaigns get small blocks.
SELECT memory_bytes AS before FROM aim_stat_matrices \gset
INSERT INTO aim_campaign (matrix, name, condition)
SELECT 'm', c, string_agg(format('(event.b = %s AND event.alpha IN (%s))', j,
                                 (SELECT string_agg((((c * 16 + j) * 30 + i) * 2)::text, ',')
                                  FROM generate_series(0, 29) i)), ' OR ')
FROM generate_series(0, 127) c, generate_series(0, 15) j GROUP BY c;
SELECT campaign FROM aim_ingest('e', '{"alpha": 1022, "b": 1}');
SELECT memory_bytes - :before < 24e6 AS small FROM aim_stat_matrices;

\i sql/include/end.sql
DROP ROLE regress_keeper, regress_author;
