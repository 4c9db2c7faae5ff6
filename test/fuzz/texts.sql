-- The targets that parse what a user writes, and their seeds.  Each goes on to use what it has accepted.

SELECT count(seed('pattern', pattern)) FROM patterns;

CREATE TABLE visits (LIKE events) USING aim_stream;

SELECT aim_create_matrix('visitors', 'visits', 'k', 'ts', clock => 'event');

SELECT count(aim_add_attribute('visitors', name, call, w::aim_window))
FROM (VALUES ('a', 'count(*)', 'tumbling 1 day'), ('b', 'sum(n)', 'sliding 2 hours'), ('c', 'last(w)', 'lifetime'),
             ('e', 'array_agg(DISTINCT x)', 'lifetime'), ('f', 'avg(y)', 'last 2 events')) a (name, call, w);

SELECT aim_create_matrix('words', 'visits', 'w', 'ts', clock => 'event');

SELECT aim_add_attribute('words', 'a', 'count(*)', 'lifetime');

INSERT INTO visits SELECT * FROM sample(1, 1, 2);

-- The choice is the window.
CREATE FUNCTION target.attribute(choice int, input text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM aim_add_attribute('visitors', 'added', input,
                              chosen(choice, NULL, 'lifetime', 'sliding 1 hour', 'last 2 events', 'half-life 1 hour')::aim_window);
    INSERT INTO visits SELECT * FROM sample(1, 3, 5);
    PERFORM m::text FROM visitors m;
    PERFORM aim_describe_attributes('visitors');
END $$;

SELECT count(seed('attribute', input, choice))
FROM (VALUES (0, 'coalesce(b / nullif(a, 0), 1) + k'), (0, 'CASE WHEN c ~ ''w'' THEN e[1] END'), (1, 'count(*)'),
             (1, 'count(DISTINCT (x, w)::text)'), (2, 'sum(n::numeric(8, 2)) FILTER (WHERE w IN (''a'', ''w1''))'),
             (2, 'approx_percentile(y * 2, 0.99)'), (3, 'arg_min(d, ts)'), (3, 'top_k(lower(w) COLLATE "C", 3)'),
             (1, 'array_agg(DISTINCT x)'), (4, 'avg(x)')) s (choice, input);

CREATE TABLE unused (LIKE events) USING aim_stream;

CREATE FUNCTION target.key_list(input text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM aim_create_matrix('created', 'unused', input);
    INSERT INTO unused SELECT * FROM sample(1, 1, 2);
    PERFORM m::text FROM created m;
    PERFORM aim_describe_matrix('created');
END $$;

SELECT count(seed('key_list', input))
FROM unnest(ARRAY['k', '()', 'k, lower(w) AS "W w"', 'x, ROLLUP (k, (w, n))', 'CUBE (k, w), d',
                  'GROUPING SETS ((k), (k, w), ())']) input;

CREATE TABLE listed (k int, w text, n numeric DEFAULT 1, ts timestamptz);

CREATE FUNCTION target.condition(input text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO aim_campaign (matrix, name, condition, on_error) VALUES ('visitors', 'c', input, 'abort');
    INSERT INTO visits SELECT * FROM sample(1, 3, 5);
    PERFORM aim_explain('visitors', 'c', '{"k": 1}');
END $$;

SELECT count(seed('condition', input))
FROM unnest(ARRAY['a > 1 AND b <= 2.5 OR NOT c = ''w1''', 'a BETWEEN 1 AND 3 AND old.a <> 2 AND event.x IN (1, 2, NULL)',
                  'event.x = ANY (e) AND f IS NOT NULL', 'event.n > 2 * b + 1 AND c LIKE ''w%''', 'words.a > visitors.a',
                  'k NOT IN (SELECT k FROM listed WHERE w = event.w)', 'last_event_at > aim_now() - interval ''1 hour''',
                  '(a, f) < (3, 1e10) IS NOT TRUE']) input;

-- The choice is between emit, emit_to and action.
CREATE FUNCTION act(aim_firing) RETURNS void LANGUAGE sql AS '';

CREATE FUNCTION target.emit(choice int, input text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO aim_campaign (matrix, name, condition, on_error, emit, emit_to, action)
    VALUES ('visitors', 'c', 'a > 0', 'abort', chosen(choice, input, 'k', 'k'), chosen(choice, 'listed', input, 'listed'),
            chosen(choice, NULL, NULL, input));
    INSERT INTO visits SELECT * FROM sample(1, 3, 4);
END $$;

SELECT count(seed('emit', input, choice))
FROM (VALUES (0, 'k, event.w, b - 1 AS n'), (0, 'old.a AS k, NULL AS "w", aim_now() ts'), (0, 'words.a AS n, ''x'' || c AS w'),
             (1, 'public."listed"'), (2, 'public.act')) s (choice, input);

CREATE TABLE keys (k int PRIMARY KEY);

-- The choice is the option.
CREATE FUNCTION target.option(choice int, input text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM aim_alter_matrix('defined', chosen(choice, 'max_ahead', 'idle_ttl', 'event_id_ttl', 'lateness', 'clock',
                                               'on_bad_time', 'async', 'dimension'), input);
    INSERT INTO plain SELECT * FROM sample(1, 4, 5);
END $$;

SELECT count(seed('option', input, choice))
FROM (VALUES (0, '1 hour'), (1, '30 days'), (2, '00:10:00.5'), (3, '1 day 2 min'), (4, 'wall'), (5, 'skip'), (6, 'true'),
             (7, 'keys')) s (choice, input);

-- The other arguments and settings that have a syntax.  The choice is the statement.
CREATE TABLE arguments AS SELECT row_number() OVER () - 1 AS number, * FROM (VALUES
    ($$SELECT aim_create_matrix('created', 'unused', 'k', event_time => $1)$$, 'ts AT TIME ZONE ''UTC'''),
    ($$SELECT aim_create_matrix('created', 'unused', 'k', filter => $1)$$, 'x > 0 AND w <> ''a'''),
    ($$SELECT aim_create_matrix('created', 'unused', 'k', event_id => $1)$$, 'w || id::text'),
    ($$SELECT aim_create_matrix('created', 'unused', 'k', time_zone => $1)$$, 'Europe/Zurich'),
    ($$SELECT aim_create_matrix($1, 'unused', 'k')$$, 'public."A b"'),
    ($$SELECT aim_add_attribute('visitors', $1, 'a + 1')$$, '"A b"'),
    ($$SELECT aim_create_index('visitors', 'c', $1)$$, 'c <> ''w0'' AND k > 0'),
    ($$SELECT aim_backfill('followed', 'changes', keys => $1)$$, 'k IN (1, 2)'),
    ($$SELECT aim_backtest('followed', 'some', 'changes', $1::jsonb)$$, '{}'),
    ($$SELECT aim_replay('followed', 'changes', $1::jsonb, '{words}')$$, '{"visits": "changes"}'),
    ($$SELECT aim_decide('visits', '{"k": 1, "w": "a", "ts": "2000-01-02"}'::text, $1)$$, '{visitors,words}'),
    ($$SELECT set_config('aim.clock', $1, true), (SELECT max(m::text) FROM visitors m)$$, '2000-01-02 12:00+01')) a (command, sample);

CREATE FUNCTION target.argument(choice int, input text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE (SELECT command FROM arguments WHERE number = choice % (SELECT count(*) FROM arguments)) USING input;
    IF to_regclass('created') IS NOT NULL THEN
        INSERT INTO unused SELECT * FROM sample(1, 1, 2);
    END IF;
    INSERT INTO visits SELECT * FROM sample(1, 3, 4);
END $$;

SELECT count(seed('argument', sample, number::int)) FROM arguments;

CREATE FUNCTION target.json_event(choice int, input jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF choice % 3 = 0 THEN
        PERFORM aim_ingest('typed', input);
    ELSE
        PERFORM aim_decide('typed'::regclass, input, dry_run => choice % 3 = 2);
    END IF;
END $$;

SELECT count(seed('json_event', to_jsonb(t)::text, choice)) FROM typed_sample t, generate_series(0, 2) choice;

SELECT seed('json_event', '[{"k":1,"ts":"2000-01-02T00:00:00Z","a":[[1],[2]]},{"ts":"2000-01-02","w":7,"j":[null],"s":1e2}]', 0);

CREATE FUNCTION target.json_key(input jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM aim_explain('keyed', 'any', input);
    PERFORM aim_forget('keyed', input);
END $$;

SELECT count(seed('json_key', key::text)) FROM aim_firing WHERE matrix = 'keyed'::regclass;

-- The choice is the relation, and the input has the fields.
CREATE TABLE dumped AS SELECT row_number() OVER () - 1 AS choice, * FROM unnest(ARRAY[
    'aim_campaign', 'aim_campaign_history', 'aim_firing', 'aim_withheld', 'aim_node', 'aim_share',
    'aim_campaign_id_seq', 'aim_firing_id_seq']) relation;

CREATE FUNCTION target.dump(choice int, input text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO aim_dump SELECT relation, input FROM dumped d WHERE d.choice = dump.choice % 8;
    INSERT INTO events SELECT * FROM sample(1, 7, 7);
END $$;

SELECT count(seed('dump', fields::text, choice::int))
FROM (SELECT *, row_number() OVER (PARTITION BY relation) FROM aim_dump JOIN dumped USING (relation)) d WHERE row_number <= 6;
