# Reads take no transaction id, also while there is garbage that cannot be collected yet.

setup
{
	CREATE TABLE e (k int, ts timestamptz DEFAULT now());
	SELECT aim_create_matrix('m', 'e', 'k', 'ts');
	SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
	SELECT aim_create_index('m', 'n');
	INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'c', 'n = 2');
	INSERT INTO e SELECT i % 100 FROM generate_series(1, 150) i;

	CREATE TABLE f (k int);
	CREATE TABLE g (k int);
	SELECT aim_create_matrix('dropped', 'g', 'k');
	INSERT INTO g VALUES (1);
	CREATE TABLE numbers WITH (parallel_workers = 1) AS SELECT generate_series(0, 99) AS i;
	CREATE FUNCTION n_of(i int) RETURNS bigint STABLE PARALLEL SAFE LANGUAGE plpgsql AS
		'BEGIN RETURN (SELECT n FROM m WHERE k = i); END';
}

teardown
{
	SET client_min_messages = warning;
	DROP TABLE e, f, g, numbers CASCADE;
	DROP FUNCTION n_of;
}

session creator
step create		{ BEGIN; SELECT FROM aim_create_matrix('p', 'f', 'k'); INSERT INTO f VALUES (1); }
step rollback	{ ROLLBACK; }

# This leaves garbage, so that whoever opens a matrix looks at all of them.
session dropper
step drop		{ DROP TABLE dropped; }
step unload		{ VACUUM FULL m; }

# Its plan is parallel, but must get no worker, since one may not call a function that reads a matrix.
session reader
setup
{
	SET max_parallel_workers = 0;
	SET parallel_setup_cost = 0;
	SET parallel_tuple_cost = 0;
	SET min_parallel_table_scan_size = 0;
}
step begin		{ BEGIN; }
step parallel	{ SELECT sum(n_of(i)) FROM numbers; }
step read
{
	SELECT (SELECT n FROM m WHERE k = 1) AS lookup,
		   (SELECT count(*) FROM m WHERE n = 2) AS indexed,
		   (SELECT sum(n) FROM m) AS scan,
		   (SELECT count(*) >= 0 FROM m_stored) AS stored,
		   (SELECT count(*) FROM aim_firing WHERE matrix = 'm'::regclass) AS firings,
		   (SELECT profiles FROM aim_stat_matrices WHERE matrix = 'm'::regclass),
		   (SELECT matches FROM aim_stat_campaigns WHERE matrix = 'm'::regclass),
		   (SELECT count(*) FROM aim_attributes WHERE matrix = 'm'::regclass) AS attributes,
		   (SELECT bool_and(holds) FROM aim_explain('m', 'c', jsonb_build_object('k', 1))) AS explained,
		   (SELECT count(*) FROM aim_backtest('m', 'c', 'e')) AS backtest,
		   (SELECT count(*) FROM aim_verify('m')) AS verified;
}
step end		{ SELECT pg_current_xact_id_if_assigned() IS NULL AS has_no_id; COMMIT; }

permutation create drop begin parallel read end rollback
permutation create drop unload begin read parallel end rollback
permutation create drop rollback begin read end
