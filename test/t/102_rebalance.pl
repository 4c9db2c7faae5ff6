# Going from two nodes to three and back, under load, and dumping the whole group.
use strict;
use warnings;

use AimGroup;
use PostgreSQL::Test::Utils;
use Test::More;

my $group = AimGroup->launch_group("aim.flush_interval = '200ms'");
my $send = \&AimGroup::send_sql;

$group->create_matrices('{n1,n2}');
$group->sql($send->(1, 2000) . '; CREATE SEQUENCE turn START 100');

# The twins have their profiles claimed first, so both sides take events in the same order.  A reader
# divides by zero if it counts a profile twice, or not at all.
my $load = $group->start_pgbench(<<~'SQL', '--client=2');
	INSERT INTO e SELECT v.* FROM nextval('turn') t, events(t * 50, t * 50 + 49) v;
	SELECT 1 / (count(*) = 199)::int FROM users;
	SELECT 1 / (count(DISTINCT (repo, side)) = 80 AND count(*) = 80)::int FROM repos;
	SQL

sub rebalance
{
	my ($servers) = @_;
	my $before = $group->sql("SELECT array_agg(server ORDER BY shard) FROM aim_shards WHERE matrix = 'users'::regclass");

	$group->await('last_value > ' . $group->sql('SELECT last_value + 3 FROM turn') . ' FROM turn');
	$group->sql("CALL aim_rebalance('users', '$servers'); CALL aim_rebalance('repos', '$servers')");
	return $group->sql("SELECT count(*) FROM aim_shards WHERE matrix = 'users'::regclass AND server <> ('$before'::name[])[shard + 1]");
}

is(rebalance('{n1,n2,n3}'), 2, 'a third node takes two shards of eight');
is($group->placement('users'), 'n1:3 n2:3 n3:2', 'which evens them out');
is(rebalance('{n3,n2,n1}'), 0, 'and then nothing has to move');
is(rebalance('{n1,n2}'), 2, 'they go back');
is(rebalance('{n2,n3}'), 4, 'one node replaces another');
is($group->sql("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'pgbench'"), '2', 'no writer or reader has failed');
$load->kill_kill;
$group->await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'pgbench')");

$group->agrees('no result has changed, and the firings of a node that has left can still be taken');
is($group->node('n1')->sql('SELECT count(*) FROM users; TABLE aim_campaign'), '0', 'it has nothing else');

# A dump of each database, taken while no events flow, and restored in any order
for my $server ($group, $group->nodes)
{
	my $file = $server->basedir . '/dump';

	command_ok([ 'pg_dump', '--format=custom', "--file=$file", $server->connstr('postgres') ], 'dump ' . $server->name);
	$server->sql('CREATE DATABASE restored');
	command_ok([ 'pg_restore', '--exit-on-error', '--jobs=2', '--dbname=' . $server->connstr('restored'), $file ], 'restore it');
}
$group->sql("CALL aim_rebalance('users', '{n1,n2,n3}')");
like($group->complaint($_, 'restored'), qr/ERROR: .*serves another coordinator/, 'the copy is refused')
  for 'SELECT count(*) FROM users', $send->(1, 500);
like($group->complaint("SELECT aim_adopt_nodes('users')", 'restored'), qr/ERROR: .*lacks a shard/, 'and cannot adopt nodes of another time');
$group->sql("ALTER SERVER $_ OPTIONS (SET dbname 'restored')", 'restored') for qw(n1 n2 n3);
$group->sql("SELECT aim_adopt_nodes('users'), aim_adopt_nodes('repos')", 'restored');
$group->sql('DROP TABLE users, repos');
$group->agrees('the restored group has all', 'restored');
$group->sql($send->(1, 3000) . "; CALL aim_rebalance('users', '{n2}'); " . $send->(3001, 4000), 'restored');
$group->agrees('and goes on', 'restored');

my $n1 = $group->node('n1');
$n1->sql('DELETE FROM aim_firing; DROP TABLE repos', 'restored');
$group->sql("CALL aim_rebalance('users', '{n1,n2}')", 'restored');
like($group->complaint("CALL aim_rebalance('users', '{n1}')", 'restored'),
	qr/NOTICE: .*server "n2" still has firings/, 'a node that leaves with firings says so');
$group->sql("CALL aim_rebalance('users', '{n2}')", 'restored');
is($n1->sql("SELECT to_regclass('users'), to_regclass('e')", 'restored'), '|', 'one without keeps nothing');

# A shard arrives after a backfill, and a flush stores it but does not get to trim the log.
my $n2 = $group->node('n2');
$n2->configure('aim.flush_interval', '1d');
$group->sql("CALL aim_rebalance('users', '{n1,n2}')", 'restored');
my $who = $n1->sql('SELECT min(who) FROM users', 'restored');
$group->sql(<<~"SQL", 'restored');
	CREATE TABLE past AS SELECT * FROM events(1, 4000) WHERE who = $who;
	SELECT aim_backfill('users', 'past');
	CALL aim_rebalance('users', '{n2}');
	SQL
is($n2->complaint(<<~'SQL', 'restored'), '', 'that node is sound');
	CREATE TABLE untrimmed AS TABLE users_aim_log;
	SELECT aim_flush('users');
	INSERT INTO users_aim_log TABLE untrimmed;
	SELECT aim_verify('users');
	SQL

# Shards move between nodes whose memory holds a small part of their profiles, but a whole shard.
$_->configure('aim.max_memory', '1MB') for $n1, $n2;
$group->sql(<<~'SQL');
	CREATE TABLE notes (k int) USING aim_stream;
	SELECT aim_create_matrix('wide', 'notes', 'k::text AS name', event_id => 'k', servers => '{n1}', shards => 16);
	SELECT aim_add_attribute('wide', 'note', 'last(repeat(k::text, 2000))', 'lifetime');
	SELECT format('INSERT INTO notes SELECT generate_series(%s, %s)', k, k + 19) FROM generate_series(100, 999, 20) k \gexec
	CALL aim_rebalance('wide', '{n1,n2}');
	SQL
is($group->sql("SELECT count(DISTINCT name), count(*) FROM wide WHERE note = repeat(name, 2000); SELECT FROM aim_verify('wide')"),
	'900|900', 'profiles that are not in memory move too');

# A node does not know its figures while its worker has the matrix locked to empty its memory.
$group->await("profiles = 900 FROM aim_matrix_statistics('wide')");
my $holder = $n2->session('BEGIN; LOCK wide');
is($group->sql("SELECT largest_profile_bytes, events FROM aim_matrix_statistics('wide')"), '|900',
	'a total is not made of the figures of some nodes only');
$holder->quit;

done_testing();
