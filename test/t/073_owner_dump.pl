# Every format of dump, serial and parallel, works for a superuser and for the database's owner.
use strict;
use warnings;

use AimApp;
use Test::More;

my $node = AimApp->launch('main', 'wal_level = minimal', 'max_wal_senders = 0', 'max_worker_processes = 0');
my $dir = $node->basedir;
my $superuser = $node->sql('SELECT current_user');

$node->sql(<<~'SQL');
	CREATE ROLE alice LOGIN;
	CREATE ROLE bob LOGIN;
	CREATE ROLE reader LOGIN;
	CREATE ROLE backup LOGIN IN ROLE pg_read_all_data;
	CREATE DATABASE blank;
	\connect blank
	CREATE EXTENSION aim;
	SQL

# A database with the extension and nothing else.
sub create_database
{
	my ($name, $owner) = @_;
	return $node->sql("SET client_min_messages = warning; DROP DATABASE IF EXISTS $name; "
		  . "CREATE DATABASE $name OWNER $owner TEMPLATE blank");
}

create_database('empty', 'alice');
$node->runs('the owner dumps a database without matrices', qw(pg_dump --username=alice), "--file=$dir/empty.sql", 'empty');

# The timer has fired for every key that it ever will, so only lost marks could make it fire again.
# Neither formula can be computed in a dump: the first fails, and the second reads a view.
$node->create_app('original', 'public');
$node->sql('ALTER DATABASE original OWNER TO alice');
$node->fill_app('original');
$node->app('original', <<~'SQL');
	INSERT INTO aim_campaign (matrix, name, condition, once_per, check_every)
	VALUES ('parted_m', 'timer', 'k < 5', 'lifetime', '10 ms');
	SELECT FROM aim_check('parted_m');
	DELETE FROM aim_firing WHERE campaign = 'timer';

	CREATE VIEW rates AS SELECT 2 AS rate;
	CREATE FUNCTION rate() RETURNS int STABLE LANGUAGE plpgsql AS 'BEGIN RETURN rate FROM app.rates; END';
	CREATE TABLE clicks (k int, ts timestamptz) USING aim_stream;
	SELECT aim_create_matrix('clickers', 'clicks', 'k', 'ts');
	SELECT aim_add_attribute('clickers', 'n', 'count(*)', 'sliding 1 hour');
	SELECT aim_add_attribute('clickers', 'scale', 'ln(n)');
	SELECT aim_add_attribute('clickers', 'rated', 'n * rate()');
	INSERT INTO clicks VALUES (1, '2024-03-01');
	SQL
like($node->complaint('TABLE app.clickers', 'original'), qr/logarithm of zero/, 'a formula fails');
my $definitions = $node->definitions('original');
my $dumped_ids = $node->sql("SELECT string_agg(id::text, ' ' ORDER BY id) FROM aim_firing", 'original');
my $last_id = $node->sql('SELECT last_value FROM aim_firing_id_seq', 'original');

sub check
{
	my ($name) = @_;

	is($node->definitions('copy'), $definitions, "$name: definitions, campaigns and firings");
	is($node->app('copy', <<~"SQL"), "1\n0\nt", "$name: the timer has its marks, and no id is used twice");
		SELECT k FROM clickers;
		SELECT count(*) FROM aim_check('parted_m');
		SELECT last_value >= $last_id FROM aim_firing_id_seq;
		SQL
	$node->carries_on('copy', $name);
	return;
}

my @psql = qw(psql --no-psqlrc --set=ON_ERROR_STOP=1 --file);
my @ways = (
	[ ['--format=plain'], \@psql ],
	[ [qw(--format=plain --column-inserts --on-conflict-do-nothing)], \@psql ],
	[ ['--format=tar'], [qw(pg_restore --single-transaction)] ],
	[ [qw(--format=custom --load-via-partition-root)], [qw(pg_restore --jobs=3)] ],
	[ [qw(--format=directory --jobs=2)], [qw(pg_restore --jobs=2)] ]);
