-- The parts of "bench/run async" that do not use the AIM benchmark's matrix.

CREATE TABLE measured (chart text, measure text, round int, is_peer boolean, value float8);

-- Tables of payments that differ only in their matrices.  "kind" is plain, sync or async.
CREATE PROCEDURE create_payments(name text, kind text, key text, method text DEFAULT 'heap') LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TABLE %s (ts timestamptz DEFAULT now(), shop int, country int, cents int) USING %s', name, method);
    IF kind <> 'plain' THEN
        PERFORM aim_create_matrix(name || '_m', name::regclass, key, 'ts', follow => 'inserts', async => kind = 'async');
        PERFORM aim_add_attribute((name || '_m')::regclass, 'n', 'count(*)', 'lifetime'),
                aim_add_attribute((name || '_m')::regclass, 'recent', 'sum(cents)', 'stepwise 5 minutes step 10 seconds');
        INSERT INTO aim_campaign (matrix, name, condition) VALUES ((name || '_m')::regclass, 'large', 'event.cents < 0');
    END IF;
END $$;

CALL create_payments('plain', 'plain', NULL);
CALL create_payments('indexed', 'plain', NULL);
ALTER TABLE indexed ADD id bigserial PRIMARY KEY;
CALL create_payments('one_key', 'async', '()');
CALL create_payments('one_key_stream', 'async', '()', 'aim_stream');
CALL create_payments('one_key_sync', 'sync', '()');
CALL create_payments('cube', 'async', 'CUBE (shop, country)');
CALL create_payments('twenty_keys', 'async', 'shop');

-- Fails unless a matrix has counted the rows of its source, in so many grouping sets.
CREATE PROCEDURE check_counts(name text, nsets int) LANGUAGE plpgsql AS $$
DECLARE
    counted bigint;
    sent bigint;
BEGIN
    PERFORM aim_catch_up((name || '_m')::regclass);
    EXECUTE format('SELECT (SELECT sum(n) FROM %s_m), (SELECT count(*) FROM %1$s)', name) INTO counted, sent;
    CALL expect('the events of ' || name, counted, sent * nsets);
END $$;

-- On an idle server, the time of a plain insert with its commit, and from such a commit until its firing shows.
CREATE PROCEDURE time_firings(round int, count int) LANGUAGE plpgsql AS $$
DECLARE
    started timestamptz;
    commits float8[];
    firings float8[];
BEGIN
    FOR i IN 1 .. count LOOP
        PERFORM pg_sleep(0.005);
        started := clock_timestamp();
        INSERT INTO plain (cents) VALUES (-1);
        COMMIT;
        commits := commits || extract(epoch FROM clock_timestamp() - started)::float8;

        PERFORM pg_sleep(0.005);
        INSERT INTO one_key (cents) VALUES (-1);
        COMMIT;
        started := clock_timestamp();
        WHILE NOT EXISTS (TABLE aim_firing) LOOP
        END LOOP;
        firings := firings || extract(epoch FROM clock_timestamp() - started)::float8;
        DELETE FROM aim_firing;
        COMMIT;
    END LOOP;
    INSERT INTO measured
    SELECT 'commit to firing, to a plain commit', measure || ', us', round, is_peer,
           (SELECT percentile_cont(fraction) WITHIN GROUP (ORDER BY t) * 1e6 FROM unnest(times) t)
    FROM (VALUES ('median', 0.5), ('p99', 0.99)) p (measure, fraction),
         (VALUES (true, commits), (false, firings)) s (is_peer, times);
END $$;

-- Copies the batch "calls" into the heap, and into the stream with a matrix of either kind.
CREATE PROCEDURE time_copy(round int, side text) LANGUAGE plpgsql AS $$
DECLARE
    started timestamptz;
    written float8;
    applied float8;
BEGIN
    PERFORM aim_alter_matrix('profiles', 'async', (side = 'async')::text);
    CALL settle();
    started := clock_timestamp();
    CALL send_batch('calls', CASE WHEN side = 'heap' THEN 'calls_heap' ELSE 'calls' END::regclass);
    written := extract(epoch FROM clock_timestamp() - started);
    PERFORM aim_catch_up('profiles');
    COMMIT;
    applied := extract(epoch FROM clock_timestamp() - started);

    INSERT INTO measured
    SELECT 'COPYs of 10,000: the writer, to a heap', 'seconds', round, side = 'heap', written WHERE side <> 'sync'
    UNION ALL
    SELECT 'COPYs of 10,000: until applied, to synchronous', 'seconds', round, side = 'sync', applied WHERE side <> 'heap';
END $$;

-- Each measure's ratio to its peer in the same round, and then the measures themselves.
CREATE PROCEDURE note_measured() LANGUAGE sql AS $$
    INSERT INTO figure (chart, measure, value)
    SELECT chart, measure, own.value / peer.value
    FROM measured own JOIN measured peer USING (chart, measure, round) WHERE peer.is_peer AND NOT own.is_peer
    ORDER BY chart, measure, round;
    INSERT INTO figure (measure, value)
    SELECT format('%s: %s%s', split_part(chart, ', to ', 1), measure, CASE WHEN is_peer THEN ', the peer' END), value
    FROM measured ORDER BY chart, measure, is_peer;
$$;
