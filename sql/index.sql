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
    FROM unnest('{63,64,65,200,512,513}'::int[]) size, generate_series(1, size) i
    GROUP BY size ORDER BY size;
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

--
-- Values that are not numbers, and values that are computed
--
DROP TABLE m, stream, events, seen, terms;
TRUNCATE conditions, truth RESTART IDENTITY;

-- ICU may be missing, and its versions differ, so nothing that depends on an order is shown.
DO $$
BEGIN
    CREATE COLLATION german (provider = icu, locale = 'de');
    CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
EXCEPTION WHEN feature_not_supported THEN
    CREATE COLLATION german FROM "POSIX";
    CREATE COLLATION blind FROM "POSIX";
END $$;
CREATE TYPE mood AS ENUM ('sad', 'glad');
ALTER TYPE mood ADD VALUE 'calm' BEFORE 'glad';
CREATE DOMAIN word AS text CHECK (length(VALUE) < 10);
CREATE DOMAIN digit AS int CHECK (VALUE BETWEEN 0 AND 9);
CREATE FUNCTION twice(x int) RETURNS int IMMUTABLE RETURN 2 * x;
CREATE FUNCTION initial(x text) RETURNS text STABLE LANGUAGE plpgsql
    AS $$ BEGIN RETURN coalesce(left(x, 1), 'b'); END $$;

CREATE TABLE kinds (kind text, samples text[]);
INSERT INTO kinds VALUES
    ('text', ARRAY['', ' ', 'a', 'A', 'a ', 'ab', 'aB', 'abc', 'a%', 'a_c', 'a\', 'a\b', 'b',
                   'B', 'ä', 'äb', 'å', 'ÿ', 'ÿz', 'Ā', 'z', '日本', '日', U&'a\0308',
                   U&'\+10FFFF']),
    ('uuid', ARRAY(SELECT rpad(v, 32, '0')
                   FROM unnest(ARRAY['0', lpad('1', 32, '0'), '01', '7f', '80', 'ff']) v)),
    ('span', '{-1 day,0,24 hours,1 day,30 days,1 mon,1 mon -1 sec,170000000 years}'),
    ('mood', '{sad,calm,glad}'),
    ('exact', '{-1e30,-1,0,0.00,1e-40,0.5,2.5,2.50,3,NaN,Infinity}'),
    ('int', '{0,0,1,2,3,4,6,9}'),
    ('bool', '{t,f}');
CREATE FUNCTION sample(kind text) RETURNS text
    RETURN (SELECT pick(VARIADIC samples) FROM kinds WHERE kinds.kind = sample.kind);
CREATE FUNCTION maybe(kind text) RETURNS text RETURN CASE WHEN random() > 0.15 THEN sample(kind) END;

CREATE TABLE events (id int, ts timestamptz, k int, region text, note text, short varchar(5),
                     padded char(4), bytes text COLLATE "C", sorted text COLLATE german,
                     loose text COLLATE blind, word word, uuid uuid, span interval, mood mood,
                     exact numeric, a int, b int, digit digit, flag boolean, typed text);
CREATE TABLE stream (LIKE events) USING aim_stream;
INSERT INTO events
SELECT i, timestamptz '2024-03-01' + i * interval '13 min', roll(1, 4), pick('a', 'ab', 'B', 'ä', ''),
       maybe('text'), maybe('text'), maybe('text'), maybe('text'), maybe('text'), maybe('text'),
       maybe('text'), maybe('uuid')::uuid, maybe('span')::interval, maybe('mood')::mood,
       maybe('exact')::numeric, maybe('int')::int, maybe('int')::int, maybe('int')::int,
       maybe('bool')::boolean, pick('1', '2', '6', 'x', '', '99999999999', NULL)
FROM generate_series(1, 120) i;

CALL counting_matrix('m', 'stream', 'k, region', 'ts');
CALL attribute('m', 'total', 'sum(a)');
CALL attribute('m', 'longest', 'max(span)');
CALL attribute('m', 'last_note', 'last(note)');
CALL attribute('m', 'first_mood', 'first(mood)');
CALL attribute('m', 'last_uuid', 'last(uuid)');
CALL attribute('m', 'rate', 'n / total', NULL);
CALL attribute('m', 'label', 'region || last_note', NULL);

-- The profile before and after each event, in plain SQL
CREATE TABLE profiles AS
SELECT e.id AS upto, included, e.k, e.region, p.*, n / nullif(total, 0) AS rate,
       e.region || last_note AS label
