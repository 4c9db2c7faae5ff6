--
-- Patterns: their grammar, and how they go with the rest of a campaign.  A TAP test compares random
-- ones with a model.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (k int, ts timestamptz, kind text, x int, "Odd ""one""" varchar(12), doc json, measures int)
    USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event'), 'n', 'count(*)', 'lifetime');

CREATE FUNCTION add(pattern text, name text DEFAULT 'p') RETURNS text LANGUAGE sql AS $$
    INSERT INTO aim_campaign (matrix, name, pattern) VALUES ('m', $2, $1) RETURNING resolved_condition
$$;

-- Each letter is an event of that kind, a minute after the one before.  A dot is a minute without one.
CREATE FUNCTION events(letters text, k int DEFAULT 1, first_minute int DEFAULT 1) RETURNS SETOF e LANGUAGE sql AS $$
    SELECT $2, timestamptz '2024-01-01' + (i - 1 + $3) * interval '1 minute', letter, (i - 1 + $3)::int,
           'it''s "' || i, NULL::json, NULL::int
    FROM string_to_table($1, NULL) WITH ORDINALITY l (letter, i) WHERE letter <> '.'
$$;
CREATE FUNCTION send(letters text, k int DEFAULT 1, first_minute int DEFAULT 1)
RETURNS TABLE (campaign text, minute numeric, event jsonb, attributes jsonb) LANGUAGE sql AS $$
    SELECT campaign, extract(minute FROM event_time), event->'x', attributes
    FROM aim_ingest(ARRAY(SELECT events($1, $2, $3)))
$$;
CREATE PROCEDURE start_over() LANGUAGE sql AS $$ DELETE FROM aim_campaign; DELETE FROM aim_firing; DELETE FROM m $$;

-- The minutes at which some steps match, each of which takes the events of its own letter.
CREATE FUNCTION matches(steps text, letters text, clauses text DEFAULT '') RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    CALL start_over();
    PERFORM add(format('PATTERN (%s) WITHIN ''6 minutes'' %s DEFINE %s MEASURES first(a.x) AS began', steps, clauses,
                       (SELECT string_agg(DISTINCT format('%s AS event.kind = %1$L', name[1]), ', ')
                        FROM regexp_matches(steps, '[a-x]', 'g') name)));
    RETURN (SELECT coalesce(string_agg(format('%s-%s', attributes->'began', minute), ' '), '') FROM send(letters));
END $$;
SELECT steps, letters, expected, matches(steps, letters, clauses) = expected AS is_right FROM (VALUES
    ('a b', 'abzazb', '1-2', ''),
    ('a -> b', 'azzb', '1-4', ''),
    ('a -> b', 'a....b', '1-6', ''),
    ('a -> b', 'a.....b', '', ''),
    ('a -> b', 'aabb', '1-3', ''),
    ('a -> b', 'aabb', '1-3 2-3', 'AFTER MATCH SKIP TO NEXT ROW'),
    ('a{2} -> b', 'azaab', '3-5', ''),
    ('-> a{2} -> b', 'azab', '1-4', ''),
    ('a -> b{2}', 'azbzb', '1-5', ''),
    ('a b? c', 'acabcabbc', '1-2 3-5', ''),
    ('a b+ b', 'abbb', '', ''),
    ('a b{1,2} b', 'abbb', '1-4', ''),
    ('a b* y', 'abbz', '1-4', ''),
    ('a -> NOT x -> b', 'axbazb', '4-6', ''),
    ('a -> NOT b -> y', 'ab', '', ''),
    ('a -> NOT x', 'a....x.z', '', ''),
    ('a -> NOT x', 'a.....x', '1-7', ''),
    ('a -> NOT x', 'aa......z', '1-7 2-8', ''),
    ('a -> b -> NOT x', 'aab.....z', '1-7', ''),
    ('a -> b -> NOT x', 'aab.....z', '1-7 2-8', 'AFTER MATCH SKIP TO NEXT ROW')
) v (steps, letters, expected, clauses);

