--
-- Groups, once_per, budgets, holdouts and shadows together equal a simple model
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SET client_min_messages = error;
SELECT FROM setseed(0.24);
CREATE TABLE events AS
    SELECT id, roll(1, 12) AS k, roll(1, 9) AS x, timestamptz '2024-03-01' + id * interval '1 minute' AS ts
    FROM generate_series(1, 500) id;
CREATE TABLE e (LIKE events) USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event');
CALL attribute('m', 'n', 'count(*)');

-- The action fails for x = 7.  The emitted row cannot be computed for x = 5, and is refused for x = 3.
CREATE FUNCTION picky(f aim_firing) RETURNS int RETURN 1 / ((f.event->'x')::int - 7);
CREATE TABLE sent (campaign text, id int, x int CHECK (x <> 3), ratio int);
CREATE TABLE rules AS
    SELECT 'r' || i AS name, roll(1, 8) AS low, roll(1, 3) AS width, roll(0, 3) AS priority,
           pick(NULL, roll(-5, 20) / 4.0) AS score, pick(NULL, 'g' || roll(1, 9), 'g' || roll(1, 9)) AS group_name,
           pick(NULL, roll(10, 200)) AS minutes, pick(NULL, NULL, roll(0, 25)) AS budget,
           pick(NULL, NULL, 0.3, 0.6, 1)::real AS holdout, pick('live', 'live', 'live', 'shadow', 'count') AS mode,
           random() < 0.7 AS keep_firings, random() < 0.2 AS on_change, random() < 0.1 AS acts, random() < 0.15 AS emits
    FROM generate_series(1, 60) i;

CREATE PROCEDURE afresh() LANGUAGE sql AS $$
    TRUNCATE m, sent, aim_firing, aim_withheld;
    DELETE FROM aim_campaign;
    INSERT INTO aim_campaign (matrix, name, condition, priority, score, reward, group_name, once_per, budget, holdout,
                              mode, keep_firings, on_change, action, emit_to, emit)
    SELECT 'm', name, format('event.x BETWEEN %s AND %s', low, low + width), priority, score, to_jsonb(name), group_name,
           ('sliding ' || minutes || ' minutes')::aim_window, budget, holdout, mode, keep_firings, on_change,
           CASE WHEN acts THEN 'picky' END, CASE WHEN emits THEN 'sent' END,
           CASE WHEN emits THEN format('%L AS campaign, event.id, event.x, 10 / (event.x - 5) AS ratio', name) END
    FROM rules
$$;

-- The hash of a holdout is part of the stored formats: it must never change.
CREATE FUNCTION is_held(rule rules, k int) RETURNS boolean
    RETURN hashint4extended(0, hashint4extended(k, ('x' || encode(sha256(rule.name::bytea), 'hex'))::bit(64)::bigint))
               >> 32 & 4294967295 < rule.holdout * 2 ^ 32;

CREATE FUNCTION model() RETURNS TABLE (campaign text, event int, fate text) LANGUAGE plpgsql AS $$
DECLARE
    row events;
    rule rules;
    previous_x int[];
    marks jsonb := '{}';
    spent jsonb := '{}';
    decided text[];
    contest text;
