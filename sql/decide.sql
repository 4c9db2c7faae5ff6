--
-- aim_decide(), its features and dry runs, and aim_explain() of an event
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE ROLE regress_app;
CREATE DOMAIN money_amount AS numeric(10,2) CHECK (VALUE >= 0);
CREATE TABLE pay (
    serial_no bigserial, id text, ts timestamptz DEFAULT '2024-03-01 12:00', card int, shop text DEFAULT 'kiosk',
    amount money_amount, doubled numeric GENERATED ALWAYS AS (amount * 2) STORED);
CREATE TABLE login (card int, ts timestamptz DEFAULT '2024-03-01 11:00') USING aim_stream;
SELECT aim_create_matrix('cards', 'pay', 'card', 'ts', event_id => 'id', clock => 'event', lateness => '10 minutes', on_bad_time => 'skip'),
       aim_create_matrix('shops', 'pay', 'shop', 'ts', event_id => 'id', clock => 'event', filter => 'amount > 1', on_bad_time => 'skip');
CALL counting_matrix('logins', 'login', 'card', 'ts');
CALL attribute('cards', 'n', 'count(*)');
CALL attribute('cards', 'spent', 'sum(doubled)', 'tumbling 1 hour');
CALL attribute('cards', 'mean', 'spent / n', NULL);
CALL attribute('shops', 'n', 'count(*)');
INSERT INTO login VALUES (1), (1);
INSERT INTO aim_campaign (matrix, name, condition, priority, score, reward, keep_firings)
VALUES ('cards', 'decline', 'spent > 1000', 10, 50, '"decline"', true),
       ('cards', 'review', 'event.amount > 100', 5, 2.5, '"review"', false),
       ('shops', 'first at shop', 'old.n = 0', 5, NULL, NULL, true),
       ('cards', 'new shop', 'old.shops.n = 0 AND shops.n = 1', -1, -1, NULL, true);

-- Nothing fires, something fires, and the event is sent again after its campaigns have changed.
SELECT * FROM aim_decide('pay', '{"id": "a", "card": 1, "amount": 1}');
SELECT * FROM aim_decide('pay', '{"id": "b", "card": 1, "amount": 600}', '{cards,shops,logins}', dry_run => true);
SELECT * FROM aim_decide('pay', '{"id": "b", "card": 1, "amount": 600}', '{cards,shops,logins}');
SELECT campaign, version, attributes FROM aim_firing ORDER BY campaign;
BEGIN;
UPDATE aim_campaign SET priority = -priority, score = 0, reward = NULL;
SELECT FROM aim_flush('cards');
SELECT * FROM aim_decide('pay', '{"id": "b", "card": 1, "amount": 600}', '{cards}', true);
SELECT * FROM aim_decide('pay', '{"id": "b", "card": 1, "amount": 600}', '{cards}');
SELECT * FROM aim_decide('pay', '{"id": "a", "card": 1, "amount": 1}');
SELECT campaign, reward, version FROM aim_ingest('pay', '{"id": "b", "card": 1, "amount": 600}') ORDER BY 1;
ROLLBACK;

-- A firing that is not kept is returned, but not stored.
BEGIN;
SELECT campaign, event->'amount' AS amount FROM aim_ingest('pay', '{"card": 2, "amount": 101}');
SELECT count(*) FROM aim_fired();
ROLLBACK;

-- Each way to write the arguments finds a function.
PREPARE untyped AS SELECT fired FROM aim_decide($1, $2, $3, $4);
EXECUTE untyped('pay', '{"card": 2, "amount": 101}', '{cards}', true);
SELECT attempt_each('SELECT aim_decide(%s, dry_run => true)',
    $$'pay', '{}'$$, $$'pay'::regclass, '{}'$$, $$'pay', '{}'::jsonb, '{cards}'$$, $$'pay', '{}', ARRAY['cards']::regclass[]$$,
    $$'pay', '{}', features => '{cards}'$$, $$source => 'pay', event => '{}'$$, $$ROW(1, '2024-03-01')::login$$,
    $$ROW(1, '2024-03-01')::login, '{logins}'$$);

