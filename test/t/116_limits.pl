# Each limit of the manual, at it and just over it, with a cap on time and on private memory.
#
# The slower cases run only with AIM_TEST_THOROUGH.  The limits that are missing here are tried on
# both sides in sql/limits.sql, in the files that it names, and in patterns.sql and index.sql.
use strict;
use warnings;

use FindBin;
use lib "$FindBin::RealBin/../perl";

use AimTest;
use PostgreSQL::Test::Utils;
use Test::More;
use POSIX qw(sysconf _SC_CLK_TCK);

my $mb = 1024 * 1024;
my $timeout = $ENV{AIM_TEST_STATEMENT_TIMEOUT} // '60s';

# Each open savepoint that has written holds a lock.
my $node = AimTest->launch('main', "statement_timeout = '$timeout'", 'max_locks_per_transaction = 1024',
	'max_connections = 100', 'client_min_messages = warning', 'jit = off', 'autovacuum = off');

$node->sql(<<~'SQL');
	CREATE SCHEMA test;

	-- The template, filled in with each number from 1 to n
	CREATE FUNCTION list(n int, template text, separator text DEFAULT ', ') RETURNS text
		RETURN (SELECT string_agg(format(template, i), separator ORDER BY i) FROM generate_series(1, n) i);

	-- The i-th of the subsets of the columns c1 to c13
	CREATE FUNCTION subset(i int) RETURNS text
		RETURN (SELECT format('(%s)', string_agg('c' || b + 1, ', ')) FROM generate_series(0, 12) b WHERE i >> b & 1 = 1);

	CREATE FUNCTION filler(bytes int) RETURNS text IMMUTABLE
		RETURN repeat(repeat('v', 1024), bytes / 1024) || repeat('v', bytes % 1024);

	CREATE FUNCTION plan_of(query text) RETURNS text LANGUAGE plpgsql AS $$
	DECLARE
		plan text;
	BEGIN
		EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) ' || query INTO plan;
		RETURN plan;
	END $$;

	CREATE FUNCTION answer(query text) RETURNS text RETURN query_to_xml(query, true, false, '')::text;

	-- What a refused statement must leave as it was.  A failed rebalance keeps its new nodes' foreign tables.
	CREATE FUNCTION contents() RETURNS SETOF text LANGUAGE sql AS $$
		SELECT (relname, relnatts)::text FROM pg_class WHERE relnamespace = 'test'::regnamespace AND relkind <> 'f'
		UNION ALL SELECT md5(answer(format('SELECT md5(p::text) FROM %s p ORDER BY 1', matrix))) FROM aim_matrices
		UNION ALL SELECT md5(m::text) FROM aim_matrices m
		UNION ALL SELECT md5(a::text) FROM aim_attributes a
		UNION ALL SELECT md5(c::text) FROM aim_campaign c
		UNION ALL SELECT md5(f::text) FROM aim_firing f
		UNION ALL SELECT s::text FROM aim_shards s
		ORDER BY 1
	$$;

	CREATE EXTENSION postgres_fdw;
	ALTER DATABASE postgres SET search_path = test, public;
	SQL

for my $name (qw(n1 n2))
{
	$node->sql(<<~"SQL");
		CREATE DATABASE $name;
		CREATE SERVER $name FOREIGN DATA WRAPPER postgres_fdw
			OPTIONS (host '@{[ $node->host ]}', port '@{[ $node->port ]}', dbname '$name');
		CREATE USER MAPPING FOR CURRENT_USER SERVER $name;
		SQL
	$node->sql('CREATE EXTENSION aim; CREATE SCHEMA test', $name);
}

my $source = "CREATE TABLE e (k int DEFAULT 1, x int DEFAULT 1, v text, ts timestamptz DEFAULT '2024-03-01Z');";
my $count = "SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');";
my $matrix = "$source SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event'); $count";

my $wide_matrix = wide_source(':n') . "SELECT aim_create_matrix('m', 'e', 'c1');";

# The statement that makes a source with so many columns.  The default of each is its number.
sub wide_source
{
	my ($ncolumns) = @_;
	return "SELECT format('CREATE TABLE e (%s)', list($ncolumns, 'c%1\$s int DEFAULT %1\$s')) \\gexec\n";
}

