--
-- What "follow" means, and what it refuses.  test/t/087_changes.pl has the model.
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE payments (id int PRIMARY KEY, card int, ts timestamptz DEFAULT '2024-03-01', amount numeric,
                       status text DEFAULT 'pending', note text);
INSERT INTO payments (id, card, amount) VALUES (1, 1, 100), (2, 1, 5), (3, 2, 7);

-- Without "follow", an update is refused if it changes a value that the matrix reads.
SELECT aim_create_matrix('m', 'payments', 'card', 'ts');
SELECT aim_add_attribute('m', 'settled', $$sum(amount) FILTER (WHERE status = 'settled')$$, 'lifetime',
                         history => 'payments');
UPDATE payments SET status = 'settled' WHERE id = 1;
SELECT attempt_each('%s', $$UPDATE payments SET note = 'seen', id = -id$$, 'UPDATE payments SET card = card, amount = amount',
    'UPDATE payments SET amount = amount + 0.0', 'UPDATE payments SET ts = NULL', 'DELETE FROM payments', 'TRUNCATE payments',
    'INSERT INTO payments VALUES (1) ON CONFLICT (id) DO UPDATE SET card = 9',
    'MERGE INTO payments USING (SELECT) s ON id = 1 WHEN MATCHED THEN UPDATE SET card = 9');

-- With 'inserts' nothing is refused, and nothing changes.
SELECT aim_alter_matrix('m', 'follow', 'inserts');
UPDATE payments SET status = 'settled' WHERE id = 1;
TABLE m ORDER BY 1;
CREATE VIEW triggers AS SELECT count(*) AS triggers FROM pg_trigger WHERE tgrelid = 'payments'::regclass;
TABLE triggers;

-- 'changes' needs an index, and then starts from the rows that are there.
SELECT aim_alter_matrix('m', 'follow', 'changes');
SELECT attempt_each($$CREATE INDEX ON payments %s; SELECT aim_alter_matrix('m', 'follow', 'changes')$$,
    '(ts, card)', '(card) WHERE amount > 0', 'USING brin (card)', '((card + 0))', 'USING hash (card)', '(card DESC, id)');
CREATE INDEX by_card ON payments (card, ts);
SELECT aim_alter_matrix('m', 'follow', 'changes');
SELECT follow FROM aim_matrices;
TABLE m ORDER BY 1;
CALL attribute('m', 'top', 'max(amount)');
CALL attribute('m', 'n', 'count(*)');
TABLE m ORDER BY 1;

-- Corrections fire nothing, take back nothing, and are not counted as events.  Marks outlast the rows.
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'welcome', 'n > 0', 'lifetime');
INSERT INTO payments (id, card, amount) VALUES (4, 3, 1);
UPDATE payments SET amount = amount + 1;
DELETE FROM payments WHERE card = 3;
TABLE m ORDER BY 1;
INSERT INTO payments (id, card, amount) VALUES (4, 3, 1);
BEGIN;
TRUNCATE payments;
SELECT count(*) FROM m;
INSERT INTO payments (id, card, amount) VALUES (4, 3, 1);
SELECT campaign, key FROM aim_firing;
ROLLBACK;
SELECT events FROM aim_stat_matrices;
DELETE FROM aim_campaign;
DELETE FROM aim_firing;

-- A campaign with on_update sees each row's change, and the profile just before and after it.
INSERT INTO aim_campaign (matrix, name, condition, on_update)
VALUES ('m', 'settles', $$event.status = 'settled' AND old_event.status IS DISTINCT FROM 'settled'
                          AND num_nulls(old.settled, settled) = 0$$, true),
       ('m', 'inserted', 'true', false);
CREATE FUNCTION fired() RETURNS SETOF text LANGUAGE sql AS $$
    WITH taken AS (DELETE FROM aim_firing RETURNING *)
    SELECT concat_ws(' ', campaign, key, event->'id', attributes) FROM taken ORDER BY id
$$;
UPDATE payments SET status = 'settled';
UPDATE payments SET note = 'again', status = 'settled';
INSERT INTO payments (id, card, amount, status) VALUES (5, 3, 10, 'settled');
SELECT fired();
SELECT kind, value FROM aim_explain('m', 'settles', '{"card": 1}') WHERE predicate ~ '^[(]old_event';
DELETE FROM aim_campaign;

