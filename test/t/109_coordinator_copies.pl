# A node serves one coordinator.  A copy of that is refused until it adopts the nodes, and a promoted
# standby is not.
use strict;
use warnings;

use AimAsyncGroup;
use AimClock;
use PostgreSQL::Test::Utils qw(command_ok);
use Test::More;

my $group = AimAsyncGroup->launch_group('wal_keep_size = 1GB');
my ($n1) = $group->nodes;
my $refused = qr/ERROR: +this node serves another coordinator.*HINT: +.*aim_adopt_nodes/s;
my $adopt = "SELECT aim_adopt_nodes(matrix) FROM aim_matrices WHERE servers IS NOT NULL";

$group->create_matrices('{n1,n2,n3}');
$group->sql("CREATE TABLE s (k int) USING aim_stream; SELECT aim_create_matrix('plain', 's', 'k', event_id => 'k', servers => '{n1}')");
$group->feed(500);
$group->agrees('at first');

sub is_refused
{
	my ($copy, $database, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	my @accepted = grep { $copy->complaint($_, $database) !~ $refused } 'INSERT INTO s VALUES (1)', 'TABLE users',
	  'TRUNCATE users', 'DELETE FROM plain', "SELECT aim_catch_up('users')", "SELECT aim_drop_attribute('users', 'tags')",
	  "SELECT aim_forget('plain', '{\"k\": 1}')", "CALL aim_rebalance('users', '{n1}')",
	  "UPDATE aim_campaign SET mode = 'off' WHERE matrix = 'repos'::regclass";
	return is("@accepted", '', "$name is refused");
}

sub server_from_backup
{
	my ($name, %options) = @_;
	my $server = bless PostgreSQL::Test::Cluster->new($name), 'AimAsyncGroup';

	$server->init_from_backup($group, 'base', %options);
	return $server;
}

# A dump
my $dump = $group->basedir . '/dump';
command_ok([ 'pg_dump', '--format=custom', "--file=$dump", $group->connstr('postgres') ], 'dump');
$group->sql('CREATE DATABASE restored');
command_ok([ 'pg_restore', '--exit-on-error', '--dbname=' . $group->connstr('restored'), $dump ], 'restore');
$group->feed(100, 'restored');
is_refused($group, 'restored', 'a restored dump');

# Without aim_catch_up(), which would make a batch that the dump does not know of.
$group->AimGroup::agrees('its events reach no node');

is($group->complaint($adopt, 'restored'), '', 'it adopts the nodes');
$group->settles('and its events then reach them', 'restored');
is_refused($group, 'postgres', 'the original');
like($group->complaint('DROP TABLE plain'), qr/NOTICE: +server "n1" keeps its share/, 'which can only drop its own side');
is($group->sql('INSERT INTO s VALUES (1); SELECT count(*) FROM plain', 'restored'), '1', 'and leaves the share');

# The original takes them back.
like($group->complaint("BEGIN; SELECT aim_adopt_nodes('users'); ROLLBACK"), qr/WARNING: +server "n\d" is ahead of this database/,
	'the original has missed the batches of the copy');
$group->sql("SELECT aim_create_matrix('other', 's', 'k', event_id => 'k', servers => '{n2}'); ALTER TABLE other RENAME TO plain");
$group->sql($adopt);
$group->sql('DROP DATABASE restored WITH (FORCE)');
$group->sql("SELECT aim_catch_up('users'); SELECT aim_catch_up('repos')");
$group->sql("TRUNCATE e, users, repos, users_twin, repos_twin, aim_firing, aim_withheld");
$group->feed(500);
$group->agrees('the original can adopt them again');

# Physical copies
$group->backup('base');
my $clone = server_from_backup('clone');
$clone->start;
is_refused($clone, 'postgres', 'a base backup');
$clone->stop;

my $recovered = server_from_backup('recovered', has_streaming => 1);
$recovered->append_conf('postgresql.conf', "recovery_target = immediate\nrecovery_target_action = promote");
$recovered->start;
$recovered->await('NOT pg_is_in_recovery()');
is_refused($recovered, 'postgres', 'a point-in-time recovery');
$recovered->stop;

# The standby gets some events, but not that they were forwarded or that their firings were fetched.
# The rows that those emit are kept from the nodes, as synchronous replication would keep them.
my $standby = server_from_backup('standby', has_streaming => 1);
$standby->start;
is($standby->sql('SELECT count(*) FROM users'), $group->sql('SELECT count(*) FROM users_twin'), 'a standby can read');

my $lock = $group->session('BEGIN; LOCK hops');
my $node_lock = $n1->session('BEGIN; LOCK users');
$group->feed(100) for 1 .. 3;
$group->wait_for_catchup($standby);
$standby->stop;
$_->session('BEGIN; LOCK repos') for $group->nodes;
$_->quit for $lock, $node_lock;
$group->sql("SELECT aim_catch_up('users')");
$group->stop;
$_->end_sessions for $group->nodes;

$standby->start;
isnt($standby->sql('SELECT count(*) FROM users_aim_queue'), '0', 'the standby is behind its nodes');
$standby->promote;
$standby->feed(100);
$standby->settles('it takes over when it is promoted, and nothing is lost or doubled');
$standby->sql('INSERT INTO s VALUES (2)');

$group->start;
is_refused($group, 'postgres', 'the old primary');

# A node repeats its batches only for some minutes.  Here it is a database of the coordinator's server.
SKIP:
{
	skip 'there is no libfaketime', 4 unless AimClock::is_available();
	my $server = AimClock->launch('clock');
	my $events = "INSERT INTO s VALUES (1); SELECT FROM aim_catch_up('m'); SELECT n FROM m";

	$server->create_node_databases('node');
	$server->sql(<<~"SQL");
		CREATE TABLE s (k int) USING aim_stream;
		SELECT aim_add_attribute(aim_create_matrix('m', 's', 'k', async => true, servers => '{node}'), 'n', 'count(*)', 'lifetime');
		\\connect node
		CREATE DATABASE older TEMPLATE postgres;
		SQL
	$server->sql($events) for 1 .. 2;
	$server->shift_clock(400);
	$server->await('count(*) = 1 FROM m_aim_queue', 'node');
	is($server->sql($events), '3', 'it forgets old batches, but not their count');

	like($server->complaint('TABLE m', 'older'), $refused, 'a copy of the database is refused');
	like($server->complaint($adopt, 'older'), qr/WARNING: +server "node" is ahead of this database/, 'one that is too old is warned');
	is($server->sql($events, 'older'), '4', 'and goes on');
}

done_testing();
