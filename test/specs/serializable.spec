# A SERIALIZABLE transaction can fail in COMMIT, after aim has prepared to publish.

setup
{
	CREATE TABLE e (k int, x int);
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k');
		PERFORM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	END $$;
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	VALUES ('m', 'once', 'n >= 1', 'lifetime');
}

teardown { DROP TABLE m, e; DELETE FROM aim_firing; }

session a
setup			{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step a_read		{ SELECT count(*) FROM e; }
step a_add		{ INSERT INTO e VALUES (1, 1); }
step a_commit	{ COMMIT; }

session b
setup			{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step b_read		{ SELECT count(*) FROM e; }
step b_add		{ INSERT INTO e VALUES (2, 20); }
step b_commit	{ COMMIT; }

session c
step c_add		{ SELECT campaign FROM aim_ingest(ROW(2, 300)::e); }
step c_read		{ SELECT k, n, total FROM m ORDER BY k; }
step c_counts	{ SELECT events, firings FROM aim_stat_matrices JOIN aim_stat_campaigns USING (matrix); }
teardown
{
	WITH have AS (SELECT k, n, total FROM m),
		 want AS (SELECT k, count(*), sum(x) FROM e GROUP BY k)
	SELECT count(*) AS mismatches
	FROM ((TABLE have EXCEPT ALL TABLE want) UNION ALL (TABLE want EXCEPT ALL TABLE have)) d;
}

permutation a_read b_read a_add b_add a_commit b_commit c_read c_counts
permutation a_read b_read a_add b_add c_add a_commit b_commit c_read c_counts
