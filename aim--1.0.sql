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
CREATE FUNCTION aim_window_lt(aim_window, aim_window) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_le(aim_window, aim_window) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_gt(aim_window, aim_window) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_ge(aim_window, aim_window) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_cmp(aim_window, aim_window) RETURNS integer
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_window_hash(aim_window) RETURNS integer
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE OPERATOR = (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_eq,
    COMMUTATOR = =, NEGATOR = <>, RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES
);
CREATE OPERATOR <> (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_ne,
    COMMUTATOR = <>, NEGATOR = =, RESTRICT = neqsel, JOIN = neqjoinsel
);
CREATE OPERATOR < (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_lt,
    COMMUTATOR = >, NEGATOR = >=, RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
CREATE OPERATOR <= (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_le,
    COMMUTATOR = >=, NEGATOR = >, RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
CREATE OPERATOR > (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_gt,
    COMMUTATOR = <, NEGATOR = <=, RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
CREATE OPERATOR >= (
    LEFTARG = aim_window, RIGHTARG = aim_window, FUNCTION = aim_window_ge,
    COMMUTATOR = <=, NEGATOR = <, RESTRICT = scalargesel, JOIN = scalargejoinsel
);

CREATE OPERATOR CLASS aim_window_ops DEFAULT FOR TYPE aim_window USING btree AS
    OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
    FUNCTION 1 aim_window_cmp(aim_window, aim_window);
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
COMMENT ON FUNCTION aim_window_lt(aim_window, aim_window) IS 'implementation of < operator';
COMMENT ON FUNCTION aim_window_le(aim_window, aim_window) IS 'implementation of <= operator';
COMMENT ON FUNCTION aim_window_gt(aim_window, aim_window) IS 'implementation of > operator';
COMMENT ON FUNCTION aim_window_ge(aim_window, aim_window) IS 'implementation of >= operator';
COMMENT ON FUNCTION aim_window_cmp(aim_window, aim_window) IS 'less-equal-greater';
COMMENT ON FUNCTION aim_window_hash(aim_window) IS 'hash';
COMMENT ON OPERATOR = (aim_window, aim_window) IS 'equal';
COMMENT ON OPERATOR <> (aim_window, aim_window) IS 'not equal';
COMMENT ON OPERATOR < (aim_window, aim_window) IS 'less than';
COMMENT ON OPERATOR <= (aim_window, aim_window) IS 'less than or equal';
COMMENT ON OPERATOR > (aim_window, aim_window) IS 'greater than';
COMMENT ON OPERATOR >= (aim_window, aim_window) IS 'greater than or equal';
COMMENT ON OPERATOR CLASS aim_window_ops USING btree IS 'order of windows';
COMMENT ON OPERATOR FAMILY aim_window_ops USING btree IS 'order of windows';
COMMENT ON OPERATOR CLASS aim_window_ops USING hash IS 'equality of windows';
COMMENT ON OPERATOR FAMILY aim_window_ops USING hash IS 'equality of windows';

--
-- Window aggregates as values
--

CREATE TYPE aim_state;

CREATE FUNCTION aim_state_in(cstring) RETURNS aim_state
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_state_out(aim_state) RETURNS cstring
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_state_recv(internal) RETURNS aim_state
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_state_send(aim_state) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE aim_state (
    INPUT = aim_state_in,
    OUTPUT = aim_state_out,
    RECEIVE = aim_state_recv,
    SEND = aim_state_send,
    INTERNALLENGTH = VARIABLE,
    STORAGE = extended
);

CREATE FUNCTION aim_state_add(state aim_state, value anyelement, t timestamptz) RETURNS aim_state
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE CALLED ON NULL INPUT PARALLEL SAFE COST 50;
CREATE FUNCTION aim_state_merge(state aim_state, other aim_state) RETURNS aim_state
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE CALLED ON NULL INPUT PARALLEL SAFE COST 50;
CREATE FUNCTION aim_state_value(state aim_state, at timestamptz DEFAULT now()) RETURNS numeric
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 50;

CREATE FUNCTION aim_state_agg_transfn(internal, text, anyelement, timestamptz, aim_window, text)
    RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE CALLED ON NULL INPUT PARALLEL SAFE;
CREATE FUNCTION aim_state_merge_transfn(internal, aim_state) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE CALLED ON NULL INPUT PARALLEL SAFE COST 50;
CREATE FUNCTION aim_state_finalfn(internal) RETURNS aim_state
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

-- Neither has a combine function, since states over "tumbling n events" cannot be merged.
CREATE AGGREGATE aim_state_agg(function text, value anyelement, t timestamptz, over aim_window,
                               time_zone text) (
    SFUNC = aim_state_agg_transfn, STYPE = internal, SSPACE = 2048,
    FINALFUNC = aim_state_finalfn, PARALLEL = SAFE
);
CREATE AGGREGATE aim_state_merge(state aim_state) (
    SFUNC = aim_state_merge_transfn, STYPE = internal, SSPACE = 2048,
    FINALFUNC = aim_state_finalfn, PARALLEL = SAFE
);

COMMENT ON TYPE aim_state IS 'the running state of one aggregate over one window';
COMMENT ON FUNCTION aim_state_in IS 'I/O';
COMMENT ON FUNCTION aim_state_out IS 'I/O';
COMMENT ON FUNCTION aim_state_recv IS 'I/O';
COMMENT ON FUNCTION aim_state_send IS 'I/O';
COMMENT ON FUNCTION aim_state_add IS 'a state with one more event';
COMMENT ON FUNCTION aim_state_merge(aim_state, aim_state) IS 'the state of the events of both';
COMMENT ON FUNCTION aim_state_value IS 'what a state reads at a time';
COMMENT ON FUNCTION aim_state_agg_transfn IS 'aggregate transition function';
COMMENT ON FUNCTION aim_state_merge_transfn IS 'aggregate transition function';
COMMENT ON FUNCTION aim_state_finalfn IS 'aggregate final function';
COMMENT ON AGGREGATE aim_state_agg(text, anyelement, timestamptz, aim_window, text)
    IS 'the state of an aggregate over a window, with each row as an event';
COMMENT ON AGGREGATE aim_state_merge(aim_state) IS 'the state of the events of all';

--
-- What streams and matrices are made of.  See src/catalog/parts.c.
--

CREATE FUNCTION aim_stream_handler(internal) RETURNS table_am_handler
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE FUNCTION aim_matrix_handler(internal) RETURNS table_am_handler
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE FUNCTION aim_stored_handler() RETURNS fdw_handler
    AS 'MODULE_PATHNAME' LANGUAGE C;

CREATE ACCESS METHOD aim_stream TYPE TABLE HANDLER aim_stream_handler;
CREATE ACCESS METHOD aim_matrix TYPE TABLE HANDLER aim_matrix_handler;
CREATE FOREIGN DATA WRAPPER aim_stored HANDLER aim_stored_handler;
CREATE SERVER aim_stored FOREIGN DATA WRAPPER aim_stored;
GRANT USAGE ON FOREIGN SERVER aim_stored TO PUBLIC;

CREATE FUNCTION aim_refers_to(VARIADIC "any") RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION aim_tie() RETURNS trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE FUNCTION aim_feed() RETURNS trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE FUNCTION aim_relay(VARIADIC "any") RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;
CREATE FUNCTION aim_fence() RETURNS trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;

COMMENT ON ACCESS METHOD aim_stream IS 'a table that hands its rows to its matrices and keeps none';
COMMENT ON ACCESS METHOD aim_matrix IS 'live profiles in shared memory; see aim_create_matrix()';
COMMENT ON FOREIGN DATA WRAPPER aim_stored IS 'reads the flushed profiles of a matrix';
COMMENT ON SERVER aim_stored IS 'reads the flushed profiles of a matrix';
COMMENT ON FUNCTION aim_stream_handler IS 'internal: the aim_stream access method';
COMMENT ON FUNCTION aim_matrix_handler IS 'internal: the aim_matrix access method';
COMMENT ON FUNCTION aim_stored_handler IS 'internal: the aim_stored wrapper';
COMMENT ON FUNCTION aim_refers_to("any") IS 'internal: records what a matrix depends on';
COMMENT ON FUNCTION aim_tie() IS 'internal: ties a matrix to its tables';
COMMENT ON FUNCTION aim_feed() IS 'internal: hands a source''s new rows to its matrices';
COMMENT ON FUNCTION aim_relay("any") IS 'internal: does so for logical replication';
COMMENT ON FUNCTION aim_fence() IS 'internal: keeps a matrix''s tables from being loaded twice';

--
-- Defining matrices
--

CREATE FUNCTION aim_create_matrix(
    name text,
    source regclass,
    key text,
    event_time text DEFAULT NULL,
    time_zone text DEFAULT 'UTC',
    filter text DEFAULT NULL,
    dimension regclass DEFAULT NULL,
    clock text DEFAULT 'wall',
    max_ahead interval DEFAULT '1 minute',
    on_bad_time text DEFAULT 'abort',
    idle_ttl interval DEFAULT NULL,
    event_id text DEFAULT NULL,
    event_id_ttl interval DEFAULT '1 hour',
    if_not_exists boolean DEFAULT false,
    servers name[] DEFAULT NULL,
    shards int DEFAULT 16
) RETURNS regclass
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_add_attribute(
    matrix regclass,
    name text,
    expression text,
    over aim_window DEFAULT NULL,
    history regclass DEFAULT NULL,
    if_not_exists boolean DEFAULT false
) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_drop_attribute(matrix regclass, name text, if_exists boolean DEFAULT false)
    RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_alter_matrix(matrix regclass, option text, value text) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_create_index(matrix regclass, attribute text, predicate text DEFAULT NULL)
    RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_drop_index(matrix regclass, attribute text) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_backfill(matrix regclass, history regclass) RETURNS bigint
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_flush(matrix regclass) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;

CREATE FUNCTION aim_verify(matrix regclass) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;

COMMENT ON FUNCTION aim_create_matrix IS 'create a matrix: one live profile per key of a source';
COMMENT ON FUNCTION aim_add_attribute IS 'add an aggregate over a window, or a formula, to a matrix';
COMMENT ON FUNCTION aim_drop_attribute IS 'remove an attribute from a matrix';
COMMENT ON FUNCTION aim_alter_matrix IS 'change an option of a matrix';
COMMENT ON FUNCTION aim_create_index IS 'find profiles by the value of a lifetime attribute';
COMMENT ON FUNCTION aim_drop_index IS 'remove the index on an attribute';
COMMENT ON FUNCTION aim_backfill IS 'rebuild all attributes of a matrix from a table of events';
COMMENT ON FUNCTION aim_flush IS 'store a matrix''s committed profiles now, and trim its log';
COMMENT ON FUNCTION aim_verify IS 'check a matrix''s memory, also against its stored profiles and log';

--
-- Campaigns
--

CREATE SEQUENCE aim_campaign_id_seq;

-- src/campaign/table.h lists these columns.
CREATE TABLE aim_campaign (
    matrix regclass NOT NULL,
    name text NOT NULL,
    condition text NOT NULL,
    valid_from timestamptz,
    valid_to timestamptz,
    once_per aim_window,
    budget bigint CHECK (budget >= 0),
    check_every interval,
    on_change boolean NOT NULL DEFAULT false,
    reward jsonb,
    action text,
    notify text,
    closes_profile boolean NOT NULL DEFAULT false,
    mode text NOT NULL DEFAULT 'live' CHECK (mode IN ('live', 'count', 'off')),
    on_error text NOT NULL DEFAULT 'skip' CHECK (on_error IN ('skip', 'abort')),
    owner regrole NOT NULL DEFAULT pg_catalog.quote_ident(current_user)::regrole,
    id bigint NOT NULL CHECK (id > 0),
    resolved_condition text NOT NULL,
    resolved_action text,
    PRIMARY KEY (matrix, name),
    CONSTRAINT aim_campaign_id_key UNIQUE (matrix, id),
    CONSTRAINT aim_campaign_validity_check CHECK (valid_from <= valid_to),
    CONSTRAINT aim_campaign_on_change_check CHECK (check_every IS NOT NULL OR NOT on_change),
    CONSTRAINT aim_campaign_action_check CHECK ((action IS NULL) = (resolved_action IS NULL))
) USING heap;

CREATE INDEX aim_campaign_timers_idx ON aim_campaign (matrix, id)
    WHERE check_every IS NOT NULL AND mode <> 'off';

CREATE FUNCTION aim_check_campaign() RETURNS trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE TRIGGER aim_check_row BEFORE INSERT OR UPDATE OR DELETE ON aim_campaign
    FOR EACH ROW EXECUTE FUNCTION aim_check_campaign();
CREATE TRIGGER aim_check_truncate BEFORE TRUNCATE ON aim_campaign
    FOR EACH STATEMENT EXECUTE FUNCTION aim_check_campaign();
CREATE TRIGGER aim_release_owners AFTER UPDATE OF owner OR DELETE OR TRUNCATE ON aim_campaign
    FOR EACH STATEMENT EXECUTE FUNCTION aim_check_campaign();
CREATE FUNCTION aim_send_campaigns() RETURNS trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE TRIGGER aim_send_campaigns AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON aim_campaign
    FOR EACH STATEMENT EXECUTE FUNCTION aim_send_campaigns();
ALTER TABLE aim_campaign
    ENABLE ALWAYS TRIGGER aim_check_row,
    ENABLE ALWAYS TRIGGER aim_check_truncate,
    ENABLE ALWAYS TRIGGER aim_release_owners,
    ENABLE ALWAYS TRIGGER aim_send_campaigns,
    ENABLE ROW LEVEL SECURITY;

CREATE POLICY aim_campaign_rights ON aim_campaign
    USING (pg_catalog.has_table_privilege(matrix, 'TRIGGER'));
CREATE POLICY aim_campaign_dump ON aim_campaign FOR SELECT
    USING (pg_catalog.pg_has_role('pg_read_all_data', 'USAGE'));
GRANT SELECT, INSERT, UPDATE, DELETE ON aim_campaign TO PUBLIC;

CREATE FUNCTION aim_now() RETURNS timestamptz
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE PARALLEL SAFE;

COMMENT ON TABLE aim_campaign IS 'rules that a matrix is checked against, at each event or on a timer';
COMMENT ON COLUMN aim_campaign.matrix IS 'whose profiles are checked';
COMMENT ON COLUMN aim_campaign.name IS 'unique within the matrix';
COMMENT ON COLUMN aim_campaign.condition IS
    'boolean SQL over attributes, old.*, event.*, dimension.* and other matrices';
COMMENT ON COLUMN aim_campaign.valid_from IS 'matches only events from this time on';
COMMENT ON COLUMN aim_campaign.valid_to IS 'matches only events before this time';
COMMENT ON COLUMN aim_campaign.once_per IS
    'a match fires unless this window covers the profile''s last firing';
COMMENT ON COLUMN aim_campaign.budget IS 'at most this many firings over all profiles';
COMMENT ON COLUMN aim_campaign.check_every IS 'check on this timer, and not on events';
COMMENT ON COLUMN aim_campaign.on_change IS
    'a timer fires only if its previous check did not match';
COMMENT ON COLUMN aim_campaign.reward IS 'copied into each firing';
COMMENT ON COLUMN aim_campaign.action IS 'a function of one aim_firing, called for each firing';
COMMENT ON COLUMN aim_campaign.notify IS 'a channel to NOTIFY when a transaction fires it';
COMMENT ON COLUMN aim_campaign.closes_profile IS 'forget the profile that it fires for';
COMMENT ON COLUMN aim_campaign.mode IS 'live, count (only count matches) or off';
COMMENT ON COLUMN aim_campaign.on_error IS
    'if the condition or action fails: skip the campaign, or abort the statement';
COMMENT ON COLUMN aim_campaign.owner IS 'the role that condition and action run as';
COMMENT ON COLUMN aim_campaign.id IS 'set by aim: what once_per marks refer to';
COMMENT ON COLUMN aim_campaign.resolved_condition IS 'set by aim: the condition with qualified names';
COMMENT ON COLUMN aim_campaign.resolved_action IS 'set by aim: the action with its schema';
COMMENT ON SEQUENCE aim_campaign_id_seq IS 'internal: numbers campaigns';
COMMENT ON FUNCTION aim_check_campaign IS 'internal: checks a campaign when it is written';
COMMENT ON FUNCTION aim_send_campaigns IS 'internal: sends campaigns to the nodes of their matrix';
COMMENT ON FUNCTION aim_now IS 'in a condition, the time at which the profile is read';

--
-- Events and firings
--

CREATE SEQUENCE aim_firing_id_seq;

-- src/campaign/firing.c lists these columns.
CREATE TABLE aim_firing (
    id bigint PRIMARY KEY,
    matrix regclass NOT NULL,
    campaign text NOT NULL,
    reward jsonb,
    key jsonb NOT NULL,
    event_time timestamptz NOT NULL,
    fired_at timestamptz NOT NULL,
    event jsonb,
    attributes jsonb NOT NULL
) USING heap;

CREATE FUNCTION aim_shows_firings(matrix regclass) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL RESTRICTED;

ALTER TABLE aim_firing ENABLE ROW LEVEL SECURITY;
CREATE POLICY aim_firing_see ON aim_firing FOR SELECT
    USING (aim_shows_firings(matrix));
CREATE POLICY aim_firing_take ON aim_firing FOR DELETE
    USING (aim_shows_firings(matrix) AND pg_catalog.has_table_privilege(matrix, 'DELETE'));

-- FOR UPDATE SKIP LOCKED needs the right to update some column.  No update gets past the check.
CREATE POLICY aim_firing_lock ON aim_firing FOR UPDATE
    USING (aim_shows_firings(matrix) AND pg_catalog.has_table_privilege(matrix, 'DELETE'))
    WITH CHECK (false);
GRANT SELECT, DELETE, UPDATE (fired_at) ON aim_firing TO PUBLIC;

CREATE FUNCTION aim_ingest(event anyelement) RETURNS SETOF aim_firing
    AS 'MODULE_PATHNAME', 'aim_ingest_rows' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 1;
CREATE FUNCTION aim_ingest(source regclass, events jsonb) RETURNS SETOF aim_firing
    AS 'MODULE_PATHNAME', 'aim_ingest_json' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 1;
CREATE FUNCTION aim_fired() RETURNS SETOF aim_firing
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 10;
CREATE FUNCTION aim_check(matrix regclass) RETURNS SETOF aim_firing
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 10;

COMMENT ON TABLE aim_firing IS 'what campaigns have fired; consumers delete the rows they take';
COMMENT ON COLUMN aim_firing.id IS 'rises with the order of events within a session';
COMMENT ON COLUMN aim_firing.matrix IS 'the campaign''s matrix';
COMMENT ON COLUMN aim_firing.campaign IS 'the campaign''s name';
COMMENT ON COLUMN aim_firing.reward IS 'the campaign''s reward';
COMMENT ON COLUMN aim_firing.key IS 'the profile''s key';
COMMENT ON COLUMN aim_firing.event_time IS 'the event''s time; for a timer, the matrix''s clock';
COMMENT ON COLUMN aim_firing.fired_at IS 'the wall clock at the firing';
COMMENT ON COLUMN aim_firing.event IS 'the event; NULL for a timer';
COMMENT ON COLUMN aim_firing.attributes IS
    'the attributes that the condition names, as it saw them';
COMMENT ON SEQUENCE aim_firing_id_seq IS 'internal: numbers firings';
COMMENT ON FUNCTION aim_shows_firings IS 'internal: may this role see the matrix''s firings?';
COMMENT ON FUNCTION aim_ingest(anyelement) IS
    'insert a row of a source, or an array of them, and return the firings';
COMMENT ON FUNCTION aim_ingest(regclass, jsonb) IS
    'insert a JSON object, or an array of them, and return the firings';
COMMENT ON FUNCTION aim_fired IS 'this transaction''s firings so far';
COMMENT ON FUNCTION aim_check IS 'run a matrix''s timer campaigns once now, and return the firings';

CREATE FUNCTION aim_explain(matrix regclass, campaign text, key jsonb)
    RETURNS TABLE (kind text, predicate text, value text, holds boolean, indexed boolean)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 10;
CREATE FUNCTION aim_backtest(matrix regclass, campaign text, history regclass)
    RETURNS SETOF aim_firing
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;
CREATE FUNCTION aim_replay(matrix regclass, history regclass)
    RETURNS TABLE (event jsonb, old jsonb, new jsonb)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

COMMENT ON FUNCTION aim_explain IS 'how each part of a campaign stands for one profile now';
COMMENT ON FUNCTION aim_backtest IS 'what a campaign would have fired for a table of events';
COMMENT ON FUNCTION aim_replay IS 'each of a table of events, with its profile before and after';

SELECT pg_catalog.pg_extension_config_dump('aim_campaign', '');
SELECT pg_catalog.pg_extension_config_dump('aim_campaign_id_seq', '');
SELECT pg_catalog.pg_extension_config_dump('aim_firing', '');
SELECT pg_catalog.pg_extension_config_dump('aim_firing_id_seq', '');
GRANT SELECT ON aim_campaign_id_seq, aim_firing_id_seq TO PUBLIC;

--
-- More than one machine.  See src/remote/README.
--

CREATE PROCEDURE aim_rebalance(matrix regclass, servers name[])
    AS 'MODULE_PATHNAME' LANGUAGE C;

CREATE TABLE aim_node (
    matrix regclass NOT NULL,
    calls regclass NOT NULL,
    profiles regclass NOT NULL,
    stored regclass NOT NULL,
    shards int[] NOT NULL,
    is_settled boolean NOT NULL,
    followed bigint NOT NULL,
    server name NOT NULL,
    uid bigint NOT NULL,
    owner name NOT NULL,
    PRIMARY KEY (matrix, calls)
) USING heap;

CREATE TABLE aim_share (
    uid bigint PRIMARY KEY,
    matrix regclass NOT NULL UNIQUE,
    definition bigint NOT NULL,
    campaigns bigint NOT NULL,
    held int[] NOT NULL,
    timed int[] NOT NULL
) USING heap;

SELECT pg_catalog.pg_extension_config_dump('aim_node', '');
SELECT pg_catalog.pg_extension_config_dump('aim_share', '');
GRANT SELECT ON aim_node, aim_share TO PUBLIC;

CREATE VIEW aim_call AS SELECT NULL::bytea AS message WHERE false;
CREATE FUNCTION aim_serve() RETURNS trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE TRIGGER aim_serve INSTEAD OF INSERT ON aim_call FOR EACH ROW EXECUTE FUNCTION aim_serve();
GRANT SELECT, INSERT ON aim_call TO PUBLIC;

COMMENT ON PROCEDURE aim_rebalance IS 'move the shards of a matrix so that these servers have them';
COMMENT ON TABLE aim_node IS 'internal: the nodes of each distributed matrix; see aim_shards';
COMMENT ON TABLE aim_share IS 'internal: the matrices that this database is a node of';
COMMENT ON VIEW aim_call IS 'internal: how a coordinator calls a node';
COMMENT ON FUNCTION aim_serve IS 'internal: answers a coordinator';

--
-- Looking in.  Each view calls a function per matrix, so a query about one touches no other.
--

CREATE FUNCTION aim_matrix_oids() RETURNS SETOF regclass
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 10;

CREATE FUNCTION aim_describe_matrix(regclass)
    RETURNS TABLE (source regclass, key text, event_time text, time_zone text, filter text,
                   dimension regclass, clock text, max_ahead interval, on_bad_time text,
                   idle_ttl interval, event_id text, event_id_ttl interval)
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 1;

CREATE FUNCTION aim_describe_attributes(regclass)
    RETURNS TABLE (name text, expression text, over aim_window, complete_since timestamptz)
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 10;

CREATE FUNCTION aim_describe_indexes(regclass) RETURNS TABLE (attribute text, predicate text)
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 1;

CREATE FUNCTION aim_matrix_statistics(regclass)
    RETURNS TABLE (profiles bigint, memory_bytes bigint, events bigint, late_events bigint,
                   skipped_events bigint, dirty_profiles bigint, log_bytes bigint,
                   last_flush_at timestamptz, free_bytes bigint, last_check_ms float8)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE ROWS 1;

CREATE FUNCTION aim_campaign_statistics(regclass)
    RETURNS TABLE (campaign text, matches bigint, firings bigint, errors bigint, last_error text)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE ROWS 100;

CREATE FUNCTION aim_describe_shards(regclass, counts boolean)
    RETURNS TABLE (shard int, server name, profiles bigint)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE ROWS 16;

CREATE VIEW aim_matrices AS
    SELECT matrix, d.*, s.*
    FROM aim_matrix_oids() matrix, aim_describe_matrix(matrix) d,
         LATERAL (SELECT pg_catalog.array_agg(DISTINCT server) AS servers,
                         pg_catalog.max(shard) + 1 AS shards
                  FROM aim_describe_shards(matrix, false)) s;

CREATE VIEW aim_shards AS
    SELECT matrix, s.* FROM aim_matrix_oids() matrix, aim_describe_shards(matrix, true) s;

CREATE VIEW aim_attributes AS
    SELECT matrix, d.* FROM aim_matrix_oids() matrix, aim_describe_attributes(matrix) d;

CREATE VIEW aim_indexes AS
    SELECT matrix, d.* FROM aim_matrix_oids() matrix, aim_describe_indexes(matrix) d;

CREATE VIEW aim_stat_matrices AS
    SELECT matrix, s.* FROM aim_matrix_oids() matrix, aim_matrix_statistics(matrix) s;

CREATE VIEW aim_stat_campaigns AS
    SELECT matrix, s.* FROM aim_matrix_oids() matrix, aim_campaign_statistics(matrix) s;

GRANT SELECT ON aim_matrices, aim_attributes, aim_indexes, aim_shards, aim_stat_matrices,
    aim_stat_campaigns TO PUBLIC;

COMMENT ON VIEW aim_matrices IS 'the definition of each matrix';
COMMENT ON COLUMN aim_matrices.matrix IS 'the relation that has its profiles';
COMMENT ON COLUMN aim_matrices.source IS 'the table whose inserted rows are its events';
COMMENT ON COLUMN aim_matrices.key IS 'what a profile is kept for';
COMMENT ON COLUMN aim_matrices.event_time IS 'an event''s time; NULL for the statement''s start';
COMMENT ON COLUMN aim_matrices.time_zone IS 'where days begin, and expressions run';
COMMENT ON COLUMN aim_matrices.filter IS 'the events that it takes; NULL for all';
COMMENT ON COLUMN aim_matrices.dimension IS
    'a table with a row for each key, which conditions can read';
COMMENT ON COLUMN aim_matrices.clock IS
    'now is the statement''s start (wall) or the newest event time (event)';
COMMENT ON COLUMN aim_matrices.max_ahead IS 'how far in the future an event may be';
COMMENT ON COLUMN aim_matrices.on_bad_time IS
    'for a time that is NULL, infinite or too far ahead: abort or skip';
COMMENT ON COLUMN aim_matrices.idle_ttl IS 'how long a profile lasts without an event';
COMMENT ON COLUMN aim_matrices.event_id IS 'what tells a repeated event';
COMMENT ON COLUMN aim_matrices.event_id_ttl IS 'how long an id is remembered';
COMMENT ON COLUMN aim_matrices.servers IS 'the nodes that have its profiles, if it is distributed';
COMMENT ON COLUMN aim_matrices.shards IS 'into how many parts it is split among those';

COMMENT ON VIEW aim_attributes IS 'the definition of each attribute';
COMMENT ON COLUMN aim_attributes.matrix IS 'the matrix that has it';
COMMENT ON COLUMN aim_attributes.name IS 'its column there';
COMMENT ON COLUMN aim_attributes.expression IS 'an aggregate call, or a formula';
COMMENT ON COLUMN aim_attributes.over IS 'the aggregate''s window; NULL for a formula';
COMMENT ON COLUMN aim_attributes.complete_since IS 'from when it has seen a whole window';

COMMENT ON VIEW aim_indexes IS 'the definition of each index on an attribute';
COMMENT ON COLUMN aim_indexes.matrix IS 'the matrix that has it';
COMMENT ON COLUMN aim_indexes.attribute IS 'what it finds profiles by';
COMMENT ON COLUMN aim_indexes.predicate IS 'the profiles that it holds; NULL for all';

COMMENT ON VIEW aim_shards IS 'where each shard of a distributed matrix is, and its profiles';
COMMENT ON COLUMN aim_shards.matrix IS 'the distributed matrix';
COMMENT ON COLUMN aim_shards.shard IS 'numbered from 0';
COMMENT ON COLUMN aim_shards.server IS 'the node that has it';
COMMENT ON COLUMN aim_shards.profiles IS 'how many it has';

COMMENT ON VIEW aim_stat_matrices IS 'size and committed work of each matrix';
COMMENT ON COLUMN aim_stat_matrices.matrix IS 'the relation that has its profiles';
COMMENT ON COLUMN aim_stat_matrices.profiles IS
    'in memory, with idle ones that are yet to be freed';
COMMENT ON COLUMN aim_stat_matrices.memory_bytes IS 'what counts toward aim.max_memory';
COMMENT ON COLUMN aim_stat_matrices.events IS 'applied since the server started';
COMMENT ON COLUMN aim_stat_matrices.late_events IS
    'of those, older than their profile''s last_event_at';
COMMENT ON COLUMN aim_stat_matrices.skipped_events IS
    'with a NULL key, a bad time or a repeated id';
COMMENT ON COLUMN aim_stat_matrices.dirty_profiles IS 'changed since they were last flushed';
COMMENT ON COLUMN aim_stat_matrices.log_bytes IS 'of events that the next flush will trim';
COMMENT ON COLUMN aim_stat_matrices.last_flush_at IS 'when the last flush ended';
COMMENT ON COLUMN aim_stat_matrices.free_bytes IS
    'the part of memory_bytes that only this matrix can use again';
COMMENT ON COLUMN aim_stat_matrices.last_check_ms IS 'how long the last check of timers took';

COMMENT ON VIEW aim_stat_campaigns IS 'committed matches, firings and errors of each campaign';
COMMENT ON COLUMN aim_stat_campaigns.matrix IS 'the campaign''s matrix';
COMMENT ON COLUMN aim_stat_campaigns.campaign IS 'the campaign''s name';
COMMENT ON COLUMN aim_stat_campaigns.matches IS
    'how often its condition was true since the server started';
COMMENT ON COLUMN aim_stat_campaigns.firings IS 'how many of those fired';
COMMENT ON COLUMN aim_stat_campaigns.errors IS 'how often its condition or action failed';
COMMENT ON COLUMN aim_stat_campaigns.last_error IS 'the message of the last such failure';

COMMENT ON FUNCTION aim_matrix_oids IS 'internal: lists the matrices';
COMMENT ON FUNCTION aim_describe_matrix IS 'internal: see aim_matrices';
COMMENT ON FUNCTION aim_describe_attributes IS 'internal: see aim_attributes';
COMMENT ON FUNCTION aim_describe_indexes IS 'internal: see aim_indexes';
COMMENT ON FUNCTION aim_describe_shards IS 'internal: see aim_shards';
COMMENT ON FUNCTION aim_matrix_statistics IS 'internal: see aim_stat_matrices';
COMMENT ON FUNCTION aim_campaign_statistics IS 'internal: see aim_stat_campaigns';

--
-- Following DDL.  These come last, so that they do not fire for this script.
--

CREATE FUNCTION aim_follow_ddl() RETURNS event_trigger
    AS 'MODULE_PATHNAME' LANGUAGE C;
COMMENT ON FUNCTION aim_follow_ddl IS 'internal: keeps matrices in step with DDL';

-- The commands that both lists have can change what a campaign's text means.
CREATE EVENT TRIGGER aim_before_command ON ddl_command_start
    WHEN TAG IN ('ALTER TABLE', 'ALTER FOREIGN TABLE', 'ALTER VIEW', 'ALTER MATERIALIZED VIEW',
                 'ALTER INDEX', 'ALTER SEQUENCE', 'ALTER TYPE', 'ALTER DOMAIN', 'ALTER COLLATION',
                 'ALTER FUNCTION', 'ALTER ROUTINE', 'ALTER OPERATOR', 'ALTER SCHEMA',
                 'ALTER EXTENSION', 'ALTER TEXT SEARCH CONFIGURATION',
                 'ALTER TEXT SEARCH DICTIONARY', 'CREATE FUNCTION', 'CREATE OPERATOR',
                 'CREATE CAST', 'DROP CAST',
                 'DROP TABLE', 'CREATE TRIGGER', 'DROP TRIGGER')
    EXECUTE FUNCTION aim_follow_ddl();
CREATE EVENT TRIGGER aim_after_command ON ddl_command_end
    WHEN TAG IN ('ALTER TABLE', 'ALTER FOREIGN TABLE', 'ALTER VIEW', 'ALTER MATERIALIZED VIEW',
                 'ALTER INDEX', 'ALTER SEQUENCE', 'ALTER TYPE', 'ALTER DOMAIN', 'ALTER COLLATION',
                 'ALTER FUNCTION', 'ALTER ROUTINE', 'ALTER OPERATOR', 'ALTER SCHEMA',
                 'ALTER EXTENSION', 'ALTER TEXT SEARCH CONFIGURATION',
                 'ALTER TEXT SEARCH DICTIONARY', 'CREATE FUNCTION', 'CREATE OPERATOR',
                 'CREATE CAST', 'DROP CAST',
                 'CREATE TABLE', 'CREATE FOREIGN TABLE', 'CREATE VIEW', 'CREATE INDEX',
                 'CREATE TRIGGER', 'CREATE SCHEMA', 'DROP OWNED')
    EXECUTE FUNCTION aim_follow_ddl();
CREATE EVENT TRIGGER aim_after_drop ON sql_drop EXECUTE FUNCTION aim_follow_ddl();
CREATE EVENT TRIGGER aim_before_rewrite ON table_rewrite EXECUTE FUNCTION aim_follow_ddl();

COMMENT ON EVENT TRIGGER aim_before_command IS 'internal: keeps matrices in step with DDL';
COMMENT ON EVENT TRIGGER aim_after_command IS 'internal: keeps matrices in step with DDL';
COMMENT ON EVENT TRIGGER aim_after_drop IS 'internal: removes what belongs to a dropped matrix';
COMMENT ON EVENT TRIGGER aim_before_rewrite IS 'internal: refuses a rewrite that would break a matrix';

ALTER EVENT TRIGGER aim_before_command ENABLE ALWAYS;
ALTER EVENT TRIGGER aim_after_command ENABLE ALWAYS;
ALTER EVENT TRIGGER aim_after_drop ENABLE ALWAYS;
ALTER EVENT TRIGGER aim_before_rewrite ENABLE ALWAYS;
