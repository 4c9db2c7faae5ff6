# The server's clock is ahead for a moment, while events come, and is then corrected.
use strict;
use warnings;

use AimClock;
use Test::More;

plan skip_all => 'libfaketime is not installed' unless AimClock::is_available();

my $hour = 3600;
my $node = AimClock->launch('main');
my %options = (
	arrival => "idle_ttl => '1 hour'",
	timed => "event_time => 'ts', idle_ttl => '1 hour'",
	by_events => "event_time => 'ts', clock => 'event'",
	with_ids => "event_id => 'id', event_id_ttl => '10 minutes'");
my @matrices = sort keys %options;

# Each kind of state that holds a time.
my @attributes = (
	[ 'count(*)', 'sliding 10 minutes' ],
	[ 'count(DISTINCT x)', 'sliding 10 minutes' ],
	[ 'count(*)', 'stepwise 15 minutes step 1 minute' ],
	[ 'approx_count_distinct(x)', 'stepwise 15 minutes step 1 minute' ],
	[ 'count(*)', 'half-life 6 minutes' ],
	[ 'count(*)', 'lifetime' ],
	[ 'last(x)', 'lifetime' ],
	[ 'last(x::text)', 'sliding 10 minutes' ],
	[ 'first(x)', 'sliding 10 minutes' ],
	[ 'sum(x)', 'last 2 events' ],
	[ 'count(DISTINCT x::text)', 'last 2 events' ],
	[ 'approx_percentile(x, 1)', 'stepwise 15 minutes step 1 minute' ]);
my $columns = join ', ', map { "round(a${_}::numeric)" } 0 .. $#attributes;

