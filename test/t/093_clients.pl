# psycopg and node-postgres, straight to the server and through PgBouncer in transaction mode, and
# the programs in docs/clients.md.  scripts/test installs those, and says where the modules are.
use strict;
use warnings;

use File::Basename qw(dirname);
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

plan skip_all => 'AIM_TEST_NODE_MODULES is not set' unless $ENV{AIM_TEST_NODE_MODULES};

my $root = dirname(__FILE__) . '/../..';
my $node = AimTest->launch('clients');
my ($host, $port, $dir) = ($node->host, $node->port, $node->basedir);
my $user = $node->sql('SELECT current_user');

# Debian's packages are for its own Python, whatever else is on the PATH.
my %runners = (python => '/usr/bin/python3', js => 'node');
local @ENV{qw(NODE_PATH PGHOST PGUSER)} = ($ENV{AIM_TEST_NODE_MODULES}, $host, $user);

# Only the server is to run under a sanitizer.
delete local $ENV{LD_PRELOAD};

# With two server connections taken in turn, a client's transactions go to different sessions.
my $pool_port = PostgreSQL::Test::Cluster::get_free_port();
append_to_file("$dir/users", qq{"$user" ""\n});
append_to_file("$dir/pgbouncer.ini", <<~"INI");
	[databases]
	* = host=$host port=$port
	[pgbouncer]
	listen_addr =
	listen_port = $pool_port
	unix_socket_dir = $host
	auth_type = trust
	auth_file = $dir/users
	pool_mode = transaction
	default_pool_size = 2
	min_pool_size = 2
	server_round_robin = 1
	INI
my $pool = IPC::Run::start([ '/usr/sbin/pgbouncer', "$dir/pgbouncer.ini" ],
	'<', \undef, '>&', "$dir/pgbouncer.log");
END { local $? = $?; $pool->kill_kill if $pool }
$node->await("pg_read_file('$dir/pgbouncer.log') ~ 'process up'");

for my $way ([ direct => $port ], [ pooled => $pool_port ])
{
	for my $program ([ python => 'with_psycopg.py' ], [ js => 'with_node.js' ])
	{
		my ($language, $file) = @$program;
		my $database = "$way->[0]_$language";

		$node->sql("CREATE DATABASE $database");
		$node->sql('CREATE EXTENSION aim', $database);
		local @ENV{qw(PGPORT PGDATABASE)} = ($way->[1], $database);
		command_ok([ $runners{$language}, "$root/test/clients/$file", $port ], "$file, $way->[0]");
	}
}
like(slurp_file("$dir/pgbouncer.log"), qr/C-\w+: pooled_$_.*login attempt/, "$_ used the pool")
  for sort keys %runners;

my $page = slurp_file("$root/docs/clients.md");
my $nprograms = 0;
$node->sql('CREATE DATABASE manual');
$node->sql($page =~ /^```sql\n(.*?)^```/ms, 'manual');
local @ENV{qw(PGPORT PGDATABASE)} = ($port, 'manual');
while ($page =~ /^```(python|js)\n((?:(?!^```).)*)^```\n\n```text\n(.*?)^```/gms)
{
	my ($language, $program, $expected) = ($1, $2, $3);

	IPC::Run::run([ $runners{$language}, '-' ], '<', \$program, '>&', \my $output);
	is($output, $expected, 'program ' . ++$nprograms . ' of the manual');
}
is($nprograms, 3, 'all were found');

done_testing();
