--
-- The campaign index against PostgreSQL, on random conditions
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.2);

-- Values for events, and constants for conditions: the same ones, and those next to them.
CREATE TABLE operands (name text, type text, usual text[], extreme text[], constants text[]);
INSERT INTO operands VALUES
    ('i2', 'smallint', '{-2,-1,0,1,2,3}', '{32767,-32768}', '{0.5,32767.5,40000,-32769}'),
    ('i4', 'int', '{-3,0,1,2,5,16777217}', '{2147483647,-2147483648}',
     '{1.5,2147483648,16777216::real,2.0000000000000000001}'),
    ('i8', 'bigint', '{-1,0,1,7,9007199254740993}',
     '{9223372036854775807,9223372036854775806,-9223372036854775808}',
     '{9007199254740992::float8,9223372036854775807::float8,9223372036854775808,1e18,2e19,-2e19}'),
    ('scaled', 'numeric(18,2)', '{-0.01,0,0.01,0.1,1.25,2}',
     '{9999999999999999.99,-9999999999999999.99,NaN}',
     '{0.005,0.1::float8,0.1::real,1.2500001,1e16,2e16,9.3e16,1e18,-1e17}'),
    ('free', 'numeric', '{-1,0,0.333,2.50}', '{1e30,NaN,Infinity,-Infinity}', '{2.5,1e-40}'),
    ('f4', 'real', '{-1.5,-0,0,0.1,16777216}', '{1e-45,3e38,NaN,Infinity,-Infinity}',
     '{0.1,0.1::float8,16777217,1e-60,1e60}'),
    ('f8', 'float8', '{-1.5,-0,0,0.1,0.30000000000000004}', '{1e-100,1e100,NaN,Infinity,-Infinity}',
     '{0.1::real,0.3,5e-324::float8,9007199254740993}'),
    ('day', 'date', '{1999-12-31,2000-01-01,2024-03-01}', '{infinity,-infinity,5874897-12-31}',
     $${"timestamp '2000-01-01 00:00:00.000001'","timestamptz '2024-03-01'"}$$),
    ('stamp', 'timestamptz', '{1969-12-31 23:59:59.999999,2000-01-01,2024-03-01 12:00}',
     '{infinity,-infinity}', $${"date '2000-01-01'","timestamp '2024-03-01 12:00'"}$$),
    ('plain', 'timestamp', '{2000-01-01,2024-03-01 12:00}', '{infinity,-infinity}',
     $${"date '2000-01-01'","date '5874897-12-31'"}$$),
    ('tod', 'time', '{00:00,12:00,23:59:59.999999}', '{24:00}', '{}');
UPDATE operands SET constants = constants
    || ARRAY(SELECT format('%L::%s', v, type) FROM unnest(usual || extreme) v)
    || CASE WHEN type !~ 'date|time'
            THEN $${0,1,2,-1,3::bigint,'NaN'::numeric,'NaN'::float8,'Infinity'::numeric,
                    '-Infinity'::float8,'-0'::float8}$$::text[] END;

SELECT format('CREATE TABLE events (id int, ts timestamptz, k int, flag boolean, note text, %s)',
              string_agg(name || ' ' || type, ', ')) FROM operands \gexec
CREATE TABLE stream (LIKE events) USING aim_stream;
INSERT INTO events
SELECT e.* FROM generate_series(1, 240) i, jsonb_populate_record(NULL::events, (
    SELECT jsonb_object_agg(name, CASE WHEN random() < 0.15 THEN NULL
                                       WHEN random() < 0.15 THEN pick(VARIADIC extreme)
                                       ELSE pick(VARIADIC usual) END)
           || jsonb_build_object('id', i, 'ts', timestamptz '2024-03-01' + i * interval '1 min',
                                 'k', roll(1, 40), 'flag', pick(true, false, NULL),
                                 'note', pick('ab', 'b', NULL))
    FROM operands)) e;

-- Two profiles whose sums pass what 64 bits hold, in either direction
UPDATE events SET k = 41 + id % 2, scaled = 9999999999999999.99 * (1 - id % 2 * 2),
                  i8 = 9223372036854775807 * (1 - id % 2 * 2)