BEGIN
    FOR row IN SELECT * FROM events ORDER BY id LOOP
        decided := '{}';
        FOR rule IN SELECT * FROM rules WHERE mode <> 'count' AND row.x BETWEEN low AND low + width
                    ORDER BY priority DESC, name COLLATE "C" LOOP
            contest := coalesce(CASE rule.mode WHEN 'live' THEN rule.group_name END, rule.name);
            CONTINUE WHEN contest = ANY (decided)
                OR (rule.on_change AND previous_x[row.k] BETWEEN rule.low AND rule.low + rule.width)
                OR row.id - (marks->(contest || '/' || row.k))::int < rule.minutes
                OR coalesce((spent->rule.name)::int, 0) >= rule.budget;
            fate := CASE WHEN rule.mode = 'shadow' THEN 'shadow' WHEN is_held(rule, row.k) THEN 'holdout' ELSE 'fired' END;
            CONTINUE WHEN fate = 'fired' AND ((rule.acts AND row.x = 7) OR (rule.emits AND row.x IN (3, 5)));

            decided := decided || contest;
            marks := marks || jsonb_build_object(contest || '/' || row.k, row.id);
            IF fate = 'fired' THEN
                spent := spent || jsonb_build_object(rule.name, coalesce((spent->rule.name)::int, 0) + 1);
            END IF;
            campaign := rule.name;
            event := row.id;
            RETURN NEXT;
        END LOOP;
        previous_x[row.k] := row.x;
    END LOOP;
END $$;

-- A failed on_change campaign tries again in the next statement, which the model does not know of.
UPDATE rules SET on_change = false WHERE acts OR emits;
CREATE TABLE wanted AS SELECT * FROM model();
SELECT fate, count(*), count(DISTINCT campaign) FROM wanted GROUP BY 1 ORDER BY 1;

CREATE TABLE returned (LIKE aim_firing);
CREATE VIEW verdicts AS
    SELECT what, c.* FROM (VALUES
        ('returned', $$SELECT campaign, (event->'id')::int FROM returned$$, $$fate = 'fired'$$),
        ('kept', $$SELECT campaign, (event->'id')::int FROM aim_firing$$, $$fate = 'fired' AND keep_firings$$),
        ('emitted', 'SELECT campaign, id FROM sent', $$fate = 'fired' AND emits$$),
        ('shadow', $$SELECT campaign, (event->'id')::int FROM aim_withheld WHERE reason = 'shadow'$$, $$fate = 'shadow'$$),
        ('holdout', $$SELECT campaign, (event->'id')::int FROM aim_withheld WHERE reason = 'holdout'$$, $$fate = 'holdout'$$)
    ) v (what, actual, filter),
    compare(actual, 'SELECT campaign, event FROM wanted JOIN rules ON name = campaign WHERE ' || filter) c;

CREATE PROCEDURE send(longest int) LANGUAGE plpgsql AS $$
DECLARE
    low int := 1;
    high int;
BEGIN
    CALL afresh();
    TRUNCATE returned;
    WHILE low <= 500 LOOP
        high := low + roll(0, longest - 1);
        INSERT INTO returned SELECT * FROM aim_ingest(ARRAY(SELECT ROW(v.*)::e FROM events v WHERE id BETWEEN low AND high ORDER BY id));
        low := high + 1;
    END LOOP;
END $$;

-- However the events are cut into statements.
CALL send(1);
TABLE verdicts;
CALL send(40);
TABLE verdicts;
CALL send(5000);
TABLE verdicts;
SELECT * FROM compare($$SELECT campaign, firings FROM aim_stat_campaigns WHERE firings > 0$$,
                      $$SELECT campaign, count(*) FROM wanted WHERE fate = 'fired' GROUP BY 1$$);

-- Shadows change nothing for the others, whatever else they are set to do.
BEGIN;
UPDATE rules SET mode = 'shadow', priority = 9, acts = true, emits = true WHERE mode <> 'live';
CALL afresh();
UPDATE aim_campaign SET closes_profile = true, on_error = 'abort', notify = 'never', condition = '1 / (event.x - 2) < 1'
WHERE mode = 'shadow';
TRUNCATE returned;
INSERT INTO returned SELECT * FROM aim_ingest(ARRAY(SELECT ROW(v.*)::e FROM events v ORDER BY id));
SELECT * FROM verdicts WHERE what <> 'shadow';
SELECT sum(n) FROM m;
ROLLBACK;

