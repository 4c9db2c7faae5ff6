--
-- Every window and aggregate, on random events, against a recomputation in plain SQL
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

SELECT setseed(0.7);

-- The source keeps the events that were not rolled back.  They arrive in the order of "id".
CREATE TYPE mood AS ENUM ('low', 'high');
CREATE TABLE pool (id int, ts timestamptz, k int, keep boolean, i2 smallint, i4 int, i8 bigint,
                   scaled numeric(18,2), free numeric, f4 real, f8 float8, span interval, day date,
                   tod time, todz timetz, stamp timestamp, stampz timestamptz, note text,
                   flag boolean, list int[], doc jsonb, uid uuid, mood mood);
CREATE TABLE history (LIKE pool);

CREATE FUNCTION value(usual text, VARIADIC extremes text[]) RETURNS text
    RETURN CASE WHEN random() < 0.15 THEN NULL
                WHEN random() < 0.03 THEN pick(VARIADIC extremes) ELSE usual END;

-- Eight days around the end of summer time in Zurich, and of a month.  Times tie, or miss each other
-- by a microsecond, and a fifth come late.
INSERT INTO pool
SELECT id, timestamptz '2024-10-24 18:00' + interval '90 min' * (id / 5)
           - CASE WHEN random() < 0.2 THEN interval '30 min' * roll(0, 100) ELSE '0' END
           - pick(interval '0', '0', '1 us'),
       pick(1, 1, 1, 2, 2, roll(3, 9)), pick(true, true, false, NULL),
       value(roll(-9, 9)::text, '32767', '-32768')::smallint,
       value(roll(-20, 99)::text, '2147483647', '-2147483648')::int,
       value(roll(-999, 999)::text, '9223372036854775807', '-9223372036854775808')::bigint,
       value((roll(-999, 9999) / 100.0)::text, '9999999999999999.99', '-9999999999999999.99',
             'NaN')::numeric,
       value((roll(-999, 999) / 7.0)::text, '1e30', '1e-30', 'NaN', 'Infinity', '-Infinity')::numeric,
       value((roll(-99, 99) / 4.0)::text, '-0', 'NaN', 'Infinity', '-Infinity')::real,
       value((roll(-999, 999) / 8.0)::text, '-0', '1e17', 'Infinity')::float8,
       value(format('%s mon %s days %s s', roll(-1, 1), roll(-40, 40), roll(0, 99999)),
             '100000 years', '-1 us')::interval,
       value((date '2000-01-01' + roll(-999, 999))::text, 'infinity', '-infinity')::date,
       value(make_time(roll(0, 23), roll(0, 59), 0)::text, '24:00', '00:00')::time,
       value(format('%s:00+%s', roll(0, 23), roll(0, 9)), '24:00-15', '00:00+15')::timetz,
       value((date '2000-01-01' + roll(-999, 999))::text, 'infinity', '-infinity')::timestamp,
       value((date '1970-01-01' + roll(-999, 999))::text, 'infinity', '-infinity')::timestamptz,
       value('é' || id, '', repeat('long', 2000)), pick(true, false, NULL),
       value(format('{%s,NULL}', id), '{}', '[0:0][1:2]={{1,2}}')::int[],
       value(format('{"id": %s}', id), '[]', '1e-30')::jsonb, value(md5(id::text), NULL)::uuid,
       pick('low', 'high', NULL)::mood
FROM generate_series(1, 640) id;

-- Firings spell times in the matrix's zone.
SET TimeZone = 'Europe/Zurich';

-- "covers" says whether a window that is read at r has the event at ts.  That event is the profile's
-- nth "newest" and its nth "arrival" of "total".  A window's attributes are added after event "since".
-- If it "misses" a late event, it is read at that event's time, and has only the events that are "early".
CREATE TABLE windows (id serial, matrix text, over text, covers text, early text, misses text,
                      since int DEFAULT 0);
CREATE FUNCTION local_day(t timestamptz) RETURNS int
    RETURN (t AT TIME ZONE 'Europe/Zurich')::date - date '2024-01-02';
