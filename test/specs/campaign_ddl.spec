# Renaming and dropping what a campaign names, while others add events or write campaigns.

setup
{
	CREATE TABLE e (k int) USING aim_stream;
	CREATE TABLE visits (k int) USING aim_stream;
	CREATE TABLE d (k int PRIMARY KEY, tier int, spare int);
	INSERT INTO d VALUES (1, 1, 1);
	CREATE FUNCTION small(k int) RETURNS boolean IMMUTABLE RETURN k < 10;
	CREATE FUNCTION act(aim_firing) RETURNS int RETURN 1;
	DO $$ BEGIN
		PERFORM aim_create_matrix('m', 'e', 'k', dimension => 'd');
		PERFORM aim_add_attribute(aim_create_matrix('other', 'visits', 'k'), 'n', 'count(*)', 'lifetime');
	END $$;
	CREATE PROCEDURE campaign() LANGUAGE sql AS $$
		INSERT INTO aim_campaign (matrix, name, condition, action, on_error)
		VALUES ('m', 'c', 'small(k) AND other.n = 0 AND dimension.tier = 1', 'act', 'abort')
	$$;
}

teardown
{
	SET client_min_messages = warning;
	DROP TABLE IF EXISTS m, other, renamed, e, visits, d;
	DROP ROUTINE IF EXISTS campaign, small, act, renamed;
	DELETE FROM aim_firing;
}

session d
setup					{ BEGIN; }
step d_delete			{ DELETE FROM aim_campaign; }
step d_rename_function	{ ALTER FUNCTION small RENAME TO renamed; }
step d_rename_action	{ ALTER FUNCTION act RENAME TO renamed; }
step d_rename_matrix	{ ALTER TABLE other RENAME TO renamed; }
step d_rename_attribute	{ ALTER TABLE other RENAME n TO renamed; }
step d_rename_column	{ ALTER TABLE d RENAME tier TO renamed; }
step d_replace_function	{ CREATE OR REPLACE FUNCTION small(k int) RETURNS boolean IMMUTABLE RETURN k > 10; }
step d_drop_function	{ DROP FUNCTION small; }
step d_drop_action		{ DROP FUNCTION act; }
step d_drop_matrix		{ DROP TABLE other; }
step d_drop_column		{ ALTER TABLE d DROP tier; }
step d_drop_spare		{ ALTER TABLE d DROP spare; }
step d_update			{ UPDATE d SET tier = 2; }
step d_end				{ COMMIT; }
step d_rollback			{ ROLLBACK; }

session w
step w_begin	{ BEGIN; }
step w_campaign	{ CALL campaign(); }
step w_add		{ SELECT count(*) AS fired FROM aim_ingest(ROW(1)::e); }
step w_end		{ COMMIT; }

# Writers and a rename take turns, and the campaign goes on firing.
permutation w_campaign w_add d_rename_function w_add d_end w_add
permutation w_campaign w_add d_rename_action w_add d_end w_add
permutation w_campaign w_add d_rename_matrix w_add d_end w_add
permutation w_campaign w_add d_rename_attribute w_add d_end w_add
permutation w_campaign w_add d_rename_column w_add d_end w_add
permutation w_campaign w_add d_drop_spare w_add d_end w_add
permutation w_campaign w_begin w_add d_rename_action w_add w_end d_end w_add

# These hold from their commit.
permutation w_campaign w_add d_replace_function w_add d_end w_add
permutation w_campaign w_begin w_add d_update w_add d_end w_add w_end

# A campaign goes in one transaction with what it names.
permutation w_campaign w_add d_delete d_drop_function d_drop_action w_add d_end w_add
permutation w_campaign w_add d_delete d_drop_matrix w_add d_end w_add
permutation w_campaign w_add d_delete d_drop_matrix w_add d_rollback w_add
permutation w_campaign w_add d_delete d_drop_column w_add d_end w_add

# A drop or a rename waits for a new campaign, and is refused rather than break it.
permutation w_begin w_campaign d_drop_function w_end d_end w_add
permutation w_begin w_campaign d_drop_action w_end d_end w_add
permutation w_begin w_campaign d_drop_matrix w_end d_end w_add
permutation w_begin w_campaign d_drop_column w_end d_end w_add
permutation w_begin w_campaign d_rename_function w_end d_end w_add
permutation w_begin w_campaign d_rename_action w_end d_end w_add
permutation w_begin w_campaign d_rename_attribute w_end d_end w_add

# A new campaign waits for a drop or a rename, and is then refused.
permutation d_drop_function w_campaign d_end w_add
permutation d_drop_action w_campaign d_end w_add
permutation d_drop_matrix w_campaign d_end w_add
permutation d_drop_column w_campaign d_end w_add
permutation d_rename_function w_campaign d_end w_add
permutation d_rename_action w_campaign d_end w_add
permutation d_drop_function w_campaign d_rollback w_add
