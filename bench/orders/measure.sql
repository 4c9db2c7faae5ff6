-- Order turnaround.  Each order has a start and an end, some 40,000 events apart, and one end in 50
-- comes first.  Completing an order leaves a row that says so, and feeds the average of its region.
-- An open order can be found by its parcel.  Four ways to do that take the same files in turn.

CREATE EXTENSION aim;
SELECT setseed(0.5);
\set orders 200000
\set per_file 10000

CREATE TABLE script AS
SELECT (row_number() OVER (ORDER BY position) - 1) / :per_file AS file, position,
       timestamptz '2024-03-01' + (id + is_end::int * span) * interval '1 s' AS ts, id AS order_id, is_end,
       CASE WHEN NOT is_end THEN id % 50 END AS region, CASE WHEN NOT is_end THEN id * 7919 END AS parcel
FROM (SELECT id, 1 + floor(random() * 40000) AS span, CASE WHEN random() < 0.02 THEN -1 ELSE 1 END AS sign
      FROM generate_series(1, :orders::bigint) id) o,
     unnest('{f,t}'::boolean[]) is_end, LATERAL (SELECT id + is_end::int * span * sign) p (position);
CREATE INDEX ON script (file);
SELECT format('COPY (SELECT ts, order_id, is_end, region, parcel FROM script WHERE file = %s ORDER BY position) TO %L CSV',
              file, format('%s/steps-%s.csv', :'directory', file))
FROM script GROUP BY file \gexec

-- aim.
CREATE TABLE steps (ts timestamptz, order_id bigint, is_end boolean, region int, parcel bigint) USING aim_stream;
CREATE TABLE completions (ts timestamptz, region int, seconds float8) USING aim_stream;
SELECT aim_create_matrix('orders', 'steps', 'order_id', 'ts', clock => 'event'),
       aim_create_matrix('regions', 'completions', 'region', 'ts', clock => 'event');
SELECT aim_add_attribute(matrix::regclass, name, expression, over::aim_window)
FROM (VALUES ('orders', 'started_at', 'min(ts) FILTER (WHERE NOT is_end)', 'lifetime'),
             ('orders', 'ended_at', 'max(ts) FILTER (WHERE is_end)', 'lifetime'),
             ('orders', 'region', 'max(region)', 'lifetime'),
             ('orders', 'parcel', 'max(parcel)', 'lifetime'),
             ('orders', 'seconds', $$date_part('epoch', ended_at - started_at)$$, NULL),
             ('regions', 'completed', 'count(*)', 'lifetime'),
             ('regions', 'mean', 'avg(seconds)', 'lifetime')) a (matrix, name, expression, over);
SELECT aim_create_index('orders', 'parcel', 'ended_at IS NULL');

CREATE FUNCTION complete(firing aim_firing) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO public.completions
    VALUES (firing.event_time, (firing.attributes->'region')::int, (firing.attributes->'seconds')::float8);
END $$;
INSERT INTO aim_campaign (matrix, name, condition, closes_profile, check_every, on_change)
VALUES ('orders', 'done', 'seconds IS NOT NULL AND region IS NOT NULL', true, NULL, false),
       ('orders', 'overdue', $$started_at < aim_now() - interval '39900 s'$$, false, '1 second', true);

-- PL/pgSQL.  It has no timer.
CREATE TABLE trigger_steps (LIKE steps) USING heap;
CREATE TABLE open_orders (order_id bigint PRIMARY KEY, ts timestamptz, is_end boolean, region int, parcel bigint);
CREATE INDEX ON open_orders (parcel) WHERE NOT is_end;
CREATE TABLE done_orders (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, order_id bigint, region int, seconds float8);
CREATE TABLE region_totals (region int PRIMARY KEY, completed bigint, seconds float8) WITH (fillfactor = 10);
CREATE FUNCTION take_step() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    other open_orders;
    span float8;
