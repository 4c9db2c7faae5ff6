# Dropping a role, while others give it a campaign or delete its last.

setup
{
	CREATE ROLE regress_isolated SUPERUSER;
	CREATE TABLE e (k int) USING aim_stream;
	DO $$ BEGIN PERFORM aim_create_matrix('m', 'e', 'k'); END $$;
	CREATE PROCEDURE campaign(name text) LANGUAGE sql AS $$
		INSERT INTO aim_campaign (matrix, name, condition, owner)
		VALUES ('m', $1, 'true', 'regress_isolated')
	$$;
}

teardown
{
	SET client_min_messages = warning;
	DROP TABLE m, e;
	DROP PROCEDURE campaign;
	DROP ROLE IF EXISTS regress_isolated;
}

session a
step a_begin	{ BEGIN; }
step a_add		{ CALL campaign('a'); }
step a_end		{ COMMIT; }
step a_rollback	{ ROLLBACK; }

session b
step b_begin	{ BEGIN; }
step b_add		{ CALL campaign('b'); }
step b_delete	{ DELETE FROM aim_campaign WHERE name = 'b'; }
step b_end		{ COMMIT; }
step b_owned	{ DROP OWNED BY regress_isolated; }
step b_drop		{ DROP ROLE regress_isolated; }

# All of these drops are refused.
permutation a_begin a_add b_drop a_end
permutation b_add a_begin a_add b_delete a_end b_drop
permutation b_add b_begin b_delete a_add b_end b_drop

# After a race, it can take DROP OWNED to free the role.
permutation b_add a_begin a_add b_delete a_rollback b_owned b_drop