-- The resolved text means the same, and is its own resolved text.
CALL start_over();
SELECT add($$ pattern(->"Probe one"{2,}->NOT "not"->b?/* ) */b) -- a comment
              within interval '1 day 1 min' after match skip to next row
              define "Probe one" as event."Odd ""one""" <> 'a, b) MEASURES' and count("Probe one".*) between 0 and 5,
                     b as event.measures is null and event.x in (max("Probe one".x * 2), 5, 6)
              measures avg("Probe one".x) as "Mean ""x""", "Probe one"."Odd ""one""" AS odd, aim_now() AS now,
                       array[first(b.x), last(b.x)] both_x $$) AS resolved \gset
\echo :resolved
SELECT add(:'resolved', 'again') = :'resolved' AS is_same;
DELETE FROM aim_campaign WHERE name = 'again';
SELECT add($$PATTERN (a -> NOT b) WITHIN '1 minute' MEASURES a."Odd ""one""" AS "It's", old.n AS before$$, 'absent');
SELECT * FROM send('aa.a');

-- What is refused, and where
SELECT add($$PATTERN (é b) WITHIN '1 hour' DEFINE é AS true, b AS event.x > é.xx$$);
SELECT add($$PATTERN (a b) WITHIN '1 hour' DEFINE a AS event.x > > 1$$);
SELECT add($$PATTERN (a b) WITHIN '1 fortnight'$$);
SELECT add($$PATTERN (a b DEFINE a AS true$$);
SELECT attempt_each($$SELECT add(%L, 'bad')$$,
    '', 'n > 1', 'PATTERN a', 'PATTERN ()', 'PATTERN (a)', 'PATTERN (a) WITHIN 5', $$PATTERN (a) WITHIN '1 h$$);
SELECT attempt_each($$SELECT add($p$PATTERN (%s) WITHIN '1 hour'$p$, 'bad')$$,
    'a | b', '(a b) c', 'PERMUTE(a, b)', 'a+? b', 'a{1,2}? b', '^a', 'a? b', 'NOT a -> b', 'a b+', 'a b{1,2}', 'a NOT b',
    'a -> NOT b c', 'a -> NOT b{2}', 'a{0}', 'a{3,2} b', 'a{1.5}', 'a{1', 'a ->', 'a{1000001}', 'a{99999999999}', 'event');
SELECT attempt(format($$SELECT add('PATTERN (%s) WITHIN ''1 hour''', 'bad')$$, repeat('a ', 101)));
SELECT attempt_each($$SELECT add($p$PATTERN (a -> NOT x -> b) WITHIN %s$p$, 'bad')$$,
    $$'0'$$, $$'-1 hour'$$, $$'1 month'$$, $$'1 h' AFTER MATCH SKIP TO FIRST a$$, $$'1 h' AFTER MATCH$$, $$'1 h' a$$);
SELECT attempt_each($$SELECT add($p$PATTERN (a -> NOT x -> b) WITHIN '1 hour' %s$p$, 'bad')$$,
    'DEFINE', 'DEFINE c AS true', 'DEFINE a AS true, a AS false', 'DEFINE a true', 'DEFINE a AS', 'DEFINE a AS true,',
    'DEFINE a AS 1', 'DEFINE a AS true; SELECT 1', 'DEFINE a AS true FROM e', 'DEFINE b AS x.x > 1', 'DEFINE b AS a.* IS NULL',
    'DEFINE b AS $1', 'DEFINE b AS sum(a.x) > $1',
    'DEFINE b AS random() > 0.5', 'DEFINE b AS sum(a.x + b.x) > 1', 'DEFINE b AS sum(a.x - event.x) > 1',
    'DEFINE b AS sum(event.x) > 1', 'DEFINE b AS count(*) > 1', 'DEFINE b AS sum(a.x + max(a.x)) > 1',
    'DEFINE b AS count(DISTINCT a.x) > 1', 'DEFINE b AS stddev(a.x) > 1', 'MEASURES', 'MEASURES a.x', 'MEASURES 1 AS y, 2 AS y',
    'MEASURES sum(a.kind) AS y', 'MEASURES avg(a.ts) AS y', 'MEASURES min(a.doc) AS y', 'MEASURES last(ROW(a.x)) AS y');
-- Only the references that can never have a value get a warning.
BEGIN;
SELECT FROM add($$PATTERN (a b c{2} d d) WITHIN '1 hour'
                  DEFINE a AS b.x > 0, b AS b.x > a.x, c AS c.x > b.x, d AS d.x > 0 MEASURES d.x AS x$$, 'warned');
ROLLBACK;
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, pattern, check_every, at_end_of)
                      VALUES ('m', 'bad', %s)$$,
    'NULL, NULL, NULL, NULL', $$'true', 'PATTERN (a) WITHIN ''1 h''', NULL, NULL$$,
    $$NULL, 'PATTERN (a) WITHIN ''1 h''', '1 hour', NULL$$, $$NULL, 'PATTERN (a) WITHIN ''1 h''', NULL, 'tumbling 1 day'$$);

