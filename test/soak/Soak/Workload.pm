# What the clients of the soak test do.  Nothing here hears from the server, so the choices depend
# on the seed alone.
#
# A transaction is a hash of
#
#   steps    what it runs, until one fails
#   begin    how it begins; without that, each step commits by itself
#   keep     whether it then commits
#   receipt  what it adds to "receipts", if its commit is to be durable
#   pause    seconds to let others work first
#
# A step has "sql", and may have "data" for a COPY and "counts" for the summary.  Or it is a
# savepoint, with "steps" and "keep" of its own; an error in that is rolled back, and work goes on.
package Soak::Workload;

use strict;
use warnings;

use Exporter 'import';
use List::Util qw(min pairs sum);
use POSIX qw(strftime);

our @EXPORT_OK = qw(between chance one_of weighted);

my %source_of = (callers => 'calls', places => 'calls', cards => 'payments');
my %key_of = (callers => 'k', places => 'tag', cards => 'k');
my @matrices = sort keys %source_of;
my @columns = qw(id ts k tag x price);
my @levels = ('READ COMMITTED', 'READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE');
my $hour = 3600;

sub between { my ($low, $high) = @_; return $low + int rand($high - $low + 1); }
sub chance { my ($probability) = @_; return rand() < $probability; }
sub one_of { my @choices = @_; return $choices[ rand @choices ]; }

# Takes pairs of a weight and a choice.
sub weighted
{
	my @pairs = @_;
	my $left = rand sum map { $_->[0] } pairs @pairs;

	return (grep { ($left -= $_->[0]) < 0 } pairs @pairs)[0][1];
}

# Takes "day", "client", and "recipes": what may be added to each matrix, as arguments in SQL.
sub new
{
	my ($class, %fields) = @_;
	return bless { %fields, transactions => 0, events => 0, sent => [] }, $class;
}

sub step
{
	my ($sql, $counts_as) = @_;
	return { sql => $sql, counts => { $counts_as ? ($counts_as => 1) : () } };
}

#
# Writers
#

sub some_key { return weighted(2, between(1, 4), 3, between(1, 100), 5, between(1, 5000)); }

# A client's clock runs from 04:00 to 10:00, and an event is up to four hours late.  Times are
# coarse, so that they tie with each other and with the edges of windows.
sub event
{
	my ($self) = @_;

	return one_of(@{ $self->{sent} }) if @{ $self->{sent} } && chance(0.05);

	my $now = 4 * $hour + min($self->{transactions} * 120, 6 * $hour);
	my $time = $now - (chance(0.2) ? 60 * between(0, 240) : 0);
	my $x = between(1, 100);
	my $event = [
		($self->{day} * 100 + $self->{client}) * 10_000_000 + $self->{events}++,
		strftime('%Y-%m-%d %H:%M:%S+00', gmtime $self->{day} * 24 * $hour + $time),
		some_key(), 'place ' . some_key(), $x, $x / 100
	];

	push @{ $self->{sent} }, $event;
	shift @{ $self->{sent} } if @{ $self->{sent} } > 200;
	return $event;
}

sub literals { my @values = @_; return join ', ', map { "'$_'" } @values; }
sub rows { my @rows = @_; return join ', ', map { '(' . literals(@$_) . ')' } @rows; }

