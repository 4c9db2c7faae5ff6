--
-- aim_ingest() and aim_fired()
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (id int GENERATED ALWAYS AS IDENTITY, gone int, ts timestamptz DEFAULT '2024-03-01',
                k int, "Big Name" text DEFAULT 'unset', tags int[], doc jsonb,
                next int GENERATED ALWAYS AS (k + 1) STORED) USING aim_stream;
ALTER TABLE e DROP gone;
CREATE TABLE t (ts timestamptz, k int UNIQUE);
CREATE TABLE plain (k int);
CALL counting_matrix('m', 'e', 'k', 'ts');
CALL counting_matrix('tm', 't', '()', 'ts');
INSERT INTO aim_campaign (matrix, name, condition, reward)
VALUES ('m', 'each', 'n > 0', '{"points": 1}'), ('tm', 'even', 'n % 2 = 0', NULL);

-- Rows
SELECT matrix, campaign, reward, key, event_time, event, attributes,
       fired_at BETWEEN now() AND clock_timestamp() AS fired_now
FROM aim_ingest(ROW(50, '2024-03-02', 1, 'a', '{1,2}', '{"a": null}', NULL)::e);
SELECT key, event->'k' AS k, attributes
FROM aim_ingest(ARRAY(SELECT ROW('2024-03-01', i)::t FROM generate_series(1, 5) i));
SELECT count(*) FROM aim_ingest('{}'::t[]);
SELECT attempt_each('SELECT aim_ingest(%s)', 'NULL::t', 'ARRAY[NULL::t]', '1', 'ROW(1, 2)',
    'ROW(1)::plain', $$ROW('2024-03-01', 1)::t$$, '(SELECT m FROM m)', 'NULL::aim_firing[]');
SELECT (SELECT count(*) FROM t) AS stored, n FROM tm;

-- JSON: a missing field gets its default, and null is NULL.
SELECT event FROM aim_ingest('e', '{"k": 2}');
SELECT event FROM aim_ingest('e', '[{"k": 2, "Big Name": null, "tags": [3], "doc": {"b": [1]}},
                                    {"k": "3", "ts": "2024-03-03T00:00:00+01:00"},
                                    {"k": 2, "doc": "text"}, {}]');
SELECT count(*) FROM aim_ingest('e', '[]');
SELECT attempt_each($$SELECT aim_ingest('e', %L)$$, '{"k": 1, "kay": 2}', '{"K": 1}', '{"ctid": 1}',
    '{"gone": 1}', '{"k": "one"}', '{"k": 1, "next": 5}', '{"k": 1, "id": 5}', '1', 'null',
    '[{"k": 1}, 2]', '[[]]', NULL);
SELECT attempt_each($$SELECT aim_ingest(%L::regclass, '{"k": 1}')$$, 'plain', 'm', 'aim_matrices', '1',
                    NULL);
SELECT k, n FROM m ORDER BY k;

-- aim_ingest() returns its own firings, and aim_fired() those of the transaction.
SELECT count(*) FROM aim_fired();
BEGIN;
INSERT INTO e (k) VALUES (10);
SELECT key FROM aim_ingest('e', '{"k": 11}');
SAVEPOINT a;
INSERT INTO e (k) VALUES (12);
SELECT key FROM aim_fired();
ROLLBACK TO a;
INSERT INTO e (k) VALUES (13);
RELEASE a;
SELECT key FROM aim_fired();
SELECT * FROM compare('TABLE aim_firing ORDER BY id DESC LIMIT 3', 'SELECT * FROM aim_fired()');
COMMIT;
SELECT count(*) FROM aim_fired();

-- Once per row of a query, and from a trigger of another call
SELECT i, f.attributes FROM generate_series(1, 3) i, aim_ingest('e', jsonb_build_object('k', 20 + i / 9)) f;
CREATE FUNCTION forward() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE NOTICE 'inner: %', (SELECT array_agg(campaign) FROM aim_ingest('e', '{"k": 30}'));
    RETURN NEW;
END $$;
CREATE TRIGGER forward BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION forward();
SELECT campaign FROM aim_ingest(ROW('2024-03-01', 6)::t);

-- Its plan follows the source's columns.
ALTER TABLE e ADD extra int DEFAULT 5;
ALTER TABLE e RENAME "Big Name" TO name;
SELECT event - 'id' AS event FROM aim_ingest('e', '{"k": 2, "name": "b"}');

-- Functions that are not for calling
SELECT attempt_each('%s', 'SELECT aim_feed()', 'SELECT aim_tie()', 'SELECT aim_check_campaign()',
    'SELECT aim_follow_ddl()', 'SELECT aim_now()',
    'CREATE TRIGGER t AFTER INSERT ON plain EXECUTE FUNCTION aim_feed(); INSERT INTO plain VALUES (1)',
    'CREATE TRIGGER t BEFORE INSERT ON plain EXECUTE FUNCTION aim_feed(); INSERT INTO plain VALUES (1)',
    'CREATE TRIGGER t BEFORE INSERT ON plain EXECUTE FUNCTION aim_tie(); INSERT INTO plain VALUES (1)',
    'CREATE TRIGGER t BEFORE INSERT ON plain FOR EACH ROW EXECUTE FUNCTION aim_check_campaign(); '
    'INSERT INTO plain VALUES (1)');

\i sql/include/end.sql