-- Attempts are listed.  They stay when other columns change, and go when the pattern does, or is off.
CALL start_over();
SELECT FROM add($$PATTERN (a -> b+ -> NOT x) WITHIN '30 minutes' DEFINE a AS event.kind = 'a', b AS event.kind = 'b', x AS false$$);
CREATE VIEW attempts AS SELECT predicate, value, holds FROM aim_explain('m', 'p', '{"k": 1}') WHERE kind = 'attempt';
SELECT * FROM send('abba');
TABLE attempts;
UPDATE aim_campaign SET reward = '1', mode = 'count', pattern = pattern || ' ';
ALTER TABLE e RENAME kind TO sort;
SELECT pattern, (SELECT count(*) FROM attempts) FROM aim_campaign;
ALTER TABLE e RENAME sort TO kind;
SELECT attempt('ALTER TABLE e DROP kind');
BEGIN;
UPDATE aim_campaign SET mode = 'off';
UPDATE aim_campaign SET mode = 'live';
SELECT count(*) FROM attempts;
ROLLBACK;
BEGIN;
UPDATE aim_campaign SET pattern = replace(pattern, 'false', 'n < 0'), mode = 'live';
SELECT * FROM send('z', 1, 50);
ROLLBACK;
SELECT * FROM send('z', 1, 50);
SELECT matches, firings FROM aim_stat_campaigns;

-- What attempts keep must go on meaning the same.  Only a wider type does.
CREATE TYPE tint AS ENUM ('red', 'blue');
CREATE TYPE cast_to AS ENUM ('a');
CREATE TYPE returned AS ENUM ('a');
CREATE TYPE unkept AS ENUM ('a');
CREATE TABLE pair (x int, y int);
CREATE FUNCTION returner(int) RETURNS returned IMMUTABLE RETURN 'a'::returned;
CREATE TABLE kept (k int, tint tint, unkept unkept, pair pair, x int, y numeric, r regclass);
SELECT aim_create_matrix('keeper', 'kept', 'k', follow => 'inserts');
INSERT INTO aim_campaign (matrix, name, pattern) VALUES ('keeper', 'p', $$
    PATTERN (a b) WITHIN '1 day' DEFINE b AS event.unkept IS NULL
    MEASURES a.tint AS tint, a.pair AS pair, a.x AS x, sum(a.y) AS y, last(a.k::text::cast_to) IS NULL AS c, last(returner(a.k)) AS r$$);
SELECT attempt_each('%s',
    $$ALTER TYPE tint RENAME VALUE 'red' TO 'pink'$$, $$ALTER TYPE cast_to RENAME VALUE 'a' TO 'b'$$,
    $$ALTER TYPE returned RENAME VALUE 'a' TO 'b'$$, $$ALTER TYPE unkept RENAME VALUE 'a' TO 'b'$$, $$ALTER TYPE tint ADD VALUE 'green'$$,
    'ALTER TABLE pair DROP x', 'ALTER TABLE kept ALTER x TYPE text', 'ALTER TABLE kept ALTER y TYPE int',
    'ALTER TABLE kept ALTER x TYPE int USING x / 100',
    $$UPDATE aim_campaign SET pattern = 'PATTERN (a b) WITHIN ''1 h'' MEASURES a.r AS r' WHERE matrix = 'keeper'::regclass$$);
UPDATE aim_campaign SET pattern = $$PATTERN (a b) WITHIN '1 day' MEASURES a.x + b.x AS x, sum(a.x) AS total$$
WHERE matrix = 'keeper'::regclass;
INSERT INTO kept (k, x) VALUES (1, 7);
ALTER TABLE kept ALTER x TYPE bigint;
SELECT attributes FROM aim_ingest('kept', '{"k": 1, "x": 5000000000}');
DROP TABLE keeper CASCADE;