FROM events e, generate_series(0, 1) included, LATERAL (
    SELECT count(*) AS n, coalesce(sum(a), 0) AS total, max(span) AS longest,
           (array_agg(note ORDER BY id DESC) FILTER (WHERE note IS NOT NULL))[1] AS last_note,
           (array_agg(mood ORDER BY id) FILTER (WHERE mood IS NOT NULL))[1] AS first_mood,
           (array_agg(uuid ORDER BY id DESC) FILTER (WHERE uuid IS NOT NULL))[1] AS last_uuid
    FROM events WHERE (k, region) = (e.k, e.region) AND id < e.id + included) p;
CREATE TABLE sights AS
    SELECT e AS event, o AS old, p AS new FROM events e, profiles o, profiles p
    WHERE (o.upto, o.included, p.upto, p.included) = (e.id, 0, e.id, 1);

-- A term that can fail has a guard.  LIKE is not for nondeterministic collations.
CREATE TABLE terms (id serial, kind text, term text, guard text, takes_like boolean);
INSERT INTO terms (kind, term) VALUES
    ('text', unnest(ARRAY['event.note', 'event.short', 'event.padded', 'event.bytes', 'event.sorted',
        'event.loose', 'event.word', 'event.note COLLATE "C"', 'event.note COLLATE german',
        'event.note COLLATE blind', 'event.padded COLLATE german', 'event.padded COLLATE blind',
        'event.padded::text', 'event.short::bpchar', 'region', 'last_note', 'old.last_note', 'label',
        'old.label', 'lower(event.note)', 'lower(event.sorted)', 'initial(event.note)',
        'coalesce(event.note, old.last_note)', 'CASE WHEN event.flag THEN region ELSE event.note END']));
INSERT INTO terms (kind, term) VALUES
    ('uuid', unnest('{event.uuid,last_uuid,old.last_uuid}'::text[]));
INSERT INTO terms (kind, term) VALUES ('span', unnest('{event.span,longest,old.longest}'::text[]));
INSERT INTO terms (kind, term) VALUES
    ('mood', unnest('{event.mood,first_mood,old.first_mood}'::text[]));
INSERT INTO terms (kind, term) VALUES
    ('exact', unnest('{event.exact,event.exact * 2,extract(hour FROM event.ts),total / 2.0}'::text[]));
INSERT INTO terms (kind, term) VALUES
    ('int', unnest(ARRAY['k', 'event.digit', 'old.n', 'old.total', 'rate', 'old.rate', 'total - old.total',
        'twice(event.a)', 'length(event.note)', 'coalesce(event.a, event.b, 3)',
        'event.a / nullif(event.b, 0)', 'CASE WHEN event.b <> 0 THEN event.a / event.b ELSE 2 END',
        'CASE event.mood WHEN ''sad'' THEN 1 WHEN ''glad'' THEN n END']));
INSERT INTO terms (kind, term) VALUES
    ('bool', unnest('{event.flag,event.a > event.b,event.note = old.last_note}'::text[]));
INSERT INTO terms (kind, term, guard) VALUES
    ('int', 'event.a / event.b', 'event.b <> 0'), ('int', 'event.a % event.b + 1', 'event.b > 0'),
    ('int', 'coalesce(total / old.n, 1)', 'old.n > 0'),
    ('exact', 'event.a::numeric / event.b', 'event.b <> 0'),
    ('int', 'event.typed::int', $$event.typed ~ '^\d$'$$),
    ('int', '(event.a * 2)::digit', 'event.a < 5');
UPDATE terms SET takes_like = kind = 'text' AND term !~ 'loose|blind';

