-- What the matrices of the soak test must hold, in plain SQL over a heap copy of their events.
--
-- A writer adds its rows to the ledger after the statement that claimed their profiles, and it
-- keeps those until it commits.  So for each profile, "turn" is the order of application.  A change
-- of definition draws its turn while it has the matrix to itself.

CREATE SEQUENCE turns;

-- A row is an event, or else the removal of a profile from the matrix "removed_from".
CREATE TABLE ledger (
	source regclass NOT NULL,
	id bigint, ts timestamptz, k int, tag text, x int, price numeric(10,2),
	removed_from regclass,
	turn bigint NOT NULL DEFAULT nextval('turns')
);

CREATE TABLE receipts (id text);
CREATE TABLE credits (matrix regclass, firing bigint);

-- Each has seen the events after turn "since".
CREATE TABLE matrices (matrix regclass PRIMARY KEY, since bigint);
CREATE TABLE attributes (matrix regclass REFERENCES matrices ON DELETE CASCADE, name text,
						 aggregate text, "window" text, since bigint);

-- "covers" is a condition on an event, which a model of an aggregate takes as %1$s.
CREATE TABLE windows ("window", by_arrival, covers) AS
VALUES ('lifetime', false, 'true'),
	   ('sliding 2 hours', false, $$ts > read_at - interval '2 hours'$$),
	   ('sliding 36 hours', false, $$ts > read_at - interval '36 hours'$$),
	   ('tumbling 1 hour', false, $$ts >= date_trunc('hour', read_at)$$),
	   ('sliding 2 hours delay 1 hour', false,
		$$ts > read_at - interval '3 hours' AND ts <= read_at - interval '1 hour'$$),
	   ('tumbling 1 hour delay 2 hours', false,
		$$date_trunc('hour', ts) = date_trunc('hour', read_at) - interval '2 hours'$$),
	   ('tumbling 1 week', false, $$ts >= date_trunc('week', read_at)$$),
	   ('stepwise 3 hours step 30 minutes', false,
		$$ts >= date_bin('30 minutes', read_at, '2000-01-03') - interval '150 minutes'$$),
	   ('last 5 events', true, 'recency <= 5'),
	   ('last 100 events', true, 'recency <= 100'),
	   ('tumbling 7 events', true, '(arrival - 1) / 7 = (arrivals - 1) / 7');

CREATE FUNCTION most_frequent(inputs int[], k int) RETURNS int[] LANGUAGE sql AS $$
	SELECT ARRAY(SELECT x FROM unnest(inputs) x GROUP BY x ORDER BY count(*) DESC, x LIMIT k)
$$;

CREATE TABLE aggregates (aggregate, by_arrival, model) AS
VALUES ('count(*)', false, 'count(*) FILTER (WHERE %s)'),
	   ('count(*) FILTER (WHERE x > 50)', false, 'count(*) FILTER (WHERE x > 50 AND %s)'),
	   ('count(DISTINCT k)', false, 'count(DISTINCT k) FILTER (WHERE %s)'),
	   ('count(DISTINCT tag)', false, 'count(DISTINCT tag) FILTER (WHERE %s)'),
	   ('sum(x)', false, 'coalesce(sum(x) FILTER (WHERE %s), 0)'),
	   ('sum(x + 1)', false, 'coalesce(sum(x + 1) FILTER (WHERE %s), 0)'),
	   ('sum(price)', false, 'coalesce(sum(price) FILTER (WHERE %s), 0)'),
	   ('sum(price * x)', false, 'coalesce(sum(price * x) FILTER (WHERE %s), 0)'),
	   ('avg(x)', false, 'avg(x) FILTER (WHERE %s)'),
	   ('stddev(x)', false, 'stddev(x) FILTER (WHERE %s)'),
	   ('min(price)', false, 'min(price) FILTER (WHERE %s)'),
	   ('max(x)', false, 'max(x) FILTER (WHERE %s)'),
	   ('bool_or(x > 90)', false, 'bool_or(x > 90) FILTER (WHERE %s)'),
	   ('bool_and(x > 10)', false, 'bool_and(x > 10) FILTER (WHERE %s)'),
	   ('min(tag)', false, 'min(tag) FILTER (WHERE %s)'),
	   ('mode(x)', false, 'mode() WITHIN GROUP (ORDER BY x) FILTER (WHERE %s)'),
	   ('top_k(x, 3)', false, 'most_frequent(array_agg(x) FILTER (WHERE %s), 3)'),
	   ('array_agg(DISTINCT x)', false, $$coalesce(array_agg(DISTINCT x) FILTER (WHERE %s), '{}')$$),
	   ('array_agg(x)', true, $$coalesce(array_agg(x ORDER BY ts, turn) FILTER (WHERE %s), '{}')$$),
	   ('arg_max(tag, x)', true, '(array_agg(tag ORDER BY x DESC, ts, turn) FILTER (WHERE %s))[1]'),
	   ('first(tag)', true, '(array_agg(tag ORDER BY ts, turn) FILTER (WHERE %s))[1]'),
	   ('last(tag)', true, '(array_agg(tag ORDER BY ts DESC, turn DESC) FILTER (WHERE %s))[1]');

