\set ECHO none
-- Damage the stored profiles of "m" at random, read them, and undo that.  Some changes give other
-- values that are valid.  None may give an internal error.
CREATE FUNCTION damage(rounds int, OUT some_read boolean, OUT some_caught boolean, OUT unexpected text[])
LANGUAGE plpgsql AS $$
DECLARE
    outcomes text[];
BEGIN
    FOR i IN 1 .. rounds LOOP
        BEGIN
            UPDATE m_aim_state
            SET checksum = NULL,
                body = overlay(body PLACING pick(set_byte('\x00', 0, roll(0, 255)), '', '\x01', '\x7f',
                                                 '\xffffffffffffffffff01', '\xfeffffffffffffffff01')
                               FROM roll(1, length(body)) FOR pick(1, 1, 2))
            WHERE key IS NOT NULL;
            outcomes := outcomes || attempt('SELECT max(s::text) FROM m_stored s');
            RAISE SQLSTATE 'UNDO0';
        EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
        END;
    END LOOP;
    SELECT bool_or(o = 'ok'), bool_or(o ~ '^XX001'), array_agg(DISTINCT o) FILTER (WHERE o !~ '^(ok|XX001|0A000 .* has format|22|08P01)')
    INTO some_read, some_caught, unexpected FROM unnest(outcomes) o;
END $$;
\set ECHO all
