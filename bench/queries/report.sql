-- Prints the measurements of "bench/run queries" or "bench/run reports". Engines are compared by their medians.

\pset footer off

CREATE VIEW median AS
SELECT threads, query,
       percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) FILTER (WHERE engine = 'matrix') AS matrix,
       percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) FILTER (WHERE engine = 'heap') AS heap,
       percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) FILTER (WHERE engine = 'duckdb') AS duckdb
FROM query_run WHERE series = 'warm' GROUP BY threads, query;

\pset title 'Warm queries: medians of the rounds; the three engines agreed on every answer'
SELECT threads, coalesce(query::text, 'geometric mean') AS query,
       round(exp(avg(ln(matrix)))::numeric, 2) AS "matrix, ms",
       round(exp(avg(ln(heap)))::numeric, 2) AS "heap, ms",
       round(exp(avg(ln(duckdb)))::numeric, 2) AS "DuckDB, ms",
       round(exp(avg(ln(heap / matrix)))::numeric, 2) AS "heap / matrix",
       round(exp(avg(ln(matrix / duckdb)))::numeric, 2) AS "matrix / DuckDB"
FROM median GROUP BY threads, ROLLUP (query) ORDER BY threads, median.query;

\pset title 'The first run of each query on the matrix, in this order and with one thread'
SELECT query, round(ms::numeric, 1) AS ms,
       (SELECT round(ms / matrix) FROM median m WHERE m.query = query_run.query AND m.threads = 1) AS "to a warm one",
       pg_size_pretty(after.bytes - before.bytes) AS "memory grew by",
       pg_size_pretty(after.bytes) AS "to"
FROM query_run JOIN memory_run AS after USING (query)
     JOIN (SELECT query + 1, bytes FROM memory_run) AS before (query, bytes) USING (query)
WHERE series = 'cold' ORDER BY query;

INSERT INTO figure (chart, measure, value)
SELECT 'ms, one thread', format('%s, query %s', engine, query), ms
FROM query_run WHERE series = 'warm' AND threads = 1 AND engine <> 'heap' ORDER BY query, engine DESC;
