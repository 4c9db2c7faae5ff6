-- Turns the pgbench runs into figures.

INSERT INTO figure (chart, measure, value)
SELECT 'rate, to that of INSERT', format('%s, %s', t.side, load), i.seconds / t.seconds
FROM timing t JOIN timing i USING (load, round) WHERE i.side = 'INSERT' AND t.side <> i.side ORDER BY round, load, t.side;

INSERT INTO figure (chart, measure, value)
SELECT 'events/s', format('%s, %s', side, load), events / seconds FROM timing ORDER BY round, load, side;
