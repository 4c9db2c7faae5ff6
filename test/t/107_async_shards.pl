# Asynchronous matrices on nodes equal local ones, beside the other features.
use strict;
use warnings;

use AimAsyncGroup;
use Test::More;

my $group = AimAsyncGroup->launch_group('max_prepared_transactions = 1', "TimeZone = 'UTC'");
my ($n1, $n2, $n3) = $group->nodes;

$group->create_matrices('{n1,n2,n3}');
$group->feed($_) for 3000, 1, 1, 50;
$group->settles('two matrices that are chained by emit');
is($group->sql('SELECT count(*) FROM node_firing'), '0', 'no firing stays on a node');
is($group->sql("SELECT count(DISTINCT (events, skipped_events, queued_events, queue_lag)), min(skipped_events) > 0 "
		  . "FROM aim_stat_matrices WHERE matrix::text ~ 'users'"), '1|t', 'the statistics are those of the twin');

$group->sql('BEGIN; INSERT INTO e SELECT * FROM events(-99, -1); ROLLBACK');
$group->sql("BEGIN; INSERT INTO hops VALUES ('r1', 1, '2024-03-30'); PREPARE TRANSACTION 'x'");
$group->feed(100);
$group->await('NOT EXISTS (SELECT mismatches())');
$group->sql("COMMIT PREPARED 'x'; INSERT INTO hops_twin VALUES ('r1', 1, '2024-03-30')");
$group->settles('a prepared transaction holds nothing up, and counts once it commits');

like($group->complaint("BEGIN; INSERT INTO hops VALUES ('r1', 1, '2024-03-30'); SELECT aim_catch_up('repos'); COMMIT; "
		  . "INSERT INTO hops_twin VALUES ('r1', 1, '2024-03-30')"),
	qr/NOTICE: +cannot apply the events that this transaction has queued/, 'catching up leaves uncommitted events');
like($group->complaint("BEGIN; INSERT INTO e SELECT * FROM events(-9, -1); SELECT aim_backfill('users', 'e')"),
	qr/ERROR: +cannot apply the events that this transaction has queued/, 'and a history refuses them');

# Each change meets events that are still on their way.
for my $change (
	"SELECT aim_add_attribute(matrix, 'top', 'max(id)', 'lifetime', history => 'e') FROM aim_matrices WHERE key = 'who'",
	'ALTER TABLE e RENAME cost TO price; ALTER TABLE e RENAME price TO cost',
	"BEGIN; ALTER TABLE hops RENAME TO jumps; SELECT aim_catch_up('users'); ALTER TABLE jumps RENAME TO hops; COMMIT",
	"SELECT aim_forget(matrix, '{\"who\": 7}') FROM aim_matrices WHERE key = 'who'",
	"CALL aim_rebalance('users', '{n1}')", "CALL aim_rebalance('users', '{n1,n2,n3}')")
{
	$group->feed(300);
	$group->sql($change);
	$group->feed(20);
	$group->agrees($change);
}
is($group->sql("SELECT count(*) FROM aim_firing WHERE key = '{\"who\": 7}' AND (event->'id')::int < 3000"),
	'0', 'a key that is forgotten has no firings');

# The receipts on the nodes lose a forgotten key's firings, and no others.
$group->sql(<<~'SQL');
	CREATE TABLE signups (email text) USING aim_stream;
	SELECT aim_create_matrix('people', 'signups', 'email', async => true, servers => '{n1}');
	INSERT INTO aim_campaign (matrix, name, condition, notify) VALUES ('people', 'welcome', 'true', 'welcome');
	INSERT INTO signups VALUES ('ann@example.com'), ('bob@example.com');
	SELECT aim_catch_up('people');
	SELECT aim_forget('people', '{"email": "ann@example.com"}');
	SQL
is($n1->sql("SELECT name FROM unnest('{ann\@,bob\@}'::text[]) name, people_aim_queue WHERE position(name::bytea IN body) > 0"),
	'bob@', 'not even in the receipts of its node');
$group->sql("INSERT INTO signups VALUES ('cy'); SELECT aim_catch_up('people'); DROP TABLE people, signups");