for my $role ($superuser, 'alice')
{
	for my $number (0 .. $#ways)
	{
		my ($options, $restore) = @{ $ways[$number] };
		my $name = ($role eq 'alice' ? 'owner' : 'superuser') . " @$options";
		my $file = "$dir/$role$number";

		$node->runs("$name: dump", 'pg_dump', "--username=$role", @$options, "--file=$file", 'original');
		create_database('copy', 'alice');
		$node->runs("$name: restore", @$restore, $file, "--username=$role", '--dbname=copy');
		check($name);
	}
}

# Roles that make backups
$node->runs('pg_read_all_data is enough', qw(pg_dump --username=backup --format=custom), "--file=$dir/all", 'original');
create_database('copy', 'alice');
$node->runs('to restore from', 'pg_restore', '--dbname=copy', "$dir/all");
check('pg_read_all_data');

$node->app('original', 'GRANT USAGE ON SCHEMA app TO reader; GRANT SELECT ON ALL TABLES IN SCHEMA app TO reader');
$node->command_fails_like([ qw(pg_dump --username=reader), "--file=$dir/reader.sql", 'original' ],
	qr/permission denied to dump the campaigns of matrix/, 'a dump is never silently without its campaigns');
is($node->sql("SET ROLE bob; SELECT count(*) FROM aim_dump WHERE relation !~ '_seq\$'", 'original'),
	'0', 'a stranger sees no campaign or firing');

$node->app('original', 'ALTER TABLE plain ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY; CREATE POLICY p ON plain USING (true)');
$node->command_like([qw(pg_dump --username=alice --enable-row-security --table=aim_dump --extension=aim original)],
	qr/^aim_firing\t\{\d+,app\.plain_m,/m, 'an owner who is under row security dumps the firings too');
$node->app('original', 'ALTER TABLE plain DISABLE ROW LEVEL SECURITY');

# Another owner
my $owners = 'SELECT DISTINCT owner FROM aim_campaign';
$node->app('original', 'REVOKE ALL ON ALL TABLES IN SCHEMA app FROM reader; REVOKE ALL ON SCHEMA app FROM reader');
$node->sql(<<~'SQL', 'original');
	CREATE ROLE leaver SUPERUSER;
	UPDATE aim_campaign SET owner = 'leaver' WHERE name = 'once';
	SQL
$node->runs('campaigns of two roles', qw(pg_dump --format=custom), "--file=$dir/two", 'original');
create_database('copy', 'alice');
$node->runs('a superuser restores them', 'pg_restore', '--dbname=copy', "$dir/two");
is($node->sql("$owners ORDER BY 1", 'copy'), "alice\nleaver", 'with their owners');
$node->sql('DROP DATABASE copy; DROP DATABASE original; DROP ROLE leaver');

create_database('copy', 'alice');
$node->command_checks_all([ qw(pg_restore --verbose --dbname=copy), "$dir/two" ], 0, [qr/^$/],
	[qr/campaign "once" of matrix "\w+" will run as role "alice".*owner leaver does not exist/s],
	'a restore reports an owner that is missing');
is($node->sql($owners, 'copy'), 'alice', "and gives its campaign no superuser's rights");
$node->sql('DROP DATABASE copy');

for my $role ($superuser, 'bob')
{
	create_database('copy', 'bob');
	$node->runs("--no-owner as $role", qw(pg_restore --no-owner --dbname=copy), "--username=$role", "$dir/two");
	is($node->sql("SELECT count(*), bool_and(owner::text = '$role') FROM aim_campaign", 'copy'),
		'5|t', 'all campaigns belong to the role that restores');
	is($node->sql("SET ROLE $role; SET search_path = app, public;" . AimApp::events(1, 10, 1) . 'SELECT faults()', 'copy'),
		'', 'and go on');
}

# The firings of the dropped matrices are still there, and the first id has gone to another firing.
for my $role ($superuser, 'bob')
{
	$node->sql(<<~'SQL', 'copy');
		SET client_min_messages = warning;
		DROP SCHEMA app CASCADE;
		UPDATE aim_firing SET campaign = 'another' WHERE id = 1;
		SQL
	$node->runs("a second restore by $role", qw(pg_restore --no-owner --dbname=copy), "--username=$role", "$dir/two");
	is($node->sql(<<~'SQL', 'copy'), "5\n$dumped_ids", 'has the campaigns, and only that firing has a new id');
		SELECT count(*) FROM aim_campaign;
		SELECT string_agg(CASE WHEN id > 1000 THEN 1 ELSE id END::text, ' ' ORDER BY id < 1000, id)
		FROM aim_firing JOIN aim_matrices USING (matrix);
		SQL
}

$node->runs('a dump with firings of dropped matrices', 'pg_dump', "--file=$dir/dropped.sql", 'copy');
my $firings = 'SELECT id, campaign, key FROM aim_firing ORDER BY id';
create_database('empty', 'bob');
$node->runs('is restored', @psql, "$dir/dropped.sql", '--dbname=empty');
is($node->sql($firings, 'empty'), $node->sql($firings, 'copy'), 'with them');

# Nobody gains a right by inserting into aim_dump.
my $firing = '{7, app.plain_m, once, NULL, "{}", 2024-01-01, 2024-01-01, NULL, "{}", 1}';
$node->sql('GRANT USAGE ON SCHEMA app TO alice', 'copy');
my $campaign = $node->sql("SELECT fields FROM aim_dump WHERE relation = 'aim_campaign' AND fields[2] = 'timer'", 'copy') =~ s/timer/other/r;
my %refusals = (
	"'aim_firing', '$firing'" => qr/must be owner of table plain_m/,
	"'aim_campaign', \$\$$campaign\$\$" => qr/permission denied for table parted_m/,
	"'aim_share', '{1, app.plain_m, 1, 1, \"{}\", \"{}\", NULL}'" => qr/must be owner of table plain_m/,
	"'aim_firing_id_seq', '{9223372036854775807}'" => qr/must be superuser to restore an id as high/,
	"'aim_firing', '{1}'" => qr/invalid row.*not as many fields/s,
	"'pg_class', '{}'" => qr/invalid row.*relation is unknown/s);
like($node->complaint("SET ROLE alice; INSERT INTO aim_dump VALUES ($_)", 'copy'), $refusals{$_}, "refused: $refusals{$_}")
  for sort keys %refusals;
is($node->sql(<<~'SQL', 'copy'), 'bob', "a node is called as the matrix's owner, whatever its row says");
	BEGIN;
	SET ROLE bob;
	INSERT INTO aim_dump VALUES ('aim_node', '{app.plain_m, app.paid, app.paid, app.paid, "{}", t, 0, n1, 1, alice, 0}');
	SELECT owner FROM aim_node;
	SQL
like($node->complaint("BEGIN; CREATE TABLE own (k int) USING aim_dump; $_", 'copy'), qr/only for the table of that name/, "$_ is refused")
  for 'TABLE own', 'INSERT INTO own VALUES (1)';
like($node->complaint('ALTER TABLE aim_dump RENAME TO other', 'copy'), qr/cannot be renamed/, 'so is a new name');
is($node->complaint('VACUUM (FULL, ANALYZE) aim_dump; TRUNCATE aim_dump', 'copy'), '', 'maintenance does nothing to it');

# A dump without a matrix
$node->runs('a dump leaves the matrices out', qw(pg_dump --exclude-schema=app), "--file=$dir/less.sql", 'copy');
create_database('empty', 'bob');
$node->command_checks_all([ @psql, "$dir/less.sql", '--dbname=empty' ],
	0, [], [qr/WARNING: +skipping the rows of aim_campaign for matrix app\.plain_m/], 'its restore says what it skips');

done_testing();
