# A change of campaigns holds for its own transaction at once, and for others from its commit.

setup
{
	CREATE TABLE e (k int, x int);
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k');
		PERFORM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	END $$;
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	VALUES ('m', 'every', 'n >= 1', NULL), ('m', 'once', 'n >= 1', 'lifetime');
}

teardown { DROP TABLE m, e; DELETE FROM aim_firing; }

session o
setup			{ BEGIN; }
step o_insert	{ INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'new', 'n >= 1'); }
step o_update	{ UPDATE aim_campaign SET condition = 'n >= 3'; }
step o_delete	{ DELETE FROM aim_campaign WHERE name = 'every'; }
step o_renew
{
	DELETE FROM aim_campaign WHERE name = 'once';
	INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'once', 'n >= 1', 'lifetime');
}
step o_rename	{ UPDATE aim_campaign SET name = 'single' WHERE name = 'once'; }
step o_add		{ SELECT array_agg(campaign ORDER BY campaign) AS fired FROM aim_ingest(ROW(2, 1)::e); }
step o_commit	{ COMMIT; }
step o_rollback	{ ROLLBACK; }

session w
step w_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; }
step w_insert	{ INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'own', 'n >= 1'); }
step w_add		{ SELECT array_agg(campaign ORDER BY campaign) AS fired FROM aim_ingest(ROW(1, 1)::e); }
step w_add2		{ SELECT array_agg(campaign ORDER BY campaign) AS fired FROM aim_ingest(ROW(2, 1)::e); }
step w_commit	{ COMMIT; }
step w_counts	{ SELECT campaign, firings FROM aim_stat_campaigns ORDER BY 1; }
teardown
{
	WITH have AS (SELECT k, n, total FROM m),
		 want AS (SELECT k, count(*), sum(x) FROM e GROUP BY k)
	SELECT count(*) AS mismatches
	FROM ((TABLE have EXCEPT ALL TABLE want) UNION ALL (TABLE want EXCEPT ALL TABLE have)) d;
}

permutation o_insert o_add w_add o_commit w_add w_counts
permutation o_insert o_add w_add o_rollback w_add w_counts
permutation w_rr w_add o_insert o_commit w_add w_commit w_counts
permutation o_delete o_add w_add o_commit w_add w_counts

# An UPDATE keeps the marks.
permutation w_add o_update o_commit w_add w_add w_counts

# So does one of the name, even for a mark that is not committed yet.  A new campaign has none.
permutation w_rr w_add o_rename o_commit w_add w_commit w_add w_counts
permutation w_rr w_add o_renew o_commit w_add w_commit w_add w_counts

# A campaign that was replaced only in a transaction that rolls back still has its marks.
permutation w_add2 o_renew o_add o_rollback w_add2 w_counts

# A writer that waited for a profile obeys the campaigns that were committed meanwhile.
permutation o_insert o_add w_add2 o_commit w_counts

# A transaction with changes of its own sees those that others commit.
permutation w_rr w_insert w_add o_insert o_commit w_add w_commit w_counts
