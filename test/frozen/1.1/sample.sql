--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: aim; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS aim WITH SCHEMA public;


--
-- Name: mood; Type: TYPE; Schema: public; Owner: frozen
--

CREATE TYPE public.mood AS ENUM (
    'calm',
    'keen',
    'tired'
);


ALTER TYPE public.mood OWNER TO frozen;

--
-- Name: act(public.aim_firing); Type: FUNCTION; Schema: public; Owner: frozen
--

CREATE FUNCTION public.act(public.aim_firing) RETURNS void
    LANGUAGE sql
    AS $_$INSERT INTO public.acted VALUES ($1.key)$_$;


ALTER FUNCTION public.act(public.aim_firing) OWNER TO frozen;

--
-- Name: differ(text, text); Type: FUNCTION; Schema: public; Owner: frozen
--

CREATE FUNCTION public.differ(one text, other text, OUT boolean) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
BEGIN
    EXECUTE format('SELECT EXISTS (((%1$s) EXCEPT ALL (%2$s)) UNION ALL ((%2$s) EXCEPT ALL (%1$s)))', one, other)
        INTO $3;
END $_$;


ALTER FUNCTION public.differ(one text, other text, OUT boolean) OWNER TO frozen;

--
-- Name: due_firings(); Type: FUNCTION; Schema: public; Owner: frozen
--

CREATE FUNCTION public.due_firings() RETURNS TABLE(campaign text, event integer)
    LANGUAGE plpgsql
    AS $$
DECLARE
    e record;
    marks timestamptz[];
    mark timestamptz;
    days int;
BEGIN
    FOREACH campaign IN ARRAY '{tumbling,sliding,stepwise,lifetime}'::text[] LOOP
        marks := '{}';
        FOR e IN SELECT seq, k, max(ts) OVER (PARTITION BY k ORDER BY seq) AS r FROM history ORDER BY seq LOOP
            mark := marks[e.k];
            days := (e.r AT TIME ZONE 'Europe/Zurich')::date - (mark AT TIME ZONE 'Europe/Zurich')::date;
            CONTINUE WHEN mark IS NOT NULL AND (campaign = 'lifetime' OR
                                                campaign = 'tumbling' AND days = 0 OR
                                                campaign = 'stepwise' AND days < 3 OR
                                                campaign = 'sliding' AND e.r - mark < '50 hours');
            marks[e.k] := e.r;
            event := e.seq;
            RETURN NEXT;
        END LOOP;
    END LOOP;
    RETURN QUERY SELECT 'budget', seq FROM history WHERE seq % 20 = 0 AND seq <= 8 * 20
                 UNION ALL SELECT 'ninth', seq FROM ranked WHERE arrival % 9 = 0
                 UNION ALL SELECT 'seven', seq FROM ranked WHERE arrival % 7 = 0
                 UNION ALL SELECT 'absent', 118 FROM progress WHERE sent >= 200
                 UNION ALL SELECT 'ended', NULL FROM progress, generate_series(0, 2) WHERE sent >= 200
                 UNION ALL SELECT 'crossed', seq FROM ranked WHERE arrival % 8 = 4
                 UNION ALL SELECT 'late', seq FROM history WHERE seq % 7 = 0
                 UNION ALL SELECT 'grouped', seq FROM ranked WHERE arrival = 3;
END $$;


ALTER FUNCTION public.due_firings() OWNER TO frozen;

--
-- Name: faults(); Type: FUNCTION; Schema: public; Owner: frozen
--

CREATE FUNCTION public.faults() RETURNS SETOF text
    LANGUAGE plpgsql
    AS $_$
DECLARE
    a record;
    nright int;
BEGIN
    FOR a IN TABLE attributes LOOP
        EXECUTE format('SELECT count(*) FROM everything m, LATERAL (SELECT %s FROM ranked WHERE k = m.k AND %s) p (x)
                        WHERE %I IS NOT DISTINCT FROM x OR %s', a.plain, a.covers, a.name,
                       coalesce('abs(' || a.name || ' - x) <= abs(x) * ' || a.tolerance, 'false'))
            INTO nright;
        RETURN QUERY SELECT a.name WHERE nright <> 3;
    END LOOP;
    FOR a IN SELECT name, 'TABLE ' || name AS actual, plain FROM matrices UNION ALL VALUES
        ('formula', 'SELECT k, formula FROM everything', 'SELECT k, sum(cost) / count(*) FROM history GROUP BY k'),
        ('index', 'SELECT m.k FROM history, LATERAL (SELECT k FROM everything WHERE last_life = cost
                                                     AND count_life > 0 OFFSET 0) m',
         'SELECT r.k FROM history JOIN ranked r USING (cost) WHERE recency = 1'),
        ('crowd', 'SELECT abs(n - 20000) < 1000 FROM crowd', 'SELECT true'),
        ('firings', $q$SELECT campaign, (event->'seq')::int FROM aim_firing WHERE campaign <> 'timer'$q$,
         'SELECT * FROM due_firings()'),
        ('big', 'SELECT total FROM big',
         'SELECT sum(x) FROM progress, generate_series(greatest(sent * 50 - 4499, 1), sent * 50) x'),
        ('corrected', 'SELECT k, total, top FROM corrected', 'SELECT k, sum(cost), max(cost) FROM entries GROUP BY k'),
        ('measures', $q$SELECT attributes->>'label', (attributes->'cost')::numeric FROM aim_firing
                        WHERE campaign = 'seven'$q$,
         'SELECT min(label) FILTER (WHERE arrival % 7 = 1), sum(cost) FILTER (WHERE arrival % 7 <> 1)
          FROM ranked GROUP BY k, (arrival - 1) / 7 HAVING count(*) = 7'),
        ('withheld', $q$SELECT (event->'seq')::int FROM aim_withheld$q$, 'SELECT seq FROM ranked WHERE arrival % 10 = 0'),
        ('versions', $q$SELECT version, definition->>'condition' FROM aim_campaign_history WHERE name = 'grouped'$q$,
         $q$VALUES (1, 'n >= 2'), (2, 'n >= 3')$q$),
        ('answers', 'SELECT id, campaign, reward, score, repeated FROM progress, generate_series(1, sent) id,
                            aim_decide(ROW(id)::charges, dry_run => true)',
         $q$SELECT seq, 'odd', '"decline"'::jsonb, 1.5, true FROM history WHERE seq % 2 = 1
            UNION ALL SELECT seq, NULL, NULL, 0, true FROM history WHERE seq % 2 = 0$q$),
        ('actions', 'TABLE acted', $q$SELECT key FROM aim_firing WHERE reward = '{"off": 5}'$q$)
    LOOP
        RETURN QUERY SELECT a.name WHERE differ(a.actual, a.plain);
    END LOOP;
    IF sent > 120 FROM progress THEN
        PERFORM aim_catch_up('queued');
        RETURN QUERY SELECT 'queued' WHERE differ('SELECT label, total, latest FROM queued',
            'SELECT label, sum(wide), (array_agg(mood ORDER BY ts DESC))[1] FROM history GROUP BY label');
    END IF;
    FOR a IN TABLE states LOOP
        RETURN QUERY SELECT format('state of %s over %s', a.function, a.over)
        WHERE aim_state_value(a.state, '-infinity') IS DISTINCT FROM
              (SELECT aim_state_value(aim_state_agg(a.function, cost, ts, a.over, 'Europe/Zurich' ORDER BY seq),
                                      '-infinity') FROM history WHERE seq <= 120);
    END LOOP;
END $_$;


ALTER FUNCTION public.faults() OWNER TO frozen;

--
-- Name: most_frequent(text[], integer); Type: FUNCTION; Schema: public; Owner: frozen
--

CREATE FUNCTION public.most_frequent(inputs text[], k integer) RETURNS text[]
    LANGUAGE sql
    AS $$
    SELECT ARRAY(SELECT x FROM unnest(inputs) x GROUP BY x ORDER BY count(*) DESC, x LIMIT k)
$$;


ALTER FUNCTION public.most_frequent(inputs text[], k integer) OWNER TO frozen;

--
-- Name: send(integer); Type: PROCEDURE; Schema: public; Owner: frozen
--

CREATE PROCEDURE public.send(IN up_to integer)
    LANGUAGE plpgsql
    AS $$
DECLARE
    before int := sent FROM public.progress;
BEGIN
    UPDATE public.progress SET sent = up_to;
    INSERT INTO public.events SELECT * FROM public.history WHERE seq > before ORDER BY seq;
    INSERT INTO public.ticks SELECT generate_series(before * 50 + 1, up_to * 50);
    INSERT INTO public.charges SELECT generate_series(before + 1, up_to);
    INSERT INTO public.entries SELECT seq, ts, k, cost FROM public.history WHERE seq > before;
    UPDATE public.entries SET cost = cost / 2, k = seq % 2 WHERE seq % 9 = up_to % 9;
    DELETE FROM public.entries WHERE seq % 17 = up_to % 17;
END $$;


ALTER PROCEDURE public.send(IN up_to integer) OWNER TO frozen;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: acted; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.acted (
    key jsonb
);


ALTER TABLE public.acted OWNER TO frozen;

--
-- Name: aggregates; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.aggregates (
    name text,
    expression text,
    plain text,
    tolerance double precision,
    windows text[]
);


ALTER TABLE public.aggregates OWNER TO frozen;

--
-- Name: windows; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.windows (
    name text,
    over public.aim_window,
    covers text
);


ALTER TABLE public.windows OWNER TO frozen;

--
-- Name: attributes; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.attributes AS
 SELECT ((a.name || '_'::text) || w.name) AS name,
    a.expression,
    w.over,
    a.plain,
    w.covers,
    a.tolerance
   FROM (public.aggregates a
     JOIN public.windows w ON ((w.name = ANY (a.windows))));


ALTER TABLE public.attributes OWNER TO frozen;

SET default_table_access_method = aim_stream;

--
-- Name: ticks; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.ticks (
    x integer
);


ALTER TABLE public.ticks OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: big; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.big (
    last_event_at timestamp with time zone,
    total bigint
);

ALTER TABLE ONLY public.big REPLICA IDENTITY FULL;


ALTER TABLE public.big OWNER TO frozen;

--
-- Name: TABLE big; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.big IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN big.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.big.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN big.total; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.big.total IS 'sum(...) over last 4500 events; see aim_attributes';


--
-- Name: big_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.big_aim_definition AS
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 3, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, false]], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["sum", "last 4500 events", 1, 0, 0, 852103162797048, 1, 2]], "event_time": false, "next_input": 2, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.x)] AS expressions
   FROM ONLY public.ticks event
  WHERE false;


ALTER TABLE public.big_aim_definition OWNER TO frozen;

--
-- Name: VIEW big_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.big_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: big_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.big_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.big_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.big_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.big_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.big_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.big_aim_log OWNER TO frozen;

--
-- Name: TABLE big_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.big_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: big_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.big_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.big_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.big_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.big_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.big_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.big_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.big_aim_state OWNER TO frozen;

--
-- Name: TABLE big_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.big_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: big_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.big_stored (
    last_event_at timestamp with time zone,
    total bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.big_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE big_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.big_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_stream;

--
-- Name: charges; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.charges (
    id integer
);


ALTER TABLE public.charges OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: charged; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.charged (
    last_event_at timestamp with time zone
);

ALTER TABLE ONLY public.charged REPLICA IDENTITY FULL;


ALTER TABLE public.charged OWNER TO frozen;

--
-- Name: TABLE charged; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.charged IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN charged.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.charged.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: charged_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.charged_aim_definition AS
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 4, "sets": [], "words": 5, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, true]], "shards": 0, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [], "event_time": false, "next_input": 2, "reorder_us": -1, "retentions": [], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 2, "event_id_ttl_us": 27993600000000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.id)] AS expressions
   FROM ONLY public.charges event
  WHERE false;


ALTER TABLE public.charged_aim_definition OWNER TO frozen;

--
-- Name: VIEW charged_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.charged_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: charged_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.charged_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.charged_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.charged_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.charged_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.charged_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.charged_aim_log OWNER TO frozen;

--
-- Name: TABLE charged_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.charged_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: charged_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.charged_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.charged_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.charged_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.charged_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.charged_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.charged_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.charged_aim_state OWNER TO frozen;

--
-- Name: TABLE charged_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.charged_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: charged_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.charged_stored (
    last_event_at timestamp with time zone
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.charged_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE charged_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.charged_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_stream;

--
-- Name: events; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.events (
    seq integer,
    ts timestamp with time zone,
    k integer,
    i integer,
    big bigint,
    cost numeric(10,2),
    wide numeric,
    f double precision,
    r real,
    span interval,
    day date,
    hour time with time zone,
    label text,
    id uuid,
    raw bytea,
    mood public.mood
);


ALTER TABLE public.events OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: closing; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.closing (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.closing REPLICA IDENTITY FULL;


ALTER TABLE public.closing OWNER TO frozen;

--
-- Name: TABLE closing; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.closing IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN closing.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.closing.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN closing.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.closing.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: closing_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.closing_aim_definition AS
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 852103162628558, 1, 0]], "event_time": true, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.closing_aim_definition OWNER TO frozen;

--
-- Name: VIEW closing_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.closing_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: closing_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.closing_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.closing_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.closing_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.closing_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.closing_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.closing_aim_log OWNER TO frozen;

--
-- Name: TABLE closing_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.closing_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: closing_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.closing_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.closing_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.closing_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.closing_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.closing_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.closing_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.closing_aim_state OWNER TO frozen;

--
-- Name: TABLE closing_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.closing_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: closing_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.closing_stored (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.closing_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE closing_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.closing_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = heap;

--
-- Name: entries; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.entries (
    seq integer,
    ts timestamp with time zone,
    k integer,
    cost numeric(10,2)
);


ALTER TABLE public.entries OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: corrected; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.corrected (
    k integer,
    last_event_at timestamp with time zone,
    total numeric,
    top numeric(10,2)
);

ALTER TABLE ONLY public.corrected REPLICA IDENTITY FULL;


ALTER TABLE public.corrected OWNER TO frozen;

--
-- Name: TABLE corrected; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.corrected IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN corrected.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.corrected.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN corrected.total; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.corrected.total IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN corrected.top; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.corrected.top IS 'max(...) over sliding 365 days; see aim_attributes';


--
-- Name: corrected_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.corrected_aim_definition AS
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 4, "sets": [], "words": 4, "filter": false, "follow": 2, "format": 2, "inputs": [[1, 0, false]], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["sum", "lifetime", 1, 0, 1, -9223372036854775808, 1, 0], ["max", "sliding 365 days", 1, 0, 2, -9223372036854775808, 3, 2]], "event_time": true, "next_input": 2, "reorder_us": -1, "retentions": [0, 3], "event_clock": true, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.ts), public.aim_refers_to(event.cost)] AS expressions
   FROM ONLY public.entries event
  WHERE false;


ALTER TABLE public.corrected_aim_definition OWNER TO frozen;

--
-- Name: VIEW corrected_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.corrected_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: corrected_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.corrected_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.corrected_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.corrected_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.corrected_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.corrected_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.corrected_aim_log OWNER TO frozen;

--
-- Name: TABLE corrected_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.corrected_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: corrected_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.corrected_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.corrected_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.corrected_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.corrected_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.corrected_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.corrected_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.corrected_aim_state OWNER TO frozen;

--
-- Name: TABLE corrected_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.corrected_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: corrected_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.corrected_stored (
    k integer,
    last_event_at timestamp with time zone,
    total numeric,
    top numeric(10,2)
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.corrected_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE corrected_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.corrected_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_stream;

--
-- Name: numbers; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.numbers (
    x integer
);


ALTER TABLE public.numbers OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: crowd; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.crowd (
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.crowd REPLICA IDENTITY FULL;


ALTER TABLE public.crowd OWNER TO frozen;

--
-- Name: TABLE crowd; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.crowd IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN crowd.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.crowd.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN crowd.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.crowd.n IS 'approx_count_distinct(...) over lifetime; see aim_attributes';


--
-- Name: crowd_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.crowd_aim_definition AS
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 3, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, false]], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["approx_count_distinct", "lifetime", 1, 0, 0, 852103162649496, 1, 2]], "event_time": false, "next_input": 2, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.x)] AS expressions
   FROM ONLY public.numbers event
  WHERE false;


ALTER TABLE public.crowd_aim_definition OWNER TO frozen;

--
-- Name: VIEW crowd_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.crowd_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: crowd_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.crowd_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.crowd_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.crowd_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.crowd_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.crowd_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.crowd_aim_log OWNER TO frozen;

--
-- Name: TABLE crowd_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.crowd_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: crowd_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.crowd_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.crowd_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.crowd_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.crowd_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.crowd_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.crowd_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.crowd_aim_state OWNER TO frozen;

--
-- Name: TABLE crowd_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.crowd_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: crowd_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.crowd_stored (
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.crowd_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE crowd_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.crowd_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_matrix;

--
-- Name: cubed; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.cubed (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.cubed REPLICA IDENTITY FULL;


ALTER TABLE public.cubed OWNER TO frozen;

--
-- Name: TABLE cubed; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.cubed IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN cubed.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.cubed.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN cubed.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.cubed.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: cubed_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.cubed_aim_definition AS
 SELECT '{"uid": 0, "keys": 2, "kind": 0, "refs": 2, "sets": [0, 1, 2, 3], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, -9223372036854775808, 1, 0]], "event_time": true, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.label), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.cubed_aim_definition OWNER TO frozen;

--
-- Name: VIEW cubed_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.cubed_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: cubed_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.cubed_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.cubed_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.cubed_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.cubed_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.cubed_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.cubed_aim_log OWNER TO frozen;

--
-- Name: TABLE cubed_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.cubed_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: cubed_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.cubed_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.cubed_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.cubed_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.cubed_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.cubed_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.cubed_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.cubed_aim_state OWNER TO frozen;

--
-- Name: TABLE cubed_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.cubed_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: cubed_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.cubed_stored (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.cubed_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE cubed_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.cubed_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_matrix;

--
-- Name: decided; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.decided (
    k integer,
    last_event_at timestamp with time zone,
    n bigint,
    hourly bigint,
    recent bigint
);

ALTER TABLE ONLY public.decided REPLICA IDENTITY FULL;


ALTER TABLE public.decided OWNER TO frozen;

--
-- Name: TABLE decided; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.decided IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN decided.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.decided.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN decided.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.decided.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: COLUMN decided.hourly; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.decided.hourly IS 'count(*) over tumbling 1 hour; see aim_attributes';


--
-- Name: COLUMN decided.recent; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.decided.recent IS 'count(*) over sliding 20 minutes; see aim_attributes';


--
-- Name: decided_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.decided_aim_definition AS
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 5, "sets": [], "words": 4, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, -9223372036854775808, 1, 0], ["count", "tumbling 1 hour", 0, 0, 0, -9223372036854775808, 2, 0], ["count", "sliding 20 minutes", 0, 0, 0, -9223372036854775808, 3, 3]], "event_time": true, "next_input": 1, "reorder_us": -1, "retentions": [0, 2, 4], "event_clock": true, "idle_ttl_us": 0, "lateness_us": 86400000000, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.decided_aim_definition OWNER TO frozen;

--
-- Name: VIEW decided_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.decided_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: decided_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.decided_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.decided_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.decided_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.decided_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.decided_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.decided_aim_log OWNER TO frozen;

--
-- Name: TABLE decided_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.decided_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: decided_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.decided_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.decided_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.decided_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.decided_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.decided_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.decided_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.decided_aim_state OWNER TO frozen;

--
-- Name: TABLE decided_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.decided_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: decided_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.decided_stored (
    k integer,
    last_event_at timestamp with time zone,
    n bigint,
    hourly bigint,
    recent bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.decided_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE decided_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.decided_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_matrix;

--
-- Name: everything; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.everything (
    k integer,
    last_event_at timestamp with time zone,
    about_day bigint,
    about_last bigint,
    about_life bigint,
    about_slide bigint,
    about_steps bigint,
    all_day boolean,
    all_group boolean,
    all_last boolean,
    all_life boolean,
    all_past boolean,
    all_slid boolean,
    all_slide boolean,
    all_steps boolean,
    all_visit boolean,
    any_day boolean,
    any_group boolean,
    any_last boolean,
    any_life boolean,
    any_past boolean,
    any_slid boolean,
    any_slide boolean,
    any_steps boolean,
    any_visit boolean,
    arg_max_day text,
    arg_max_group text,
    arg_max_last text,
    arg_max_life text,
    arg_max_past text,
    arg_max_slid text,
    arg_max_slide text,
    arg_max_steps text,
    arg_max_visit text,
    arg_min_day integer,
    arg_min_group integer,
    arg_min_last integer,
    arg_min_life integer,
    arg_min_past integer,
    arg_min_slid integer,
    arg_min_slide integer,
    arg_min_steps integer,
    arg_min_visit integer,
    avg_day double precision,
    avg_decay double precision,
    avg_group double precision,
    avg_last double precision,
    avg_life double precision,
    avg_past double precision,
    avg_slid double precision,
    avg_slide double precision,
    avg_steps double precision,
    avg_visit double precision,
    count_day bigint,
    count_decay double precision,
    count_group bigint,
    count_last bigint,
    count_life bigint,
    count_month bigint,
    count_past bigint,
    count_slid bigint,
    count_slide bigint,
    count_steps bigint,
    count_visit bigint,
    count_week bigint,
    distinct_day bigint,
    distinct_group bigint,
    distinct_int_life bigint,
    distinct_int_slide bigint,
    distinct_last bigint,
    distinct_life bigint,
    distinct_past bigint,
    distinct_slid bigint,
    distinct_slide bigint,
    distinct_steps bigint,
    distinct_visit bigint,
    first_day text,
    first_group text,
    first_id_life uuid,
    first_id_slide uuid,
    first_last text,
    first_life text,
    first_past text,
    first_slid text,
    first_slide text,
    first_steps text,
    first_visit text,
    known_day bigint,
    known_group bigint,
    known_last bigint,
    known_life bigint,
    known_past bigint,
    known_slid bigint,
    known_slide bigint,
    known_steps bigint,
    known_visit bigint,
    last_day numeric(10,2),
    last_group numeric(10,2),
    last_last numeric(10,2),
    last_life numeric(10,2),
    last_mood_life public.mood,
    last_mood_slide public.mood,
    last_past numeric(10,2),
    last_slid numeric(10,2),
    last_slide numeric(10,2),
    last_steps numeric(10,2),
    last_visit numeric(10,2),
    least_day text,
    least_group text,
    least_last text,
    least_life text,
    least_past text,
    least_slid text,
    least_slide text,
    least_steps text,
    least_visit text,
    list_day real[],
    list_group real[],
    list_last real[],
    list_life real[],
    list_past real[],
    list_slid real[],
    list_slide real[],
    list_steps real[],
    list_visit real[],
    max_day numeric,
    max_group numeric,
    max_hour_life time with time zone,
    max_hour_slide time with time zone,
    max_last numeric,
    max_life numeric,
    max_past numeric,
    max_real_life real,
    max_real_slide real,
    max_slid numeric,
    max_slide numeric,
    max_steps numeric,
    max_ts_life timestamp with time zone,
    max_ts_slide timestamp with time zone,
    max_visit numeric,
    median_day double precision,
    median_last double precision,
    median_life double precision,
    median_slide double precision,
    median_steps double precision,
    min_day integer,
    min_day_life date,
    min_day_slide date,
    min_float_life double precision,
    min_float_slide double precision,
    min_group integer,
    min_last integer,
    min_life integer,
    min_past integer,
    min_slid integer,
    min_slide integer,
    min_span_life interval,
    min_span_slide interval,
    min_steps integer,
    min_visit integer,
    mode_day date,
    mode_group date,
    mode_last date,
    mode_life date,
    mode_past date,
    mode_slid date,
    mode_slide date,
    mode_steps date,
    mode_visit date,
    set_day text[],
    set_group text[],
    set_last text[],
    set_life text[],
    set_past text[],
    set_slid text[],
    set_slide text[],
    set_steps text[],
    set_visit text[],
    stddev_day double precision,
    stddev_group double precision,
    stddev_last double precision,
    stddev_life double precision,
    stddev_past double precision,
    stddev_slid double precision,
    stddev_slide double precision,
    stddev_steps double precision,
    stddev_visit double precision,
    sum_big_life numeric,
    sum_big_slide numeric,
    sum_day numeric,
    sum_decay double precision,
    sum_group numeric,
    sum_int_life bigint,
    sum_int_slide bigint,
    sum_last numeric,
    sum_life numeric,
    sum_past numeric,
    sum_real_life double precision,
    sum_real_slide double precision,
    sum_slid numeric,
    sum_slide numeric,
    sum_span_life interval,
    sum_span_slide interval,
    sum_steps numeric,
    sum_visit numeric,
    sum_wide_life numeric,
    sum_wide_slide numeric,
    top_day text[],
    top_group text[],
    top_last text[],
    top_life text[],
    top_past text[],
    top_slid text[],
    top_slide text[],
    top_steps text[],
    top_visit text[],
    formula numeric
);

ALTER TABLE ONLY public.everything REPLICA IDENTITY FULL;


ALTER TABLE public.everything OWNER TO frozen;

--
-- Name: TABLE everything; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.everything IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN everything.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN everything.about_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_day IS 'approx_count_distinct(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.about_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_last IS 'approx_count_distinct(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.about_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_life IS 'approx_count_distinct(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.about_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_slide IS 'approx_count_distinct(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.about_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_steps IS 'approx_count_distinct(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.all_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_day IS 'bool_and(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.all_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_group IS 'bool_and(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.all_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_last IS 'bool_and(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.all_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_life IS 'bool_and(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.all_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_past IS 'bool_and(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.all_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_slid IS 'bool_and(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.all_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_slide IS 'bool_and(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.all_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_steps IS 'bool_and(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.all_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.all_visit IS 'bool_and(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.any_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_day IS 'bool_or(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.any_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_group IS 'bool_or(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.any_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_last IS 'bool_or(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.any_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_life IS 'bool_or(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.any_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_past IS 'bool_or(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.any_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_slid IS 'bool_or(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.any_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_slide IS 'bool_or(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.any_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_steps IS 'bool_or(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.any_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.any_visit IS 'bool_or(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_day IS 'arg_max(..., ...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_group IS 'arg_max(..., ...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_last IS 'arg_max(..., ...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_life IS 'arg_max(..., ...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_past IS 'arg_max(..., ...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_slid IS 'arg_max(..., ...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_slide IS 'arg_max(..., ...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_steps IS 'arg_max(..., ...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_max_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_max_visit IS 'arg_max(..., ...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_day IS 'arg_min(..., ...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_group IS 'arg_min(..., ...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_last IS 'arg_min(..., ...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_life IS 'arg_min(..., ...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_past IS 'arg_min(..., ...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_slid IS 'arg_min(..., ...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_slide IS 'arg_min(..., ...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_steps IS 'arg_min(..., ...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.arg_min_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.arg_min_visit IS 'arg_min(..., ...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.avg_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_day IS 'avg(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.avg_decay; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_decay IS 'avg(...) over half-life 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.avg_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_group IS 'avg(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.avg_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_last IS 'avg(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.avg_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_life IS 'avg(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.avg_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_past IS 'avg(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.avg_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_slid IS 'avg(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.avg_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_slide IS 'avg(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.avg_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_steps IS 'avg(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.avg_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_visit IS 'avg(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_day IS 'count(*) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.count_decay; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_decay IS 'count(*) over half-life 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_group IS 'count(*) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.count_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_last IS 'count(*) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.count_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_life IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.count_month; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_month IS 'count(*) over tumbling 1 month; see aim_attributes';


--
-- Name: COLUMN everything.count_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_past IS 'count(*) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.count_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_slid IS 'count(*) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_slide IS 'count(*) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_steps IS 'count(*) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_visit IS 'count(*) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_week; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_week IS 'count(*) over tumbling 1 week from 2024-01-14; see aim_attributes';


--
-- Name: COLUMN everything.distinct_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_day IS 'count(DISTINCT ...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.distinct_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_group IS 'count(DISTINCT ...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.distinct_int_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_int_life IS 'count(DISTINCT ...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.distinct_int_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_int_slide IS 'count(DISTINCT ...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.distinct_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_last IS 'count(DISTINCT ...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.distinct_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_life IS 'count(DISTINCT ...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.distinct_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_past IS 'count(DISTINCT ...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.distinct_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_slid IS 'count(DISTINCT ...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.distinct_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_slide IS 'count(DISTINCT ...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.distinct_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_steps IS 'count(DISTINCT ...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.distinct_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_visit IS 'count(DISTINCT ...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.first_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_day IS 'first(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.first_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_group IS 'first(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.first_id_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_id_life IS 'first(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.first_id_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_id_slide IS 'first(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.first_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_last IS 'first(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.first_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_life IS 'first(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.first_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_past IS 'first(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.first_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_slid IS 'first(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.first_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_slide IS 'first(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.first_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_steps IS 'first(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.first_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_visit IS 'first(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.known_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_day IS 'count(...) FILTER (...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.known_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_group IS 'count(...) FILTER (...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.known_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_last IS 'count(...) FILTER (...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.known_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_life IS 'count(...) FILTER (...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.known_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_past IS 'count(...) FILTER (...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.known_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_slid IS 'count(...) FILTER (...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.known_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_slide IS 'count(...) FILTER (...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.known_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_steps IS 'count(...) FILTER (...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.known_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_visit IS 'count(...) FILTER (...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.last_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_day IS 'last(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.last_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_group IS 'last(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.last_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_last IS 'last(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.last_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_life IS 'last(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.last_mood_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_mood_life IS 'last(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.last_mood_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_mood_slide IS 'last(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.last_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_past IS 'last(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.last_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_slid IS 'last(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.last_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_slide IS 'last(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.last_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_steps IS 'last(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.last_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_visit IS 'last(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.least_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_day IS 'min(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.least_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_group IS 'min(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.least_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_last IS 'min(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.least_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_life IS 'min(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.least_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_past IS 'min(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.least_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_slid IS 'min(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.least_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_slide IS 'min(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.least_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_steps IS 'min(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.least_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.least_visit IS 'min(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.list_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_day IS 'array_agg(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.list_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_group IS 'array_agg(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.list_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_last IS 'array_agg(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.list_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_life IS 'array_agg(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.list_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_past IS 'array_agg(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.list_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_slid IS 'array_agg(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.list_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_slide IS 'array_agg(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.list_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_steps IS 'array_agg(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.list_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.list_visit IS 'array_agg(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_day IS 'max(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.max_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_group IS 'max(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.max_hour_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_hour_life IS 'max(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.max_hour_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_hour_slide IS 'max(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_last IS 'max(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.max_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_life IS 'max(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.max_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_past IS 'max(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.max_real_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_real_life IS 'max(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.max_real_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_real_slide IS 'max(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_slid IS 'max(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_slide IS 'max(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_steps IS 'max(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_ts_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_ts_life IS 'max(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.max_ts_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_ts_slide IS 'max(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.max_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_visit IS 'max(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.median_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_day IS 'approx_percentile(..., 0.5) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.median_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_last IS 'approx_percentile(..., 0.5) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.median_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_life IS 'approx_percentile(..., 0.5) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.median_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_slide IS 'approx_percentile(..., 0.5) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.median_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_steps IS 'approx_percentile(..., 0.5) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_day IS 'min(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.min_day_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_day_life IS 'min(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.min_day_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_day_slide IS 'min(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_float_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_float_life IS 'min(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.min_float_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_float_slide IS 'min(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_group IS 'min(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.min_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_last IS 'min(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.min_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_life IS 'min(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.min_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_past IS 'min(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.min_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_slid IS 'min(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_slide IS 'min(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_span_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_span_life IS 'min(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.min_span_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_span_slide IS 'min(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_steps IS 'min(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.min_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.min_visit IS 'min(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.mode_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_day IS 'mode(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.mode_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_group IS 'mode(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.mode_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_last IS 'mode(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.mode_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_life IS 'mode(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.mode_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_past IS 'mode(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.mode_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_slid IS 'mode(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.mode_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_slide IS 'mode(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.mode_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_steps IS 'mode(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.mode_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.mode_visit IS 'mode(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.set_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_day IS 'array_agg(DISTINCT ...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.set_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_group IS 'array_agg(DISTINCT ...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.set_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_last IS 'array_agg(DISTINCT ...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.set_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_life IS 'array_agg(DISTINCT ...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.set_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_past IS 'array_agg(DISTINCT ...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.set_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_slid IS 'array_agg(DISTINCT ...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.set_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_slide IS 'array_agg(DISTINCT ...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.set_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_steps IS 'array_agg(DISTINCT ...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.set_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.set_visit IS 'array_agg(DISTINCT ...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.stddev_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_day IS 'stddev(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.stddev_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_group IS 'stddev(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.stddev_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_last IS 'stddev(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.stddev_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_life IS 'stddev(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.stddev_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_past IS 'stddev(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.stddev_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_slid IS 'stddev(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.stddev_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_slide IS 'stddev(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.stddev_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_steps IS 'stddev(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.stddev_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_visit IS 'stddev(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_big_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_big_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_big_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_big_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_day IS 'sum(...) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.sum_decay; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_decay IS 'sum(...) over half-life 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_group IS 'sum(...) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.sum_int_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_int_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_int_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_int_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_last IS 'sum(...) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.sum_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_past IS 'sum(...) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.sum_real_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_real_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_real_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_real_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_slid IS 'sum(...) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_span_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_span_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_span_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_span_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_steps IS 'sum(...) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_visit IS 'sum(...) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.sum_wide_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_wide_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_wide_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_wide_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.top_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_day IS 'top_k(..., 2) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.top_group; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_group IS 'top_k(..., 2) over tumbling 6 events; see aim_attributes';


--
-- Name: COLUMN everything.top_last; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_last IS 'top_k(..., 2) over last 5 events; see aim_attributes';


--
-- Name: COLUMN everything.top_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_life IS 'top_k(..., 2) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.top_past; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_past IS 'top_k(..., 2) over tumbling 1 day delay 2 days; see aim_attributes';


--
-- Name: COLUMN everything.top_slid; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_slid IS 'top_k(..., 2) over sliding 30 hours delay 20 hours; see aim_attributes';


--
-- Name: COLUMN everything.top_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_slide IS 'top_k(..., 2) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.top_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_steps IS 'top_k(..., 2) over stepwise 36 hours step 12 hours; see aim_attributes';


--
-- Name: COLUMN everything.top_visit; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.top_visit IS 'top_k(..., 2) over session 10 hours; see aim_attributes';


--
-- Name: COLUMN everything.formula; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.formula IS 'a formula; see aim_attributes';


SET default_table_access_method = heap;

--
-- Name: plans; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.plans (
    k integer NOT NULL,
    plan text
);


ALTER TABLE public.plans OWNER TO frozen;

--
-- Name: everything_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.everything_aim_definition AS
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 215, "sets": [], "words": 276, "filter": false, "follow": 0, "format": 2, "inputs": [[2, 0, false], [3, 0, true], [4, 0, true], [5, 0, true], [6, 0, false], [7, 0, false], [8, 0, false], [9, 0, true], [10, 0, false], [11, 10, false], [12, 0, true], [13, 0, false], [14, 0, false], [15, 0, false], [16, 0, false], [17, 0, false], [18, 0, false]], "shards": 0, "indexes": [true], "event_id": 0, "dimension": true, "time_zone": "Europe/Zurich", "attributes": [["approx_count_distinct", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 2, 4], ["approx_count_distinct", "last 5 events", 2, 0, 0, -9223372036854775808, 3, 6], ["approx_count_distinct", "lifetime", 2, 0, 0, -9223372036854775808, 4, 7], ["approx_count_distinct", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 5, 8], ["approx_count_distinct", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 6, 10], ["bool_and", "tumbling 1 day", 3, 0, 0, -9223372036854775808, 7, 0], ["bool_and", "tumbling 6 events", 3, 0, 0, -9223372036854775808, 9, 11], ["bool_and", "last 5 events", 3, 0, 0, -9223372036854775808, 12, 12], ["bool_and", "lifetime", 3, 0, 0, -9223372036854775808, 14, 0], ["bool_and", "tumbling 1 day delay 2 days", 3, 0, 0, -9223372036854775808, 16, 13], ["bool_and", "sliding 30 hours delay 20 hours", 3, 0, 0, -9223372036854775808, 18, 15], ["bool_and", "sliding 30 hours", 3, 0, 0, -9223372036854775808, 20, 17], ["bool_and", "stepwise 36 hours step 12 hours", 3, 0, 0, -9223372036854775808, 22, 18], ["bool_and", "session 10 hours", 3, 0, 0, -9223372036854775808, 26, 24, 0], ["bool_or", "tumbling 1 day", 4, 0, 0, -9223372036854775808, 28, 0], ["bool_or", "tumbling 6 events", 4, 0, 0, -9223372036854775808, 30, 32], ["bool_or", "last 5 events", 4, 0, 0, -9223372036854775808, 33, 20], ["bool_or", "lifetime", 4, 0, 0, -9223372036854775808, 35, 0], ["bool_or", "tumbling 1 day delay 2 days", 4, 0, 0, -9223372036854775808, 37, 21], ["bool_or", "sliding 30 hours delay 20 hours", 4, 0, 0, -9223372036854775808, 39, 22], ["bool_or", "sliding 30 hours", 4, 0, 0, -9223372036854775808, 41, 23], ["bool_or", "stepwise 36 hours step 12 hours", 4, 0, 0, -9223372036854775808, 43, 24], ["bool_or", "session 10 hours", 4, 0, 0, -9223372036854775808, 26, 45, 0], ["arg_max", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 6, 25, 0], ["arg_max", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 6, 26, 47], ["arg_max", "last 5 events", 5, 0, 0, -9223372036854775808, 6, 27, 28], ["arg_max", "lifetime", 5, 0, 0, -9223372036854775808, 6, 29, 0], ["arg_max", "tumbling 1 day delay 2 days", 5, 0, 0, -9223372036854775808, 6, 30, 31], ["arg_max", "sliding 30 hours delay 20 hours", 5, 0, 0, -9223372036854775808, 6, 32, 33], ["arg_max", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 6, 34, 35], ["arg_max", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 6, 36, 37], ["arg_max", "session 10 hours", 5, 0, 0, -9223372036854775808, 6, 26, 38, 0], ["arg_min", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 7, 39, 0], ["arg_min", "tumbling 6 events", 2, 0, 0, -9223372036854775808, 7, 40, 48], ["arg_min", "last 5 events", 2, 0, 0, -9223372036854775808, 7, 41, 42], ["arg_min", "lifetime", 2, 0, 0, -9223372036854775808, 7, 43, 0], ["arg_min", "tumbling 1 day delay 2 days", 2, 0, 0, -9223372036854775808, 7, 44, 45], ["arg_min", "sliding 30 hours delay 20 hours", 2, 0, 0, -9223372036854775808, 7, 46, 47], ["arg_min", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 7, 48, 49], ["arg_min", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 7, 50, 51], ["arg_min", "session 10 hours", 2, 0, 0, -9223372036854775808, 7, 26, 52, 0], ["avg", "tumbling 1 day", 8, 0, 0, -9223372036854775808, 49, 0, 51, 0], ["avg", "half-life 12 hours", 7, 0, 0, -9223372036854775808, 52, 0, 54, 0], ["avg", "tumbling 6 events", 8, 0, 0, -9223372036854775808, 56, 58, 59, 60], ["avg", "last 5 events", 8, 0, 0, -9223372036854775808, 61, 53, 63, 54], ["avg", "lifetime", 8, 0, 0, -9223372036854775808, 64, 0, 66, 0], ["avg", "tumbling 1 day delay 2 days", 8, 0, 0, -9223372036854775808, 67, 55, 69, 56], ["avg", "sliding 30 hours delay 20 hours", 8, 0, 0, -9223372036854775808, 70, 57, 72, 58], ["avg", "sliding 30 hours", 8, 0, 0, -9223372036854775808, 73, 59, 75, 60], ["avg", "stepwise 36 hours step 12 hours", 8, 0, 0, -9223372036854775808, 76, 61, 78, 62], ["avg", "session 10 hours", 8, 0, 0, -9223372036854775808, 26, 79, 0, 81, 0], ["count", "tumbling 1 day", 0, 0, 0, -9223372036854775808, 82, 0], ["count", "half-life 12 hours", 0, 0, 0, -9223372036854775808, 83, 0], ["count", "tumbling 6 events", 0, 0, 0, -9223372036854775808, 85, 86], ["count", "last 5 events", 0, 0, 0, -9223372036854775808, 87, 63], ["count", "lifetime", 0, 0, 0, -9223372036854775808, 88, 0], ["count", "tumbling 1 month", 0, 0, 0, -9223372036854775808, 89, 0], ["count", "tumbling 1 day delay 2 days", 0, 0, 0, -9223372036854775808, 90, 65], ["count", "sliding 30 hours delay 20 hours", 0, 0, 0, -9223372036854775808, 91, 66], ["count", "sliding 30 hours", 0, 0, 0, -9223372036854775808, 92, 67], ["count", "stepwise 36 hours step 12 hours", 0, 0, 0, -9223372036854775808, 93, 68], ["count", "session 10 hours", 0, 0, 0, -9223372036854775808, 26, 94, 0], ["count", "tumbling 1 week from 2024-01-14", 0, 0, 0, -9223372036854775808, 95, 0], ["count distinct", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 96, 70], ["count distinct", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 97, 71], ["count distinct", "lifetime", 2, 0, 0, -9223372036854775808, 98, 72], ["count distinct", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 99, 73], ["count distinct", "last 5 events", 5, 0, 0, -9223372036854775808, 100, 74], ["count distinct", "lifetime", 5, 0, 0, -9223372036854775808, 101, 75], ["count distinct", "tumbling 1 day delay 2 days", 5, 0, 0, -9223372036854775808, 102, 76], ["count distinct", "sliding 30 hours delay 20 hours", 5, 0, 0, -9223372036854775808, 103, 77], ["count distinct", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 104, 78], ["count distinct", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 105, 79], ["count distinct", "session 10 hours", 5, 0, 0, -9223372036854775808, 26, 106, 80], ["first", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 81, 0], ["first", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 82, 107], ["first", "lifetime", 9, 0, 0, -9223372036854775808, 83, 0], ["first", "sliding 30 hours", 9, 0, 0, -9223372036854775808, 84, 85], ["first", "last 5 events", 5, 0, 0, -9223372036854775808, 86, 87], ["first", "lifetime", 5, 0, 0, -9223372036854775808, 88, 0], ["first", "tumbling 1 day delay 2 days", 5, 0, 0, -9223372036854775808, 89, 90], ["first", "sliding 30 hours delay 20 hours", 5, 0, 0, -9223372036854775808, 91, 92], ["first", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 93, 94], ["first", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 95, 96], ["first", "session 10 hours", 5, 0, 0, -9223372036854775808, 26, 97, 0], ["count", "tumbling 1 day", 11, 10, 0, -9223372036854775808, 108, 0], ["count", "tumbling 6 events", 11, 10, 0, -9223372036854775808, 109, 110], ["count", "last 5 events", 11, 10, 0, -9223372036854775808, 111, 98], ["count", "lifetime", 11, 10, 0, -9223372036854775808, 112, 0], ["count", "tumbling 1 day delay 2 days", 11, 10, 0, -9223372036854775808, 113, 99], ["count", "sliding 30 hours delay 20 hours", 11, 10, 0, -9223372036854775808, 114, 100], ["count", "sliding 30 hours", 11, 10, 0, -9223372036854775808, 115, 101], ["count", "stepwise 36 hours step 12 hours", 11, 10, 0, -9223372036854775808, 116, 102], ["count", "session 10 hours", 11, 10, 0, -9223372036854775808, 26, 117, 0], ["last", "tumbling 1 day", 7, 0, 0, -9223372036854775808, 118, 0], ["last", "tumbling 6 events", 7, 0, 0, -9223372036854775808, 120, 122], ["last", "last 5 events", 7, 0, 0, -9223372036854775808, 123, 103], ["last", "lifetime", 7, 0, 0, -9223372036854775808, 125, 0], ["last", "lifetime", 12, 0, 0, -9223372036854775808, 104, 0], ["last", "sliding 30 hours", 12, 0, 0, -9223372036854775808, 105, 106], ["last", "tumbling 1 day delay 2 days", 7, 0, 0, -9223372036854775808, 127, 107], ["last", "sliding 30 hours delay 20 hours", 7, 0, 0, -9223372036854775808, 129, 108], ["last", "sliding 30 hours", 7, 0, 0, -9223372036854775808, 131, 109], ["last", "stepwise 36 hours step 12 hours", 7, 0, 0, -9223372036854775808, 133, 110], ["last", "session 10 hours", 7, 0, 0, -9223372036854775808, 26, 135, 0], ["min", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 111, 0], ["min", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 112, 137], ["min", "last 5 events", 5, 0, 0, -9223372036854775808, 113, 114], ["min", "lifetime", 5, 0, 0, -9223372036854775808, 115, 0], ["min", "tumbling 1 day delay 2 days", 5, 0, 0, -9223372036854775808, 116, 117], ["min", "sliding 30 hours delay 20 hours", 5, 0, 0, -9223372036854775808, 118, 119], ["min", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 120, 121], ["min", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 122, 123], ["min", "session 10 hours", 5, 0, 0, -9223372036854775808, 26, 124, 0], ["array_agg", "tumbling 1 day", 13, 0, 0, -9223372036854775808, 138, 125], ["array_agg", "tumbling 6 events", 13, 0, 0, -9223372036854775808, 139, 126], ["array_agg", "last 5 events", 13, 0, 0, -9223372036854775808, 140, 127], ["array_agg", "lifetime", 13, 0, 0, -9223372036854775808, 141, 128], ["array_agg", "tumbling 1 day delay 2 days", 13, 0, 0, -9223372036854775808, 142, 129], ["array_agg", "sliding 30 hours delay 20 hours", 13, 0, 0, -9223372036854775808, 143, 130], ["array_agg", "sliding 30 hours", 13, 0, 0, -9223372036854775808, 144, 131], ["array_agg", "stepwise 36 hours step 12 hours", 13, 0, 0, -9223372036854775808, 145, 132], ["array_agg", "session 10 hours", 13, 0, 0, -9223372036854775808, 26, 146, 133], ["max", "tumbling 1 day", 14, 0, 0, -9223372036854775808, 134, 0], ["max", "tumbling 6 events", 14, 0, 0, -9223372036854775808, 135, 147], ["max", "lifetime", 15, 0, 0, -9223372036854775808, 136, 0], ["max", "sliding 30 hours", 15, 0, 0, -9223372036854775808, 137, 138], ["max", "last 5 events", 14, 0, 0, -9223372036854775808, 139, 140], ["max", "lifetime", 14, 0, 0, -9223372036854775808, 141, 0], ["max", "tumbling 1 day delay 2 days", 14, 0, 0, -9223372036854775808, 142, 143], ["max", "lifetime", 13, 0, 0, -9223372036854775808, 148, 0], ["max", "sliding 30 hours", 13, 0, 0, -9223372036854775808, 149, 144], ["max", "sliding 30 hours delay 20 hours", 14, 0, 0, -9223372036854775808, 145, 146], ["max", "sliding 30 hours", 14, 0, 0, -9223372036854775808, 147, 148], ["max", "stepwise 36 hours step 12 hours", 14, 0, 0, -9223372036854775808, 149, 150], ["max", "lifetime", 16, 0, 0, -9223372036854775808, 150, 0, 151, 0], ["max", "sliding 30 hours", 16, 0, 0, -9223372036854775808, 152, 151, 153, 152], ["max", "session 10 hours", 14, 0, 0, -9223372036854775808, 26, 153, 0], ["approx_percentile", "tumbling 1 day", 8, 0, 0, -9223372036854775808, 0.5, 154, 154], ["approx_percentile", "last 5 events", 8, 0, 0, -9223372036854775808, 0.5, 155, 155], ["approx_percentile", "lifetime", 8, 0, 0, -9223372036854775808, 0.5, 156, 156], ["approx_percentile", "sliding 30 hours", 8, 0, 0, -9223372036854775808, 0.5, 157, 157], ["approx_percentile", "stepwise 36 hours step 12 hours", 8, 0, 0, -9223372036854775808, 0.5, 158, 158], ["min", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 159, 0], ["min", "lifetime", 17, 0, 0, -9223372036854775808, 160, 0], ["min", "sliding 30 hours", 17, 0, 0, -9223372036854775808, 161, 159], ["min", "lifetime", 8, 0, 0, -9223372036854775808, 162, 0], ["min", "sliding 30 hours", 8, 0, 0, -9223372036854775808, 163, 160], ["min", "tumbling 6 events", 2, 0, 0, -9223372036854775808, 164, 165], ["min", "last 5 events", 2, 0, 0, -9223372036854775808, 166, 161], ["min", "lifetime", 2, 0, 0, -9223372036854775808, 167, 0], ["min", "tumbling 1 day delay 2 days", 2, 0, 0, -9223372036854775808, 168, 162], ["min", "sliding 30 hours delay 20 hours", 2, 0, 0, -9223372036854775808, 169, 163], ["min", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 170, 164], ["min", "lifetime", 6, 0, 0, -9223372036854775808, 165, 0], ["min", "sliding 30 hours", 6, 0, 0, -9223372036854775808, 166, 167], ["min", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 171, 168], ["min", "session 10 hours", 2, 0, 0, -9223372036854775808, 26, 172, 0], ["mode", "tumbling 1 day", 17, 0, 0, -9223372036854775808, 173, 169], ["mode", "tumbling 6 events", 17, 0, 0, -9223372036854775808, 174, 170], ["mode", "last 5 events", 17, 0, 0, -9223372036854775808, 175, 171], ["mode", "lifetime", 17, 0, 0, -9223372036854775808, 176, 172], ["mode", "tumbling 1 day delay 2 days", 17, 0, 0, -9223372036854775808, 177, 173], ["mode", "sliding 30 hours delay 20 hours", 17, 0, 0, -9223372036854775808, 178, 174], ["mode", "sliding 30 hours", 17, 0, 0, -9223372036854775808, 179, 175], ["mode", "stepwise 36 hours step 12 hours", 17, 0, 0, -9223372036854775808, 180, 176], ["mode", "session 10 hours", 17, 0, 0, -9223372036854775808, 26, 181, 177], ["array_agg distinct", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 96, 70], ["array_agg distinct", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 97, 71], ["array_agg distinct", "last 5 events", 5, 0, 0, -9223372036854775808, 100, 74], ["array_agg distinct", "lifetime", 5, 0, 0, -9223372036854775808, 101, 75], ["array_agg distinct", "tumbling 1 day delay 2 days", 5, 0, 0, -9223372036854775808, 102, 76], ["array_agg distinct", "sliding 30 hours delay 20 hours", 5, 0, 0, -9223372036854775808, 103, 77], ["array_agg distinct", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 104, 78], ["array_agg distinct", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 105, 79], ["array_agg distinct", "session 10 hours", 5, 0, 0, -9223372036854775808, 26, 106, 80], ["stddev", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 182, 0, 184, 0, 186, 0], ["stddev", "tumbling 6 events", 2, 0, 0, -9223372036854775808, 187, 189, 190, 192, 193, 194], ["stddev", "last 5 events", 2, 0, 0, -9223372036854775808, 195, 178, 197, 179, 199, 180], ["stddev", "lifetime", 2, 0, 0, -9223372036854775808, 200, 0, 202, 0, 204, 0], ["stddev", "tumbling 1 day delay 2 days", 2, 0, 0, -9223372036854775808, 205, 181, 207, 182, 209, 183], ["stddev", "sliding 30 hours delay 20 hours", 2, 0, 0, -9223372036854775808, 210, 184, 212, 185, 214, 186], ["stddev", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 215, 187, 217, 188, 219, 189], ["stddev", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 220, 190, 222, 191, 224, 192], ["stddev", "session 10 hours", 2, 0, 0, -9223372036854775808, 26, 225, 0, 227, 0, 229, 0], ["sum", "lifetime", 18, 0, 0, -9223372036854775808, 230, 0], ["sum", "sliding 30 hours", 18, 0, 0, -9223372036854775808, 232, 193], ["sum", "tumbling 1 day", 7, 0, 0, -9223372036854775808, 234, 0], ["sum", "half-life 12 hours", 7, 0, 0, -9223372036854775808, 52, 0], ["sum", "tumbling 6 events", 7, 0, 0, -9223372036854775808, 236, 238], ["sum", "lifetime", 2, 0, 0, -9223372036854775808, 239, 0], ["sum", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 240, 194], ["sum", "last 5 events", 7, 0, 0, -9223372036854775808, 241, 195], ["sum", "lifetime", 7, 0, 0, -9223372036854775808, 243, 0], ["sum", "tumbling 1 day delay 2 days", 7, 0, 0, -9223372036854775808, 245, 196], ["sum", "lifetime", 13, 0, 0, -9223372036854775808, 247, 0], ["sum", "sliding 30 hours", 13, 0, 0, -9223372036854775808, 249, 197], ["sum", "sliding 30 hours delay 20 hours", 7, 0, 0, -9223372036854775808, 251, 198], ["sum", "sliding 30 hours", 7, 0, 0, -9223372036854775808, 253, 199], ["sum", "lifetime", 6, 0, 0, -9223372036854775808, 255, 0, 257, 0], ["sum", "sliding 30 hours", 6, 0, 0, -9223372036854775808, 259, 200, 261, 201], ["sum", "stepwise 36 hours step 12 hours", 7, 0, 0, -9223372036854775808, 263, 202], ["sum", "session 10 hours", 7, 0, 0, -9223372036854775808, 26, 265, 0], ["sum", "lifetime", 14, 0, 0, -9223372036854775808, 203, 0], ["sum", "sliding 30 hours", 14, 0, 0, -9223372036854775808, 204, 205], ["top_k", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 2, 267, 206], ["top_k", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 2, 268, 207], ["top_k", "last 5 events", 5, 0, 0, -9223372036854775808, 2, 269, 208], ["top_k", "lifetime", 5, 0, 0, -9223372036854775808, 2, 270, 209], ["top_k", "tumbling 1 day delay 2 days", 5, 0, 0, -9223372036854775808, 2, 271, 210], ["top_k", "sliding 30 hours delay 20 hours", 5, 0, 0, -9223372036854775808, 2, 272, 211], ["top_k", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 2, 273, 212], ["top_k", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 2, 274, 213], ["top_k", "session 10 hours", 5, 0, 0, -9223372036854775808, 2, 26, 275, 214], []], "event_time": true, "next_input": 19, "reorder_us": -1, "retentions": [5, 0, 0, 9, 11, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 0, 64, 14, 16, 9, 11, 19, 69, 5, 0, 0, 9, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 9, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 0, 9, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 9, 0, 0, 14, 0, 9, 16, 9, 11, 0, 9, 19, 5, 0, 0, 9, 11, 5, 0, 9, 0, 9, 0, 0, 0, 14, 16, 9, 0, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 5, 0, 0, 0, 14, 16, 9, 11, 19, 0, 9, 5, 0, 0, 0, 9, 0, 0, 14, 0, 9, 16, 9, 0, 9, 11, 19, 0, 9, 5, 0, 0, 0, 14, 16, 9, 11, 19, 0], "event_clock": true, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 2598152232925982993, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.ts), public.aim_refers_to(event.i), public.aim_refers_to((event.f > ('-3'::integer)::double precision)), public.aim_refers_to((event.f > (5)::double precision)), public.aim_refers_to(event.label), public.aim_refers_to(event.span), public.aim_refers_to(event.cost), public.aim_refers_to(event.f), public.aim_refers_to(event.id), public.aim_refers_to((event.f > (0)::double precision)), public.aim_refers_to((event.i IS NOT NULL)), public.aim_refers_to(event.mood), public.aim_refers_to(event.r), public.aim_refers_to(event.wide), public.aim_refers_to(event.hour), public.aim_refers_to(event.ts), public.aim_refers_to(event.day), public.aim_refers_to(event.big), public.aim_refers_to(dimension.k), public.aim_refers_to((profile.sum_life / (profile.count_life)::numeric)), public.aim_refers_to(profile.last_life), public.aim_refers_to((profile.count_life > 0))] AS expressions
   FROM ONLY public.events event,
    public.plans dimension,
    public.everything profile
  WHERE false;


ALTER TABLE public.everything_aim_definition OWNER TO frozen;

--
-- Name: VIEW everything_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.everything_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: everything_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.everything_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.everything_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.everything_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.everything_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.everything_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.everything_aim_log OWNER TO frozen;

--
-- Name: TABLE everything_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.everything_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: everything_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.everything_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.everything_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.everything_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.everything_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.everything_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.everything_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.everything_aim_state OWNER TO frozen;

--
-- Name: TABLE everything_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.everything_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: everything_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.everything_stored (
    k integer,
    last_event_at timestamp with time zone,
    about_day bigint,
    about_last bigint,
    about_life bigint,
    about_slide bigint,
    about_steps bigint,
    all_day boolean,
    all_group boolean,
    all_last boolean,
    all_life boolean,
    all_past boolean,
    all_slid boolean,
    all_slide boolean,
    all_steps boolean,
    all_visit boolean,
    any_day boolean,
    any_group boolean,
    any_last boolean,
    any_life boolean,
    any_past boolean,
    any_slid boolean,
    any_slide boolean,
    any_steps boolean,
    any_visit boolean,
    arg_max_day text,
    arg_max_group text,
    arg_max_last text,
    arg_max_life text,
    arg_max_past text,
    arg_max_slid text,
    arg_max_slide text,
    arg_max_steps text,
    arg_max_visit text,
    arg_min_day integer,
    arg_min_group integer,
    arg_min_last integer,
    arg_min_life integer,
    arg_min_past integer,
    arg_min_slid integer,
    arg_min_slide integer,
    arg_min_steps integer,
    arg_min_visit integer,
    avg_day double precision,
    avg_decay double precision,
    avg_group double precision,
    avg_last double precision,
    avg_life double precision,
    avg_past double precision,
    avg_slid double precision,
    avg_slide double precision,
    avg_steps double precision,
    avg_visit double precision,
    count_day bigint,
    count_decay double precision,
    count_group bigint,
    count_last bigint,
    count_life bigint,
    count_month bigint,
    count_past bigint,
    count_slid bigint,
    count_slide bigint,
    count_steps bigint,
    count_visit bigint,
    count_week bigint,
    distinct_day bigint,
    distinct_group bigint,
    distinct_int_life bigint,
    distinct_int_slide bigint,
    distinct_last bigint,
    distinct_life bigint,
    distinct_past bigint,
    distinct_slid bigint,
    distinct_slide bigint,
    distinct_steps bigint,
    distinct_visit bigint,
    first_day text,
    first_group text,
    first_id_life uuid,
    first_id_slide uuid,
    first_last text,
    first_life text,
    first_past text,
    first_slid text,
    first_slide text,
    first_steps text,
    first_visit text,
    known_day bigint,
    known_group bigint,
    known_last bigint,
    known_life bigint,
    known_past bigint,
    known_slid bigint,
    known_slide bigint,
    known_steps bigint,
    known_visit bigint,
    last_day numeric(10,2),
    last_group numeric(10,2),
    last_last numeric(10,2),
    last_life numeric(10,2),
    last_mood_life public.mood,
    last_mood_slide public.mood,
    last_past numeric(10,2),
    last_slid numeric(10,2),
    last_slide numeric(10,2),
    last_steps numeric(10,2),
    last_visit numeric(10,2),
    least_day text,
    least_group text,
    least_last text,
    least_life text,
    least_past text,
    least_slid text,
    least_slide text,
    least_steps text,
    least_visit text,
    list_day real[],
    list_group real[],
    list_last real[],
    list_life real[],
    list_past real[],
    list_slid real[],
    list_slide real[],
    list_steps real[],
    list_visit real[],
    max_day numeric,
    max_group numeric,
    max_hour_life time with time zone,
    max_hour_slide time with time zone,
    max_last numeric,
    max_life numeric,
    max_past numeric,
    max_real_life real,
    max_real_slide real,
    max_slid numeric,
    max_slide numeric,
    max_steps numeric,
    max_ts_life timestamp with time zone,
    max_ts_slide timestamp with time zone,
    max_visit numeric,
    median_day double precision,
    median_last double precision,
    median_life double precision,
    median_slide double precision,
    median_steps double precision,
    min_day integer,
    min_day_life date,
    min_day_slide date,
    min_float_life double precision,
    min_float_slide double precision,
    min_group integer,
    min_last integer,
    min_life integer,
    min_past integer,
    min_slid integer,
    min_slide integer,
    min_span_life interval,
    min_span_slide interval,
    min_steps integer,
    min_visit integer,
    mode_day date,
    mode_group date,
    mode_last date,
    mode_life date,
    mode_past date,
    mode_slid date,
    mode_slide date,
    mode_steps date,
    mode_visit date,
    set_day text[],
    set_group text[],
    set_last text[],
    set_life text[],
    set_past text[],
    set_slid text[],
    set_slide text[],
    set_steps text[],
    set_visit text[],
    stddev_day double precision,
    stddev_group double precision,
    stddev_last double precision,
    stddev_life double precision,
    stddev_past double precision,
    stddev_slid double precision,
    stddev_slide double precision,
    stddev_steps double precision,
    stddev_visit double precision,
    sum_big_life numeric,
    sum_big_slide numeric,
    sum_day numeric,
    sum_decay double precision,
    sum_group numeric,
    sum_int_life bigint,
    sum_int_slide bigint,
    sum_last numeric,
    sum_life numeric,
    sum_past numeric,
    sum_real_life double precision,
    sum_real_slide double precision,
    sum_slid numeric,
    sum_slide numeric,
    sum_span_life interval,
    sum_span_slide interval,
    sum_steps numeric,
    sum_visit numeric,
    sum_wide_life numeric,
    sum_wide_slide numeric,
    top_day text[],
    top_group text[],
    top_last text[],
    top_life text[],
    top_past text[],
    top_slid text[],
    top_slide text[],
    top_steps text[],
    top_visit text[],
    formula numeric
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.everything_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE everything_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.everything_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_matrix;

--
-- Name: expiring; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.expiring (
    turn integer,
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.expiring REPLICA IDENTITY FULL;


ALTER TABLE public.expiring OWNER TO frozen;

--
-- Name: TABLE expiring; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.expiring IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN expiring.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.expiring.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN expiring.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.expiring.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: expiring_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.expiring_aim_definition AS
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 852103162628558, 1, 0]], "event_time": true, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 90300000000, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(((event.seq / 10) % 5)), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.expiring_aim_definition OWNER TO frozen;

--
-- Name: VIEW expiring_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.expiring_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: expiring_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.expiring_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.expiring_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.expiring_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.expiring_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.expiring_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.expiring_aim_log OWNER TO frozen;

--
-- Name: TABLE expiring_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.expiring_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: expiring_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.expiring_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.expiring_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.expiring_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.expiring_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.expiring_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.expiring_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.expiring_aim_state OWNER TO frozen;

--
-- Name: TABLE expiring_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.expiring_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: expiring_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.expiring_stored (
    turn integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.expiring_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE expiring_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.expiring_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_matrix;

--
-- Name: global; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.global (
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.global REPLICA IDENTITY FULL;


ALTER TABLE public.global OWNER TO frozen;

--
-- Name: TABLE global; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.global IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN global.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.global.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN global.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.global.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: global_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.global_aim_definition AS
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": true, "follow": 0, "format": 2, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 3, -9223372036854775808, 1, 0]], "event_time": true, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": true, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.ts), public.aim_refers_to((event.k > 0))] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.global_aim_definition OWNER TO frozen;

--
-- Name: VIEW global_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.global_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: global_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.global_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.global_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.global_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.global_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.global_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.global_aim_log OWNER TO frozen;

--
-- Name: TABLE global_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.global_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: global_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.global_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.global_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.global_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.global_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.global_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.global_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.global_aim_state OWNER TO frozen;

--
-- Name: TABLE global_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.global_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: global_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.global_stored (
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.global_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE global_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.global_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = heap;

--
-- Name: progress; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.progress (
    sent integer
);


ALTER TABLE public.progress OWNER TO frozen;

--
-- Name: history; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.history AS
 SELECT seq.seq,
    ('2024-03-25 00:00:00+00'::timestamp with time zone + make_interval(mins => ((seq.seq * 90) - ((((seq.seq % 7) = 0))::integer * 310)))) AS ts,
        CASE
            WHEN ((seq.seq >= 81) AND (seq.seq <= 120)) THEN (seq.seq % 2)
            ELSE (seq.seq % 3)
        END AS k,
    NULLIF((((seq.seq * 37) % 101) - 20), 5) AS i,
    (((seq.seq * 53) % 97) * '90000000000000000'::bigint) AS big,
    (((((seq.seq * 41) % 89))::numeric / 4.0))::numeric(10,2) AS cost,
    trim_scale(((((seq.seq % 11))::numeric * '10000000000000000000000000'::numeric) + (((seq.seq % 2))::numeric / 8.0))) AS wide,
    (((((seq.seq * 29) % 83) - 30))::double precision / (8)::double precision) AS f,
    ((((seq.seq % 13))::numeric / 4.0))::real AS r,
    make_interval(months => (seq.seq % 2), days => (seq.seq % 5), secs => (seq.seq)::double precision) AS span,
    ('1999-12-20'::date + ((seq.seq * 7) % 31)) AS day,
    (('12:00+0'::text || (seq.seq % 9)))::time with time zone AS hour,
    ('é'::text || (seq.seq % 4)) AS label,
    (md5(((seq.seq % 2))::text))::uuid AS id,
    decode(('00f'::text || (seq.seq % 2)), 'hex'::text) AS raw,
    (enum_range(NULL::public.mood))[((seq.seq % 3) + 1)] AS mood
   FROM public.progress,
    LATERAL generate_series(1, progress.sent) seq(seq);


ALTER TABLE public.history OWNER TO frozen;

--
-- Name: matrices; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.matrices (
    name text,
    plain text
);


ALTER TABLE public.matrices OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: once; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.once (
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.once REPLICA IDENTITY FULL;


ALTER TABLE public.once OWNER TO frozen;

--
-- Name: TABLE once; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.once IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN once.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.once.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN once.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.once.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: once_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.once_aim_definition AS
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 4, "sets": [], "words": 6, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, true]], "shards": 0, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 852103162628558, 5, 0]], "event_time": true, "next_input": 2, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 2, "event_id_ttl_us": 31104000000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.ts), public.aim_refers_to((event.seq % 115))] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.once_aim_definition OWNER TO frozen;

--
-- Name: VIEW once_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.once_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: once_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.once_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.once_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.once_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.once_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.once_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.once_aim_log OWNER TO frozen;

--
-- Name: TABLE once_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.once_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: once_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.once_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.once_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.once_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.once_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.once_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.once_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.once_aim_state OWNER TO frozen;

--
-- Name: TABLE once_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.once_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: once_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.once_stored (
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.once_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE once_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.once_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


SET default_table_access_method = aim_matrix;

--
-- Name: queued; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.queued (
    label text,
    last_event_at timestamp with time zone,
    total numeric,
    latest public.mood
);

ALTER TABLE ONLY public.queued REPLICA IDENTITY FULL;


ALTER TABLE public.queued OWNER TO frozen;

--
-- Name: TABLE queued; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.queued IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN queued.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.queued.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN queued.total; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.queued.total IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN queued.latest; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.queued.latest IS 'last(...) over lifetime; see aim_attributes';


--
-- Name: queued_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.queued_aim_definition AS
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 4, "sets": [], "words": 1, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, false], [2, 0, true]], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["sum", "lifetime", 1, 0, 0, -9223372036854775808, 2, 0], ["last", "lifetime", 2, 0, 0, -9223372036854775808, 3, 0]], "event_time": true, "next_input": 3, "reorder_us": -1, "retentions": [0, 0], "event_clock": true, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.label), public.aim_refers_to(event.ts), public.aim_refers_to(event.wide), public.aim_refers_to(event.mood)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.queued_aim_definition OWNER TO frozen;

--
-- Name: VIEW queued_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.queued_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: queued_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.queued_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.queued_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.queued_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.queued_aim_log OWNER TO frozen;

--
-- Name: TABLE queued_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.queued_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: queued_aim_queue; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.queued_aim_queue (
    subqueue integer NOT NULL,
    sort_time timestamp with time zone NOT NULL,
    number bigint NOT NULL,
    queued_at timestamp with time zone NOT NULL,
    events integer NOT NULL,
    checksum integer,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.queued_aim_queue ALTER COLUMN sort_time SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_queue ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_queue ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_queue ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.queued_aim_queue REPLICA IDENTITY FULL;


ALTER TABLE public.queued_aim_queue OWNER TO frozen;

--
-- Name: TABLE queued_aim_queue; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.queued_aim_queue IS 'internal: a matrix''s events that have yet to be applied';


--
-- Name: queued_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.queued_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.queued_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.queued_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.queued_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.queued_aim_state OWNER TO frozen;

--
-- Name: TABLE queued_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.queued_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: queued_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.queued_stored (
    label text,
    last_event_at timestamp with time zone,
    total numeric,
    latest public.mood
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.queued_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE queued_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.queued_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


--
-- Name: ranked; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.ranked AS
 SELECT h.seq,
    h.ts,
    h.k,
    h.i,
    h.big,
    h.cost,
    h.wide,
    h.f,
    h.r,
    h.span,
    h.day,
    h.hour,
    h.label,
    h.id,
    h.raw,
    h.mood,
    h.pause,
    max(h.ts) OVER () AS now,
    count(*) OVER (PARTITION BY h.k) AS total,
    row_number() OVER (PARTITION BY h.k ORDER BY h.seq) AS arrival,
    row_number() OVER (PARTITION BY h.k ORDER BY h.ts DESC, h.seq DESC) AS recency,
    power((2)::double precision, ((EXTRACT(epoch FROM (h.ts - max(h.ts) OVER ())))::double precision / ((12 * 3600))::double precision)) AS weight,
    max(h.ts) OVER (PARTITION BY h.k) AS newest,
    max(h.ts) FILTER (WHERE (h.pause >= '10:00:00'::interval)) OVER (PARTITION BY h.k) AS session_start
   FROM ( SELECT history.seq,
            history.ts,
            history.k,
            history.i,
            history.big,
            history.cost,
            history.wide,
            history.f,
            history.r,
            history.span,
            history.day,
            history.hour,
            history.label,
            history.id,
            history.raw,
            history.mood,
            COALESCE((history.ts - lag(history.ts) OVER (PARTITION BY history.k ORDER BY history.ts)), '1 year'::interval) AS pause
           FROM public.history) h;


ALTER TABLE public.ranked OWNER TO frozen;

SET default_table_access_method = heap;

--
-- Name: states; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.states (
    function text,
    over public.aim_window,
    state public.aim_state
);


ALTER TABLE public.states OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: typed; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.typed (
    label text,
    id uuid,
    raw bytea,
    mood public.mood,
    flag boolean,
    zero interval,
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.typed REPLICA IDENTITY FULL;


ALTER TABLE public.typed OWNER TO frozen;

--
-- Name: TABLE typed; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.typed IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN typed.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.typed.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN typed.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.typed.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: typed_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.typed_aim_definition AS
 SELECT '{"uid": 0, "keys": 6, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 852103162628558, 1, 0]], "event_time": true, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.label), public.aim_refers_to(event.id), public.aim_refers_to(event.raw), public.aim_refers_to(event.mood), public.aim_refers_to((event.wide > (0)::numeric)), public.aim_refers_to((event.span * (0)::double precision)), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.typed_aim_definition OWNER TO frozen;

--
-- Name: VIEW typed_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.typed_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: typed_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.typed_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.typed_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.typed_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.typed_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.typed_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.typed_aim_log OWNER TO frozen;

--
-- Name: TABLE typed_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.typed_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: typed_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.typed_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.typed_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.typed_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.typed_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.typed_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.typed_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.typed_aim_state OWNER TO frozen;

--
-- Name: TABLE typed_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.typed_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: typed_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.typed_stored (
    label text,
    id uuid,
    raw bytea,
    mood public.mood,
    flag boolean,
    zero interval,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.typed_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE typed_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.typed_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


--
-- Data for Name: acted; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.acted (key) FROM stdin;
{"k": 2}
{"k": 1}
{"k": 0}
{"k": 2}
{"k": 0}
{"k": 0}
\.


--
-- Data for Name: aggregates; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aggregates (name, expression, plain, tolerance, windows) FROM stdin;
count	count(*)	count(*)	\N	{life,day,steps,slide,last,group,visit,slid,past}
known	count(i) FILTER (WHERE f > 0)	count(i) FILTER (WHERE f > 0)	\N	{life,day,steps,slide,last,group,visit,slid,past}
distinct	count(DISTINCT label)	count(DISTINCT label)	\N	{life,day,steps,slide,last,group,visit,slid,past}
sum	sum(cost)	coalesce(sum(cost), 0)	\N	{life,day,steps,slide,last,group,visit,slid,past}
avg	avg(f)	avg(f)	1e-12	{life,day,steps,slide,last,group,visit,slid,past}
stddev	stddev(i)	stddev(i)	1e-12	{life,day,steps,slide,last,group,visit,slid,past}
min	min(i)	min(i)	\N	{life,day,steps,slide,last,group,visit,slid,past}
max	max(wide)	max(wide)	\N	{life,day,steps,slide,last,group,visit,slid,past}
first	first(label)	(array_agg(label ORDER BY ts, seq))[1]	\N	{life,day,steps,slide,last,group,visit,slid,past}
last	last(cost)	(array_agg(cost ORDER BY ts DESC, seq DESC))[1]	\N	{life,day,steps,slide,last,group,visit,slid,past}
all	bool_and(f > -3)	bool_and(f > -3)	\N	{life,day,steps,slide,last,group,visit,slid,past}
any	bool_or(f > 5)	bool_or(f > 5)	\N	{life,day,steps,slide,last,group,visit,slid,past}
least	min(label)	min(label)	\N	{life,day,steps,slide,last,group,visit,slid,past}
arg_min	arg_min(i, cost)	(array_agg(i ORDER BY cost, ts, seq))[1]	\N	{life,day,steps,slide,last,group,visit,slid,past}
arg_max	arg_max(label, span)	(array_agg(label ORDER BY span DESC, ts, seq))[1]	\N	{life,day,steps,slide,last,group,visit,slid,past}
list	array_agg(r)	coalesce(array_agg(r ORDER BY ts, seq), '{}')	\N	{life,day,steps,slide,last,group,visit,slid,past}
set	array_agg(DISTINCT label)	coalesce(array_agg(DISTINCT label), '{}')	\N	{life,day,steps,slide,last,group,visit,slid,past}
mode	mode(day)	mode() WITHIN GROUP (ORDER BY day)	\N	{life,day,steps,slide,last,group,visit,slid,past}
top	top_k(label, 2)	most_frequent(array_agg(label), 2)	\N	{life,day,steps,slide,last,group,visit,slid,past}
distinct_int	count(DISTINCT i)	count(DISTINCT i)	\N	{life,slide}
sum_int	sum(i)	coalesce(sum(i), 0)	\N	{life,slide}
sum_big	sum(big)	coalesce(sum(big), 0)	\N	{life,slide}
sum_wide	sum(wide)	coalesce(sum(wide), 0)	\N	{life,slide}
sum_real	sum(r)	coalesce(sum(r), 0)	\N	{life,slide}
sum_span	sum(span)	coalesce(sum(span), '0')	\N	{life,slide}
min_float	min(f)	min(f)	\N	{life,slide}
min_span	min(span)	min(span)	\N	{life,slide}
min_day	min(day)	min(day)	\N	{life,slide}
max_real	max(r)	max(r)	\N	{life,slide}
max_ts	max(ts)	max(ts)	\N	{life,slide}
max_hour	max(hour)	max(hour)	\N	{life,slide}
first_id	first(id)	(array_agg(id ORDER BY ts, seq))[1]	\N	{life,slide}
last_mood	last(mood)	(array_agg(mood ORDER BY ts DESC, seq DESC))[1]	\N	{life,slide}
count	count(*)	count(*)	\N	{month,week}
count	count(*)	sum(weight)	1e-09	{decay}
sum	sum(cost)	sum(cost * weight)	1e-09	{decay}
avg	avg(cost)	sum(cost * weight) / sum(weight)	1e-09	{decay}
about	approx_count_distinct(i)	count(DISTINCT i)	0.05	{life,day,steps,slide,last}
median	approx_percentile(f, 0.5)	percentile_disc(0.5) WITHIN GROUP (ORDER BY f)	0.01	{life,day,steps,slide,last}
\.


--
-- Data for Name: aim_dump; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_dump (relation, fields) FROM stdin;
aim_campaign_id_seq	{16}
aim_firing_id_seq	{1024}
aim_campaign	{public.everything,tumbling,"count_life > 0",NULL,NULL,"tumbling 1 day",NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,1,"(count_life > 0)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.everything,sliding,"count_life > old.count_life",NULL,NULL,"sliding 50 hours",NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,2,"(count_life > old.count_life)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.everything,stepwise,"event.seq > 0",NULL,NULL,"stepwise 3 days step 1 day",NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,3,"(event.seq > 0)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.everything,lifetime,"dimension.plan LIKE 'plan%'",NULL,NULL,lifetime,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,4,"(dimension.plan ~~ 'plan%'::text)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.everything,budget,"event.seq % 20 = 0",NULL,NULL,NULL,8,NULL,f,"{\\"off\\": 5}",act,channel,f,live,skip,NULL,5,"((event.seq % 20) = 0)",public.act,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.everything,timer,"count_life > 30",NULL,NULL,NULL,NULL,"500 years",t,NULL,NULL,NULL,f,live,skip,NULL,6,"(count_life > 30)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.closing,ninth,"n = 9",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,t,live,skip,NULL,7,"(n = 9)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,seven,NULL,NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,8,"PATTERN (a b{6}) WITHIN '365 days' MEASURES a.label AS label, sum(b.cost) AS cost",NULL,f,"PATTERN (a b{6}) WITHIN '365 days' MEASURES a.label AS label, sum(b.cost) AS cost",NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,absent,NULL,NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,9,"PATTERN (a -> NOT b) WITHIN '20:00:00' DEFINE a AS ((event.seq = 118)), b AS ((event.seq < 0))",NULL,f,"PATTERN (a -> NOT b) WITHIN '20 hours' DEFINE a AS event.seq = 118, b AS event.seq < 0",NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,ended,"n > 0",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,10,"(n > 0)",NULL,f,NULL,"tumbling 1 year from 2024-04-05",0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,crossed,"n % 8 >= 4",NULL,NULL,NULL,NULL,NULL,t,NULL,NULL,NULL,f,live,skip,NULL,11,"((n % (8)::bigint) >= 4)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,late,"event.seq % 7 = 0 AND hourly > 0 AND recent > 0",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,12,"(((event.seq % 7) = 0) AND (hourly > 0) AND (recent > 0))",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,rival,"n >= 50",NULL,NULL,lifetime,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,14,"(n >= 50)",NULL,f,NULL,NULL,0,0,NULL,offers,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,shadow,"n % 10 = 0",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,shadow,skip,NULL,15,"((n % (10)::bigint) = 0)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.decided,grouped,"n >= 3",NULL,NULL,lifetime,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,13,"(n >= 3)",NULL,f,NULL,NULL,0,0,NULL,offers,NULL,t,NULL,NULL,2,NULL,NULL}
aim_campaign	{public.charged,odd,"event.id % 2 = 1",NULL,NULL,NULL,NULL,NULL,f,"\\"decline\\"",NULL,NULL,f,live,skip,NULL,16,"((event.id % 2) = 1)",NULL,f,NULL,NULL,0,3,1.5,NULL,NULL,f,NULL,NULL,1,NULL,NULL}
aim_campaign_history	{public.everything,tumbling,1,"2027-01-01 07:19:22.903739+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"tumbling 1 day\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"count_life > 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.everything,sliding,1,"2027-01-01 07:19:22.903879+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"sliding 50 hours\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"count_life > old.count_life\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.everything,stepwise,1,"2027-01-01 07:19:22.903918+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"stepwise 3 days step 1 day\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"event.seq > 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.everything,lifetime,1,"2027-01-01 07:19:22.903962+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"lifetime\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"dimension.plan LIKE 'plan%'\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.everything,budget,1,"2027-01-01 07:19:22.905636+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": \\"act\\", \\"budget\\": 8, \\"notify\\": \\"channel\\", \\"reward\\": {\\"off\\": 5}, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"event.seq % 20 = 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.everything,timer,1,"2027-01-01 07:19:22.909636+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"count_life > 30\\", \\"on_change\\": true, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": \\"500 years\\", \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.closing,ninth,1,"2027-01-01 07:19:22.913628+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n = 9\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": true}"}
aim_campaign_history	{public.decided,seven,1,"2027-01-01 07:19:22.942055+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": \\"PATTERN (a b{6}) WITHIN '365 days' MEASURES a.label AS label, sum(b.cost) AS cost\\", \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": null, \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,absent,1,"2027-01-01 07:19:22.942104+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": \\"PATTERN (a -> NOT b) WITHIN '20 hours' DEFINE a AS event.seq = 118, b AS event.seq < 0\\", \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": null, \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,ended,1,"2027-01-01 07:19:22.946421+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": \\"tumbling 1 year from 2024-04-05\\", \\"condition\\": \\"n > 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,crossed,1,"2027-01-01 07:19:22.946469+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n % 8 >= 4\\", \\"on_change\\": true, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,late,1,"2027-01-01 07:19:22.9465+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"event.seq % 7 = 0 AND hourly > 0 AND recent > 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,grouped,1,"2027-01-01 07:19:22.946528+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"lifetime\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n >= 2\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": \\"offers\\", \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,rival,1,"2027-01-01 07:19:22.946556+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"lifetime\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n >= 50\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": \\"offers\\", \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,shadow,1,"2027-01-01 07:19:22.946582+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"shadow\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n % 10 = 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.decided,grouped,2,"2027-01-01 07:19:22.953773+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"lifetime\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n >= 3\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": \\"offers\\", \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.charged,odd,1,"2027-01-01 07:19:22.982026+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": 1.5, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": \\"decline\\", \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 3, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"event.id % 2 = 1\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": false, \\"closes_profile\\": false}"}
aim_firing	{1,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-25 01:30:00+00","2027-01-01 07:19:23.066698+00","{\\"f\\": -0.125, \\"i\\": 17, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T02:30:00+01:00\\", \\"big\\": 4770000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 1, \\"cost\\": 10.25, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 1 day 00:00:01\\", \\"wide\\": 10000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 1}",1}
aim_firing	{2,public.everything,sliding,NULL,"{\\"k\\": 1}","2024-03-25 01:30:00+00","2027-01-01 07:19:23.066741+00","{\\"f\\": -0.125, \\"i\\": 17, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T02:30:00+01:00\\", \\"big\\": 4770000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 1, \\"cost\\": 10.25, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 1 day 00:00:01\\", \\"wide\\": 10000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 1, \\"old.count_life\\": 0}",1}
aim_firing	{3,public.everything,stepwise,NULL,"{\\"k\\": 1}","2024-03-25 01:30:00+00","2027-01-01 07:19:23.066743+00","{\\"f\\": -0.125, \\"i\\": 17, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T02:30:00+01:00\\", \\"big\\": 4770000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 1, \\"cost\\": 10.25, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 1 day 00:00:01\\", \\"wide\\": 10000000000000000000000000.125, \\"label\\": \\"é1\\"}","{}",1}
aim_firing	{4,public.everything,lifetime,NULL,"{\\"k\\": 1}","2024-03-25 01:30:00+00","2027-01-01 07:19:23.066744+00","{\\"f\\": -0.125, \\"i\\": 17, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T02:30:00+01:00\\", \\"big\\": 4770000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 1, \\"cost\\": 10.25, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 1 day 00:00:01\\", \\"wide\\": 10000000000000000000000000.125, \\"label\\": \\"é1\\"}","{}",1}
aim_firing	{5,public.everything,tumbling,NULL,"{\\"k\\": 2}","2024-03-25 03:00:00+00","2027-01-01 07:19:23.066761+00","{\\"f\\": 3.5, \\"i\\": 54, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T04:00:00+01:00\\", \\"big\\": 810000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 2, \\"cost\\": 20.50, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"2 days 00:00:02\\", \\"wide\\": 20000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 1}",1}
aim_firing	{6,public.everything,sliding,NULL,"{\\"k\\": 2}","2024-03-25 03:00:00+00","2027-01-01 07:19:23.066773+00","{\\"f\\": 3.5, \\"i\\": 54, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T04:00:00+01:00\\", \\"big\\": 810000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 2, \\"cost\\": 20.50, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"2 days 00:00:02\\", \\"wide\\": 20000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 1, \\"old.count_life\\": 0}",1}
aim_firing	{7,public.everything,stepwise,NULL,"{\\"k\\": 2}","2024-03-25 03:00:00+00","2027-01-01 07:19:23.066774+00","{\\"f\\": 3.5, \\"i\\": 54, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T04:00:00+01:00\\", \\"big\\": 810000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 2, \\"cost\\": 20.50, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"2 days 00:00:02\\", \\"wide\\": 20000000000000000000000000, \\"label\\": \\"é2\\"}","{}",1}
aim_firing	{8,public.everything,lifetime,NULL,"{\\"k\\": 2}","2024-03-25 03:00:00+00","2027-01-01 07:19:23.066774+00","{\\"f\\": 3.5, \\"i\\": 54, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T04:00:00+01:00\\", \\"big\\": 810000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 2, \\"cost\\": 20.50, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"2 days 00:00:02\\", \\"wide\\": 20000000000000000000000000, \\"label\\": \\"é2\\"}","{}",1}
aim_firing	{9,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-25 04:30:00+00","2027-01-01 07:19:23.066784+00","{\\"f\\": -3.25, \\"i\\": -10, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T05:30:00+01:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 3, \\"cost\\": 8.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:00:03\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"count_life\\": 1}",1}
aim_firing	{10,public.everything,sliding,NULL,"{\\"k\\": 0}","2024-03-25 04:30:00+00","2027-01-01 07:19:23.066795+00","{\\"f\\": -3.25, \\"i\\": -10, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T05:30:00+01:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 3, \\"cost\\": 8.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:00:03\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"count_life\\": 1, \\"old.count_life\\": 0}",1}
aim_firing	{11,public.everything,stepwise,NULL,"{\\"k\\": 0}","2024-03-25 04:30:00+00","2027-01-01 07:19:23.066796+00","{\\"f\\": -3.25, \\"i\\": -10, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T05:30:00+01:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 3, \\"cost\\": 8.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:00:03\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é3\\"}","{}",1}
aim_firing	{12,public.everything,lifetime,NULL,"{\\"k\\": 0}","2024-03-25 04:30:00+00","2027-01-01 07:19:23.066796+00","{\\"f\\": -3.25, \\"i\\": -10, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T05:30:00+01:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 3, \\"cost\\": 8.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:00:03\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é3\\"}","{}",1}
aim_firing	{13,public.decided,late,NULL,"{\\"k\\": 1}","2024-03-25 05:20:00+00","2027-01-01 07:19:23.068231+00","{\\"f\\": 0.875, \\"i\\": 37, \\"k\\": 1, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T05:20:00+00:00\\", \\"big\\": 7200000000000000000, \\"day\\": \\"2000-01-07\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 7, \\"cost\\": 5.00, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:00:07\\", \\"wide\\": 70000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{14,public.decided,grouped,NULL,"{\\"k\\": 1}","2024-03-25 05:20:00+00","2027-01-01 07:19:23.06825+00","{\\"f\\": 0.875, \\"i\\": 37, \\"k\\": 1, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T05:20:00+00:00\\", \\"big\\": 7200000000000000000, \\"day\\": \\"2000-01-07\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 7, \\"cost\\": 5.00, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:00:07\\", \\"wide\\": 70000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 3}",2}
aim_firing	{15,public.decided,grouped,NULL,"{\\"k\\": 2}","2024-03-25 12:00:00+00","2027-01-01 07:19:23.068254+00","{\\"f\\": 4.5, \\"i\\": 74, \\"k\\": 2, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T12:00:00+00:00\\", \\"big\\": 3240000000000000000, \\"day\\": \\"2000-01-14\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 8, \\"cost\\": 15.25, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"3 days 00:00:08\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 3}",2}
aim_firing	{16,public.decided,grouped,NULL,"{\\"k\\": 0}","2024-03-25 13:30:00+00","2027-01-01 07:19:23.068266+00","{\\"f\\": -2.25, \\"i\\": 10, \\"k\\": 0, \\"r\\": 2.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T13:30:00+00:00\\", \\"big\\": 8010000000000000000, \\"day\\": \\"1999-12-21\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 9, \\"cost\\": 3.25, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 4 days 00:00:09\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 3}",2}
aim_firing	{17,public.decided,crossed,NULL,"{\\"k\\": 1}","2024-03-25 15:00:00+00","2027-01-01 07:19:23.068814+00","{\\"f\\": 1.375, \\"i\\": 47, \\"k\\": 1, \\"r\\": 2.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T15:00:00+00:00\\", \\"big\\": 4050000000000000000, \\"day\\": \\"1999-12-28\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 10, \\"cost\\": 13.50, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:00:10\\", \\"wide\\": 100000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 4}",1}
aim_firing	{18,public.decided,crossed,NULL,"{\\"k\\": 2}","2024-03-25 16:30:00+00","2027-01-01 07:19:23.068831+00","{\\"f\\": 5, \\"i\\": -17, \\"k\\": 2, \\"r\\": 2.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-25T16:30:00+00:00\\", \\"big\\": 90000000000000000, \\"day\\": \\"2000-01-04\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 11, \\"cost\\": 1.50, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 1 day 00:00:11\\", \\"wide\\": 0.125, \\"label\\": \\"é3\\"}","{\\"n\\": 4}",1}
aim_firing	{19,public.decided,crossed,NULL,"{\\"k\\": 0}","2024-03-25 18:00:00+00","2027-01-01 07:19:23.068843+00","{\\"f\\": -1.75, \\"i\\": 20, \\"k\\": 0, \\"r\\": 3, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T18:00:00+00:00\\", \\"big\\": 4860000000000000000, \\"day\\": \\"2000-01-11\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 12, \\"cost\\": 11.75, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"2 days 00:00:12\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 4}",1}
aim_firing	{20,public.decided,late,NULL,"{\\"k\\": 2}","2024-03-25 15:50:00+00","2027-01-01 07:19:23.069511+00","{\\"f\\": 5.5, \\"i\\": -7, \\"k\\": 2, \\"r\\": 0.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-25T15:50:00+00:00\\", \\"big\\": 5670000000000000000, \\"day\\": \\"1999-12-25\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 14, \\"cost\\": 10.00, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"4 days 00:00:14\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{21,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-26 00:00:00+00","2027-01-01 07:19:23.07003+00","{\\"f\\": 2.375, \\"i\\": 67, \\"k\\": 1, \\"r\\": 0.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T01:00:00+01:00\\", \\"big\\": 6480000000000000000, \\"day\\": \\"2000-01-08\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 16, \\"cost\\": 8.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 day 00:00:16\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 6}",1}
aim_firing	{22,public.everything,tumbling,NULL,"{\\"k\\": 2}","2024-03-26 01:30:00+00","2027-01-01 07:19:23.070056+00","{\\"f\\": 6, \\"i\\": 3, \\"k\\": 2, \\"r\\": 1, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T02:30:00+01:00\\", \\"big\\": 2520000000000000000, \\"day\\": \\"2000-01-15\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 17, \\"cost\\": 18.50, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 2 days 00:00:17\\", \\"wide\\": 60000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 6}",1}
aim_firing	{23,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-26 03:00:00+00","2027-01-01 07:19:23.070075+00","{\\"f\\": -0.75, \\"i\\": 40, \\"k\\": 0, \\"r\\": 1.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T04:00:00+01:00\\", \\"big\\": 7290000000000000000, \\"day\\": \\"1999-12-22\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 18, \\"cost\\": 6.50, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"3 days 00:00:18\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 6}",1}
aim_firing	{24,public.decided,seven,NULL,"{\\"k\\": 1}","2024-03-26 04:30:00+00","2027-01-01 07:19:23.070602+00","{\\"f\\": 2.875, \\"i\\": 77, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T04:30:00+00:00\\", \\"big\\": 3330000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 19, \\"cost\\": 16.75, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 4 days 00:00:19\\", \\"wide\\": 80000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"cost\\": 84.25, \\"label\\": \\"é1\\"}",1}
aim_firing	{26,public.decided,seven,NULL,"{\\"k\\": 2}","2024-03-26 06:00:00+00","2027-01-01 07:19:23.070634+00","{\\"f\\": 6.5, \\"i\\": 13, \\"k\\": 2, \\"r\\": 1.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T06:00:00+00:00\\", \\"big\\": 8100000000000000000, \\"day\\": \\"2000-01-05\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 20, \\"cost\\": 4.75, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:00:20\\", \\"wide\\": 90000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"cost\\": 56.75, \\"label\\": \\"é2\\"}",1}
aim_firing	{27,public.decided,seven,NULL,"{\\"k\\": 0}","2024-03-26 02:20:00+00","2027-01-01 07:19:23.070645+00","{\\"f\\": -0.25, \\"i\\": 50, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T02:20:00+00:00\\", \\"big\\": 4140000000000000000, \\"day\\": \\"2000-01-12\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 21, \\"cost\\": 15.00, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 1 day 00:00:21\\", \\"wide\\": 100000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"cost\\": 73.75, \\"label\\": \\"é3\\"}",1}
aim_firing	{28,public.decided,late,NULL,"{\\"k\\": 0}","2024-03-26 02:20:00+00","2027-01-01 07:19:23.070654+00","{\\"f\\": -0.25, \\"i\\": 50, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T02:20:00+00:00\\", \\"big\\": 4140000000000000000, \\"day\\": \\"2000-01-12\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 21, \\"cost\\": 15.00, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 1 day 00:00:21\\", \\"wide\\": 100000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{29,public.closing,ninth,NULL,"{\\"k\\": 1}","2024-03-26 13:30:00+00","2027-01-01 07:19:23.071768+00","{\\"f\\": 3.875, \\"i\\": -4, \\"k\\": 1, \\"r\\": 3, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T13:30:00+00:00\\", \\"big\\": 5760000000000000000, \\"day\\": \\"2000-01-09\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 25, \\"cost\\": 11.50, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 00:00:25\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 9}",1}
aim_firing	{30,public.closing,ninth,NULL,"{\\"k\\": 2}","2024-03-26 15:00:00+00","2027-01-01 07:19:23.071786+00","{\\"f\\": -2.875, \\"i\\": 33, \\"k\\": 2, \\"r\\": 0, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T15:00:00+00:00\\", \\"big\\": 1800000000000000000, \\"day\\": \\"2000-01-16\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 26, \\"cost\\": 21.75, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 day 00:00:26\\", \\"wide\\": 40000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 9}",1}
aim_firing	{31,public.closing,ninth,NULL,"{\\"k\\": 0}","2024-03-26 16:30:00+00","2027-01-01 07:19:23.071797+00","{\\"f\\": 0.75, \\"i\\": 70, \\"k\\": 0, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T16:30:00+00:00\\", \\"big\\": 6570000000000000000, \\"day\\": \\"1999-12-23\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 27, \\"cost\\": 9.75, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 2 days 00:00:27\\", \\"wide\\": 50000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 9}",1}
aim_firing	{32,public.decided,late,NULL,"{\\"k\\": 1}","2024-03-26 12:50:00+00","2027-01-01 07:19:23.072311+00","{\\"f\\": 4.375, \\"i\\": 6, \\"k\\": 1, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T12:50:00+00:00\\", \\"big\\": 2610000000000000000, \\"day\\": \\"1999-12-30\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 28, \\"cost\\": 20.00, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"3 days 00:00:28\\", \\"wide\\": 60000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{36,public.everything,tumbling,NULL,"{\\"k\\": 2}","2024-03-27 00:00:00+00","2027-01-01 07:19:23.073127+00","{\\"f\\": -1.875, \\"i\\": 53, \\"k\\": 2, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T01:00:00+01:00\\", \\"big\\": 4230000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 32, \\"cost\\": 16.50, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"2 days 00:00:32\\", \\"wide\\": 100000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 11}",1}
aim_firing	{37,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-27 01:30:00+00","2027-01-01 07:19:23.073154+00","{\\"f\\": 1.75, \\"i\\": -11, \\"k\\": 0, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-27T02:30:00+01:00\\", \\"big\\": 270000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 33, \\"cost\\": 4.50, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:00:33\\", \\"wide\\": 0.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 11}",1}
aim_firing	{38,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-27 03:00:00+00","2027-01-01 07:19:23.073737+00","{\\"f\\": 5.375, \\"i\\": 26, \\"k\\": 1, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T04:00:00+01:00\\", \\"big\\": 5040000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 34, \\"cost\\": 14.75, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"4 days 00:00:34\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 12}",1}
aim_firing	{39,public.decided,crossed,NULL,"{\\"k\\": 1}","2024-03-27 03:00:00+00","2027-01-01 07:19:23.073764+00","{\\"f\\": 5.375, \\"i\\": 26, \\"k\\": 1, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T03:00:00+00:00\\", \\"big\\": 5040000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 34, \\"cost\\": 14.75, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"4 days 00:00:34\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 12}",1}
aim_firing	{40,public.decided,crossed,NULL,"{\\"k\\": 2}","2024-03-26 23:20:00+00","2027-01-01 07:19:23.073776+00","{\\"f\\": -1.375, \\"i\\": 63, \\"k\\": 2, \\"r\\": 2.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T23:20:00+00:00\\", \\"big\\": 1080000000000000000, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 35, \\"cost\\": 2.75, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 00:00:35\\", \\"wide\\": 20000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 12}",1}
aim_firing	{41,public.decided,late,NULL,"{\\"k\\": 2}","2024-03-26 23:20:00+00","2027-01-01 07:19:23.073785+00","{\\"f\\": -1.375, \\"i\\": 63, \\"k\\": 2, \\"r\\": 2.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T23:20:00+00:00\\", \\"big\\": 1080000000000000000, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 35, \\"cost\\": 2.75, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 00:00:35\\", \\"wide\\": 20000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{42,public.decided,crossed,NULL,"{\\"k\\": 0}","2024-03-27 06:00:00+00","2027-01-01 07:19:23.073788+00","{\\"f\\": 2.25, \\"i\\": -1, \\"k\\": 0, \\"r\\": 2.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T06:00:00+00:00\\", \\"big\\": 5850000000000000000, \\"day\\": \\"1999-12-24\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 36, \\"cost\\": 13.00, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 day 00:00:36\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 12}",1}
aim_firing	{43,public.everything,sliding,NULL,"{\\"k\\": 1}","2024-03-27 07:30:00+00","2027-01-01 07:19:23.074381+00","{\\"f\\": 5.875, \\"i\\": 36, \\"k\\": 1, \\"r\\": 2.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-27T08:30:00+01:00\\", \\"big\\": 1890000000000000000, \\"day\\": \\"1999-12-31\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 37, \\"cost\\": 1.00, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:00:37\\", \\"wide\\": 40000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 13, \\"old.count_life\\": 12}",1}
aim_firing	{44,public.everything,sliding,NULL,"{\\"k\\": 2}","2024-03-27 09:00:00+00","2027-01-01 07:19:23.074406+00","{\\"f\\": -0.875, \\"i\\": 73, \\"k\\": 2, \\"r\\": 3, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T10:00:00+01:00\\", \\"big\\": 6660000000000000000, \\"day\\": \\"2000-01-07\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 38, \\"cost\\": 11.25, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"3 days 00:00:38\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 13, \\"old.count_life\\": 12}",1}
aim_firing	{45,public.everything,sliding,NULL,"{\\"k\\": 0}","2024-03-27 10:30:00+00","2027-01-01 07:19:23.074425+00","{\\"f\\": 2.75, \\"i\\": 9, \\"k\\": 0, \\"r\\": 0, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-27T11:30:00+01:00\\", \\"big\\": 2700000000000000000, \\"day\\": \\"2000-01-14\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 39, \\"cost\\": 21.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 4 days 00:00:39\\", \\"wide\\": 60000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"count_life\\": 13, \\"old.count_life\\": 12}",1}
aim_firing	{47,public.decided,seven,NULL,"{\\"k\\": 1}","2024-03-27 12:00:00+00","2027-01-01 07:19:23.07504+00","{\\"f\\": 6.375, \\"i\\": 46, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T12:00:00+00:00\\", \\"big\\": 7470000000000000000, \\"day\\": \\"1999-12-21\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 40, \\"cost\\": 9.50, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:00:40\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"cost\\": 63.00, \\"label\\": \\"é2\\"}",1}
aim_firing	{48,public.decided,seven,NULL,"{\\"k\\": 2}","2024-03-27 13:30:00+00","2027-01-01 07:19:23.07505+00","{\\"f\\": -0.375, \\"i\\": -18, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-27T13:30:00+00:00\\", \\"big\\": 3510000000000000000, \\"day\\": \\"1999-12-28\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 41, \\"cost\\": 19.75, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 1 day 00:00:41\\", \\"wide\\": 80000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"cost\\": 80.00, \\"label\\": \\"é3\\"}",1}
aim_firing	{49,public.decided,seven,NULL,"{\\"k\\": 0}","2024-03-27 09:50:00+00","2027-01-01 07:19:23.07506+00","{\\"f\\": 3.25, \\"i\\": 19, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T09:50:00+00:00\\", \\"big\\": 8280000000000000000, \\"day\\": \\"2000-01-04\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 42, \\"cost\\": 7.75, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"2 days 00:00:42\\", \\"wide\\": 90000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"cost\\": 74.75, \\"label\\": \\"é0\\"}",1}
aim_firing	{50,public.decided,late,NULL,"{\\"k\\": 0}","2024-03-27 09:50:00+00","2027-01-01 07:19:23.075068+00","{\\"f\\": 3.25, \\"i\\": 19, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T09:50:00+00:00\\", \\"big\\": 8280000000000000000, \\"day\\": \\"2000-01-04\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 42, \\"cost\\": 7.75, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"2 days 00:00:42\\", \\"wide\\": 90000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{51,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-28 00:00:00+00","2027-01-01 07:19:23.076175+00","{\\"f\\": 4.25, \\"i\\": 39, \\"k\\": 0, \\"r\\": 2.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T01:00:00+01:00\\", \\"big\\": 1980000000000000000, \\"day\\": \\"2000-01-15\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 48, \\"cost\\": 2.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"3 days 00:00:48\\", \\"wide\\": 40000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 16}",1}
aim_firing	{52,public.everything,stepwise,NULL,"{\\"k\\": 0}","2024-03-28 00:00:00+00","2027-01-01 07:19:23.076189+00","{\\"f\\": 4.25, \\"i\\": 39, \\"k\\": 0, \\"r\\": 2.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T01:00:00+01:00\\", \\"big\\": 1980000000000000000, \\"day\\": \\"2000-01-15\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 48, \\"cost\\": 2.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"3 days 00:00:48\\", \\"wide\\": 40000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{53,public.decided,late,NULL,"{\\"k\\": 1}","2024-03-27 20:20:00+00","2027-01-01 07:19:23.079429+00","{\\"f\\": -2.5, \\"i\\": 76, \\"k\\": 1, \\"r\\": 2.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-27T20:20:00+00:00\\", \\"big\\": 6750000000000000000, \\"day\\": \\"1999-12-22\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 49, \\"cost\\": 12.75, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 4 days 00:00:49\\", \\"wide\\": 50000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{54,public.everything,tumbling,NULL,"{\\"k\\": 2}","2024-03-28 03:00:00+00","2027-01-01 07:19:23.079453+00","{\\"f\\": 1.125, \\"i\\": 12, \\"k\\": 2, \\"r\\": 2.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T04:00:00+01:00\\", \\"big\\": 2790000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 50, \\"cost\\": 0.75, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:00:50\\", \\"wide\\": 60000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 17}",1}
aim_firing	{55,public.everything,stepwise,NULL,"{\\"k\\": 2}","2024-03-28 03:00:00+00","2027-01-01 07:19:23.079463+00","{\\"f\\": 1.125, \\"i\\": 12, \\"k\\": 2, \\"r\\": 2.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T04:00:00+01:00\\", \\"big\\": 2790000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 50, \\"cost\\": 0.75, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:00:50\\", \\"wide\\": 60000000000000000000000000, \\"label\\": \\"é2\\"}","{}",1}
aim_firing	{56,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-28 06:00:00+00","2027-01-01 07:19:23.08012+00","{\\"f\\": -2, \\"i\\": -15, \\"k\\": 1, \\"r\\": 0, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T07:00:00+01:00\\", \\"big\\": 3600000000000000000, \\"day\\": \\"2000-01-12\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 52, \\"cost\\": 21.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:00:52\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 18}",1}
aim_firing	{57,public.everything,stepwise,NULL,"{\\"k\\": 1}","2024-03-28 06:00:00+00","2027-01-01 07:19:23.080134+00","{\\"f\\": -2, \\"i\\": -15, \\"k\\": 1, \\"r\\": 0, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T07:00:00+01:00\\", \\"big\\": 3600000000000000000, \\"day\\": \\"2000-01-12\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 52, \\"cost\\": 21.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:00:52\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{58,public.closing,ninth,NULL,"{\\"k\\": 1}","2024-03-28 06:00:00+00","2027-01-01 07:19:23.080147+00","{\\"f\\": -2, \\"i\\": -15, \\"k\\": 1, \\"r\\": 0, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T06:00:00+00:00\\", \\"big\\": 3600000000000000000, \\"day\\": \\"2000-01-12\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 52, \\"cost\\": 21.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:00:52\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 9}",1}
aim_firing	{59,public.closing,ninth,NULL,"{\\"k\\": 2}","2024-03-28 07:30:00+00","2027-01-01 07:19:23.080166+00","{\\"f\\": 1.625, \\"i\\": 22, \\"k\\": 2, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-28T07:30:00+00:00\\", \\"big\\": 8370000000000000000, \\"day\\": \\"2000-01-19\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 53, \\"cost\\": 9.25, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 3 days 00:00:53\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 9}",1}
aim_firing	{60,public.closing,ninth,NULL,"{\\"k\\": 0}","2024-03-28 09:00:00+00","2027-01-01 07:19:23.080182+00","{\\"f\\": 5.25, \\"i\\": 59, \\"k\\": 0, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T09:00:00+00:00\\", \\"big\\": 4410000000000000000, \\"day\\": \\"1999-12-26\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 54, \\"cost\\": 19.50, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"4 days 00:00:54\\", \\"wide\\": 100000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 9}",1}
aim_firing	{61,public.decided,late,NULL,"{\\"k\\": 2}","2024-03-28 06:50:00+00","2027-01-01 07:19:23.080752+00","{\\"f\\": 2.125, \\"i\\": 32, \\"k\\": 2, \\"r\\": 1, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T06:50:00+00:00\\", \\"big\\": 5220000000000000000, \\"day\\": \\"2000-01-09\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 56, \\"cost\\": 17.75, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 day 00:00:56\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{62,public.decided,crossed,NULL,"{\\"k\\": 1}","2024-03-28 15:00:00+00","2027-01-01 07:19:23.081436+00","{\\"f\\": -1, \\"i\\": null, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T15:00:00+00:00\\", \\"big\\": 6030000000000000000, \\"day\\": \\"1999-12-23\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 58, \\"cost\\": 16.00, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"3 days 00:00:58\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 20}",1}
aim_firing	{64,public.decided,crossed,NULL,"{\\"k\\": 2}","2024-03-28 16:30:00+00","2027-01-01 07:19:23.081456+00","{\\"f\\": 2.625, \\"i\\": 42, \\"k\\": 2, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-28T16:30:00+00:00\\", \\"big\\": 2070000000000000000, \\"day\\": \\"1999-12-30\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 59, \\"cost\\": 4.00, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 4 days 00:00:59\\", \\"wide\\": 40000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 20}",1}
aim_firing	{67,public.decided,crossed,NULL,"{\\"k\\": 0}","2024-03-28 18:00:00+00","2027-01-01 07:19:23.081484+00","{\\"f\\": 6.25, \\"i\\": 79, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T18:00:00+00:00\\", \\"big\\": 6840000000000000000, \\"day\\": \\"2000-01-06\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 60, \\"cost\\": 14.25, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"00:01:00\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 20}",1}
aim_firing	{69,public.decided,seven,NULL,"{\\"k\\": 1}","2024-03-28 19:30:00+00","2027-01-01 07:19:23.082062+00","{\\"f\\": -0.5, \\"i\\": 15, \\"k\\": 1, \\"r\\": 2.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-28T19:30:00+00:00\\", \\"big\\": 2880000000000000000, \\"day\\": \\"2000-01-13\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 61, \\"cost\\": 2.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 1 day 00:01:01\\", \\"wide\\": 60000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"cost\\": 64.00, \\"label\\": \\"é3\\"}",1}
aim_firing	{70,public.decided,seven,NULL,"{\\"k\\": 2}","2024-03-28 21:00:00+00","2027-01-01 07:19:23.082076+00","{\\"f\\": 3.125, \\"i\\": 52, \\"k\\": 2, \\"r\\": 2.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T21:00:00+00:00\\", \\"big\\": 7650000000000000000, \\"day\\": \\"1999-12-20\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 62, \\"cost\\": 12.50, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"2 days 00:01:02\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"cost\\": 58.75, \\"label\\": \\"é0\\"}",1}
aim_firing	{71,public.decided,seven,NULL,"{\\"k\\": 0}","2024-03-28 17:20:00+00","2027-01-01 07:19:23.082086+00","{\\"f\\": -3.625, \\"i\\": -12, \\"k\\": 0, \\"r\\": 2.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-28T17:20:00+00:00\\", \\"big\\": 3690000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 63, \\"cost\\": 0.50, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:01:03\\", \\"wide\\": 80000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"cost\\": 53.50, \\"label\\": \\"é1\\"}",1}
aim_firing	{72,public.decided,late,NULL,"{\\"k\\": 0}","2024-03-28 17:20:00+00","2027-01-01 07:19:23.082094+00","{\\"f\\": -3.625, \\"i\\": -12, \\"k\\": 0, \\"r\\": 2.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-28T17:20:00+00:00\\", \\"big\\": 3690000000000000000, \\"day\\": \\"1999-12-27\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 63, \\"cost\\": 0.50, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 3 days 00:01:03\\", \\"wide\\": 80000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{73,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-29 00:00:00+00","2027-01-01 07:19:23.082767+00","{\\"f\\": 0, \\"i\\": 25, \\"k\\": 1, \\"r\\": 3, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-29T01:00:00+01:00\\", \\"big\\": 8460000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 64, \\"cost\\": 10.75, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"4 days 00:01:04\\", \\"wide\\": 90000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 22}",1}
aim_firing	{74,public.everything,tumbling,NULL,"{\\"k\\": 2}","2024-03-29 01:30:00+00","2027-01-01 07:19:23.082793+00","{\\"f\\": 3.625, \\"i\\": 62, \\"k\\": 2, \\"r\\": 0, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-29T02:30:00+01:00\\", \\"big\\": 4500000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 65, \\"cost\\": 21.00, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 00:01:05\\", \\"wide\\": 100000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 22}",1}
aim_firing	{75,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-29 03:00:00+00","2027-01-01 07:19:23.082811+00","{\\"f\\": -3.125, \\"i\\": -2, \\"k\\": 0, \\"r\\": 0.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-29T04:00:00+01:00\\", \\"big\\": 540000000000000000, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 66, \\"cost\\": 9.00, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 day 00:01:06\\", \\"wide\\": 0, \\"label\\": \\"é2\\"}","{\\"count_life\\": 22}",1}
aim_firing	{76,public.decided,late,NULL,"{\\"k\\": 1}","2024-03-29 03:50:00+00","2027-01-01 07:19:23.083887+00","{\\"f\\": 1, \\"i\\": 45, \\"k\\": 1, \\"r\\": 1.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-29T03:50:00+00:00\\", \\"big\\": 2160000000000000000, \\"day\\": \\"2000-01-14\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 70, \\"cost\\": 5.50, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:01:10\\", \\"wide\\": 40000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{77,public.everything,sliding,NULL,"{\\"k\\": 1}","2024-03-29 13:30:00+00","2027-01-01 07:19:23.084504+00","{\\"f\\": 1.5, \\"i\\": 55, \\"k\\": 1, \\"r\\": 2, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-29T14:30:00+01:00\\", \\"big\\": 7740000000000000000, \\"day\\": \\"2000-01-04\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 73, \\"cost\\": 14.00, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 3 days 00:01:13\\", \\"wide\\": 70000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 25, \\"old.count_life\\": 24}",1}
aim_firing	{78,public.everything,sliding,NULL,"{\\"k\\": 2}","2024-03-29 15:00:00+00","2027-01-01 07:19:23.08453+00","{\\"f\\": 5.125, \\"i\\": -9, \\"k\\": 2, \\"r\\": 2.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-29T16:00:00+01:00\\", \\"big\\": 3780000000000000000, \\"day\\": \\"2000-01-11\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 74, \\"cost\\": 2.00, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"4 days 00:01:14\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 25, \\"old.count_life\\": 24}",1}
aim_firing	{79,public.everything,sliding,NULL,"{\\"k\\": 0}","2024-03-29 16:30:00+00","2027-01-01 07:19:23.084549+00","{\\"f\\": -1.625, \\"i\\": 28, \\"k\\": 0, \\"r\\": 2.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-29T17:30:00+01:00\\", \\"big\\": 8550000000000000000, \\"day\\": \\"2000-01-18\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 75, \\"cost\\": 12.25, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 00:01:15\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"count_life\\": 25, \\"old.count_life\\": 24}",1}
aim_firing	{80,public.decided,late,NULL,"{\\"k\\": 2}","2024-03-29 14:20:00+00","2027-01-01 07:19:23.08511+00","{\\"f\\": 5.625, \\"i\\": 1, \\"k\\": 2, \\"r\\": 3, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-29T14:20:00+00:00\\", \\"big\\": 630000000000000000, \\"day\\": \\"2000-01-01\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 77, \\"cost\\": 10.50, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 2 days 00:01:17\\", \\"wide\\": 0.125, \\"label\\": \\"é1\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{81,public.closing,ninth,NULL,"{\\"k\\": 1}","2024-03-29 22:30:00+00","2027-01-01 07:19:23.085578+00","{\\"f\\": 2.5, \\"i\\": 75, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-29T22:30:00+00:00\\", \\"big\\": 1440000000000000000, \\"day\\": \\"2000-01-15\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 79, \\"cost\\": 8.75, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 4 days 00:01:19\\", \\"wide\\": 20000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 9}",1}
aim_firing	{82,public.everything,tumbling,NULL,"{\\"k\\": 2}","2024-03-30 00:00:00+00","2027-01-01 07:19:23.085598+00","{\\"f\\": 6.125, \\"i\\": 11, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T01:00:00+01:00\\", \\"big\\": 6210000000000000000, \\"day\\": \\"1999-12-22\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 80, \\"cost\\": 19.00, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:01:20\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 27}",1}
aim_firing	{84,public.closing,ninth,NULL,"{\\"k\\": 2}","2024-03-30 00:00:00+00","2027-01-01 07:19:23.08562+00","{\\"f\\": 6.125, \\"i\\": 11, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T00:00:00+00:00\\", \\"big\\": 6210000000000000000, \\"day\\": \\"1999-12-22\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 80, \\"cost\\": 19.00, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:01:20\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 9}",1}
aim_firing	{25,public.everything,budget,"{\\"off\\": 5}","{\\"k\\": 2}","2024-03-26 06:00:00+00","2027-01-01 07:19:23.070619+00","{\\"f\\": 6.5, \\"i\\": 13, \\"k\\": 2, \\"r\\": 1.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T07:00:00+01:00\\", \\"big\\": 8100000000000000000, \\"day\\": \\"2000-01-05\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 20, \\"cost\\": 4.75, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:00:20\\", \\"wide\\": 90000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{46,public.everything,budget,"{\\"off\\": 5}","{\\"k\\": 1}","2024-03-27 12:00:00+00","2027-01-01 07:19:23.075024+00","{\\"f\\": 6.375, \\"i\\": 46, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-27T13:00:00+01:00\\", \\"big\\": 7470000000000000000, \\"day\\": \\"1999-12-21\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 40, \\"cost\\": 9.50, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:00:40\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{66,public.everything,budget,"{\\"off\\": 5}","{\\"k\\": 0}","2024-03-28 18:00:00+00","2027-01-01 07:19:23.08147+00","{\\"f\\": 6.25, \\"i\\": 79, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T19:00:00+01:00\\", \\"big\\": 6840000000000000000, \\"day\\": \\"2000-01-06\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 60, \\"cost\\": 14.25, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"00:01:00\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{83,public.everything,budget,"{\\"off\\": 5}","{\\"k\\": 2}","2024-03-30 00:00:00+00","2027-01-01 07:19:23.085607+00","{\\"f\\": 6.125, \\"i\\": 11, \\"k\\": 2, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T01:00:00+01:00\\", \\"big\\": 6210000000000000000, \\"day\\": \\"1999-12-22\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 80, \\"cost\\": 19.00, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:01:20\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{125,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-30 01:30:00+00","2027-01-01 07:19:23.147551+00","{\\"f\\": -0.625, \\"i\\": 48, \\"k\\": 1, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-30T02:30:00+01:00\\", \\"big\\": 2250000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 81, \\"cost\\": 7.00, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 1 day 00:01:21\\", \\"wide\\": 40000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 28}",1}
aim_firing	{126,public.decided,seven,NULL,"{\\"k\\": 1}","2024-03-30 01:30:00+00","2027-01-01 07:19:23.147603+00","{\\"f\\": -0.625, \\"i\\": 48, \\"k\\": 1, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-30T01:30:00+00:00\\", \\"big\\": 2250000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 81, \\"cost\\": 7.00, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 1 day 00:01:21\\", \\"wide\\": 40000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"cost\\": 54.75, \\"label\\": \\"é0\\"}",1}
aim_firing	{127,public.decided,crossed,NULL,"{\\"k\\": 1}","2024-03-30 01:30:00+00","2027-01-01 07:19:23.147614+00","{\\"f\\": -0.625, \\"i\\": 48, \\"k\\": 1, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-30T01:30:00+00:00\\", \\"big\\": 2250000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 81, \\"cost\\": 7.00, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 1 day 00:01:21\\", \\"wide\\": 40000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 28}",1}
aim_firing	{128,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-30 03:00:00+00","2027-01-01 07:19:23.147619+00","{\\"f\\": 3, \\"i\\": -16, \\"k\\": 0, \\"r\\": 1, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T04:00:00+01:00\\", \\"big\\": 7020000000000000000, \\"day\\": \\"2000-01-05\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 82, \\"cost\\": 17.25, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:01:22\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 27}",1}
aim_firing	{129,public.closing,ninth,NULL,"{\\"k\\": 0}","2024-03-30 03:00:00+00","2027-01-01 07:19:23.147642+00","{\\"f\\": 3, \\"i\\": -16, \\"k\\": 0, \\"r\\": 1, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T03:00:00+00:00\\", \\"big\\": 7020000000000000000, \\"day\\": \\"2000-01-05\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 82, \\"cost\\": 17.25, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:01:22\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 9}",1}
aim_firing	{130,public.decided,seven,NULL,"{\\"k\\": 0}","2024-03-30 00:50:00+00","2027-01-01 07:19:23.148089+00","{\\"f\\": -0.125, \\"i\\": 58, \\"k\\": 0, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T00:50:00+00:00\\", \\"big\\": 7830000000000000000, \\"day\\": \\"2000-01-19\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 84, \\"cost\\": 15.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"4 days 00:01:24\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"cost\\": 87.00, \\"label\\": \\"é2\\"}",1}
aim_firing	{131,public.decided,crossed,NULL,"{\\"k\\": 0}","2024-03-30 00:50:00+00","2027-01-01 07:19:23.148102+00","{\\"f\\": -0.125, \\"i\\": 58, \\"k\\": 0, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T00:50:00+00:00\\", \\"big\\": 7830000000000000000, \\"day\\": \\"2000-01-19\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 84, \\"cost\\": 15.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"4 days 00:01:24\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 28}",1}
aim_firing	{132,public.decided,late,NULL,"{\\"k\\": 0}","2024-03-30 00:50:00+00","2027-01-01 07:19:23.148104+00","{\\"f\\": -0.125, \\"i\\": 58, \\"k\\": 0, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T00:50:00+00:00\\", \\"big\\": 7830000000000000000, \\"day\\": \\"2000-01-19\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 84, \\"cost\\": 15.50, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"4 days 00:01:24\\", \\"wide\\": 70000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{135,public.decided,late,NULL,"{\\"k\\": 1}","2024-03-30 11:20:00+00","2027-01-01 07:19:23.149808+00","{\\"f\\": 4.5, \\"i\\": 14, \\"k\\": 1, \\"r\\": 0, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-30T11:20:00+00:00\\", \\"big\\": 6300000000000000000, \\"day\\": \\"2000-01-06\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 91, \\"cost\\": 20.50, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 1 day 00:01:31\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{136,public.decided,seven,NULL,"{\\"k\\": 1}","2024-03-30 22:30:00+00","2027-01-01 07:19:23.150636+00","{\\"f\\": -1.75, \\"i\\": 61, \\"k\\": 1, \\"r\\": 1, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-30T22:30:00+00:00\\", \\"big\\": 7920000000000000000, \\"day\\": \\"2000-01-03\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 95, \\"cost\\": 17.00, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 00:01:35\\", \\"wide\\": 70000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"cost\\": 61.50, \\"label\\": \\"é3\\"}",1}
aim_firing	{137,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-03-31 00:00:00+00","2027-01-01 07:19:23.150653+00","{\\"f\\": 1.875, \\"i\\": -3, \\"k\\": 0, \\"r\\": 1.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T01:00:00+01:00\\", \\"big\\": 3960000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 96, \\"cost\\": 5.00, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 day 00:01:36\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"count_life\\": 34}",1}
aim_firing	{138,public.everything,stepwise,NULL,"{\\"k\\": 0}","2024-03-31 00:00:00+00","2027-01-01 07:19:23.150664+00","{\\"f\\": 1.875, \\"i\\": -3, \\"k\\": 0, \\"r\\": 1.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T01:00:00+01:00\\", \\"big\\": 3960000000000000000, \\"day\\": \\"2000-01-10\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 96, \\"cost\\": 5.00, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 day 00:01:36\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{139,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-31 01:30:00+00","2027-01-01 07:19:23.151083+00","{\\"f\\": 5.5, \\"i\\": 34, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T03:30:00+02:00\\", \\"big\\": 0, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 97, \\"cost\\": 15.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:01:37\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"count_life\\": 36}",1}
aim_firing	{140,public.everything,stepwise,NULL,"{\\"k\\": 1}","2024-03-31 01:30:00+00","2027-01-01 07:19:23.151096+00","{\\"f\\": 5.5, \\"i\\": 34, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T03:30:00+02:00\\", \\"big\\": 0, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 97, \\"cost\\": 15.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:01:37\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é1\\"}","{}",1}
aim_firing	{141,public.closing,ninth,NULL,"{\\"k\\": 1}","2024-03-31 01:30:00+00","2027-01-01 07:19:23.151109+00","{\\"f\\": 5.5, \\"i\\": 34, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T01:30:00+00:00\\", \\"big\\": 0, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 97, \\"cost\\": 15.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:01:37\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 9}",1}
aim_firing	{142,public.decided,crossed,NULL,"{\\"k\\": 1}","2024-03-31 01:30:00+00","2027-01-01 07:19:23.151126+00","{\\"f\\": 5.5, \\"i\\": 34, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T01:30:00+00:00\\", \\"big\\": 0, \\"day\\": \\"2000-01-17\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 97, \\"cost\\": 15.25, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 2 days 00:01:37\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 36}",1}
aim_firing	{143,public.decided,seven,NULL,"{\\"k\\": 0}","2024-03-30 21:50:00+00","2027-01-01 07:19:23.151137+00","{\\"f\\": -1.25, \\"i\\": 71, \\"k\\": 0, \\"r\\": 1.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T21:50:00+00:00\\", \\"big\\": 4770000000000000000, \\"day\\": \\"1999-12-24\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 98, \\"cost\\": 3.25, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"3 days 00:01:38\\", \\"wide\\": 100000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"cost\\": 45.75, \\"label\\": \\"é2\\"}",1}
aim_firing	{144,public.decided,late,NULL,"{\\"k\\": 0}","2024-03-30 21:50:00+00","2027-01-01 07:19:23.151145+00","{\\"f\\": -1.25, \\"i\\": 71, \\"k\\": 0, \\"r\\": 1.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T21:50:00+00:00\\", \\"big\\": 4770000000000000000, \\"day\\": \\"1999-12-24\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 98, \\"cost\\": 3.25, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"3 days 00:01:38\\", \\"wide\\": 100000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"hourly\\": 2, \\"recent\\": 1}",1}
aim_firing	{146,public.closing,ninth,NULL,"{\\"k\\": 0}","2024-03-31 06:00:00+00","2027-01-01 07:19:23.151634+00","{\\"f\\": 6, \\"i\\": 44, \\"k\\": 0, \\"r\\": 2.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T06:00:00+00:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-07\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 100, \\"cost\\": 1.50, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:01:40\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 9}",1}
aim_firing	{147,public.decided,crossed,NULL,"{\\"k\\": 0}","2024-03-31 06:00:00+00","2027-01-01 07:19:23.151648+00","{\\"f\\": 6, \\"i\\": 44, \\"k\\": 0, \\"r\\": 2.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T06:00:00+00:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-07\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 100, \\"cost\\": 1.50, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:01:40\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 36}",1}
aim_firing	{145,public.everything,budget,"{\\"off\\": 5}","{\\"k\\": 0}","2024-03-31 06:00:00+00","2027-01-01 07:19:23.151616+00","{\\"f\\": 6, \\"i\\": 44, \\"k\\": 0, \\"r\\": 2.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T08:00:00+02:00\\", \\"big\\": 5580000000000000000, \\"day\\": \\"2000-01-07\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 100, \\"cost\\": 1.50, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"00:01:40\\", \\"wide\\": 10000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{159,public.decided,late,NULL,"{\\"k\\": 1}","2024-03-31 08:20:00+00","2027-01-01 07:19:23.561977+00","{\\"f\\": 3.375, \\"i\\": 27, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T08:20:00+00:00\\", \\"big\\": 3240000000000000000, \\"day\\": \\"2000-01-11\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 105, \\"cost\\": 8.25, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 00:01:45\\", \\"wide\\": 60000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{161,public.everything,sliding,NULL,"{\\"k\\": 1}","2024-03-31 16:30:00+00","2027-01-01 07:19:23.565655+00","{\\"f\\": 0.25, \\"i\\": 0, \\"k\\": 1, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T18:30:00+02:00\\", \\"big\\": 4050000000000000000, \\"day\\": \\"1999-12-25\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 107, \\"cost\\": 6.50, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 2 days 00:01:47\\", \\"wide\\": 80000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"count_life\\": 41, \\"old.count_life\\": 40}",1}
aim_firing	{163,public.decided,seven,NULL,"{\\"k\\": 1}","2024-03-31 19:30:00+00","2027-01-01 07:19:23.566205+00","{\\"f\\": -2.875, \\"i\\": 74, \\"k\\": 1, \\"r\\": 1.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T19:30:00+00:00\\", \\"big\\": 4860000000000000000, \\"day\\": \\"2000-01-08\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 109, \\"cost\\": 4.75, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 4 days 00:01:49\\", \\"wide\\": 100000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"cost\\": 54.75, \\"label\\": \\"é1\\"}",1}
aim_firing	{164,public.everything,sliding,NULL,"{\\"k\\": 0}","2024-03-31 21:00:00+00","2027-01-01 07:19:23.569913+00","{\\"f\\": 0.75, \\"i\\": 10, \\"k\\": 0, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T23:00:00+02:00\\", \\"big\\": 900000000000000000, \\"day\\": \\"2000-01-15\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 110, \\"cost\\": 15.00, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"00:01:50\\", \\"wide\\": 0, \\"label\\": \\"é2\\"}","{\\"count_life\\": 41, \\"old.count_life\\": 40}",1}
aim_firing	{165,public.everything,tumbling,NULL,"{\\"k\\": 1}","2024-03-31 22:30:00+00","2027-01-01 07:19:23.569964+00","{\\"f\\": 4.375, \\"i\\": 47, \\"k\\": 1, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-04-01T00:30:00+02:00\\", \\"big\\": 5670000000000000000, \\"day\\": \\"1999-12-22\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 111, \\"cost\\": 3.00, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 1 day 00:01:51\\", \\"wide\\": 10000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"count_life\\": 43}",1}
aim_firing	{166,public.decided,seven,NULL,"{\\"k\\": 0}","2024-03-31 18:50:00+00","2027-01-01 07:19:23.57045+00","{\\"f\\": -2.375, \\"i\\": -17, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T18:50:00+00:00\\", \\"big\\": 1710000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 112, \\"cost\\": 13.25, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:01:52\\", \\"wide\\": 20000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"cost\\": 105.75, \\"label\\": \\"é0\\"}",1}
aim_firing	{167,public.decided,late,NULL,"{\\"k\\": 0}","2024-03-31 18:50:00+00","2027-01-01 07:19:23.570464+00","{\\"f\\": -2.375, \\"i\\": -17, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T18:50:00+00:00\\", \\"big\\": 1710000000000000000, \\"day\\": \\"1999-12-29\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 112, \\"cost\\": 13.25, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"2 days 00:01:52\\", \\"wide\\": 20000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"hourly\\": 2, \\"recent\\": 1}",1}
aim_firing	{168,public.decided,crossed,NULL,"{\\"k\\": 1}","2024-04-01 01:30:00+00","2027-01-01 07:19:23.570471+00","{\\"f\\": 1.25, \\"i\\": 20, \\"k\\": 1, \\"r\\": 2.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-04-01T01:30:00+00:00\\", \\"big\\": 6480000000000000000, \\"day\\": \\"2000-01-05\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 113, \\"cost\\": 1.25, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 3 days 00:01:53\\", \\"wide\\": 30000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 44}",1}
aim_firing	{169,public.everything,tumbling,NULL,"{\\"k\\": 0}","2024-04-01 03:00:00+00","2027-01-01 07:19:23.570974+00","{\\"f\\": 4.875, \\"i\\": 57, \\"k\\": 0, \\"r\\": 2.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-04-01T05:00:00+02:00\\", \\"big\\": 2520000000000000000, \\"day\\": \\"2000-01-12\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 114, \\"cost\\": 11.50, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"4 days 00:01:54\\", \\"wide\\": 40000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"count_life\\": 43}",1}
aim_firing	{170,public.closing,ninth,NULL,"{\\"k\\": 1}","2024-04-01 04:30:00+00","2027-01-01 07:19:23.571003+00","{\\"f\\": -1.875, \\"i\\": -7, \\"k\\": 1, \\"r\\": 2.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-04-01T04:30:00+00:00\\", \\"big\\": 7290000000000000000, \\"day\\": \\"2000-01-19\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 115, \\"cost\\": 21.75, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 00:01:55\\", \\"wide\\": 50000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 9}",1}
aim_firing	{171,public.decided,crossed,NULL,"{\\"k\\": 0}","2024-04-01 06:00:00+00","2027-01-01 07:19:23.5715+00","{\\"f\\": 1.75, \\"i\\": 30, \\"k\\": 0, \\"r\\": 3, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-04-01T06:00:00+00:00\\", \\"big\\": 3330000000000000000, \\"day\\": \\"1999-12-26\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 116, \\"cost\\": 9.75, \\"hour\\": \\"12:00:00+08\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 day 00:01:56\\", \\"wide\\": 60000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 44}",1}
aim_firing	{172,public.closing,ninth,NULL,"{\\"k\\": 0}","2024-04-01 09:00:00+00","2027-01-01 07:19:23.57198+00","{\\"f\\": -1.375, \\"i\\": 3, \\"k\\": 0, \\"r\\": 0.25, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-04-01T09:00:00+00:00\\", \\"big\\": 4140000000000000000, \\"day\\": \\"2000-01-09\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 118, \\"cost\\": 8.00, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"3 days 00:01:58\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 9}",1}
aim_firing	{173,public.decided,late,NULL,"{\\"k\\": 1}","2024-04-01 05:20:00+00","2027-01-01 07:19:23.571997+00","{\\"f\\": 2.25, \\"i\\": 40, \\"k\\": 1, \\"r\\": 0.5, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-04-01T05:20:00+00:00\\", \\"big\\": 180000000000000000, \\"day\\": \\"2000-01-16\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 119, \\"cost\\": 18.25, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 4 days 00:01:59\\", \\"wide\\": 90000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"hourly\\": 1, \\"recent\\": 1}",1}
aim_firing	{174,public.everything,budget,"{\\"off\\": 5}","{\\"k\\": 0}","2024-04-01 12:00:00+00","2027-01-01 07:19:23.572277+00","{\\"f\\": 5.875, \\"i\\": 77, \\"k\\": 0, \\"r\\": 0.75, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-04-01T14:00:00+02:00\\", \\"big\\": 4950000000000000000, \\"day\\": \\"1999-12-23\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 120, \\"cost\\": 6.25, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"00:02:00\\", \\"wide\\": 100000000000000000000000000, \\"label\\": \\"é0\\"}","{}",1}
aim_firing	{184,public.everything,timer,NULL,"{\\"k\\": 0}","2024-04-01 12:00:00+00","2027-01-01 07:19:23.586649+00",NULL,"{\\"count_life\\": 46}",1}
aim_firing	{185,public.everything,timer,NULL,"{\\"k\\": 1}","2024-04-01 12:00:00+00","2027-01-01 07:19:23.586695+00",NULL,"{\\"count_life\\": 47}",1}
aim_withheld	{33,public.decided,shadow,NULL,"{\\"k\\": 1}","2024-03-26 12:50:00+00","2027-01-01 07:19:23.072325+00","{\\"f\\": 4.375, \\"i\\": 6, \\"k\\": 1, \\"r\\": 0.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T12:50:00+00:00\\", \\"big\\": 2610000000000000000, \\"day\\": \\"1999-12-30\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 28, \\"cost\\": 20.00, \\"hour\\": \\"12:00:00+01\\", \\"mood\\": \\"keen\\", \\"span\\": \\"3 days 00:00:28\\", \\"wide\\": 60000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 10}",1,shadow}
aim_withheld	{34,public.decided,shadow,NULL,"{\\"k\\": 2}","2024-03-26 19:30:00+00","2027-01-01 07:19:23.072327+00","{\\"f\\": -2.375, \\"i\\": 43, \\"k\\": 2, \\"r\\": 0.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-26T19:30:00+00:00\\", \\"big\\": 7380000000000000000, \\"day\\": \\"2000-01-06\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 29, \\"cost\\": 8.00, \\"hour\\": \\"12:00:00+02\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 4 days 00:00:29\\", \\"wide\\": 70000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 10}",1,shadow}
aim_withheld	{35,public.decided,shadow,NULL,"{\\"k\\": 0}","2024-03-26 21:00:00+00","2027-01-01 07:19:23.072336+00","{\\"f\\": 1.25, \\"i\\": 80, \\"k\\": 0, \\"r\\": 1, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-26T21:00:00+00:00\\", \\"big\\": 3420000000000000000, \\"day\\": \\"2000-01-13\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 30, \\"cost\\": 18.25, \\"hour\\": \\"12:00:00+03\\", \\"mood\\": \\"calm\\", \\"span\\": \\"00:00:30\\", \\"wide\\": 80000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 10}",1,shadow}
aim_withheld	{63,public.decided,shadow,NULL,"{\\"k\\": 1}","2024-03-28 15:00:00+00","2027-01-01 07:19:23.081452+00","{\\"f\\": -1, \\"i\\": null, \\"k\\": 1, \\"r\\": 1.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T15:00:00+00:00\\", \\"big\\": 6030000000000000000, \\"day\\": \\"1999-12-23\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 58, \\"cost\\": 16.00, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"3 days 00:00:58\\", \\"wide\\": 30000000000000000000000000, \\"label\\": \\"é2\\"}","{\\"n\\": 20}",1,shadow}
aim_withheld	{65,public.decided,shadow,NULL,"{\\"k\\": 2}","2024-03-28 16:30:00+00","2027-01-01 07:19:23.081466+00","{\\"f\\": 2.625, \\"i\\": 42, \\"k\\": 2, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-28T16:30:00+00:00\\", \\"big\\": 2070000000000000000, \\"day\\": \\"1999-12-30\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 59, \\"cost\\": 4.00, \\"hour\\": \\"12:00:00+05\\", \\"mood\\": \\"tired\\", \\"span\\": \\"1 mon 4 days 00:00:59\\", \\"wide\\": 40000000000000000000000000.125, \\"label\\": \\"é3\\"}","{\\"n\\": 20}",1,shadow}
aim_withheld	{68,public.decided,shadow,NULL,"{\\"k\\": 0}","2024-03-28 18:00:00+00","2027-01-01 07:19:23.081493+00","{\\"f\\": 6.25, \\"i\\": 79, \\"k\\": 0, \\"r\\": 2, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-28T18:00:00+00:00\\", \\"big\\": 6840000000000000000, \\"day\\": \\"2000-01-06\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 60, \\"cost\\": 14.25, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"00:01:00\\", \\"wide\\": 50000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 20}",1,shadow}
aim_withheld	{133,public.decided,shadow,NULL,"{\\"k\\": 1}","2024-03-30 07:30:00+00","2027-01-01 07:19:23.148477+00","{\\"f\\": 3.5, \\"i\\": -6, \\"k\\": 1, \\"r\\": 1.75, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-30T07:30:00+00:00\\", \\"big\\": 3870000000000000000, \\"day\\": \\"1999-12-26\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 85, \\"cost\\": 3.50, \\"hour\\": \\"12:00:00+04\\", \\"mood\\": \\"keen\\", \\"span\\": \\"1 mon 00:01:25\\", \\"wide\\": 80000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 30}",1,shadow}
aim_withheld	{134,public.decided,shadow,NULL,"{\\"k\\": 0}","2024-03-30 12:00:00+00","2027-01-01 07:19:23.148895+00","{\\"f\\": 4, \\"i\\": 4, \\"k\\": 0, \\"r\\": 2.5, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-30T12:00:00+00:00\\", \\"big\\": 720000000000000000, \\"day\\": \\"2000-01-16\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 88, \\"cost\\": 12.00, \\"hour\\": \\"12:00:00+07\\", \\"mood\\": \\"keen\\", \\"span\\": \\"3 days 00:01:28\\", \\"wide\\": 0, \\"label\\": \\"é0\\"}","{\\"n\\": 30}",1,shadow}
aim_withheld	{160,public.decided,shadow,NULL,"{\\"k\\": 1}","2024-03-31 08:20:00+00","2027-01-01 07:19:23.562018+00","{\\"f\\": 3.375, \\"i\\": 27, \\"k\\": 1, \\"r\\": 0.25, \\"id\\": \\"c4ca4238-a0b9-2382-0dcc-509a6f75849b\\", \\"ts\\": \\"2024-03-31T08:20:00+00:00\\", \\"big\\": 3240000000000000000, \\"day\\": \\"2000-01-11\\", \\"raw\\": \\"\\\\\\\\x00f1\\", \\"seq\\": 105, \\"cost\\": 8.25, \\"hour\\": \\"12:00:00+06\\", \\"mood\\": \\"calm\\", \\"span\\": \\"1 mon 00:01:45\\", \\"wide\\": 60000000000000000000000000.125, \\"label\\": \\"é1\\"}","{\\"n\\": 40}",1,shadow}
aim_withheld	{162,public.decided,shadow,NULL,"{\\"k\\": 0}","2024-03-31 18:00:00+00","2027-01-01 07:19:23.566187+00","{\\"f\\": 3.875, \\"i\\": 37, \\"k\\": 0, \\"r\\": 1, \\"id\\": \\"cfcd2084-95d5-65ef-66e7-dff9f98764da\\", \\"ts\\": \\"2024-03-31T18:00:00+00:00\\", \\"big\\": 90000000000000000, \\"day\\": \\"2000-01-01\\", \\"raw\\": \\"\\\\\\\\x00f0\\", \\"seq\\": 108, \\"cost\\": 16.75, \\"hour\\": \\"12:00:00+00\\", \\"mood\\": \\"calm\\", \\"span\\": \\"3 days 00:01:48\\", \\"wide\\": 90000000000000000000000000, \\"label\\": \\"é0\\"}","{\\"n\\": 40}",1,shadow}
\.


--
-- Data for Name: big; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.big (last_event_at, total) FROM stdin;
\.


--
-- Data for Name: big_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.big_aim_log (batch, part, checksum, records) FROM stdin;
4	0	1461664618	\\x02000001c4ecf7a5f7be830305f64e00010005f84e00010005fa4e00010005fc4e00010005fe4e00010005804f00010005824f00010005844f00010005864f00010005884f000100058a4f000100058c4f000100058e4f00010005904f00010005924f00010005944f00010005964f00010005984f000100059a4f000100059c4f000100059e4f00010005a04f00010005a24f00010005a44f00010005a64f00010005a84f00010005aa4f00010005ac4f00010005ae4f00010005b04f00010005b24f00010005b44f00010005b64f00010005b84f00010005ba4f00010005bc4f00010005be4f00010005c04f00010005c24f00010005c44f00010005c64f00010005c84f00010005ca4f00010005cc4f00010005ce4f00010005d04f00010005d24f00010005d44f00010005d64f00010005d84f00010005da4f00010005dc4f00010005de4f00010005e04f00010005e24f00010005e44f00010005e64f00010005e84f00010005ea4f00010005ec4f00010005ee4f00010005f04f00010005f24f00010005f44f00010005f64f00010005f84f00010005fa4f00010005fc4f00010005fe4f000100058050000100058250000100058450000100058650000100058850000100058a50000100058c50000100058e50000100059050000100059250000100059450000100059650000100059850000100059a50000100059c50000100059e5000010005a05000010005a25000010005a45000010005a65000010005a85000010005aa5000010005ac5000010005ae5000010005b05000010005b25000010005b45000010005b65000010005b85000010005ba5000010005bc5000010005be5000010005c05000010005c25000010005c45000010005c65000010005c85000010005ca5000010005cc5000010005ce5000010005d05000010005d25000010005d45000010005d65000010005d85000010005da5000010005dc5000010005de5000010005e05000010005e25000010005e45000010005e65000010005e85000010005ea5000010005ec5000010005ee5000010005f05000010005f25000010005f45000010005f65000010005f85000010005fa5000010005fc5000010005fe50000100058051000100058251000100058451000100058651000100058851000100058a51000100058c51000100058e51000100059051000100059251000100059451000100059651000100059851000100059a51000100059c51000100059e5100010005a05100010005a25100010005a45100010005a65100010005a85100010005aa5100010005ac5100010005ae5100010005b05100010005b25100010005b45100010005b65100010005b85100010005ba5100010005bc5100010005be5100010005c05100010005c25100010005c45100010005c65100010005c85100010005ca5100010005cc5100010005ce5100010005d05100010005d25100010005d45100010005d65100010005d85100010005da5100010005dc5100010005de5100010005e05100010005e25100010005e45100010005e65100010005e85100010005ea5100010005ec5100010005ee5100010005f05100010005f25100010005f45100010005f65100010005f85100010005fa5100010005fc5100010005fe51000100058052000100058252000100058452000100058652000100058852000100058a52000100058c52000100058e52000100059052000100059252000100059452000100059652000100059852000100059a52000100059c52000100059e5200010005a05200010005a25200010005a45200010005a65200010005a85200010005aa5200010005ac5200010005ae5200010005b05200010005b25200010005b45200010005b65200010005b85200010005ba5200010005bc5200010005be5200010005c05200010005c25200010005c45200010005c65200010005c85200010005ca5200010005cc5200010005ce5200010005d05200010005d25200010005d45200010005d65200010005d85200010005da5200010005dc5200010005de5200010005e05200010005e25200010005e45200010005e65200010005e85200010005ea5200010005ec5200010005ee5200010005f05200010005f25200010005f45200010005f65200010005f85200010005fa5200010005fc5200010005fe52000100058053000100058253000100058453000100058653000100058853000100058a53000100058c53000100058e53000100059053000100059253000100059453000100059653000100059853000100059a53000100059c53000100059e5300010005a05300010005a25300010005a45300010005a65300010005a85300010005aa5300010005ac5300010005ae5300010005b05300010005b25300010005b45300010005b65300010005b85300010005ba5300010005bc5300010005be5300010005c05300010005c25300010005c45300010005c65300010005c85300010005ca5300010005cc5300010005ce5300010005d05300010005d25300010005d45300010005d65300010005d85300010005da5300010005dc5300010005de5300010005e05300010005e25300010005e45300010005e65300010005e85300010005ea5300010005ec5300010005ee5300010005f05300010005f25300010005f45300010005f65300010005f85300010005fa5300010005fc5300010005fe53000100058054000100058254000100058454000100058654000100058854000100058a54000100058c54000100058e54000100059054000100059254000100059454000100059654000100059854000100059a54000100059c54000100059e5400010005a05400010005a25400010005a45400010005a65400010005a85400010005aa5400010005ac5400010005ae5400010005b05400010005b25400010005b45400010005b65400010005b85400010005ba5400010005bc5400010005be5400010005c05400010005c25400010005c45400010005c65400010005c85400010005ca5400010005cc5400010005ce5400010005d05400010005d25400010005d45400010005d65400010005d85400010005da5400010005dc5400010005de5400010005e05400010005e25400010005e45400010005e65400010005e85400010005ea5400010005ec5400010005ee5400010005f05400010005f25400010005f45400010005f65400010005f85400010005fa5400010005fc5400010005fe54000100058055000100058255000100058455000100058655000100058855000100058a55000100058c55000100058e55000100059055000100059255000100059455000100059655000100059855000100059a55000100059c55000100059e5500010005a05500010005a25500010005a45500010005a65500010005a85500010005aa5500010005ac5500010005ae5500010005b05500010005b25500010005b45500010005b65500010005b85500010005ba5500010005bc5500010005be5500010005c05500010005c25500010005c45500010005c65500010005c85500010005ca5500010005cc5500010005ce5500010005d05500010005d25500010005d45500010005d65500010005d85500010005da5500010005dc5500010005de5500010005e05500010005e25500010005e45500010005e65500010005e85500010005ea5500010005ec5500010005ee5500010005f05500010005f25500010005f45500010005f65500010005f85500010005fa5500010005fc5500010005fe55000100058056000100058256000100058456000100058656000100058856000100058a56000100058c56000100058e56000100059056000100059256000100059456000100059656000100059856000100059a56000100059c56000100059e5600010005a05600010005a25600010005a45600010005a65600010005a85600010005aa5600010005ac5600010005ae5600010005b05600010005b25600010005b45600010005b65600010005b85600010005ba5600010005bc5600010005be5600010005c05600010005c25600010005c45600010005c65600010005c85600010005ca5600010005cc5600010005ce5600010005d05600010005d25600010005d45600010005d65600010005d85600010005da5600010005dc5600010005de5600010005e05600010005e25600010005e45600010005e65600010005e85600010005ea5600010005ec5600010005ee5600010005f05600010005f25600010005f45600010005f65600010005f85600010005fa5600010005fc5600010005fe56000100058057000100058257000100058457000100058657000100058857000100058a57000100058c57000100058e57000100059057000100059257000100059457000100059657000100059857000100059a57000100059c57000100059e5700010005a05700010005a25700010005a45700010005a65700010005a85700010005aa5700010005ac5700010005ae5700010005b05700010005b25700010005b45700010005b65700010005b85700010005ba5700010005bc5700010005be5700010005c05700010005c25700010005c45700010005c65700010005c85700010005ca5700010005cc5700010005ce5700010005d05700010005d25700010005d45700010005d65700010005d85700010005da5700010005dc5700010005de5700010005e05700010005e25700010005e45700010005e65700010005e85700010005ea5700010005ec5700010005ee5700010005f05700010005f25700010005f45700010005f65700010005f85700010005fa5700010005fc5700010005fe57000100058058000100058258000100058458000100058658000100058858000100058a58000100058c58000100058e58000100059058000100059258000100059458000100059658000100059858000100059a58000100059c58000100059e5800010005a05800010005a25800010005a45800010005a65800010005a85800010005aa5800010005ac5800010005ae5800010005b05800010005b25800010005b45800010005b65800010005b85800010005ba5800010005bc5800010005be5800010005c05800010005c25800010005c45800010005c65800010005c85800010005ca5800010005cc5800010005ce5800010005d05800010005d25800010005d45800010005d65800010005d85800010005da5800010005dc5800010005de5800010005e05800010005e25800010005e45800010005e65800010005e85800010005ea5800010005ec5800010005ee5800010005f05800010005f25800010005f45800010005f65800010005f85800010005fa5800010005fc5800010005fe58000100058059000100058259000100058459000100058659000100058859000100058a59000100058c59000100058e59000100059059000100059259000100059459000100059659000100059859000100059a59000100059c59000100059e5900010005a05900010005a25900010005a45900010005a65900010005a85900010005aa5900010005ac5900010005ae5900010005b05900010005b25900010005b45900010005b65900010005b85900010005ba5900010005bc5900010005be5900010005c05900010005c25900010005c45900010005c65900010005c85900010005ca5900010005cc5900010005ce5900010005d05900010005d25900010005d45900010005d65900010005d85900010005da5900010005dc5900010005de5900010005e05900010005e25900010005e45900010005e65900010005e85900010005ea5900010005ec5900010005ee5900010005f05900010005f25900010005f45900010005f65900010005f85900010005fa5900010005fc5900010005fe5900010005805a00010005825a00010005845a00010005865a00010005885a000100058a5a000100058c5a000100058e5a00010005905a00010005925a00010005945a00010005965a00010005985a000100059a5a000100059c5a000100059e5a00010005a05a00010005a25a00010005a45a00010005a65a00010005a85a00010005aa5a00010005ac5a00010005ae5a00010005b05a00010005b25a00010005b45a00010005b65a00010005b85a00010005ba5a00010005bc5a00010005be5a00010005c05a00010005c25a00010005c45a00010005c65a00010005c85a00010005ca5a00010005cc5a00010005ce5a00010005d05a00010005d25a00010005d45a00010005d65a00010005d85a00010005da5a00010005dc5a00010005de5a00010005e05a00010005e25a00010005e45a00010005e65a00010005e85a00010005ea5a00010005ec5a00010005ee5a00010005f05a00010005f25a00010005f45a00010005f65a00010005f85a00010005fa5a00010005fc5a00010005fe5a00010005805b00010005825b00010005845b00010005865b00010005885b000100058a5b000100058c5b000100058e5b00010005905b00010005925b00010005945b00010005965b00010005985b000100059a5b000100059c5b000100059e5b00010005a05b00010005a25b00010005a45b00010005a65b00010005a85b00010005aa5b00010005ac5b00010005ae5b00010005b05b00010005b25b00010005b45b00010005b65b00010005b85b00010005ba5b00010005bc5b00010005be5b00010005c05b00010005c25b00010005c45b00010005c65b00010005c85b00010005ca5b00010005cc5b00010005ce5b00010005d05b00010005d25b00010005d45b00010005d65b00010005d85b00010005da5b00010005dc5b00010005de5b00010005e05b00010005e25b00010005e45b00010005e65b00010005e85b00010005ea5b00010005ec5b00010005ee5b00010005f05b00010005f25b00010005f45b00010005f65b00010005f85b00010005fa5b00010005fc5b00010005fe5b00010005805c00010005825c00010005845c00010005865c00010005885c000100058a5c000100058c5c000100058e5c00010005905c00010005925c00010005945c00010005965c00010005985c000100059a5c000100059c5c000100059e5c00010005a05c00010005a25c00010005a45c00010005a65c00010005a85c00010005aa5c00010005ac5c00010005ae5c00010005b05c00010005b25c00010005b45c00010005b65c00010005b85c00010005ba5c00010005bc5c00010005be5c00010005c05c00010005c25c00010005c45c00010005c65c00010005c85c00010005ca5c00010005cc5c00010005ce5c00010005d05c00010005d25c00010005d45c00010005d65c00010005d85c00010005da5c00010005dc5c00010005de5c00010005e05c00010005e25c00010005e45c00010005e65c00010005e85c00010005ea5c00010005ec5c00010005ee5c00010005f05c00010005f25c00010005f45c00010005f65c00010005f85c00010005fa5c00010005fc5c00010005fe5c00010005805d00010005825d00010005845d00010005865d00010005885d000100058a5d000100058c5d000100058e5d00010005905d00010005925d00010005945d00010005965d00010005985d000100059a5d000100059c5d000100059e5d00010005a05d00010005a25d00010005a45d00010005a65d00010005a85d00010005aa5d00010005ac5d00010005ae5d00010005b05d00010005b25d00010005b45d00010005b65d00010005b85d00010005ba5d00010005bc5d00010005be5d00010005c05d00010005c25d00010005c45d00010005c65d00010005c85d00010005ca5d00010005cc5d00010005ce5d00010005d05d00010005d25d00010005d45d00010005d65d00010005d85d00010005da5d00010005dc5d00010005de5d00010005e05d00
\.


--
-- Data for Name: big_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.big_aim_state (batch, checksum, key, body) FROM stdin;
-1	-126089205	\\x	\\x0201b8f7cda5f7be83030bd98c01d091bfa5f7be830305ea070005ec070005ee070005f0070005f2070005f4070005f6070005f8070005fa070005fc070005fe07000580080005820800058408000586080005880800058a0800058c0800058e08000590080005920800059408000596080005980800059a0800059c0800059e080005a0080005a2080005a4080005a6080005a8080005aa080005ac080005ae080005b0080005b2080005b4080005b6080005b8080005ba080005bc080005be080005c0080005c2080005c4080005c6080005c8080005ca080005cc080005ce080005d0080005d2080005d4080005d6080005d8080005da080005dc080005de080005e0080005e2080005e4080005e6080005e8080005ea080005ec080005ee080005f0080005f2080005f4080005f6080005f8080005fa080005fc080005fe08000580090005820900058409000586090005880900058a0900058c0900058e09000590090005920900059409000596090005980900059a0900059c0900059e090005a0090005a2090005a4090005a6090005a8090005aa090005ac090005ae090005b0090005b2090005b4090005b6090005b8090005ba090005bc090005be090005c0090005c2090005c4090005c6090005c8090005ca090005cc090005ce090005d0090005d2090005d4090005d6090005d8090005da090005dc090005de090005e0090005e2090005e4090005e6090005e8090005ea090005ec090005ee090005f0090005f2090005f4090005f6090005f8090005fa090005fc090005fe090005800a0005820a0005840a0005860a0005880a00058a0a00058c0a00058e0a0005900a0005920a0005940a0005960a0005980a00059a0a00059c0a00059e0a0005a00a0005a20a0005a40a0005a60a0005a80a0005aa0a0005ac0a0005ae0a0005b00a0005b20a0005b40a0005b60a0005b80a0005ba0a0005bc0a0005be0a0005c00a0005c20a0005c40a0005c60a0005c80a0005ca0a0005cc0a0005ce0a0005d00a0005d20a0005d40a0005d60a0005d80a0005da0a0005dc0a0005de0a0005e00a0005e20a0005e40a0005e60a0005e80a0005ea0a0005ec0a0005ee0a0005f00a0005f20a0005f40a0005f60a0005f80a0005fa0a0005fc0a0005fe0a0005800b0005820b0005840b0005860b0005880b00058a0b00058c0b00058e0b0005900b0005920b0005940b0005960b0005980b00059a0b00059c0b00059e0b0005a00b0005a20b0005a40b0005a60b0005a80b0005aa0b0005ac0b0005ae0b0005b00b0005b20b0005b40b0005b60b0005b80b0005ba0b0005bc0b0005be0b0005c00b0005c20b0005c40b0005c60b0005c80b0005ca0b0005cc0b0005ce0b0005d00b0005d20b0005d40b0005d60b0005d80b0005da0b0005dc0b0005de0b0005e00b0005e20b0005e40b0005e60b0005e80b0005ea0b0005ec0b0005ee0b0005f00b0005f20b0005f40b0005f60b0005f80b0005fa0b0005fc0b0005fe0b0005800c0005820c0005840c0005860c0005880c00058a0c00058c0c00058e0c0005900c0005920c0005940c0005960c0005980c00059a0c00059c0c00059e0c0005a00c0005a20c0005a40c0005a60c0005a80c0005aa0c0005ac0c0005ae0c0005b00c0005b20c0005b40c0005b60c0005b80c0005ba0c0005bc0c0005be0c0005c00c0005c20c0005c40c0005c60c0005c80c0005ca0c0005cc0c0005ce0c0005d00c0005d20c0005d40c0005d60c0005d80c0005da0c0005dc0c0005de0c0005e00c0005e20c0005e40c0005e60c0005e80c0005ea0c0005ec0c0005ee0c0005f00c0005f20c0005f40c0005f60c0005f80c0005fa0c0005fc0c0005fe0c0005800d0005820d0005840d0005860d0005880d00058a0d00058c0d00058e0d0005900d0005920d0005940d0005960d0005980d00059a0d00059c0d00059e0d0005a00d0005a20d0005a40d0005a60d0005a80d0005aa0d0005ac0d0005ae0d0005b00d0005b20d0005b40d0005b60d0005b80d0005ba0d0005bc0d0005be0d0005c00d0005c20d0005c40d0005c60d0005c80d0005ca0d0005cc0d0005ce0d0005d00d0005d20d0005d40d0005d60d0005d80d0005da0d0005dc0d0005de0d0005e00d0005e20d0005e40d0005e60d0005e80d0005ea0d0005ec0d0005ee0d0005f00d0005f20d0005f40d0005f60d0005f80d0005fa0d0005fc0d0005fe0d0005800e0005820e0005840e0005860e0005880e00058a0e00058c0e00058e0e0005900e0005920e0005940e0005960e0005980e00059a0e00059c0e00059e0e0005a00e0005a20e0005a40e0005a60e0005a80e0005aa0e0005ac0e0005ae0e0005b00e0005b20e0005b40e0005b60e0005b80e0005ba0e0005bc0e0005be0e0005c00e0005c20e0005c40e0005c60e0005c80e0005ca0e0005cc0e0005ce0e0005d00e0005d20e0005d40e0005d60e0005d80e0005da0e0005dc0e0005de0e0005e00e0005e20e0005e40e0005e60e0005e80e0005ea0e0005ec0e0005ee0e0005f00e0005f20e0005f40e0005f60e0005f80e0005fa0e0005fc0e0005fe0e0005800f0005820f0005840f0005860f0005880f00058a0f00058c0f00058e0f0005900f0005920f0005940f0005960f0005980f00059a0f00059c0f00059e0f0005a00f0005a20f0005a40f0005a60f0005a80f0005aa0f0005ac0f0005ae0f0005b00f0005b20f0005b40f0005b60f0005b80f0005ba0f0005bc0f0005be0f0005c00f0005c20f0005c40f0005c60f0005c80f0005ca0f0005cc0f0005ce0f0005d00f0005d20f0005d40f0005d60f0005d80f0005da0f0005dc0f0005de0f0005e00f0005e20f0005e40f0005e60f0005e80f0005ea0f0005ec0f0005ee0f0005f00f0005f20f0005f40f0005f60f0005f80f0005fa0f0005fc0f0005fe0f000580100005821000058410000586100005881000058a1000058c1000058e10000590100005921000059410000596100005981000059a1000059c1000059e100005a0100005a2100005a4100005a6100005a8100005aa100005ac100005ae100005b0100005b2100005b4100005b6100005b8100005ba100005bc100005be100005c0100005c2100005c4100005c6100005c8100005ca100005cc100005ce100005d0100005d2100005d4100005d6100005d8100005da100005dc100005de100005e0100005e2100005e4100005e6100005e8100005ea100005ec100005ee100005f0100005f2100005f4100005f6100005f8100005fa100005fc100005fe10000580110005821100058411000586110005881100058a1100058c1100058e11000590110005921100059411000596110005981100059a1100059c1100059e110005a0110005a2110005a4110005a6110005a8110005aa110005ac110005ae110005b0110005b2110005b4110005b6110005b8110005ba110005bc110005be110005c0110005c2110005c4110005c6110005c8110005ca110005cc110005ce110005d0110005d2110005d4110005d6110005d8110005da110005dc110005de110005e0110005e2110005e4110005e6110005e8110005ea110005ec110005ee110005f0110005f2110005f4110005f6110005f8110005fa110005fc110005fe11000580120005821200058412000586120005881200058a1200058c1200058e12000590120005921200059412000596120005981200059a1200059c1200059e120005a0120005a2120005a4120005a6120005a8120005aa120005ac120005ae120005b0120005b2120005b4120005b6120005b8120005ba120005bc120005be120005c0120005c2120005c4120005c6120005c8120005ca120005cc120005ce120005d0120005d2120005d4120005d6120005d8120005da120005dc120005de120005e0120005e2120005e4120005e6120005e8120005ea120005ec120005ee120005f0120005f2120005f4120005f6120005f8120005fa120005fc120005fe12000580130005821300058413000586130005881300058a1300058c1300058e13000590130005921300059413000596130005981300059a1300059c1300059e130005a0130005a2130005a4130005a6130005a8130005aa130005ac130005ae130005b0130005b2130005b4130005b6130005b8130005ba130005bc130005be130005c0130005c2130005c4130005c6130005c8130005ca130005cc130005ce130005d0130005d2130005d4130005d6130005d8130005da130005dc130005de130005e0130005e2130005e4130005e6130005e8130005ea130005ec130005ee130005f0130005f2130005f4130005f6130005f8130005fa130005fc130005fe13000580140005821400058414000586140005881400058a1400058c1400058e14000590140005921400059414000596140005981400059a1400059c1400059e140005a0140005a2140005a4140005a6140005a8140005aa140005ac140005ae140005b0140005b2140005b4140005b6140005b8140005ba140005bc140005be140005c0140005c2140005c4140005c6140005c8140005ca140005cc140005ce140005d0140005d2140005d4140005d6140005d8140005da140005dc140005de140005e0140005e2140005e4140005e6140005e8140005ea140005ec140005ee140005f0140005f2140005f4140005f6140005f8140005fa140005fc140005fe14000580150005821500058415000586150005881500058a1500058c1500058e15000590150005921500059415000596150005981500059a1500059c1500059e150005a0150005a2150005a4150005a6150005a8150005aa150005ac150005ae150005b0150005b2150005b4150005b6150005b8150005ba150005bc150005be150005c0150005c2150005c4150005c6150005c8150005ca150005cc150005ce150005d0150005d2150005d4150005d6150005d8150005da150005dc150005de150005e0150005e2150005e4150005e6150005e8150005ea150005ec150005ee150005f0150005f2150005f4150005f6150005f8150005fa150005fc150005fe15000580160005821600058416000586160005881600058a1600058c1600058e16000590160005921600059416000596160005981600059a1600059c1600059e160005a0160005a2160005a4160005a6160005a8160005aa160005ac160005ae160005b0160005b2160005b4160005b6160005b8160005ba160005bc160005be160005c0160005c2160005c4160005c6160005c8160005ca160005cc160005ce160005d0160005d2160005d4160005d6160005d8160005da160005dc160005de160005e0160005e2160005e4160005e6160005e8160005ea160005ec160005ee160005f0160005f2160005f4160005f6160005f8160005fa160005fc160005fe16000580170005821700058417000586170005881700058a1700058c1700058e17000590170005921700059417000596170005981700059a1700059c1700059e170005a0170005a2170005a4170005a6170005a8170005aa170005ac170005ae170005b0170005b2170005b4170005b6170005b8170005ba170005bc170005be170005c0170005c2170005c4170005c6170005c8170005ca170005cc170005ce170005d0170005d2170005d4170005d6170005d8170005da170005dc170005de170005e0170005e2170005e4170005e6170005e8170005ea170005ec170005ee170005f0170005f2170005f4170005f6170005f8170005fa170005fc170005fe17000580180005821800058418000586180005881800058a1800058c1800058e18000590180005921800059418000596180005981800059a1800059c1800059e180005a0180005a2180005a4180005a6180005a8180005aa180005ac180005ae180005b0180005b2180005b4180005b6180005b8180005ba180005bc180005be180005c0180005c2180005c4180005c6180005c8180005ca180005cc180005ce180005d0180005d2180005d4180005d6180005d8180005da180005dc180005de180005e0180005e2180005e4180005e6180005e8180005ea180005ec180005ee180005f0180005f2180005f4180005f6180005f8180005fa180005fc180005fe18000580190005821900058419000586190005881900058a1900058c1900058e19000590190005921900059419000596190005981900059a1900059c1900059e190005a0190005a2190005a4190005a6190005a8190005aa190005ac190005ae190005b0190005b2190005b4190005b6190005b8190005ba190005bc190005be190005c0190005c2190005c4190005c6190005c8190005ca190005cc190005ce190005d0190005d2190005d4190005d6190005d8190005da190005dc190005de190005e0190005e2190005e4190005e6190005e8190005ea190005ec190005ee190005f0190005f2190005f4190005f6190005f8190005fa190005fc190005fe190005801a0005821a0005841a0005861a0005881a00058a1a00058c1a00058e1a0005901a0005921a0005941a0005961a0005981a00059a1a00059c1a00059e1a0005a01a0005a21a0005a41a0005a61a0005a81a0005aa1a0005ac1a0005ae1a0005b01a0005b21a0005b41a0005b61a0005b81a0005ba1a0005bc1a0005be1a0005c01a0005c21a0005c41a0005c61a0005c81a0005ca1a0005cc1a0005ce1a0005d01a0005d21a0005d41a0005d61a0005d81a0005da1a0005dc1a0005de1a0005e01a0005e21a0005e41a0005e61a0005e81a0005ea1a0005ec1a0005ee1a0005f01a0005f21a0005f41a0005f61a0005f81a0005fa1a0005fc1a0005fe1a0005801b0005821b0005841b0005861b0005881b00058a1b00058c1b00058e1b0005901b0005921b0005941b0005961b0005981b00059a1b00059c1b00059e1b0005a01b0005a21b0005a41b0005a61b0005a81b0005aa1b0005ac1b0005ae1b0005b01b0005b21b0005b41b0005b61b0005b81b0005ba1b0005bc1b0005be1b0005c01b0005c21b0005c41b0005c61b0005c81b0005ca1b0005cc1b0005ce1b0005d01b0005d21b0005d41b0005d61b0005d81b0005da1b0005dc1b0005de1b0005e01b0005e21b0005e41b0005e61b0005e81b0005ea1b0005ec1b0005ee1b0005f01b0005f21b0005f41b0005f61b0005f81b0005fa1b0005fc1b0005fe1b0005801c0005821c0005841c0005861c0005881c00058a1c00058c1c00058e1c0005901c0005921c0005941c0005961c0005981c00059a1c00059c1c00059e1c0005a01c0005a21c0005a41c0005a61c0005a81c0005aa1c0005ac1c0005ae1c0005b01c0005b21c0005b41c0005b61c0005b81c0005ba1c0005bc1c0005be1c0005c01c0005c21c0005c41c0005c61c0005c81c0005ca1c0005cc1c0005ce1c0005d01c0005d21c0005d41c0005d61c0005d81c0005da1c0005dc1c0005de1c0005e01c0005e21c0005e41c0005e61c0005e81c0005ea1c0005ec1c0005ee1c0005f01c0005f21c0005f41c0005f61c0005f81c0005fa1c0005fc1c0005fe1c0005801d0005821d0005841d0005861d0005881d00058a1d00058c1d00058e1d0005901d0005921d0005941d0005961d0005981d00059a1d00059c1d00059e1d0005a01d0005a21d0005a41d0005a61d0005a81d0005aa1d0005ac1d0005ae1d0005b01d0005b21d0005b41d0005b61d0005b81d0005ba1d0005bc1d0005be1d0005c01d0005c21d0005c41d0005c61d0005c81d0005ca1d0005cc1d0005ce1d0005d01d0005d21d0005d41d0005d61d0005d81d0005da1d0005dc1d0005de1d0005e01d0005e21d0005e41d0005e61d0005e81d0005ea1d0005ec1d0005ee1d0005f01d0005f21d0005f41d0005f61d0005f81d0005fa1d0005fc1d0005fe1d0005801e0005821e0005841e0005861e0005881e00058a1e00058c1e00058e1e0005901e0005921e0005941e0005961e0005981e00059a1e00059c1e00059e1e0005a01e0005a21e0005a41e0005a61e0005a81e0005aa1e0005ac1e0005ae1e0005b01e0005b21e0005b41e0005b61e0005b81e0005ba1e0005bc1e0005be1e0005c01e0005c21e0005c41e0005c61e0005c81e0005ca1e0005cc1e0005ce1e0005d01e0005d21e0005d41e0005d61e0005d81e0005da1e0005dc1e0005de1e0005e01e0005e21e0005e41e0005e61e0005e81e0005ea1e0005ec1e0005ee1e0005f01e0005f21e0005f41e0005f61e0005f81e0005fa1e0005fc1e0005fe1e0005801f0005821f0005841f0005861f0005881f00058a1f00058c1f00058e1f0005901f0005921f0005941f0005961f0005981f00059a1f00059c1f00059e1f0005a01f0005a21f0005a41f0005a61f0005a81f0005aa1f0005ac1f0005ae1f0005b01f0005b21f0005b41f0005b61f0005b81f0005ba1f0005bc1f0005be1f0005c01f0005c21f0005c41f0005c61f0005c81f0005ca1f0005cc1f0005ce1f0005d01f0005d21f0005d41f0005d61f0005d81f0005da1f0005dc1f0005de1f0005e01f0005e21f0005e41f0005e61f0005e81f0005ea1f0005ec1f0005ee1f0005f01f0005f21f0005f41f0005f61f0005f81f0005fa1f0005fc1f0005fe1f000580200005822000058420000586200005882000058a2000058c2000058e20000590200005922000059420000596200005982000059a2000059c2000059e200005a0200005a2200005a4200005a6200005a8200005aa200005ac200005ae200005b0200005b2200005b4200005b6200005b8200005ba200005bc200005be200005c0200005c2200005c4200005c6200005c8200005ca200005cc200005ce200005d0200005d2200005d4200005d6200005d8200005da200005dc200005de200005e0200005e2200005e4200005e6200005e8200005ea200005ec200005ee200005f0200005f2200005f4200005f6200005f8200005fa200005fc200005fe20000580210005822100058421000586210005882100058a2100058c2100058e21000590210005922100059421000596210005982100059a2100059c2100059e210005a0210005a2210005a4210005a6210005a8210005aa210005ac210005ae210005b0210005b2210005b4210005b6210005b8210005ba210005bc210005be210005c0210005c2210005c4210005c6210005c8210005ca210005cc210005ce210005d0210005d2210005d4210005d6210005d8210005da210005dc210005de210005e0210005e2210005e4210005e6210005e8210005ea210005ec210005ee210005f0210005f2210005f4210005f6210005f8210005fa210005fc210005fe21000580220005822200058422000586220005882200058a2200058c2200058e22000590220005922200059422000596220005982200059a2200059c2200059e220005a0220005a2220005a4220005a6220005a8220005aa220005ac220005ae220005b0220005b2220005b4220005b6220005b8220005ba220005bc220005be220005c0220005c2220005c4220005c6220005c8220005ca220005cc220005ce220005d0220005d2220005d4220005d6220005d8220005da220005dc220005de220005e0220005e2220005e4220005e6220005e8220005ea220005ec220005ee220005f0220005f2220005f4220005f6220005f8220005fa220005fc220005fe22000580230005822300058423000586230005882300058a2300058c2300058e23000590230005922300059423000596230005982300059a2300059c2300059e230005a0230005a2230005a4230005a6230005a8230005aa230005ac230005ae230005b0230005b2230005b4230005b6230005b8230005ba230005bc230005be230005c0230005c2230005c4230005c6230005c8230005ca230005cc230005ce230005d0230005d2230005d4230005d6230005d8230005da230005dc230005de230005e0230005e2230005e4230005e6230005e8230005ea230005ec230005ee230005f0230005f2230005f4230005f6230005f8230005fa230005fc230005fe23000580240005822400058424000586240005882400058a2400058c2400058e24000590240005922400059424000596240005982400059a2400059c2400059e240005a0240005a2240005a4240005a6240005a8240005aa240005ac240005ae240005b0240005b2240005b4240005b6240005b8240005ba240005bc240005be240005c0240005c2240005c4240005c6240005c8240005ca240005cc240005ce240005d0240005d2240005d4240005d6240005d8240005da240005dc240005de240005e0240005e2240005e4240005e6240005e8240005ea240005ec240005ee240005f0240005f2240005f4240005f6240005f8240005fa240005fc240005fe24000580250005822500058425000586250005882500058a2500058c2500058e25000590250005922500059425000596250005982500059a2500059c2500059e250005a0250005a2250005a4250005a6250005a8250005aa250005ac250005ae250005b0250005b2250005b4250005b6250005b8250005ba250005bc250005be250005c0250005c2250005c4250005c6250005c8250005ca250005cc250005ce250005d0250005d2250005d4250005d6250005d8250005da250005dc250005de250005e0250005e2250005e4250005e6250005e8250005ea250005ec250005ee250005f0250005f2250005f4250005f6250005f8250005fa250005fc250005fe25000580260005822600058426000586260005882600058a2600058c2600058e26000590260005922600059426000596260005982600059a2600059c2600059e260005a0260005a2260005a4260005a6260005a8260005aa260005ac260005ae260005b0260005b2260005b4260005b6260005b8260005ba260005bc260005be260005c0260005c2260005c4260005c6260005c8260005ca260005cc260005ce260005d0260005d2260005d4260005d6260005d8260005da260005dc260005de260005e0260005e2260005e4260005e6260005e8260005ea260005ec260005ee260005f0260005f2260005f4260005f6260005f8260005fa260005fc260005fe26000580270005822700058427000586270005882700058a2700058c2700058e27000590270005922700059427000596270005982700059a2700059c2700059e270005a0270005a2270005a4270005a6270005a8270005aa270005ac270005ae270005b0270005b2270005b4270005b6270005b8270005ba270005bc270005be270005c0270005c2270005c4270005c6270005c8270005ca270005cc270005ce270005d0270005d2270005d4270005d6270005d8270005da270005dc270005de270005e0270005e2270005e4270005e6270005e8270005ea270005ec270005ee270005f0270005f2270005f4270005f6270005f8270005fa270005fc270005fe27000580280005822800058428000586280005882800058a2800058c2800058e28000590280005922800059428000596280005982800059a2800059c2800059e280005a0280005a2280005a4280005a6280005a8280005aa280005ac280005ae280005b0280005b2280005b4280005b6280005b8280005ba280005bc280005be280005c0280005c2280005c4280005c6280005c8280005ca280005cc280005ce280005d0280005d2280005d4280005d6280005d8280005da280005dc280005de280005e0280005e2280005e4280005e6280005e8280005ea280005ec280005ee280005f0280005f2280005f4280005f6280005f8280005fa280005fc280005fe28000580290005822900058429000586290005882900058a2900058c2900058e29000590290005922900059429000596290005982900059a2900059c2900059e290005a0290005a2290005a4290005a6290005a8290005aa290005ac290005ae290005b0290005b2290005b4290005b6290005b8290005ba290005bc290005be290005c0290005c2290005c4290005c6290005c8290005ca290005cc290005ce290005d0290005d2290005d4290005d6290005d8290005da290005dc290005de290005e0290005e2290005e4290005e6290005e8290005ea290005ec290005ee290005f0290005f2290005f4290005f6290005f8290005fa290005fc290005fe290005802a0005822a0005842a0005862a0005882a00058a2a00058c2a00058e2a0005902a0005922a0005942a0005962a0005982a00059a2a00059c2a00059e2a0005a02a0005a22a0005a42a0005a62a0005a82a0005aa2a0005ac2a0005ae2a0005b02a0005b22a0005b42a0005b62a0005b82a0005ba2a0005bc2a0005be2a0005c02a0005c22a0005c42a0005c62a0005c82a0005ca2a0005cc2a0005ce2a0005d02a0005d22a0005d42a0005d62a0005d82a0005da2a0005dc2a0005de2a0005e02a0005e22a0005e42a0005e62a0005e82a0005ea2a0005ec2a0005ee2a0005f02a0005f22a0005f42a0005f62a0005f82a0005fa2a0005fc2a0005fe2a0005802b0005822b0005842b0005862b0005882b00058a2b00058c2b00058e2b0005902b0005922b0005942b0005962b0005982b00059a2b00059c2b00059e2b0005a02b0005a22b0005a42b0005a62b0005a82b0005aa2b0005ac2b0005ae2b0005b02b0005b22b0005b42b0005b62b0005b82b0005ba2b0005bc2b0005be2b0005c02b0005c22b0005c42b0005c62b0005c82b0005ca2b0005cc2b0005ce2b0005d02b0005d22b0005d42b0005d62b0005d82b0005da2b0005dc2b0005de2b0005e02b0005e22b0005e42b0005e62b0005e82b0005ea2b0005ec2b0005ee2b0005f02b0005f22b0005f42b0005f62b0005f82b0005fa2b0005fc2b0005fe2b0005802c0005822c0005842c0005862c0005882c00058a2c00058c2c00058e2c0005902c0005922c0005942c0005962c0005982c00059a2c00059c2c00059e2c0005a02c0005a22c0005a42c0005a62c0005a82c0005aa2c0005ac2c0005ae2c0005b02c0005b22c0005b42c0005b62c0005b82c0005ba2c0005bc2c0005be2c0005c02c0005c22c0005c42c0005c62c0005c82c0005ca2c0005cc2c0005ce2c0005d02c0005d22c0005d42c0005d62c0005d82c0005da2c0005dc2c0005de2c0005e02c0005e22c0005e42c0005e62c0005e82c0005ea2c0005ec2c0005ee2c0005f02c0005f22c0005f42c0005f62c0005f82c0005fa2c0005fc2c0005fe2c0005802d0005822d0005842d0005862d0005882d00058a2d00058c2d00058e2d0005902d0005922d0005942d0005962d0005982d00059a2d00059c2d00059e2d0005a02d0005a22d0005a42d0005a62d0005a82d0005aa2d0005ac2d0005ae2d0005b02d0005b22d0005b42d0005b62d0005b82d0005ba2d0005bc2d0005be2d0005c02d0005c22d0005c42d0005c62d0005c82d0005ca2d0005cc2d0005ce2d0005d02d0005d22d0005d42d0005d62d0005d82d0005da2d0005dc2d0005de2d0005e02d0005e22d0005e42d0005e62d0005e82d0005ea2d0005ec2d0005ee2d0005f02d0005f22d0005f42d0005f62d0005f82d0005fa2d0005fc2d0005fe2d0005802e0005822e0005842e0005862e0005882e00058a2e00058c2e00058e2e0005902e0005922e0005942e0005962e0005982e00059a2e00059c2e00059e2e0005a02e0005a22e0005a42e0005a62e0005a82e0005aa2e0005ac2e0005ae2e0005b02e0005b22e0005b42e0005b62e0005b82e0005ba2e0005bc2e0005be2e0005c02e0005c22e0005c42e0005c62e0005c82e0005ca2e0005cc2e0005ce2e0005d02e0005d22e0005d42e0005d62e0005d82e0005da2e0005dc2e0005de2e0005e02e0005e22e0005e42e0005e62e0005e82e0005ea2e0005ec2e0005ee2e0005f02e0005f22e0005f42e0005f62e0005f82e0005fa2e0005fc2e0005fe2e0005802f0005822f0005842f0005862f0005882f00058a2f00058c2f00058e2f0005902f0005922f0005942f0005962f0005982f00059a2f00059c2f00059e2f0005a02f0005a22f0005a42f0005a62f0005a82f0005aa2f0005ac2f0005ae2f0005b02f0005b22f0005b42f0005b62f0005b82f0005ba2f0005bc2f0005be2f0005c02f0005c22f0005c42f0005c62f0005c82f0005ca2f0005cc2f0005ce2f0005d02f0005d22f0005d42f0005d62f0005d82f0005da2f0005dc2f0005de2f0005e02f0005e22f0005e42f0005e62f0005e82f0005ea2f0005ec2f0005ee2f0005f02f0005f22f0005f42f0005f62f0005f82f0005fa2f0005fc2f0005fe2f000580300005823000058430000586300005883000058a3000058c3000058e30000590300005923000059430000596300005983000059a3000059c3000059e300005a0300005a2300005a4300005a6300005a8300005aa300005ac300005ae300005b0300005b2300005b4300005b6300005b8300005ba300005bc300005be300005c0300005c2300005c4300005c6300005c8300005ca300005cc300005ce300005d0300005d2300005d4300005d6300005d8300005da300005dc300005de300005e0300005e2300005e4300005e6300005e8300005ea300005ec300005ee300005f0300005f2300005f4300005f6300005f8300005fa300005fc300005fe30000580310005823100058431000586310005883100058a3100058c3100058e31000590310005923100059431000596310005983100059a3100059c3100059e310005a0310005a2310005a4310005a6310005a8310005aa310005ac310005ae310005b0310005b2310005b4310005b6310005b8310005ba310005bc310005be310005c0310005c2310005c4310005c6310005c8310005ca310005cc310005ce310005d0310005d2310005d4310005d6310005d8310005da310005dc310005de310005e0310005e2310005e4310005e6310005e8310005ea310005ec310005ee310005f0310005f2310005f4310005f6310005f8310005fa310005fc310005fe31000580320005823200058432000586320005883200058a3200058c3200058e32000590320005923200059432000596320005983200059a3200059c3200059e320005a0320005a2320005a4320005a6320005a8320005aa320005ac320005ae320005b0320005b2320005b4320005b6320005b8320005ba320005bc320005be320005c0320005c2320005c4320005c6320005c8320005ca320005cc320005ce320005d0320005d2320005d4320005d6320005d8320005da320005dc320005de320005e0320005e2320005e4320005e6320005e8320005ea320005ec320005ee320005f0320005f2320005f4320005f6320005f8320005fa320005fc320005fe32000580330005823300058433000586330005883300058a3300058c3300058e33000590330005923300059433000596330005983300059a3300059c3300059e330005a0330005a2330005a4330005a6330005a8330005aa330005ac330005ae330005b0330005b2330005b4330005b6330005b8330005ba330005bc330005be330005c0330005c2330005c4330005c6330005c8330005ca330005cc330005ce330005d0330005d2330005d4330005d6330005d8330005da330005dc330005de330005e0330005e2330005e4330005e6330005e8330005ea330005ec330005ee330005f0330005f2330005f4330005f6330005f8330005fa330005fc330005fe33000580340005823400058434000586340005883400058a3400058c3400058e34000590340005923400059434000596340005983400059a3400059c3400059e340005a0340005a2340005a4340005a6340005a8340005aa340005ac340005ae340005b0340005b2340005b4340005b6340005b8340005ba340005bc340005be340005c0340005c2340005c4340005c6340005c8340005ca340005cc340005ce340005d0340005d2340005d4340005d6340005d8340005da340005dc340005de340005e0340005e2340005e4340005e6340005e8340005ea340005ec340005ee340005f0340005f2340005f4340005f6340005f8340005fa340005fc340005fe34000580350005823500058435000586350005883500058a3500058c3500058e35000590350005923500059435000596350005983500059a3500059c3500059e350005a0350005a2350005a4350005a6350005a8350005aa350005ac350005ae350005b0350005b2350005b4350005b6350005b8350005ba350005bc350005be350005c0350005c2350005c4350005c6350005c8350005ca350005cc350005ce350005d0350005d2350005d4350005d6350005d8350005da350005dc350005de350005e0350005e2350005e4350005e6350005e8350005ea350005ec350005ee350005f0350005f2350005f4350005f6350005f8350005fa350005fc350005fe35000580360005823600058436000586360005883600058a3600058c3600058e36000590360005923600059436000596360005983600059a3600059c3600059e360005a0360005a2360005a4360005a6360005a8360005aa360005ac360005ae360005b0360005b2360005b4360005b6360005b8360005ba360005bc360005be360005c0360005c2360005c4360005c6360005c8360005ca360005cc360005ce360005d0360005d2360005d4360005d6360005d8360005da360005dc360005de360005e0360005e2360005e4360005e6360005e8360005ea360005ec360005ee360005f0360005f2360005f4360005f6360005f8360005fa360005fc360005fe36000580370005823700058437000586370005883700058a3700058c3700058e37000590370005923700059437000596370005983700059a3700059c3700059e370005a0370005a2370005a4370005a6370005a8370005aa370005ac370005ae370005b0370005b2370005b4370005b6370005b8370005ba370005bc370005be370005c0370005c2370005c4370005c6370005c8370005ca370005cc370005ce370005d0370005d2370005d4370005d6370005d8370005da370005dc370005de370005e0370005e2370005e4370005e6370005e8370005ea370005ec370005ee370005f0370005f2370005f4370005f6370005f8370005fa370005fc370005fe37000580380005823800058438000586380005883800058a3800058c3800058e38000590380005923800059438000596380005983800059a3800059c3800059e380005a0380005a2380005a4380005a6380005a8380005aa380005ac380005ae380005b0380005b2380005b4380005b6380005b8380005ba380005bc380005be380005c0380005c2380005c4380005c6380005c8380005ca380005cc380005ce380005d0380005d2380005d4380005d6380005d8380005da380005dc380005de380005e0380005e2380005e4380005e6380005e8380005ea380005ec380005ee380005f0380005f2380005f4380005f6380005f8380005fa380005fc380005fe38000580390005823900058439000586390005883900058a3900058c3900058e39000590390005923900059439000596390005983900059a3900059c3900059e390005a0390005a2390005a4390005a6390005a8390005aa390005ac390005ae390005b0390005b2390005b4390005b6390005b8390005ba390005bc390005be390005c0390005c2390005c4390005c6390005c8390005ca390005cc390005ce390005d0390005d2390005d4390005d6390005d8390005da390005dc390005de390005e0390005e2390005e4390005e6390005e8390005ea390005ec390005ee390005f0390005f2390005f4390005f6390005f8390005fa390005fc390005fe390005803a0005823a0005843a0005863a0005883a00058a3a00058c3a00058e3a0005903a0005923a0005943a0005963a0005983a00059a3a00059c3a00059e3a0005a03a0005a23a0005a43a0005a63a0005a83a0005aa3a0005ac3a0005ae3a0005b03a0005b23a0005b43a0005b63a0005b83a0005ba3a0005bc3a0005be3a0005c03a0005c23a0005c43a0005c63a0005c83a0005ca3a0005cc3a0005ce3a0005d03a0005d23a0005d43a0005d63a0005d83a0005da3a0005dc3a0005de3a0005e03a0005e23a0005e43a0005e63a0005e83a0005ea3a0005ec3a0005ee3a0005f03a0005f23a0005f43a0005f63a0005f83a0005fa3a0005fc3a0005fe3a0005803b0005823b0005843b0005863b0005883b00058a3b00058c3b00058e3b0005903b0005923b0005943b0005963b0005983b00059a3b00059c3b00059e3b0005a03b0005a23b0005a43b0005a63b0005a83b0005aa3b0005ac3b0005ae3b0005b03b0005b23b0005b43b0005b63b0005b83b0005ba3b0005bc3b0005be3b0005c03b0005c23b0005c43b0005c63b0005c83b0005ca3b0005cc3b0005ce3b0005d03b0005d23b0005d43b0005d63b0005d83b0005da3b0005dc3b0005de3b0005e03b0005e23b0005e43b0005e63b0005e83b0005ea3b0005ec3b0005ee3b0005f03b0005f23b0005f43b0005f63b0005f83b0005fa3b0005fc3b0005fe3b0005803c0005823c0005843c0005863c0005883c00058a3c00058c3c00058e3c0005903c0005923c0005943c0005963c0005983c00059a3c00059c3c00059e3c0005a03c0005a23c0005a43c0005a63c0005a83c0005aa3c0005ac3c0005ae3c0005b03c0005b23c0005b43c0005b63c0005b83c0005ba3c0005bc3c0005be3c0005c03c0005c23c0005c43c0005c63c0005c83c0005ca3c0005cc3c0005ce3c0005d03c0005d23c0005d43c0005d63c0005d83c0005da3c0005dc3c0005de3c0005e03c0005e23c0005e43c0005e63c0005e83c0005ea3c0005ec3c0005ee3c0005f03c0005f23c0005f43c0005f63c0005f83c0005fa3c0005fc3c0005fe3c0005803d0005823d0005843d0005863d0005883d00058a3d00058c3d00058e3d0005903d0005923d0005943d0005963d0005983d00059a3d00059c3d00059e3d0005a03d0005a23d0005a43d0005a63d0005a83d0005aa3d0005ac3d0005ae3d0005b03d0005b23d0005b43d0005b63d0005b83d0005ba3d0005bc3d0005be3d0005c03d0005c23d0005c43d0005c63d0005c83d0005ca3d0005cc3d0005ce3d0005d03d0005d23d0005d43d0005d63d0005d83d0005da3d0005dc3d0005de3d0005e03d0005e23d0005e43d0005e63d0005e83d0005ea3d0005ec3d0005ee3d0005f03d0005f23d0005f43d0005f63d0005f83d0005fa3d0005fc3d0005fe3d0005803e0005823e0005843e0005863e0005883e00058a3e00058c3e00058e3e0005903e0005923e0005943e0005963e0005983e00059a3e00059c3e00059e3e0005a03e0005a23e0005a43e0005a63e0005a83e0005aa3e0005ac3e0005ae3e0005b03e0005b23e0005b43e0005b63e0005b83e0005ba3e0005bc3e0005be3e0005c03ee8e50e05c23e0005c43e0005c63e0005c83e0005ca3e0005cc3e0005ce3e0005d03e0005d23e0005d43e0005d63e0005d83e0005da3e0005dc3e0005de3e0005e03e0005e23e0005e43e0005e63e0005e83e0005ea3e0005ec3e0005ee3e0005f03e0005f23e0005f43e0005f63e0005f83e0005fa3e0005fc3e0005fe3e0005803f0005823f0005843f0005863f0005883f00058a3f00058c3f00058e3f0005903f0005923f0005943f0005963f0005983f00059a3f00059c3f00059e3f0005a03f0005a23f0005a43f0005a63f0005a83f0005aa3f0005ac3f0005ae3f0005b03f0005b23f0005b43f0005b63f0005b83f0005ba3f0005bc3f0005be3f0005c03f0005c23f0005c43f0005c63f0005c83f0005ca3f0005cc3f0005ce3f0005d03f0005d23f0005d43f0005d63f0005d83f0005da3f0005dc3f0005de3f0005e03f0005e23f0005e43f0005e63f0005e83f0005ea3f0005ec3f0005ee3f0005f03f0005f23f0005f43f0005f63f0005f83f0005fa3f0005fc3f0005fe3f000580400005824000058440000586400005884000058a4000058c4000058e40000590400005924000059440000596400005984000059a4000059c4000059e400005a0400005a2400005a4400005a6400005a8400005aa400005ac400005ae400005b0400005b2400005b4400005b6400005b8400005ba400005bc400005be400005c0400005c2400005c4400005c6400005c8400005ca400005cc400005ce400005d0400005d2400005d4400005d6400005d8400005da400005dc400005de400005e0400005e2400005e4400005e6400005e8400005ea400005ec400005ee400005f0400005f2400005f4400005f6400005f8400005fa400005fc400005fe40000580410005824100058441000586410005884100058a4100058c4100058e41000590410005924100059441000596410005984100059a4100059c4100059e410005a0410005a2410005a4410005a6410005a8410005aa410005ac410005ae410005b0410005b2410005b4410005b6410005b8410005ba410005bc410005be410005c0410005c2410005c4410005c6410005c8410005ca410005cc410005ce410005d0410005d2410005d4410005d6410005d8410005da410005dc410005de410005e0410005e2410005e4410005e6410005e8410005ea410005ec410005ee410005f0410005f2410005f4410005f6410005f8410005fa410005fc410005fe41000580420005824200058442000586420005884200058a4200058c4200058e42000590420005924200059442000596420005984200059a4200059c4200059e420005a0420005a2420005a4420005a6420005a8420005aa420005ac420005ae420005b0420005b2420005b4420005b6420005b8420005ba420005bc420005be420005c0420005c2420005c4420005c6420005c8420005ca420005cc420005ce420005d0420005d2420005d4420005d6420005d8420005da420005dc420005de420005e0420005e2420005e4420005e6420005e8420005ea420005ec420005ee420005f0420005f2420005f4420005f6420005f8420005fa420005fc420005fe42000580430005824300058443000586430005884300058a4300058c4300058e43000590430005924300059443000596430005984300059a4300059c4300059e430005a0430005a2430005a4430005a6430005a8430005aa430005ac430005ae430005b0430005b2430005b4430005b6430005b8430005ba430005bc430005be430005c0430005c2430005c4430005c6430005c8430005ca430005cc430005ce430005d0430005d2430005d4430005d6430005d8430005da430005dc430005de430005e0430005e2430005e4430005e6430005e8430005ea430005ec430005ee430005f0430005f2430005f4430005f6430005f8430005fa430005fc430005fe43000580440005824400058444000586440005884400058a4400058c4400058e44000590440005924400059444000596440005984400059a4400059c4400059e440005a0440005a2440005a4440005a6440005a8440005aa440005ac440005ae440005b0440005b2440005b4440005b6440005b8440005ba440005bc440005be440005c0440005c2440005c4440005c6440005c8440005ca440005cc440005ce440005d0440005d2440005d4440005d6440005d8440005da440005dc440005de440005e0440005e2440005e4440005e6440005e8440005ea440005ec440005ee440005f0440005f2440005f4440005f6440005f8440005fa440005fc440005fe44000580450005824500058445000586450005884500058a4500058c4500058e45000590450005924500059445000596450005984500059a4500059c4500059e450005a0450005a2450005a4450005a6450005a8450005aa450005ac450005ae450005b0450005b2450005b4450005b6450005b8450005ba450005bc450005be450005c0450005c2450005c4450005c6450005c8450005ca450005cc450005ce450005d0450005d2450005d4450005d6450005d8450005da450005dc450005de450005e0450005e2450005e4450005e6450005e8450005ea450005ec450005ee450005f0450005f2450005f4450005f6450005f8450005fa450005fc450005fe45000580460005824600058446000586460005884600058a4600058c4600058e46000590460005924600059446000596460005984600059a4600059c4600059e460005a0460005a2460005a4460005a6460005a8460005aa460005ac460005ae460005b0460005b2460005b4460005b6460005b8460005ba460005bc460005be460005c0460005c2460005c4460005c6460005c8460005ca460005cc460005ce460005d0460005d2460005d4460005d6460005d8460005da460005dc460005de460005e0460005e2460005e4460005e6460005e8460005ea460005ec460005ee460005f0460005f2460005f4460005f6460005f8460005fa460005fc460005fe46000580470005824700058447000586470005884700058a4700058c4700058e47000590470005924700059447000596470005984700059a4700059c4700059e470005a0470005a2470005a4470005a6470005a8470005aa470005ac470005ae470005b0470005b2470005b4470005b6470005b8470005ba470005bc470005be470005c0470005c2470005c4470005c6470005c8470005ca470005cc470005ce470005d0470005d2470005d4470005d6470005d8470005da470005dc470005de470005e0470005e2470005e4470005e6470005e8470005ea470005ec470005ee470005f0470005f2470005f4470005f6470005f8470005fa470005fc470005fe47000580480005824800058448000586480005884800058a4800058c4800058e48000590480005924800059448000596480005984800059a4800059c4800059e480005a0480005a2480005a4480005a6480005a8480005aa480005ac480005ae480005b0480005b2480005b4480005b6480005b8480005ba480005bc480005be480005c0480005c2480005c4480005c6480005c8480005ca480005cc480005ce480005d0480005d2480005d4480005d6480005d8480005da480005dc480005de480005e0480005e2480005e4480005e6480005e8480005ea480005ec480005ee480005f0480005f2480005f4480005f6480005f8480005fa480005fc480005fe48000580490005824900058449000586490005884900058a4900058c4900058e49000590490005924900059449000596490005984900059a4900059c4900059e490005a0490005a2490005a4490005a6490005a8490005aa490005ac490005ae490005b0490005b2490005b4490005b6490005b8490005ba490005bc490005be490005c0490005c2490005c4490005c6490005c8490005ca490005cc490005ce490005d0490005d2490005d4490005d6490005d8490005da490005dc490005de490005e0490005e2490005e4490005e6490005e8490005ea490005ec490005ee490005f0490005f2490005f4490005f6490005f8490005fa490005fc490005fe490005804a0005824a0005844a0005864a0005884a00058a4a00058c4a00058e4a0005904a0005924a0005944a0005964a0005984a00059a4a00059c4a00059e4a0005a04a0005a24a0005a44a0005a64a0005a84a0005aa4a0005ac4a0005ae4a0005b04a0005b24a0005b44a0005b64a0005b84a0005ba4a0005bc4a0005be4a0005c04a0005c24a0005c44a0005c64a0005c84a0005ca4a0005cc4a0005ce4a0005d04a0005d24a0005d44a0005d64a0005d84a0005da4a0005dc4a0005de4a0005e04a0005e24a0005e44a0005e64a0005e84a0005ea4a0005ec4a0005ee4a0005f04a0005f24a0005f44a0005f64a0005f84a0005fa4a0005fc4a0005fe4a0005804b0005824b0005844b0005864b0005884b00058a4b00058c4b00058e4b0005904b0005924b0005944b0005964b0005984b00059a4b00059c4b00059e4b0005a04b0005a24b0005a44b0005a64b0005a84b0005aa4b0005ac4b0005ae4b0005b04b0005b24b0005b44b0005b64b0005b84b0005ba4b0005bc4b0005be4b0005c04b0005c24b0005c44b0005c64b0005c84b0005ca4b0005cc4b0005ce4b0005d04b0005d24b0005d44b0005d64b0005d84b0005da4b0005dc4b0005de4b0005e04b0005e24b0005e44b0005e64b0005e84b0005ea4b0005ec4b0005ee4b0005f04b0005f24b0005f44b0005f64b0005f84b0005fa4b0005fc4b0005fe4b0005804c0005824c0005844c0005864c0005884c00058a4c00058c4c00058e4c0005904c0005924c0005944c0005964c0005984c00059a4c00059c4c00059e4c0005a04c0005a24c0005a44c0005a64c0005a84c0005aa4c0005ac4c0005ae4c0005b04c0005b24c0005b44c0005b64c0005b84c0005ba4c0005bc4c0005be4c0005c04c0005c24c0005c44c0005c64c0005c84c0005ca4c0005cc4c0005ce4c0005d04c0005d24c0005d44c0005d64c0005d84c0005da4c0005dc4c0005de4c0005e04c0005e24c0005e44c0005e64c0005e84c0005ea4c0005ec4c0005ee4c0005f04c0005f24c0005f44c0005f64c0005f84c0005fa4c0005fc4c0005fe4c0005804d0005824d0005844d0005864d0005884d00058a4d00058c4d00058e4d0005904d0005924d0005944d0005964d0005984d00059a4d00059c4d00059e4d0005a04d0005a24d0005a44d0005a64d0005a84d0005aa4d0005ac4d0005ae4d0005b04d0005b24d0005b44d0005b64d0005b84d0005ba4d0005bc4d0005be4d0005c04d0005c24d0005c44d0005c64d0005c84d0005ca4d0005cc4d0005ce4d0005d04d0005d24d0005d44d0005d64d0005d84d0005da4d0005dc4d0005de4d0005e04d0005e24d0005e44d0005e64d0005e84d0005ea4d0005ec4d0005ee4d0005f04d0005f24d0005f44d0005f64d0005f84d0005fa4d0005fc4d0005fe4d0005804e0005824e0005844e0005864e0005884e00058a4e00058c4e00058e4e0005904e0000
-2	-1961516989	\\x	\\x020301fef2eea5f7be830305924e0000010005944e0000010005964e0000010005984e00000100059a4e00000100059c4e00000100059e4e0000010005a04e0000010005a24e0000010005a44e0000010005a64e0000010005a84e0000010005aa4e0000010005ac4e0000010005ae4e0000010005b04e0000010005b24e0000010005b44e0000010005b64e0000010005b84e0000010005ba4e0000010005bc4e0000010005be4e0000010005c04e0000010005c24e0000010005c44e0000010005c64e0000010005c84e0000010005ca4e0000010005cc4e0000010005ce4e0000010005d04e0000010005d24e0000010005d44e0000010005d64e0000010005d84e0000010005da4e0000010005dc4e0000010005de4e0000010005e04e0000010005e24e0000010005e44e0000010005e64e0000010005e84e0000010005ea4e0000010005ec4e0000010005ee4e0000010005f04e0000010005f24e0000010005f44e00
3	-1658391268	\\x	\\x02fef2eea5f7be8303b0f504b0f5048a200101
0	2037717314	\N	\\x02fef2eea5f7be830304020001a5c688a1c89ca7f9cb01b0f50400
\.


--
-- Data for Name: charged; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.charged (last_event_at) FROM stdin;
\.


--
-- Data for Name: charged_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.charged_aim_log (batch, part, checksum, records) FROM stdin;
3	0	989356303	\\x02000001b8f7cda5f7be830301d8bf020702a20100010001d8bf020702a40100010001d8bf020702a60100010001d8bf020702a80100010001d8bf020702aa0100010001d8bf020702ac0100010001d8bf020702ae0100010001d8bf020702b00100010001d8bf020702b20100010001d8bf020702b40100010001d8bf020702b60100010001d8bf020702b80100010001d8bf020702ba0100010001d8bf020702bc0100010001d8bf020702be0100010001d8bf020702c00100010001d8bf020702c20100010001d8bf020702c40100010001d8bf020702c60100010001d8bf020702c801000b0009d8bf020da80213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303a2010b0009d8bf020daa0213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303a6010b0009d8bf020dac0213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303aa010b0009d8bf020dae0213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303ae010b0009d8bf020db00213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303b2010b0009d8bf020db20213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303b6010b0009d8bf020db40213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303ba010b0009d8bf020db60213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303be010b0009d8bf020db80213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303c2010b0009d8bf020dba0213036f646419021d062303312e351709226465636c696e6522070ab8f7cda5f7be8303c601
4	-1	-1443751086	\\x02000001100a
5	0	-1077148942	\\x02000001fef2eea5f7be830301faa3030702ca01000b0009faa3030dbc0213036f646419021d062303312e351709226465636c696e6522070afef2eea5f7be8303ca01
6	-1	460597530	\\x020000011001
7	0	-1907024229	\\x02000001c4ecf7a5f7be830301c8bb0c0702cc0100010001c8bb0c0702ce0100010001c8bb0c0702d00100010001c8bb0c0702d20100010001c8bb0c0702d40100010001c8bb0c0702d60100010001c8bb0c0702d80100010001c8bb0c0702da0100010001c8bb0c0702dc0100010001c8bb0c0702de0100010001c8bb0c0702e00100010001c8bb0c0702e20100010001c8bb0c0702e40100010001c8bb0c0702e60100010001c8bb0c0702e80100010001c8bb0c0702ea0100010001c8bb0c0702ec0100010001c8bb0c0702ee0100010001c8bb0c0702f001000b0009c8bb0c0dde0213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303ce010b0009c8bb0c0de00213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303d2010b0009c8bb0c0de20213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303d6010b0009c8bb0c0de40213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303da010b0009c8bb0c0de60213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303de010b0009c8bb0c0de80213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303e2010b0009c8bb0c0dea0213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303e6010b0009c8bb0c0dec0213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303ea010b0009c8bb0c0dee0213036f646419021d062303312e351709226465636c696e6522070ac4ecf7a5f7be8303ee01
8	-1	1082376076	\\x020000011009
\.


--
-- Data for Name: charged_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.charged_aim_state (batch, checksum, key, body) FROM stdin;
1	-156263551	\\x	\\x01d091bfa5f7be83030b811709fcdc0a0709d091bfa5f7be83030209fcdc0a0daa0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83030209fcdc0a0709d091bfa5f7be83030409fcdc0a0709d091bfa5f7be83030609fcdc0a0dac0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83030609fcdc0a0709d091bfa5f7be83030809fcdc0a0709d091bfa5f7be83030a09fcdc0a0dae0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83030a09fcdc0a0709d091bfa5f7be83030c09fcdc0a0709d091bfa5f7be83030e09fcdc0a0db00113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83030e09fcdc0a0709d091bfa5f7be83031009fcdc0a0709d091bfa5f7be83031209fcdc0a0db20113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83031209fcdc0a0709d091bfa5f7be83031409fcdc0a0709d091bfa5f7be83031609fcdc0a0db40113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83031609fcdc0a0709d091bfa5f7be83031809fcdc0a0709d091bfa5f7be83031a09fcdc0a0db60113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83031a09fcdc0a0709d091bfa5f7be83031c09fcdc0a0709d091bfa5f7be83031e09fcdc0a0db80113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83031e09fcdc0a0709d091bfa5f7be83032009fcdc0a0709d091bfa5f7be83032209fcdc0a0dba0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83032209fcdc0a0709d091bfa5f7be83032409fcdc0a0709d091bfa5f7be83032609fcdc0a0dbc0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83032609fcdc0a0709d091bfa5f7be83032809fcdc0a0709d091bfa5f7be83032a09fcdc0a0dbe0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83032a09fcdc0a0709d091bfa5f7be83032c09fcdc0a0709d091bfa5f7be83032e09fcdc0a0dc00113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83032e09fcdc0a0709d091bfa5f7be83033009fcdc0a0709d091bfa5f7be83033209fcdc0a0dc20113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83033209fcdc0a0709d091bfa5f7be83033409fcdc0a0709d091bfa5f7be83033609fcdc0a0dc40113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83033609fcdc0a0709d091bfa5f7be83033809fcdc0a0709d091bfa5f7be83033a09fcdc0a0dc60113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83033a09fcdc0a0709d091bfa5f7be83033c09fcdc0a0709d091bfa5f7be83033e09fcdc0a0dc80113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83033e09fcdc0a0709d091bfa5f7be83034009fcdc0a0709d091bfa5f7be83034209fcdc0a0dca0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83034209fcdc0a0709d091bfa5f7be83034409fcdc0a0709d091bfa5f7be83034609fcdc0a0dcc0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83034609fcdc0a0709d091bfa5f7be83034809fcdc0a0709d091bfa5f7be83034a09fcdc0a0dce0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83034a09fcdc0a0709d091bfa5f7be83034c09fcdc0a0709d091bfa5f7be83034e09fcdc0a0dd00113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83034e09fcdc0a0709d091bfa5f7be83035009fcdc0a0709d091bfa5f7be83035209fcdc0a0dd20113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83035209fcdc0a0709d091bfa5f7be83035409fcdc0a0709d091bfa5f7be83035609fcdc0a0dd40113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83035609fcdc0a0709d091bfa5f7be83035809fcdc0a0709d091bfa5f7be83035a09fcdc0a0dd60113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83035a09fcdc0a0709d091bfa5f7be83035c09fcdc0a0709d091bfa5f7be83035e09fcdc0a0dd80113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83035e09fcdc0a0709d091bfa5f7be83036009fcdc0a0709d091bfa5f7be83036209fcdc0a0dda0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83036209fcdc0a0709d091bfa5f7be83036409fcdc0a0709d091bfa5f7be83036609fcdc0a0ddc0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83036609fcdc0a0709d091bfa5f7be83036809fcdc0a0709d091bfa5f7be83036a09fcdc0a0dde0113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83036a09fcdc0a0709d091bfa5f7be83036c09fcdc0a0709d091bfa5f7be83036e09fcdc0a0de00113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83036e09fcdc0a0709d091bfa5f7be83037009fcdc0a0709d091bfa5f7be83037209fcdc0a0de20113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83037209fcdc0a0709d091bfa5f7be83037409fcdc0a0709d091bfa5f7be83037609fcdc0a0de40113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83037609fcdc0a0709d091bfa5f7be83037809fcdc0a0709d091bfa5f7be83037a09fcdc0a0de60113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83037a09fcdc0a0709d091bfa5f7be83037c09fcdc0a0709d091bfa5f7be83037e09fcdc0a0de80113036f646419021d062303312e351709226465636c696e65220709d091bfa5f7be83037e09fcdc0a070ad091bfa5f7be8303800109fcdc0a070ad091bfa5f7be8303820109fcdc0a0dea0113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be8303820109fcdc0a070ad091bfa5f7be8303840109fcdc0a070ad091bfa5f7be8303860109fcdc0a0dec0113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be8303860109fcdc0a070ad091bfa5f7be8303880109fcdc0a070ad091bfa5f7be83038a0109fcdc0a0dee0113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be83038a0109fcdc0a070ad091bfa5f7be83038c0109fcdc0a070ad091bfa5f7be83038e0109fcdc0a0df00113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be83038e0109fcdc0a070ad091bfa5f7be8303900109fcdc0a070ad091bfa5f7be8303920109fcdc0a0df20113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be8303920109fcdc0a070ad091bfa5f7be8303940109fcdc0a070ad091bfa5f7be8303960109fcdc0a0df40113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be8303960109fcdc0a070ad091bfa5f7be8303980109fcdc0a070ad091bfa5f7be83039a0109fcdc0a0df60113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be83039a0109fcdc0a070ad091bfa5f7be83039c0109fcdc0a070ad091bfa5f7be83039e0109fcdc0a0df80113036f646419021d062303312e351709226465636c696e6522070ad091bfa5f7be83039e0109fcdc0a070ad091bfa5f7be8303a0010000
0	-405730497	\N	\\x02d091bfa5f7be830303020001a5c688a1c89ca7f9cb01e046011028
\.


--
-- Data for Name: charges; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.charges (id) FROM stdin;
\.


--
-- Data for Name: closing; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.closing (k, last_event_at, n) FROM stdin;
\.


--
-- Data for Name: closing_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.closing_aim_log (batch, part, checksum, records) FROM stdin;
3	0	-133704801	\\x020000010280d8b8eaaef5db0200010080d8eb9d28000300010280d8eb9d28000100ff8fc0ac6200010280c097e8b20100010080d8eb9d2800010280d8eb9d2800010080d8eb9d2800010280d8eb9d2800010080d8eb9d28000102ff8fc0ac6200010080c097e8b20100010280d8eb9d2800010080d8eb9d2800010280d8eb9d2800010080d8eb9d2800010280d8eb9d28000100ff8fc0ac62000302010280c097e8b20100010080d8eb9d28000300
4	-1	-1796671398	\\x020000010703
5	0	-803848541	\\x020000010280b8a2bfd3fbdb0200
6	0	-2111861430	\\x020100010080908eddfbfbdb0200010280d8eb9d2800010080d8eb9d28000102ff8fc0ac6200010080c097e8b20100010280d8eb9d2800010080d8eb9d2800010280d8eb9d2800010080d8eb9d2800010280d8eb9d28000100ff8fc0ac6200010280c097e8b20100010080d8eb9d2800010280d8eb9d28000302010080d8eb9d2800010280d8eb9d2800010080d8eb9d28000102ff8fc0ac62000300010080c097e8b20100
7	-1	-620947989	\\x020000010702
\.


--
-- Data for Name: closing_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.closing_aim_state (batch, checksum, key, body) FROM stdin;
1	1959846687	\\x00	\\x0180d0f590b6f4db0205100000
0	-589314914	\N	\\x028080cdcc86f5db0203020001dfef86b0c8a9efb1af0128010708
\.


--
-- Data for Name: corrected; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.corrected (k, last_event_at, total, top) FROM stdin;
\.


--
-- Data for Name: corrected_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.corrected_aim_log (batch, part, checksum, records) FROM stdin;
6	0	892195011	\\x020000010280d8b8eaaef5db0205f80a00010080d8eb9d2805fa1a00010280d8eb9d28059a08000100ff8fc0ac62059c1800010280c097e8b20105bc0500010080d8eb9d2805be1500010280d8eb9d2805de0200010080d8eb9d2805e01200010280d8eb9d28050000010080d8eb9d28058210000102ff8fc0ac6205842000010080c097e8b20105a40d00010280d8eb9d2805a61d00010080d8eb9d2805c60a00010280d8eb9d2805c81a00010080d8eb9d2805e80700010280d8eb9d2805ea17000100ff8fc0ac62058a0500010280c097e8b201058c1500010080d8eb9d2805ac0200
7	0	-1565339415	\\x0200000d0280d891979cdcdb0205821000010582080001008098c98cea0205c60a000d0200058c1500000d028098c98cea0205961a0001058c0d00010080b09dc2df0105d00f000d020005a01f00000d028080f5d6f40305c80100010564000d0280b09299d40505dc0b000105ee050001008098c98cea0205b408000d020005e61000000d028098c98cea0205f015000105f80a000d008098c98cea0205fa1a000105be0d000d0280b09dc2df010584200001058210000d008080f5d6f40305ac020001059601000e020141ffffffffffffffffff0180d891979cdcdb020c020141ff87a58a8f1f058208000e020141ffffffffffffffffff0180f0daa386dfdb020e020141ffffffffffffffffff018088a4b0f0e1db020c02014180b09299d405058c0d000e020141ffffffffffffffffff0180b8c1f2cfe3db020e020141ffffffffffffffffff0180b8b6c9c4e7db020c02014180b09299d4050564000e020141ffffffffffffffffff0180e8c8e298eddb020c02014180b09299d40505ee05000e020141ffffffffffffffffff01808092ef82f0db020e020141ffffffffffffffffff018098dbfbecf2db020c02014180b09299d40505f80a000e020141ffffffffffffffffff0180e0c1cab6f7db020c02014180c8e6cec904058210000e000141ffffffffffffffffff0180b0a488d7f5db020c000141ffaf9dc2df0105be0d000e000141ffffffffffffffffff0180e0b6a1abfbdb020c00014180b09299d40505960100
8	0	217999526	\\x0200000d0080a8f5b8cfe0db0205d21f00000d0480d8a6fbab0505e41900000d0280f0fab0a10405f61300000d0080c0d2c5b60605880e00000d0280d8a6fbab05059a0800000d0080d8a6fbab0505960100000e040141ffffffffffffffffff0180809cb4fbe5db020e020141ffffffffffffffffff0180f096e59ceadb020e020141ffffffffffffffffff01808890a6fff5db020e0001c1808088aa8afadb02ffffffffffffffffff010c0001c1ffd7cdcebe1e05a40d000c0001c18088c3d97805c81a000c0001c180b0d7bb5005f60b000c0001c180d8eb9d28058a05000c0001c180d8eb9d2805c60a000c0001c180e0f4fdaf0205b817000c0001c180e0e8f01105940a000c0001c1809086b3f10105fa01000c0001c180f882ad1605d00f000c0001c180b8d48e3a058011000c0001c180d8eb9d28059e0f000c0001c18088c3d97805c21c000c0001c18088c3d978058407000c0001c18088c3d97805a814000c0001c180a8dae866058e0c000c0001c180e0e8f01105cc21000c0001c180b89a95c90105d804000c0001c180d8eb9d2805b219000c0001c18088c3d97805f403000c0001c18088c3d978059811000c0001c18088c3d97805bc1e000c0001c18088c3d97805fe08000c0001c18088c3d97805a216000c0001c180b0d7bb5005e209000c0001c180b0d7bb5005b408000c0001c180b89a95c90105ac1b000c0001c18088c3d97805ee05000c0001c18088c3d978059213000c0001c18088c3d97805b620000c0001c180a8dae866059c18000c0001c180b8d48e3a05be0d000c0001c180e0aef7a00105be15000c0001c180b0d7bb5005e012000c0001c180b0d7bb50058210000c0001c180b0d7bb5005a40d000c0001c180b0d7bb5005c60a000c0001c180f882ad16058a05000c0001c180b8d48e3a05e80700
9	0	-1041562174	\\x020000010280b8a2bfd3fbdb0205ae1200
10	0	-923158382	\\x020000010080b0fdb4c4dcdb02058210000d0400058420000001028098c98cea02059601000d040005ac02000001008098c98cea0205dc03000d040005b6070000010080b09299d40505e608000d040005ca11000001028098c98cea0205aa0b000d040005d4160000010080b09dc2df0105f00d000d040005de1b000001028080f5d6f40305b410000d040005e820000001008098c98cea0205c801000d040005900300000d0080b09299d40505a40d000105d206000d028098c98cea0205ae120001059809000e0401c18090dea883f3db02ffffffffffffffffff010c0401c1ffffe1b0961e05c60a000c0401c180b09dc2df0105d00f000c0401c18080f5d6f40305da14000c0401c180b09299d40505ee1e000c0401c18098c98cea02059601000c0401c18098c98cea0205a006000c0401c18098c98cea0205aa0b000c0401c180b09dc2df0105b410000e000141ffffffffffffffffff0180a0d9b2e9f8db020c0001418090fb89e60505d206000e020141ffffffffffffffffff0180b8a2bfd3fbdb020c0201418098c98cea0205980900
11	0	1436029241	\\x0200000d028080e1d6f7e0db0205f20c00000d0080d8a6fbab0505840700000d0480d8a6fbab0505960100000d0280d8a6fbab05058a1e00000d0080f0fab0a104059c1800000d0280c0d2c5b60605980900000e000141ffffffffffffffffff0180d887d2a3e6db020e000141ffffffffffffffffff0180f8cff99cf5db020e040141ffffffffffffffffff0180b0aecdcfebdb020e0201c18088cb8383fbdb02ffffffffffffffffff010c0201c1ffdf90a8b71f058208000c0201c180a8dae86605e807000c0201c180e0e8f01105a61d000c0201c180e8f1d09902059601000c0201c180b0d7bb5005b022000c0201c180e0aef7a00105ba0e000c0201c180b0d7bb50058c0d000c0201c18088c3d97805d804000c0201c18088c3d97805fc11000c0201c1809086b3f10105e209000c0201c180f882ad16059402000c0201c18090c0ac62058617000c0201c18088c3d9780564000c0201c18088c3d97805ec0e000c0201c18088c3d97805901c000c0201c180e0aef7a00105aa0b000c0201c180b89a95c901059a21000c0201c180d8eb9d28059e07000c0201c180b0d7bb5005ee05000c0201c18088c3d978058019000c0201c18088c3d97805c203000c0201c180e0aef7a00105b410000c0201c180d0eeca3e05cc08000c0201c180c097e8b20105a80c000c0201c180b0d7bb5005f80a000c0201c18088c3d9780532000c0201c18088c3d97805d60d000c0201c180b0d7bb5005f80a000c0201c180e0aef7a00105bc05000c0201c180b0d7bb5005de02000c0201c180f882ad16058210000c0201c180b8d48e3a0500000c0201c180e0aef7a00105a61d000c0201c180b0d7bb5005c81a000c0201c180b0d7bb5005ea17000c0201c180b0d7bb50058c1500
12	0	701831848	\\x020000010080908eddfbfbdb0205b02200010280d8eb9d2805d00f00010080d8eb9d2805d21f000102ff8fc0ac6205f20c00010080c097e8b20105f41c00010280d8eb9d2805940a00010080d8eb9d2805961a00010280d8eb9d2805b60700010080d8eb9d2805b81700010280d8eb9d2805d804000100ff8fc0ac6205da1400010280c097e8b20105fa0100010080d8eb9d2805fc1100010280d8eb9d2805fe2100010080d8eb9d28059e0f00010280d8eb9d2805a01f00010080d8eb9d2805c00c000102ff8fc0ac6205c21c00010080c097e8b20105e20900
13	0	113136895	\\x02000001028088e9d2ecdcdb0205d206000d000005a40d0000010280c8e6cec90405dc0b000d000005b81700000d008080f5d6f40305c21c000105a20e0001028098c98cea0205e610000d000005cc2100000d008098c98cea0205f403000105fa010001028098c98cea0205c004000d000005fe080000010280b09299d40505ca09000d000005921300000d0280b09299d40505a61d000105d40e000d008098c98cea0205b0220001059811000d028098c98cea0205d804000105ac02000d008098c98cea0205e209000105f204000e020141ffffffffffffffffff0180f8c4d091f9db020c020141ffc7dba5be0805d40e000e020141ffffffffffffffffff0180a8d7e9e5fedb020c02014180b09299d40505ac02000e000141ffffffffffffffffff018088e9d2ecdcdb020e000141ffffffffffffffffff0180d0cfa1b6e1db020e000141ffffffffffffffffff0180d0c4f8aae5db020c000141ffd792f1ba1905a20e000e000141ffffffffffffffffff0180e88d8595e8db020e000141ffffffffffffffffff018080d791ffeadb020c00014180b09299d40505fa01000e000141ffffffffffffffffff018098a09ee9eddb020e000141ffffffffffffffffff0180c8b2b7bdf3db020e000141ffffffffffffffffff0180908eddfbfbdb020c0001418090b7cbfc10059811000e000141ffffffffffffffffff0180c0a0f6cf81dc020c00014180b09299d40505f20400
14	0	1778402689	\\x0200000d0080b0b892c8e1db0205940a00000d0280b0cdf6d70a059a2100000d0080d8a6fbab0505ac1b00000d02ff97f9c0e20b05940200000d0080f09fbc8e1105be1500000d02ffb7c1e8db1a05820800000d028090e8e3872005d00f00000d0080d8a6fbab0505f20400000e020141ffffffffffffffffff0180e08589a0ecdb020e020141ffffffffffffffffff0180a0b3c3e9e5db020e020141ffffffffffffffffff0180d891979cdcdb020e020141ffffffffffffffffff0180e8f9faa3fcdb020e0001c18090c9baff80dc02ffffffffffffffffff010c0001c1ff8fa3c18b25058210000c0001c180e0aef7a00105c81a000c0001c180b0d7bb5005f60b000c0001c180d8eb9d28058a05000c0001c180d8eb9d2805c60a000c0001c180f0b4aa920305dc03000c0001c180e0aef7a00105fa01000c0001c180f882ad1605d00f000c0001c180b8d48e3a058011000c0001c180d8eb9d28059e0f000c0001c18088c3d97805a20e000c0001c1809086b3f10105a814000c0001c180b0d7bb5005e608000c0001c180f882ad16058e0c000c0001c180988386db0105d804000c0001c180d8eb9d2805b219000c0001c18088c3d97805fa01000c0001c18088c3d978059811000c0001c180d0eeca3e05f00d000c0001c180b8d48e3a05bc1e000c0001c1809086b3f10105a216000c0001c180b0d7bb5005e209000c0001c180b0d7bb5005b408000c0001c180c0ddeec10205ee05000c0001c180b0d7bb5005c801000c0001c180e0aef7a00105b620000c0001c180e0aef7a00105be0d000c0001c1809086b3f10105e012000c0001c180b0d7bb50058210000c0001c180b0d7bb5005d206000c0001c180b0d7bb5005c60a000c0001c180f882ad16058a05000c0001c180b8d48e3a05e807000c0001c1809086b3f101059811000c0001c180b0d7bb5005d21f000c0001c180b0d7bb5005f41c000c0001c180b0d7bb5005961a000c0001c180f882ad1605da14000c0001c180b8d48e3a05b817000c0001c180e0aef7a00105fc11000c0001c180b0d7bb50059e0f000c0001c180b0d7bb5005c00c00
\.


--
-- Data for Name: corrected_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.corrected_aim_state (batch, checksum, key, body) FROM stdin;
5	-242565614	\\x00	\\x0180d0f590b6f4db0206a8df03000be7018088e9d2ecdcdb0205a40d8088c3d97805c81a80b0d7bb5005f60b80d8eb9d28058a05809086b3f10105d21f80a8dae86605b81780e0e8f01105940a809086b3f10105fa0180b0d7bb5005801180d8eb9d28059e0f8088c3d97805c21c8088c3d9780584078088c3d97805a81480a8dae866058e0c80e0e8f01105cc2180b89a95c90105d80480d8eb9d2805b2198088c3d97805f4038088c3d9780598118088c3d97805bc1e8088c3d97805fe088088c3d97805a21680b0d7bb5005e20980e0aef7a00105880e8088c3d97805ac1b8088c3d97805ee058088c3d9780592138088c3d97805b6200000
5	1981158617	\\x04	\\x0180f0c69995f3db0206b09c02000b990180b0fdb4c4dcdb020584208088c3d97805c60a80b09dc2df0105d00f80e0e8f01105ac028098c98cea0205b6078088c3d97805da14809086b3f101048088c3d97805e419809086b3f10105ca118088c3d97805ee1e809086b3f10105d4168088c3d97805960180a8dae86605de1b80f0eea3830205a006809086b3f10105e8208088c3d97805aa0b80b09dc2df0105b41080e0e8f0110590030000
5	866785898	\\x02	\\x0180a8e1aedef4db0206eaf303000bfc0180d891979cdcdb0205821080a8dae86605e80780e0e8f01105a61d809086b3f101058c158088c3d97805b0228088c3d97805f20c80d8eb9d2805ba0e80b0d7bb5005961a8088c3d97805d80480a8dae86605a01f80e0e8f01105fc11809086b3f10105e20980f882ad160594028090c0ac620586178088c3d97805c8018088c3d97805ec0e8088c3d97805901c80a8dae86605f61380e0e8f01104809086b3f101059a2180d8eb9d28059e0780b0d7bb5005dc0b8088c3d9780580198088c3d97805c2038088c3d97805e61080a8dae86605cc0880e0e8f011058a1e80e0aef7a00105a80c80b0d7bb5005f0158088c3d97805328088c3d97805d60d0000
0	-119564596	\N	\\x028080cdcc86f5db0206060003dfef86b0c8a9efb1af01d80593e286b0c8a9eeb1af01f803c5f686b0c8e9efb1af01d80500
\.


--
-- Data for Name: crowd; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.crowd (last_event_at, n) FROM stdin;
\.


--
-- Data for Name: crowd_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.crowd_aim_log (batch, part, checksum, records) FROM stdin;
\.


--
-- Data for Name: crowd_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.crowd_aim_state (batch, checksum, key, body) FROM stdin;
1	1654740025	\\x	\\x01d6a595a5f7be83030b852000000780200307020706040901020604050204020502020306010503040306030402030505030403040103030704030205040802030305020305070305020801010704020604020103050406030704060705030306030303030403030503070402030804040302030201040604030303030103030308030307020404050304030102050202030202020908030305020403060302020302040304060104040504020103040201020402020602080204080602040401060204030406060506060305040406030302030302010503050404020303030402000402060504060405030304030302020304040401020303090704040602030204040207030308030303020406030206030203020403000504060406030301010305040703040303030304010503060502030103030405030309050204030403040407030203050b02030403030205080206030402030803020703020502030106020701030404010202010305030603010403050503040406020505060203040403020502030406030505040303060202020301040400030b06040203080b04040304020203050404050207020303030409040806050204040604020302020205020304060403040505030304040205040102040205010306050403040504040402020405050506030204030101030203070505050a020405010b030702030402040201020405000303050603030302030f0204030302060602080501050207040102030202030b040304040702040a040303040403050a0304010303010708020403020503030403050102010404030502030104030303050205040303040402060603030602040304030303020802030105030304040403030303020401010202070201030303040203040303050304030205040107030405050a06030403030703020205060303020204090703020204070104050303040201020702030302070404090202020506030402080103070403020402030303020106010302040c0402030303060305040402030100070305010405030603040404070904040203080207010401080203050202040703060101050201030701030205060a060406010205040603030405020302050303030406040606090804040102030301050201030205030203020404040501050204040506010303020302040101010402020203020105050503020305020202070203020404040303040304030704020303020303050105020404020303060504030604040402020204040503060202010101040307070304080104010402060303030306040205020205040d050303050201030507030303020606070302040203050303010a0502040104030406040201020403010103050503050303010203020106030204010502030505070602050303060504040502030205020303030203050400040202050303020503030205040506060504050405030407050102040807040602040206050409050306030601050300070506040208030502060502020504030202060602040503050303050404040304000602070503060103050209060304010502060302040402060305060204010406030408050304060502040402030405020202070402040501020b0203020207070404050303060404060704020401020204030203020003010402040302020204030502030404030503070503050503070403030302050502010105020303040202050109020403010902030303030402040503030104080603020405020401060107040003050606030503070308030404030302020405040307060302040302050504020605030b02060401050204040304030404060203050705050102040303020205020505030803030601040401020401020404080503040403010305040403040202020305010404070401030306040303030402030505060204040601060202040603020302050204050302060402050802030402070507020301020201040203030202020201030303080303010303050505040203020706020702040202050202020301010301020401020204030202040503060103030304010002020402030604030402040404040404010301030304020504020505020304020303020206020702040404080209060305030402010404050404020703020602020607030203040505040402010407040402030701030305030205060b040206020603030303060304050304010405020204020303040201060307010405040605020403040101020304040304030802020703030303060204040801040302050501030203030205020303050403030804030703030303030103030403040104020402030504010202040503010202030a01030308060204040106010302040504060304030304050303030304050201020704060303030202020203030306090405020602010709040302060202060703030205020202020a040406020203030106060502040606030504020105060807020206030308020503020201040206020303070606050104040606000305010106040209020204020303060304020309060707030401030203010403030403030806020404050502020305030201060106040504080307050502020203020303060306010203010304060302020304030302050604010304020307020204030001060504030501030401090301050202030403030503020203040403020503050101050403050402040d03040702030501040803040600020303020104030304020404050203040405050303010104060206050204070205060605060202020303040202030302030403070502030404060506030302020202050708050203040403030501010505040303020401010403030704050404040203030b070303030302060209030201030205020504050803050406070605030506030402050304040403010a02060204020403050302030403030308050b0302020202030205040402040901030406000202020306050305040303030205050602030606020703050301010903030503010106030404070402020505020403040603030501070505030302050602040703030308040402020106030303040102020606030403020203040407010205030403050303010108030304040304010101010305040304060203030203040608020303040403020205040304020304040302020103020401040402010603030402010604030602060203020206040202030303040404060305040a04060405030501000204030308030704030403030402060101030203050505040202060504040606020304040203020202020503020503030107040607060503030205040802050604030303060401040405060402020304040503020307030702010702020105030503060403070305040305050302010604010201040403030203030205060202020508040402050404030403020202030305040204010204040304050304040501010104050303040302040302050a03050302040302040304040202030503020303030603030203030302050200090507030201040205040304030400040203020404020a02030305040403020105020303040502030303020107060503030306020202030203040405030304030303040204030502030a01060904030402020407030201040a0401050003010901060603040505020305030402040706040202030202070305050205050402020303020504040706040201040902030304010403020301040302030408020402030204060402040204050206040304040306030201030701060405050305040105020306020504050404020306020303060203020305060303050205080206020402030102020605020604040503020504030802050205000203010202010302060300070703030303020505050302070502030503050207020104030402040201040602020b0401010203030503040402050a03020302050407010302040505020401050601050b020604080405090603030307040305060404010307020405050401010205020701030403060205030802050206030105040303020302040202010606030503010201030401040406080101010302020201070401020303040201030503030303050403030202040201020202020303040403040305040607020204060905030304040303040302040a0405010503020404070a05040305020204030303060602020402060501040706040304030201020401050403020102030302060702020302060506070305040403030306010304050506050703050403040302030202010603050102030302020202030503050201040402020204030705020403030303030b08040204020305030005050202030303020608030202040303030803030304020202030103030204030303040202030102050404010505020403030306020203040203060104050202050306020406030103020304010303040702030303060304020202040503010305030303020101020104020602020202030502020203070301040204020403040207050406030505040404040202040803020204050504010404050105060406020304030303020501030406020503020403030102030104030107020303020203030202040104020303030506020202030203060402030106040302030203010202050203030304040401010403040202060503020504020304030507020401030403020203070405040202070403020303030303070402020208020602040603030402030303030303070702040102030404050504020603030204030608030203060106030704060403010301030305020305010004040208030204020404020304050602020103050604020405020305030102060501040405060407010302030304030702010204020402020305020203040306050400020903080202040403020202030607010603040302030203030404050104020302030b040305020502050304030304030503030405060303020104030304020403050301090204030402050404010503020202010202070705050403040304020402050604060402030b0105020503050504020604030c02040104030301020203030304040403040105050404030606070303020305060403080203020f0402060402060402020302030203030205060104030502030400030205040302050200040104030205030601050303020303040403040306010204070404040003030303020303020204030405050202050705070604030304010603030a04040502050701070404050703020402040301020702030302020403050903020a040404060303040404040102020305020202050405040504050403040405050205030403080203050105030203020706010204010105030504020305050306030301020505030203020602020303070603010205050705010409010202030406040602040602020a02050501040703070204020203030403030103050a05030101040910030309070304030305030402070505030202040506020702050004030503040603010603030403020904040304020302030b060305030204040302040502010401060604070405040201050304030304060403020106050403030205010608030602060404010805030403030306030402050000
0	-1777014102	\N	\\x02d6a595a5f7be830302020001a5c688a1c89ca7f9cb01dc2100
\.


--
-- Data for Name: cubed; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.cubed (k, label, last_event_at, n) FROM stdin;
\.


--
-- Data for Name: cubed_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.cubed_aim_log (batch, part, checksum, records) FROM stdin;
2	0	1526270936	\\x02000001000203c3a93180d8b8eaaef5db0200010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a930ff8fc0ac6200010103c3a930000001020000000103000001000203c3a93180c097e8b20100010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a933ff8fc0ac6200010103c3a933000001020200000103000001000003c3a93080c097e8b20100010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a932ff8fc0ac6200010103c3a932000001020000000103000001000203c3a93380c097e8b20100010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a9300000010200000001030000
3	0	-1313863246	\\x02ecff03000003c3a93103000403c3a93303000403c3a930030103c3a933030103c3a93203000203c3a93103000403c3a93203020003000203c3a93303020203020403000203c3a93003000003c3a9300303030103c3a93103000403c3a93103000003c3a93303000003c3a93203000203c3a932030103c3a930
4	-2	-1527235750	\\x020000
5	0	-8045125	\\x02140001000203c3a93180d891979cdcdb0200010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000203c3a93380f882ad1600010103c3a933000001020200000103000001000203c3a93080e0e8f01100010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000403c3a93080b0d7bb5000010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000203c3a93280d8eb9d2800010103c3a932000001020200000103000001000403c3a93280f882ad1600010103c3a932000001020400000103000001000403c3a93380e0e8f01100010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93380b0d7bb5000010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000003c3a93180f882ad1600010103c3a931000001020000000103000001000003c3a93280e0e8f01100010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000203c3a93280b0d7bb5000010103c3a932000001020200000103000001000403c3a93380d8eb9d2800010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93080f882ad1600010103c3a930000001020200000103000001000203c3a93180e0e8f01100010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000403c3a93180b0d7bb5000010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000403c3a93380f882ad1600010103c3a933000001020400000103000001000403c3a93080e0e8f01100010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000203c3a93280d8eb9d2800010103c3a932000001020200000103000001000003c3a93080b0d7bb5000010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000003c3a93280f882ad1600010103c3a932000001020000000103000001000003c3a93380e0e8f01100010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000203c3a93380b0d7bb5000010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000203c3a93180f882ad1600010103c3a931000001020200000103000001000203c3a93280e0e8f01100010103c3a932000001020200000103000001000403c3a93380d8eb9d2800010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000403c3a93280b0d7bb5000010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000403c3a93080f882ad1600010103c3a930000001020400000103000001000403c3a93180e0e8f01100010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93180b0d7bb5000010103c3a931000001020000000103000001000203c3a93280d8eb9d2800010103c3a932000001020200000103000001000403c3a93380d8eb9d2800010103c3a933000001020400000103000001000003c3a93380f882ad1600010103c3a933000001020000000103000001000003c3a93080e0e8f01100010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000203c3a93080b0d7bb5000010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93280f882ad1600010103c3a932000001020200000103000001000203c3a93380e0e8f01100010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000403c3a93380b0d7bb5000010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000403c3a93180f882ad1600010103c3a931000001020400000103000001000403c3a93280e0e8f01100010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000003c3a93280b0d7bb5000010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000003c3a93080f882ad1600010103c3a930000001020000000103000001000203c3a93180e0e8f01100010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000203c3a93180b0d7bb5000010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000203c3a93380f882ad1600010103c3a933000001020200000103000001000003c3a93080e0e8f01100010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000003c3a93080b0d7bb5000010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000003c3a93280f882ad1600010103c3a932000001020000000103000001000203c3a93380e0e8f01100010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000203c3a93380b0d7bb5000010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a9300000010200000001030000
6	0	-856867892	\\x02000001000203c3a93180b8a2bfd3fbdb0200010103c3a9310000010202000001030000
7	0	1777759033	\\x02000001000003c3a93280908eddfbfbdb0200010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a931ff8fc0ac6200010103c3a931000001020200000103000001000003c3a93280c097e8b20100010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a930ff8fc0ac6200010103c3a930000001020000000103000001000203c3a93180c097e8b20100010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a933ff8fc0ac6200010103c3a933000001020200000103000001000003c3a93080c097e8b20100010103c3a9300000010200000001030000
\.


--
-- Data for Name: cubed_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.cubed_aim_state (batch, checksum, key, body) FROM stdin;
1	-912377829	\\x000003c3a931	\\x0180b8ac84ccf1db02050c0000
1	2018661945	\\x000403c3a933	\\x0180e883c09cf2db02050c0000
1	1259452952	\\x000403c3a930	\\x018080cdcc86f5db02050e0000
1	1740662489	\\x0103c3a933	\\x0180a8e1aedef4db0205280000
1	-449559053	\\x0103c3a932	\\x0180d0f590b6f4db0205280000
1	1921811436	\\x000203c3a931	\\x018098dbfbecf2db02050e0000
1	-870258209	\\x000403c3a932	\\x0180f0c69995f3db02050e0000
1	-93885788	\\x0200	\\x0180d0f590b6f4db0205340000
1	-1706345296	\\x000203c3a933	\\x0180a8e1aedef4db02050e0000
1	-873077687	\\x0202	\\x0180a8e1aedef4db0205360000
1	942610612	\\x0204	\\x018080cdcc86f5db0205360000
1	-1156688093	\\x000203c3a930	\\x0180a09ed5e5f3db02050e0000
1	-753140484	\\x000003c3a930	\\x0180c0efddc4f2db02050c0000
1	1230745444	\\x03	\\x018080cdcc86f5db0205a0010000
1	-1325033555	\\x0103c3a931	\\x018090dea883f3db0205280000
1	1878573374	\\x000403c3a931	\\x018090dea883f3db02050e0000
1	1281193658	\\x000003c3a933	\\x0180c8b2b7bdf3db02050e0000
1	107813836	\\x000003c3a932	\\x0180d0f590b6f4db02050e0000
1	-73475300	\\x000203c3a932	\\x0180a8ecd7e9f0db02050c0000
1	-1779635061	\\x0103c3a930	\\x018080cdcc86f5db0205280000
0	-136234719	\N	\\x028080cdcc86f5db0202284410d5e697afbba0a2de9a0148e3b6a6c5cdcafec2be014896baa6c5cdeafec2be0148bcdc97afbbc0a1de9a0148ca92b399d7f1f7d92048978fb399d7d1f7d92048b0b3a6c5cdaafec2be0148bfecc4a7fb80d59c0844fd95b399d791f8d92048a5f3c4a7fbc0d59c0844f3dec4a7fb80d49c0844e48bb399d7b1f7d92048a2e397afbb80a2de9a0148efdf97afbbe0a1de9a0148a8a693fcbf98d4a93f44c9bda6c5cd8affc2be014800
\.


--
-- Data for Name: decided; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.decided (k, last_event_at, n, hourly, recent) FROM stdin;
\.


--
-- Data for Name: decided_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.decided_aim_log (batch, part, checksum, records) FROM stdin;
3	0	1861776339	\\x020000010280d8b8eaaef5db0200010080d8eb9d28000f02ffd7eb9d28010800010001010002010003010004010005000f0080d8eb9d280208000080b088eca49cea021901000000000500000005060002003f0cc3a9320e37312e35300200010080b8cbc59d9dea021901000000000400000004060002003f0cc3a9310e35342e30300200020080c08e9f969eea021901000000000300000003060002003f0cc3a9300e35302e32350200030080c8d1f88e9fea021901000000000200000002060002003f0cc3a9330e33382e30300200040080d094d287a0ea021901000000000100000001060002003f0cc3a9320e31372e32350200050080b0c3c9a8a1ea021500000000000100000000060002003f0cc3a9320a30000202ffd7eb9d280115010280b0d7bb50000100ff8fc0ac62000f028090c0ac62020800008088afe7d0a1ea021500000000000100000000060002003f0cc3a9330a30000f00ff8fc0ac6201080001000101000201000301000401000500020080b8d48e3a011501028088c3d97800010080d8eb9d28000f02ffd7eb9d28020800008088afe7d0a1ea021801000000000100000001060002003f0cc3a9330d332e35300200010080b886a3a1a2ea021500000000000100000000060002003f0cc3a9310a30000f0080d8eb9d28020800008090f2c0c9a2ea021500000000000100000000060002003f0cc3a9320a3000010280d8eb9d2800010080d8eb9d28000f02ffd7eb9d28020800008088afe7d0a1ea021801000000000200000002060002003f0cc3a9330d352e32350200010080b886a3a1a2ea021801000000000100000001060002003f0cc3a9310d312e37350200020080e8dddef1a2ea021500000000000100000000060002003f0cc3a9330a30000f0080d8eb9d28020800008090f2c0c9a2ea021901000000000100000001060002003f0cc3a9320e31322e30300200010080c0c9fc99a3ea021500000000000100000000060002003f0cc3a9300a3000010280d8eb9d2800010080d8eb9d28000f02ffd7eb9d28020800008088afe7d0a1ea021801000000000300000003060002003f0cc3a9330d352e32350200010080b886a3a1a2ea021801000000000200000002060002003f0cc3a9310d312e37350200020080e8dddef1a2ea021801000000000100000001060002003f0cc3a9330d302e3030020003008098b59ac2a3ea021500000000000100000000060002003f0cc3a9310a30000f0080d8eb9d28020800008090f2c0c9a2ea021901000000000200000002060002003f0cc3a9320e32322e32350200010080c0c9fc99a3ea021901000000000100000001060002003f0cc3a9300e31302e32350200020080f0a0b8eaa3ea021500000000000100000000060002003f0cc3a9320a30000602ffd7eb9d2801150102ffb7d48e3a00010080c097e8b201000f02ffbf97e8b201020800008088afe7d0a1ea021901000000000400000004060002003f0cc3a9330e32352e37350200010080b886a3a1a2ea021901000000000300000003060002003f0cc3a9310e32322e32350200020080e8dddef1a2ea021901000000000200000002060002003f0cc3a9330e32302e3530020003008098b59ac2a3ea021901000000000100000001060002003f0cc3a9310e32302e3530020004008098b59ac2a3ea021500000000000100000000060002003f0cc3a9330a30000f0080c097e8b201020800008090f2c0c9a2ea021901000000000300000003060002003f0cc3a9320e33302e37350200010080c0c9fc99a3ea021901000000000200000002060002003f0cc3a9300e31382e37350200020080f0a0b8eaa3ea021801000000000100000001060002003f0cc3a9320d382e35300200030080a0f8f3baa4ea021500000000000100000000060002003f0cc3a9300a30000600000115010280d8eb9d2800010080d8eb9d28000f02ffd7eb9d28020800008088afe7d0a1ea021901000000000500000005060002003f0cc3a9330e34342e35300200010080b886a3a1a2ea021901000000000400000004060002003f0cc3a9310e34312e30300200020080e8dddef1a2ea021901000000000300000003060002003f0cc3a9330e33392e3235020003008098b59ac2a3ea021901000000000200000002060002003f0cc3a9310e33392e3235020004008098b59ac2a3ea021901000000000100000001060002003f0cc3a9330e31382e37350200050080f8e391e3a4ea021500000000000100000000060002003f0cc3a9310a30000f0080d8eb9d28020800008090f2c0c9a2ea021901000000000400000004060002003f0cc3a9320e33372e35300200010080c0c9fc99a3ea021901000000000300000003060002003f0cc3a9300e32352e35300200020080f0a0b8eaa3ea021901000000000200000002060002003f0cc3a9320e31352e32350200030080a0f8f3baa4ea021801000000000100000001060002003f0cc3a9300d362e37350200040080d0cfaf8ba5ea021500000000000100000000060002003f0cc3a9320a3000010280d8eb9d2800010080d8eb9d28000f02ffd7eb9d28010800010001010002010003010004010005000f0080d8eb9d28020800008090f2c0c9a2ea021901000000000500000005060002003f0cc3a9320e34322e35300200010080c0c9fc99a3ea021901000000000400000004060002003f0cc3a9300e33302e35300200020080f0a0b8eaa3ea021901000000000300000003060002003f0cc3a9320e32302e32350200030080a0f8f3baa4ea021901000000000200000002060002003f0cc3a9300e31312e37350200040080d0cfaf8ba5ea021801000000000100000001060002003f0cc3a9320d352e3030020005008080a7ebdba5ea021500000000000100000000060002003f0cc3a9300a3000010280d8eb9d28000100ff8fc0ac62000f028090c0ac620208000080d8928984a6ea021500000000000100000000060002003f0cc3a9310a30000f00ff8fc0ac620108000100010100020100030100040100050002028090c0ac620115010280b0d7bb5000010080d8eb9d28000f02ffd7eb9d280208000080d8928984a6ea021901000000000100000001060002003f0cc3a9310e31332e3530020001008088eac4d4a6ea021500000000000100000000060002003f0cc3a9330a30000f0080d8eb9d280208000080e0d5e2fca6ea021500000000000100000000060002003f0cc3a9300a30000200000115
4	-1	2000365618	\\x02000003080403040103
5	0	2135986875	\\x020000010280b8a2bfd3fbdb02000f02000208000080d8928984a6ea021901000000000200000002060002003f0cc3a9310e32352e3235020001008088eac4d4a6ea021901000000000100000001060002003f0cc3a9330e31312e37350200020080b8c180a5a7ea021500000000000100000000060002003f0cc3a9310a3000
6	0	-1808908349	\\x020000010080908eddfbfbdb0200010280d8eb9d28000f02000208000080d8928984a6ea021901000000000300000003060002003f0cc3a9310e33352e3235020001008088eac4d4a6ea021901000000000200000002060002003f0cc3a9330e32312e37350200020080b8c180a5a7ea021901000000000100000001060002003f0cc3a9310e31302e30300200030080e898bcf5a7ea021500000000000100000000060002003f0cc3a9330a30000f00ffd7eb9d280208000080e0d5e2fca6ea021901000000000100000001060002003f0cc3a9300e32322e3030020001008090ad9ecda7ea021500000000000100000000060002003f0cc3a9320a3000010080b0d7bb50000102ff8fc0ac62000f02000208000080d8928984a6ea021901000000000400000004060002003f0cc3a9310e34332e3530020001008088eac4d4a6ea021901000000000300000003060002003f0cc3a9330e33302e30300200020080b8c180a5a7ea021901000000000200000002060002003f0cc3a9310e31382e32350200030080e898bcf5a7ea021801000000000100000001060002003f0cc3a9330d382e32350200040080e898bcf5a7ea021500000000000100000000060002003f0cc3a9310a30000f008090c0ac620208000080e0d5e2fca6ea021901000000000200000002060002003f0cc3a9300e34322e3235020001008090ad9ecda7ea021901000000000100000001060002003f0cc3a9320e32302e32350200020080c084da9da8ea021500000000000100000000060002003f0cc3a9300a30000602ffd7eb9d28011501008088c3d97800010280d8eb9d28000f02000208000080d8928984a6ea021901000000000500000005060002003f0cc3a9310e35302e3030020001008088eac4d4a6ea021901000000000400000004060002003f0cc3a9330e33362e35300200020080b8c180a5a7ea021901000000000300000003060002003f0cc3a9310e32342e37350200030080e898bcf5a7ea021901000000000200000002060002003f0cc3a9330e31342e37350200040080e898bcf5a7ea021801000000000100000001060002003f0cc3a9310d362e35300200050080c8c7b396a9ea021500000000000100000000060002003f0cc3a9330a30000f00ffd7eb9d280208000080e0d5e2fca6ea021901000000000300000003060002003f0cc3a9300e36302e3735020001008090ad9ecda7ea021901000000000200000002060002003f0cc3a9320e33382e37350200020080c084da9da8ea021901000000000100000001060002003f0cc3a9300e31382e35300200030080f0db95eea8ea021500000000000100000000060002003f0cc3a9320a3000010080b0d7bb5000010280d8eb9d28000f0200010800010001010002010003010004010005000f00ffd7eb9d280208000080e0d5e2fca6ea021901000000000400000004060002003f0cc3a9300e37372e3530020001008090ad9ecda7ea021901000000000300000003060002003f0cc3a9320e35352e35300200020080c084da9da8ea021901000000000200000002060002003f0cc3a9300e33352e32350200030080f0db95eea8ea021901000000000100000001060002003f0cc3a9320e31362e37350200040080a0b3d1bea9ea021500000000000100000000060002003f0cc3a9300a30000600000115010080b0d7bb5000010280d8eb9d28000f02000208000080a8f6aab7aaea021500000000000100000000060002003f0cc3a9330a30000f00ffd7eb9d280208000080e0d5e2fca6ea021901000000000500000005060002003f0cc3a9300e39322e3530020001008090ad9ecda7ea021901000000000400000004060002003f0cc3a9320e37302e35300200020080c084da9da8ea021901000000000300000003060002003f0cc3a9300e35302e32350200030080f0db95eea8ea021901000000000200000002060002003f0cc3a9320e33312e37350200040080a0b3d1bea9ea021901000000000100000001060002003f0cc3a9300e31352e30300200050080d08a8d8faaea021500000000000100000000060002003f0cc3a9320a30000100ffb7d48e3a00010280c097e8b201000f02000208000080a8f6aab7aaea021801000000000100000001060002003f0cc3a9330d312e32350200010080d8cde687abea021500000000000100000000060002003f0cc3a9310a30000f00ffbf97e8b20101080001000101000201000301000401000500020280c097e8b2010115010080d8eb9d2800010280d8eb9d28000f02000208000080a8f6aab7aaea021901000000000200000002060002003f0cc3a9330e32332e30300200010080d8cde687abea021901000000000100000001060002003f0cc3a9310e32312e3735020002008088a5a2d8abea021500000000000100000000060002003f0cc3a9330a30000f00ffd7eb9d280208000080b0b984b0abea021500000000000100000000060002003f0cc3a9320a3000010080b0d7bb5000010280d8eb9d28000f02000208000080a8f6aab7aaea021901000000000300000003060002003f0cc3a9330e34332e30300200010080d8cde687abea021901000000000200000002060002003f0cc3a9310e34312e3735020002008088a5a2d8abea021901000000000100000001060002003f0cc3a9330e32302e30300200030080b8fcdda8acea021500000000000100000000060002003f0cc3a9310a30000f00ffd7eb9d280208000080b0b984b0abea021801000000000100000001060002003f0cc3a9320d392e37350200010080e090c080acea021500000000000100000000060002003f0cc3a9300a30000200000115010080b0d7bb50000102ff8fc0ac62000f02000208000080a8f6aab7aaea021901000000000400000004060002003f0cc3a9330e36312e32350200010080d8cde687abea021901000000000300000003060002003f0cc3a9310e36302e3030020002008088a5a2d8abea021901000000000200000002060002003f0cc3a9330e33382e32350200030080b8fcdda8acea021901000000000100000001060002003f0cc3a9310e31382e32350200040080b8fcdda8acea021500000000000100000000060002003f0cc3a9330a30000f008090c0ac620208000080b0b984b0abea021901000000000200000002060002003f0cc3a9320e31372e37350200010080e090c080acea021801000000000100000001060002003f0cc3a9300d382e3030020002008090e8fbd0acea021500000000000100000000060002003f0cc3a9320a300301000080d08ff39785dc02e30200000000000100000000060000014c7b2266223a202d312e3337352c202269223a20332c20226b223a20302c202272223a20302e32352c20226964223a202263666364323038342d393564352d363565662d363665372d646666396639383736346461222c20227473223a2022323032342d30342d30315430393a30303a30302b30303a3030222c2022626967223a20343134303030303030303030303030303030302c2022646179223a2022323030302d30312d3039222c2022726177223a20225c5c7830306630222c2022736571223a203131382c2022636f7374223a20382e30302c2022686f7572223a202231323a30303a30302b3031222c20226d6f6f64223a20226b65656e222c20227370616e223a20223320646179732030303a30313a3538222c202277696465223a2038303030303030303030303030303030303030303030303030302c20226c6162656c223a2022c3a932227d000000027b7d000000010080b0d7bb50000f00000208000080b0b984b0abea021901000000000300000003060002003f0cc3a9320e32342e30300200010080e090c080acea021901000000000200000002060002003f0cc3a9300e31342e3235020002008090e8fbd0acea021801000000000100000001060002003f0cc3a9320d362e32350200030080c0bfb7a1adea021500000000000100000000060002003f0cc3a9300a3000
7	-1	-1635862322	\\x02000003080203020103
\.


--
-- Data for Name: decided_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.decided_aim_state (batch, checksum, key, body) FROM stdin;
1	1547949454	\\x00	\\x0180d0f590b6f4db02053409020f2680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d97805020b1080c0ddeec102ffffffffffffffffff010b1880c0ddeec102ffffffffffffffffff0180b0e9aad3f0db0209020b1880c0ddeec102ffffffffffffffffff0180f0ddcfbef1db0209020b1880c0ddeec102ffffffffffffffffff0180c0efddc4f2db0209020b1880c0ddeec102ffffffffffffffffff018080e482b0f3db020902131080c0ddeec102ffffffffffffffffff0100021a80b8868bd815aae7a18f9dd9d9aa5280b8868bd8150208000080b088eca49cea021901000000000400000004060002003f0cc3a9320e35342e32350200010080b8cbc59d9dea021901000000000300000003060002003f0cc3a9310e33362e37350200020080c08e9f969eea021901000000000200000002060002003f0cc3a9300e33332e30300200030080c8d1f88e9fea021901000000000100000001060002003f0cc3a9330e32302e37350200040080d094d287a0ea021500000000000100000000060002003f0cc3a9320a30030200008080affd9c93dc021002f33b8ba6b6400000001cc2a9eb400000
1	2058199059	\\x04	\\x018080cdcc86f5db02053609020f2e80d8fd8cabf0db0205028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105020b1080c0ddeec102ffffffffffffffffff010b1880c0ddeec102ffffffffffffffffff018090afd89df0db0209020b1880c0ddeec102ffffffffffffffffff0180e0c0e6a3f1db0209020b1880c0ddeec102ffffffffffffffffff0180a0b58b8ff2db0209020b1880c0ddeec102ffffffffffffffffff0180e0a9b0faf2db0209020b1880c0ddeec102ffffffffffffffffff0180f0c69995f3db020902131080c0ddeec102ffffffffffffffffff0100021a80c0c9e4d016aae7a18f9dd9d9aa5280c0c9e4d0160208000080d89ccefc9bea021901000000000500000005060002003f0cc3a9310e35342e35300200010080e0dfa7f59cea021901000000000400000004060002003f0cc3a9300e34372e32350200020080e8a281ee9dea021901000000000300000003060002003f0cc3a9330e33312e35300200030080f0e5dae69eea021901000000000200000002060002003f0cc3a9320e32392e35300200040080f0e5dae69eea021901000000000100000001060002003f0cc3a9310e31392e3030020005008080ec8dd8a0ea021500000000000100000000060002003f0cc3a9300a30030200008080affd9c93dc021002f33b8ba6b6400000001cc2a9eb400000
1	-1106920521	\\x02	\\x0180a8e1aedef4db02053609020f2e808092ef82f0db02050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805020b1080c0ddeec102ffffffffffffffffff010b1880c0ddeec102ffffffffffffffffff01808092ef82f0db0209020b1880c0ddeec102ffffffffffffffffff0180b0e9aad3f0db0209020b1880c0ddeec102ffffffffffffffffff0180c08694eef0db0209020b1880c0ddeec102ffffffffffffffffff0180d08cc7dff2db0209020b1880c0ddeec102ffffffffffffffffff0180a09ed5e5f3db020902131080c0ddeec102ffffffffffffffffff0100021a80c88cbec917aae7a18f9dd9d9aa5280c88cbec917020800008080b1b0d49bea021901000000000500000005060002003f0cc3a9300e34372e3735020001008088f489cd9cea021901000000000400000004060002003f0cc3a9330e32382e3530020002008088f489cd9cea021901000000000300000003060002003f0cc3a9320e32332e3030020003008098fabcbe9eea021801000000000200000002060002003f0cc3a9310d392e30300200040080a0bd96b79fea021801000000000100000001060002003f0cc3a9300d382e37350200050080a880f0afa0ea021500000000000100000000060002003f0cc3a9330a30030200008080affd9c93dc021002f33b8ba6b6400000001cc2a9eb400000
0	-108637210	\N	\\x028080cdcc86f5db0203060003dfef86b0c8a9efb1af01f00893e286b0c8a9eeb1af01d009c5f686b0c8e9efb1af01c0090408090309010b0103
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.entries (seq, ts, k, cost) FROM stdin;
4	2024-03-25 06:00:00+00	1	18.75
5	2024-03-25 07:30:00+00	2	6.75
6	2024-03-25 09:00:00+00	0	17.00
7	2024-03-25 05:20:00+00	1	5.00
9	2024-03-25 13:30:00+00	0	3.25
13	2024-03-25 19:30:00+00	1	22.00
14	2024-03-25 15:50:00+00	2	10.00
22	2024-03-26 09:00:00+00	1	3.00
23	2024-03-26 10:30:00+00	2	13.25
24	2024-03-26 12:00:00+00	0	1.25
25	2024-03-26 13:30:00+00	1	11.50
27	2024-03-26 16:30:00+00	0	9.75
31	2024-03-26 22:30:00+00	1	6.25
34	2024-03-27 03:00:00+00	1	14.75
36	2024-03-27 06:00:00+00	0	13.00
40	2024-03-27 12:00:00+00	1	9.50
41	2024-03-27 13:30:00+00	2	19.75
42	2024-03-27 09:50:00+00	0	7.75
43	2024-03-27 16:30:00+00	1	18.00
45	2024-03-27 19:30:00+00	0	16.25
51	2024-03-28 04:30:00+00	0	11.00
54	2024-03-28 09:00:00+00	0	19.50
58	2024-03-28 15:00:00+00	1	16.00
59	2024-03-28 16:30:00+00	2	4.00
60	2024-03-28 18:00:00+00	0	14.25
61	2024-03-28 19:30:00+00	1	2.25
68	2024-03-29 06:00:00+00	2	7.25
70	2024-03-29 03:50:00+00	1	5.50
72	2024-03-29 12:00:00+00	0	3.75
76	2024-03-29 18:00:00+00	1	0.25
77	2024-03-29 14:20:00+00	2	10.50
78	2024-03-29 21:00:00+00	0	20.75
79	2024-03-29 22:30:00+00	1	8.75
8	2024-03-25 12:00:00+00	0	7.63
17	2024-03-26 01:30:00+00	1	9.25
26	2024-03-26 15:00:00+00	0	10.88
44	2024-03-27 18:00:00+00	0	3.00
53	2024-03-28 07:30:00+00	1	4.63
62	2024-03-28 21:00:00+00	0	6.25
71	2024-03-29 10:30:00+00	1	7.88
81	2024-03-30 01:30:00+00	1	7.00
85	2024-03-30 07:30:00+00	1	3.50
87	2024-03-30 10:30:00+00	1	1.75
88	2024-03-30 12:00:00+00	0	12.00
89	2024-03-30 13:30:00+00	1	0.00
90	2024-03-30 15:00:00+00	0	10.25
94	2024-03-30 21:00:00+00	0	6.75
95	2024-03-30 22:30:00+00	1	17.00
96	2024-03-31 00:00:00+00	0	5.00
97	2024-03-31 01:30:00+00	1	15.25
98	2024-03-30 21:50:00+00	0	3.25
99	2024-03-31 04:30:00+00	1	13.50
10	2024-03-25 15:00:00+00	0	6.75
19	2024-03-26 04:30:00+00	1	8.38
28	2024-03-26 12:50:00+00	0	10.00
37	2024-03-27 07:30:00+00	1	0.50
55	2024-03-28 10:30:00+00	1	3.75
64	2024-03-29 00:00:00+00	0	5.38
73	2024-03-29 13:30:00+00	1	7.00
82	2024-03-30 03:00:00+00	0	8.63
91	2024-03-30 11:20:00+00	1	10.25
2	2024-03-25 03:00:00+00	0	10.25
11	2024-03-25 16:30:00+00	1	0.75
20	2024-03-26 06:00:00+00	0	2.38
38	2024-03-27 09:00:00+00	0	5.63
47	2024-03-27 22:30:00+00	1	7.25
56	2024-03-28 06:50:00+00	0	8.88
65	2024-03-29 01:30:00+00	1	10.50
74	2024-03-29 15:00:00+00	0	1.00
92	2024-03-30 18:00:00+00	0	4.25
104	2024-03-31 12:00:00+00	0	20.25
105	2024-03-31 08:20:00+00	1	8.25
106	2024-03-31 15:00:00+00	0	18.50
107	2024-03-31 16:30:00+00	1	6.50
108	2024-03-31 18:00:00+00	0	16.75
109	2024-03-31 19:30:00+00	1	4.75
110	2024-03-31 21:00:00+00	0	15.00
112	2024-03-31 18:50:00+00	0	13.25
113	2024-04-01 01:30:00+00	1	1.25
114	2024-04-01 03:00:00+00	0	11.50
115	2024-04-01 04:30:00+00	1	21.75
116	2024-04-01 06:00:00+00	0	9.75
117	2024-04-01 07:30:00+00	1	20.00
118	2024-04-01 09:00:00+00	0	8.00
119	2024-04-01 05:20:00+00	1	18.25
3	2024-03-25 04:30:00+00	1	4.25
21	2024-03-26 02:20:00+00	1	7.50
30	2024-03-26 21:00:00+00	0	9.13
39	2024-03-27 10:30:00+00	1	10.75
48	2024-03-28 00:00:00+00	0	1.25
57	2024-03-28 13:30:00+00	1	2.88
75	2024-03-29 16:30:00+00	1	6.13
93	2024-03-30 19:30:00+00	1	9.38
102	2024-03-31 09:00:00+00	0	11.00
111	2024-03-31 22:30:00+00	1	1.50
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.events (seq, ts, k, i, big, cost, wide, f, r, span, day, hour, label, id, raw, mood) FROM stdin;
\.


--
-- Data for Name: everything; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.everything (k, last_event_at, about_day, about_last, about_life, about_slide, about_steps, all_day, all_group, all_last, all_life, all_past, all_slid, all_slide, all_steps, all_visit, any_day, any_group, any_last, any_life, any_past, any_slid, any_slide, any_steps, any_visit, arg_max_day, arg_max_group, arg_max_last, arg_max_life, arg_max_past, arg_max_slid, arg_max_slide, arg_max_steps, arg_max_visit, arg_min_day, arg_min_group, arg_min_last, arg_min_life, arg_min_past, arg_min_slid, arg_min_slide, arg_min_steps, arg_min_visit, avg_day, avg_decay, avg_group, avg_last, avg_life, avg_past, avg_slid, avg_slide, avg_steps, avg_visit, count_day, count_decay, count_group, count_last, count_life, count_month, count_past, count_slid, count_slide, count_steps, count_visit, count_week, distinct_day, distinct_group, distinct_int_life, distinct_int_slide, distinct_last, distinct_life, distinct_past, distinct_slid, distinct_slide, distinct_steps, distinct_visit, first_day, first_group, first_id_life, first_id_slide, first_last, first_life, first_past, first_slid, first_slide, first_steps, first_visit, known_day, known_group, known_last, known_life, known_past, known_slid, known_slide, known_steps, known_visit, last_day, last_group, last_last, last_life, last_mood_life, last_mood_slide, last_past, last_slid, last_slide, last_steps, last_visit, least_day, least_group, least_last, least_life, least_past, least_slid, least_slide, least_steps, least_visit, list_day, list_group, list_last, list_life, list_past, list_slid, list_slide, list_steps, list_visit, max_day, max_group, max_hour_life, max_hour_slide, max_last, max_life, max_past, max_real_life, max_real_slide, max_slid, max_slide, max_steps, max_ts_life, max_ts_slide, max_visit, median_day, median_last, median_life, median_slide, median_steps, min_day, min_day_life, min_day_slide, min_float_life, min_float_slide, min_group, min_last, min_life, min_past, min_slid, min_slide, min_span_life, min_span_slide, min_steps, min_visit, mode_day, mode_group, mode_last, mode_life, mode_past, mode_slid, mode_slide, mode_steps, mode_visit, set_day, set_group, set_last, set_life, set_past, set_slid, set_slide, set_steps, set_visit, stddev_day, stddev_group, stddev_last, stddev_life, stddev_past, stddev_slid, stddev_slide, stddev_steps, stddev_visit, sum_big_life, sum_big_slide, sum_day, sum_decay, sum_group, sum_int_life, sum_int_slide, sum_last, sum_life, sum_past, sum_real_life, sum_real_slide, sum_slid, sum_slide, sum_span_life, sum_span_slide, sum_steps, sum_visit, sum_wide_life, sum_wide_slide, top_day, top_group, top_last, top_life, top_past, top_slid, top_slide, top_steps, top_visit, formula) FROM stdin;
\.


--
-- Data for Name: everything_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.everything_aim_log (batch, part, checksum, records) FROM stdin;
3	0	636009634	\\x020000010280d8b8eaaef5db0209600f0102130100170403c3a9311b100000000004d3f64000000001000000011df80a2181808080808080e47f271110c4ca4238a0b923820dcc509a6f75849b33050463616c6d3580808080808080e87f3b180008000600000003002800000000000000000000000004e23f0c0000000a0eebb000000000004180d8b8eaaef5db024505498080888a87c5cdb93e00010080d8eb9d28091f0f0102130100170403c3a9321b100000000004e3388000000002000000001dfa1a2180808080808080888001271110cfcd208495d565ef66e7dff9f98764da282c3305046b65656e3580808080808080f07f3b0a000100060000000000323f0c0000000a0eebb000fffff1f04180b0a488d7f5db024508498080f0b3ceb386ecc201000202ffd7eb9d280102020080d8eb9d280102010280d8eb9d28092a0f0100130100170403c3a9331b100000000004f27ac000000003000000011d9a0821818080808080808e8001271110c4ca4238a0b923820dcc509a6f75849b33060574697265643580808080808080f47f3b180008000600000003003c00000000000000000000000004e23f0c0000000a0eebb000ffffe3e041808890a6fff5db02451649808090cbb2f2a6f754000100ff8fc0ac6209740f0102130100170403c3a9301b10000000000501bd0000000004000000001d9c182181808080808080c07f271110cfcd208495d565ef66e7dff9f98764da33050463616c6d3580808080808080f87f3b0a000100060000000000463f0c0000000a0eebb000ffffd5d04180f8cff99cf5db024524498080f8f4f9e0dfa9d90100010280c097e8b201090b0f0102130100170403c3a9311b10000000000510ff4000000000000000011dbc0521808080808080808c8001271110c4ca4238a0b923820dcc509a6f75849b282c3305046b65656e3580808080808080fc7f3b180008000600000003005000000000000000000000000004e23f0c0000000a0eebb000ffffc7c04180b8e7e1cff6db02450b498080988cde9f80b56b00010080d8eb9d28093e0f0100130100170403c3a9321b10000000000520418000000001000000001dbe1521818080808080808a8001271110cfcd208495d565ef66e7dff9f98764da330605746972656435808080808080808080013b0a0001000600000000005a3f0c0000000a0eebb000ffffb9b0418090d3fff7f6db02450249808080b6a58eb9e7ef0100010280d8eb9d280988010f0102130100170403c3a9331b1000000000052f83c000000002000000011dde022180808080808080d87f271110c4ca4238a0b923820dcc509a6f75849b282c33050463616c6d35808080808080808280013b180008000600000003006400000000000000000000000004e23f0c0000000a0eebb000ffffaba04180e8be9da0f7db024510498080a0cd89cdd9f2810100010080d8eb9d2809080f0102130100170403c3a9301b1000000000053ec60000000003000000001de0122180808080808080908001271110cfcd208495d565ef66e7dff9f98764da282c3305046b65656e35808080808080808480013b0800000000000000003f0c0000000a0eebb000ffff9d904180c0aabbc8f7db02451e498080c0e4ed8bfafd1300010280d8eb9d2809520f0102130100170403c3a9311b1000000000054e084000000004000000011d002181808080808080868001271110c4ca4238a0b923820dcc509a6f75849b330605746972656435808080808080808680013b180008000600000003000a00000000000000000000000004e23f0c0000000a0eebb000ffff8f8041809896d9f0f7db024511498080a88eb5fab2b0980100010080d8eb9d28099c010f0102130100170403c3a9321b1000000000055d4a8000000000000000001d82102180808080808080ec7f271110cfcd208495d565ef66e7dff9f98764da282c33050463616c6d35808080808080808880013b0a000100060000000000143f0c0000000a0eebb000000000004180f081f798f8db024503498080c8a599b9d3bb2a000102ff8fc0ac62091c0f0102130100170403c3a9331b1000000000056c8cc000000001000000011d84202180808080808080928001271110c4ca4238a0b923820dcc509a6f75849b282c3305046b65656e35003b180008000600000003001e00000000000000000000000004e23f0c0000000a0eebb000fffff1f04180e0c1cab6f7db02450a498080b0cfe0a78ceeae0100010080c097e8b20109660f0102130100170403c3a9301b1000000000057bcf0000000002000000001da40d2181808080808080828001271110cfcd208495d565ef66e7dff9f98764da33060574697265643580808080808080d07f3b0a000100060000000000283f0c0000000a0eebb000ffffe3e04180a0d9b2e9f8db024518498080d0e6c4e6acf94000010280d8eb9d2809190f0102130100170403c3a9311b1000000000058b114000000003000000011da61d2180808080808080f67f271110c4ca4238a0b923820dcc509a6f75849b282c33050463616c6d3580808080808080e07f3b180008000600000003003200000000000000000000000004e23f0c0000000a0eebb000ffffd5d04180f8c4d091f9db024517498080b8908cd5e5abc50100010080d8eb9d2809300f0102130100170403c3a9321b1000000000059a538000000004000000001dc60a2180808080808080948001271110cfcd208495d565ef66e7dff9f98764da282c3305046b65656e3580808080808080e87f3b0a0001000600000000003c3f0c0000000a0eebb000ffffc7c04180d0b0eeb9f9db024509498080d8a7f09386b75700010280d8eb9d28097a0f0102130100170403c3a9331b100000000005a995c000000000000000011dc81a2181808080808080fc7f271110c4ca4238a0b923820dcc509a6f75849b33060574697265643580808080808080f07f3b180008000600000003004600000000000000000000000004e23f0c0000000a0eebb000ffffb9b04180a89c8ce2f9db024504498080c0d1b782bfe9db0100010080d8eb9d2809050f0102130100170403c3a9301b100000000005b8d80000000001000000001de8072180808080808080fe7f271110cfcd208495d565ef66e7dff9f98764da282c33050463616c6d3580808080808080f47f3b0a000100060000000000503f0c0000000a0eebb000ffffaba041808088aa8afadb024512498080e0e89bc1dff46d00020000020204010280d8eb9d2809440f0102130102170403c3a9311b100000000005c81a4000000002000000011dea172180808080808080968001271110c4ca4238a0b923820dcc509a6f75849b282c3305046b65656e3580808080808080f87f3b180008000600000003005a00000000000000000000000004e23f0c0000000a0eebb000ffff9d904180d8f3c7b2fadb0245204900000100ff8fc0ac62098e010f0102130100170403c3a9321b100000000005d75c8000000003000000001d8a052181808080808080f47f271110cfcd208495d565ef66e7dff9f98764da33060574697265643580808080808080fc7f3b0a000100060000000000643f0c0000000a0eebb000ffff8f804180c8b39bd0f9db02450f498080e8a9c7eeb8b284010002028090c0ac62020204010280b0d7bb50090e0f0102130100170403c3a9331b100000000005e69ec000000004000000011d8c152180808080808080838001271110c4ca4238a0b923820dcc509a6f75849b282c33050463616c6d35808080808080808080013b0a0001ffff0000000304e23f0c0000000a0eebb00000000000418088cb8383fbdb02450149808088c1abadd9bd1600010080d8eb9d2809580f0102130102170403c3a9301b100000000005f5e10000000000000000001dac022180808080808080988001271110cfcd208495d565ef66e7dff9f98764da282c3305046b65656e35808080808080808280013b0a0001000600000000000a3f0c0000000a0eebb000fffff1f04180e0b6a1abfbdb02450c498080f0eaf29b92f09a0100
4	-1	556130293	\\x02000003010402020201
5	0	-2124485037	\\x020000010280b8a2bfd3fbdb0209270f0102130100170403c3a9311b10000000000605234000000001000000011dae122181808080808080e87f271110c4ca4238a0b923820dcc509a6f75849b330605746972656435808080808080808480013b180008000600000003001400000000000000000000000004e23f0c0000000a0eebb000ffffe3e04180b8a2bfd3fbdb02451a4980809082d7dab2fb2c00
6	0	-1695509359	\\x020000010080908eddfbfbdb0209220f0102130100170403c3a9321b10000000000614658000000002000000001db0222180808080808080878001271110cfcd208495d565ef66e7dff9f98764da282c33050463616c6d35808080808080808680013b0a0001000600000000001e3f0c0000000a0eebb000ffffd5d04180908eddfbfbdb024515498080f8ab9ec9ebadb10100010280d8eb9d28096c0f0102130102170403c3a9331b10000000000623a7c000000003000000011dd00f21808080808080809a8001271110c4ca4238a0b923820dcc509a6f75849b282c3305046b65656e35808080808080808880013b180008000600000003002800000000000000000000000004e23f0c0000000a0eebb000ffffc7c04180e8f9faa3fcdb02450749808098c382888cb94300010080d8eb9d2809130f0102130100170403c3a9301b10000000000632ea0000000004000000001dd21f2181808080808080d07f271110cfcd208495d565ef66e7dff9f98764da330605746972656435003b0a000100060000000000323f0c0000000a0eebb000ffffb9b04180c0e598ccfcdb02450649808080edc9f6c4ebc701000102ff8fc0ac6209360f0102130100170403c3a9311b100000000006422c4000000000000000011df20c21808080808080808b8001271110c4ca4238a0b923820dcc509a6f75849b282c33050463616c6d3580808080808080d07f3b180008000600000003003c00000000000000000000000004e23f0c0000000a0eebb000ffffaba04180b0a5ece9fbdb024514498080a084aeb5e5f65900010080c097e8b2010980010f0100130100170403c3a9321b100000000006516e8000000001000000001df41c21818080808080808b8001271110cfcd208495d565ef66e7dff9f98764da3305046b65656e3580808080808080e07f3b0a000100060000000000463f0c0000000a0eebb000ffff9d904180f0bcd49cfddb02452249808088aef5a39ea9de0100010280d8eb9d2809000f0102130100170403c3a9331b10000000000660b0c000000002000000011d940a2180808080808080d07f271110c4ca4238a0b923820dcc509a6f75849b282c33060574697265643580808080808080e87f3b180008000600000003005000000000000000000000000004e23f0c0000000a0eebb000ffff8f804180c8a8f2c4fddb02450d498080a8c5d9e2beb470000202000104010080d8eb9d28094a0f0102130100170403c3a9301b1000000000066ff30000000003000000001d961a21808080808080808f8001271110cfcd208495d565ef66e7dff9f98764da282c33050463616c6d3580808080808080f07f3b0a0001000600000000005a3f0c0000000a0eebb000000000004180a09490edfddb024500498080c8dcbda1dfbf0200010280d8eb9d280994010f0102130100170403c3a9311b1000000000067f354000000004000000011db6072181808080808080878001271110c4ca4238a0b923820dcc509a6f75849b3305046b65656e3580808080808080f47f3b180008000600000003006400000000000000000000000004e23f0c0000000a0eebb000fffff1f04180f8ffad95fedb02450e498080b086859098f2860100010080d8eb9d2809140f0102130100170403c3a9321b1000000000068e778000000000000000001db8172180808080808080e87f271110cfcd208495d565ef66e7dff9f98764da282c33060574697265643580808080808080f87f3b0800000000000000003f0c0000000a0eebb000ffffe3e04180d0ebcbbdfedb02451c498080d09de9ceb8fd1800010280d8eb9d28095e0f0102130100170403c3a9331b1000000000069db9c000000001000000011dd80421808080808080c0918001271110c4ca4238a0b923820dcc509a6f75849b282c33050463616c6d3580808080808080fc7f3b180008000600000003000a00000000000000000000000004e23f0c0000000a0eebb000ffffd5d04180a8d7e9e5fedb024513498080b8c7b0bdf1af9d01000200ffd7eb9d280104020280d8eb9d2801020100ff8fc0ac6209210f0102130100170403c3a9301b100000000006acfc0000000002000000001dda142181808080808080838001271110cfcd208495d565ef66e7dff9f98764da3305046b65656e35808080808080808080013b0a000100060000000000143f0c0000000a0eebb000ffffc7c041809897bd83fedb024505498080d8de94fc91bb2f00010280c097e8b20109280f0102130100170403c3a9311b100000000006bc3e4000000003000000011dfa012180808080808080f47f271110c4ca4238a0b923820dcc509a6f75849b282c330605746972656435808080808080808280013b180008000600000003001e00000000000000000000000004e23f0c0000000a0eebb000ffffb9b04180d8aea5b6ffdb024508498080c088dceacaedb30100010080d8eb9d2809720f0102130100170403c3a9321b100000000006cb808000000004000000001dfc1121808080808080c0938001271110cfcd208495d565ef66e7dff9f98764da282c33050463616c6d35808080808080808480013b0a000100060000000000283f0c0000000a0eebb000ffffaba04180b09ac3deffdb024516498080e09fc0a9ebf84500010280d8eb9d28090d0f0102130100170403c3a9331b100000000006dac2c000000000000000011dfe212181808080808080fe7f271110c4ca4238a0b923820dcc509a6f75849b3305046b65656e35808080808080808680013b180008000600000003003200000000000000000000000004e23f0c0000000a0eebb000ffff9d9041808886e18680dc024524498080c8c98798a4abca01000200ffd7eb9d280102010080b0d7bb50093c0f0102130100170403c3a9301b100000000006ea050000000001000000001d9e0f2180808080808080fc7f271110cfcd208495d565ef66e7dff9f98764da282c330605746972656435808080808080808880013b0a0001000600000000003c3f0c0000000a0eebb000ffff8f804180e0f1feae80dc02450b498080e8e0ebd6c4b65c00010280d8eb9d280986010f0102130102170403c3a9311b100000000006f9474000000002000000011da01f21808080808080c0958001271110c4ca4238a0b923820dcc509a6f75849b282c33050463616c6d35003b180008000600000003004600000000000000000000000004e23f0c0000000a0eebb000000000004180b8dd9cd780dc024502498080d08ab3c5fde8e00100010080d8eb9d2809060f0102130100170403c3a9321b10000000000708898000000003000000001dc00c2181808080808080f67f271110cfcd208495d565ef66e7dff9f98764da3305046b65656e3580808080808080d07f3b0a000100060000000000503f0c0000000a0eebb000fffff1f0418090c9baff80dc024510498080f0a197849ef472000102ff8fc0ac6209500f0102130100170403c3a9331b10000000000717cbc000000004000000011dc21c2180808080808080828001271110c4ca4238a0b923820dcc509a6f75849b282c33060574697265643580808080808080e07f3b180008000600000003005a00000000000000000000000004e23f0c0000000a0eebb000ffffe3e0418080898e9d80dc02451e49808090b9fbc2beff0400010080c097e8b201099a010f0102130102170403c3a9301b100000000007270e0000000000000000001de20921808080808080c0978001271110cfcd208495d565ef66e7dff9f98764da282c33050463616c6d3580808080808080e87f3b0a000100060000000000643f0c0000000a0eebb000ffffd5d04180c0a0f6cf81dc024511498080f8e2c2b1f7b1890100
7	-1	1750181968	\\x02000003010201020301
8	0	19942601	\\x020000020080c0a0f6cf81dc02010b020200010b
9	-1	410076101	\\x020000010602
\.


--
-- Data for Name: everything_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.everything_aim_state (batch, checksum, key, body) FROM stdin;
1	852220345	\\x00	\\x0180d0f590b6f4db021318000007141120b3c2905c76839e565181eb01cf81f3203e821e0208720a00672080b8ac84ccf1db02070403c3a931071000000000041cdb4000000004000000019f010d80c0efddc4f2db02052405ee05c601818080808080a0a5800100cd010ac9020ae9050a9b021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933c7020c80b0e9aad3f0db0203c3a932da03ffaf8aefc98ba4fdff01b620bf030403c3a930f703480080b0e9aad3f0db020580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d97805009b04180008000600000003005a00000000000000000000000004e2eb041f000006b3cc04020006a1cc040200068dcc04020006f1cb04020006cbcb0402fd0403a705100000050700050c00050e000520000522bb061f00000902070403c3a93200070403c3a93000070403c3a93100070403c3a933da05808080808080c0d6800100e205808080808080bca4810100aa07ea62001b513480b0e9aad3f0db0205bddfdae0f8dbe0df198088c3d9780593a7d686e293d7a9c3018088c3d97805e4c0af9581f4d9a0228088c3d97805a7ae87b6a5ddc4a3df018088c3d978059f85dc949d9498fe29332b80b0e9aad3f0db020602008088c3d9780600028088c3d9780600028088c3d9780600028088c3d978060002532b80b0e9aad3f0db020602008088c3d9780602008088c3d9780602008088c3d9780602008088c3d97806020073c60180b0e9aad3f0db02072080b0e9aad3f0db02070403c3a93207100000000003ef148000000001000000008088c3d978072080b8ac84ccf1db02070403c3a931071000000000041cdb4000000004000000018088c3d978072080c0efddc4f2db02070403c3a930071000000000044aa20000000002000000008088c3d978072080c8b2b7bdf3db02070403c3a933071000000000047868c000000000000000018088c3d978072080d0f590b6f4db02070403c3a93207100000000004a62f800000000300000000ab016780b0e9aad3f0db02070d80b0e9aad3f0db02050305880e8088c3d978070d80b8ac84ccf1db02051005ac1b8088c3d978070d80c0efddc4f2db02052405ee058088c3d978070d80c8b2b7bdf3db0205380592138088c3d978070d80d0f590b6f4db02054c05b620d7015680b0e9aad3f0db020681808080808080898001008088c3d9780681808080808080858001008088c3d9780681808080808080818001008088c3d9780681808080808080fa7f008088c3d9780681808080808080f27f00db012680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d9780502ff012680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d97805028b032180b0e9aad3f0db02048088c3d978048088c3d978048088c3d978048088c3d97804d3052680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d9780502ab023b3480b0e9aad3f0db02070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a932df026280b0e9aad3f0db02070c80b0e9aad3f0db0203c3a9328088c3d978070c80b8ac84ccf1db0203c3a9318088c3d978070c80c0efddc4f2db0203c3a9308088c3d978070c80c8b2b7bdf3db0203c3a9338088c3d978070c80d0f590b6f4db0203c3a9329f035d80b0e9aad3f0db0206ffcf96d5ac8fa4fdff01880e8088c3d97806ffc7d3fbb38ea4fdff01ac1b8088c3d97806ffbf90a2bb8da4fdff01ee058088c3d97806ffb7cdc8c28ca4fdff0192138088c3d97806ffaf8aefc98ba4fdff01b620cb033a80b0e9aad3f0db02070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a932ff03480080b0e9aad3f0db020580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500b3047280b0e9aad3f0db02070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000aef04363480b0e9aad3f0db0206b3cc04028088c3d97806a1cc04028088c3d978068dcc04028088c3d97806f1cb04028088c3d97806cbcb040287052680b0e9aad3f0db0205038088c3d97805108088c3d97805248088c3d97805388088c3d978054caf05273480b0e9aad3f0db0205208088c3d978050c8088c3d97805078088c3d97805228088c3d978050ec3063b3480b0e9aad3f0db02070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a932cb055880b0e9aad3f0db020681808080808080808001008088c3d9780680808080808080a08001008088c3d9780680808080808080b28001008088c3d9780680808080808080bc8001008088c3d9780680808080808080c3800100cf055880b0e9aad3f0db020680808080808080908001008088c3d9780680808080808080d08001008088c3d97806808080808080a0f48001008088c3d97806808080808080c0888101008088c3d97806808080808080c8968101008f063080b0e9aad3f0db0206880e008088c3d97806ac1b008088c3d97806ee05008088c3d978069213008088c3d97806b620001f6c00000768088712811120b3c21c4a978136225982369eae035351ebc16707e8016fc553038795cc42905c76839691c3839e565181a8ee5741aeaf52c1baa32101bb0802c4bb0af0c1bb7b4981bc4075c1bd9e8144ce6a5781d484a1c1e220a801e4d97141eb01cf81f3203e823a062e8e012e06772080b8ac84ccf1db02070403c3a931071000000000041cdb400000000400000001af010c80c0fa86d0eedb02051705648202808080808080c0af800100de07808080808080c0c3800100890234e10234c1031add0434b10634a302530000051700051500051300050300050100050000051000051200051400052400052600052800053800053a00053c00054c00054e00055000056200056400057600057800058a0100058c0100059e010005a001af021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933cf02198088e9d2ecdcdb0210c4ca4238a0b923820dcc509a6f75849be3020c8088e9d2ecdcdb0203c3a933f603ffaf8aefc98ba4fdff01b620a3030d80d0f590b6f4db020463616c6dcf030403c3a93083048703008088e9d2ecdcdb020580808080808080e87f8088c3d9780580808080808080f87f8088c3d97805808080808080808280018088c3d97805808080808080808880018088c3d9780580808080808080e07f80a8dae866058080808080808080800180e0e8f0110580808080808080f47f809086b3f10105808080808080808680018088c3d9780580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d978058080808080808084800180a8dae8660580808080808080e87f80e0e8f0110500809086b3f1010580808080808080f87f8088c3d97805808080808080808280018088c3d97805808080808080808880018088c3d9780580808080808080e07f8088c3d9780580808080808080f47f80a8dae866058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500a3040c0000000a0eebb00000000000b704180008000600000003006400000000000000000000000004e2d10480808080808080888001d90480d0f590b6f4db02f3049d01000006c3cc04020006b7cc04020006b3cc04020006a7cc04020006a1cc0402000691cc040200068dcc04020006f9cb04020006f1cb04020006d7cb04020006cbcb04020006a3cb04020006b3ca04020006b4ca04020006a4cb04020006d8cb04020006facb0402000692cc04020006a8cc04020006b8cc04020006c6cc04020006d4cc04020006decc04020006e8cc04020006f2cc04020006facc04028105158905818080808080808d80019d05179705100000000001c9c3800000000000000000b3054f0000051500051300051100050f00050d00050b00050900050700050100050000050200050400050600050800050a00050c00050e00051200051400051600051800051a00051c00051e000520000522c706250000090c070403c3a93200090a070403c3a93000090a070403c3a93100090c070403c3a933a2068080808080808088810100aa0680808080809084e58101009a078080b8bcbbdfe3f4a2010cce078ac70300bd07800cfe0780859cec07ea808080a003af06180008000600000003050a000000000000000000000001186a23770080a0e3f7e1eedb0205b9c3ad92f8eb99eaf00180a8cfbfdb0405a7ae87b6a5ddc4a3df01ff8f86b3f1010593a7d686e293d7a9c301fff7b1fdfb0205d1c3dfeca3b3efdc8a018090fb89e605059f85dc949d9498fe29ff9f8ce6e20305bddfdae0f8dbe0df19809086b3f10105e4c0af9581f4d9a022473c80c0fa86d0eedb0206020080e0e8f011060002809086b3f1010602008088c3d9780600028088c3d9780600028088c3d9780600028088c3d9780600025f3c80c0fa86d0eedb0206020080e0e8f011060002809086b3f1010602008088c3d9780602008088c3d9780602008088c3d9780602008088c3d9780602008f01950280c0fa86d0eedb02072080c0fa86d0eedb02070403c3a93307100000000003c14dc0000000030000000180e0e8f011072080a0e3f7e1eedb02070403c3a930071000000000039387000000000000000000809086b3f101072080b0e9aad3f0db02070403c3a93207100000000003ef148000000001000000008088c3d978072080b8ac84ccf1db02070403c3a931071000000000041cdb4000000004000000018088c3d978072080c0efddc4f2db02070403c3a930071000000000044aa20000000002000000008088c3d978072080c8b2b7bdf3db02070403c3a933071000000000047868c000000000000000018088c3d978072080d0f590b6f4db02070403c3a93207100000000004a62f800000000300000000c701900180c0fa86d0eedb02070c80c0fa86d0eedb020517056480e0e8f011070e80a0e3f7e1eedb02059e0105a216809086b3f101070d80b0e9aad3f0db02050305880e8088c3d978070d80b8ac84ccf1db02051005ac1b8088c3d978070d80c0efddc4f2db02052405ee058088c3d978070d80c8b2b7bdf3db0205380592138088c3d978070d80d0f590b6f4db02054c05b620ef017980c0fa86d0eedb0206818080808080808d80010080e0e8f011068080808080808099800100809086b3f1010681808080808080898001008088c3d9780681808080808080858001008088c3d9780681808080808080818001008088c3d9780681808080808080fa7f008088c3d9780681808080808080f27f0097066d80c0fa86d0eedb0206808080808080808680010080e0e8f011068080808080808080800100809086b3f1010680808080808080d07f008088c3d9780680808080808080f07f008088c3d9780680808080808080fc7f008088c3d9780680808080808080848001008088c3d97804f3013580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d97805028f023580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050297030a80a0e3f7e1eedb020502e3043580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d9780502f7053580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d9780502a702380080c0fa86d0eedb02051780f0eea3830205038088c3d97805108088c3d97805248088c3d97805388088c3d978054cffaf9299d405059e01bb02320080d0f590b6f4db02070403c3a932ff8f86b3f101070403c3a930ff87c3d978070403c3a931809086b3f101070403c3a933d702e40180c0fa86d0eedb02071980c0fa86d0eedb0210c4ca4238a0b923820dcc509a6f75849b80e0e8f011071980a0e3f7e1eedb0210cfcd208495d565ef66e7dff9f98764da809086b3f101071980b0e9aad3f0db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980b8ac84ccf1db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980c0efddc4f2db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980c8b2b7bdf3db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980d0f590b6f4db0210cfcd208495d565ef66e7dff9f98764dafb02890180c0fa86d0eedb02070c80c0fa86d0eedb0203c3a93380e0e8f011070c80a0e3f7e1eedb0203c3a930809086b3f101070c80b0e9aad3f0db0203c3a9328088c3d978070c80b8ac84ccf1db0203c3a9318088c3d978070c80c0efddc4f2db0203c3a9308088c3d978070c80c8b2b7bdf3db0203c3a9338088c3d978070c80d0f590b6f4db0203c3a932ab03900180c0fa86d0eedb02070d80c0fa86d0eedb020463616c6d80e0e8f011070d80a0e3f7e1eedb020463616c6d809086b3f101070d80b0e9aad3f0db020463616c6d8088c3d978070d80b8ac84ccf1db020463616c6d8088c3d978070d80c0efddc4f2db020463616c6d8088c3d978070d80c8b2b7bdf3db020463616c6d8088c3d978070d80d0f590b6f4db020463616c6db703810180c0fa86d0eedb0206ffbf85f9af91a4fdff016480e0e8f01106ffdf9c889e91a4fdff01a216809086b3f10106ffcf96d5ac8fa4fdff01880e8088c3d97806ffc7d3fbb38ea4fdff01ac1b8088c3d97806ffbf90a2bb8da4fdff01ee058088c3d97806ffb7cdc8c28ca4fdff0192138088c3d97806ffaf8aefc98ba4fdff01b620e7035180c0fa86d0eedb02070403c3a93380e0e8f011070403c3a930809086b3f101070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a9328f04690080c0fa86d0eedb02058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500ab04890180c0fa86d0eedb02070c0000000a0eebb0000000000080e0e8f011070c0000000a0eebb000ffffaba0809086b3f101070c0000000a0eebb000ffffd5d08088c3d978070c0000000a0eebb000ffffaba08088c3d978070c0000000a0eebb000000000008088c3d978070c0000000a0eebb000ffffd5d08088c3d978070c0000000a0eebb000ffffaba0d304a30180c0fa86d0eedb0207180008000600000003005000000000000000000000000004e280e0e8f011070a00010006000000000032809086b3f101070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000ac3046880c0fa86d0eedb02058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500df046680c0fa86d0eedb020580c0fa86d0eedb0280e0e8f0110580a0e3f7e1eedb02809086b3f1010580b0e9aad3f0db028088c3d9780580b8ac84ccf1db028088c3d9780580c0efddc4f2db028088c3d9780580c8b2b7bdf3db028088c3d9780580d0f590b6f4db02f7044b0080c0fa86d0eedb0206c3cc040280e0e8f01106facc0402809086b3f10106b3cc04028088c3d97806a1cc04028088c3d978068dcc04028088c3d97806f1cb04028088c3d97806cbcb0402ff043580c0fa86d0eedb02050980e0e8f011050a809086b3f10105208088c3d978050c8088c3d97805078088c3d97805228088c3d978050e83057280c0fa86d0eedb0205818080808080808d800180e0e8f0110580808080808080998001809086b3f10105818080808080808980018088c3d97805818080808080808580018088c3d97805818080808080808180018088c3d9780581808080808080fa7f8088c3d9780581808080808080f27f93053680c0fa86d0eedb02051780e0e8f011059e01809086b3f10105038088c3d97805108088c3d97805248088c3d97805388088c3d978054c9f05a50180c0fa86d0eedb0207100000000003c14dc0000000030000000180e0e8f011071000000000039387000000000000000000809086b3f10107100000000003ef148000000001000000008088c3d978071000000000041cdb4000000004000000018088c3d978071000000000044aa20000000002000000008088c3d978071000000000047868c000000000000000018088c3d97807100000000004a62f800000000300000000bf05360080c0fa86d0eedb02050980e0e8f011050a809086b3f10105208088c3d978050c8088c3d97805078088c3d97805228088c3d978050ed306520080c0fa86d0eedb02070403c3a93380e0e8f011070403c3a930809086b3f101070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a932ef057b80c0fa86d0eedb020681808080808080a880010080e0e8f01106808080808080e0d3800100809086b3f1010681808080808080808001008088c3d9780680808080808080a08001008088c3d9780680808080808080b28001008088c3d9780680808080808080bc8001008088c3d9780680808080808080c3800100f3057b80c0fa86d0eedb020680808080808080e280010080e0e8f011068080808080c0b0b8810100809086b3f1010680808080808080908001008088c3d9780680808080808080d08001008088c3d97806808080808080a0f48001008088c3d97806808080808080c0888101008088c3d97806808080808080c89681010087067880c0fa86d0eedb0206808088d3e2dcc1b5660080e0e8f011068080e0fad2f0c7ecbd0100809086b3f101068080b0abf2c8bbfe0e008088c3d978068080a096e5e4cdeea901008088c3d978068080c8eef4d0c7b752008088c3d978068080b8d9e7ecd9a7ed01008088c3d978068080e0b1f7d8d3f09501009f064280c0fa86d0eedb0206640080e0e8f01106a21600809086b3f10106880e008088c3d97806ac1b008088c3d97806ee05008088c3d978069213008088c3d97806b620008b063680c0fa86d0eedb02051780e0e8f011059e01809086b3f10105038088c3d97805108088c3d97805248088c3d97805388088c3d978054ca3065d80c0fa86d0eedb020680b78a3c868080802080e0e8f01106809c9c3900809086b3f1010680d2f83e028088c3d9780680ede64188808080208088c3d978068088d544048088c3d9780680a3c34780808080208088c3d9780680beb14a06a7065d80c0fa86d0eedb020680b78a3c868080802080e0e8f01106809c9c3900809086b3f1010680d2f83e028088c3d9780680ede64188808080208088c3d978068088d544048088c3d9780680a3c34780808080208088c3d9780680beb14a06b706a30180c0fa86d0eedb0207180008000600000003005000000000000000000000000004e280e0e8f011070a00010006000000000032809086b3f101070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000a2b3b0080b09797a6eddb02070c5351ebc18795cc42baa3210180c0ddeec10207089e565181f3203e8280c0ddeec102070c1120b3c2905c7683eb01cf814b1d80b09797a6eddb0206020480c0ddeec10206020280c0ddeec102060006631d80b09797a6eddb0206020480c0ddeec10206040080c0ddeec10206060097017a80b09797a6eddb02072080c0fa86d0eedb02070403c3a93307100000000003c14dc0000000030000000180c0ddeec102072080b8ac84ccf1db02070403c3a931071000000000041cdb40000000040000000180c0ddeec102072080c8b2b7bdf3db02070403c3a933071000000000047868c00000000000000001cf014080b09797a6eddb02070c80c0fa86d0eedb020517056480c0ddeec102070d80b0e9aad3f0db02050305880e80c0ddeec102070d80c0efddc4f2db02052405ee05f7013880b09797a6eddb0206808080808080e0a080010080c0ddeec10206818080808080809780010080c0ddeec10206818080808080c093800100fb011a80b09797a6eddb02050680c0ddeec102050480c0ddeec102050693021a80b09797a6eddb02050680c0ddeec102050480c0ddeec10205069b030a80b09797a6eddb02050483061a80b09797a6eddb02050680c0ddeec102050480c0ddeec1020506bf022e0080b0d2f4a9f2db02070403c3a93200070403c3a930ffbfddeec102070403c3a93180c0ddeec102070403c3a93383033e80b09797a6eddb02070c8098a09ee9eddb0203c3a93180c0ddeec102070c80b0e9aad3f0db0203c3a93280c0ddeec102070c80c0efddc4f2db0203c3a930bb033b80b09797a6eddb0206ffdf9c889e91a4fdff01a21680c0ddeec10206ffc7d3fbb38ea4fdff01ac1b80c0ddeec10206ffaf8aefc98ba4fdff01b620ef032680b09797a6eddb02070403c3a93080c0ddeec102070403c3a93180c0ddeec102070403c3a930930478008098a09ee9eddb020580808080808080f47f80a8dae866058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500db046280b09797a6eddb0207180008000600000003005000000000000000000000000004e280c0ddeec10207180008000600000003001e00000000000000000000000004e280c0ddeec10207180008000600000003005a00000000000000000000000004e2fb04420080b09797a6eddb0206c3cc04020006f2cc04020006facc040280c0ddeec10206b3cc04020006a1cc040280c0ddeec102068dcc04020006f1cb04020006cbcb0402a3051a80b09797a6eddb02051780c0ddeec102050380c0ddeec1020524c3052a0080b09797a6eddb02050900050a00051e80c0ddeec102050c00052080c0ddeec102050700050e000522d7064a0080b09797a6eddb02070403c3a93000070403c3a93100070403c3a93380c0ddeec102070403c3a93200070403c3a93180c0ddeec102070403c3a93200070403c3a93000070403c3a933fb053880b09797a6eddb020680808080808080e180010080c0ddeec10206808080808080809880010080c0ddeec1020680808080808080d5800100ff053880b09797a6eddb02068080808080c0e2c581010080c0ddeec1020680808080808080d180010080c0ddeec10206808080808080f8a3810100ab062080b09797a6eddb020684200080c0ddeec10206b4290080c0ddeec10206b639002600042d047a04008101046b2080c8b2b7bdf3db02070403c3a933071000000000047868c00000000000000001bd0104a3010d80c8b2b7bdf3db020538059213c10104e2018180808080808086800100e90104ed0104f10104d50204d90204b903048506048906049f020f0400070403c3a93200070403c3a933cb020c80c8b2b7bdf3db0203c3a933ad0304e203ffaf8aefc98ba4fdff01b620e90304c3030403c3a932a50404fb031b0480c8b2b7bdf3db0205808080808080808480018088c3d97805009f04180008000600000003005a00000000000000000000000004e2cd0404910538950504ab05070400050e000522bf060f0400070403c3a93200070403c3a933ee05808080808080c0d0800100f50504fa05808080808080b4a1810100810604b207c83300b90704371d80f0fecae0e5db0206000a8080bbdd830506020a8080bbdd8305060208571d80f0fecae0e5db02060a008080bbdd83050606068080bbdd8305060a007f7a80f0fecae0e5db02072080e88d8595e8db02070403c3a933071000000000025317c000000004000000018080bbdd8305072080c0fa86d0eedb02070403c3a93307100000000003c14dc000000003000000018080bbdd8305072080b8ac84ccf1db02070403c3a931071000000000041cdb400000000400000001b7014080f0fecae0e5db02070d80d887d2a3e6db0205150584078080bbdd8305070c80c0fa86d0eedb02051705648080bbdd8305070d80c0efddc4f2db02052405ee05df013880f0fecae0e5db0206808080808080c0ab8001008080bbdd830506808080808080d0b68001008080bbdd830506818080808080a0a5800100e3011a80f0fecae0e5db02050a8080bbdd8305050c8080bbdd8305050a87021a80f0fecae0e5db02050a8080bbdd8305050c8080bbdd8305050a8f031280f0fecae0e5db02050a8080bbdd8305050adf051a80f0fecae0e5db02050a8080bbdd8305050c8080bbdd8305050ab30293010080f0fecae0e5db02070403c3a9328080bbdd8305070403c3a9328080bbdd8305070403c3a932fffff5ba870a070403c3a9308080bbdd8305070403c3a9308080bbdd8305070403c3a930fffff5ba870a070403c3a9318080bbdd8305070403c3a9318080bbdd8305070403c3a931fffff5ba870a070403c3a9338080bbdd8305070403c3a9338080bbdd8305070403c3a933eb023e80f0fecae0e5db02070c80d887d2a3e6db0203c3a9318080bbdd8305070c8080d791ffeadb0203c3a9308080bbdd8305070c80b0e9aad3f0db0203c3a932af033b80f0fecae0e5db0206ff87ecc7f995a4fdff01b2198080bbdd830506ffdf9c889e91a4fdff01a2168080bbdd830506ffaf8aefc98ba4fdff01b620d7032680f0fecae0e5db02070403c3a9308080bbdd8305070403c3a9308080bbdd8305070403c3a9308704ec010080d887d2a3e6db020580808080808080fc7f8088c3d978058080808080808084800180a8dae8660580808080808080e87f80e0e8f0110500809086b3f1010580808080808080f87f8088c3d97805808080808080808280018088c3d97805808080808080808880018088c3d9780580808080808080e07f8088c3d9780580808080808080f47f80a8dae866058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500bf044680f0fecae0e5db02070a0001000600000000005a8080bbdd8305070a000100060000000000648080bbdd830507180008000600000003005a00000000000000000000000004e28b051a80f0fecae0e5db0205158080bbdd830505178080bbdd83050503b705420080f0fecae0e5db02050f00050d00050400050600051a8080bbdd8305050b00050900050800050a00051c00051e8080bbdd8305050700050c00050e000520000522cb066e0080f0fecae0e5db02070403c3a93200070403c3a930000902070403c3a93100070403c3a9338080bbdd8305070403c3a932000902070403c3a93000070403c3a931000902070403c3a9338080bbdd83050902070403c3a93200070403c3a93000070403c3a93100070403c3a933d7053880f0fecae0e5db0206808080808080c0c68001008080bbdd830506808080808080d8f18001008080bbdd830506808080808080c0d6800100db053880f0fecae0e5db0206808080808080fa958101008080bbdd8305068080808080d08ed28101008080bbdd830506808080808080bca481010093062080f0fecae0e5db0206b862008080bbdd830506cc53008080bbdd830506ea62003f6480f893b886eadb020600028088c3d9780600028088c3d9780600028088c3d9780600028088c3d97806000280a8dae86606020080e0e8f011060002809086b3f1010602008088c3d9780600028088c3d9780600028088c3d9780600028088c3d9780600025b6480f893b886eadb020602008088c3d9780602008088c3d9780602008088c3d9780600028088c3d97806000280a8dae86606020080e0e8f011060002809086b3f1010602008088c3d9780602008088c3d9780602008088c3d9780602008088c3d9780602008701d80380f893b886eadb02072080f893b886eadb02070403c3a93107100000000002aea54000000000000000018088c3d97807208080d791ffeadb02070403c3a93007100000000002dc6c0000000003000000008088c3d978072080889aebf7ebdb02070403c3a933071000000000030a32c000000001000000018088c3d97807208090ddc4f0ecdb02070403c3a9320710000000000337f98000000004000000008088c3d97807208098a09ee9eddb02070403c3a9310710000000000365c040000000020000000180a8dae866072080c0fa86d0eedb02070403c3a93307100000000003c14dc0000000030000000180e0e8f011072080a0e3f7e1eedb02070403c3a930071000000000039387000000000000000000809086b3f101072080b0e9aad3f0db02070403c3a93207100000000003ef148000000001000000008088c3d978072080b8ac84ccf1db02070403c3a931071000000000041cdb4000000004000000018088c3d978072080c0efddc4f2db02070403c3a930071000000000044aa20000000002000000008088c3d978072080c8b2b7bdf3db02070403c3a933071000000000047868c000000000000000018088c3d978072080d0f590b6f4db02070403c3a93207100000000004a62f800000000300000000bf01f50180f893b886eadb02070d80f893b886eadb02053a05b2198088c3d978070d8080d791ffeadb02054e05f4038088c3d978070d80889aebf7ebdb0205620598118088c3d978070d8090ddc4f0ecdb02057605bc1e8088c3d978070e8098a09ee9eddb02058a0105fe0880a8dae866070c80c0fa86d0eedb020517056480e0e8f011070e80a0e3f7e1eedb02059e0105a216809086b3f101070d80b0e9aad3f0db02050305880e8088c3d978070d80b8ac84ccf1db02051005ac1b8088c3d978070d80c0efddc4f2db02052405ee058088c3d978070d80c8b2b7bdf3db0205380592138088c3d978070d80d0f590b6f4db02054c05b620e701ce0180f893b886eadb0206808080808080808e8001008088c3d9780680808080808080918001008088c3d9780680808080808080938001008088c3d9780680808080808080958001008088c3d97806808080808080809780010080a8dae86606818080808080808d80010080e0e8f011068080808080808099800100809086b3f1010681808080808080898001008088c3d9780681808080808080858001008088c3d9780681808080808080818001008088c3d9780681808080808080fa7f008088c3d9780681808080808080f27f00eb015880f893b886eadb0205028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d97805028b025880f893b886eadb0205028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050293032d80f893b886eadb0205028088c3d97805028088c3d97805028088c3d97805028088c3d97805028088c3d9780502eb055880f893b886eadb0205028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d9780502b7029301008090ddc4f0ecdb02070403c3a93280a08ce6e203070403c3a93280a08ce6e203070403c3a932ffcf9effb609070403c3a93080a08ce6e203070403c3a93080a08ce6e203070403c3a930ffc7dba5be08070403c3a93180a08ce6e203070403c3a93180a08ce6e203070403c3a931ffaf9299d405070403c3a93380b8e09bd802070403c3a9338088b8b0ed04070403c3a933f302e80180f893b886eadb02070c80f893b886eadb0203c3a9318088c3d978070c8080d791ffeadb0203c3a9308088c3d978070c80889aebf7ebdb0203c3a9338088c3d978070c8090ddc4f0ecdb0203c3a9328088c3d978070c8098a09ee9eddb0203c3a93180a8dae866070c80c0fa86d0eedb0203c3a93380e0e8f011070c80a0e3f7e1eedb0203c3a930809086b3f101070c80b0e9aad3f0db0203c3a9328088c3d978070c80b8ac84ccf1db0203c3a9318088c3d978070c80c0efddc4f2db0203c3a9308088c3d978070c80c8b2b7bdf3db0203c3a9338088c3d978070c80d0f590b6f4db0203c3a932b303db0180f893b886eadb0206ff87ecc7f995a4fdff01b2198088c3d97806ffffa8ee8095a4fdff01f4038088c3d97806fff7e5948894a4fdff0198118088c3d97806ffefa2bb8f93a4fdff01bc1e8088c3d97806ffe7dfe19692a4fdff01fe0880a8dae86606ffbf85f9af91a4fdff016480e0e8f01106ffdf9c889e91a4fdff01a216809086b3f10106ffcf96d5ac8fa4fdff01880e8088c3d97806ffc7d3fbb38ea4fdff01ac1b8088c3d97806ffbf90a2bb8da4fdff01ee058088c3d97806ffb7cdc8c28ca4fdff0192138088c3d97806ffaf8aefc98ba4fdff01b620df03880180f893b886eadb02070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a9328088c3d978070403c3a93180a8dae866070403c3a93380e0e8f011070403c3a930809086b3f101070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a9328b04b6010080f893b886eadb020580808080808080f87f8088c3d97805808080808080808280018088c3d97805808080808080808880018088c3d9780580808080808080e07f8088c3d9780580808080808080f47f80a8dae866058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500cb04a20280f893b886eadb0207180008000600000003000a00000000000000000000000004e28088c3d978070a000100060000000000288088c3d97807180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e280a8dae86607180008000600000003005000000000000000000000000004e280e0e8f011070a00010006000000000032809086b3f101070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000a8f055a80f893b886eadb02053a8088c3d978054e8088c3d97805628088c3d97805768088c3d978058a0180a8dae866051780e0e8f011059e01809086b3f10105038088c3d97805108088c3d97805248088c3d97805388088c3d978054cbb05590080f893b886eadb02050d8088c3d978051c8088c3d97805088088c3d978050b8088c3d978051e80a8dae866050980e0e8f011050a809086b3f10105208088c3d978050c8088c3d97805078088c3d97805228088c3d978050ecf0689010080f893b886eadb02070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a9328088c3d978070403c3a93180a8dae866070403c3a93380e0e8f011070403c3a930809086b3f101070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a932e305d00180f893b886eadb020680808080808080bd8001008088c3d97806808080808080c0c38001008088c3d97806808080808080c0c88001008088c3d97806808080808080c0cd8001008088c3d97806808080808080a0d180010080a8dae8660681808080808080a880010080e0e8f01106808080808080e0d3800100809086b3f1010681808080808080808001008088c3d9780680808080808080a08001008088c3d9780680808080808080b28001008088c3d9780680808080808080bc8001008088c3d9780680808080808080c3800100e705d00180f893b886eadb0206808080808080a48a8101008088c3d97806808080808080e2978101008088c3d97806808080808080e1a28101008088c3d9780680808080808099ab8101008088c3d978068080808080c0ccb281010080a8dae8660680808080808080e280010080e0e8f011068080808080c0b0b8810100809086b3f1010680808080808080908001008088c3d9780680808080808080d08001008088c3d97806808080808080a0f48001008088c3d97806808080808080c0888101008088c3d97806808080808080c8968101009b066f80f893b886eadb0206b219008088c3d97806f403008088c3d978069811008088c3d97806bc1e008088c3d97806fe080080a8dae86606640080e0e8f01106a21600809086b3f10106880e008088c3d97806ac1b008088c3d97806ee05008088c3d978069213008088c3d97806b6200062062eb6012e066a8088e9d2ecdcdb0280d0f590b6f4db029b012080b8ac84ccf1db02070403c3a931071000000000041cdb400000000400000001d3010c80c0fa86d0eedb0205170564be02808080808080c0af800100c50234f90234d5031a950734c3021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a93387030c8088e9d2ecdcdb0203c3a9339e04ffaf8aefc98ba4fdff01b620f3030403c3a93097048703008088e9d2ecdcdb020580808080808080e87f8088c3d9780580808080808080f87f8088c3d97805808080808080808280018088c3d97805808080808080808880018088c3d9780580808080808080e07f80a8dae866058080808080808080800180e0e8f0110580808080808080f47f809086b3f10105808080808080808680018088c3d9780580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d978058080808080808084800180a8dae8660580808080808080e87f80e0e8f0110500809086b3f1010580808080808080f87f8088c3d97805808080808080808280018088c3d97805808080808080808880018088c3d9780580808080808080e07f8088c3d9780580808080808080f47f80a8dae866058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500e704180008000600000003006400000000000000000000000004e2b10517c7054f0000051500051300051100050f00050d00050b00050900050700050100050000050200050400050600050800050a00050c00050e00051200051400051600051800051a00051c00051e000520000522db06250000090c070403c3a93200090a070403c3a93000090a070403c3a93100090c070403c3a933860780808080808080888101008e0780808080809084e5810100a6088ac70300d201ffaf8aefc98ba4fdff01cefefbfed8ed99cb8001da01ffaf8aefc98ba4fdff01b4bbd39393b88f918001ce02ffaf8aefc98ba4fdff01b4bbd39393b88f918001e50234fd02344f0f80c8ceb40dffffffffffffffffff0100040280a08ce6e203028088c3d9780280d09effb6090280c88cbec917
1	458589824	\\x04	\\x018080cdcc86f5db0213080000070450f564411e000272000267208080cdcc86f5db02070403c3a93007100000000004c4b40000000000000000009f010d8080cdcc86f5db02051605d81dc601808080808080c098800100cd0102c90202b10302e905029b02080000070403c3a930c7020c8080cdcc86f5db0203c3a930da03ffffb2b3f98aa4fdff01d81dbf030403c3a930f70313008080cdcc86f5db020580808080808080e07f9b040a0001000600000000001eeb0407000006f8cc0402fd0416a7050400000513bb06080000070403c3a930da0580808080808080a6800100e205808080808080a0de800100aa07d81d001b533680e0c0e6a3f1db0205cbcdfbbcf495a09be3018088c3d9780583c3e1add1b283b60180a8dae86605fd8cedefee84e9f5dd0180e0e8f01105dbfecfede1f3cdd433809086b3f10105bac281b8a49fb2f5a101332c80e0c0e6a3f1db020600028088c3d97806000280a8dae86606000280e0e8f011060002809086b3f101060002532c80e0c0e6a3f1db020602008088c3d97806020080a8dae86606000280e0e8f011060002809086b3f10106000273c70180e0c0e6a3f1db02072080e0c0e6a3f1db02070403c3a930071000000000040d990000000003000000008088c3d978072080e883c09cf2db02070403c3a933071000000000043b5fc0000000010000000180a8dae86607208090dea883f3db02070403c3a9310710000000000496ed40000000020000000180e0e8f011072080f0c69995f3db02070403c3a932071000000000046926800000000400000000809086b3f10107208080cdcc86f5db02070403c3a93007100000000004c4b4000000000000000000ab016980e0c0e6a3f1db02070e80e0c0e6a3f1db0205900105aa0b8088c3d978070d80e883c09cf2db02052505ce1880a8dae866070d8090dea883f3db02050205b41080e0e8f011070d80f0c69995f3db020511059003809086b3f101070d8080cdcc86f5db02051605d81dd7015980e0c0e6a3f1db0206808080808080c0908001008088c3d97806808080808080c09280010080a8dae86606808080808080c09680010080e0e8f01106808080808080c094800100809086b3f10106808080808080c098800100db012780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502ff012780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028b032780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502d3052780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502ab023c3680e0c0e6a3f1db02070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a930df026380e0c0e6a3f1db02070c80e0c0e6a3f1db0203c3a9308088c3d978070c80e883c09cf2db0203c3a93380a8dae866070c8090dea883f3db0203c3a93180e0e8f011070c80f0c69995f3db0203c3a932809086b3f101070c8080cdcc86f5db0203c3a9309f035e80e0c0e6a3f1db0206ff9fbf99dc8ea4fdff01aa0b8088c3d97806ff97fcbfe38da4fdff01ce1880a8dae86606ffefa1d7fc8ca4fdff01b41080e0e8f01106ff8fb9e6ea8ca4fdff019003809086b3f10106ffffb2b3f98aa4fdff01d81dcb033b80e0c0e6a3f1db02070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a930ff03520080e0c0e6a3f1db020580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fb3046780e0c0e6a3f1db02070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001eef04373680e0c0e6a3f1db0206d0cc04028088c3d97806dccc040280a8dae86606f0cc040280e0e8f01106e6cc0402809086b3f10106f8cc040287052880e0c0e6a3f1db020590018088c3d978052580a8dae866050280e0e8f0110511809086b3f1010516af05283680e0c0e6a3f1db0205018088c3d978051580a8dae866050080e0e8f0110514809086b3f1010513c3063c3680e0c0e6a3f1db02070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a930cb055880e0c0e6a3f1db020680808080808080d28001008088c3d9780681808080808080b380010080a8dae8660680808080808080f07f0080e0e8f0110681808080808080a2800100809086b3f1010680808080808080a6800100cf055880e0c0e6a3f1db0206808080808080a0b48101008088c3d97806808080808080c8f680010080a8dae8660680808080808080f07f0080e0e8f01106808080808080a0d4800100809086b3f10106808080808080a0de8001008f063180e0c0e6a3f1db0206aa0b008088c3d97806ce180080a8dae86606b4100080e0e8f01106900300809086b3f10106d81d001f700000076c1d0b14c12c0e0fc1322f698149f64e4150f564416c1e184188fca0028c7411828e64bf81910a2dc1943ff9c1975835c2b5c7e901ba69ec82bc46b602bdd73201c4ca3781c80de0c1c85e84c1d08f0001d6967243da27eb02e62b6401e8d7da0aeaeb7f01f9b44ec3ff49f9013a02348e012a0c772080c8f7d9b9eedb02070403c3a933071000000000038444c00000000400000001af010d80b0aecdcfebdb0205180596018202808080808080a0cf800100de07808080808080e0c3800100890236e10236c10328dd0436b10636a302560000052500052300052100051100050f00050d00050200050400050600051600051800051a00052c00052e00054000054200055400055600056800056a00056c00057c00057e00058001000590010005920100059401af021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933cf021980b0fdb4c4dcdb0210cfcd208495d565ef66e7dff9f98764dae3020c80b0fdb4c4dcdb0203c3a932f603ffffb2b3f98aa4fdff01d81da3030e8080cdcc86f5db02057469726564cf030403c3a930830497030080b0fdb4c4dcdb020580808080808080e07f8088c3d9780580808080808080f47f8088c3d978058080808080808080800180a8dae8660580808080808080d07f80e0e8f0110580808080808080868001809086b3f1010580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d97805008088c3d9780580808080808080e87f80a8dae866058080808080808082800180e0e8f0110580808080808080f87f809086b3f10105808080808080808880018088c3d9780580808080808080e07f8088c3d9780580808080808080f47f8088c3d97805808080808080808080018088c3d978058080808080808086800180a8dae8660580808080808080f07f80e0e8f0110580808080808080d07f809086b3f1010580808080808080fc7f8088c3d97805808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fa3040c0000000a0eebb000ffffe3e0b704180008000600000003006400000000000000000000000004e2d10480808080808080888001d9048080cdcc86f5db02f304a301000006bbcc04020006abcc0402000697cc04020006ffcb04020006e1cb04020006b3cb04020006ddca04020006eec90402000692cb04020006cccb04020006f2cb040200068ecc04020006a2cc04020006b4cc04020006c0cc04020006c4cc04020006cecc04020006d0cc04020006d8cc04020006dccc04020006e4cc04020006e6cc04020006eecc04020006f0cc04020006f6cc04020006f8cc04020006fecc04028105178905818080808080808b80019d05259705100000000001312d000000000000000000b305520000051700051500051300050f00050d00050b00050900050700050500050300050100050000050400050600050800050a00050c00050e00051000051200051400051a00051c00051e000520000522000524c706250000090c070403c3a93200090c070403c3a93000090c070403c3a93100090a070403c3a933a206808080808080d886810100aa068080808080d0e8e58101009a078080b8e1a89887812b0cce07c6e50300bd07ac0bfe0780ebdb9f08e8808080a003af061800080006000000030500000000000000000000000001186a23750080e0c0e6a3f1db0205cbcdfbbcf495a09be30180b09dc2df0105fd8cedefee84e9f5dd0180e0e8f01105dbfecfede1f3cdd433ff9f8ce6e20305ebfedd84dfccd8cb0c8098c98cea020583c3e1add1b283b601ff8f86b3f10105d4afb88af5ebb4af6480a8cfbfdb0405bac281b8a49fb2f5a101473c80d0bab3b2efdb020600028088c3d9780600028088c3d9780600028088c3d97806000280a8dae86606000280e0e8f011060002809086b3f1010600025f3c80d0bab3b2efdb020602008088c3d9780602008088c3d9780602008088c3d97806020080a8dae86606000280e0e8f011060002809086b3f1010600028f01950280d0bab3b2efdb02072080d0bab3b2efdb02070403c3a93207100000000003b20b8000000002000000008088c3d978072080d8fd8cabf0db02070403c3a93107100000000003dfd24000000000000000018088c3d978072080e0c0e6a3f1db02070403c3a930071000000000040d990000000003000000008088c3d978072080e883c09cf2db02070403c3a933071000000000043b5fc0000000010000000180a8dae86607208090dea883f3db02070403c3a9310710000000000496ed40000000020000000180e0e8f011072080f0c69995f3db02070403c3a932071000000000046926800000000400000000809086b3f10107208080cdcc86f5db02070403c3a93007100000000004c4b4000000000000000000c701910180d0bab3b2efdb02070d80d0bab3b2efdb02056805c4138088c3d978070d80d8fd8cabf0db02057c05e8208088c3d978070e80e0c0e6a3f1db0205900105aa0b8088c3d978070d80e883c09cf2db02052505ce1880a8dae866070d8090dea883f3db02050205b41080e0e8f011070d80f0c69995f3db020511059003809086b3f101070d8080cdcc86f5db02051605d81def017b80d0bab3b2efdb020680808080808080898001008088c3d97806808080808080808d8001008088c3d97806808080808080c0908001008088c3d97806808080808080c09280010080a8dae86606808080808080c09680010080e0e8f01106808080808080c094800100809086b3f10106808080808080c09880010097066d80d0bab3b2efdb020680808080808080848001008088c3d978048088c3d9780680808080808080e87f008088c3d9780680808080808080f87f0080a8dae86606808080808080808880010080e0e8f011068080808080808082800100809086b3f1010680808080808080e07f00f3013580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028f023580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f101050297033580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502e3043580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502f7053580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502a702380080e883c09cf2db0205258088c3d9780511ffdfe8f011050280f0eea383020516ffaf9299d40505688088c3d978057c8088c3d978059001bb02320080f0c69995f3db02070403c3a932809086b3f101070403c3a930ffefeea38302070403c3a931ffa7dae866070403c3a933d702e40180d0bab3b2efdb02071980d0bab3b2efdb0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980d8fd8cabf0db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980e0c0e6a3f1db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980e883c09cf2db0210c4ca4238a0b923820dcc509a6f75849b80a8dae86607198090dea883f3db0210c4ca4238a0b923820dcc509a6f75849b80e0e8f011071980f0c69995f3db0210cfcd208495d565ef66e7dff9f98764da809086b3f10107198080cdcc86f5db0210cfcd208495d565ef66e7dff9f98764dafb02890180d0bab3b2efdb02070c80d0bab3b2efdb0203c3a9328088c3d978070c80d8fd8cabf0db0203c3a9318088c3d978070c80e0c0e6a3f1db0203c3a9308088c3d978070c80e883c09cf2db0203c3a93380a8dae866070c8090dea883f3db0203c3a93180e0e8f011070c80f0c69995f3db0203c3a932809086b3f101070c8080cdcc86f5db0203c3a930ab03970180d0bab3b2efdb02070e80d0bab3b2efdb020574697265648088c3d978070e80d8fd8cabf0db020574697265648088c3d978070e80e0c0e6a3f1db020574697265648088c3d978070e80e883c09cf2db0205746972656480a8dae866070e8090dea883f3db0205746972656480e0e8f011070e80f0c69995f3db02057469726564809086b3f101070e8080cdcc86f5db02057469726564b703820180d0bab3b2efdb0206ffafc5cccd90a4fdff01c4138088c3d97806ffa782f3d48fa4fdff01e8208088c3d97806ff9fbf99dc8ea4fdff01aa0b8088c3d97806ff97fcbfe38da4fdff01ce1880a8dae86606ffefa1d7fc8ca4fdff01b41080e0e8f01106ff8fb9e6ea8ca4fdff019003809086b3f10106ffffb2b3f98aa4fdff01d81de7035180d0bab3b2efdb02070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a9308f04690080d0bab3b2efdb0205808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fab04890180d0bab3b2efdb02070c0000000a0eebb000ffff8f808088c3d978070c0000000a0eebb000ffffe3e08088c3d978070c0000000a0eebb000ffffb9b08088c3d978070c0000000a0eebb000ffff8f8080a8dae866070c0000000a0eebb000ffffb9b080e0e8f011070c0000000a0eebb000ffffe3e0809086b3f101070c0000000a0eebb000ffff8f80d304970180d0bab3b2efdb02070a000100060000000000468088c3d97807180008000600000003006400000000000000000000000004e28088c3d978070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001ec3046880d0bab3b2efdb0205808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fdf046680d0bab3b2efdb020580d0bab3b2efdb028088c3d9780580d8fd8cabf0db028088c3d9780580e0c0e6a3f1db028088c3d9780580e883c09cf2db0280a8dae866058090dea883f3db0280e0e8f0110580f0c69995f3db02809086b3f101058080cdcc86f5db02f7044b0080d0bab3b2efdb0206b4cc04028088c3d97806c4cc04028088c3d97806d0cc04028088c3d97806dccc040280a8dae86606f0cc040280e0e8f01106e6cc0402809086b3f10106f8cc0402ff043580d0bab3b2efdb0205178088c3d97805128088c3d97805018088c3d978051580a8dae866050080e0e8f0110514809086b3f101051383057480d0bab3b2efdb0205808080808080808980018088c3d97805808080808080808d80018088c3d97805808080808080c09080018088c3d97805808080808080c092800180a8dae86605808080808080c096800180e0e8f01105808080808080c0948001809086b3f10105808080808080c098800193053680d0bab3b2efdb0205688088c3d978057c8088c3d9780590018088c3d978052580a8dae866050280e0e8f0110511809086b3f10105169f05a50180d0bab3b2efdb0207100000000003b20b8000000002000000008088c3d97807100000000003dfd24000000000000000018088c3d978071000000000040d990000000003000000008088c3d978071000000000043b5fc0000000010000000180a8dae8660710000000000496ed40000000020000000180e0e8f011071000000000046926800000000400000000809086b3f10107100000000004c4b4000000000000000000bf05360080d0bab3b2efdb0205178088c3d97805128088c3d97805018088c3d978051580a8dae866050080e0e8f0110514809086b3f1010513d306520080d0bab3b2efdb02070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a930ef057a80d0bab3b2efdb020680808080808080ca8001008088c3d9780680808080808080cf8001008088c3d9780680808080808080d28001008088c3d9780681808080808080b380010080a8dae8660680808080808080f07f0080e0e8f0110681808080808080a2800100809086b3f1010680808080808080a6800100f3057a80d0bab3b2efdb020680808080808090a58101008088c3d9780680808080808084ae8101008088c3d97806808080808080a0b48101008088c3d97806808080808080c8f680010080a8dae8660680808080808080f07f0080e0e8f01106808080808080a0d4800100809086b3f10106808080808080a0de80010087067780d0bab3b2efdb02068080e8bbfe9da1aad401008088c3d97806808090948e8a9bf37c008088c3d978068080b8ec9df694bc25008088c3d978068080a8d79092a7acc0010080a8dae866068080f887b0ea9abe110080e0e8f011068080d0afa0fea0f56800809086b3f101068080e8f2a286adaeac01009f064380d0bab3b2efdb0206c413008088c3d97806e820008088c3d97806aa0b008088c3d97806ce180080a8dae86606b4100080e0e8f01106900300809086b3f10106d81d008b063680d0bab3b2efdb0205688088c3d978057c8088c3d9780590018088c3d978052580a8dae866050280e0e8f0110511809086b3f1010516a3065d80d0bab3b2efdb020680ae903b048088c3d9780680c9fe3d80808080208088c3d9780680e4ec40068088c3d9780680ffda43828080802080a8dae8660680b5b749848080802080e0e8f01106809ac94608809086b3f1010680d0a54c00a7065d80d0bab3b2efdb020680ae903b048088c3d9780680c9fe3d80808080208088c3d9780680e4ec40068088c3d9780680ffda43828080802080a8dae8660680b5b749848080802080e0e8f01106809ac94608809086b3f1010680d0a54c00b706970180d0bab3b2efdb02070a000100060000000000468088c3d97807180008000600000003006400000000000000000000000004e28088c3d978070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001e2b330080f0f485e8efdb02070c322f69818e64bf81ff49f90180c0ddeec1020708910a2dc1e62b640180c0ddeec102070450f564414b1d80f0f485e8efdb0206000680c0ddeec10206000480c0ddeec102060002631d80f0f485e8efdb0206060080c0ddeec10206000480c0ddeec10206000297017a80f0f485e8efdb02072080e883c09cf2db02070403c3a933071000000000043b5fc0000000010000000180c0ddeec10207208090dea883f3db02070403c3a9310710000000000496ed40000000020000000180c0ddeec10207208080cdcc86f5db02070403c3a93007100000000004c4b4000000000000000000cf014280f0f485e8efdb02070e80e0c0e6a3f1db0205900105aa0b80c0ddeec102070d80f0c69995f3db02051105900380c0ddeec102070d8080cdcc86f5db02051605d81df7013880f0f485e8efdb0206808080808080e0a880010080c0ddeec10206808080808080c0a580010080c0ddeec10206808080808080c098800100fb011a80f0f485e8efdb02050680c0ddeec102050480c0ddeec102050293021a80f0f485e8efdb02050680c0ddeec102050480c0ddeec10205029b031a80f0f485e8efdb02050680c0ddeec102050480c0ddeec102050283061a80f0f485e8efdb02050680c0ddeec102050480c0ddeec1020502bf02330080b0d2f4a9f2db02070403c3a93280c0ddeec102070403c3a930ffbfddeec102070403c3a931ffbfddeec102070403c3a93383033e80f0f485e8efdb02070c80d8fd8cabf0db0203c3a93180c0ddeec102070c8090dea883f3db0203c3a93180c0ddeec102070c8080cdcc86f5db0203c3a930bb033b80f0f485e8efdb0206ff97fcbfe38da4fdff01ce1880c0ddeec10206ff8fb9e6ea8ca4fdff01900380c0ddeec10206ffffb2b3f98aa4fdff01d81def032680f0f485e8efdb02070403c3a93080c0ddeec102070403c3a93180c0ddeec102070403c3a9309304590080d8fd8cabf0db0205008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fdb044680f0f485e8efdb0207180008000600000003006400000000000000000000000004e280c0ddeec102070a0001000600000000005080c0ddeec102070a0001000600000000001efb04360080f0f485e8efdb0206c4cc04020006d0cc04020006dccc040280c0ddeec10206e6cc04020006f0cc040280c0ddeec10206f8cc0402a3051a80f0f485e8efdb02052580c0ddeec102051180c0ddeec1020516c305240080f0f485e8efdb02051500050100051280c0ddeec102050000051480c0ddeec1020513d7063c0080f0f485e8efdb02070403c3a93000070403c3a93100070403c3a93380c0ddeec102070403c3a93200070403c3a93180c0ddeec102070403c3a930fb053880f0f485e8efdb0206808080808080e0dc80010080c0ddeec1020681808080808080a080010080c0ddeec1020680808080808080a6800100ff053880f0f485e8efdb02068080808080a0abc281010080c0ddeec10206808080808080c0d480010080c0ddeec10206808080808080a0de800100ab062080f0f485e8efdb0206e0440080c0ddeec10206c4130080c0ddeec10206d81d002600062d067a00068101066b208090dea883f3db02070403c3a9310710000000000496ed400000000200000001bd0106a3010d80f0c69995f3db020511059003c10106e201808080808080f0b0800100e90106ed0106f10106d50206d90206b50306b903068506068906069f02160600070403c3a93200070403c3a93000070403c3a931cb020c8090dea883f3db0203c3a931ad0306e203ffffb2b3f98aa4fdff01d81de90306c3030403c3a930a50406fb0334068090dea883f3db02058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07f9f040a00010006000000000050cd0406910511950506ab050a06000513000500000514bf06160600070403c3a93200070403c3a93000070403c3a931ee058080808080808088800100f50506fa05808080808080b0e9800100810606b2079c3100b90706371d80f0b9a8e4eadb0206000a8080bbdd830506000a8080bbdd8305060002571d80f0b9a8e4eadb02060a008080bbdd83050606048080bbdd83050600027f7a80f0b9a8e4eadb02072080c8f7d9b9eedb02070403c3a933071000000000038444c000000004000000018080bbdd830507208090dea883f3db02070403c3a9310710000000000496ed4000000002000000018080bbdd830507208080cdcc86f5db02070403c3a93007100000000004c4b4000000000000000000b7014180f0b9a8e4eadb02070d80b0aecdcfebdb0205180596018080bbdd8305070d80f0c69995f3db0205110590038080bbdd8305070d8080cdcc86f5db02051605d81ddf013880f0b9a8e4eadb0206808080808080a0a58001008080bbdd83050680808080808090b78001008080bbdd830506808080808080c098800100e3011a80f0b9a8e4eadb02050a8080bbdd8305050a8080bbdd8305050287021a80f0b9a8e4eadb02050a8080bbdd8305050a8080bbdd830505028f031a80f0b9a8e4eadb02050a8080bbdd8305050a8080bbdd83050502df051a80f0b9a8e4eadb02050a8080bbdd8305050a8080bbdd83050502b3026f0080f0b9a8e4eadb02070403c3a9328080bbdd8305070403c3a932ffffbadd8305070403c3a9308080bbdd8305070403c3a9308080bbdd8305070403c3a930fffff5ba870a070403c3a9318080bbdd8305070403c3a931ffffbadd8305070403c3a9338080bbdd8305070403c3a933eb023e80f0b9a8e4eadb02070c80b0aecdcfebdb0203c3a9328080bbdd8305070c80d8fd8cabf0db0203c3a9318080bbdd8305070c8080cdcc86f5db0203c3a930af033b80f0b9a8e4eadb0206ffafc5cccd90a4fdff01c4138080bbdd830506ff8fb9e6ea8ca4fdff0190038080bbdd830506ffffb2b3f98aa4fdff01d81dd7032680f0b9a8e4eadb02070403c3a9308080bbdd8305070403c3a9308080bbdd8305070403c3a9308704a7010080b0aecdcfebdb02058080808080808086800180a8dae8660580808080808080f07f80e0e8f0110580808080808080d07f809086b3f1010580808080808080fc7f8088c3d97805808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fbf045480f0b9a8e4eadb0207180008000600000003005a00000000000000000000000004e28080bbdd830507180008000600000003006400000000000000000000000004e28080bbdd8305070a0001000600000000001e8b051a80f0b9a8e4eadb0205188080bbdd830505258080bbdd83050516b705330080f0b9a8e4eadb0205170005050005030005100005248080bbdd830505150005010005000005120005148080bbdd83050513cb06550080f0b9a8e4eadb020902070403c3a93200070403c3a93000070403c3a93100070403c3a9338080bbdd8305070403c3a93200070403c3a930000902070403c3a93100070403c3a9338080bbdd8305070403c3a930d7053880f0b9a8e4eadb020680808080808080e48001008080bbdd830506808080808080e0da8001008080bbdd83050680808080808080a6800100db053880f0b9a8e4eadb0206808080808080f4b78101008080bbdd8305068080808080e0bfc28101008080bbdd830506808080808080a0de80010093062080f0b9a8e4eadb02069245008080bbdd830506a458008080bbdd830506d81d003f6580a8ebf3d6eadb020600028088c3d97806000280a8dae86606000280e0e8f011060002809086b3f1010600028088c3d9780600028088c3d9780600028088c3d9780600028088c3d97806000280a8dae86606000280e0e8f011060002809086b3f1010600025b6580a8ebf3d6eadb020602008088c3d97806020080a8dae86606020080e0e8f011060200809086b3f1010602008088c3d9780602008088c3d9780602008088c3d9780602008088c3d97806020080a8dae86606000280e0e8f011060002809086b3f1010600028701d90380a8ebf3d6eadb02072080a8ebf3d6eadb02070403c3a93307100000000002cd29c000000002000000018088c3d978072080b0aecdcfebdb02070403c3a93207100000000002faf080000000000000000080a8dae866072080d888b6b6ecdb02070403c3a93007100000000003567e00000000010000000080e0e8f011072080b8f1a6c8ecdb02070403c3a9310710000000000328b7400000000300000001809086b3f101072080c8f7d9b9eedb02070403c3a933071000000000038444c000000004000000018088c3d978072080d0bab3b2efdb02070403c3a93207100000000003b20b8000000002000000008088c3d978072080d8fd8cabf0db02070403c3a93107100000000003dfd24000000000000000018088c3d978072080e0c0e6a3f1db02070403c3a930071000000000040d990000000003000000008088c3d978072080e883c09cf2db02070403c3a933071000000000043b5fc0000000010000000180a8dae86607208090dea883f3db02070403c3a9310710000000000496ed40000000020000000180e0e8f011072080f0c69995f3db02070403c3a932071000000000046926800000000400000000809086b3f10107208080cdcc86f5db02070403c3a93007100000000004c4b4000000000000000000bf01f60180a8ebf3d6eadb02070d80a8ebf3d6eadb02050405d4168088c3d978070d80b0aecdcfebdb02051805960180a8dae866070d80d888b6b6ecdb02054005de1b80e0e8f011070d80b8f1a6c8ecdb02052c05ba0e809086b3f101070d80c8f7d9b9eedb02055405a0068088c3d978070d80d0bab3b2efdb02056805c4138088c3d978070d80d8fd8cabf0db02057c05e8208088c3d978070e80e0c0e6a3f1db0205900105aa0b8088c3d978070d80e883c09cf2db02052505ce1880a8dae866070d8090dea883f3db02050205b41080e0e8f011070d80f0c69995f3db020511059003809086b3f101070d8080cdcc86f5db02051605d81de701ce0180a8ebf3d6eadb020680808080808080e47f008088c3d9780680808080808080f27f0080a8dae86606808080808080808180010080e0e8f0110680808080808080fa7f00809086b3f1010680808080808080858001008088c3d9780680808080808080898001008088c3d97806808080808080808d8001008088c3d97806808080808080c0908001008088c3d97806808080808080c09280010080a8dae86606808080808080c09680010080e0e8f01106808080808080c094800100809086b3f10106808080808080c098800100eb015980a8ebf3d6eadb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028b025980a8ebf3d6eadb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f101050293035980a8ebf3d6eadb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502eb055980a8ebf3d6eadb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502b70293010080b0aecdcfebdb02070403c3a93280a08ce6e203070403c3a93280a08ce6e203070403c3a932ff97bee3de06070403c3a9308088b8b0ed04070403c3a93080a08ce6e203070403c3a930ffc7dba5be08070403c3a93180a08ce6e203070403c3a93180b8e09bd802070403c3a931ffe7f2b4ac08070403c3a93380a08ce6e203070403c3a93380a08ce6e203070403c3a933f302e90180a8ebf3d6eadb02070c80a8ebf3d6eadb0203c3a9338088c3d978070c80b0aecdcfebdb0203c3a93280a8dae866070c80d888b6b6ecdb0203c3a93080e0e8f011070c80b8f1a6c8ecdb0203c3a931809086b3f101070c80c8f7d9b9eedb0203c3a9338088c3d978070c80d0bab3b2efdb0203c3a9328088c3d978070c80d8fd8cabf0db0203c3a9318088c3d978070c80e0c0e6a3f1db0203c3a9308088c3d978070c80e883c09cf2db0203c3a93380a8dae866070c8090dea883f3db0203c3a93180e0e8f011070c80f0c69995f3db0203c3a932809086b3f101070c8080cdcc86f5db0203c3a930b303dd0180a8ebf3d6eadb0206ffd7948ca995a4fdff01d4168088c3d97806ffcfd1b2b094a4fdff01960180a8dae86606ffa7f7c9c993a4fdff01de1b80e0e8f01106ffc78ed9b793a4fdff01ba0e809086b3f10106ffb788a6c691a4fdff01a0068088c3d97806ffafc5cccd90a4fdff01c4138088c3d97806ffa782f3d48fa4fdff01e8208088c3d97806ff9fbf99dc8ea4fdff01aa0b8088c3d97806ff97fcbfe38da4fdff01ce1880a8dae86606ffefa1d7fc8ca4fdff01b41080e0e8f01106ff8fb9e6ea8ca4fdff019003809086b3f10106ffffb2b3f98aa4fdff01d81ddf03890180a8ebf3d6eadb02070403c3a9338088c3d978070403c3a93280a8dae866070403c3a93080e0e8f011070403c3a931809086b3f101070403c3a9338088c3d978070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a9308b04b7010080a8ebf3d6eadb0205808080808080808080018088c3d978058080808080808086800180a8dae8660580808080808080f07f80e0e8f0110580808080808080d07f809086b3f1010580808080808080fc7f8088c3d97805808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fcb04970280a8ebf3d6eadb0207180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c80a8dae866070a0001000600000000000a80e0e8f01107180008000600000003005a00000000000000000000000004e2809086b3f10107180008000600000003002800000000000000000000000004e28088c3d978070a000100060000000000468088c3d97807180008000600000003006400000000000000000000000004e28088c3d978070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001e8f055a80a8ebf3d6eadb0205048088c3d978051880a8dae866054080e0e8f011052c809086b3f10105548088c3d97805688088c3d978057c8088c3d9780590018088c3d978052580a8dae866050280e0e8f0110511809086b3f1010516bb055a0080a8ebf3d6eadb02050e8088c3d978050580a8dae866051080e0e8f0110524809086b3f10105038088c3d97805178088c3d97805128088c3d97805018088c3d978051580a8dae866050080e0e8f0110514809086b3f1010513cf068a010080a8ebf3d6eadb02070403c3a9338088c3d978070403c3a93280a8dae866070403c3a93080e0e8f011070403c3a931809086b3f101070403c3a9338088c3d978070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a930e305d00180a8ebf3d6eadb020680808080808080808001008088c3d9780680808080808080a880010080a8dae8660680808080808080c080010080e0e8f0110680808080808080b6800100809086b3f1010680808080808080c58001008088c3d9780680808080808080ca8001008088c3d9780680808080808080cf8001008088c3d9780680808080808080d28001008088c3d9780681808080808080b380010080a8dae8660680808080808080f07f0080e0e8f0110681808080808080a2800100809086b3f1010680808080808080a6800100e705d00180a8ebf3d6eadb020680808080808080908001008088c3d9780680808080808080e280010080a8dae86606808080808080809081010080e0e8f01106808080808080a0fe800100809086b3f10106808080808080c89b8101008088c3d9780680808080808090a58101008088c3d9780680808080808084ae8101008088c3d97806808080808080a0b48101008088c3d97806808080808080c8f680010080a8dae8660680808080808080f07f0080e0e8f01106808080808080a0d4800100809086b3f10106808080808080a0de8001009b067180a8ebf3d6eadb0206d416008088c3d9780696010080a8dae86606de1b0080e0e8f01106ba0e00809086b3f10106a006008088c3d97806c413008088c3d97806e820008088c3d97806aa0b008088c3d97806ce180080a8dae86606b4100080e0e8f01106900300809086b3f10106d81d00620234b6012a0c6a80b0fdb4c4dcdb028080cdcc86f5db029b012080c8f7d9b9eedb02070403c3a933071000000000038444c00000000400000001d3010d80b0aecdcfebdb020518059601be02808080808080a0cf800100c50236f90236d50328950736c3021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a93387030c80b0fdb4c4dcdb0203c3a9329e04ffffb2b3f98aa4fdff01d81df3030403c3a930970497030080b0fdb4c4dcdb020580808080808080e07f8088c3d9780580808080808080f47f8088c3d978058080808080808080800180a8dae8660580808080808080d07f80e0e8f0110580808080808080868001809086b3f1010580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d97805008088c3d9780580808080808080e87f80a8dae866058080808080808082800180e0e8f0110580808080808080f87f809086b3f10105808080808080808880018088c3d9780580808080808080e07f8088c3d9780580808080808080f47f8088c3d97805808080808080808080018088c3d978058080808080808086800180a8dae8660580808080808080f07f80e0e8f0110580808080808080d07f809086b3f1010580808080808080fc7f8088c3d97805808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fe704180008000600000003006400000000000000000000000004e2b10525c705520000051700051500051300050f00050d00050b00050900050700050500050300050100050000050400050600050800050a00050c00050e00051000051200051400051a00051c00051e000520000522000524db06250000090c070403c3a93200090c070403c3a93000090c070403c3a93100090a070403c3a9338607808080808080d8868101008e078080808080d0e8e5810100a608c6e50300d201ffffb2b3f98aa4fdff01d4f4a2b5e8fba1c98001da01ffffb2b3f98aa4fdff01fa959d92ccabc1908001ce02ffffb2b3f98aa4fdff01fa959d92ccabc1908001e50236fd02364f0f80c8ceb40dffffffffffffffffff010004020002809086b3f1010280d09effb6090280d0cf97c218
-1	77202501	\\x02	\\x020180a8e1aedef4db02131c00000718370697034d5cb8016e1351818b425741a208c101f7e9f3c11e000c720c00672080a8e1aedef4db02070403c3a93307100000000004b571c000000004000000019f010d80a09ed5e5f3db020582010532c601808080808080809e800100cd010cc9020cb1030ae9050c9b021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933c7020c808092ef82f0db0203c3a930da03ffd79ed1a18ba4fdff01d60dbf030403c3a930f7036200808092ef82f0db02058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07f9b040a00010006000000000064eb042300000600020006faca04020006c0cb04020006eacb0402000688cc040200069ecc0402fd0432a705130000050f00050d00050400050600051a00051cbb06210000070403c3a932000902070403c3a93000070403c3a931000902070403c3a933da05808080808080e0f2800100e2058080808080e0add0810100aa07b45b001b533680a8ecd7e9f0db0205d3d4fdb3ee8186961080e0e8f01105b6c1d5fabb89dcdc9a01809086b3f10105b8ccf9c9c6eca893dc018088c3d97805e2daf8d2e0c2cb866e8088c3d97805b7e1d3a0e2a3d4bde901332c80a8ecd7e9f0db0206000280e0e8f011060002809086b3f1010600028088c3d9780600028088c3d978060002532c80a8ecd7e9f0db0206020080e0e8f011060200809086b3f1010602008088c3d9780602008088c3d97806020073c70180a8ecd7e9f0db02072080a8ecd7e9f0db02070403c3a932071000000000042c1d80000000000000000080e0e8f01107208088d5c8fbf0db02070403c3a93307100000000003fe56c00000000200000001809086b3f10107208098dbfbecf2db02070403c3a9310710000000000459e44000000003000000018088c3d978072080a09ed5e5f3db02070403c3a9300710000000000487ab0000000001000000008088c3d978072080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001ab016980a8ecd7e9f0db02070d80a8ecd7e9f0db02055a05cc0880e0e8f011070d8088d5c8fbf0db020546058a1e809086b3f101070d8098dbfbecf2db02056e05f0158088c3d978070d80a09ed5e5f3db0205820105328088c3d978070e80a8e1aedef4db0205960105d60dd7015680a8ecd7e9f0db020680808080808080f07f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080f87f008088c3d9780680808080808080808001008088c3d978068080808080808084800100db012780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502ff012780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028b032780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502d3052780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502ab023c3680a8ecd7e9f0db02070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a933df026380a8ecd7e9f0db02070c80a8ecd7e9f0db0203c3a93280e0e8f011070c8088d5c8fbf0db0203c3a933809086b3f101070c8098dbfbecf2db0203c3a9318088c3d978070c80a09ed5e5f3db0203c3a9308088c3d978070c80a8e1aedef4db0203c3a9339f035d80a8ecd7e9f0db0206ffd793a8968fa4fdff01cc0880e0e8f01106fff7aab7848fa4fdff018a1e809086b3f10106ffe7a484938da4fdff01f0158088c3d97806ffdfe1aa9a8ca4fdff01328088c3d97806ffd79ed1a18ba4fdff01d60dcb033b80a8ecd7e9f0db02070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a933ff03520080a8ecd7e9f0db020580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fb304830180a8ecd7e9f0db02070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e2ef04373680a8ecd7e9f0db0206c0cb040280e0e8f01106faca0402809086b3f10106eacb04028088c3d9780688cc04028088c3d978069ecc040287052980a8ecd7e9f0db02055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d978059601af05283680a8ecd7e9f0db02051a80e0e8f011050f809086b3f10105068088c3d978050d8088c3d978051cc3063c3680a8ecd7e9f0db02070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a933cb055980a8ecd7e9f0db0206808080808080c0c680010080e0e8f01106808080808080c0c1800100809086b3f10106808080808080c0cb8001008088c3d97806808080808080a0d08001008088c3d97806808080808080e0d2800100cf055980a8ecd7e9f0db0206808080808080d29f81010080e0e8f011068080808080809293810100809086b3f10106808080808080d1a78101008088c3d978068080808080c0c0b08101008088c3d978068080808080c0fcb58101008f063080a8ecd7e9f0db0206cc080080e0e8f011068a1e00809086b3f10106f015008088c3d9780632008088c3d97806d60d001f6c0000076816b1cb812c1c718236057402370697034d5cb8015de186c26258cbc16e1351817bb3c442808475c1875b93048b425741974e35019d189ec3a208c101baee56c1bd64a5c2c164bb41c3b7f4c1c7ab5604ce637fc1e1ec8dc1e5aeaa41e5f50742e9b31601f7e9f3c13a04328e013006772080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001af010d80a09ed5e5f3db0205820105328202808080808080d0c2800100de07808080808080d0c3800100890236e10236c10324dd0436b10634a302550000051d00051b00050900050700050c00051e00052000052200053200053400053600054600054800054a00055a00055c00055e00056e000570000572000582010005840100058601000596010005980100059a01af021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933cf021980d891979cdcdb0210c4ca4238a0b923820dcc509a6f75849be3020c80d891979cdcdb0203c3a931f603ffd79ed1a18ba4fdff01d60da3030d80a8e1aedef4db02046b65656ecf030403c3a930830497030080d891979cdcdb020580808080808080d07f80a8dae8660580808080808080fc7f80e0e8f0110580808080808080f07f809086b3f10105808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f8088c3d978058080808080808082800180a8dae8660580808080808080e07f80e0e8f0110580808080808080888001809086b3f1010580808080808080f47f8088c3d97805808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07f8088c3d9780580808080808080f07f80a8dae866058080808080808084800180e0e8f0110580808080808080fc7f809086b3f10105008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f8088c3d97805808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fa3040c0000000a0eebb000fffff1f0b704180008000600000003006400000000000000000000000004e2d10480808080808080888001d90480a8e1aedef4db02f304a101000006bfcc04020006afcc040200069dcc0402000687cc04020006e9cb04020006bfcb04020006f9ca04020006edc90402000600020006deca04020006faca04020006b4cb04020006c0cb04020006e2cb04020006eacb0402000680cc0402000688cc0402000698cc040200069ecc04020006accc04020006bccc04020006cacc04020006d6cc04020006e0cc04020006eacc04020006f4cc04020006fccc04028105178905818080808080808c80019d051d97051000000000009896800000000000000000b305520000051700051500051300051100050f00050d00050900050700050500050300050100050000050200050400050600050c00050e00051000051200051400051600051800051a00051c000520000522000524c706250000090a070403c3a93200090c070403c3a93000090c070403c3a93100090c070403c3a933a206808080808080988d810100aa068080808080a086ea8101009a078080f88ef2bbf5fa660cce07a8d60300bd07cc0efe0780f8fb8508ee808080c003af06180008000600000003053c0000000000000000000000011d4c23770080f8ce958aefdb0205f5bfd5c08abeb6a4f10180b09299d40505b7e1d3a0e2a3d4bde901ffa7cfbfdb0405eda3c2f3e1b49ff7bb0180a8dae86605d3d4fdb3ee8186961080f8b1fdfb0205e2daf8d2e0c2cb866eff97c98cea0205b6c1d5fabb89dcdc9a01809086b3f10105b8ccf9c9c6eca893dc01473c80f8ce958aefdb020600028088c3d97806000280a8dae86606000280e0e8f011060002809086b3f1010600028088c3d9780600028088c3d9780600025f3c80f8ce958aefdb020602008088c3d97806020080a8dae86606020080e0e8f011060200809086b3f1010602008088c3d9780602008088c3d9780602008f01950280f8ce958aefdb02072080f8ce958aefdb02070403c3a93107100000000003a2c94000000001000000018088c3d9780720808092ef82f0db02070403c3a93007100000000003d09000000000040000000080a8dae866072080a8ecd7e9f0db02070403c3a932071000000000042c1d80000000000000000080e0e8f01107208088d5c8fbf0db02070403c3a93307100000000003fe56c00000000200000001809086b3f10107208098dbfbecf2db02070403c3a9310710000000000459e44000000003000000018088c3d978072080a09ed5e5f3db02070403c3a9300710000000000487ab0000000001000000008088c3d978072080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001c701910180f8ce958aefdb02070d80f8ce958aefdb02051e05c2038088c3d978070d808092ef82f0db02053205e61080a8dae866070d80a8ecd7e9f0db02055a05cc0880e0e8f011070d8088d5c8fbf0db020546058a1e809086b3f101070d8098dbfbecf2db02056e05f0158088c3d978070d80a09ed5e5f3db0205820105328088c3d978070e80a8e1aedef4db0205960105d60def016c80f8ce958aefdb020681808080808080e07f008088c3d9780480a8dae8660680808080808080f07f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080f87f008088c3d9780680808080808080808001008088c3d97806808080808080808480010097067880f8ce958aefdb020680808080808080828001008088c3d97806808080808080808880010080a8dae8660680808080808080f47f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080808001008088c3d9780680808080808080868001008088c3d9780680808080808080d07f00f3013580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028f023580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d978050297032780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502e3043580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502f7053580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502a702380080f8ce958aefdb02051e8088c3d97805328088c3d9780546ffdfe8f011055a80f0eea38302056e8088c3d9780582018088c3d978059601bb02320080a8ecd7e9f0db02070403c3a93280f8b1fdfb02070403c3a930ff87c3d978070403c3a931809086b3f101070403c3a933d702e40180f8ce958aefdb02071980f8ce958aefdb0210c4ca4238a0b923820dcc509a6f75849b8088c3d9780719808092ef82f0db0210cfcd208495d565ef66e7dff9f98764da80a8dae866071980a8ecd7e9f0db0210cfcd208495d565ef66e7dff9f98764da80e0e8f01107198088d5c8fbf0db0210c4ca4238a0b923820dcc509a6f75849b809086b3f10107198098dbfbecf2db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980a09ed5e5f3db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980a8e1aedef4db0210c4ca4238a0b923820dcc509a6f75849bfb02890180f8ce958aefdb02070c80f8ce958aefdb0203c3a9318088c3d978070c808092ef82f0db0203c3a93080a8dae866070c80a8ecd7e9f0db0203c3a93280e0e8f011070c8088d5c8fbf0db0203c3a933809086b3f101070c8098dbfbecf2db0203c3a9318088c3d978070c80a09ed5e5f3db0203c3a9308088c3d978070c80a8e1aedef4db0203c3a933ab03900180f8ce958aefdb02070d80f8ce958aefdb02046b65656e8088c3d978070d808092ef82f0db02046b65656e80a8dae866070d80a8ecd7e9f0db02046b65656e80e0e8f011070d8088d5c8fbf0db02046b65656e809086b3f101070d8098dbfbecf2db02046b65656e8088c3d978070d80a09ed5e5f3db02046b65656e8088c3d978070d80a8e1aedef4db02046b65656eb703810180f8ce958aefdb0206ff87b1eaf590a4fdff01c2038088c3d97806ffffed90fd8fa4fdff01e61080a8dae86606ffd793a8968fa4fdff01cc0880e0e8f01106fff7aab7848fa4fdff018a1e809086b3f10106ffe7a484938da4fdff01f0158088c3d97806ffdfe1aa9a8ca4fdff01328088c3d97806ffd79ed1a18ba4fdff01d60de7035180f8ce958aefdb02070403c3a9318088c3d978070403c3a93080a8dae866070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338f04720080f8ce958aefdb0205808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fab04890180f8ce958aefdb02070c0000000a0eebb000ffff9d908088c3d978070c0000000a0eebb000fffff1f080a8dae866070c0000000a0eebb000ffff9d9080e0e8f011070c0000000a0eebb000ffffc7c0809086b3f101070c0000000a0eebb000fffff1f08088c3d978070c0000000a0eebb000ffffc7c08088c3d978070c0000000a0eebb000ffff9d90d304b30180f8ce958aefdb0207180008000600000003003c00000000000000000000000004e28088c3d978070a0001000600000000005a80a8dae866070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e2c3047180f8ce958aefdb0205808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fdf046680f8ce958aefdb020580f8ce958aefdb028088c3d97805808092ef82f0db0280a8dae8660580a8ecd7e9f0db0280e0e8f011058088d5c8fbf0db02809086b3f101058098dbfbecf2db028088c3d9780580a09ed5e5f3db028088c3d9780580a8e1aedef4db02f704490080f8ce958aefdb0206f9ca04028088c3d97806000280a8dae86606c0cb040280e0e8f01106faca0402809086b3f10106eacb04028088c3d9780688cc04028088c3d978069ecc0402ff043580f8ce958aefdb0205188088c3d978050480a8dae866051a80e0e8f011050f809086b3f10105068088c3d978050d8088c3d978051c83056780f8ce958aefdb020581808080808080e07f8088c3d978050080a8dae8660580808080808080f07f80e0e8f0110580808080808080e07f809086b3f1010580808080808080f87f8088c3d97805808080808080808080018088c3d978058080808080808084800193053780f8ce958aefdb02051e8088c3d978053280a8dae866055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d9780596019f05a50180f8ce958aefdb0207100000000003a2c94000000001000000018088c3d97807100000000003d09000000000040000000080a8dae866071000000000042c1d80000000000000000080e0e8f01107100000000003fe56c00000000200000001809086b3f1010710000000000459e44000000003000000018088c3d9780710000000000487ab0000000001000000008088c3d97807100000000004b571c00000000400000001bf05360080f8ce958aefdb0205188088c3d978050480a8dae866051a80e0e8f011050f809086b3f10105068088c3d978050d8088c3d978051cd306520080f8ce958aefdb02070403c3a9318088c3d978070403c3a93080a8dae866070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a933ef057b80f8ce958aefdb020680808080808080ae8001008088c3d9780680808080808080b980010080a8dae86606808080808080c0c680010080e0e8f01106808080808080c0c1800100809086b3f10106808080808080c0cb8001008088c3d97806808080808080a0d08001008088c3d97806808080808080e0d2800100f3057b80f8ce958aefdb020680808080808090ec8001008088c3d97806808080808080c48381010080a8dae86606808080808080d29f81010080e0e8f011068080808080809293810100809086b3f10106808080808080d1a78101008088c3d978068080808080c0c0b08101008088c3d978068080808080c0fcb581010087067780f8ce958aefdb020680808092b7afe8f74f008088c3d978068080f0fca9cbfae7ea010080a8dae866068080c0adc9a3eef93b0080e0e8f01106808098d5b9b7f4b0930100809086b3f101068080b098bcbf80ead601008088c3d978068080d8f0cbabfab27f008088c3d97806808080c9db97f4fb27009f064280f8ce958aefdb0206c203008088c3d97806e6100080a8dae86606cc080080e0e8f011068a1e00809086b3f10106f015008088c3d9780632008088c3d97806d60d008b063780f8ce958aefdb02051e8088c3d978053280a8dae866055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d978059601a3066180f8ce958aefdb020680a5963a82808080208088c3d9780680c0843d0880a8dae8660680f6e0420080e0e8f0110680dbf23f8480808020809086b3f101068091cf4586808080208088c3d9780680acbd48028088c3d9780680c7ab4b8880808020a7066180f8ce958aefdb020680a5963a82808080208088c3d9780680c0843d0880a8dae8660680f6e0420080e0e8f0110680dbf23f8480808020809086b3f101068091cf4586808080208088c3d9780680acbd48028088c3d9780680c7ab4b8880808020b706b30180f8ce958aefdb0207180008000600000003003c00000000000000000000000004e28088c3d978070a0001000600000000005a80a8dae866070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e22b370080b09797a6eddb020704875b930480c0ddeec102070c4d5cb801a208c101f7e9f3c180c0ddeec102070c370697036e1351818b4257414b1d80b09797a6eddb0206000480c0ddeec10206000680c0ddeec102060006631d80b09797a6eddb0206040080c0ddeec10206060080c0ddeec10206060097017a80b09797a6eddb02072080f8ce958aefdb02070403c3a93107100000000003a2c940000000010000000180c0ddeec10207208088d5c8fbf0db02070403c3a93307100000000003fe56c0000000020000000180c0ddeec102072080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001cf014180b09797a6eddb02070d80f8ce958aefdb02051e05c20380c0ddeec102070d80a8ecd7e9f0db02055a05cc0880c0ddeec102070d80a09ed5e5f3db020582010532f7013680b09797a6eddb020681808080808080f87f0080c0ddeec1020680808080808080f87f0080c0ddeec102068080808080808098800100fb011a80b09797a6eddb02050480c0ddeec102050680c0ddeec102050693021a80b09797a6eddb02050480c0ddeec102050680c0ddeec10205069b031280f0f485e8efdb02050480c0ddeec102050683061a80b09797a6eddb02050280c0ddeec102050680c0ddeec1020506bf02290080f0f485e8efdb02070403c3a93280c0ddeec102070403c3a93000070403c3a93100070403c3a93383033e80b09797a6eddb02070c80f08bbc91eedb0203c3a93280c0ddeec102070c808092ef82f0db0203c3a93080c0ddeec102070c8098dbfbecf2db0203c3a931bb033b80b09797a6eddb0206ff87b1eaf590a4fdff01c20380c0ddeec10206fff7aab7848fa4fdff018a1e80c0ddeec10206ffd79ed1a18ba4fdff01d60def032680b09797a6eddb02070403c3a93180c0ddeec102070403c3a93080c0ddeec102070403c3a930930481010080f08bbc91eedb020580808080808080f87f8088c3d97805808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fdb044680b09797a6eddb0207180008000600000003003c00000000000000000000000004e280c0ddeec102070a0001000600000000005a80c0ddeec102070a00010006000000000064fb04400080b09797a6eddb0206bfcb04020006f9ca040280c0ddeec1020600020006faca04020006c0cb040280c0ddeec10206eacb0402000688cc040200069ecc0402a3051a80b09797a6eddb02051e80c0ddeec102053280c0ddeec102056ec3052a0080b09797a6eddb02051100051880c0ddeec102050f00050400051a80c0ddeec102050d00050600051cd7064a0080b09797a6eddb02070403c3a93200070403c3a93180c0ddeec102070403c3a93200070403c3a93000070403c3a93380c0ddeec102070403c3a93000070403c3a93100070403c3a933fb053880b09797a6eddb020680808080808080ae80010080c0ddeec10206808080808080a0da80010080c0ddeec10206808080808080b0e8800100ff053880b09797a6eddb020680808080808090ec80010080c0ddeec10206808080808080a3ae81010080c0ddeec102068080808080e092c9810100ab062080b09797a6eddb0206c21c0080c0ddeec10206bc370080c0ddeec10206f823002600062d067a06008101066b2080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001bd0106a3010d80a09ed5e5f3db020582010532c10106e2018080808080808098800100e90106ed0106f10106d50206d90206b50306b903068506068906069f02160600070403c3a93000070403c3a93100070403c3a933cb020c8098dbfbecf2db0203c3a931ad0306e203ffd79ed1a18ba4fdff01d60de90306c3030403c3a930a50406fb0333068098dbfbecf2db0205808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07f9f040a00010006000000000064cd040691056e950506ab050a0600050d00050600051cbf06160600070403c3a93000070403c3a93100070403c3a933ee05808080808080b0e8800100f50506fa058080808080e092c9810100810606b207f82300b90706371d80f0fecae0e5db020604088080bbdd83050600088080bbdd830506000c571d80f0fecae0e5db020606068080bbdd83050608008080bbdd8305060c007f7a80f0fecae0e5db02072080f096e59ceadb02070403c3a93107100000000002ebae4000000004000000018080bbdd8305072080f8ce958aefdb02070403c3a93107100000000003a2c94000000001000000018080bbdd8305072080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001b7014180f0fecae0e5db02070d80b8b6c9c4e7db02054805c8018080bbdd8305070d80f8ce958aefdb02051e05c2038080bbdd8305070d80a09ed5e5f3db020582010532df013880f0fecae0e5db0206808080808080a0a18001008080bbdd83050681808080808080948001008080bbdd830506808080808080809e800100e3011a80f0fecae0e5db02050c8080bbdd830505088080bbdd8305050c87021a80f0fecae0e5db02050c8080bbdd830505088080bbdd8305050c8f031280f0fecae0e5db0205068080f6ba870a050adf051a80f0fecae0e5db02050c8080bbdd830505068080bbdd8305050cb30293010080f0fecae0e5db02070403c3a9328080bbdd8305070403c3a9328080bbdd8305070403c3a932fffff5ba870a070403c3a9308080bbdd8305070403c3a9308080bbdd8305070403c3a930fffff5ba870a070403c3a9318080bbdd8305070403c3a9318080bbdd8305070403c3a931fffff5ba870a070403c3a9338080bbdd8305070403c3a9338080bbdd8305070403c3a933eb023e80f0fecae0e5db02070c80b0f3efcbe6db0203c3a9328080bbdd8305070c80e08589a0ecdb0203c3a9308080bbdd8305070c808092ef82f0db0203c3a930af033b80f0fecae0e5db0206ffaf80aad195a4fdff01d2068080bbdd830506ff87b1eaf590a4fdff01c2038080bbdd830506ffd79ed1a18ba4fdff01d60dd7032680f0fecae0e5db02070403c3a9308080bbdd8305070403c3a9308080bbdd8305070403c3a9308704f5010080b0f3efcbe6db0205808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07f8088c3d9780580808080808080f07f80a8dae866058080808080808084800180e0e8f0110580808080808080fc7f809086b3f10105008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f8088c3d97805808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fbf044680f0fecae0e5db0207180008000600000003006400000000000000000000000004e28080bbdd8305070a000100060000000000508080bbdd8305070a000100060000000000648b051a80f0fecae0e5db0205348080bbdd8305051d8080bbdd83050532b705420080f0fecae0e5db0205150005130005010005000005120005148080bbdd830505110005020005160005188080bbdd8305050f00050d00050400050600051a00051ccb066e0080f0fecae0e5db020902070403c3a93200070403c3a930000902070403c3a93100070403c3a9338080bbdd8305070403c3a93200070403c3a93000070403c3a93100070403c3a9338080bbdd8305070403c3a932000902070403c3a93000070403c3a931000902070403c3a933d7053880f0fecae0e5db020680808080808090f38001008080bbdd83050681808080808080948001008080bbdd830506808080808080e0f2800100db053880f0fecae0e5db02068080808080c0f9d08101008080bbdd830506808080808080d8fd8001008080bbdd8305068080808080e0add081010093062080f0fecae0e5db0206925e008080bbdd830506b849008080bbdd830506b45b003f5d80d0ffd5aeeadb02060200809086b3f1010600028088c3d9780600028088c3d9780600028088c3d9780600028088c3d97806000280a8dae86606000280e0e8f011060002809086b3f1010600028088c3d9780600028088c3d9780600025b5d80d0ffd5aeeadb02060200809086b3f1010602008088c3d9780602008088c3d9780602008088c3d9780602008088c3d97806020080a8dae86606020080e0e8f011060200809086b3f1010602008088c3d9780602008088c3d9780602008701b20380d0ffd5aeeadb02072080d0ffd5aeeadb02070403c3a93207100000000002bde7800000000100000000809086b3f101072080e08589a0ecdb02070403c3a9300710000000000319750000000002000000008088c3d978072080e8c8e298eddb02070403c3a93307100000000003473bc000000000000000018088c3d978072080f08bbc91eedb02070403c3a9320710000000000375028000000003000000008088c3d978072080f8ce958aefdb02070403c3a93107100000000003a2c94000000001000000018088c3d9780720808092ef82f0db02070403c3a93007100000000003d09000000000040000000080a8dae866072080a8ecd7e9f0db02070403c3a932071000000000042c1d80000000000000000080e0e8f01107208088d5c8fbf0db02070403c3a93307100000000003fe56c00000000200000001809086b3f10107208098dbfbecf2db02070403c3a9310710000000000459e44000000003000000018088c3d978072080a09ed5e5f3db02070403c3a9300710000000000487ab0000000001000000008088c3d978072080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001bf01e20180d0ffd5aeeadb02070e80d0ffd5aeeadb0205840105d206809086b3f101070d80e08589a0ecdb02051d059a218088c3d978070d80e8c8e298eddb02050905dc0b8088c3d978070c80f08bbc91eedb02040580198088c3d978070d80f8ce958aefdb02051e05c2038088c3d978070d808092ef82f0db02053205e61080a8dae866070d80a8ecd7e9f0db02055a05cc0880e0e8f011070d8088d5c8fbf0db020546058a1e809086b3f101070d8098dbfbecf2db02056e05f0158088c3d978070d80a09ed5e5f3db0205820105328088c3d978070e80a8e1aedef4db0205960105d60de701af0180d0ffd5aeeadb02068180808080808088800100809086b3f1010681808080808080808001008088c3d9780681808080808080f87f008088c3d9780681808080808080f07f008088c3d9780681808080808080e07f008088c3d9780480a8dae8660680808080808080f07f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080f87f008088c3d9780680808080808080808001008088c3d978068080808080808084800100eb015280d0ffd5aeeadb020502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028b025280d0ffd5aeeadb020502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d978050293032780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502eb054c80d0ffd5aeeadb020502809086b3f10105028088c3d9780502809086b3f10105028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502b70287010080d0ffd5aeeadb02070403c3a93280a08ce6e203070403c3a93280b8e09bd802070403c3a932ffc7e6cec904070403c3a93080a08ce6e203070403c3a93080a08ce6e203070403c3a930ffa7cfbfdb04070403c3a93180a08ce6e203070403c3a931ffaf9299d405070403c3a93380a08ce6e203070403c3a93380a08ce6e203070403c3a933f302d60180d0ffd5aeeadb02070c80d0ffd5aeeadb0203c3a932809086b3f101070c80e08589a0ecdb0203c3a9308088c3d978070c80e8c8e298eddb0203c3a9338088c3d978070c80f08bbc91eedb0203c3a9328088c3d978070c80f8ce958aefdb0203c3a9318088c3d978070c808092ef82f0db0203c3a93080a8dae866070c80a8ecd7e9f0db0203c3a93280e0e8f011070c8088d5c8fbf0db0203c3a933809086b3f101070c8098dbfbecf2db0203c3a9318088c3d978070c80a09ed5e5f3db0203c3a9308088c3d978070c80a8e1aedef4db0203c3a933b303ca0180d0ffd5aeeadb0206ffaf80aad195a4fdff01d206809086b3f10106ff9ffaf6df93a4fdff019a218088c3d97806ff97b79de792a4fdff01dc0b8088c3d97806ff8ff4c3ee91a4fdff0180198088c3d97806ff87b1eaf590a4fdff01c2038088c3d97806ffffed90fd8fa4fdff01e61080a8dae86606ffd793a8968fa4fdff01cc0880e0e8f01106fff7aab7848fa4fdff018a1e809086b3f10106ffe7a484938da4fdff01f0158088c3d97806ffdfe1aa9a8ca4fdff01328088c3d97806ffd79ed1a18ba4fdff01d60ddf037e80d0ffd5aeeadb02070403c3a932809086b3f101070403c3a9308088c3d978070403c3a9338088c3d978070403c3a9328088c3d978070403c3a9318088c3d978070403c3a93080a8dae866070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338b04a7010080d0ffd5aeeadb020580808080808080fc7f809086b3f10105008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f8088c3d97805808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fcb04f80180d0ffd5aeeadb02070a00010006000000000014809086b3f101070a000100060000000000508088c3d978070a0001ffff0000000304e28088c3d978070a0001000600000000001e8088c3d97807180008000600000003003c00000000000000000000000004e28088c3d978070a0001000600000000005a80a8dae866070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e28f054f80d0ffd5aeeadb02058401809086b3f101051d8088c3d9780509809086b3f101051e8088c3d978053280a8dae866055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d978059601bb05530080d0ffd5aeeadb020500809086b3f10105168088c3d97805028088c3d97805118088c3d97805188088c3d978050480a8dae866051a80e0e8f011050f809086b3f10105068088c3d978050d8088c3d978051ccf067f0080d0ffd5aeeadb02070403c3a932809086b3f101070403c3a9308088c3d978070403c3a9338088c3d978070403c3a9328088c3d978070403c3a9318088c3d978070403c3a93080a8dae866070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a933e305b00180d0ffd5aeeadb0206808080808080c0d0800100809086b3f1010681808080808080ae8001008088c3d978068180808080808094800100809086b3f1010680808080808080ae8001008088c3d9780680808080808080b980010080a8dae86606808080808080c0c680010080e0e8f01106808080808080c0c1800100809086b3f10106808080808080c0cb8001008088c3d97806808080808080a0d08001008088c3d97806808080808080e0d2800100e705b00180d0ffd5aeeadb020680808080808082b1810100809086b3f1010680808080808090ec8001008088c3d9780680808080808080b9800100809086b3f1010680808080808090ec8001008088c3d97806808080808080c48381010080a8dae86606808080808080d29f81010080e0e8f011068080808080809293810100809086b3f10106808080808080d1a78101008088c3d978068080808080c0c0b08101008088c3d978068080808080c0fcb58101009b066780d0ffd5aeeadb0206d20600809086b3f101069a21008088c3d97806dc0b008088c3d978068019008088c3d97806c203008088c3d97806e6100080a8dae86606cc080080e0e8f011068a1e00809086b3f10106f015008088c3d9780632008088c3d97806d60d00620432b60130066a80d891979cdcdb0280a8e1aedef4db029b012080a8e1aedef4db02070403c3a93307100000000004b571c00000000400000001d3010d80a09ed5e5f3db020582010532be02808080808080d0c2800100c50236f90236d50324950734c3021d0000070403c3a93200070403c3a93000070403c3a93100070403c3a93387030c80d891979cdcdb0203c3a9319e04ffd79ed1a18ba4fdff01d60df3030403c3a930970497030080d891979cdcdb020580808080808080d07f80a8dae8660580808080808080fc7f80e0e8f0110580808080808080f07f809086b3f10105808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f8088c3d978058080808080808082800180a8dae8660580808080808080e07f80e0e8f0110580808080808080888001809086b3f1010580808080808080f47f8088c3d97805808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07f8088c3d9780580808080808080f07f80a8dae866058080808080808084800180e0e8f0110580808080808080fc7f809086b3f10105008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f8088c3d97805808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fe704180008000600000003006400000000000000000000000004e2b1051dc705520000051700051500051300051100050f00050d00050900050700050500050300050100050000050200050400050600050c00050e00051000051200051400051600051800051a00051c000520000522000524db06250000090a070403c3a93200090c070403c3a93000090c070403c3a93100090c070403c3a9338607808080808080988d8101008e078080808080a086ea810100a608a8d60300d201ffd79ed1a18ba4fdff01888287bfaea780c38001da01ffd79ed1a18ba4fdff01a0e5a9f7ffcbf2908001ce02ffd79ed1a18ba4fdff01a0e5a9f7ffcbf2908001e50236fd02364f0f80c8ceb40dffffffffffffffffff0100040280a8cfbfdb0402809086b3f1010280c8dba5be080280d0cf97c218
1	-599613336	\\x02	\\x0280a8e1aedef4db02df8404df8404e91c0100
0	-1961706579	\N	\\x028080cdcc86f5db0203060003dfef86b0c8a9efb1af01c4f50393e286b0c8a9eeb1af019fee03c5f686b0c8e9efb1af01df84040501100109010601030104
\.


--
-- Data for Name: expiring; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.expiring (turn, last_event_at, n) FROM stdin;
\.


--
-- Data for Name: expiring_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.expiring_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-435477266	\\x020000010680d8b8eaaef5db0200010680d8eb9d2800010680d8eb9d28000106ff8fc0ac6200010680c097e8b20100010680d8eb9d2800010680d8eb9d2800010680d8eb9d2800010680d8eb9d28000408010880d8eb9d28000108ff8fc0ac6200010880c097e8b20100010880d8eb9d2800010880d8eb9d2800010880d8eb9d2800010880d8eb9d2800010880d8eb9d28000108ff8fc0ac6200010880c097e8b201000400010080d8eb9d2800
3	0	-604402087	\\x020000010080b8a2bfd3fbdb0200
4	0	-564082982	\\x020000010080908eddfbfbdb0200010080d8eb9d2800010080d8eb9d28000100ff8fc0ac6200010080c097e8b20100010080d8eb9d2800010080d8eb9d2800010080d8eb9d28000402010280d8eb9d2800010280d8eb9d28000102ff8fc0ac6200010280c097e8b20100010280d8eb9d2800010280d8eb9d2800010280d8eb9d2800010280d8eb9d2800010280d8eb9d28000102ff8fc0ac62000404010480c097e8b20100
5	0	774793495	\\x02ffff0302
\.


--
-- Data for Name: expiring_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.expiring_aim_state (batch, checksum, key, body) FROM stdin;
1	-1350738702	\\x00	\\x0180c8f7d9b9eedb0205140000
1	-1598252374	\\x08	\\x018080d791ffeadb0205140000
1	1762398848	\\x04	\\x0180a8e1aedef4db0205140000
1	1049977753	\\x02	\\x0180b8ac84ccf1db0205140000
1	1848919561	\\x06	\\x018080cdcc86f5db0205020000
0	-860292390	\N	\\x028080cdcc86f5db02020a0005dfef86b0c8a9efb1af0128f78a87b0c8a9f1b1af012893e286b0c8a9eeb1af0128c5f686b0c8e9efb1af0128f9e886b0c8e9eeb1af012800
\.


--
-- Data for Name: global; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.global (last_event_at, n) FROM stdin;
\.


--
-- Data for Name: global_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.global_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-1141677723	\\x0200000180d8b8eaaef5db02000180b0d7bb50000180b0d7bb50000180b0d7bb50000180b0d7bb500001ffb7d48e3a000180988386db01000180b0d7bb50000180b0d7bb50000180b0d7bb5000
4	0	418813941	\\x0200000c010580d891979cdcdb02000c010580d8eb9d28000c010580d0eeca3e000c010580e0e8f011000c010580d8eb9d28000c01058088c3d978000c010580b0d7bb50000c010580f882ad16000c010580e0e8f011000c010580b0d7bb50000c01058088c3d978000c010580d8eb9d28000c010580b0d7bb50000c010580d8eb9d28000c010580b0d7bb50000c010580d8eb9d28000c010580d0eeca3e000c010580e0e8f011000c010580d8eb9d28000c01058088c3d978000c010580b0d7bb50000c010580f882ad16000c010580e0e8f011000c010580b0d7bb50000c01058088c3d978000c010580d8eb9d28000c010580b0d7bb50000c010580d8eb9d28000c010580b0d7bb50000c010580d8eb9d28000c010580d0eeca3e000c010580e0e8f011000c010580d8eb9d28000c01058088c3d978000c010580b0d7bb50000c010580f882ad16000c010580e0e8f011000c010580b0d7bb50000c01058088c3d978000c010580d8eb9d28000c010580b0d7bb50000c010580d8eb9d28000c010580b0d7bb50000c010580d8eb9d28000c010580d0eeca3e000c010580e0e8f011000c010580d8eb9d28000c01058088c3d978000c010580b0d7bb50000c010580f882ad16000c010580e0e8f011000c010580b0d7bb50000c01058088c3d978000c010580d8eb9d28000c010580d8eb9d28000c010580b0d7bb50000c010580b0d7bb50000c010580b0d7bb50000c010580f882ad16000c010580b8d48e3a000c010580e0aef7a001000c010580b0d7bb50000c010580b0d7bb50000c010580b0d7bb5000
5	0	2134841138	\\x0200000180b8a2bfd3fbdb0200
6	0	-1297172659	\\x0200000180e8f9faa3fcdb020001ffb7d48e3a000180988386db01000180b0d7bb50000180b0d7bb50000180b0d7bb50000180b0d7bb50000180b0d7bb500001ffb7d48e3a00
\.


--
-- Data for Name: global_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.global_aim_state (batch, checksum, key, body) FROM stdin;
1	892452832	\\x	\\x018080cdcc86f5db020000
0	-314645096	\N	\\x028080cdcc86f5db0202020001a5c688a1c89ca7f9cb012000
\.


--
-- Data for Name: matrices; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.matrices (name, plain) FROM stdin;
typed	SELECT label, id, raw, mood, wide > 0, span * 0, max(ts), count(*) FROM history\n               GROUP BY 1, 2, 3, 4, 5, 6
cubed	SELECT k, label, max(ts), count(*) FROM history GROUP BY CUBE (k, label)
global	SELECT max(ts), count(*) FROM history WHERE k > 0
once	SELECT max(ts), count(*) FROM history WHERE seq <= 115
closing	SELECT k, max(ts), count(*) FROM ranked WHERE arrival > total / 9 * 9 GROUP BY k
expiring	SELECT seq / 10 % 5, max(ts), count(*) FROM history WHERE seq / 10 <> 11 GROUP BY seq / 10\n                   HAVING max(ts) > (SELECT max(ts) FROM history) - interval '25 hours 5 min'
\.


--
-- Data for Name: numbers; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.numbers (x) FROM stdin;
\.


--
-- Data for Name: once; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.once (last_event_at, n) FROM stdin;
\.


--
-- Data for Name: once_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.once_aim_log (batch, part, checksum, records) FROM stdin;
2	0	1705382988	\\x0200000180d8b8eaaef5db0201f0ed96bbc8c9270702a201000180d8eb9d2801f095ab9da0c9270702a401000180d8eb9d2801f0bdbffff7c8270702a6010001ff8fc0ac6201f0cdffabdac9270702a801000180c097e8b20101f08de8c3a7c8270702aa01000180d8eb9d2801f0b5fca5ffc7270702ac01000180d8eb9d2801f0dd9088d7c7270702ae01000180d8eb9d2801f085a5eaaec7270702b001000180d8eb9d2801f0adb9cc86c7270702b201000180d8eb9d2801f0d5cdaedec6270702b4010001ff8fc0ac6201f0e58ddbc0c7270702b601000180c097e8b20101f0a5f6f28dc6270702b801000180d8eb9d2801f0cd8ad5e5c5270702ba01000180d8eb9d2801f0f59eb7bdc5270702bc01000180d8eb9d2801f09db39995c5270702be01000180d8eb9d2801f0c5c7fbecc4270702c001000180d8eb9d2801f0eddbddc4c4270702c2010001ff8fc0ac6201f0fd9b8aa7c5270702c401000180c097e8b20101f0bd84a2f4c3270702c601000180d8eb9d2801f0e59884ccc3270702c80100
3	0	1424604711	\\x0200000180b8a2bfd3fbdb0201e0b9cee6a3c3270702ca0100
4	0	1856134347	\\x0200000180908eddfbfbdb0201dee7f1c8fbc2270702cc01000180d8eb9d2801de8f86abd3c2270702ce01000180d8eb9d2801deb79a8dabc2270702d0010001ff8fc0ac6201dec7dab98dc3270702d201000180c097e8b20101de87c3d1dac1270702d401000180d8eb9d2801deafd7b3b2c1270702d601000180d8eb9d2801ded7eb958ac1270702d801000180d8eb9d2801defffff7e1c0270702da01000180d8eb9d2801dea794dab9c0270702dc01000180d8eb9d2801decfa8bc91c0270702de010001ff8fc0ac6201dedfe8e8f3c0270702e001000180c097e8b20101de9fd180c1bf270702e201000180d8eb9d2801dec7e5e298bf270702e401000180d8eb9d2801deeff9c4f0be2707010000
\.


--
-- Data for Name: once_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.once_aim_state (batch, checksum, key, body) FROM stdin;
1	1383871948	\\x	\\x018080cdcc86f5db020b810c09fefbb38edbe227070980d891979cdcdb020209fea3c8f0b2e227070980b0fdb4c4dcdb020409fecbdcd28ae22707098088e9d2ecdcdb020609fef3f0b4e2e127070980e0d4f094dddb020809fe9b8597bae127070980b8c08ebddddb020a09fec399f991e12707098090acace5dddb020c09fed3d9a5f4e12707098080ecff82dddb020e09fe93c2bdc1e027070980c083e8b5dedb021009febbd69f99e02707098098ef85dededb021209fee3ea81f1df27070980f0daa386dfdb021409fe8bffe3c8df27070980c8c6c1aedfdb021609feb393c6a0df27070980a0b2dfd6dfdb021809fedba7a8f8de27070980f89dfdfedfdb021a09feebe7d4dadf27070980e8ddd09cdfdb021c09feabd0eca7de27070980a8f5b8cfe0db021e09fed3e4ceffdd2707098080e1d6f7e0db022009fefbf8b0d7dd27070980d8ccf49fe1db022209fea38d93afdd27070980b0b892c8e1db022409fecba1f586dd2707098088a4b0f0e1db022609fef3b5d7dedc27070980e08fce98e2db022809fe83f683c1dd27070980d0cfa1b6e1db022a09fec3de9b8edc2707098090e789e9e2db022c09feebf2fde5db27070980e8d2a791e3db022e09fe9387e0bddb27070980c0bec5b9e3db023009febb9bc295db2707098098aae3e1e3db023209fee3afa4edda27070980f095818ae4db023409fe8bc486c5da27070980c8819fb2e4db023609fe9b84b3a7db27070980b8c1f2cfe3db023809fedbeccaf4d927070980f8d8da82e5db023a09fe8381adccd927070980d0c4f8aae5db023c09feab958fa4d927070980a8b096d3e5db023e09fed3a9f1fbd827070980809cb4fbe5db024009fefbbdd3d3d827070980d887d2a3e6db024209fea3d2b5abd827070980b0f3efcbe6db024409feb392e28dd927070980a0b3c3e9e5db024609fef3faf9dad727070980e0caab9ce7db024809fe9b8fdcb2d727070980b8b6c9c4e7db024a09fec3a3be8ad72707098090a2e7ece7db024c09feebb7a0e2d627070980e88d8595e8db024e09fe93cc82bad627070980c0f9a2bde8db025009febbe0e491d62707098098e5c0e5e8db025209fecba091f4d62707098088a59483e8db025409fe8b89a9c1d527070980c8bcfcb5e9db025609feb39d8b99d527070980a0a89adee9db025809fedbb1edf0d427070980f893b886eadb025a09fe83c6cfc8d427070980d0ffd5aeeadb025c09feabdab1a0d427070980a8ebf3d6eadb025e09fed3ee93f8d32707098080d791ffeadb026009fee3aec0dad427070980f096e59ceadb026209fea397d8a7d327070980b0aecdcfebdb026409fecbabbaffd227070980889aebf7ebdb026609fef3bf9cd7d227070980e08589a0ecdb026809fe9bd4feaed227070980b8f1a6c8ecdb026a09fec3e8e086d22707098090ddc4f0ecdb026c09feebfcc2ded127070980e8c8e298eddb026e09fefbbcefc0d227070980d888b6b6ecdb027009febba5878ed12707098098a09ee9eddb027209fee3b9e9e5d027070980f08bbc91eedb027409fe8bcecbbdd027070980c8f7d9b9eedb027609feb3e2ad95d027070980a0e3f7e1eedb027809fedbf68fedcf27070980f8ce958aefdb027a09fe838bf2c4cf27070980d0bab3b2efdb027c09fe93cb9ea7d027070980c0fa86d0eedb027e09fed3b3b6f4ce27070a808092ef82f0db02800109fefbc798ccce27070a80d8fd8cabf0db02820109fea3dcfaa3ce27070a80b0e9aad3f0db02840109fecbf0dcfbcd27070a8088d5c8fbf0db02860109fef384bfd3cd27070a80e0c0e6a3f1db02880109fe9b99a1abcd27070a80b8ac84ccf1db028a0109feabd9cd8dce27070a80a8ecd7e9f0db028c0109feebc1e5dacc27070a80e883c09cf2db028e0109fe93d6c7b2cc27070a80c0efddc4f2db02900109febbeaa98acc27070a8098dbfbecf2db02920109fee3fe8be2cb27070a80f0c69995f3db02940109fe8b93eeb9cb27070a80c8b2b7bdf3db02960109feb3a7d091cb27070a80a09ed5e5f3db02980109fec3e7fcf3cb27070a8090dea883f3db029a0109fe83d094c1ca27070a80d0f590b6f4db029c0109feabe4f698ca27070a80a8e1aedef4db029e0109fed3f8d8f0c927070a8080cdcc86f5db02a00115a0010000
0	-586585174	\N	\\x028080cdcc86f5db0202020001a5c688a1c89ca7f9cb01882a00
\.


--
-- Data for Name: plans; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.plans (k, plan) FROM stdin;
0	plan 0
1	plan 1
2	plan 2
3	plan 3
\.


--
-- Data for Name: progress; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.progress (sent) FROM stdin;
120
\.


--
-- Data for Name: queued; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.queued (label, last_event_at, total, latest) FROM stdin;
\.


--
-- Data for Name: queued_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.queued_aim_log (batch, part, checksum, records) FROM stdin;
\.


--
-- Data for Name: queued_aim_queue; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.queued_aim_queue (subqueue, sort_time, number, queued_at, events, checksum, body) FROM stdin;
0	-infinity	6	2027-01-01 07:19:23.146187+00	20	-1616533144	\\x01010000000000060010050c050506423f08073f093f0002013f01510702b7d576a7160001010130081f399b1438a100000202bc2734303030303030303030303030303030303030303030303030302e31323508c01bffffffffffff083fe80000000000001d31206d6f6e2031206461792030303a30313a323101fd1431323a30303a30302b30300cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d01520702b7d6b8848c00010001f008616c0cce733e00000206bd233530303030303030303030303030303030303030303030303030084008000000000000083ff0000000000000183220646179732030303a30313a323201041431323a30303a30302b30310cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e01530702b7d7fa62020001010115082a774dc994b2000002020d2736303030303030303030303030303030303030303030303030302e31323508bff1ffffffffffff083ff40000000000001e31206d6f6e203320646179732030303a30313a3233010b1431323a30303a30302b30320cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10e746972656401540702b7d4e799fe000100013a086ca9bf83cf4f000002060e23373030303030303030303030303030303030303030303030303008c03fffffffffffff083ff8000000000000183420646179732030303a30313a323401121431323a30303a30302b30330cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d01550702b7da7e1cee00010101fa0835b5007ef0c3000002015e2738303030303030303030303030303030303030303030303030302e31323508400c000000000000083ffc0000000000001731206d6f6e2030303a30313a323501fa1431323a30303a30302b30340cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d6b65656e01560702b7dbbffa64000100011f0877e772392b60000002055f23393030303030303030303030303030303030303030303030303008bff5ffffffffffff0840000000000000001731206461792030303a30313a323601011431323a30303a30302b30350cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00e746972656401570702b7dd01d7da00010101440840f2b3344cd400000200af283130303030303030303030303030303030303030303030303030302e313235083fd80000000000000840020000000000001e31206d6f6e203220646179732030303a30313a323701081431323a30303a30302b30360cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d01580702b7de43b55000010001040809fdf42f6e4800000204b00a30084010000000000000084004000000000000183320646179732030303a30313a3238010f1431323a30303a30302b30370cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e01590702b7df8592c60001010129084c3065e9a8e5000001002731303030303030303030303030303030303030303030303030302e31323508bff9ffffffffffff0840060000000000001e31206d6f6e203420646179732030303a30313a323901f71431323a30303a30302b30380cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10e7469726564015a0702b7e0c7703c000100014e08153ba6e4ca590000020401233230303030303030303030303030303030303030303030303030083fec0000000000000840080000000000001130303a30313a333001fe1431323a30303a30302b30300cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d015b0702b7ddb4a838000101010e08576e189f04f600000208022733303030303030303030303030303030303030303030303030302e31323508401200000000000001001d31206d6f6e2031206461792030303a30313a333101051431323a30303a30302b30310cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10d6b65656e015c0702b7e34b2b280001000133082079599a266a000002035223343030303030303030303030303030303030303030303030303008bffdffffffffffff083fd0000000000000183220646179732030303a30313a3332010c1431323a30303a30302b30320cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00e7469726564015d0702b7e48d089e00010101f30862abcb54610700000207532735303030303030303030303030303030303030303030303030302e313235083ff6000000000000083fe00000000000001e31206d6f6e203320646179732030303a30313a333301f41431323a30303a30302b30330cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d015e0702b7e5cee6140001000118082bb70c4f827b00000202a3233630303030303030303030303030303030303030303030303030084014000000000000083fe8000000000000183420646179732030303a30313a333401fb1431323a30303a30302b30340cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e015f0702b7e710c38a000101013d086de97e09bd1800000206a42737303030303030303030303030303030303030303030303030302e31323508c003ffffffffffff083ff00000000000001731206d6f6e2030303a30313a333501021431323a30303a30302b30350cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10e746972656401600702b7e852a10000010001fd0836f4bf04de8c00000201f4233830303030303030303030303030303030303030303030303030083ffe000000000000083ff40000000000001731206461792030303a30313a333601091431323a30303a30302b30360cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d01610702b7e9947e76000101012201000205f52739303030303030303030303030303030303030303030303030302e313235084016000000000000083ff80000000000001e31206d6f6e203220646179732030303a30313a333701101431323a30303a30302b30370cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d6b65656e01620702b7e681b672000100014708423271ba3a9d00000201452431303030303030303030303030303030303030303030303030303008c00bffffffffffff083ffc000000000000183320646179732030303a30313a333801f81431323a30303a30302b30380cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00e746972656401630702b7ec1839620001010107080b3db2b55c1100000205460e302e3132350840030000000000000840000000000000001e31206d6f6e203420646179732030303a30313a333901ff1431323a30303a30302b30300cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d01640702b7ed5a16d8000100012c084d70246f96ae00000200962331303030303030303030303030303030303030303030303030300840180000000000000840020000000000001130303a30313a343001061431323a30303a30302b30310cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e
0	-infinity	7	2027-01-01 07:19:23.419569+00	1	823216438	\\x01010000000000060010050c050506423f08073f093f0002013f01650702b7ee9bf44e00010101ec08167b656ab82200000204972732303030303030303030303030303030303030303030303030302e31323508c017ffffffffffff0840040000000000001d31206d6f6e2031206461792030303a30313a3431010d1431323a30303a30302b30320cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10e7469726564
0	-infinity	8	2027-01-01 07:19:23.542734+00	19	-148199371	\\x01010000000000060010050c050506423f08073f093f0002013f01660702b7efddd1c400010001110858add724f2bf0000020898233330303030303030303030303030303030303030303030303030084007000000000000084006000000000000183220646179732030303a30313a343201f51431323a30303a30302b30330cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d01670702b7f11faf3a00010101360821b91820143300000203e82734303030303030303030303030303030303030303030303030302e31323508401a0000000000000840080000000000001e31206d6f6e203320646179732030303a30313a343301fc1431323a30303a30302b30340cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10d6b65656e01680702b7f2618cb000010001f60863eb89da4ed000000207e923353030303030303030303030303030303030303030303030303008c02fffffffffffff0100183420646179732030303a30313a343401031431323a30303a30302b30350cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00e746972656401690702b7ef4ec4ac000101011b082cf6cad5704400000203392736303030303030303030303030303030303030303030303030302e31323508400b000000000000083fd00000000000001731206d6f6e2030303a30313a3435010a1431323a30303a30302b30360cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d016a0702b7f4e5479c0001000140086f293c8faae1000002073a23373030303030303030303030303030303030303030303030303008bff4ffffffffffff083fe00000000000001731206461792030303a30313a343601111431323a30303a30302b30370cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e016b0702b7f627251200010101000838347d8acc55000002028a2738303030303030303030303030303030303030303030303030302e313235083fd0000000000000083fe80000000000001e31206d6f6e203220646179732030303a30313a343701f91431323a30303a30302b30380cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10e7469726564016c0702b7f7690288000100012508013fbe85edc9000002068b23393030303030303030303030303030303030303030303030303008400f000000000000083ff0000000000000183320646179732030303a30313a343801001431323a30303a30302b30300cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d016d0702b7f8aadffe000101014a0843723040286600000201db283130303030303030303030303030303030303030303030303030302e31323508bff8ffffffffffff083ff40000000000001e31206d6f6e203420646179732030303a30313a343901071431323a30303a30302b30310cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d6b65656e016e0702b7f9ecbd74000100010a080c7d713b49da00000205dc0a30083fe8000000000000083ff80000000000001130303a30313a3530010e1431323a30303a30302b30320cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00e7469726564016f0702b7fb2e9aea000101012f084eafe2f58477000002012c2731303030303030303030303030303030303030303030303030302e313235084011800000000000083ffc0000000000001d31206d6f6e2031206461792030303a30313a353101f61431323a30303a30302b30330cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d01700702b7f81bd2e600010001ef0817bb23f0a5eb000002052d23323030303030303030303030303030303030303030303030303008bffcffffffffffff084000000000000000183220646179732030303a30313a353201fd1431323a30303a30302b30340cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e01710702b7fdb255d600010101140859ed95aae0880000017d2733303030303030303030303030303030303030303030303030302e313235083ff40000000000000840020000000000001e31206d6f6e203320646179732030303a30313a353301041431323a30303a30302b30350cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10e746972656401720702b7fef4334c00010001390822f8d6a601fc000002047e233430303030303030303030303030303030303030303030303030084013800000000000084004000000000000183420646179732030303a30313a3534010b1431323a30303a30302b30360cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d01730702b8003610c200010101f908652b48603c99000002087f2735303030303030303030303030303030303030303030303030302e31323508c001ffffffffffff0840060000000000001731206d6f6e2030303a30313a353501121431323a30303a30302b30370cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10d6b65656e01740702b80177ee38000100011e082e36895b5e0d00000203cf233630303030303030303030303030303030303030303030303030083ffc0000000000000840080000000000001731206461792030303a30313a353601fa1431323a30303a30302b30380cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00e746972656401750702b802b9cbae0001010143087068fb1598aa00000207d02737303030303030303030303030303030303030303030303030302e31323508401580000000000001001e31206d6f6e203220646179732030303a30313a353701011431323a30303a30302b30300cc3a93119c4ca4238a0b923820dcc509a6f75849b0b00f10d63616c6d01760702b803fba92400010001030839743c10ba1e000002032023383030303030303030303030303030303030303030303030303008c009ffffffffffff083fd0000000000000183320646179732030303a30313a353801081431323a30303a30302b30310cc3a93219cfcd208495d565ef66e7dff9f98764da0b00f00d6b65656e01770702b800e8e120000101012808027f7d0bdb9200000207212739303030303030303030303030303030303030303030303030302e313235084002000000000000083fe00000000000001e31206d6f6e203420646179732030303a30313a3539010f1431323a30303a30302b30320cc3a93319c4ca4238a0b923820dcc509a6f75849b0b00f10e746972656401780702b8067f6410000100014d0844b1eec6162f000002027124313030303030303030303030303030303030303030303030303030084017800000000000083fe80000000000001130303a30323a303001f71431323a30303a30302b30330cc3a93019cfcd208495d565ef66e7dff9f98764da0b00f00d63616c6d
\.


--
-- Data for Name: queued_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.queued_aim_state (batch, checksum, key, body) FROM stdin;
1	-642151531	\\x03c3a932	\\x0180d0f590b6f4db020b0a000100060000000003c00f0d80d0f590b6f4db020463616c6d0000
1	1993842923	\\x03c3a933	\\x0180a8e1aedef4db020b18000800060000000303ac00000000000000000000000213880f0d80a8e1aedef4db02046b65656e0000
1	313725714	\\x03c3a930	\\x018080cdcc86f5db020b0a000100060000000004060f0e8080cdcc86f5db020574697265640000
1	-317001414	\\x03c3a931	\\x018090dea883f3db020b18000800060000000303d400000000000000000000000213880f0e8090dea883f3db020574697265640000
0	1466958552	\N	\\x028080cdcc86f5db0202080004a49d889bebf0ef87b80174d7a0889beb90f087b80182018aa4889bebb0f087b80174bda7889bebd0f087b801820100
\.


--
-- Data for Name: states; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.states (function, over, state) FROM stdin;
approx_count_distinct	lifetime	approx_count_distinct(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020be902000007e402024ec14106ab9bc106e22602097d07410c1431440ec997031174fc0112a60b8414bc9c03153ace4115b1884318245481182a40811c5f1d011f1389031fa2ce0121c39642260c458127ea14812aaa74c42bc155042bc5a8c12db27f41350d56413bc8b18145fa5e41469fc40247586c4249dcdf8254c9d9415602b50156206702566b52c957e4d40459203cc15bd8d1815c9cb4015da0000166c91a817215038472d391037770674479260344799436c27c61ffc17ea6a4827f6a908181ffb9c185fd9e818695044188abc941898634428ef806c1961fc2039abdc4819b77ee839d9e5a439db347c19f718202a5058681a5822607a631d7c1aa65d742ab0db841b23616c1b2d7d704ba56da04bb1d5341c408a104c428bf86c8ab3a01c9b34ac1ceb87041d2eac783d4560903d5f65f81daba8a01e1eaac42e21f2b02e533d081e81e28c1e8b50502eaa99441eba3e941ed198dc2f100a582f73b1183f8b4ce43fe8014020000
approx_count_distinct	tumbling 1 day	approx_count_distinct(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b28000007242db27f417215038472d391037ea6a4827f6a90819d9e5a43bb1d5341f8b4ce43fe8014020000
approx_count_distinct	tumbling 1 week from 2024-01-14	approx_count_distinct(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b640000076006e22602182454812bc155042db27f4149dcdf825602b50157e4d4047215038472d391037ea6a4827f6a908188abc941961fc2039d9e5a43ab0db841ba56da04bb1d5341d2eac783d4560903e533d081e81e28c1f100a582f8b4ce43fe8014020000
approx_count_distinct	tumbling 1 month	approx_count_distinct(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b28000007242db27f417215038472d391037ea6a4827f6a90819d9e5a43bb1d5341f8b4ce43fe8014020000
approx_count_distinct	stepwise 36 hours step 12 hours	approx_count_distinct(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020b5b0080b0c8afb1fcdb02072006e2260257e4d40472d39103ab0db841ba56da04d2eac783d4560903e81e28c180c0ddeec102071c2db27f41721503847ea6a4829d9e5a43bb1d5341f8b4ce43fe80140280c0ddeec10207047f6a90810000
approx_count_distinct	sliding 30 hours	approx_count_distinct(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020bc9020080b8a2bfd3fbdb0205d7d0d3a8fbfd9ee0d30180a8cfbfdb0405c99cd196ceedd2e1c401ffefb4aa9203058bccffc2c7e3a3f2a90180d8eb9d2805ede984a9cefe92a98b0180e8f1d0990205dbd1fb8499a5d6e28901ffb79a95c90105e792bddcf89c9c955affb79a95c90105d1bcecfebfbdfba957ffafd7bb50059be6cc8ce3d297cc35809086b3f10105b3eae6ccedc7ebe12fffb79a95c90105e989bb84ea9aadff1d80a8cfbfdb0405cd88f7fceeec98cb0effd7eb9d2805e7ebf8daedf9f5ff02ffe7f1d099020584879da28f8793e20dff9fc6dfd30205f4fa9eddaaa9aaa43080d8e0f49c04059cf8f2f58dd9bfb25bffefeea383020598a0bbb2c481eae4af0180c097e8b20105cccf878db4e18195e401ffafd7bb50058e84a180bbc3c8d3e50180d8b1a4b70105c4a5eaf5a9a6d2a6fd0180c097e8b20105ee8fdcf4aea9c8eafe010000
approx_count_distinct	last 5 events	approx_count_distinct(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020b53f0018080898e9d80dc0205c4a5eaf5a9a6d2a6fd0180e0e8f01105c99cd196ceedd2e1c40180d8eb9d2805e7ebf8daedf9f5ff0280d8eb9d2805cd88f7fceeec98cb0e80b0d7bb5005ee8fdcf4aea9c8eafe010000
approx_count_distinct	tumbling 6 events	approx_count_distinct(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b1c0c0007182db27f417ea6a4827f6a90819d9e5a43f8b4ce43fe8014020000
approx_count_distinct	sliding 30 hours delay 20 hours	approx_count_distinct(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020baf040080a0d9b2e9f8db0205f793bacecde3fdeaf20180b89a95c90105b7cfe391b3a39bd4ee0180e0aef7a00105d7d0d3a8fbfd9ee0d30180a8cfbfdb0405c99cd196ceedd2e1c401ffefb4aa9203058bccffc2c7e3a3f2a90180d8eb9d2805ede984a9cefe92a98b0180e8f1d0990205dbd1fb8499a5d6e28901ffb7d5f2cc060591bbbd82ccf1e2d46e80b0d7bb5005c1ecc2838fc1dacc6c80d0e3a1b30405e792bddcf89c9c955affb79a95c90105d1bcecfebfbdfba957ffafd7bb50059be6cc8ce3d297cc35809086b3f10105b3eae6ccedc7ebe12fffb79a95c90105e989bb84ea9aadff1d80a8cfbfdb0405cd88f7fceeec98cb0effd7eb9d2805e7ebf8daedf9f5ff02fff7b2e18e0905cec1cdc7adfdcdab0d8090c190f5060584879da28f8793e20dffdfe9d4a40605f48ac4fe8682cebc2980c0a3f5d00305f4fa9eddaaa9aaa430ffe7f1d0990205cab1dc80e095cbc34380c097e8b2010588e8d0baafc1aac1578080bbdd8305059cf8f2f58dd9bfb25bff9fc7c3e60805ce83a8ddca9baffa8b0180f882ad1605a6fec4be8284e29f8d018080f5d6f40305faf7f49b8de5efdc9301ffdfaef7a00105f6dac8ccd6ccda82ac0180988f93f9030598a0bbb2c481eae4af01ffc7e6cec90405c4bf9afec7b99ea0b201ffb79a95c90105bca5cc90deaa8dc9cd0180c098ccc50705cccf878db4e18195e401ffafd7bb50058e84a180bbc3c8d3e50180d8b1a4b70105c4a5eaf5a9a6d2a6fd0180c097e8b20105ee8fdcf4aea9c8eafe010000
approx_count_distinct	tumbling 1 day delay 2 days	approx_count_distinct(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020bbf010080f0afe3ebf4db02074406ab9bc10c14314414bc9c0321c3964245fa5e41469fc4025620670259203cc15da0000166c91a818695044189863442a5822607c8ab3a01c9b34ac1e8b50502eaa994418080bbdd8305073c06e22602182454812bc1550449dcdf825602b50157e4d40488abc941961fc203ab0db841ba56da04d2eac783d4560903e533d081e81e28c1f100a58280f09df4e80407242db27f417215038472d391037ea6a4827f6a90819d9e5a43bb1d5341f8b4ce43fe8014020000
approx_count_distinct	session 10 hours	approx_count_distinct(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020be902000007e402024ec14106ab9bc106e22602097d07410c1431440ec997031174fc0112a60b8414bc9c03153ace4115b1884318245481182a40811c5f1d011f1389031fa2ce0121c39642260c458127ea14812aaa74c42bc155042bc5a8c12db27f41350d56413bc8b18145fa5e41469fc40247586c4249dcdf8254c9d9415602b50156206702566b52c957e4d40459203cc15bd8d1815c9cb4015da0000166c91a817215038472d391037770674479260344799436c27c61ffc17ea6a4827f6a908181ffb9c185fd9e818695044188abc941898634428ef806c1961fc2039abdc4819b77ee839d9e5a439db347c19f718202a5058681a5822607a631d7c1aa65d742ab0db841b23616c1b2d7d704ba56da04bb1d5341c408a104c428bf86c8ab3a01c9b34ac1ceb87041d2eac783d4560903d5f65f81daba8a01e1eaac42e21f2b02e533d081e81e28c1e8b50502eaa99441eba3e941ed198dc2f100a582f73b1183f8b4ce43fe8014020a80d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
avg	lifetime	avg(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002054205f0010000
avg	tumbling 1 day	avg(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c05120000
avg	tumbling 1 week from 2024-01-14	avg(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002011a05300000
avg	tumbling 1 month	avg(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c05120000
avg	stepwise 36 hours step 12 hours	avg(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3c80b0c8afb1fcdb02070a0001000000000002006280c0ddeec102070c0002000000000002005a138880c0ddeec102070c0002000000000002000609c4131a80b0c8afb1fcdb02051080c0ddeec102050e80c0ddeec10205020000
avg	sliding 30 hours	avg(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c4138f0180b8a2bfd3fbdb02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
avg	last 5 events	avg(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c413268080898e9d80dc02050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
avg	tumbling 6 events	avg(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0a00010000000000020054050c090c0d0c0000
avg	half-life 12 hours	avg(numeric);half-life 12 hours;Europe/Zurich;0180c0a0f6cf81dc0206ffbfdf89b0fea3fdff01faba92b4b4fcd5e080010effbfdf89b0fea3fdff01aa94c19db49987a780010000
avg	sliding 30 hours delay 20 hours	avg(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30480e8be9da0f7db02070c000200000000000200011d4c80f882ad16070c00020000000000020014138880e0e8f011070a0001000000000002000c80d8eb9d280708000000000000000280d8eb9d28070c0002000000000002000a09c480b0d7bb50070c00020000000000020008138880d8eb9d28070c000200000000000200121d4c80d8eb9d28070c000200000000000200061d4c80f882ad16070c0002000000000002000309c480e0e8f011070a0001000000000002001180d8eb9d28070a0001000000000002000580d8eb9d28070c0002000000000002000f09c480b0d7bb50070c0002000000000002000d138880d8eb9d28070c00020000000000020001138880d8eb9d28070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c413f10180e8be9da0f7db02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
avg	tumbling 1 day delay 2 days	avg(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020f3c80f0afe3ebf4db02070a000100000000000200b48080bbdd8305070c000200000000000200b609c480f09df4e804070c000200000000000200631d4c131a80f0afe3ebf4db0205228080bbdd8305051e80f09df4e80405120000
avg	session 10 hours	avg(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002054205f0010a80d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
count	lifetime	count(any);lifetime;Europe/Zurich;0180c0a0f6cf81dc0205f0010000
count	tumbling 1 day	count(any);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc0205120000
count	tumbling 1 week from 2024-01-14	count(any);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc0205300000
count	tumbling 1 month	count(any);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc0205120000
count	stepwise 36 hours step 12 hours	count(any);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020b1a80b0c8afb1fcdb02051080c0ddeec102050e80c0ddeec10205020000
count	sliding 30 hours	count(any);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020b8f0180b8a2bfd3fbdb02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
count	last 5 events	count(any);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020b268080898e9d80dc02050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
count	tumbling 6 events	count(any);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc02050c090c0000
count	half-life 12 hours	count(any);half-life 12 hours;Europe/Zurich;0180c0a0f6cf81dc0206ffbfdf89b0fea3fdff01aa94c19db49987a780010000
count	sliding 30 hours delay 20 hours	count(any);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020bf10180e8be9da0f7db02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
count	tumbling 1 day delay 2 days	count(any);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020b1a80f0afe3ebf4db0205228080bbdd8305051e80f09df4e80405120000
count	session 10 hours	count(any);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc0205f0010a80d891979cdcdb0280c0a0f6cf81dc020b13ffffffffffffffff7fffffffffffffffffff010000
first	lifetime	first(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b1480d891979cdcdb020002000000000002000a09c40000
first	tumbling 1 day	first(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b1280a8d7e9e5fedb02000100000000000200030000
first	tumbling 1 week from 2024-01-14	first(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b12808088aa8afadb02000100000000000200050000
first	tumbling 1 month	first(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b1280a8d7e9e5fedb02000100000000000200030000
first	stepwise 36 hours step 12 hours	first(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f5680b0c8afb1fcdb02071480c0e598ccfcdb020002000000000002001409c480c0ddeec102071480d8aea5b6ffdb020002000000000002000109c480c0ddeec102071480c0a0f6cf81dc020002000000000002000609c40000
first	sliding 30 hours	first(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020f930480b8a2bfd3fbdb02071480b8a2bfd3fbdb020002000000000002000b1d4c80f882ad16071480b0a5ece9fbdb020002000000000002000809c480e0e8f011071280908eddfbfbdb020001000000000002001680d8eb9d28071280e8f9faa3fcdb020001000000000002000a80d8eb9d28071480c0e598ccfcdb020002000000000002001409c480b0d7bb50071480f0bcd49cfddb0200020000000000020012138880d8eb9d28071480c8a8f2c4fddb0200020000000000020006138880d8eb9d28071480a09490edfddb02000200000000000200101d4c80f882ad160714809897bd83fedb020002000000000002000d09c480e0e8f011071480f8ffad95fedb02000200000000000200041d4c80d8eb9d28071280d0ebcbbdfedb020001000000000002000f80d8eb9d28071280a8d7e9e5fedb020001000000000002000380b0d7bb50071480d8aea5b6ffdb020002000000000002000109c480d8eb9d28071480b09ac3deffdb020002000000000002000b138880d8eb9d280714808886e18680dc02000200000000000200151d4c80f882ad1607148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
first	last 5 events	first(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f86018080898e9d80dc0207148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
first	tumbling 6 events	first(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b14808886e18680dc02000200000000000200151d4c050c0000
first	sliding 30 hours delay 20 hours	first(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020f830780e8be9da0f7db02071480e8be9da0f7db02000200000000000200011d4c80f882ad16071480e0c1cab6f7db0200020000000000020014138880e0e8f011071280c0aabbc8f7db020001000000000002000c80d8eb9d280710809896d9f0f7db02000000000000000280d8eb9d28071480f081f798f8db020002000000000002000a09c480b0d7bb50071480a0d9b2e9f8db0200020000000000020008138880d8eb9d28071480f8c4d091f9db02000200000000000200121d4c80d8eb9d28071480d0b0eeb9f9db02000200000000000200061d4c80f882ad16071480c8b39bd0f9db020002000000000002000309c480e0e8f011071280a89c8ce2f9db020001000000000002001180d8eb9d280712808088aa8afadb020001000000000002000580d8eb9d28071480d8f3c7b2fadb020002000000000002000f09c480b0d7bb5007148088cb8383fbdb020002000000000002000d138880d8eb9d28071480e0b6a1abfbdb0200020000000000020001138880d8eb9d28071480b8a2bfd3fbdb020002000000000002000b1d4c80f882ad16071480b0a5ece9fbdb020002000000000002000809c480e0e8f011071280908eddfbfbdb020001000000000002001680d8eb9d28071280e8f9faa3fcdb020001000000000002000a80d8eb9d28071480c0e598ccfcdb020002000000000002001409c480b0d7bb50071480f0bcd49cfddb0200020000000000020012138880d8eb9d28071480c8a8f2c4fddb0200020000000000020006138880d8eb9d28071480a09490edfddb02000200000000000200101d4c80f882ad160714809897bd83fedb020002000000000002000d09c480e0e8f011071480f8ffad95fedb02000200000000000200041d4c80d8eb9d28071280d0ebcbbdfedb020001000000000002000f80d8eb9d28071280a8d7e9e5fedb020001000000000002000380b0d7bb50071480d8aea5b6ffdb020002000000000002000109c480d8eb9d28071480b09ac3deffdb020002000000000002000b138880d8eb9d280714808886e18680dc02000200000000000200151d4c80f882ad1607148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
first	tumbling 1 day delay 2 days	first(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020f5080f0afe3ebf4db0207128080cdcc86f5db02000100000000000200138080bbdd83050712808088aa8afadb020001000000000002000580f09df4e804071280a8d7e9e5fedb02000100000000000200030000
first	session 10 hours	first(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020b1480d891979cdcdb020002000000000002000a09c40680d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
last	lifetime	last(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 day	last(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 week from 2024-01-14	last(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 month	last(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	stepwise 36 hours step 12 hours	last(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f5280b0c8afb1fcdb02071280a8d7e9e5fedb020001000000000002000380c0ddeec10207128090c9baff80dc020001000000000002000880c0ddeec102071480c0a0f6cf81dc020002000000000002000609c40000
last	sliding 30 hours	last(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020f930480b8a2bfd3fbdb02071480b8a2bfd3fbdb020002000000000002000b1d4c80f882ad16071480b0a5ece9fbdb020002000000000002000809c480e0e8f011071280908eddfbfbdb020001000000000002001680d8eb9d28071280e8f9faa3fcdb020001000000000002000a80d8eb9d28071480c0e598ccfcdb020002000000000002001409c480b0d7bb50071480f0bcd49cfddb0200020000000000020012138880d8eb9d28071480c8a8f2c4fddb0200020000000000020006138880d8eb9d28071480a09490edfddb02000200000000000200101d4c80f882ad160714809897bd83fedb020002000000000002000d09c480e0e8f011071480f8ffad95fedb02000200000000000200041d4c80d8eb9d28071280d0ebcbbdfedb020001000000000002000f80d8eb9d28071280a8d7e9e5fedb020001000000000002000380b0d7bb50071480d8aea5b6ffdb020002000000000002000109c480d8eb9d28071480b09ac3deffdb020002000000000002000b138880d8eb9d280714808886e18680dc02000200000000000200151d4c80f882ad1607148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
last	last 5 events	last(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f86018080898e9d80dc0207148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 6 events	last(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c4050c0000
last	sliding 30 hours delay 20 hours	last(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020f830780e8be9da0f7db02071480e8be9da0f7db02000200000000000200011d4c80f882ad16071480e0c1cab6f7db0200020000000000020014138880e0e8f011071280c0aabbc8f7db020001000000000002000c80d8eb9d280710809896d9f0f7db02000000000000000280d8eb9d28071480f081f798f8db020002000000000002000a09c480b0d7bb50071480a0d9b2e9f8db0200020000000000020008138880d8eb9d28071480f8c4d091f9db02000200000000000200121d4c80d8eb9d28071480d0b0eeb9f9db02000200000000000200061d4c80f882ad16071480c8b39bd0f9db020002000000000002000309c480e0e8f011071280a89c8ce2f9db020001000000000002001180d8eb9d280712808088aa8afadb020001000000000002000580d8eb9d28071480d8f3c7b2fadb020002000000000002000f09c480b0d7bb5007148088cb8383fbdb020002000000000002000d138880d8eb9d28071480e0b6a1abfbdb0200020000000000020001138880d8eb9d28071480b8a2bfd3fbdb020002000000000002000b1d4c80f882ad16071480b0a5ece9fbdb020002000000000002000809c480e0e8f011071280908eddfbfbdb020001000000000002001680d8eb9d28071280e8f9faa3fcdb020001000000000002000a80d8eb9d28071480c0e598ccfcdb020002000000000002001409c480b0d7bb50071480f0bcd49cfddb0200020000000000020012138880d8eb9d28071480c8a8f2c4fddb0200020000000000020006138880d8eb9d28071480a09490edfddb02000200000000000200101d4c80f882ad160714809897bd83fedb020002000000000002000d09c480e0e8f011071480f8ffad95fedb02000200000000000200041d4c80d8eb9d28071280d0ebcbbdfedb020001000000000002000f80d8eb9d28071280a8d7e9e5fedb020001000000000002000380b0d7bb50071480d8aea5b6ffdb020002000000000002000109c480d8eb9d28071480b09ac3deffdb020002000000000002000b138880d8eb9d280714808886e18680dc02000200000000000200151d4c80f882ad1607148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 day delay 2 days	last(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020f5280f0afe3ebf4db02071280a89c8ce2f9db02000100000000000200118080bbdd8305071280d0ebcbbdfedb020001000000000002000f80f09df4e804071480c0a0f6cf81dc020002000000000002000609c40000
last	session 10 hours	last(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40680d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
max	lifetime	max(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000200160000
max	tumbling 1 day	max(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200151d4c0000
max	tumbling 1 week from 2024-01-14	max(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000200160000
max	tumbling 1 month	max(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200151d4c0000
max	stepwise 36 hours step 12 hours	max(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3e80b0c8afb1fcdb02070c0002000000000002001409c480c0ddeec102070c000200000000000200151d4c80c0ddeec102070c0002000000000002000609c40000
max	sliding 30 hours	max(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
max	last 5 events	max(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
max	tumbling 6 events	max(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200151d4c050c0000
max	sliding 30 hours delay 20 hours	max(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30480e8be9da0f7db02070c000200000000000200011d4c80f882ad16070c00020000000000020014138880e0e8f011070a0001000000000002000c80d8eb9d280708000000000000000280d8eb9d28070c0002000000000002000a09c480b0d7bb50070c00020000000000020008138880d8eb9d28070c000200000000000200121d4c80d8eb9d28070c000200000000000200061d4c80f882ad16070c0002000000000002000309c480e0e8f011070a0001000000000002001180d8eb9d28070a0001000000000002000580d8eb9d28070c0002000000000002000f09c480b0d7bb50070c0002000000000002000d138880d8eb9d28070c00020000000000020001138880d8eb9d28070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
max	tumbling 1 day delay 2 days	max(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020f3c80f0afe3ebf4db02070c0002000000000002001413888080bbdd8305070a0001000000000002001680f09df4e804070c000200000000000200151d4c0000
max	session 10 hours	max(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000200160680d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
min	lifetime	min(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0800000000000000020000
min	tumbling 1 day	min(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000109c40000
min	tumbling 1 week from 2024-01-14	min(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000109c40000
min	tumbling 1 month	min(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000109c40000
min	stepwise 36 hours step 12 hours	min(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3c80b0c8afb1fcdb02070a0001000000000002000380c0ddeec102070c0002000000000002000109c480c0ddeec102070c0002000000000002000609c40000
min	sliding 30 hours	min(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
min	last 5 events	min(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
min	tumbling 6 events	min(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000609c4050c0000
min	sliding 30 hours delay 20 hours	min(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30480e8be9da0f7db02070c000200000000000200011d4c80f882ad16070c00020000000000020014138880e0e8f011070a0001000000000002000c80d8eb9d280708000000000000000280d8eb9d28070c0002000000000002000a09c480b0d7bb50070c00020000000000020008138880d8eb9d28070c000200000000000200121d4c80d8eb9d28070c000200000000000200061d4c80f882ad16070c0002000000000002000309c480e0e8f011070a0001000000000002001180d8eb9d28070a0001000000000002000580d8eb9d28070c0002000000000002000f09c480b0d7bb50070c0002000000000002000d138880d8eb9d28070c00020000000000020001138880d8eb9d28070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
min	tumbling 1 day delay 2 days	min(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020f3a80f0afe3ebf4db02070800000000000000028080bbdd8305070c00020000000000020001138880f09df4e804070c0002000000000002000109c40000
min	session 10 hours	min(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020b0800000000000000020680d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
mode	lifetime	mode(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020bc00a0000070c00020000000000020004138800070a00010000000000020002000902070c000200000000000200081388000902070c0002000000000002000f09c400070c00020000000000020003138800070c000200000000000200141d4c000902070c0002000000000002000b1d4c00070c0002000000000002001309c400070a0001000000000002000b000902070c000200000000000200091d4c00070c000200000000000200131d4c00070c00020000000000020005138800070a0001000000000002000d00070c0002000000000002000f138800070c000200000000000200021d4c00070c000200000000000200111388000902070c00020000000000020012138800070a0001ffff0000000209c400070a00010000000000020009000902070c000200000000000200061388000902070c0002000000000002000b138800070c000200000000000200081d4c00070c0002000000000002000e09c4000902070c000200000000000200121d4c000902070a0001000000000002001100070c0002000000000002000a1d4c000902070c000200000000000200041d4c000902070c0002000000000002001409c400070c000200000000000200071d4c00070c00020000000000020013138800070a0001000000000002000400070c0002000000000002000a1388000902070a00010000000000020016000902070c000200000000000200101d4c00070c0002000000000002000d1d4c00070c0002000000000002000509c400070c00020000000000020010138800070c0002000000000002000c1d4c000902070a0001000000000002000a00070c000200000000000200111d4c000902070a00010000000000020008000902070a0001000000000002001400070c00020000000000020015138800070a0001000000000002000c000902070a0001000000000002000f00070a0001000000000002001200070a0001000000000002000700070c0002000000000002000c09c400070c0002000000000002000209c400070a00010000000000020015000902070c0002000000000002000a09c400070c00020000000000020007138800070c0002000000000002001509c4000902070c0002000000000002000809c400070a0001ffff000000021d4c00070c0002000000000002000f1d4c00070c000200000000000200051d4c00070a0001ffff000000021388000902070c0002000000000002000309c400070a0001000000000002001000070c0002000000000002000409c400070c0002000000000002001009c4000902070c0002000000000002000d138800070c000200000000000200021388000902070c000200000000000200151d4c00070c000200000000000200031d4c00070a0001000000000002000100070c000200000000000200011d4c000902070c00020000000000020014138800070a0001000000000002000e000902070c00020000000000020001138800070a00010000000000020006000902070a0001000000000002000500070c0002000000000002001109c400070c0002000000000002000709c4000902070c0002000000000002000d09c4000902070c000200000000000200061d4c00070c0002000000000002000b09c400070c0002000000000002000909c400070a000100000000000200130007080000000000000002000902070c0002000000000002000109c4000902070a0001000000000002000300070c0002000000000002000e138800070c0002000000000002000c138800070c00020000000000020009138800070c0002000000000002000e1d4c000902070c0002000000000002001209c4000902070c0002000000000002000609c40000
mode	tumbling 1 day	mode(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b82010000070c000200000000000200091d4c00070c0002000000000002000b138800070a0001000000000002000800070a0001000000000002001400070c000200000000000200151d4c00070c0002000000000002000109c400070a0001000000000002000300070c0002000000000002001209c400070c0002000000000002000609c40000
mode	tumbling 1 week from 2024-01-14	mode(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020bdb020000070c0002000000000002000f09c400070c0002000000000002000b1d4c00070c000200000000000200091d4c00070c00020000000000020012138800070c00020000000000020006138800070c0002000000000002000b138800070c000200000000000200041d4c00070c0002000000000002001409c400070a0001000000000002001600070c000200000000000200101d4c00070a0001000000000002000a00070a0001000000000002000800070a0001000000000002001400070a0001000000000002000f00070c0002000000000002000809c400070c0002000000000002000d138800070c000200000000000200151d4c00070c00020000000000020001138800070a0001000000000002000500070c0002000000000002000d09c400070c0002000000000002000109c400070a0001000000000002000300070c0002000000000002001209c400070c0002000000000002000609c40000
mode	tumbling 1 month	mode(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b82010000070c000200000000000200091d4c00070c0002000000000002000b138800070a0001000000000002000800070a0001000000000002001400070c000200000000000200151d4c00070c0002000000000002000109c400070a0001000000000002000300070c0002000000000002001209c400070c0002000000000002000609c40000
mode	stepwise 36 hours step 12 hours	mode(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020bfa010080b0c8afb1fcdb02070c00020000000000020012138800070c00020000000000020006138800070c000200000000000200041d4c00070c0002000000000002001409c400070c000200000000000200101d4c00070a0001000000000002000f00070c0002000000000002000d09c400070a0001000000000002000380c0ddeec102070c000200000000000200091d4c00070c0002000000000002000b138800070a0001000000000002000800070a0001000000000002001400070c000200000000000200151d4c00070c0002000000000002000109c400070c0002000000000002001209c480c0ddeec102070c0002000000000002000609c40000
mode	sliding 30 hours	mode(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020bf4020080b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
mode	last 5 events	mode(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020b60f0018080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
mode	tumbling 6 events	mode(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b570c00070c000200000000000200091d4c00070a0001000000000002000800070a0001000000000002001400070c000200000000000200151d4c00070c0002000000000002001209c400070c0002000000000002000609c40000
mode	sliding 30 hours delay 20 hours	mode(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020bf4040080e8be9da0f7db02070c000200000000000200011d4c80f882ad16070c00020000000000020014138880e0e8f011070a0001000000000002000c80d8eb9d280708000000000000000280d8eb9d28070c0002000000000002000a09c480b0d7bb50070c00020000000000020008138880d8eb9d28070c000200000000000200121d4c80d8eb9d28070c000200000000000200061d4c80f882ad16070c0002000000000002000309c480e0e8f011070a0001000000000002001180d8eb9d28070a0001000000000002000580d8eb9d28070c0002000000000002000f09c480b0d7bb50070c0002000000000002000d138880d8eb9d28070c00020000000000020001138880d8eb9d28070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
mode	tumbling 1 day delay 2 days	mode(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020bdf040080f0afe3ebf4db02070c00020000000000020008138800070c00020000000000020003138800070c0002000000000002000f138800070c000200000000000200121d4c00070a0001000000000002001100070c0002000000000002000d1d4c00070c0002000000000002000509c400070a0001000000000002000c00070a0001000000000002000700070c0002000000000002000a09c400070c0002000000000002000309c400070c000200000000000200011d4c00070c00020000000000020014138800070c0002000000000002001109c400070c000200000000000200061d4c00070a0001000000000002001300070800000000000000028080bbdd8305070c0002000000000002000f09c400070c0002000000000002000b1d4c00070c00020000000000020012138800070c00020000000000020006138800070c000200000000000200041d4c00070c0002000000000002001409c400070a0001000000000002001600070c000200000000000200101d4c00070a0001000000000002000a00070a0001000000000002000f00070c0002000000000002000809c400070c0002000000000002000d138800070c00020000000000020001138800070a0001000000000002000500070c0002000000000002000d09c480f09df4e804070c000200000000000200091d4c00070c0002000000000002000b138800070a0001000000000002000800070a0001000000000002001400070c000200000000000200151d4c00070c0002000000000002000109c400070a0001000000000002000300070c0002000000000002001209c400070c0002000000000002000609c40000
mode	session 10 hours	mode(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020bc00a0000070c00020000000000020004138800070a00010000000000020002000902070c000200000000000200081388000902070c0002000000000002000f09c400070c00020000000000020003138800070c000200000000000200141d4c000902070c0002000000000002000b1d4c00070c0002000000000002001309c400070a0001000000000002000b000902070c000200000000000200091d4c00070c000200000000000200131d4c00070c00020000000000020005138800070a0001000000000002000d00070c0002000000000002000f138800070c000200000000000200021d4c00070c000200000000000200111388000902070c00020000000000020012138800070a0001ffff0000000209c400070a00010000000000020009000902070c000200000000000200061388000902070c0002000000000002000b138800070c000200000000000200081d4c00070c0002000000000002000e09c4000902070c000200000000000200121d4c000902070a0001000000000002001100070c0002000000000002000a1d4c000902070c000200000000000200041d4c000902070c0002000000000002001409c400070c000200000000000200071d4c00070c00020000000000020013138800070a0001000000000002000400070c0002000000000002000a1388000902070a00010000000000020016000902070c000200000000000200101d4c00070c0002000000000002000d1d4c00070c0002000000000002000509c400070c00020000000000020010138800070c0002000000000002000c1d4c000902070a0001000000000002000a00070c000200000000000200111d4c000902070a00010000000000020008000902070a0001000000000002001400070c00020000000000020015138800070a0001000000000002000c000902070a0001000000000002000f00070a0001000000000002001200070a0001000000000002000700070c0002000000000002000c09c400070c0002000000000002000209c400070a00010000000000020015000902070c0002000000000002000a09c400070c00020000000000020007138800070c0002000000000002001509c4000902070c0002000000000002000809c400070a0001ffff000000021d4c00070c0002000000000002000f1d4c00070c000200000000000200051d4c00070a0001ffff000000021388000902070c0002000000000002000309c400070a0001000000000002001000070c0002000000000002000409c400070c0002000000000002001009c4000902070c0002000000000002000d138800070c000200000000000200021388000902070c000200000000000200151d4c00070c000200000000000200031d4c00070a0001000000000002000100070c000200000000000200011d4c000902070c00020000000000020014138800070a0001000000000002000e000902070c00020000000000020001138800070a00010000000000020006000902070a0001000000000002000500070c0002000000000002001109c400070c0002000000000002000709c4000902070c0002000000000002000d09c4000902070c000200000000000200061d4c00070c0002000000000002000b09c400070c0002000000000002000909c400070a000100000000000200130007080000000000000002000902070c0002000000000002000109c4000902070a0001000000000002000300070c0002000000000002000e138800070c0002000000000002000c138800070c00020000000000020009138800070c0002000000000002000e1d4c000902070c0002000000000002001209c4000902070c0002000000000002000609c40a80d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
stddev	lifetime	stddev(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020680808080808084958101000e8080808080c0c5d381010015f0010000
stddev	tumbling 1 day	stddev(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc0206808080808080f8d88001000e808080808090969881010015120000
stddev	tumbling 1 week from 2024-01-14	stddev(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc0206808080808080d0f18001000e8080808080e0dab081010015300000
stddev	tumbling 1 month	stddev(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc0206808080808080f8d88001000e808080808090969881010015120000
stddev	stepwise 36 hours step 12 hours	stddev(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020b3880b0c8afb1fcdb0206808080808080c0d880010080c0ddeec10206808080808080d0d680010080c0ddeec1020680808080808080998001000f3880b0c8afb1fcdb02068080808080c0c69781010080c0ddeec10206808080808080b69781010080c0ddeec10206808080808080c4c3800100131a80b0c8afb1fcdb02051080c0ddeec102050e80c0ddeec10205020000
stddev	sliding 30 hours	stddev(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020bd60280b8a2bfd3fbdb0206808080808080c0a780010080f882ad1606808080808080c0a080010080e0e8f0110680808080808080b680010080d8eb9d280680808080808080a480010080d8eb9d2806808080808080a0b480010080b0d7bb5006808080808080c0b280010080d8eb9d2806808080808080809a80010080d8eb9d2806808080808080e0b080010080f882ad1606808080808080c0aa80010080e0e8f01106808080808080809380010080d8eb9d280680808080808080ae80010080d8eb9d2806808080808080808880010080b0d7bb500680808080808080f47f0080d8eb9d280680808080808080a780010080d8eb9d2806808080808080e0b580010080f882ad1606808080808080a0b280010080e0e8f01106808080808080c0a380010080d8eb9d280680808080808080b480010080d8eb9d280680808080808080a080010080b0d7bb500680808080808080998001000fd60280b8a2bfd3fbdb0206808080808080a1e180010080f882ad160680808080808082d180010080e0e8f01106808080808080a0fe80010080d8eb9d280680808080808080d980010080d8eb9d28068080808080c0d0f980010080b0d7bb5006808080808080b2f580010080d8eb9d280680808080808090c580010080d8eb9d28068080808080c0c4f180010080f882ad1606808080808080f9e580010080e0e8f01106808080808080c8b680010080d8eb9d280680808080808090ec80010080d8eb9d280680808080808080a280010080b0d7bb500680808080808080f97f0080d8eb9d2806808080808080c4e080010080d8eb9d28068080808080c0c8fd80010080f882ad16068080808080c0e8f480010080e0e8f01106808080808080e2d780010080d8eb9d280680808080808080f980010080d8eb9d280680808080808080d080010080b0d7bb5006808080808080c4c3800100138f0180b8a2bfd3fbdb02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
stddev	last 5 events	stddev(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020b588080898e9d80dc0206808080808080a0b280010080e0e8f01106808080808080c0a380010080d8eb9d280680808080808080b480010080d8eb9d280680808080808080a080010080b0d7bb500680808080808080998001000f588080898e9d80dc02068080808080c0e8f480010080e0e8f01106808080808080e2d780010080d8eb9d280680808080808080f980010080d8eb9d280680808080808080d080010080b0d7bb5006808080808080c4c380010013268080898e9d80dc02050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
stddev	tumbling 6 events	stddev(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020680808080808080d58001000d0c128080808080c0f895810100190c1d0c210c0000
stddev	sliding 30 hours delay 20 hours	stddev(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020bb70480e8be9da0f7db020680808080808080fc7f0080f882ad1606808080808080c0b480010080e0e8f0110680808080808080a880010080d8eb9d280480d8eb9d2806808080808080c0a480010080b0d7bb500680808080808080a180010080d8eb9d2806808080808080e0b280010080d8eb9d2806808080808080809b80010080f882ad1606808080808080808a80010080e0e8f0110680808080808080b180010080d8eb9d2806808080808080809480010080d8eb9d2806808080808080c0ae80010080b0d7bb500680808080808080ab80010080d8eb9d280680808080808080f87f0080d8eb9d2806808080808080c0a780010080f882ad1606808080808080c0a080010080e0e8f0110680808080808080b680010080d8eb9d280680808080808080a480010080d8eb9d2806808080808080a0b480010080b0d7bb5006808080808080c0b280010080d8eb9d2806808080808080809a80010080d8eb9d2806808080808080e0b080010080f882ad1606808080808080c0aa80010080e0e8f01106808080808080809380010080d8eb9d280680808080808080ae80010080d8eb9d2806808080808080808880010080b0d7bb500680808080808080f47f0080d8eb9d280680808080808080a780010080d8eb9d2806808080808080e0b580010080f882ad1606808080808080a0b280010080e0e8f01106808080808080c0a380010080d8eb9d280680808080808080b480010080d8eb9d280680808080808080a080010080b0d7bb500680808080808080998001000fb90480e8be9da0f7db0206808080808080c08880010080f882ad1606808080808080a2fa80010080e0e8f0110680808080808080e280010080d8eb9d280480d8eb9d2806808080808080a2da80010080b0d7bb500680808080808088d280010080d8eb9d28068080808080c0fcf580010080d8eb9d2806808080808080e4c680010080f882ad160680808080808090a580010080e0e8f0110680808080808088f280010080d8eb9d280680808080808080b980010080d8eb9d280680808080808089ed80010080b0d7bb5006808080808080e4e680010080d8eb9d2806808080808080808280010080d8eb9d2806808080808080a1e180010080f882ad160680808080808082d180010080e0e8f01106808080808080a0fe80010080d8eb9d280680808080808080d980010080d8eb9d28068080808080c0d0f980010080b0d7bb5006808080808080b2f580010080d8eb9d280680808080808090c580010080d8eb9d28068080808080c0c4f180010080f882ad1606808080808080f9e580010080e0e8f01106808080808080c8b680010080d8eb9d280680808080808090ec80010080d8eb9d280680808080808080a280010080b0d7bb500680808080808080f97f0080d8eb9d2806808080808080c4e080010080d8eb9d28068080808080c0c8fd80010080f882ad16068080808080c0e8f480010080e0e8f01106808080808080e2d780010080d8eb9d280680808080808080f980010080d8eb9d280680808080808080d080010080b0d7bb5006808080808080c4c380010013f10180e8be9da0f7db02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
stddev	tumbling 1 day delay 2 days	stddev(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020b3880f0afe3ebf4db0206808080808080c0e68001008080bbdd830506808080808080e4e680010080f09df4e80406808080808080f8d88001000f3880f0afe3ebf4db0206808080808080baa48101008080bbdd8305068080808080b8aaa581010080f09df4e804068080808080909698810100131a80f0afe3ebf4db0205228080bbdd8305051e80f09df4e80405120000
stddev	session 10 hours	stddev(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020680808080808084958101000e8080808080c0c5d381010015f0011a80d891979cdcdb0280c0a0f6cf81dc020b13ffffffffffffffff7fffffffffffffffffff010000
sum	lifetime	sum(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000205420000
sum	tumbling 1 day	sum(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c0000
sum	tumbling 1 week from 2024-01-14	sum(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002011a0000
sum	tumbling 1 month	sum(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c0000
sum	stepwise 36 hours step 12 hours	sum(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3c80b0c8afb1fcdb02070a0001000000000002006280c0ddeec102070c0002000000000002005a138880c0ddeec102070c0002000000000002000609c40000
sum	sliding 30 hours	sum(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
sum	last 5 events	sum(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
sum	tumbling 6 events	sum(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0a00010000000000020054050c0000
sum	half-life 12 hours	sum(numeric);half-life 12 hours;Europe/Zurich;0180c0a0f6cf81dc0206ffbfdf89b0fea3fdff01faba92b4b4fcd5e080010000
sum	sliding 30 hours delay 20 hours	sum(numeric);sliding 30 hours delay 20 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30480e8be9da0f7db02070c000200000000000200011d4c80f882ad16070c00020000000000020014138880e0e8f011070a0001000000000002000c80d8eb9d280708000000000000000280d8eb9d28070c0002000000000002000a09c480b0d7bb50070c00020000000000020008138880d8eb9d28070c000200000000000200121d4c80d8eb9d28070c000200000000000200061d4c80f882ad16070c0002000000000002000309c480e0e8f011070a0001000000000002001180d8eb9d28070a0001000000000002000580d8eb9d28070c0002000000000002000f09c480b0d7bb50070c0002000000000002000d138880d8eb9d28070c00020000000000020001138880d8eb9d28070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
sum	tumbling 1 day delay 2 days	sum(numeric);tumbling 1 day delay 2 days;Europe/Zurich;0180c0a0f6cf81dc020f3c80f0afe3ebf4db02070a000100000000000200b48080bbdd8305070c000200000000000200b609c480f09df4e804070c000200000000000200631d4c0000
sum	session 10 hours	sum(numeric);session 10 hours;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000205420680d891979cdcdb0280c0a0f6cf81dc020f13ffffffffffffffff7fffffffffffffffffff010000
\.


--
-- Data for Name: ticks; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.ticks (x) FROM stdin;
\.


--
-- Data for Name: typed; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.typed (label, id, raw, mood, flag, zero, last_event_at, n) FROM stdin;
\.


--
-- Data for Name: typed_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.typed_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-1148628934	\\x0201000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8b8eaaef5db02000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a3030ff8fc0ac62000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080c097e8b201000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e000830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a3030ff8fc0ac62000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080c097e8b201000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a3030ff8fc0ac62000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080c097e8b201000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d2800
3	0	1212478073	\\x0200000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080b8a2bfd3fbdb0200
4	0	367171538	\\x0201000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080908eddfbfbdb02000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a3030ff8fc0ac62000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080c097e8b201000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564000830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a3030ff8fc0ac62000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080c097e8b201000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a3030ff8fc0ac62000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080c097e8b20100
\.


--
-- Data for Name: typed_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.typed_aim_state (batch, checksum, key, body) FROM stdin;
1	-853780085	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a3030	\\x0180a09ed5e5f3db02050e0000
1	2127725530	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a3030	\\x0180a8ecd7e9f0db02050a0000
1	-511507686	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a3030	\\x0180f0c69995f3db02050e0000
1	157267790	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564000830303a30303a3030	\\x0180a0a89adee9db0205020000
1	-1773270431	\\x03c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a3030	\\x0180b8ac84ccf1db02050c0000
1	-554083457	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a3030	\\x0180d0f590b6f4db02050c0000
1	303974857	\\x03c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a3030	\\x018090dea883f3db02050e0000
1	611455708	\\x03c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a3030	\\x0180a8e1aedef4db02050e0000
1	1204171327	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a3030	\\x018080cdcc86f5db02050c0000
1	-296088071	\\x03c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a3030	\\x018098dbfbecf2db02050e0000
1	1806691873	\\x03c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a3030	\\x0180e883c09cf2db02050c0000
1	828564665	\\x03c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a3030	\\x0180c8b2b7bdf3db02050e0000
1	1712279099	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a3030	\\x0180c0efddc4f2db02050c0000
1	-334706072	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d000830303a30303a3030	\\x0180b0e9aad3f0db0205020000
1	-1696723543	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e000830303a30303a3030	\\x018090e789e9e2db0205020000
0	717534896	\N	\\x028080cdcc86f5db02021e000fca90dd9491dcaef6b801709cfffebcb6d6db863570a6d4cff2a1d1bab0d80170becbdbbbe8b0c4e6cd0170a5f7f2d5a0fbe398dc0170d0f8bdabf086b69bac0170958ce7d89bb0ddd1c60170bbf4c6d596e5a1c5bb0170a4e6d7f4febcc4ff307099e5dfb0da8ba4985570a797ac959c88f6dcff0170ebfac1aba284cf8403708ae6b7d3eb90c18fd80170ea98e4e6f9dfa683a70170d6ce9ea8e8f8c1f1c7017000
\.


--
-- Data for Name: windows; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.windows (name, over, covers) FROM stdin;
life	lifetime	true
day	tumbling 1 day	date_trunc('day', ts, 'Europe/Zurich') = date_trunc('day', now, 'Europe/Zurich')
steps	stepwise 36 hours step 12 hours	ts >= date_bin('12 hours', now, '2000-01-03 00:00+01') - interval '24 hours'
slide	sliding 30 hours	ts > now - interval '30 hours'
last	last 5 events	recency <= 5
group	tumbling 6 events	(arrival - 1) / 6 = (total - 1) / 6
visit	session 10 hours	ts >= session_start AND newest > now - interval '10 hours'
slid	sliding 30 hours delay 20 hours	ts > now - interval '50 hours' AND ts <= now - interval '20 hours'
past	tumbling 1 day delay 2 days	(ts AT TIME ZONE 'Europe/Zurich')::date = (now AT TIME ZONE 'Europe/Zurich')::date - 2
decay	half-life 12 hours	true
month	tumbling 1 month	date_trunc('month', ts, 'Europe/Zurich') = date_trunc('month', now, 'Europe/Zurich')
week	tumbling 1 week from 2024-01-14	date_trunc('week', ts AT TIME ZONE 'Europe/Zurich' + interval '1 day') =\n       date_trunc('week', now AT TIME ZONE 'Europe/Zurich' + interval '1 day')
\.


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: public; Owner: frozen
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (k);


--
-- Name: big_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX big_aim_state_idx ON public.big_aim_state USING btree (public.aim_key_hash(key, false, ARRAY[]::regtype[], ARRAY[]::regcollation[]));
ALTER INDEX public.big_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX big_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.big_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: charged_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX charged_aim_state_idx ON public.charged_aim_state USING btree (public.aim_key_hash(key, false, ARRAY[]::regtype[], ARRAY[]::regcollation[]));
ALTER INDEX public.charged_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX charged_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.charged_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: closing_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX closing_aim_state_idx ON public.closing_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype], ARRAY['-'::regcollation]));
ALTER INDEX public.closing_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX closing_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.closing_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: corrected_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX corrected_aim_state_idx ON public.corrected_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype], ARRAY['-'::regcollation]));
ALTER INDEX public.corrected_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX corrected_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.corrected_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: crowd_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX crowd_aim_state_idx ON public.crowd_aim_state USING btree (public.aim_key_hash(key, false, ARRAY[]::regtype[], ARRAY[]::regcollation[]));
ALTER INDEX public.crowd_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX crowd_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.crowd_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: cubed_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX cubed_aim_state_idx ON public.cubed_aim_state USING btree (public.aim_key_hash(key, true, ARRAY['integer'::regtype, 'text'::regtype], ARRAY['-'::regcollation, '"default"'::regcollation]));
ALTER INDEX public.cubed_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX cubed_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.cubed_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: decided_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX decided_aim_state_idx ON public.decided_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype], ARRAY['-'::regcollation]));
ALTER INDEX public.decided_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX decided_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.decided_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: entries_k_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX entries_k_idx ON public.entries USING btree (k);


--
-- Name: everything_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX everything_aim_state_idx ON public.everything_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype], ARRAY['-'::regcollation]));
ALTER INDEX public.everything_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX everything_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.everything_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: expiring_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX expiring_aim_state_idx ON public.expiring_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype], ARRAY['-'::regcollation]));
ALTER INDEX public.expiring_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX expiring_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.expiring_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: global_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX global_aim_state_idx ON public.global_aim_state USING btree (public.aim_key_hash(key, false, ARRAY[]::regtype[], ARRAY[]::regcollation[]));
ALTER INDEX public.global_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX global_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.global_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: once_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX once_aim_state_idx ON public.once_aim_state USING btree (public.aim_key_hash(key, false, ARRAY[]::regtype[], ARRAY[]::regcollation[]));
ALTER INDEX public.once_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX once_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.once_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: queued_aim_queue_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX queued_aim_queue_idx ON public.queued_aim_queue USING btree (subqueue, sort_time, number);


--
-- Name: INDEX queued_aim_queue_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.queued_aim_queue_idx IS 'internal: the order in which a matrix''s queued events are applied';


--
-- Name: queued_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX queued_aim_state_idx ON public.queued_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['text'::regtype], ARRAY['"default"'::regcollation]));
ALTER INDEX public.queued_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX queued_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.queued_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: typed_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX typed_aim_state_idx ON public.typed_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['text'::regtype, 'uuid'::regtype, 'bytea'::regtype, 'public.mood'::regtype, 'boolean'::regtype, 'interval'::regtype], ARRAY['"default"'::regcollation, '-'::regcollation, '-'::regcollation, '-'::regcollation, '-'::regcollation, '-'::regcollation]));
ALTER INDEX public.typed_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX typed_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.typed_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: ticks aim_feed_big; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_big AFTER INSERT ON public.ticks FOR EACH STATEMENT WHEN (public.aim_refers_to('public.big'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.ticks ENABLE ALWAYS TRIGGER aim_feed_big;


--
-- Name: charges aim_feed_charged; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_charged AFTER INSERT ON public.charges FOR EACH STATEMENT WHEN (public.aim_refers_to('public.charged'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.charges ENABLE ALWAYS TRIGGER aim_feed_charged;


--
-- Name: events aim_feed_closing; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_closing AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.closing'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_closing;


--
-- Name: entries aim_feed_corrected; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_corrected AFTER INSERT ON public.entries REFERENCING NEW TABLE AS events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.corrected'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.entries ENABLE ALWAYS TRIGGER aim_feed_corrected;


--
-- Name: numbers aim_feed_crowd; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_crowd AFTER INSERT ON public.numbers FOR EACH STATEMENT WHEN (public.aim_refers_to('public.crowd'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.numbers ENABLE ALWAYS TRIGGER aim_feed_crowd;


--
-- Name: events aim_feed_cubed; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_cubed AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.cubed'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_cubed;


--
-- Name: events aim_feed_decided; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_decided AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.decided'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_decided;


--
-- Name: events aim_feed_everything; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_everything AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.everything'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_everything;


--
-- Name: events aim_feed_expiring; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_expiring AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.expiring'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_expiring;


--
-- Name: events aim_feed_global; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_global AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.global'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_global;


--
-- Name: events aim_feed_once; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_once AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.once'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_once;


--
-- Name: events aim_feed_queued; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_queued AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.queued'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_queued;


--
-- Name: events aim_feed_typed; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_typed AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.typed'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_typed;


--
-- Name: big_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.big_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.big_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: big_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.big_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.big_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: charged_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.charged_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.charged_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: charged_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.charged_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.charged_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: closing_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.closing_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.closing_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: closing_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.closing_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.closing_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: corrected_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.corrected_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.corrected_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: corrected_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.corrected_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.corrected_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: crowd_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.crowd_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.crowd_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: crowd_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.crowd_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.crowd_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: cubed_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.cubed_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.cubed_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: cubed_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.cubed_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.cubed_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: decided_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.decided_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.decided_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: decided_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.decided_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.decided_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: everything_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.everything_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.everything_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: everything_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.everything_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.everything_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: expiring_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.expiring_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.expiring_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: expiring_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.expiring_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.expiring_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: global_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.global_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.global_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: global_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.global_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.global_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: once_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.once_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.once_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: once_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.once_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.once_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: queued_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.queued_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.queued_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: queued_aim_queue aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.queued_aim_queue FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.queued_aim_queue ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: queued_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.queued_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.queued_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: typed_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.typed_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.typed_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: typed_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.typed_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.typed_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: big_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.big_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.big_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: big_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.big_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.big_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: charged_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.charged_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.charged_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: charged_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.charged_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.charged_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: closing_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.closing_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.closing_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: closing_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.closing_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.closing_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: corrected_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.corrected_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.corrected_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: corrected_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.corrected_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.corrected_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: crowd_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.crowd_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.crowd_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: crowd_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.crowd_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.crowd_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: cubed_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.cubed_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.cubed_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: cubed_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.cubed_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.cubed_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: decided_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.decided_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.decided_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: decided_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.decided_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.decided_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: everything_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.everything_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.everything_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: everything_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.everything_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.everything_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: expiring_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.expiring_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.expiring_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: expiring_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.expiring_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.expiring_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: global_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.global_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.global_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: global_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.global_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.global_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: once_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.once_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.once_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: once_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.once_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.once_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: queued_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.queued_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.queued_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: queued_aim_queue aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.queued_aim_queue FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.queued_aim_queue ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: queued_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.queued_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.queued_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: typed_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.typed_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.typed_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: typed_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.typed_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.typed_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: entries aim_relay_corrected; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_relay_corrected AFTER INSERT ON public.entries FOR EACH ROW WHEN (public.aim_relay('public.corrected'::regclass, new.*)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.entries ENABLE REPLICA TRIGGER aim_relay_corrected;


--
-- Name: big aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.big FOR EACH STATEMENT WHEN (public.aim_refers_to('public.big_aim_definition'::regclass, 'public.big_aim_state'::regclass, 'public.big_aim_log'::regclass, 'public.big_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: charged aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.charged FOR EACH STATEMENT WHEN (public.aim_refers_to('public.charged_aim_definition'::regclass, 'public.charged_aim_state'::regclass, 'public.charged_aim_log'::regclass, 'public.charged_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: closing aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.closing FOR EACH STATEMENT WHEN (public.aim_refers_to('public.closing_aim_definition'::regclass, 'public.closing_aim_state'::regclass, 'public.closing_aim_log'::regclass, 'public.closing_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: corrected aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.corrected FOR EACH STATEMENT WHEN (public.aim_refers_to('public.corrected_aim_definition'::regclass, 'public.corrected_aim_state'::regclass, 'public.corrected_aim_log'::regclass, 'public.corrected_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: crowd aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.crowd FOR EACH STATEMENT WHEN (public.aim_refers_to('public.crowd_aim_definition'::regclass, 'public.crowd_aim_state'::regclass, 'public.crowd_aim_log'::regclass, 'public.crowd_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: cubed aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.cubed FOR EACH STATEMENT WHEN (public.aim_refers_to('public.cubed_aim_definition'::regclass, 'public.cubed_aim_state'::regclass, 'public.cubed_aim_log'::regclass, 'public.cubed_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: decided aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.decided FOR EACH STATEMENT WHEN (public.aim_refers_to('public.decided_aim_definition'::regclass, 'public.decided_aim_state'::regclass, 'public.decided_aim_log'::regclass, 'public.decided_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: everything aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.everything FOR EACH STATEMENT WHEN (public.aim_refers_to('public.everything_aim_definition'::regclass, 'public.everything_aim_state'::regclass, 'public.everything_aim_log'::regclass, 'public.everything_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: expiring aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.expiring FOR EACH STATEMENT WHEN (public.aim_refers_to('public.expiring_aim_definition'::regclass, 'public.expiring_aim_state'::regclass, 'public.expiring_aim_log'::regclass, 'public.expiring_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: global aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.global FOR EACH STATEMENT WHEN (public.aim_refers_to('public.global_aim_definition'::regclass, 'public.global_aim_state'::regclass, 'public.global_aim_log'::regclass, 'public.global_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: once aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.once FOR EACH STATEMENT WHEN (public.aim_refers_to('public.once_aim_definition'::regclass, 'public.once_aim_state'::regclass, 'public.once_aim_log'::regclass, 'public.once_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: queued aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.queued FOR EACH STATEMENT WHEN (public.aim_refers_to('public.queued_aim_definition'::regclass, 'public.queued_aim_state'::regclass, 'public.queued_aim_log'::regclass, 'public.queued_stored'::regclass, 'public.queued_aim_queue'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: typed aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.typed FOR EACH STATEMENT WHEN (public.aim_refers_to('public.typed_aim_definition'::regclass, 'public.typed_aim_state'::regclass, 'public.typed_aim_log'::regclass, 'public.typed_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: entries aim_track_corrected; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_track_corrected AFTER UPDATE ON public.entries FOR EACH ROW WHEN (public.aim_track('public.corrected'::regclass, old.tableoid, old.ctid, new.ctid)) EXECUTE FUNCTION public.aim_feed('track');

ALTER TABLE public.entries ENABLE ALWAYS TRIGGER aim_track_corrected;


--
-- Name: entries aim_track_corrected_1; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_track_corrected_1 AFTER DELETE ON public.entries FOR EACH ROW WHEN (public.aim_track('public.corrected'::regclass, old.tableoid, old.ctid, NULL::tid)) EXECUTE FUNCTION public.aim_feed('track');

ALTER TABLE public.entries ENABLE ALWAYS TRIGGER aim_track_corrected_1;


--
-- Name: entries aim_track_corrected_2; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_track_corrected_2 BEFORE INSERT OR TRUNCATE ON public.entries FOR EACH STATEMENT WHEN (public.aim_refers_to('public.corrected'::regclass)) EXECUTE FUNCTION public.aim_feed('track');

ALTER TABLE public.entries ENABLE ALWAYS TRIGGER aim_track_corrected_2;


--
-- Name: entries aim_track_corrected_3; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_track_corrected_3 AFTER TRUNCATE ON public.entries FOR EACH STATEMENT WHEN (public.aim_refers_to('public.corrected'::regclass)) EXECUTE FUNCTION public.aim_feed('track');

ALTER TABLE public.entries ENABLE ALWAYS TRIGGER aim_track_corrected_3;


--
-- Name: TABLE big_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.big_stored TO PUBLIC;


--
-- Name: TABLE charged_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.charged_stored TO PUBLIC;


--
-- Name: TABLE closing_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.closing_stored TO PUBLIC;


--
-- Name: TABLE corrected_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.corrected_stored TO PUBLIC;


--
-- Name: TABLE crowd_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.crowd_stored TO PUBLIC;


--
-- Name: TABLE cubed_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.cubed_stored TO PUBLIC;


--
-- Name: TABLE decided_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.decided_stored TO PUBLIC;


--
-- Name: TABLE everything_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.everything_stored TO PUBLIC;


--
-- Name: TABLE expiring_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.expiring_stored TO PUBLIC;


--
-- Name: TABLE global_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.global_stored TO PUBLIC;


--
-- Name: TABLE once_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.once_stored TO PUBLIC;


--
-- Name: TABLE queued_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.queued_stored TO PUBLIC;


--
-- Name: TABLE typed_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.typed_stored TO PUBLIC;


--
-- PostgreSQL database dump complete
--