CREATE FUNCTION random_test(t terms) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    IF t.takes_like AND random() < 0.4 THEN
        RETURN format('(%s) %s %L%s', t.term, pick('LIKE', 'LIKE', 'NOT LIKE'),
                      pick('', '%', '%%', '_', '_%', 'a', 'a%', 'a%%', 'a_', 'a_c', 'a%c', '%b', 'a\%',
                           'a\_%', 'a\\', 'a\\%', '\a%', 'a %', 'a   ', 'ab%', 'A%', 'ä%', 'ä_', 'ÿ%',
                           '日%', '日_', U&'\+10FFFF%'),
                      pick('', '', '', '', ' ESCAPE ''''', ' ESCAPE ''#'''));
    END IF;
    RETURN format(pick('(%1$s) %2$s %3$L', '(%1$s) %2$s %3$L', '(%1$s) = %3$L', '%3$L %2$s (%1$s)',
                       '(%1$s) BETWEEN %3$L AND %4$L', '(%1$s) IN (%3$L, %4$L, %5$L)',
                       pick('(%1$s) NOT IN (%3$L, %4$L)', '(%1$s) IN (%3$L, NULL)'),
                       pick('(%1$s) IS DISTINCT FROM %3$L', '(%1$s) IS NOT DISTINCT FROM %3$L',
                            '%3$L IS DISTINCT FROM (%1$s)', '(%1$s) IS NULL', '(%1$s) IS NOT NULL'),
                       '((%1$s) %2$s %3$L) IS ' || pick('', 'NOT ') || pick('TRUE', 'FALSE', 'UNKNOWN')),
                  t.term, pick('<', '<=', '=', '<>', '>=', '>'), sample(t.kind), sample(t.kind),
                  sample(t.kind));
END $$;

CREATE OR REPLACE FUNCTION random_predicate() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    t terms := (SELECT terms FROM terms ORDER BY id
                OFFSET roll(0, (SELECT count(*) FROM terms)::int - 1) LIMIT 1);
BEGIN
    RETURN '(' || concat_ws(' AND ', t.guard, random_test(t)) || ')';
END $$;

INSERT INTO conditions (condition)
    SELECT concat_ws(' AND ', guard, random_test(terms)) FROM terms, generate_series(1, 20)
    ORDER BY id;
INSERT INTO conditions (condition)
    SELECT random_condition(pick(1, 1, 2, 3)) FROM generate_series(1, 600);
-- Deep ORs, around the most conjuncts that the index takes
INSERT INTO conditions (condition)
    SELECT string_agg(format('(%s AND event.id %% 16 = %s OR ', random_predicate(), i), '')
           || 'false' || repeat(')', size)
    FROM generate_series(2, 24) size, generate_series(1, size) i GROUP BY size ORDER BY size;
-- Lists around the longest that it takes
INSERT INTO conditions (condition)
    SELECT format('event.note || event.a %s (%s)', test,
                  string_agg(quote_literal(sample('text') || i % 30), ', '))
    FROM unnest('{511,512,513}'::int[]) size, unnest('{IN,NOT IN}'::text[]) test,
         generate_series(1, size) i
    GROUP BY size, test ORDER BY size, test;

-- These share their terms with the others, but have no guard, and fail for some events.
ALTER TABLE conditions ADD fails boolean DEFAULT false;
INSERT INTO conditions (condition, fails)
    SELECT random_test(terms), true FROM terms, generate_series(1, 8) WHERE guard IS NOT NULL
    ORDER BY id;
-- An empty range is known to be false, so its term is not evaluated and cannot fail.
DELETE FROM conditions WHERE fails AND condition ~ 'BETWEEN';

-- What PostgreSQL says.  In the inner query, a name on its own is the new profile's.
CREATE TABLE failures (LIKE truth);
CREATE PROCEDURE judge(c conditions, first int, last int) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('INSERT INTO truth SELECT %s, event.id
                    FROM sights s, LATERAL (SELECT (s.event).*) event, LATERAL (SELECT (s.old).*) old,
                         LATERAL (SELECT %s AS holds FROM (SELECT (s.new).*) new) c
                    WHERE CASE WHEN event.id BETWEEN %s AND %s THEN holds END',
                   c.id, c.condition, first, last);
EXCEPTION WHEN data_exception OR check_violation THEN
    IF NOT c.fails THEN
        RAISE;
    END IF;
    INSERT INTO failures VALUES (c.id, first);
END $$;
DO $$
DECLARE
    c conditions;
BEGIN
    FOR c IN TABLE conditions LOOP
        FOR i IN 1..120 BY CASE WHEN c.fails THEN 1 ELSE 120 END LOOP
            CALL judge(c, i, CASE WHEN c.fails THEN i ELSE 120 END);
        END LOOP;
    END LOOP;
END $$;
SELECT count(*) AS conditions, avg((hits BETWEEN 1 AND 119)::int) > 0.75 AS mostly_telling,
       (SELECT count(*) FROM failures) AS failures
FROM (SELECT count(event_id) AS hits FROM conditions LEFT JOIN truth ON campaign = id::text
      GROUP BY id) c;

