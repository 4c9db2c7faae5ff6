# The index on a state table finds every row after a restore in any order, and after a concurrent
# rebuild.  aim_verify() looks each row up, and warns if there is no index.
use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

my $node = AimTest->launch('main');
my $dir = $node->basedir;
my $verify = 'SELECT FROM aim_matrices, aim_verify(matrix)';
my $collation = $node->sql("SELECT count(*) > 0 FROM pg_collation WHERE collname = 'en-x-icu'") eq 't'
  ? "(provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
  : 'FROM "C"';

# An enum is hashed by its OID, which a restore changes.
$node->sql("CREATE DATABASE original ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0");
$node->sql(<<~"SQL", 'original');
	CREATE EXTENSION aim;
	CREATE EXTENSION citext;
	CREATE TYPE mood AS ENUM ('sad', 'glad');
	CREATE COLLATION loose $collation;
	CREATE TABLE e (mood mood, name citext, word text COLLATE loose, x numeric) USING aim_stream;
	SELECT aim_add_attribute(aim_create_matrix(name, 'e', key), 'n', 'count(*)', 'lifetime')
	FROM (VALUES ('moods', 'ROLLUP (mood, x)'), ('names', 'name, word')) v (name, key);
	CREATE PROCEDURE feed(first int) LANGUAGE sql AS \$\$
		INSERT INTO e SELECT (enum_range(NULL::mood))[1 + i % 2], 'Name' || i, 'Word' || i, i / 2.0
		FROM generate_series(first, first + 99) i;
		SELECT aim_flush(matrix) FROM aim_matrices;
	\$\$;
	CALL feed(0);
	INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('names', 'once', 'true', 'lifetime');
	CALL feed(0);
	SQL
is($node->complaint($verify, 'original'), '', 'the original');
command_ok([ qw(pg_dump --format=custom), "--file=$dir/dump", $node->connstr('original') ], 'dump');

# A parallel restore may create a tie before the index.
my @entries = split /^/, (run_command([ qw(pg_restore --list), "$dir/dump" ]))[0];
append_to_file("$dir/early", join '', grep { !/ INDEX / } @entries);
append_to_file("$dir/late", join '', grep { / INDEX / } @entries);
$node->sql("CREATE DATABASE copy ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0");

sub restores
{
	my ($name, @options) = @_;
	return command_ok([ 'pg_restore', '--dbname=' . $node->connstr('copy'), @options, "$dir/dump" ], $name);
}

restores('all but the indexes', "--use-list=$dir/early");
like($node->complaint("CALL feed(50); $verify", 'copy'), qr/"names" has no valid index/, 'a matrix works without');
is($node->sql(<<~'SQL', 'copy'), 't|400|150', 'and its table is not read again for each key');
	VACUUM FULL names;
	BEGIN;
	SELECT seq_scan AS before FROM pg_stat_xact_user_tables WHERE relname = 'names_aim_state' \gset
	CALL feed(25);
	SELECT seq_scan - :before AS scans FROM pg_stat_xact_user_tables WHERE relname = 'names_aim_state' \gset
	SELECT :scans < 30, sum(n), count(*) FROM names;
	COMMIT;
	SQL
restores('the indexes', "--use-list=$dir/late");
is($node->complaint("CALL feed(100); $verify", 'copy'), '', 'they find old and new rows');
is($node->sql("ANALYZE; SELECT count(*) FROM pg_stats WHERE tablename ~ '_aim_state_idx'", 'copy'),
	'0', 'and have no statistics');
restores('--clean', '--clean');
is($node->complaint($verify, 'copy'), '', 'the indexes are made anew');

# An old snapshot holds the rebuild up once the new index has been filled.
my $reader = $node->session("\\connect copy\nBEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
my $rebuild = IPC::Run::start(
	[ qw(psql --no-psqlrc --quiet), '--command=REINDEX TABLE CONCURRENTLY names_aim_state', $node->connstr('copy') ]);
$node->await("EXISTS (SELECT FROM pg_stat_progress_create_index WHERE phase = 'waiting for old snapshots')");
is($node->complaint("CALL feed(200); $verify", 'copy'), '', 'a flush during REINDEX CONCURRENTLY');
$reader->query_safe('COMMIT');
ok($rebuild->finish, 'the rebuild ends');
is($node->complaint("$verify; CALL feed(300); $verify", 'copy'), '', 'the new index has the rows of that flush');
$node->end_sessions;

done_testing();
