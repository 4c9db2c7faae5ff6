-- The table of a part that puts what it measures into "figure".

SELECT measure, round(percentile_cont(0.5) WITHIN GROUP (ORDER BY value)::numeric, 2) AS median,
       round(min(value)::numeric, 2) AS least, round(max(value)::numeric, 2) AS most
FROM figure GROUP BY measure ORDER BY min(position);
