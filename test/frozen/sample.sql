-- What scripts/freeze dumps: every window, aggregate, kind of key, mark and attempt, in the state
-- tables and in the logs, and a queue.  It brings its own check along.  The events are a function of
-- their number, so faults() can work out in plain SQL what the matrices must hold after any number
-- of them.

CREATE EXTENSION aim;

CREATE TYPE mood AS ENUM ('calm', 'keen', 'tired');
CREATE TABLE progress AS SELECT 0 AS sent;

-- They cross a change of the clocks and the end of a month, and every seventh is late.  Key 2 gets
-- none between the flush and the dump.
CREATE VIEW history AS
SELECT seq,
       timestamptz '2024-03-25 00:00+00' + make_interval(mins => seq * 90 - (seq % 7 = 0)::int * 310) AS ts,
       CASE WHEN seq BETWEEN 81 AND 120 THEN seq % 2 ELSE seq % 3 END AS k,
       nullif(seq * 37 % 101 - 20, 5) AS i,
       (seq * 53 % 97) * 90000000000000000 AS big,
       (seq * 41 % 89 / 4.0)::numeric(10,2) AS cost,
       trim_scale((seq % 11) * 1e25 + seq % 2 / 8.0) AS wide,
       (seq * 29 % 83 - 30) / 8::float8 AS f,
       (seq % 13 / 4.0)::real AS r,
       make_interval(months => seq % 2, days => seq % 5, secs => seq) AS span,
       date '1999-12-20' + seq * 7 % 31 AS day,
       ('12:00+0' || seq % 9)::timetz AS hour,
       'é' || seq % 4 AS label,
       md5((seq % 2)::text)::uuid AS id,
       decode('00f' || seq % 2, 'hex') AS raw,
       (enum_range(NULL::mood))[seq % 3 + 1] AS mood
FROM progress, generate_series(1, sent) seq;

CREATE TABLE events (LIKE history) USING aim_stream;

CREATE PROCEDURE send(up_to int) LANGUAGE plpgsql AS $$
DECLARE
    before int := sent FROM public.progress;
BEGIN
    UPDATE public.progress SET sent = up_to;
    INSERT INTO public.events SELECT * FROM public.history WHERE seq > before ORDER BY seq;
    INSERT INTO public.ticks SELECT generate_series(before * 50 + 1, up_to * 50);
    INSERT INTO public.charges SELECT generate_series(before + 1, up_to);
    INSERT INTO public.entries SELECT seq, ts, k, cost FROM public.history WHERE seq > before;
    UPDATE public.entries SET cost = cost / 2, k = seq % 2 WHERE seq % 9 = up_to % 9;
    DELETE FROM public.entries WHERE seq % 17 = up_to % 17;
END $$;

--
-- Every aggregate over every window
--

-- "covers" is a condition on a row of "ranked".
CREATE TABLE windows (name text, over aim_window, covers text);
INSERT INTO windows VALUES
    ('life', 'lifetime', 'true'),
    ('day', 'tumbling 1 day', $$date_trunc('day', ts, 'Europe/Zurich') = date_trunc('day', now, 'Europe/Zurich')$$),
    ('steps', 'stepwise 36 hours step 12 hours',
     $$ts >= date_bin('12 hours', now, '2000-01-03 00:00+01') - interval '24 hours'$$),
    ('slide', 'sliding 30 hours', $$ts > now - interval '30 hours'$$),
    ('last', 'last 5 events', 'recency <= 5'),
    ('group', 'tumbling 6 events', '(arrival - 1) / 6 = (total - 1) / 6'),
    ('visit', 'session 10 hours', $$ts >= session_start AND newest > now - interval '10 hours'$$),
    ('slid', 'sliding 30 hours delay 20 hours', $$ts > now - interval '50 hours' AND ts <= now - interval '20 hours'$$),
    ('past', 'tumbling 1 day delay 2 days',
     $$(ts AT TIME ZONE 'Europe/Zurich')::date = (now AT TIME ZONE 'Europe/Zurich')::date - 2$$),
    ('decay', 'half-life 12 hours', 'true'),
    ('month', 'tumbling 1 month', $$date_trunc('month', ts, 'Europe/Zurich') = date_trunc('month', now, 'Europe/Zurich')$$),
    ('week', 'tumbling 1 week from 2024-01-14',
     $$date_trunc('week', ts AT TIME ZONE 'Europe/Zurich' + interval '1 day') =
       date_trunc('week', now AT TIME ZONE 'Europe/Zurich' + interval '1 day')$$);

