# A profile that goes idle while a DELETE waits for it is still returned.

setup
{
	CREATE TABLE e (ts timestamptz, k int);
	SELECT FROM aim_create_matrix('m', 'e', 'k', 'ts', idle_ttl => '1 day');
	INSERT INTO e VALUES ('2024-03-01', 1);
}

teardown { DROP TABLE m, e; }

session holder
step hold		{ BEGIN; INSERT INTO e VALUES ('2024-03-01', 1); }
step rollback	{ ROLLBACK; }

session deleter
step delete		{ DELETE FROM m WHERE k = 1 RETURNING k; }

session mover
step move_on	{ INSERT INTO e VALUES ('2024-04-01', 2); }

permutation hold delete move_on rollback