INSERT INTO windows (matrix, over, covers) VALUES
    ('a', 'sliding 1 day', $$ts > r - interval '24 hours'$$),
    ('e', 'stepwise 3 days step 1 day', 'local_day(ts) >= local_day(r) - 2'),
    ('e', 'tumbling 7 events', '(arrival - 1) / 7 = (total - 1) / 7'),
    ('b', 'sliding 90 minutes', $$ts > r - interval '90 minutes'$$),
    ('b', 'last 100 events', 'newest <= 100'),
    ('b', 'half-life 6 hours', 'true'),
    ('c', 'stepwise 20 hours step 5 hours',
     $$ts >= date_bin('5 hours', r, '2000-01-03 00:00+01') - interval '15 hours'$$),
    ('c', 'stepwise 4 days step 2 days from 2024-01-02', 'local_day(ts) / 2 >= local_day(r) / 2 - 1'),
    ('f', 'last 1 events', 'newest = 1'),
    ('d', 'stepwise 2 months step 1 month',
     $$ts >= date_trunc('month', r AT TIME ZONE 'Europe/Zurich' - interval '1 month')
             AT TIME ZONE 'Europe/Zurich'$$),
    ('d', 'tumbling 3 days from 2024-01-02', 'local_day(ts) / 3 = local_day(r) / 3'),
    ('f', 'lifetime', 'true');
UPDATE windows w SET early = v.early FROM (VALUES
    ('^sliding', 'ts <= r'), ('step 1 day', 'local_day(ts) <= local_day(r)'),
    ('step 5 hours', $$ts < date_bin('5 hours', r, '2000-01-03 00:00+01') + interval '5 hours'$$),
    ('step 2 days', 'local_day(ts) / 2 <= local_day(r) / 2'), ('step 1 month', 'true'),
    ('^tumbling 3 days', 'true')) v (pattern, early)
WHERE over ~ pattern;
INSERT INTO windows (matrix, over, covers, early, misses) VALUES
    ('g', 'session 270 minutes', $$session = session_at_r AND r < session_last + '270 minutes'$$, 'true', 'true'),
    ('g', 'sliding 1 day delay 9 hours', $$ts > r - interval '33 hours' AND ts <= r - interval '9 hours'$$,
     'true', $$ts <= r - interval '24 hours'$$),
    ('h', 'tumbling 1 day delay 2 days', 'local_day(ts) = local_day(r) - 2', 'true',
     'local_day(ts) < local_day(r)');

CREATE TABLE calls (aggregate text, input text, call text);
INSERT INTO calls
SELECT aggregate, input, format('%s(%s)', aggregate, input)
FROM (VALUES ('{count}'::text[], '{*,flag,list}'::text[]),
             ('{sum,avg,stddev}', '{i2,i4,i8,scaled,free,f4,f8}'), ('{sum}', '{span}'),
             ('{min,max,first,last}', '{i2,i4,i8,scaled,free,f4,f8,span,day,tod,todz,stamp,stampz}'),
             ('{first,last}', '{note,flag,list,doc,uid,mood}'), ('{min,max}', '{note,list,mood}'),
             ('{bool_and,bool_or}', '{flag}'), ('{array_agg,mode}', '{i2,scaled,mood}')) v (aggregates, inputs),
     unnest(aggregates) aggregate, unnest(inputs) input
UNION ALL VALUES
    ('arg_min', 'i2', 'arg_min(note, i2)'), ('arg_max', 'mood', 'arg_max(i4, mood)'),
    ('arg_max', 'free', 'arg_max(i4, free)'), ('top_k', 'i2', 'top_k(i2, 3)'), ('top_k', 'f4', 'top_k(f4, 3)'),
    ('top_k', 'uid', 'top_k(uid, 3)'), ('set', 'i2', 'array_agg(DISTINCT i2)'),
    ('set', 'free', 'array_agg(DISTINCT free)'), ('set', 'mood', 'array_agg(DISTINCT mood)');

CREATE FUNCTION top_three(anyarray) RETURNS anyarray LANGUAGE sql AS
    'SELECT ARRAY(SELECT x FROM unnest($1) x GROUP BY x ORDER BY count(*) DESC, x LIMIT 3)';

CREATE TABLE attributes (window_id int, name text, expression text, model text, exact boolean);

