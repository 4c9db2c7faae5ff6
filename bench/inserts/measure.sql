-- How "bench/run inserts" times a transaction of INSERTs with one row each.

-- Sends the rows of the table "prepared" to the stream, or to the heap.
CREATE PROCEDURE time_inserts(round int, side text) LANGUAGE plpgsql AS $$
DECLARE
    calls calls_heap[] := ARRAY(SELECT p::text::calls_heap FROM prepared p ORDER BY ts);
    c calls_heap;
    started timestamptz;
BEGIN
    CALL settle();
    started := clock_timestamp();
    FOREACH c IN ARRAY calls LOOP
        IF side = 'heap' THEN
            INSERT INTO calls_heap VALUES (c.ts, c.caller, c.duration, c.cost, c.long_distance);
        ELSE
            INSERT INTO calls VALUES (c.ts, c.caller, c.duration, c.cost, c.long_distance);
        END IF;
    END LOOP;
    COMMIT;
    INSERT INTO timing
    VALUES ('single-row INSERTs', round, side, cardinality(calls), extract(epoch FROM clock_timestamp() - started));
END $$;

CREATE UNLOGGED TABLE prepared (LIKE calls_heap);
