-- The targets that read what a matrix stores, and their seeds.

CREATE VIEW stored_rows AS
SELECT 0 AS choice, * FROM fuzzed_aim_state UNION ALL SELECT 1, * FROM followed_aim_state;

CREATE VIEW log_rows AS
SELECT 0 AS choice, * FROM fuzzed_aim_log UNION ALL SELECT 1, * FROM followed_aim_log;

-- Each kind of record that a session can cause.
INSERT INTO events SELECT s.* FROM generate_series(1, 4) k, sample(k, 1, 4) s;

INSERT INTO changes SELECT s.* FROM generate_series(1, 3) k, sample(k, 1, 4) s;

SELECT count(*) FROM aim_check('fuzzed');

SELECT count(*) FROM sample(3, 5, 5) s, aim_ingest(s);

SELECT count(*) FROM aim_check('fuzzed');

DELETE FROM fuzzed WHERE k = 2;

UPDATE changes SET x = x - 1, w = 'v' WHERE id = 2;

DELETE FROM changes WHERE id = 4;

SELECT aim_backfill('followed', 'changes');

SELECT count(seed('records', records, choice)), count(seed('log', records, choice)) FROM log_rows WHERE part = 0;

SELECT count(seed('log', records, choice + 2)) FROM log_rows WHERE part = -1;

SELECT aim_flush('fuzzed'), aim_flush('followed');

SELECT count(seed('profile', body, choice)), count(seed('state', body, choice)) FROM stored_rows WHERE key IS NOT NULL;

SELECT count(seed('header', body, choice)) FROM stored_rows WHERE key IS NULL;

-- The others, as src/persist/format.h has them: a reset, an expiry, an event of 1.0's history, and a whole profile.
SELECT count(seed(target, '\x020000'::bytea || record, choice))
FROM stored_rows, unnest('{records,log}'::text[]) target,
     LATERAL (SELECT set_byte(set_byte('\x0000', 0, length(body) % 128 + 128), 1, length(body) / 128)) l (size),
     unnest(ARRAY['\x0402', '\x0802', '\x05020000', '\x0702'::bytea || size || body]) record
WHERE key = '\x02';

-- A big profile, with a piece of changes.  It then gets the base of a small one, since that is quicker to read.
CREATE TABLE bulk (LIKE events) USING aim_stream;

SELECT aim_create_matrix('big', 'bulk', 'k', 'ts', clock => 'event');

SELECT aim_add_attribute('big', 'a', 'count(DISTINCT id)', 'lifetime'), aim_add_attribute('big', 'b', 'max(n)', 'sliding 1 day');

INSERT INTO bulk SELECT * FROM sample(1, 1, 5000) UNION ALL SELECT * FROM sample(2, 1, 5);

SELECT aim_flush('big');

INSERT INTO bulk SELECT * FROM sample(1, 5001, 5003);

SELECT aim_flush('big');

UPDATE big_aim_state SET checksum = NULL, body = '\x02'::bytea || (SELECT body FROM big_aim_state WHERE key = '\x04') WHERE batch = -1;

SELECT count(seed('pieces', body, -least(batch, 0)::int)) FROM big_aim_state WHERE key = '\x02';

-- Each log is left with rows for its target to overwrite.
INSERT INTO events SELECT * FROM sample(1, 5, 6);

INSERT INTO changes SELECT * FROM sample(1, 5, 6);

INSERT INTO bulk SELECT * FROM sample(1, 5004, 5004);

