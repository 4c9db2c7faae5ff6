-- The loads of "bench/run nexmark": the questions of Nexmark's queries 11, 12 and 15 to 18, over bids of
-- our own making.  Query 12 goes by event time here, so that its results can be compared.
--
-- There are 10,000 bids a second.  A new bidder comes with every 46th and a new auction with every 15th.
-- Most bids are by the hot bidder of the moment, half are for the hot auction, and half use one of four
-- channels.  Times are even milliseconds, for the reason that ../sequences/setup.sql gives.

CREATE TABLE events (ts timestamptz, id bigint, auction bigint, bidder bigint, price bigint, channel text, url text)
    USING aim_stream;

SELECT setseed(0.5);
COPY (
    SELECT to_char(timestamp '2024-03-01' + i / 20 * interval '2 ms', 'YYYY-MM-DD HH24:MI:SS.MS'), i,
           CASE WHEN random() < 0.5 THEN i / 1500 * 100 ELSE greatest(i / 15 - floor(random() * 100), 0) END::bigint,
           CASE WHEN random() < 0.75 THEN i / 4600 * 100 ELSE greatest(i / 46 - floor(random() * 1000), 0) END::bigint,
           (10 ^ (random() * 6) * 100)::bigint, 'channel-' || floor(random() * CASE WHEN random() < 0.5 THEN 4 ELSE 10000 END),
           'https://auctions.example/' || left(md5(i::text), 20)
    FROM generate_series(0, :events - 1) i
) TO :'file' CSV;

CREATE TABLE ranks (rank, filter) AS VALUES
    (0, 'true'), (1, 'price < 10000'), (2, 'price >= 10000 AND price < 1000000'), (3, 'price >= 1000000');
CREATE TABLE attributes (query text, name text, expression text, over text DEFAULT 'lifetime');
INSERT INTO attributes VALUES ('q11', 'n', 'count(*)', 'session 10001 ms'), ('q12', 'n', 'count(*)', 'tumbling 10 s');
INSERT INTO attributes
SELECT query, name || rank, format('%s FILTER (WHERE %s)', call, filter)
FROM ranks, unnest('{q15,q16,q17}'::text[]) query,
     (VALUES ('bids', 'count(*)'), ('bidders', 'count(DISTINCT bidder)'), ('auctions', 'count(DISTINCT auction)')) c (name, call)
WHERE query <> 'q17' OR name = 'bids'
UNION ALL VALUES
    ('q17', 'lowest', 'min(price)'), ('q17', 'highest', 'max(price)'), ('q17', 'mean', 'avg(price)'), ('q17', 'total', 'sum(price)'),
    ('q18', 'id', 'last(id)'), ('q18', 'price', 'last(price)'), ('q18', 'channel', 'last(channel)'), ('q18', 'url', 'last(url)');

-- The latest minute of query 16 is that of the profile's last_event_at.  A checksum leaves out means and texts.
INSERT INTO loads
SELECT query,
       format($$SELECT aim_create_matrix('m', 'events', %L, 'ts', clock => 'event');
                SELECT aim_add_attribute('m', name, expression, over::aim_window) FROM attributes WHERE query = %L;
                INSERT INTO aim_campaign (matrix, name, condition, at_end_of)
                SELECT 'm', query, 'n > 0', over::aim_window FROM attributes WHERE query = %2$L AND over <> 'lifetime'$$,
              key, query),
       CASE WHEN query IN ('q11', 'q12')
            THEN $$SELECT count(*), sum((attributes->'n')::bigint * (attributes->'n')::bigint) FROM aim_firing$$
            ELSE format('SELECT count(*), sum(%s) FROM m', (SELECT string_agg(name, ' + ') FROM attributes
                                                            WHERE query = q.query AND name NOT IN ('mean', 'channel', 'url'))) END
FROM (VALUES ('q11', 'bidder'), ('q12', 'bidder'), ('q15', 'ts::date AS day'), ('q16', 'channel, ts::date AS day'),
             ('q17', 'auction, ts::date AS day'), ('q18', 'bidder, auction')) q (query, key);
