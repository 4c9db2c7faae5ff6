# Writers, readers, DDL, campaign changes, commands on databases, signals and kill -9, all at once
# and checked by a model.
#
# A round is one day of event time.  Its clients run until a process of the server is killed, or in
# a calm round until they are stopped, which leaves shared memory to be checked as they left it.
# In every third round, memory holds only a small part of the profiles.  After each, a standby must
# have the same profiles as the primary.
# The seed fixes what each client tries and which faults come, but not how they interleave.
#
# This is a short run.  scripts/soak makes longer ones, by setting AIM_SOAK_CRASHES.
use strict;
use warnings;

use FindBin;
use lib "$FindBin::RealBin/../soak";

use AimTest;
use PostgreSQL::Test::Utils qw(slurp_file);
use Soak::Clients;
use Soak::Connection;
use Soak::Workload qw(between chance one_of weighted);
use Test::More;
use Time::HiRes qw(sleep);

my $crashes_wanted = $ENV{AIM_SOAK_CRASHES} // 3;
my $epoch_rows = 5_000;

# What the log may hold at WARNING and above.
my %expected_errors = (
	'08000' => 'a node was lost in the middle of a call',
	'08001' => 'the nodes are recovering',
	'08006' => 'a client was killed',
	'08P01' => 'a client was killed in the middle of a message',
	'2BP01' => 'a campaign was written while a rename waited for its lock',
	'3D000' => 'a worker was starting as its database was dropped',
	'40001' => 'serialization failures',
	'40P01' => 'deadlocks',
	'53400' => 'a big transaction does not fit in the small limit on memory',
	'54011' => 'in a very long run, dropped attributes have used up the columns',
	'55P03' => 'a worker has given up waiting for a lock on a node',
	'57014' => 'cancels and timeouts',
	'57P01' => 'terminations',
	'57P02' => 'another process was killed',
	'57P03' => 'the server is recovering',
	'F0001' => 'children of a killed postmaster are still there',
	'SK001' => 'the action declined');

srand AimTest::seed();

my $node = AimTest->launch(
	'main', "log_line_prefix = '%m [%p] %e %q%a '", "deadlock_timeout = '10ms'",
	"timezone = 'UTC'", 'jit = off', 'shared_buffers = 64MB', 'work_mem = 16MB', 'max_worker_processes = 24',
	'max_connections = 60', 'max_prepared_transactions = 30', "wal_retrieve_retry_interval = '100ms'");
my $has_pause_points = $node->has_pause_points;
my ($standby, $control, $clients, %recipes, %totals, %crashes, @receipts, @killed, %terminated);
my $log_offset = 0;
my $day = 0;

sub reconnect
{
	$control = Soak::Connection->new($node, 'control');
	%terminated = ();
	return;
}

