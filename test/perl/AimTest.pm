# A server with the extension, and a matrix whose right contents are always known.
#
# create_matrix() makes the source "e" and the matrix "m".  A trigger copies each event to the heap
# table "ledger", and forget() notes there what it deletes.  So whatever commits, in whatever order,
# mismatches() can work out the profiles and firings from the ledger alone.
package AimTest;

use strict;
use warnings;

use parent 'PostgreSQL::Test::Cluster';

use IPC::Run;
use PostgreSQL::Test::Utils qw(append_to_file system_or_bail);
use Test::More;

# What every dump begins with, and by which aim tells a restore.
our $DUMP_SETTINGS = "SET search_path = ''; SET check_function_bodies = off; SET row_security = off";

# Set AIM_TEST_SEED to try other workloads.
sub seed
{
	my $seed = $ENV{AIM_TEST_SEED} // 1;
	note "seed $seed";
	return $seed;
}

# initdb takes longer than most tests.  So if AIM_TEST_TEMPLATE names a place for it, the first
# cluster is kept there, and copied for the others.
sub init_quickly
{
	my ($self) = @_;
	my $template = $ENV{AIM_TEST_TEMPLATE};
	my $run = \&system_or_bail;

	no warnings 'redefine';    ## no critic (ProhibitNoWarnings): init() has no other hook.
	local *PostgreSQL::Test::Utils::system_or_bail = sub {
		return $run->(@_) unless $_[0] eq 'initdb' && defined $template;
		return $run->('cp', '-a', $template, $self->data_dir) if -d $template;

		# If another test has been quicker, the rename fails.
		$run->(@_);
		$run->('cp', '-a', $self->data_dir, "$template.$$");
		rename "$template.$$", $template;
	};
	$self->init(allows_streaming => 1, extra => [ '--encoding=UTF8', '--no-locale' ]);
	return;
}

# Start a server with these settings.  Its worker flushes only if they say so.
sub launch
{
	my ($class, $name, @settings) = @_;
	my $self = bless PostgreSQL::Test::Cluster->new($name), $class;

	$self->init_quickly;
	$self->append_conf('postgresql.conf', join "\n", "aim.flush_interval = '1d'",
		'restart_after_crash = on', 'log_statement = none', 'max_connections = 30',
		'shared_buffers = 16MB', @settings);
	$self->start;
	$self->sql('CREATE EXTENSION aim');
	return $self;
}

# From PostgreSQL 17 a login loads the library.  This is for tests of sessions that have not.
sub load_nothing_at_login
{
	my ($self, $database) = @_;
	return $self->sql("SELECT 'ALTER EVENT TRIGGER aim_at_login DISABLE' FROM pg_event_trigger "
		  . "WHERE evtevent = 'login' \\gexec", $database);
}

