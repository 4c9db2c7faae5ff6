CREATE EXTENSION aim;

-- 1. A stream of phone calls. It stores no rows: it hands them to its matrices.
CREATE TABLE calls (ts timestamptz, caller bigint, duration int, cost numeric(10,2),
                    long_distance boolean, place text) USING aim_stream;

-- 2. A matrix keeps one profile per caller, updated by every call.
SELECT aim_create_matrix('profiles', source => 'calls', key => 'caller',
                         event_time => 'ts', time_zone => 'Europe/Zurich');

SELECT name AS attribute
FROM (VALUES ('calls_today',  'count(*)',                               'tumbling 1 day'),
             ('abroad_week',  'sum(cost) FILTER (WHERE long_distance)', 'tumbling 1 week'),
             ('avg_duration', 'avg(duration)',                          'lifetime'),
             ('calls_ever',   'count(*)',                               'lifetime'),
             ('spent_ever',   'sum(cost)',                              'lifetime'))
         AS a (name, expression, period),
     aim_add_attribute('profiles', name, expression, period::aim_window);

-- 3. Campaigns are rows. Each call is checked against all of them.
INSERT INTO aim_campaign (matrix, name, condition, once_per, reward) VALUES
    ('profiles', 'chatty', $$calls_today >= 3 AND event.place LIKE 'ZUR%'$$,
     'tumbling 1 day', '{"discount": 10}'),
    ('profiles', 'globetrotter', 'abroad_week > 40',
     'tumbling 1 week', '{"offer": "roaming pass"}'),
    ('profiles', 'loyal', 'calls_ever >= 25 AND avg_duration > 300',
     'lifetime', '{"free_minutes": 60}');

-- 4. Half a million calls by 50,000 callers, over the past week.
\timing on
INSERT INTO calls
SELECT now() - interval '168 hours' * (1 - i / 500000.0),
       1000 + floor(50000 * random() ^ 1.5),
       1 + floor(600 * random()),
       0.10 + 9.90 * random(),
       random() < 0.25,
       (ARRAY['ZURICH', 'GENEVA', 'BASEL', 'BERN', 'LUGANO', 'CHUR'])[1 + floor(6 * random())]
FROM generate_series(1, 500000) AS i;
\timing off

-- The campaigns fired in that same transaction.
SELECT campaign, reward, count(*) AS firings FROM aim_firing GROUP BY 1, 2 ORDER BY 1;

SELECT DISTINCT ON (campaign) campaign, key, attributes FROM aim_firing ORDER BY campaign, id;

-- 5. aim_ingest returns what its events fire. A new caller's first two calls fire nothing...
SELECT campaign, reward FROM aim_ingest(ARRAY[ROW(now(), 42, 60, 1.50, false, 'ZURICH')::calls,
                                              ROW(now(), 42, 95, 2.10, false, 'ZURICH')::calls]);

-- ...the third earns the discount...
SELECT campaign, reward FROM aim_ingest(ROW(now(), 42, 30, 0.80, false, 'ZURICH')::calls);

-- ...and the fourth does not, because it is given once a day.
SELECT campaign, reward FROM aim_ingest(ROW(now(), 42, 45, 1.10, false, 'ZURICH')::calls);

-- 6. Profiles are a relation, and always current. Look one up, or analyse them all.
SELECT * FROM profiles WHERE caller = 42;

\timing on
SELECT CASE WHEN calls_ever >= 20 THEN 'heavy' WHEN calls_ever >= 8 THEN 'regular' ELSE 'light' END
           AS segment,
       count(*) AS callers, sum(calls_today) AS calls_today,
       round(avg(spent_ever), 2) AS avg_spent, max(abroad_week) AS most_abroad
FROM profiles GROUP BY 1 ORDER BY avg_spent DESC;
\timing off