# The rest has a matrix of its own.
$group->sql(<<~'SQL');
	CREATE TABLE s (unused int, k int, x int, ts timestamptz DEFAULT now()) USING aim_stream;
	CREATE TABLE sent (k int CHECK (k <> 13), note text);
	SELECT aim_create_matrix('m', 's', 'k', 'ts', async => true, servers => '{n1,n2}', shards => 4);
	SELECT aim_add_attribute('m', 'xs', 'array_agg(x)', 'tumbling 100 events');
	SQL

sub campaign
{
	my ($columns, $values) = @_;
	return $group->sql("DELETE FROM aim_campaign WHERE matrix = 'm'::regclass; TRUNCATE m, sent, aim_firing; "
		  . "INSERT INTO aim_campaign (matrix, name, $columns) VALUES ('m', 'c', $values)");
}

campaign('condition, keep_firings, notify, emit_to, emit', "'true', false, 'news', 'sent', 'k, xs::text AS note'");
my $listener = $group->session('LISTEN news');
$group->sql('INSERT INTO s (k, x) SELECT generate_series(1, 40), 5');
$group->await('count(*) = 39 FROM sent');
like($listener->query_safe('SELECT'), qr/notification "news"/, 'a firing that is not kept notifies on the coordinator');
is($group->sql("SELECT firings, errors, last_error ~ 'sent_k_check' FROM aim_stat_campaigns WHERE campaign = 'c'"),
	'40|1|t', 'a row that cannot be emitted is counted');
ok($group->log_contains(qr/could not emit a row of campaign "c".*\n.*Its values are '13', '\{5\}'/), 'and logged');

campaign('condition, check_every, emit_to, emit', "'true', '1 day', 'sent', 'k'");
$group->sql("INSERT INTO s (k) VALUES (1), (2), (3); SELECT aim_catch_up('m')");
is($group->sql("BEGIN; SELECT count(*) FROM aim_check('m'); SELECT count(*) FROM aim_fired(); SELECT count(*) FROM sent; COMMIT"),
	"3\n3\n3", 'aim_check() brings its firings and rows');

campaign('condition, emit_to, emit', "'true', 'sent', 'k'");
for my $change ("UPDATE aim_campaign SET emit = 'k, 1::text AS note'", 'DELETE FROM aim_campaign')
{
	my $writers = $group->start_pgbench('INSERT INTO s (k) VALUES (1), (2), (3)');
	my $goal = $group->sql('SELECT count(*) + 300 FROM sent');

	$group->await("count(*) > $goal FROM sent");
	$group->sql("$change WHERE name = 'c'");
	$writers->kill_kill;
	$group->await("count(*) = 0 FROM pg_stat_activity WHERE application_name = 'pgbench'");
	is($group->sql("SELECT FROM aim_catch_up('m'); SELECT (SELECT count(*) FROM sent) - count(*) FROM aim_firing"),
		'0', "each firing has its row, across $change");
}

# The worker waits for the lock of a command that gives the target's names to others.
for my $case (
	[ 'ALTER TABLE sent RENAME k TO c; ALTER TABLE sent RENAME note TO k', 'c FROM sent', 'ALTER TABLE sent RENAME k TO note; ALTER TABLE sent RENAME c TO k' ],
	[ 'ALTER TABLE sent RENAME TO kept; CREATE TABLE sent (LIKE kept)', 'k FROM kept', 'DROP TABLE sent; ALTER TABLE kept RENAME TO sent' ])
{
	my ($change, $query, $undo) = @$case;

	campaign('condition, emit_to, emit', "'true', 'sent', 'k'");
	my $renamer = $group->session('BEGIN; LOCK sent');
	$group->sql('INSERT INTO s (k) VALUES (5)');
	$group->await("count(*) > 0 FROM pg_locks WHERE relation = 'sent'::regclass AND NOT granted");
	$renamer->query_safe("$change; COMMIT");
	$renamer->quit;
	is($group->sql("SELECT FROM aim_catch_up('m'); SELECT $query"), '5', "a row follows $change");
	$group->sql($undo);
}