-- A dry run writes nothing, and sees its transaction's own events.
BEGIN READ ONLY;
SELECT fired, features FROM aim_decide('pay', '{"card": 1, "amount": 0.5}', '{cards,shops}', true);
SELECT pg_current_xact_id_if_assigned(), last_value FROM pay_serial_no_seq;
SELECT attempt($$SELECT aim_decide('pay', '{"card": 1, "amount": 0.5}')$$);
ROLLBACK;
BEGIN;
INSERT INTO pay (card, amount) VALUES (3, 400);
SELECT fired, features FROM aim_decide('pay', '{"card": 3, "amount": 100.5}', '{cards}', true);
SELECT n FROM cards WHERE card = 3;

-- Features are those that the campaigns saw, also of a profile that is then closed.
UPDATE aim_campaign SET closes_profile = true WHERE name = 'decline';
SELECT fired, features FROM aim_decide('pay', '{"card": 3, "amount": 100.5}', '{cards}');
SELECT count(*) FROM cards WHERE card = 3;
ROLLBACK;

-- What could not be checked is an error, live and dry.
CREATE FUNCTION both_ways(change text, event text) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT outcome FROM attempt_each(format('%s; SELECT aim_decide(''pay'', %L, dry_run => %%s)', change, event), 'false', 'true') outcome
    WHERE outcome LIKE ' %'
$$;
CREATE FUNCTION fail(aim_firing) RETURNS int RETURN 1 / ($1.id - $1.id);
SET client_min_messages = error;
SELECT both_ways($$UPDATE aim_campaign SET condition = '1 / event.amount > 1' WHERE name = 'review'$$, '{"card": 1, "amount": 0}');
SELECT both_ways($$UPDATE aim_campaign SET condition = '1 / event.amount > 1', mode = 'shadow' WHERE name = 'review'$$, '{"card": 1, "amount": 0}');
SELECT both_ways($$UPDATE aim_campaign SET condition = '1 / event.amount > 1', mode = 'count' WHERE name = 'review'$$, '{"card": 1, "amount": 0}');
SELECT both_ways($$UPDATE aim_campaign SET action = 'fail' WHERE name = 'review'$$, '{"card": 1, "amount": 101}');
SELECT both_ways('SELECT', '{"card": 1, "amount": 1, "ts": "2024-03-01 09:00"}');
SELECT both_ways($$UPDATE aim_campaign SET mode = 'shadow' WHERE name = 'decline'$$, '{"card": 1, "amount": 1, "ts": "2024-03-01 09:00"}');
SELECT both_ways('SELECT', '{"card": 1, "amount": 1, "ts": null}');
SELECT both_ways('SET LOCAL aim.campaigns = off', '{"card": 1}');
SELECT both_ways('SELECT', event) FROM unnest(ARRAY['[{"card": 1}]', '"{}"', '{"Card": 1}', '{"card": "x"}', '{"amount": -1}']) event;

-- So is the repeat of an event that a plain INSERT has let pass.  aim_ingest() returns what did fire.
SELECT both_ways(format($$%s; INSERT INTO pay (id, card, amount, ts) VALUES ('c', 1, 101, %L)$$, change, ts), '{"id": "c", "card": 1}')
FROM (VALUES ($$UPDATE aim_campaign SET condition = '1 / (event.amount - 101) > 1' WHERE name = 'review'$$, '2024-03-01 12:00'),
             ($$UPDATE aim_campaign SET condition = '1 / (event.amount - 101) > 1', mode = 'shadow' WHERE name = 'review'$$, '2024-03-01 12:00'),
             ($$UPDATE aim_campaign SET action = 'fail' WHERE name = 'review'$$, '2024-03-01 12:00'),
             ($$UPDATE aim_campaign SET condition = NULL, pattern = 'PATTERN (a) WITHIN ''1 day'' MEASURES 1 / (a.amount - 101) AS x'
                WHERE name = 'review'$$, '2024-03-01 12:00'),
             ('SELECT', '2024-03-01 09:00')) v (change, ts);
BEGIN;
INSERT INTO pay (id, card, amount, ts) VALUES ('c', 1, 101, '2024-03-01 09:00');
SELECT campaign FROM aim_ingest('pay', '{"id": "c", "card": 1}');
ROLLBACK;