sub json
{
	my ($event) = @_;
	return '{' . join(', ', map { qq("$columns[$_]": "$event->[$_]") } 0 .. $#columns) . '}';
}

# One statement with events, and then their copy for the model.
sub ingest
{
	my ($self, $source) = @_;
	my $way = weighted(6, 'row', 2, 'json', 4, 'insert', 1, 'copy');
	my $count = { row => 1, json => 3, insert => 15, copy => chance(0.1) ? 600 : 60 }->{$way};
	my @events = map { $self->event } 1 .. between(1, $count);
	my %step = (counts => { events => scalar @events });

	$source //= one_of('calls', 'calls', 'payments');
	if ($way eq 'copy')
	{
		$step{sql} = "COPY $source FROM STDIN";
		$step{data} = join '', map { join("\t", @$_) . "\n" } @events;
	}
	elsif ($way eq 'json')
	{
		my $objects = join ', ', map { json($_) } @events;
		$step{sql} = "SELECT aim_ingest('$source', '[$objects]')";
	}
	elsif ($way eq 'row')
	{
		$step{sql} = 'SELECT aim_ingest(ROW' . rows(@events) . "::$source)";
	}
	else
	{
		$step{sql} = "INSERT INTO $source VALUES " . rows(@events);
	}
	return \%step, step('INSERT INTO ledger VALUES ' . rows(map { [ $source, @$_ ] } @events));
}

sub remove
{
	my $matrix = one_of('callers', 'places');
	my $key = $key_of{$matrix};
	my $prefix = $key eq 'tag' ? 'place ' : '';
	my $keys = literals(map { $prefix . between(1, 100) } 1 .. between(1, 4));
	my $which = weighted(20, "$key IN ($keys)", 1, 'total % 29 = ' . between(0, 28), 1, 'n > 300');

	return step(<<~"SQL", 'deletes');
		WITH gone AS (DELETE FROM $matrix WHERE $which RETURNING $key)
		INSERT INTO ledger (source, $key, removed_from) SELECT 'calls', $key, '$matrix' FROM gone
		SQL
}

# Work for the matrices of features.sql.
sub use_features
{
	my ($k, $id, $x) = (some_key(), between(1, 300), between(1, 100));
	my $time = "timestamptz '2020-01-01' + interval '" . between(0, 300) . " minutes'";

	return step(
		weighted(
			4, 'INSERT INTO signals VALUES ' . rows(map { [ some_key(), $x ] } 1 .. between(1, 12)),
			2, "SELECT aim_decide(ROW($k, $x)::signals, '{decided}', " . one_of('false', 'false', 'true') . ')',
			2, "SELECT charge($id)",
			3, "SELECT visit($k % 40 + 1)",
			3, "INSERT INTO entries VALUES ($id, $k % 20, $x, $time) "
			  . 'ON CONFLICT (id) DO UPDATE SET (k, x, ts) = (excluded.k, excluded.x, excluded.ts)',
			1, "UPDATE entries SET x = x % 100 + 1 WHERE id BETWEEN $id AND $id + 5",
			1, "DELETE FROM entries WHERE id = $id"),
		'uses of other features');
}

# A transaction that is left prepared is ended by the test, before its checks.
sub two_phases
{
	my ($self) = @_;
	my $name = "'$self->{day}.$self->{client}.$self->{transactions}'";
	my $insert = 'INSERT INTO posts SELECT generate_series(1, ' . between(1, 300) . ')';

	return {
		steps => [
			step("BEGIN; $insert; PREPARE TRANSACTION $name"),
			step(one_of('COMMIT', 'COMMIT', 'ROLLBACK') . " PREPARED $name", 'prepared transactions')
		],
		keep => 1
	};
}

# A command on the matrices of features.sql, which leaves their right contents as they are.
sub feature_command
{
	my $aggregate = one_of('count(DISTINCT x)', 'min(x)', 'sum(x)', 'top_k(x, 2)');
	my $window = one_of('lifetime', 'sliding 2 hours', 'session 20 minutes');
	my $attribute = "'balances', 'kinds', '$aggregate', '$window', replace => true";

	return weighted(
		5, "CALL aim_rebalance('spread', '" . one_of('{node1}', '{node2}', '{node1,node2}') . "')",
		3, "SELECT aim_catch_up('" . one_of(qw(spread buckets behind posted)) . "')",
		3, "CALL aim_add_attribute_concurrently($attribute)",
		2, "SELECT aim_add_attribute($attribute)",
		3, "SELECT aim_backfill('balances', 'entries', keys => 'k = " . between(0, 19) . "')",
		2, 'ALTER TABLE entries ALTER x TYPE ' . one_of('int', 'bigint'),
		3, 'SELECT forget_visitor(' . between(1, 40) . ')');
}

sub flush { return step("SELECT aim_flush('" . one_of(@matrices) . "')", 'flushes'); }

sub writes
{
	my ($self) = @_;
	my $one = sub {
		weighted(
			40, sub { $self->ingest },
			6, sub { +{ steps => [ $self->writes ], keep => chance(0.5) } },
			3, \&remove,
			20, \&use_features,
			0.2, \&flush)->();
	};
	return map { $one->() } 1 .. weighted(8, 1, 2, 2, 1, 4);
}

sub writer
{
	my ($self) = @_;

	$self->{transactions}++;
	return $self->two_phases if chance(0.04);

	my $receipt = chance(0.6) ? "$self->{day}.$self->{client}.$self->{transactions}" : undef;
	my @steps = (
		(chance(0.04) ? step('SET LOCAL statement_timeout = ' . between(1, 3)) : ()),
		(chance(0.1) ? step("SET LOCAL work_mem = '64kB'") : ()),
		$self->writes,
		$receipt
		? step("INSERT INTO receipts VALUES ('$receipt')")
		: step('SET LOCAL synchronous_commit = off'));

	return {
		begin => 'BEGIN ISOLATION LEVEL ' . one_of(@levels),
		steps => \@steps,
		keep => chance(0.9),
		receipt => $receipt
	};
}

#
# Readers
#

sub reader
{
	my $matrix = one_of(@matrices);
	my $k = some_key();
	my $lookup = $key_of{$matrix} eq 'k' ? "k = $k" : "tag = 'place $k'";
	my $whole = 'padded = total + n AND spent * 100 = total AND recent <= n AND n >= 1';
	my $scan = sub {
		my ($from) = @_;
		return "SELECT require(bool_and($whole AND tags <= n AND (peak IS NULL) = (recent = 0)) "
		  . "AND count(*) = count(DISTINCT $key_of{$matrix}), 'profiles are whole') FROM $from";
	};
	my $sql = weighted(
		8, $scan->("$matrix WHERE $lookup"),
		1, 'SET LOCAL aim.enable_vectorized_scan = off; ' . $scan->($matrix),
		1, $scan->("${matrix}_stored"),
		4, vector_scan($matrix),
		1, "SELECT compare_cache('$matrix')",
		1, "SELECT aim_verify('$matrix')",
		1, 'SELECT require((SELECT sum(total) FROM balances) = (SELECT sum(x) FROM entries), '
		  . "'a matrix follows its source')",
		0.5, "SELECT require(count(*) = (SELECT count(*) FROM entries), 'a replay has each row') "
		  . "FROM aim_replay('balances', 'entries')",
		8, comparison());

	# Commits that come between a transaction's snapshot and its first read may be trimmed by then.
	my @wait = chance(0.1) ? step('SELECT pg_sleep(0.03)') : ();

	return {
		pause => rand 0.01,
		begin => 'BEGIN READ ONLY, ISOLATION LEVEL ' . one_of(@levels),
		steps => [ @wait, step($sql, 'reads') ],
		keep => 1
	};
}

# A query that compares a matrix with the ledger, under its one snapshot.
sub comparison
{
	my $rows = 'SELECT k, n, total, recent FROM %s';
	my $sums = 'SELECT count(*), sum(n), sum(total), sum(recent) FROM %s';
	my $parallel = 'SET LOCAL parallel_setup_cost = 0; SET LOCAL parallel_tuple_cost = 0;';
	my ($matrix, $query, $settings) = @{ weighted(
		1, [ 'cards', $rows, '' ],
		2, [ 'cards', $sums, '' ],
		1, [ 'cards', $sums, $parallel ],
		3, [ 'cards', "$rows WHERE k = " . some_key(), '' ],
		2, [ 'cards', "$rows WHERE n = " . between(2, 9), '' ],
		1, [ 'places', 'SELECT tag FROM %s', '' ]) };
	my ($have, $want) = map { sprintf $query, $_ } $matrix, "${matrix}_model";

	return "$settings SELECT require(count(*) = 0, 'a snapshot has ' || min(d::text) || ' wrong') "
	  . "FROM (($have EXCEPT ALL $want) UNION ALL ($want EXCEPT ALL $have)) d";
}

# A query that is vectorized.
sub vector_scan
{
	my ($matrix) = @_;
	return 'SELECT require(sum(padded) = sum(total) + sum(n) AND sum(spent) * 100 = sum(total) '
	  . "AND sum(recent) <= sum(n), 'cached columns agree') FROM $matrix";
}

#
# The rest
#

# Passing campaigns have their condition's constant as their reward, so a firing shows whether it
# came from a single version of its campaign.
sub marketer
{
	my $matrix = one_of(@matrices);
	my $name = 'passing ' . between(1, 8);
	my $x = between(1, 100);
	my $once_per = one_of('NULL', "'lifetime'", "'sliding 1 hour'");
	my $budget = one_of('NULL', between(0, 20));
	my $where = "WHERE matrix = '$matrix'::regclass AND name";
	my $sql = weighted(
		5, 'INSERT INTO aim_campaign (matrix, name, condition, reward, once_per, budget) '
		  . "VALUES ('$matrix', '$name', 'event.x = $x AND n > 0', '$x', $once_per, $budget) "
		  . 'ON CONFLICT DO NOTHING',
		4, "UPDATE aim_campaign SET condition = 'event.x = $x', reward = '$x' $where = '$name'",
		3, "DELETE FROM aim_campaign $where = '$name'",
		2, "UPDATE aim_campaign SET reward = '$x' $where IN ('hourly', 'credit', 'tenth')",
		2, "UPDATE aim_campaign SET budget = budget + 3 $where = 'scarce'");
	my $consume = <<~'SQL';
		WITH taken AS (DELETE FROM aim_firing WHERE campaign LIKE 'passing%' RETURNING *)
		SELECT require(bool_and(reward = event->'x'), 'campaigns are whole') FROM taken
		SQL

	return {
		pause => rand 0.04,
		begin => 'BEGIN',
		steps => [ chance(0.1) ? step($consume) : step($sql, 'campaign changes') ],
		keep => chance(0.8)
	};
}

# There is one such client, so it alone changes what the model knows of the definitions.
sub administrator
{
	my ($self) = @_;
	my $matrix = one_of(@matrices);
	my $source = $source_of{$matrix};
	my $slot = 'extra' . between(1, 3);
	my $recipe = one_of(@{ $self->{recipes}{$matrix} });
	my $history = $matrix eq 'cards' && chance(0.6) ? "'payments'" : 'NULL';
	my $part = $matrix . one_of('', '_aim_state', '_aim_state', '_aim_log', '_aim_log');
	my $sql = weighted(
		30, "SELECT toggle_attribute('$matrix', '$slot', $recipe, $history)",
		8, "SELECT rename_attribute('$matrix', '$slot')",
		4, "ALTER TABLE $matrix RENAME total TO sum; ALTER TABLE $matrix RENAME sum TO total",
		3, "ALTER TABLE $source RENAME x TO y; ALTER TABLE $source RENAME y TO x",
		8, "SELECT toggle_matrix('$source', '" . one_of('k', 'tag') . "')",
		4, 'SELECT rename_matrix()',
		2, "SELECT aim_backfill('cards', 'payments'); "
		  . "UPDATE attributes SET since = 0 WHERE matrix = 'cards'::regclass",
		4, "SELECT new_epoch('$source')",
		30, feature_command(),
		8, "VACUUM $part",
		8, "VACUUM FULL $part");
	my $step = step($sql, 'DDL');
	my $around = sub { chance(0.3) ? $self->ingest($source) : () };

	return { pause => rand 0.1, steps => [$step], keep => 1 } if $sql =~ /^(VACUUM|CALL)/;

	# What is truncated goes unchecked, so that is mostly rolled back.
	my $keep = chance($sql =~ /new_epoch/ ? 0.2 : 0.8);
	my @steps = ($step, $around->());

	($keep, @steps) = (1, { steps => [@steps], keep => $keep }, $around->()) if chance(0.3);
	return { pause => rand 0.1, begin => 'BEGIN', steps => [ $around->(), @steps ], keep => $keep };
}

1;
