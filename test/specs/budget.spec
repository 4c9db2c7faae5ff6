# The firings of open transactions count against a budget until they roll back, and nobody waits.

setup
{
	CREATE TABLE e (k int) USING aim_stream;
	DO $$ BEGIN PERFORM aim_create_matrix('m', 'e', 'k'); END $$;
	INSERT INTO aim_campaign (matrix, name, condition, once_per, budget)
	VALUES ('m', 'c', 'true', 'lifetime', 3);
	CREATE FUNCTION fires(VARIADIC keys int[]) RETURNS jsonb
		RETURN (SELECT coalesce(jsonb_agg(key->'k' ORDER BY id), '[]')
				FROM aim_ingest(ARRAY(SELECT ROW(k)::e FROM unnest(keys) k)));

	-- For key 2 it waits for the lock, and then fails.
	CREATE FUNCTION act(f aim_firing) RETURNS void LANGUAGE plpgsql AS $$
	BEGIN
		IF f.key->'k' = '2' THEN
			PERFORM pg_advisory_xact_lock(1);
			RAISE 'refused';
		END IF;
	END $$;
}

teardown { DROP FUNCTION fires; DROP TABLE m, e; DROP FUNCTION act; DELETE FROM aim_firing; }

session a
setup			{ BEGIN; }
step a_save		{ SAVEPOINT s; }
step a_two		{ SELECT fires(1, 2); }
step a_raise	{ UPDATE aim_campaign SET budget = 5; }
step a_truncate	{ TRUNCATE m, aim_firing; }
step a_undo		{ ROLLBACK TO s; }
step a_commit	{ COMMIT; }
step a_rollback	{ ROLLBACK; }

session b
step b_rr		{ BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM aim_firing; }
step b_serial	{ BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT count(*) FROM aim_firing; }
step b_four		{ SELECT fires(3, 4, 5, 6); }
step b_same		{ SELECT fires(1, 3, 4, 5); }
step b_lower	{ UPDATE aim_campaign SET budget = 2; }
step b_action	{ UPDATE aim_campaign SET action = 'act'; }
step b_flush	{ SELECT aim_flush('m'); }
step b_lock		{ SELECT pg_advisory_lock(1); }
step b_unlock	{ SELECT pg_advisory_unlock(1); }
step b_commit	{ COMMIT; }
teardown
{
	SELECT value AS spent, (SELECT count(*) FROM aim_firing) AS rows
	FROM aim_explain('m', 'c', jsonb_build_object('k', 0)) WHERE kind = 'budget';
}

permutation a_two b_four a_commit b_four
permutation a_two b_four b_flush a_rollback b_four
permutation a_save a_two b_four a_undo b_four a_two a_commit

# A snapshot hides no firing from the budget.
permutation b_rr a_two a_commit b_four b_commit
permutation b_serial a_two a_commit b_four b_commit

# A writer that waited for a profile finds what was given back meanwhile.
permutation a_two b_same a_rollback
permutation a_two b_same a_commit

# A new budget holds for others from its commit.
permutation a_raise b_four a_two b_four a_commit b_four
permutation a_raise b_four a_commit b_four
permutation a_two b_lower b_four a_rollback b_four

permutation b_four a_truncate a_two b_four a_commit
permutation b_four a_truncate a_two b_four a_rollback

# A running action holds its share, and gives it back when it fails.
permutation b_action b_lock a_two b_four b_unlock b_four a_commit
