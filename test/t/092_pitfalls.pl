# Faults that window statistics are prone to, each with a small input and its right result.
use strict;
use warnings;

use Test::More;

use AimTest;

my $node = AimTest->launch('pitfalls', "TimeZone = 'UTC'", "DateStyle = 'ISO'");
$node->sql('CREATE EXTENSION citext');

# Make the source "e" and the matrix "m" afresh.  "attributes" pairs names with an expression,
# which may be followed by "over" and a window.
sub begin
{
	my (@changes) = @_;
	my %with = (key => 'k', table => 'USING aim_stream', attributes => [], @changes);
	my @attributes = (n => 'count(*)', @{ $with{attributes} });
	my $column = $with{v} ? ", v $with{v}" : '';
	my $options = $with{options} ? ", $with{options}" : '';
	my $sql = <<~"SQL";
		DROP TABLE IF EXISTS m, e;
		DELETE FROM aim_firing;
		DROP SEQUENCE IF EXISTS minutes;
		CREATE SEQUENCE minutes;
		CREATE TABLE e (spare text,
						ts timestamptz DEFAULT '2024-03-01'::date + nextval('minutes') * interval '1 min',
						k int DEFAULT 1, x float8, big bigint, amount numeric(5,2), note text$column)
			$with{table};
		SELECT aim_create_matrix('m', 'e', '$with{key}', 'ts', clock => 'event'$options);
		SQL

	while (my ($name, $definition) = splice @attributes, 0, 2)
	{
		my ($expression, $window) = split / over /, $definition;

		$sql .= "SELECT aim_add_attribute('m', '$name', '$expression', '@{[ $window // 'lifetime' ]}');";
	}
	$node->sql("SET client_min_messages = warning; $sql", $with{database});
	return;
}

# What "read" gives after each event, in a statement of its own.
sub after_each
{
	my ($read, $column, @values) = @_;
	my $sql = join '', map { "INSERT INTO e ($column) VALUES ('$_'); SELECT $read FROM m;" } @values;

	return $node->sql($sql) =~ s/\n/, /gr;
}