-- An attribute in plain SQL.  Floats are added as the exact numbers that they are.
CREATE FUNCTION model(aggregate text, input text, filter text, decays boolean) RETURNS text
RETURN format(
    CASE WHEN decays AND aggregate = 'count' THEN 'coalesce(sum(weight) %3$s, 0)'
         WHEN decays AND aggregate = 'sum' THEN 'coalesce(sum(weight * %2$s::float8) %3$s, 0)'
         WHEN decays THEN 'sum(weight * %2$s::float8) %3$s / sum(weight) %3$s'
         WHEN aggregate = 'first' THEN '(array_agg(to_jsonb(%2$s) ORDER BY ts, id) %3$s)[1]'
         WHEN aggregate = 'last' THEN '(array_agg(to_jsonb(%2$s) ORDER BY ts DESC, id DESC) %3$s)[1]'
         WHEN aggregate = 'arg_min' THEN '(array_agg(note ORDER BY %2$s, ts, id) %3$s)[1]'
         WHEN aggregate = 'arg_max' THEN '(array_agg(i4 ORDER BY %2$s DESC, ts, id) %3$s)[1]'
         WHEN aggregate = 'array_agg' THEN $$coalesce(array_agg(%2$s ORDER BY ts, id) %3$s, '{}')$$
         WHEN aggregate = 'set' THEN $$coalesce(array_agg(DISTINCT %2$s) %3$s, '{}')$$
         WHEN aggregate = 'mode' THEN 'mode() WITHIN GROUP (ORDER BY %2$s) %3$s'
         WHEN aggregate = 'top_k' THEN 'top_three(array_agg(%2$s) %3$s)'
         WHEN aggregate = 'sum' AND input IN ('f4', 'f8')
             THEN 'coalesce(sum(%2$s::float8::text::numeric) %3$s, 0)::float8'
         WHEN aggregate = 'sum' THEN $$coalesce(sum(%2$s) %3$s, '0')$$
         WHEN aggregate IN ('avg', 'stddev') THEN '%1$s(round(%2$s::text::numeric, 30)) %3$s::float8'
         ELSE '%1$s(%2$s) %3$s' END,
    aggregate, input,
    format('FILTER (WHERE %s AND %s IS NOT NULL)', coalesce(filter, 'true'), replace(input, '*', 'id')));

-- Give the windows that have none their attributes, and a campaign that reports them at some events.
CREATE PROCEDURE add_attributes(report_every int) LANGUAGE plpgsql AS $$
DECLARE
    w windows;
BEGIN
    FOR w IN SELECT * FROM windows WHERE id NOT IN (SELECT window_id FROM attributes) ORDER BY id LOOP
        IF to_regclass(w.matrix) IS NULL THEN
            PERFORM aim_create_matrix(w.matrix, 'history', 'k', 'ts', 'Europe/Zurich', clock => 'event',
                                      lateness => '3 days');
        END IF;
        INSERT INTO attributes
        SELECT w.id, format('w%s_%s_%s', w.id, aggregate, replace(input, '*', 'all')),
               call || coalesce(' FILTER (WHERE ' || filter || ')', ''),
               model(aggregate, input, filter, decays), NOT decays AND aggregate NOT IN ('avg', 'stddev')
        FROM (SELECT *, pick(NULL, NULL, 'keep', 'i4 > 50') AS filter, w.over ~ '^half' AS decays
              FROM calls) c
        WHERE NOT decays OR aggregate IN ('count', 'sum', 'avg') AND input <> 'span';
        PERFORM aim_add_attribute(w.matrix, name, expression, w.over::aim_window)
        FROM attributes WHERE window_id = w.id;
        INSERT INTO aim_campaign (matrix, name, condition)
        SELECT w.matrix, w.id, format('event.id %% %s = 0 AND (ROW(%s) IS NULL) IS NOT NULL', report_every,
                                      string_agg(name, ', '))
        FROM attributes WHERE window_id = w.id;
    END LOOP;
END $$;

-- Send events in statements of random sizes.  Some are undone, alone or with their transaction.
CREATE PROCEDURE send(first int, last int, most int) LANGUAGE plpgsql AS $$
DECLARE
    upto int;
