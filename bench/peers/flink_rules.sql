-- Prints the campaigns in Java, in methods that are short enough for the JIT compiler to take.

WITH method AS (
    SELECT campaign / 10 AS number,
           string_agg(format('if (time >= %sL && time < %sL && (%s)) counts[%s]++;', extract(epoch FROM valid_from)::bigint,
                             extract(epoch FROM valid_to)::bigint, condition, campaign), E'\n') AS body,
           max(campaign) AS last
    FROM conditions('v[%s] %s %s', ' && ', ' || ') GROUP BY 1)
SELECT format(E'final class Rules {\nstatic final int CAMPAIGNS = %s;\n%s\n'
              'static void count(long[] counts, long time, double[] v) {\n%s\n}\n}', max(last),
              string_agg(format(E'static void count%s(long[] counts, long time, double[] v) {\n%s\n}', number, body), E'\n'),
              string_agg(format('count%s(counts, time, v);', number), E'\n'))
FROM method;
