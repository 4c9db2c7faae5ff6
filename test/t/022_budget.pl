# Budgets are exact under concurrency and across crashes, and firings reach their consumers once.
use strict;
use warnings;

use AimTest;
use Test::More;

my $seed = AimTest::seed();
my $node = AimTest->launch('main', "aim.flush_interval = '20ms'", 'aim.flush_batch_size = 5');

# The action fails for some events, and "paid" shows which of its calls have lasted.
$node->sql(<<~'SQL');
	CREATE TABLE e (k int, x int DEFAULT 1) USING aim_stream;
	SELECT aim_create_matrix('m', 'e', 'k');
	CREATE TABLE paid (id bigint);
	CREATE FUNCTION pay(f aim_firing) RETURNS void LANGUAGE sql AS
		$$ INSERT INTO public.paid VALUES (f.id / sign((f.event->'x')::numeric)) $$;
	INSERT INTO aim_campaign (matrix, name, condition, once_per, action)
	VALUES ('m', 'plain', 'true', NULL, NULL), ('m', 'once', 'true', 'lifetime', NULL),
		   ('m', 'action', 'true', NULL, 'pay'), ('m', 'once action', 'true', 'lifetime', 'pay');

	CREATE VIEW accounts AS
		SELECT name, budget, value::bigint AS spent, f.*
		FROM aim_campaign, aim_explain(matrix, name, '{"k": 0}'),
			 LATERAL (SELECT count(*) AS rows, count(DISTINCT key) AS keys
					  FROM aim_firing WHERE campaign = name) f
		WHERE kind = 'budget';
	ALTER DATABASE postgres SET client_min_messages = error;
	SQL

sub is_exact
{
	my ($name, $condition) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $payments = AimTest::difference('TABLE paid',
		"SELECT id FROM aim_firing WHERE campaign LIKE '%action'");

	return is($node->sql(<<~"SQL"), '4', $name);
		SELECT count(*) FROM accounts;
		SELECT * FROM accounts
		WHERE spent <> rows OR (name LIKE 'once%' AND keys <> rows) OR NOT ($condition);
		$payments;
		SQL
}

sub allow
{
	my ($more) = @_;
	$node->sql('UPDATE aim_campaign '
		  . "SET budget = (SELECT count(*) + $more FROM aim_firing WHERE campaign = name)");
	return;
}

sub run_pgbench
{
	my ($name, $script, $transactions) = @_;
	$node->pgbench("--no-vacuum --client=4 --transactions=$transactions --random-seed=" . $seed++,
		0, [qr/failed transactions: 0 /], [], $name, { "022_$name" => $script });
	return;
}

# A transaction's first statement takes all its profiles, so none can deadlock.
my $workload = <<~'SQL';
	\set k random(1, 5000)
	\set dice random(0, 5)
	BEGIN;
	INSERT INTO e VALUES (:k, :dice), (:k + 1, 1), (:k + 2, 0);
	SAVEPOINT s;
	INSERT INTO e VALUES (:k, 1), (:k + 2, 1);
	\if :dice <= 1
		ROLLBACK TO s;
	\endif
	\if :dice = 2
		ROLLBACK;
	\else
		COMMIT;
	\endif
	SQL

allow(300);
run_pgbench('writers', $workload, 80);
is_exact('concurrent writers spend just the budget', 'rows = 300');
$node->crash;
$node->sql('INSERT INTO e SELECT generate_series(1, 100)');
is_exact('it stays spent after a crash', 'rows = 300');

allow(1_000_000);
for my $round ([ 'on', 'backend' ], [ 'off', 'worker' ])
{
	my ($synchronous, $victim) = @$round;
	$node->configure('synchronous_commit', $synchronous);

	$node->kill_under_load($victim, 'paid', 1000, $workload, '--client=3', '--random-seed=' . $seed++);
	is_exact("$victim killed under load, synchronous_commit $synchronous", 'rows > 300');
}
allow(20);
$node->sql('INSERT INTO e SELECT generate_series(1, 5000)');
is_exact('what was left can be spent, on profiles without a mark', 'rows = budget');