# Each waits for the other, and neither is in a deadlock.
{
	my $updates = $group->start_pgbench("UPDATE aim_campaign SET priority = priority + 1 WHERE name = 'c'");

	$group->await("priority > 0 FROM aim_campaign WHERE name = 'c'");
	is($group->complaint("CALL aim_rebalance('m', '$_')"), '', "a rebalance to $_ beside changes of a campaign") for '{n1}', '{n1,n2}';
	$updates->kill_kill;
	$group->await("count(*) = 0 FROM pg_stat_activity WHERE application_name = 'pgbench'");
	ok(!$group->log_contains(qr/deadlock detected/), 'which go on too');
}

$group->sql('CREATE VIEW over_m AS SELECT k FROM m');
like($group->complaint("INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'd', 'EXISTS (SELECT FROM $_)')"),
	qr/a subquery that reads "\w+" is not supported on a distributed matrix/, "a subquery cannot read $_")
  for qw(m users over_m s);
$group->sql('DROP VIEW over_m');

campaign('condition, emit_to, emit', "'true', 's', 'k + 1 AS k, 1 AS x'");
$group->sql('INSERT INTO s (k, x) VALUES (1, 1)');
$group->await("last_error ~ 'chained more than' FROM aim_stat_campaigns WHERE campaign = 'c'");
is($group->sql('SELECT max(k) FROM m'), '17', 'a chain across nodes ends at its limit');

campaign('condition', "'true'");
$group->sql('INSERT INTO s (k, x) SELECT i % 8, i FROM generate_series(1, 100) i') for 1 .. 5;
$group->sql("SELECT aim_reset('m')");
is($group->sql("SELECT FROM aim_catch_up('m'); SELECT count(*) FROM m; SELECT count(*) FROM aim_firing"),
	"0\n0", 'aim_reset takes events and firings, however far they have come');

campaign('condition', "'false'");
$group->sql("SELECT aim_alter_matrix('m', 'reorder', '1 hour')");
$group->sql("INSERT INTO s (k, x, ts) SELECT k, $_, now() - $_ * interval '-1 s' - interval '1 minute' FROM generate_series(1, 8) k")
  for 30, 10, 20;
is($group->sql("SELECT count(*) FROM m; SELECT queued_events FROM aim_stat_matrices WHERE matrix = 'm'::regclass"),
	"0\n24", 'reorder holds events');
$group->sql("SELECT aim_forget('m', '{\"k\": 1}'); ALTER TABLE s DROP unused");
is($group->sql("SELECT FROM aim_catch_up('m'); SELECT count(*), count(DISTINCT xs), min(xs) FROM m"),
	'7|1|{10,20,30}', 'which outlast a dropped column, and are applied in order');
$group->sql(<<~'SQL');
	INSERT INTO s (k, x) VALUES (9, 0);
	SELECT aim_add_attribute('m', 'safe', 'sum(x + 1)', 'lifetime');
	SQL
is($group->sql("SELECT queued_events FROM aim_stat_matrices WHERE matrix = 'm'::regclass"), '1', 'a new attribute leaves them held');
$group->sql("SELECT aim_add_attribute('m', 'risky', 'sum(1 / x)', 'lifetime'); SELECT aim_catch_up('m')");
is($group->sql('SELECT xs, safe FROM m WHERE k = 9'), '{0}|1', 'and one that would fail for an event comes after that');
$group->sql("SELECT aim_drop_attribute('m', 'safe'); SELECT aim_drop_attribute('m', 'risky')");
$group->sql("SELECT aim_alter_matrix('m', 'reorder', NULL)");

# A node is down when the payment comes, and until after the limit.
campaign('pattern', q{$$PATTERN (placed -> NOT paid) WITHIN '2 s' DEFINE placed AS event.x = 1, paid AS event.x = 2$$});
$group->sql("BEGIN; INSERT INTO s (k, x) SELECT generate_series(1, 8), 1; CREATE TABLE began AS SELECT now(); COMMIT; SELECT aim_catch_up('m')");
$n1->stop;
$group->sql("INSERT INTO s SELECT generate_series(1, 6), 2, now + interval '1 ms' FROM began");
$group->await("clock_timestamp() > now + interval '2 s' FROM began");
my $holder = $group->session('BEGIN; LOCK s');
$n1->start;
is($n1->sql("SELECT count(*) FROM aim_check('m')"), '0', 'a node finds no absence before it has heard from its coordinator');
$holder->quit;
$group->await("count(*) >= 2 FROM aim_firing");
is($group->sql("SELECT FROM aim_catch_up('m'); SELECT FROM aim_check('m'); SELECT array_agg(key->'k' ORDER BY key) FROM aim_firing"),
	'{7,8}', 'and then only the true ones');