-- And so is the repeat of one that no campaign was checked for, unless its matrices have no live ones.
CREATE TABLE past (LIKE pay INCLUDING DEFAULTS);
INSERT INTO past (serial_no, id, card, amount) VALUES (1, 'b', 1, 600), (2, 'c', 1, 101);
CREATE VIEW unchecked (change) AS VALUES
    ($$SET LOCAL aim.campaigns = off; INSERT INTO pay (id, card, amount) VALUES ('c', 1, 101); SET LOCAL aim.campaigns = on$$),
    ($$SELECT aim_backfill('cards', 'past')$$), ($$SELECT aim_backfill('cards', 'past', keys => 'card = 1')$$),
    ($$SELECT aim_backfill('cards', 'past') FROM generate_series(1, 2)$$);
SELECT both_ways(change, '{"id": "c", "card": 1}') FROM unchecked;
SELECT DISTINCT both_ways(change || $$; UPDATE aim_campaign SET mode = 'shadow'$$, '{"id": "c", "card": 1}') FROM unchecked;

-- An event that was checked keeps its answer.
BEGIN;
SELECT aim_backfill('cards', 'past');
SELECT fired, repeated FROM aim_decide('pay', '{"id": "b", "card": 1, "amount": 600}');
SELECT count(*) FROM aim_ingest('pay', '{"id": "c", "card": 1}');
ROLLBACK;
DROP TABLE past;

-- A late event's features are those of its own period, or null if that is gone.
BEGIN;
SELECT features FROM aim_decide('pay', '{"card": 1, "amount": 7, "ts": "2024-03-01 11:55"}', '{cards}');
UPDATE aim_campaign SET mode = 'off';
SELECT features FROM aim_decide('pay', '{"card": 1, "amount": 7, "ts": "2024-03-01 09:00"}', '{cards}');
ROLLBACK;

-- What comes due with an event is no part of its decision.
BEGIN;
INSERT INTO aim_campaign (matrix, name, condition, at_end_of) VALUES ('cards', 'hourly', 'true', 'tumbling 1 hour');
INSERT INTO pay (card, amount) VALUES (4, 1);
SELECT fired FROM aim_decide('pay', '{"card": 4, "amount": 1, "ts": "2024-03-01 14:00"}', dry_run => true);
SELECT fired FROM aim_decide('pay', '{"card": 4, "amount": 1, "ts": "2024-03-01 14:00"}');
SELECT campaign FROM aim_fired();
ROLLBACK;

CREATE TABLE queued (card int) USING aim_stream;
SELECT aim_create_matrix('behind', 'queued', 'card', async => true), aim_create_matrix('later', 'pay', 'card', async => true),
       aim_create_matrix('cells', 'pay', 'ROLLUP (shop, card)');
SELECT attempt_each('SELECT aim_decide(%s)',
    $$'queued', '{}'$$, $$'pay', '{}', '{later}'$$, $$'pay', '{}', '{cells}'$$, $$'pay', '{}', '{pay}'$$, $$'pay', '{}', '{NULL}'$$,
    $$'login', '{"card": 1, "ts": "2024-03-01"}', '{shops}'$$, $$'cards', '{}'$$, $$'pay', NULL::jsonb$$, $$'pay', '{}', NULL, NULL$$,
    '1', $$ARRAY[ROW(1, now())::login]$$);
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition, check_every) VALUES ('cards', 'x', %s)$$,
    $$'old.logins.n > 0', NULL$$, $$'old.later.card > 0', NULL$$, $$'old.test.shops.n > 0 AND old.cards.n > 0', NULL$$,
    $$'old.shops.n > 0', '1 day'$$);
SELECT attempt($$SELECT aim_alter_matrix('shops', 'async', 'true')$$);
DROP TABLE later, cells;

-- A decision shows nothing that the caller could not read.
GRANT INSERT ON pay TO regress_app;
GRANT USAGE ON pay_serial_no_seq TO regress_app;
SET ROLE regress_app;
SELECT both_ways('SELECT', '{"card": 1}');
RESET ROLE;
GRANT SELECT ON pay, cards, shops TO regress_app;
GRANT SELECT (card) ON logins TO regress_app;
SET ROLE regress_app;
SELECT both_ways('SELECT', '{"card": 1}');
SELECT attempt_each($$SELECT aim_decide('pay', '{"card": 1}', '{logins}', %s)$$, 'false', 'true');
RESET ROLE;
REVOKE INSERT ON pay FROM regress_app;
SET ROLE regress_app;
SELECT both_ways('SELECT', '{"card": 1}');
RESET ROLE;

