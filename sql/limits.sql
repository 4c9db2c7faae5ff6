--
-- At each limit of docs/limits.md, and just past it
--
-- Those of conditions, key columns, equal hashes, chains of actions and a profile's memory are in
-- conditions.sql, create.sql, keys.sql, actions.sql and memory.sql.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SET client_min_messages = warning;

-- What has been accepted must be flushed, and read back from the state table.
CREATE FUNCTION stored(matrix regclass) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM aim_flush(matrix);
    RETURN compare(format('SELECT md5(p::text) FROM %s_stored p', matrix),
                   format('SELECT md5(p::text) FROM %s p', matrix));
END $$;

-- The name of a matrix leaves room for "_stored".  The other parts give way.
CREATE TABLE e (k int DEFAULT 1, x int DEFAULT 1) USING aim_stream;
SELECT attempt_each($$CALL counting_matrix(%s, 'e', 'k'); INSERT INTO e DEFAULT VALUES$$,
                    $$repeat('m', 56)$$, $$repeat('m', 57)$$, $$repeat('é', 28)$$, $$repeat('é', 29)$$);
CALL counting_matrix('m', 'e', 'k');
SELECT left(attempt(format('ALTER TABLE m RENAME TO %1$s; ALTER TABLE %1$s RENAME TO m',
                           repeat('m', size))), 5) AS renamed
FROM unnest('{56,57}'::int[]) size;

-- A campaign's name must fit in an index.
SELECT size, left(attempt(format($$INSERT INTO aim_campaign (matrix, name, condition)
                                   VALUES ('m', %L, 'true')$$, left(name, size))), 5) AS outcome
FROM (SELECT string_agg(md5(i::text), '') AS name FROM generate_series(1, 100) i) n,
     unnest('{2600,2700}'::int[]) size;
SELECT length(campaign) FROM aim_ingest('e', '{}');
DELETE FROM aim_campaign;

-- Windows
SELECT attempt_each($$CALL attribute('m', 'w', 'sum(x)', %L); INSERT INTO e DEFAULT VALUES$$,
    'tumbling 1000 years', 'tumbling 1001 years', 'sliding 365250 days', 'sliding 365251 days',
    'stepwise 365250 days step 1 day', 'stepwise 8766000 hours step 1 microsecond',
    'last 2147483647 events', 'last 2147483648 events', 'tumbling 2147483647 events');

-- The limits of a condition hold for every expression.
CREATE FUNCTION nest(depth int) RETURNS text RETURN repeat('abs(', depth - 1) || 'x' || repeat(')', depth - 1);
SELECT depth, attempt(format($$CALL attribute('m', 'deep', %L)$$, 'sum(' || nest(depth - 1) || ')'))
FROM unnest('{1000,1001}'::int[]) depth;
SELECT depth, attempt(format($$SELECT aim_create_matrix('deep', 'e', %L)$$, nest(depth) || ' AS k'))
FROM unnest('{1000,1001}'::int[]) depth;
INSERT INTO e DEFAULT VALUES;
SELECT stored('m'), stored('deep'), (SELECT deep FROM m);
SELECT attempt(format($$SELECT aim_create_matrix('bad', 'e', 'k', filter => %L)$$,
                      repeat('(', 40) || 'x = 3' || repeat(') BETWEEN true AND true', 40)));
SELECT attempt(format($$CALL attribute('m', 'bad', %L, NULL)$$, rpad('n', 1048577)));

-- Each of these formulas names the two before it.
CALL attribute('m', 'f1', '1', NULL);
CALL attribute('m', 'f2', '1', NULL);
SELECT i, outcome
FROM generate_series(3, 20) i,
     attempt(format($$CALL attribute('m', 'f%s', 'f%s + f%s', NULL)$$, i, i - 1, i - 2)) outcome
WHERE outcome <> 'ok';
SELECT f19 FROM m;
DROP TABLE m, deep;

-- Dropped columns count towards the server's limit.  It would take long to drop so many.
CALL counting_matrix('m', 'e', 'k');
CALL attribute('m', 'gone', 'sum(x)');
SELECT FROM aim_drop_attribute('m', 'gone');
BEGIN;
INSERT INTO pg_attribute
SELECT copy.* FROM pg_attribute gone, generate_series(5, 1599) i,
     jsonb_populate_record(gone, jsonb_build_object('attnum', i, 'attname', 'gone' || i)) copy