# From synchronous to asynchronous
$group->sql(<<~'SQL');
	SELECT aim_add_attribute(aim_create_matrix('plain', 's', 'k', event_id => 'x', servers => '{n3}'), 'n', 'count(*)', 'lifetime');
	INSERT INTO s (k, x) VALUES (1, 1);
	SQL
like($group->complaint("INSERT INTO aim_campaign (matrix, name, condition, emit_to, emit) VALUES ('plain', 'c', 'true', 'sent', 'k')"),
	qr/emit without async => true is not supported on a distributed matrix/, 'a synchronous matrix cannot emit');
like($group->complaint("SELECT aim_decide('s', '{\"x\": 1}')"), qr/no matrix has taken/, 'nor decide on a NULL key');
is($group->sql("SELECT fired, repeated FROM aim_decide('s', '{\"k\": 1, \"x\": 1}')"), '{}|t', 'but it can decide');
$group->sql(<<~'SQL');
	INSERT INTO aim_campaign (matrix, name, condition, mode) VALUES ('plain', 'live', 'k = 2', 'live'), ('plain', 'shadow', 'k = 2', 'shadow');
	INSERT INTO s (k, x) SELECT 2, generate_series(1, 1500);
	SQL
my $waiting = <<~'SQL';
	SELECT count(*), md5(string_agg((campaign, version, key, extract(epoch FROM fired_at), event, reason)::text, '' ORDER BY reason, id))
	FROM (SELECT *, NULL AS reason FROM aim_firing UNION ALL TABLE aim_withheld) f WHERE matrix = 'plain'::regclass
	SQL
my $on_node = $n3->sql($waiting);
like($on_node, qr/^3000[|]/, 'its firings wait on the node');
$group->sql("SELECT aim_alter_matrix('plain', 'async', 'true'); INSERT INTO s (k, x) VALUES (1, 1), (1, 2); SELECT aim_catch_up('plain')");
is($group->sql('SELECT n FROM plain WHERE k = 1'), '2', 'it can become asynchronous');
is($group->sql($waiting), $on_node, 'which brings those firings to the coordinator');
is($n3->sql($waiting), '0|', 'and leaves none behind');
like($group->complaint("SELECT aim_alter_matrix('plain', 'async', 'false')"), qr/switching async off is not supported/, 'but not go back');

# Wait until the queue workers have schedules for so many nodes, by the memory that those take.
sub await_schedules
{
	my ($wanted, $name) = @_;
	my $deadline = time + $PostgreSQL::Test::Utils::timeout_default;
	my $count;

	do
	{
		my $offset = -s $group->logfile;
		my $pid = $group->sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'aim queue worker' ORDER BY backend_start LIMIT 1");

		$group->sql("SELECT pg_log_backend_memory_contexts($pid)");
		$group->wait_for_log(qr/Grand total/, $offset);
		$count = () = PostgreSQL::Test::Utils::slurp_file($group->logfile, $offset) =~ /aim node schedule/g;
	} until $count == $wanted || time > $deadline;
	return is($count, $wanted, $name);
}
my $nodes = 'SELECT count(*) FROM aim_node';
$group->sql("CALL aim_rebalance('plain', '{n2,n3}')");
await_schedules($group->sql($nodes), 'a worker has a schedule for each node of each matrix');
$group->sql("CALL aim_rebalance('plain', '{n3}')");
await_schedules($group->sql($nodes), 'and frees that of a node that is removed');
$group->sql('DROP TABLE plain');
await_schedules($group->sql($nodes), 'or of a matrix that is dropped');

$group->sql('DROP TABLE m');
is($_->sql("SELECT count(*) FROM pg_class WHERE relname ~ '^(m|plain)(_|\$)'"), '0', 'a drop leaves nothing on ' . $_->name)
  for $group->nodes;

done_testing();
