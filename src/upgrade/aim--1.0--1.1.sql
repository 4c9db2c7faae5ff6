\echo Use "ALTER EXTENSION aim UPDATE" to load this file. \quit

-- A dump would try to restore the comment, which only the extension's owner can.
COMMENT ON EXTENSION aim IS NULL;

--
-- Sources that change.  See src/source/track.c.
--

CREATE FUNCTION aim_track_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_track(matrix regclass, tableoid oid, old tid, new tid) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE SUPPORT aim_track_support;
COMMENT ON FUNCTION aim_track_support IS 'internal: planner support for aim_track';
COMMENT ON FUNCTION aim_track IS 'internal: hands a source''s changed rows to its matrices';

CREATE FUNCTION aim_forget(matrix regclass, key jsonb) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;
CREATE PROCEDURE aim_add_attribute_concurrently(matrix regclass, name text, expression text,
                                                over aim_window DEFAULT NULL,
                                                replace boolean DEFAULT false)
    AS 'MODULE_PATHNAME' LANGUAGE C;
COMMENT ON FUNCTION aim_forget IS 'remove what a matrix keeps about one key, and its waiting firings';
COMMENT ON PROCEDURE aim_add_attribute_concurrently IS
    'add an attribute, and fill it from the source while events flow';

--
-- For application frameworks.  See docs/clients.md.
--

CREATE FUNCTION aim_reset(matrix regclass) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION aim_reset IS 'forget a matrix''s events and firings, but keep its campaigns';

-- A matrix's parts are the relations that are dropped with it.  See src/ddl/parts/assemble.c.
CREATE VIEW aim_relations AS
    WITH ours (relation, matrix) AS (
        SELECT d.objid, NULL::pg_catalog.regclass
        FROM pg_catalog.pg_extension e
        JOIN pg_catalog.pg_depend d ON d.refclassid = e.tableoid AND d.refobjid = e.oid
        WHERE e.extname = 'aim' AND d.deptype = 'e'
              AND d.classid = 'pg_catalog.pg_class'::pg_catalog.regclass::pg_catalog.oid
        UNION
        SELECT m::pg_catalog.oid, m FROM aim_matrix_oids() m
        UNION
        SELECT d.objid, m
        FROM aim_matrix_oids() m JOIN pg_catalog.pg_depend d ON d.refobjid = m::pg_catalog.oid
        WHERE d.deptype = 'a' AND d.refclassid = d.classid
              AND d.classid = 'pg_catalog.pg_class'::pg_catalog.regclass::pg_catalog.oid
        UNION
        SELECT r::pg_catalog.oid, n.matrix
        FROM aim_node n, LATERAL (VALUES (n.calls), (n.profiles), (n.stored)) v (r))
    SELECT c.oid::pg_catalog.regclass AS relation, n.nspname AS schema, c.relname AS name, ours.matrix
    FROM ours
    JOIN pg_catalog.pg_class c ON c.oid = ours.relation
    JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace;
GRANT SELECT ON aim_relations TO PUBLIC;
COMMENT ON VIEW aim_relations IS 'the relations that aim manages, and that other tools should skip';
COMMENT ON COLUMN aim_relations.relation IS 'a matrix, a part of one, or one of the extension''s own';
COMMENT ON COLUMN aim_relations.schema IS 'the name of its schema';
COMMENT ON COLUMN aim_relations.name IS 'its name, without schema or quotes';
COMMENT ON COLUMN aim_relations.matrix IS 'the matrix that it is or belongs to, if any';

--
-- Asynchronous matrices.  See src/pipeline/dequeue.c.
--

CREATE FUNCTION aim_catch_up(matrix regclass) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION aim_catch_up IS 'return once a matrix''s queued events have been applied';

--
-- The state and log tables.  See src/persist/privacy.c.
--

CREATE FUNCTION aim_heap_handler(internal) RETURNS table_am_handler
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE ACCESS METHOD aim_heap TYPE TABLE HANDLER aim_heap_handler;

COMMENT ON ACCESS METHOD aim_heap IS 'internal: a heap that only the readers of its matrix can read';
COMMENT ON FUNCTION aim_heap_handler IS 'internal: the aim_heap access method';
COMMENT ON FUNCTION aim_fence() IS 'internal: keeps others from writing aim''s tables';

-- See src/matrix/key_index.c.  It starts subtransactions, and so is not parallel safe.
CREATE FUNCTION aim_key_hash(key bytea, is_cube boolean, types regtype[], collations regcollation[])
    RETURNS bigint AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL UNSAFE;
COMMENT ON FUNCTION aim_key_hash IS 'internal: what the index on a state table has for a key';

