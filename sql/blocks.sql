--
-- Thousands of campaigns, which are kept in blocks, while they change
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.3);
SET client_min_messages = error;

CREATE TABLE e (id int, ts timestamptz, k int, a int, wide bigint, divisor int, typed text, note text,
                loud text, flag boolean) USING aim_stream;
CALL counting_matrix('m', 'e', 'k', 'ts');

-- The model: every term stands for a number below 2000, and a rule is a set of such numbers.
CREATE TABLE terms (id int, term text, is_text boolean);
INSERT INTO terms VALUES (1, 'event.a', false), (2, 'event.wide / event.divisor', false),
    (3, 'event.typed::int', false), (4, 'event.note', true), (5, 'lower(event.loud)', true);
CREATE TABLE rules (id serial PRIMARY KEY, term int, numbers int[], needs_flag boolean, condition text,
                    valid_from timestamptz, valid_to timestamptz, mode text);

CREATE FUNCTION word(number int) RETURNS text RETURN 'w' || lpad(number::text, 4, '0');
CREATE FUNCTION moment() RETURNS timestamptz
    RETURN timestamptz '2024-03-01' + roll(0, 9) * interval '1 hour';

CREATE FUNCTION random_rule(term_id int, low int) RETURNS rules LANGUAGE plpgsql AS $$
DECLARE
    t terms := (SELECT terms FROM terms WHERE id = term_id);
    form text := pick('=', '=', 'range', 'range', 'list', 'or', 'open');
    r rules;
    literals text[];
BEGIN
    r.term := term_id;
    r.numbers := CASE WHEN form = 'range' AND t.is_text
                      THEN ARRAY(SELECT low / 10 * 10 + generate_series(0, 9))
                      WHEN form = 'range' THEN ARRAY(SELECT low + generate_series(0, 2))
                      WHEN form IN ('list', 'or') THEN ARRAY[low, low + pick(2, 5, roll(6, 1999))]
                      ELSE ARRAY[low] END;
    literals := ARRAY(SELECT CASE WHEN t.is_text THEN quote_literal(word(n)) ELSE n::text END
                      FROM unnest(r.numbers) n);
    r.condition := format(CASE WHEN form = 'range' AND t.is_text THEN '%1$s LIKE %4$L'
                               WHEN form = 'range' THEN '%s BETWEEN %s AND %s'
                               WHEN form = 'list' THEN '%s IN (%s, %s)'
                               WHEN form = 'or' THEN '(%1$s = %2$s AND n > 0 OR %1$s = %3$s AND k > 0)'
                               WHEN form = 'open' THEN '(%s = %s OR k < 0)' -- has no entry value
                               ELSE '%s = %s' END,
                          t.term, literals[1], literals[cardinality(literals)],
                          left(word(low), 4) || '%');
    r.needs_flag := term_id NOT IN (2, 3) AND random() < 0.2;
    r.condition := r.condition || CASE WHEN r.needs_flag THEN ' AND event.flag' ELSE '' END;
    r.valid_from := CASE WHEN random() < 0.15 THEN moment() END;
    r.valid_to := CASE WHEN random() < 0.15 THEN coalesce(r.valid_from, moment()) + '3 hours' END;
    r.mode := pick('live', 'live', 'live', 'live', 'count', 'off');
    RETURN r;
END $$;

-- Campaigns follow the rules.  Events are aimed at the numbers of those that have just changed.
CREATE TABLE touched (term int, number int);
CREATE FUNCTION mirror() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        INSERT INTO aim_campaign (matrix, name, condition, valid_from, valid_to, mode)
        VALUES ('m', NEW.id, NEW.condition, NEW.valid_from, NEW.valid_to, NEW.mode);
    ELSIF TG_OP = 'UPDATE' THEN
        UPDATE aim_campaign SET (condition, valid_from, valid_to, mode)
                              = (NEW.condition, NEW.valid_from, NEW.valid_to, NEW.mode)
        WHERE matrix = 'm'::regclass AND name = OLD.id::text;
    ELSE
        DELETE FROM aim_campaign WHERE matrix = 'm'::regclass AND name = OLD.id::text;
    END IF;
    INSERT INTO touched VALUES (OLD.term, OLD.numbers[1]), (NEW.term, NEW.numbers[1]);
    RETURN NULL;
END $$;
CREATE TRIGGER mirror AFTER INSERT OR UPDATE OR DELETE ON rules FOR EACH ROW EXECUTE FUNCTION mirror();

CREATE PROCEDURE add_rules(count int, terms int[], low int, high int) LANGUAGE sql AS $$
    INSERT INTO rules (term, numbers, needs_flag, condition, valid_from, valid_to, mode)
    SELECT (r).term, (r).numbers, (r).needs_flag, (r).condition, (r).valid_from, (r).valid_to, (r).mode
    FROM (SELECT random_rule(pick(VARIADIC terms), roll(low, high)) AS r
          FROM generate_series(1, count)) s
$$;