CREATE OR REPLACE PROCEDURE run() LANGUAGE sql SET client_min_messages = error AS $$
    DELETE FROM aim_campaign;
    DELETE FROM aim_firing;
    DELETE FROM m;
    INSERT INTO aim_campaign (matrix, name, condition, mode)
        SELECT 'm', id, condition, CASE id % 4 WHEN 0 THEN 'count' ELSE 'live' END FROM conditions;
    INSERT INTO stream SELECT * FROM events ORDER BY id;
$$;
DROP VIEW verdict;
CREATE VIEW verdict AS
    SELECT 'firings' AS what, missing, extra FROM compare(
        $$SELECT campaign, (event->'id')::int FROM aim_firing$$,
        $$SELECT * FROM truth WHERE campaign::int % 4 <> 0$$)
    UNION ALL
    SELECT 'matches', missing, extra FROM compare(
        $$SELECT campaign, matches FROM aim_stat_campaigns WHERE matches > 0$$,
        $$SELECT campaign, count(*) FROM truth GROUP BY 1$$)
    UNION ALL
    SELECT 'errors', missing, extra FROM compare(
        $$SELECT campaign, errors FROM aim_stat_campaigns WHERE errors > 0$$,
        $$SELECT campaign, count(*) FROM failures GROUP BY 1$$);

CALL run();
TABLE verdict;

SET aim.enable_campaign_index = off;
CALL run();
TABLE verdict;
RESET aim.enable_campaign_index;

--
-- What the index answers
--
DELETE FROM aim_campaign;
CREATE FUNCTION answered_by(condition text) RETURNS text LANGUAGE sql AS $$
    DELETE FROM aim_campaign;
    INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', $1);
    SELECT CASE WHEN bool_and(indexed) THEN 'index' WHEN bool_or(indexed) THEN 'both'
                ELSE 'executor' END
    FROM aim_explain('m', 'c', '{"k": 1, "region": "a"}');
$$;

-- Every term in every form
SELECT answered_by(format(form, term, samples[1], samples[cardinality(samples)])), count(*)
FROM terms JOIN kinds USING (kind), unnest(ARRAY[
    '(%s) = %L', '(%s) <> %L', '(%s) < %L', '%2$L <= (%1$s)', '(%s) BETWEEN %L AND %L',
    '(%s) IN (%L, %L)', '(%s) NOT IN (%L, %L)', 'NOT (%s) > %L', '(%s) IS NULL', '(%s) IS NOT NULL',
    '(%s) IS DISTINCT FROM %L', '(%s) IS NOT DISTINCT FROM %L', '((%s) = %L) IS NOT TRUE',
    '((%s) = %L) IS FALSE', '((%s) = %L) IS UNKNOWN']) form
WHERE kind <> 'bool' GROUP BY 1 ORDER BY 1;
SELECT form, answered_by(format('(%s) %s', term, form)), count(*)
FROM terms, unnest(ARRAY[$$LIKE 'ä%'$$, $$LIKE 'a\_'$$, $$LIKE ''$$, $$NOT LIKE 'a%'$$, $$LIKE 'a_c'$$,
                         $$NOT LIKE 'a_c'$$, $$LIKE '%b'$$]) form
WHERE takes_like GROUP BY 1, 2 ORDER BY 1, 2;
SELECT condition, answered_by(condition) FROM unnest(ARRAY[
    'event.flag', 'NOT event.flag', 'event.flag IS NOT FALSE', 'event.flag IS NOT UNKNOWN',
    'event.b <> 0 AND event.a / event.b > 1', 'NOT (n > 3 AND (old.n < 2 OR event.flag))',
    'n > old.total', 'n > 3 AND n > old.total']) condition;
SELECT size, answered_by(format('event.a IN (%s)', string_agg((2 * i)::text, ', '))) AS numbers,
       answered_by(format('event.note IN (%s)', string_agg(quote_literal(i), ', '))) AS texts
FROM unnest('{512,513}'::int[]) size, generate_series(1, size) i GROUP BY 1 ORDER BY 1;
SELECT size, answered_by(string_agg(format('n = %s AND event.a = %1$s', i), ' OR ')) AS alternatives,
       answered_by(string_agg('n = ' || 2 * i, ' OR ')) AS on_one_value
FROM unnest('{16,17,300}'::int[]) size, generate_series(1, size) i GROUP BY 1 ORDER BY 1;

\i sql/include/end.sql
