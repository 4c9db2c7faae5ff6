--
-- Keys
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE EXTENSION citext SCHEMA test;
CREATE TYPE colour AS ENUM ('red', 'green');
CREATE TYPE pair AS (a int, b text);
CREATE DOMAIN positive AS int CHECK (VALUE > 0);

-- Group these values by a matrix and by GROUP BY; then look each up, and read what was stored.
CREATE FUNCTION check_type(type text, inputs text[], OUT profiles bigint, OUT wrong bigint)
LANGUAGE plpgsql AS $$
DECLARE
    query text;
BEGIN
    EXECUTE format('CREATE TABLE t (one int DEFAULT 1, v %s)', type);
    CALL counting_matrix('alone', 't', 'v');
    CALL counting_matrix('second', 't', 'one, v');
    EXECUTE format('INSERT INTO t (v) SELECT v::%s FROM unnest($1 || $1[1] || NULL::text) v',
                   regexp_replace(type, ' COLLATE.*', '')) USING inputs;
    wrong := 0;
    FOREACH query IN ARRAY ARRAY[
        'SELECT v, n FROM alone', 'SELECT v, n FROM second',
        'SELECT v, (SELECT n FROM alone WHERE v = t.v) FROM t WHERE v IS NOT NULL GROUP BY v',
        'SELECT v, (SELECT n FROM second WHERE v = t.v AND one = 1) FROM t WHERE v IS NOT NULL GROUP BY v']
    LOOP
        SELECT rows, wrong + missing + extra INTO profiles, wrong
        FROM compare(query, 'SELECT v, count(*) FROM t WHERE v IS NOT NULL GROUP BY v');
    END LOOP;
END $$;

CREATE TABLE types (id serial, type text, inputs text[], profiles bigint, wrong bigint, stored bigint);
INSERT INTO types (type, inputs) VALUES
    ('boolean', '{t,f}'), ('"char"', '{a,"",\\377}'), ('smallint', '{-32768,0,32767}'),
    ('int', '{-1,0,2147483647}'), ('oid', '{0,4294967295}'),
    ('bigint', '{-9223372036854775808,-1,0,4294967296,9223372036854775807}'),
    ('numeric', '{2.5,2.50,NaN,Infinity,1e100}'), ('numeric(5,2)', '{1.004,1}'),
    ('real', '{0,-0,NaN,-NaN,0.1}'), ('float8', '{0,-0,NaN,-NaN,0.3,0.30000000000000004}'),
    ('text', '{"",a,"a ",A,é}'), ('varchar(3)', '{a,"a "}'), ('char(3)', '{a,"a ",""}'),
    ('text COLLATE "POSIX"', '{a,A}'), ('name', '{a,b}'), ('citext', '{ab,AB,b}'),
    ('bytea', '{"",\\x00,\\x0000}'), ('uuid', ARRAY[md5('a'), md5('b')]),
    ('date', '{infinity,-infinity,1999-12-31}'), ('time', '{00:00,24:00}'),
    ('timetz', '{12:00+01,11:00+00}'), ('timestamp', '{infinity,2024-03-01}'),
    ('timestamptz', '{2024-03-01 01:00+01,2024-03-01 00:00+00,-infinity}'),
    ('interval', '{2 days,48 hours,-1 mon}'), ('inet', '{10.0.0.1,10.0.0.1/32,::1}'),
    ('macaddr', '{08:00:2b:01:02:03}'), ('jsonb', ARRAY['{"a": 1.0}', '{"a":1}', 'null']),
    ('int[]', ARRAY['{}', '{1,NULL}', '[0:1]={1,NULL}']), ('citext[]', ARRAY['{a}', '{A}']),
    ('int4range', ARRAY['[1,3)', '[1,2]', 'empty']), ('colour', '{red,green}'),
    ('pair', ARRAY['(1,a)', '(1,"")']), ('positive', '{1,2}'), ('pg_lsn', '{0/0,FFFFFFFF/0}'),
    ('aim_window', '{sliding 1 hour,sliding 60 minutes,lifetime}');
SET client_min_messages = warning;
DO $$
DECLARE
    each types;
BEGIN
    FOR each IN SELECT * FROM types ORDER BY id LOOP
        UPDATE types SET (profiles, wrong) = (SELECT * FROM check_type(type, inputs)) WHERE id = each.id;
        COMMIT;
        PERFORM aim_flush('alone'), aim_flush('second');
        UPDATE types SET stored = c.rows, wrong = wrong + missing + extra
        FROM compare('SELECT v, n FROM alone_stored UNION ALL SELECT v, n FROM second_stored',
                     'SELECT v, n FROM alone UNION ALL SELECT v, n FROM second') c
        WHERE id = each.id;
        DROP TABLE t CASCADE;
        COMMIT;
    END LOOP;
