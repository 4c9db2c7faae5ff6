# When the history is the source, a row that is inserted at the same time counts exactly once.

setup
{
	CREATE TABLE e (k int);
	INSERT INTO e VALUES (1), (2);
	SELECT FROM aim_create_matrix('m', 'e', 'k');
	SELECT FROM aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
}

teardown { DROP TABLE m, e; }

session writer
step begin		{ BEGIN; }
step insert		{ INSERT INTO e VALUES (1), (3); }
step commit		{ COMMIT; }
step rollback	{ ROLLBACK; }

session owner
step snapshot	{ BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM e; }
step add		{ SELECT FROM aim_add_attribute('m', 'h', 'count(*)', 'lifetime', history => 'e'); }
step backfill	{ SELECT aim_backfill('m', 'e'); }
step end		{ COMMIT; }
step check_h	{ SELECT k, count(*), min(h) AS h FROM e FULL JOIN m USING (k) GROUP BY k ORDER BY k; }
step check_n	{ SELECT k, count(*), min(n) AS n FROM e FULL JOIN m USING (k) GROUP BY k ORDER BY k; }

permutation snapshot begin insert add commit end check_h
permutation snapshot begin insert add rollback end check_h
permutation snapshot add insert end check_h
permutation snapshot begin insert backfill commit end check_n
permutation snapshot backfill insert end check_n