# The statement that adds a campaign.  Its text is that of an SQL expression.
sub campaign
{
	my ($column, $text) = @_;
	return "INSERT INTO aim_campaign (matrix, name, $column, on_error) VALUES ('m', 'c', $text, 'abort');";
}

# The statement that fills so many 64ths of aim.max_memory with new profiles of about 8 kB each.
sub change_profiles
{
	my ($after_key, $parts) = @_;
	return "SET aim.max_memory = '4MB'; "
	  . "INSERT INTO e (k, v) SELECT $after_key + i, filler(8192 - 32) FROM generate_series(1, 8 * $parts) i";
}

# A case for a window whose text has the size in it.
sub window
{
	my ($template, $limit, $what) = @_;
	return {
		name => 'window "' . sprintf($template, 'n') . '"',
		limit => $limit,
		setup => $matrix,
		statement => "SELECT aim_add_attribute('m', 'w', 'sum(x)', format('$template', :n)::aim_window)",
		use => 'INSERT INTO e (x) VALUES (3), (4)',
		check => 'w = ' . ($template =~ /delay/ ? 0 : 7) . ' FROM m',
		error => qr/22023: invalid window .*: $what exceeds/,
	};
}

# A case for a condition of n alike parts, which of the events 0, 1 and n must match those listed.
sub long_condition
{
	my ($name, $limit, $text, $matches) = @_;
	return {
		name => "terms of a condition: $name",
		limit => $limit,
		slow => 1,
		memory_mb => 512,
		setup => $matrix,
		statement => campaign('condition', $text),
		use => 'INSERT INTO e (k) VALUES (0), (1), (:n)',
		check => "array_agg((key->'k')::int ORDER BY id) = ARRAY[$matches] FROM aim_firing",
		error => qr/54001: a condition cannot have more than 200000 terms/,
	};
}

# A case for a query that is fast up to the limit, and must give the same rows beyond it.
sub fast_query
{
	my ($name, $limit, $query, $mark) = @_;
	return {
		name => $name,
		limit => $limit,
		setup => <<~"SQL",
			$matrix
			SELECT aim_add_attribute('m', 'v', 'last(v)', 'lifetime');
			SELECT aim_add_attribute('m', 'x' || i, format('max(x + %s)', i), 'lifetime')
			FROM generate_series(1, @{[ $query =~ /x%s/ ? 48 : 1 ]}) i;
			INSERT INTO e SELECT i, i % 7, repeat('v', :n % 1000) FROM generate_series(1, 200) i;
			SQL
		statement => <<~"SQL",
			SELECT $query AS query \\gset
			CREATE TABLE outcome AS SELECT plan_of(:'query') AS plan, answer(:'query') AS fast;
			SET aim.enable_vectorized_scan = off;
			CREATE TABLE expected AS SELECT answer(:'query') AS slow
			SQL
		check => "fast = slow AND (plan ~ '$mark') = (:n <= $limit) FROM outcome, expected",
	};
}