CREATE VIEW ranked AS
SELECT *, max(ts) OVER () AS now, count(*) OVER (PARTITION BY k) AS total,
       row_number() OVER (PARTITION BY k ORDER BY seq) AS arrival,
       row_number() OVER (PARTITION BY k ORDER BY ts DESC, seq DESC) AS recency,
       power(2, extract(epoch FROM ts - max(ts) OVER ())::float8 / (12 * 3600)) AS weight,
       max(ts) OVER (PARTITION BY k) AS newest,
       max(ts) FILTER (WHERE pause >= '10 hours') OVER (PARTITION BY k) AS session_start
FROM (SELECT *, coalesce(ts - lag(ts) OVER (PARTITION BY k ORDER BY ts), '1 year') AS pause FROM history) h;

CREATE FUNCTION most_frequent(inputs text[], k int) RETURNS text[] LANGUAGE sql AS $$
    SELECT ARRAY(SELECT x FROM unnest(inputs) x GROUP BY x ORDER BY count(*) DESC, x LIMIT k)
$$;

-- "plain" is the same in plain SQL.  With no tolerance, the two must be equal.
CREATE TABLE aggregates (name text, expression text, plain text, tolerance float8, windows text[]);
INSERT INTO aggregates
SELECT name, expression, coalesce(plain, expression), tolerance, '{life,day,steps,slide,last,group,visit,slid,past}'
FROM (VALUES ('count', 'count(*)', NULL, NULL),
             ('known', 'count(i) FILTER (WHERE f > 0)', NULL, NULL),
             ('distinct', 'count(DISTINCT label)', NULL, NULL),
             ('sum', 'sum(cost)', 'coalesce(sum(cost), 0)', NULL),
             ('avg', 'avg(f)', NULL, 1e-12),
             ('stddev', 'stddev(i)', NULL, 1e-12),
             ('min', 'min(i)', NULL, NULL),
             ('max', 'max(wide)', NULL, NULL),
             ('first', 'first(label)', '(array_agg(label ORDER BY ts, seq))[1]', NULL),
             ('last', 'last(cost)', '(array_agg(cost ORDER BY ts DESC, seq DESC))[1]', NULL),
             ('all', 'bool_and(f > -3)', NULL, NULL),
             ('any', 'bool_or(f > 5)', NULL, NULL),
             ('least', 'min(label)', NULL, NULL),
             ('arg_min', 'arg_min(i, cost)', '(array_agg(i ORDER BY cost, ts, seq))[1]', NULL),
             ('arg_max', 'arg_max(label, span)', '(array_agg(label ORDER BY span DESC, ts, seq))[1]', NULL),
             ('list', 'array_agg(r)', $$coalesce(array_agg(r ORDER BY ts, seq), '{}')$$, NULL),
             ('set', 'array_agg(DISTINCT label)', $$coalesce(array_agg(DISTINCT label), '{}')$$, NULL),
             ('mode', 'mode(day)', 'mode() WITHIN GROUP (ORDER BY day)', NULL),
             ('top', 'top_k(label, 2)', 'most_frequent(array_agg(label), 2)', NULL))
    a (name, expression, plain, tolerance);