BEGIN
    WHILE first <= last LOOP
        upto := least(last, first + pick(0, roll(0, most)));
        BEGIN
            INSERT INTO history SELECT * FROM pool WHERE id BETWEEN first AND upto ORDER BY id;
            BEGIN
                INSERT INTO history SELECT * FROM pool WHERE id BETWEEN upto AND upto + most / 2;
                RAISE SQLSTATE 'UNDO0';
            EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
                IF random() < 0.05 THEN
                    RAISE;
                END IF;
            END;
            first := upto + 1;
        EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
        END;
        IF random() < 0.4 THEN
            COMMIT;
        ELSIF random() < 0.05 THEN
            ROLLBACK;
        END IF;
    END LOOP;
END $$;

-- What aim said of profile k, at a clock, after the events up to some id
CREATE TABLE readings (origin text, matrix text, k int, clock timestamptz, upto int, said jsonb);

CREATE PROCEDURE read_at(VARIADIC delays interval[]) LANGUAGE plpgsql AS $$
DECLARE
    m text;
    clock timestamptz;
BEGIN
    FOR m IN SELECT DISTINCT matrix FROM windows LOOP
        PERFORM aim_flush(m);
        FOR clock IN SELECT (SELECT max(ts) FROM history) + unnest(delays) LOOP
            PERFORM set_config('aim.clock', clock::text, true);
            EXECUTE format($q$INSERT INTO readings
                              SELECT 'matrix', $1, k, $2, $3, to_jsonb(p) FROM %1$s p UNION ALL
                              SELECT 'stored', $1, k, $2, $3, to_jsonb(p) FROM %1$s_stored p$q$, m)
                USING m, clock, (SELECT max(id) FROM history);
        END LOOP;
    END LOOP;
    WITH taken AS (DELETE FROM aim_firing RETURNING *)
    INSERT INTO readings
    SELECT 'campaign', matrix, (key->'k')::int, '-infinity', (event->'id')::int, attributes FROM taken;
END $$;

CREATE FUNCTION is_close(a jsonb, b jsonb) RETURNS boolean
    RETURN CASE WHEN jsonb_typeof(a) = 'number' AND jsonb_typeof(b) = 'number'
                THEN abs(a::float8 - b::float8) <= 1e-11 * abs(b::float8) ELSE false END;

-- Take the readings, and count their values and those that the model disputes.
CREATE FUNCTION verdict(OUT over text, OUT matrix bigint, OUT stored bigint, OUT campaign bigint,
                        OUT wrong bigint, OUT example text) RETURNS SETOF record LANGUAGE plpgsql AS $$
DECLARE
    w windows;
BEGIN
    FOR w IN SELECT * FROM windows ORDER BY id LOOP
        over := w.over;
        EXECUTE format($q$
            WITH seen AS (SELECT * FROM readings WHERE matrix = $1 AND said ? ('w' || $2 || '_count_all')),
            expected AS MATERIALIZED (
                SELECT q.*, (SELECT to_jsonb(v) FROM (
                    SELECT %s
                    FROM (SELECT *, max(session) FILTER (WHERE ts <= r) OVER () AS session_at_r,
                                 max(ts) OVER (PARTITION BY session) AS session_last
                          FROM (SELECT *, count(*) FILTER (WHERE pause >= '270 minutes') OVER (ORDER BY ts) AS session
                                FROM (SELECT *, row_number() OVER (ORDER BY ts DESC, id DESC) AS newest,
                                             ts - lead(ts) OVER (ORDER BY ts DESC, id DESC) AS pause,
                                             row_number() OVER (ORDER BY id) AS arrival, count(*) OVER () AS total,
                                             2 ^ (-date_part('epoch', r - ts) / (6 * 3600)) AS weight
                                      FROM history WHERE k = q.k AND id > $3 AND id <= q.upto) e) e) e
                    WHERE %2$s AND (NOT is_missed OR %3$s)) v) AS model
                FROM (SELECT k, clock, upto, is_missed, CASE WHEN is_missed THEN ts ELSE r END AS r
                      FROM (SELECT DISTINCT k, clock, upto FROM seen) d,
                           LATERAL (SELECT greatest(max(ts), clock) AS r, max(ts) FILTER (WHERE id = upto) AS ts
                                    FROM history WHERE k = d.k AND id <= upto) times,
                           LATERAL (SELECT clock = '-infinity' AND %4$s AS is_missed) late
                      OFFSET 0) q),
            pairs AS (
                SELECT origin, k, r, upto, m.key, s.value AS said, m.value AS model,
                       s.value = m.value OR NOT exact AND is_close(s.value, m.value) AS agree
                FROM seen JOIN expected USING (k, clock, upto),
                     LATERAL (SELECT said || '{}' AS whole OFFSET 0) detoasted,
                     jsonb_each(model) m JOIN attributes ON name = m.key,
                     LATERAL (SELECT whole->m.key AS value) s)
            SELECT count(*) FILTER (WHERE origin = 'matrix'), count(*) FILTER (WHERE origin = 'stored'),
                   count(*) FILTER (WHERE origin = 'campaign'), count(*) FILTER (WHERE agree IS NOT TRUE),
                   min(left(pairs::text, 200)) FILTER (WHERE agree IS NOT TRUE)
            FROM pairs$q$,
            (SELECT string_agg(model || ' AS ' || name, ', ') FROM attributes WHERE window_id = w.id),
            w.covers, coalesce(w.early, 'true'),
            coalesce(w.misses, CASE WHEN w.early IS NULL THEN 'false' ELSE format('NOT (%s)', w.covers) END))
            INTO matrix, stored, campaign, wrong, example USING w.matrix, w.id, w.since;
        RETURN NEXT;
    END LOOP;
    TRUNCATE readings;
