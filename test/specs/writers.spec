# Writers of one profile take turns, at every isolation level.  The source is an ordinary table,
# and so is itself the copy that the profiles are checked against.

setup
{
	CREATE TABLE e (k int, x int);
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k');
		PERFORM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	END $$;
}

teardown { DROP TABLE m, e; DELETE FROM aim_firing; }

session a
setup			{ SET deadlock_timeout = '10min'; }
step a_rc		{ BEGIN ISOLATION LEVEL READ COMMITTED; }
step a_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; }
step a_ser		{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step a_add1		{ INSERT INTO e VALUES (1, 1); }
step a_add2		{ INSERT INTO e VALUES (2, 2); }
step a_save		{ SAVEPOINT s; }
step a_undo		{ ROLLBACK TO s; }
step a_release	{ RELEASE s; }
step a_commit	{ COMMIT; }
step a_rollback	{ ROLLBACK; }

session b
setup			{ RESET lock_timeout; SET deadlock_timeout = '10ms'; }
step b_rc		{ BEGIN ISOLATION LEVEL READ COMMITTED; }
step b_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; }
step b_ser		{ BEGIN ISOLATION LEVEL SERIALIZABLE; }
step b_hurry	{ SET lock_timeout = '10ms'; }
step b_add1		{ INSERT INTO e VALUES (1, 10); }
step b_add2		{ INSERT INTO e VALUES (2, 20); }
step b_add_all	{ INSERT INTO e SELECT k, 30 FROM generate_series(1, 40) k; }
step b_commit	{ COMMIT; }

session c
step c_add1		{ INSERT INTO e VALUES (1, 100); }
step c_add_rest	{ INSERT INTO e SELECT k, 300 FROM generate_series(1, 40) k WHERE k <> 2; }
step c_read		{ SELECT k, n, total FROM m ORDER BY k; }
teardown
{
	WITH have AS (SELECT k, n, total FROM m),
		 want AS (SELECT k, count(*), sum(x) FROM e GROUP BY k)
	SELECT count(*) AS mismatches
	FROM ((TABLE have EXCEPT ALL TABLE want) UNION ALL (TABLE want EXCEPT ALL TABLE have)) d;
}

permutation a_rc b_rc a_add1 b_add1 a_commit b_commit c_read
permutation a_rr b_rr a_add1 b_add1 a_commit b_commit c_read
permutation a_ser b_ser a_add1 b_add1 a_commit b_commit c_read
permutation a_rc b_rc a_add1 b_add1 a_rollback b_commit c_read
permutation a_rr b_rr a_add1 b_add1 a_rollback b_commit c_read
permutation a_ser b_ser a_add1 b_add1 a_rollback b_commit c_read

# Writers of different profiles do not meet.
permutation a_rc a_add1 b_add2 a_commit c_read

# ROLLBACK TO lets go of the profile first claimed inside the savepoint, and keeps the other.
permutation a_rc a_add1 a_save a_add1 a_add2 b_add2 c_add1 a_undo a_commit c_read

# A released savepoint hands its claims to the transaction.
permutation a_rc a_save a_add1 b_add1 a_release a_commit c_read
permutation a_rc a_save a_add1 a_release b_add1 a_rollback c_read

# A statement that times out lets go of what it had claimed by then.
permutation a_rc a_add2 b_rc b_hurry b_add_all(*) b_commit c_add_rest a_commit

# Transactions of two statements can deadlock, and that is detected.
permutation a_rc b_rc a_add1 b_add2 a_add2(b_add1) b_add1(*) b_commit a_commit c_read