# In each case, psql's variable "n" has the size that is tried.
#
#	limit		the greatest size that is allowed
#	over		a size that is not; by default, one more
#	setup		runs first, in an empty schema
#	others		each run in a transaction that stays open during the statement, and then rolls back
#	statement	is what the limit applies to
#	error		is what that raises over the limit.  Without one, it must work there too
#	use			runs after the statement, if that has worked
#	check		must then be true, also after the matrix "m" has been read back from its tables
#	memory_mb	how much private memory a session may add; by default, 64
#	slow		runs only with AIM_TEST_THOROUGH
my @cases = (
	{
		name => 'columns of a key',
		limit => 32,
		setup => wide_source(33),
		statement => "SELECT aim_create_matrix('m', 'e', list(:n, 'c%s'))",
		use => "$count INSERT INTO e (c32) VALUES (1), (2), (2), (NULL)",
		check => "array_agg((c31, c32, n)::text ORDER BY c32) = '{\"(31,1,1)\",\"(31,2,2)\"}' FROM m",
		error => qr/54011: a key cannot have more than 32 columns/,
	},
	{
		name => 'columns of a ROLLUP',
		limit => 32,
		setup => wide_source(33),
		statement => "SELECT aim_create_matrix('m', 'e', format('ROLLUP (%s)', list(:n, 'c%s')))",
		use => "$count INSERT INTO e (c32) VALUES (1), (2), (NULL)",
		check => '(count(*), count(c1), count(c32), sum(n)) = (34, 33, 2, 32 * 3 + 2) FROM m',
		error => qr/54011: a key cannot have more than 32 columns/,
	},
	{
		name => 'items of a CUBE',
		limit => 12,
		setup => wide_source(33),
		statement => "SELECT aim_create_matrix('m', 'e', format('CUBE (%s)', list(:n, 'c%s')))",
		use => "$count INSERT INTO e (c12) VALUES (1), (2)",
		check => '(count(*), count(c12), sum(n)) = (3 * 2048, 2 * 2048, 2 * 4096) FROM m',
		error => qr/54011: CUBE cannot have more than 12 items/,
	},
	{
		name => 'grouping sets',
		limit => 4096,
		setup => wide_source(33),
		statement => "SELECT aim_create_matrix('m', 'e', format('GROUPING SETS (%s)', string_agg(subset(i), ', '))) "
		  . 'FROM generate_series(1, :n) i',
		use => "$count INSERT INTO e (c1) VALUES (1), (1)",
		check => "(count(*), count(c13), sum(n)) = (:n, 1, 2 * :n) "
		  . "AND (SELECT length(key) - length(replace(key, '(', '')) FROM aim_matrices) = :n + 1 FROM m",
		error => qr/54001: a key cannot have more than 4096 grouping sets/,
	},
	{
		name => 'indexes',
		limit => 32,
		setup => <<~"SQL",
			$matrix
			SELECT aim_add_attribute('m', 'f' || i, 'k + ' || i) FROM generate_series(1, :n) i;
			INSERT INTO e SELECT generate_series(1, 500);
			SQL
		statement => "SELECT aim_create_index('m', 'f' || i) FROM generate_series(1, :n) i",
		use => 'INSERT INTO e SELECT generate_series(501, 1000)',
		check => "bool_and(plan_of(query) ~ 'Index On' AND answer(query) = answer(format('SELECT %s AS k', 520 - i))) "
		  . "FROM generate_series(1, :n) i, format('SELECT k FROM m WHERE f%s = 520', i) query",
		error => qr/54000: a matrix cannot have more than 32 indexes/,
	},
	{
		name => 'shards',
		limit => 4096,
		setup => $source,
		statement => "SELECT aim_create_matrix('m', 'e', 'k', event_id => 'x', servers => '{n1,n2}', shards => :n)",
		use => "$count INSERT INTO e SELECT i % 5000, i FROM generate_series(1, 10000) i",
		check => '(count(*), min(n), max(n)) = (5000, 2, 2) AND (SELECT count(*) FROM aim_shards) = :n FROM m',
		error => qr/22023: argument "shards" must be between 1 and 4096/,
	},
	{
		name => 'shards, half of which then move',
		limit => 4096,
		slow => 1,
		setup => $source,
		statement => "SELECT aim_create_matrix('m', 'e', 'k', event_id => 'x', servers => '{n1}', shards => :n)",
		use => "$count INSERT INTO e SELECT generate_series(1, 20000); CALL aim_rebalance('m', '{n1,n2}');"
		  . 'INSERT INTO e SELECT generate_series(1, 20000), 2',
		check => "(count(*), min(n), max(n)) = (20000, 2, 2) "
		  . "AND (SELECT count(*) FROM aim_shards WHERE server = 'n2') = :n / 2 FROM m",
		error => qr/22023: argument "shards" must be between 1 and 4096/,
	},
	{
		name => 'the text of an aggregate',
		limit => $mb,
		setup => $matrix,
		statement => "SELECT aim_add_attribute('m', 'a', rpad('max(length(v || ''', :n - 3, 'x') || '''))', 'lifetime')",
		use => "INSERT INTO e (v) VALUES ('')",
		check => 'a = :n - 20 FROM m',
		error => qr/54000: an attribute cannot be longer than 1048576 bytes/,
	},
	{
		name => 'the text of a pattern',
		limit => $mb,
		setup => $matrix,
		statement => campaign('pattern', "rpad('PATTERN (a b) WITHIN ''1 h'' DEFINE b AS event.v < ''', :n - 1, 'x') || ''''"),
		use => "INSERT INTO e (v) VALUES ('a'), ('z'), ('b')",
		check => "array_agg(event->>'v') = '{b}' FROM aim_firing",
		error => qr/54000: a pattern cannot be longer than 1048576 bytes/,
	},
	long_condition('alternatives', 66666, "list(:n, 'k=%s', ' OR ')", '1, :n'),
	long_condition('conjuncts', 66666, "list(:n, 'k<>%s', ' AND ')", '0'),
	long_condition('different subexpressions', 39999, "list(:n, 'k-%s<>0', ' AND ')", '0'),
	{
		name => "terms of an aggregate's filter",
		limit => 66666,
		slow => 1,
		memory_mb => 1024,
		setup => $matrix,
		statement => "SELECT aim_add_attribute('m', 'a', format('count(*) FILTER (WHERE %s)', list(:n, 'x=%s', ' OR ')), 'lifetime')",
		use => 'INSERT INTO e (x) VALUES (0), (1), (:n)',
		check => 'a = 2 FROM m',
		error => qr/54001: an attribute cannot have more than 200000 terms/,
	},
	{
		# Reading f(i) or g(i) runs 2^i - 1 formulas.  The last one adds up those that make n.
		name => 'formulas that one formula runs',
		limit => 10000,
		setup => <<~"SQL",
			$matrix
			SELECT aim_add_attribute('m', name || i, CASE i WHEN 1 THEN 'n' ELSE format('n + f%s + g%1\$s', i - 1) END)
			FROM (SELECT * FROM generate_series(1, 13) i, unnest('{f,g}'::text[]) name ORDER BY i) s;
			SQL
		statement => "SELECT aim_add_attribute('m', 'a', 'n + f13 + f10 + f9 + f8 + f4 + f2 + f1' || repeat(' + g1', :n - 10000))",
		use => 'INSERT INTO e DEFAULT VALUES',
		check => 'a = :n FROM m',
		error => qr/54001: reading a formula cannot run more than 10000 formulas/,
	},
	window('session %s days', 365250, 'length'),
	window('half-life %s days', 365250, 'length'),
	window('sliding 1 day delay %s days', 365250, '(length|delay)'),
	window('stepwise %s months step 1 month', 12000, 'length'),
	window('stepwise %s microseconds step 1 microsecond', 2147483647, 'number of steps'),
	window('tumbling %s events', 2147483647, 'number of events'),
	{
		name => 'the k of top_k',
		limit => 10000,
		setup => $matrix,
		statement => "SELECT aim_add_attribute('m', 'a', format('top_k(x, %s)', :n), 'sliding 1 day')",
		use => 'INSERT INTO e (x) SELECT i % 12000 FROM generate_series(1, 15000) i',
		check => 'a = ARRAY(SELECT x FROM e GROUP BY x ORDER BY count(*) DESC, x LIMIT :n) FROM m',
		error => qr/22023: .* must be a constant between 1 and 10000/,
	},
	{
		name => 'steps of a pattern',
		limit => 100,
		setup => $matrix,
		statement => campaign('pattern',
			"format('PATTERN (%s) WITHIN ''1 h'' DEFINE %s MEASURES %s AS total', list(:n, 's%s', ' -> '), "
			  . "list(:n, 's%s AS event.x = %1\$s'), list(:n, 's%s.x', ' + '))"),
		use => 'INSERT INTO e (x) SELECT generate_series(0, 200)',
		check => "array_agg(attributes->>'total') = '{5050}' FROM aim_firing",
		error => qr/54000: a pattern cannot have more than 100 steps/,
	},
	(map {
		{
			name => 'repeats of a step: ' . sprintf($_, 'n'),
			limit => 1000000,
			slow => 1,
			setup => $matrix,
			statement => campaign('pattern',
				"format('PATTERN (a $_ c) WITHIN ''1 h'' DEFINE a AS event.x = 0 MEASURES count(b.*) AS n, c.x AS x', :n)"),
			use => 'INSERT INTO e (x) SELECT generate_series(0, :n + 5)',
			check => "array_agg(attributes) = ARRAY[jsonb_build_object('n', :n, 'x', :n + 1)] FROM aim_firing",
			error => qr/54000: a step's count cannot be more than 1000000/,
		}
	} 'b{%s}', 'b{1,%s}'),
	{
		name => 'measures of a pattern',
		limit => 1000,
		setup => $matrix,
		statement => campaign('pattern', "'PATTERN (a b) WITHIN ''1 h'' MEASURES ' || list(:n, 'a.x * %s AS m%1\$s')"),
		use => 'INSERT INTO e (x) VALUES (2), (3)',
		check => "attributes = (SELECT jsonb_object_agg('m' || i, 2 * i) FROM generate_series(1, :n) i) FROM aim_firing",
		error => qr/54000: a pattern cannot have more than 1000 measures/,
	},
	(map {
		{
			name => 'values that a pattern names: ' . sprintf($_, 1),
			limit => /avg/ ? 500 : 1000,
			slow => 1,
			setup => $wide_matrix,
			statement => campaign('pattern',
				"format('PATTERN (a b) WITHIN ''1 h'' MEASURES ARRAY[%s] AS all_values', list(:n, '$_'))"),
			use => 'INSERT INTO e DEFAULT VALUES; INSERT INTO e DEFAULT VALUES',
			check => "attributes->'all_values' = (SELECT jsonb_agg(i) FROM generate_series(1, :n) i) FROM aim_firing",
			error => qr/54000: a pattern cannot name more than 1000 columns and aggregates/,
		}
	} 'a.c%s', 'sum(a.c%s)', 'avg(a.c%s)'),
	{
		name => 'columns that a subquery names',
		limit => 99,
		setup => $wide_matrix,
		statement => campaign('condition', "format('(SELECT %s) = 4950', list(:n, 'event.c%s', ' + '))"),
		use => 'INSERT INTO e (c99) VALUES (98), (99), (100)',
		check => "array_agg(event->>'c99') = '{99}' FROM aim_firing",
		error => qr/54000: a subquery cannot name more than 99 columns/,
	},
	{
		# The size includes the header of a text.
		name => 'an event id',
		limit => 16 * $mb,
		slow => 1,
		memory_mb => 512,
		setup => "$source SELECT aim_create_matrix('m', 'e', 'k', event_id => 'v'); $count",
		statement => "INSERT INTO e (v) VALUES ('small'), (filler(:n - 4))",
		use => 'INSERT INTO e (v) VALUES (filler(:n - 4))',
		check => 'n = 2 FROM m',
		error => qr/54000: an aggregate's input cannot be larger than 16777216 bytes/,
	},
	{
		name => 'open savepoints under which a profile has changed',
		limit => 65533,
		slow => 1,
		memory_mb => 2048,
		setup => <<~"SQL",
			CREATE TABLE e (k int, v text) USING aim_stream;
			SELECT aim_create_matrix('m', 'e', 'k');
			$count
			SELECT aim_add_attribute('m', 'v', 'first(v)', 'lifetime');
			INSERT INTO e VALUES (1, 'all versions share this value');
			SQL
		statement => "SELECT 'BEGIN; INSERT INTO e VALUES (1);' || repeat('SAVEPOINT s; INSERT INTO e VALUES (1);', :n), 'COMMIT' \\gexec\n",
		check => "(n, v) = (:n + 2, 'all versions share this value') FROM m",
		error => qr/54000: cannot change one profile under more than 65533 open savepoints/,
	},
	{
		name => 'checks of a timer in a backtest',
		limit => 10000000,
		slow => 1,
		setup => <<~"SQL",
			$matrix
			INSERT INTO aim_campaign (matrix, name, condition, check_every, mode) VALUES ('m', 'c', 'n = 2', '1 s', 'off');
			INSERT INTO e (ts) SELECT timestamptz '2024-03-01Z' + i * interval '1 s' FROM unnest(ARRAY[1, :n]) i;
			SQL
		statement => "CREATE TABLE outcome AS SELECT event_time FROM aim_backtest('m', 'c', 'e')",
		check => 'array_agg(event_time) = ARRAY(SELECT max(ts) FROM e) FROM outcome',
		error => qr/54000: a backtest cannot check campaign "c" more than 10000000 times/,
	},
	(map {
		{
			name => "a profile, with $_->[0]",
			limit => $mb - 1024,
			over => $mb,
			setup => "$matrix SELECT aim_add_attribute('m', 'v', 'last(v)', 'lifetime')",
			statement => "SET $_->[0]; INSERT INTO e (k, v) VALUES (1, 'small'), (2, filler(:n))",
			check => 'v = filler(:n) FROM m WHERE k = 2',
			error => qr/53400: profile would be larger than $_->[1]/,
		}
	} [ "aim.max_profile_size = '1MB'", 'aim.max_profile_size' ], [ "aim.max_memory = '2MB'", 'half of aim.max_memory' ]),
	{
		name => 'the profiles that a transaction changes, in 64ths of aim.max_memory',
		limit => 60,
		over => 65,
		setup => "$matrix SELECT aim_add_attribute('m', 'v', 'last(v)', 'lifetime')",
		statement => change_profiles(0, ':n'),
		check => 'count(*) = 8 * :n AND bool_and(v = filler(8192 - 32)) FROM m',
		error => qr/53400: could not allocate memory within aim.max_memory/,
	},
	{
		name => 'the profiles that all open transactions change, beyond 112 64ths of aim.max_memory',
		limit => 12,
		over => 17,
		setup => "$matrix SELECT aim_add_attribute('m', 'v', 'last(v)', 'lifetime')",
		others => [ change_profiles(1000, 56), change_profiles(2000, 56) ],
		statement => change_profiles(0, ':n'),
		check => 'count(*) = 8 * :n AND bool_and(v = filler(8192 - 32)) FROM m',
		error => qr/53400: could not allocate memory within aim.max_memory/,
	},
	{
		# An array hashes its elements, and a bigint folds its halves together.
		name => 'keys with the same hash',
		limit => 2048,
		slow => 1,
		setup => "CREATE TABLE e (k bigint[]); SELECT aim_create_matrix('m', 'e', 'k'); $count",
		statement => 'INSERT INTO e SELECT ARRAY[i << 32 | i] FROM generate_series(1, :n::bigint) i',
		use => 'INSERT INTO e SELECT * FROM e ORDER BY k DESC LIMIT 1',
		check => '(count(DISTINCT k), count(DISTINCT ctid), sum(n)) = (:n, :n, :n + 1) FROM m',
		error => qr/54000: a matrix cannot have more than 2048 keys with the same hash/,
	},
	{
		# A number of this kind takes 8 bytes in memory, and 128 kB in the text form of its array.  A move
		# at the limit needs many gigabytes, so only a quarter of that is tried.
		name => 'the stored form of a profile that moves, in units of 128 kB',
		limit => 1000,
		over => 4000,
		slow => 1,
		memory_mb => 1536,
		setup => <<~"SQL",
			$source
			SELECT aim_create_matrix('m', 'e', 'k', event_id => 'x', servers => '{n1}', shards => 1);
			$count
			SELECT aim_add_attribute('m', 'a', 'first(ARRAY[k * 1e131068])', 'last 5000 events');
			INSERT INTO e (x) SELECT generate_series(1, :n);
			SQL
		statement => "CALL aim_rebalance('m', '{n2}')",
		check => "(n, a[1]) = (:n, 1e131068) AND (SELECT server FROM aim_shards) = 'n2' FROM m",
		error => qr/54000: cannot write a profile of more than 524288000 bytes as one value/,
	},
	{
		name => 'an aim_state, in units of 64 kB',
		limit => 7997,
		slow => 1,
		memory_mb => 3072,
		setup => '',
		statement => "CREATE TABLE outcome AS SELECT pg_column_size(s) AS bytes, aim_state_value(s, '-infinity') AS value "
		  . "FROM (SELECT aim_state_agg('first', 1e131060 + i, now(), 'last 10000 events', 'UTC') AS s FROM generate_series(1, :n) i) a",
		check => "bytes BETWEEN 499 * $mb AND 500 * $mb AND value = 1e131060 + 1 FROM outcome",
		error => qr/54000: cannot write a profile of more than 524288000 bytes as one value/,
	},
	fast_query('terms in a vector scan', 127, "format('SELECT sum(x1%s) FROM m', repeat(' + k', :n))", 'aim vector scan'),
	fast_query('the LIMIT of a vector scan', 100000, "'SELECT k FROM m ORDER BY x1, k LIMIT ' || :n", 'aim vector scan'),
	fast_query('bytes of a text in a vector scan', 255, "'SELECT v, count(*) FROM m GROUP BY v'", 'Left to Executor": 0'),
	fast_query('cached columns of a vector scan', 47, "format('SELECT %s FROM m', list(:n, 'sum(x%s)'))", 'Cached": 200'),
);

