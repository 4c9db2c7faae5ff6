# An asynchronous matrix whose firings show that each event is applied once, and in which order.
package AimQueue;

use strict;
use warnings;

use AimTest;
use Test::More;

# Each event names its transaction, its place there, and one that had committed before that began.
# The matrix has one profile, so the "n" of a firing is its event's place in the order of application.
sub create
{
	my ($node, $options) = @_;

	$options = defined $options ? ", $options" : '';
	return $node->sql(<<~"SQL");
		CREATE SEQUENCE places;
		CREATE TABLE e (txn xid8 DEFAULT pg_current_xact_id(), place bigint PRIMARY KEY DEFAULT nextval('places'),
						follows xid8, note text, ts timestamptz DEFAULT '2024-03-01');
		SELECT aim_create_matrix('m', 'e', '()', 'ts', follow => 'inserts', async => true $options);
		SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');

		CREATE TABLE acted (place bigint);
		CREATE FUNCTION act(aim_firing) RETURNS void LANGUAGE sql AS
			\$\$ INSERT INTO public.acted VALUES ((\$1.event->'place')::bigint) \$\$;
		INSERT INTO aim_campaign (matrix, name, condition, action)
		VALUES ('m', 'each', 'n > 0', NULL), ('m', 'tenth', 'event.place % 10 = 0', 'act');

		CREATE PROCEDURE send(count int) LANGUAGE sql AS \$\$
			INSERT INTO e (follows)
			SELECT (SELECT txn FROM e WHERE txn <> pg_current_xact_id()
					AND pg_visible_in_snapshot(txn, coalesce(nullif(current_setting('test.begun', true), '')::pg_snapshot,
															 pg_current_snapshot()))
					ORDER BY place DESC LIMIT 1)
			FROM generate_series(1, count)
		\$\$;

		CREATE VIEW applied AS
			SELECT (event->>'txn')::xid8 AS txn, (event->'place')::bigint AS place, (event->>'follows')::xid8 AS follows,
				   (attributes->'n')::bigint AS n
			FROM aim_firing WHERE campaign = 'each';
		CREATE VIEW faults AS
			WITH applied AS MATERIALIZED (TABLE applied),
				 spans AS (SELECT txn, max(n) AS last FROM applied GROUP BY txn)
			SELECT 'not fired: ' || place FROM (SELECT place FROM e EXCEPT ALL SELECT place FROM applied) d
			UNION ALL SELECT 'fired too often: ' || place FROM (SELECT place FROM applied EXCEPT ALL SELECT place FROM e) d
			UNION ALL SELECT 'wrong actions: ' || place FROM acted FULL JOIN (SELECT place, 1 AS one FROM e WHERE place % 10 = 0) e
					  USING (place) GROUP BY place HAVING count(acted) <> 1 OR count(one) <> 1
			UNION ALL SELECT 'wrong count' WHERE coalesce((SELECT n FROM m), 0) <> (SELECT count(*) FROM e)
					  OR (SELECT count(DISTINCT n) <> count(*) FROM applied)
			UNION ALL SELECT 'out of order in its transaction: ' || place
					  FROM (SELECT place, n < lag(n) OVER (PARTITION BY txn ORDER BY place) AS is_early FROM applied) a
					  WHERE is_early
			UNION ALL SELECT 'before an earlier transaction: ' || place
					  FROM applied JOIN spans ON spans.txn = follows WHERE n < last;
		SQL
}

sub await_empty
{
	my ($node, $database) = @_;
	return $node->await('sum(queued_events) = 0 FROM aim_stat_matrices', $database);
}

# Wait for the worker, and check its work.
sub is_right
{
	my ($node, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	await_empty($node, $database);
	return is($node->sql('TABLE faults LIMIT 10', $database), '', $name);
}

# A pgbench script: transactions of several statements, which commit, roll back or are prepared.
sub script
{
	my (%with) = @_;
	my $prepares = $with{prepares} ? 3 : 0;

	return <<~"PGBENCH";
		\\set fate random(1, 10)
		\\set count random(1, 3) * random(1, 3) * random(1, 3)
		\\set id random(1, 1000000000000)
		BEGIN;
		SELECT set_config('test.begun', pg_current_snapshot()::text, true);
		CALL send(:count);
		SAVEPOINT s;
		CALL send(2);
		\\if :id % 3 = 0
		ROLLBACK TO s;
		\\endif
		CALL send(1);
		\\if :fate <= $prepares
		PREPARE TRANSACTION 'p:id';
		\\if :fate = 1
		ROLLBACK PREPARED 'p:id';
		\\else
		COMMIT PREPARED 'p:id';
		\\endif
		\\elif :fate = 10
		ROLLBACK;
		\\else
		COMMIT;
		\\endif
		PGBENCH
}

1;