WHERE gone.attrelid IN ('m'::regclass, 'm_stored'::regclass) AND gone.attisdropped;
UPDATE pg_class SET relnatts = 1599 WHERE oid IN ('m'::regclass, 'm_stored'::regclass);
COMMIT;
CALL attribute('m', 'last', 'sum(x)');
SELECT attempt($$CALL attribute('m', 'more', 'sum(x)')$$);
INSERT INTO e DEFAULT VALUES;
SELECT stored('m'), (SELECT last FROM m);
DROP TABLE e CASCADE;

-- A key has a header of 16 bytes, and a text or bytea one of 4.
CREATE TABLE e (k text DEFAULT '', v bytea, numbers numeric[]) USING aim_stream;
CALL counting_matrix('m', 'e', 'k');
CALL attribute('m', 'v', 'last(v)');
SELECT attempt(format($$INSERT INTO e (k) VALUES (repeat('k', %s - 20))$$, size))
FROM unnest('{4194304,4194305}'::int[]) size;
SELECT attempt(format($$INSERT INTO e (v) VALUES (repeat(repeat('v', 1024), 16383)::bytea
                                                  || repeat('v', %s - 16383 * 1024 - 4)::bytea)$$, size))
FROM unnest('{16777216,16777217}'::int[]) size;
SELECT aim_flush('m');
SELECT length(k), length(v) FROM m_stored ORDER BY 1;
TRUNCATE m;

-- A number of this kind takes 8 bytes in memory, and 128 kB in its text form.
CREATE FUNCTION huge(count int) RETURNS numeric[] RETURN array_fill(1e131070, ARRAY[count]);
CALL attribute('m', 'seen', 'approx_count_distinct(numbers)');
SELECT attempt(format('INSERT INTO e (numbers) VALUES (huge(%s))', count)) FROM unnest('{255,256}'::int[]) count;
TRUNCATE m;
CALL attribute('m', 'numbers', 'first(numbers)', 'last 1000 events');
-- This profile is small in memory, and yet is stored in pieces.
INSERT INTO e (numbers) SELECT huge(1) FROM generate_series(1, 7);
SELECT stored('m'), (SELECT n FROM m);
SELECT count(*) > 1 AS has_pieces FROM m_aim_state WHERE batch < 0;
DROP TABLE e CASCADE;

-- JSON, wherever it is in a key or value
CREATE TYPE pair AS (gone int, note text, documents jsonb[]);
ALTER TYPE pair DROP ATTRIBUTE gone;
CREATE TABLE e (k jsonb DEFAULT '1', plain json, pair pair) USING aim_stream;
CALL counting_matrix('m', 'e', 'k');
CALL attribute('m', 'plain', 'last(plain)');
CALL attribute('m', 'pairs', 'count(DISTINCT pair)');
CREATE FUNCTION deep(depth int) RETURNS json RETURN (repeat('[', depth) || repeat(']', depth))::json;
SELECT attempt(format(command, depth))
FROM unnest(ARRAY['INSERT INTO e (k) VALUES (deep(%s)::jsonb)', 'INSERT INTO e (plain) VALUES (deep(%s))',
                  'INSERT INTO e (pair) VALUES ((NULL, ARRAY[NULL, deep(%s)::jsonb]))']) command,
     unnest('{1000,1001}'::int[]) depth
ORDER BY command, depth;
INSERT INTO e (plain) VALUES (json_build_array('\"' || repeat('[', 3000), deep(999), deep(999)));
SELECT stored('m');
DROP TABLE e CASCADE;

-- Calls of aim_ingest() within one another, each for a source of its own
CREATE FUNCTION pass_on() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM aim_ingest(TG_ARGV[0]::regclass, '{"k": 1}');
    RETURN NEW;
END $$;
DO $$
BEGIN
    FOR i IN 1 .. 33 LOOP
        EXECUTE format('CREATE TABLE e%s (k int) USING aim_stream', i);
        PERFORM aim_create_matrix('m' || i, ('e' || i)::regclass, 'k');
        CONTINUE WHEN i = 1;
        EXECUTE format('CREATE TRIGGER t BEFORE INSERT ON e%s FOR EACH ROW EXECUTE FUNCTION pass_on(e%s)',
                       i, i - 1);
    END LOOP;
END $$;
SELECT attempt_each($$SELECT aim_ingest(%L, '{"k": 1}')$$, 'e32', 'e33');

\i sql/include/end.sql