-- aim_explain() of an event
UPDATE aim_campaign SET once_per = 'lifetime', holdout = 1 WHERE name = 'new shop';
SELECT * FROM aim_explain('cards', 'new shop', event => '{"card": 1, "amount": 5, "shop": "bar"}');
SELECT * FROM aim_explain('cards', 'new shop', '{"card": 1}') WHERE kind = 'predicate';
SELECT * FROM aim_explain('cards', 'decline', '{"card": 1}', '{"card": 1, "amount": 5}');
SELECT * FROM aim_explain('cards', 'decline', event => '{"card": 1, "amount": 5, "ts": "2024-03-01 09:00"}');
SELECT value FROM unnest('{"{\"card\": 1, \"id\": \"a\"}", "{\"amount\": 5}", "{}"}'::jsonb[], '{cards,cards,shops}'::regclass[],
                         '{decline,decline,first at shop}'::text[]) v (event, matrix, name), aim_explain(matrix, name, NULL, event);
SELECT attempt($$SELECT aim_explain('cards', 'decline', '{"card": 2}', '{"card": 1}')$$);
INSERT INTO aim_campaign (matrix, name, pattern)
VALUES ('cards', 'probe', $$PATTERN (small big) WITHIN '1 hour' DEFINE small AS event.amount < 2, big AS event.amount > 50$$);
INSERT INTO pay (card, amount) VALUES (5, 1);
SELECT amount, kind, holds FROM unnest('{5,60}'::int[]) amount,
    aim_explain('cards', 'probe', event => jsonb_build_object('card', 5, 'amount', amount));

-- A dry run has the defaults that the real call gets.  One that has to write is an error if it is read.
CREATE SEQUENCE tickets START 7;
CREATE FUNCTION five() RETURNS int VOLATILE LANGUAGE plpgsql AS 'BEGIN RETURN 5; END';
CREATE FUNCTION draw() RETURNS int LANGUAGE plpgsql AS $$BEGIN RETURN nextval('test.tickets'); END$$;
CREATE TABLE numbered (k int NOT NULL, device int, a serial, b smallint GENERATED ALWAYS AS IDENTITY (START -3 INCREMENT -2 MAXVALUE 0),
                       c int DEFAULT five(), d int DEFAULT draw(), e int GENERATED ALWAYS AS (d + 1) STORED);
SELECT aim_create_matrix('numbers', 'numbered', 'k');
CALL attribute('numbers', 'seen', $$last(a || ' ' || b || ' ' || c)$$);
SELECT dry, features FROM unnest('{t,t,f,t,f}'::boolean[]) dry, aim_decide('numbered', '{"k": 1}', '{numbers}', dry);
SELECT attempt_each($$INSERT INTO aim_campaign (matrix, name, condition) VALUES ('numbers', 'c', 'event.%s > 0');
                      SELECT aim_decide('numbered', '{"k": 1}', dry_run => true)$$, 'a', 'd', 'e');
-- A function that is declared stable can draw a number all the same.
ALTER FUNCTION draw() STABLE;
SELECT count(*) FROM aim_decide('numbered', '{"k": 1}', '{numbers}', dry_run => true);
SELECT last_value FROM tickets;

-- A key is optional unless it is NOT NULL, live and dry.
SELECT aim_create_matrix('devices', 'numbered', 'device');
SELECT attempt_each($$SELECT aim_decide('numbered', %s)$$,
    $$'{"k": 1}'$$, $$'{"k": 1}', dry_run => true$$, $$'{"device": 1}'$$, $$'{"device": 1}', dry_run => true$$);

-- An event that no matrix takes has no decision.
CREATE FUNCTION discard() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER discard BEFORE INSERT ON pay FOR EACH ROW WHEN (NEW.card = 13) EXECUTE FUNCTION discard();
SELECT attempt_each($$SELECT aim_decide('pay', %s)$$,
    $$'{"shop": null, "amount": 5}'$$, $$'{"shop": null, "amount": 5}', dry_run => true$$, $$'{"card": 13, "amount": 5}'$$,
    $$'{"card": 1, "shop": null, "amount": 5}'$$);

\i sql/include/end.sql
DROP ROLE regress_app;
