--
-- Damaged stored bytes give errors, and no crash
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.3);
CREATE TABLE e (k int, note text, ids int[], x float8, amount numeric(9,2), free numeric, span interval,
                ts timestamptz, todz timetz) USING aim_stream;
CALL counting_matrix('m', 'e', 'k, note, ids', 'ts');
SELECT count(aim_add_attribute('m', 'a' || i, expression, pick('lifetime', 'tumbling 1 day')::aim_window))
FROM unnest('{sum(x),avg(k),sum(amount),min(amount),sum(free),avg(free),max(free),sum(span),min(span),
              max(ts),max(todz),min(x)}'::text[]) WITH ORDINALITY a (expression, i);
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'c', 'true', 'lifetime');
INSERT INTO e VALUES (1, 'é', '{1}', 0.5, 1.25, 1e30, '1 day', '2024-03-01', '12:00+01');
SELECT aim_flush('m');
SET aim.clock = '2024-03-01';

CREATE FUNCTION mutate(bytes bytea) RETURNS bytea LANGUAGE plpgsql STRICT AS $$
DECLARE
    at int := roll(0, length(bytes) - 1);
BEGIN
    RETURN pick(set_byte(bytes, at, roll(0, 255)), set_byte(bytes, at, get_byte(bytes, at) # 1),
                substr(bytes, 1, at), overlay(bytes PLACING '' FROM at + 1 FOR 1),
                overlay(bytes PLACING '\xffffffffffffffffff01' FROM at + 1 FOR 1),
                overlay(bytes PLACING '\xfeffffffffffffffff01' FROM at + 1 FOR roll(1, 8)));
END $$;

-- Make a change, read every value, and undo the change.  With no checksum, the decoder is on its own.
CREATE FUNCTION read_after(change text, checked boolean DEFAULT false) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    outcome text;
BEGIN
    UPDATE m_aim_state SET checksum = NULL WHERE NOT checked;
    EXECUTE 'UPDATE m_aim_state SET ' || change;
    outcome := attempt('SELECT max(s::text) FROM m_stored s');
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN outcome;
END $$;

SELECT change, read_after(change)
FROM unnest(ARRAY['body = body', $$body = ''$$, $$body = body || '\x00'$$, $$key = ''$$, 'batch = -1',
                  'body = set_byte(body, 0, 99)']) change;

-- The checksum catches every change.
SELECT DISTINCT read_after(pick($$key = mutate(key) || '\x00'$$, 'batch = batch + roll(1, 1000)',
                                'body = set_byte(body, length(body) / 2, get_byte(body, length(body) / 2) # roll(1, 255))',
                                'key = key || substr(body, 1, 1), body = substr(body, 2)'), checked => true)
FROM generate_series(1, 200);

-- Without it, some changes give other values that are valid.  None may give an internal error.
SELECT bool_or(outcome = 'ok') AS some_read, count(*) FILTER (WHERE outcome ~ '^XX001') > 500 AS many_caught,
       array_agg(DISTINCT outcome) FILTER (WHERE outcome !~ '^(ok|XX001|0A000 .* has format|22|08P01)') AS unexpected
FROM (SELECT read_after(pick('key = mutate(key)', 'body = mutate(body) WHERE key IS NULL',
                             'body = mutate(body) WHERE key IS NOT NULL',
                             'body = mutate(body) WHERE key IS NOT NULL')) AS outcome
      FROM generate_series(1, 2000)) o;
SELECT * FROM compare('TABLE m_stored', 'TABLE m');

-- Likewise with trees, counters, and boxes that have a time or any type
DROP TABLE m;
CALL counting_matrix('m', 'e', 'k', 'ts');
SELECT count(aim_add_attribute('m', format('a%s_%s', i, j), expression, over))
FROM unnest('{sum(free),sum(span),stddev(x),min(amount),first(ts),last(free),first(note),last(ids),
              last(x > 1)}'::text[]) WITH ORDINALITY a (expression, i),
     unnest('{sliding 1 hour, stepwise 2 days step 1 day, last 2 events, tumbling 2 events}'::aim_window[])
         WITH ORDINALITY w (over, j);
CALL attribute('m', 'fading', 'avg(x)', 'half-life 1 hour');
INSERT INTO e VALUES (1, 'é', '{1}', 0.5, 1.25, 1e30, '1 day', '2024-02-29 23:10'),
                     (1, '', '{}', 2, 'NaN', -1, '-1 mon', '2024-02-29 23:40'),
                     (1, NULL, NULL, NULL, NULL, NULL, NULL, '2024-02-29 23:50');
SELECT aim_flush('m');
SET aim.clock = '2024-03-01 00:20';
SELECT bool_or(outcome = 'ok') AS some_read, count(*) FILTER (WHERE outcome ~ '^XX001') > 500 AS many_caught,
       array_agg(DISTINCT outcome) FILTER (WHERE outcome !~ '^(ok|XX001|0A000 .* has format|22|08P01)') AS unexpected
FROM (SELECT read_after('body = mutate(body) WHERE key IS NOT NULL') AS outcome
      FROM generate_series(1, 2000)) o;
SELECT * FROM compare('TABLE m_stored', 'TABLE m');

\i sql/include/end.sql
