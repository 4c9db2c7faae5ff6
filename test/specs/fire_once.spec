# Concurrent events neither miss a threshold nor both take a once-only reward.

setup
{
	CREATE TABLE e (k int, x int);
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k');
		PERFORM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	END $$;
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	VALUES ('m', 'second', 'n >= 2 AND n < 3', NULL), ('m', 'once', 'n >= 1', 'lifetime');
}

teardown { DROP TABLE m, e; DELETE FROM aim_firing; }

session a
step a_rc		{ BEGIN ISOLATION LEVEL READ COMMITTED; }
step a_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; }
step a_ser		{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step a_add		{ SELECT campaign FROM aim_ingest(ROW(1, 1)::e) ORDER BY 1; }
step a_save		{ SAVEPOINT s; }
step a_undo		{ ROLLBACK TO s; }
step a_commit	{ COMMIT; }
step a_rollback	{ ROLLBACK; }

session b
step b_rc		{ BEGIN ISOLATION LEVEL READ COMMITTED; }
step b_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; }
step b_ser		{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step b_add		{ SELECT campaign FROM aim_ingest(ROW(1, 10)::e) ORDER BY 1; }
step b_commit	{ COMMIT; }

session c
step c_fired
{
	SELECT campaign, firings AS counted, array_agg(event->'x') AS fired_by
	FROM aim_stat_campaigns LEFT JOIN aim_firing USING (matrix, campaign)
	GROUP BY 1, 2 ORDER BY 1;
}
teardown
{
	WITH have AS (SELECT k, n, total FROM m),
		 want AS (SELECT k, count(*), sum(x) FROM e GROUP BY k)
	SELECT count(*) AS mismatches
	FROM ((TABLE have EXCEPT ALL TABLE want) UNION ALL (TABLE want EXCEPT ALL TABLE have)) d;
}

permutation a_rc b_rc a_add b_add a_commit b_commit c_fired
permutation a_rr b_rr a_add b_add a_commit b_commit c_fired
permutation a_ser b_ser a_add b_add a_commit b_commit c_fired

# A reward that is rolled back goes to the next in line.
permutation a_rc a_add b_add a_rollback a_add c_fired
permutation a_rc a_save a_add b_add a_undo a_add a_commit c_fired
