--
-- COPY into a stream reads the usual timestamps itself, and must read them as the server does
--
\getenv srcdir PG_ABS_SRCDIR
\getenv builddir PG_ABS_BUILDDIR
\cd :srcdir
\i sql/include/begin.sql
\set file :builddir '/results/copy_times.data'

CREATE TABLE heap (k int, zoned timestamptz, plain timestamp, rounded timestamptz(2));
CREATE TABLE stream (LIKE heap) USING aim_stream;
CALL counting_matrix('m', 'stream', 'k');
CALL attribute('m', 'zoned', 'max(zoned)');
CALL attribute('m', 'plain', 'max(plain)');
CALL attribute('m', 'rounded', 'max(rounded)');

-- Fields at and past their limits, changes of the clocks, and spellings that are nearly the usual
SELECT setseed(0.8);
CREATE TABLE spellings AS
SELECT k, concat(
    pick('2024', '2024', '2023', '1900', '2000', '0001', '0000', '9999', '12024'),
    pick('-03-31', '-10-27', '-02-29', '-12-31', '-01-01', '-04-31', '-13-01', '-01-00', '-1-2', '/03/04'),
    pick(' ', ' ', ' ', 'T', 't', '  '),
    pick('00', '02', '02', '03', '23', '24', '25', '7'), pick(':00', ':30', ':59', ':60'),
    pick(':00', ':00', ':59', ':60', ':61', ''),
    pick('', '', '.5', '.995', '.000001', '.999999', '.9999995', '.', '.' || roll(0, 999999)),
    pick('', '', '+00', '-00', '+01', '-03:30', '+15:59', '+16', '+01:60', '+0530', '+1', '+01:02:03', 'Z', ' BC', '+'))
    AS spelling
FROM generate_series(1, 20000) k;
CREATE TABLE refused AS
SELECT * FROM spellings WHERE attempt(format('SELECT %L::timestamptz', spelling)) <> 'ok';
DELETE FROM spellings WHERE k IN (SELECT k FROM refused);
COPY (SELECT k, spelling, spelling, spelling FROM spellings) TO STDOUT \g :file
\set into_heap '\\copy heap FROM ' :'file'
\set into_stream '\\copy stream FROM ' :'file'
CREATE VIEW outcome AS
SELECT rows > 3000 AS many, missing, extra FROM compare('SELECT k, zoned, plain, rounded FROM m', 'TABLE heap');

SET TimeZone = 'Europe/Zurich';
:into_heap
:into_stream
TABLE outcome;

TRUNCATE heap, m;
SET TimeZone = 'America/St_Johns';
SET DateStyle = 'German';
:into_heap
:into_stream
TABLE outcome;

-- What the server refuses is still refused, also once the first rows have switched our way on.
SELECT count(*), bool_and(attempt(format($$COPY stream (zoned) FROM PROGRAM %L (NULL '')$$,
                                         format($$awk 'BEGIN { while (i++ < 1000) print ""; print "%s" }'$$, spelling)))
                          = attempt(format('SELECT %L::timestamptz', spelling))) AS alike
FROM (SELECT spelling FROM refused WHERE spelling ~ '^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d' ORDER BY k LIMIT 150) r;

\i sql/include/end.sql