BEGIN
    DELETE FROM open_orders WHERE order_id = NEW.order_id RETURNING * INTO other;
    IF NOT FOUND THEN
        INSERT INTO open_orders VALUES (NEW.order_id, NEW.ts, NEW.is_end, NEW.region, NEW.parcel);
        RETURN NULL;
    END IF;
    span := abs(date_part('epoch', NEW.ts - other.ts));
    INSERT INTO done_orders (order_id, region, seconds) VALUES (NEW.order_id, coalesce(NEW.region, other.region), span);
    INSERT INTO region_totals AS t VALUES (coalesce(NEW.region, other.region), 1, span)
    ON CONFLICT (region) DO UPDATE SET completed = t.completed + 1, seconds = t.seconds + span;
    RETURN NULL;
END $$;
CREATE TRIGGER take_step BEFORE INSERT ON trigger_steps FOR EACH ROW EXECUTE FUNCTION take_step();

CREATE TABLE timing (round int, way text, seconds float8);
CREATE PROCEDURE load(directory text, files int, round int, way text) LANGUAGE plpgsql AS $$
DECLARE
    start timestamptz;
BEGIN
    TRUNCATE orders, regions, aim_firing, open_orders, done_orders, region_totals;
    UPDATE aim_campaign SET action = CASE way WHEN 'an action' THEN 'complete' END, keep_firings = way <> 'emit',
                            emit_to = CASE way WHEN 'emit' THEN 'completions' END,
                            emit = CASE way WHEN 'emit' THEN 'event.ts, region, seconds' END
    WHERE name = 'done';
    COMMIT;

    start := clock_timestamp();
    FOR file IN 0 .. files - 1 LOOP
        EXECUTE format('COPY %I FROM %L CSV', CASE way WHEN 'a trigger' THEN 'trigger_steps' ELSE 'steps' END,
                       format('%s/steps-%s.csv', directory, file));
        IF way = 'aim_fired()' THEN
            INSERT INTO completions
            SELECT event_time, (attributes->'region')::int, (attributes->'seconds')::float8 FROM aim_fired();
        END IF;
        COMMIT;
    END LOOP;
    INSERT INTO timing VALUES (round, way, extract(epoch FROM clock_timestamp() - start));

    ASSERT NOT EXISTS (TABLE orders) AND NOT EXISTS (TABLE open_orders), 'an order is left open';
    ASSERT NOT EXISTS (TABLE expected EXCEPT SELECT region, completed, round(mean * completed) FROM regions
                       EXCEPT TABLE region_totals), 'an average is wrong';
END $$;
CREATE TABLE expected AS
SELECT region, count(*) AS completed, sum(date_part('epoch', span)) AS seconds
FROM (SELECT max(region) AS region, max(ts) - min(ts) AS span FROM script GROUP BY order_id) o GROUP BY region;

SELECT 'CHECKPOINT', format('CALL load(%L, %s, %s, %L)', :'directory', 2 * :orders / :per_file, round, way)
FROM generate_series(1, :rounds) round, unnest(ARRAY['a trigger', 'an action', 'aim_fired()', 'emit']) way
ORDER BY round \gexec

INSERT INTO figure (measure, value)
SELECT 'events/s, by ' || way, 2 * :orders / seconds FROM timing
UNION ALL
SELECT 'times the trigger''s rate, by ' || t.way, peer.seconds / t.seconds
FROM timing t JOIN timing peer ON peer.round = t.round AND peer.way = 'a trigger' AND t.way <> peer.way;

-- Memory levels off, however many orders have passed.  Each turn of this has 20,000 open.
\warn orders: memory
DELETE FROM aim_campaign WHERE name = 'overdue';
TRUNCATE orders;
DO $$ BEGIN
    FOR turn IN 1 .. 200 LOOP
        INSERT INTO steps
        SELECT timestamptz '2024-03-01' + turn * interval '1 minute', (turn - is_end::int) * 20000 + n, is_end, 1, n
        FROM generate_series(1, 20000) n, unnest('{f,t}'::boolean[]) is_end WHERE turn > 1 OR NOT is_end;
        TRUNCATE aim_firing;
        COMMIT;
        INSERT INTO figure (measure, value)
        SELECT format('MB with 20,000 orders open, after %s million', turn / 50), memory_bytes / 1e6
        FROM aim_stat_matrices WHERE matrix = 'orders'::regclass AND turn IN (50, 100, 200);
    END LOOP;
END $$;
