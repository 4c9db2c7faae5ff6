--
-- Campaigns on a route, of which an event's entry value leaves a few or many
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.4);

CREATE TABLE rows (id int, k int, entry int, name text, small int, big bigint, fraction float8, flag boolean);
CREATE TABLE e (LIKE rows) USING aim_stream;
CALL counting_matrix('m', 'e', 'k');

-- The values of each column, which are also the constants that it is compared with
CREATE TABLE columns (name text, type text, choices text[]);
INSERT INTO columns VALUES
    ('small', 'int', '{-2147483648,-1,0,1,2,2147483647}'),
    ('big', 'bigint', '{-9223372036854775808,-9223372036854775807,0,9223372036854775806,9223372036854775807}'),
    ('fraction', 'float8', '{-Infinity,-0,0,0.5,Infinity,NaN}'),
    ('flag', 'boolean', '{t,f}');

CREATE FUNCTION random_value(of_column text) RETURNS text
    RETURN (SELECT pick(VARIADIC choices) FROM columns WHERE name = of_column);

CREATE FUNCTION random_predicate(of_column text) RETURNS text BEGIN ATOMIC
    SELECT format(pick('%s < %s', '%s <= %s', '%s > %s', '%s >= %s', '%s = %s', '%s <> %s',
                       '%s BETWEEN SYMMETRIC %s AND %s', '%s NOT BETWEEN %s AND %s', '%s IN (%s, %s)',
                       '%s NOT IN (%s, %s)', '%s IS NULL', '%s IS NOT NULL', '%s IS DISTINCT FROM %s',
                       '(%1$s IS NULL OR %1$s > %2$s)'),
                  'event.' || name, format('%L::%s', random_value(name), type),
                  format('%L::%s', random_value(name), type))
    FROM columns WHERE name = of_column;
END;

-- The entry is a number, or a text.  The value 0 has more campaigns than a block has axes.
INSERT INTO aim_campaign (matrix, name, condition)
SELECT 'm', i, concat_ws(' AND ', format(CASE WHEN i <= 4500 THEN 'event.entry = %s' ELSE 'event.name = %L' END,
                                         CASE WHEN i % 200 = 0 THEN 0 ELSE i % 1500 END),
                         random_predicate(pick('small', 'big')), random_predicate(pick('fraction', 'flag', 'big')))
FROM generate_series(1, 5600) i;

INSERT INTO rows
SELECT i, i % 7, i % 1500, i % 1500, CASE WHEN random() < 0.85 THEN random_value('small')::int END,
       CASE WHEN random() < 0.85 THEN random_value('big')::bigint END,
       CASE WHEN random() < 0.85 THEN random_value('fraction')::float8 END,
       CASE WHEN random() < 0.85 THEN random_value('flag')::boolean END
FROM generate_series(1, 6000) i;
CREATE INDEX ON rows (entry);
CREATE INDEX ON rows (name);
ANALYZE rows;

CREATE FUNCTION matching_rows(condition text) RETURNS SETOF int LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE 'SELECT id FROM rows event WHERE ' || condition;
END $$;

INSERT INTO e TABLE rows;
SELECT rows > 3000 AS many, missing, extra
FROM compare($$SELECT campaign, (event->'id')::int FROM aim_firing$$,
             $$SELECT name, matching_rows(condition) FROM aim_campaign$$);

\i sql/include/end.sql
