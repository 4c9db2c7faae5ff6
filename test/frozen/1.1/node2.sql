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
 SELECT '{"uid": 464636798213760593, "keys": 2, "kind": 2, "refs": 4, "sets": [], "words": 6, "filter": false, "follow": 0, "format": 2, "inputs": [[1, 0, true]], "shards": 6, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 1, 852103164548635, 5, 0]], "event_time": false, "next_input": 2, "reorder_us": -1, "retentions": [0], "event_clock": false, "idle_ttl_us": 0, "lateness_us": -1, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_clock": 2, "event_id_ttl_us": 27993600000000000, "last_is_pending": false}'::jsonb AS definition,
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
aim_share	{464636798213760593,public.spread,2964946885636660951,4388412677264640061,"{3,4,5}","{3,4,5}","{7725735454685370037,16386,1,11608758}"}
aim_share	{2296873298062363203,public.forwarded,4775192527353416939,3606990704459262669,"{1,3}","{1,3}","{7725735454685370037,16386,1,11608758}"}
aim_campaign	{public.spread,second,"n >= 2",NULL,NULL,lifetime,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,1,"(n >= 2)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
aim_campaign	{public.forwarded,each,"n > 0",NULL,NULL,NULL,NULL,NULL,f,NULL,NULL,NULL,f,live,skip,NULL,2,"(n > 0)",NULL,f,NULL,NULL,0,0,NULL,NULL,NULL,t,NULL,NULL,1,NULL,NULL}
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
3	0	-699758918	\\x0210000102c2abbaa7f7be8303000104000001120000011e0000012a0000010a0000010c00000110000001180000011a00000122000001260000012e0000013400000138000001500000
4	-1	-892455574	\\x020000010210
\.


--
-- Data for Name: forwarded_aim_queue; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.forwarded_aim_queue (subqueue, sort_time, number, queued_at, events, checksum, body) FROM stdin;
2	-infinity	1	2027-01-01 07:19:25.096448+00	0	-2035030527	\\x01000000000000000000000000020000000180000000000000000000000000000004000306fbba774ae10000000380000000000000000000000000000006000306fbba774ae1460000000001000306fbba774ae1000306fbba77b19401656163680000017b226b223a20317d00017b226b223a20317d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b19b01656163680000017b226b223a20327d00017b226b223a20327d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b19d01656163680000017b226b223a20397d00017b226b223a20397d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b19f01656163680000017b226b223a2031357d00017b226b223a2031357d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1a101656163680000017b226b223a2032317d00017b226b223a2032317d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1a301656163680000017b226b223a20357d00017b226b223a20357d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1a501656163680000017b226b223a20367d00017b226b223a20367d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1a701656163680000017b226b223a20387d00017b226b223a20387d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1aa01656163680000017b226b223a2031327d00017b226b223a2031327d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1ab01656163680000017b226b223a2031337d00017b226b223a2031337d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1ad01656163680000017b226b223a2031377d00017b226b223a2031377d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1ae01656163680000017b226b223a2031397d00017b226b223a2031397d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1b001656163680000017b226b223a2032337d00017b226b223a2032337d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1b101656163680000017b226b223a2032367d00017b226b223a2032367d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1b301656163680000017b226b223a2032387d00017b226b223a2032387d00017b226e223a20317d00460000000001000306fbba774ae1000306fbba77b1b501656163680000017b226b223a2034307d00017b226b223a2034307d00017b226e223a20317d00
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
2	0	-2086820262	\\x020800073c04c3a933304701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3c13067365636f6e6419020709ccd0ffa6f7be830304150400010200073804c3a932384701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3813067365636f6e6419020709ccd0ffa6f7be830304150400010200074e04c3a933394701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4e13067365636f6e6419020709ccd0ffa6f7be830304150400010200070803c3a9344701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0813067365636f6e6419020709ccd0ffa6f7be830304150400010200071003c3a9384701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1013067365636f6e6419020709ccd0ffa6f7be830304150400010200070e03c3a9374701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0e13067365636f6e6419020709ccd0ffa6f7be830304150400010200071c04c3a931344701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1c13067365636f6e6419020709ccd0ffa6f7be830304150400010200072004c3a931364701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2013067365636f6e6419020709ccd0ffa6f7be830304150400010200
3	0	1830355730	\\x020600074604c3a933354701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4613067365636f6e6419020709ccd0ffa6f7be830304150400010200074204c3a933334701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4213067365636f6e6419020709ccd0ffa6f7be830304150400010200072e04c3a932334701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2e13067365636f6e6419020709ccd0ffa6f7be830304150400010200074804c3a933364701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4813067365636f6e6419020709ccd0ffa6f7be830304150400010200070203c3a9314701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d0213067365636f6e6419020709ccd0ffa6f7be830304150400010200073004c3a932344701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d3013067365636f6e6419020709ccd0ffa6f7be830304150400010200
4	0	509203798	\\x020600071a04c3a931334701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1a13067365636f6e6419020709ccd0ffa6f7be830304150400010200071604c3a931314701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1613067365636f6e6419020709ccd0ffa6f7be830304150400010200074404c3a933344701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4413067365636f6e6419020709ccd0ffa6f7be830304150400010200072a04c3a932314701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d2a13067365636f6e6419020709ccd0ffa6f7be830304150400010200074c04c3a933384701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d4c13067365636f6e6419020709ccd0ffa6f7be830304150400010200071804c3a931324701ccd0ffa6f7be83030b3609ba350709ccd0ffa6f7be83030209ba350709ccd0ffa6f7be83030409ba350d1813067365636f6e6419020709ccd0ffa6f7be830304150400010200
5	0	-109965364	\\x020000010203c3a931aef59fa7f7be830301f26207010600010803c3a9340001f26207010600010e03c3a9370001f26207010600011003c3a9380001f26207010600011604c3a931310001f26207010600011804c3a931320001f26207010600011a04c3a931330001f26207010600011c04c3a931340001f26207010600012004c3a931360001f26207010600012a04c3a932310001f26207010600012e04c3a932330001f26207010600013004c3a932340001f26207010600013804c3a932380001f26207010600013c04c3a933300001f26207010600014204c3a933330001f26207010600014404c3a933340001f26207010600014604c3a933350001f26207010600014804c3a933360001f26207010600014c04c3a933380001f26207010600014e04c3a933390001f26207010600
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