-- That holds for what has to be read from the table too, although that has all the statement's changes.
TRUNCATE payments;
CALL attribute('m', 'amounts', 'count(DISTINCT amount)', 'sliding 1 day');
SELECT setseed(0.3);
INSERT INTO payments (id, card, ts, amount)
SELECT i, roll(1, 3), timestamptz '2024-03-01' + i * interval '1 s', roll(1, 30) FROM generate_series(1, 60) i;
CREATE TABLE before AS TABLE payments;
SELECT aim_create_matrix('watcher', 'payments', 'card', 'ts', follow => 'inserts');
INSERT INTO aim_campaign (matrix, name, condition, on_update)
VALUES ('m', 'all', 'num_nulls(top, old.top, amounts, old.amounts, n, old_event.id) >= 0', true),
       ('watcher', 'all', 'num_nulls(m.top, m.amounts) >= 0', false);
INSERT INTO payments (id, card, ts, amount)
SELECT i, roll(1, 3), timestamptz '2024-03-01' + roll(1, 99) * interval '1 s', roll(1, 30) + 0.5 FROM generate_series(80, 21, -1) i
ON CONFLICT (id) DO UPDATE SET card = excluded.card, ts = excluded.ts, amount = excluded.amount;
CREATE TABLE steps AS SELECT id AS step, (event->'id')::int AS id, (key->'card')::int AS card, attributes
FROM aim_firing WHERE matrix = 'm'::regclass;
CREATE FUNCTION after_step(step bigint, card int, OUT top numeric, OUT amounts bigint, OUT n bigint) LANGUAGE sql AS $$
    SELECT max(amount), count(DISTINCT amount), count(*)
    FROM (SELECT * FROM payments WHERE id IN (SELECT id FROM steps WHERE step <= $1)
          UNION ALL SELECT * FROM before WHERE id NOT IN (SELECT id FROM steps WHERE step <= $1)) rows WHERE card = $2
$$;
SELECT compare('SELECT step, attributes FROM steps', $$
    SELECT step, to_jsonb(new) || jsonb_build_object('old.top', old.top, 'old.amounts', old.amounts)
    FROM steps, after_step(step, card) new, after_step(step - 1, card) old$$);
SELECT compare($$SELECT event->'id', attributes FROM aim_firing WHERE matrix = 'watcher'::regclass$$, $$
    SELECT to_jsonb(id), jsonb_build_object('m.top', top, 'm.amounts', amounts) FROM steps, after_step(step, card) WHERE id > 60$$);
DROP TABLE watcher;
DROP TABLE steps;
DELETE FROM aim_campaign;
DELETE FROM aim_firing;

-- An update leaves the on_change state of other campaigns alone.  An action may update its own row.
TRUNCATE payments;
CREATE FUNCTION block(firing aim_firing) RETURNS void LANGUAGE sql
    AS $$ UPDATE test.payments SET amount = 0 WHERE id = (firing.event->'id')::int $$;
INSERT INTO aim_campaign (matrix, name, condition, on_change, on_update, action)
VALUES ('m', 'inserts', 'top > 5', true, false, NULL), ('m', 'both', 'top > 5', true, true, NULL),
       ('m', 'block', 'event.amount > 99', false, false, 'block');
INSERT INTO payments (id, card, amount) VALUES (1, 1, 6);
UPDATE payments SET amount = 1;
UPDATE payments SET amount = 7;
INSERT INTO payments (id, card, amount) VALUES (2, 1, 500);
SELECT fired();
SELECT card, top, n FROM m;

-- What does not go with it
CREATE TABLE s (LIKE payments) USING aim_stream;
CREATE UNLOGGED TABLE fragile (LIKE payments INCLUDING ALL);
SELECT attempt_each($$SELECT aim_create_matrix('bad', %s, follow => 'changes')$$, $$'payments', 'card'$$,
    $$'payments', 'ROLLUP (card)', 'ts'$$, $$'payments', 'card', 'ts', event_id => 'id'$$,
    $$'payments', 'card', 'ts', idle_ttl => '1 day'$$, $$'s', 'card', 'ts'$$, $$'fragile', 'card', 'ts'$$,
    $$'payments', 'ts::date AS day', 'ts'$$, $$'payments', 'card, ts::date AS day', 'ts'$$, $$'payments', '()', 'ts'$$);