-- Events, each with a number for every term.  That is NULL, or -1 where the term is to fail.
CREATE TABLE batch (id int, ts timestamptz, flag boolean, numbers int[]);
CREATE TABLE outcomes (rule int, event int, mode text, failed boolean);
CREATE TABLE counters (rule int, matches bigint, firings bigint, errors bigint);

-- Send the batch, and check what it fires.
CREATE PROCEDURE send() LANGUAGE plpgsql AS $$
DECLARE
    verdict record;
BEGIN
    DELETE FROM outcomes;
    WITH readings AS MATERIALIZED (
        SELECT id, ts, flag, term, number FROM batch, unnest(numbers) WITH ORDINALITY u (number, term)),
    members AS MATERIALIZED (
        SELECT *, unnest(numbers || -1) AS number FROM rules WHERE mode <> 'off')
    INSERT INTO outcomes
    SELECT r.id, b.id, mode, number = -1 FROM members r JOIN readings b USING (term, number)
    WHERE tstzrange(valid_from, valid_to) @> ts AND (flag OR NOT needs_flag);
    INSERT INTO counters
    SELECT rule, count(*) FILTER (WHERE NOT failed), count(*) FILTER (WHERE NOT failed AND mode = 'live'),
           count(*) FILTER (WHERE failed)
    FROM outcomes GROUP BY rule;

    INSERT INTO e
    SELECT id, ts, 1 + id % 7, numbers[1], numbers[2] * 3, CASE numbers[2] WHEN -1 THEN 0 ELSE 3 END,
           replace(numbers[3]::text, '-1', 'x'), word(numbers[4]), upper(word(numbers[5])), flag
    FROM batch;
    verdict := compare($q$SELECT campaign::int, (event->'id')::int FROM aim_firing$q$,
                       $q$SELECT rule, event FROM outcomes WHERE NOT failed AND mode = 'live'$q$);
    ASSERT verdict.rows > 0 AND verdict.missing = 0 AND verdict.extra = 0, 'firings: ' || verdict;
    DELETE FROM aim_firing;
    DELETE FROM batch;
END $$;

CREATE PROCEDURE send_some() LANGUAGE sql AS $$
    WITH aims AS (SELECT id AS term, ARRAY(SELECT number FROM touched WHERE touched.term = terms.id
                                           ORDER BY 1) AS numbers FROM terms)
    INSERT INTO batch
    SELECT i, moment(), pick(true, true, false, NULL),
           array_agg(CASE WHEN i = 1 AND term IN (2, 3) AND random() < 0.2 THEN -1
                          WHEN random() < 0.1 THEN NULL
                          WHEN random() < 0.3 AND numbers <> '{}' THEN pick(VARIADIC numbers)
                          ELSE roll(0, 1999) END ORDER BY term)
    FROM generate_series(1, 30) i, aims GROUP BY i ORDER BY i;
    CALL send();
$$;

-- Every number of every term, and an event for which all that can fail does
CREATE PROCEDURE send_all() LANGUAGE sql AS $$
    INSERT INTO batch
    SELECT i, moment(), true, ARRAY(SELECT (i + 400 * term) % 2000 FROM generate_series(1, 5) term)
    FROM generate_series(1, 2000) i;
    INSERT INTO batch VALUES (0, moment(), true, '{NULL,-1,-1,NULL,NULL}');
    CALL send();
$$;

CREATE VIEW counters_verdict AS SELECT * FROM compare(
    $$SELECT campaign::int, matches, firings, errors FROM aim_stat_campaigns$$,
    $$SELECT id, coalesce(sum(matches), 0), coalesce(sum(firings), 0), coalesce(sum(errors), 0)
      FROM rules LEFT JOIN counters ON rule = id GROUP BY id$$);

CALL add_rules(4000, '{1,1,1,1,2,3,4,4,4,5}', 0, 1999);
ANALYZE rules, aim_campaign;
CALL send_all();
TABLE counters_verdict;

CREATE PROCEDURE change(how text) LANGUAGE plpgsql AS $$
DECLARE
    some_term int := pick(1, 1, 2, 3, 4, 4, 5);
    low int := roll(0, 1900);
    few int[] := ARRAY(SELECT id FROM (SELECT id FROM rules ORDER BY id) r ORDER BY random() LIMIT 3);
BEGIN
    CASE how
    WHEN 'insert' THEN
        CALL add_rules(roll(1, 4), '{1,2,3,4,5}', 0, 1999);
    WHEN 'update' THEN
        UPDATE rules SET (term, numbers, needs_flag, condition, valid_from, valid_to) = (
            SELECT term, numbers, needs_flag, condition, valid_from, valid_to
            FROM random_rule(some_term, (low + rules.id) % 2000))
        WHERE id = ANY (few);
    WHEN 'switch' THEN
        UPDATE rules SET mode = CASE mode WHEN 'off' THEN 'live' ELSE 'off' END WHERE id = ANY (few);
    WHEN 'delete' THEN
        DELETE FROM rules WHERE id = ANY (few);
    WHEN 'thin out' THEN
        DELETE FROM rules WHERE term = some_term AND abs(numbers[1] - low) < 800 AND id % 12 > 0;
    WHEN 'crowd' THEN
        CALL add_rules(550, ARRAY[some_term], low, low + 99);
    END CASE;
