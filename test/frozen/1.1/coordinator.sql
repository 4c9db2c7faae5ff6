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

--
-- Name: signals; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.signals (
    k integer
);


ALTER TABLE public.signals OWNER TO frozen;

SET default_table_access_method = aim_matrix;

--
-- Name: forwarded; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.forwarded (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
);

ALTER TABLE ONLY public.forwarded REPLICA IDENTITY FULL;


ALTER TABLE public.forwarded OWNER TO frozen;

--
-- Name: TABLE forwarded; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.forwarded IS 'a matrix: one live profile per key; see aim_matrices';


--
-- Name: COLUMN forwarded.last_event_at; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.forwarded.last_event_at IS 'the time of the profile''s newest event';


--
-- Name: COLUMN forwarded.n; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON COLUMN public.forwarded.n IS 'count(*) over lifetime; see aim_attributes';


--
-- Name: forwarded_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.forwarded_aim_definition AS
 SELECT '{"uid": 2296873298062363203, "keys": 1, "kind": 1, "refs": 2, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 4, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 1, 852103165021844, 1, 0]], "event_time": false, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k)] AS expressions
   FROM ONLY public.signals event
  WHERE false;


ALTER TABLE public.forwarded_aim_definition OWNER TO frozen;

--
-- Name: VIEW forwarded_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.forwarded_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