SELECT attempt_each('%s', $$SELECT aim_alter_matrix('m', 'follow', 'all')$$, $$SELECT aim_alter_matrix('m', 'follow', NULL)$$,
    $$SELECT aim_alter_matrix('m', 'idle_ttl', '1 year')$$, $$CALL attribute('m', 'a', 'count(*)', 'tumbling 5 events')$$,
    $$SELECT aim_add_attribute('m', 'a', 'count(*)', 'lifetime', history => 'before')$$, $$SELECT aim_backfill('m', 'before')$$,
    $$SELECT aim_create_matrix('m', 'payments', 'card', 'ts', follow => 'inserts', if_not_exists => true)$$,
    'DELETE FROM m WHERE card = 9', 'TRUNCATE m', 'UPDATE aim_campaign SET closes_profile = true',
    $$UPDATE aim_campaign SET check_every = '1 hour' WHERE on_update$$, $$UPDATE aim_campaign SET condition = 'old_event.id > 0'$$,
    'DROP INDEX by_card', 'CREATE INDEX ON payments (card); DROP INDEX by_card', 'ALTER TABLE payments SET UNLOGGED',
    'UPDATE payments SET ts = NULL', $$SELECT aim_track('m', tableoid, ctid, NULL) FROM payments$$);
DELETE FROM aim_campaign;

-- A row that was skipped for its time is not taken back, and one that gets a good time counts.
SELECT aim_alter_matrix('m', 'on_bad_time', 'skip');
INSERT INTO payments (id, card, ts, amount) VALUES (3, 1, NULL, 30), (4, 1, 'infinity', 40), (5, 1, now() + '1 year', 50);
UPDATE payments SET amount = amount + 1;
SELECT card, top, n FROM m;
UPDATE payments SET ts = '2024-03-02' WHERE id = 3;
DELETE FROM payments WHERE id = 5;
SELECT card, top, n, aim_verify('m') FROM m;
SELECT attempt($$SELECT aim_alter_matrix('m', 'on_bad_time', 'abort')$$);
DROP TABLE m;

-- Local times are out of order when the clocks change.  Big values, defaults added later and child tables.
CREATE TABLE local (k text, at timestamp, word text);
CREATE INDEX ON local (k);
CREATE TABLE child () INHERITS (local);
INSERT INTO local SELECT 'a', t, (SELECT string_agg(md5(t || i::text), '') FROM generate_series(1, 200) i)
FROM unnest('{2024-03-31 01:50, 2024-03-31 02:40, 2024-03-31 03:10, 2024-03-31 03:50}'::timestamp[]) t;
ALTER TABLE local ADD x int DEFAULT 3;
SELECT aim_create_matrix('l', 'local', 'k', 'at', 'Europe/Zurich', clock => 'event', follow => 'changes');
CALL attribute('l', 'x', 'sum(x)');
CALL attribute('l', 'word', 'last(word)');
INSERT INTO child VALUES ('a', '2024-04-01', 'not an event', 100);
DELETE FROM local WHERE at >= '2024-03-31 03:50';
SELECT last_event_at, x, word = (SELECT word FROM local WHERE at = '2024-03-31 02:40') AS is_last, aim_verify('l') FROM l;

-- aim_verify() finds rows that have changed behind its back, and "keys" mends just their profiles.
INSERT INTO local VALUES ('b', '2024-03-01', 'b', 1), ('c', '2024-03-01', 'c', 1);
CREATE PROCEDURE secretly(command text) LANGUAGE plpgsql AS $$
BEGIN
    UPDATE pg_trigger SET tgenabled = 'D' WHERE tgrelid = 'local'::regclass AND tgenabled = 'A';
    ALTER TABLE local SET (fillfactor = 99);
    EXECUTE command;
    UPDATE pg_trigger SET tgenabled = 'A' WHERE tgrelid = 'local'::regclass AND tgenabled = 'D';
    ALTER TABLE local SET (fillfactor = 100);
END $$;
CALL secretly($$UPDATE local SET x = 2 WHERE k = 'b'$$);
SELECT aim_verify('l');
SELECT aim_backfill('l', 'local', keys => $$k = 'b'$$);
CALL secretly($$UPDATE local SET k = 'd' WHERE k = 'c'$$);
SELECT aim_verify('l');
SELECT aim_backfill('l', 'local', keys => $$k = 'c'$$);
SELECT aim_verify('l');
SELECT aim_backfill('l', 'local', keys => $$k > 'b'$$);
SELECT k, x, aim_verify('l') FROM l ORDER BY k;
SELECT attempt_each($$SELECT aim_backfill('l', 'local', keys => %L)$$, 'x > 1', 'nothing', 'k', 'true; DROP TABLE l', 'false');