-- Loads a matrix from its tables, and then reads, changes and stores its profiles.
CREATE FUNCTION use(matrix text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM unload(matrix);
    IF matrix = 'fuzzed' THEN
        PERFORM m::text FROM fuzzed m WHERE k = 1;
        INSERT INTO events SELECT * FROM sample(1, 7, 7) UNION ALL SELECT * FROM sample(1, 0, 0);
        PERFORM m::text FROM fuzzed m;
    ELSIF matrix = 'followed' THEN
        PERFORM m::text FROM followed m WHERE k = 1;
        UPDATE changes SET x = 0, y = 1 WHERE k = 1 AND id = 3;
        PERFORM m::text FROM followed m;
    ELSE
        INSERT INTO bulk SELECT * FROM sample(1, 6, 6);
        PERFORM m::text FROM big m;
    END IF;
    PERFORM aim_flush(matrix);
END $$;

CREATE FUNCTION target.log(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    matrix text := chosen(choice, 'fuzzed', 'followed');
BEGIN
    EXECUTE format('UPDATE %s_aim_log SET records = $1, part = $2, checksum = NULL WHERE part = 0', matrix)
    USING input, -(choice / 2 % 3);
    PERFORM use(matrix);
END $$;

CREATE FUNCTION target.state(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    matrix text := chosen(choice, 'fuzzed', 'followed');
BEGIN
    EXECUTE format('UPDATE %s_aim_state SET body = $1, checksum = NULL WHERE key = $2', matrix) USING input, bytea '\x02';
    PERFORM use(matrix);
END $$;

CREATE FUNCTION target.header(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    matrix text := chosen(choice, 'fuzzed', 'followed');
BEGIN
    EXECUTE format('UPDATE %s_aim_state SET body = $1, checksum = NULL WHERE key IS NULL', matrix) USING input;
    PERFORM use(matrix);
END $$;

-- The choice is between the head, the base and the changes.
CREATE FUNCTION target.pieces(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE big_aim_state SET body = input, checksum = NULL WHERE key = '\x02' AND -least(batch, 0) = choice % 3;
    PERFORM use('big');
END $$;

-- A key and a queued row with each way of storing a value.
CREATE TABLE typed (k int, ts timestamptz, w text, b bytea, u uuid, n numeric, s numeric(8, 2), a int[], f bool, y real,
                    day date, j jsonb, r regclass) USING aim_stream;

CREATE VIEW typed_sample AS
SELECT i AS k, timestamptz '2000-01-02Z' + i * interval '1 hour' AS ts, 'é' || i AS w, int4send(i) AS b, md5(i::text)::uuid AS u,
       i * 1.5 AS n, i * 0.25 AS s, ARRAY[i] AS a, i > 1 AS f, i::real AS y, date '2000-01-01' + i AS day,
       nullif(jsonb_build_object('i', i), '{"i": 2}') AS j, 'typed'::regclass AS r
FROM generate_series(1, 2) i;

SELECT aim_create_matrix('keyed', 'typed', 'ROLLUP ((k, w, b, u), (n, s, a, f, day))', 'ts', clock => 'event');

SELECT aim_add_attribute('keyed', 'events', 'count(*)', 'lifetime');

INSERT INTO aim_campaign (matrix, name, condition) VALUES ('keyed', 'any', 'events > 0');

INSERT INTO typed TABLE typed_sample;

SELECT aim_flush('keyed');

SELECT count(seed('key', key)) FROM keyed_aim_state WHERE key IS NOT NULL;

-- The input becomes the key of the first row.  Any other row with that key is deleted.
CREATE FUNCTION target.key(input bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM keyed_aim_state WHERE key = input AND ctid <> (SELECT min(ctid) FROM keyed_aim_state WHERE key IS NOT NULL);
    UPDATE keyed_aim_state SET key = input, checksum = NULL WHERE ctid = (SELECT min(ctid) FROM keyed_aim_state WHERE key IS NOT NULL);
    PERFORM unload('keyed');
    INSERT INTO typed TABLE typed_sample LIMIT 1;
    PERFORM m::text FROM keyed m;
END $$;

CREATE TABLE queued (LIKE typed) USING aim_stream;

SELECT aim_create_matrix('later', 'queued', 'k', 'ts', clock => 'event', async => true);

SELECT aim_add_attribute('later', 'total', 'sum(s)', 'sliding 1 day'), aim_add_attribute('later', 'latest', 'last(w)', 'lifetime');

INSERT INTO aim_campaign (matrix, name, condition) VALUES ('later', 'any', 'total > 0');

INSERT INTO queued TABLE typed_sample;

SELECT count(seed('queue', body, events)) FROM later_aim_queue;

-- The choice is the row's number of events.
CREATE FUNCTION target.queue(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE later_aim_queue SET body = input, events = choice, checksum = NULL;
    PERFORM aim_catch_up('later');
    PERFORM m::text FROM later m;
END $$;

-- The input takes the place of the JSON document in a definition's view.
CREATE TABLE plain (LIKE events) USING aim_stream;

SELECT aim_create_matrix('defined', 'plain', 'k', 'ts', filter => 'x >= 0', clock => 'event', event_id => 'id');

SELECT count(aim_add_attribute('defined', name, call, w::aim_window))
FROM (VALUES ('a', 'count(*)', 'session 1 hour'), ('b', 'avg(n) FILTER (WHERE x > 0)', 'sliding 2 hours'),
             ('c', 'top_k(w, 2)', 'last 3 events'), ('e', 'max(y)', 'lifetime'), ('f', 'a + 1', NULL)) a (name, call, w);

SELECT aim_create_index('defined', 'e');

INSERT INTO plain SELECT * FROM sample(1, 1, 3);

SELECT aim_flush('defined');

CREATE TABLE definition AS
SELECT split_part(query, '''', 2) AS document, substring(query FROM '::jsonb AS definition.*') AS rest
FROM pg_get_viewdef('defined_aim_definition') query;

SELECT count(seed('definition', replace(replace(document, ', ', ','), ': ', ':'), choice))
FROM definition, generate_series(0, 1) choice;

-- The choice is whether the matrix keeps the profiles that it has in memory.
CREATE FUNCTION target.definition(choice int, input jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM defined;
    EXECUTE (SELECT format('CREATE OR REPLACE VIEW defined_aim_definition AS SELECT %L%s', input, rest) FROM definition);
    PERFORM unload('defined') WHERE choice % 2 = 0;
    INSERT INTO plain SELECT * FROM sample(1, 4, 5);
    PERFORM m::text FROM defined m;
END $$;

-- Few changes to the text leave valid JSON.  So here the input replaces some of the document's numbers.  It has three
-- bytes for each: which number, a value from -1 on, and if that byte is 192 or more, a power of two to multiply by.
CREATE TABLE tokens AS
SELECT row_number() OVER (ORDER BY ordinality) - 1 AS number, parts[1] AS before, parts[2] AS value
FROM definition, regexp_matches(document, '([^-0-9]+)(-?[0-9]*)', 'g') WITH ORDINALITY t (parts);

CREATE FUNCTION target.numbers(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM target.definition(choice, string_agg(before || coalesce(e.value::text, t.value), '' ORDER BY number)::jsonb)
    FROM tokens t
    LEFT JOIN (SELECT get_byte(input, i) % (SELECT count(*) - 1 FROM tokens),
                      max((get_byte(input, i + 1) - 1)::bigint << greatest(get_byte(input, i + 2) - 192, 0))
               FROM generate_series(0, least(length(input) - 3, 9), 3) i GROUP BY 1) e (number, value) USING (number);
END $$;

SELECT count(seed('numbers', bytea '', choice)) FROM generate_series(0, 1) choice;
