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
-- Name: EXTENSION aim; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION aim IS 'live window statistics per key, and campaigns checked on every event';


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
                 UNION ALL SELECT 'ninth', seq FROM ranked WHERE arrival % 9 = 0;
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
        ('actions', 'TABLE acted', $q$SELECT key FROM aim_firing WHERE reward = '{"off": 5}'$q$)
    LOOP
        RETURN QUERY SELECT a.name WHERE differ(a.actual, a.plain);
    END LOOP;
    FOR a IN TABLE states LOOP
        RETURN QUERY SELECT format('state of %s over %s', a.function, a.over)
        WHERE aim_state_value(a.state, '-infinity') IS DISTINCT FROM
              (SELECT aim_state_value(aim_state_agg(a.function, cost, ts, a.over, 'Europe/Zurich' ORDER BY seq),
                                      '-infinity') FROM history WHERE seq <= 120);
    END LOOP;
END $_$;


ALTER FUNCTION public.faults() OWNER TO frozen;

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
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": false, "format": 1, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 851854881548875, 1, 0]], "event_time": true, "next_input": 1, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.closing_aim_definition OWNER TO frozen;

--
-- Name: VIEW closing_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.closing_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 3, "sets": [], "words": 2, "filter": false, "format": 1, "inputs": [[1, 0, false]], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["approx_count_distinct", "lifetime", 1, 0, 0, 851854881553874, 1, 2]], "event_time": false, "next_input": 2, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.x)] AS expressions
   FROM ONLY public.numbers event
  WHERE false;


ALTER TABLE public.crowd_aim_definition OWNER TO frozen;

--
-- Name: VIEW crowd_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.crowd_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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
 SELECT '{"uid": 0, "keys": 2, "kind": 0, "refs": 2, "sets": [0, 1, 2, 3], "words": 2, "filter": false, "format": 1, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, -9223372036854775808, 1, 0]], "event_time": true, "next_input": 1, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.label), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.cubed_aim_definition OWNER TO frozen;