END $$;
RESET client_min_messages;
SELECT type, profiles, stored, wrong FROM types ORDER BY id;

-- A comparison of rows is written with one operator's name, which must find those of all columns.
CREATE TABLE named (k int, name citext, other citext) USING aim_stream;
SELECT attempt_each($$SELECT aim_create_matrix('bad', 'named', 'k', filter => %L)$$,
                    $$(k, name) > (1, 'a')$$, $$(name, k) > ('a', 1)$$);
CALL counting_matrix('compared', 'named', $$(name, other) > ('a', 'a') AS later$$);
INSERT INTO named VALUES (1, 'A', 'B');
SELECT later, (citext 'A', citext 'B') > ('a', 'a') AS expected FROM compared;
SELECT attempt($$INSERT INTO aim_campaign (matrix, name, condition)
                 VALUES ('compared', 'bad', '(event.k, event.name) > (1, ''a'')')$$);
DROP TABLE compared, named;

-- JSON that is nested too deep to be loaded again is also found in the bounds of ranges.
CREATE TYPE jsonrange AS RANGE (subtype = jsonb);
CREATE TABLE spans (one jsonrange, many jsonmultirange) USING aim_stream;
CALL counting_matrix('by_one', 'spans', 'one');
CALL counting_matrix('by_many', 'spans', 'many');
SELECT depth, attempt(format('INSERT INTO spans ' || form, repeat('[', depth) || repeat(']', depth)))
FROM unnest(ARRAY['VALUES (jsonrange(%L, NULL))', 'VALUES (jsonrange(NULL, %L))',
                  $$VALUES ('empty', jsonmultirange(jsonrange('0', '1'), jsonrange(%L, NULL)))$$]) form,
     unnest('{1000,1001}'::int[]) depth
ORDER BY form, depth;
DROP TABLE by_one, by_many, spans;

-- An event with a NULL in its key is skipped and counted.  The global key takes all.
CREATE TABLE e (k int, note text, big bigint) USING aim_stream;
CALL counting_matrix('m', 'e', 'k, note');
CALL counting_matrix('everything', 'e', ' ( ) ');
CALL counting_matrix('computed', 'e', 'upper(note) AS "Upper", k / 10 AS tens');
SELECT count(*) FROM everything;
\set QUIET off
INSERT INTO e VALUES (1, 'a'), (1, NULL), (1, '');
\set QUIET on
INSERT INTO e VALUES (2, 'A');
SELECT k, note, n FROM m ORDER BY 1, 2;
SELECT "Upper", tens, n FROM computed ORDER BY 1;
SELECT n FROM everything;
SELECT matrix, events, skipped_events FROM aim_stat_matrices ORDER BY matrix::text;
DROP TABLE everything, computed;

-- Parts of a key do not run together.
CREATE TABLE two (a text, b text) USING aim_stream;
CALL counting_matrix('parts', 'two', 'a, b');
INSERT INTO two VALUES ('ab', 'c'), ('a', 'bc'), ('c', 'ab'), ('', 'abc'), ('abc', '');
SELECT count(*), max(n) FROM parts;

-- A key of 1 MB outlives the table that it was toasted in.
TRUNCATE m;
CREATE TABLE toasted AS
    SELECT string_agg(md5(i::text), '') AS note FROM generate_series(1, 32768) i
    UNION ALL SELECT repeat('x', 1048576);
INSERT INTO e SELECT 1, note FROM toasted;
INSERT INTO e SELECT 1, note || '' FROM toasted;
SELECT md5(note), (SELECT n FROM m WHERE k = 1 AND note = t.note) FROM toasted t ORDER BY 1;
DROP TABLE toasted;
SELECT aim_flush('m');
SELECT md5(note), n FROM m UNION ALL SELECT md5(note), n FROM m_stored ORDER BY 1;
DROP TABLE m;

-- Keys with equal hashes: an array hashes its elements, and a bigint folds its halves together.
CREATE FUNCTION colliding(i bigint) RETURNS bigint[] IMMUTABLE RETURN ARRAY[i << 32 | i];
SELECT count(DISTINCT hash_array_extended(colliding(i), 0)) FROM generate_series(1, 2049) i;
CALL counting_matrix('collide', 'e', 'colliding(big) AS v');
INSERT INTO e (big) SELECT i % 100 FROM generate_series(1, 300) i;
DELETE FROM collide WHERE v[1] % 2 = 0;
INSERT INTO e (big) SELECT i FROM generate_series(0, 99) i;
SELECT (SELECT n FROM collide WHERE v = colliding(i)) AS n, count(*)
FROM generate_series(0, 100) i GROUP BY 1 ORDER BY 1;
SELECT attempt('INSERT INTO e (big) SELECT generate_series(1, 2049)');
SELECT count(*), sum(n) FROM collide;

\i sql/include/end.sql