-- Other types of input are kept in other ways.
INSERT INTO aggregates
SELECT name, expression, coalesce(plain, expression), NULL, '{life,slide}'
FROM (VALUES ('distinct_int', 'count(DISTINCT i)', NULL),
             ('sum_int', 'sum(i)', 'coalesce(sum(i), 0)'), ('sum_big', 'sum(big)', 'coalesce(sum(big), 0)'),
             ('sum_wide', 'sum(wide)', 'coalesce(sum(wide), 0)'), ('sum_real', 'sum(r)', 'coalesce(sum(r), 0)'),
             ('sum_span', 'sum(span)', $$coalesce(sum(span), '0')$$),
             ('min_float', 'min(f)', NULL), ('min_span', 'min(span)', NULL), ('min_day', 'min(day)', NULL),
             ('max_real', 'max(r)', NULL), ('max_ts', 'max(ts)', NULL), ('max_hour', 'max(hour)', NULL),
             ('first_id', 'first(id)', '(array_agg(id ORDER BY ts, seq))[1]'),
             ('last_mood', 'last(mood)', '(array_agg(mood ORDER BY ts DESC, seq DESC))[1]'))
    a (name, expression, plain);

INSERT INTO aggregates VALUES
    ('count', 'count(*)', 'count(*)', NULL, '{month,week}'),
    ('count', 'count(*)', 'sum(weight)', 1e-9, '{decay}'),
    ('sum', 'sum(cost)', 'sum(cost * weight)', 1e-9, '{decay}'),
    ('avg', 'avg(cost)', 'sum(cost * weight) / sum(weight)', 1e-9, '{decay}'),
    ('about', 'approx_count_distinct(i)', 'count(DISTINCT i)', 0.05, '{life,day,steps,slide,last}'),
    ('median', 'approx_percentile(f, 0.5)', 'percentile_disc(0.5) WITHIN GROUP (ORDER BY f)', 0.01,
     '{life,day,steps,slide,last}');

CREATE VIEW attributes AS
SELECT a.name || '_' || w.name AS name, expression, over, plain, covers, tolerance
FROM aggregates a JOIN windows w ON w.name = ANY (a.windows);

SELECT aim_create_matrix('everything', 'events', 'k', 'ts', 'Europe/Zurich', clock => 'event');
SELECT aim_add_attribute('everything', 'dropped', 'sum(seq)', 'sliding 9 days');
SELECT aim_add_attribute('everything', name, expression, over) FROM attributes ORDER BY name;
SELECT aim_add_attribute('everything', 'formula', 'sum_life / count_life');
SELECT aim_create_index('everything', 'last_life', 'count_life > 0');

--
-- Keys, and the options of a matrix.  "plain" gives its rows.
--

CREATE TABLE matrices (name text, plain text);
INSERT INTO matrices VALUES
    ('typed', 'SELECT label, id, raw, mood, wide > 0, span * 0, max(ts), count(*) FROM history
               GROUP BY 1, 2, 3, 4, 5, 6'),
    ('cubed', 'SELECT k, label, max(ts), count(*) FROM history GROUP BY CUBE (k, label)'),
    ('global', 'SELECT max(ts), count(*) FROM history WHERE k > 0'),
    ('once', 'SELECT max(ts), count(*) FROM history WHERE seq <= 115'),
    ('closing', 'SELECT k, max(ts), count(*) FROM ranked WHERE arrival > total / 9 * 9 GROUP BY k'),
    ('expiring', $$SELECT seq / 10 % 5, max(ts), count(*) FROM history WHERE seq / 10 <> 11 GROUP BY seq / 10
                   HAVING max(ts) > (SELECT max(ts) FROM history) - interval '25 hours 5 min'$$);

SELECT aim_create_matrix('typed', 'events', 'label, id, raw, mood, wide > 0 AS flag, span * 0 AS zero', 'ts');
SELECT aim_create_matrix('cubed', 'events', 'CUBE (k, label)', 'ts');
SELECT aim_create_matrix('global', 'events', '()', 'ts', filter => 'k > 0', on_bad_time => 'skip');
SELECT aim_create_matrix('once', 'events', '()', 'ts', event_id => 'seq % 115', event_id_ttl => '1 year');
SELECT aim_create_matrix('closing', 'events', 'k', 'ts');
SELECT aim_create_matrix('expiring', 'events', 'seq / 10 % 5 AS turn', 'ts', idle_ttl => '25 hours 5 min');
SELECT aim_add_attribute(name::regclass, 'n', 'count(*)', 'lifetime') FROM matrices WHERE name <> 'global';

-- Enough values for a sketch to take its dense form.
CREATE TABLE numbers (x int) USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('crowd', 'numbers', '()'), 'n', 'approx_count_distinct(x)', 'lifetime');
INSERT INTO numbers SELECT generate_series(1, 20000);

