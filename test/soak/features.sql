-- Matrices of the soak test whose right contents do not depend on the order of their events, so that
-- their own sources are the model.

-- Each part adds a query for the rows that there should be, and one for those that there are.
CREATE TABLE comparisons (name text, want text, have text);

CREATE VIEW fired AS
SELECT matrix::text, campaign, (key->'k')::int AS k, count(*) AS n FROM aim_firing GROUP BY 1, 2, 3;

--
-- Shards, queues and decisions
--

-- Each fifth signal of a key is passed on from "spread" to "buckets", which is split by another key.
CREATE TABLE signals (k int, x int);
CREATE TABLE relayed (bucket int) USING aim_stream;
CREATE TABLE offers (k int);
CREATE TABLE milestones AS SELECT unnest('{1,10,100}'::bigint[]) AS events;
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
INSERT INTO aim_campaign (matrix, name, condition, on_change, mode, holdout)
VALUES ('decided', 'crossing', 'n % 4 >= 2', true, 'live', NULL),
	   ('decided', 'listed', 'n IN (SELECT events FROM milestones)', false, 'live', NULL),
	   ('decided', 'shadow', 'n % 3 = 0', false, 'shadow', NULL),
	   ('decided', 'half', 'n % 6 = 0', false, 'live', 0.5);

CREATE VIEW counted AS SELECT k, count(*) AS n FROM signals GROUP BY k;
INSERT INTO comparisons
SELECT matrix, 'TABLE counted', 'SELECT k, n FROM ' || matrix FROM unnest('{spread,behind,decided}'::text[]) matrix
UNION ALL
SELECT matrix || ' ' || campaign, format('SELECT k, %1$s FROM counted WHERE %1$s > 0', firings),
	   format('SELECT k, n FROM fired WHERE (matrix, campaign) = (%L, %L)', matrix, campaign)
FROM (VALUES ('spread', 'fifth', 'n / 5'), ('behind', 'fifth', 'n / 5'), ('decided', 'fifth', 'n / 5'),
			 ('decided', 'other', 'n - n / 5'), ('decided', 'three', 'n / 3'),
			 ('decided', 'crossing', '(n + 2) / 4'),
			 ('decided', 'listed', '(SELECT count(*) FROM milestones WHERE events <= n)'))
	 c (matrix, campaign, firings)
UNION ALL
VALUES ('offers', 'SELECT k, n / 5 FROM counted WHERE n >= 5', 'SELECT k, count(*) FROM offers GROUP BY k'),
	   ('buckets', 'SELECT k % 7, sum(n / 5) FROM counted WHERE n >= 5 GROUP BY 1', 'SELECT bucket, n FROM buckets'),
	   ('shadow', 'SELECT k, n / 3 FROM counted WHERE n >= 3',
		$$SELECT (key->'k')::int, count(*) FROM aim_withheld WHERE reason = 'shadow' GROUP BY 1$$),
	   ('holdout', 'SELECT k, n / 6 FROM counted WHERE n >= 6',
		$$SELECT (key->'k')::int, count(*) FROM aim_withheld WHERE reason = 'holdout' GROUP BY 1
		  UNION ALL SELECT k, n FROM fired WHERE campaign = 'half'$$);

--
-- Two-phase commit, and a profile that is stored in pieces
--

CREATE TABLE posts (x int, ts timestamptz DEFAULT clock_timestamp());
SELECT aim_create_matrix('posted', 'posts', '()', 'ts', async => true);
SELECT aim_add_attribute('posted', 'recent', 'sum(x)', 'sliding 100 days');
INSERT INTO comparisons VALUES ('posted', 'SELECT sum(x) FROM posts HAVING count(*) > 0', 'SELECT recent FROM posted');

--
-- Retries
--

