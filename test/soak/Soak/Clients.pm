# The clients of the soak test: a process each, which runs transactions until it is killed.
#
# A client connects again when it loses its session.  It reports each transaction that has
# committed, with a line on a pipe that all share.  Its errors are left to the server's log.
package Soak::Clients;

use strict;
use warnings;

use POSIX qw(_exit);
use Soak::Connection;
use Soak::Workload qw(between);
use Time::HiRes qw(sleep);

my @roles = qw(writer writer writer writer reader reader marketer administrator);

# The arguments after the node are those of a workload.
sub start
{
	my ($class, $node, %workload) = @_;
	my $self = bless { counts => {}, receipts => [], pids => [] }, $class;

	pipe $self->{reports}, my $reports or die "could not create a pipe: $!";
	for my $client (0 .. $#roles)
	{
		my $seed = between(0, 2**31);
		my $pid = fork // die "could not fork: $!";

		if ($pid == 0)
		{
			close $self->{reports};
			srand $seed;

			# It must not return, nor run the END blocks that stop the server.
			my $workload = Soak::Workload->new(%workload, client => $client);
			eval { serve($node, $roles[$client], $workload, $reports) }
			  or syswrite $reports, "died\t$@\n";
			_exit(1);
		}
		push @{ $self->{pids} }, $pid;
	}
	close $reports;
	return $self;
}

# What the steps count for, or undef if one has failed.
sub run_steps
{
	my ($session, $steps) = @_;
	my @counts;

	for my $step (@$steps)
	{
		my $counts = $step->{steps} ? run_savepoint($session, $step)
		  : $session->attempt($step->{sql}, $step->{data}) ? [ %{ $step->{counts} } ]
		  : undef;

		return unless $counts;
		push @counts, @$counts;
	}
	return \@counts;
}

sub run_savepoint
{
	my ($session, $savepoint) = @_;

	# Its own name keeps a rollback from reaching another, whichever statement has failed.
	my $name = 's' . ($savepoint + 0);

	return unless $session->attempt("SAVEPOINT $name");
	my $counts = run_steps($session, $savepoint->{steps});
	return $counts if $counts && $savepoint->{keep} && $session->attempt("RELEASE $name");
	return $session->attempt("ROLLBACK TO $name") ? [] : undef;
}

sub run_transaction
{
	my ($session, $transaction) = @_;
	my ($begin, $steps, $keep) = @$transaction{qw(begin steps keep)};
	my $counts = (!$begin || $session->attempt($begin)) && run_steps($session, $steps);

	return $counts if $counts && $keep && (!$begin || $session->attempt('COMMIT'));
	$session->roll_back;
	return;
}

sub serve
{
	my ($node, $role, $workload, $reports) = @_;
	my $session;

	local $SIG{PIPE} = 'IGNORE';
	for (;;)
	{
		my $transaction = $workload->$role;
		my $counts;

		sleep $transaction->{pause} if $transaction->{pause};
		eval {
			$session //= Soak::Connection->new($node, "soak $role");
			$counts = run_transaction($session, $transaction);
			1;
		} or do
		{
			die $@ unless $@ =~ /^(connection lost|could not connect)/;
			undef $session;
			sleep 0.01;
		};

		# An empty line still finds out whether anyone is listening.
		my @report = $counts ? ($role, $transaction->{receipt} // '', @$counts) : ();
		syswrite $reports, join("\t", @report) . "\n" or last;
	}
	return 1;
}

# False at the end of the reports.
sub take_report
{
	my ($self) = @_;
	my $line = readline $self->{reports} // return 0;

	chomp $line;
	my ($role, $receipt, @counts) = split /\t/, $line;
	return 1 unless $role;
	die "a client died: $receipt\n" if $role eq 'died';

	push @{ $self->{receipts} }, $receipt if $receipt;
	push @counts, transactions => 1 if $role eq 'writer';
	while (my ($name, $count) = splice @counts, 0, 2)
	{
		$self->{counts}{$name} += $count;
	}
	return 1;
}

# Return once the writers have committed this many more transactions.
sub await_commits
{
	my ($self, $count) = @_;
	my $goal = $count + ($self->{counts}{transactions} //= 0);

	while ($self->{counts}{transactions} < $goal)
	{
		$self->take_report or die "the clients are gone\n";
	}
	return;
}

# Their backends may live a little longer.
sub stop
{
	my ($self) = @_;
	my @pids = splice @{ $self->{pids} };

	kill 'KILL', @pids;
	waitpid $_, 0 for @pids;
	1 while $self->take_report;
	return;
}

1;
