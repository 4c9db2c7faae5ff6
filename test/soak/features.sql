-- Matrices of the soak test whose right contents do not depend on the order of their events, so that
-- their own sources are the model: on nodes, asynchronous, with a pattern, and following changes.

CREATE EXTENSION postgres_fdw;
DO $$
DECLARE
	node text;
BEGIN
	FOREACH node IN ARRAY '{node1,node2}'::text[] LOOP
		EXECUTE format('CREATE SERVER %I FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host %L, port %L, dbname %1$L)',
					   node, current_setting('unix_socket_directories'), current_setting('port'));
		EXECUTE format('CREATE USER MAPPING FOR CURRENT_USER SERVER %I', node);
	END LOOP;
END $$;

-- Each fifth signal of a key is passed on from "spread" to "buckets", which is split by another key.
CREATE TABLE signals (k int, x int);
CREATE TABLE relayed (bucket int) USING aim_stream;
CREATE TABLE offers (k int);
SELECT aim_create_matrix('spread', 'signals', 'k', async => true, servers => '{node1,node2}', shards => 4),
	   aim_create_matrix('buckets', 'relayed', 'bucket', async => true, servers => '{node1,node2}', shards => 2),
	   aim_create_matrix('behind', 'signals', 'k', async => true, reorder => '10 ms'),
	   aim_create_matrix('decided', 'signals', 'k');
SELECT aim_add_attribute(unnest('{spread,buckets,behind,decided}'::regclass[]), 'n', 'count(*)', 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition, pattern, group_name, priority, emit_to, emit)
VALUES ('spread', 'fifth', 'n % 5 = 0', NULL, NULL, 0, 'relayed', 'k % 7 AS bucket'),
	   ('behind', 'fifth', 'n % 5 = 0', NULL, NULL, 0, NULL, NULL),
	   ('decided', 'fifth', 'n % 5 = 0', NULL, 'g', 1, 'offers', 'k'),
	   ('decided', 'other', 'true', NULL, 'g', 0, NULL, NULL),
	   ('decided', 'three', NULL, $$PATTERN (a{3}) WITHIN '100 days'$$, NULL, 0, NULL, NULL);

CREATE TABLE entries (id int PRIMARY KEY, k int, x int, ts timestamptz DEFAULT now());
CREATE INDEX ON entries (k);
SELECT aim_create_matrix('balances', 'entries', 'k', 'ts', follow => 'changes');
SELECT aim_add_attribute('balances', 'total', 'sum(x)', 'lifetime'), aim_add_attribute('balances', 'top', 'max(x)', 'lifetime');

-- This needs the clients to be gone, and the queues to be empty.
CREATE FUNCTION wrong_in_features() RETURNS SETOF text LANGUAGE sql AS $$
	SELECT aim_verify(unnest('{spread,buckets,behind,decided,balances}'::regclass[]));

	WITH counted AS (SELECT k, count(*) AS n FROM signals GROUP BY k),
	want (what, k, n) AS (
		SELECT unnest('{spread,behind,decided}'::text[]), k, n FROM counted
		UNION ALL SELECT unnest('{spread fifth,behind fifth,decided fifth,offers}'::text[]), k, n / 5 FROM counted
		UNION ALL SELECT 'decided other', k, n - n / 5 FROM counted
		UNION ALL SELECT 'decided three', k, n / 3 FROM counted
		UNION ALL SELECT 'buckets', k % 7, sum(n / 5) FROM counted GROUP BY 2
		UNION ALL SELECT 'balances', k, sum(x) + max(x) FROM entries GROUP BY k),
	have AS (
		SELECT 'spread', k, n FROM spread UNION ALL SELECT 'behind', k, n FROM behind
		UNION ALL SELECT 'decided', k, n FROM decided UNION ALL SELECT 'buckets', bucket, n FROM buckets
		UNION ALL SELECT 'offers', k, count(*) FROM offers GROUP BY k
		UNION ALL SELECT 'balances', k, total + top FROM balances
		UNION ALL SELECT matrix || ' ' || campaign, (key->'k')::int, count(*) FROM aim_firing
				  WHERE matrix NOT IN (SELECT matrix FROM matrices) AND campaign IN ('fifth', 'other', 'three') GROUP BY 1, 2)
	SELECT 'missing ' || d FROM (TABLE want EXCEPT ALL TABLE have) d WHERE n > 0
	UNION ALL
	SELECT 'extra ' || d FROM (TABLE have EXCEPT ALL TABLE want) d
	LIMIT 5
$$;

-- Forget all signals.  This too needs the queues to be empty.
CREATE FUNCTION forget_signals() RETURNS void LANGUAGE sql AS $$
	TRUNCATE signals, offers, spread, buckets, behind, decided;
	DELETE FROM aim_firing WHERE campaign IN ('fifth', 'other', 'three');
$$;
