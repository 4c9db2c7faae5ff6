# TRUNCATE, aim_add_attribute() and aim_flush() against writers.

setup
{
	CREATE TABLE e (k int, x int);
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k');
		PERFORM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		PERFORM aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
	END $$;
	INSERT INTO e VALUES (1, 1);
}

teardown { DROP TABLE m, e; DELETE FROM aim_firing; }

session w
step w_begin	{ BEGIN; }
step w_snapshot	{ BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM e; }
step w_add		{ INSERT INTO e VALUES (1, 10), (2, 20); }
step w_flush	{ DO $$ BEGIN PERFORM aim_flush('m'); END $$; }
step w_commit	{ COMMIT; }

session o
step o_begin	{ BEGIN; }
step o_snapshot	{ BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM e; }
step o_truncate	{ TRUNCATE m; }
step o_clear	{ TRUNCATE e; }
step o_clear1	{ DELETE FROM e WHERE x = 1; }
step o_extend	{ DO $$ BEGIN PERFORM aim_add_attribute('m', 'late', 'sum(x)', 'lifetime'); END $$; }
step o_flush	{ DO $$ BEGIN PERFORM aim_flush('m'); END $$; }
step o_commit	{ COMMIT; }
step o_rollback	{ ROLLBACK; }

session c
step c_read		{ SELECT to_jsonb(m) - 'last_event_at' AS live FROM m ORDER BY k; }
step c_stored	{ SELECT k, n, total FROM m_stored ORDER BY k; }
step c_log		{ SELECT count(*) AS log_rows FROM m_aim_log; }
teardown
{
	WITH have AS (SELECT k, n, total FROM m),
		 want AS (SELECT k, count(*), sum(x) FROM e GROUP BY k)
	SELECT count(*) AS mismatches
	FROM ((TABLE have EXCEPT ALL TABLE want) UNION ALL (TABLE want EXCEPT ALL TABLE have)) d;
}

# TRUNCATE waits for writers, and takes their work too, even if its own snapshot is older.
permutation w_begin w_add o_truncate w_commit o_clear c_read c_log
permutation o_snapshot w_add w_flush w_add o_truncate o_clear o_commit c_read c_stored c_log

# Writers wait for TRUNCATE.
permutation o_begin o_truncate o_clear1 w_add o_commit c_read
permutation o_begin o_truncate w_add o_rollback c_read

# A new attribute has the events that come after it, whatever the writer's snapshot.
permutation w_begin w_add o_extend w_commit w_add c_read
permutation w_add o_begin o_extend w_add o_commit c_read
permutation w_add o_begin o_extend w_add o_rollback c_read
permutation w_snapshot o_extend w_add w_commit c_read

# A flush neither waits for an open writer nor stores its events, and no writer waits for a flush.
permutation w_begin w_add o_flush c_stored w_commit o_flush c_stored c_log
permutation o_begin o_flush w_add o_commit c_read o_flush c_stored c_log

# Flushes take turns.
permutation o_begin o_flush w_add w_flush o_commit c_stored c_log
permutation o_begin o_flush w_add w_flush o_rollback c_stored c_log