CREATE EVENT TRIGGER aim_before_more ON ddl_command_start
    WHEN TAG IN ('CREATE INDEX', 'DROP INDEX', 'DROP FUNCTION', 'DROP ROUTINE', 'DROP OPERATOR',
                 'DROP TYPE', 'DROP DOMAIN', 'DROP COLLATION', 'DROP TEXT SEARCH CONFIGURATION')
    EXECUTE FUNCTION aim_follow_ddl();
ALTER EVENT TRIGGER aim_before_more ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER aim_before_more IS 'internal: as aim_before_command, for further commands';

--
-- The extension's tables
--

-- A grant on all tables of the schema must not let anyone empty these, or write the last two.
CREATE TRIGGER aim_owner_fence BEFORE TRUNCATE ON aim_campaign
    FOR EACH STATEMENT EXECUTE FUNCTION aim_fence();
CREATE TRIGGER aim_owner_fence BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON aim_node
    FOR EACH STATEMENT EXECUTE FUNCTION aim_fence();
CREATE TRIGGER aim_owner_fence BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON aim_share
    FOR EACH STATEMENT EXECUTE FUNCTION aim_fence();
CREATE TRIGGER aim_owner_fence BEFORE TRUNCATE ON aim_firing
    FOR EACH STATEMENT EXECUTE FUNCTION aim_fence();
ALTER TABLE aim_campaign ENABLE ALWAYS TRIGGER aim_owner_fence;
ALTER TABLE aim_firing ENABLE ALWAYS TRIGGER aim_owner_fence;
ALTER TABLE aim_node ENABLE ALWAYS TRIGGER aim_owner_fence;
ALTER TABLE aim_share ENABLE ALWAYS TRIGGER aim_owner_fence;

ALTER TABLE aim_campaign DROP CONSTRAINT aim_campaign_on_change_check;
COMMENT ON COLUMN aim_campaign.on_change IS
    'a match fires only if the profile''s previous event or check did not match';

ALTER TABLE aim_campaign ADD COLUMN on_update boolean NOT NULL DEFAULT false;
COMMENT ON COLUMN aim_campaign.on_update IS
    'check it also at each update that corrects a profile; old_event.* is the row before';

ALTER TABLE aim_campaign
    ALTER COLUMN condition DROP NOT NULL,
    ADD COLUMN pattern text,
    ADD COLUMN at_end_of aim_window,
    ADD COLUMN attempts_version integer NOT NULL DEFAULT 0 CHECK (attempts_version >= 0);
COMMENT ON COLUMN aim_campaign.pattern IS 'a sequence of events to look for, in place of a condition';
COMMENT ON COLUMN aim_campaign.at_end_of IS
    'check each profile when a period or session with an event of it ends, and not on events';
COMMENT ON COLUMN aim_campaign.attempts_version IS
    'set by aim: changes with whatever affects the attempts that the campaign has begun';

-- The campaigns that may fire without an event.  See src/worker/schedule.c.
DROP INDEX aim_campaign_timers_idx;
CREATE INDEX aim_campaign_timers_idx ON aim_campaign (matrix, id)
    WHERE (check_every IS NOT NULL OR at_end_of IS NOT NULL OR
           pattern IS NOT NULL AND
           resolved_condition COLLATE pg_catalog."C" OPERATOR(pg_catalog.~~) '%-> NOT %')
      AND mode OPERATOR(pg_catalog.<>) 'off';

--
-- Decisions
--

ALTER TABLE aim_campaign
    DROP CONSTRAINT aim_campaign_mode_check,
    ADD CONSTRAINT aim_campaign_mode_check CHECK (mode IN ('live', 'shadow', 'count', 'off')),
    ADD COLUMN priority integer NOT NULL DEFAULT 0,
    ADD COLUMN score numeric CHECK (score > '-Infinity' AND score < 'Infinity'),
    ADD COLUMN group_name text CHECK (group_name <> ''),
    ADD COLUMN holdout real CHECK (holdout >= 0::real AND holdout <= 1::real),
    ADD COLUMN keep_firings boolean NOT NULL DEFAULT true,
    ADD COLUMN emit_to text,
    ADD COLUMN emit text,
    ADD COLUMN version integer NOT NULL DEFAULT 1 CHECK (version > 0),
    ADD COLUMN resolved_emit_to text,
    ADD COLUMN resolved_emit text,
    ADD CONSTRAINT aim_campaign_emit_check
        CHECK (pg_catalog.num_nulls(emit_to, emit, resolved_emit_to, resolved_emit) IN (0, 4));
COMMENT ON COLUMN aim_campaign.mode IS
    'live, shadow (withhold its firings), count (only count matches) or off';