-- "keys" in a cube rebuilds only the cells that meet the condition, from any history.
SELECT aim_create_matrix('cube', 's', 'CUBE (card, status)', 'ts', event_id => 'id');
CALL attribute('cube', 'n', 'count(*)');
INSERT INTO s (id, card, status, ts) VALUES (1, 1, 'wrong', '2024-03-01'), (2, 2, 'wrong', '2024-03-01');
INSERT INTO before SELECT * FROM before WHERE id < 9;
SELECT aim_backfill('cube', 'before', keys => 'card = 1') = count(DISTINCT id) AS counted FROM before WHERE card = 1;
SELECT compare('SELECT card, status, n FROM cube', $$
    SELECT card, status, count(DISTINCT id) FROM before WHERE card = 1 GROUP BY card, ROLLUP (status)
    UNION ALL VALUES (2, 'wrong', 1), (2, NULL, 1), (NULL, 'wrong', 2), (NULL, NULL, 2)$$);

-- A row that leaves the default partition for a new one is no event, whatever "follow" is.
CREATE TABLE parted (k int, day int, ts timestamptz DEFAULT '2024-03-01') PARTITION BY LIST (day);
CREATE INDEX ON parted (k);
CREATE TABLE rest PARTITION OF parted DEFAULT;
SELECT aim_add_attribute(aim_create_matrix('p_' || coalesce(follow, 'unset'), 'parted', 'k', 'ts', follow => follow),
                         'n', 'count(*)', 'lifetime')
FROM unnest('{changes,inserts,NULL}'::text[]) follow;
INSERT INTO aim_campaign (matrix, name, condition) SELECT matrix, 'c', 'true' FROM aim_matrices WHERE source = 'parted'::regclass;
CREATE VIEW counts AS SELECT c.n AS changes, i.n AS inserts, u.n AS unset, (SELECT count(*) FROM aim_firing WHERE campaign = 'c') AS firings
FROM p_changes c, p_inserts i, p_unset u;
INSERT INTO parted VALUES (1, 1), (1, 1), (1, 2);
BEGIN;
DELETE FROM rest WHERE day = 1;
SAVEPOINT s;
DELETE FROM rest WHERE day = 2;
CREATE TABLE day1 PARTITION OF parted FOR VALUES IN (1);
INSERT INTO parted VALUES (1, 1);
ROLLBACK TO s;
CREATE TABLE day1 PARTITION OF parted FOR VALUES IN (1);
CREATE TABLE day3 PARTITION OF parted FOR VALUES IN (3);
INSERT INTO day1 VALUES (1, 1), (1, 1);
TABLE counts;
INSERT INTO parted VALUES (1, 1), (1, 2);
COMMIT;
TABLE counts;

-- Nor is one that an update moves.  Without "follow" it must keep the values that are read.
UPDATE parted SET day = 3 WHERE day = 1;
TABLE counts;
SELECT attempt('UPDATE parted SET day = 1, k = 2');
ALTER TABLE parted DETACH PARTITION day1 CONCURRENTLY;
SELECT attempt('CREATE UNLOGGED TABLE day4 PARTITION OF parted FOR VALUES IN (4)');
CREATE FUNCTION empty_first() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN DELETE FROM day3; RETURN NULL; END $$;
CREATE TRIGGER empty_first BEFORE TRUNCATE ON day3 EXECUTE FUNCTION empty_first();
SELECT attempt('TRUNCATE day3');
DROP TABLE day3;
TABLE counts;

-- A writer needs no right on the matrix, and row security does not keep rows from a correction.
CREATE ROLE regress_writer;
GRANT SELECT (k, at), UPDATE, DELETE ON local TO regress_writer;
ALTER TABLE local ENABLE ROW LEVEL SECURITY;
CREATE POLICY few ON local USING (at = '2024-03-31 02:40');
SET ROLE regress_writer;
DELETE FROM local;
RESET ROLE;
SELECT last_event_at, x, aim_verify('l') FROM l WHERE k = 'a';
DROP OWNED BY regress_writer;
DROP ROLE regress_writer;