# Run SQL in a new session whose private memory is capped.  Returns its last output and its errors.
sub run_capped
{
	my ($case, $size, $sql) = @_;
	my $session = $node->session("\\set n $size\n\\set VERBOSITY verbose\nLOAD 'aim'");
	my ($data_kb) = slurp_file("/proc/$session->{pid}/status") =~ /VmData:\s*(\d+)/;

	# AddressSanitizer and Valgrind hold on to freed memory.
	system_or_bail('prlimit', "--pid=$session->{pid}", '--data=' . ($data_kb * 1024 + ($case->{memory_mb} // 64) * $mb) . ':')
	  unless $ENV{ASAN_OPTIONS} || $ENV{VALGRIND_OPTS};

	my $output = $session->query($sql);
	my ($peak_kb) = slurp_file("/proc/$session->{pid}/status") =~ /VmHWM:\s*(\d+)/;
	my ($user, $system) = (split ' ', slurp_file("/proc/$session->{pid}/stat"))[ 13, 14 ];
	note sprintf '%.2f s of CPU, %d MB resident', ($user + $system) / sysconf(_SC_CLK_TCK), $peak_kb / 1024;

	my $errors = $session->{stderr};
	$session->quit;
	return ($output, $errors);
}

sub try_size
{
	my ($case, $size) = @_;
	my $name = "$case->{name}, at $size";
	my $is_refused = $size > $case->{limit} && $case->{error};

	$node->sql("DROP SCHEMA test CASCADE; CREATE SCHEMA test; DELETE FROM aim_firing;\n\\set n $size\n$case->{setup}");
	my $before = $is_refused && $node->sql('SELECT contents()');
	my @others = map { $node->session("BEGIN; $_") } @{ $case->{others} // [] };
	my (undef, $errors) = run_capped($case, $size, $case->{statement});
	$_->query_safe('ROLLBACK') for @others;
	$_->quit for @others;

	if ($is_refused)
	{
		like($errors, qr/ERROR:  $case->{error}/, "$name: refused");
		is($node->sql('SELECT contents(); SELECT FROM aim_matrices, aim_verify(matrix)'), $before, "$name: nothing changes");
		return;
	}
	is($errors, '', "$name: accepted") or return;

	my $check = "SELECT $case->{check};";
	my $read_back = "SELECT 'VACUUM FULL m' FROM aim_matrices WHERE servers IS NULL \\gexec";
	my @outcome = run_capped($case, $size,
		"\\o /dev/null\n" . ($case->{use} // '') . ";\nSELECT aim_verify(matrix) FROM aim_matrices;\n\\o\n$check\n$read_back\n$check");
	is(join('', @outcome), "t\nt", "$name: right result");
	return;
}

for my $case (grep { $ENV{AIM_TEST_THOROUGH} || !$_->{slow} } @cases)
{
	try_size($case, $_) for $case->{limit}, $case->{over} // $case->{limit} + 1;
}

$node->stop;

# Databases.  The first is "postgres", and the others are copies of it.
if ($ENV{AIM_TEST_THOROUGH})
{
	my $cluster = AimTest->launch('databases', 'max_connections = 100', 'autovacuum = off');

	$cluster->create_matrix;
	$cluster->sql(join('', map { "CREATE DATABASE d$_ TEMPLATE postgres STRATEGY file_copy;" } 2 .. 257), 'template1');
	$cluster->add_events(1, 3);
	is($cluster->sql(join '', map { "\\connect d$_\nINSERT INTO e VALUES ($_), ($_); SELECT k, n FROM m;\n" } 2 .. 256),
		join("\n", map { "$_|2" } 2 .. 256), '256 databases use aim');
	like($cluster->complaint("\\set VERBOSITY verbose\n\\connect d257\nINSERT INTO e VALUES (1)"),
		qr/ERROR:  54000: cannot use aim in more than 256 databases/, 'one more is refused');
	is($cluster->sql('SELECT count(*) FROM ledger', 'd257'), 0, 'nothing changes there, and its other tables can be used');
	$cluster->sql('DROP DATABASE d2');
	$cluster->add_events(1, 3, 'd257');
	$cluster->agrees('a dropped database makes room for it', 'd257');
}

done_testing();
