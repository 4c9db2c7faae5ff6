-- Sets up the harness and two matrices.  The files that scripts/fuzz runs after this add the targets and their seeds.

CREATE EXTENSION aim;

CREATE PROCEDURE aim_fuzz(VARIADIC text[]) AS '$libdir/aim' LANGUAGE C;

CREATE FUNCTION unload(regclass) RETURNS void AS '$libdir/aim', 'aim_fuzz_unload' LANGUAGE C STRICT;

-- aim knows postgres_fdw by the name of its handler.
CREATE FUNCTION postgres_fdw_handler() RETURNS fdw_handler AS '$libdir/aim', 'aim_fuzz_fdw_handler' LANGUAGE C;

CREATE FOREIGN DATA WRAPPER mock HANDLER postgres_fdw_handler;

CREATE SERVER node FOREIGN DATA WRAPPER mock;

CREATE USER MAPPING FOR PUBLIC SERVER node;

-- Some inputs are SQL, so they run without a superuser's rights.
CREATE ROLE fuzzer;

GRANT CREATE ON DATABASE postgres TO fuzzer;

GRANT CREATE ON SCHEMA public TO fuzzer;

GRANT USAGE ON FOREIGN SERVER node TO fuzzer;

SET ROLE fuzzer;

CREATE SCHEMA target;

CREATE TABLE seeds (target text NOT NULL, input bytea NOT NULL);

-- Adds a valid input.  "choice" is its first byte, for a target that takes one.
CREATE FUNCTION seed(target text, input bytea, choice int DEFAULT NULL) RETURNS void LANGUAGE sql AS
$$ INSERT INTO seeds VALUES (target, coalesce(set_byte('\x00', 0, choice), '') || input) $$;

CREATE FUNCTION seed(target text, input text, choice int DEFAULT NULL) RETURNS void LANGUAGE sql AS
$$ SELECT seed(target, convert_to(input, 'UTF8'), choice) $$;

-- Returns the element that a choice stands for.
CREATE FUNCTION chosen(choice int, VARIADIC options text[]) RETURNS text LANGUAGE sql IMMUTABLE AS
$$ SELECT options[choice % cardinality(options) + 1] $$;

CREATE TABLE events (k int, ts timestamptz, x int, w text, n numeric, y float8, d interval, id int) USING aim_stream;

CREATE TABLE changes (LIKE events);

CREATE INDEX ON changes (k, ts);

-- Returns events for one key.
CREATE FUNCTION sample(k int, low int, high int) RETURNS SETOF events LANGUAGE sql AS $$
SELECT k, timestamptz '2000-01-02Z' + i * interval '40 min' * k, i % 3, 'w' || i % 2, i / 4.0::numeric(2, 1), i / 8.0::float8,
       i * interval '1 day', i
FROM generate_series(low, high) i $$;

SELECT aim_create_matrix('fuzzed', 'events', 'k', 'ts', clock => 'event', event_id => 'id', idle_ttl => '1 day');

SELECT aim_create_matrix('followed', 'changes', 'k', 'ts', 'Europe/Zurich', clock => 'event', follow => 'changes');

SELECT count(aim_add_attribute('fuzzed', 'a' || i, call, w::aim_window))
FROM (SELECT row_number() OVER (), call, w
      FROM unnest('{count(*),bool_or(x>1),min(w),"arg_max(w,x)",array_agg(w),array_agg(DISTINCT x),"top_k(w,2)"}'::text[]) call,
           unnest('{lifetime,session 1 hour,sliding 1 hour delay 1 hour,last 2 events}'::text[]) w) a (i, call, w);

SELECT count(aim_add_attribute(matrix, 'b' || i, call, w::aim_window))
FROM unnest('{fuzzed,followed}'::regclass[]) matrix,
     (VALUES (1, 'sum(n)', 'sliding 3 hours'), (2, 'avg(y) FILTER (WHERE x > 0)', 'tumbling 1 day'), (3, 'sum(d)', 'lifetime'),
             (4, 'stddev(x)', 'stepwise 4 hours step 1 hour'), (5, 'count(DISTINCT w)', 'sliding 3 hours'),
             (6, 'approx_count_distinct(x)', 'tumbling 1 day'), (7, 'approx_percentile(y, 0.5)', 'sliding 3 hours'),
             (8, 'mode(x)', 'tumbling 1 hour delay 1 hour'), (9, 'max(x)', 'sliding 3 hours'), (10, 'last(w)', 'last 2 events'),
             (11, 'sum(x)', 'half-life 1 hour'), (12, 'b1 + b9', NULL)) a (i, call, w);

CREATE TABLE patterns AS SELECT unnest(ARRAY[
    $$PATTERN (-> a{3} -> b) WITHIN '10 minutes' DEFINE a AS event.x < 2, b AS event.x > 5 AND event.w <> a.w MEASURES sum(a.x) AS s$$,
    $$PATTERN (a b* c? -> d{1,2} -> NOT "E") WITHIN '1 day' AFTER MATCH SKIP TO NEXT ROW
      DEFINE "E" AS avg(d.x * 1.5) > count(b.*) + old.a1 MEASURES first(a.w) f, ARRAY[min(c.ts), public.aim_now()] AS "t t"$$]) AS pattern;

INSERT INTO aim_campaign (matrix, name, pattern) SELECT 'fuzzed', md5(pattern), pattern FROM patterns;

INSERT INTO aim_campaign (matrix, name, condition, at_end_of, once_per) VALUES ('fuzzed', 'end', 'true', 'session 1 hour', 'lifetime');

INSERT INTO aim_campaign (matrix, name, condition, once_per, budget, closes_profile, reward)
VALUES ('fuzzed', 'some', 'b1 > 0 AND b2 > 0', 'sliding 1 hour', 1000, false, '{"a": 1}'),
       ('fuzzed', 'closing', 'event.k = 4', NULL, NULL, true, NULL),
       ('followed', 'some', 'b1 > 0 AND b2 > 0', 'sliding 1 hour', 1000, false, NULL);

INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change) VALUES ('fuzzed', 'timer', 'a1 < 5', '1 hour', true);