$node->sql('CREATE TABLE e (k int, x int, id serial, ts timestamptz DEFAULT now()) USING aim_stream');
for my $matrix (@matrices)
{
	$node->sql(
		"BEGIN; SELECT aim_create_matrix('$matrix', 'e', 'k', $options{$matrix});"
		  . join('',
			map { "SELECT aim_add_attribute('$matrix', 'a$_', '$attributes[$_][0]', '$attributes[$_][1]');" }
			  0 .. $#attributes)
		  . "INSERT INTO aim_campaign (matrix, name, condition, once_per)
			 VALUES ('$matrix', 'c', 'k = 1', 'sliding 20 minutes'); COMMIT");
}

# Every matrix must give the same answer.
sub profiles_are
{
	my ($keys, $expected, $name, $suffix) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	$suffix //= '';
	my $queries = join '',
	  map { "SELECT '$_', k, $columns FROM $_$suffix WHERE k IN ($keys); SELECT FROM aim_verify('$_');" } @matrices;

	return is($node->sql($queries) =~ s/\n+/\n/gr, join("\n", map { "$_|$expected" } @matrices), $name);
}

sub firings
{
	return $node->sql('SELECT count(*) FROM aim_firing GROUP BY matrix') =~ s/\n/ /gr;
}

$node->shift_clock(2 * $hour);
$node->sql('INSERT INTO e VALUES (1, 1, -1), (3, 1, -1)');
$node->sql('SELECT aim_flush(matrix) FROM aim_matrices');
$node->shift_clock(0);

$node->sql('INSERT INTO e VALUES (2, 5)');
profiles_are(2, '2|1|1|1|1|1|1|5|5|5|5|1|5', 'a new key gets a profile');

$node->sql('INSERT INTO e VALUES (1, 2), (1, 3)');
my $mended = '1|3|3|3|3|3|3|3|3|1|5|2|3';
profiles_are(1, $mended, 'the profile that took the early event counts new ones');
is(firings(), '1 1 1 1', 'its mark still holds');

$node->crash;
profiles_are(1, $mended, 'replay gives the same');
$node->sql('SELECT aim_flush(matrix) FROM aim_matrices');
profiles_are(1, $mended, 'and so do the stored profiles', '_stored');
$node->restart;

# Key 3 and the matrices' newest event are stored as they were before the correction.
$node->sql('INSERT INTO e VALUES (3, 2), (4, 5)');
profiles_are(3, '3|2|2|2|2|2|2|2|2|1|3|2|2', 'a profile that was stored ahead is mended after a restart');
profiles_are(4, '4|1|1|1|1|1|1|5|5|5|5|1|5', 'and new keys still get profiles');

my $count_repeat = 'BEGIN; INSERT INTO e VALUES (3, 1, -1); SELECT a5 FROM with_ids WHERE k = 3; ROLLBACK';
is($node->sql($count_repeat), 2, "the early event's id is remembered");

$node->shift_clock($hour / 2);
$node->sql('INSERT INTO e VALUES (1, 4), (3, 4)');
profiles_are(1, '1|1|1|1|1|1|4|4|4|4|7|2|4', 'the early event leaves its windows with those that followed it');
is(firings(), '2 2 2 2', 'its mark ends in time');
is($node->sql($count_repeat), 4, 'and so does its id');

$node->shift_clock(1.25 * $hour);
$node->sql('INSERT INTO e VALUES (5, 1)');
is($node->sql("SELECT string_agg(k::text, ' ' ORDER BY k) FROM $_"), '1 3 5', "idle_ttl goes on in $_")
  for qw(arrival timed);

# A clock that has lost its date must not drag a profile along.
$node->shift_clock(-1000 * $hour);
$node->sql('INSERT INTO e VALUES (5, 2)');
$node->shift_clock(1.25 * $hour);
$node->sql('INSERT INTO e VALUES (5, 3)');
is($node->sql("SELECT a0, a5 FROM $_ WHERE k = 5"), '2|3', "a clock far behind costs $_ no profile")
  for qw(arrival timed);

# A timer sets its mark without an event.
$node->sql(<<~'SQL');
	CREATE TABLE quiet (k int) USING aim_stream;
	SELECT aim_add_attribute(aim_create_matrix('watched', 'quiet', 'k'), 'n', 'count(*)', 'lifetime');
	INSERT INTO quiet VALUES (1);
	INSERT INTO aim_campaign (matrix, name, condition, check_every, once_per, mode)
	VALUES ('watched', 'timer', 'n > 0', '1 day', 'sliding 20 minutes', 'off');
	SQL

# Check the timer with the clock so many hours ahead, unseen by the worker, and count its firings.
sub check_at
{
	my ($hours) = @_;

	$node->shift_clock($hours * $hour);
	return $node->sql(<<~'SQL');
		BEGIN;
		UPDATE aim_campaign SET mode = 'live' WHERE name = 'timer';
		SELECT count(*) FROM aim_check('watched');
		UPDATE aim_campaign SET mode = 'off' WHERE name = 'timer';
		COMMIT;
		SQL
}

is(check_at(48), 1, 'a timer fires while the clock is ahead');
is(check_at(-1000) + check_at(2), 0, 'its mark holds after the correction');
is(check_at(2.5), 1, 'but only for its once_per');

# A mark at an event's wrong time
$node->sql(<<~'SQL');
	CREATE TABLE paid (k int, ts timestamptz);
	SELECT aim_create_matrix('past', 'paid', 'k', 'ts', clock => 'event', follow => 'inserts');
	INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('past', 'daily', 'true', 'sliding 1 day');
	INSERT INTO paid VALUES (1, '2020-03-01 08:00'), (2, '2021-03-01 09:00'), (3, '2021-03-01 09:00');
	UPDATE paid SET ts = '2020-03-01 09:00' WHERE k = 2;
	DELETE FROM paid WHERE k = 3;
	SELECT aim_backfill('past', 'paid');
	SQL
$node->crash;
my $pay = q{SELECT count(*) FROM aim_ingest(ARRAY(SELECT ROW(k, '%s')::paid FROM generate_series(1, 3) k))};
is($node->sql(sprintf $pay, '2020-03-02 07:00'), 0, 'a backfill keeps marks');
is($node->sql(sprintf $pay, '2020-03-02 10:00'), 3, 'but moves back those in the future');

done_testing();