WHERE id BETWEEN 101 AND 130;

CALL counting_matrix('m', 'stream', 'k', 'ts');
CREATE TABLE attributes AS
    SELECT aggregate || '_' || name AS name, aggregate, name AS input, constants, type
    FROM operands, unnest('{sum,avg,min,max}'::text[]) aggregate
    WHERE aggregate IN ('min', 'max')
       OR type !~ 'date|time' AND (aggregate = 'sum' OR name IN ('i2', 'i4', 'f8'));
SELECT count(aim_add_attribute('m', name, format('%s(%s)', aggregate, input), 'lifetime'))
FROM attributes;

-- Each event with its profile, as the matrix shows it just after that event
CREATE TABLE seen AS SELECT 0 AS upto, * FROM m;
DO $$
BEGIN
    FOR i IN 1..240 LOOP
        INSERT INTO stream SELECT * FROM events WHERE id = i;
        INSERT INTO seen SELECT i, * FROM m WHERE k = (SELECT k FROM events WHERE id = i);
    END LOOP;
END $$;
ALTER TABLE seen DROP k;
SELECT max(sum_scaled) FILTER (WHERE sum_scaled <> 'NaN') AS scaled, min(sum_i8) AS i8 FROM seen;

CREATE TABLE terms AS
    SELECT row_number() OVER () AS id, * FROM (
        SELECT 'event.' || name AS term, type, constants FROM operands
        UNION ALL SELECT name, type, constants FROM attributes
        UNION ALL VALUES ('n', 'bigint', '{1,2,3,4,2.5,10}'::text[])) t;

CREATE FUNCTION random_predicate() RETURNS text LANGUAGE plpgsql AS $body$
DECLARE
    number int := roll(1, (SELECT count(*) FROM terms)::int);
    t terms := (SELECT terms FROM terms WHERE id = number);
    operator text := pick('<', '<=', '=', '<>', '>=', '>');
BEGIN
    IF t.type ~ 'int|numeric' AND random() < 0.2 THEN
        t.term := t.term || pick('::float8', '::numeric', '::real');
    END IF;
    RETURN format(pick('%1$s %2$s %3$s', '%1$s %2$s %3$s', '%1$s %2$s %3$s', '%1$s %2$s %3$s',
                       '%1$s %2$s %3$s', '%3$s %2$s %1$s', '%3$s %2$s %1$s',
                       '%1$s BETWEEN %3$s AND %4$s', '%1$s NOT BETWEEN SYMMETRIC %3$s AND %4$s',
                       '%1$s IN (%3$s, %4$s, %5$s)', '%1$s NOT IN (%3$s, %4$s)',
                       pick('%1$s IN (%3$s, NULL)', '%1$s NOT IN (%3$s, NULL)', '%1$s %2$s NULL',
                            '%1$s %2$s ANY (ARRAY[%3$s, %3$s])', '%1$s %2$s ALL (ARRAY[%3$s])'),
                       pick('%1$s IS NULL', '%1$s IS NOT NULL', '%1$s IS DISTINCT FROM %3$s'),
                       pick('event.flag', 'NOT event.flag', 'event.flag IS NOT TRUE',
                            'event.flag = false', 'event.flag IS UNKNOWN', 'event.flag > false',
                            '(%1$s %2$s %3$s) IS NOT FALSE'),
                       pick($$event.note LIKE 'a%%'$$, 'n %% 2 = 0', 'event.i4 %2$s max_i2',
                            $$last_event_at %2$s '2024-03-01 02:00'$$)),
                  t.term, operator, pick(VARIADIC t.constants), pick(VARIADIC t.constants),
                  pick(VARIADIC t.constants));
END $body$;