END $$;

CALL add_attributes(report_every => 23);
CALL send(1, 190, 20);
CALL read_at('5 hours');

-- Attributes that are added to loaded matrices start empty, even beside their twins.
INSERT INTO windows (matrix, over, covers, early, misses, since)
SELECT matrix, over, covers, early, misses, 190 FROM windows
WHERE over IN ('sliding 1 day', 'tumbling 7 events', 'last 100 events', 'half-life 6 hours', 'session 270 minutes')
ORDER BY id;
CALL add_attributes(report_every => 23);
CALL read_at('-1 day');
CALL send(191, 640, 20);
CALL read_at('-1 day', '1:29:59.999999', '90 minutes', '50 hours', '31 days');
SELECT * FROM verdict();

-- The order of arrival changes nothing, but for ties, "tumbling n events", and sessions past their lateness.
CREATE TABLE sent AS TABLE history;
TRUNCATE history, a, b, c, d, e, f, g, h;
DELETE FROM aim_campaign;
DELETE FROM windows WHERE over IN ('tumbling 7 events', 'session 270 minutes');
UPDATE windows SET since = 0;
INSERT INTO history SELECT * FROM sent ORDER BY md5(ts::text), id;
CALL read_at('0', '13 hours');
SELECT * FROM verdict();

-- Tall trees.  Three levels hold 16,384 entries at most, and these windows have more.
DROP TABLE a, b, c, d, e, f, g, h;
TRUNCATE pool, history, windows, attributes;
DELETE FROM calls WHERE (aggregate, input) NOT IN (('count', '*'), ('sum', 'i8'), ('first', 'i8'),
                                                   ('max', 'free'), ('last', 'note'), ('arg_max', 'free'));
INSERT INTO pool (id, ts, k, keep, i4, i8, free, note)
SELECT id, timestamptz '2024-03-01' + interval '1 s' * id
           - interval '1 s' * CASE WHEN random() < 0.1 THEN roll(0, 30000) ELSE 0 END,
       1, random() < 0.99, roll(50, 999), roll(-999, 999), 50000 - id + roll(0, 99), id
FROM generate_series(1, 45000) id;
CREATE INDEX ON pool (id);
INSERT INTO windows (matrix, over, covers, early) VALUES
    ('tall', 'sliding 6 hours', $$ts > r - interval '6 hours'$$, 'ts <= r'),
    ('tall', 'stepwise 6 hours step 1 second', $$ts > r - interval '6 hours'$$, 'ts <= r'),
    ('tall', 'last 20000 events', 'newest <= 20000', NULL);
CALL add_attributes(report_every => 14999);
CALL send(1, 45000, 600);
CALL read_at('0', '2 hours', '5:59:00');
SELECT w21_count_all > 16384 AS tall FROM tall;

-- A gap takes all but a few entries at once.
INSERT INTO history (id, ts, k, i8) SELECT 45001, max(ts) + '5:58:00', 1, 1 FROM history;
CALL read_at('0');
SELECT * FROM verdict();

\i sql/include/end.sql
