--
-- Result types, empty values and limits of aggregates
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE DOMAIN price AS numeric(5,2) CHECK (VALUE > 0);
CREATE TABLE e (spare text, k int, small smallint, x float8, r real, big bigint, amount numeric(5,2),
                free numeric, hundreds numeric(3,-2), cost price, span interval, doc json)
    USING aim_stream;
CALL counting_matrix('m', 'e', 'k');
SELECT count(aim_add_attribute('m', a || '_' || c, format('%s(%s)', a, c), 'lifetime'))
FROM unnest('{small,k,big,amount,free,hundreds,cost,r,x,span}'::text[]) c,
     unnest('{sum,avg,max}'::text[]) a
WHERE (a, c) <> ('avg', 'span');
CALL attribute('m', 'docs', 'count(doc)');
CALL attribute('m', 'guarded', 'sum(10 / small) FILTER (WHERE small <> 0)');

INSERT INTO e (k) VALUES (0);
INSERT INTO e VALUES
    ('', 2147483647, 32767, 1e308, 3e38, 9223372036854775807, 999.99, 1e-20, 99900, 999.99, '1 mon', '1'),
    ('', 2147483647, 0, -1, 3e38, 1, 999.99, 1e20, 99900, 999.99, '31 days', 'null');
SELECT attname, format_type(atttypid, atttypmod), to_jsonb(empty)->>attname AS empty,
       left(to_jsonb(m)->>attname, 45) AS filled
FROM pg_attribute, m empty, m WHERE attrelid = 'm'::regclass AND attnum > 2 AND empty.k = 0 AND m.k > 0
ORDER BY attnum;
SELECT aim_flush('m');
SELECT * FROM compare('SELECT s::text FROM m_stored s', 'SELECT m::text FROM m');

-- Overflow is an error, and leaves the profile as it was.
SELECT attempt_each('INSERT INTO e (k, %s)', 'x) VALUES (2147483647, 1e308',
    $$span) VALUES (2147483647, '2147483647 mons'$$, 'free) VALUES (1, 9e131071), (1, 9e131071');
SELECT k, n FROM m ORDER BY k;

-- An average of a number that no float8 holds
INSERT INTO e (k, free) VALUES (2, 1e400), (3, 1e-400);
SELECT k, avg_free FROM m WHERE k IN (2, 3) ORDER BY k;
DELETE FROM m WHERE k IN (2, 3);

-- A new attribute starts empty, even beside one that is the same.
CALL attribute('m', 'again', 'count(*)');
CALL attribute('m', 'amount_again', 'avg(amount)');
SELECT k, n, again, amount_again FROM m ORDER BY k;
INSERT INTO e (k, amount) VALUES (2147483647, 1);
SELECT k, n, again, amount_again FROM m ORDER BY k;

-- An attribute that is rolled back leaves nothing for the next one.
BEGIN;
CALL attribute('m', 'undone', 'sum(free + 1)');
INSERT INTO e (k, free) VALUES (0, 5);
SELECT undone FROM m WHERE k = 0;
ROLLBACK;
CALL attribute('m', 'instead', 'min(span)');
INSERT INTO e (k, span) VALUES (0, '1 day');
SELECT n, instead FROM m WHERE k = 0;

-- A dropped column does not shift the rest.
INSERT INTO e (k, x) VALUES (1, 3);
ALTER TABLE e DROP spare;
INSERT INTO e (k, x) VALUES (1, 4);
SELECT sum_x FROM m WHERE k = 1;

-- A NaN leaves with its period.
CREATE TABLE timed (ts timestamptz, x float8, free numeric) USING aim_stream;
SELECT aim_create_matrix('daily', 'timed', '()', 'ts', clock => 'event');
CALL attribute('daily', 'x', 'sum(x)', 'tumbling 1 day');
CALL attribute('daily', 'free', 'sum(free)', 'tumbling 1 day');
INSERT INTO timed VALUES ('2024-03-01', 'NaN', 'NaN'), ('2024-03-02', 1, 1), ('2024-03-01', 'NaN', 'NaN');
SELECT x, free FROM daily;

\i sql/include/end.sql