COMMENT ON COLUMN aim_campaign.priority IS 'the highest wins in a group, and in aim_decide';
COMMENT ON COLUMN aim_campaign.score IS 'what a firing adds to the score of aim_decide';
COMMENT ON COLUMN aim_campaign.group_name IS 'of the campaigns with this name, one fires for an event';
COMMENT ON COLUMN aim_campaign.holdout IS 'the fraction of the keys whose firings are withheld';
COMMENT ON COLUMN aim_campaign.keep_firings IS 'false: its firings are not stored in aim_firing';
COMMENT ON COLUMN aim_campaign.emit_to IS 'the table or source into which each firing inserts a row';
COMMENT ON COLUMN aim_campaign.emit IS 'a select list for that row, with the columns as names';
COMMENT ON COLUMN aim_campaign.version IS 'set by aim: rises with each change';
COMMENT ON COLUMN aim_campaign.resolved_emit_to IS 'set by aim: emit_to with its schema';
COMMENT ON COLUMN aim_campaign.resolved_emit IS 'set by aim: emit with qualified names';

-- A campaign can name a relation or a user's type only in a cast, a subquery or emit_to.  See
-- src/campaign/table/mentions.c.
CREATE INDEX aim_campaign_types_idx ON aim_campaign (matrix)
    WHERE resolved_emit IS NOT NULL OR
          resolved_condition COLLATE pg_catalog."C" OPERATOR(pg_catalog.~) '::(reg|"|[a-z0-9_]+[.])|SELECT';

-- It names another matrix's column with a schema.  See src/campaign/table/readers.c.
CREATE INDEX aim_campaign_readers_idx ON aim_campaign (matrix)
    WHERE resolved_condition COLLATE pg_catalog."C" OPERATOR(pg_catalog.~) '[.]([a-z0-9_]+[.]|")' OR
          resolved_emit COLLATE pg_catalog."C" OPERATOR(pg_catalog.~) '[.]([a-z0-9_]+[.]|")';

ALTER TABLE aim_firing ADD COLUMN version integer;
COMMENT ON COLUMN aim_firing.version IS 'the campaign''s version; NULL if release 1.0 fired it';

-- Either privilege will do.  REFERENCES has no other use on a matrix, and cannot delete profiles.
ALTER POLICY aim_firing_take ON aim_firing
    USING (aim_shows_firings(matrix) AND pg_catalog.has_table_privilege(matrix, 'REFERENCES, DELETE'));
ALTER POLICY aim_firing_lock ON aim_firing
    USING (aim_shows_firings(matrix) AND pg_catalog.has_table_privilege(matrix, 'REFERENCES, DELETE'));

CREATE TABLE aim_withheld (
    LIKE aim_firing INCLUDING COMMENTS,
    reason text NOT NULL,
    PRIMARY KEY (id)
) USING heap;
ALTER TABLE aim_withheld ENABLE ROW LEVEL SECURITY;
CREATE POLICY aim_withheld_see ON aim_withheld FOR SELECT
    USING (aim_shows_firings(matrix));
CREATE POLICY aim_withheld_take ON aim_withheld FOR DELETE
    USING (aim_shows_firings(matrix) AND pg_catalog.has_table_privilege(matrix, 'REFERENCES, DELETE'));
CREATE POLICY aim_withheld_lock ON aim_withheld FOR UPDATE
    USING (aim_shows_firings(matrix) AND pg_catalog.has_table_privilege(matrix, 'REFERENCES, DELETE'))
    WITH CHECK (false);
GRANT SELECT, DELETE, UPDATE (fired_at) ON aim_withheld TO PUBLIC;
COMMENT ON TABLE aim_withheld IS 'what campaigns would have fired, but for shadow mode or a holdout';
COMMENT ON COLUMN aim_withheld.reason IS 'shadow or holdout';

-- See src/campaign/table/history.c.
CREATE TABLE aim_campaign_history (
    matrix regclass,
    name text,
    version integer,
    changed_at timestamptz,
    changed_by name,
    definition jsonb,
    PRIMARY KEY (matrix, name, version, changed_at)
) USING heap;
ALTER TABLE aim_campaign_history ENABLE ROW LEVEL SECURITY;
CREATE POLICY aim_campaign_history_see ON aim_campaign_history FOR SELECT
    USING (pg_catalog.has_table_privilege(matrix, 'TRIGGER') OR
           pg_catalog.pg_has_role('pg_read_all_data', 'USAGE'));
CREATE POLICY aim_campaign_history_prune ON aim_campaign_history FOR DELETE
    USING (pg_catalog.pg_has_role((SELECT c.relowner FROM pg_catalog.pg_class c
                                   WHERE c.oid OPERATOR(pg_catalog.=) matrix::pg_catalog.oid), 'USAGE'));