CREATE TABLE charges (id int PRIMARY KEY, k int);
SELECT aim_create_matrix('charged', 'charges', 'k', event_id => 'id', event_id_ttl => '100 days');
SELECT aim_add_attribute('charged', 'n', 'count(*)', 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('charged', 'odd', 'event.id % 2 = 1');
INSERT INTO comparisons
VALUES ('charged', 'SELECT k, count(*) FROM charges GROUP BY k', 'SELECT k, n FROM charged'),
	   ('charged odd', 'SELECT k, count(*) FROM charges WHERE id % 2 = 1 GROUP BY k',
		$$SELECT k, n FROM fired WHERE campaign = 'odd'$$);

-- The answer must be the same however often a charge is sent.
CREATE FUNCTION charge(id int) RETURNS void LANGUAGE sql AS $$
	SELECT require((campaign IS NOT NULL) = (id % 2 = 1), 'a charge has its answer')
	FROM aim_decide(ROW(id, id % 50)::charges)
$$;

--
-- Deadlines
--

-- A key's visits are in order, and a minute or more apart.  So each is a session of its own, and is
-- followed by an absence.
CREATE SEQUENCE minutes;
CREATE TABLE visits (k int, ts timestamptz DEFAULT timestamptz '2020-01-01' + nextval('minutes') * interval '1 minute');
SELECT aim_create_matrix('visited', 'visits', 'k', 'ts', clock => 'event');
SELECT aim_add_attribute('visited', 'n', 'count(*)', 'session 30 seconds');
INSERT INTO aim_campaign (matrix, name, pattern, condition, at_end_of)
VALUES ('visited', 'absent', $$PATTERN (a -> NOT b) WITHIN '30 seconds'$$, NULL, NULL),
	   ('visited', 'over', NULL, 'n = 1', 'session 30 seconds');
INSERT INTO comparisons
SELECT campaign, 'SELECT k, count(*) FROM visits WHERE k > 0 GROUP BY k',
	   format('SELECT k, n FROM fired WHERE campaign = %L AND k > 0', campaign)
FROM unnest('{absent,over}'::text[]) campaign;

-- The lock keeps a key's visits in order.
CREATE FUNCTION visit(k int) RETURNS void LANGUAGE sql AS $$
	SELECT pg_advisory_xact_lock(k);
	INSERT INTO visits VALUES (k);
$$;

-- This needs READ COMMITTED.
CREATE FUNCTION forget_visitor(visitor int) RETURNS void LANGUAGE sql AS $$
	SELECT pg_advisory_xact_lock(visitor);
	SELECT aim_forget('visited', jsonb_build_object('k', visitor));
	DELETE FROM visits WHERE k = visitor;
$$;

--
-- Corrections
--

-- aim_verify() compares all attributes with the source, and the queries here only some.
CREATE TABLE entries (id int PRIMARY KEY, k int, x int, ts timestamptz);
CREATE INDEX ON entries (k);
SELECT aim_create_matrix('balances', 'entries', 'k', 'ts', clock => 'event', follow => 'changes');
SELECT aim_add_attribute('balances', name, aggregate, "window"::aim_window)
FROM (VALUES ('total', 'sum(x)', 'lifetime'), ('top', 'max(x)', 'lifetime'),
			 ('kinds', 'count(DISTINCT x)', 'sliding 2 hours'), ('usual', 'mode(x)', 'session 30 minutes'),
			 ('before', 'avg(x)', 'tumbling 1 hour delay 1 hour')) a (name, aggregate, "window");

-- The trigger goes by JSON, since its plans would not follow a change of the column's type.
CREATE TABLE amendments (k int);
CREATE FUNCTION note_amendment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	IF to_jsonb(old)->'x' <> to_jsonb(new)->'x' THEN
		INSERT INTO amendments VALUES (new.k);
	END IF;
	RETURN NULL;
END $$;
CREATE TRIGGER amended AFTER UPDATE ON entries FOR EACH ROW EXECUTE FUNCTION note_amendment();
INSERT INTO aim_campaign (matrix, name, condition, on_update)
VALUES ('balances', 'amended', 'event.x <> old_event.x', true);

INSERT INTO comparisons
VALUES ('balances', 'SELECT k, sum(x), max(x) FROM entries GROUP BY k', 'SELECT k, total, top FROM balances'),
	   ('amended', 'SELECT k, count(*) FROM amendments GROUP BY k',
		$$SELECT k, n FROM fired WHERE campaign = 'amended'$$);

--
-- The rest need the clients to be gone
--

CREATE TABLE feature_matrices AS SELECT matrix FROM aim_matrices EXCEPT SELECT matrix FROM matrices;

-- Have all events applied, and all that is due fired.
CREATE PROCEDURE settle_features() LANGUAGE plpgsql AS $$
DECLARE
	queued regclass;
BEGIN
	FOREACH queued IN ARRAY '{behind,posted,spread,buckets}'::regclass[] LOOP
		PERFORM aim_catch_up(queued);
		COMMIT;
	END LOOP;
	PERFORM visit(0);
	COMMIT;
	PERFORM aim_check('visited');
END $$;

CREATE FUNCTION wrong_in_features() RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	c comparisons;
BEGIN
	PERFORM aim_verify(matrix) FROM feature_matrices;
	FOR c IN TABLE comparisons LOOP
		RETURN QUERY EXECUTE format($q$
			WITH want AS (%s), have AS (%s)
			SELECT $1 || ' lacks ' || d FROM (TABLE want EXCEPT ALL TABLE have) d
			UNION ALL
			SELECT $1 || ' has also ' || d FROM (TABLE have EXCEPT ALL TABLE want) d
			LIMIT 5$q$, c.want, c.have) USING c.name;
	END LOOP;
END $$;

-- Start again without events.  This needs the queues to be empty.
CREATE FUNCTION reset_features() RETURNS void LANGUAGE sql AS $$
	TRUNCATE signals, offers, posts, charges, visits, amendments;
	SELECT aim_reset(matrix) FROM feature_matrices;
$$;
