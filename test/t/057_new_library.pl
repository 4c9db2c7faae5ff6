# A library of another release, installed under a running server, keeps out of its memory.
use strict;
use warnings;

use File::Basename qw(dirname);
use JSON::PP qw(decode_json);
use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

my $release = decode_json(slurp_file(dirname(__FILE__) . '/../../META.json'))->{version};
my $other = $release =~ s/\A\d/0/r;
my $node = AimTest->launch('main', 'max_worker_processes = 0');

# A login would load the real library beside the copy.
$node->load_nothing_at_login;
$node->create_matrix;
$node->add_events(1, 10);

my $installed = $node->config_data('--pkglibdir') . '/aim.so';
my $library = slurp_file($installed);
my $copy = $node->basedir . '/aim.so';

ok($library =~ s/\Q$release\E\0/$other\0/g, 'the library has the version of META.json');
append_to_file($copy, $library);
$node->sql("UPDATE pg_proc SET probin = '$copy' WHERE probin = '\$libdir/aim'");

like($node->complaint($_), qr/aim \Q$other\E is installed.*of aim \Q$release\E.*Restart/s, "$_ is refused")
  for 'TABLE m', 'INSERT INTO e VALUES (1)', 'TRUNCATE m';
is($node->complaint('CREATE TABLE t (i int); INSERT INTO t VALUES (1); ALTER TABLE t ADD j int; DROP TABLE t'),
	'', 'other tables can be used');

$node->restart;
$node->add_events(1, 10);
$node->agrees('after a restart, nothing is lost');

# Memory is now the copy's, and another database has the real library and the objects of 1.0.
$node->sql('CREATE DATABASE behind');
$node->sql("CREATE EXTENSION aim VERSION '1.0'", 'behind');
like($node->complaint($_, 'behind'), qr/HINT: +Restart the server/, "the restart comes first: $_")
  for "CREATE TABLE e (k int); SELECT aim_create_matrix('m', 'e', 'k')", 'ALTER EXTENSION aim UPDATE';

done_testing();
