-- Turns the timings into figures.  Ratios are taken within each round.

INSERT INTO figure (chart, measure, value)
SELECT 'events/s', CASE side WHEN 'aim' THEN 'aim, on the same file as ' || substr(load, 8) ELSE side END,
       events / seconds
FROM timing ORDER BY round, load, side = 'aim';

INSERT INTO figure (measure, value)
SELECT format('aim''s rate, to that of %s (%s events)', p.side, p.events), p.seconds / a.seconds
FROM timing a JOIN timing p USING (load, round) WHERE a.side = 'aim' AND p.side <> 'aim' ORDER BY round, load;