CREATE FUNCTION model_of(a attributes) RETURNS text LANGUAGE sql AS $$
	SELECT format(model, 'seen AND ' || covers)
	FROM aggregates, windows WHERE aggregate = a.aggregate AND "window" = a."window"
	UNION ALL
	SELECT $q$sum(x * 0.5 ^ (date_part('epoch', read_at - ts) / 86400)) FILTER (WHERE seen)$q$
	WHERE (a.aggregate, a."window") = ('sum(x)', 'half-life 1 day')
$$;

-- The events that one matrix has applied.  A profile's marks last until its next removal, and its
-- attributes until its next life, which a removal or an idle day begins.
CREATE UNLOGGED TABLE applied (
	key text, turn bigint, id bigint, ts timestamptz, k int, tag text, x int, price numeric,
	removals bigint, life bigint, is_alive boolean, read_at timestamptz
);

-- A repetition arrives soon after its original, and so is always skipped.  It has the same time, so
-- that changes nothing for others.
CREATE FUNCTION replay(m aim_matrices) RETURNS void LANGUAGE sql AS $$
	TRUNCATE applied;

	WITH keyed AS (
		SELECT *, CASE m.key WHEN 'k' THEN k::text ELSE tag END COLLATE "C" AS key
		FROM ledger
		WHERE source = m.source AND coalesce(removed_from, m.matrix) = m.matrix
		  AND turn > (SELECT since FROM matrices WHERE matrix = m.matrix)),
	clock AS MATERIALIZED (SELECT max(ts) FROM keyed),
	counted AS (
		SELECT *, count(removed_from) OVER so_far AS removals,
			   coalesce(ts::date - lag(ts::date) OVER so_far > 1 AND m.idle_ttl IS NOT NULL, false)
				   AS was_idle
		FROM keyed WINDOW so_far AS (PARTITION BY key ORDER BY turn)),
	lives AS (
		SELECT *, removals + count(*) FILTER (WHERE was_idle) OVER so_far AS life
		FROM counted WINDOW so_far AS (PARTITION BY key ORDER BY turn)),
	judged AS (
		SELECT *, row_number() OVER (PARTITION BY key, life, id ORDER BY turn) > 1 AS is_repeated,
			   life = max(life) OVER whole AS is_last, max(ts) OVER whole AS newest
		FROM lives WINDOW whole AS (PARTITION BY key))
	INSERT INTO applied
	SELECT key, turn, id, ts, k, tag, x, price, removals, life,
		   is_last AND (m.idle_ttl IS NULL OR newest > (TABLE clock) - m.idle_ttl), (TABLE clock)
	FROM judged
	WHERE removed_from IS NULL
	  AND NOT (m.event_id IS NOT NULL AND is_repeated);
$$;

-- A row for each profile and each turn since which there are attributes.
CREATE FUNCTION expected_profiles(target regclass) RETURNS TABLE (key text, columns jsonb)
LANGUAGE plpgsql AS $$
DECLARE
	turn bigint;
	models text;
BEGIN
	FOR turn, models IN
		SELECT since, string_agg(format('%L, %s', name, model_of(a)), ', ')
		FROM attributes a WHERE matrix = target GROUP BY since
	LOOP
		RETURN QUERY EXECUTE format($q$
			SELECT key, jsonb_build_object('last_event_at', max(ts), %s)
			FROM (SELECT *, row_number() OVER (alike ORDER BY ts DESC, turn DESC) AS recency,
						 row_number() OVER (alike ORDER BY turn) AS arrival,
						 count(*) OVER alike AS arrivals
				  FROM (SELECT *, turn > %s AS seen FROM applied WHERE is_alive) e
				  WINDOW alike AS (PARTITION BY key, seen)) e
			GROUP BY key$q$, models, turn);
	END LOOP;
END $$;

-- For "scarce", whose budget decides among them, these are the matches.
CREATE VIEW expected_firings (campaign, key, event, attributes) AS
WITH sighted AS (
	SELECT *, count(*) OVER so_far AS n, sum(x) OVER so_far AS total,
		   date_trunc('hour', max(ts) OVER so_far) AS hour
	FROM applied WINDOW so_far AS (PARTITION BY key, life ORDER BY turn))
SELECT 'tenth', key, id, jsonb_build_object('n', n, 'total', total) FROM sighted WHERE n % 10 = 0
UNION ALL
SELECT 'threshold', key, id, jsonb_build_object('total', total, 'old.total', total - x)
FROM sighted WHERE total >= 150 AND total - x < 150
UNION ALL
(SELECT DISTINCT ON (key, removals, hour) 'hourly', key, id, '{}'::jsonb
 FROM sighted WHERE x > 90 ORDER BY key, removals, hour, turn)
UNION ALL
(SELECT DISTINCT ON (key, removals) 'credit', key, id, '{}'::jsonb
 FROM sighted WHERE x % 20 = 3 AND x <> 43 ORDER BY key, removals, turn)
UNION ALL
SELECT 'scarce', key, id, '{}' FROM sighted WHERE x <= 5;
