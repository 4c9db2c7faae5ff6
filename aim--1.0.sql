\echo Use "CREATE EXTENSION aim" to load this file. \quit

--
-- Windows
--

CREATE TYPE aim_window;

CREATE FUNCTION aim_window_in(cstring) RETURNS aim_window
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_out(aim_window) RETURNS cstring
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_recv(internal) RETURNS aim_window
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_send(aim_window) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE aim_window (
    INPUT = aim_window_in,
    OUTPUT = aim_window_out,
    RECEIVE = aim_window_recv,
    SEND = aim_window_send,
    INTERNALLENGTH = 32,
    ALIGNMENT = double
);

CREATE FUNCTION aim_window_eq(aim_window, aim_window) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_ne(aim_window, aim_window) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_hash(aim_window) RETURNS integer
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE OPERATOR = (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_eq,
    COMMUTATOR = =, NEGATOR = <>, RESTRICT = eqsel, JOIN = eqjoinsel, HASHES
);
CREATE OPERATOR <> (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_ne,
    COMMUTATOR = <>, NEGATOR = =, RESTRICT = neqsel, JOIN = neqjoinsel
);

-- DISTINCT, GROUP BY and set operations find equality through an operator class.
CREATE OPERATOR CLASS aim_window_ops DEFAULT FOR TYPE aim_window USING hash AS
    OPERATOR 1 =,
    FUNCTION 1 aim_window_hash(aim_window);

COMMENT ON TYPE aim_window IS 'which events an aggregate covers, such as ''sliding 24 hours''';
COMMENT ON FUNCTION aim_window_in(cstring) IS 'I/O';
COMMENT ON FUNCTION aim_window_out(aim_window) IS 'I/O';
COMMENT ON FUNCTION aim_window_recv(internal) IS 'I/O';
COMMENT ON FUNCTION aim_window_send(aim_window) IS 'I/O';
COMMENT ON FUNCTION aim_window_eq(aim_window, aim_window) IS 'implementation of = operator';
COMMENT ON FUNCTION aim_window_ne(aim_window, aim_window) IS 'implementation of <> operator';
COMMENT ON FUNCTION aim_window_hash(aim_window) IS 'hash';
COMMENT ON OPERATOR = (aim_window, aim_window) IS 'equal';
COMMENT ON OPERATOR <> (aim_window, aim_window) IS 'not equal';
COMMENT ON OPERATOR CLASS aim_window_ops USING hash IS 'equality of windows';
