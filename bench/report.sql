-- Prints the measurements. Ratios are taken within each round, where both sides met the same
-- machine.

\pset footer off

\ir median.sql

CREATE VIEW target (target, label) AS VALUES ('calls_heap', 'heap'), ('calls', 'aim');

SELECT EXISTS (TABLE copy_run) AS ran_copy, EXISTS (TABLE single_run) AS ran_single \gset

\if :ran_copy
\pset title 'COPY: median (range) of the rounds'
SELECT label AS "into",
       median_and_range(array_agg(r.seconds), 2) AS seconds,
       round(percentile_cont(0.5) WITHIN GROUP (ORDER BY r.events / r.seconds)) AS "events/s",
       median_and_range(array_agg(r.seconds / heap.seconds), 2) AS "time / heap's",
       CASE label WHEN 'aim' THEN median_and_range(array_agg(r.flush_seconds), 2) END
           AS "aim_flush afterwards, seconds"
FROM copy_run AS r
JOIN target USING (target)
JOIN copy_run AS heap ON heap.round = r.round AND heap.target = 'calls_heap'
GROUP BY label ORDER BY label DESC;
\endif

\if :ran_single
\pset title 'One event per transaction: median (range) of the rounds; latencies of all rounds'
WITH rate AS (
    SELECT r.sync, r.target,
           median_and_range(array_agg(r.rate), 0) AS rate,
           median_and_range(array_agg(r.rate / heap.rate), 2) AS ratio
    FROM single_run AS r
    JOIN single_run AS heap
        ON (heap.round, heap.sync, heap.target) = (r.round, r.sync, 'calls_heap')
    GROUP BY r.sync, r.target
), latency AS (
    SELECT sync, target, percentile_disc(ARRAY[0.5, 0.99, 0.999]) WITHIN GROUP (ORDER BY us) AS us
    FROM single_run, unnest(latencies_us) AS us
    GROUP BY sync, target
)
SELECT sync AS synchronous_commit, label AS "into", rate AS "events/s", ratio AS "rate / heap's",
       us[1] AS "p50 us", us[2] AS "p99 us", us[3] AS "p99.9 us"
FROM rate JOIN latency USING (sync, target) JOIN target USING (target)
ORDER BY sync DESC, label DESC;
\endif

\pset title 'The matrix afterwards: every event was counted'
SELECT profiles, events, late_events AS late,
       round((SELECT sum(matches) FROM aim_stat_campaigns) / events, 1) AS "matches/event",
       pg_size_pretty(memory_bytes) AS memory,
       current_setting('aim.flush_interval', true) AS "aim.flush_interval"
FROM aim_stat_matrices;
