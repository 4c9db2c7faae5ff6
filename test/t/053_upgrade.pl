# pg_upgrade keeps all of a matrix.  It starts from this version of PostgreSQL, or from the one in
# AIM_TEST_OLD_BINDIR, which must have the extension too.
use strict;
use warnings;

use AimApp;
use File::Basename qw(dirname);
use PostgreSQL::Test::Utils;
use Test::More;

my $old_bindir = $ENV{AIM_TEST_OLD_BINDIR};
my @init = (extra => [ '--encoding=UTF8', '--no-locale', '--data-checksums' ]);
my $settings = "aim.flush_interval = '1d'\nshared_preload_libraries = 'aim'";

my $old = bless PostgreSQL::Test::Cluster->new('old', $old_bindir ? (install_path => dirname($old_bindir)) : ()),
  'AimApp';
$old->init(@init);
$old->append_conf('postgresql.conf', $settings);
$old->start;
$old->create_app('shop');
$old->fill_app('shop');
$old->sql(<<~'SQL');
	CREATE EXTENSION aim;
	CREATE ROLE carol;
	CREATE TABLE e (k int);
	INSERT INTO aim_campaign (matrix, name, condition, owner) VALUES (aim_create_matrix('m', 'e', 'k'), 'c', 'true', 'carol');
	SQL
my $definitions = $old->definitions('shop');
my $dependencies = <<~'SQL';
	SELECT pg_describe_object(classid, objid, objsubid), deptype,
		   pg_describe_object(refclassid, refobjid, refobjsubid)
	FROM pg_depend JOIN pg_class c ON refclassid = c.tableoid AND refobjid = c.oid
	WHERE relnamespace = 'app'::regnamespace AND deptype IN ('a', 'n')
		AND classid IN ('pg_class'::regclass, 'pg_trigger'::regclass)
	ORDER BY 1, 2, 3
	SQL
my $old_dependencies = $old->sql($dependencies, 'shop');

# Some builds of 15 give every column an option of their own, which a later version refuses.
$old->sql('UPDATE pg_attribute SET attoptions = NULL WHERE attoptions IS NOT NULL', $_)
  for $old_bindir ? qw(postgres shop) : ();
$old->stop;

my $new = bless PostgreSQL::Test::Cluster->new('new'), 'AimApp';
$new->init(@init);
$new->append_conf('postgresql.conf', $settings);

# It writes scripts to the current directory.
chdir $new->basedir or die "could not change directory: $!";
command_ok(
	[
		'pg_upgrade', '--no-sync',
		'--old-bindir=' . ($old_bindir // $new->config_data('--bindir')),
		'--new-bindir=' . $new->config_data('--bindir'),
		'--old-datadir=' . $old->data_dir,
		'--new-datadir=' . $new->data_dir,
		'--old-port=' . $old->port,
		'--new-port=' . $new->port,
		'--socketdir=' . $new->host
	],
	'pg_upgrade');
note slurp_file($_) for glob $new->data_dir . '/pg_upgrade_output.d/*/log/pg_upgrade_dump_*.log';

$new->start;
is($new->definitions('shop'), $definitions, 'definitions, campaigns and firings');
is($new->sql($dependencies, 'shop'), $old_dependencies, 'dependencies');
is($new->complaint('VACUUM (ANALYZE, FREEZE)', 'shop'), '', 'VACUUM works');
$new->await("EXISTS (SELECT FROM pg_shdepend WHERE refobjid = 'carol'::regrole)");
like($new->complaint('DROP ROLE carol'), qr/cannot be dropped/, "a campaign's owner is held again");
$new->carries_on('shop', 'upgraded');
$new->crash;
$new->is_right('shop', 'and after a crash');
$new->dismantles('shop', 'upgraded');

done_testing();
