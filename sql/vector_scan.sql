--
-- Scans by vectors: their plans, the column cache, and the places in which a query can stand
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.6);
SET max_parallel_workers_per_gather = 0;
SET aim.clock = '2024-03-05 18:00';

CREATE TABLE calls (ts timestamptz DEFAULT '2024-03-05 12:00', caller bigint, duration int DEFAULT 60,
                    cost numeric(10,2) DEFAULT 1, is_local boolean DEFAULT true, zip int,
                    subscription_type smallint, category smallint, value_type smallint) USING aim_stream;
SELECT aim_create_matrix('profiles', 'calls', 'caller', 'ts');
SELECT count(aim_add_attribute('profiles', name, format('last(%s)', name), 'lifetime'))
FROM unnest('{zip,subscription_type,category,value_type}'::text[]) name;
SELECT count(aim_add_attribute('profiles', prefix || name || suffix, aggregate || filter, over::aim_window))
FROM (VALUES ('', ''), ('local_', ' FILTER (WHERE is_local)'),
             ('distant_', ' FILTER (WHERE NOT is_local)')) f (prefix, filter),
     (VALUES ('calls', 'count(*)'), ('duration', 'sum(duration)'), ('cost', 'sum(cost)'),
             ('max_duration', 'max(duration)'), ('max_cost', 'max(cost)')) a (name, aggregate),
     (VALUES ('_today', 'tumbling 1 day'), ('_week', 'tumbling 1 week')) w (suffix, over);
INSERT INTO calls
SELECT timestamptz '2024-03-03' + roll(0, 3900) * interval '1 min', k, roll(1, 5000), roll(1, 999) / 100.0,
       random() < 0.7, k % 100, k % 3, k % 7 % 2, k % 4
FROM generate_series(1, 6000) k, generate_series(0, k % 5);

CREATE TABLE zips AS
    SELECT zip, 'city ' || zip % 5 AS city, 'region ' || zip % 3 AS region, 'country ' || zip % 2 AS country
    FROM generate_series(0, 99) zip;
CREATE TABLE subscription_types (subscription_type, name) AS VALUES (0, 'prepaid'), (1, 'flat'), (2, 'family');
CREATE TABLE categories (category, name) AS VALUES (0, 'private'), (1, 'business');
CREATE TABLE value_types (value_type, name) AS VALUES (0, 'tin'), (1, 'silver'), (2, 'gold'), (3, 'iron');
ANALYZE zips, subscription_types, categories, value_types;

-- The sum of a figure over all nodes of a query's plan
CREATE FUNCTION figure(plan jsonb, name text) RETURNS numeric
    RETURN (SELECT sum(value::numeric) FROM jsonb_path_query(plan, format('strict $.**."%s"', name)::jsonpath) value);

CREATE FUNCTION plan_of(query text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) ' || query INTO plan;
    RETURN plan;
END $$;

CREATE FUNCTION counts(query text, OUT cached numeric, OUT refreshed numeric, OUT uncached numeric,
                       OUT left_over numeric) LANGUAGE sql AS $$
    SELECT figure(plan, 'Profiles Cached'), figure(plan, 'Profiles Refreshed'),
           figure(plan, 'Profiles Uncached'), figure(plan, 'Profiles Left to Executor')
    FROM plan_of(query) plan
$$;

