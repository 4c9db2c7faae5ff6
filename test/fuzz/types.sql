-- The seeds of the targets in types.c.

CREATE TABLE windows AS SELECT unnest(ARRAY[
    'lifetime', 'tumbling 1 week from 2024-01-14T06:00:00.5', 'tumbling 1 quarter',
    'stepwise 4 days step 2 days', 'stepwise 1 year step 1 month', 'stepwise 3 h step 01:30',
    'sliding 1 day 1.5 hours', 'last 3 events', 'tumbling 3 events', 'half-life 90 min',
    'session 4 hours', 'sliding 6 hours delay 1 hour', 'tumbling 1 day delay 2 days']) AS w;

CREATE TABLE states AS
SELECT unnest(ARRAY[aim_state_agg(f, i, t, w::aim_window, 'UTC'),
                    aim_state_agg(f, i / 8.0, t, w::aim_window, 'Europe/Zurich'),
                    aim_state_agg(f, i::real, t, w::aim_window, 'UTC'),
                    aim_state_agg(f, i / 3::float8, t, w::aim_window, 'UTC')]) AS state
FROM windows, unnest('{count,sum,avg,stddev,min,max,first,last,mode,approx_count_distinct}'::text[]) f,
     generate_series(-1, 3) i, LATERAL (SELECT timestamptz '2000-01-02Z' + i * interval '5h') e (t)
WHERE w NOT LIKE 'half-life%' OR f IN ('count', 'sum', 'avg')
GROUP BY w, f;

SELECT count(seed('window', w)) FROM windows;

SELECT count(seed('state_text', state::text)), count(seed('state_binary', aim_state_send(state))) FROM states;

SELECT count(seed('iso_time', t, choice))
FROM unnest(ARRAY['2024-02-29 12:30:00', '2018-11-04T00:30:00.5', '2011-12-30 23:59:59.999999-15:59',
                  '0001-01-01 00:00:00+01', '9999-12-31 23:59:59.1234567', '2024-04-07 01:45:00']) t,
     unnest('{0,9,12,50,88}'::int[]) choice;
