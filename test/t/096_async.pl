# Each committed event of an asynchronous matrix is applied and fired once, in an order that is allowed:
# beside other writers, open and prepared transactions, faults, crashes and changes of the definition.
use strict;
use warnings;

use AimQueue;
use AimTest;
use PostgreSQL::Test::Utils qw(append_to_file slurp_file);
use Test::More;

my $node = AimTest->launch('main', 'max_prepared_transactions = 80', "aim.flush_interval = '50ms'", 'jit = off');
my $runs = AimTest::seed() * 1000;
my $has_points = $node->has_pause_points;
my $load;

$node->configure('aim.pause_points', 'on') if $has_points;
AimQueue::create($node);

sub start_load
{
	my @options = @_;
	$load = $node->start_pgbench(AimQueue::script(@options), '--client=4', '--rate=300', '--random-seed=' . $runs++);
	return;
}

sub stop_load
{
	$load->kill_kill;
	$node->await("count(*) = 0 FROM pg_stat_activity WHERE application_name = 'pgbench'");
	return;
}

sub await_events
{
	my $count = $node->sql('SELECT coalesce(sum(n), 0) FROM m');
	return $node->await("sum(n) > $count + 50 FROM m");
}

sub commit_prepared
{
	return $node->sql("SELECT format('COMMIT PREPARED %L', gid) FROM pg_prepared_xacts \\gexec");
}

# Writers wait for no one, and no one waits for them.
my @writers = map { $node->session("BEGIN; CALL send($_)") } 1, 2;
$node->sql("BEGIN; CALL send(4); PREPARE TRANSACTION 'early'; CALL send(8)");
$node->await('n = 8 FROM m');
$writers[1]->query_safe('CALL send(16); COMMIT');
$node->await('n = 26 FROM m');
$writers[0]->query_safe('ROLLBACK');
$node->sql("COMMIT PREPARED 'early'; CALL send(1)");
AimQueue::is_right($node, 'transactions are applied as they commit');

# More transactions are open than the queue's cursor tells apart, and they outlast a crash.
$node->sql(join '', map { "BEGIN; CALL send(1); PREPARE TRANSACTION 'many $_'; CALL send(1);" } 1 .. 70);
AimQueue::is_right($node, 'with many prepared transactions');
$node->sql("COMMIT PREPARED 'many 69'; CALL send(1); COMMIT PREPARED 'many 2'; CALL send(1)");
AimQueue::is_right($node, 'of which some commit');
$node->crash;
$node->sql('CALL send(1)');
AimQueue::is_right($node, 'after a crash');
commit_prepared();
AimQueue::is_right($node, 'the rest are applied although no other event comes');

like($node->complaint("BEGIN; CALL send(1); SELECT aim_catch_up('m'); PREPARE TRANSACTION 'late'"),
	qr/cannot PREPARE.*HINT:.*async => true/s, 'a transaction that has applied events cannot be prepared');

# Under load, beside a transaction that stays open, and a session that catches up.
my $open = $node->session('BEGIN; CALL send(3)');
start_load(prepares => 1);
for my $end (('COMMIT', 'ROLLBACK') x 3)
{
	await_events();
	$node->sql("BEGIN; SELECT aim_catch_up('m'); $end");
	await_events();
	like(
		$node->complaint("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM e LIMIT 1; SELECT aim_catch_up('m'); $end"),
		qr/\A\z|could not apply the queued events/, 'under an older snapshot it works, or is to be tried again');
}
$open->query_safe('COMMIT');
await_events();
stop_load();
commit_prepared();
AimQueue::is_right($node, 'under load');

# The queue worker meets a fault at each of its steps, and so does a writer.
for my $point ($has_points ? ('dequeue deleted', 'claim', 'log row', 'firing rows', 'action', 'dequeue applied',
		'before commit', 'job committed') : ())
{
	start_load(prepares => 1);
	for my $action ('cancel', 'terminate', 'crash')
	{
		my $file = $node->data_dir . "/fault of aim queue worker at $point";
		my $offset = -s $node->logfile;

		await_events();
		append_to_file("$file.new", $action);
		rename "$file.new", $file or die "could not make $file: $!";
		$node->wait_for_log($action eq 'crash' ? qr/reinitializing.*ready to accept connections/s : qr/fault at/, $offset);
	}
	stop_load();
	commit_prepared();
	AimQueue::is_right($node, "faults at \"$point\"");
}
if ($has_points)
{
	$node->hold('before publish');
	$node->sql('CALL send(10)');
	$node->kill_and_recover($node->arrival('before publish'));
	AimQueue::is_right($node, 'a crash between commit and publication');

	my $offset = -s $node->logfile;
	$node->complaint("LOAD 'aim'; SET aim.fault_point = 'queue row'; SET aim.fault_action = crash; "
		  . 'SET aim.fault_arrival = 2; CALL send(1000)');
	$node->wait_for_log(qr/reinitializing.*ready to accept connections/s, $offset);
	AimQueue::is_right($node, 'a writer that crashes half way');
}

# The definition changes under load.  While the matrix is synchronous, nothing can be prepared.
start_load();
for my $round (1 .. 3)
{
	for my $change (
		"SELECT aim_alter_matrix('m', 'async', 'false')",
		"SELECT aim_alter_matrix('m', 'async', 'true')",
		"SELECT aim_alter_matrix('m', 'reorder', '1 s')",
		"SELECT aim_add_attribute('m', 'historic$round', 'count(*)', 'lifetime', history => 'e')",
		"CALL aim_add_attribute_concurrently('m', 'concurrent$round', 'count(*)', 'lifetime')",
		"SELECT aim_backfill('m', 'e', keys => 'true')",
		"SELECT aim_alter_matrix('m', 'reorder', NULL)",
		'ALTER TABLE e DROP note, ADD note text DEFAULT 1',
		'REINDEX INDEX CONCURRENTLY m_aim_queue_idx',
		'VACUUM FULL m_aim_queue')
	{
		await_events();
		$node->sql($change);
	}
}
await_events();
stop_load();
AimQueue::is_right($node, 'changes of the definition lose and double nothing');
is($node->sql('SELECT n = ALL (ARRAY[historic1, historic2, historic3, concurrent1, concurrent2, concurrent3]) FROM m'),
	't', 'also not in the new attributes');
is($node->sql("SELECT aim_verify('m'); SELECT skipped_events FROM aim_stat_matrices"), "\n0", 'no event was skipped');

# A synchronous matrix points to this kind when its writers deadlock.
$node->sql("CREATE TABLE f (k int) USING aim_stream; SELECT aim_create_matrix('s', 'f', 'k')");
my $first = $node->session("SET deadlock_timeout = '10ms'; BEGIN; INSERT INTO f VALUES (1)");
$node->blocked('transactionid', "SET deadlock_timeout = '1h'; BEGIN; INSERT INTO f VALUES (2); INSERT INTO f VALUES (1)");
$first->query('INSERT INTO f VALUES (2)');
like(slurp_file($node->logfile), qr/deadlock detected.*HINT:.*async => true/s, 'a deadlock over profiles has a hint');
$node->end_sessions;

done_testing();