-- Nor does it if it is forced on the owner.
CREATE ROLE regress_owner;
GRANT ALL ON SCHEMA test TO regress_owner;
SET ROLE regress_owner;
CREATE TABLE forced AS SELECT 1 AS k, i AS x, timestamptz '2024-03-01' + i * interval '1 s' AS ts, 'new' AS status
FROM generate_series(1, 5) i;
CREATE INDEX ON forced (k);
CREATE POLICY high ON forced USING (x > 4);
ALTER TABLE forced ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
SELECT aim_add_attribute(aim_create_matrix('f', 'forced', 'k', 'ts', follow => 'changes'), 'top', 'max(x)', 'lifetime');
DELETE FROM forced;
SELECT top, aim_verify('f'), (SELECT count(*) FROM forced) FROM f;
ALTER TABLE forced NO FORCE ROW LEVEL SECURITY;
SELECT attempt($$UPDATE forced SET x = -x RETURNING aim_verify('f')$$);

-- An update is also checked if it changes only a column that a campaign with on_update names.
UPDATE forced SET status = 'pending';
INSERT INTO aim_campaign (matrix, name, condition, on_update)
VALUES ('f', 'settles', $$event.status = 'settled' AND old_event.status = 'pending' AND top = old.top$$, true);
UPDATE forced SET status = 'settled' WHERE x < 3;
SELECT fired();
RESET ROLE;
DROP OWNED BY regress_owner CASCADE;
DROP ROLE regress_owner;

-- After a trigger has dropped a moving row, an inserted one must not be taken for that.
CREATE TABLE routed (k int, side int, ts timestamptz DEFAULT '2024-03-01') PARTITION BY LIST (side);
CREATE TABLE side0 PARTITION OF routed FOR VALUES IN (0);
CREATE TABLE side1 PARTITION OF routed FOR VALUES IN (1);
CREATE INDEX ON routed (k);
SELECT aim_add_attribute(aim_create_matrix('r', 'routed', 'k', 'ts', follow => 'changes'), 'n', 'count(*)', 'lifetime');
INSERT INTO routed VALUES (1, 0), (2, 0);
CREATE FUNCTION drop_row() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$;
CREATE TRIGGER drop_row BEFORE INSERT ON side1 FOR EACH ROW WHEN (NEW.k = 1) EXECUTE FUNCTION drop_row();
SELECT attempt($$WITH u AS (UPDATE routed SET side = 1 WHERE k = 1 RETURNING 1) INSERT INTO routed SELECT 4 + count(*), 0 FROM u$$);
SELECT attempt($$MERGE INTO routed USING (VALUES (1), (6)) v (i) ON k = i WHEN MATCHED THEN UPDATE SET side = 1
                 WHEN NOT MATCHED THEN INSERT VALUES (i, 0)$$);
WITH u AS (UPDATE routed SET side = 1 WHERE k = 2 RETURNING 1) INSERT INTO routed SELECT 4 + count(*), 0 FROM u;
UPDATE routed SET side = 1 WHERE k = 1;
SELECT k, n FROM r ORDER BY k;

-- An extreme of a moving window is mended from the rows of one instant or step, also in local time.
CREATE TABLE busy AS SELECT i AS id, 1 AS k, timestamp '2024-03-31' + i / 2 * interval '1 min' AS at, i % 1000 AS x
FROM generate_series(1, 20000) i;
CREATE INDEX ON busy (id);
CREATE INDEX ON busy (k, at);
ANALYZE busy;
SELECT aim_create_matrix('b', 'busy', 'k', 'at', 'Europe/Zurich', clock => 'event', follow => 'changes');
CALL attribute('b', 'top', 'max(x)', 'sliding 30 days');
CALL attribute('b', 'low', 'min(-x)', 'stepwise 30 days step 1 hour');
UPDATE busy SET x = 2000 + id % 2 WHERE id IN (300, 301);
BEGIN;
CREATE TEMP TABLE reads ON COMMIT DROP AS SELECT seq_tup_read + idx_tup_fetch AS before FROM pg_stat_xact_user_tables WHERE relname = 'busy';
UPDATE busy SET x = 0 WHERE id = 301;
SELECT top, low, (SELECT seq_tup_read + idx_tup_fetch - before < 15000 FROM pg_stat_xact_user_tables, reads WHERE relname = 'busy') AS reads_some FROM b;
COMMIT;
UPDATE busy SET x = 0 WHERE x > 990;
SELECT top, low, aim_verify('b') FROM b;

\i sql/include/end.sql
