-- Distributed twins of the matrix "profiles", and how their times are taken.

CREATE EXTENSION postgres_fdw;
SELECT format('CREATE SERVER %I FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host %L, port %L, dbname %1$L)',
              datname, current_setting('unix_socket_directories'), current_setting('port')),
       format('CREATE USER MAPPING FOR CURRENT_USER SERVER %I', datname)
FROM pg_database WHERE datname LIKE 'node_' ORDER BY datname \gexec

-- The workload has no event ids.  A NULL id is never a repeat, so the twins do the same work.
CREATE TABLE async_calls (LIKE calls) USING aim_stream;
CREATE TABLE sync_calls (LIKE calls) USING aim_stream;
SELECT aim_create_matrix(kind || '_profiles', (kind || '_calls')::regclass, 'caller', 'ts', 'Europe/Zurich',
                         async => kind = 'async', event_id => CASE kind WHEN 'sync' THEN 'NULL::bigint' END,
                         servers => '{node1,node2,node3,node4}')
FROM unnest('{async,sync}'::text[]) kind;
SELECT format('SELECT aim_add_attribute(%L, %L, %L, %L)', twin, name, expression, period)
FROM unnest('{async_profiles,sync_profiles}'::text[]) twin, generated_attributes ORDER BY twin, position \gexec
INSERT INTO aim_campaign (matrix, name, condition, valid_from, valid_to, once_per, mode)
SELECT twin, name, condition, valid_from, valid_to, once_per, mode
FROM aim_campaign, unnest('{async_profiles,sync_profiles}'::regclass[]) twin;

-- Of the sessions and workers of this database, or of the nodes, so far.
CREATE FUNCTION busy_seconds(on_nodes boolean) RETURNS float8
BEGIN ATOMIC
    SELECT pg_stat_clear_snapshot();
    SELECT sum(cpu_seconds(pid)) FROM pg_stat_activity
    WHERE (datname LIKE 'node_') = on_nodes AND backend_type IN ('aim worker', 'aim queue worker', 'client backend');
END;

-- Returns once the workers have applied all events of an asynchronous matrix.
CREATE PROCEDURE await_workers(matrix regclass) LANGUAGE plpgsql AS $$
BEGIN
    WHILE (SELECT queued_events FROM aim_matrix_statistics(matrix)) > 0 LOOP
        PERFORM pg_sleep(0.05);
        COMMIT;
    END LOOP;
END $$;

CREATE TABLE cost (round int, side text, here_us float8, nodes_us float8, rate float8);

-- Sends the batch "calls" to the heap, or to the local, sync or async matrix.  Flushing is included.
CREATE PROCEDURE cost_batch(round int, side text) LANGUAGE plpgsql AS $$
DECLARE
    events int := (SELECT sum(f.events) FROM file f WHERE batch = 'calls');
    matrix regclass := CASE WHEN side ~ 'sync' THEN side || '_profiles' ELSE 'profiles' END;
    started timestamptz;
    seconds float8;
    here float8;
    there float8;
BEGIN
    PERFORM aim_flush(matrix);
    CALL settle();
    SELECT busy_seconds(false), busy_seconds(true), clock_timestamp() INTO here, there, started;
    CALL send_batch('calls', CASE side WHEN 'heap' THEN 'calls_heap' WHEN 'local' THEN 'calls' ELSE side || '_calls' END::regclass);
    CALL await_workers(matrix);
    seconds := extract(epoch FROM clock_timestamp() - started);
    PERFORM aim_flush(matrix);
    INSERT INTO cost
    VALUES (round, side, (busy_seconds(false) - here) / events * 1e6, (busy_seconds(true) - there) / events * 1e6, events / seconds);
END $$;

-- Two cores cannot show a speed-up.  So the nodes of these matrices have an action that takes a fixed
-- 100 ms for each batch of 1,000 events, and little else to do.
CREATE FUNCTION pause(aim_firing) RETURNS void RETURN pg_sleep(0.1);
CREATE TABLE to_one (id int) USING aim_stream;
CREATE TABLE to_four (id int) USING aim_stream;
SELECT aim_create_matrix('on_one', 'to_one', 'id % 1000 AS k', async => true, servers => '{node1}'),
       aim_create_matrix('on_four', 'to_four', 'id % 1000 AS k', async => true, servers => '{node1,node2,node3,node4}');
INSERT INTO aim_campaign (matrix, name, condition, action, keep_firings)
SELECT unnest('{on_one,on_four}'::regclass[]), 'delay', 'event.id / 1000 % 1000 = event.id % 1000', 'pause', false;

CREATE PROCEDURE time_delayed(nodes text, events int, INOUT seconds float8 DEFAULT NULL) LANGUAGE plpgsql AS $$
DECLARE
    started timestamptz := clock_timestamp();
BEGIN
    FOR done IN 0 .. events - 1 BY 10000 LOOP
        EXECUTE format('INSERT INTO to_%s SELECT generate_series(%s, %s)', nodes, done, done + 9999);
        COMMIT;
    END LOOP;
    CALL await_workers(('on_' || nodes)::regclass);
    seconds := extract(epoch FROM clock_timestamp() - started);
END $$;

CREATE PROCEDURE compare_delayed() LANGUAGE plpgsql AS $$
DECLARE
    one float8;
    four float8;
BEGIN
    CALL time_delayed('one', 40000, one);
    CALL time_delayed('four', 160000, four);
    CALL note(NULL, 'time of four delayed nodes, to that of one for a quarter of the events', four / one);
END $$;

CREATE PROCEDURE time_rebalance(servers name[]) LANGUAGE plpgsql AS $$
DECLARE
    before name[] := ARRAY(SELECT server FROM aim_describe_shards('async_profiles', false) ORDER BY shard);
    started timestamptz := clock_timestamp();
    seconds float8;
BEGIN
    CALL aim_rebalance('async_profiles', servers);
    seconds := extract(epoch FROM clock_timestamp() - started);
    INSERT INTO figure (measure, value)
    SELECT 'profiles moved a second', sum(profiles) / seconds
    FROM aim_describe_shards('async_profiles', true) WHERE server <> before[shard + 1];
END $$;
