-- Measuring loads that Flink runs too.  A part makes the stream "events", and fills "loads": for each, the
-- commands that define the matrix "m", and a query for the number of its results and their checksum.

CREATE EXTENSION aim;
\ir expect.sql

CREATE TABLE loads (name text, definition text, results text);
CREATE TABLE measured (load text, round int, side text, seconds float8, nrows bigint, checksum numeric);

-- Flink ends all its windows at the end of the file.  So the time includes a check at a later clock.
CREATE PROCEDURE measure(load text, round int, file text) LANGUAGE plpgsql AS $$
DECLARE
    chosen loads := loads FROM loads WHERE name = load;
    started timestamptz;
    seconds float8;
BEGIN
    EXECUTE chosen.definition;
    COMMIT;
    CHECKPOINT;
    started := clock_timestamp();
    EXECUTE format('COPY events FROM %L CSV', file);
    SET LOCAL aim.clock = '2100-01-01';
    PERFORM FROM aim_check('m');
    COMMIT;
    seconds := extract(epoch FROM clock_timestamp() - started);
    EXECUTE format('INSERT INTO measured SELECT $1, $2, $3, $4, * FROM (%s) r', chosen.results) USING load, round, 'aim', seconds;
    DROP TABLE m CASCADE;
    TRUNCATE aim_firing;
END $$;

CREATE PROCEDURE report(nevents bigint) LANGUAGE plpgsql AS $$
DECLARE
    pair record;
BEGIN
    FOR pair IN SELECT load, aim, flink FROM measured aim JOIN measured flink USING (load, round)
                WHERE aim.side = 'aim' AND flink.side = 'Flink' ORDER BY aim.ctid LOOP
        CALL expect(pair.load || ': the number of results', (pair.aim).nrows, (pair.flink).nrows);
        CALL expect(pair.load || ': the checksum', (pair.aim).checksum, (pair.flink).checksum);
        CALL note('rate, to that of Flink', pair.load, (pair.flink).seconds / (pair.aim).seconds);
        CALL note('events/s', pair.load || ', aim', nevents / (pair.aim).seconds);
        CALL note('events/s', pair.load || ', Flink', nevents / (pair.flink).seconds);
        CALL note(NULL, pair.load || ', results', (pair.aim).nrows);
    END LOOP;
END $$;
