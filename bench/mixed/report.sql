-- Prints the measurements of "bench/run mixed", whose phases took :seconds each.

\pset footer off

\pset title 'The writer: median (range) of the batches, with their commits'
SELECT (ARRAY['alone', 'with queries'])[phase] AS phase,
       round(sum(events) / greatest(:seconds, extract(epoch FROM max(committed) - min(due))))
           AS "events/s",
       median_and_range(array_agg(extract(epoch FROM committed - started) * 1000), 1)
           AS "a COPY, ms",
       round(max(extract(epoch FROM started - due)) * 1000) AS "furthest behind, ms"
FROM batch_run GROUP BY batch_run.phase ORDER BY batch_run.phase;

\pset title 'The queries beside it; every check saw all events committed before it began'
SELECT CASE query WHEN 8 THEN 'check' ELSE query::text END AS query, count(*) AS runs,
       round(percentile_cont(0.5) WITHIN GROUP (ORDER BY ms)::numeric, 1) AS "median, ms",
       round(percentile_disc(0.95) WITHIN GROUP (ORDER BY ms)::numeric, 1) AS "p95, ms",
       round(max(ms)::numeric, 1) AS "worst, ms"
FROM query_run WHERE series = 'mixed' GROUP BY query_run.query ORDER BY query_run.query;

\pset title 'The medians of the seven queries, as their geometric mean'
SELECT round(exp(avg(ln(idle)))::numeric, 1) AS "on an idle server, ms",
       round(exp(avg(ln(mixed)))::numeric, 1) AS "beside the writer, ms",
       round(exp(avg(ln(mixed / idle)))::numeric, 2) AS ratio
FROM (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) FILTER (WHERE series = 'idle') AS idle,
             percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) FILTER (WHERE series = 'mixed') AS mixed
      FROM query_run WHERE query < 8 GROUP BY query) AS median;

INSERT INTO figure (chart, measure, value)
SELECT 'ms, beside the writer', 'query ' || query, ms FROM query_run WHERE series = 'mixed' AND query < 8 ORDER BY query;
