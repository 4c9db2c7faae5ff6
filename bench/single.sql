-- Records one pgbench run. Its latencies come on standard input.

CREATE TEMPORARY TABLE latency (us int);
\copy latency FROM pstdin
INSERT INTO single_run SELECT :round, :'target', :'sync', :rate, array_agg(us) FROM latency;