-- Where nothing fails, a backtest and a dry run give what the live call then gives.
UPDATE events SET x = x + 1 WHERE x IN (3, 5, 7);
TRUNCATE wanted;
INSERT INTO wanted SELECT * FROM model();
CALL afresh();
SELECT * FROM compare(
    $$SELECT campaign, (event->'id')::int FROM rules, aim_backtest('m', name, 'events') WHERE mode = 'live'$$,
    $$SELECT campaign, event FROM wanted WHERE fate = 'fired'$$);

CREATE TABLE decisions AS SELECT 0 AS id, true AS is_dry, * FROM aim_decide(ROW(0, 0, 0, '2024-01-01')::e, '{}', true) LIMIT 0;
DO $$
DECLARE
    row e;
BEGIN
    FOR row IN SELECT * FROM events ORDER BY id LOOP
        INSERT INTO decisions SELECT row.id, true, * FROM aim_decide('e', to_jsonb(row), '{m}', dry_run => true);
        INSERT INTO decisions SELECT row.id, false, * FROM aim_decide(row, '{m}');
    END LOOP;
END $$;
SELECT is_dry, c.* FROM unnest('{t,f}'::boolean[]) is_dry, compare(
    'SELECT id, campaign, reward, score, fired, features, repeated FROM decisions WHERE is_dry = ' || is_dry,
    $$SELECT id, fired[1], to_jsonb(fired[1]), coalesce(score, 0), coalesce(fired, '{}'),
             jsonb_build_object('m', jsonb_build_object('n', count(*) OVER (PARTITION BY k ORDER BY id))), false
      FROM events, LATERAL (SELECT array_agg(name ORDER BY priority DESC, name COLLATE "C") AS fired, sum(score) AS score
                            FROM wanted JOIN rules ON name = campaign WHERE event = id AND fate = 'fired') f$$) c;
SELECT * FROM verdicts WHERE what <> 'returned';

-- A group's last firing outlasts its campaigns, and a profile that has become idle.
DELETE FROM aim_campaign;
TRUNCATE m;
SELECT FROM aim_alter_matrix('m', 'idle_ttl', '1 hour');
INSERT INTO aim_campaign (matrix, name, condition, group_name) VALUES ('m', 'spring', 'true', 'offers');
SELECT fired FROM aim_decide(ROW(1, 1, 1, '2024-04-01')::e);
DELETE FROM aim_campaign;
INSERT INTO aim_campaign (matrix, name, condition, group_name, once_per)
VALUES ('m', 'summer', 'event.k = 1', 'offers', 'sliding 7 days');
SELECT fired FROM aim_decide(ROW(2, 2, 1, '2024-04-02')::e);
SELECT FROM aim_flush('m');
SELECT kind, value, holds FROM aim_explain('m', 'summer', '{"k": 1}') WHERE kind = 'once_per';
SELECT fired FROM aim_decide(ROW(3, 1, 1, '2024-04-03')::e);
SELECT fired FROM aim_decide(ROW(4, 1, 1, '2024-04-08')::e);

-- Timers that are checked together compete, and share the group's last firing with the rest.
BEGIN;
INSERT INTO aim_campaign (matrix, name, condition, check_every, group_name, priority, once_per, holdout, mode)
VALUES ('m', 'capped', 'true', '1 day', 'offers', 9, 'sliding 1 day', NULL, 'live'),
       ('m', 'second', 'true', '1 day', 'offers', 5, NULL, NULL, 'live'),
       ('m', 'third', 'true', '1 day', 'offers', 1, NULL, NULL, 'live'),
       ('m', 'trial', 'true', '1 day', 'offers', 7, NULL, NULL, 'shadow');
TRUNCATE aim_withheld;
SELECT campaign, key FROM aim_check('m');
SELECT campaign, key, reason FROM aim_withheld;
SELECT attempt($$SELECT aim_backtest('m', 'summer', 'events')$$);
ROLLBACK;

