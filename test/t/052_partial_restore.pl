# A restore of the schema, the data or some tables alone works or fails clearly, and never miscounts.
use strict;
use warnings;

use AimApp;
use Test::More;

my $node = AimApp->launch('main');
my $dir = $node->basedir;

$node->create_app('original');
$node->fill_app('original');

# Run a dump that was made with these options, past any errors, and give those.
sub restore
{
	my ($database, @options) = @_;

	$node->runs("pg_dump @options", 'pg_dump', @options, "--file=$dir/dump.sql", 'original');
	return $node->complaint("\\set ON_ERROR_STOP off\n\\i $dir/dump.sql", $database);
}

sub empty_app
{
	my ($database) = @_;

	$node->sql(
		'TRUNCATE "Ext".aim_campaign, "Ext".aim_firing, '
		  . join(', ', map { "app.$_" } @AimApp::MATRICES, qw(plain parted copy tiers paid)),
		$database);
	return;
}

$node->sql('CREATE DATABASE whole');
is(restore('whole', '--schema-only'), '', 'the schema is restored');
is($node->app('whole', 'TABLE plain_m; TABLE aim_campaign; SELECT count(*) FROM aim_matrices'),
	'5', 'it has empty matrices and no campaigns');

# The source's rows would be counted, on top of the stored profiles that have them already.
like(
	restore('whole', qw(--data-only --table=app.plain --table=app.plain_m_aim_*)),
	qr/cannot restore data into "plain_m_aim_state".*--disable-triggers/s,
	'data alone needs --disable-triggers');
$node->restart;
is($node->app('whole', 'SELECT sum(n) FROM plain_m'), $node->app('original', 'SELECT count(*) FROM plain'),
	'without it nothing counts twice');

like(
	restore('whole', qw(--data-only --disable-triggers --table=app.plain_m*)),
	qr/matrix "plain_m", which has taken events/,
	'a restore on top of profiles is refused');

empty_app('whole');
is(restore('whole', qw(--data-only --disable-triggers)), '', 'data reaches matrices that are in memory');
is($node->definitions('whole'), $node->definitions('original'), 'with campaigns and firings');
$node->carries_on('whole', 'data alone');
is( $node->sql(
		"SELECT DISTINCT tgtype & 1, tgenabled FROM pg_trigger WHERE tgname ~ '^aim_(feed|relay|fence)' "
		  . 'EXCEPT VALUES (0, \'A\'::"char"), (1, \'R\'), (1, \'A\')',
		'whole'),
	'', 'the triggers fire in replication again');

empty_app('whole');
is(restore('whole', qw(--data-only --disable-triggers --load-via-partition-root)), '', 'through the root too');
$node->carries_on('whole', 'data through the root');
is($node->sql(q{SELECT DISTINCT tgenabled FROM pg_trigger WHERE tgrelid = '"Ext".aim_campaign'::regclass}, 'whole'),
	'A', "campaigns' triggers still fire always");

$node->sql('CREATE ROLE backup LOGIN IN ROLE pg_read_all_data');
is($node->app('original', 'SET ROLE backup; SELECT count(*) FROM aim_campaign'),
	$node->app('original', 'SELECT count(*) FROM aim_campaign'), 'a role for backups sees all campaigns');

# A flush of the log alone would collide with the state that is yet to come.
empty_app('whole');
is(restore('whole', qw(--data-only --disable-triggers --exclude-table-data=app.stream_m_aim_state)),
	'', 'a restore gets as far as a state table');
$node->sql("$AimTest::DUMP_SETTINGS; ALTER TABLE app.stream_m_aim_state DISABLE TRIGGER ALL", 'whole');
$node->app('whole', 'TABLE stream_m');
$node->configure('aim.flush_interval', '10ms');
$node->wait_for_log(qr/could not flush matrix "stream_m" while its data is being restored/);
$node->configure('aim.flush_interval', '1d');
is(restore('whole', qw(--data-only --disable-triggers --table=app.stream_m_aim_state)),
	'', 'the worker leaves that matrix alone');
$node->restart;
$node->carries_on('whole', 'data in two goes');

$node->sql("$AimTest::DUMP_SETTINGS; ALTER TABLE app.$_ DISABLE TRIGGER ALL", 'whole') for qw(plain low);
$node->app('whole', AimApp::events(1, 10, 12));
$node->is_right('whole', 'a restore that breaks off leaves the sources counting');

$node->sql(<<~'SQL');
	CREATE DATABASE some_tables;
	\connect some_tables
	CREATE SCHEMA "Ext";
	CREATE EXTENSION aim SCHEMA "Ext";
	GRANT USAGE ON SCHEMA "Ext" TO PUBLIC;
	CREATE SCHEMA app;
	SQL
like(restore('some_tables', '--table=app.deduped'), qr/"app.deduped_aim_definition" does not exist/,
	'a matrix cannot be restored without its parts');
like($node->complaint('TABLE app.deduped', 'some_tables'), qr/is not whole/, 'and says so when read');
like(restore('some_tables', '--table=app.stream'), qr/"app.buyers" does not exist/,
	'nor a source without its matrices');
like($node->complaint('INSERT INTO app.stream VALUES (1)', 'some_tables'),
	qr/has no matrix/, 'and such a stream takes no events');