END $$;

-- Each kind of change meets each way for a transaction to go.
CREATE PROCEDURE rounds() LANGUAGE plpgsql AS $$
DECLARE
    how text;
    way text;
BEGIN
    FOREACH way IN ARRAY '{commit,own,savepoint,rollback}'::text[] LOOP
        FOREACH how IN ARRAY '{insert,thin out,update,switch,crowd,delete}'::text[] LOOP
            TRUNCATE touched;
            IF way = 'savepoint' THEN
                CALL change('update');
                BEGIN
                    CALL change(how);
                    CALL send_some();
                    RAISE SQLSTATE 'UNDO0';
                EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
                    CALL send_some();
                END;
            ELSE
                CALL change(how);
            END IF;
            IF way IN ('own', 'rollback') THEN
                CALL send_some();
            END IF;
            IF way = 'rollback' THEN
                ROLLBACK;
            END IF;
            COMMIT;
            CALL send_some();
            COMMIT;
            ASSERT (SELECT missing = 0 AND extra = 0 FROM counters_verdict),
                   format('counters after %s, %s', how, way);
        END LOOP;
    END LOOP;
END $$;
CALL rounds();
CALL send_all();
TABLE counters_verdict;
SELECT sum(matches) AS matches, sum(firings) AS firings, sum(errors) AS errors FROM counters;

-- Down to one block, to none, and up again
DELETE FROM rules WHERE id % 20 > 0;
CALL send_all();
DELETE FROM rules;
SELECT count(*) FROM aim_ingest('e', '{"ts": "2024-03-01", "k": 1, "a": 1}');
CALL add_rules(500, '{1}', 0, 1999);
CALL send_some();
CALL add_rules(50, '{1}', 0, 1999);
CALL send_all();
TABLE counters_verdict;
DELETE FROM rules;

--
-- A change compiles only the blocks that it touches, of at most 512 campaigns each.
--
-- The constant of this type is checked, and so counted, whenever its condition is parsed.
CREATE SEQUENCE parses;
CREATE DOMAIN probe AS int CHECK (nextval('test.parses') > 0);
CREATE PROCEDURE add_probes(first int, last int) LANGUAGE sql AS $$
    INSERT INTO aim_campaign (matrix, name, condition)
    SELECT 'm', i, format('event.a = %s AND ''{1}''::probe[] IS NOT NULL', i)
    FROM generate_series(first, last) i ORDER BY random()
$$;
CREATE FUNCTION compiled() RETURNS bigint LANGUAGE sql AS $$
    SELECT setval('parses', 1);
    INSERT INTO e (ts, k, a) VALUES ('2024-03-01', 1, -1);
    SELECT last_value - 1 FROM parses;
$$;

CALL add_probes(1, 4000);
SELECT compiled(), compiled() AS again;
UPDATE aim_campaign SET reward = '1' WHERE name = '77';
SELECT compiled();
-- Blocks are stretches of the value, whatever the order in which campaigns were written.
DELETE FROM aim_campaign WHERE name::int BETWEEN 1101 AND 1200;
SELECT compiled();
-- The last block splits, and then only a half of it is touched.
CALL add_probes(4001, 4100);
SELECT compiled();
CALL add_probes(4101, 4101);
SELECT compiled();
-- What is left of a block joins its neighbor.
DELETE FROM aim_campaign WHERE name::int BETWEEN 2011 AND 2500;
SELECT compiled();
-- A transaction's own changes are as cheap, and cost others nothing if they roll back.
BEGIN;
DELETE FROM aim_campaign WHERE name = '1';
SELECT compiled(), compiled() AS again;
DELETE FROM aim_campaign WHERE name = '3000';
SELECT compiled();
ROLLBACK;
SELECT compiled();

-- Memory stays flat in a transaction that alternates changes and events.
CREATE PROCEDURE alternate(turns int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..turns LOOP
        UPDATE aim_campaign SET reward = to_jsonb(i) WHERE matrix = 'm'::regclass AND name = '4101';
        INSERT INTO e (ts, k, a) VALUES ('2024-03-01', 1, -1);
    END LOOP;
END $$;
CREATE VIEW memory AS
    SELECT (SELECT memory_bytes FROM aim_stat_matrices) AS shared,
           (SELECT sum(used_bytes) FROM pg_backend_memory_contexts) AS private;
BEGIN;
CALL alternate(6);
TABLE memory \gset
CALL alternate(50);
SELECT shared - :shared < 100000 AS shared_is_flat, private - :private < 100000 AS private_is_flat
FROM memory;
COMMIT;

\i sql/include/end.sql