-- A profile that is stored in pieces
CREATE TABLE ticks (x int) USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('big', 'ticks', '()'), 'total', 'sum(x)', 'last 4500 events');

-- Corrections
CREATE TABLE entries (seq int, ts timestamptz, k int, cost numeric(10,2));
CREATE INDEX ON entries (k);
SELECT aim_create_matrix('corrected', 'entries', 'k', 'ts', clock => 'event', follow => 'changes');
SELECT aim_add_attribute('corrected', 'total', 'sum(cost)', 'lifetime'),
       aim_add_attribute('corrected', 'top', 'max(cost)', 'sliding 365 days');

-- A queue, which still has the last events at the dump
SELECT aim_create_matrix('queued', 'events', 'label', 'ts', clock => 'event', async => true);
SELECT aim_add_attribute('queued', 'total', 'sum(wide)', 'lifetime'),
       aim_add_attribute('queued', 'latest', 'last(mood)', 'lifetime');

--
-- Marks, attempts, spending and firings
--

CREATE TABLE plans AS SELECT k, 'plan ' || k AS plan FROM generate_series(0, 3) k;
ALTER TABLE plans ADD PRIMARY KEY (k);
SELECT aim_alter_matrix('everything', 'dimension', 'plans');

CREATE TABLE acted (key jsonb);
CREATE FUNCTION act(aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO public.acted VALUES ($1.key)';

INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES
    ('everything', 'tumbling', 'count_life > 0', 'tumbling 1 day'),
    ('everything', 'sliding', 'count_life > old.count_life', 'sliding 50 hours'),
    ('everything', 'stepwise', 'event.seq > 0', 'stepwise 3 days step 1 day'),
    ('everything', 'lifetime', $$dimension.plan LIKE 'plan%'$$, 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition, budget, action, notify, reward)
VALUES ('everything', 'budget', 'event.seq % 20 = 0', 8, 'act', 'channel', '{"off": 5}');
INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change)
VALUES ('everything', 'timer', 'count_life > 30', '500 years', true);
INSERT INTO aim_campaign (matrix, name, condition, closes_profile) VALUES ('closing', 'ninth', 'n = 9', true);

-- The absence and the end of the period are still to come at the dump.  "recent" makes the profiles
-- retain what has left its window, and "rival" never fires, as its group has.
SELECT aim_create_matrix('decided', 'events', 'k', 'ts', clock => 'event', lateness => '1 day');
SELECT aim_add_attribute('decided', 'n', 'count(*)', 'lifetime'),
       aim_add_attribute('decided', 'hourly', 'count(*)', 'tumbling 1 hour'),
       aim_add_attribute('decided', 'recent', 'count(*)', 'sliding 20 minutes');
INSERT INTO aim_campaign (matrix, name, pattern) VALUES
    ('decided', 'seven', $$PATTERN (a b{6}) WITHIN '365 days' MEASURES a.label AS label, sum(b.cost) AS cost$$),
    ('decided', 'absent', $$PATTERN (a -> NOT b) WITHIN '20 hours' DEFINE a AS event.seq = 118, b AS event.seq < 0$$);
INSERT INTO aim_campaign (matrix, name, condition, at_end_of, on_change, group_name, once_per, mode) VALUES
    ('decided', 'ended', 'n > 0', 'tumbling 1 year from 2024-04-05', false, NULL, NULL, 'live'),
    ('decided', 'crossed', 'n % 8 >= 4', NULL, true, NULL, NULL, 'live'),
    ('decided', 'late', 'event.seq % 7 = 0 AND hourly > 0 AND recent > 0', NULL, false, NULL, NULL, 'live'),
    ('decided', 'grouped', 'n >= 2', NULL, false, 'offers', 'lifetime', 'live'),
    ('decided', 'rival', 'n >= 50', NULL, false, 'offers', 'lifetime', 'live'),
    ('decided', 'shadow', 'n % 10 = 0', NULL, false, NULL, NULL, 'shadow');