CREATE FUNCTION random_condition(depth int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    IF depth = 0 THEN
        RETURN random_predicate();
    END IF;
    RETURN format(pick('(%s AND %s)', '(%s AND %s)', '(%s AND %s)', '(%s OR %s)',
                       'NOT (%s OR %s)', 'NOT (%s AND %s)'),
                  random_condition(depth - 1), random_condition(roll(0, depth - 1)));
END $$;

CREATE TABLE conditions (id serial, condition text);
INSERT INTO conditions (condition)
    SELECT random_condition(pick(0, 0, 1, 1, 2, 3)) FROM generate_series(1, 1100);
-- Normal forms of 2^4 to 2^23 conjuncts
INSERT INTO conditions (condition)
    SELECT string_agg(format('(%s OR %s OR n > 3)', random_predicate(), random_predicate()), ' AND ')
    FROM generate_series(4, 23) size, generate_series(1, size) GROUP BY size ORDER BY size;
-- Many constants for one value, long lists, and conditions that are constant
INSERT INTO conditions (condition)
    SELECT format('event.id %s %s', pick('=', '=', '<', '>='), i) FROM generate_series(1, 150) i;
INSERT INTO conditions (condition)
    SELECT format('event.id IN (%s)', string_agg((i * 3)::text, ', '))
    FROM unnest('{63,64,65,200}'::int[]) size, generate_series(1, size) i GROUP BY size ORDER BY size;
INSERT INTO conditions (condition) VALUES ('true'), ('false'), ('NULL'), ('n > 2 AND n < 2');

-- What PostgreSQL says.  A condition that it cannot evaluate for every event is left out.
CREATE TABLE truth (campaign text, event_id int);
DO $$
DECLARE
    c conditions;
BEGIN
    FOR c IN TABLE conditions LOOP
        BEGIN
            EXECUTE format('INSERT INTO truth SELECT %s, id FROM seen JOIN events event ON id = upto
                            WHERE %s', c.id, c.condition);
        EXCEPTION WHEN numeric_value_out_of_range OR datetime_field_overflow THEN
            DELETE FROM conditions WHERE id = c.id;
        END;
    END LOOP;
END $$;
SELECT count(*) AS conditions, count(*) FILTER (WHERE hits BETWEEN 1 AND 239) AS telling,
       sum(hits) AS matches
FROM (SELECT count(event_id) AS hits FROM conditions LEFT JOIN truth ON campaign = id::text
      GROUP BY id) c;

-- Every fourth campaign only counts.
CREATE PROCEDURE run() LANGUAGE sql AS $$
    DELETE FROM aim_campaign;
    DELETE FROM aim_firing;
    DELETE FROM m;
    INSERT INTO aim_campaign (matrix, name, condition, mode, on_error)
        SELECT 'm', id, condition, CASE id % 4 WHEN 0 THEN 'count' ELSE 'live' END, 'abort'
        FROM conditions;
    INSERT INTO stream SELECT * FROM events ORDER BY id;
$$;
CREATE VIEW verdict AS
    SELECT 'firings' AS what, * FROM compare(
        $$SELECT campaign, (event->'id')::int FROM aim_firing$$,
        $$SELECT * FROM truth WHERE campaign::int % 4 <> 0$$)
    UNION ALL
    SELECT 'counters', * FROM compare(
        $$SELECT campaign, matches, firings, errors FROM aim_stat_campaigns$$,
        $$SELECT id::text, count(event_id), count(event_id) FILTER (WHERE id % 4 <> 0), 0
          FROM conditions LEFT JOIN truth ON campaign = id::text GROUP BY id$$);

CALL run();
TABLE verdict;

SET aim.enable_simd = off;
CALL run();
TABLE verdict;

SET aim.enable_campaign_index = off;
CALL run();
TABLE verdict;
RESET aim.enable_campaign_index;
RESET aim.enable_simd;

-- Counters carry over in a long statement.
DELETE FROM aim_campaign;
INSERT INTO aim_campaign (matrix, name, condition, mode)
VALUES ('m', 'all', 'n > 0', 'count'), ('m', 'some', 'event.i4 < 3', 'count');
INSERT INTO stream (ts, k, i4) SELECT '2024-03-02', i % 9, i % 10 FROM generate_series(1, 70000) i;
SELECT campaign, matches FROM aim_stat_campaigns ORDER BY 1;

\i sql/include/end.sql
