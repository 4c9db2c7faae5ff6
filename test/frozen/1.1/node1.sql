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
-- Name: forwarded_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.forwarded_aim_definition AS
 SELECT '{"uid": 2296873298062363203, "keys": 1, "kind": 2, "refs": 2, "sets": [], "words": 2, "filter": false, "follow": 0, "format": 2, "inputs": [], "shards": 4, "indexes": [], "event_id": 0, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 2, 852103165021844, 1, 0]], "event_time": false, "next_input": 1, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 0, "event_id_ttl_us": 3600000000, "last_is_pending": false}'::jsonb AS definition,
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
-- Name: spread_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.spread_aim_definition AS
 SELECT '{"uid": 464636798213760593, "keys": 2, "kind": 2, "refs": 4, "sets": [], "words": 6, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, true]], "shards": 6, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 2, 852103164548635, 5, 0]], "event_time": false, "next_input": 2, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 2, "event_id_ttl_us": 27993600000000000, "last_is_pending": false}'::jsonb AS definition,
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
aim_firing_id_seq	{1024}
aim_share	{464636798213760593,public.spread,2964946885636660951,4388412677264640061,"{0,1,2}","{0,1,2}","{7725735454685370037,16386,1,11608758}"}
aim_share	{2296873298062363203,public.forwarded,4775192527353416939,3606990704459262669,"{0,2}","{0,2}","{7725735454685370037,16386,1,11608758}"}
aim_campaign	{public.spread,second,"n >= 2",NULL,NULL,lifetime,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,1,"(n >= 2)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.forwarded,each,"n > 0",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,2,"(n > 0)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_firing	{1,public.spread,second,NULL,"{\\"k\\": 1, \\"label\\": \\"é1\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592783+00","{\\"k\\": 1, \\"id\\": 2, \\"label\\": \\"é1\\"}","{\\"n\\": 2}",1}
aim_firing	{2,public.spread,second,NULL,"{\\"k\\": 2, \\"label\\": \\"é2\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.5928+00","{\\"k\\": 2, \\"id\\": 2, \\"label\\": \\"é2\\"}","{\\"n\\": 2}",1}
aim_firing	{3,public.spread,second,NULL,"{\\"k\\": 3, \\"label\\": \\"é3\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592807+00","{\\"k\\": 3, \\"id\\": 2, \\"label\\": \\"é3\\"}","{\\"n\\": 2}",1}
aim_firing	{4,public.spread,second,NULL,"{\\"k\\": 4, \\"label\\": \\"é4\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592812+00","{\\"k\\": 4, \\"id\\": 2, \\"label\\": \\"é4\\"}","{\\"n\\": 2}",1}
aim_firing	{5,public.spread,second,NULL,"{\\"k\\": 5, \\"label\\": \\"é5\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592817+00","{\\"k\\": 5, \\"id\\": 2, \\"label\\": \\"é5\\"}","{\\"n\\": 2}",1}
aim_firing	{6,public.spread,second,NULL,"{\\"k\\": 6, \\"label\\": \\"é6\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592821+00","{\\"k\\": 6, \\"id\\": 2, \\"label\\": \\"é6\\"}","{\\"n\\": 2}",1}
aim_firing	{7,public.spread,second,NULL,"{\\"k\\": 7, \\"label\\": \\"é7\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592825+00","{\\"k\\": 7, \\"id\\": 2, \\"label\\": \\"é7\\"}","{\\"n\\": 2}",1}
aim_firing	{8,public.spread,second,NULL,"{\\"k\\": 8, \\"label\\": \\"é8\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.59283+00","{\\"k\\": 8, \\"id\\": 2, \\"label\\": \\"é8\\"}","{\\"n\\": 2}",1}
aim_firing	{9,public.spread,second,NULL,"{\\"k\\": 9, \\"label\\": \\"é9\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592834+00","{\\"k\\": 9, \\"id\\": 2, \\"label\\": \\"é9\\"}","{\\"n\\": 2}",1}
aim_firing	{10,public.spread,second,NULL,"{\\"k\\": 10, \\"label\\": \\"é10\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592838+00","{\\"k\\": 10, \\"id\\": 2, \\"label\\": \\"é10\\"}","{\\"n\\": 2}",1}
aim_firing	{11,public.spread,second,NULL,"{\\"k\\": 11, \\"label\\": \\"é11\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592843+00","{\\"k\\": 11, \\"id\\": 2, \\"label\\": \\"é11\\"}","{\\"n\\": 2}",1}
aim_firing	{12,public.spread,second,NULL,"{\\"k\\": 12, \\"label\\": \\"é12\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592847+00","{\\"k\\": 12, \\"id\\": 2, \\"label\\": \\"é12\\"}","{\\"n\\": 2}",1}
aim_firing	{13,public.spread,second,NULL,"{\\"k\\": 13, \\"label\\": \\"é13\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592851+00","{\\"k\\": 13, \\"id\\": 2, \\"label\\": \\"é13\\"}","{\\"n\\": 2}",1}
aim_firing	{14,public.spread,second,NULL,"{\\"k\\": 14, \\"label\\": \\"é14\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592855+00","{\\"k\\": 14, \\"id\\": 2, \\"label\\": \\"é14\\"}","{\\"n\\": 2}",1}
aim_firing	{15,public.spread,second,NULL,"{\\"k\\": 15, \\"label\\": \\"é15\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592859+00","{\\"k\\": 15, \\"id\\": 2, \\"label\\": \\"é15\\"}","{\\"n\\": 2}",1}
aim_firing	{16,public.spread,second,NULL,"{\\"k\\": 16, \\"label\\": \\"é16\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592864+00","{\\"k\\": 16, \\"id\\": 2, \\"label\\": \\"é16\\"}","{\\"n\\": 2}",1}
aim_firing	{17,public.spread,second,NULL,"{\\"k\\": 17, \\"label\\": \\"é17\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592868+00","{\\"k\\": 17, \\"id\\": 2, \\"label\\": \\"é17\\"}","{\\"n\\": 2}",1}
aim_firing	{18,public.spread,second,NULL,"{\\"k\\": 18, \\"label\\": \\"é18\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592872+00","{\\"k\\": 18, \\"id\\": 2, \\"label\\": \\"é18\\"}","{\\"n\\": 2}",1}
aim_firing	{19,public.spread,second,NULL,"{\\"k\\": 19, \\"label\\": \\"é19\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592876+00","{\\"k\\": 19, \\"id\\": 2, \\"label\\": \\"é19\\"}","{\\"n\\": 2}",1}
aim_firing	{20,public.spread,second,NULL,"{\\"k\\": 20, \\"label\\": \\"é20\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.59288+00","{\\"k\\": 20, \\"id\\": 2, \\"label\\": \\"é20\\"}","{\\"n\\": 2}",1}
aim_firing	{21,public.spread,second,NULL,"{\\"k\\": 21, \\"label\\": \\"é21\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592885+00","{\\"k\\": 21, \\"id\\": 2, \\"label\\": \\"é21\\"}","{\\"n\\": 2}",1}
aim_firing	{22,public.spread,second,NULL,"{\\"k\\": 22, \\"label\\": \\"é22\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592889+00","{\\"k\\": 22, \\"id\\": 2, \\"label\\": \\"é22\\"}","{\\"n\\": 2}",1}
aim_firing	{23,public.spread,second,NULL,"{\\"k\\": 23, \\"label\\": \\"é23\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592893+00","{\\"k\\": 23, \\"id\\": 2, \\"label\\": \\"é23\\"}","{\\"n\\": 2}",1}
aim_firing	{24,public.spread,second,NULL,"{\\"k\\": 24, \\"label\\": \\"é24\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592897+00","{\\"k\\": 24, \\"id\\": 2, \\"label\\": \\"é24\\"}","{\\"n\\": 2}",1}
aim_firing	{25,public.spread,second,NULL,"{\\"k\\": 25, \\"label\\": \\"é25\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592901+00","{\\"k\\": 25, \\"id\\": 2, \\"label\\": \\"é25\\"}","{\\"n\\": 2}",1}
aim_firing	{26,public.spread,second,NULL,"{\\"k\\": 26, \\"label\\": \\"é26\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592907+00","{\\"k\\": 26, \\"id\\": 2, \\"label\\": \\"é26\\"}","{\\"n\\": 2}",1}
aim_firing	{27,public.spread,second,NULL,"{\\"k\\": 27, \\"label\\": \\"é27\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592911+00","{\\"k\\": 27, \\"id\\": 2, \\"label\\": \\"é27\\"}","{\\"n\\": 2}",1}
aim_firing	{28,public.spread,second,NULL,"{\\"k\\": 28, \\"label\\": \\"é28\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592915+00","{\\"k\\": 28, \\"id\\": 2, \\"label\\": \\"é28\\"}","{\\"n\\": 2}",1}
aim_firing	{29,public.spread,second,NULL,"{\\"k\\": 29, \\"label\\": \\"é29\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592919+00","{\\"k\\": 29, \\"id\\": 2, \\"label\\": \\"é29\\"}","{\\"n\\": 2}",1}
aim_firing	{30,public.spread,second,NULL,"{\\"k\\": 30, \\"label\\": \\"é30\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592923+00","{\\"k\\": 30, \\"id\\": 2, \\"label\\": \\"é30\\"}","{\\"n\\": 2}",1}
aim_firing	{31,public.spread,second,NULL,"{\\"k\\": 31, \\"label\\": \\"é31\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592935+00","{\\"k\\": 31, \\"id\\": 2, \\"label\\": \\"é31\\"}","{\\"n\\": 2}",1}
aim_firing	{32,public.spread,second,NULL,"{\\"k\\": 32, \\"label\\": \\"é32\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592939+00","{\\"k\\": 32, \\"id\\": 2, \\"label\\": \\"é32\\"}","{\\"n\\": 2}",1}
aim_firing	{33,public.spread,second,NULL,"{\\"k\\": 33, \\"label\\": \\"é33\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592942+00","{\\"k\\": 33, \\"id\\": 2, \\"label\\": \\"é33\\"}","{\\"n\\": 2}",1}
aim_firing	{34,public.spread,second,NULL,"{\\"k\\": 34, \\"label\\": \\"é34\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592959+00","{\\"k\\": 34, \\"id\\": 2, \\"label\\": \\"é34\\"}","{\\"n\\": 2}",1}
aim_firing	{35,public.spread,second,NULL,"{\\"k\\": 35, \\"label\\": \\"é35\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592965+00","{\\"k\\": 35, \\"id\\": 2, \\"label\\": \\"é35\\"}","{\\"n\\": 2}",1}
aim_firing	{36,public.spread,second,NULL,"{\\"k\\": 36, \\"label\\": \\"é36\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.59297+00","{\\"k\\": 36, \\"id\\": 2, \\"label\\": \\"é36\\"}","{\\"n\\": 2}",1}
aim_firing	{37,public.spread,second,NULL,"{\\"k\\": 37, \\"label\\": \\"é37\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592974+00","{\\"k\\": 37, \\"id\\": 2, \\"label\\": \\"é37\\"}","{\\"n\\": 2}",1}
aim_firing	{38,public.spread,second,NULL,"{\\"k\\": 38, \\"label\\": \\"é38\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592981+00","{\\"k\\": 38, \\"id\\": 2, \\"label\\": \\"é38\\"}","{\\"n\\": 2}",1}
aim_firing	{39,public.spread,second,NULL,"{\\"k\\": 39, \\"label\\": \\"é39\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592986+00","{\\"k\\": 39, \\"id\\": 2, \\"label\\": \\"é39\\"}","{\\"n\\": 2}",1}
aim_firing	{40,public.spread,second,NULL,"{\\"k\\": 40, \\"label\\": \\"é40\\"}","2027-01-01 07:19:24.589094+00","2027-01-01 07:19:24.592989+00","{\\"k\\": 40, \\"id\\": 2, \\"label\\": \\"é40\\"}","{\\"n\\": 2}",1}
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
3	0	-290728561	\\x0218000116c2abbaa7f7be830300011c0000012c0000013a0000013e0000014400000146000001480000014c00000106000001080000010e000001140000012000000124000001280000013000000132000001360000013c00000140000001420000014a0000014e0000
4	-1	1075277221	\\x020000010218
\.


--
-- Data for Name: forwarded_aim_queue; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.forwarded_aim_queue (subqueue, sort_time, number, queued_at, events, checksum, body) FROM stdin;
2	-infinity	1	2027-01-01 07:19:25.09324+00	0	-499732940	\\x01000000000000000000000000020000000080000000000000000000000000000003000306fbba774ae10000000280000000000000000000000000000005000306fbba774ae1460000000001000306fbba774ae1000306fbba77a4f501656163680000017b226b223a2031317d00017b226b223a2031317d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a4fe01656163680000017b226b223a2031347d00017b226b223a2031347d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50101656163680000017b226b223a2032327d00017b226b223a2032327d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50301656163680000017b226b223a2032397d00017b226b223a2032397d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50501656163680000017b226b223a2033317d00017b226b223a2033317d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50701656163680000017b226b223a2033347d00017b226b223a2033347d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50901656163680000017b226b223a2033357d00017b226b223a2033357d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50a01656163680000017b226b223a2033367d00017b226b223a2033367d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50c01656163680000017b226b223a2033387d00017b226b223a2033387d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50e01656163680000017b226b223a20337d00017b226b223a20337d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a50f01656163680000017b226b223a20347d00017b226b223a20347d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51101656163680000017b226b223a20377d00017b226b223a20377d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51201656163680000017b226b223a2031307d00017b226b223a2031307d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51401656163680000017b226b223a2031367d00017b226b223a2031367d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51601656163680000017b226b223a2031387d00017b226b223a2031387d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51701656163680000017b226b223a2032307d00017b226b223a2032307d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51901656163680000017b226b223a2032347d00017b226b223a2032347d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51a01656163680000017b226b223a2032357d00017b226b223a2032357d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51c01656163680000017b226b223a2032377d00017b226b223a2032377d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51d01656163680000017b226b223a2033307d00017b226b223a2033307d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a51e01656163680000017b226b223a2033327d00017b226b223a2033327d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a52001656163680000017b226b223a2033337d00017b226b223a2033337d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a52101656163680000017b226b223a2033377d00017b226b223a2033377d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77a52301656163680000017b226b223a2033397d00017b226b223a2033397d00017b226e223a20317d00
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
5	0	-810188265	\\x02ecff031804c3a93132033c04c3a93330032004c3a93136030803c3a934031c04c3a93134032e04c3a93233031604c3a93131030203c3a931034c04c3a93338034404c3a93334030e03c3a937034204c3a93333032a04c3a93231034604c3a93335034804c3a93336031a04c3a93133031003c3a938034e04c3a93339033804c3a93238033004c3a93234
6	0	-1186662856	\\x020000010403c3a932aef59fa7f7be830301e41807010600010603c3a9330001e41807010600010a03c3a9350001e41807010600010c03c3a9360001e41807010600011203c3a9390001e41807010600011404c3a931300001e41807010600011e04c3a931350001e41807010600012204c3a931370001e41807010600012404c3a931380001e41807010600012604c3a931390001e41807010600012804c3a932300001e41807010600012c04c3a932320001e41807010600013204c3a932350001e41807010600013404c3a932360001e41807010600013604c3a932370001e41807010600013a04c3a932390001e41807010600013e04c3a933310001e41807010600014004c3a933320001e41807010600014a04c3a933370001e41807010600015004c3a934300001e41807010600
\.


--
-- Data for Name: spread_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_state (batch, checksum, key, body) FROM stdin;
3	-899219194	\\x2804c3a93230	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2813067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	2075334417	\\x2404c3a93138	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2413067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-406401490	\\x1804c3a93132	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1813067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-642906414	\\x0c03c3a936	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0c13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-43975501	\\x0603c3a933	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0613067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1258485647	\\x1203c3a939	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1213067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1634545366	\\x3c04c3a93330	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3c13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1159926772	\\x2004c3a93136	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2013067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-378368268	\\x4a04c3a93337	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4a13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1706349347	\\x0803c3a934	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0813067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	304556170	\\x1c04c3a93134	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1c13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-981778062	\\x4004c3a93332	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4013067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-778060924	\\x2e04c3a93233	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2e13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1043261196	\\x1604c3a93131	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1613067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1098524996	\\x0203c3a931	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0213067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1583633100	\\x0403c3a932	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0413067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-558556049	\\x4c04c3a93338	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4c13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-657969670	\\x2c04c3a93232	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2c13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1282704778	\\x2204c3a93137	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2213067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	930705778	\\x1404c3a93130	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1413067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1963766733	\\x3604c3a93237	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3613067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1927577967	\\x2604c3a93139	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2613067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	815441878	\\x4404c3a93334	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4413067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	2058004653	\\x0e03c3a937	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0e13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1748678828	\\x3e04c3a93331	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3e13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-869476596	\\x4204c3a93333	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4213067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	901224223	\\x5004c3a93430	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d5013067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	2086348211	\\x3404c3a93236	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3413067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	961512098	\\x0a03c3a935	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0a13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1987304312	\\x3a04c3a93239	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3a13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-1020225672	\\x2a04c3a93231	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2a13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	969748904	\\x4604c3a93335	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4613067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-534439798	\\x4804c3a93336	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4813067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1738776369	\\x3204c3a93235	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3213067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-292464560	\\x1a04c3a93133	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1a13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	402236942	\\x1003c3a938	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1013067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-673019375	\\x4e04c3a93339	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4e13067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	-2133085450	\\x3804c3a93238	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3813067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	1861486927	\\x3004c3a93234	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3013067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	460373748	\\x1e04c3a93135	\\x01ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1e13067365636f6e6419020709ccd0ffa6f7be830304150400010200
0	1121806172	\N	\\x02ccd0ffa6f7be83030550da02108fced7f19795b6ef9801da02c880dde08aa88f87b801da02aa928cc1c3bbf2d57bda0282efc3c8aec390fd9d01da0289b6b2eb91ebc9e409da02cbdfcdbb9f8a9ad3cd01da028ac6badceac0c5deda01da0296b395fa88e79ddd9101da02f5aea4ab909681f88e01da02e0d897e5d4dfb8bfbb01da02a4eae5c3818da5bced01da02c899b98ecdc584c221da0284abb2bcb6c99ab952da0291aad1b2e682d2e96cda0290e786aba8f68ca805da02c9a4fcf2ffdbe7ef0ada02010128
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


