# The dumps of every release restore whole, and carry on.  See test/frozen/sample.sql for what they
# hold.  If this fails, it is the code that must change.
use strict;
use warnings;

use Digest::SHA qw(sha256_hex);
use File::Basename qw(basename dirname);
use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

my $root = dirname(__FILE__) . '/../..';
my @folders = grep { -d } glob "$root/test/frozen/*";
my @databases = qw(sample coordinator node1 node2);
my $node = AimTest->launch('frozen', 'max_worker_processes = 16', 'jit = off');

$node->sql('CREATE ROLE frozen LOGIN SUPERUSER');
ok(@folders, 'there are dumps');

sub is_right
{
	my ($first, $name) = @_;
	return is($node->sql("$first; SELECT faults()", 'sample'), '', $name);
}

sub check_sample
{
	my ($release) = @_;
	my $check = "SELECT string_agg(key->>'k', ' ') FROM aim_check('everything')";

	is($node->sql('SELECT count(*) > 0 FROM everything_aim_state UNION ALL '
			  . 'SELECT count(*) > 0 FROM everything_aim_log', 'sample'),
		"t\nt", "$release: there are stored profiles, and a log");
	is_right('', "$release: as restored");
	is($node->sql($check, 'sample'), '', "$release: a timer remembers what matched");
	is_right('INSERT INTO numbers SELECT generate_series(1, 20000); CALL send(123)',
		"$release: with a few more events");
	is_right('CALL send(200)', "$release: with many more");
	is($node->sql($check, 'sample'), '2', "$release: the timer fires for what is new");

	$node->sql("SELECT aim_$_(matrix) FROM aim_matrices", 'sample') for qw(flush verify);
	$node->restart;
	is_right('', "$release: stored anew");
	return;
}

# From 1.1 a matrix can be asynchronous, and a restored coordinator must adopt its nodes.
sub check_forwarding
{
	my ($release) = @_;

	is($node->sql(<<~'SQL', 'coordinator'), "40|80\n80", "$release: queued events reach their nodes once");
		SELECT FROM aim_matrices, aim_adopt_nodes(matrix);
		SELECT FROM aim_catch_up('forwarded');
		SELECT count(*), sum(n) FROM forwarded;
		SELECT count(*) FROM aim_firing;
		SQL
	return;
}

sub check_shards
{
	my ($release) = @_;

	check_forwarding($release) if $release ne '1.0';
	is($node->sql(<<~'SQL', 'coordinator'), "40|120\n0\n40", "$release: shards, ids and marks");
		SELECT count(*), sum(n) FROM spread;
		SELECT count(*) FROM aim_ingest(ARRAY(
			SELECT (k, 'é' || k, id)::events FROM generate_series(1, 40) k, generate_series(3, 4) id));
		SELECT count(*) FROM spread WHERE n = 4;
		SQL
	like($node->complaint("SELECT aim_decide((1, 'é1', 3)::events)", 'coordinator'),
		qr/cannot decide on a repeated event/, "$release: an id without a record of its firings gives no decision")
	  if $release eq '1.0';
	is($node->sql("SELECT count(*) FROM aim_firing WHERE campaign = 'second'", 'node1'), 40, "$release: firings on a node");
	return;
}

local $ENV{PGCLIENTENCODING} = 'UTF8';
for my $folder (@folders)
{
	my $release = basename($folder);
	my %files = reverse split ' ', slurp_file("$folder/SHA256SUMS");

	is(sha256_hex(slurp_file("$root/$_")), $files{$_}, "$_ is as released") for sort keys %files;
	for my $database (@databases)
	{
		$node->sql("CREATE DATABASE $database");
		$node->command_ok(
			[
				qw(psql --no-psqlrc --quiet --set=ON_ERROR_STOP=1 --username=frozen),
				"--file=$folder/$database.sql", $database
			],
			"$release: $database restores");
	}
	check_sample($release);
	check_shards($release);
	$node->sql("DROP DATABASE $_ (FORCE)") for @databases;
}

done_testing();
