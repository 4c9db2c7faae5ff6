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
-- Name: postgres_fdw; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS postgres_fdw WITH SCHEMA public;


--
-- Name: EXTENSION postgres_fdw; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION postgres_fdw IS 'foreign-data wrapper for remote PostgreSQL servers';


--
-- Name: node1; Type: SERVER; Schema: -; Owner: frozen
--

CREATE SERVER node1 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
    dbname 'node1'
);


ALTER SERVER node1 OWNER TO frozen;

--
-- Name: USER MAPPING frozen SERVER node1; Type: USER MAPPING; Schema: -; Owner: frozen
--

CREATE USER MAPPING FOR frozen SERVER node1 OPTIONS (
    "user" 'frozen'
);


--
-- Name: node2; Type: SERVER; Schema: -; Owner: frozen
--

CREATE SERVER node2 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
    dbname 'node2'
);


ALTER SERVER node2 OWNER TO frozen;

--
-- Name: USER MAPPING frozen SERVER node2; Type: USER MAPPING; Schema: -; Owner: frozen
--

CREATE USER MAPPING FOR frozen SERVER node2 OPTIONS (
    "user" 'frozen'
);


SET default_tablespace = '';

SET default_table_access_method = aim_stream;

--
-- Name: events; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.events (
    k integer,
    label text,
    id integer
);


ALTER TABLE public.events OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: spread; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.spread (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.spread REPLICA IDENTITY FULL;


ALTER TABLE public.spread OWNER TO frozen;

--
-- Name: TABLE spread; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.spread IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN spread.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.spread.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN spread.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.spread.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: spread_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.spread_aim_definition AS
 SELECT '{"uid": 2651287119129786577, "keys": 2, "kind": 1, "refs": 4, "sets": [], "words": 3, "filter": false, "format": 1, "inputs": [[1, 0, true]], "shards": 6, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 1, 851854882079342, 2, 0]], "event_time": false, "next_input": 2, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 27993600000000000}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.label), public.aim_refers_to(event.id)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.spread_aim_definition OWNER TO frozen;

--
-- Name: VIEW spread_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.spread_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = heap;

--
-- Name: spread_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.spread_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.spread_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.spread_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.spread_aim_log OWNER TO frozen;

--
-- Name: TABLE spread_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.spread_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: spread_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.spread_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.spread_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.spread_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.spread_aim_state OWNER TO frozen;

--
-- Name: TABLE spread_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.spread_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: spread_node1_aim_calls; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_node1_aim_calls (
    message bytea
)
SERVER node1
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'aim_call',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.spread_node1_aim_calls OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_node1_aim_calls; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_node1_aim_calls IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: spread_node1_aim_profiles; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_node1_aim_profiles (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node1
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'spread',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.spread_node1_aim_profiles OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_node1_aim_profiles; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_node1_aim_profiles IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: spread_node1_aim_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_node1_aim_stored (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node1
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'spread_stored',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.spread_node1_aim_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_node1_aim_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_node1_aim_stored IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: spread_node2_aim_calls; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_node2_aim_calls (
    message bytea
)
SERVER node2
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'aim_call',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.spread_node2_aim_calls OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_node2_aim_calls; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_node2_aim_calls IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: spread_node2_aim_profiles; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_node2_aim_profiles (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node2
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'spread',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.spread_node2_aim_profiles OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_node2_aim_profiles; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_node2_aim_profiles IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: spread_node2_aim_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_node2_aim_stored (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node2
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'spread_stored',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.spread_node2_aim_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_node2_aim_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_node2_aim_stored IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: spread_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.spread_stored (
    k integer,
    label text,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.spread_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE spread_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.spread_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


--
-- Data for Name: aim_campaign; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_campaign (matrix, name, condition, valid_from, valid_to, once_per, budget, check_every, on_change, reward, action, notify, closes_profile, mode, on_error, owner, id, resolved_condition, resolved_action) FROM stdin;
public.spread	second	n >= 2	\N	\N	lifetime	\N	\N	f	\N	\N	\N	f	live	skip	frozen	1	(n >= 2)	\N
\.


--
-- Data for Name: aim_firing; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_firing (id, matrix, campaign, reward, key, event_time, fired_at, event, attributes) FROM stdin;
\.


--
-- Data for Name: aim_node; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_node (matrix, calls, profiles, stored, shards, is_settled, followed, server, uid, owner) FROM stdin;
public.spread	public.spread_node1_aim_calls	public.spread_node1_aim_profiles	public.spread_node1_aim_stored	{0,1,2}	t	9108737670922830647	node1	2651287119129786577	frozen
public.spread	public.spread_node2_aim_calls	public.spread_node2_aim_profiles	public.spread_node2_aim_stored	{3,4,5}	t	9108737670922830647	node2	2651287119129786577	frozen
\.


--
-- Data for Name: aim_share; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_share (uid, matrix, definition, campaigns, held, timed) FROM stdin;
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.events (k, label, id) FROM stdin;
\.


--
-- Data for Name: spread; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread (k, label, last_event_at, n) FROM stdin;
\.


--
-- Data for Name: spread_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_log (batch, part, checksum, records) FROM stdin;
\.


--
-- Data for Name: spread_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_state (batch, checksum, key, body) FROM stdin;
\.


--
-- Name: aim_campaign_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_campaign_id_seq', 1, true);


--
-- Name: aim_firing_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_firing_id_seq', 1, false);


--
-- Name: events aim_feed_spread; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_spread AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.spread'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_spread;


--
-- Name: spread_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.spread_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.spread_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: spread_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.spread_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.spread_aim_state ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: spread aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.spread FOR EACH STATEMENT WHEN (public.aim_refers_to('public.spread_aim_definition'::regclass, 'public.spread_aim_state'::regclass, 'public.spread_aim_log'::regclass, 'public.spread_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: TABLE spread_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.spread_stored TO PUBLIC;


--
-- PostgreSQL database dump complete
--


