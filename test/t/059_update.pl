# A cluster that the library of 1.0 has left goes on exactly after ALTER EXTENSION aim UPDATE.
#
# scripts/test builds 1.0 from the repository's history.  AIM_TEST_PREVIOUS_SOURCE is its source, and
# AIM_TEST_PREVIOUS_INSTALL a PostgreSQL that has it installed.  The databases, and the plain SQL that
# checks them, come from that release's own tests.
use strict;
use warnings;

use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my ($source, $install) = @ENV{qw(AIM_TEST_PREVIOUS_SOURCE AIM_TEST_PREVIOUS_INSTALL)};
plan skip_all => 'it needs the commit of 1.0, which scripts/test takes from a clone with its history'
  unless $source;
plan skip_all => '1.0 is built for one version of PostgreSQL only' unless $install;

unshift @INC, "$source/test/perl";
require AimApp;

local $ENV{PGCLIENTENCODING} = 'UTF8';
my @settings = ("aim.flush_interval = '1d'", 'max_worker_processes = 24', 'max_connections = 30', 'jit = off',
	'autovacuum = off', 'log_statement = none');

# "sample" has every window and aggregate, marks, a budget, an index and waiting firings.  "shop" has
# partitions, an ordinary owner, and the extension in a schema of its own.  The other three are a
# distributed matrix.
my @samples = qw(sample shop coordinator node1 node2);

# "legacy" has a running timer, a grant that went too far, and what only 1.0 could create.
my @databases = (@samples, qw(legacy legacy_node));

sub new_node
{
	my ($name, @options) = @_;
	return bless PostgreSQL::Test::Cluster->new($name, @options), 'AimApp';
}

sub initialized_node
{
	my ($name, @options) = @_;
	my $node = new_node($name, @options);

	$node->init_quickly;
	$node->append_conf('postgresql.conf', join "\n", @settings);
	return $node;
}

sub create_samples
{
	my ($node) = @_;

	$node->sql(join ';', 'CREATE ROLE frozen LOGIN SUPERUSER', map { "CREATE DATABASE $_" } grep { $_ ne 'shop' } @samples);
	$node->sql(slurp_file("$source/test/frozen/sample.sql"), 'sample');
	$node->sql(slurp_file("$source/test/frozen/shards.sql"));
	$node->create_app('shop');
	$node->fill_app('shop');
	$node->sql('ALTER ROLE alice LOGIN');
	return;
}

sub create_legacy
{
	my ($node) = @_;

	$node->sql(<<~'SQL');
		CREATE DATABASE legacy_node;
		CREATE DATABASE legacy;
		\connect legacy_node
		CREATE EXTENSION aim;
		\connect legacy
		CREATE EXTENSION aim;
		CREATE EXTENSION postgres_fdw;
		CREATE SERVER one FOREIGN DATA WRAPPER postgres_fdw OPTIONS (dbname 'legacy_node');
		CREATE USER MAPPING FOR CURRENT_USER SERVER one;

		CREATE TABLE e (k int) PARTITION BY RANGE (k);
		CREATE TABLE early PARTITION OF e FOR VALUES FROM (0) TO (100);
		SELECT aim_create_matrix('without_id', 'e', 'k', servers => '{one}', shards => 4);
		CREATE TABLE watched (k int PRIMARY KEY);
		SELECT aim_create_matrix('timed', 'e', 'k', dimension => 'watched');
		SELECT aim_add_attribute(matrix, 'n', 'count(*)', 'lifetime') FROM aim_matrices;
		INSERT INTO e SELECT i % 20 FROM generate_series(1, 50) i;

		CREATE ROLE tenant;
		GRANT SELECT ON ALL TABLES IN SCHEMA public TO tenant;
		REVOKE SELECT ON timed FROM tenant;

		INSERT INTO watched VALUES (1);
		INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change)
		VALUES ('timed', 'seen', 'n > 0 AND dimension.k > 0', '100 ms', true);
		SQL
	$node->await('EXISTS (TABLE aim_firing)', 'legacy');
	return;
}

