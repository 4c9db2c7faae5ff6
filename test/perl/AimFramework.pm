# Running one of the applications in test/clients with the commands of its framework.
package AimFramework;

use strict;
use warnings;

use Cwd qw(abs_path);
use File::Basename qw(dirname);
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

my $root = abs_path(dirname(__FILE__) . '/../..');

# Start a server as docs/clients.md prepares it, and call $cycle with a fresh copy of the application
# $name: once for an ordinary role, and once for a superuser.  The database has the role's name.
sub for_each_role
{
	my ($class, $name, $cycle) = @_;

	plan skip_all => 'AIM_TEST_FRAMEWORKS is not set' unless $ENV{AIM_TEST_FRAMEWORKS};
	check_manual($name);

	my $node = AimTest->launch($name, "aim.flush_interval = '1s'");
	my ($template) = slurp_file("$root/docs/clients.md") =~ /^```sh\n(createdb .*?)^```/ms;

	# Only the server is to run under a sanitizer.
	delete local $ENV{LD_PRELOAD};
	local @ENV{qw(PGHOST PGPORT)} = ($node->host, $node->port);
	command_ok([ 'sh', '-ec', $template ], 'the manual makes a template');
	$node->sql('CREATE ROLE plain LOGIN CREATEDB; CREATE ROLE super LOGIN SUPERUSER');

	for my $role (qw(plain super))
	{
		my $dir = $node->basedir . "/$role";

		system_or_bail('cp', '-R', "$root/test/clients/$name", $dir);
		local @ENV{qw(PGUSER PGDATABASE)} = ($role, $role);
		subtest "as the role $role" => $cycle, bless({ node => $node, dir => $dir }, $class);
	}
	return;
}

# Check the manual's blocks of code that name a file of this application in their first line.  Each
# paragraph of one must be in that file.
sub check_manual
{
	my ($name) = @_;
	my $page = slurp_file("$root/docs/clients.md");
	my ($section) = grep { m{\(\.\./test/clients/$name\)} } split /^## /m, $page;
	my @blocks = $section =~ /^```\w+\n(.*?)^```/gms;

	ok(scalar @blocks, 'the manual shows lines of the application');
	for my $block (@blocks)
	{
		my ($file, $code) = $block =~ /\A# (\S+)\n(.*)/s or die "no file is named in $block";
		my $source = unindented(slurp_file("$root/test/clients/$name/$file"));

		is_deeply([ grep { index($source, unindented($_)) < 0 } split /(?<=\n)\n+/, $code ],
			[], "$file has the manual's lines");
	}
	return;
}

# Give lines of code without their indentation, and with a newline before the first.
sub unindented
{
	my ($code) = @_;
	return "\n$code" =~ s/^[ ]+//gmr;
}

# Run a command in the application's folder, as a test that it succeeds.  Gives its output.
sub run
{
	my ($self, @command) = @_;
	my $succeeded = IPC::Run::run(\@command, '<', \undef, '>&', \my $output,
		init => sub { chdir $self->{dir} or die "could not enter $self->{dir}: $!" });

	ok($succeeded, "@command") or diag $output;
	return $output;
}

# Run a module with Debian's Python, whatever else is on the PATH.
sub python
{
	my ($self, @arguments) = @_;
	return $self->run('/usr/bin/python3', '-m', @arguments);
}

# Run a command of Rails with Debian's Ruby.
sub rails
{
	my ($self, @arguments) = @_;
	return $self->run('/usr/bin/ruby', 'bin/rails', @arguments);
}

# Run SQL as the application's role, by default in its database.
sub sql
{
	my ($self, $sql, $database) = @_;
	return $self->{node}->sql($sql, $database // $ENV{PGDATABASE});
}

# Create the application's database, for a framework that has no command for that.
sub create_database
{
	my ($self) = @_;
	return $self->sql("CREATE DATABASE $ENV{PGDATABASE} TEMPLATE template_aim", 'postgres');
}

# Give the contents of the application's file that matches a pattern.
sub file
{
	my ($self, $pattern) = @_;
	return slurp_file((glob "$self->{dir}/$pattern")[0]);
}

# Count the matrices, their parts and the campaigns, all together.
sub leftovers
{
	my ($self) = @_;
	return $self->sql(q{SELECT count(*) FILTER (WHERE relname ~ '^(profiles|totals)')
							   + (SELECT count(*) FROM aim_campaign) FROM pg_class});
}

1;
