-- A rule on absence, chained into a second one.  Run it with: psql -f examples/fire_risk.sql
-- It ends with a rollback, and so leaves nothing behind.

BEGIN;
CREATE EXTENSION IF NOT EXISTS aim;
SET LOCAL TimeZone = 'UTC';

CREATE TABLE temperatures (ts timestamptz, station int, region text, celsius real) USING aim_stream;
CREATE TABLE rain (ts timestamptz, station int, mm real) USING aim_stream;
CREATE TABLE risks (ts timestamptz, station int, region text) USING aim_stream;

SELECT aim_create_matrix('stations', 'temperatures', 'station', 'ts', clock => 'event'),
       aim_create_matrix('rainfall', 'rain', 'station', 'ts', clock => 'event'),
       aim_create_matrix('regions', 'risks', 'region', 'ts', clock => 'event');

SELECT count(aim_add_attribute(matrix::regclass, name, expression, 'sliding 1 hour')) AS attributes
FROM (VALUES ('rainfall', 'showers', 'count(*)'),
             ('regions', 'stations_at_risk', 'count(DISTINCT station)')) a (matrix, name, expression);

-- An action runs with a bare search_path.  A body like this one has its names resolved beforehand.
CREATE FUNCTION report_risk(firing aim_firing) RETURNS void
BEGIN ATOMIC
    INSERT INTO risks
    VALUES (firing.event_time, (firing.key->'station')::int, firing.event->>'region');
END;

-- A station that has never had rain has no profile in "rainfall", and reads as an empty one.
INSERT INTO aim_campaign (matrix, name, condition, once_per, action) VALUES
    ('stations', 'hot_and_dry', 'event.celsius > 35 AND rainfall.showers = 0', 'sliding 30 minutes',
     'report_risk'),
    ('regions', 'fire_warning', 'stations_at_risk >= 2', 'tumbling 1 day', NULL);

INSERT INTO rain VALUES ('2024-07-20 12:40', 2, 3.5);
INSERT INTO temperatures VALUES
    ('2024-07-20 13:00', 1, 'south', 36.5),
    ('2024-07-20 13:00', 2, 'south', 37.0),
    ('2024-07-20 13:00', 3, 'north', 29.0),
    ('2024-07-20 13:15', 1, 'south', 37.5),
    ('2024-07-20 13:45', 2, 'south', 38.0);

SELECT event_time, campaign, key, attributes FROM aim_fired() ORDER BY id;

ROLLBACK;