UPDATE aim_campaign SET condition = 'n >= 3' WHERE name = 'grouped';

-- Event ids with their answers
CREATE TABLE charges (id int) USING aim_stream;
SELECT aim_create_matrix('charged', 'charges', '()', event_id => 'id', event_id_ttl => '900 years');
INSERT INTO aim_campaign (matrix, name, condition, priority, score, reward, keep_firings)
VALUES ('charged', 'odd', 'event.id % 2 = 1', 3, 1.5, '"decline"', false);

-- The timer is left out: it fires when aim_check() is called.
CREATE FUNCTION due_firings() RETURNS TABLE (campaign text, event int) LANGUAGE plpgsql AS $$
DECLARE
    e record;
    marks timestamptz[];
    mark timestamptz;
    days int;
BEGIN
    FOREACH campaign IN ARRAY '{tumbling,sliding,stepwise,lifetime}'::text[] LOOP
        marks := '{}';
        FOR e IN SELECT seq, k, max(ts) OVER (PARTITION BY k ORDER BY seq) AS r FROM history ORDER BY seq LOOP
            mark := marks[e.k];
            days := (e.r AT TIME ZONE 'Europe/Zurich')::date - (mark AT TIME ZONE 'Europe/Zurich')::date;
            CONTINUE WHEN mark IS NOT NULL AND (campaign = 'lifetime' OR
                                                campaign = 'tumbling' AND days = 0 OR
                                                campaign = 'stepwise' AND days < 3 OR
                                                campaign = 'sliding' AND e.r - mark < '50 hours');
            marks[e.k] := e.r;
            event := e.seq;
            RETURN NEXT;
        END LOOP;
    END LOOP;
    RETURN QUERY SELECT 'budget', seq FROM history WHERE seq % 20 = 0 AND seq <= 8 * 20
                 UNION ALL SELECT 'ninth', seq FROM ranked WHERE arrival % 9 = 0
                 UNION ALL SELECT 'seven', seq FROM ranked WHERE arrival % 7 = 0
                 UNION ALL SELECT 'absent', 118 FROM progress WHERE sent >= 200
                 UNION ALL SELECT 'ended', NULL FROM progress, generate_series(0, 2) WHERE sent >= 200
                 UNION ALL SELECT 'crossed', seq FROM ranked WHERE arrival % 8 = 4
                 UNION ALL SELECT 'late', seq FROM history WHERE seq % 7 = 0
                 UNION ALL SELECT 'grouped', seq FROM ranked WHERE arrival = 3;
END $$;

--
-- The check
--

CREATE FUNCTION differ(one text, other text, OUT boolean) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('SELECT EXISTS (((%1$s) EXCEPT ALL (%2$s)) UNION ALL ((%2$s) EXCEPT ALL (%1$s)))', one, other)
        INTO $3;
END $$;

CREATE FUNCTION faults() RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    a record;
    nright int;