# Campaigns are in the extension's schema, so they stay behind.  Their marks do not, and these are
# of a campaign that has been deleted since.
$node->app('original', "DELETE FROM aim_campaign WHERE matrix = 'buyers'::regclass;"
	  . "INSERT INTO aim_campaign (matrix, name, condition) VALUES ('buyers', 'other', 'false');"
	  . AimApp::flushes());
$node->sql('SET client_min_messages = warning; DROP SCHEMA app CASCADE', 'some_tables');
is(restore('some_tables', '--schema=app'), '', 'a schema is restored');
my $profiles = join ';', map { "TABLE $_ ORDER BY k" } @AimApp::MATRICES;
is($node->app('some_tables', $profiles), $node->app('original', $profiles), 'with its profiles');
is( $node->app('some_tables', <<~'SQL' . AimApp::events(1, 9, 4) . 'SELECT count(*) FROM aim_firing'),
	INSERT INTO aim_campaign (matrix, name, condition, once_per, budget)
	SELECT m::regclass, i, 'true', 'lifetime', 9
	FROM generate_series(1, 4) i, unnest('{stream_m, plain_m, parted_m, buyers}'::text[]) m
	ORDER BY i, array_position('{stream_m, plain_m, parted_m, buyers}', m);
	SQL
	4 * 4 * 9, 'new campaigns inherit neither marks nor spending');

# A restore in place keeps what its dump does not have, and replaces what it has.  Two matrices have
# firings but no campaigns, and one of them no history either.
$node->app('original', <<~'SQL');
	DELETE FROM aim_campaign WHERE matrix IN ('plain_m'::regclass, 'parted_m'::regclass);
	DELETE FROM aim_campaign_history WHERE matrix = 'parted_m'::regclass;
	SQL
is($node->app('original', "SELECT count(DISTINCT matrix) FROM aim_firing WHERE matrix::text ~ 'plain_m|parted_m'"),
	'2', 'firings outlast their campaigns');
my $rules = 'TABLE aim_campaign ORDER BY id; TABLE aim_campaign_history ORDER BY matrix::text, name, version; TABLE aim_firing ORDER BY id';
my $before = $node->app('original', $rules);
$node->runs('a dump of one schema', qw(pg_dump --schema=app --clean), "--file=$dir/clean.sql", 'original');
$node->runs('is restored in place', qw(psql -X --set=ON_ERROR_STOP=1), "--file=$dir/clean.sql", 'original');
is($node->app('original', $rules), $before, 'and its matrices keep their campaigns and firings');
is( $node->app('original', "BEGIN; DELETE FROM aim_firing;" . AimApp::events(1, 40, 30) . 'SELECT count(*) > 0 FROM aim_firing; ROLLBACK'),
	't', 'which still fire');

my $names = 'SELECT matrix, name, id, condition FROM aim_campaign ORDER BY id';
$before = $node->app('original', $names);
$node->runs('a dump with the campaigns', qw(pg_dump --schema=app --schema="Ext" --format=custom), "--file=$dir/both", 'original');
$node->app('original', "UPDATE aim_campaign SET name = 'renamed' WHERE name = 'other'; UPDATE aim_campaign SET condition = 'k < 0' WHERE name = 'once'");
$node->runs('is restored in place, in parallel', qw(pg_restore --clean --jobs=2 --schema=app --schema=Ext --dbname=original), "$dir/both");
is($node->app('original', $names), $before, 'and replaces them');

# Campaigns pass only from a matrix that is gone, and only as far as the role could restore them.
$node->sql(<<~'SQL');
	CREATE ROLE keeper;
	GRANT CREATE ON SCHEMA public TO keeper;
	GRANT ALL ON aim_campaign TO keeper;
	SET ROLE keeper;
	CREATE TABLE e (k int) USING aim_stream;
	SELECT aim_create_matrix('m', 'e', 'k');
	INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'own', 'true');
	RESET ROLE;
	INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'other', 'true');
	INSERT INTO e VALUES (1);
	SQL
my $drop = 'DROP TABLE public.m CASCADE';
my $create = 'CREATE TABLE public.m (k int) USING aim_matrix';
my $passed = <<~'SQL';
	RESET ROLE;
	SELECT string_agg(name, ' ' ORDER BY name), (SELECT count(*) FROM public.aim_firing WHERE matrix = 'public.m'::regclass)
	FROM public.aim_campaign WHERE matrix = 'public.m'::regclass
	SQL
my $restoring = 'SET check_function_bodies = off; SET row_security = off; SET client_min_messages = error';
is($node->sql("$restoring; BEGIN; $drop; $create; $passed"), 'other own|2', 'a superuser keeps all campaigns');
is($node->sql("$restoring; BEGIN; $drop; ROLLBACK; BEGIN; ALTER TABLE public.m RENAME TO old; $create; $passed"),
	'|0', 'a matrix whose drop was rolled back gives nothing away');
is($node->sql("$restoring; BEGIN; SET ROLE keeper; $drop; $create; $passed"),
	'own|2', "a role cannot give another's campaign to a table of its own making");
like($node->complaint("$restoring; RESET client_min_messages; BEGIN; SET ROLE keeper; $drop; $create"),
	qr/WARNING: +campaign "other" was dropped with matrix "m"/, 'and is told so');

done_testing();
