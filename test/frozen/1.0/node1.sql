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
 SELECT '{"uid": 2651287119129786577, "keys": 2, "kind": 2, "refs": 4, "sets": [], "words": 3, "filter": false, "format": 1, "inputs": [[1, 0, true]], "shards": 6, "indexes": [], "event_id": 1, "dimension": false, "time_zone": "UTC", "attributes": [["count", "lifetime", 0, 0, 2, 851854882079342, 2, 0]], "event_time": false, "next_input": 2, "event_clock": false, "idle_ttl_us": 0, "max_ahead_us": 60000000, "indexes_stamp": 0, "skip_bad_time": false, "event_id_ttl_us": 27993600000000000}'::jsonb AS definition,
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
1	public.spread	second	\N	{"k": 1, "label": "é1"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089654+00	{"k": 1, "id": 2, "label": "é1"}	{"n": 2}
2	public.spread	second	\N	{"k": 2, "label": "é2"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089659+00	{"k": 2, "id": 2, "label": "é2"}	{"n": 2}
3	public.spread	second	\N	{"k": 3, "label": "é3"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089662+00	{"k": 3, "id": 2, "label": "é3"}	{"n": 2}
4	public.spread	second	\N	{"k": 4, "label": "é4"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089665+00	{"k": 4, "id": 2, "label": "é4"}	{"n": 2}
5	public.spread	second	\N	{"k": 5, "label": "é5"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089668+00	{"k": 5, "id": 2, "label": "é5"}	{"n": 2}
6	public.spread	second	\N	{"k": 6, "label": "é6"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08967+00	{"k": 6, "id": 2, "label": "é6"}	{"n": 2}
7	public.spread	second	\N	{"k": 7, "label": "é7"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089673+00	{"k": 7, "id": 2, "label": "é7"}	{"n": 2}
8	public.spread	second	\N	{"k": 8, "label": "é8"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089676+00	{"k": 8, "id": 2, "label": "é8"}	{"n": 2}
9	public.spread	second	\N	{"k": 9, "label": "é9"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089679+00	{"k": 9, "id": 2, "label": "é9"}	{"n": 2}
10	public.spread	second	\N	{"k": 10, "label": "é10"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089682+00	{"k": 10, "id": 2, "label": "é10"}	{"n": 2}
11	public.spread	second	\N	{"k": 11, "label": "é11"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089695+00	{"k": 11, "id": 2, "label": "é11"}	{"n": 2}
12	public.spread	second	\N	{"k": 12, "label": "é12"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089701+00	{"k": 12, "id": 2, "label": "é12"}	{"n": 2}
13	public.spread	second	\N	{"k": 13, "label": "é13"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089706+00	{"k": 13, "id": 2, "label": "é13"}	{"n": 2}
14	public.spread	second	\N	{"k": 14, "label": "é14"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089708+00	{"k": 14, "id": 2, "label": "é14"}	{"n": 2}
15	public.spread	second	\N	{"k": 15, "label": "é15"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08971+00	{"k": 15, "id": 2, "label": "é15"}	{"n": 2}
16	public.spread	second	\N	{"k": 16, "label": "é16"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089712+00	{"k": 16, "id": 2, "label": "é16"}	{"n": 2}
17	public.spread	second	\N	{"k": 17, "label": "é17"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089715+00	{"k": 17, "id": 2, "label": "é17"}	{"n": 2}
18	public.spread	second	\N	{"k": 18, "label": "é18"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089738+00	{"k": 18, "id": 2, "label": "é18"}	{"n": 2}
19	public.spread	second	\N	{"k": 19, "label": "é19"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089745+00	{"k": 19, "id": 2, "label": "é19"}	{"n": 2}
20	public.spread	second	\N	{"k": 20, "label": "é20"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089753+00	{"k": 20, "id": 2, "label": "é20"}	{"n": 2}
21	public.spread	second	\N	{"k": 21, "label": "é21"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08976+00	{"k": 21, "id": 2, "label": "é21"}	{"n": 2}
22	public.spread	second	\N	{"k": 22, "label": "é22"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089765+00	{"k": 22, "id": 2, "label": "é22"}	{"n": 2}
23	public.spread	second	\N	{"k": 23, "label": "é23"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089773+00	{"k": 23, "id": 2, "label": "é23"}	{"n": 2}
24	public.spread	second	\N	{"k": 24, "label": "é24"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08978+00	{"k": 24, "id": 2, "label": "é24"}	{"n": 2}
25	public.spread	second	\N	{"k": 25, "label": "é25"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089787+00	{"k": 25, "id": 2, "label": "é25"}	{"n": 2}
26	public.spread	second	\N	{"k": 26, "label": "é26"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089795+00	{"k": 26, "id": 2, "label": "é26"}	{"n": 2}
27	public.spread	second	\N	{"k": 27, "label": "é27"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089803+00	{"k": 27, "id": 2, "label": "é27"}	{"n": 2}
28	public.spread	second	\N	{"k": 28, "label": "é28"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089811+00	{"k": 28, "id": 2, "label": "é28"}	{"n": 2}
29	public.spread	second	\N	{"k": 29, "label": "é29"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089816+00	{"k": 29, "id": 2, "label": "é29"}	{"n": 2}
30	public.spread	second	\N	{"k": 30, "label": "é30"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089823+00	{"k": 30, "id": 2, "label": "é30"}	{"n": 2}
31	public.spread	second	\N	{"k": 31, "label": "é31"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089831+00	{"k": 31, "id": 2, "label": "é31"}	{"n": 2}
32	public.spread	second	\N	{"k": 32, "label": "é32"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089843+00	{"k": 32, "id": 2, "label": "é32"}	{"n": 2}
33	public.spread	second	\N	{"k": 33, "label": "é33"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08985+00	{"k": 33, "id": 2, "label": "é33"}	{"n": 2}
34	public.spread	second	\N	{"k": 34, "label": "é34"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089858+00	{"k": 34, "id": 2, "label": "é34"}	{"n": 2}
35	public.spread	second	\N	{"k": 35, "label": "é35"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08987+00	{"k": 35, "id": 2, "label": "é35"}	{"n": 2}
36	public.spread	second	\N	{"k": 36, "label": "é36"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089878+00	{"k": 36, "id": 2, "label": "é36"}	{"n": 2}
37	public.spread	second	\N	{"k": 37, "label": "é37"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089882+00	{"k": 37, "id": 2, "label": "é37"}	{"n": 2}
38	public.spread	second	\N	{"k": 38, "label": "é38"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.08989+00	{"k": 38, "id": 2, "label": "é38"}	{"n": 2}
39	public.spread	second	\N	{"k": 39, "label": "é39"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089897+00	{"k": 39, "id": 2, "label": "é39"}	{"n": 2}
40	public.spread	second	\N	{"k": 40, "label": "é40"}	2026-12-29 10:21:22.088556+00	2026-12-29 10:21:22.089905+00	{"k": 40, "id": 2, "label": "é40"}	{"n": 2}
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
2651287119129786577	public.spread	9108737670922847031	3101801246220051539	{0,1,2}	{0,1,2}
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
20	é20	2026-12-29 10:21:22.134691+00	3
18	é18	2026-12-29 10:21:22.134691+00	3
6	é6	2026-12-29 10:21:22.134691+00	3
3	é3	2026-12-29 10:21:22.134691+00	3
9	é9	2026-12-29 10:21:22.134691+00	3
37	é37	2026-12-29 10:21:22.134691+00	3
32	é32	2026-12-29 10:21:22.134691+00	3
2	é2	2026-12-29 10:21:22.134691+00	3
22	é22	2026-12-29 10:21:22.134691+00	3
17	é17	2026-12-29 10:21:22.134691+00	3
10	é10	2026-12-29 10:21:22.134691+00	3
27	é27	2026-12-29 10:21:22.134691+00	3
19	é19	2026-12-29 10:21:22.134691+00	3
31	é31	2026-12-29 10:21:22.134691+00	3
40	é40	2026-12-29 10:21:22.134691+00	3
26	é26	2026-12-29 10:21:22.134691+00	3
5	é5	2026-12-29 10:21:22.134691+00	3
29	é29	2026-12-29 10:21:22.134691+00	3
25	é25	2026-12-29 10:21:22.134691+00	3
15	é15	2026-12-29 10:21:22.134691+00	3
\.


--
-- Data for Name: spread_aim_log; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_log (batch, part, checksum, records) FROM stdin;
5	0	20823569	\\x01031804c3a93132033c04c3a93330032004c3a93136030803c3a934031c04c3a93134032e04c3a93233031604c3a93131030203c3a931034c04c3a93338034404c3a93334030e03c3a937034204c3a93333032a04c3a93231034604c3a93335034804c3a93336031a04c3a93133031003c3a938034e04c3a93339033804c3a93238033004c3a93234
6	0	2082504382	\\x01010403c3a932c6eab2babdb0830307010600010603c3a9330007010600010a03c3a9350007010600010c03c3a9360007010600011203c3a9390007010600011404c3a931300007010600011e04c3a931350007010600012204c3a931370007010600012404c3a931380007010600012604c3a931390007010600012804c3a932300007010600012c04c3a932320007010600013204c3a932350007010600013404c3a932360007010600013604c3a932370007010600013a04c3a932390007010600013e04c3a933310007010600014004c3a933320007010600014a04c3a933370007010600015004c3a934300007010600
\.


--
-- Data for Name: spread_aim_state; Type: TABLE DATA; Schema: public; Owner: frozen
--

COPY public.spread_aim_state (batch, checksum, key, body) FROM stdin;
3	-529762748	\\x2804c3a93230	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	415951733	\\x2404c3a93138	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1954053207	\\x1804c3a93132	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1577178430	\\x0c03c3a936	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-921369917	\\x0603c3a933	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	415453889	\\x1203c3a939	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	323095223	\\x3c04c3a93330	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1839791322	\\x2004c3a93136	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1432436813	\\x4a04c3a93337	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1690660760	\\x0803c3a934	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-210504572	\\x1c04c3a93134	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1442868514	\\x4004c3a93332	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-515075425	\\x2e04c3a93233	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-267200023	\\x1604c3a93131	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-204359575	\\x0203c3a931	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-730374250	\\x0403c3a932	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	551750569	\\x4c04c3a93338	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-508768554	\\x2c04c3a93232	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1833476241	\\x2204c3a93137	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-252541536	\\x1404c3a93130	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	396795533	\\x3604c3a93237	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	405452604	\\x2604c3a93139	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-787749389	\\x4404c3a93334	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1130596457	\\x0e03c3a937	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	329406206	\\x3e04c3a93331	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1457533289	\\x4204c3a93333	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1051618932	\\x5004c3a93430	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	390513348	\\x3404c3a93236	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-2041000643	\\x0a03c3a935	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-410073019	\\x3a04c3a93239	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-527685107	\\x2a04c3a93231	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-773080646	\\x4604c3a93335	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1434524678	\\x4804c3a93336	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	375793183	\\x3204c3a93235	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-1956126752	\\x1a04c3a93133	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	94441364	\\x1003c3a938	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	537090016	\\x4e04c3a93339	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-412183540	\\x3804c3a93238	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	377911894	\\x3004c3a93234	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
3	-208426803	\\x1e04c3a93135	\\x01d899adbabdb083030b160709d899adbabdb08303020709d899adbabdb0830304090400010200
0	1926442799	\N	\\x01d899adbabdb08303010128
\.


--
-- Name: aim_campaign_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_campaign_id_seq', 1, false);


--
-- Name: aim_firing_id_seq; Type: SEQUENCE SET; Schema: public; Owner: frozen
--

SELECT pg_catalog.setval('public.aim_firing_id_seq', 1024, true);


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