-- An event is taken at its profile's time, unless it is later than WITHIN.
CALL start_over();
SELECT FROM add($$PATTERN (a -> b) WITHIN '5 minutes' DEFINE a AS event.kind = 'a', b AS event.kind = 'b'$$);
SELECT * FROM send('a', 1, 20) UNION ALL SELECT * FROM send('b', 1, 14) UNION ALL SELECT * FROM send('b', 1, 15);
SELECT unchecked FROM aim_stat_campaigns;

-- An error spares the other attempts, and on_error applies, also to too many attempts.
CALL start_over();
SELECT FROM add($$PATTERN (a -> b) WITHIN '1 day' AFTER MATCH SKIP TO NEXT ROW
                  DEFINE a AS event.kind = 'a', b AS event.kind = 'b' AND 9 / (a.x - 2) <> 0 MEASURES a.x AS x$$);
SELECT * FROM send('aaab');
SELECT count(*) FROM send(repeat('a', 1002), 2);
SELECT count(*) FROM aim_explain('m', 'p', '{"k": 2}') WHERE kind = 'attempt';
SELECT errors, last_error FROM aim_stat_campaigns;
UPDATE aim_campaign SET on_error = 'abort';
SELECT attempt($$SELECT send('a', 2, 1003)$$);

-- Validity, on_change, and closing.  An absence closes the profile before the event that finds it.
CALL start_over();
INSERT INTO aim_campaign (matrix, name, pattern, valid_from, valid_to, on_change) VALUES
    ('m', 'valid', $$PATTERN (a b) WITHIN '1 hour' DEFINE a AS event.kind = 'a'$$, '2024-01-01 00:02', '2024-01-01 00:06', false),
    ('m', 'changed', $$PATTERN (a b) WITHIN '1 hour' AFTER MATCH SKIP TO NEXT ROW DEFINE a AS event.kind = 'a'$$, NULL, NULL, true);
SELECT campaign, minute FROM send('azaaazzaz');
CALL start_over();
INSERT INTO aim_campaign (matrix, name, pattern, closes_profile) VALUES
    ('m', 'quiet', $$PATTERN (a -> NOT x) WITHIN '3 minutes' DEFINE x AS event.kind = 'x' MEASURES n AS n$$, true);
SELECT * FROM send('aa..aaa...a');
SELECT n FROM m;
CREATE FUNCTION ignore(aim_firing) RETURNS void LANGUAGE sql AS '';
UPDATE aim_campaign SET action = 'ignore';
SELECT * FROM send('aa..aaa...a', 2);
SELECT k, n FROM m ORDER BY k;

-- A repeated event is no step, and finds no absence.  Attempts outlast idle_ttl.
CALL start_over();
SELECT aim_create_matrix('once', 'e', 'k', 'ts', clock => 'event', event_id => 'kind', idle_ttl => '5 minutes');
INSERT INTO aim_campaign (matrix, name, pattern) VALUES
    ('once', 'two', $$PATTERN (a b) WITHIN '20 minutes' MEASURES a.kind || b.kind AS kinds$$),
    ('once', 'alone', $$PATTERN (a -> NOT b) WITHIN '30 minutes' MEASURES a.kind AS kind$$);
SELECT * FROM send('aa');
SELECT * FROM send('c', 2, 10);
SELECT aim_flush('once');
SELECT * FROM send('b', 1, 15);
SELECT * FROM send('c', 2, 59);
SELECT * FROM send('d', 2, 59);
DROP TABLE once;

-- With follow => 'changes', updates are steps only with on_update, and aim_forget() drops attempts.
CREATE TABLE orders (id int, k int, ts timestamptz, status text);
CREATE INDEX ON orders (k, ts);
SELECT aim_create_matrix('o', 'orders', 'k', 'ts', clock => 'event', follow => 'changes');
INSERT INTO aim_campaign (matrix, name, on_update, pattern)
SELECT 'o', 'unpaid ' || on_update, on_update, $$PATTERN (placed -> NOT paid) WITHIN '1 hour'
    DEFINE placed AS event.status = 'placed', paid AS event.id = placed.id AND event.status = 'paid'$$