-- A holdout takes its fraction, grows without losing a key, and treats equal keys alike.
CREATE TYPE colour AS ENUM ('red', 'green', 'blue', 'black', 'white', 'grey');
CREATE TABLE f (k int, price numeric, colour colour) USING aim_stream;
CALL counting_matrix('by_k', 'f', 'k');
CALL counting_matrix('by_price', 'f', 'price');
CALL counting_matrix('by_colour', 'f', 'colour');
CALL counting_matrix('by_name', 'f', 'colour::text AS colour');
INSERT INTO aim_campaign (matrix, name, condition, holdout, keep_firings)
SELECT unnest('{by_k,by_price,by_colour,by_name}'::regclass[]), 'c', 'true', 0.1, false;
TRUNCATE aim_withheld;
INSERT INTO f (k) SELECT generate_series(1, 20000);
CREATE TABLE tenth AS SELECT key FROM aim_withheld;
UPDATE aim_campaign SET holdout = 0.5 WHERE name = 'c';
TRUNCATE aim_withheld;
INSERT INTO f (k) SELECT generate_series(1, 20000);
SELECT round(count(t.key) / 20000.0, 2) AS tenth, round(count(w.key) / 20000.0, 1) AS half, count(*) = count(w.key) AS nested
FROM tenth t FULL JOIN aim_withheld w USING (key);
TRUNCATE aim_withheld;
INSERT INTO f (price) SELECT round(p, scale) FROM generate_series(1.0, 200) p, generate_series(0, 2) scale;
SELECT DISTINCT count(*) FROM aim_withheld GROUP BY key;
TRUNCATE aim_withheld;
INSERT INTO f (colour) SELECT unnest(enum_range(NULL::colour));
SELECT key, count(*) FROM aim_withheld GROUP BY key ORDER BY key;

-- An update of a column that only a shadow names is not checked for the live campaigns.
CREATE TABLE t (k int PRIMARY KEY, x int, note text, ts date DEFAULT '2024-03-01');
SELECT aim_add_attribute(aim_create_matrix('followed', 't', 'k', 'ts', follow => 'changes'), 'total', 'sum(x)', 'lifetime');
INSERT INTO t VALUES (1, 1, 'new');
INSERT INTO aim_campaign (matrix, name, condition, on_update, mode)
VALUES ('followed', 'live', 'total > 0', true, 'live'), ('followed', 'trial', $$event.note = 'seen'$$, true, 'shadow');
TRUNCATE aim_firing, aim_withheld;
UPDATE t SET note = 'seen';
UPDATE t SET x = 2;
SELECT campaign, event FROM aim_firing UNION ALL SELECT campaign, event FROM aim_withheld ORDER BY 1, 2;

SELECT attempt_each($$UPDATE aim_campaign SET %s WHERE name = 'summer'$$,
    'holdout = 1.5', 'holdout = -0.1', $$holdout = 'NaN'$$, $$score = 'NaN'$$, $$group_name = ''$$, 'priority = NULL',
    $$mode = 'Shadow'$$);

-- Absences that are due together compete, whoever finds them.  Each group has its own winner.
CREATE TABLE visits (k int, x int, ts timestamptz) USING aim_stream;
SELECT aim_create_matrix('visitors', 'visits', 'k', 'ts', clock => 'event');
INSERT INTO aim_campaign (matrix, name, group_name, priority, pattern)
SELECT 'visitors', g || p, g, p, $$PATTERN (a -> NOT b) WITHIN '1 minute' DEFINE a AS event.x = 1, b AS event.x = 2$$
FROM unnest('{g,h}'::text[]) g, unnest('{1,9,5}'::int[]) p;
INSERT INTO visits VALUES (1, 1, '2024-03-01'), (2, 1, '2024-03-01');
INSERT INTO visits VALUES (1, 5, '2024-03-02');
SELECT FROM aim_check('visitors');
SELECT key, campaign FROM aim_firing WHERE matrix = 'visitors'::regclass ORDER BY 1, 2;

\i sql/include/end.sql