# Consumers
$node->sql('CREATE TABLE written AS SELECT id FROM aim_firing; CREATE TABLE taken (id bigint)');
run_pgbench('consumers', <<~'SQL', int($node->sql('SELECT count(*) FROM written') / 200) + 10);
	\set dice random(1, 5)
	BEGIN;
	WITH d AS (DELETE FROM aim_firing
			   WHERE id = ANY (ARRAY(SELECT id FROM aim_firing ORDER BY id LIMIT 100 FOR UPDATE SKIP LOCKED))
			   RETURNING id)
	INSERT INTO taken TABLE d;
	\if :dice = 1
		ROLLBACK;
	\else
		COMMIT;
	\endif
	SQL
is($node->sql(AimTest::difference('TABLE taken', 'TABLE written')),
	'', 'concurrent consumers take each firing once');

# From here on, what is stored and what is only logged is the test's choice.
$node->configure('synchronous_commit', 'on');
$node->configure('aim.flush_interval', '1d');
my $flush = "SELECT aim_flush('m')";
my $key = 0;

# The statement also repeats all keys so far, whose marks must hold.
sub two_more
{
	$key += 2;
	return "INSERT INTO e SELECT generate_series(1, $key)";
}

sub survives
{
	my ($name, @statements) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$node->sql($_) for @statements;
	$node->kill_and_recover($node->worker_pid);
	return is_exact($name, "keys = $key");
}

$node->sql('UPDATE aim_campaign SET budget = 1000');
survives('TRUNCATE between firings',
	"BEGIN; INSERT INTO e VALUES (1); TRUNCATE m, aim_firing, paid; @{[ two_more() ]}; COMMIT");
survives('flushed', two_more(), $flush);
survives('flushed and logged', two_more(), $flush, $flush, two_more());
survives('TRUNCATE rolled back', two_more(), 'BEGIN; TRUNCATE m; INSERT INTO e VALUES (1); ROLLBACK');
survives('flushed within the transaction', "BEGIN; @{[ two_more() ]}; $flush; COMMIT");
survives(
	'redefined',
	two_more(),
	"BEGIN; @{[ two_more() ]}; SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime'); "
	  . "@{[ two_more() ]}; COMMIT");
survives(
	'backfilled',
	'CREATE TABLE history AS SELECT 1 AS k, 1 AS x',
	two_more(),
	"BEGIN; @{[ two_more() ]}; SELECT aim_backfill('m', 'history'); COMMIT");

my $session = $node->session('BEGIN; INSERT INTO e SELECT generate_series(101, 200)');
survives('an open transaction, across a flush', two_more(), $flush);

$session = $node->session('BEGIN; INSERT INTO e SELECT generate_series(101, 200)');
$node->sql("SELECT pg_terminate_backend($session->{pid})");
$node->await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = $session->{pid})");
is_exact('a terminated session gives back what it took', "keys = $key");
$node->end_sessions;

# Notifications.  psql prints each after the statement that it arrives with.
$node->sql(<<~'SQL');
	UPDATE aim_campaign SET notify = 'Plain', condition = 'k > 0' WHERE name = 'plain';
	UPDATE aim_campaign SET notify = '"Paid Out"', condition = 'k < 0' WHERE name = 'action';
	SQL

sub heard
{
	my ($sql) = @_;
	my $output = $node->sql(qq{LISTEN plain; LISTEN "Paid Out"; $sql});
	return join ', ', map { s/\AAsynchronous notification (".*") received from.*/$1/r } split /\n/, $output;
}

is(heard("BEGIN; INSERT INTO e VALUES (1), (2); INSERT INTO e VALUES (1); SELECT 'open'; COMMIT"),
	'open, "plain"', 'one notification at commit, without a payload');
is(heard('INSERT INTO e VALUES (-1, 0), (-1, 1), (-2, 1)'), '"Paid Out"', 'one for an action');
is(heard('INSERT INTO e VALUES (-1, 0)'), '', 'none if the action fails');
is(heard('BEGIN; INSERT INTO e VALUES (1), (-1); ROLLBACK'), '', 'none after a rollback');
is(heard('BEGIN; SAVEPOINT s; INSERT INTO e VALUES (1); ROLLBACK TO s; COMMIT'),
	'', 'nor after one to a savepoint');
is(heard("SELECT count(*) FROM aim_backtest('m', 'plain', 'history')"), '1', 'none from a backtest');
allow(0);
is(heard('INSERT INTO e VALUES (1), (-1)'), '', 'none once the budget is spent');

done_testing();