BEGIN
    FOR a IN TABLE attributes LOOP
        EXECUTE format('SELECT count(*) FROM everything m, LATERAL (SELECT %s FROM ranked WHERE k = m.k AND %s) p (x)
                        WHERE %I IS NOT DISTINCT FROM x OR %s', a.plain, a.covers, a.name,
                       coalesce('abs(' || a.name || ' - x) <= abs(x) * ' || a.tolerance, 'false'))
            INTO nright;
        RETURN QUERY SELECT a.name WHERE nright <> 3;
    END LOOP;
    FOR a IN SELECT name, 'TABLE ' || name AS actual, plain FROM matrices UNION ALL VALUES
        ('formula', 'SELECT k, formula FROM everything', 'SELECT k, sum(cost) / count(*) FROM history GROUP BY k'),
        ('index', 'SELECT m.k FROM history, LATERAL (SELECT k FROM everything WHERE last_life = cost
                                                     AND count_life > 0 OFFSET 0) m',
         'SELECT r.k FROM history JOIN ranked r USING (cost) WHERE recency = 1'),
        ('crowd', 'SELECT abs(n - 20000) < 1000 FROM crowd', 'SELECT true'),
        ('firings', $q$SELECT campaign, (event->'seq')::int FROM aim_firing WHERE campaign <> 'timer'$q$,
         'SELECT * FROM due_firings()'),
        ('big', 'SELECT total FROM big',
         'SELECT sum(x) FROM progress, generate_series(greatest(sent * 50 - 4499, 1), sent * 50) x'),
        ('corrected', 'SELECT k, total, top FROM corrected', 'SELECT k, sum(cost), max(cost) FROM entries GROUP BY k'),
        ('measures', $q$SELECT attributes->>'label', (attributes->'cost')::numeric FROM aim_firing
                        WHERE campaign = 'seven'$q$,
         'SELECT min(label) FILTER (WHERE arrival % 7 = 1), sum(cost) FILTER (WHERE arrival % 7 <> 1)
          FROM ranked GROUP BY k, (arrival - 1) / 7 HAVING count(*) = 7'),
        ('withheld', $q$SELECT (event->'seq')::int FROM aim_withheld$q$, 'SELECT seq FROM ranked WHERE arrival % 10 = 0'),
        ('versions', $q$SELECT version, definition->>'condition' FROM aim_campaign_history WHERE name = 'grouped'$q$,
         $q$VALUES (1, 'n >= 2'), (2, 'n >= 3')$q$),
        ('answers', 'SELECT id, campaign, reward, score, repeated FROM progress, generate_series(1, sent) id,
                            aim_decide(ROW(id)::charges, dry_run => true)',
         $q$SELECT seq, 'odd', '"decline"'::jsonb, 1.5, true FROM history WHERE seq % 2 = 1
            UNION ALL SELECT seq, NULL, NULL, 0, true FROM history WHERE seq % 2 = 0$q$),
        ('actions', 'TABLE acted', $q$SELECT key FROM aim_firing WHERE reward = '{"off": 5}'$q$)
    LOOP
        RETURN QUERY SELECT a.name WHERE differ(a.actual, a.plain);
    END LOOP;
    IF sent > 120 FROM progress THEN
        PERFORM aim_catch_up('queued');
        RETURN QUERY SELECT 'queued' WHERE differ('SELECT label, total, latest FROM queued',
            'SELECT label, sum(wide), (array_agg(mood ORDER BY ts DESC))[1] FROM history GROUP BY label');
    END IF;
    FOR a IN TABLE states LOOP
        RETURN QUERY SELECT format('state of %s over %s', a.function, a.over)
        WHERE aim_state_value(a.state, '-infinity') IS DISTINCT FROM
              (SELECT aim_state_value(aim_state_agg(a.function, cost, ts, a.over, 'Europe/Zurich' ORDER BY seq),
                                      '-infinity') FROM history WHERE seq <= 120);
    END LOOP;
END $$;

--
-- The first events go to the state tables, and the others stay in the logs
--

CALL send(80);
SELECT aim_drop_attribute('everything', 'dropped');
SELECT aim_catch_up('queued');
SELECT aim_flush(matrix) FROM aim_matrices;

CALL send(100);
SELECT aim_add_attribute('global', 'n', 'count(*)', 'lifetime', history => 'history');
SELECT aim_backfill('cubed', 'history');
SELECT aim_flush('big');
CALL send(101);
SELECT aim_flush('big');
CALL send(120);
DELETE FROM expiring WHERE turn = 1;
SELECT FROM aim_check('everything');

CREATE TABLE states AS
SELECT function, over, aim_state_agg(function, cost, ts, over, 'Europe/Zurich' ORDER BY seq) AS state
FROM history, windows, unnest('{count,sum,avg,stddev,min,max,first,last,mode,approx_count_distinct}'::text[]) function
WHERE name <> 'decay' OR function IN ('count', 'sum', 'avg')
GROUP BY function, over;
