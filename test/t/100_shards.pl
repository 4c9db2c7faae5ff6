# A distributed matrix does what a local one does, or says why not.
use strict;
use warnings;

use AimGroup;
use PostgreSQL::Test::Utils;
use Test::More;

my $group = AimGroup->launch_group('log_statement = all');
my ($n1, $n2, $n3) = $group->nodes;
my $send = \&AimGroup::send_sql;
my $clock = "SET aim.clock = '2024-03-30 12:00+00'";

$group->create_matrices('{n3,n1,n2}');

# What the nodes log while a statement runs.
sub traffic
{
	my ($sql) = @_;
	my @offsets = map { -s $_->logfile } $group->nodes;

	$group->sql($sql);
	return map { slurp_file($_->logfile, shift @offsets) } $group->nodes;
}

# The statement is written for the twins.
sub is_like_twin
{
	my ($sql) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $expected = $group->sql("$clock; $sql");

	die "no rows from $sql" if $expected eq '';
	return is($group->sql("$clock; " . $sql =~ s/_twin//gr), $expected, $sql =~ s/\s+/ /gr);
}

sub on_both
{
	my ($sql) = @_;
	return $group->sql("$sql; " . $sql =~ s/_twin//gr);
}

sub refuses
{
	my ($sql, $error, $server) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return like(($server // $group)->complaint($sql), qr/ERROR: .*$error/s, "refused: $sql");
}

# Events
is(join(' ', map { scalar(() = /execute \S+ INSERT INTO public\.aim_call/g) } traffic($send->(1, 1000))),
	'1 1 1', 'a statement is one call to each node, for both matrices');
$group->agrees('INSERT');
is($group->placement('users'), 'n1:3 n2:3 n3:2', 'the shards are dealt out');
is_like_twin("SELECT profiles, events, late_events, skipped_events FROM aim_stat_matrices WHERE matrix = 'users_twin'::regclass");
is_like_twin("SELECT campaign, matches, firings FROM aim_stat_campaigns WHERE matrix = 'repos_twin'::regclass ORDER BY 1");
is($group->sql("SELECT sum(profiles), min(profiles) > 0 FROM aim_shards WHERE matrix = 'users'::regclass"),
	$group->sql('SELECT count(*), true FROM users_twin'), 'aim_shards counts the profiles');
is($group->sql("SELECT servers, shards FROM aim_matrices WHERE matrix::text ~ 'users' ORDER BY 1"), "{n1,n2,n3}|8\n|", 'aim_matrices');

my $file = $group->basedir . '/events.csv';
$group->sql("COPY (SELECT id, ts, who, repo, cost, x, tags || repeat('x', 900) FROM events(1001, 6000)) TO '$file' CSV");
cmp_ok(scalar(() = (traffic("COPY e FROM '$file' CSV"))[0] =~ /execute \S+ INSERT/g), '>', 2, 'a long COPY goes in batches');
$group->agrees('COPY');

my $fired = "count(*) FILTER (WHERE matrix::text !~ 'twin') = count(*) FILTER (WHERE matrix::text ~ 'twin') AND count(*) > 0";
is($group->sql(<<~"SQL"), "t\nt\nt", 'aim_ingest() and aim_fired() give the firings of the nodes');
	BEGIN;
	SELECT $fired FROM events(6001, 6100) v, aim_ingest(v);
	SAVEPOINT s;
	SELECT $fired FROM aim_ingest('e', (SELECT jsonb_agg(v) FROM events(6101, 6300) v));
	ROLLBACK TO s;
	@{[ $send->(6301, 6400) ]};
	SELECT $fired FROM aim_fired();
	COMMIT;
	SQL
refuses("INSERT INTO e SELECT * FROM events(7000, 7100) UNION ALL SELECT 1, 'infinity', 5, 'r', 5, 1, NULL", 'infinite');
$group->sql('BEGIN; ' . $send->(7000, 7100) . '; ROLLBACK');
$group->agrees('errors and rollbacks undo the work on every node');

# Queries
is_like_twin($_) for (
	'SELECT * FROM users_twin WHERE who = 7',
	'SELECT who, n FROM users_twin WHERE who IN (3, 4, NULL, 5000000000) ORDER BY 1',
	"SELECT n, tags FROM repos_twin WHERE side = 1 AND repo = 'r7'",
	'SELECT i, n FROM generate_series(1, 9) i LEFT JOIN users_twin ON who = i ORDER BY 1',
	'SELECT i, (SELECT sum(n) FROM users_twin WHERE who % 3 = i) FROM generate_series(0, 3) i',
	'SELECT count(*), count(top), sum(n), sum(spent), avg(n), avg(spent), avg(top), avg(top::real), min(top), max(each),
		max(last_event_at), avg(n * interval \'1 s\'), bool_and(n > 1) FROM users_twin',
	'SELECT count(*), sum(n), avg(n), min(repo) FROM repos_twin WHERE n < 0',
	"SELECT side, n % 2, min(repo), sum(n) FILTER (WHERE spent > 100) / count(*) FROM repos_twin
		WHERE last_event_at < now() AND repo LIKE 'r1%' GROUP BY 1, 2 HAVING count(*) > 1 ORDER BY 1, 2",
	'SELECT side FROM repos_twin GROUP BY 1 ORDER BY 1',
	'SELECT side, count(DISTINCT n), stddev(n) FROM repos_twin WHERE random() < 2 GROUP BY ROLLUP (side) ORDER BY 1',
	'SELECT generate_series(1, 2), count(*) FROM users_twin GROUP BY 1 ORDER BY 1',
	'SELECT i, (SELECT count(*) FROM users_twin WHERE CASE WHEN i = 0 THEN n > 0 ELSE n > 60 / i END),
		(SELECT count(*) FROM users_twin WHERE i <> 0 AND n > 60 / i) FROM generate_series(0, 2) i',
	'SELECT count(*) FROM users_twin u JOIN repos_twin r ON r.n > u.n',
	'PREPARE p (int) AS SELECT count(*) FROM users_twin WHERE n > $1; SET plan_cache_mode = force_generic_plan; EXECUTE p (30); EXECUTE p (35)',
	'BEGIN READ ONLY; SELECT sum(spent) FROM users_twin; RESET aim.clock; SELECT sum(spent) FROM users_twin',
	'BEGIN; DECLARE c CURSOR FOR SELECT n FROM users_twin WHERE who = 9; FETCH c; COMMIT',
	"SELECT aim_flush('users_twin'); SELECT * FROM users_twin_stored ORDER BY 1",
	"SELECT * FROM aim_explain('users_twin', 'daily', '{\"who\": 7}')");
is($group->sql('COPY users (who, n) TO STDOUT') =~ tr/\n//, $group->sql('SELECT count(*) - 1 FROM users_twin'), 'COPY TO');

my $has_icu = $group->sql("SELECT count(*) FROM pg_collation WHERE collname = 'en-x-icu'");
SKIP:
{
	skip 'no ICU', 3 unless $has_icu;
	my $mixed = "(CASE side WHEN 0 THEN upper(repo) ELSE repo END)";

	is_like_twin("SELECT min($mixed COLLATE \"en-x-icu\"), max($mixed COLLATE \"en-x-icu\") FROM repos_twin");
	is_like_twin("SELECT count(*) FROM repos_twin WHERE $_")
	  for "repo COLLATE \"en-x-icu\" < 'R2'", "repo < 'R2' COLLATE \"en-x-icu\"";
}

is(scalar(grep { /SELECT/ } traffic('SELECT * FROM users WHERE who = 7')), 1, 'a lookup asks one node');
like($_, qr/SELECT side, sum\(n\), count\(n\) FROM public\.repos WHERE .* GROUP BY 1/, 'a node gives its groups')
  for traffic('SELECT side, avg(n) FROM repos WHERE last_event_at < now() GROUP BY 1');
like(
	$group->complaint(
		"LOAD 'auto_explain'; SET auto_explain.log_min_duration = 0; SET auto_explain.log_level = notice; "
		  . 'SET auto_explain.log_nested_statements = on; SELECT side, avg(n) FROM repos GROUP BY 1'),
	qr/(Async Foreign Scan.*){3}/s,
	'and all work at once');

unlike(
	$group->complaint(
		"LOAD 'auto_explain'; SET auto_explain.log_min_duration = 0; SET auto_explain.log_level = notice; "
		  . 'SET auto_explain.log_nested_statements = on; SELECT n FROM repos'),
	qr/Async/, 'a scan leaves no request pending between its rows');

# Definitions
on_both(<<~'SQL');
	SELECT aim_add_attribute('users_twin', 'later', 'count(*)', 'lifetime');
	SELECT aim_drop_attribute('users_twin', 'mean');
	SELECT aim_create_index('users_twin', 'n');
	SELECT aim_alter_matrix('users_twin', 'on_bad_time', 'skip');
	ALTER TABLE users_twin RENAME spent TO paid;
	UPDATE aim_campaign SET condition = 'n >= 3' WHERE matrix = 'users_twin'::regclass AND name = 'daily';
	DELETE FROM aim_campaign WHERE matrix = 'repos_twin'::regclass AND name = 'seventh'
	SQL
$group->sql($send->(8001, 9000));
$group->agrees('changes of attributes and campaigns reach every node');
is_like_twin('SELECT who FROM users_twin WHERE n = 35 ORDER BY 1');

$group->sql('CREATE TABLE past AS SELECT * FROM events(1, 500); ALTER TABLE e RENAME x TO y; ALTER TABLE past RENAME x TO y');
is_like_twin("SELECT aim_backfill('repos_twin', 'past')");
is_like_twin("SELECT count(*) FROM aim_backtest('users_twin', 'daily', 'past')");
is_like_twin('WITH d AS (DELETE FROM users_twin WHERE who % 5 = 0 RETURNING who, paid) SELECT * FROM d ORDER BY 1');
on_both('DELETE FROM repos_twin USING generate_series(1, 9) i WHERE n % 4 = i % 2');
$group->sql($send->(9001, 9500));
$group->agrees('so do renames, history and DELETE');

$group->sql(<<~'SQL');
	CREATE SCHEMA s;
	CREATE DOMAIN positive AS int CHECK (VALUE > 0);
	CREATE TABLE h (spare int, k positive, gone text, d date, note varchar(5), id int) PARTITION BY RANGE (k);
	CREATE TABLE h1 PARTITION OF h DEFAULT;
	INSERT INTO h (k) SELECT i % 10 + 1 FROM generate_series(1, 30) i;
	SELECT aim_create_matrix('m', 'h', 'k', event_id => 'id', servers => '{n1,n2}');
	SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime', history => 'h');
	ALTER TABLE h DROP gone, ALTER spare TYPE text, ADD more int;
	ALTER TABLE h SET SCHEMA s;
	ALTER TABLE m SET SCHEMA s;
	ALTER TABLE s.m RENAME TO kept;
	ALTER SCHEMA s RENAME TO t;
	SELECT aim_add_attribute('t.kept', 'more', 'sum(more)', 'lifetime');
	SQL
is($group->sql(<<~'SQL'), '10|40|55|t', 'an ordinary source, moved and altered, with the time of the statement');
	WITH i AS (INSERT INTO t.h (k, more, spare) SELECT i, i, 'a' FROM generate_series(1, 10) i)
	SELECT statement_timestamp() AS at \gset
	SELECT count(*), sum(n), sum(more), bool_and(last_event_at = :'at') FROM t.kept;
	SQL
$n2->crash;
is($group->sql('SELECT sum(n), sum(more) FROM t.kept'), '40|55', 'which a node recovers');
is($group->sql('TRUNCATE t.kept; SELECT count(*) FROM t.kept'), '0', 'TRUNCATE');
$group->sql("INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('t.kept', 'welcome', 'true', 'lifetime')");
for my $round (1, 2)
{
	my $firings = "SELECT count(*) FROM aim_firing WHERE campaign = 'welcome'";

	$group->sql('INSERT INTO t.h (k) SELECT generate_series(1, 9)');
	is($n1->sql($firings) + $n2->sql($firings), 9, "each key fires in round $round");
	is($group->sql("SELECT FROM aim_reset('t.kept'); SELECT count(*) FROM t.kept"), '0', 'aim_reset');
	is($n1->sql($firings) + $n2->sql($firings), 0, 'which takes the firings on the nodes too');
}
$group->sql("DELETE FROM aim_campaign WHERE name = 'welcome'");
is($group->sql("SELECT count(*) FROM aim_relations WHERE matrix = 't.kept'::regclass AND name ~ '_n1_aim_'"),
	'3', 'aim_relations has the foreign tables for the nodes');

# History for one attribute, with repeated ids
$group->sql(<<~'SQL');
	CREATE TABLE retried (ts timestamptz, k int, id int, x int);
	SELECT aim_create_matrix('once', 'retried', 'k', 'ts', event_id => 'id', event_id_ttl => '10 min', servers => '{n1,n2}');
	SELECT aim_create_matrix('once_twin', 'retried', 'k', 'ts', event_id => 'id', event_id_ttl => '10 min');
	SELECT aim_add_attribute(m, 'n', 'count(*)', 'lifetime') FROM unnest('{once, once_twin}'::regclass[]) m;
	SELECT aim_add_attribute('once_twin', 'total', 'sum(x)', 'lifetime');
	SELECT setseed(0.5);
	INSERT INTO retried SELECT timestamptz '2024-03-01' + i * interval '2 s', random() * 20, i / 290 * 100 + random() * 20, i
	FROM generate_series(1, 6000) i;
	SELECT aim_add_attribute('once', 'total', 'sum(x)', 'lifetime', history => 'retried');
	SQL
is($group->sql('SELECT sum(n) BETWEEN 3000 AND 5000 FROM once'), 't', 'many rows repeat an id');
is_like_twin('SELECT * FROM once_twin ORDER BY k');
$n2->crash;
$group->sql('INSERT INTO retried SELECT * FROM retried WHERE x > 5500 ORDER BY x');
is_like_twin('SELECT k, n, total FROM once_twin ORDER BY k');
$group->sql('DROP TABLE once, once_twin, retried');

# Timers, dimensions, actions and neighbors
my $tables = <<~'SQL';
	CREATE TABLE floors AS SELECT k, 1 AS least FROM generate_series(1, 20) k;
	CREATE UNIQUE INDEX ON floors (k);
	CREATE TABLE acted (key jsonb);
	CREATE FUNCTION act(f aim_firing) RETURNS void LANGUAGE sql AS 'INSERT INTO public.acted VALUES (f.key)';
	GRANT ALL ON floors, acted TO PUBLIC;
	SQL
$group->sql("$tables CREATE TABLE beats (k bigint, id int) USING aim_stream");
refuses("SELECT aim_create_matrix('quiet', 'beats', 'k', dimension => 'floors', event_id => 'id', servers => '{n1,n2}')", 'floors.*server "n1"');
$_->sql($tables) for $group->nodes;
$group->sql(<<~'SQL');
	SELECT aim_create_matrix('quiet', 'beats', 'k', dimension => 'floors', event_id => 'id', servers => '{n1,n2}');
	SELECT aim_add_attribute('quiet', 'n', 'count(*)', 'lifetime');
	INSERT INTO t.h (k) VALUES (3), (4);
	INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change, action)
	VALUES ('quiet', 'silent', 'n < dimension.least', '100 years', true, NULL),
		   ('quiet', 'both', 't.kept.n > 0', NULL, false, 'act');
	INSERT INTO beats SELECT generate_series(4, 18);
	SQL
is($group->sql("SELECT string_agg(key->>'k', ' ' ORDER BY key) FROM aim_check('quiet'); SELECT count(*) FROM aim_check('quiet')"),
	"1 2 3 19 20\n0", 'a timer sees each row of the dimension on one node');
is(join('', map { $_->sql('TABLE acted') } $group, $group->nodes), '{"k": 4}', 'an action runs on the node, whose condition read a neighbor');
$n1->sql("DELETE FROM aim_firing WHERE matrix = 'quiet'::regclass");
$group->sql("CALL aim_rebalance('quiet', '{n2,n3}')");
is($group->placement('t.kept'), 'n2:8 n3:8', 'a neighbor moves along');
is($group->sql("SELECT count(*) FROM aim_check('quiet')"), '0', 'and so do the marks of timers');
$group->sql("INSERT INTO floors VALUES (21, 1); UPDATE aim_campaign SET check_every = '100 ms' WHERE name = 'silent'");
$_->sql('INSERT INTO floors VALUES (21, 1)') for $group->nodes;
$group->await("EXISTS (SELECT FROM node_firing WHERE key = '{\"k\": 21}')");
is($group->sql("SELECT count(*) FROM aim_firing WHERE campaign = 'silent'"), '0', 'the nodes run timers, and the coordinator does not');

$group->session('BEGIN; INSERT INTO beats VALUES (4)');
refuses("SET lock_timeout = '10ms'; INSERT INTO beats VALUES (4)", 'lock timeout.*on server');
$group->end_sessions;

# Concurrent transactions, on one node
$n1->sql(<<~'SQL');
	CREATE TABLE total AS SELECT 0 AS n;
	GRANT ALL ON total TO PUBLIC;
	SQL
$_->sql("CREATE FUNCTION tally(aim_firing) RETURNS void LANGUAGE plpgsql AS 'BEGIN UPDATE public.total SET n = n + 1; END'")
  for $group, $n1;
$group->sql(<<~'SQL');
	CREATE TABLE ticks (k int, ts timestamptz DEFAULT '2024-01-01', id int) USING aim_stream;
	SELECT aim_create_matrix('busy', 'ticks', 'k', 'ts', event_id => 'id', servers => '{n1}');
	SELECT aim_add_attribute('busy', 'n', 'count(*)', 'lifetime');
	SELECT aim_add_attribute('busy', 'fading', 'count(*)', 'half-life 365 days');
	INSERT INTO aim_campaign (matrix, name, condition, action) VALUES ('busy', 'c', '1 / (k - 9) < 5', 'tally');
	SQL
my $writer = $group->session('BEGIN; INSERT INTO ticks VALUES (1)');
$writer->query_safe('COMMIT; BEGIN; SELECT count(*) FROM busy');
$group->sql('INSERT INTO ticks VALUES (2)');
$writer->query_safe('INSERT INTO ticks VALUES (3); COMMIT');
is($n1->sql('TABLE total'), '3', 'actions run under READ COMMITTED');
like($group->complaint('INSERT INTO ticks VALUES (9), (9)'),
	qr/^[^\n]*WARNING: .*campaign "c" of matrix "busy" failed: division by zero\n[^\n]*DETAIL[^\n]*$/, 'a warning is passed on');

for my $case ([ 'k = 1 AND n = 1', qr/could not serialize/, '2' ], [ 'k = 1', qr/^$/, '' ])
{
	my ($where, $error, $count) = @$case;
	my $deleter = $group->session;

	$writer->query_safe('BEGIN; INSERT INTO ticks VALUES (1)');
	$deleter->query_until(qr/started\n/, "\\echo started\nDELETE FROM busy WHERE $where;\n");
	$n1->await("EXISTS (SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock')");
	$writer->query_safe('COMMIT');
	$deleter->query('');
	like($deleter->{stderr}, $error, "DELETE WHERE $where waits for an event of the same time");
	is($group->sql('SELECT n FROM busy WHERE k = 1'), $count, 'and removes only what still matches');
}
is($group->sql('DELETE FROM busy WHERE fading < 1; SELECT count(*) FROM busy'), '0', 'time alone is no conflict');
$group->end_sessions;

# Settings
$group->sql(<<~'SQL');
	CREATE SCHEMA u;
	CREATE TABLE u.lists (k int, list int[], note text, id int) USING aim_stream;
	SELECT aim_create_matrix('u.latest', 'u.lists', 'k', event_id => 'id', servers => '{n1}');
	SELECT aim_add_attribute('u.latest', c, format('last(%s)', c), 'lifetime') FROM unnest('{list,note}'::text[]) c;
	INSERT INTO aim_campaign (matrix, name, condition, valid_from) VALUES ('u.latest', 'dated', 'k = 2', '2020-01-01');
	SQL
my $add_list = "INSERT INTO u.lists VALUES (1, '{1,NULL}')";
my $early = $group->session("SET statement_timeout = '60s'; $add_list");
$group->configure('log_timezone', 'Asia/Tokyo');
$group->sql($add_list);
is($early->query_safe("$add_list RETURNING k"), '1', 'sessions from before and after a change of log_timezone both send events');
$group->end_sessions;

$group->sql("SET quote_all_identifiers = on; $add_list");
is($n1->sql("SELECT count(*) FROM pg_attribute WHERE attrelid = 'u.latest'::regclass AND attisdropped"),
	'0', 'quote_all_identifiers does not make a share look different');
is($group->sql('SET array_nulls = off; SELECT list FROM u.latest; SELECT max(list) FROM u.latest; SHOW array_nulls'),
	"{1,NULL}\n{1,NULL}\noff", 'array_nulls does not change what is read from a node');
$n1->configure('array_nulls', 'off');
is($group->sql('DELETE FROM u.latest RETURNING list'), '{1,NULL}', 'nor what a node deletes');
$n1->configure('array_nulls', 'on');

# Renames of what is no relation, in a session that has used the matrix
$_->sql("CREATE TYPE shade AS ENUM ('red')") for $group, $n1;
$group->sql(<<~'SQL');
	CREATE TABLE u.paints (k int, shade shade, id int) USING aim_stream;
	SELECT aim_create_matrix('u.reds', 'u.paints', 'k', filter => $$shade = 'red'$$, event_id => 'id', servers => '{n1}');
	SQL
is($group->sql("$add_list; ALTER SCHEMA u RENAME TO v; SELECT FROM aim_flush('v.latest'); SELECT k FROM v.latest_stored"),
	'1', 'a node follows the rename of a schema at once');
for my $change ("shade RENAME VALUE 'red' TO 'rot'", 'shade RENAME TO hue')
{
	refuses("INSERT INTO v.paints SELECT 1, enum_first(NULL::shade); ALTER TYPE $change", 'on server "n1"');
	$_->sql("ALTER TYPE $change") for $n1, $group;
}
is($group->sql("INSERT INTO v.paints VALUES (1, 'rot'); SELECT k FROM v.reds"), '1', 'and of a label or a type, which it must have first');
$group->sql('DROP SCHEMA v CASCADE');

# Privileges
$group->sql(<<~'SQL');
	CREATE ROLE clerk;
	GRANT INSERT ON beats TO clerk;
	GRANT SELECT (k) ON quiet TO clerk;
	CREATE FUNCTION whoami(bigint) RETURNS name IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN current_user; END';
	SQL
is($group->sql("SET ROLE clerk; INSERT INTO beats VALUES (30); SELECT count(k) FROM quiet WHERE whoami(k) = 'clerk'"),
	'16', "a role needs no rights on the servers, and its functions do not run as the owner");
refuses('SET ROLE clerk; SELECT sum(n) FROM quiet', 'permission denied');
refuses("SET ROLE clerk; CALL aim_rebalance('quiet', '{n1}')", 'must be owner');
is($group->sql('ALTER TABLE quiet ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON quiet USING (k < 6); '
		  . 'SET ROLE clerk; SELECT count(k) FROM quiet WHERE 1 / (k - 10) < 1'),
	'2', 'row security holds');

$_->sql('CREATE ROLE author; GRANT author TO ' . ($_ == $group ? 'CURRENT_USER' : 'feeder')) for $group, $n1;
$group->sql('GRANT SELECT, TRIGGER ON busy, ticks TO author');
my $write = "SET ROLE author; INSERT INTO aim_campaign (matrix, name, condition) VALUES ('busy', 'own', 'n > 0')";
refuses($write, 'permission denied.*on server "n1"');
unlike($group->complaint($write), qr/k - 9/, "the node's error does not recite the other campaigns");
$n1->sql('GRANT SELECT ON busy, ticks TO author');
is($group->sql("$write; RESET ROLE; SELECT count(*) FROM aim_ingest('ticks', '{\"k\": 1}')"), '2', 'a node decides who reads its share');

my $mapping = $group->sql("SELECT umoptions[2] FROM pg_user_mappings WHERE srvname = 'n1'") =~ s/password=//r;
$group->sql("DELETE FROM aim_campaign WHERE matrix = 'busy'::regclass");
$group->sql("CREATE USER MAPPING FOR author SERVER n1 OPTIONS (user 'feeder', password '$mapping'); ALTER TABLE busy OWNER TO author");
refuses("SELECT aim_create_matrix('bad', 'ticks', 'k', event_id => 'id', servers => '{n1}')", 'must use one user mapping');
$group->sql('BEGIN; SELECT count(*) FROM busy; DROP TABLE busy; COMMIT');
is($n1->sql("SELECT to_regclass('busy')"), '', "a drop uses the owner's connection");

# Refusals
$group->sql("CREATE TYPE mood AS ENUM ('ok'); CREATE TABLE r (k int, j int, m mood, id int) USING aim_stream");
refuses("SELECT aim_create_matrix('bad', 'r', 'k', servers => '{n1}')", 'a distributed matrix needs async => true or an event_id');
refuses("SELECT aim_create_matrix('bad', 'r', $_->[0], event_id => 'id')", $_->[1]) for (
	[ "'CUBE (k, j)', servers => '{n1}'", 'a cube is not supported' ],
	[ "'k', idle_ttl => '1 day', servers => '{n1}'", 'idle_ttl is not supported' ],
	[ "'k', clock => 'event', servers => '{n1}'", 'clock .* is not supported' ],
	[ "'m', servers => '{n1}'", 'key of type mood is not supported' ],
	[ "'k', servers => '{n1}'", 'type "public.mood" does not exist' ],
	[ "'k', servers => '{n1,n1}'", 'a server twice' ],
	[ "'k', servers => '{n1,n2}', shards => 1", 'between 1 and 1 servers' ],
	[ "'k', servers => '{aim_stored}'", 'not one of postgres_fdw' ]);
$group->sql("CREATE SERVER again FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '@{[ $n1->host ]}', port '@{[ $n1->port ]}', dbname 'postgres');"
	  . 'CREATE USER MAPPING FOR CURRENT_USER SERVER again');
refuses("CALL aim_rebalance('users', '{n1,again}')", 'to that of another node');
$n1->sql('CREATE DATABASE other TEMPLATE template0 '
	  . ($has_icu ? "LOCALE_PROVIDER icu ICU_LOCALE 'sv' ENCODING 'UTF8'" : "LOCALE 'C' ENCODING 'LATIN1'"));
$n1->sql('CREATE EXTENSION aim', 'other');
refuses("ALTER SERVER again OPTIONS (SET dbname 'other'); CALL aim_rebalance('users', '{again}')", 'another encoding or locale');
refuses("INSERT INTO aim_campaign (matrix, name, condition, budget) VALUES ($_->[0])", $_->[1]) for (
	[ "'users', 'c', 'true', 5", 'a budget is not supported' ],
	[ "'users', 'c', 'repos.n > 0', NULL", 'different keys' ],
	[ "'users', 'c', 'users_twin.n > 0', NULL", 'Only one of them' ],
	[ "'users_twin', 'c', 'users.n > 0', NULL", 'Only one of them' ]);
refuses("SELECT aim_create_matrix('apart', 'e', 'who', event_id => 'id', servers => '{n1}');"
	  . "INSERT INTO aim_campaign (matrix, name, condition) VALUES ('users', 'c', 'apart.last_event_at IS NULL')",
	'not on the same servers');
refuses("SELECT aim_alter_matrix('users', 'clock', 'event')", 'not supported');
refuses("BEGIN; CALL aim_rebalance('users', '{n1}')", 'inside a transaction block');
refuses("CALL aim_rebalance('users_twin', '{n1}')", 'not distributed');
refuses('DROP SERVER n1 CASCADE', 'matrix .* needs');
refuses($_, 'on a node', $n1)
  for 'INSERT INTO e (who) VALUES (1)', "SELECT aim_drop_attribute('users', 'later')", 'DELETE FROM aim_campaign';
refuses("INSERT INTO aim_call VALUES ('\\x01')", 'protocol 1, and this node protocol 2', $n1);
refuses("INSERT INTO aim_call VALUES ('\\x$_')", 'message', $n1)
  for '', '02ff000000000000000000', '0205000000000000000000', '0200000000000000000000000000ff41', '02000000000000ffffffff';

# The two calls of a backfill, with a reset in between.  The caller poses as a standby, which is not recorded.
sub backfill_call
{
	my ($kind) = @_;
	my $header = unpack 'H*', pack('CC x9 x12 C x16', 2, $kind, 1);

	return "INSERT INTO aim_call SELECT '\\x$header' || int8send(uid) FROM aim_share WHERE matrix = 'users'::regclass";
}
refuses(join('; ', 'BEGIN', 'UPDATE aim_share SET coordinator = NULL', backfill_call(6), "SELECT aim_reset('users')", backfill_call(16)),
	'emptied during its backfill', $n1);

# A request to import profiles, from a standby of the coordinator, that has a retention or a firing instead.
refuses(<<~"SQL" =~ s/\s+/ /gr, $_->[1], $n1) for [ '0a02000000', 'invalid message' ], [ '0b020000', 'is damaged' ];
	INSERT INTO aim_call
	SELECT '\\x020a@{[ '00' x 9 ]}'::bytea || int8send(coordinator[1]) || int4send(coordinator[2]::int)
		   || '\\x01@{[ '00' x 16 ]}'::bytea || int8send(uid) || int4send(0) || '\\x$_->[0]'::bytea
	FROM aim_share WHERE matrix = 'users'::regclass
	SQL

# A node that replies with one row of two nulls.
$n1->sql(<<~'SQL');
	CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS
	$$ BEGIN NEW.message := '\x0000000100000002ffffffffffffffff'; RETURN NEW; END $$;
	CREATE TRIGGER garble INSTEAD OF INSERT ON aim_call FOR EACH ROW EXECUTE FUNCTION garble();
	SQL
refuses("SELECT * FROM aim_describe_shards('users', true)", 'null instead of a number');
$n1->sql('DROP TRIGGER garble ON aim_call');

$_->sql("CREATE FUNCTION half(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN \$1 / 2; END'") for $group, $n1, $n2;
$group->sql('CREATE TABLE plain (k int, id int) USING aim_stream');
my $create = "SELECT FROM aim_create_matrix('halves', 'plain', 'half(k) AS h', event_id => 'id', servers => '{n1,n2}')";
for my $name (qw(halves plain))
{
	$n2->sql("CREATE TABLE $name ()");
	refuses($create, "relation \"$name\" already exists.*server \"n2\"");
	$n2->sql("DROP TABLE $name");
}
is($group->sql("$create; INSERT INTO plain SELECT generate_series(0, 99); SELECT count(*) FROM halves"),
	'50', "a key may call a user's function");
$n2->sql('DROP TABLE halves');
refuses($_, 'lost its share') for 'SELECT count(*) FROM halves', 'INSERT INTO plain SELECT generate_series(0, 99)';

# A node that is down
my ($near, $far) = map {
	$group->node($_)->sql('SELECT min(who) FROM users')
} qw(n1 n3);
$n3->stop;
is_like_twin("SELECT n FROM users_twin WHERE who = $near");
is_like_twin("PREPARE p (int) AS SELECT n FROM users_twin WHERE who = \$1; SET plan_cache_mode = force_generic_plan; EXECUTE p ($near)");
refuses($_, 'server "n3"') for "SELECT n FROM users WHERE who = $far", 'SELECT count(*) FROM users', $send->(9501, 9600);
like($group->complaint('TABLE aim_shards'), qr/WARNING: .* server "n3"/, 'monitoring goes on');
like($group->complaint('DROP TABLE quiet'), qr/^[^\n]*WARNING: .* server "n3"/, 'and a matrix can be dropped');

$n3->start;
$group->sql('DROP SCHEMA t CASCADE; DROP TABLE users, repos, apart, halves');
is($_->sql("SELECT count(*) FROM pg_class WHERE relname ~ '^(users|repos|kept|quiet|e\$|h\$)'"), '0', 'a drop reaches the nodes') for $n1, $n2;
is($group->sql("SELECT count(*) FROM pg_class WHERE relname ~ '_n._aim_'; TABLE aim_node"), '0', 'and takes the foreign tables along');

done_testing();