GRANT SELECT, DELETE ON aim_campaign_history TO PUBLIC;
COMMENT ON TABLE aim_campaign_history IS 'each version and each deletion of a campaign';
COMMENT ON COLUMN aim_campaign_history.matrix IS 'the campaign''s matrix';
COMMENT ON COLUMN aim_campaign_history.name IS 'the campaign''s name';
COMMENT ON COLUMN aim_campaign_history.version IS 'as in aim_campaign and aim_firing';
COMMENT ON COLUMN aim_campaign_history.changed_at IS 'the wall clock at the change';
COMMENT ON COLUMN aim_campaign_history.changed_by IS 'the role that made the change';
COMMENT ON COLUMN aim_campaign_history.definition IS
    'the other columns that users write; NULL for a deletion';

CREATE FUNCTION aim_record_campaign() RETURNS trigger AS 'MODULE_PATHNAME' LANGUAGE C;
COMMENT ON FUNCTION aim_record_campaign IS 'internal: writes aim_campaign_history';
CREATE TRIGGER aim_record_row AFTER INSERT OR UPDATE OR DELETE ON aim_campaign
    FOR EACH ROW EXECUTE FUNCTION aim_record_campaign();
CREATE TRIGGER aim_record_truncate BEFORE TRUNCATE ON aim_campaign
    FOR EACH STATEMENT EXECUTE FUNCTION aim_record_campaign();
CREATE TRIGGER aim_owner_fence BEFORE TRUNCATE ON aim_withheld
    FOR EACH STATEMENT EXECUTE FUNCTION aim_fence();
CREATE TRIGGER aim_owner_fence BEFORE TRUNCATE ON aim_campaign_history
    FOR EACH STATEMENT EXECUTE FUNCTION aim_fence();
ALTER TABLE aim_campaign
    ENABLE ALWAYS TRIGGER aim_record_row,
    ENABLE ALWAYS TRIGGER aim_record_truncate;
ALTER TABLE aim_withheld ENABLE ALWAYS TRIGGER aim_owner_fence;
ALTER TABLE aim_campaign_history ENABLE ALWAYS TRIGGER aim_owner_fence;

CREATE FUNCTION aim_record_all_campaigns() RETURNS void AS 'MODULE_PATHNAME' LANGUAGE C;
SELECT aim_record_all_campaigns();
DROP FUNCTION aim_record_all_campaigns();

