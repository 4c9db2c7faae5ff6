--
-- Giving a column a narrower type, as a migration does when it is rolled back
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.3);
CREATE TABLE e (k bigint, ts timestamptz, x bigint, price numeric, word text);
CREATE INDEX ON e (k);
CREATE PROCEDURE send() LANGUAGE sql AS $$
    INSERT INTO e SELECT roll(1, 4), timestamptz '2024-03-01' + (n + i - roll(0, 15)) * interval '1 minute' + (n + i) * interval '1 us',
                         nullif(roll(-5, 20), 0), roll(-9999, 99999) / 1000.0, 'w' || roll(1, 3) || roll(1, 3)
    FROM generate_series(1, 60) i, (SELECT count(*) AS n FROM e) s
$$;
CREATE PROCEDURE create_matrix(name text) LANGUAGE sql AS $$
    SELECT aim_create_matrix(name, 'e', 'k', 'ts', filter => 'x <> 1', clock => 'event', follow => 'changes');
    SELECT aim_add_attribute(name::regclass, format('%s_%s_%s', split_part(call, '(', 1), input, w.n), format(call, input), over::aim_window)
    FROM unnest('{x,price,word}'::text[]) input,
         unnest('{sliding 20 minutes,tumbling 10 minutes,last 5 events,lifetime}'::text[]) WITH ORDINALITY w (over, n),
         unnest(ARRAY['sum(%s)', 'avg(%s)', 'max(%s)', 'last(%s)', 'count(DISTINCT %s)', 'approx_count_distinct(%s)',
                      'array_agg(%s)', 'mode(%s)']) call
    WHERE input <> 'word' OR call !~ 'sum|avg';
    SELECT aim_add_attribute(name::regclass, 'formula', 'max_x_4 + 1'), aim_create_index(name::regclass, 'max_x_4');
$$;

-- Compare the matrix with a new one over the same rows.
CREATE FUNCTION check_matrix(OUT profiles text, OUT types text) LANGUAGE plpgsql AS $$
DECLARE
    columns text := 'SELECT attname, atttypid, atttypmod FROM pg_attribute WHERE attrelid = %L::regclass AND attnum > 0';
BEGIN
    CALL create_matrix('fresh');
    profiles := compare('TABLE m', 'TABLE fresh');
    types := compare(format(columns, 'm'), format(columns, 'fresh'));
    PERFORM aim_verify('m');
    DROP TABLE fresh;
END $$;

CALL create_matrix('m');
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'c', 'sum_x_4 + max_price_1 + event.x IS NOT NULL', 'lifetime');
CALL send();

-- Values that do not fit are left in the state table and in the log, by rows that have gone.
INSERT INTO e VALUES (1, '2024-03-01 00:55', 1e18, 1e30, 'a longer word');
SELECT aim_flush('m');
INSERT INTO e VALUES (2, '2024-03-01 00:56', 1e18, 1e30, 'a longer word');
SELECT attempt('ALTER TABLE e ALTER x TYPE int');
DELETE FROM e WHERE x = 1e18;

BEGIN;
ALTER TABLE e ALTER x TYPE int;
CALL send();
ROLLBACK;
SELECT * FROM check_matrix();

-- The casts shorten words and round prices.
ALTER TABLE e ALTER word TYPE varchar(3);
SELECT * FROM check_matrix();
ALTER TABLE e ALTER word TYPE varchar(2) USING word::varchar(2);
SELECT * FROM check_matrix();
ALTER TABLE e ALTER word TYPE text, ALTER x TYPE int, ALTER price TYPE numeric(8,3);
CALL send();
SELECT * FROM check_matrix();
ALTER TABLE e ALTER x TYPE smallint, ALTER price TYPE numeric(4,1);
CALL send();
VACUUM FULL m;
SELECT * FROM check_matrix();

-- The marks have stayed.
SELECT count(*), count(DISTINCT key) FROM aim_firing;

-- A move to another source can narrow too.
CREATE TABLE next (k bigint, ts timestamptz, x smallint, price numeric(3,0), word varchar(3));
CREATE INDEX ON next (k);
INSERT INTO next TABLE e;
SELECT aim_alter_matrix('m', 'source', 'next');
SELECT compare('SELECT k, sum_price_4 FROM m', 'SELECT k, sum(price) FROM next WHERE x <> 1 GROUP BY k');

-- Not for a key, for values that a pattern keeps, or for a matrix that cannot be rebuilt.
ALTER TABLE next ALTER k TYPE int;
SELECT attempt_each('%s; ALTER TABLE next ALTER word TYPE varchar(2) USING word::varchar(2)', 'SELECT',
    $$INSERT INTO aim_campaign (matrix, name, pattern)
      VALUES ('m', 'p', 'PATTERN (a -> b) WITHIN ''1 day'' DEFINE a AS true, b AS event.word = a.word')$$,
    $$SELECT aim_alter_matrix('m', 'follow', 'inserts')$$);

\i sql/include/end.sql