FROM unnest('{t,f}'::boolean[]) on_update;
INSERT INTO orders SELECT i, i, '2024-01-01', 'placed' FROM generate_series(1, 4) i;
UPDATE orders SET status = 'paid' WHERE id = 1;
SELECT aim_forget('o', '{"k": 2}');
DELETE FROM orders WHERE id = 3;
ALTER TABLE orders ADD note text;
BEGIN;
SET LOCAL aim.clock = '2024-01-01 01:00';
SELECT campaign, event, event_time FROM aim_check('o') ORDER BY 1, 2;
SELECT count(*) FROM aim_check('o');
COMMIT;
SELECT aim_verify('o'), profiles FROM aim_stat_matrices WHERE matrix = 'o'::regclass;

-- An attempt ends when a row that it has taken leaves the profile, and no other attempt does.
CREATE TABLE visits (id int, k int DEFAULT 1, ts timestamptz DEFAULT '2024-01-01', email text, note text) PARTITION BY LIST (id);
CREATE TABLE visits_1 PARTITION OF visits FOR VALUES IN (1);
CREATE TABLE visits_rest PARTITION OF visits DEFAULT;
CREATE INDEX ON visits (k, ts);
SELECT aim_create_matrix('v', 'visits', 'k', 'ts', clock => 'event', follow => 'changes');
INSERT INTO aim_campaign (matrix, name, pattern) VALUES ('v', 'gone', $$
    PATTERN (a -> b -> NOT c) WITHIN '1 hour' AFTER MATCH SKIP TO NEXT ROW
    DEFINE a AS event.id < 3, b AS event.id = 3, c AS false MEASURES a.email AS first$$);
CREATE FUNCTION absences_after(change text, before text DEFAULT 'SELECT') RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE before;
    INSERT INTO visits (id, email) VALUES (1, 'ann'), (2, 'bob'), (3, 'cy'), (4, 'di');
    EXECUTE change;
    PERFORM set_config('aim.clock', '2024-01-01 02:00', true);
    RAISE SQLSTATE 'UNDO0' USING MESSAGE =
        (SELECT coalesce(string_agg(attributes->>'first', ' ' ORDER BY id), 'none') FROM aim_check('v'));
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN SQLERRM;
END $$;
SELECT change, absences_after(change) AS without_key, absences_after(change, 'ALTER TABLE visits ADD PRIMARY KEY (id)') AS with_key
FROM unnest(ARRAY[
    'DELETE FROM visits WHERE id = 4',
    'DELETE FROM visits WHERE id = 1',
    'DELETE FROM visits WHERE id = 3',
    'SET LOCAL aim.campaigns = off; DELETE FROM visits WHERE id = 1; RESET aim.campaigns',
    'UPDATE visits SET k = 2 WHERE id = 1',
    $$UPDATE visits SET ts = ts + interval '1 s' * id$$,
    $$UPDATE visits SET ts = ts + interval '1 s' * id; DELETE FROM visits WHERE id = 2$$,
    $$UPDATE visits SET note = 'x' WHERE id = 1; DELETE FROM visits WHERE id = 1$$,
    $$UPDATE visits SET note = 'x' WHERE id = 1; UPDATE visits SET ts = ts + '1 s' WHERE id = 1; DELETE FROM visits WHERE id = 1$$,
    $$UPDATE visits SET note = 'x' WHERE id = 1; DELETE FROM visits WHERE id = 4$$,
    $$SELECT aim_backfill('v', 'visits')$$,
    'TRUNCATE visits_1',
    'TRUNCATE visits']) change;

-- A step's columns take the rights that the event's do.
CREATE ROLE regress_aim_analyst;
GRANT SELECT, TRIGGER ON m TO regress_aim_analyst;
GRANT SELECT (k, kind) ON e TO regress_aim_analyst;
SET ROLE regress_aim_analyst;
SELECT attempt_each($$SELECT add($p$PATTERN (a b) WITHIN '1 hour' %s$p$)$$,
    'DEFINE b AS a.kind = event.kind', 'DEFINE b AS a.x > 1', 'MEASURES max(a.x) AS y');
RESET ROLE;
DROP OWNED BY regress_aim_analyst;
DROP ROLE regress_aim_analyst;

\i sql/include/end.sql
