# Killing a node or the coordinator during ingestion, a commit or a move loses and doubles nothing.
use strict;
use warnings;

use AimGroup;
use Test::More;

my $group = AimGroup->launch_group('aim.pause_points = on');
plan skip_all => 'this build has no pause points' unless $group->has_pause_points;
my ($n1, $n2, $n3) = $group->nodes;
my $send = \&AimGroup::send_sql;

$group->create_matrices('{n1,n2}');
$group->sql($send->(1, 500));

# Run a statement on the coordinator until it gets to a point on some server, and crash a server then.
sub interrupt
{
	my ($sql, $where, $point, $victim) = @_;
	my $session = $group->session;
	my $holder = $where->hold($point);

	$session->query_until(qr/started\n/, "\\echo started\n$sql;\n");
	$where->arrival($point);
	$victim->crash;
	if ($victim != $group)
	{
		$where->end_sessions unless $where == $group;
		$holder->quit if $where == $group;
		$session->query('');
		like($session->{stderr}, qr/ERROR/, 'the statement fails') if $point ne 'move committed';
	}
	$_->end_sessions for $group, $where;
	$_->await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE usename = 'feeder')") for $group->nodes;
	return;
}

# Nodes commit in turn, so one of the two has the other committed before it.
my $next = 501;
my $npartial = 0;
for my $point ('apply', 'before commit')
{
	for my $where ($n1, $n2)
	{
		for my $victim ($where, $group)
		{
			my $sql = $send->($next, $next + 299);

			$next += 300;
			interrupt($sql, $where, $point, $victim);
			$npartial += $group->sql('SELECT (SELECT sum(n) FROM users) > (SELECT sum(n) FROM users_twin)') eq 't';
			$group->sql($sql);
			$group->agrees("sending again, after " . $victim->name . " died with " . $where->name . " at \"$point\"");
		}
	}
}
cmp_ok($npartial, '>', 0, 'some of those had committed in part');

# Changes that only some nodes commit, with events that go into their cells
for my $where ($n1, $n2)
{
	my $sql = $send->($next, $next + 299);
	my $name = $where->name;

	$next += 300;
	interrupt(
		"BEGIN; SELECT FROM aim_add_attribute('users', 'lost', 'sum(id)', 'lifetime'); $sql;"
		  . "INSERT INTO aim_campaign (matrix, name, condition) VALUES ('repos', 'lost', 'true'); COMMIT",
		$where, 'before commit', $where);
	$group->sql($sql);
	$group->sql("SELECT aim_add_attribute(m, '$name', 'max(cost)', 'lifetime') FROM unnest('{users,users_twin}'::regclass[]) m");
	$group->sql($send->($next, $next + 99));
	$next += 100;
	$_->crash for $n1, $n2;
	$group->agrees("a node that is ahead is set right before it takes events, after $name died");
}

# An attribute that one node has lost cannot be brought back.
my $nrefused = 0;
for my $where ($n1, $n2)
{
	my $name = $where->name;

	interrupt("BEGIN; SELECT FROM aim_drop_attribute('users', '$name'); " . $send->($next, $next + 99) . '; COMMIT',
		$where, 'before commit', $where);
	$nrefused += $group->complaint($send->($next, $next + 99)) =~ /dropped on this node only.*aim_drop_attribute/s;
	$group->sql("SELECT aim_drop_attribute('users', '$name'), aim_drop_attribute('users_twin', '$name'); " . $send->($next, $next + 99));
	$next += 100;
	$group->agrees("a drop is finished by repeating it, after $name died");
}
is($nrefused, 1, 'until then the node that was ahead refuses events');

# Moves, between two nodes and three
my $has_three = 0;
for my $case (
	[ $group, 'move copied', $group ], [ $group, 'move copied', $n3 ],
	[ $n3, 'before commit', $n3 ], [ $n3, 'before commit', $group ],
	[ $group, 'move committed', $group ], [ $group, 'move committed', $n3 ],
	[ $n1, 'before commit', $n1 ], [ $n1, 'before commit', $group ])
{
	my ($where, $point, $victim) = @$case;
	my $call = "CALL aim_rebalance('users', '" . (($has_three ^= 1) ? '{n1,n2,n3}' : '{n1,n2}') . "')";
	my $what = $victim->name . " died with " . $where->name . " at \"$point\" of a move";

	interrupt($call, $where, $point, $victim);
	$group->sql($send->($next, $next + 99));
	$next += 100;
	$group->agrees("nothing is lost after $what");
	$group->sql($call);
	$group->agrees('nor when it has been run again');
	is($group->placement('users'), $has_three ? 'n1:3 n2:3 n3:2' : 'n1:4 n2:4', 'which finishes it');
}

done_testing();
