# DELETE meets a writer as it would on a heap table.  What it removes is noted in "gone", so that
# every event is accounted for.

setup
{
	CREATE TABLE e (k int, x int);
	CREATE TABLE gone (k int, n bigint, total bigint);
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k');
		PERFORM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	END $$;
	CREATE FUNCTION forget(below int) RETURNS SETOF gone LANGUAGE sql AS $$
		WITH d AS (DELETE FROM m WHERE total < below RETURNING k, n, total)
		INSERT INTO gone TABLE d RETURNING *
	$$;
	INSERT INTO e VALUES (1, 1);
}

teardown { DROP FUNCTION forget; DROP TABLE m, e, gone; }

session a
setup			{ BEGIN; }
step a_add		{ INSERT INTO e VALUES (1, 10); }
step a_delete	{ SELECT * FROM forget(100); }
step a_commit	{ COMMIT; }
step a_rollback	{ ROLLBACK; }

session b
step b_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; }
step b_ser		{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step b_add		{ INSERT INTO e VALUES (1, 20); }
step b_small	{ SELECT * FROM forget(5); }
step b_delete	{ SELECT * FROM forget(100); }
step b_commit	{ COMMIT; }

session c
step c_read		{ SELECT k, n, total FROM m; }
teardown
{
	WITH have AS (SELECT k, sum(n), sum(total)
				  FROM (SELECT k, n, total FROM m UNION ALL TABLE gone) u GROUP BY k),
		 want AS (SELECT k, count(*), sum(x) FROM e GROUP BY k)
	SELECT count(*) AS mismatches
	FROM ((TABLE have EXCEPT ALL TABLE want) UNION ALL (TABLE want EXCEPT ALL TABLE have)) d;
}

# READ COMMITTED checks the condition again, and returns the profile as it is by then.
permutation a_add b_small a_commit c_read
permutation a_add b_delete a_commit c_read
permutation a_add b_small a_rollback c_read
permutation a_delete b_delete a_commit c_read
permutation a_delete b_delete a_rollback c_read
permutation a_delete a_add b_delete a_commit c_read

# The stricter levels fail, unless the other rolls back.
permutation a_add b_rr b_delete a_commit b_commit c_read
permutation a_add b_ser b_delete a_commit b_commit c_read
permutation a_delete b_rr b_delete a_commit b_commit c_read
permutation a_add b_rr b_delete a_rollback b_commit c_read

# An event that waited for a DELETE starts a new profile.
permutation a_delete b_add a_commit c_read
permutation a_delete b_add a_rollback c_read
permutation a_delete b_rr b_add a_commit b_commit c_read
