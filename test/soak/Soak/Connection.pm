# A session that speaks the simple query protocol to a test server, which trusts it.
#
# With psql in between, a client could not tell for sure which statement a cancel had hit, and would
# send the rows of a refused COPY as SQL.
package Soak::Connection;

use strict;
use warnings;

use IO::Socket::UNIX;

my $protocol_version = 3 << 16;

# Dies, as all methods do, if the server is not there.
sub new
{
	my ($class, $node, $name) = @_;
	my $socket = IO::Socket::UNIX->new(Peer => $node->host . '/.s.PGSQL.' . $node->port)
	  or die "could not connect: $!\n";
	my $self = bless { socket => $socket }, $class;
	my $user = $ENV{PGUSER} // getpwuid $>;

	$self->put('', pack 'N (Z*)*',
		$protocol_version, user => $user, database => 'postgres', application_name => $name, '');
	$self->answer;
	return $self;
}

sub put
{
	my ($self, $type, $body) = @_;
	print { $self->{socket} } $type . pack('N', 4 + length $body) . $body;
	return;
}

sub get
{
	my ($self, $size) = @_;
	my $bytes;

	(read($self->{socket}, $bytes, $size) // -1) == $size or die "connection lost\n";
	return $bytes;
}

sub answer
{
	my ($self, $copy_data) = @_;
	my @values;

	$self->{error} = undef;
	for (;;)
	{
		my ($type, $size) = unpack 'a N', $self->get(5);
		my $body = $self->get($size - 4);

		push @values, unpack 'x2 N/a', $body if $type eq 'D' && $body !~ /\A\0\0\z/;
		$self->{error} //= { $body =~ /([^\0])([^\0]*)\0/g }->{M} if $type eq 'E';
		if ($type eq 'G')
		{
			$self->put('d', $copy_data);
			$self->put('c', '');
		}
		elsif ($type eq 'Z')
		{
			$self->{is_idle} = $body eq 'I';
			last;
		}
	}
	return @values;
}

# Whether the statements succeeded.
sub attempt
{
	my ($self, $sql, $copy_data) = @_;

	$self->put('Q', "$sql\0");
	$self->answer($copy_data);
	return !defined $self->{error};
}

# The first column of statements that must succeed.
sub column
{
	my ($self, $sql) = @_;

	$self->put('Q', "$sql\0");
	my @values = $self->answer;
	die "$self->{error}\nin: " . substr($sql, 0, 200) . "\n" if defined $self->{error};
	return @values;
}

# Even a ROLLBACK can be cancelled.
sub roll_back
{
	my ($self) = @_;
	$self->attempt('ROLLBACK') until $self->{is_idle};
	return;
}

1;
