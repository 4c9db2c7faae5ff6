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
-- Name: spread_aim_definition; Type: VIEW; Schema: public; Owner: frozen
--

CREATE VIEW public.spread_aim_definition AS
 SELECT '{"uid": 2651287119129786577, "keys": 2, "kind": 2, "refs": 4, "sets": [], "words": 3, "filter": false, "format": 1, "inputs": [[1, 0, true]], "shards": 6, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 1, 851854882079342, 2, 0]], "event_time": false, "next_input": 2, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 27993600000000000}'::jsonb AS definition,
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
\.


--
-- Data for Name: aim_share; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.aim_share (uid, matrix, definition, campaigns, held, timed) FROM stdin;
2651287119129786577	public.spread	9108737670922847031	3101801246220051539	{3,4,5}	{3,4,5}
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
30	é30	2026-12-29 10:21:22.134691+00	3
16	é16	2026-12-29 10:21:22.134691+00	3
4	é4	2026-12-29 10:21:22.134691+00	3
14	é14	2026-12-29 10:21:22.134691+00	3
7	é7	2026-12-29 10:21:22.134691+00	3
8	é8	2026-12-29 10:21:22.134691+00	3
39	é39	2026-12-29 10:21:22.134691+00	3
28	é28	2026-12-29 10:21:22.134691+00	3
23	é23	2026-12-29 10:21:22.134691+00	3
1	é1	2026-12-29 10:21:22.134691+00	3
33	é33	2026-12-29 10:21:22.134691+00	3
35	é35	2026-12-29 10:21:22.134691+00	3
36	é36	2026-12-29 10:21:22.134691+00	3
24	é24	2026-12-29 10:21:22.134691+00	3
12	é12	2026-12-29 10:21:22.134691+00	3
11	é11	2026-12-29 10:21:22.134691+00	3
38	é38	2026-12-29 10:21:22.134691+00	3
34	é34	2026-12-29 10:21:22.134691+00	3
21	é21	2026-12-29 10:21:22.134691+00	3
13	é13	2026-12-29 10:21:22.134691+00	3
\.


--
-- Data for Name: spread_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_log (batch, part, checksum, records) FROM stdin;
2	0	-1862331792	\\x01073c04c3a933302701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200072004c3a931362701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200070803c3a9342701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200071c04c3a931342701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200070e03c3a9372701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200071003c3a9382701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200074e04c3a933392701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200073804c3a932382701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	0	1396012908	\\x01072e04c3a932332701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200070203c3a9312701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200074204c3a933332701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200074604c3a933352701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200074804c3a933362701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200073004c3a932342701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
4	0	-43039507	\\x01071804c3a931322701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200071604c3a931312701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200074c04c3a933382701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200074404c3a933342701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200072a04c3a932312701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200071a04c3a931332701d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
5	0	51075294	\\x01010203c3a931c6eab2babdb0830307010600010803c3a9340007010600010e03c3a9370007010600011003c3a9380007010600011604c3a931310007010600011804c3a931320007010600011a04c3a931330007010600011c04c3a931340007010600012004c3a931360007010600012a04c3a932310007010600012e04c3a932330007010600013004c3a932340007010600013804c3a932380007010600013c04c3a933300007010600014204c3a933330007010600014404c3a933340007010600014604c3a933350007010600014804c3a933360007010600014c04c3a933380007010600014e04c3a933390007010600
\.


--
-- Data for Name: spread_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_state (batch, checksum, key, body) FROM stdin;
\.


--
-- Name: aim_campaign_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_campaign_id_seq', 1, false);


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