sub set_up
{
	$node->configure('aim.pause_points', 'on') if $has_pause_points;
	$node->create_node_databases(qw(node1 node2));
	reconnect();
	$control->column(slurp_file("$FindBin::RealBin/../soak/$_.sql")) for qw(model checks schema features);

	for my $matrix ($control->column('SELECT matrix FROM matrices'))
	{
		$recipes{$matrix} = [ $control->column(<<~"SQL") ];
			SELECT format('%L, %L', aggregate, "window") FROM aggregates a, windows w
			WHERE ('$matrix' <> 'cards' OR NOT (a.by_arrival OR w.by_arrival))
			  AND ('$matrix' <> 'places' OR "window" <> 'tumbling 1 week') -- it outlasts the idle_ttl
			ORDER BY 1
			SQL
	}

	# A second database, with a timer that keeps its processes at work.
	$node->sql('CREATE DATABASE side');
	$node->sql(<<~'SQL', 'side');
		CREATE EXTENSION aim;
		CREATE TABLE e (k int) USING aim_stream;
		SELECT aim_create_matrix('m', 'e', 'k');
		CREATE FUNCTION beat(aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO public.e VALUES (1)';
		INSERT INTO aim_campaign (matrix, name, condition, check_every, action)
		VALUES ('m', 'beat', 'true', '100 ms', 'beat');
		INSERT INTO e VALUES (1);
		SQL
	return;
}

sub start_standby
{
	$node->backup('base', backup_options => [qw(--create-slot --slot=standby)]);
	$standby = bless PostgreSQL::Test::Cluster->new('standby'), 'AimTest';
	$standby->init_from_backup($node, 'base', has_streaming => 1);
	$standby->append_conf('postgresql.conf', 'primary_slot_name = standby');
	$standby->start;
	return;
}

sub start_clients
{
	$clients = Soak::Clients->start($node, day => ++$day, recipes => \%recipes);
	return;
}

sub stop_clients
{
	$clients->stop;
	$totals{$_} += $clients->{counts}{$_} for keys %{ $clients->{counts} };
	push @receipts, @{ $clients->{receipts} };
	undef $clients;
	return;
}

# A process that is not about to exit.  One that is at work is preferred.
sub find_process
{
	my ($kind) = @_;
	my $which = $kind eq 'worker' ? "backend_type = 'aim worker' AND datname = current_database()"
	  : $kind eq 'background' ? "backend_type ~ '^aim'"
	  : "backend_type = 'client backend' AND application_name LIKE 'soak %'";
	my $salt = between(1, 1_000_000);

	for (;;)
	{
		my ($pid) = grep { !$terminated{$_} } $control->column(
			"SELECT pid FROM pg_stat_activity WHERE $which "
			  . "ORDER BY state = 'active' DESC NULLS LAST, hashint4(pid + $salt)");

		return $pid if $pid;
		$clients->take_report;
	}
	return;
}

sub interrupt
{
	my $kind = weighted(6, 'backend', 1, 'worker', 2, 'background');
	my $pid = find_process($kind);

	if (chance(0.7))
	{
		$control->column("SELECT pg_cancel_backend($pid)");
		$totals{cancels}++;
	}
	else
	{
		$control->column("SELECT pg_terminate_backend($pid)");
		$terminated{$pid} = 1;
		$totals{terminations}++;
	}
	return;
}

# Copy, rename and drop a database whose processes are running.  Or try to copy the clients' own,
# which drives its processes out in the middle of their work, and then fails for the clients.
sub command_database
{
	$totals{'database commands'}++;
	if (chance(0.7))
	{
		$control->column("SET statement_timeout = '250ms'");
		$control->attempt('CREATE DATABASE copy TEMPLATE postgres') and die "the clients are gone\n";

		# The timeout can hit this too.
		1 until $control->attempt('RESET statement_timeout');
		return;
	}
	$control->column('CREATE DATABASE copy TEMPLATE side');
	$node->sql('TABLE m', 'copy');
	$control->column('ALTER DATABASE copy RENAME TO renamed');
	$control->column('DROP DATABASE renamed' . one_of('', ' WITH (FORCE)'));

	# Recovery would warn if it replayed the drop.
	$control->column('CHECKPOINT');
	return;
}

# Hold processes for a moment in a gap that is otherwise too short for others to run into.
sub stall
{
	my $point = one_of(('before publish') x 3, 'before commit', 'flush listed', 'flush copied');
	my $lock = "hashtext('aim'), hashtext('$point')";

	$control->column("SELECT pg_advisory_xact_lock($lock), pg_sleep(0.02)");
	return;
}

# Kill a process under load, and wait for the server's recovery.  No matrix is loaded after that.
sub crash
{
	my ($kind, $pid) = @_;
	my $offset = -s $node->logfile;

	if ($kind eq 'postmaster')
	{
		$node->kill9;
		stop_clients();

		# These name a process that may not have been reaped yet.  Shared memory still keeps a new
		# postmaster from starting before the children of the old one have gone.
		unlink $node->data_dir . '/postmaster.pid';
		unlink $node->host . '/.s.PGSQL.' . $node->port . '.lock';
		sleep 0.1 until $node->start(fail_ok => 1);
	}
	else
	{
		push @killed, $pid // find_process($kind);
		kill 'KILL', $killed[-1] or die "could not kill process $killed[-1]: $!";
		stop_clients();
		$node->wait_for_log(qr/reinitializing.*ready to accept connections/s, $offset);
	}
	$crashes{$kind}++;
	$node->end_sessions;
	reconnect();
	return;
}

# The clients race to load the matrices, and the next crash comes during that or just after it.
sub crash_again
{
	my $commits = between(1, 20);

	if (chance(0.6) && $has_pause_points)
	{
		$node->hold('load halfway');
		start_clients();
		crash('loader', (split /\n/, $node->arrival('load halfway'))[0]);
	}
	else
	{
		start_clients();
		$clients->await_commits($commits);
		crash('backend');
	}
	return;
}

# What is new in the server's log, and should not be there.
sub complaints
{
	my $log = slurp_file($node->logfile, $log_offset) =~ s/[^\n]*\z//r;
	my %ours = map { $_ => 1 } @killed;
	my @complaints;

	$log_offset += length $log;

	# PostgreSQL's bug 18351: for a transaction in another database, VACUUM FULL tries to copy a dead
	# row whose TOAST value is gone.
	$log =~ s/^.*ERROR:  missing chunk number 0 .*\n.*STATEMENT:  VACUUM FULL \w+_aim_(?:state|log)$//gm;

	# The postmaster's death can end a process while postgres_fdw is rolling back its remote work.
	$log =~ s/^.*WARNING:  AbortTransaction while in ABORT state$//gm if $log =~ /unexpected postmaster exit/;

	# A process may end by itself just before it is signalled.
	for (grep { !/PID \d+ is not a PostgreSQL backend process/ } split /\n/, $log)
	{
		my ($state) = /^[^[]*\[\d+\] (\w{5}) [\w ]*?\b(?:WARNING|ERROR|FATAL):  /;
		my ($pid, $signal) = /\(PID (\d+)\) was terminated by signal (\d+)/;

		$totals{ $expected_errors{$state} }++ if $state && $state =~ /^40(?:001|P01)/;
		push @complaints, $_
		  if /TRAP:|PANIC:|exited with exit code (?![01]$)/
		  || ($state && !$expected_errors{$state})
		  || ($pid && !($ours{$pid} && $signal == 9));
	}
	return @complaints;
}

# Wait for a timer and a flush that no session has asked for.
sub await_processes
{
	my ($now) = $control->column('SELECT clock_timestamp()');

	$control->column('ALTER SYSTEM SET aim.flush_interval = 10');
	$control->column('SELECT pg_reload_conf()');
	$node->await("bool_and(last_flush_at > '$now') FROM aim_stat_matrices", 'side');
	$node->await('bool_and(dirty_profiles = 0) FROM aim_stat_matrices');
	return;
}

# The matrices that the standby reads differently.  Their contents must not be changing.
sub wrong_on_standby
{
	my $query = join ' UNION ALL ',
	  map { "SELECT '$_ ' || coalesce(sum(hashtext(m::text)), 0) FROM $_ m" }
	  qw(callers places cards behind decided posted charged visited balances);
	my %on_primary = map { $_ => 1 } $control->column($query);
	my ($lsn) = $control->column("SELECT pg_logical_emit_message(true, 'flush', '')");

	$standby->await("pg_last_wal_replay_lsn() >= '$lsn'");
	return map { "the standby has $_" } grep { !$on_primary{$_} } split /\n/, $standby->sql($query);
}

sub check
{
	my ($name) = @_;
	my @wrong = $control->column('SELECT wrong_in_memory()');
	my $acknowledged = join ',', splice @receipts;

	push @wrong, $control->column(<<~"SQL");
		SELECT 'lost commit ' || unnest('{$acknowledged}'::text[]) EXCEPT
		SELECT 'lost commit ' || id FROM receipts;
		TRUNCATE receipts
		SQL

	$control->column("COMMIT PREPARED '$_'") for $control->column('SELECT gid FROM pg_prepared_xacts');
	$control->column('CALL settle_features()');
	push @wrong, $control->column('SELECT wrong_in_features()'), wrong_on_standby();

	await_processes();
	push @wrong, $control->column("SELECT 'lock left: ' || l::text FROM pg_locks l WHERE coalesce(pid, 0) = 0");
	for my $matrix ($control->column('SELECT matrix FROM matrices'))
	{
		$control->column("SELECT aim_flush('$matrix')");
		push @wrong, $control->column("SELECT wrong_when_flushed('$matrix')");
	}
	$totals{checks}++;
	return is(join("\n", @wrong, complaints()), '', "day $day: $name");
}

# Keep the checks cheap.
sub tidy_up
{
	$control->column(
		"SELECT new_epoch(source) FROM ledger GROUP BY source HAVING count(*) > $epoch_rows");
	$control->column('SELECT reset_features()') if $control->column("SELECT 1 FROM posts OFFSET 2 * $epoch_rows");
	$control->column('VACUUM ledger, aim_firing, credits');
	return;
}

sub round
{
	my ($victim, $memory) = @_;
	my $interval = weighted(5, 10, 2, 200, 1, 3_600_000);

	$control->column("ALTER SYSTEM SET aim.max_memory = '$memory'");
	$control->column("ALTER SYSTEM SET aim.flush_interval = $interval");
	$control->column('ALTER SYSTEM SET aim.flush_batch_size = ' . one_of(3, 20, 200));
	$control->column('SELECT pg_reload_conf()');

	start_clients();

	# After the first days most are short, so that a long run has many crashes.
	for (1 .. ($day <= 4 || chance(0.1) ? between(10, 30) : between(1, 6)))
	{
		$clients->await_commits(between(1, 50));
		weighted(7, \&stall, 11, \&interrupt, 2, \&command_database)->();
	}
	$clients->await_commits(between(1, 50));

	if ($victim eq 'none')
	{
		stop_clients();
		$node->await("count(*) = 0 FROM pg_stat_activity WHERE application_name LIKE 'soak %'");
		return check('no crash');
	}

	crash($victim);
	return check("$victim killed") if chance(0.75);
	crash_again();
	return check("$victim killed, and another after the recovery");
}

# The first failure ends the run, since all later checks would repeat it.
sub run
{
	my @cycle = (qw(worker postmaster backend) x 3, 'none');
	my @rounds;
	my $turn = 0;

	for (my ($i, $crashes) = (0, 0); $crashes < $crashes_wanted; $i++)
	{
		push @rounds, $cycle[ $i % @cycle ];
		$crashes++ if $rounds[-1] ne 'none';
	}

	local $SIG{ALRM} = sub { die "day $day has not ended in time\n" };
	for my $victim (@rounds, 'none')
	{
		alarm $PostgreSQL::Test::Utils::timeout_default;
		tidy_up();
		round($victim, $turn % 3 == 1 ? '1MB' : '1GB') or last;
		$turn++;
	}
	alarm 0;
	return;
}

set_up();
start_standby();
like(join("\n", $control->column('EXPLAIN ' . Soak::Workload::vector_scan('callers'))),
	qr/aim vector scan/, 'readers use the column cache');

if (!eval { run(); 1 })
{
	alarm 0;
	fail('the run gets through');
	diag join "\n", $@, complaints();
	stop_clients() if $clients;
}
ok($totals{$_}, "some $_ have committed")
  for 'events', 'reads', 'DDL', 'campaign changes', 'uses of other features', 'prepared transactions';

note "summary: crashes, $_ killed: $crashes{$_}" for sort keys %crashes;
note "summary: $_: $totals{$_}" for sort { lc $a cmp lc $b } keys %totals;

done_testing();
