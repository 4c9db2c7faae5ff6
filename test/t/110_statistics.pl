# The statistics views answer a monitor whatever is locked, down or in recovery.
use strict;
use warnings;

use AimGroup;
use Test::More;

my $group = AimGroup->launch_group;
my ($n1, $n2) = $group->nodes;

# Only the owner of the matrix has a user mapping.
$group->sql(<<~'SQL');
	CREATE ROLE watcher IN ROLE pg_monitor;
	CREATE ROLE tester;
	SELECT format('CREATE USER MAPPING FOR CURRENT_USER SERVER %I OPTIONS (%s); DROP USER MAPPING FOR PUBLIC SERVER %1$I',
				  srvname, string_agg(format('%I %L', option_name, option_value), ', '))
	FROM pg_user_mappings, pg_options_to_table(umoptions) GROUP BY srvname \gexec
	CREATE TABLE e (k int, x int, id uuid DEFAULT gen_random_uuid()) USING aim_stream;
	SELECT aim_create_matrix('m', 'e', 'k'), aim_create_matrix('queued', 'e', 'k', async => true),
		   aim_create_matrix('spread', 'e', 'k', event_id => 'id', servers => '{n1, n2}', shards => 4);
	SELECT aim_add_attribute(matrix, 'n', 'count(*)', 'lifetime') FROM aim_matrices;
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	SELECT matrix, 'c', '1 / event.x = n', 'lifetime' FROM aim_matrices;
	INSERT INTO e SELECT k, (k <= 30)::int FROM generate_series(1, 40) k;
	SELECT aim_catch_up('queued');
	SQL

# With the timeout, a wait for a lock would be an error, also on a node.
my $become = 'SET ROLE watcher; SET lock_timeout = 10000; SET client_min_messages = error';

sub views_sql
{
	my ($matrix) = @_;
	return <<~"SQL";
		SELECT profiles, events, queued_events, waiting_firings, oldest_firing_at <= now(), unreachable_nodes
		FROM aim_stat_matrices WHERE matrix = '$matrix'::regclass;
		SELECT campaign, firings, errors, last_error, unreachable_nodes
		FROM aim_stat_campaigns WHERE matrix = '$matrix'::regclass;
		SQL
}

sub watch
{
	my ($server, $matrix) = @_;
	return $server->sql("$become; " . views_sql($matrix)) =~ s/\n/ /gr;
}

my $whole = '40|40|0|30|t|0 c|30|10||0';
is(watch($group, $_), $whole, "a monitor sees all of $_, but for the error") for qw(m queued spread);

for my $case (
	[ 'LOCK m', 'm', '40|40||30|t|0 c||||' ],
	[ 'LOCK m_aim_state', 'm', '40|40||30|t|0 c||||' ],
	[ 'LOCK m_aim_log', 'm', '40|40||30|t|0 c||||' ],
	[ 'REINDEX INDEX m_aim_state_idx', 'm', '40|40||30|t|0 c||||' ],
	[ 'LOCK queued_aim_queue', 'queued', '40|40||30|t|0 c||||' ],
	[ 'LOCK e', 'm', $whole ],
	[ 'LOCK aim_firing', 'm', '40|40|0|||0 c|30|10||0' ],
	[ 'LOCK aim_campaign', 'm', '40|40|0|30|t|0' ],
	[ 'LOCK aim_node', 'm', $whole ],
	[ 'LOCK aim_node', 'spread', '||||| c||||' ],
	[ 'LOCK spread', 'spread', '||||| c||||' ])
{
	my ($command, $matrix, $expected) = @$case;
	my $holder = $group->session("BEGIN; $command");

	is(watch($group, $matrix), $expected, "$matrix during $command");
	$holder->query_safe('ROLLBACK');
	$holder->quit;
}

my $reader = $group->session('BEGIN; LOCK m IN ACCESS SHARE MODE');
my $migration = $group->blocked('relation', 'BEGIN; LOCK m; COMMIT');
is(watch($group, 'm'), '40|40||30|t|0 c||||', 'it does not queue behind a command that waits');
$reader->query_safe('COMMIT');
AimTest::outcome($migration);

