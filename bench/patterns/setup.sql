-- The loads of "bench/run patterns", each of which has two sides.

CREATE EXTENSION aim;
\ir ../common/expect.sql

CREATE TABLE measured (load text, side text, round int, ms float8);
CREATE FUNCTION ms_since(started timestamptz) RETURNS float8 RETURN extract(epoch FROM clock_timestamp() - started) * 1000;

SELECT setseed(0.5);
CREATE TABLE history AS
SELECT timestamptz '2024-03-01' + i * interval '1 ms' AS ts, (random() * 100000)::int AS card,
       (random() * 999)::int AS shop, (random() * 1000)::int AS amount, (random() * 200000)::bigint AS payee
FROM generate_series(1, :events) i;

-- 1,000 conditions that no event meets, or 1,000 patterns that begin with them
CREATE TABLE conditions (LIKE history) USING aim_stream;
CREATE TABLE patterns (LIKE history) USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('of_' || side, side::regclass, 'card', 'ts'), 'n', 'count(*)', 'lifetime')
FROM unnest('{conditions,patterns}'::text[]) side;
INSERT INTO aim_campaign (matrix, name, condition, pattern)
SELECT matrix, i, CASE WHEN matrix = 'of_conditions'::regclass THEN test END,
       CASE WHEN matrix = 'of_patterns'::regclass
            THEN format($$PATTERN (a -> b) WITHIN '1 hour' DEFINE a AS %s, b AS event.amount > a.amount$$, test) END
FROM aim_matrices, generate_series(1, 1000) i, format('event.shop = %s AND event.amount > %s AND n > 1', i, 1000 + i) test;

CREATE PROCEDURE measure_idle(side text, round int) LANGUAGE plpgsql AS $$
DECLARE
    started timestamptz := clock_timestamp();
BEGIN
    EXECUTE format('INSERT INTO %I TABLE history', side);
    COMMIT;
    INSERT INTO measured VALUES ('1,000 idle', side, round, ms_since(started));
    PERFORM aim_flush('of_' || side);
END $$;

-- Each profile awaits an absence.  With each minute of aim.clock, 100 come due, spread over all profiles.
CREATE TABLE few (ts timestamptz, card int) USING aim_stream;
CREATE TABLE many (LIKE few) USING aim_stream;
INSERT INTO aim_campaign (matrix, name, pattern)
SELECT aim_create_matrix('of_' || side, side::regclass, 'card', 'ts', clock => 'event'), 'silent', $$PATTERN (a -> NOT b) WITHIN '365 days'$$
FROM unnest('{few,many}'::text[]) side;
SELECT format($$INSERT INTO %I SELECT timestamptz '2024-01-01' + i %% %s * interval '1 minute', i FROM generate_series(%s, %s) i$$,
              side, total / 100, first, least(first + 999999, total))
FROM (VALUES ('few', :few), ('many', :many)) v (side, total), generate_series(1, total, 1000000) first \gexec
SELECT aim_flush('of_few'), aim_flush('of_many');
CHECKPOINT;

CREATE PROCEDURE measure_due(side text, round int) LANGUAGE plpgsql AS $$
DECLARE
    times float8[];
    started timestamptz;
    fired bigint;
BEGIN
    FOR minute IN (round - 1) * 21 .. round * 21 - 1 LOOP
        PERFORM set_config('aim.clock', (timestamptz '2024-01-01' + interval '365 days' + minute * interval '1 minute')::text, true);
        started := clock_timestamp();
        fired := count(*) FROM aim_check('of_' || side);
        times := times || ms_since(started);
        COMMIT;
        CALL expect('the number of absences', fired, 100);
    END LOOP;
    INSERT INTO measured SELECT '100 due', side, round, percentile_disc(0.5) WITHIN GROUP (ORDER BY t) FROM unnest(times) t;
END $$;

-- One profile's set is searched for each event, and none is added to it.
CREATE TABLE transfers (payee bigint, is_known boolean) USING aim_stream;
SELECT aim_add_attribute(aim_create_matrix('payer', 'transfers', '()'), 'seen', 'array_agg(DISTINCT payee) FILTER (WHERE is_known)', 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition, mode) VALUES ('payer', 'known', 'event.payee = ANY (old.seen)', 'count');

CREATE PROCEDURE measure_search(nvalues int, round int) LANGUAGE plpgsql AS $$
DECLARE
    before bigint;
    started timestamptz;
BEGIN
    TRUNCATE payer;
    INSERT INTO transfers SELECT 2 * i, true FROM generate_series(0, nvalues - 1) i;
    COMMIT;
    before := matches FROM aim_stat_campaigns WHERE campaign = 'known';
    started := clock_timestamp();
    INSERT INTO transfers SELECT payee % (2 * nvalues), false FROM history;
    COMMIT;
    INSERT INTO measured VALUES ('search', nvalues || ' values', round, ms_since(started));
    before := (SELECT matches FROM aim_stat_campaigns WHERE campaign = 'known') - before;
    nvalues := count(*) FROM history WHERE payee % 2 = 0;
    CALL expect('the number of matches', before, nvalues);
END $$;