sub check
{
	my ($sql, $expected, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is($node->sql($sql, $database) =~ s/\n/, /gr, $expected, $name);
}

sub counts
{
	my ($zone, $window, @times) = @_;

	begin(options => "time_zone => '$zone'", attributes => [ a => "count(*) over $window" ]);
	return after_each('a', 'ts', @times);
}

sub copy_database
{
	my ($name) = @_;
	my $file = $node->basedir . "/$name.dump";

	$node->command_ok([ 'pg_dump', '--format=custom', "--file=$file", 'postgres' ], "$name: dump");
	$node->sql("CREATE DATABASE $name");
	$node->command_ok([ 'pg_restore', "--dbname=$name", $file ], "$name: restore");
	return;
}

# Calendars

is(counts('Europe/Zurich', 'tumbling 1 hour', '2024-10-27 00:30', '2024-10-27 01:30'),
	'1, 1', 'the repeated hour is two periods');

my @long_day = ('2024-10-26 22:10', '2024-10-27 22:50');
is(counts('Europe/Zurich', 'sliding 1 day', @long_day), '1, 1', 'a sliding day has 24 hours');
is(counts('Europe/Zurich', 'tumbling 1 day', @long_day), '1, 2', 'a calendar day may have 25');
check("SET aim.clock = '2024-10-27 23:00'; SELECT a FROM m", '0', 'and then ends');

is( counts(
		'America/Santiago', 'tumbling 1 day', '2024-09-08 03:59', '2024-09-08 04:00',
		'2024-09-09 02:59'),
	'1, 1, 2',
	'a day with no midnight');
is(counts('America/Havana', 'tumbling 1 day', map { "2024-11-03 $_" } qw(03:59 04:30 05:30)),
	'1, 1, 2', 'a day with two midnights');
is( counts(
		'UTC', 'tumbling 1 week',
		map { "$_ 12:00" } qw(1999-12-26 1999-12-27 2000-01-02 2000-01-03)),
	'1, 1, 2, 1',
	'weeks before 2000');
is(counts('UTC', 'tumbling 1 hour', '1969-12-31 23:00', '1969-12-31 23:30', '1970-01-01 00:00'),
	'1, 2, 1', 'hours before 1970');

# Event time

is(counts('UTC', 'sliding 10 minutes', map { "2024-03-01 $_" } qw(12:00 11:50:00.000001 11:50)),
	'1, 2, 2', 'a late event counts where the window covers it');
check('SELECT n, last_event_at FROM m', '3|2024-03-01 12:00:00+00', 'and does not set time back');

begin(attributes =>
	  [ map { (s/\W.*//r => "$_ over sliding 10 minutes") } qw{count(*) sum(x) max(x)} ]);
check(<<~'SQL', '1|0|0|', 'old events leave a window, and the profile stays');
	INSERT INTO e (ts, x) VALUES ('2024-03-01 12:00', 4);
	SET aim.clock = '2024-03-01 12:10';
	SELECT k, count, sum, max FROM m;
	SQL

for my $between (', ', '; INSERT INTO e (ts, x) VALUES ')
{
	my $rows = join $between, map { "('2024-03-01 12:0$_', 5 + $_)" } 2, 0, 1;

	begin(attributes => [ a => 'first(x)', b => 'last(x)', c => 'sum(x) over last 2 events' ]);
	check("INSERT INTO e (ts, x) VALUES $rows; SELECT a, b, c FROM m",
		'5|7|13', 'event time beats the order of arrival');
}

for my $time ('2999-01-01', 'infinity')
{
	my $insert = "INSERT INTO e (ts, k) VALUES ('$time', 2)";

	for my $policy (qw(abort skip))
	{
		begin(
			options => "idle_ttl => '1 day', on_bad_time => '$policy'",
			attributes => [ a => 'count(*) over sliding 10 minutes' ]);
		$node->sql("INSERT INTO e (ts) VALUES ('2024-03-01 12:00')");
		like($node->complaint($insert), $policy eq 'abort' ? qr/ERROR.*time/ : qr/\A\z/,
			"$time, $policy");
		check(
			'SELECT k, a, skipped_events FROM m, aim_stat_matrices',
			'1|1|' . ($policy eq 'skip' ? 1 : 0),
			"$time, $policy: the clock has not moved");
	}
}

# Keys

begin(key => 'k, note');
check(<<~'SQL', "3, ''|1, 'a'|1, 1", 'an event with a NULL key is counted as skipped');
	INSERT INTO e (note) VALUES ('a'), (NULL), ('');
	\echo :ROW_COUNT
	SELECT quote_literal(note), n FROM m ORDER BY note;
	SELECT skipped_events FROM aim_stat_matrices;
	SQL

begin(key => 'CUBE (k, note)');
check("INSERT INTO e (note) VALUES ('a'), (NULL); SELECT k, note, n FROM m ORDER BY k, note",
	'1|a|1, 1||2, |a|1, ||2', 'a NULL key is not a rolled-up one');

for my $case (
	[ 'numeric', '2.5', '2.50' ], [ 'interval', '2 days', '48 hours' ],
	[ 'float8', '0', '-0' ], [ 'citext', 'ab', 'AB' ])
{
	my ($type, $one, $other) = @$case;
	my $insert = "INSERT INTO e (note, v) VALUES ('a', '$one'), ('a', '$other')";

	begin(key => 'note, v', v => $type);
	check("$insert; SELECT n FROM m", '2', "equal $type keys are one");
	begin(v => $type, attributes => [ a => 'count(DISTINCT v)' ]);
	check("$insert; SELECT a FROM m", '1', "equal $type values are one");
}

# Numbers

begin(attributes => [ a => 'sum(amount)', b => 'sum(k)' ]);
check(<<~'SQL', '1999.98|4294967294, 1999.98|4294967294', 'a sum is wider than its input');
	INSERT INTO e (amount, k) VALUES (999.99, 2147483647), (999.99, 2147483647);
	SELECT a, b FROM m, aim_flush('m');
	SELECT a, b FROM m_stored;
	SQL

begin(attributes => [ a => 'sum(big)' ]);
check('INSERT INTO e (big) VALUES (9223372036854775807), (1); SELECT a, pg_typeof(a) FROM m',
	'9223372036854775808|numeric', 'a sum does not wrap');

begin(attributes => [ a => 'sum(x) over last 2 events', b => 'stddev(x) over last 2 events' ]);
like(after_each('a', 'x', $_, 1, 1), qr/, 2\z/, "$_ leaves no trace") for '1e17', 'Infinity';
like(after_each('b', 'x', 0.1, 0.7, 0.7), qr/, 0\z/, 'stddev of equal values is 0');

begin(attributes => [ a => 'stddev(x)' ]);
like(after_each('a', 'x', 1000000001 .. 1000000003), qr/, 1\z/, 'stddev keeps its digits');

# Conditions and formulas

for my $indexed (qw(on off))
{
	begin();
	check(<<~"SQL", 'event.x > 5 OR k = 1', "NULL does not match, with the index $indexed");
		INSERT INTO aim_campaign (matrix, name, condition) SELECT 'm', c, c
		FROM unnest(ARRAY['NOT (event.x > 5)', 'event.x <> 5', 'k NOT IN (2, NULL)',
						  'event.x > 5 OR k = 1']) c;
		SET aim.enable_campaign_index = $indexed;
		INSERT INTO e (x) VALUES (NULL);
		SELECT campaign FROM aim_firing;
		SQL
}

begin(attributes => [ high => 'count(*) FILTER (WHERE x > 100)' ]);
$node->sql("SELECT aim_add_attribute('m', 'ratio', 'n / high')");
is( after_each('*', 'x', 1, 200),
	'1|2024-03-01 00:01:00+00|1|0|, 1|2024-03-01 00:02:00+00|2|1|2',
	'a division by zero breaks no read');

my $campaign = 'INSERT INTO aim_campaign (matrix, name, condition, on_error) '
  . "VALUES ('m', 'c', '10 / event.big > 1', '%s'); INSERT INTO e (big) VALUES (0), (0), (5)";
begin();
is(scalar(() = $node->complaint(sprintf $campaign, 'skip') =~ /WARNING/g), 1, 'one warning');
check('SELECT n, errors, (SELECT count(*) FROM aim_firing) FROM m, aim_stat_campaigns',
	'3|2|1', 'a bad value stops no campaign');
begin();
like($node->complaint(sprintf $campaign, 'abort'), qr/ERROR.*division by zero/, 'unless asked to');
check('SELECT count(*) FROM m', '0', 'and then nothing counts');

# Sources

begin(attributes => [ a => 'sum(x)' ]);
is(after_each('a', 'x', 3), '3', 'before a column is dropped');
$node->sql('ALTER TABLE e DROP spare');
is(after_each('a', 'x', 4), '7', 'a dropped column shifts no other');
copy_database('shifted');
check('INSERT INTO e (x) VALUES (5); SELECT a FROM m', '12', 'nor does a restore', 'shifted');
like($node->complaint('ALTER TABLE e DROP x'), qr/cannot drop column x/, 'one in use stays');

begin(table => 'PARTITION BY LIST (k)', attributes => [ a => 'sum(x)' ]);
check(<<~'SQL', '3, 7', 'a partition may order its columns differently');
	CREATE TABLE p (note text, amount numeric(5,2), big bigint, x float8, k int, ts timestamptz,
					spare text);
	ALTER TABLE e ATTACH PARTITION p DEFAULT;
	INSERT INTO e (x) VALUES (3);
	SELECT a FROM m;
	INSERT INTO p (ts, k, x) VALUES ('2024-03-01 00:02', 1, 4);
	SELECT a FROM m;
	SQL

for my $case ([ 'a', attributes => [ a => 'last(note)' ] ], [ 'note', key => 'note' ])
{
	my ($column, @with) = @$case;

	begin(@with);
	my $digest = $node->sql(<<~'SQL');
		CREATE TABLE big AS SELECT string_agg(md5(i::text), '') AS note FROM generate_series(1, 32768) i;
		INSERT INTO e (note) TABLE big;
		SELECT md5(note) FROM big;
		DROP TABLE big;
		SQL
	check("SELECT md5($column) FROM m", $digest, "a toasted $with[0] outlives its table");
	$node->restart;
	check("SELECT md5($column) FROM m", $digest, 'and a restart');
}

begin();
$node->sql(<<~'SQL');
	CREATE TABLE parent (k int PRIMARY KEY);
	CREATE FUNCTION rekey() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.k = 2; RETURN NEW; END';
	SQL
like($node->complaint($_), qr/ERROR.*HINT.*event_id.*ordinary table/s, "refused: $_")
  for 'ALTER TABLE e ADD PRIMARY KEY (k)', 'ALTER TABLE e ADD FOREIGN KEY (k) REFERENCES parent',
  'CREATE TRIGGER t AFTER INSERT ON e FOR EACH ROW EXECUTE FUNCTION rekey()';
check(<<~'SQL', '2|1', 'a stream may have a BEFORE trigger');
	CREATE TRIGGER t BEFORE INSERT ON e FOR EACH ROW EXECUTE FUNCTION rekey();
	INSERT INTO e DEFAULT VALUES;
	SELECT k, n FROM m;
	SQL

# Copies

begin(table => '');
check(<<~'SQL', '1', 'a campaign fires before the dump');
	INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('m', 'c', 'n >= 2', 'lifetime');
	INSERT INTO e (x) VALUES (1), (2);
	SELECT count(*) FROM aim_firing;
	SQL
copy_database('restored');
my $read = 'SELECT n, (SELECT count(*) FROM aim_firing) FROM m';
check("$read; INSERT INTO e (x) VALUES (3); $read",
	'2|1, 3|1', 'a restore counts once, goes on counting, and fires nothing', 'restored');

$node->sql('CREATE DATABASE original');
$node->sql('CREATE EXTENSION aim', 'original');
begin(database => 'original');
$node->sql('INSERT INTO e DEFAULT VALUES', 'original');
$node->await("EXISTS (SELECT FROM pg_stat_activity WHERE datname = 'original' "
	  . "AND backend_type = 'aim worker')");
$node->sql('CREATE DATABASE duplicate TEMPLATE original; DROP DATABASE original');
check('SELECT n FROM m; INSERT INTO e DEFAULT VALUES; SELECT n FROM m',
	'1, 2', 'workers do not hold a database', 'duplicate');

done_testing();