# What 1.0 let happen to a matrix, and 1.1 does not.
sub create_flawed
{
	my ($node) = @_;

	return $node->sql(<<~'SQL');
		CREATE DATABASE flawed;
		\connect flawed
		CREATE EXTENSION aim;
		CREATE TABLE e (k text);
		SELECT aim_create_matrix('m', 'e', 'k', idle_ttl => '7 days');
		SELECT aim_add_attribute('m', 'n', 'count(*)', 'sliding 30 days');
		INSERT INTO e VALUES ('secret'), ('secret');
		SELECT aim_flush('m');
		ANALYZE;
		CREATE TABLE before_m (LIKE e);
		CREATE TABLE past_m (LIKE e);
		SELECT replace(pg_get_triggerdef(oid), ' public.e ', copy) FROM pg_trigger, unnest('{" before_m ", " past_m "}'::text[]) copy
		WHERE tgname = 'aim_feed_m' \gexec
		CREATE TABLE parted (gone int, k int, g int GENERATED ALWAYS AS (k + 1) STORED) PARTITION BY LIST (k);
		ALTER TABLE parted DROP gone;
		CREATE TABLE part PARTITION OF parted DEFAULT;
		SELECT aim_create_matrix('miscounted', 'parted', 'g');
		ALTER TABLE e DISABLE TRIGGER USER;
		ALTER TABLE m_aim_state DISABLE TRIGGER USER;
		SQL
}

