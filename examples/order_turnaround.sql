-- Pairing the start and the end of each order, which may arrive in either order.
-- Run it with: psql -f examples/order_turnaround.sql
-- It ends with a rollback, and so leaves nothing behind.

BEGIN;
CREATE EXTENSION IF NOT EXISTS aim;
SET LOCAL TimeZone = 'UTC';
SET LOCAL IntervalStyle = 'postgres';

CREATE TABLE steps (ts timestamptz, order_id bigint, is_end boolean, region text, parcel text) USING aim_stream;
CREATE TABLE completions (ts timestamptz, region text, hours float8) USING aim_stream;

SELECT aim_create_matrix('orders', 'steps', 'order_id', 'ts', clock => 'event'),
       aim_create_matrix('regions', 'completions', 'region', 'ts', clock => 'event');

SELECT count(aim_add_attribute(matrix::regclass, name, expression, over::aim_window)) AS attributes
FROM (VALUES ('orders', 'started_at', 'min(ts) FILTER (WHERE NOT is_end)', 'lifetime'),
             ('orders', 'ended_at', 'max(ts) FILTER (WHERE is_end)', 'lifetime'),
             ('orders', 'region', 'first(region)', 'lifetime'),
             ('orders', 'parcel', 'first(parcel)', 'lifetime'),
             ('orders', 'hours', $$date_part('epoch', ended_at - started_at) / 3600$$, NULL),
             ('regions', 'completed', 'count(*)', 'tumbling 1 month'),
             ('regions', 'mean_hours', 'avg(hours)', 'tumbling 1 month')) a (matrix, name, expression, over);
SELECT FROM aim_create_index('orders', 'parcel', 'ended_at IS NULL');

CREATE FUNCTION complete(firing aim_firing) RETURNS void
BEGIN ATOMIC
    INSERT INTO completions
    VALUES (firing.event_time, firing.attributes->>'region', (firing.attributes->'hours')::float8);
END;

-- A firing has the attributes that its condition names.  Closing keeps only open orders in memory.
INSERT INTO aim_campaign (matrix, name, condition, closes_profile, action)
VALUES ('orders', 'done', 'hours IS NOT NULL AND region IS NOT NULL', true, 'complete');
INSERT INTO aim_campaign (matrix, name, pattern)
VALUES ('orders', 'overdue', $$PATTERN (started -> NOT ended) WITHIN '2 days'
                               DEFINE started AS NOT event.is_end, ended AS event.is_end
                               MEASURES started.ts AS started_at$$);

INSERT INTO steps VALUES
    ('2024-03-01 09:00', 1, false, 'north', 'P-17'),
    ('2024-03-01 10:00', 2, false, 'north', 'P-18'),
    ('2024-03-02 16:00', 3, true, NULL, NULL),
    ('2024-03-02 12:00', 3, false, 'south', 'P-19'),
    ('2024-03-02 15:00', 1, true, NULL, NULL),
    ('2024-03-04 08:00', 4, false, 'south', 'P-20');

SELECT region, completed, mean_hours FROM regions ORDER BY region;
SELECT order_id, started_at FROM orders WHERE parcel = 'P-20' AND ended_at IS NULL;
SELECT campaign, key, attributes FROM aim_check('orders');

ROLLBACK;