-- See src/expr/subquery.c.  No SQL can call it.
CREATE FUNCTION aim_subquery(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE PARALLEL UNSAFE;
COMMENT ON FUNCTION aim_subquery IS 'internal: runs a subquery of a campaign';

CREATE FUNCTION aim_decide(
    event anyelement, features regclass[] DEFAULT NULL, dry_run boolean DEFAULT false,
    OUT campaign text, OUT reward jsonb, OUT score numeric, OUT fired text[], OUT features jsonb,
    OUT repeated boolean)
    AS 'MODULE_PATHNAME', 'aim_decide_row' LANGUAGE C VOLATILE PARALLEL UNSAFE;
CREATE FUNCTION aim_decide(
    source regclass, event jsonb, features regclass[] DEFAULT NULL, dry_run boolean DEFAULT false,
    OUT campaign text, OUT reward jsonb, OUT score numeric, OUT fired text[], OUT features jsonb,
    OUT repeated boolean)
    AS 'MODULE_PATHNAME', 'aim_decide_json' LANGUAGE C VOLATILE PARALLEL UNSAFE;

-- Untyped literals and parameters fit both of those.  The parser then prefers text, so this one
-- takes such calls.
CREATE FUNCTION aim_decide(
    source text, event text, features text DEFAULT NULL, dry_run boolean DEFAULT false,
    OUT campaign text, OUT reward jsonb, OUT score numeric, OUT fired text[], OUT features jsonb,
    OUT repeated boolean)
    AS 'MODULE_PATHNAME', 'aim_decide_text' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION aim_decide(anyelement, regclass[], boolean) IS
    'insert one row into its source, and return the decision of the campaigns';
COMMENT ON FUNCTION aim_decide(regclass, jsonb, regclass[], boolean) IS
    'insert one JSON event into a source, and return the decision of the campaigns';
COMMENT ON FUNCTION aim_decide(text, text, text, boolean) IS
    'the same, for arguments that are given without a type';

--
-- Functions that gain arguments.  Each gets the privileges of the one that it replaces.
--

DO $$
DECLARE
    callers text := (
        SELECT pg_catalog.string_agg(DISTINCT pg_catalog.pg_describe_object(classid, objid, 0), ', ')
        FROM pg_catalog.pg_depend
        WHERE refclassid = 'pg_catalog.pg_proc'::pg_catalog.regclass::pg_catalog.oid
              AND refobjid = ANY ('{aim_create_matrix, aim_add_attribute, aim_backfill, aim_backtest,
                                    aim_replay, aim_explain}'::pg_catalog.regproc[]::pg_catalog.oid[]));
BEGIN
    IF callers IS NOT NULL THEN
        RAISE dependent_objects_still_exist USING
            MESSAGE = 'cannot update extension "aim" while other objects call functions that it replaces',
            DETAIL = pg_catalog.format('They are called by: %s.', callers),
            HINT = 'Drop those views or functions, and create them again after the update.';
    END IF;
END
$$;

ALTER FUNCTION aim_create_matrix RENAME TO aim_old_create_matrix;
ALTER FUNCTION aim_add_attribute RENAME TO aim_old_add_attribute;
ALTER FUNCTION aim_backfill RENAME TO aim_old_backfill;
ALTER FUNCTION aim_backtest RENAME TO aim_old_backtest;
ALTER FUNCTION aim_replay RENAME TO aim_old_replay;
ALTER FUNCTION aim_explain RENAME TO aim_old_explain;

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
    shards int DEFAULT 16,
    lateness interval DEFAULT NULL,
    follow text DEFAULT NULL,
    async boolean DEFAULT false,
    reorder interval DEFAULT NULL
) RETURNS regclass
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_add_attribute(
    matrix regclass,
    name text,
    expression text,
    over aim_window DEFAULT NULL,
    history regclass DEFAULT NULL,
    if_not_exists boolean DEFAULT false,
    replace boolean DEFAULT false
) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_backfill(matrix regclass, history regclass, keys text DEFAULT NULL)
    RETURNS bigint
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_backtest(matrix regclass, campaign text, history regclass,
                             histories jsonb DEFAULT NULL)
    RETURNS SETOF aim_firing
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_replay(matrix regclass, history regclass, histories jsonb DEFAULT NULL,
                           with_matrices regclass[] DEFAULT NULL)
    RETURNS TABLE (event jsonb, old jsonb, new jsonb)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;

CREATE FUNCTION aim_explain(matrix regclass, campaign text, key jsonb DEFAULT NULL,
                            event jsonb DEFAULT NULL)
    RETURNS TABLE (kind text, predicate text, value text, holds boolean, indexed boolean)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE ROWS 10;

DO $$
DECLARE
    change text;
BEGIN
    FOR change IN
        WITH grants AS (
            SELECT name, a.grantee, pg_catalog.bool_or(p.oid = old) AS had,
                   pg_catalog.bool_or(p.oid = new) AS has
            FROM (VALUES ('create_matrix'), ('add_attribute'), ('backfill'), ('backtest'),
                         ('replay'), ('explain')) f (name),
                 CAST(pg_catalog.concat('aim_old_', name) AS pg_catalog.regproc) old,
                 CAST(pg_catalog.concat('aim_', name) AS pg_catalog.regproc) new,
                 pg_catalog.pg_proc p,
                 pg_catalog.aclexplode(COALESCE(p.proacl, pg_catalog.acldefault('f', p.proowner))) a
            WHERE p.oid IN (old, new) AND a.grantee <> p.proowner
            GROUP BY name, a.grantee)
        SELECT pg_catalog.format(CASE WHEN had THEN 'GRANT ALL ON FUNCTION aim_%s TO %s'
                                      ELSE 'REVOKE ALL ON FUNCTION aim_%s FROM %s' END,
                                 name, COALESCE(NULLIF(grantee, 0)::pg_catalog.regrole::text, 'PUBLIC'))
        FROM grants WHERE had <> has
    LOOP
        EXECUTE change;
    END LOOP;
END
$$;

DROP FUNCTION aim_old_create_matrix, aim_old_add_attribute, aim_old_backfill, aim_old_backtest,
    aim_old_replay, aim_old_explain;

COMMENT ON FUNCTION aim_create_matrix IS 'create a matrix: one live profile per key of a source';
COMMENT ON FUNCTION aim_add_attribute IS 'add an aggregate over a window, or a formula, to a matrix';
COMMENT ON FUNCTION aim_backfill IS 'rebuild the profiles of a matrix from a table of events';
COMMENT ON FUNCTION aim_backtest IS 'what a campaign would have fired for a table of events';
COMMENT ON FUNCTION aim_explain IS 'how each part of a campaign stands for one profile or event';
COMMENT ON FUNCTION aim_replay IS 'each of a table of events, with its profile before and after';

--
-- Dumps.  See src/dump/dump_table.c.
--

CREATE FUNCTION aim_dump_handler(internal) RETURNS table_am_handler
    AS 'MODULE_PATHNAME' LANGUAGE C;
CREATE ACCESS METHOD aim_dump TYPE TABLE HANDLER aim_dump_handler;
CREATE TABLE aim_dump (relation text NOT NULL, fields text[] NOT NULL)
    USING aim_dump WITH (parallel_workers = 0);
GRANT SELECT, INSERT ON aim_dump TO PUBLIC;

-- No function takes a table off this list, short of taking it out of the extension.
UPDATE pg_catalog.pg_extension SET extconfig = NULL, extcondition = NULL WHERE extname = 'aim';
SELECT pg_catalog.pg_extension_config_dump('aim_dump', '');

COMMENT ON TABLE aim_dump IS 'internal: how pg_dump reads and restores campaigns and firings';
COMMENT ON ACCESS METHOD aim_dump IS 'internal: see the table aim_dump';
COMMENT ON FUNCTION aim_dump_handler IS 'internal: the aim_dump access method';

--
-- Views that gain columns.  Each is replaced in place, so that its grants and the views on it stay.
--

ALTER FUNCTION aim_matrix_statistics RENAME TO aim_old_matrix_statistics;
CREATE FUNCTION aim_matrix_statistics(regclass)
    RETURNS TABLE (profiles bigint, memory_bytes bigint, events bigint, late_events bigint,
                   skipped_events bigint, dirty_profiles bigint, log_bytes bigint,
                   last_flush_at timestamptz, free_bytes bigint, last_check_ms float8,
                   cached_profiles bigint, largest_profile_bytes bigint, queued_events bigint,
                   queue_lag interval, unreachable_nodes int, cache_misses bigint)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE ROWS 1;
CREATE FUNCTION aim_firing_statistics(regclass) RETURNS TABLE (waiting bigint, oldest_at timestamptz)
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL UNSAFE ROWS 1;

-- The planner removes the outer join unless a query uses it.  See src/inspect/waiting.c.
CREATE OR REPLACE VIEW aim_stat_matrices AS
    SELECT matrix, s.profiles, s.memory_bytes, s.events, s.late_events, s.skipped_events,
           s.dirty_profiles, s.log_bytes, s.last_flush_at, s.free_bytes, s.last_check_ms,
           s.cached_profiles, s.largest_profile_bytes, s.queued_events, s.queue_lag,
           f.waiting_firings, f.oldest_firing_at, s.unreachable_nodes, s.cache_misses
    FROM aim_matrix_oids() matrix CROSS JOIN aim_matrix_statistics(matrix) s
         LEFT JOIN LATERAL (SELECT pg_catalog.sum(waiting)::bigint AS waiting_firings,
                                   pg_catalog.min(oldest_at) AS oldest_firing_at
                            FROM aim_firing_statistics(matrix)) f ON true;
DROP FUNCTION aim_old_matrix_statistics;

COMMENT ON FUNCTION aim_matrix_statistics IS 'internal: see aim_stat_matrices';
COMMENT ON FUNCTION aim_firing_statistics IS 'internal: see aim_stat_matrices';
COMMENT ON COLUMN aim_stat_matrices.profiles IS
    'in memory or not, with idle ones that are yet to be freed';
COMMENT ON COLUMN aim_stat_matrices.cached_profiles IS 'of the profiles, those in memory';
COMMENT ON COLUMN aim_stat_matrices.largest_profile_bytes IS
    'what the largest profile counts toward aim.max_profile_size';
COMMENT ON COLUMN aim_stat_matrices.queued_events IS 'committed and yet to be applied, with held ones';
COMMENT ON COLUMN aim_stat_matrices.queue_lag IS 'how long the oldest of those has waited';
COMMENT ON COLUMN aim_stat_matrices.waiting_firings IS 'its rows in aim_firing, here and on its nodes';
COMMENT ON COLUMN aim_stat_matrices.oldest_firing_at IS 'the earliest fired_at of those';
COMMENT ON COLUMN aim_stat_matrices.unreachable_nodes IS
    'nodes that have not answered, and are left out of the totals';
COMMENT ON COLUMN aim_stat_matrices.cache_misses IS
    'how often a writer has had to look for a profile in the tables';
COMMENT ON COLUMN aim_stat_matrices.skipped_events IS
    'with a NULL key, a bad time or a repeated id, or queued ones that failed';

ALTER FUNCTION aim_campaign_statistics RENAME TO aim_old_campaign_statistics;

CREATE FUNCTION aim_campaign_statistics(regclass)
    RETURNS TABLE (campaign text, matches bigint, firings bigint, errors bigint, last_error text,
                   unchecked bigint, unreachable_nodes int)
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE STRICT PARALLEL UNSAFE ROWS 100;

CREATE OR REPLACE VIEW aim_stat_campaigns AS
    SELECT matrix, s.* FROM aim_matrix_oids() matrix, aim_campaign_statistics(matrix) s;

DROP FUNCTION aim_old_campaign_statistics;

COMMENT ON FUNCTION aim_campaign_statistics IS 'internal: see aim_stat_campaigns';
COMMENT ON COLUMN aim_stat_campaigns.unchecked IS
    'how often it was not checked, since an event came too late for a window that it names';
COMMENT ON COLUMN aim_stat_campaigns.unreachable_nodes IS
    'nodes that have not answered, and are left out of the totals';

ALTER FUNCTION aim_describe_matrix RENAME TO aim_old_describe_matrix;

CREATE FUNCTION aim_describe_matrix(regclass)
    RETURNS TABLE (source regclass, key text, event_time text, time_zone text, filter text,
                   dimension regclass, clock text, max_ahead interval, on_bad_time text,
                   idle_ttl interval, event_id text, event_id_ttl interval, lateness interval,
                   follow text, async boolean, reorder interval)
    AS 'MODULE_PATHNAME' LANGUAGE C STABLE STRICT PARALLEL RESTRICTED ROWS 1;

CREATE OR REPLACE VIEW aim_matrices AS
    SELECT matrix, d.source, d.key, d.event_time, d.time_zone, d.filter, d.dimension, d.clock,
           d.max_ahead, d.on_bad_time, d.idle_ttl, d.event_id, d.event_id_ttl, s.*, d.lateness,
           d.follow, d.async, d.reorder
    FROM aim_matrix_oids() matrix, aim_describe_matrix(matrix) d,
         LATERAL (SELECT pg_catalog.array_agg(DISTINCT server) AS servers,
                         pg_catalog.max(shard) + 1 AS shards
                  FROM aim_describe_shards(matrix, false)) s;

DROP FUNCTION aim_old_describe_matrix;

COMMENT ON FUNCTION aim_describe_matrix IS 'internal: see aim_matrices';
COMMENT ON COLUMN aim_matrices.lateness IS
    'how late an event can be and still be judged; NULL for ten windows, and at most an hour';
COMMENT ON COLUMN aim_matrices.follow IS
    'changes: updates and deletions correct it; inserts: they are ignored; NULL: updates are refused';
COMMENT ON COLUMN aim_matrices.async IS 'writers only queue their events, and a worker applies them';
COMMENT ON COLUMN aim_matrices.reorder IS 'how long events are held, to be applied in time order';

--
-- The progress of long calls.  src/extension/progress.c has these numbers.
--

CREATE VIEW aim_stat_progress AS
    SELECT p.pid, p.param14::pg_catalog.oid::pg_catalog.regclass AS matrix,
           (ARRAY['aim_backfill', 'history', 'aim_backtest', 'aim_replay',
                  'aim_add_attribute_concurrently', 'aim_verify', 'aim_rebalance',
                  'aim_catch_up'])[p.param20] AS command,
           (ARRAY['initializing', 'reading history', 'applying events', 'listing keys',
                  'filling keys', 'adding column', 'checking memory', 'comparing with tables',
                  'comparing with source', 'checking nodes', 'waiting for readers',
                  'removing old copies', 'moving shards', 'waiting for worker'])[p.param15 + 1] AS phase,
           p.param18 AS done, NULLIF(p.param19, -1) AS total
    FROM pg_catalog.pg_stat_get_progress_info('COPY') p
         JOIN pg_catalog.pg_database d ON d.oid = p.datid
    WHERE d.datname = pg_catalog.current_database() AND p.param20 <> 0;
GRANT SELECT ON aim_stat_progress TO PUBLIC;

COMMENT ON VIEW aim_stat_progress IS 'how far each long call in this database has come';
COMMENT ON COLUMN aim_stat_progress.pid IS 'the process that runs it, as in pg_stat_activity';
COMMENT ON COLUMN aim_stat_progress.matrix IS 'the matrix that it was called for';
COMMENT ON COLUMN aim_stat_progress.command IS
    'the function or procedure; history for any other command that fills a matrix from a table';
COMMENT ON COLUMN aim_stat_progress.phase IS 'what it is doing';
COMMENT ON COLUMN aim_stat_progress.done IS 'the rows, events, keys, profiles or shards of this phase so far';
COMMENT ON COLUMN aim_stat_progress.total IS 'how many of those there are; NULL if that is not known';

--
-- What triggers, policies and views call must not depend on default privileges.  Those still govern
-- the functions that a role calls by itself.
--

CREATE FUNCTION aim_refers_to_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
ALTER FUNCTION aim_refers_to SUPPORT aim_refers_to_support;
COMMENT ON FUNCTION aim_refers_to_support IS 'internal: planner support for aim_refers_to';

GRANT USAGE ON TYPE aim_window, aim_state TO PUBLIC;
GRANT EXECUTE ON FUNCTION
    aim_refers_to, aim_relay, aim_tie, aim_feed, aim_fence, aim_now, aim_shows_firings, aim_key_hash,
    aim_track, aim_subquery,
    aim_window_eq, aim_window_ne, aim_window_lt, aim_window_le, aim_window_gt, aim_window_ge,
    aim_window_cmp, aim_window_hash,
    aim_matrix_oids, aim_describe_matrix, aim_describe_attributes, aim_describe_indexes,
    aim_describe_shards, aim_matrix_statistics, aim_campaign_statistics, aim_firing_statistics
    TO PUBLIC;

--
-- Existing matrices
--

CREATE FUNCTION aim_migrate() RETURNS void AS 'MODULE_PATHNAME' LANGUAGE C;
SELECT aim_migrate();
DROP FUNCTION aim_migrate();

--
-- Starting the timers without preloading.  See src/worker/autostart.c.
--

CREATE FUNCTION aim_autostart_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION aim_autostart(id bigint) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE SUPPORT aim_autostart_support;

-- These stay empty.  The planner loads the library to simplify their predicates.
CREATE INDEX aim_campaign_autostart_idx ON aim_campaign (id) WHERE aim_autostart(id);
CREATE INDEX aim_firing_autostart_idx ON aim_firing (id) WHERE aim_autostart(id);

-- An error here would refuse the login, also one from a library that cannot be loaded.  So this is
-- not written in C.  The query is for the library's hook at its end.
CREATE FUNCTION aim_autostart_login() RETURNS event_trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '1ms'
AS $$
BEGIN
    LOAD 'MODULE_PATHNAME';
    PERFORM;
EXCEPTION WHEN OTHERS THEN
    NULL;
END
$$;

COMMENT ON FUNCTION aim_autostart_support IS 'internal: planner support for aim_autostart';
COMMENT ON FUNCTION aim_autostart IS 'internal: has a query start the timers';
COMMENT ON FUNCTION aim_autostart_login IS 'internal: has a login start the timers';
COMMENT ON INDEX aim_campaign_autostart_idx IS 'internal: has a query start the timers';
COMMENT ON INDEX aim_firing_autostart_idx IS 'internal: has a query start the timers';

-- The server takes a snapshot for a login trigger, and a hot standby cannot take a serializable one.
DO $$
BEGIN
    IF pg_catalog.current_setting('server_version_num')::int >= 170000 AND
       pg_catalog.current_setting('default_transaction_isolation') <> 'serializable' THEN
        CREATE EVENT TRIGGER aim_at_login ON login EXECUTE FUNCTION aim_autostart_login();
        ALTER EVENT TRIGGER aim_at_login ENABLE ALWAYS;
        COMMENT ON EVENT TRIGGER aim_at_login IS 'internal: has a login start the timers';
    END IF;
END
$$;

CREATE FUNCTION aim_autostart_installed() RETURNS void AS 'MODULE_PATHNAME' LANGUAGE C;
SELECT aim_autostart_installed();
DROP FUNCTION aim_autostart_installed();

--
-- Asynchronous shards
--

ALTER TABLE aim_node ADD COLUMN last_batch bigint NOT NULL DEFAULT 0;
ALTER TABLE aim_share ADD COLUMN coordinator bigint[];

-- See src/distributed/remote/campaign_trigger.c.  The first comes after aim_check_row.
CREATE TRIGGER aim_fetch_row BEFORE UPDATE OR DELETE ON aim_campaign
    FOR EACH ROW WHEN (OLD.emit IS NOT NULL) EXECUTE FUNCTION aim_send_campaigns();
CREATE TRIGGER aim_fetch_truncate BEFORE TRUNCATE ON aim_campaign
    FOR EACH STATEMENT EXECUTE FUNCTION aim_send_campaigns();
ALTER TABLE aim_campaign
    ENABLE ALWAYS TRIGGER aim_fetch_row,
    ENABLE ALWAYS TRIGGER aim_fetch_truncate;

CREATE FUNCTION aim_adopt_nodes(matrix regclass) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE C VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION aim_adopt_nodes IS 'have the nodes of a matrix serve this copy of their coordinator';