my $holder = $n1->session('BEGIN; LOCK spread');
is(watch($group, 'spread'), '40|40|0|30|t|0 c||||0', 'or wait for a lock on a node');
$holder->query_safe('COMMIT');

# A node runs aim_explain() as the matrix's owner, so the coordinator must hide what has fired.
$group->sql(<<~'SQL');
	GRANT TRIGGER, SELECT ON spread TO tester;
	GRANT SELECT (x) ON e TO tester;
	SQL
is( $group->sql(q{SET ROLE tester; SELECT value, holds FROM aim_explain('spread', 'c', '{"k": 1}') WHERE kind = 'once_per'}),
	'(hidden)|', "an analyst does not learn of a node's firings");

$group->backup('backup');
my $standby = bless PostgreSQL::Test::Cluster->new('standby'), 'AimTest';
$standby->init_from_backup($group, 'backup', has_streaming => 1);
$standby->start;
is(watch($standby, 'm'), '|0|0|30|t|0 c|0|0||0', 'a standby has firings and queues, but nothing in memory');
is(watch($standby, 'spread'), $whole, 'it asks the nodes');
$holder = $group->session('BEGIN; LOCK m');
$group->sql('SELECT pg_switch_wal()');
$standby->await("EXISTS (SELECT FROM pg_locks WHERE relation = 'm'::regclass AND mode = 'AccessExclusiveLock')");
is(watch($standby, 'm'), '|0||30|t|0 c||||', 'and does not wait for a lock that it has replayed');
$holder->query_safe('COMMIT');
$standby->stop;

# An exporter keeps its session, and so its connections to the nodes.
my $exporter = $group->session($become);
$exporter->query_safe(views_sql('spread'));
$n2->sql('CREATE ROLE watcher IN ROLE pg_monitor');
my $rest = watch($n2, 'spread') =~ s/\|0( |$)/|1$1/gr;
$n1->stop;
is($exporter->query_safe(views_sql('spread')) =~ s/\n/ /gr, $rest, 'a node that is down is left out, and counted');
like($group->complaint('TABLE aim_stat_matrices'), qr/WARNING: +could not get figures from server "n1"/, 'with a warning');
$n2->stop;
is(watch($group, 'spread'), '||0|0||2 c|0|0||2', 'with all nodes down, the rows are still there');
$_->start for $n1, $n2;
like($exporter->query_safe(views_sql('spread')), qr/^40\|0\|0\|30\|t\|0$/m, 'and the nodes are back when they are');
$_->end_sessions for $group, $n1;

# While the warm-up is held, no profile is in memory after a restart.
SKIP:
{
	skip 'there are no pause points', 4 unless $group->has_pause_points;
	$group->sql("DROP TABLE spread, queued CASCADE; SELECT aim_flush('m')");
	is($group->sql('SELECT cache_misses FROM aim_stat_matrices'), '0', 'profiles in memory are no misses');
	$group->append_conf('postgresql.conf', 'aim.pause_points = on');
	$group->load_nothing_at_login;
	$group->restart;

	$group->hold('warm up');
	my $gate = $group->hold('load halfway');
	my $loader = $group->session;
	$loader->query_until(qr/started\n/, "\\echo started\nSELECT n FROM m WHERE k = 1;\n");
	$group->arrival('load halfway');
	is(watch($group, 'm'), '|0|0|30|t|0 c|0|0||0', 'a monitor does not wait until another has loaded a matrix');
	$gate->quit;
	AimTest::outcome($loader);

	my $events = 'INSERT INTO e SELECT k, 1 FROM generate_series(1, 5) k; SELECT cache_misses FROM aim_stat_matrices';
	is($group->sql($events), '5', 'a writer that reads profiles from the tables has missed the cache');
	is($group->sql($events), '5', 'and does not miss them again');
	$group->end_sessions;
}

done_testing();
