# DDL and maintenance that is accepted loses no event, and none after a crash.
#
# sql/alter.sql has the commands that are refused.  Here each is committed, with events in the log
# before it and more after it.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main', 'allow_in_place_tablespaces = on');

$node->sql(<<~'SQL');
	CREATE TABLESPACE far LOCATION '';
	CREATE SCHEMA elsewhere;
	CREATE ROLE one SUPERUSER;
	CREATE ROLE two SUPERUSER;
	CREATE TABLE ledger (k int, x int);
	CREATE TABLE subjects (source regclass, matrix regclass);

	CREATE TABLE dim (k int PRIMARY KEY, tier int, spare int);
	INSERT INTO dim SELECT k, k % 2 FROM generate_series(1, 6) k;
	CREATE TABLE stream (k int NOT NULL, x int NOT NULL, spare int) USING aim_stream;
	CREATE TABLE plain (LIKE stream);
	CREATE TABLE whole (LIKE stream) PARTITION BY RANGE (k);
	CREATE TABLE low PARTITION OF whole FOR VALUES FROM (1) TO (4);
	CREATE TABLE high PARTITION OF whole FOR VALUES FROM (4) TO (7);

	INSERT INTO subjects
	SELECT source, aim_create_matrix(source || '_m', source, 'k', dimension => 'dim')
	FROM unnest('{stream,plain,whole}'::regclass[]) source;
	SELECT aim_add_attribute(matrix, 'n', 'count(*)', 'lifetime'),
		   aim_add_attribute(matrix, 'total', 'sum(x)', 'lifetime') FROM subjects;
	INSERT INTO aim_campaign (matrix, name, condition, once_per, on_error)
	SELECT matrix, name, condition, once_per::aim_window, 'abort'
	FROM subjects, (VALUES ('once', 'n >= 2', 'lifetime'),
						   ('each', 'event.x > 50 AND dimension.tier = 1', NULL)) c (name, condition, once_per);

	-- These go by OIDs and positions, so they work under any names.
	CREATE PROCEDURE feed(step int) LANGUAGE plpgsql AS $$
	DECLARE
		events text := format('SELECT k, (k * 37 + %1$s * 11) %% 100 FROM generate_series(1, 6) k
							   WHERE (k + %1$s) %% 3 > 0', step);
		source regclass;
	BEGIN
		FOR source IN SELECT s.source FROM subjects s UNION ALL VALUES ('ledger'::regclass) LOOP
			EXECUTE format('INSERT INTO %s OVERRIDING SYSTEM VALUE %s', source, events);
		END LOOP;
	END $$;
	CREATE FUNCTION mismatches() RETURNS SETOF text LANGUAGE plpgsql AS $$
	DECLARE
		matrix regclass;
	BEGIN
		FOR matrix IN SELECT s.matrix FROM subjects s LOOP
			PERFORM aim_verify(matrix);
			RETURN QUERY EXECUTE format($query$
				WITH want AS (SELECT (k, count(*), sum(x))::text AS fact FROM ledger GROUP BY k
							  UNION ALL SELECT 'once ' || k FROM ledger GROUP BY k HAVING count(*) >= 2
							  UNION ALL SELECT 'each ' || k FROM ledger WHERE x > 50 AND k %% 2 = 1),
					 have AS (SELECT (k, n, total)::text AS fact FROM %1$s p (k, at, n, total)
							  UNION ALL SELECT campaign || ' ' || (SELECT value FROM jsonb_each_text(key))
							  FROM aim_firing WHERE matrix = %1$L::regclass)
				SELECT %1$L || ' lacks ' || fact FROM (TABLE want EXCEPT ALL TABLE have) d
				UNION ALL
				SELECT %1$L || ' has ' || fact FROM (TABLE have EXCEPT ALL TABLE want) d
			$query$, matrix);
		END LOOP;
	END $$;
	SQL

# The same commands for several tables.
sub for_each
{
	my ($tables, @commands) = @_;
	return map { my $command = $_; join '; ', map { $command =~ s/TARGET/$_/gr } @$tables } @commands;
}

my @sources = qw(stream plain whole);
my @matrices = map { "${_}_m" } @sources;
my @tables = map { ("${_}_aim_state", "${_}_aim_log") } @matrices;
my @any_table = (
	'ALTER TABLE TARGET SET TABLESPACE far',
	'ALTER TABLE TARGET REPLICA IDENTITY FULL',
	'ALTER TABLE TARGET DISABLE TRIGGER ALL, ENABLE TRIGGER ALL',
	'BEGIN; LOCK TARGET; COMMIT',
	'VACUUM (FREEZE, ANALYZE) TARGET',
	'VACUUM FULL TARGET',
	'REINDEX TABLE TARGET',
	'REINDEX TABLE CONCURRENTLY TARGET');
my @moves = (
	'ALTER TABLE TARGET RENAME TO "TARGET 2"',
	'ALTER TABLE "TARGET 2" SET SCHEMA elsewhere',
	'ALTER TABLE elsewhere."TARGET 2" RENAME TO TARGET; ALTER TABLE elsewhere.TARGET SET SCHEMA public'
);

my @groups = (
	'sources and the dimension' => [
		for_each(
			[ @sources, 'dim' ],
			@any_table, @moves,
			'ALTER TABLE TARGET ADD extra float8 DEFAULT random()',
			'ALTER TABLE TARGET ALTER spare TYPE text',
			'ALTER TABLE TARGET DROP spare',
			'ALTER TABLE TARGET RENAME k TO id',
			'ALTER TABLE TARGET ADD CHECK (id > 0), ALTER extra SET DEFAULT 1',
			'ALTER TABLE TARGET OWNER TO one'),
		for_each(
			[qw(stream plain)],
			'ALTER TABLE TARGET ALTER x ADD GENERATED ALWAYS AS IDENTITY',
			'ALTER TABLE TARGET ALTER x SET INCREMENT 2',
			'ALTER TABLE TARGET ALTER x DROP IDENTITY',
			'CREATE TABLE TARGET_parent (x int); ALTER TABLE TARGET INHERIT TARGET_parent',
			'ALTER TABLE TARGET_parent RENAME x TO y',
			'ALTER TABLE TARGET NO INHERIT TARGET_parent',
			'ALTER TABLE TARGET SET UNLOGGED'),
		'ALTER TABLE dim RENAME tier TO rank',
		'ALTER TABLE dim ALTER rank TYPE numeric',
		'ALTER TABLE plain ADD CONSTRAINT known FOREIGN KEY (id) REFERENCES dim',
		'ALTER TABLE plain ALTER CONSTRAINT known DEFERRABLE INITIALLY DEFERRED',
		'CREATE UNIQUE INDEX by_id ON dim (id); ALTER TABLE dim ADD UNIQUE USING INDEX by_id',
		'ALTER TABLE dim CLUSTER ON by_id; CLUSTER dim',
		'CREATE INDEX by_y ON plain (y); CLUSTER plain USING by_y',
		'ALTER TABLE whole DETACH PARTITION low; INSERT INTO low VALUES (1, 1000);
		 ALTER TABLE whole ATTACH PARTITION low FOR VALUES FROM (1) TO (4)',
		'ALTER TABLE whole DETACH PARTITION high CONCURRENTLY; INSERT INTO high VALUES (4, 1000);
		 CREATE TABLE higher PARTITION OF whole FOR VALUES FROM (4) TO (7)',
		'DROP TABLE low; CREATE TABLE low PARTITION OF whole FOR VALUES FROM (1) TO (4)',
		'TRUNCATE stream, plain, whole',
	],
	'matrices and their parts' => [
		for_each(
			\@matrices, @any_table, @moves,
			'ALTER TABLE TARGET RENAME n TO count',
			'ALTER TABLE TARGET RENAME k TO id',
			'ALTER TABLE TARGET ENABLE ROW LEVEL SECURITY',
			'ALTER TABLE TARGET OWNER TO one'),
		for_each(
			\@tables, @any_table, @moves,
			'ALTER TABLE TARGET ALTER batch TYPE bigint USING batch + 0',
			'ALTER TABLE TARGET RENAME batch TO number',
			'ALTER TABLE TARGET SET (fillfactor = 50)'),
		for_each([ map { ("${_}_stored", "${_}_aim_definition") } @matrices ], @moves),
	],
	'the tables of the extension, and the whole database' => [
		for_each(
			[qw(aim_campaign aim_firing)], @any_table,
			'CLUSTER TARGET USING TARGET_pkey',
			'ALTER TABLE TARGET OWNER TO one'),
		'REASSIGN OWNED BY one TO two; DROP OWNED BY one; DROP ROLE one',
		'ALTER TABLE ALL IN TABLESPACE far SET TABLESPACE pg_default',
		'CLUSTER',
		'VACUUM (FULL, ANALYZE)',
		'REINDEX SCHEMA CONCURRENTLY public',
		'REINDEX DATABASE postgres',
	]);

# One session runs a group, so it has cached whatever a command changes.  Every third command comes
# just after a flush.  The touch of the campaigns has their indexes read.
my $step = 0;
while (my ($name, $commands) = splice @groups, 0, 2)
{
	my $script = 'SET client_min_messages = warning;';

	for my $command (@$commands)
	{
		$script .= 'SELECT FROM subjects, aim_flush(matrix);' if ++$step % 3 == 0;
		$script .= "BEGIN; CALL feed($step); SELECT FROM aim_fired(); COMMIT; $command;\n";
		$script .= 'UPDATE aim_campaign SET budget = NULL;' if $command =~ /REINDEX/;
	}
	$script .= 'BEGIN; CALL feed(0); SELECT FROM aim_fired(); COMMIT';
	$node->sql($script);
	$node->agrees("after changes to $name");
	$node->crash;
	$node->agrees('and after a crash');
}

# A partition whose detachment was interrupted feeds nothing.
my $reader = $node->session('BEGIN; SELECT FROM whole');
my $detacher = $node->blocked('virtualxid', 'ALTER TABLE whole DETACH PARTITION low CONCURRENTLY');
$node->sql("SELECT pg_cancel_backend($detacher->{pid})");
$node->await("state = 'idle' FROM pg_stat_activity WHERE pid = $detacher->{pid}");
$reader->quit;
$node->sql(<<~'SQL');
	INSERT INTO low VALUES (1, 1000);
	ALTER TABLE whole DETACH PARTITION low FINALIZE;
	INSERT INTO low VALUES (1, 1000);
	ALTER TABLE whole ATTACH PARTITION low FOR VALUES FROM (1) TO (4);
	CALL feed(1);
	SQL
$node->agrees('after DETACH PARTITION ... FINALIZE');

# A flush goes on from step to step while the server moves the rows that it is replacing.
SKIP:
{
	skip 'this build has no pause points', 2 unless $node->has_pause_points;
	$node->configure('aim.pause_points', 'on');
	$node->configure('aim.flush_batch_size', 2);
	$node->sql('CALL feed(1); CALL feed(2)');

	my $gate = $node->hold('flush between steps');
	$node->configure('aim.flush_interval', '10ms');
	$node->arrival('flush between steps');
	$node->configure('aim.flush_interval', '1d');
	$node->sql(join '; ', 'CALL feed(3)',
		for_each(\@tables, 'VACUUM FULL TARGET', 'ALTER TABLE TARGET SET TABLESPACE far'));
	$gate->quit;
	$node->await("NOT EXISTS (SELECT FROM pg_locks, subjects WHERE locktype = 'object' AND objid = matrix)");
	$node->agrees('after a rewrite in the middle of a flush');
	$node->crash;
	$node->agrees('and after a crash');
}

$node->end_sessions;
done_testing();