--
-- Name: forwarded_aim_log; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.forwarded_aim_log (
    batch bigint NOT NULL,
    part integer NOT NULL,
    checksum integer,
    records bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.forwarded_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_log ALTER COLUMN records SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_log ALTER COLUMN records SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.forwarded_aim_log REPLICA IDENTITY FULL;


ALTER TABLE public.forwarded_aim_log OWNER TO frozen;

--
-- Name: TABLE forwarded_aim_log; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.forwarded_aim_log IS 'internal: a matrix''s changes that await a flush';


--
-- Name: forwarded_aim_queue; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.forwarded_aim_queue (
    subqueue integer NOT NULL,
    sort_time timestamp with time zone NOT NULL,
    number bigint NOT NULL,
    queued_at timestamp with time zone NOT NULL,
    events integer NOT NULL,
    checksum integer,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.forwarded_aim_queue ALTER COLUMN sort_time SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_queue ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_queue ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_queue ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.forwarded_aim_queue REPLICA IDENTITY FULL;


ALTER TABLE public.forwarded_aim_queue OWNER TO frozen;

--
-- Name: TABLE forwarded_aim_queue; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.forwarded_aim_queue IS 'internal: a matrix''s events that have yet to be applied';


--
-- Name: forwarded_aim_state; Type: TABLE; Schema: public; Owner: frozen
--

CREATE TABLE public.forwarded_aim_state (
    batch bigint NOT NULL,
    checksum integer,
    key bytea,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.forwarded_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_state ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY public.forwarded_aim_state ALTER COLUMN body SET STORAGE EXTERNAL;

ALTER TABLE ONLY public.forwarded_aim_state REPLICA IDENTITY FULL;


ALTER TABLE public.forwarded_aim_state OWNER TO frozen;

--
-- Name: TABLE forwarded_aim_state; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON TABLE public.forwarded_aim_state IS 'internal: a matrix''s flushed profiles';


--
-- Name: forwarded_node1_aim_calls; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_node1_aim_calls (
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


ALTER FOREIGN TABLE public.forwarded_node1_aim_calls OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_node1_aim_calls; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_node1_aim_calls IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: forwarded_node1_aim_profiles; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_node1_aim_profiles (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node1
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'forwarded',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.forwarded_node1_aim_profiles OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_node1_aim_profiles; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_node1_aim_profiles IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: forwarded_node1_aim_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_node1_aim_stored (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node1
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'forwarded_stored',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.forwarded_node1_aim_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_node1_aim_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_node1_aim_stored IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: forwarded_node2_aim_calls; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_node2_aim_calls (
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


ALTER FOREIGN TABLE public.forwarded_node2_aim_calls OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_node2_aim_calls; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_node2_aim_calls IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: forwarded_node2_aim_profiles; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_node2_aim_profiles (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node2
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'forwarded',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.forwarded_node2_aim_profiles OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_node2_aim_profiles; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_node2_aim_profiles IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: forwarded_node2_aim_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_node2_aim_stored (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER node2
OPTIONS (
    async_capable 'true',
    fetch_size '10000',
    schema_name 'public',
    table_name 'forwarded_stored',
    updatable 'true',
    use_remote_estimate 'false'
);


ALTER FOREIGN TABLE public.forwarded_node2_aim_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_node2_aim_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_node2_aim_stored IS 'internal: leads to a node of a matrix; see aim_shards';


--
-- Name: forwarded_stored; Type: FOREIGN TABLE; Schema: public; Owner: frozen
--

CREATE FOREIGN TABLE public.forwarded_stored (
    k integer,
    last_event_at timestamp with time zone,
    n bigint
)
SERVER aim_stored;


ALTER FOREIGN TABLE public.forwarded_stored OWNER TO frozen;

--
-- Name: FOREIGN TABLE forwarded_stored; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON FOREIGN TABLE public.forwarded_stored IS 'a matrix''s profiles as last flushed; see aim_flush()';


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
 SELECT '{"uid": 464636798213760593, "keys": 2, "kind": 1, "refs": 4, "sets": [], "words": 6, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, true]], "shards": 6, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 1, 852103164548635, 5, 0]], "event_time": false, "next_input": 2, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 2, "event_id_ttl_us": 27993600000000000, "last_is_pending": false}'::jsonb AS definition,
    ARRAY[public.aim_refers_to(event.k), public.aim_refers_to(event.label), public.aim_refers_to(event.id)] AS expressions
   FROM ONLY public.events event
  WHERE false;


ALTER TABLE public.spread_aim_definition OWNER TO frozen;

--
-- Name: VIEW spread_aim_definition; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON VIEW public.spread_aim_definition IS 'internal: a matrix''s definition; see aim_matrices';


SET default_table_access_method = aim_heap;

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
ALTER TABLE ONLY public.spread_aim_log ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.spread_aim_log ALTER COLUMN records SET STATISTICS 0;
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
WITH (toast_tuple_target='8160', fillfactor='50');
ALTER TABLE ONLY public.spread_aim_state ALTER COLUMN checksum SET STATISTICS 0;
ALTER TABLE ONLY public.spread_aim_state ALTER COLUMN key SET STATISTICS 0;
ALTER TABLE ONLY public.spread_aim_state ALTER COLUMN body SET STATISTICS 0;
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
-- Data for Name: aim_dump; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_dump (relation, fields) FROM stdin;
aim_campaign_id_seq	{2}
aim_firing_id_seq	{1024}
aim_node	{public.spread,public.spread_node1_aim_calls,public.spread_node1_aim_profiles,public.spread_node1_aim_stored,"{0,1,2}",t,2964946885636677335,node1,464636798213760593,frozen,0}
aim_node	{public.spread,public.spread_node2_aim_calls,public.spread_node2_aim_profiles,public.spread_node2_aim_stored,"{3,4,5}",t,2964946885636677335,node2,464636798213760593,frozen,0}
aim_node	{public.forwarded,public.forwarded_node1_aim_calls,public.forwarded_node1_aim_profiles,public.forwarded_node1_aim_stored,"{0,2}",t,4775192527353433323,node1,2296873298062363203,frozen,1}
aim_node	{public.forwarded,public.forwarded_node2_aim_calls,public.forwarded_node2_aim_profiles,public.forwarded_node2_aim_stored,"{1,3}",t,4775192527353433323,node2,2296873298062363203,frozen,1}
aim_campaign	{public.spread,second,"n >= 2",NULL,NULL,lifetime,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,1,"(n >= 2)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.forwarded,each,"n > 0",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,2,"(n > 0)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign_history	{public.spread,second,1,"2027-01-01 07:19:24.578106+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": \\"lifetime\\", \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n >= 2\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_campaign_history	{public.forwarded,each,1,"2027-01-01 07:19:25.04653+00",frozen,"{\\"emit\\": null, \\"mode\\": \\"live\\", \\"owner\\": \\"frozen\\", \\"score\\": null, \\"action\\": null, \\"budget\\": null, \\"notify\\": null, \\"reward\\": null, \\"emit_to\\": null, \\"holdout\\": null, \\"pattern\\": null, \\"on_error\\": \\"skip\\", \\"once_per\\": null, \\"priority\\": 0, \\"valid_to\\": null, \\"at_end_of\\": null, \\"condition\\": \\"n > 0\\", \\"on_change\\": false, \\"on_update\\": false, \\"group_name\\": null, \\"valid_from\\": null, \\"check_every\\": null, \\"keep_firings\\": true, \\"closes_profile\\": false}"}
aim_firing	{1,public.forwarded,each,NULL,"{\\"k\\": 11}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093109+00","{\\"k\\": 11}","{\\"n\\": 1}",1}
aim_firing	{2,public.forwarded,each,NULL,"{\\"k\\": 14}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093118+00","{\\"k\\": 14}","{\\"n\\": 1}",1}
aim_firing	{3,public.forwarded,each,NULL,"{\\"k\\": 22}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093121+00","{\\"k\\": 22}","{\\"n\\": 1}",1}
aim_firing	{4,public.forwarded,each,NULL,"{\\"k\\": 29}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093123+00","{\\"k\\": 29}","{\\"n\\": 1}",1}
aim_firing	{5,public.forwarded,each,NULL,"{\\"k\\": 31}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093125+00","{\\"k\\": 31}","{\\"n\\": 1}",1}
aim_firing	{6,public.forwarded,each,NULL,"{\\"k\\": 34}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093127+00","{\\"k\\": 34}","{\\"n\\": 1}",1}
aim_firing	{7,public.forwarded,each,NULL,"{\\"k\\": 35}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093129+00","{\\"k\\": 35}","{\\"n\\": 1}",1}
aim_firing	{8,public.forwarded,each,NULL,"{\\"k\\": 36}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.09313+00","{\\"k\\": 36}","{\\"n\\": 1}",1}
aim_firing	{9,public.forwarded,each,NULL,"{\\"k\\": 38}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093132+00","{\\"k\\": 38}","{\\"n\\": 1}",1}
aim_firing	{10,public.forwarded,each,NULL,"{\\"k\\": 3}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093134+00","{\\"k\\": 3}","{\\"n\\": 1}",1}
aim_firing	{11,public.forwarded,each,NULL,"{\\"k\\": 4}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093135+00","{\\"k\\": 4}","{\\"n\\": 1}",1}
aim_firing	{12,public.forwarded,each,NULL,"{\\"k\\": 7}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093137+00","{\\"k\\": 7}","{\\"n\\": 1}",1}
aim_firing	{13,public.forwarded,each,NULL,"{\\"k\\": 10}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093138+00","{\\"k\\": 10}","{\\"n\\": 1}",1}
aim_firing	{14,public.forwarded,each,NULL,"{\\"k\\": 16}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.09314+00","{\\"k\\": 16}","{\\"n\\": 1}",1}
aim_firing	{15,public.forwarded,each,NULL,"{\\"k\\": 18}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093142+00","{\\"k\\": 18}","{\\"n\\": 1}",1}
aim_firing	{16,public.forwarded,each,NULL,"{\\"k\\": 20}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093143+00","{\\"k\\": 20}","{\\"n\\": 1}",1}
aim_firing	{17,public.forwarded,each,NULL,"{\\"k\\": 24}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093145+00","{\\"k\\": 24}","{\\"n\\": 1}",1}
aim_firing	{18,public.forwarded,each,NULL,"{\\"k\\": 25}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093146+00","{\\"k\\": 25}","{\\"n\\": 1}",1}
aim_firing	{19,public.forwarded,each,NULL,"{\\"k\\": 27}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093148+00","{\\"k\\": 27}","{\\"n\\": 1}",1}
aim_firing	{20,public.forwarded,each,NULL,"{\\"k\\": 30}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093149+00","{\\"k\\": 30}","{\\"n\\": 1}",1}
aim_firing	{21,public.forwarded,each,NULL,"{\\"k\\": 32}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.09315+00","{\\"k\\": 32}","{\\"n\\": 1}",1}
aim_firing	{22,public.forwarded,each,NULL,"{\\"k\\": 33}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093152+00","{\\"k\\": 33}","{\\"n\\": 1}",1}
aim_firing	{23,public.forwarded,each,NULL,"{\\"k\\": 37}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093153+00","{\\"k\\": 37}","{\\"n\\": 1}",1}
aim_firing	{24,public.forwarded,each,NULL,"{\\"k\\": 39}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.093155+00","{\\"k\\": 39}","{\\"n\\": 1}",1}
aim_firing	{25,public.forwarded,each,NULL,"{\\"k\\": 1}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.09634+00","{\\"k\\": 1}","{\\"n\\": 1}",1}
aim_firing	{26,public.forwarded,each,NULL,"{\\"k\\": 2}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096347+00","{\\"k\\": 2}","{\\"n\\": 1}",1}
aim_firing	{27,public.forwarded,each,NULL,"{\\"k\\": 9}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096349+00","{\\"k\\": 9}","{\\"n\\": 1}",1}
aim_firing	{28,public.forwarded,each,NULL,"{\\"k\\": 15}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096351+00","{\\"k\\": 15}","{\\"n\\": 1}",1}
aim_firing	{29,public.forwarded,each,NULL,"{\\"k\\": 21}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096353+00","{\\"k\\": 21}","{\\"n\\": 1}",1}
aim_firing	{30,public.forwarded,each,NULL,"{\\"k\\": 5}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096355+00","{\\"k\\": 5}","{\\"n\\": 1}",1}
aim_firing	{31,public.forwarded,each,NULL,"{\\"k\\": 6}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096357+00","{\\"k\\": 6}","{\\"n\\": 1}",1}
aim_firing	{32,public.forwarded,each,NULL,"{\\"k\\": 8}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096359+00","{\\"k\\": 8}","{\\"n\\": 1}",1}
aim_firing	{33,public.forwarded,each,NULL,"{\\"k\\": 12}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096362+00","{\\"k\\": 12}","{\\"n\\": 1}",1}
aim_firing	{34,public.forwarded,each,NULL,"{\\"k\\": 13}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096363+00","{\\"k\\": 13}","{\\"n\\": 1}",1}
aim_firing	{35,public.forwarded,each,NULL,"{\\"k\\": 17}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096365+00","{\\"k\\": 17}","{\\"n\\": 1}",1}
aim_firing	{36,public.forwarded,each,NULL,"{\\"k\\": 19}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096366+00","{\\"k\\": 19}","{\\"n\\": 1}",1}
aim_firing	{37,public.forwarded,each,NULL,"{\\"k\\": 23}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096368+00","{\\"k\\": 23}","{\\"n\\": 1}",1}
aim_firing	{38,public.forwarded,each,NULL,"{\\"k\\": 26}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096369+00","{\\"k\\": 26}","{\\"n\\": 1}",1}
aim_firing	{39,public.forwarded,each,NULL,"{\\"k\\": 28}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096371+00","{\\"k\\": 28}","{\\"n\\": 1}",1}
aim_firing	{40,public.forwarded,each,NULL,"{\\"k\\": 40}","2027-01-01 07:19:25.070049+00","2027-01-01 07:19:25.096373+00","{\\"k\\": 40}","{\\"n\\": 1}",1}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.events (k, label, id) FROM stdin;
\.


--
-- Data for Name: forwarded; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.forwarded (k, last_event_at, n) FROM stdin;
\.


--
-- Data for Name: forwarded_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.forwarded_aim_log (batch, part, checksum, records) FROM stdin;
\.


--
-- Data for Name: forwarded_aim_queue; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.forwarded_aim_queue (subqueue, sort_time, number, queued_at, events, checksum, body) FROM stdin;
0	-infinity	8	2027-01-01 07:19:25.099227+00	9	246454220	\\x0101000000000006000105010b010e0116011d011f0122012301240126
1	-infinity	9	2027-01-01 07:19:25.099227+00	5	367118287	\\x0101000000000006000105010101020109010f0115
2	-infinity	10	2027-01-01 07:19:25.099227+00	15	-1754113301	\\x0101000000000006000105010301040107010a01100112011401180119011b011e0120012101250127
3	-infinity	11	2027-01-01 07:19:25.099227+00	11	-1306700226	\\x0101000000000006000105010501060108010c010d011101130117011a011c0128
\.


--
-- Data for Name: forwarded_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.forwarded_aim_state (batch, checksum, key, body) FROM stdin;
\.


--
-- Data for Name: signals; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.signals (k) FROM stdin;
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
-- Name: forwarded_aim_queue_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX forwarded_aim_queue_idx ON public.forwarded_aim_queue USING btree (subqueue, sort_time, number);


--
-- Name: INDEX forwarded_aim_queue_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.forwarded_aim_queue_idx IS 'internal: the order in which a matrix''s queued events are applied';


--
-- Name: forwarded_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX forwarded_aim_state_idx ON public.forwarded_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype], ARRAY['-'::regcollation]));
ALTER INDEX public.forwarded_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX forwarded_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.forwarded_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: spread_aim_state_idx; Type: INDEX; Schema: public; Owner: frozen
--

CREATE INDEX spread_aim_state_idx ON public.spread_aim_state USING btree (public.aim_key_hash(key, false, ARRAY['integer'::regtype, 'text'::regtype], ARRAY['-'::regcollation, '"default"'::regcollation]));
ALTER INDEX public.spread_aim_state_idx ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: INDEX spread_aim_state_idx; Type: COMMENT; Schema: public; Owner: frozen
--

COMMENT ON INDEX public.spread_aim_state_idx IS 'internal: finds a matrix''s flushed profiles by key';


--
-- Name: signals aim_feed_forwarded; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_forwarded AFTER INSERT ON public.signals FOR EACH STATEMENT WHEN (public.aim_refers_to('public.forwarded'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.signals ENABLE ALWAYS TRIGGER aim_feed_forwarded;


--
-- Name: events aim_feed_spread; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_feed_spread AFTER INSERT ON public.events FOR EACH STATEMENT WHEN (public.aim_refers_to('public.spread'::regclass)) EXECUTE FUNCTION public.aim_feed();

ALTER TABLE public.events ENABLE ALWAYS TRIGGER aim_feed_spread;


--
-- Name: forwarded_aim_log aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.forwarded_aim_log FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.forwarded_aim_log ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: forwarded_aim_queue aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.forwarded_aim_queue FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.forwarded_aim_queue ENABLE ALWAYS TRIGGER aim_fence;


--
-- Name: forwarded_aim_state aim_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_fence BEFORE INSERT OR DELETE OR UPDATE ON public.forwarded_aim_state FOR EACH ROW EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.forwarded_aim_state ENABLE ALWAYS TRIGGER aim_fence;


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
-- Name: forwarded_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.forwarded_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.forwarded_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: forwarded_aim_queue aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.forwarded_aim_queue FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.forwarded_aim_queue ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: forwarded_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.forwarded_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.forwarded_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: spread_aim_log aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.spread_aim_log FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.spread_aim_log ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: spread_aim_state aim_owner_fence; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_owner_fence BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.spread_aim_state FOR EACH STATEMENT EXECUTE FUNCTION public.aim_fence();

ALTER TABLE public.spread_aim_state ENABLE ALWAYS TRIGGER aim_owner_fence;


--
-- Name: forwarded aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.forwarded FOR EACH STATEMENT WHEN (public.aim_refers_to('public.forwarded_aim_definition'::regclass, 'public.forwarded_aim_state'::regclass, 'public.forwarded_aim_log'::regclass, 'public.forwarded_stored'::regclass, 'public.forwarded_aim_queue'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: spread aim_tie; Type: TRIGGER; Schema: public; Owner: frozen
--

CREATE TRIGGER aim_tie BEFORE INSERT ON public.spread FOR EACH STATEMENT WHEN (public.aim_refers_to('public.spread_aim_definition'::regclass, 'public.spread_aim_state'::regclass, 'public.spread_aim_log'::regclass, 'public.spread_stored'::regclass)) EXECUTE FUNCTION public.aim_tie();


--
-- Name: TABLE forwarded_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.forwarded_stored TO PUBLIC;


--
-- Name: TABLE spread_stored; Type: ACL; Schema: public; Owner: frozen
--

GRANT SELECT ON TABLE public.spread_stored TO PUBLIC;


--
-- PostgreSQL database dump complete
--