--
-- Name: VIEW cubed_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.cubed_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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
-- Name: everything; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.everything (
    k integer,
    last_event_at timestamp with time zone,
    about_day bigint,
    about_life bigint,
    about_steps bigint,
    avg_day double precision,
    avg_decay double precision,
    avg_group double precision,
    avg_last double precision,
    avg_life double precision,
    avg_slide double precision,
    avg_steps double precision,
    count_day bigint,
    count_decay double precision,
    count_group bigint,
    count_last bigint,
    count_life bigint,
    count_month bigint,
    count_slide bigint,
    count_steps bigint,
    count_week bigint,
    distinct_day bigint,
    distinct_group bigint,
    distinct_int_life bigint,
    distinct_int_slide bigint,
    distinct_last bigint,
    distinct_life bigint,
    distinct_slide bigint,
    distinct_steps bigint,
    first_day text,
    first_group text,
    first_id_life uuid,
    first_id_slide uuid,
    first_last text,
    first_life text,
    first_slide text,
    first_steps text,
    known_day bigint,
    known_group bigint,
    known_last bigint,
    known_life bigint,
    known_slide bigint,
    known_steps bigint,
    last_day numeric(10,2),
    last_group numeric(10,2),
    last_last numeric(10,2),
    last_life numeric(10,2),
    last_mood_life public.mood,
    last_mood_slide public.mood,
    last_slide numeric(10,2),
    last_steps numeric(10,2),
    max_day numeric,
    max_group numeric,
    max_hour_life time with time zone,
    max_hour_slide time with time zone,
    max_last numeric,
    max_life numeric,
    max_real_life real,
    max_real_slide real,
    max_slide numeric,
    max_steps numeric,
    max_ts_life timestamp with time zone,
    max_ts_slide timestamp with time zone,
    median_day double precision,
    median_life double precision,
    median_steps double precision,
    min_day integer,
    min_day_life date,
    min_day_slide date,
    min_float_life double precision,
    min_float_slide double precision,
    min_group integer,
    min_last integer,
    min_life integer,
    min_slide integer,
    min_span_life interval,
    min_span_slide interval,
    min_steps integer,
    stddev_day double precision,
    stddev_group double precision,
    stddev_last double precision,
    stddev_life double precision,
    stddev_slide double precision,
    stddev_steps double precision,
    sum_big_life numeric,
    sum_big_slide numeric,
    sum_day numeric,
    sum_decay double precision,
    sum_group numeric,
    sum_int_life bigint,
    sum_int_slide bigint,
    sum_last numeric,
    sum_life numeric,
    sum_real_life double precision,
    sum_real_slide double precision,
    sum_slide numeric,
    sum_span_life interval,
    sum_span_slide interval,
    sum_steps numeric,
    sum_wide_life numeric,
    sum_wide_slide numeric,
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
-- Name: COLUMN everything.about_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_life IS 'approx_count_distinct(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.about_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.about_steps IS 'approx_count_distinct(...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.avg_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_slide IS 'avg(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.avg_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.avg_steps IS 'avg(...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.count_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_slide IS 'count(*) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.count_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.count_steps IS 'count(*) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.distinct_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_slide IS 'count(DISTINCT ...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.distinct_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.distinct_steps IS 'count(DISTINCT ...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.first_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_slide IS 'first(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.first_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.first_steps IS 'first(...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.known_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_slide IS 'count(...) FILTER (...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.known_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.known_steps IS 'count(...) FILTER (...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.last_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_slide IS 'last(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.last_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.last_steps IS 'last(...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.max_real_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_real_life IS 'max(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.max_real_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.max_real_slide IS 'max(...) over sliding 30 hours; see aim_attributes';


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
-- Name: COLUMN everything.median_day; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_day IS 'approx_percentile(..., 0.5) over tumbling 1 day; see aim_attributes';


--
-- Name: COLUMN everything.median_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.median_life IS 'approx_percentile(..., 0.5) over lifetime; see aim_attributes';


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
-- Name: COLUMN everything.stddev_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_slide IS 'stddev(...) over sliding 30 hours; see aim_attributes';


--
-- Name: COLUMN everything.stddev_steps; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.stddev_steps IS 'stddev(...) over stepwise 36 hours step 12 hours; see aim_attributes';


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
-- Name: COLUMN everything.sum_real_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_real_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_real_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_real_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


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
-- Name: COLUMN everything.sum_wide_life; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_wide_life IS 'sum(...) over lifetime; see aim_attributes';


--
-- Name: COLUMN everything.sum_wide_slide; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.everything.sum_wide_slide IS 'sum(...) over sliding 30 hours; see aim_attributes';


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
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 90, "sets": [], "words": 154, "filter": false, "format": 1, "inputs": [[2, 0, false], [3, 0, false], [4, 0, false], [5, 0, true], [6, 0, true], [7, 0, false], [8, 7, false], [9, 0, true], [10, 0, false], [11, 0, false], [12, 0, false], [13, 0, false], [14, 0, false], [15, 0, false], [16, 0, false]], "shards": 0, "indexes": [true], "event_id": 0, "dimension": true, "time_zone": "Europe/Zurich", "attributes": [["approx_count_distinct", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 2, 3], ["approx_count_distinct", "lifetime", 2, 0, 0, -9223372036854775808, 3, 4], ["approx_count_distinct", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 4, 5], ["avg", "tumbling 1 day", 3, 0, 0, -9223372036854775808, 5, 0, 7, 0], ["avg", "half-life 12 hours", 4, 0, 0, -9223372036854775808, 8, 0, 10, 0], ["avg", "tumbling 6 events", 3, 0, 0, -9223372036854775808, 12, 14, 15, 16], ["avg", "last 5 events", 3, 0, 0, -9223372036854775808, 17, 6, 19, 7], ["avg", "lifetime", 3, 0, 0, -9223372036854775808, 20, 0, 22, 0], ["avg", "sliding 30 hours", 3, 0, 0, -9223372036854775808, 23, 8, 25, 9], ["avg", "stepwise 36 hours step 12 hours", 3, 0, 0, -9223372036854775808, 26, 10, 28, 11], ["count", "tumbling 1 day", 0, 0, 0, -9223372036854775808, 29, 0], ["count", "half-life 12 hours", 0, 0, 0, -9223372036854775808, 30, 0], ["count", "tumbling 6 events", 0, 0, 0, -9223372036854775808, 32, 33], ["count", "last 5 events", 0, 0, 0, -9223372036854775808, 34, 12], ["count", "lifetime", 0, 0, 0, -9223372036854775808, 35, 0], ["count", "tumbling 1 month", 0, 0, 0, -9223372036854775808, 36, 0], ["count", "sliding 30 hours", 0, 0, 0, -9223372036854775808, 37, 13], ["count", "stepwise 36 hours step 12 hours", 0, 0, 0, -9223372036854775808, 38, 14], ["count", "tumbling 1 week from 2024-01-14", 0, 0, 0, -9223372036854775808, 39, 0], ["count distinct", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 40, 15], ["count distinct", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 41, 16], ["count distinct", "lifetime", 2, 0, 0, -9223372036854775808, 42, 17], ["count distinct", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 43, 18], ["count distinct", "last 5 events", 5, 0, 0, -9223372036854775808, 44, 19], ["count distinct", "lifetime", 5, 0, 0, -9223372036854775808, 45, 20], ["count distinct", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 46, 21], ["count distinct", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 47, 22], ["first", "tumbling 1 day", 5, 0, 0, -9223372036854775808, 23, 0], ["first", "tumbling 6 events", 5, 0, 0, -9223372036854775808, 24, 48], ["first", "lifetime", 6, 0, 0, -9223372036854775808, 25, 0], ["first", "sliding 30 hours", 6, 0, 0, -9223372036854775808, 26, 27], ["first", "last 5 events", 5, 0, 0, -9223372036854775808, 28, 29], ["first", "lifetime", 5, 0, 0, -9223372036854775808, 30, 0], ["first", "sliding 30 hours", 5, 0, 0, -9223372036854775808, 31, 32], ["first", "stepwise 36 hours step 12 hours", 5, 0, 0, -9223372036854775808, 33, 34], ["count", "tumbling 1 day", 8, 7, 0, -9223372036854775808, 49, 0], ["count", "tumbling 6 events", 8, 7, 0, -9223372036854775808, 50, 51], ["count", "last 5 events", 8, 7, 0, -9223372036854775808, 52, 35], ["count", "lifetime", 8, 7, 0, -9223372036854775808, 53, 0], ["count", "sliding 30 hours", 8, 7, 0, -9223372036854775808, 54, 36], ["count", "stepwise 36 hours step 12 hours", 8, 7, 0, -9223372036854775808, 55, 37], ["last", "tumbling 1 day", 4, 0, 0, -9223372036854775808, 56, 0], ["last", "tumbling 6 events", 4, 0, 0, -9223372036854775808, 58, 60], ["last", "last 5 events", 4, 0, 0, -9223372036854775808, 61, 38], ["last", "lifetime", 4, 0, 0, -9223372036854775808, 63, 0], ["last", "lifetime", 9, 0, 0, -9223372036854775808, 39, 0], ["last", "sliding 30 hours", 9, 0, 0, -9223372036854775808, 40, 41], ["last", "sliding 30 hours", 4, 0, 0, -9223372036854775808, 65, 42], ["last", "stepwise 36 hours step 12 hours", 4, 0, 0, -9223372036854775808, 67, 43], ["max", "tumbling 1 day", 10, 0, 0, -9223372036854775808, 44, 0], ["max", "tumbling 6 events", 10, 0, 0, -9223372036854775808, 45, 69], ["max", "lifetime", 11, 0, 0, -9223372036854775808, 46, 0], ["max", "sliding 30 hours", 11, 0, 0, -9223372036854775808, 47, 48], ["max", "last 5 events", 10, 0, 0, -9223372036854775808, 49, 50], ["max", "lifetime", 10, 0, 0, -9223372036854775808, 51, 0], ["max", "lifetime", 12, 0, 0, -9223372036854775808, 70, 0], ["max", "sliding 30 hours", 12, 0, 0, -9223372036854775808, 71, 52], ["max", "sliding 30 hours", 10, 0, 0, -9223372036854775808, 53, 54], ["max", "stepwise 36 hours step 12 hours", 10, 0, 0, -9223372036854775808, 55, 56], ["max", "lifetime", 13, 0, 0, -9223372036854775808, 72, 0, 73, 0], ["max", "sliding 30 hours", 13, 0, 0, -9223372036854775808, 74, 57, 75, 58], ["approx_percentile", "tumbling 1 day", 3, 0, 0, -9223372036854775808, 0.5, 76, 59], ["approx_percentile", "lifetime", 3, 0, 0, -9223372036854775808, 0.5, 77, 60], ["approx_percentile", "stepwise 36 hours step 12 hours", 3, 0, 0, -9223372036854775808, 0.5, 78, 61], ["min", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 79, 0], ["min", "lifetime", 14, 0, 0, -9223372036854775808, 80, 0], ["min", "sliding 30 hours", 14, 0, 0, -9223372036854775808, 81, 62], ["min", "lifetime", 3, 0, 0, -9223372036854775808, 82, 0], ["min", "sliding 30 hours", 3, 0, 0, -9223372036854775808, 83, 63], ["min", "tumbling 6 events", 2, 0, 0, -9223372036854775808, 84, 85], ["min", "last 5 events", 2, 0, 0, -9223372036854775808, 86, 64], ["min", "lifetime", 2, 0, 0, -9223372036854775808, 87, 0], ["min", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 88, 65], ["min", "lifetime", 15, 0, 0, -9223372036854775808, 66, 0], ["min", "sliding 30 hours", 15, 0, 0, -9223372036854775808, 67, 68], ["min", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 89, 69], ["stddev", "tumbling 1 day", 2, 0, 0, -9223372036854775808, 90, 0, 92, 0, 94, 0], ["stddev", "tumbling 6 events", 2, 0, 0, -9223372036854775808, 95, 97, 98, 100, 101, 102], ["stddev", "last 5 events", 2, 0, 0, -9223372036854775808, 103, 70, 105, 71, 107, 72], ["stddev", "lifetime", 2, 0, 0, -9223372036854775808, 108, 0, 110, 0, 112, 0], ["stddev", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 113, 73, 115, 74, 117, 75], ["stddev", "stepwise 36 hours step 12 hours", 2, 0, 0, -9223372036854775808, 118, 76, 120, 77, 122, 78], ["sum", "lifetime", 16, 0, 0, -9223372036854775808, 123, 0], ["sum", "sliding 30 hours", 16, 0, 0, -9223372036854775808, 125, 79], ["sum", "tumbling 1 day", 4, 0, 0, -9223372036854775808, 127, 0], ["sum", "half-life 12 hours", 4, 0, 0, -9223372036854775808, 8, 0], ["sum", "tumbling 6 events", 4, 0, 0, -9223372036854775808, 129, 131], ["sum", "lifetime", 2, 0, 0, -9223372036854775808, 132, 0], ["sum", "sliding 30 hours", 2, 0, 0, -9223372036854775808, 133, 80], ["sum", "last 5 events", 4, 0, 0, -9223372036854775808, 134, 81], ["sum", "lifetime", 4, 0, 0, -9223372036854775808, 136, 0], ["sum", "lifetime", 12, 0, 0, -9223372036854775808, 138, 0], ["sum", "sliding 30 hours", 12, 0, 0, -9223372036854775808, 140, 82], ["sum", "sliding 30 hours", 4, 0, 0, -9223372036854775808, 142, 83], ["sum", "lifetime", 15, 0, 0, -9223372036854775808, 144, 0, 146, 0], ["sum", "sliding 30 hours", 15, 0, 0, -9223372036854775808, 148, 84, 150, 85], ["sum", "stepwise 36 hours step 12 hours", 4, 0, 0, -9223372036854775808, 152, 86], ["sum", "lifetime", 10, 0, 0, -9223372036854775808, 87, 0], ["sum", "sliding 30 hours", 10, 0, 0, -9223372036854775808, 88, 89], []], "event_time": true, "next_input": 17, "event_clock": true, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 851854881514341, "skip_bad_time": false, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.ts), public.aim_refers_to(event.i), public.aim_refers_to(event.f), public.aim_refers_to(event.cost), public.aim_refers_to(event.label), public.aim_refers_to(event.id), public.aim_refers_to((event.f > (0)::double precision)), public.aim_refers_to((event.i IS NOT NULL)), public.aim_refers_to(event.mood), public.aim_refers_to(event.wide), public.aim_refers_to(event.hour), public.aim_refers_to(event.r), public.aim_refers_to(event.ts), public.aim_refers_to(event.day), public.aim_refers_to(event.span), public.aim_refers_to(event.big), public.aim_refers_to(dimension.k), public.aim_refers_to((profile.sum_life / (profile.count_life)::numeric)), public.aim_refers_to(profile.last_life), public.aim_refers_to((profile.count_life > 0))] AS expressions
   FROM ONLY public.events event,
    public.plans dimension,
    public.everything profile
  WHERE false;


ALTER TABLE public.everything_aim_definition OWNER TO frozen;

--
-- Name: VIEW everything_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.everything_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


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
WITH (toast_tuple_target='8160');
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
    about_life bigint,
    about_steps bigint,
    avg_day double precision,
    avg_decay double precision,
    avg_group double precision,
    avg_last double precision,
    avg_life double precision,
    avg_slide double precision,
    avg_steps double precision,
    count_day bigint,
    count_decay double precision,
    count_group bigint,
    count_last bigint,
    count_life bigint,
    count_month bigint,
    count_slide bigint,
    count_steps bigint,
    count_week bigint,
    distinct_day bigint,
    distinct_group bigint,
    distinct_int_life bigint,
    distinct_int_slide bigint,
    distinct_last bigint,
    distinct_life bigint,
    distinct_slide bigint,
    distinct_steps bigint,
    first_day text,
    first_group text,
    first_id_life uuid,
    first_id_slide uuid,
    first_last text,
    first_life text,
    first_slide text,
    first_steps text,
    known_day bigint,
    known_group bigint,
    known_last bigint,
    known_life bigint,
    known_slide bigint,
    known_steps bigint,
    last_day numeric(10,2),
    last_group numeric(10,2),
    last_last numeric(10,2),
    last_life numeric(10,2),
    last_mood_life public.mood,
    last_mood_slide public.mood,
    last_slide numeric(10,2),
    last_steps numeric(10,2),
    max_day numeric,
    max_group numeric,
    max_hour_life time with time zone,
    max_hour_slide time with time zone,
    max_last numeric,
    max_life numeric,
    max_real_life real,
    max_real_slide real,
    max_slide numeric,
    max_steps numeric,
    max_ts_life timestamp with time zone,
    max_ts_slide timestamp with time zone,
    median_day double precision,
    median_life double precision,
    median_steps double precision,
    min_day integer,
    min_day_life date,
    min_day_slide date,
    min_float_life double precision,
    min_float_slide double precision,
    min_group integer,
    min_last integer,
    min_life integer,
    min_slide integer,
    min_span_life interval,
    min_span_slide interval,
    min_steps integer,
    stddev_day double precision,
    stddev_group double precision,
    stddev_last double precision,
    stddev_life double precision,
    stddev_slide double precision,
    stddev_steps double precision,
    sum_big_life numeric,
    sum_big_slide numeric,
    sum_day numeric,
    sum_decay double precision,
    sum_group numeric,
    sum_int_life bigint,
    sum_int_slide bigint,
    sum_last numeric,
    sum_life numeric,
    sum_real_life double precision,
    sum_real_slide double precision,
    sum_slide numeric,
    sum_span_life interval,
    sum_span_slide interval,
    sum_steps numeric,
    sum_wide_life numeric,
    sum_wide_slide numeric,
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
 SELECT '{"uid": 0, "keys": 1, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": false, "format": 1, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 851854881548875, 1, 0]], "event_time": true, "next_input": 1, "event_clock": false, "idle_ttl_us": 90300000000, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(((event.seq / 10) % 5)), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.expiring_aim_definition OWNER TO frozen;

--
-- Name: VIEW expiring_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.expiring_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": true, "format": 1, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 3, -9223372036854775808, 1, 0]], "event_time": true, "next_input": 1, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": true, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.ts), public.aim_refers_to((event.k > 0))] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.global_aim_definition OWNER TO frozen;

--
-- Name: VIEW global_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.global_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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
 SELECT '{"uid": 0, "keys": 0, "kind": 0, "refs": 4, "sets": [], "words": 3, "filter": false, "format": 1, "inputs": [[1, 0, true]], "shards": 0, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 851854881548875, 2, 0]], "event_time": true, "next_input": 2, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 31104000000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.ts), public.aim_refers_to((event.seq % 115))] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.once_aim_definition OWNER TO frozen;

--
-- Name: VIEW once_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.once_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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


--
-- Name: ranked; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.ranked AS
 SELECT history.seq,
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
    max(history.ts) OVER () AS now,
    count(*) OVER (PARTITION BY history.k) AS total,
    row_number() OVER (PARTITION BY history.k ORDER BY history.seq) AS arrival,
    row_number() OVER (PARTITION BY history.k ORDER BY history.ts DESC, history.seq DESC) AS recency,
    power((2)::double precision, ((EXTRACT(epoch FROM (history.ts - max(history.ts) OVER ())))::double precision / ((12 * 3600))::double precision)) AS weight
   FROM public.history;


ALTER TABLE public.ranked OWNER TO frozen;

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
 SELECT '{"uid": 0, "keys": 6, "kind": 0, "refs": 2, "sets": [], "words": 2, "filter": false, "format": 1, "inputs": [], "shards": 0, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 0, 851854881548875, 1, 0]], "event_time": true, "next_input": 1, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 3600000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.label), public.aim_refers_to(event.id), public.aim_refers_to(event.raw), public.aim_refers_to(event.mood), public.aim_refers_to((event.wide > (0)::numeric)), public.aim_refers_to((event.span * (0)::double precision)), public.aim_refers_to(event.ts)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.typed_aim_definition OWNER TO frozen;

--
-- Name: VIEW typed_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.typed_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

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
WITH (toast_tuple_target='8160');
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
count	count(*)	count(*)	\N	{life,day,steps,slide,last,group}
known	count(i) FILTER (WHERE f > 0)	count(i) FILTER (WHERE f > 0)	\N	{life,day,steps,slide,last,group}
distinct	count(DISTINCT label)	count(DISTINCT label)	\N	{life,day,steps,slide,last,group}
sum	sum(cost)	coalesce(sum(cost), 0)	\N	{life,day,steps,slide,last,group}
avg	avg(f)	avg(f)	1e-12	{life,day,steps,slide,last,group}
stddev	stddev(i)	stddev(i)	1e-12	{life,day,steps,slide,last,group}
min	min(i)	min(i)	\N	{life,day,steps,slide,last,group}
max	max(wide)	max(wide)	\N	{life,day,steps,slide,last,group}
first	first(label)	(array_agg(label ORDER BY ts, seq))[1]	\N	{life,day,steps,slide,last,group}
last	last(cost)	(array_agg(cost ORDER BY ts DESC, seq DESC))[1]	\N	{life,day,steps,slide,last,group}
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
about	approx_count_distinct(i)	count(DISTINCT i)	0.05	{life,day,steps}
median	approx_percentile(f, 0.5)	percentile_disc(0.5) WITHIN GROUP (ORDER BY f)	0.01	{life,day,steps}
\.


--
-- Data for Name: aim_campaign; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_campaign (matrix, name, condition, valid_from, valid_to, once_per, budget, check_every, on_change, reward, action, notify, closes_profile, mode, on_error, owner, id, resolved_condition, resolved_action) FROM stdin;
public.everything	tumbling	count_life > 0	\N	\N	tumbling 1 day	\N	\N	f	\N	\N	\N	f	live	skip	frozen	1	(count_life > 0)	\N
public.everything	sliding	count_life > old.count_life	\N	\N	sliding 50 hours	\N	\N	f	\N	\N	\N	f	live	skip	frozen	2	(count_life > old.count_life)	\N
public.everything	stepwise	event.seq > 0	\N	\N	stepwise 3 days step 1 day	\N	\N	f	\N	\N	\N	f	live	skip	frozen	3	(event.seq > 0)	\N
public.everything	lifetime	dimension.plan LIKE 'plan%'	\N	\N	lifetime	\N	\N	f	\N	\N	\N	f	live	skip	frozen	4	(dimension.plan ~~ 'plan%'::text)	\N
public.everything	budget	event.seq % 20 = 0	\N	\N	\N	8	\N	f	{"off": 5}	act	channel	f	live	skip	frozen	5	((event.seq % 20) = 0)	public.act
public.everything	timer	count_life > 30	\N	\N	\N	\N	500 years	t	\N	\N	\N	f	live	skip	frozen	6	(count_life > 30)	\N
public.closing	ninth	n = 9	\N	\N	\N	\N	\N	f	\N	\N	\N	t	live	skip	frozen	7	(n = 9)	\N
\.


--
-- Data for Name: aim_firing; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_firing (id, matrix, campaign, reward, key, event_time, fired_at, event, attributes) FROM stdin;
1	public.everything	tumbling	\N	{"k": 1}	2024-03-25 01:30:00+00	2026-12-29 10:21:21.645418+00	{"f": -0.125, "i": 17, "k": 1, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T02:30:00+01:00", "big": 4770000000000000000, "day": "1999-12-27", "raw": "\\\\x00f1", "seq": 1, "cost": 10.25, "hour": "12:00:00+01", "mood": "keen", "span": "1 mon 1 day 00:00:01", "wide": 10000000000000000000000000.125, "label": "é1"}	{"count_life": 1}
2	public.everything	sliding	\N	{"k": 1}	2024-03-25 01:30:00+00	2026-12-29 10:21:21.64542+00	{"f": -0.125, "i": 17, "k": 1, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T02:30:00+01:00", "big": 4770000000000000000, "day": "1999-12-27", "raw": "\\\\x00f1", "seq": 1, "cost": 10.25, "hour": "12:00:00+01", "mood": "keen", "span": "1 mon 1 day 00:00:01", "wide": 10000000000000000000000000.125, "label": "é1"}	{"count_life": 1, "old.count_life": 0}
3	public.everything	stepwise	\N	{"k": 1}	2024-03-25 01:30:00+00	2026-12-29 10:21:21.645422+00	{"f": -0.125, "i": 17, "k": 1, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T02:30:00+01:00", "big": 4770000000000000000, "day": "1999-12-27", "raw": "\\\\x00f1", "seq": 1, "cost": 10.25, "hour": "12:00:00+01", "mood": "keen", "span": "1 mon 1 day 00:00:01", "wide": 10000000000000000000000000.125, "label": "é1"}	{}
4	public.everything	lifetime	\N	{"k": 1}	2024-03-25 01:30:00+00	2026-12-29 10:21:21.645422+00	{"f": -0.125, "i": 17, "k": 1, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T02:30:00+01:00", "big": 4770000000000000000, "day": "1999-12-27", "raw": "\\\\x00f1", "seq": 1, "cost": 10.25, "hour": "12:00:00+01", "mood": "keen", "span": "1 mon 1 day 00:00:01", "wide": 10000000000000000000000000.125, "label": "é1"}	{}
5	public.everything	tumbling	\N	{"k": 2}	2024-03-25 03:00:00+00	2026-12-29 10:21:21.645443+00	{"f": 3.5, "i": 54, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-25T04:00:00+01:00", "big": 810000000000000000, "day": "2000-01-03", "raw": "\\\\x00f0", "seq": 2, "cost": 20.50, "hour": "12:00:00+02", "mood": "tired", "span": "2 days 00:00:02", "wide": 20000000000000000000000000, "label": "é2"}	{"count_life": 1}
6	public.everything	sliding	\N	{"k": 2}	2024-03-25 03:00:00+00	2026-12-29 10:21:21.645443+00	{"f": 3.5, "i": 54, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-25T04:00:00+01:00", "big": 810000000000000000, "day": "2000-01-03", "raw": "\\\\x00f0", "seq": 2, "cost": 20.50, "hour": "12:00:00+02", "mood": "tired", "span": "2 days 00:00:02", "wide": 20000000000000000000000000, "label": "é2"}	{"count_life": 1, "old.count_life": 0}
7	public.everything	stepwise	\N	{"k": 2}	2024-03-25 03:00:00+00	2026-12-29 10:21:21.645444+00	{"f": 3.5, "i": 54, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-25T04:00:00+01:00", "big": 810000000000000000, "day": "2000-01-03", "raw": "\\\\x00f0", "seq": 2, "cost": 20.50, "hour": "12:00:00+02", "mood": "tired", "span": "2 days 00:00:02", "wide": 20000000000000000000000000, "label": "é2"}	{}
8	public.everything	lifetime	\N	{"k": 2}	2024-03-25 03:00:00+00	2026-12-29 10:21:21.645445+00	{"f": 3.5, "i": 54, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-25T04:00:00+01:00", "big": 810000000000000000, "day": "2000-01-03", "raw": "\\\\x00f0", "seq": 2, "cost": 20.50, "hour": "12:00:00+02", "mood": "tired", "span": "2 days 00:00:02", "wide": 20000000000000000000000000, "label": "é2"}	{}
9	public.everything	tumbling	\N	{"k": 0}	2024-03-25 04:30:00+00	2026-12-29 10:21:21.645462+00	{"f": -3.25, "i": -10, "k": 0, "r": 0.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T05:30:00+01:00", "big": 5580000000000000000, "day": "2000-01-10", "raw": "\\\\x00f1", "seq": 3, "cost": 8.50, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 3 days 00:00:03", "wide": 30000000000000000000000000.125, "label": "é3"}	{"count_life": 1}
10	public.everything	sliding	\N	{"k": 0}	2024-03-25 04:30:00+00	2026-12-29 10:21:21.645463+00	{"f": -3.25, "i": -10, "k": 0, "r": 0.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T05:30:00+01:00", "big": 5580000000000000000, "day": "2000-01-10", "raw": "\\\\x00f1", "seq": 3, "cost": 8.50, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 3 days 00:00:03", "wide": 30000000000000000000000000.125, "label": "é3"}	{"count_life": 1, "old.count_life": 0}
11	public.everything	stepwise	\N	{"k": 0}	2024-03-25 04:30:00+00	2026-12-29 10:21:21.645463+00	{"f": -3.25, "i": -10, "k": 0, "r": 0.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T05:30:00+01:00", "big": 5580000000000000000, "day": "2000-01-10", "raw": "\\\\x00f1", "seq": 3, "cost": 8.50, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 3 days 00:00:03", "wide": 30000000000000000000000000.125, "label": "é3"}	{}
12	public.everything	lifetime	\N	{"k": 0}	2024-03-25 04:30:00+00	2026-12-29 10:21:21.645464+00	{"f": -3.25, "i": -10, "k": 0, "r": 0.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-25T05:30:00+01:00", "big": 5580000000000000000, "day": "2000-01-10", "raw": "\\\\x00f1", "seq": 3, "cost": 8.50, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 3 days 00:00:03", "wide": 30000000000000000000000000.125, "label": "é3"}	{}
13	public.everything	tumbling	\N	{"k": 1}	2024-03-26 00:00:00+00	2026-12-29 10:21:21.646267+00	{"f": 2.375, "i": 67, "k": 1, "r": 0.75, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-26T01:00:00+01:00", "big": 6480000000000000000, "day": "2000-01-08", "raw": "\\\\x00f0", "seq": 16, "cost": 8.25, "hour": "12:00:00+07", "mood": "keen", "span": "1 day 00:00:16", "wide": 50000000000000000000000000, "label": "é0"}	{"count_life": 6}
14	public.everything	tumbling	\N	{"k": 2}	2024-03-26 01:30:00+00	2026-12-29 10:21:21.646285+00	{"f": 6, "i": 3, "k": 2, "r": 1, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-26T02:30:00+01:00", "big": 2520000000000000000, "day": "2000-01-15", "raw": "\\\\x00f1", "seq": 17, "cost": 18.50, "hour": "12:00:00+08", "mood": "tired", "span": "1 mon 2 days 00:00:17", "wide": 60000000000000000000000000.125, "label": "é1"}	{"count_life": 6}
15	public.everything	tumbling	\N	{"k": 0}	2024-03-26 03:00:00+00	2026-12-29 10:21:21.6463+00	{"f": -0.75, "i": 40, "k": 0, "r": 1.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-26T04:00:00+01:00", "big": 7290000000000000000, "day": "1999-12-22", "raw": "\\\\x00f0", "seq": 18, "cost": 6.50, "hour": "12:00:00+00", "mood": "calm", "span": "3 days 00:00:18", "wide": 70000000000000000000000000, "label": "é2"}	{"count_life": 6}
17	public.closing	ninth	\N	{"k": 1}	2024-03-26 13:30:00+00	2026-12-29 10:21:21.646691+00	{"f": 3.875, "i": -4, "k": 1, "r": 3, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-26T13:30:00+00:00", "big": 5760000000000000000, "day": "2000-01-09", "raw": "\\\\x00f1", "seq": 25, "cost": 11.50, "hour": "12:00:00+07", "mood": "keen", "span": "1 mon 00:00:25", "wide": 30000000000000000000000000.125, "label": "é1"}	{"n": 9}
18	public.closing	ninth	\N	{"k": 2}	2024-03-26 15:00:00+00	2026-12-29 10:21:21.646707+00	{"f": -2.875, "i": 33, "k": 2, "r": 0, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-26T15:00:00+00:00", "big": 1800000000000000000, "day": "2000-01-16", "raw": "\\\\x00f0", "seq": 26, "cost": 21.75, "hour": "12:00:00+08", "mood": "tired", "span": "1 day 00:00:26", "wide": 40000000000000000000000000, "label": "é2"}	{"n": 9}
19	public.closing	ninth	\N	{"k": 0}	2024-03-26 16:30:00+00	2026-12-29 10:21:21.646719+00	{"f": 0.75, "i": 70, "k": 0, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-26T16:30:00+00:00", "big": 6570000000000000000, "day": "1999-12-23", "raw": "\\\\x00f1", "seq": 27, "cost": 9.75, "hour": "12:00:00+00", "mood": "calm", "span": "1 mon 2 days 00:00:27", "wide": 50000000000000000000000000.125, "label": "é3"}	{"n": 9}
20	public.everything	tumbling	\N	{"k": 2}	2024-03-27 00:00:00+00	2026-12-29 10:21:21.647107+00	{"f": -1.875, "i": 53, "k": 2, "r": 1.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-27T01:00:00+01:00", "big": 4230000000000000000, "day": "1999-12-27", "raw": "\\\\x00f0", "seq": 32, "cost": 16.50, "hour": "12:00:00+05", "mood": "tired", "span": "2 days 00:00:32", "wide": 100000000000000000000000000, "label": "é0"}	{"count_life": 11}
21	public.everything	tumbling	\N	{"k": 0}	2024-03-27 01:30:00+00	2026-12-29 10:21:21.647123+00	{"f": 1.75, "i": -11, "k": 0, "r": 1.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-27T02:30:00+01:00", "big": 270000000000000000, "day": "2000-01-03", "raw": "\\\\x00f1", "seq": 33, "cost": 4.50, "hour": "12:00:00+06", "mood": "calm", "span": "1 mon 3 days 00:00:33", "wide": 0.125, "label": "é1"}	{"count_life": 11}
22	public.everything	tumbling	\N	{"k": 1}	2024-03-27 03:00:00+00	2026-12-29 10:21:21.64726+00	{"f": 5.375, "i": 26, "k": 1, "r": 2, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-27T04:00:00+01:00", "big": 5040000000000000000, "day": "2000-01-10", "raw": "\\\\x00f0", "seq": 34, "cost": 14.75, "hour": "12:00:00+07", "mood": "keen", "span": "4 days 00:00:34", "wide": 10000000000000000000000000, "label": "é2"}	{"count_life": 12}
23	public.everything	sliding	\N	{"k": 1}	2024-03-27 07:30:00+00	2026-12-29 10:21:21.647392+00	{"f": 5.875, "i": 36, "k": 1, "r": 2.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-27T08:30:00+01:00", "big": 1890000000000000000, "day": "1999-12-31", "raw": "\\\\x00f1", "seq": 37, "cost": 1.00, "hour": "12:00:00+01", "mood": "keen", "span": "1 mon 2 days 00:00:37", "wide": 40000000000000000000000000.125, "label": "é1"}	{"count_life": 13, "old.count_life": 12}
24	public.everything	sliding	\N	{"k": 2}	2024-03-27 09:00:00+00	2026-12-29 10:21:21.647407+00	{"f": -0.875, "i": 73, "k": 2, "r": 3, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-27T10:00:00+01:00", "big": 6660000000000000000, "day": "2000-01-07", "raw": "\\\\x00f0", "seq": 38, "cost": 11.25, "hour": "12:00:00+02", "mood": "tired", "span": "3 days 00:00:38", "wide": 50000000000000000000000000, "label": "é2"}	{"count_life": 13, "old.count_life": 12}
25	public.everything	sliding	\N	{"k": 0}	2024-03-27 10:30:00+00	2026-12-29 10:21:21.647421+00	{"f": 2.75, "i": 9, "k": 0, "r": 0, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-27T11:30:00+01:00", "big": 2700000000000000000, "day": "2000-01-14", "raw": "\\\\x00f1", "seq": 39, "cost": 21.50, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 4 days 00:00:39", "wide": 60000000000000000000000000.125, "label": "é3"}	{"count_life": 13, "old.count_life": 12}
27	public.everything	tumbling	\N	{"k": 0}	2024-03-28 00:00:00+00	2026-12-29 10:21:21.647801+00	{"f": 4.25, "i": 39, "k": 0, "r": 2.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T01:00:00+01:00", "big": 1980000000000000000, "day": "2000-01-15", "raw": "\\\\x00f0", "seq": 48, "cost": 2.50, "hour": "12:00:00+03", "mood": "calm", "span": "3 days 00:00:48", "wide": 40000000000000000000000000, "label": "é0"}	{"count_life": 16}
28	public.everything	stepwise	\N	{"k": 0}	2024-03-28 00:00:00+00	2026-12-29 10:21:21.647802+00	{"f": 4.25, "i": 39, "k": 0, "r": 2.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T01:00:00+01:00", "big": 1980000000000000000, "day": "2000-01-15", "raw": "\\\\x00f0", "seq": 48, "cost": 2.50, "hour": "12:00:00+03", "mood": "calm", "span": "3 days 00:00:48", "wide": 40000000000000000000000000, "label": "é0"}	{}
29	public.everything	tumbling	\N	{"k": 2}	2024-03-28 03:00:00+00	2026-12-29 10:21:21.647939+00	{"f": 1.125, "i": 12, "k": 2, "r": 2.75, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T04:00:00+01:00", "big": 2790000000000000000, "day": "1999-12-29", "raw": "\\\\x00f0", "seq": 50, "cost": 0.75, "hour": "12:00:00+05", "mood": "tired", "span": "00:00:50", "wide": 60000000000000000000000000, "label": "é2"}	{"count_life": 17}
30	public.everything	stepwise	\N	{"k": 2}	2024-03-28 03:00:00+00	2026-12-29 10:21:21.64794+00	{"f": 1.125, "i": 12, "k": 2, "r": 2.75, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T04:00:00+01:00", "big": 2790000000000000000, "day": "1999-12-29", "raw": "\\\\x00f0", "seq": 50, "cost": 0.75, "hour": "12:00:00+05", "mood": "tired", "span": "00:00:50", "wide": 60000000000000000000000000, "label": "é2"}	{}
31	public.everything	tumbling	\N	{"k": 1}	2024-03-28 06:00:00+00	2026-12-29 10:21:21.648169+00	{"f": -2, "i": -15, "k": 1, "r": 0, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T07:00:00+01:00", "big": 3600000000000000000, "day": "2000-01-12", "raw": "\\\\x00f0", "seq": 52, "cost": 21.25, "hour": "12:00:00+07", "mood": "keen", "span": "2 days 00:00:52", "wide": 80000000000000000000000000, "label": "é0"}	{"count_life": 18}
32	public.everything	stepwise	\N	{"k": 1}	2024-03-28 06:00:00+00	2026-12-29 10:21:21.64817+00	{"f": -2, "i": -15, "k": 1, "r": 0, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T07:00:00+01:00", "big": 3600000000000000000, "day": "2000-01-12", "raw": "\\\\x00f0", "seq": 52, "cost": 21.25, "hour": "12:00:00+07", "mood": "keen", "span": "2 days 00:00:52", "wide": 80000000000000000000000000, "label": "é0"}	{}
33	public.closing	ninth	\N	{"k": 1}	2024-03-28 06:00:00+00	2026-12-29 10:21:21.64819+00	{"f": -2, "i": -15, "k": 1, "r": 0, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T06:00:00+00:00", "big": 3600000000000000000, "day": "2000-01-12", "raw": "\\\\x00f0", "seq": 52, "cost": 21.25, "hour": "12:00:00+07", "mood": "keen", "span": "2 days 00:00:52", "wide": 80000000000000000000000000, "label": "é0"}	{"n": 9}
34	public.closing	ninth	\N	{"k": 2}	2024-03-28 07:30:00+00	2026-12-29 10:21:21.648204+00	{"f": 1.625, "i": 22, "k": 2, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-28T07:30:00+00:00", "big": 8370000000000000000, "day": "2000-01-19", "raw": "\\\\x00f1", "seq": 53, "cost": 9.25, "hour": "12:00:00+08", "mood": "tired", "span": "1 mon 3 days 00:00:53", "wide": 90000000000000000000000000.125, "label": "é1"}	{"n": 9}
35	public.closing	ninth	\N	{"k": 0}	2024-03-28 09:00:00+00	2026-12-29 10:21:21.648217+00	{"f": 5.25, "i": 59, "k": 0, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T09:00:00+00:00", "big": 4410000000000000000, "day": "1999-12-26", "raw": "\\\\x00f0", "seq": 54, "cost": 19.50, "hour": "12:00:00+00", "mood": "calm", "span": "4 days 00:00:54", "wide": 100000000000000000000000000, "label": "é2"}	{"n": 9}
37	public.everything	tumbling	\N	{"k": 1}	2024-03-29 00:00:00+00	2026-12-29 10:21:21.648734+00	{"f": 0, "i": 25, "k": 1, "r": 3, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-29T01:00:00+01:00", "big": 8460000000000000000, "day": "2000-01-03", "raw": "\\\\x00f0", "seq": 64, "cost": 10.75, "hour": "12:00:00+01", "mood": "keen", "span": "4 days 00:01:04", "wide": 90000000000000000000000000, "label": "é0"}	{"count_life": 22}
38	public.everything	tumbling	\N	{"k": 2}	2024-03-29 01:30:00+00	2026-12-29 10:21:21.64875+00	{"f": 3.625, "i": 62, "k": 2, "r": 0, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-29T02:30:00+01:00", "big": 4500000000000000000, "day": "2000-01-10", "raw": "\\\\x00f1", "seq": 65, "cost": 21.00, "hour": "12:00:00+02", "mood": "tired", "span": "1 mon 00:01:05", "wide": 100000000000000000000000000.125, "label": "é1"}	{"count_life": 22}
39	public.everything	tumbling	\N	{"k": 0}	2024-03-29 03:00:00+00	2026-12-29 10:21:21.648765+00	{"f": -3.125, "i": -2, "k": 0, "r": 0.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-29T04:00:00+01:00", "big": 540000000000000000, "day": "2000-01-17", "raw": "\\\\x00f0", "seq": 66, "cost": 9.00, "hour": "12:00:00+03", "mood": "calm", "span": "1 day 00:01:06", "wide": 0, "label": "é2"}	{"count_life": 22}
40	public.everything	sliding	\N	{"k": 1}	2024-03-29 13:30:00+00	2026-12-29 10:21:21.649096+00	{"f": 1.5, "i": 55, "k": 1, "r": 2, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-29T14:30:00+01:00", "big": 7740000000000000000, "day": "2000-01-04", "raw": "\\\\x00f1", "seq": 73, "cost": 14.00, "hour": "12:00:00+01", "mood": "keen", "span": "1 mon 3 days 00:01:13", "wide": 70000000000000000000000000.125, "label": "é1"}	{"count_life": 25, "old.count_life": 24}
41	public.everything	sliding	\N	{"k": 2}	2024-03-29 15:00:00+00	2026-12-29 10:21:21.649112+00	{"f": 5.125, "i": -9, "k": 2, "r": 2.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-29T16:00:00+01:00", "big": 3780000000000000000, "day": "2000-01-11", "raw": "\\\\x00f0", "seq": 74, "cost": 2.00, "hour": "12:00:00+02", "mood": "tired", "span": "4 days 00:01:14", "wide": 80000000000000000000000000, "label": "é2"}	{"count_life": 25, "old.count_life": 24}
42	public.everything	sliding	\N	{"k": 0}	2024-03-29 16:30:00+00	2026-12-29 10:21:21.649127+00	{"f": -1.625, "i": 28, "k": 0, "r": 2.5, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-29T17:30:00+01:00", "big": 8550000000000000000, "day": "2000-01-18", "raw": "\\\\x00f1", "seq": 75, "cost": 12.25, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 00:01:15", "wide": 90000000000000000000000000.125, "label": "é3"}	{"count_life": 25, "old.count_life": 24}
43	public.closing	ninth	\N	{"k": 1}	2024-03-29 22:30:00+00	2026-12-29 10:21:21.649336+00	{"f": 2.5, "i": 75, "k": 1, "r": 0.25, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-29T22:30:00+00:00", "big": 1440000000000000000, "day": "2000-01-15", "raw": "\\\\x00f1", "seq": 79, "cost": 8.75, "hour": "12:00:00+07", "mood": "keen", "span": "1 mon 4 days 00:01:19", "wide": 20000000000000000000000000.125, "label": "é3"}	{"n": 9}
44	public.everything	tumbling	\N	{"k": 2}	2024-03-30 00:00:00+00	2026-12-29 10:21:21.649351+00	{"f": 6.125, "i": 11, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-30T01:00:00+01:00", "big": 6210000000000000000, "day": "1999-12-22", "raw": "\\\\x00f0", "seq": 80, "cost": 19.00, "hour": "12:00:00+08", "mood": "tired", "span": "00:01:20", "wide": 30000000000000000000000000, "label": "é0"}	{"count_life": 27}
46	public.closing	ninth	\N	{"k": 2}	2024-03-30 00:00:00+00	2026-12-29 10:21:21.649369+00	{"f": 6.125, "i": 11, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-30T00:00:00+00:00", "big": 6210000000000000000, "day": "1999-12-22", "raw": "\\\\x00f0", "seq": 80, "cost": 19.00, "hour": "12:00:00+08", "mood": "tired", "span": "00:01:20", "wide": 30000000000000000000000000, "label": "é0"}	{"n": 9}
16	public.everything	budget	{"off": 5}	{"k": 2}	2024-03-26 06:00:00+00	2026-12-29 10:21:21.646433+00	{"f": 6.5, "i": 13, "k": 2, "r": 1.75, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-26T07:00:00+01:00", "big": 8100000000000000000, "day": "2000-01-05", "raw": "\\\\x00f0", "seq": 20, "cost": 4.75, "hour": "12:00:00+02", "mood": "tired", "span": "00:00:20", "wide": 90000000000000000000000000, "label": "é0"}	{}
26	public.everything	budget	{"off": 5}	{"k": 1}	2024-03-27 12:00:00+00	2026-12-29 10:21:21.64756+00	{"f": 6.375, "i": 46, "k": 1, "r": 0.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-27T13:00:00+01:00", "big": 7470000000000000000, "day": "1999-12-21", "raw": "\\\\x00f0", "seq": 40, "cost": 9.50, "hour": "12:00:00+04", "mood": "keen", "span": "00:00:40", "wide": 70000000000000000000000000, "label": "é0"}	{}
36	public.everything	budget	{"off": 5}	{"k": 0}	2024-03-28 18:00:00+00	2026-12-29 10:21:21.648495+00	{"f": 6.25, "i": 79, "k": 0, "r": 2, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-28T19:00:00+01:00", "big": 6840000000000000000, "day": "2000-01-06", "raw": "\\\\x00f0", "seq": 60, "cost": 14.25, "hour": "12:00:00+06", "mood": "calm", "span": "00:01:00", "wide": 50000000000000000000000000, "label": "é0"}	{}
45	public.everything	budget	{"off": 5}	{"k": 2}	2024-03-30 00:00:00+00	2026-12-29 10:21:21.649352+00	{"f": 6.125, "i": 11, "k": 2, "r": 0.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-30T01:00:00+01:00", "big": 6210000000000000000, "day": "1999-12-22", "raw": "\\\\x00f0", "seq": 80, "cost": 19.00, "hour": "12:00:00+08", "mood": "tired", "span": "00:01:20", "wide": 30000000000000000000000000, "label": "é0"}	{}
47	public.everything	tumbling	\N	{"k": 1}	2024-03-30 01:30:00+00	2026-12-29 10:21:21.667684+00	{"f": -0.625, "i": 48, "k": 1, "r": 0.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-30T02:30:00+01:00", "big": 2250000000000000000, "day": "1999-12-29", "raw": "\\\\x00f1", "seq": 81, "cost": 7.00, "hour": "12:00:00+00", "mood": "calm", "span": "1 mon 1 day 00:01:21", "wide": 40000000000000000000000000.125, "label": "é1"}	{"count_life": 28}
48	public.everything	tumbling	\N	{"k": 0}	2024-03-30 03:00:00+00	2026-12-29 10:21:21.667704+00	{"f": 3, "i": -16, "k": 0, "r": 1, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-30T04:00:00+01:00", "big": 7020000000000000000, "day": "2000-01-05", "raw": "\\\\x00f0", "seq": 82, "cost": 17.25, "hour": "12:00:00+01", "mood": "keen", "span": "2 days 00:01:22", "wide": 50000000000000000000000000, "label": "é2"}	{"count_life": 27}
49	public.closing	ninth	\N	{"k": 0}	2024-03-30 03:00:00+00	2026-12-29 10:21:21.667724+00	{"f": 3, "i": -16, "k": 0, "r": 1, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-30T03:00:00+00:00", "big": 7020000000000000000, "day": "2000-01-05", "raw": "\\\\x00f0", "seq": 82, "cost": 17.25, "hour": "12:00:00+01", "mood": "keen", "span": "2 days 00:01:22", "wide": 50000000000000000000000000, "label": "é2"}	{"n": 9}
50	public.everything	tumbling	\N	{"k": 0}	2024-03-31 00:00:00+00	2026-12-29 10:21:21.668464+00	{"f": 1.875, "i": -3, "k": 0, "r": 1.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-31T01:00:00+01:00", "big": 3960000000000000000, "day": "2000-01-10", "raw": "\\\\x00f0", "seq": 96, "cost": 5.00, "hour": "12:00:00+06", "mood": "calm", "span": "1 day 00:01:36", "wide": 80000000000000000000000000, "label": "é0"}	{"count_life": 34}
51	public.everything	stepwise	\N	{"k": 0}	2024-03-31 00:00:00+00	2026-12-29 10:21:21.668465+00	{"f": 1.875, "i": -3, "k": 0, "r": 1.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-31T01:00:00+01:00", "big": 3960000000000000000, "day": "2000-01-10", "raw": "\\\\x00f0", "seq": 96, "cost": 5.00, "hour": "12:00:00+06", "mood": "calm", "span": "1 day 00:01:36", "wide": 80000000000000000000000000, "label": "é0"}	{}
52	public.everything	tumbling	\N	{"k": 1}	2024-03-31 01:30:00+00	2026-12-29 10:21:21.668586+00	{"f": 5.5, "i": 34, "k": 1, "r": 1.5, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-31T03:30:00+02:00", "big": 0, "day": "2000-01-17", "raw": "\\\\x00f1", "seq": 97, "cost": 15.25, "hour": "12:00:00+07", "mood": "keen", "span": "1 mon 2 days 00:01:37", "wide": 90000000000000000000000000.125, "label": "é1"}	{"count_life": 36}
53	public.everything	stepwise	\N	{"k": 1}	2024-03-31 01:30:00+00	2026-12-29 10:21:21.668587+00	{"f": 5.5, "i": 34, "k": 1, "r": 1.5, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-31T03:30:00+02:00", "big": 0, "day": "2000-01-17", "raw": "\\\\x00f1", "seq": 97, "cost": 15.25, "hour": "12:00:00+07", "mood": "keen", "span": "1 mon 2 days 00:01:37", "wide": 90000000000000000000000000.125, "label": "é1"}	{}
54	public.closing	ninth	\N	{"k": 1}	2024-03-31 01:30:00+00	2026-12-29 10:21:21.668605+00	{"f": 5.5, "i": 34, "k": 1, "r": 1.5, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-31T01:30:00+00:00", "big": 0, "day": "2000-01-17", "raw": "\\\\x00f1", "seq": 97, "cost": 15.25, "hour": "12:00:00+07", "mood": "keen", "span": "1 mon 2 days 00:01:37", "wide": 90000000000000000000000000.125, "label": "é1"}	{"n": 9}
56	public.closing	ninth	\N	{"k": 0}	2024-03-31 06:00:00+00	2026-12-29 10:21:21.668762+00	{"f": 6, "i": 44, "k": 0, "r": 2.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-31T06:00:00+00:00", "big": 5580000000000000000, "day": "2000-01-07", "raw": "\\\\x00f0", "seq": 100, "cost": 1.50, "hour": "12:00:00+01", "mood": "keen", "span": "00:01:40", "wide": 10000000000000000000000000, "label": "é0"}	{"n": 9}
55	public.everything	budget	{"off": 5}	{"k": 0}	2024-03-31 06:00:00+00	2026-12-29 10:21:21.668741+00	{"f": 6, "i": 44, "k": 0, "r": 2.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-31T08:00:00+02:00", "big": 5580000000000000000, "day": "2000-01-07", "raw": "\\\\x00f0", "seq": 100, "cost": 1.50, "hour": "12:00:00+01", "mood": "keen", "span": "00:01:40", "wide": 10000000000000000000000000, "label": "é0"}	{}
57	public.everything	sliding	\N	{"k": 1}	2024-03-31 16:30:00+00	2026-12-29 10:21:21.837461+00	{"f": 0.25, "i": 0, "k": 1, "r": 0.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-03-31T18:30:00+02:00", "big": 4050000000000000000, "day": "1999-12-25", "raw": "\\\\x00f1", "seq": 107, "cost": 6.50, "hour": "12:00:00+08", "mood": "tired", "span": "1 mon 2 days 00:01:47", "wide": 80000000000000000000000000.125, "label": "é3"}	{"count_life": 41, "old.count_life": 40}
58	public.everything	sliding	\N	{"k": 0}	2024-03-31 21:00:00+00	2026-12-29 10:21:21.837606+00	{"f": 0.75, "i": 10, "k": 0, "r": 1.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-03-31T23:00:00+02:00", "big": 900000000000000000, "day": "2000-01-15", "raw": "\\\\x00f0", "seq": 110, "cost": 15.00, "hour": "12:00:00+02", "mood": "tired", "span": "00:01:50", "wide": 0, "label": "é2"}	{"count_life": 41, "old.count_life": 40}
59	public.everything	tumbling	\N	{"k": 1}	2024-03-31 22:30:00+00	2026-12-29 10:21:21.837741+00	{"f": 4.375, "i": 47, "k": 1, "r": 1.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-04-01T00:30:00+02:00", "big": 5670000000000000000, "day": "1999-12-22", "raw": "\\\\x00f1", "seq": 111, "cost": 3.00, "hour": "12:00:00+03", "mood": "calm", "span": "1 mon 1 day 00:01:51", "wide": 10000000000000000000000000.125, "label": "é3"}	{"count_life": 43}
60	public.everything	tumbling	\N	{"k": 0}	2024-04-01 03:00:00+00	2026-12-29 10:21:21.837865+00	{"f": 4.875, "i": 57, "k": 0, "r": 2.5, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-04-01T05:00:00+02:00", "big": 2520000000000000000, "day": "2000-01-12", "raw": "\\\\x00f0", "seq": 114, "cost": 11.50, "hour": "12:00:00+06", "mood": "calm", "span": "4 days 00:01:54", "wide": 40000000000000000000000000, "label": "é2"}	{"count_life": 43}
61	public.closing	ninth	\N	{"k": 1}	2024-04-01 04:30:00+00	2026-12-29 10:21:21.837979+00	{"f": -1.875, "i": -7, "k": 1, "r": 2.75, "id": "c4ca4238-a0b9-2382-0dcc-509a6f75849b", "ts": "2024-04-01T04:30:00+00:00", "big": 7290000000000000000, "day": "2000-01-19", "raw": "\\\\x00f1", "seq": 115, "cost": 21.75, "hour": "12:00:00+07", "mood": "keen", "span": "1 mon 00:01:55", "wide": 50000000000000000000000000.125, "label": "é3"}	{"n": 9}
62	public.closing	ninth	\N	{"k": 0}	2024-04-01 09:00:00+00	2026-12-29 10:21:21.838097+00	{"f": -1.375, "i": 3, "k": 0, "r": 0.25, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-04-01T09:00:00+00:00", "big": 4140000000000000000, "day": "2000-01-09", "raw": "\\\\x00f0", "seq": 118, "cost": 8.00, "hour": "12:00:00+01", "mood": "keen", "span": "3 days 00:01:58", "wide": 80000000000000000000000000, "label": "é2"}	{"n": 9}
63	public.everything	budget	{"off": 5}	{"k": 0}	2024-04-01 12:00:00+00	2026-12-29 10:21:21.838205+00	{"f": 5.875, "i": 77, "k": 0, "r": 0.75, "id": "cfcd2084-95d5-65ef-66e7-dff9f98764da", "ts": "2024-04-01T14:00:00+02:00", "big": 4950000000000000000, "day": "1999-12-23", "raw": "\\\\x00f0", "seq": 120, "cost": 6.25, "hour": "12:00:00+03", "mood": "calm", "span": "00:02:00", "wide": 100000000000000000000000000, "label": "é0"}	{}
64	public.everything	timer	\N	{"k": 0}	2024-04-01 12:00:00+00	2026-12-29 10:21:21.83974+00	\N	{"count_life": 46}
65	public.everything	timer	\N	{"k": 1}	2024-04-01 12:00:00+00	2026-12-29 10:21:21.839742+00	\N	{"count_life": 47}
\.


--
-- Data for Name: aim_node; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_node (matrix, calls, profiles, stored, shards, is_settled, followed, server, uid, owner) FROM stdin;
\.


--
-- Data for Name: aim_share; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_share (uid, matrix, definition, campaigns, held, timed) FROM stdin;
\.


--
-- Data for Name: closing; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.closing (k, last_event_at, n) FROM stdin;
0	2024-04-01 12:00:00+00	1
1	2024-04-01 07:30:00+00	2
\.


--
-- Data for Name: closing_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.closing_aim_log (batch, part, checksum, records) FROM stdin;
3	0	-2098345381	\\x01010280d8b8eaaef5db0200010080d8eb9d28000300010280d8eb9d28000100ff8fc0ac6200010280c097e8b20100010080d8eb9d2800010280d8eb9d2800010080d8eb9d2800010280d8eb9d2800010080d8eb9d28000102ff8fc0ac6200010080c097e8b20100010280d8eb9d2800010080d8eb9d2800010280d8eb9d2800010080d8eb9d2800010280d8eb9d28000100ff8fc0ac62000302010280c097e8b20100010080d8eb9d28000300
4	-1	-28239909	\\x01010703
5	0	-1275784653	\\x01010280b8a2bfd3fbdb0200010080d8eb9d2800010280d8eb9d2800010080d8eb9d28000102ff8fc0ac6200010080c097e8b20100010280d8eb9d2800010080d8eb9d2800010280d8eb9d2800010080d8eb9d2800010280d8eb9d28000100ff8fc0ac6200010280c097e8b20100010080d8eb9d2800010280d8eb9d2800010080d8eb9d28000302010280d8eb9d2800010080d8eb9d280003000102ff8fc0ac6200010080c097e8b20100
6	-1	-508866887	\\x01010702
\.


--
-- Data for Name: closing_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.closing_aim_state (batch, checksum, key, body) FROM stdin;
1	1959846687	\\x00	\\x0180d0f590b6f4db0205100000
0	115765322	\N	\\x018080cdcc86f5db02010708
\.


--
-- Data for Name: crowd; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.crowd (last_event_at, n) FROM stdin;
2026-12-29 10:21:21.558965+00	20228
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
1	-1265468429	\\x	\\x01eac6ecb9bdb083030b852000000780200307020706040901020604050204020502020306010503040306030402030505030403040103030704030205040802030305020305070305020801010704020604020103050406030704060705030306030303030403030503070402030804040302030201040604030303030103030308030307020404050304030102050202030202020908030305020403060302020302040304060104040504020103040201020402020602080204080602040401060204030406060506060305040406030302030302010503050404020303030402000402060504060405030304030302020304040401020303090704040602030204040207030308030303020406030206030203020403000504060406030301010305040703040303030304010503060502030103030405030309050204030403040407030203050b02030403030205080206030402030803020703020502030106020701030404010202010305030603010403050503040406020505060203040403020502030406030505040303060202020301040400030b06040203080b04040304020203050404050207020303030409040806050204040604020302020205020304060403040505030304040205040102040205010306050403040504040402020405050506030204030101030203070505050a020405010b030702030402040201020405000303050603030302030f0204030302060602080501050207040102030202030b040304040702040a040303040403050a0304010303010708020403020503030403050102010404030502030104030303050205040303040402060603030602040304030303020802030105030304040403030303020401010202070201030303040203040303050304030205040107030405050a06030403030703020205060303020204090703020204070104050303040201020702030302070404090202020506030402080103070403020402030303020106010302040c0402030303060305040402030100070305010405030603040404070904040203080207010401080203050202040703060101050201030701030205060a060406010205040603030405020302050303030406040606090804040102030301050201030205030203020404040501050204040506010303020302040101010402020203020105050503020305020202070203020404040303040304030704020303020303050105020404020303060504030604040402020204040503060202010101040307070304080104010402060303030306040205020205040d050303050201030507030303020606070302040203050303010a0502040104030406040201020403010103050503050303010203020106030204010502030505070602050303060504040502030205020303030203050400040202050303020503030205040506060504050405030407050102040807040602040206050409050306030601050300070506040208030502060502020504030202060602040503050303050404040304000602070503060103050209060304010502060302040402060305060204010406030408050304060502040402030405020202070402040501020b0203020207070404050303060404060704020401020204030203020003010402040302020204030502030404030503070503050503070403030302050502010105020303040202050109020403010902030303030402040503030104080603020405020401060107040003050606030503070308030404030302020405040307060302040302050504020605030b02060401050204040304030404060203050705050102040303020205020505030803030601040401020401020404080503040403010305040403040202020305010404070401030306040303030402030505060204040601060202040603020302050204050302060402050802030402070507020301020201040203030202020201030303080303010303050505040203020706020702040202050202020301010301020401020204030202040503060103030304010002020402030604030402040404040404010301030304020504020505020304020303020206020702040404080209060305030402010404050404020703020602020607030203040505040402010407040402030701030305030205060b040206020603030303060304050304010405020204020303040201060307010405040605020403040101020304040304030802020703030303060204040801040302050501030203030205020303050403030804030703030303030103030403040104020402030504010202040503010202030a01030308060204040106010302040504060304030304050303030304050201020704060303030202020203030306090405020602010709040302060202060703030205020202020a040406020203030106060502040606030504020105060807020206030308020503020201040206020303070606050104040606000305010106040209020204020303060304020309060707030401030203010403030403030806020404050502020305030201060106040504080307050502020203020303060306010203010304060302020304030302050604010304020307020204030001060504030501030401090301050202030403030503020203040403020503050101050403050402040d03040702030501040803040600020303020104030304020404050203040405050303010104060206050204070205060605060202020303040202030302030403070502030404060506030302020202050708050203040403030501010505040303020401010403030704050404040203030b070303030302060209030201030205020504050803050406070605030506030402050304040403010a02060204020403050302030403030308050b0302020202030205040402040901030406000202020306050305040303030205050602030606020703050301010903030503010106030404070402020505020403040603030501070505030302050602040703030308040402020106030303040102020606030403020203040407010205030403050303010108030304040304010101010305040304060203030203040608020303040403020205040304020304040302020103020401040402010603030402010604030602060203020206040202030303040404060305040a04060405030501000204030308030704030403030402060101030203050505040202060504040606020304040203020202020503020503030107040607060503030205040802050604030303060401040405060402020304040503020307030702010702020105030503060403070305040305050302010604010201040403030203030205060202020508040402050404030403020202030305040204010204040304050304040501010104050303040302040302050a03050302040302040304040202030503020303030603030203030302050200090507030201040205040304030400040203020404020a02030305040403020105020303040502030303020107060503030306020202030203040405030304030303040204030502030a01060904030402020407030201040a0401050003010901060603040505020305030402040706040202030202070305050205050402020303020504040706040201040902030304010403020301040302030408020402030204060402040204050206040304040306030201030701060405050305040105020306020504050404020306020303060203020305060303050205080206020402030102020605020604040503020504030802050205000203010202010302060300070703030303020505050302070502030503050207020104030402040201040602020b0401010203030503040402050a03020302050407010302040505020401050601050b020604080405090603030307040305060404010307020405050401010205020701030403060205030802050206030105040303020302040202010606030503010201030401040406080101010302020201070401020303040201030503030303050403030202040201020202020303040403040305040607020204060905030304040303040302040a0405010503020404070a05040305020204030303060602020402060501040706040304030201020401050403020102030302060702020302060506070305040403030306010304050506050703050403040302030202010603050102030302020202030503050201040402020204030705020403030303030b08040204020305030005050202030303020608030202040303030803030304020202030103030204030303040202030102050404010505020403030306020203040203060104050202050306020406030103020304010303040702030303060304020202040503010305030303020101020104020602020202030502020203070301040204020403040207050406030505040404040202040803020204050504010404050105060406020304030303020501030406020503020403030102030104030107020303020203030202040104020303030506020202030203060402030106040302030203010202050203030304040401010403040202060503020504020304030507020401030403020203070405040202070403020303030303070402020208020602040603030402030303030303070702040102030404050504020603030204030608030203060106030704060403010301030305020305010004040208030204020404020304050602020103050604020405020305030102060501040405060407010302030304030702010204020402020305020203040306050400020903080202040403020202030607010603040302030203030404050104020302030b040305020502050304030304030503030405060303020104030304020403050301090204030402050404010503020202010202070705050403040304020402050604060402030b0105020503050504020604030c02040104030301020203030304040403040105050404030606070303020305060403080203020f0402060402060402020302030203030205060104030502030400030205040302050200040104030205030601050303020303040403040306010204070404040003030303020303020204030405050202050705070604030304010603030a04040502050701070404050703020402040301020702030302020403050903020a040404060303040404040102020305020202050405040504050403040405050205030403080203050105030203020706010204010105030504020305050306030301020505030203020602020303070603010205050705010409010202030406040602040602020a02050501040703070204020203030403030103050a05030101040910030309070304030305030402070505030202040506020702050004030503040603010603030403020904040304020302030b060305030204040302040502010401060604070405040201050304030304060403020106050403030205010608030602060404010805030403030306030402050000
0	1947478898	\N	\\x01eac6ecb9bdb0830300
\.


--
-- Data for Name: cubed; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.cubed (k, label, last_event_at, n) FROM stdin;
0	é1	2024-03-29 07:30:00+00	6
2	é3	2024-03-29 10:30:00+00	6
2	é0	2024-03-30 00:00:00+00	7
\N	é3	2024-04-01 05:20:00+00	30
\N	é2	2024-04-01 09:00:00+00	30
1	é1	2024-04-01 07:30:00+00	17
2	é2	2024-03-29 15:00:00+00	7
0	\N	2024-04-01 12:00:00+00	46
1	é3	2024-04-01 05:20:00+00	17
1	\N	2024-04-01 07:30:00+00	47
2	\N	2024-03-30 00:00:00+00	27
1	é0	2024-03-29 18:00:00+00	7
0	é0	2024-04-01 12:00:00+00	16
\N	\N	2024-04-01 12:00:00+00	120
\N	é1	2024-04-01 07:30:00+00	30
2	é1	2024-03-29 14:20:00+00	7
0	é3	2024-03-29 16:30:00+00	7
0	é2	2024-04-01 09:00:00+00	17
1	é2	2024-03-29 03:50:00+00	6
\N	é0	2024-04-01 12:00:00+00	30
\.


--
-- Data for Name: cubed_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.cubed_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-793814290	\\x0101000203c3a93180d8b8eaaef5db0200010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a930ff8fc0ac6200010103c3a930000001020000000103000001000203c3a93180c097e8b20100010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a933ff8fc0ac6200010103c3a933000001020200000103000001000003c3a93080c097e8b20100010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a932ff8fc0ac6200010103c3a932000001020000000103000001000203c3a93380c097e8b20100010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a9300000010200000001030000
3	0	-158341177	\\x0103000003c3a93103000403c3a93303000403c3a930030103c3a933030103c3a93203000203c3a93103000403c3a93203020003000203c3a93303020203020403000203c3a93003000003c3a9300303030103c3a93103000403c3a93103000003c3a93303000003c3a93203000203c3a932030103c3a930
4	-2	1441398829	\\x01
5	0	1776803029	\\x0101000203c3a93180d891979cdcdb0200010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000203c3a93380f882ad1600010103c3a933000001020200000103000001000203c3a93080e0e8f01100010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000403c3a93080b0d7bb5000010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000203c3a93280d8eb9d2800010103c3a932000001020200000103000001000403c3a93280f882ad1600010103c3a932000001020400000103000001000403c3a93380e0e8f01100010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93380b0d7bb5000010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000003c3a93180f882ad1600010103c3a931000001020000000103000001000003c3a93280e0e8f01100010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000203c3a93280b0d7bb5000010103c3a932000001020200000103000001000403c3a93380d8eb9d2800010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93080f882ad1600010103c3a930000001020200000103000001000203c3a93180e0e8f01100010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000403c3a93180b0d7bb5000010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000403c3a93380f882ad1600010103c3a933000001020400000103000001000403c3a93080e0e8f01100010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000203c3a93280d8eb9d2800010103c3a932000001020200000103000001000003c3a93080b0d7bb5000010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000003c3a93280f882ad1600010103c3a932000001020000000103000001000003c3a93380e0e8f01100010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000203c3a93380b0d7bb5000010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000203c3a93180f882ad1600010103c3a931000001020200000103000001000203c3a93280e0e8f01100010103c3a932000001020200000103000001000403c3a93380d8eb9d2800010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000403c3a93280b0d7bb5000010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000403c3a93080f882ad1600010103c3a930000001020400000103000001000403c3a93180e0e8f01100010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93180b0d7bb5000010103c3a931000001020000000103000001000203c3a93280d8eb9d2800010103c3a932000001020200000103000001000403c3a93380d8eb9d2800010103c3a933000001020400000103000001000003c3a93380f882ad1600010103c3a933000001020000000103000001000003c3a93080e0e8f01100010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000403c3a93280d8eb9d2800010103c3a932000001020400000103000001000203c3a93080b0d7bb5000010103c3a930000001020200000103000001000403c3a93180d8eb9d2800010103c3a931000001020400000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93280f882ad1600010103c3a932000001020200000103000001000203c3a93380e0e8f01100010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000003c3a93180d8eb9d2800010103c3a931000001020000000103000001000403c3a93380b0d7bb5000010103c3a933000001020400000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000403c3a93180f882ad1600010103c3a931000001020400000103000001000403c3a93280e0e8f01100010103c3a932000001020400000103000001000003c3a93380d8eb9d2800010103c3a933000001020000000103000001000203c3a93080d8eb9d2800010103c3a930000001020200000103000001000003c3a93280b0d7bb5000010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000403c3a93080d8eb9d2800010103c3a930000001020400000103000001000003c3a93080f882ad1600010103c3a930000001020000000103000001000203c3a93180e0e8f01100010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000203c3a93180b0d7bb5000010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000203c3a93380f882ad1600010103c3a933000001020200000103000001000003c3a93080e0e8f01100010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000003c3a93080b0d7bb5000010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000003c3a93280f882ad1600010103c3a932000001020000000103000001000203c3a93380e0e8f01100010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000203c3a93380b0d7bb5000010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a9300000010200000001030000
6	0	519940557	\\x0101000203c3a93180b8a2bfd3fbdb0200010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a931ff8fc0ac6200010103c3a931000001020200000103000001000003c3a93280c097e8b20100010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a930ff8fc0ac6200010103c3a930000001020000000103000001000203c3a93180c097e8b20100010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a93380d8eb9d2800010103c3a933000001020200000103000001000003c3a93080d8eb9d2800010103c3a930000001020000000103000001000203c3a93180d8eb9d2800010103c3a931000001020200000103000001000003c3a93280d8eb9d2800010103c3a932000001020000000103000001000203c3a933ff8fc0ac6200010103c3a933000001020200000103000001000003c3a93080c097e8b20100010103c3a9300000010200000001030000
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
0	2014105673	\N	\\x018080cdcc86f5db0200
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.events (seq, ts, k, i, big, cost, wide, f, r, span, day, hour, label, id, raw, mood) FROM stdin;
\.


--
-- Data for Name: everything; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.everything (k, last_event_at, about_day, about_life, about_steps, avg_day, avg_decay, avg_group, avg_last, avg_life, avg_slide, avg_steps, count_day, count_decay, count_group, count_last, count_life, count_month, count_slide, count_steps, count_week, distinct_day, distinct_group, distinct_int_life, distinct_int_slide, distinct_last, distinct_life, distinct_slide, distinct_steps, first_day, first_group, first_id_life, first_id_slide, first_last, first_life, first_slide, first_steps, known_day, known_group, known_last, known_life, known_slide, known_steps, last_day, last_group, last_last, last_life, last_mood_life, last_mood_slide, last_slide, last_steps, max_day, max_group, max_hour_life, max_hour_slide, max_last, max_life, max_real_life, max_real_slide, max_slide, max_steps, max_ts_life, max_ts_slide, median_day, median_life, median_steps, min_day, min_day_life, min_day_slide, min_float_life, min_float_slide, min_group, min_last, min_life, min_slide, min_span_life, min_span_slide, min_steps, stddev_day, stddev_group, stddev_last, stddev_life, stddev_slide, stddev_steps, sum_big_life, sum_big_slide, sum_day, sum_decay, sum_group, sum_int_life, sum_int_slide, sum_last, sum_life, sum_real_life, sum_real_slide, sum_slide, sum_span_life, sum_span_slide, sum_steps, sum_wide_life, sum_wide_slide, formula) FROM stdin;
0	2024-04-01 12:00:00+00	4	43	9	2.78125	11.052564203485156	2.78125	2.375	0.9184782608695652	1.2625	1.0833333333333333	4	6.022503870483935	4	5	46	4	10	9	12	2	2	43	10	2	4	2	2	é2	é2	c4ca4238-a0b9-2382-0dcc-509a6f75849b	cfcd2084-95d5-65ef-66e7-dff9f98764da	é2	é3	é2	é0	3	3	4	25	6	5	6.25	6.25	6.25	6.25	calm	calm	6.25	6.25	100000000000000000000000000	100000000000000000000000000	12:00:00+00	12:00:00+00	100000000000000000000000000	100000000000000000000000000.125	3	3	100000000000000000000000000	100000000000000000000000000	2024-04-01 12:00:00+00	2024-04-01 12:00:00+00	1.7582620696013926	0.7503713114735537	0.7503713114735537	3	1999-12-21	1999-12-21	-3.625	-3.375	3	3	-17	-17	00:00:30	00:01:50	-17	32.22188697143605	32.22188697143605	31.309742892588563	29.427089954468926	31.881028841616768	33.61712526542255	201330000000000000000	39240000000000000000	35.50	66.56411069426154	35.50	1378	268	50.50	526.25	69.5	14.25	141.25	1 year 1 mon 93 days 00:51:13	20 days 00:18:30	119.25	2350000000000000000000000001.625	540000000000000000000000000	11.4402173913043478
2	2024-03-30 00:00:00+00	0	27	0	\N	12.242105541232021	5.625	5.125	2.314814814814815	\N	\N	0	0.1289880728066172	3	5	27	0	0	0	0	0	3	27	0	4	4	0	0	\N	é1	cfcd2084-95d5-65ef-66e7-dff9f98764da	\N	é0	é2	\N	\N	0	3	5	20	0	0	\N	19.00	19.00	19.00	tired	\N	\N	\N	\N	80000000000000000000000000	12:00:00+02	\N	80000000000000000000000000	100000000000000000000000000.125	3	\N	\N	\N	2024-03-30 00:00:00+00	\N	\N	3.122400360452962	\N	\N	1999-12-20	\N	-3.375	\N	-9	-19	-19	\N	00:00:20	\N	\N	\N	10	35.77988261579403	31.10816530620134	\N	\N	112230000000000000000	0	0.00	1.5790856008587277	31.50	726	0	54.50	310.75	39.5	0	0.00	1 year 1 mon 52 days 00:18:27	00:00:00	0.00	1280000000000000000000000001.625	0	11.5092592592592593
1	2024-04-01 07:30:00+00	5	43	7	2.275	12.13215052581285	2.275	2.275	1.3590425531914894	1.7875	1.25	5	5.376627198893584	5	5	47	5	10	7	12	2	2	43	10	2	4	2	2	é3	é3	c4ca4238-a0b9-2382-0dcc-509a6f75849b	c4ca4238-a0b9-2382-0dcc-509a6f75849b	é3	é1	é1	é3	4	4	4	31	7	5	20.00	20.00	20.00	20.00	calm	calm	20.00	20.00	90000000000000000000000000.125	90000000000000000000000000.125	12:00:00+00	12:00:00+00	90000000000000000000000000.125	100000000000000000000000000.125	3	3	100000000000000000000000000.125	100000000000000000000000000.125	2024-04-01 07:30:00+00	2024-04-01 07:30:00+00	2.2299014424625256	1.386377642764777	1.2556849451114311	-7	1999-12-20	1999-12-22	-3.75	-2.875	-7	-7	-20	-20	00:00:10	1 mon 00:01:45	-7	28.147824072208493	28.147824072208493	28.147824072208493	28.425315314427696	31.881028841616768	31.426406851866595	199800000000000000000	43920000000000000000	64.25	65.23005049815646	64.25	1511	302	64.25	509.00	68	15	105.50	2 years 10 mons 95 days 00:51:20	10 mons 20 days 00:18:20	75.50	2420000000000000000000000004.250	550000000000000000000000001.250	10.8297872340425532
\.


--
-- Data for Name: everything_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.everything_aim_log (batch, part, checksum, records) FROM stdin;
3	0	-863752767	\\x01010280d8b8eaaef5db0209600d81808080808080e47f11f80a170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b27050463616c6d2b180008000600000003002800000000000000000000000004e22f0c0000000a0eebb000000000003180808080808080e87f3580d8b8eaaef5db0239053f100000000004d3f6400000000100000001418080888a87c5cdb93e00010080d8eb9d28091f0d8080808080808088800111fa1a170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da1c202705046b65656e2b0a000100060000000000322f0c0000000a0eebb000fffff1f03180808080808080f07f3580b0a488d7f5db0239083f100000000004e338800000000200000000418080f0b3ceb386ecc201000202ffd7eb9d280102020080d8eb9d280102010280d8eb9d28092a0d818080808080808e8001119a08170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b27060574697265642b180008000600000003003c00000000000000000000000004e22f0c0000000a0eebb000ffffe3e03180808080808080f47f35808890a6fff5db0239163f100000000004f27ac0000000030000000141808090cbb2f2a6f754000100ff8fc0ac6209740d81808080808080c07f119c18170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da27050463616c6d2b0a000100060000000000462f0c0000000a0eebb000ffffd5d03180808080808080f87f3580f8cff99cf5db0239243f10000000000501bd000000000400000000418080f8f4f9e0dfa9d90100010280c097e8b201090b0d808080808080808c800111bc05170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b1c202705046b65656e2b180008000600000003005000000000000000000000000004e22f0c0000000a0eebb000ffffc7c03180808080808080fc7f3580b8e7e1cff6db02390b3f10000000000510ff400000000000000001418080988cde9f80b56b00010080d8eb9d28093e0d818080808080808a800111be15170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da27060574697265642b0a0001000600000000005a2f0c0000000a0eebb000ffffb9b03180808080808080808001358090d3fff7f6db0239023f100000000005204180000000010000000041808080b6a58eb9e7ef0100010280d8eb9d280988010d80808080808080d87f11de02170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c2027050463616c6d2b180008000600000003006400000000000000000000000004e22f0c0000000a0eebb000ffffaba031808080808080808280013580e8be9da0f7db0239103f1000000000052f83c00000000200000001418080a0cd89cdd9f2810100010080d8eb9d2809080d8080808080808090800111e012170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da1c202705046b65656e2b0800000000000000002f0c0000000a0eebb000ffff9d9031808080808080808480013580c0aabbc8f7db02391e3f1000000000053ec6000000000300000000418080c0e4ed8bfafd1300010280d8eb9d2809520d818080808080808680011100170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b27060574697265642b180008000600000003000a00000000000000000000000004e22f0c0000000a0eebb000ffff8f80318080808080808086800135809896d9f0f7db0239113f1000000000054e08400000000400000001418080a88eb5fab2b0980100010080d8eb9d28099c010d80808080808080ec7f118210170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da1c2027050463616c6d2b0a000100060000000000142f0c0000000a0eebb0000000000031808080808080808880013580f081f798f8db0239033f1000000000055d4a800000000000000000418080c8a599b9d3bb2a000102ff8fc0ac62091c0d80808080808080928001118420170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c202705046b65656e2b180008000600000003001e00000000000000000000000004e22f0c0000000a0eebb000fffff1f031003580e0c1cab6f7db02390a3f1000000000056c8cc00000000100000001418080b0cfe0a78ceeae0100010080c097e8b20109660d8180808080808082800111a40d170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da27060574697265642b0a000100060000000000282f0c0000000a0eebb000ffffe3e03180808080808080d07f3580a0d9b2e9f8db0239183f1000000000057bcf000000000200000000418080d0e6c4e6acf94000010280d8eb9d2809190d80808080808080f67f11a61d170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b1c2027050463616c6d2b180008000600000003003200000000000000000000000004e22f0c0000000a0eebb000ffffd5d03180808080808080e07f3580f8c4d091f9db0239173f1000000000058b11400000000300000001418080b8908cd5e5abc50100010080d8eb9d2809300d8080808080808094800111c60a170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da1c202705046b65656e2b0a0001000600000000003c2f0c0000000a0eebb000ffffc7c03180808080808080e87f3580d0b0eeb9f9db0239093f1000000000059a53800000000400000000418080d8a7f09386b75700010280d8eb9d28097a0d81808080808080fc7f11c81a170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b27060574697265642b180008000600000003004600000000000000000000000004e22f0c0000000a0eebb000ffffb9b03180808080808080f07f3580a89c8ce2f9db0239043f100000000005a995c00000000000000001418080c0d1b782bfe9db0100010080d8eb9d2809050d80808080808080fe7f11e807170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da1c2027050463616c6d2b0a000100060000000000502f0c0000000a0eebb000ffffaba03180808080808080f47f35808088aa8afadb0239123f100000000005b8d8000000000100000000418080e0e89bc1dff46d00020000020204010280d8eb9d2809440d8080808080808096800111ea17170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b1c202705046b65656e2b180008000600000003005a00000000000000000000000004e22f0c0000000a0eebb000ffff9d903180808080808080f87f3580d8f3c7b2fadb0239203f100000000005c81a4000000002000000014100000100ff8fc0ac62098e010d81808080808080f47f118a05170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da27060574697265642b0a000100060000000000642f0c0000000a0eebb000ffff8f803180808080808080fc7f3580c8b39bd0f9db02390f3f100000000005d75c800000000300000000418080e8a9c7eeb8b284010002028090c0ac62020204010280b0d7bb50090e0d80808080808080838001118c15170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c2027050463616c6d2b0a0001ffff0000000304e22f0c0000000a0eebb000000000003180808080808080808001358088cb8383fbdb0239013f100000000005e69ec0000000040000000141808088c1abadd9bd1600010080d8eb9d2809580d8080808080808098800111ac02170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da1c202705046b65656e2b0a0001000600000000000a2f0c0000000a0eebb000fffff1f031808080808080808280013580e0b6a1abfbdb02390c3f100000000005f5e1000000000000000000418080f0eaf29b92f09a0100
4	-1	1886970559	\\x0103010402020201
5	0	-2109117490	\\x01010280b8a2bfd3fbdb0209270d81808080808080e87f11ae12170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b27060574697265642b180008000600000003001400000000000000000000000004e22f0c0000000a0eebb000ffffe3e031808080808080808480013580b8a2bfd3fbdb02391a3f10000000000605234000000001000000014180809082d7dab2fb2c00010080d8eb9d2809220d8080808080808087800111b022170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da1c2027050463616c6d2b0a0001000600000000001e2f0c0000000a0eebb000ffffd5d031808080808080808680013580908eddfbfbdb0239153f1000000000061465800000000200000000418080f8ab9ec9ebadb10100010280d8eb9d28096c0d808080808080809a800111d00f170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c202705046b65656e2b180008000600000003002800000000000000000000000004e22f0c0000000a0eebb000ffffc7c031808080808080808880013580e8f9faa3fcdb0239073f10000000000623a7c0000000030000000141808098c382888cb94300010080d8eb9d2809130d81808080808080d07f11d21f170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da27060574697265642b0a000100060000000000322f0c0000000a0eebb000ffffb9b031003580c0e598ccfcdb0239063f10000000000632ea00000000040000000041808080edc9f6c4ebc701000102ff8fc0ac6209360d808080808080808b800111f20c170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b1c2027050463616c6d2b180008000600000003003c00000000000000000000000004e22f0c0000000a0eebb000ffffaba03180808080808080d07f3580b0a5ece9fbdb0239143f100000000006422c400000000000000001418080a084aeb5e5f65900010080c097e8b2010980010d818080808080808b800111f41c170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da2705046b65656e2b0a000100060000000000462f0c0000000a0eebb000ffff9d903180808080808080e07f3580f0bcd49cfddb0239223f100000000006516e80000000010000000041808088aef5a39ea9de0100010280d8eb9d2809000d80808080808080d07f11940a170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c2027060574697265642b180008000600000003005000000000000000000000000004e22f0c0000000a0eebb000ffff8f803180808080808080e87f3580c8a8f2c4fddb02390d3f10000000000660b0c00000000200000001418080a8c5d9e2beb47000010080d8eb9d28094a0d808080808080808f800111961a170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da1c2027050463616c6d2b0a0001000600000000005a2f0c0000000a0eebb000000000003180808080808080f07f3580a09490edfddb0239003f1000000000066ff3000000000300000000418080c8dcbda1dfbf02000202ffd7eb9d280104010280b0d7bb500994010d8180808080808087800111b607170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b2705046b65656e2b180008000600000003006400000000000000000000000004e22f0c0000000a0eebb000fffff1f03180808080808080f47f3580f8ffad95fedb02390e3f1000000000067f35400000000400000001418080b086859098f2860100010080d8eb9d2809140d80808080808080e87f11b817170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da1c2027060574697265642b0800000000000000002f0c0000000a0eebb000ffffe3e03180808080808080f87f3580d0ebcbbdfedb02391c3f1000000000068e77800000000000000000418080d09de9ceb8fd18000200000104010280d8eb9d28095e0d808080808080c091800111d804170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c2027050463616c6d2b180008000600000003000a00000000000000000000000004e22f0c0000000a0eebb000ffffd5d03180808080808080fc7f3580a8d7e9e5fedb0239133f1000000000069db9c00000000100000001418080b8c7b0bdf1af9d01000100ff8fc0ac6209210d8180808080808083800111da14170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da2705046b65656e2b0a000100060000000000142f0c0000000a0eebb000ffffc7c0318080808080808080800135809897bd83fedb0239053f100000000006acfc000000000200000000418080d8de94fc91bb2f0002028090c0ac620102010280b0d7bb5009280d80808080808080f47f11fa01170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b1c2027060574697265642b180008000600000003001e00000000000000000000000004e22f0c0000000a0eebb000ffffb9b031808080808080808280013580d8aea5b6ffdb0239083f100000000006bc3e400000000300000001418080c088dceacaedb30100010080d8eb9d2809720d808080808080c093800111fc11170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da1c2027050463616c6d2b0a000100060000000000282f0c0000000a0eebb000ffffaba031808080808080808480013580b09ac3deffdb0239163f100000000006cb80800000000400000000418080e09fc0a9ebf845000200000102010280d8eb9d28090d0d81808080808080fe7f11fe21170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b2705046b65656e2b180008000600000003003200000000000000000000000004e22f0c0000000a0eebb000ffff9d90318080808080808086800135808886e18680dc0239243f100000000006dac2c00000000000000001418080c8c98798a4abca0100010080d8eb9d28093c0d80808080808080fc7f119e0f170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da1c2027060574697265642b0a0001000600000000003c2f0c0000000a0eebb000ffff8f8031808080808080808880013580e0f1feae80dc02390b3f100000000006ea05000000000100000000418080e8e0ebd6c4b65c00010280d8eb9d280986010d808080808080c095800111a01f170403c3a9311b1110c4ca4238a0b923820dcc509a6f75849b1c2027050463616c6d2b180008000600000003004600000000000000000000000004e22f0c0000000a0eebb0000000000031003580b8dd9cd780dc0239023f100000000006f947400000000200000001418080d08ab3c5fde8e00100010080d8eb9d2809060d81808080808080f67f11c00c170403c3a9321b1110cfcd208495d565ef66e7dff9f98764da2705046b65656e2b0a000100060000000000502f0c0000000a0eebb000fffff1f03180808080808080d07f358090c9baff80dc0239103f1000000000070889800000000300000000418080f0a197849ef472000102ff8fc0ac6209500d8080808080808082800111c21c170403c3a9331b1110c4ca4238a0b923820dcc509a6f75849b1c2027060574697265642b180008000600000003005a00000000000000000000000004e22f0c0000000a0eebb000ffffe3e03180808080808080e07f358080898e9d80dc02391e3f10000000000717cbc0000000040000000141808090b9fbc2beff0400010080c097e8b201099a010d808080808080c097800111e209170403c3a9301b1110cfcd208495d565ef66e7dff9f98764da1c2027050463616c6d2b0a000100060000000000642f0c0000000a0eebb000ffffd5d03180808080808080e87f3580c0a0f6cf81dc0239113f100000000007270e000000000000000000418080f8e2c2b1f7b1890100
6	-1	-264510765	\\x0103010201020301
7	0	987670415	\\x01020080c0a0f6cf81dc02010b020200010b
8	-1	2032417803	\\x01010602
\.


--
-- Data for Name: everything_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.everything_aim_state (batch, checksum, key, body) FROM stdin;
1	85396965	\\x00	\\x0180d0f590b6f4db020f18000007141120b3c2905c76839e565181eb01cf81f3203e8216818080808080a0a58001001d0a750af9020a3f1d0000070403c3a93200070403c3a93000070403c3a93100070403c3a9335f0c80b0e9aad3f0db0203c3a932e201ffaf8aefc98ba4fdff01b620b301180008000600000003005a00000000000000000000000004e2ef011f000006b3cc04020006a1cc040200068dcc04020006f1cb04020006cbcb0402bd0203ea02808080808080c0d6800100f202808080808080bca4810100fe03ea6200136c00000768088712811120b3c21c4a978136225982369eae035351ebc16707e8016fc553038795cc42905c76839691c3839e565181a8ee5741aeaf52c1baa32101bb0802c4bb0af0c1bb7b4981bc4075c1bd9e8144ce6a5781d484a1c1e220a801e4d97141eb01cf81f3203e8252808080808080c0af800100aa04808080808080c0c380010059348d0134d5011aa50234c1033447530000051700051500051300050300050100050000051000051200051400052400052600052800053800053a00053c00054c00054e00055000056200056400057600057800058a0100058c0100059e010005a001531d0000070403c3a93200070403c3a93000070403c3a93100070403c3a93367198088e9d2ecdcdb0210c4ca4238a0b923820dcc509a6f75849b7b0c8088e9d2ecdcdb0203c3a933fe01ffaf8aefc98ba4fdff01b6209f010d80d0f590b6f4db020463616c6dbb010c0000000a0eebb00000000000cf01180008000600000003006400000000000000000000000004e2990280808080808080888001a10280d0f590b6f4db02f3019d01000006c3cc04020006b7cc04020006b3cc04020006a7cc04020006a1cc0402000691cc040200068dcc04020006f9cb04020006f1cb04020006d7cb04020006cbcb04020006a3cb04020006b3ca04020006b4ca04020006a4cb04020006d8cb04020006facb0402000692cc04020006a8cc04020006b8cc04020006c6cc04020006d4cc04020006decc04020006e8cc04020006f2cc04020006facc0402c10215c902818080808080808d8001dd02178b02100000000001c9c3800000000000000000b2038080808080808088810100ba0380808080809084e5810100ee038080b8bcbbdfe3f4a2010ca2048ac703009104800cc20480859cec07ea808080a003df02180008000600000003050a000000000000000000000001186a173b0080b09797a6eddb02070c5351ebc18795cc42baa3210180c0ddeec10207089e565181f3203e8280c0ddeec102070c1120b3c2905c7683eb01cf812b3880b09797a6eddb0206808080808080e0a080010080c0ddeec10206818080808080809780010080c0ddeec10206818080808080c0938001002f1a80b09797a6eddb02050680c0ddeec102050480c0ddeec10205063b1a80b09797a6eddb02050680c0ddeec102050480c0ddeec102050697010a80b09797a6eddb020504bb021a80b09797a6eddb02050680c0ddeec102050480c0ddeec10205065b2e0080b0d2f4a9f2db02070403c3a93200070403c3a930ffbfddeec102070403c3a93180c0ddeec102070403c3a9338b013e80b09797a6eddb02070c8098a09ee9eddb0203c3a93180c0ddeec102070c80b0e9aad3f0db0203c3a93280c0ddeec102070c80c0efddc4f2db0203c3a930af013b80b09797a6eddb0206ffdf9c889e91a4fdff01a21680c0ddeec10206ffc7d3fbb38ea4fdff01ac1b80c0ddeec10206ffaf8aefc98ba4fdff01b620e3016280b09797a6eddb0207180008000600000003005000000000000000000000000004e280c0ddeec10207180008000600000003001e00000000000000000000000004e280c0ddeec10207180008000600000003005a00000000000000000000000004e2f701420080b09797a6eddb0206c3cc04020006f2cc04020006facc040280c0ddeec10206b3cc04020006a1cc040280c0ddeec102068dcc04020006f1cb04020006cbcb040297021a80b09797a6eddb02051780c0ddeec102050380c0ddeec1020524b3023880b09797a6eddb020680808080808080e180010080c0ddeec10206808080808080809880010080c0ddeec1020680808080808080d5800100b7023880b09797a6eddb02068080808080c0e2c581010080c0ddeec1020680808080808080d180010080c0ddeec10206808080808080f8a3810100db022080b09797a6eddb020684200080c0ddeec10206b4290080c0ddeec10206b6390022ffaf8aefc98ba4fdff01cefefbfed8ed99cb80012affaf8aefc98ba4fdff01b4bbd39393b88f9180017affaf8aefc98ba4fdff01b4bbd39393b88f91800132818080808080808680010039043d044104810104850104cd0104950304990304430f0400070403c3a93200070403c3a933630c80c8b2b7bdf3db0203c3a933c10104ea01ffaf8aefc98ba4fdff01b620f10104b701180008000600000003005a00000000000000000000000004e2950204d10238d50204fe02808080808080c0d08001008503048a03808080808080b4a18101009103048604c833008d04041b5680b0e9aad3f0db020681808080808080898001008088c3d9780681808080808080858001008088c3d9780681808080808080818001008088c3d9780681808080808080fa7f008088c3d9780681808080808080f27f001f2680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d9780502332680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d97805028f012180b0e9aad3f0db02048088c3d978048088c3d978048088c3d978048088c3d97804a3022680b0e9aad3f0db0205028088c3d97805028088c3d97805028088c3d97805028088c3d97805024f3b3480b0e9aad3f0db02070403c3a9328088c3d978070403c3a9318088c3d978070403c3a9308088c3d978070403c3a9338088c3d978070403c3a932776280b0e9aad3f0db02070c80b0e9aad3f0db0203c3a9328088c3d978070c80b8ac84ccf1db0203c3a9318088c3d978070c80c0efddc4f2db0203c3a9308088c3d978070c80c8b2b7bdf3db0203c3a9338088c3d978070c80d0f590b6f4db0203c3a9329b015d80b0e9aad3f0db0206ffcf96d5ac8fa4fdff01880e8088c3d97806ffc7d3fbb38ea4fdff01ac1b8088c3d97806ffbf90a2bb8da4fdff01ee058088c3d97806ffb7cdc8c28ca4fdff0192138088c3d97806ffaf8aefc98ba4fdff01b620cb017280b0e9aad3f0db02070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000a83022680b0e9aad3f0db0205038088c3d97805108088c3d97805248088c3d97805388088c3d978054c9b025880b0e9aad3f0db020681808080808080808001008088c3d9780680808080808080a08001008088c3d9780680808080808080b28001008088c3d9780680808080808080bc8001008088c3d9780680808080808080c38001009f025880b0e9aad3f0db020680808080808080908001008088c3d9780680808080808080d08001008088c3d97806808080808080a0f48001008088c3d97806808080808080c0888101008088c3d97806808080808080c896810100c7023080b0e9aad3f0db0206880e008088c3d97806ac1b008088c3d97806ee05008088c3d978069213008088c3d97806b62000237980c0fa86d0eedb0206818080808080808d80010080e0e8f011068080808080808099800100809086b3f1010681808080808080898001008088c3d9780681808080808080858001008088c3d9780681808080808080818001008088c3d9780681808080808080fa7f008088c3d9780681808080808080f27f00cb026d80c0fa86d0eedb0206808080808080808680010080e0e8f011068080808080808080800100809086b3f1010680808080808080d07f008088c3d9780680808080808080f07f008088c3d9780680808080808080fc7f008088c3d9780680808080808080848001008088c3d97804273580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d9780502373580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d978050293010a80a0e3f7e1eedb020502eb013580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d9780502af023580c0fa86d0eedb02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028088c3d97805028088c3d97805024b380080c0fa86d0eedb02051780f0eea3830205038088c3d97805108088c3d97805248088c3d97805388088c3d978054cffaf9299d405059e0157320080d0f590b6f4db02070403c3a932ff8f86b3f101070403c3a930ff87c3d978070403c3a931809086b3f101070403c3a9336fe40180c0fa86d0eedb02071980c0fa86d0eedb0210c4ca4238a0b923820dcc509a6f75849b80e0e8f011071980a0e3f7e1eedb0210cfcd208495d565ef66e7dff9f98764da809086b3f101071980b0e9aad3f0db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980b8ac84ccf1db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980c0efddc4f2db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980c8b2b7bdf3db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980d0f590b6f4db0210cfcd208495d565ef66e7dff9f98764da8301890180c0fa86d0eedb02070c80c0fa86d0eedb0203c3a93380e0e8f011070c80a0e3f7e1eedb0203c3a930809086b3f101070c80b0e9aad3f0db0203c3a9328088c3d978070c80b8ac84ccf1db0203c3a9318088c3d978070c80c0efddc4f2db0203c3a9308088c3d978070c80c8b2b7bdf3db0203c3a9338088c3d978070c80d0f590b6f4db0203c3a932a701900180c0fa86d0eedb02070d80c0fa86d0eedb020463616c6d80e0e8f011070d80a0e3f7e1eedb020463616c6d809086b3f101070d80b0e9aad3f0db020463616c6d8088c3d978070d80b8ac84ccf1db020463616c6d8088c3d978070d80c0efddc4f2db020463616c6d8088c3d978070d80c8b2b7bdf3db020463616c6d8088c3d978070d80d0f590b6f4db020463616c6dab01810180c0fa86d0eedb0206ffbf85f9af91a4fdff016480e0e8f01106ffdf9c889e91a4fdff01a216809086b3f10106ffcf96d5ac8fa4fdff01880e8088c3d97806ffc7d3fbb38ea4fdff01ac1b8088c3d97806ffbf90a2bb8da4fdff01ee058088c3d97806ffb7cdc8c28ca4fdff0192138088c3d97806ffaf8aefc98ba4fdff01b620c301890180c0fa86d0eedb02070c0000000a0eebb0000000000080e0e8f011070c0000000a0eebb000ffffaba0809086b3f101070c0000000a0eebb000ffffd5d08088c3d978070c0000000a0eebb000ffffaba08088c3d978070c0000000a0eebb000000000008088c3d978070c0000000a0eebb000ffffd5d08088c3d978070c0000000a0eebb000ffffaba0db01a30180c0fa86d0eedb0207180008000600000003005000000000000000000000000004e280e0e8f011070a00010006000000000032809086b3f101070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000ad3016880c0fa86d0eedb02058080808080808086800180e0e8f0110580808080808080808001809086b3f1010580808080808080d07f8088c3d9780580808080808080f07f8088c3d9780580808080808080fc7f8088c3d97805808080808080808480018088c3d9780500e7016680c0fa86d0eedb020580c0fa86d0eedb0280e0e8f0110580a0e3f7e1eedb02809086b3f1010580b0e9aad3f0db028088c3d9780580b8ac84ccf1db028088c3d9780580c0efddc4f2db028088c3d9780580c8b2b7bdf3db028088c3d9780580d0f590b6f4db02fb013580c0fa86d0eedb02050980e0e8f011050a809086b3f10105208088c3d978050c8088c3d97805078088c3d97805228088c3d978050eff017280c0fa86d0eedb0205818080808080808d800180e0e8f0110580808080808080998001809086b3f10105818080808080808980018088c3d97805818080808080808580018088c3d97805818080808080808180018088c3d9780581808080808080fa7f8088c3d9780581808080808080f27f87023680c0fa86d0eedb02051780e0e8f011059e01809086b3f10105038088c3d97805108088c3d97805248088c3d97805388088c3d978054c9302a50180c0fa86d0eedb0207100000000003c14dc0000000030000000180e0e8f011071000000000039387000000000000000000809086b3f10107100000000003ef148000000001000000008088c3d978071000000000041cdb4000000004000000018088c3d978071000000000044aa20000000002000000008088c3d978071000000000047868c000000000000000018088c3d97807100000000004a62f800000000300000000a7027b80c0fa86d0eedb020681808080808080a880010080e0e8f01106808080808080e0d3800100809086b3f1010681808080808080808001008088c3d9780680808080808080a08001008088c3d9780680808080808080b28001008088c3d9780680808080808080bc8001008088c3d9780680808080808080c3800100ab027b80c0fa86d0eedb020680808080808080e280010080e0e8f011068080808080c0b0b8810100809086b3f1010680808080808080908001008088c3d9780680808080808080d08001008088c3d97806808080808080a0f48001008088c3d97806808080808080c0888101008088c3d97806808080808080c896810100bf027880c0fa86d0eedb0206808088d3e2dcc1b5660080e0e8f011068080e0fad2f0c7ecbd0100809086b3f101068080b0abf2c8bbfe0e008088c3d978068080a096e5e4cdeea901008088c3d978068080c8eef4d0c7b752008088c3d978068080b8d9e7ecd9a7ed01008088c3d978068080e0b1f7d8d3f0950100cf024280c0fa86d0eedb0206640080e0e8f01106a21600809086b3f10106880e008088c3d97806ac1b008088c3d97806ee05008088c3d978069213008088c3d97806b62000c3023680c0fa86d0eedb02051780e0e8f011059e01809086b3f10105038088c3d97805108088c3d97805248088c3d97805388088c3d978054cd3025d80c0fa86d0eedb020680b78a3c868080802080e0e8f01106809c9c3900809086b3f1010680d2f83e028088c3d9780680ede64188808080208088c3d978068088d544048088c3d9780680a3c34780808080208088c3d9780680beb14a06d7025d80c0fa86d0eedb020680b78a3c868080802080e0e8f01106809c9c3900809086b3f1010680d2f83e028088c3d9780680ede64188808080208088c3d978068088d544048088c3d9780680a3c34780808080208088c3d9780680beb14a06e702a30180c0fa86d0eedb0207180008000600000003005000000000000000000000000004e280e0e8f011070a00010006000000000032809086b3f101070800000000000000008088c3d97807180008000600000003001e00000000000000000000000004e28088c3d978070a0001000600000000003c8088c3d97807180008000600000003005a00000000000000000000000004e28088c3d978070a0001000600000000000a9101349d013400040280a08ce6e203028088c3d9780280d09effb6090280c88cbec917
1	396888017	\\x04	\\x018080cdcc86f5db020f080000070450f5644116808080808080c0988001001d027502c50102f902023f080000070403c3a9305f0c8080cdcc86f5db0203c3a930e201ffffb2b3f98aa4fdff01d81db3010a0001000600000000001eef0107000006f8cc0402bd0216ea0280808080808080a6800100f202808080808080a0de800100fe03d81d0013700000076c1d0b14c12c0e0fc1322f698149f64e4150f564416c1e184188fca0028c7411828e64bf81910a2dc1943ff9c1975835c2b5c7e901ba69ec82bc46b602bdd73201c4ca3781c80de0c1c85e84c1d08f0001d6967243da27eb02e62b6401e8d7da0aeaeb7f01f9b44ec3ff49f90152808080808080a0cf800100aa04808080808080e0c380010059368d0136d50128a50236c1033647560000052500052300052100051100050f00050d00050200050400050600051600051800051a00052c00052e00054000054200055400055600056800056a00056c00057c00057e00058001000590010005920100059401531d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933671980b0fdb4c4dcdb0210cfcd208495d565ef66e7dff9f98764da7b0c80b0fdb4c4dcdb0203c3a932fe01ffffb2b3f98aa4fdff01d81d9f010e8080cdcc86f5db02057469726564bb010c0000000a0eebb000ffffe3e0cf01180008000600000003006400000000000000000000000004e2990280808080808080888001a1028080cdcc86f5db02f301a301000006bbcc04020006abcc0402000697cc04020006ffcb04020006e1cb04020006b3cb04020006ddca04020006eec90402000692cb04020006cccb04020006f2cb040200068ecc04020006a2cc04020006b4cc04020006c0cc04020006c4cc04020006cecc04020006d0cc04020006d8cc04020006dccc04020006e4cc04020006e6cc04020006eecc04020006f0cc04020006f6cc04020006f8cc04020006fecc0402c10217c902818080808080808b8001dd02258b02100000000001312d000000000000000000b203808080808080d886810100ba038080808080d0e8e5810100ee038080b8e1a89887812b0ca204c6e503009104ac0bc20480ebdb9f08e8808080a003df021800080006000000030500000000000000000000000001186a17330080f0f485e8efdb02070c322f69818e64bf81ff49f90180c0ddeec1020708910a2dc1e62b640180c0ddeec102070450f564412b3880f0f485e8efdb0206808080808080e0a880010080c0ddeec10206808080808080c0a580010080c0ddeec10206808080808080c0988001002f1a80f0f485e8efdb02050680c0ddeec102050480c0ddeec10205023b1a80f0f485e8efdb02050680c0ddeec102050480c0ddeec102050297011a80f0f485e8efdb02050680c0ddeec102050480c0ddeec1020502bb021a80f0f485e8efdb02050680c0ddeec102050480c0ddeec10205025b330080b0d2f4a9f2db02070403c3a93280c0ddeec102070403c3a930ffbfddeec102070403c3a931ffbfddeec102070403c3a9338b013e80f0f485e8efdb02070c80d8fd8cabf0db0203c3a93180c0ddeec102070c8090dea883f3db0203c3a93180c0ddeec102070c8080cdcc86f5db0203c3a930af013b80f0f485e8efdb0206ff97fcbfe38da4fdff01ce1880c0ddeec10206ff8fb9e6ea8ca4fdff01900380c0ddeec10206ffffb2b3f98aa4fdff01d81de3014680f0f485e8efdb0207180008000600000003006400000000000000000000000004e280c0ddeec102070a0001000600000000005080c0ddeec102070a0001000600000000001ef701360080f0f485e8efdb0206c4cc04020006d0cc04020006dccc040280c0ddeec10206e6cc04020006f0cc040280c0ddeec10206f8cc040297021a80f0f485e8efdb02052580c0ddeec102051180c0ddeec1020516b3023880f0f485e8efdb0206808080808080e0dc80010080c0ddeec1020681808080808080a080010080c0ddeec1020680808080808080a6800100b7023880f0f485e8efdb02068080808080a0abc281010080c0ddeec10206808080808080c0d480010080c0ddeec10206808080808080a0de800100db022080f0f485e8efdb0206e0440080c0ddeec10206c4130080c0ddeec10206d81d0022ffffb2b3f98aa4fdff01d4f4a2b5e8fba1c980012affffb2b3f98aa4fdff01fa959d92ccabc19080017affffb2b3f98aa4fdff01fa959d92ccabc190800132808080808080f0b080010039063d064106810106850106c90106cd010695030699030643160600070403c3a93200070403c3a93000070403c3a931630c8090dea883f3db0203c3a931c10106ea01ffffb2b3f98aa4fdff01d81df10106b7010a00010006000000000050950206d10211d50206fe0280808080808080888001008503068a03808080808080b0e980010091030686049c31008d04061b5980e0c0e6a3f1db0206808080808080c0908001008088c3d97806808080808080c09280010080a8dae86606808080808080c09680010080e0e8f01106808080808080c094800100809086b3f10106808080808080c0988001001f2780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502332780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028f012780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502a3022780e0c0e6a3f1db0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105024f3c3680e0c0e6a3f1db02070403c3a9308088c3d978070403c3a93380a8dae866070403c3a93180e0e8f011070403c3a932809086b3f101070403c3a930776380e0c0e6a3f1db02070c80e0c0e6a3f1db0203c3a9308088c3d978070c80e883c09cf2db0203c3a93380a8dae866070c8090dea883f3db0203c3a93180e0e8f011070c80f0c69995f3db0203c3a932809086b3f101070c8080cdcc86f5db0203c3a9309b015e80e0c0e6a3f1db0206ff9fbf99dc8ea4fdff01aa0b8088c3d97806ff97fcbfe38da4fdff01ce1880a8dae86606ffefa1d7fc8ca4fdff01b41080e0e8f01106ff8fb9e6ea8ca4fdff019003809086b3f10106ffffb2b3f98aa4fdff01d81dcb016780e0c0e6a3f1db02070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001e83022880e0c0e6a3f1db020590018088c3d978052580a8dae866050280e0e8f0110511809086b3f10105169b025880e0c0e6a3f1db020680808080808080d28001008088c3d9780681808080808080b380010080a8dae8660680808080808080f07f0080e0e8f0110681808080808080a2800100809086b3f1010680808080808080a68001009f025880e0c0e6a3f1db0206808080808080a0b48101008088c3d97806808080808080c8f680010080a8dae8660680808080808080f07f0080e0e8f01106808080808080a0d4800100809086b3f10106808080808080a0de800100c7023180e0c0e6a3f1db0206aa0b008088c3d97806ce180080a8dae86606b4100080e0e8f01106900300809086b3f10106d81d00237b80d0bab3b2efdb020680808080808080898001008088c3d97806808080808080808d8001008088c3d97806808080808080c0908001008088c3d97806808080808080c09280010080a8dae86606808080808080c09680010080e0e8f01106808080808080c094800100809086b3f10106808080808080c098800100cb026d80d0bab3b2efdb020680808080808080848001008088c3d978048088c3d9780680808080808080e87f008088c3d9780680808080808080f87f0080a8dae86606808080808080808880010080e0e8f011068080808080808082800100809086b3f1010680808080808080e07f00273580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502373580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f101050293013580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502eb013580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f1010502af023580d0bab3b2efdb0205028088c3d97805028088c3d97805028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105024b380080e883c09cf2db0205258088c3d9780511ffdfe8f011050280f0eea383020516ffaf9299d40505688088c3d978057c8088c3d97805900157320080f0c69995f3db02070403c3a932809086b3f101070403c3a930ffefeea38302070403c3a931ffa7dae866070403c3a9336fe40180d0bab3b2efdb02071980d0bab3b2efdb0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980d8fd8cabf0db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980e0c0e6a3f1db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980e883c09cf2db0210c4ca4238a0b923820dcc509a6f75849b80a8dae86607198090dea883f3db0210c4ca4238a0b923820dcc509a6f75849b80e0e8f011071980f0c69995f3db0210cfcd208495d565ef66e7dff9f98764da809086b3f10107198080cdcc86f5db0210cfcd208495d565ef66e7dff9f98764da8301890180d0bab3b2efdb02070c80d0bab3b2efdb0203c3a9328088c3d978070c80d8fd8cabf0db0203c3a9318088c3d978070c80e0c0e6a3f1db0203c3a9308088c3d978070c80e883c09cf2db0203c3a93380a8dae866070c8090dea883f3db0203c3a93180e0e8f011070c80f0c69995f3db0203c3a932809086b3f101070c8080cdcc86f5db0203c3a930a701970180d0bab3b2efdb02070e80d0bab3b2efdb020574697265648088c3d978070e80d8fd8cabf0db020574697265648088c3d978070e80e0c0e6a3f1db020574697265648088c3d978070e80e883c09cf2db0205746972656480a8dae866070e8090dea883f3db0205746972656480e0e8f011070e80f0c69995f3db02057469726564809086b3f101070e8080cdcc86f5db02057469726564ab01820180d0bab3b2efdb0206ffafc5cccd90a4fdff01c4138088c3d97806ffa782f3d48fa4fdff01e8208088c3d97806ff9fbf99dc8ea4fdff01aa0b8088c3d97806ff97fcbfe38da4fdff01ce1880a8dae86606ffefa1d7fc8ca4fdff01b41080e0e8f01106ff8fb9e6ea8ca4fdff019003809086b3f10106ffffb2b3f98aa4fdff01d81dc301890180d0bab3b2efdb02070c0000000a0eebb000ffff8f808088c3d978070c0000000a0eebb000ffffe3e08088c3d978070c0000000a0eebb000ffffb9b08088c3d978070c0000000a0eebb000ffff8f8080a8dae866070c0000000a0eebb000ffffb9b080e0e8f011070c0000000a0eebb000ffffe3e0809086b3f101070c0000000a0eebb000ffff8f80db01970180d0bab3b2efdb02070a000100060000000000468088c3d97807180008000600000003006400000000000000000000000004e28088c3d978070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001ed3016880d0bab3b2efdb0205808080808080808480018088c3d97805008088c3d9780580808080808080e87f8088c3d9780580808080808080f87f80a8dae866058080808080808088800180e0e8f0110580808080808080828001809086b3f1010580808080808080e07fe7016680d0bab3b2efdb020580d0bab3b2efdb028088c3d9780580d8fd8cabf0db028088c3d9780580e0c0e6a3f1db028088c3d9780580e883c09cf2db0280a8dae866058090dea883f3db0280e0e8f0110580f0c69995f3db02809086b3f101058080cdcc86f5db02fb013580d0bab3b2efdb0205178088c3d97805128088c3d97805018088c3d978051580a8dae866050080e0e8f0110514809086b3f1010513ff017480d0bab3b2efdb0205808080808080808980018088c3d97805808080808080808d80018088c3d97805808080808080c09080018088c3d97805808080808080c092800180a8dae86605808080808080c096800180e0e8f01105808080808080c0948001809086b3f10105808080808080c098800187023680d0bab3b2efdb0205688088c3d978057c8088c3d9780590018088c3d978052580a8dae866050280e0e8f0110511809086b3f10105169302a50180d0bab3b2efdb0207100000000003b20b8000000002000000008088c3d97807100000000003dfd24000000000000000018088c3d978071000000000040d990000000003000000008088c3d978071000000000043b5fc0000000010000000180a8dae8660710000000000496ed40000000020000000180e0e8f011071000000000046926800000000400000000809086b3f10107100000000004c4b4000000000000000000a7027a80d0bab3b2efdb020680808080808080ca8001008088c3d9780680808080808080cf8001008088c3d9780680808080808080d28001008088c3d9780681808080808080b380010080a8dae8660680808080808080f07f0080e0e8f0110681808080808080a2800100809086b3f1010680808080808080a6800100ab027a80d0bab3b2efdb020680808080808090a58101008088c3d9780680808080808084ae8101008088c3d97806808080808080a0b48101008088c3d97806808080808080c8f680010080a8dae8660680808080808080f07f0080e0e8f01106808080808080a0d4800100809086b3f10106808080808080a0de800100bf027780d0bab3b2efdb02068080e8bbfe9da1aad401008088c3d97806808090948e8a9bf37c008088c3d978068080b8ec9df694bc25008088c3d978068080a8d79092a7acc0010080a8dae866068080f887b0ea9abe110080e0e8f011068080d0afa0fea0f56800809086b3f101068080e8f2a286adaeac0100cf024380d0bab3b2efdb0206c413008088c3d97806e820008088c3d97806aa0b008088c3d97806ce180080a8dae86606b4100080e0e8f01106900300809086b3f10106d81d00c3023680d0bab3b2efdb0205688088c3d978057c8088c3d9780590018088c3d978052580a8dae866050280e0e8f0110511809086b3f1010516d3025d80d0bab3b2efdb020680ae903b048088c3d9780680c9fe3d80808080208088c3d9780680e4ec40068088c3d9780680ffda43828080802080a8dae8660680b5b749848080802080e0e8f01106809ac94608809086b3f1010680d0a54c00d7025d80d0bab3b2efdb020680ae903b048088c3d9780680c9fe3d80808080208088c3d9780680e4ec40068088c3d9780680ffda43828080802080a8dae8660680b5b749848080802080e0e8f01106809ac94608809086b3f1010680d0a54c00e702970180d0bab3b2efdb02070a000100060000000000468088c3d97807180008000600000003006400000000000000000000000004e28088c3d978070a000100060000000000148088c3d97807180008000600000003003200000000000000000000000004e280a8dae866070a0001ffff0000000304e280e0e8f011070a00010006000000000050809086b3f101070a0001000600000000001e9101369d01360004020002809086b3f1010280d09effb6090280d0cf97c218
1	-1297343500	\\x02	\\x0180a8e1aedef4db020f1c00000718370697034d5cb8016e1351818b425741a208c101f7e9f3c116808080808080809e8001001d0c750cc5010af9020c3f1d0000070403c3a93200070403c3a93000070403c3a93100070403c3a9335f0c808092ef82f0db0203c3a930e201ffd79ed1a18ba4fdff01d60db3010a00010006000000000064ef012300000600020006faca04020006c0cb04020006eacb0402000688cc040200069ecc0402bd0232ea02808080808080e0f2800100f2028080808080e0add0810100fe03b45b00136c0000076816b1cb812c1c718236057402370697034d5cb8015de186c26258cbc16e1351817bb3c442808475c1875b93048b425741974e35019d189ec3a208c101baee56c1bd64a5c2c164bb41c3b7f4c1c7ab5604ce637fc1e1ec8dc1e5aeaa41e5f50742e9b31601f7e9f3c152808080808080d0c2800100aa04808080808080d0c380010059368d0136d50124a50236c1033447550000051d00051b00050900050700050c00051e00052000052200053200053400053600054600054800054a00055a00055c00055e00056e000570000572000582010005840100058601000596010005980100059a01531d0000070403c3a93200070403c3a93000070403c3a93100070403c3a933671980d891979cdcdb0210c4ca4238a0b923820dcc509a6f75849b7b0c80d891979cdcdb0203c3a931fe01ffd79ed1a18ba4fdff01d60d9f010d80a8e1aedef4db02046b65656ebb010c0000000a0eebb000fffff1f0cf01180008000600000003006400000000000000000000000004e2990280808080808080888001a10280a8e1aedef4db02f301a101000006bfcc04020006afcc040200069dcc0402000687cc04020006e9cb04020006bfcb04020006f9ca04020006edc90402000600020006deca04020006faca04020006b4cb04020006c0cb04020006e2cb04020006eacb0402000680cc0402000688cc0402000698cc040200069ecc04020006accc04020006bccc04020006cacc04020006d6cc04020006e0cc04020006eacc04020006f4cc04020006fccc0402c10217c902818080808080808c8001dd021d8b021000000000009896800000000000000000b203808080808080988d810100ba038080808080a086ea810100ee038080f88ef2bbf5fa660ca204a8d603009104cc0ec20480f8fb8508ee808080c003df02180008000600000003053c0000000000000000000000011d4c17370080b09797a6eddb020704875b930480c0ddeec102070c4d5cb801a208c101f7e9f3c180c0ddeec102070c370697036e1351818b4257412b3680b09797a6eddb020681808080808080f87f0080c0ddeec1020680808080808080f87f0080c0ddeec1020680808080808080988001002f1a80b09797a6eddb02050480c0ddeec102050680c0ddeec10205063b1a80b09797a6eddb02050480c0ddeec102050680c0ddeec102050697011280f0f485e8efdb02050480c0ddeec1020506bb021a80b09797a6eddb02050280c0ddeec102050680c0ddeec10205065b290080f0f485e8efdb02070403c3a93280c0ddeec102070403c3a93000070403c3a93100070403c3a9338b013e80b09797a6eddb02070c80f08bbc91eedb0203c3a93280c0ddeec102070c808092ef82f0db0203c3a93080c0ddeec102070c8098dbfbecf2db0203c3a931af013b80b09797a6eddb0206ff87b1eaf590a4fdff01c20380c0ddeec10206fff7aab7848fa4fdff018a1e80c0ddeec10206ffd79ed1a18ba4fdff01d60de3014680b09797a6eddb0207180008000600000003003c00000000000000000000000004e280c0ddeec102070a0001000600000000005a80c0ddeec102070a00010006000000000064f701400080b09797a6eddb0206bfcb04020006f9ca040280c0ddeec1020600020006faca04020006c0cb040280c0ddeec10206eacb0402000688cc040200069ecc040297021a80b09797a6eddb02051e80c0ddeec102053280c0ddeec102056eb3023880b09797a6eddb020680808080808080ae80010080c0ddeec10206808080808080a0da80010080c0ddeec10206808080808080b0e8800100b7023880b09797a6eddb020680808080808090ec80010080c0ddeec10206808080808080a3ae81010080c0ddeec102068080808080e092c9810100db022080b09797a6eddb0206c21c0080c0ddeec10206bc370080c0ddeec10206f8230022ffd79ed1a18ba4fdff01888287bfaea780c380012affd79ed1a18ba4fdff01a0e5a9f7ffcbf29080017affd79ed1a18ba4fdff01a0e5a9f7ffcbf290800132808080808080809880010039063d064106810106850106c90106cd010695030699030643160600070403c3a93000070403c3a93100070403c3a933630c8098dbfbecf2db0203c3a931c10106ea01ffd79ed1a18ba4fdff01d60df10106b7010a00010006000000000064950206d1026ed50206fe02808080808080b0e88001008503068a038080808080e092c98101009103068604f823008d04061b5680a8ecd7e9f0db020680808080808080f07f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080f87f008088c3d9780680808080808080808001008088c3d9780680808080808080848001001f2780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502332780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805028f012780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502a3022780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805024f3c3680a8ecd7e9f0db02070403c3a93280e0e8f011070403c3a933809086b3f101070403c3a9318088c3d978070403c3a9308088c3d978070403c3a933776380a8ecd7e9f0db02070c80a8ecd7e9f0db0203c3a93280e0e8f011070c8088d5c8fbf0db0203c3a933809086b3f101070c8098dbfbecf2db0203c3a9318088c3d978070c80a09ed5e5f3db0203c3a9308088c3d978070c80a8e1aedef4db0203c3a9339b015d80a8ecd7e9f0db0206ffd793a8968fa4fdff01cc0880e0e8f01106fff7aab7848fa4fdff018a1e809086b3f10106ffe7a484938da4fdff01f0158088c3d97806ffdfe1aa9a8ca4fdff01328088c3d97806ffd79ed1a18ba4fdff01d60dcb01830180a8ecd7e9f0db02070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e283022980a8ecd7e9f0db02055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d9780596019b025980a8ecd7e9f0db0206808080808080c0c680010080e0e8f01106808080808080c0c1800100809086b3f10106808080808080c0cb8001008088c3d97806808080808080a0d08001008088c3d97806808080808080e0d28001009f025980a8ecd7e9f0db0206808080808080d29f81010080e0e8f011068080808080809293810100809086b3f10106808080808080d1a78101008088c3d978068080808080c0c0b08101008088c3d978068080808080c0fcb5810100c7023080a8ecd7e9f0db0206cc080080e0e8f011068a1e00809086b3f10106f015008088c3d9780632008088c3d97806d60d00236c80f8ce958aefdb020681808080808080e07f008088c3d9780480a8dae8660680808080808080f07f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080f87f008088c3d9780680808080808080808001008088c3d978068080808080808084800100cb027880f8ce958aefdb020680808080808080828001008088c3d97806808080808080808880010080a8dae8660680808080808080f47f0080e0e8f0110680808080808080e07f00809086b3f1010680808080808080808001008088c3d9780680808080808080868001008088c3d9780680808080808080d07f00273580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502373580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d978050293012780a8ecd7e9f0db02050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502eb013580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d9780502af023580f8ce958aefdb0205028088c3d978050280a8dae866050280e0e8f0110502809086b3f10105028088c3d97805028088c3d97805024b380080f8ce958aefdb02051e8088c3d97805328088c3d9780546ffdfe8f011055a80f0eea38302056e8088c3d9780582018088c3d97805960157320080a8ecd7e9f0db02070403c3a93280f8b1fdfb02070403c3a930ff87c3d978070403c3a931809086b3f101070403c3a9336fe40180f8ce958aefdb02071980f8ce958aefdb0210c4ca4238a0b923820dcc509a6f75849b8088c3d9780719808092ef82f0db0210cfcd208495d565ef66e7dff9f98764da80a8dae866071980a8ecd7e9f0db0210cfcd208495d565ef66e7dff9f98764da80e0e8f01107198088d5c8fbf0db0210c4ca4238a0b923820dcc509a6f75849b809086b3f10107198098dbfbecf2db0210c4ca4238a0b923820dcc509a6f75849b8088c3d978071980a09ed5e5f3db0210cfcd208495d565ef66e7dff9f98764da8088c3d978071980a8e1aedef4db0210c4ca4238a0b923820dcc509a6f75849b8301890180f8ce958aefdb02070c80f8ce958aefdb0203c3a9318088c3d978070c808092ef82f0db0203c3a93080a8dae866070c80a8ecd7e9f0db0203c3a93280e0e8f011070c8088d5c8fbf0db0203c3a933809086b3f101070c8098dbfbecf2db0203c3a9318088c3d978070c80a09ed5e5f3db0203c3a9308088c3d978070c80a8e1aedef4db0203c3a933a701900180f8ce958aefdb02070d80f8ce958aefdb02046b65656e8088c3d978070d808092ef82f0db02046b65656e80a8dae866070d80a8ecd7e9f0db02046b65656e80e0e8f011070d8088d5c8fbf0db02046b65656e809086b3f101070d8098dbfbecf2db02046b65656e8088c3d978070d80a09ed5e5f3db02046b65656e8088c3d978070d80a8e1aedef4db02046b65656eab01810180f8ce958aefdb0206ff87b1eaf590a4fdff01c2038088c3d97806ffffed90fd8fa4fdff01e61080a8dae86606ffd793a8968fa4fdff01cc0880e0e8f01106fff7aab7848fa4fdff018a1e809086b3f10106ffe7a484938da4fdff01f0158088c3d97806ffdfe1aa9a8ca4fdff01328088c3d97806ffd79ed1a18ba4fdff01d60dc301890180f8ce958aefdb02070c0000000a0eebb000ffff9d908088c3d978070c0000000a0eebb000fffff1f080a8dae866070c0000000a0eebb000ffff9d9080e0e8f011070c0000000a0eebb000ffffc7c0809086b3f101070c0000000a0eebb000fffff1f08088c3d978070c0000000a0eebb000ffffc7c08088c3d978070c0000000a0eebb000ffff9d90db01b30180f8ce958aefdb0207180008000600000003003c00000000000000000000000004e28088c3d978070a0001000600000000005a80a8dae866070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e2d3017180f8ce958aefdb0205808080808080808280018088c3d978058080808080808088800180a8dae8660580808080808080f47f80e0e8f0110580808080808080e07f809086b3f10105808080808080808080018088c3d97805808080808080808680018088c3d9780580808080808080d07fe7016680f8ce958aefdb020580f8ce958aefdb028088c3d97805808092ef82f0db0280a8dae8660580a8ecd7e9f0db0280e0e8f011058088d5c8fbf0db02809086b3f101058098dbfbecf2db028088c3d9780580a09ed5e5f3db028088c3d9780580a8e1aedef4db02fb013580f8ce958aefdb0205188088c3d978050480a8dae866051a80e0e8f011050f809086b3f10105068088c3d978050d8088c3d978051cff016780f8ce958aefdb020581808080808080e07f8088c3d978050080a8dae8660580808080808080f07f80e0e8f0110580808080808080e07f809086b3f1010580808080808080f87f8088c3d97805808080808080808080018088c3d978058080808080808084800187023780f8ce958aefdb02051e8088c3d978053280a8dae866055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d9780596019302a50180f8ce958aefdb0207100000000003a2c94000000001000000018088c3d97807100000000003d09000000000040000000080a8dae866071000000000042c1d80000000000000000080e0e8f01107100000000003fe56c00000000200000001809086b3f1010710000000000459e44000000003000000018088c3d9780710000000000487ab0000000001000000008088c3d97807100000000004b571c00000000400000001a7027b80f8ce958aefdb020680808080808080ae8001008088c3d9780680808080808080b980010080a8dae86606808080808080c0c680010080e0e8f01106808080808080c0c1800100809086b3f10106808080808080c0cb8001008088c3d97806808080808080a0d08001008088c3d97806808080808080e0d2800100ab027b80f8ce958aefdb020680808080808090ec8001008088c3d97806808080808080c48381010080a8dae86606808080808080d29f81010080e0e8f011068080808080809293810100809086b3f10106808080808080d1a78101008088c3d978068080808080c0c0b08101008088c3d978068080808080c0fcb5810100bf027780f8ce958aefdb020680808092b7afe8f74f008088c3d978068080f0fca9cbfae7ea010080a8dae866068080c0adc9a3eef93b0080e0e8f01106808098d5b9b7f4b0930100809086b3f101068080b098bcbf80ead601008088c3d978068080d8f0cbabfab27f008088c3d97806808080c9db97f4fb2700cf024280f8ce958aefdb0206c203008088c3d97806e6100080a8dae86606cc080080e0e8f011068a1e00809086b3f10106f015008088c3d9780632008088c3d97806d60d00c3023780f8ce958aefdb02051e8088c3d978053280a8dae866055a80e0e8f0110546809086b3f101056e8088c3d9780582018088c3d978059601d3026180f8ce958aefdb020680a5963a82808080208088c3d9780680c0843d0880a8dae8660680f6e0420080e0e8f0110680dbf23f8480808020809086b3f101068091cf4586808080208088c3d9780680acbd48028088c3d9780680c7ab4b8880808020d7026180f8ce958aefdb020680a5963a82808080208088c3d9780680c0843d0880a8dae8660680f6e0420080e0e8f0110680dbf23f8480808020809086b3f101068091cf4586808080208088c3d9780680acbd48028088c3d9780680c7ab4b8880808020e702b30180f8ce958aefdb0207180008000600000003003c00000000000000000000000004e28088c3d978070a0001000600000000005a80a8dae866070a0001000600000000002880e0e8f01107180008000600000003000a00000000000000000000000004e2809086b3f10107180008000600000003004600000000000000000000000004e28088c3d978070a000100060000000000648088c3d97807180008000600000003001400000000000000000000000004e29101369d013600040280a8cfbfdb0402809086b3f1010280c8dba5be080280d0cf97c218
0	728142301	\N	\\x018080cdcc86f5db020501100109010601030104
\.


--
-- Data for Name: expiring; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.expiring (turn, last_event_at, n) FROM stdin;
0	2024-03-31 19:30:00+00	10
2	2024-04-01 12:00:00+00	1
\.


--
-- Data for Name: expiring_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.expiring_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-777376844	\\x01010680d8b8eaaef5db0200010680d8eb9d2800010680d8eb9d28000106ff8fc0ac6200010680c097e8b20100010680d8eb9d2800010680d8eb9d2800010680d8eb9d2800010680d8eb9d28000408010880d8eb9d28000108ff8fc0ac6200010880c097e8b20100010880d8eb9d2800010880d8eb9d2800010880d8eb9d2800010880d8eb9d2800010880d8eb9d28000108ff8fc0ac6200010880c097e8b201000400010080d8eb9d2800
3	0	-360423989	\\x01010080b8a2bfd3fbdb0200010080d8eb9d2800010080d8eb9d2800010080d8eb9d28000100ff8fc0ac6200010080c097e8b20100010080d8eb9d2800010080d8eb9d2800010080d8eb9d28000402010280d8eb9d2800010280d8eb9d28000102ff8fc0ac6200010280c097e8b20100010280d8eb9d2800010280d8eb9d2800010280d8eb9d2800010280d8eb9d2800010280d8eb9d28000102ff8fc0ac62000404010480c097e8b20100
4	0	42867821	\\x010302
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
0	2014105673	\N	\\x018080cdcc86f5db0200
\.


--
-- Data for Name: global; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.global (last_event_at, n) FROM stdin;
2024-04-01 07:30:00+00	74
\.


--
-- Data for Name: global_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.global_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-1923214889	\\x010180d8b8eaaef5db02000180b0d7bb50000180b0d7bb50000180b0d7bb50000180b0d7bb500001ffb7d48e3a000180988386db01000180b0d7bb50000180b0d7bb50000180b0d7bb5000
4	0	-486223256	\\x010580d891979cdcdb02000580d8eb9d28000580d0eeca3e000580e0e8f011000580d8eb9d2800058088c3d978000580b0d7bb50000580f882ad16000580e0e8f011000580b0d7bb5000058088c3d978000580d8eb9d28000580b0d7bb50000580d8eb9d28000580b0d7bb50000580d8eb9d28000580d0eeca3e000580e0e8f011000580d8eb9d2800058088c3d978000580b0d7bb50000580f882ad16000580e0e8f011000580b0d7bb5000058088c3d978000580d8eb9d28000580b0d7bb50000580d8eb9d28000580b0d7bb50000580d8eb9d28000580d0eeca3e000580e0e8f011000580d8eb9d2800058088c3d978000580b0d7bb50000580f882ad16000580e0e8f011000580b0d7bb5000058088c3d978000580d8eb9d28000580b0d7bb50000580d8eb9d28000580b0d7bb50000580d8eb9d28000580d0eeca3e000580e0e8f011000580d8eb9d2800058088c3d978000580b0d7bb50000580f882ad16000580e0e8f011000580b0d7bb5000058088c3d978000580d8eb9d28000580d8eb9d28000580b0d7bb50000580b0d7bb50000580b0d7bb50000580f882ad16000580b8d48e3a000580e0aef7a001000580b0d7bb50000580b0d7bb50000580b0d7bb5000
5	0	1121471422	\\x010180b8a2bfd3fbdb02000180b0d7bb500001ffb7d48e3a000180988386db01000180b0d7bb50000180b0d7bb50000180b0d7bb50000180b0d7bb50000180b0d7bb500001ffb7d48e3a00
\.


--
-- Data for Name: global_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.global_aim_state (batch, checksum, key, body) FROM stdin;
1	892452832	\\x	\\x018080cdcc86f5db020000
0	2014105673	\N	\\x018080cdcc86f5db0200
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
2024-04-01 04:30:00+00	115
\.


--
-- Data for Name: once_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.once_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-1993273710	\\x010180d8b8eaaef5db020702a201000180d8eb9d280702a401000180d8eb9d280702a6010001ff8fc0ac620702a801000180c097e8b2010702aa01000180d8eb9d280702ac01000180d8eb9d280702ae01000180d8eb9d280702b001000180d8eb9d280702b201000180d8eb9d280702b4010001ff8fc0ac620702b601000180c097e8b2010702b801000180d8eb9d280702ba01000180d8eb9d280702bc01000180d8eb9d280702be01000180d8eb9d280702c001000180d8eb9d280702c2010001ff8fc0ac620702c401000180c097e8b2010702c601000180d8eb9d280702c80100
3	0	-1978056186	\\x010180b8a2bfd3fbdb020702ca01000180d8eb9d280702cc01000180d8eb9d280702ce01000180d8eb9d280702d0010001ff8fc0ac620702d201000180c097e8b2010702d401000180d8eb9d280702d601000180d8eb9d280702d801000180d8eb9d280702da01000180d8eb9d280702dc01000180d8eb9d280702de010001ff8fc0ac620702e001000180c097e8b2010702e201000180d8eb9d280702e401000180d8eb9d2807010000
\.


--
-- Data for Name: once_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.once_aim_state (batch, checksum, key, body) FROM stdin;
1	1106140184	\\x	\\x018080cdcc86f5db020b8107070980d891979cdcdb0202070980b0fdb4c4dcdb020407098088e9d2ecdcdb0206070980e0d4f094dddb0208070980b8c08ebddddb020a07098090acace5dddb020c07098080ecff82dddb020e070980c083e8b5dedb021007098098ef85dededb0212070980f0daa386dfdb0214070980c8c6c1aedfdb0216070980a0b2dfd6dfdb0218070980f89dfdfedfdb021a070980e8ddd09cdfdb021c070980a8f5b8cfe0db021e07098080e1d6f7e0db0220070980d8ccf49fe1db0222070980b0b892c8e1db022407098088a4b0f0e1db0226070980e08fce98e2db0228070980d0cfa1b6e1db022a07098090e789e9e2db022c070980e8d2a791e3db022e070980c0bec5b9e3db023007098098aae3e1e3db0232070980f095818ae4db0234070980c8819fb2e4db0236070980b8c1f2cfe3db0238070980f8d8da82e5db023a070980d0c4f8aae5db023c070980a8b096d3e5db023e070980809cb4fbe5db0240070980d887d2a3e6db0242070980b0f3efcbe6db0244070980a0b3c3e9e5db0246070980e0caab9ce7db0248070980b8b6c9c4e7db024a07098090a2e7ece7db024c070980e88d8595e8db024e070980c0f9a2bde8db025007098098e5c0e5e8db025207098088a59483e8db0254070980c8bcfcb5e9db0256070980a0a89adee9db0258070980f893b886eadb025a070980d0ffd5aeeadb025c070980a8ebf3d6eadb025e07098080d791ffeadb0260070980f096e59ceadb0262070980b0aecdcfebdb0264070980889aebf7ebdb0266070980e08589a0ecdb0268070980b8f1a6c8ecdb026a07098090ddc4f0ecdb026c070980e8c8e298eddb026e070980d888b6b6ecdb027007098098a09ee9eddb0272070980f08bbc91eedb0274070980c8f7d9b9eedb0276070980a0e3f7e1eedb0278070980f8ce958aefdb027a070980d0bab3b2efdb027c070980c0fa86d0eedb027e070a808092ef82f0db028001070a80d8fd8cabf0db028201070a80b0e9aad3f0db028401070a8088d5c8fbf0db028601070a80e0c0e6a3f1db028801070a80b8ac84ccf1db028a01070a80a8ecd7e9f0db028c01070a80e883c09cf2db028e01070a80c0efddc4f2db029001070a8098dbfbecf2db029201070a80f0c69995f3db029401070a80c8b2b7bdf3db029601070a80a09ed5e5f3db029801070a8090dea883f3db029a01070a80d0f590b6f4db029c01070a80a8e1aedef4db029e01070a8080cdcc86f5db02a00109a0010000
0	2014105673	\N	\\x018080cdcc86f5db0200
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
-- Data for Name: states; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.states (function, over, state) FROM stdin;
avg	lifetime	avg(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002054205f0010000
avg	tumbling 1 day	avg(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c05120000
avg	tumbling 1 week from 2024-01-14	avg(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002011a05300000
avg	tumbling 1 month	avg(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c05120000
avg	stepwise 36 hours step 12 hours	avg(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3c80b0c8afb1fcdb02070a0001000000000002006280c0ddeec102070c0002000000000002005a138880c0ddeec102070c0002000000000002000609c4131a80b0c8afb1fcdb02051080c0ddeec102050e80c0ddeec10205020000
avg	sliding 30 hours	avg(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c4138f0180b8a2bfd3fbdb02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
avg	last 5 events	avg(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c413268080898e9d80dc02050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
avg	tumbling 6 events	avg(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0a00010000000000020054050c090c0d0c0000
avg	half-life 12 hours	avg(numeric);half-life 12 hours;Europe/Zurich;0180c0a0f6cf81dc0206ffbfdf89b0fea3fdff01faba92b4b4fcd5e080010effbfdf89b0fea3fdff01aa94c19db49987a780010000
count	lifetime	count(any);lifetime;Europe/Zurich;0180c0a0f6cf81dc0205f0010000
count	tumbling 1 day	count(any);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc0205120000
count	tumbling 1 week from 2024-01-14	count(any);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc0205300000
count	tumbling 1 month	count(any);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc0205120000
count	stepwise 36 hours step 12 hours	count(any);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020b1a80b0c8afb1fcdb02051080c0ddeec102050e80c0ddeec10205020000
count	sliding 30 hours	count(any);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020b8f0180b8a2bfd3fbdb02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
count	last 5 events	count(any);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020b268080898e9d80dc02050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
count	tumbling 6 events	count(any);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc02050c090c0000
count	half-life 12 hours	count(any);half-life 12 hours;Europe/Zurich;0180c0a0f6cf81dc0206ffbfdf89b0fea3fdff01aa94c19db49987a780010000
first	lifetime	first(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b1480d891979cdcdb020002000000000002000a09c40000
first	tumbling 1 day	first(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b1280a8d7e9e5fedb02000100000000000200030000
first	tumbling 1 week from 2024-01-14	first(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b12808088aa8afadb02000100000000000200050000
first	tumbling 1 month	first(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b1280a8d7e9e5fedb02000100000000000200030000
first	stepwise 36 hours step 12 hours	first(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f5680b0c8afb1fcdb02071480c0e598ccfcdb020002000000000002001409c480c0ddeec102071480d8aea5b6ffdb020002000000000002000109c480c0ddeec102071480c0a0f6cf81dc020002000000000002000609c40000
first	sliding 30 hours	first(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020f930480b8a2bfd3fbdb02071480b8a2bfd3fbdb020002000000000002000b1d4c80f882ad16071480b0a5ece9fbdb020002000000000002000809c480e0e8f011071280908eddfbfbdb020001000000000002001680d8eb9d28071280e8f9faa3fcdb020001000000000002000a80d8eb9d28071480c0e598ccfcdb020002000000000002001409c480b0d7bb50071480f0bcd49cfddb0200020000000000020012138880d8eb9d28071480c8a8f2c4fddb0200020000000000020006138880d8eb9d28071480a09490edfddb02000200000000000200101d4c80f882ad160714809897bd83fedb020002000000000002000d09c480e0e8f011071480f8ffad95fedb02000200000000000200041d4c80d8eb9d28071280d0ebcbbdfedb020001000000000002000f80d8eb9d28071280a8d7e9e5fedb020001000000000002000380b0d7bb50071480d8aea5b6ffdb020002000000000002000109c480d8eb9d28071480b09ac3deffdb020002000000000002000b138880d8eb9d280714808886e18680dc02000200000000000200151d4c80f882ad1607148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
first	last 5 events	first(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f86018080898e9d80dc0207148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
first	tumbling 6 events	first(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b14808886e18680dc02000200000000000200151d4c050c0000
last	lifetime	last(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 day	last(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 week from 2024-01-14	last(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 1 month	last(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c40000
last	stepwise 36 hours step 12 hours	last(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f5280b0c8afb1fcdb02071280a8d7e9e5fedb020001000000000002000380c0ddeec10207128090c9baff80dc020001000000000002000880c0ddeec102071480c0a0f6cf81dc020002000000000002000609c40000
last	sliding 30 hours	last(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020f930480b8a2bfd3fbdb02071480b8a2bfd3fbdb020002000000000002000b1d4c80f882ad16071480b0a5ece9fbdb020002000000000002000809c480e0e8f011071280908eddfbfbdb020001000000000002001680d8eb9d28071280e8f9faa3fcdb020001000000000002000a80d8eb9d28071480c0e598ccfcdb020002000000000002001409c480b0d7bb50071480f0bcd49cfddb0200020000000000020012138880d8eb9d28071480c8a8f2c4fddb0200020000000000020006138880d8eb9d28071480a09490edfddb02000200000000000200101d4c80f882ad160714809897bd83fedb020002000000000002000d09c480e0e8f011071480f8ffad95fedb02000200000000000200041d4c80d8eb9d28071280d0ebcbbdfedb020001000000000002000f80d8eb9d28071280a8d7e9e5fedb020001000000000002000380b0d7bb50071480d8aea5b6ffdb020002000000000002000109c480d8eb9d28071480b09ac3deffdb020002000000000002000b138880d8eb9d280714808886e18680dc02000200000000000200151d4c80f882ad1607148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
last	last 5 events	last(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f86018080898e9d80dc0207148080898e9d80dc020002000000000002001209c480e0e8f011071480e0f1feae80dc02000200000000000200091d4c80d8eb9d28071280b8dd9cd780dc020001000000000002001480d8eb9d2807128090c9baff80dc020001000000000002000880b0d7bb50071480c0a0f6cf81dc020002000000000002000609c40000
last	tumbling 6 events	last(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b1480c0a0f6cf81dc020002000000000002000609c4050c0000
max	lifetime	max(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000200160000
max	tumbling 1 day	max(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200151d4c0000
max	tumbling 1 week from 2024-01-14	max(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000200160000
max	tumbling 1 month	max(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200151d4c0000
max	stepwise 36 hours step 12 hours	max(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3e80b0c8afb1fcdb02070c0002000000000002001409c480c0ddeec102070c000200000000000200151d4c80c0ddeec102070c0002000000000002000609c40000
max	sliding 30 hours	max(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
max	last 5 events	max(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
max	tumbling 6 events	max(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200151d4c050c0000
min	lifetime	min(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0800000000000000020000
min	tumbling 1 day	min(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000109c40000
min	tumbling 1 week from 2024-01-14	min(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000109c40000
min	tumbling 1 month	min(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000109c40000
min	stepwise 36 hours step 12 hours	min(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3c80b0c8afb1fcdb02070a0001000000000002000380c0ddeec102070c0002000000000002000109c480c0ddeec102070c0002000000000002000609c40000
min	sliding 30 hours	min(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
min	last 5 events	min(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
min	tumbling 6 events	min(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0c0002000000000002000609c4050c0000
stddev	lifetime	stddev(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020680808080808084958101000e8080808080c0c5d381010015f0010000
stddev	tumbling 1 day	stddev(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc0206808080808080f8d88001000e808080808090969881010015120000
stddev	tumbling 1 week from 2024-01-14	stddev(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc0206808080808080d0f18001000e8080808080e0dab081010015300000
stddev	tumbling 1 month	stddev(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc0206808080808080f8d88001000e808080808090969881010015120000
stddev	stepwise 36 hours step 12 hours	stddev(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020b3880b0c8afb1fcdb0206808080808080c0d880010080c0ddeec10206808080808080d0d680010080c0ddeec1020680808080808080998001000f3880b0c8afb1fcdb02068080808080c0c69781010080c0ddeec10206808080808080b69781010080c0ddeec10206808080808080c4c3800100131a80b0c8afb1fcdb02051080c0ddeec102050e80c0ddeec10205020000
stddev	sliding 30 hours	stddev(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020bd60280b8a2bfd3fbdb0206808080808080c0a780010080f882ad1606808080808080c0a080010080e0e8f0110680808080808080b680010080d8eb9d280680808080808080a480010080d8eb9d2806808080808080a0b480010080b0d7bb5006808080808080c0b280010080d8eb9d2806808080808080809a80010080d8eb9d2806808080808080e0b080010080f882ad1606808080808080c0aa80010080e0e8f01106808080808080809380010080d8eb9d280680808080808080ae80010080d8eb9d2806808080808080808880010080b0d7bb500680808080808080f47f0080d8eb9d280680808080808080a780010080d8eb9d2806808080808080e0b580010080f882ad1606808080808080a0b280010080e0e8f01106808080808080c0a380010080d8eb9d280680808080808080b480010080d8eb9d280680808080808080a080010080b0d7bb500680808080808080998001000fd60280b8a2bfd3fbdb0206808080808080a1e180010080f882ad160680808080808082d180010080e0e8f01106808080808080a0fe80010080d8eb9d280680808080808080d980010080d8eb9d28068080808080c0d0f980010080b0d7bb5006808080808080b2f580010080d8eb9d280680808080808090c580010080d8eb9d28068080808080c0c4f180010080f882ad1606808080808080f9e580010080e0e8f01106808080808080c8b680010080d8eb9d280680808080808090ec80010080d8eb9d280680808080808080a280010080b0d7bb500680808080808080f97f0080d8eb9d2806808080808080c4e080010080d8eb9d28068080808080c0c8fd80010080f882ad16068080808080c0e8f480010080e0e8f01106808080808080e2d780010080d8eb9d280680808080808080f980010080d8eb9d280680808080808080d080010080b0d7bb5006808080808080c4c3800100138f0180b8a2bfd3fbdb02050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb50050280d8eb9d28050280d8eb9d28050280f882ad16050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
stddev	last 5 events	stddev(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020b588080898e9d80dc0206808080808080a0b280010080e0e8f01106808080808080c0a380010080d8eb9d280680808080808080b480010080d8eb9d280680808080808080a080010080b0d7bb500680808080808080998001000f588080898e9d80dc02068080808080c0e8f480010080e0e8f01106808080808080e2d780010080d8eb9d280680808080808080f980010080d8eb9d280680808080808080d080010080b0d7bb5006808080808080c4c380010013268080898e9d80dc02050280e0e8f011050280d8eb9d28050280d8eb9d28050280b0d7bb5005020000
stddev	tumbling 6 events	stddev(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020680808080808080d58001000d0c128080808080c0f895810100190c1d0c210c0000
sum	lifetime	sum(numeric);lifetime;Europe/Zurich;0180c0a0f6cf81dc020b0a000100000000000205420000
sum	tumbling 1 day	sum(numeric);tumbling 1 day;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c0000
sum	tumbling 1 week from 2024-01-14	sum(numeric);tumbling 1 week from 2024-01-14;Europe/Zurich;0180c0a0f6cf81dc020b0a0001000000000002011a0000
sum	tumbling 1 month	sum(numeric);tumbling 1 month;Europe/Zurich;0180c0a0f6cf81dc020b0c000200000000000200631d4c0000
sum	stepwise 36 hours step 12 hours	sum(numeric);stepwise 36 hours step 12 hours;Europe/Zurich;0180c0a0f6cf81dc020f3c80b0c8afb1fcdb02070a0001000000000002006280c0ddeec102070c0002000000000002005a138880c0ddeec102070c0002000000000002000609c40000
sum	sliding 30 hours	sum(numeric);sliding 30 hours;Europe/Zurich;0180c0a0f6cf81dc020ff30280b8a2bfd3fbdb02070c0002000000000002000b1d4c80f882ad16070c0002000000000002000809c480e0e8f011070a0001000000000002001680d8eb9d28070a0001000000000002000a80d8eb9d28070c0002000000000002001409c480b0d7bb50070c00020000000000020012138880d8eb9d28070c00020000000000020006138880d8eb9d28070c000200000000000200101d4c80f882ad16070c0002000000000002000d09c480e0e8f011070c000200000000000200041d4c80d8eb9d28070a0001000000000002000f80d8eb9d28070a0001000000000002000380b0d7bb50070c0002000000000002000109c480d8eb9d28070c0002000000000002000b138880d8eb9d28070c000200000000000200151d4c80f882ad16070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
sum	last 5 events	sum(numeric);last 5 events;Europe/Zurich;0180c0a0f6cf81dc020f5e8080898e9d80dc02070c0002000000000002001209c480e0e8f011070c000200000000000200091d4c80d8eb9d28070a0001000000000002001480d8eb9d28070a0001000000000002000880b0d7bb50070c0002000000000002000609c40000
sum	tumbling 6 events	sum(numeric);tumbling 6 events;Europe/Zurich;0180c0a0f6cf81dc020b0a00010000000000020054050c0000
sum	half-life 12 hours	sum(numeric);half-life 12 hours;Europe/Zurich;0180c0a0f6cf81dc0206ffbfdf89b0fea3fdff01faba92b4b4fcd5e080010000
\.


--
-- Data for Name: typed; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.typed (label, id, raw, mood, flag, zero, last_event_at, n) FROM stdin;
é1	c4ca4238-a0b9-2382-0dcc-509a6f75849b	\\x00f1	calm	t	00:00:00	2024-04-01 07:30:00+00	10
é1	c4ca4238-a0b9-2382-0dcc-509a6f75849b	\\x00f1	tired	t	00:00:00	2024-04-01 01:30:00+00	10
é3	c4ca4238-a0b9-2382-0dcc-509a6f75849b	\\x00f1	keen	t	00:00:00	2024-04-01 04:30:00+00	10
é0	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	keen	t	00:00:00	2024-03-31 18:50:00+00	9
é3	c4ca4238-a0b9-2382-0dcc-509a6f75849b	\\x00f1	tired	t	00:00:00	2024-04-01 05:20:00+00	10
é2	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	keen	f	00:00:00	2024-03-26 09:00:00+00	1
é2	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	calm	f	00:00:00	2024-03-29 03:00:00+00	1
é1	c4ca4238-a0b9-2382-0dcc-509a6f75849b	\\x00f1	keen	t	00:00:00	2024-03-31 19:30:00+00	10
é0	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	tired	f	00:00:00	2024-03-27 18:00:00+00	1
é2	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	tired	t	00:00:00	2024-03-30 21:50:00+00	9
é0	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	tired	t	00:00:00	2024-04-01 06:00:00+00	9
é2	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	keen	t	00:00:00	2024-04-01 09:00:00+00	9
é0	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	calm	t	00:00:00	2024-04-01 12:00:00+00	10
é2	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	calm	t	00:00:00	2024-04-01 03:00:00+00	9
é3	c4ca4238-a0b9-2382-0dcc-509a6f75849b	\\x00f1	calm	t	00:00:00	2024-03-31 22:30:00+00	10
é0	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	keen	f	00:00:00	2024-03-30 12:00:00+00	1
é2	cfcd2084-95d5-65ef-66e7-dff9f98764da	\\x00f0	tired	f	00:00:00	2024-03-31 21:00:00+00	1
\.


--
-- Data for Name: typed_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.typed_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-1848404388	\\x010103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8b8eaaef5db02000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a3030ff8fc0ac62000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080c097e8b201000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e000830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a3030ff8fc0ac62000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080c097e8b201000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a3030ff8fc0ac62000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080c097e8b201000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d2800
3	0	136400586	\\x010103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080b8a2bfd3fbdb02000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a3030ff8fc0ac62000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080c097e8b201000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564000830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a3030ff8fc0ac62000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a303080c097e8b201000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a303080d8eb9d28000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a303080d8eb9d28000103c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a303080d8eb9d28000103c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a303080d8eb9d28000103c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a3030ff8fc0ac62000103c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a303080c097e8b20100
\.


--
-- Data for Name: typed_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.typed_aim_state (batch, checksum, key, body) FROM stdin;
1	-1773270431	\\x03c3a93110c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a3030	\\x0180b8ac84ccf1db02050c0000
1	303974857	\\x03c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a3030	\\x018090dea883f3db02050e0000
1	611455708	\\x03c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a3030	\\x0180a8e1aedef4db02050e0000
1	-853780085	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a3030	\\x0180a09ed5e5f3db02050e0000
1	1806691873	\\x03c3a93310c4ca4238a0b923820dcc509a6f75849b0200f1057469726564020830303a30303a3030	\\x0180e883c09cf2db02050c0000
1	-1696723543	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e000830303a30303a3030	\\x018090e789e9e2db0205020000
1	-334706072	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d000830303a30303a3030	\\x0180b0e9aad3f0db0205020000
1	-296088071	\\x03c3a93110c4ca4238a0b923820dcc509a6f75849b0200f1046b65656e020830303a30303a3030	\\x018098dbfbecf2db02050e0000
1	157267790	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564000830303a30303a3030	\\x0180a0a89adee9db0205020000
1	-511507686	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a3030	\\x0180f0c69995f3db02050e0000
1	1204171327	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f0057469726564020830303a30303a3030	\\x018080cdcc86f5db02050c0000
1	2127725530	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f0046b65656e020830303a30303a3030	\\x0180a8ecd7e9f0db02050a0000
1	1712279099	\\x03c3a93010cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a3030	\\x0180c0efddc4f2db02050c0000
1	-554083457	\\x03c3a93210cfcd208495d565ef66e7dff9f98764da0200f00463616c6d020830303a30303a3030	\\x0180d0f590b6f4db02050c0000
1	828564665	\\x03c3a93310c4ca4238a0b923820dcc509a6f75849b0200f10463616c6d020830303a30303a3030	\\x0180c8b2b7bdf3db02050e0000
0	2014105673	\N	\\x018080cdcc86f5db0200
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
decay	half-life 12 hours	true
month	tumbling 1 month	date_trunc('month', ts, 'Europe/Zurich') = date_trunc('month', now, 'Europe/Zurich')
week	tumbling 1 week from 2024-01-14	date_trunc('week', ts AT TIME ZONE 'Europe/Zurich' + interval '1 day') =\n       date_trunc('week', now AT TIME ZONE 'Europe/Zurich' + interval '1 day')
\.


--
-- Name: aim_campaign_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_campaign_id_seq', 7, true);


--
-- Name: aim_firing_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_firing_id_seq', 1024, true);


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: public; Owner: frozen
--

ALTER TABLE ONLY public.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (k);


--
-- Name: events aim_feed_closing; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_closing AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.closing'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_closing;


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
-- Name: events aim_feed_typed; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_typed AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.typed'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_typed;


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
-- Name: closing aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.closing FOR EACH STATEMENT WHEN (public.aim_refers_to('public.closing_aim_definition'::regclass, 'public.closing_aim_state'::regclass, 'public.closing_aim_log'::regclass, 'public.closing_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: crowd aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.crowd FOR EACH STATEMENT WHEN (public.aim_refers_to('public.crowd_aim_definition'::regclass, 'public.crowd_aim_state'::regclass, 'public.crowd_aim_log'::regclass, 'public.crowd_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: cubed aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.cubed FOR EACH STATEMENT WHEN (public.aim_refers_to('public.cubed_aim_definition'::regclass, 'public.cubed_aim_state'::regclass, 'public.cubed_aim_log'::regclass, 'public.cubed_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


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
-- Name: typed aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.typed FOR EACH STATEMENT WHEN (public.aim_refers_to('public.typed_aim_definition'::regclass, 'public.typed_aim_state'::regclass, 'public.typed_aim_log'::regclass, 'public.typed_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: TABLE closing_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.closing_stored TO PUBLIC;


--
-- Name: TABLE crowd_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.crowd_stored TO PUBLIC;


--
-- Name: TABLE cubed_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.cubed_stored TO PUBLIC;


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
-- Name: TABLE typed_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.typed_stored TO PUBLIC;


--
-- PostgreSQL database dump complete
--