sub is_mended
{
	my ($node, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($node->sql(<<~'SQL', 'flawed'), "3\n0\n0", "$name: rows count, the matrix flushes, and no sample of it shows");
		INSERT INTO e VALUES ('secret');
		SELECT FROM aim_flush('m');
		SELECT n FROM m_stored;
		SELECT count(*) FROM pg_stats WHERE tablename ~ '^m_aim' AND attname IN ('key', 'body', 'records');
		SELECT count(*) FROM pg_trigger WHERE tgenabled = 'D';
		SQL
}

sub dump_of
{
	my ($node, $database, @options) = @_;
	my ($dump, $errors) = run_command([ 'pg_dump', @options, $node->connstr($database) ]);

	die "pg_dump of $database: $errors" if $errors ne '';
	return $dump =~ s/^\\(?:un)?restrict .*\n//gmr;
}

# A database's dump without its rows, and what no dump shows: the extension's own objects, and all
# dependencies, triggers and privileges.  A matrix's random uid is left out.  So are its definition's
# format and places: one of format 1 keeps those until it is next changed.
sub objects_of
{
	my ($node, $database) = @_;
	my $dump = dump_of($node, $database) =~ s/(FROM stdin;\n).*?^\\\.$/$1/gmsr;
	my $catalogs = $node->sql(<<~'SQL', $database);
		SET search_path = pg_catalog;
		SELECT fact FROM (
			SELECT (extname, extversion, extconfig::regclass[], extcondition)::text FROM pg_extension
			UNION ALL SELECT (pg_get_functiondef(oid), proacl)::text FROM pg_proc WHERE oid >= 16384 AND prokind <> 'a'
			UNION ALL SELECT (oid::regclass, relkind, relowner::regrole, relacl, reloptions, relrowsecurity,
							  relforcerowsecurity, relreplident, pg_get_viewdef(oid))::text
					  FROM pg_class WHERE oid >= 16384 AND relnamespace <> 'pg_toast'::regnamespace
			UNION ALL SELECT (attrelid::regclass, attname, atttypid::regtype, attnotnull, attacl)::text
					  FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
					  WHERE attrelid >= 16384 AND attnum > 0 AND NOT attisdropped AND relnamespace <> 'pg_toast'::regnamespace
			UNION ALL SELECT (pg_get_triggerdef(oid), tgenabled, tgisinternal)::text FROM pg_trigger
			UNION ALL SELECT (evtname, evtevent, evtfoid::regproc, evtenabled, evttags)::text FROM pg_event_trigger
			UNION ALL SELECT p::text FROM pg_policies p
			UNION ALL SELECT (pg_describe_object(classoid, objoid, objsubid), description)::text
					  FROM pg_description WHERE objoid >= 16384
			UNION SELECT (pg_describe_object(classid, objid, objsubid), deptype,
						  pg_describe_object(refclassid, refobjid, refobjsubid))::text
				  FROM pg_depend WHERE objid >= 16384 AND pg_describe_object(classid, objid, objsubid) !~ 'pg_toast'
		) f (fact) ORDER BY fact COLLATE "C"
		SQL

	return "$dump\n$catalogs\n" =~ s/-?\b\d{12,}\b/N/gr =~ s/SELECT '\{""?uid.*//gr;
}

sub is_same_text
{
	my ($got, $expected, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $folder = PostgreSQL::Test::Utils::tempdir;

	append_to_file("$folder/got", $got);
	append_to_file("$folder/expected", $expected);
	return is((run_command([ 'diff', '-U1', "$folder/expected", "$folder/got" ]))[0], '', $name);
}

my $refusal = qr/ERROR: .*version 1\.0.*HINT: +Run ALTER EXTENSION aim UPDATE/s;

sub check_before_update
{
	my ($node) = @_;

	# The timer would fire for this key, and that would show in the second dump.
	$node->sql('INSERT INTO watched VALUES (2)', 'legacy');
	my %dumps = map { $_ => dump_of($node, $_) } qw(shop legacy);

	like($node->complaint("$AimApp::PRELUDE; $_", 'shop'), $refusal, "refused until the update: $_") for (
		'TABLE plain_m',
		'SELECT sum(n) FROM plain_m',
		'TABLE plain_m_stored',
		"INSERT INTO stream VALUES (1, 1, 9, '2024-03-01')",
		"INSERT INTO plain VALUES (1, 1, 9, '2024-03-01')",
		"INSERT INTO low VALUES (1, 1, 9, '2024-03-01')",
		q{SELECT aim_ingest('stream', '{"k": 1, "ts": "2024-03-01"}')},
		'DELETE FROM plain_m',
		'TRUNCATE plain_m',
		"SELECT aim_flush('plain_m')",
		"SELECT aim_create_matrix('another', 'plain', 'k')",
		"SELECT aim_add_attribute('plain_m', 'top', 'max(x)', 'lifetime')",
		"INSERT INTO aim_campaign (matrix, name, condition) VALUES ('plain_m', 'another', 'true')",
		"UPDATE aim_campaign SET mode = 'count'",
		'DELETE FROM aim_campaign',
		'ALTER TABLE plain_m RENAME TO renamed',
		'DROP TABLE plain_m');
	like($node->complaint($_, 'legacy'), $refusal, "refused until the update: $_")
	  for 'TABLE without_id', 'DROP TABLE without_id';

	is($node->complaint(<<~"SQL", 'shop'), '', 'other tables work');
		$AimApp::PRELUDE;
		CREATE TABLE t (i int PRIMARY KEY) PARTITION BY HASH (i);
		CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0);
		INSERT INTO t VALUES (1);
		ALTER TABLE t ADD j int;
		ALTER TABLE t RENAME TO u;
		CREATE VIEW v AS TABLE u;
		CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
		CREATE TRIGGER f BEFORE INSERT ON u FOR EACH ROW EXECUTE FUNCTION f();
		GRANT SELECT ON u TO PUBLIC;
		TRUNCATE u;
		DROP VIEW v;
		DROP TABLE u;
		DROP FUNCTION f;
		SELECT count(*) FROM plain;
		SQL
	is_same_text(dump_of($node, $_), $dumps{$_}, "and nothing has changed in $_") for sort keys %dumps;
	is($node->complaint('VACUUM (ANALYZE)', 'shop'), '', 'VACUUM works');
	return;
}

sub check_samples
{
	my ($node, $name) = @_;
	my $check = "SELECT string_agg(key->>'k', ' ') FROM aim_check('everything')";

	is($node->sql("SELECT faults(); $check", 'sample'), '', "$name: profiles, firings and a timer's marks are as they were");
	is($node->sql("CALL send(200); SELECT faults(); $check", 'sample'), '2', "$name: and go on");
	$node->carries_on('shop', $name);
	is($node->sql(<<~'SQL', 'coordinator'), "40|120\n0\n40", "$name: so do shards, with their ids and marks");
		SELECT count(*), sum(n) FROM spread;
		SELECT count(*) FROM aim_ingest(ARRAY(
			SELECT (k, 'é' || k, id)::events FROM generate_series(1, 40) k, generate_series(3, 4) id));
		SELECT count(*) FROM spread WHERE n = 4;
		SQL
	is($node->sql('SELECT count(*) FROM aim_firing', 'node1'), '40', "$name: a node's firings still wait");
	return;
}

sub counts_every_row
{
	my ($node, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $differences = AimTest::difference('SELECT k, n FROM without_id', 'SELECT k, count(*) FROM e GROUP BY k');

	return is($node->sql("INSERT INTO e SELECT generate_series(10, 30); $differences", 'legacy'), '', $name);
}

# What objects_of() gives for each sample, where this release created it.
my %fresh_objects;

# Update each database, a coordinator before its node, and check that all goes on.
sub check_update
{
	my ($node, $name) = @_;
	my $fired = "SELECT string_agg(key->>'k', ' ' ORDER BY id) FROM aim_firing";

	is($node->sql("INSERT INTO watched VALUES (2) ON CONFLICT DO NOTHING; $fired", 'legacy'), '1', "$name: a firing waits");
	for my $database (@databases)
	{
		like($node->complaint('INSERT INTO e VALUES (1)', 'legacy'), $refusal, "$name: a node needs the update too")
		  if $database eq 'legacy_node';
		is($node->complaint('ALTER EXTENSION aim UPDATE', $database), '', "$name: $database is updated");
	}
	is_same_text(objects_of($node, $_), $fresh_objects{$_}, "$name: $_ has the objects of a new database") for @samples;
	like($node->complaint("SET ROLE tenant; TABLE timed_aim_$_", 'legacy'), qr/ERROR: +permission denied/,
		"$name: a grant on all tables no longer shows a matrix's $_")
	  for qw(state log);

	$node->await("($fired) <> '1'", 'legacy');
	is($node->sql($fired, 'legacy'), '1 2', "$name: a timer runs again, and fires only for what is new");
	check_samples($node, $name);
	counts_every_row($node, "$name: a distributed matrix without an event id takes events");
	return;
}

# The cluster of 1.0, once as a crash left it and once shut down
my $old = initialized_node('old', install_path => $install);
$old->start;
create_samples($old);
create_legacy($old);
create_flawed($old);
is($old->sql("SELECT extversion FROM pg_extension WHERE extname = 'aim'", 'shop'), '1.0', 'the old server has 1.0');

# Start the new library on a copy of the old server's files.
sub take_over
{
	my ($name, @more_settings) = @_;
	my $node = new_node($name);

	system_or_bail('cp', '-a', $old->data_dir, $node->data_dir);
	$node->append_conf('postgresql.conf', join "\n", 'port = ' . $node->port, @more_settings);
	$node->start;
	is($node->sql('SELECT EXISTS (TABLE everything_aim_state), EXISTS (TABLE everything_aim_log)', 'sample'),
		't|t', "$name: there are stored profiles, and a log");
	return $node;
}

$old->stop('immediate');
my $crashed = take_over('crashed', "shared_preload_libraries = 'aim'");
$old->start;
$old->is_right('shop', 'and is right');
$old->stop;
my $stopped = take_over('stopped');

my $fresh = initialized_node('fresh');
$fresh->start;
create_samples($fresh);
$fresh->app('shop', "SELECT aim_alter_matrix(matrix, 'follow', 'inserts') FROM aim_matrices");
%fresh_objects = map { $_ => objects_of($fresh, $_) } @samples;

check_before_update($crashed);
$crashed->sql('CREATE TABLE later PARTITION OF e FOR VALUES FROM (100) TO (200)', 'legacy');
like($crashed->complaint('INSERT INTO later VALUES (100)', 'legacy'), $refusal, 'a new partition takes no rows yet');
check_update($crashed, 'after a crash');
$crashed->sql('INSERT INTO later VALUES (100); INSERT INTO e VALUES (101)', 'legacy');
counts_every_row($crashed, 'a partition from before the update takes part');
unlike(slurp_file($crashed->logfile), qr/^(?:(?!059_update\.pl|postgres_fdw).)*(?:ERROR|FATAL|WARNING):/m,
	'no worker has complained');
$crashed->crash;
is($crashed->sql('SELECT faults(); SELECT FROM aim_matrices, aim_verify(matrix)', 'sample') =~ s/\n//gr,
	'', 'what both releases stored is loaded together');
$crashed->stop;

# Only a superuser could dump 1.0's objects.  Now their owner can.
my %dumps = (before => dump_of($stopped, 'shop'));
check_update($stopped, 'after a shutdown');
$dumps{after} = dump_of($stopped, 'shop', '--username=alice');
for my $when (sort keys %dumps)
{
	$fresh->sql("CREATE DATABASE $when");
	is($fresh->complaint($dumps{$when}, $when), '', "a dump from $when the update restores");
	$fresh->carries_on($when, "dumped $when the update");
}

my $flawed = $stopped->basedir . '/flawed';
$stopped->command_ok([ qw(pg_dump --format=custom), "--file=$flawed", 'flawed' ], "a dump has 1.0's flaws");
$fresh->sql('CREATE DATABASE flawed');
$fresh->command_ok([ qw(pg_restore --jobs=2 --exit-on-error --dbname=flawed), $flawed ], 'and is restored in parallel');
is_mended($fresh, 'restored');

my ($find_callers, $find_miscounted) = slurp_file('CHANGELOG.md') =~ /^```sql\n(.*?)^```/gms;
is($stopped->sql("CREATE VIEW why AS SELECT * FROM aim_explain('m', 'c', '{}'); $find_callers", 'flawed'),
	'rule _RETURN on view why', 'the changelog finds a view that is in the way');
like($stopped->complaint('ALTER EXTENSION aim UPDATE', 'flawed'), qr/ERROR: +cannot update.*view why.*HINT: +Drop/s,
	'and so does the update');
$stopped->sql('DROP VIEW why', 'flawed');

my $warnings = $stopped->complaint('ALTER EXTENSION aim UPDATE', 'flawed');
like($warnings, qr/WARNING: +\Q$_\E/, "the update warns: $_")
  for 'the triggers of "e" were disabled', 'dropping the triggers for matrix "m" from "past_m"',
  'window of attribute "n" outlasts the idle_ttl';
is_mended($stopped, 'updated');
is($stopped->sql($find_miscounted, 'flawed'), 'miscounted', 'the changelog finds the matrix to backfill');
$fresh->stop;

# A distributed matrix without an event id can no longer be created, but can do all that it could.
$stopped->sql(<<~'SQL', 'legacy');
	SELECT aim_create_matrix('without_id', 'e', 'k', servers => '{one}', shards => 4, if_not_exists => true);
	SELECT aim_add_attribute('without_id', 'top', 'max(k)', 'lifetime');
	CREATE DATABASE new_node;
	CREATE SERVER two FOREIGN DATA WRAPPER postgres_fdw OPTIONS (dbname 'new_node');
	CREATE USER MAPPING FOR CURRENT_USER SERVER two;
	\connect new_node
	CREATE EXTENSION aim;
	\connect legacy
	CALL aim_rebalance('without_id', '{one,two}');
	SQL
counts_every_row($stopped, 'it takes an attribute and a new node');
my $dump = dump_of($stopped, 'legacy');
$stopped->sql('DROP DATABASE legacy (FORCE); CREATE DATABASE legacy');
$stopped->sql($dump, 'legacy');
$stopped->sql("SELECT aim_adopt_nodes('without_id')", 'legacy');
counts_every_row($stopped, 'and is restored');
$stopped->stop;

# pg_upgrade runs the old server with the old library, and the new one with this.
my $upgraded = initialized_node('upgraded');
chdir $upgraded->basedir or die "could not change directory: $!";
command_ok(
	[
		'pg_upgrade', '--no-sync',
		"--old-bindir=$install/bin",
		'--new-bindir=' . $upgraded->config_data('--bindir'),
		'--old-datadir=' . $old->data_dir,
		'--new-datadir=' . $upgraded->data_dir,
		'--old-port=' . $old->port,
		'--new-port=' . $upgraded->port,
		'--socketdir=' . $upgraded->host
	],
	'pg_upgrade');
note slurp_file($_) for glob $upgraded->data_dir . '/pg_upgrade_output.d/*/log/pg_upgrade_dump_*.log';
$upgraded->start;
check_update($upgraded, 'after pg_upgrade');

done_testing();
