--
-- Limits on memory, and the statistics views
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (k int, note text DEFAULT '', free numeric, ts timestamptz DEFAULT '2024-03-01')
    USING aim_stream;
CALL counting_matrix('m', 'e', 'k, note', 'ts');
CALL attribute('m', 'total', 'sum(free)');
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'c', 'k < 20', 'lifetime');
CREATE VIEW counters AS
    SELECT profiles, events, late_events, skipped_events FROM aim_stat_matrices;

-- Counters are of committed work.
INSERT INTO e (k, ts) VALUES (1, '2024-03-02'), (1, '2024-03-01'), (2, '2024-03-01'), (NULL, '2024-03-01');
BEGIN;
INSERT INTO e (k) VALUES (1), (3), (NULL);
TABLE counters;
ROLLBACK;
TABLE counters;
SELECT aim_flush('m');
SELECT dirty_profiles, log_bytes, (SELECT count(*) FROM m_aim_log) AS log_rows, memory_bytes > 0 AS memory,
       last_flush_at <= clock_timestamp() AS flushed, last_check_ms
FROM aim_stat_matrices;

-- Each limit fails cleanly, and is named.
SET aim.max_profile_size = '1kB';
SELECT attempt($$INSERT INTO e (k, free) VALUES (2, 1), (1, repeat('7', 5000)::numeric)$$);
RESET aim.max_profile_size;
SET aim.max_memory = '1MB';
SELECT attempt('INSERT INTO e (k) SELECT generate_series(1, 300000)');
RESET aim.max_memory;
INSERT INTO e (k, free) VALUES (2, 1);
SELECT k, n, total FROM m ORDER BY k;
TABLE counters;

-- Churn: new keys, rollbacks and deletions, round after round
DROP TABLE m;
CALL counting_matrix('m', 'e', 'k, note', 'ts');
CALL attribute('m', 'total', 'sum(free)');
CREATE PROCEDURE churn(first int, last int) LANGUAGE plpgsql AS $$
BEGIN
    FOR round IN first..last LOOP
        INSERT INTO e SELECT i % 1000, round + 1000, i FROM generate_series(1, 2000) i;
        COMMIT;
        INSERT INTO e SELECT i, round + 1000, i FROM generate_series(1, 2000) i;
        ROLLBACK;
        DELETE FROM m;
        COMMIT;
        PERFORM aim_flush('m');
        COMMIT;
    END LOOP;
END $$;
CREATE VIEW sizes AS
    SELECT memory_bytes AS shared, (SELECT sum(total_bytes) FROM pg_backend_memory_contexts) AS private
    FROM aim_stat_matrices;
CALL churn(1, 10);
TABLE sizes \gset
CALL churn(11, 70);
SELECT shared <= :shared * 1.5 AS shared_flat, private <= :private + 1000000 AS private_flat FROM sizes;

-- Many statements in one transaction
BEGIN;
DO $$ BEGIN FOR i IN 1..20000 LOOP INSERT INTO e VALUES (i % 10, '', i); END LOOP; END $$;
SELECT shared <= :shared * 1.5 AS shared_flat, private <= :private + 1000000 AS private_flat FROM sizes;
COMMIT;
SELECT sum(n) FROM m;

\i sql/include/end.sql