-- A query's rows as text, in its order, or its error
CREATE FUNCTION answer(query text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    next record;
    rows text[] := '{}';
BEGIN
    FOR next IN EXECUTE query LOOP
        rows := rows || next::text;
    END LOOP;
    RETURN rows;
EXCEPTION WHEN data_exception OR insufficient_privilege THEN
    RETURN ARRAY[SQLERRM];
END $$;

-- Does a query use a vector scan, and does it give what it gives without vectors?
CREATE FUNCTION verify(VARIADIC queries text[]) RETURNS TABLE (vectorized boolean, same boolean, rows int, first text)
LANGUAGE plpgsql SET aim.enable_vectorized_scan = on AS $$
DECLARE
    query text;
    plan text;
    fast text[];
BEGIN
    FOREACH query IN ARRAY queries LOOP
        SET LOCAL aim.enable_vectorized_scan = on;
        plan := answer('EXPLAIN ' || query);
        fast := answer(query);
        SET LOCAL aim.enable_vectorized_scan = off;
        RETURN QUERY SELECT plan ~ 'aim vector scan', fast = answer(query), cardinality(fast), fast[1];
    END LOOP;
END $$;

--
-- The cache is filled by the first scan of a column, and then follows the events
--
\set total 'SELECT sum(duration_week) FROM profiles WHERE calls_week > 0'
SELECT * FROM counts(:'total');
SELECT * FROM explain_analyze(:'total');
INSERT INTO calls (caller) VALUES (1), (1), (2), (3000), (6000);
SELECT * FROM counts(:'total');
SELECT * FROM counts(:'total');

-- A new period needs no refresh.
SET aim.clock = '2024-03-11';
SELECT * FROM counts(:'total');
:total;
SET aim.clock = '2024-03-05 18:00';

-- The transaction's own events stay out of it.
BEGIN;
INSERT INTO calls (caller) VALUES (1), (5000);
SELECT * FROM counts(:'total');
SELECT * FROM verify(:'total');
ROLLBACK;
SELECT * FROM verify(:'total');

SET aim.enable_vectorized_scan = off;
SELECT * FROM explain_analyze(:'total');
RESET aim.enable_vectorized_scan;
SELECT * FROM explain_analyze(
    $$SELECT caller FROM profiles WHERE duration_week > 15000 AND caller::text LIKE '%4'$$);

--
-- The seven queries of the benchmark
--
CREATE TABLE seven (number serial, query text);
INSERT INTO seven (query) VALUES
    ('SELECT avg(duration_week) FROM profiles WHERE local_calls_week > 1'),
    ('SELECT max(max_cost_week) FROM profiles WHERE calls_week > 2'),
    ('SELECT calls_week, sum(cost_week) / nullif(sum(duration_week), 0) FROM profiles
      GROUP BY calls_week ORDER BY calls_week DESC'),
    ('SELECT city, avg(local_calls_week), sum(local_duration_week) FROM profiles JOIN zips USING (zip)
      WHERE local_calls_week > 1 AND local_duration_week > 5000 GROUP BY city ORDER BY city'),
    ($$SELECT region, sum(local_cost_week), sum(distant_cost_week)
       FROM profiles JOIN zips USING (zip) JOIN subscription_types s USING (subscription_type)
            JOIN categories c USING (category)
       WHERE s.name = 'prepaid' AND c.name = 'business' GROUP BY region ORDER BY region$$),
    ($$(SELECT caller, local_max_duration_today FROM profiles JOIN zips USING (zip)
        WHERE country = 'country 1' ORDER BY 2 DESC NULLS LAST, caller LIMIT 1)
       UNION ALL
       (SELECT caller, distant_max_duration_week FROM profiles JOIN zips USING (zip)
        WHERE country = 'country 1' ORDER BY 2 DESC NULLS LAST, caller LIMIT 1)$$),
    ($$SELECT caller, cost_week / duration_week FROM profiles JOIN value_types USING (value_type)
       WHERE name = 'gold' AND duration_week > 0 ORDER BY 2, caller LIMIT 1$$);
SELECT 'EXPLAIN (COSTS OFF) ' || query FROM seven ORDER BY number \gexec
SELECT number, v.* FROM seven, verify(query) v ORDER BY number;

--
-- Prepared statements
--
-- Each call is compared with the same statement as it is planned without vectors.
CREATE FUNCTION verify_prepared(statement text, VARIADIC calls text[])
RETURNS TABLE (arguments text, vectorized boolean, same boolean, first text)
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET aim.enable_vectorized_scan = on AS $$
DECLARE
    fast text[];
BEGIN
    EXECUTE 'PREPARE fast ' || statement;
    EXECUTE 'PREPARE slow ' || statement;
    FOREACH arguments IN ARRAY calls LOOP
        SET LOCAL aim.enable_vectorized_scan = on;
        vectorized := answer(format('EXPLAIN EXECUTE fast (%s)', arguments))::text ~ 'aim vector scan';
        fast := answer(format('EXECUTE fast (%s)', arguments));
        SET LOCAL aim.enable_vectorized_scan = off;
        same := fast = answer(format('EXECUTE slow (%s)', arguments));
        first := fast[1];
        RETURN NEXT;
    END LOOP;
    DEALLOCATE fast;
    DEALLOCATE slow;
END $$;

SELECT * FROM verify_prepared('(bigint) AS SELECT count(*), max(calls_week + $1) FROM profiles WHERE calls_week <> $1',
    '1', '4', 'NULL', '-9223372036854775808', '9223372036854775807');
SELECT * FROM verify_prepared('(numeric) AS SELECT sum(cost_week * $1), max(cost_week + $1) FROM profiles',
    '2', '-0.50', '0.123456789', '0.1234567890123', '1e30', $$'NaN'$$, $$'-Infinity'$$, 'NULL');
SELECT * FROM verify_prepared('(numeric) AS SELECT calls_week * $1, count(*) FROM profiles
                                            WHERE cost_week / 3 > $1 GROUP BY 1 ORDER BY 1',
    '2', '0.50', '0.1234567890123', 'NULL');
SELECT * FROM verify_prepared('(numeric) AS SELECT caller FROM profiles
                                            ORDER BY cost_week * $1 * $1 * $1, caller LIMIT 3',
    '2', '-0.5', '-0.123456789', $$'NaN'$$, 'NULL');
SELECT * FROM verify_prepared('(int, int) AS SELECT caller FROM profiles
                                             ORDER BY duration_week DESC, caller LIMIT $1 OFFSET $2',
    '1, 0', '2, 5', '0, 3', 'NULL, 5990', '3, NULL', '-1, 0', '5, -1');

-- A part that would fail is harmless where parameters rule it out.
SELECT * FROM verify_prepared('(int) AS SELECT sum(CASE WHEN $1 <> 0 THEN calls_week + 10 / $1 ELSE 0 END)
                                        FROM profiles', '5', '0');
SELECT * FROM verify_prepared('(int) AS SELECT count(*) FROM profiles WHERE $1 = 0 OR calls_week > 10 / $1',
    '5', '0');
SELECT * FROM verify_prepared('(int) AS SELECT caller FROM profiles
                                        WHERE CASE WHEN $1 = 0 THEN caller < 2 ELSE calls_week > 10 / $1 END',
    '5', '0');
SELECT * FROM verify_prepared('(int) AS SELECT sum(CASE WHEN zip > 9 AND $1 > 0 THEN 10 / $1 END)
                                        FROM profiles', '5', '0', 'NULL');
SELECT * FROM verify_prepared('(int, int) AS SELECT sum(coalesce($1, zip + 10 / $2)) FROM profiles',
    '1, 0', 'NULL, 5', 'NULL, 0');

-- A plan outlasts the clock, events, and changes to the matrix.
SET plan_cache_mode = force_generic_plan;
PREPARE today (int) AS SELECT count(*), sum(calls_today) FROM profiles WHERE calls_today > $1;
EXPLAIN (COSTS OFF) EXECUTE today(0);
EXECUTE today(0);
SET aim.clock = '2024-03-06';
EXECUTE today(0);
SET aim.clock = '2024-03-05 18:00';
INSERT INTO calls (caller) VALUES (6001);
EXECUTE today(0);
BEGIN;
SELECT aim_drop_attribute('profiles', 'calls_today');
CALL attribute('profiles', 'calls_today', 'sum(duration)', 'tumbling 1 day');
INSERT INTO calls (caller) VALUES (1);
EXECUTE today(0);
ROLLBACK;
EXECUTE today(0);
SELECT aim_drop_attribute('profiles', 'calls_today');
EXECUTE today(0);
CALL attribute('profiles', 'calls_today', 'sum(duration)', 'tumbling 1 day');
EXECUTE today(0);
INSERT INTO calls (caller) VALUES (1), (2);
EXECUTE today(0);
RESET plan_cache_mode;

--
-- Cursors
--
BEGIN;
DECLARE scrolling SCROLL CURSOR FOR SELECT zip, count(*) FROM profiles WHERE zip < 3 GROUP BY 1 ORDER BY 1;
DECLARE best SCROLL CURSOR FOR SELECT caller FROM profiles ORDER BY zip DESC NULLS LAST, caller LIMIT 3;
DECLARE filtered SCROLL CURSOR FOR SELECT zip FROM profiles WHERE caller % 2000 = 0 AND zip = 0;
DECLARE held CURSOR WITH HOLD FOR SELECT count(*) FROM profiles WHERE zip = 1;
FETCH LAST FROM scrolling;
FETCH 2 FROM best;
FETCH filtered;
SAVEPOINT s;
INSERT INTO calls (caller, zip) SELECT generate_series(6002, 9000), 99;
FETCH BACKWARD ALL FROM scrolling;
FETCH ALL FROM best;
FETCH filtered;
SELECT count(*) FROM profiles WHERE zip = 99;
ROLLBACK TO s;
FETCH FIRST FROM best;
FETCH ALL FROM filtered;
FETCH BACKWARD 2 FROM filtered;
COMMIT;
DELETE FROM profiles WHERE caller IN (101, 6001);
FETCH held;
CLOSE held;
SELECT count(*) FROM profiles WHERE zip = 1;

--
-- Rescans, with the outer value in each place where it can be
--
SELECT place, v.* FROM (VALUES
    ('filter', 'SELECT count(*) FROM profiles WHERE calls_week > i'),
    ('grouped filter', 'SELECT count(*) FROM profiles WHERE calls_week > i GROUP BY category'),
    ('argument', 'SELECT sum(calls_week * i) FROM profiles'),
    ('grouped argument', 'SELECT sum(calls_week * i) FROM profiles GROUP BY category'),
    ('grouped FILTER', 'SELECT count(*) FILTER (WHERE calls_week > i) FROM profiles GROUP BY category'),
    ('group key', 'SELECT count(*) FROM profiles GROUP BY calls_week / i'),
    ('arm''s group key', 'SELECT count(*) FROM profiles JOIN zips USING (zip) GROUP BY right(city, i - 1)'),
    ('HAVING', 'SELECT count(*) FROM profiles GROUP BY calls_week HAVING max(calls_week - i) > 0'),
    ('arm', 'SELECT count(*) FROM profiles JOIN zips USING (zip) WHERE city > ''city '' || i GROUP BY region'),
    ('join key', 'SELECT count(*) FROM profiles p JOIN zips z ON z.zip = p.zip * i GROUP BY region'),
    ('sort key', 'SELECT caller FROM profiles ORDER BY duration_week * (i - 2), caller LIMIT 2'),
    ('limit', 'SELECT caller FROM profiles ORDER BY duration_week DESC, caller LIMIT i')) q (place, query),
    verify(format('SELECT string_agg(x::text, '' '' ORDER BY i, x)
                   FROM generate_series(1, 3) i, LATERAL (%s) s (x)', query),
           format('SELECT string_agg((SELECT sum(x) FROM (%s) s (x))::text, '' '')
                   FROM generate_series(1, 3) i', query)) v;
SELECT * FROM verify(
    'SELECT count(*) FROM profiles WHERE cost_week > (SELECT avg(cost_week) FROM profiles)',
    'SELECT sum(calls_week * (SELECT max(category) + 1 FROM categories)) FROM profiles');

--
-- Privileges
--
CREATE ROLE regress_analyst;
GRANT SELECT (caller, zip, calls_week) ON profiles TO regress_analyst;
GRANT SELECT (zip, city) ON zips TO regress_analyst;
CREATE VIEW few WITH (security_barrier) AS SELECT caller, cost_week, zip FROM profiles WHERE zip > 90;
CREATE VIEW costs AS SELECT category, sum(cost_week) FROM profiles GROUP BY category;
GRANT SELECT ON few, costs TO regress_analyst;
\set joined 'SELECT city, sum(calls_week) FROM profiles JOIN zips USING (zip) GROUP BY 1 ORDER BY 1'

SET ROLE regress_analyst;
SELECT * FROM verify('SELECT count(*) FROM profiles', :'joined', 'SELECT sum(cost_week) FROM profiles',
    'SELECT count(*) FROM profiles WHERE cost_week > 1', 'SELECT caller FROM profiles ORDER BY cost_week LIMIT 1',
    'SELECT count(*) FROM profiles JOIN zips USING (zip) GROUP BY region', 'TABLE costs ORDER BY 1',
    'SELECT count(*), sum(cost_week) FROM few', 'SELECT count(*) FROM few WHERE 100 / (zip - 90) > 20');
RESET ROLE;

ALTER TABLE zips ENABLE ROW LEVEL SECURITY;
CREATE POLICY low ON zips USING (zip < 2);
SET ROLE regress_analyst;
SELECT * FROM verify(:'joined');
RESET ROLE;
ALTER TABLE zips DISABLE ROW LEVEL SECURITY;

ALTER TABLE profiles ENABLE ROW LEVEL SECURITY;
SET ROLE regress_analyst;
SELECT * FROM verify('SELECT count(*) FROM profiles');
RESET ROLE;
CREATE POLICY high ON profiles USING (zip > 90);
SET ROLE regress_analyst;
SELECT * FROM verify('SELECT count(*) FROM profiles', :'joined',
    'SELECT count(*) FROM profiles WHERE 100 / (zip - 90) > 20',
    'SELECT caller FROM profiles ORDER BY caller LIMIT 1',
    'SELECT caller FROM profiles WHERE caller = ANY (''{1,91}'')');
RESET ROLE;
SELECT * FROM verify('SELECT count(*) FROM profiles');
DROP POLICY high ON profiles;
ALTER TABLE profiles DISABLE ROW LEVEL SECURITY;
DROP OWNED BY regress_analyst;
DROP ROLE regress_analyst;

--
-- Lookups of several keys
--
CREATE TABLE visits (name text) USING aim_stream;
CALL counting_matrix('visitors', 'visits', 'name');
INSERT INTO visits SELECT 'v' || i FROM generate_series(1, 3000) i;
EXPLAIN (COSTS OFF) SELECT zip FROM profiles WHERE caller IN (1, 2);
EXPLAIN (COSTS OFF) SELECT sum(n) FROM visitors WHERE name = ANY ('{v1,v2}');
SELECT split_part(line, ' (actual', 1) AS "QUERY PLAN"
FROM explain_analyze('SELECT sum(calls_week) FROM categories c JOIN profiles ON caller = c.category') line
WHERE line !~ 'Filter';
SELECT keys, ARRAY(SELECT caller FROM profiles WHERE caller = ANY (keys) ORDER BY 1)
FROM (VALUES ('{3,1,3,3}'::bigint[]), ('{NULL,2}'), ('{}'), (NULL), ('{{1,2},{2,101}}'),
             ('{4294967297,-1}')) v (keys);
SELECT keys, answer(format('SELECT caller FROM profiles WHERE caller %s ORDER BY 1 LIMIT 3', keys))
FROM unnest(ARRAY[$$= ANY ('{2,1,2}'::smallint[])$$, $$= ANY ('{2,NULL}'::int[])$$, 'IN (1.0, 2.5)',
                  $$= ALL ('{1,1}')$$, $$= ALL ('{}')$$, $$<> ANY ('{1}')$$, 'IN (zip, 102) AND caller > 98',
                  'IN (1, 2) AND caller IN (2, 3)']) keys;
SELECT name, n FROM visitors WHERE name = ANY ('{v2,V1,v2,NULL,"",v3000}') ORDER BY 1;
SELECT name, n FROM visitors WHERE name = ANY ('{v7}'::varchar[]);
SELECT count(*), sum(caller) FROM unnest('{1,1,NULL,101,5}'::int[]) wanted JOIN profiles ON caller = wanted;

--
-- Estimates, without ANALYZE
--
SELECT query, (plan #> '{0,Plan,Actual Rows}')::int AS rows,
       (plan #> '{0,Plan,Plan Rows}')::float8 / (plan #> '{0,Plan,Actual Rows}')::float8
           BETWEEN 0.7 AND 1.4 AS is_close
FROM unnest(ARRAY['SELECT FROM profiles', 'SELECT FROM visitors', 'SELECT FROM profiles WHERE calls_week = 1',
                  'SELECT FROM profiles WHERE duration_week > 8000',
                  'SELECT FROM profiles WHERE distant_max_cost_week IS NULL',
                  'SELECT DISTINCT zip FROM profiles', 'SELECT DISTINCT caller FROM profiles',
                  'SELECT FROM profiles JOIN zips USING (zip) WHERE city = ''city 1''']) query,
     plan_of(query) plan;

--
-- Only the columns that a query names are computed
--
CALL attribute('profiles', 'broken', '(duration_week * 1000)::smallint', NULL);
CALL attribute('profiles', 'unreadable', $$('x' || calls_week)::int$$, NULL);
SELECT * FROM verify('SELECT sum(calls_week) FROM profiles', 'SELECT calls_week FROM profiles WHERE caller = 4',
    'SELECT caller FROM profiles ORDER BY cost_week DESC, caller LIMIT 1',
    'SELECT max(zip::text) FROM profiles', 'SELECT max(broken) FROM profiles',
    'SELECT unreadable FROM profiles WHERE caller = 4');

-- Planning does not fail over one that is named.
SELECT attempt('EXPLAIN SELECT FROM profiles WHERE broken > 0 AND unreadable > 0');

--
-- Parallel plans
--
SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
EXPLAIN (COSTS OFF) :total;
SELECT number, plan @? '$.**."Workers Planned"' AS is_parallel, figure(plan, 'Profiles Cached') AS cached
FROM seven, plan_of(query) plan ORDER BY number;

-- A loop over a query's rows would run without workers.
CREATE FUNCTION in_parallel(query text, OUT rows bigint, OUT missing bigint, OUT extra bigint)
LANGUAGE plpgsql SET aim.enable_vectorized_scan = on AS $$
BEGIN
    EXECUTE 'CREATE TABLE fast AS SELECT q::text FROM (' || query || ') q';
    SET LOCAL aim.enable_vectorized_scan = off;
    SELECT * INTO rows, missing, extra FROM compare('TABLE fast', 'SELECT q::text FROM (' || query || ') q');
    DROP TABLE fast;
END $$;
INSERT INTO seven (query) VALUES
    ('SELECT sum(calls_week * (SELECT max(category) + 1 FROM categories)) FROM profiles'),
    ('SELECT count(*) FROM profiles WHERE calls_week > (SELECT max(category) FROM categories)');
SELECT number, p.* FROM seven, in_parallel(query) p ORDER BY number;
SET parallel_leader_participation = off;
SELECT number, p.* FROM seven, in_parallel(query) p WHERE number IN (4, 7, 8) ORDER BY number;
BEGIN;
INSERT INTO calls (caller, duration, zip) VALUES (1, 1000000, 1), (1, 1, 1), (7000, 9000, 2), (7000, 1, 2);
SELECT number, p.* FROM seven, in_parallel(query) p WHERE number IN (1, 4, 6) ORDER BY number;
ROLLBACK;
RESET parallel_leader_participation;
SET max_parallel_workers_per_gather = 0;

--
-- A matrix that has become empty under a plan
--
PREPARE totals AS SELECT count(*), sum(cost_week), avg(calls_week), max(zip) FROM profiles;
EXPLAIN (COSTS OFF) EXECUTE totals;
DELETE FROM profiles;
EXECUTE totals;
SELECT number, same, rows FROM seven, verify(query) ORDER BY number;
TRUNCATE profiles;
EXECUTE totals;
INSERT INTO calls (caller) VALUES (1);
EXECUTE totals;

--
-- Moving windows are cached, and a profile is read again only if an event leaves one or comes back
--
CREATE TABLE trips (ts timestamptz, car int, km int, fuel float8, city text, plate varchar(300)) USING aim_stream;
SELECT aim_create_matrix('cars', 'trips', 'car', 'ts');
SELECT count(aim_add_attribute('cars', name, aggregate, over::aim_window))
FROM (VALUES ('n', 'count(*)', 'sliding 6 hours'), ('mean', 'avg(fuel)', 'sliding 6 hours'), ('longest', 'max(km)', 'stepwise 1 day step 2 hours'),
             ('cities', 'count(DISTINCT city)', 'sliding 10 hours'), ('late', 'count(*)', 'session 1 hour'),
             ('city', 'last(city)', 'lifetime'), ('home', 'first(city)', 'tumbling 1 day'),
             ('lately', 'first(city)', 'sliding 6 hours'), ('plate', 'last(plate)', 'lifetime')) a (name, aggregate, over);
CREATE PROCEDURE drive(count int, cars int) LANGUAGE sql AS $$
    INSERT INTO trips
    SELECT timestamptz '2024-03-05' + roll(0, 1439) * interval '1 min', roll(1, cars), roll(1, 99), random(),
           pick('Bern', 'Basel', 'Genève', '', NULL, 'bern'), CASE WHEN random() < 0.01 THEN repeat('x', 256) ELSE md5(random()::text) END
    FROM generate_series(1, count)
$$;
CALL drive(15000, 5000);
CALL drive(3000, 3);

\set moving 'SELECT car, sum(n), max(mean), max(longest), max(cities) FROM cars GROUP BY car ORDER BY car'
SET aim.clock = '2024-03-06 01:00';
SELECT cached = refreshed AS all_read, uncached, left_over FROM counts(:'moving');
SELECT refreshed FROM counts(:'moving');
SET aim.clock = '2024-03-06 01:01';
SELECT refreshed BETWEEN 1 AND 50 AS few_read FROM counts(:'moving');
SET aim.clock = '2024-03-06 01:00';
SELECT refreshed BETWEEN 1 AND 50 AS few_read FROM counts(:'moving');
SELECT cached, uncached > 0 AS uncached FROM counts('SELECT sum(late) FROM cars');

-- The clock wanders, by a microsecond or by hours, and events come meanwhile.
CREATE FUNCTION same_at_random_clock(query text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('aim.clock', (timestamptz '2024-03-05 20:00' + roll(0, 12) * pick(interval '1 min', '2 hours') +
                                     roll(-1, 1) * interval '1 us')::text, false);
    RETURN (SELECT vectorized AND same FROM verify(query));
END $$;
SELECT bool_and(same_at_random_clock(:'moving')) FROM generate_series(1, 15);
CALL drive(500, 5500);
SELECT bool_and(same_at_random_clock(:'moving')) FROM generate_series(1, 15);

--
-- Texts
--
SET aim.clock = '2024-03-05 23:00';
CREATE COLLATION c_copy FROM "C";
CREATE TABLE by_text (query) AS VALUES
    ('SELECT city, count(*), sum(n) FROM cars GROUP BY 1 ORDER BY city COLLATE "C"'),
    ('SELECT home, city, count(plate) FROM cars WHERE home <> city GROUP BY 1, 2 ORDER BY home COLLATE "C", city COLLATE "C"'),
    ('SELECT lately, count(*) FROM cars GROUP BY 1 ORDER BY lately COLLATE "C"'),
    ('SELECT plate, count(*) FROM cars GROUP BY 1 ORDER BY 2 DESC, plate COLLATE "C"'),
    ($$SELECT count(*) FILTER (WHERE city = 'Bern'), count(*) FILTER (WHERE city IN ('', 'Genève', 'Chur')),
              count(*) FILTER (WHERE city NOT IN ('Bern', NULL)), count(*) FILTER (WHERE plate = repeat('x', 256)),
              count(nullif(city, 'bern')), count(*) FILTER (WHERE home IS NULL) FROM cars$$),
    ($$SELECT CASE WHEN n > 1 THEN 'busy' ELSE coalesce(city, 'none') END COLLATE "C", count(*) FROM cars GROUP BY 1 ORDER BY 1$$),
    ($$SELECT car, city FROM cars WHERE city COLLATE c_copy = (SELECT 'Ba' || 'sel') ORDER BY n DESC, car LIMIT 5$$);
SELECT vectorized, same, rows FROM by_text, verify(query);
SELECT cached > 0 AS cached, uncached, left_over FROM counts('SELECT city, count(*) FROM cars GROUP BY 1');

-- Codes have no order.
SELECT vectorized, same FROM verify($$SELECT count(*) FROM cars WHERE city < 'Bern'$$, 'SELECT max(city), count(*) FROM cars',
                                    'SELECT city FROM cars ORDER BY city LIMIT 3', $$SELECT count(*) FROM cars WHERE city LIKE 'B%'$$);

-- A day has ended, the texts outgrow work_mem, and the transaction has changed most profiles.
SET aim.clock = '2024-03-06 00:00';
SET work_mem = '64kB';
SELECT bool_and(same) FROM by_text, verify(query);
RESET work_mem;
BEGIN;
CALL drive(3000, 5500);
SELECT bool_and(same) FROM by_text, verify(query);
ROLLBACK;

-- A dictionary is made anew once most of its texts are those that profiles no longer have.
SELECT 'SELECT aim_ingest(''trips'', jsonb_agg(jsonb_build_object(''ts'', ''2024-03-06'', ''car'', car, ''plate'', md5(random()::text)))) FROM cars',
       'SELECT same FROM verify(''SELECT plate, count(*) FROM cars GROUP BY 1 ORDER BY plate COLLATE "C"'')'
FROM generate_series(1, 3) \gexec
SELECT * FROM aim_verify('cars');

\i sql/include/end.sql
