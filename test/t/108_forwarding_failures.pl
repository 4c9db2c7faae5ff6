# With kill -9 of any server at each step of forwarding, fetching firings and moving a shard, and
# with nothing sent again, no event or firing is lost or doubled.
use strict;
use warnings;

use AimAsyncGroup;
use Test::More;

my $group = AimAsyncGroup->launch_group('aim.pause_points = on');
plan skip_all => 'this build has no pause points' unless $group->has_pause_points;
my ($n1, $n2, $n3) = $group->nodes;

$group->create_matrices('{n1,n2}');
$group->feed(500);
$group->settles('at first');

# Stop the processes of a server at a point.  At "committed" they have committed, and wait for a
# standby that does not exist before they say so.  Returns functions that await one and that release all.
sub stop_at
{
	my ($where, $point) = @_;

	if ($point eq 'committed')
	{
		$where->configure('synchronous_standby_names', 'nobody');
		return (sub { $where->await("count(*) > 0 FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND usename = 'feeder'") },
			sub { $where->configure('synchronous_standby_names', '') });
	}
	$where->hold($point);
	return (sub { $where->arrival($point) }, sub { $where->end_sessions });
}

sub interrupt
{
	my ($where, $point, $victim, $start) = @_;
	my ($await, $release) = stop_at($where, $point);

	$start->();
	$await->();
	$victim->kill_and_recover($victim->sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"));
	$release->();
	return $victim->name . ' killed with ' . $where->name . " at \"$point\"";
}

for my $case ([ $n1, 'batch made' ], [ $group, 'exchange sent' ], [ $group, 'exchange delivered' ], [ $n1, 'committed' ],
	[ $n1, 'dequeue applied' ])
{
	for my $victim ($group, $n1)
	{
		$group->settles(interrupt(@$case, $victim, sub { $group->feed(100) }));
	}
}

# Here the batch has firings.  They are made before the stop is set, while the coordinator cannot ask.
for my $case ([ $n1, 'batch made' ], [ $group, 'exchange delivered' ], [ $n1, 'committed' ])
{
	for my $victim ($group, $n1)
	{
		my $applier = $n1->hold('dequeue deleted');

		$group->feed(100);
		$n1->arrival('dequeue deleted');
		my $lock = $group->session('BEGIN; LOCK e, hops');
		$applier->quit;
		$n1->await('count(*) > 0 FROM users_aim_queue WHERE subqueue = 1');
		$group->settles('fetching: ' . interrupt(@$case, $victim, sub { $lock->quit }));
	}
}

# Moves, between two nodes and three, and catching up in a session
my $has_three = 0;
for my $case (
	[ $group, 'exchange delivered', $group ], [ $group, 'move copied', $n1 ], [ $n3, 'before commit', $group ],
	[ $n3, 'before commit', $n3 ], [ $group, 'move committed', $group ], [ $n1, 'before commit', $n1 ])
{
	my $call = "CALL aim_rebalance('users', '" . (($has_three ^= 1) ? '{n1,n2,n3}' : '{n1,n2}') . "')";
	my $what = interrupt(@$case, sub {
		$group->feed(100);
		$group->session->query_until(qr/started\n/, "\\echo started\n$call;\n");
	});

	$group->end_sessions;
	$group->feed(100);
	$group->settles("a move: $what");
	$group->await("count(*) = 0 FROM pg_stat_activity WHERE query ~ '^CALL'");
	$group->sql($call);
}
$group->agrees('after the last move');

# A shard moves with events that its node has queued but not applied.
my $applier = $n1->hold('dequeue deleted');
$group->feed(300);
my $worker = $n1->arrival('dequeue deleted');
my $mover = $group->session;
$mover->query_until(qr/started\n/, "\\echo started\nCALL aim_rebalance('users', '{n1,n2,n3}');\n");
$n1->await("count(*) > 0 FROM pg_stat_activity WHERE usename = 'feeder' AND wait_event = 'object'");
$n1->sql("SELECT pg_cancel_backend($worker)");
$n1->await("count(*) > 0 FROM pg_stat_activity WHERE usename = 'feeder' AND wait_event = 'advisory'");
$applier->quit;
AimTest::outcome($mover);
$group->agrees('a move takes along the events that it has applied');
$group->sql("CALL aim_rebalance('users', '{n1,n2}')");

# A node that is down or stalled
my $others_current = <<~'SQL';
	(SELECT count(*) > 0 AND bool_and(server = 'n1') FROM users_aim_queue JOIN aim_describe_shards('users', false) ON shard = subqueue)
	SQL
$n1->stop('immediate');
$group->feed(200);
$group->await($others_current);
like($group->complaint("SELECT aim_catch_up('users')"), qr/could not connect to server "n1"/, 'catching up names a node that is down');
is($group->sql("SET client_min_messages = error; SELECT queued_events > 0, queue_lag > '0' FROM aim_stat_matrices WHERE matrix = 'users'::regclass"),
	't|t', 'its events wait, and those of the other go on');
$n1->start;
$group->settles('it catches up by itself');

my ($await, $release) = stop_at($n1, 'batch made');
$group->feed(200);
$await->();
$group->feed(200);
$group->await($others_current);
$release->();
$group->settles('so does one that has stalled, and it too holds up no other');

# A node comes back from a backup.
$n1->stop;
$n1->backup_fs_cold('earlier');
$n1->start;
$group->feed(100);
$group->agrees('after a backup');
my $reader = $group->session('SELECT count(*) FROM users');
$n1->stop;
my $earlier = bless PostgreSQL::Test::Cluster->new('earlier', port => $n1->port), 'AimTest';
$earlier->init_from_backup($n1, 'earlier');
my $offset = -s $group->logfile;
$earlier->start;

my $lost = qr/server "n1" has lost events of matrix "users"/;
$group->feed(100);
like($group->complaint($_), $lost, "a node that lacks batches fails $_") for "SELECT aim_catch_up('users')", 'TABLE users';
$group->wait_for_log($lost, $offset);
$reader->query('TABLE users');
like($reader->{stderr}, $lost, 'also in a session that had read it before');
like($group->complaint("SELECT aim_adopt_nodes('users'), aim_adopt_nodes('repos')"), qr/WARNING: +$lost/, 'it can be adopted');
is($group->sql("SELECT FROM aim_backfill('users', 'e'); "
		  . AimTest::difference('SELECT who, n, spent FROM users', 'SELECT who, n, spent FROM users_twin')),
	'', 'and a backfill then mends the profiles');

done_testing();
