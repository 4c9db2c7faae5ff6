-- The loads of "bench/run sequences".  Each card's payments fall within 12 minutes, somewhere in two hours.
--
-- Flink joins two sessions whose pause is exactly its gap, and orders events of the same time in its own
-- way.  So times are even milliseconds, no two of a card's are the same, and the limits are odd.

CREATE TABLE events (ts timestamptz, card bigint, amount int) USING aim_stream;

SELECT setseed(0.5);
COPY (
    SELECT to_char(ts, 'YYYY-MM-DD HH24:MI:SS.MS'), card, amount
    FROM (SELECT timestamp '2024-03-01' + interval '2 ms' *
                     (card * 7919 % 3600000 + (i / :keys) + :events / :keys * floor(random() * 360000 * :keys / :events)) AS ts,
                 card, floor(random() * 100) AS amount
          FROM generate_series(0::bigint, :events - 1) i, LATERAL (SELECT i % :keys) c (card)) e
    ORDER BY ts
) TO :'file' CSV;

INSERT INTO loads
SELECT name, $$SELECT aim_create_matrix('m', 'events', 'card', 'ts', clock => 'event');$$ || definition,
       $$SELECT count(*), sum((attributes->'amount')::bigint + (key->'card')::bigint) FROM aim_firing$$
FROM (VALUES
    ('steps', $$INSERT INTO aim_campaign (matrix, name, pattern) VALUES ('m', 'steps', $p$
        PATTERN (a -> b -> c) WITHIN '600001 ms'
        DEFINE a AS event.amount < 30, b AS event.amount < 30, c AS event.amount >= 80 AND event.amount > 3 * a.amount
        MEASURES a.amount AS amount $p$)$$),
    ('absence', $$INSERT INTO aim_campaign (matrix, name, pattern) VALUES ('m', 'absence', $p$
        PATTERN (a -> NOT b) WITHIN '600001 ms'
        DEFINE a AS event.amount < 20, b AS event.amount >= 20 MEASURES event.amount AS amount $p$)$$),
    ('sessions', $$
        SELECT aim_add_attribute('m', 'n', 'count(*)', 'session 180001 ms');
        SELECT aim_add_attribute('m', 'amount', 'sum(amount)', 'session 180001 ms');
        INSERT INTO aim_campaign (matrix, name, condition, at_end_of)
        VALUES ('m', 'sessions', 'n >= 4 AND amount >= 0', 'session 180001 ms')$$)) v (name, definition);