# Each call is a new session.
sub sql
{
	my ($self, $sql, $database) = @_;
	return $self->safe_psql($database // 'postgres', $sql);
}

# What the statements write to stderr.
sub complaint
{
	my ($self, $sql, $database) = @_;
	my (undef, undef, $stderr) = $self->psql($database // 'postgres', $sql);
	return $stderr;
}

sub await
{
	my ($self, $condition, $database) = @_;
	$self->poll_query_until($database // 'postgres', "SELECT $condition")
	  or die "timed out waiting for $condition";
	return;
}

sub configure
{
	my ($self, $name, $value) = @_;
	$self->append_conf('postgresql.conf', "$name = '$value'");
	$self->reload;
	$self->await("current_setting('$name', true) = '$value'");
	return;
}

# Make databases of this server into nodes, each with a foreign server of its name.
sub create_node_databases
{
	my ($self, @names) = @_;
	my ($host, $port) = ($self->host, $self->port);

	$self->sql('CREATE EXTENSION postgres_fdw');
	for my $name (@names)
	{
		$self->sql(<<~"SQL");
			CREATE DATABASE $name;
			CREATE SERVER $name FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '$host', port '$port', dbname '$name');
			CREATE USER MAPPING FOR CURRENT_USER SERVER $name;
			SQL
		$self->sql('CREATE EXTENSION aim', $name);
	}
	return;
}

sub create_matrix
{
	my ($self, $database) = @_;

	$self->sql(<<~'SQL', $database);
		CREATE TABLE e (k int, x int DEFAULT 1, ts timestamptz DEFAULT '2024-03-01 12:00+00')
			USING aim_stream;
		SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event');
		SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
		SELECT aim_add_attribute('m', 'total', 'sum(x)', 'lifetime');
		INSERT INTO aim_campaign (matrix, name, condition, once_per)
		VALUES ('m', 'once', 'n >= 2', 'lifetime'), ('m', 'third', 'n = 3', NULL);

		CREATE TABLE ledger (k int, n bigint, total bigint);
		CREATE FUNCTION note_event() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN INSERT INTO ledger VALUES (NEW.k, 1, NEW.x); RETURN NEW; END';
		CREATE TRIGGER note_event BEFORE INSERT ON e FOR EACH ROW EXECUTE FUNCTION note_event();

		CREATE FUNCTION forget(low int, high int) RETURNS void LANGUAGE sql AS $$
			WITH d AS (DELETE FROM m WHERE k BETWEEN low AND high RETURNING k, n, total)
			INSERT INTO ledger SELECT k, -n, -total FROM d
		$$;

		CREATE FUNCTION mismatches() RETURNS SETOF text LANGUAGE sql AS $$
			WITH alive AS (SELECT k, sum(n) AS n, sum(total) FROM ledger GROUP BY k HAVING sum(n) <> 0),
				 lives AS (SELECT k, n FROM alive UNION ALL SELECT k, -n FROM ledger WHERE n < 0),
				 want AS (SELECT alive::text AS fact FROM alive
						  UNION ALL SELECT 'once ' || k FROM lives WHERE n >= 2
						  UNION ALL SELECT 'third ' || k FROM lives WHERE n >= 3),
				 have AS (SELECT (k, n, total)::text AS fact FROM m
						  UNION ALL SELECT campaign || ' ' || (key->>'k') FROM aim_firing
						  WHERE matrix = 'm'::regclass AND campaign IN ('once', 'third'))
			SELECT 'missing ' || fact FROM (TABLE want EXCEPT ALL TABLE have) d
			UNION ALL
			SELECT 'extra ' || fact FROM (TABLE have EXCEPT ALL TABLE want) d
		$$;
		SQL
	return;
}

sub add_events
{
	my ($self, $low, $high, $database) = @_;
	$self->sql("INSERT INTO e SELECT k, k FROM generate_series($low, $high) k", $database);
	return;
}

sub agrees
{
	my ($self, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $verify = "SELECT aim_verify(to_regclass('m')) WHERE NOT pg_is_in_recovery()";

	return is($self->sql("SELECT mismatches() LIMIT 20; $verify", $database), '', $name);
}

# A query for the rows that only one of two queries gives.
sub difference
{
	my ($one, $other) = @_;
	return "(($one) EXCEPT ALL ($other)) UNION ALL (($other) EXCEPT ALL ($one))";
}

# The figures that EXPLAIN (ANALYZE) gives for a query, such as "Cached" or "Launched".
sub figures
{
	my ($self, $query, $before) = @_;
	my $plan = $self->sql(($before // '') . "; EXPLAIN (ANALYZE) $query");

	die "no vector scan in\n$plan\n" unless $plan =~ /aim vector scan/;
	return { $plan =~ /(?:Profiles|Workers) ([\w ]+): (\d+)/g };
}

sub is_flushed
{
	my ($self, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $rows = $self->sql(difference('TABLE m', 'TABLE m_stored') . '; TABLE m_aim_log');
	return is($rows, '', $name);
}

sub session
{
	my ($self, $sql) = @_;
	my $session = $self->background_psql('postgres', on_error_stop => 0);

	$session->set_query_timer_restart;
	$session->{pid} = $session->query_safe('SELECT pg_backend_pid()');
	$session->query_safe($sql) if defined $sql;
	push @{ $self->{sessions} }, $session;
	return $session;
}

# Start statements that are going to wait for a lock of this type, and return once they do.
sub blocked
{
	my ($self, $lock_type, $sql, $session) = @_;

	$session //= $self->session;
	$session->query_until(qr/started\n/, "\\echo started\n$sql;\n");
	$self->await("EXISTS (SELECT FROM pg_locks WHERE pid = $session->{pid} "
		  . "AND NOT granted AND locktype = '$lock_type')");
	return $session;
}

# The output of what blocked() started.
sub outcome
{
	my ($session) = @_;
	return $session->query_safe('');
}

# 'cancel' or 'terminate' what blocked() started, and wait until it has ended.
sub interrupt
{
	my ($self, $session, $signal) = @_;

	$self->sql("SELECT pg_${signal}_backend($session->{pid})");
	$self->await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = $session->{pid} AND state = 'active')");
	return;
}

sub end_sessions
{
	my ($self) = @_;
	$_->{run}->kill_kill for splice @{ $self->{sessions} //= [] };
	return;
}

# Start a pgbench that runs until the server goes away.
sub start_pgbench
{
	my ($self, @arguments) = @_;
	return $self->start_pgbench_in('postgres', @arguments);
}

sub start_pgbench_in
{
	my ($self, $database, $script, @options) = @_;
	my $file = $self->basedir . '/endless.pgbench';

	unlink $file;
	append_to_file($file, $script);
	return IPC::Run::start(
		[
			'pgbench', '--no-vacuum', "--time=$PostgreSQL::Test::Utils::timeout_default",
			"--file=$file", @options, $self->connstr($database) . ' application_name=pgbench'
		],
		'<', \undef, '>&', "$file.log");
}

sub worker_pid
{
	my ($self) = @_;
	my $query = "SELECT pid FROM pg_stat_activity "
	  . "WHERE backend_type = 'aim worker' AND datname = current_database()";

	# It is the use of a matrix that starts one.
	$self->await("(SELECT count(*) FROM m) >= 0 AND (SELECT count(*) FROM ($query) w) = 1");
	return $self->sql($query);
}

# Kill one of the server's processes, and wait until the server has recovered from that.
sub kill_and_recover
{
	my ($self, $pid) = @_;
	my $offset = -s $self->logfile;

	# Anything else would be taken for a process group.
	die "\"$pid\" is not a process id" unless $pid =~ /\A[1-9]\d*\z/;
	system_or_bail('pg_ctl', 'kill', 'KILL', $pid);
	$self->wait_for_log(qr/reinitializing.*ready to accept connections/s, $offset);
	$self->end_sessions;
	return;
}

# Run a pgbench until a table has gained so many rows.  Then kill the 'worker', or a 'backend' of the
# pgbench, and wait for the recovery.
sub kill_under_load
{
	my ($self, $victim, $table, $nrows, @pgbench_arguments) = @_;
	my $goal = $self->sql("SELECT count(*) + $nrows FROM $table");
	my $pgbench = $self->start_pgbench(@pgbench_arguments);

	$self->await("count(*) >= $goal FROM $table");
	$self->kill_and_recover($victim eq 'worker'
		? $self->worker_pid
		: $self->sql("SELECT min(pid) FROM pg_stat_activity WHERE application_name = 'pgbench'"));
	$pgbench->finish;
	return;
}

# Lose all shared memory.
sub crash
{
	my ($self) = @_;
	$self->stop('immediate');
	$self->end_sessions;
	$self->start;
	return;
}

# See src/shmem/fault.c.
sub has_pause_points
{
	my ($self) = @_;
	return $self->sql("LOAD 'aim'; SELECT count(*) FROM pg_settings WHERE name = 'aim.pause_points'");
}

# Close a pause point, until the session that is returned quits.
sub hold
{
	my ($self, $point) = @_;
	return $self->session("SELECT pg_advisory_lock(hashtext('aim'), hashtext('$point'))");
}

# Wait until some process is held at the point, and say which.
sub arrival
{
	my ($self, $point) = @_;
	my $query = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock' "
	  . "AND NOT granted AND objid = hashtext('$point')::oid";

	$self->await("EXISTS ($query)");
	return $self->sql($query);
}

1;
