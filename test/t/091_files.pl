# Files as people have them load right, or fail with their cause.  The remedies that are tried are
# those in the tables of docs/loading.md.
use strict;
use warnings;

use Encode qw(decode encode);
use File::Basename qw(dirname);
use PostgreSQL::Test::Utils;
use Test::More;

use AimTest;

my $root = dirname(__FILE__) . '/../..';
my $plain = slurp_file("$root/examples/calls.csv");
my %remedies = slurp_file("$root/docs/loading.md") =~ /^\| (.*) \| `((?:FROM|SET|\().*)` \|$/gm;
my $mark = "\xEF\xBB\xBF";

my $node = AimTest->launch('files', "DateStyle = 'ISO, YMD'", "TimeZone = 'Europe/Zurich'");
local $ENV{PGCLIENTENCODING} = 'UTF8';
$node->sql(<<~'SQL');
	CREATE TABLE calls (place text, ts timestamptz, caller bigint, cost numeric(10,2))
		USING aim_stream;
	SELECT aim_create_matrix('m', 'calls', 'place, caller', 'ts');
	SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime');
	SELECT aim_add_attribute('m', 'spent', 'sum(cost)', 'lifetime');
	SQL
my $right = <<~'ROWS' =~ s/\n\z//r;
	Bern|43|2024-03-05 07:05:00+01|1|0.00
	Genève|42|2024-03-02 10:30:00+01|1|1234.25
	Zürich|41|2024-03-04 18:45:00+01|2|3.50
	ROWS

# The profiles that a command leaves, or else its error.
sub outcome
{
	my ($command) = @_;
	my (undef, $rows, $error) = $node->psql('postgres',
		"\\cd '@{[ $node->basedir ]}'\nBEGIN;\n$command\nTABLE m ORDER BY place; ROLLBACK;");
	return $error || $rows;
}

sub load
{
	my ($content, $remedy) = @_;
	my $usual = "FROM 'calls.csv' (FORMAT csv, HEADER match)";
	my $file = $node->basedir . '/calls.csv';

	unlink $file;
	append_to_file($file, $content);
	$remedy //= $usual;
	return outcome($remedy =~ /^SET/ ? "$remedy;\n\\copy calls $usual" : "\\copy calls $remedy");
}

sub recoded
{
	my ($encoding) = @_;
	return encode($encoding, decode('UTF-8', $plain));
}

my %harmless = (
	'no change' => $plain,
	'Windows line ends' => $plain =~ s/\n/\r\n/gr,
	'no last line end' => $plain =~ s/\n\z//r,
	'quoted values' => $plain =~ s/([^,\n]+)/"$1"/gr,
	'times with T and a zone' => $plain =~ s/ (\d\d:\d\d:\d\d)/T$1+01:00/gr,
	'named months' => $plain =~ s/2024-03-(\d\d)/$1 Mar 2024/gr,
	'dates with slashes' => $plain =~ s{2024-03-}{2024/03/}gr);
is(load($harmless{$_}), $right, "$_: loads") for sort keys %harmless;

my $header = qr/(?:mismatch|wrong number of fields) in header line/;
my $bytes = qr/invalid byte sequence for encoding "UTF8"/;
my $date = qr{date/time field value out of range: "0\d[./]0\d[./]2024.*line 2}s;
my @forms = (
	[ 'semicolons', $plain =~ tr/,/;/r, $header ],
	[ 'tabs', $plain =~ tr/,/\t/r, $header ],
	[ 'columns in another order', $plain =~ s/^(.*),(.*),(.*),(.*)$/$3,$4,$2,$1/gmr, $header ],
	[ 'a header in capitals or other words', $plain =~ s/(.*)/\U$1/r, $header ],
	[ 'a byte-order mark, as from Excel', $mark . $plain, $header ],
	[ 'Windows or Latin-1 letters', recoded('cp1252'), $bytes ],
	[ 'UTF-16', "\xFF\xFE" . recoded('UTF-16LE'), $bytes ],
	[ 'two lines above the header', "Calls in March\n\n$plain", $header ],
	[ 'blank lines', "$plain\n \n" =~ s/^Bern/\nBern/mr, qr/missing data for column.*line 5/s ],
	[ 'rows of commas alone', "$plain,,,\n", qr/time.*null.*line 6/si ],
	[ '`n/a` for no value', $plain =~ s{,$}{,n/a}mr, qr{"n/a".*line 5, column cost}s ],
	[ '`""` for no value', $plain =~ s/,$/,""/mr, qr/"".*line 5, column cost/s ],
	[ 'dates as `13.03.2024` or `13/03/2024`', $plain =~ s/2024-03-(\d\d)/$1.03.2024/gr, $date ],
	[ 'dates as `13.03.2024` or `13/03/2024`', $plain =~ s{2024-03-(\d\d)}{$1/03/2024}gr, $date ],
	[ 'dates as `03/13/2024`', $plain =~ s{2024-03-(\d\d)}{03/$1/2024}gr, $date ]);
for my $form (@forms)
{
	my ($name, $content, $cause) = @$form;

	like(load($content), $cause, "$name: fails with its cause");
	is(load($content, $remedies{$name} // die "no remedy for $name"), $right, "$name: the remedy");
}
is_deeply([ sort keys %remedies ], [ sort keys %{ { map { $_->[0] => 1 } @forms } } ],
	'each remedy has been tried');

# A trigger has COPY hand its rows over one by one.
my $headless = $plain =~ s/.*\n//r;
for my $way ('in batches', 'singly')
{
	my $copy = "FROM 'calls.csv' (FORMAT csv)";

	is(load($headless, $copy), $right, "no header, $way");
	like(load($mark . $headless, $copy), qr/begins with a byte-order mark/, "a mark, $way");
	is(load($mark . $plain, "FROM 'calls.csv' (FORMAT csv, HEADER)"), $right, "a skipped mark, $way");
	$node->sql(<<~'SQL');
		CREATE OR REPLACE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
		CREATE OR REPLACE TRIGGER pass BEFORE INSERT ON calls FOR EACH ROW EXECUTE FUNCTION pass();
		SQL
}

my $json = <<~'JSON';
	[{"place": "Zürich", "ts": "2024-03-01T08:15:00Z", "caller": 41, "cost": 0.5},
	 {"place": "Genève", "ts": "2024-03-02 10:30:00", "caller": 42, "cost": 1234.25},
	 {"place": "Zürich", "ts": "2024-03-04T18:45:00+01:00", "caller": 41, "cost": 3},
	 {"place": "Bern", "ts": "2024-03-05T06:05:00.000Z", "caller": 43, "cost": null}]
	JSON

sub ingest
{
	my ($events, $before) = @_;
	return outcome(($before // '') . "SELECT FROM aim_ingest('calls', \$j\$$events\$j\$);");
}

%harmless = (
	'no change' => $json,
	'escapes' => $json =~ s/ü/\\u00fc/gr,
	'numbers as strings' => $json =~ s/: ([\d.]+)/: "$1"/gr,
	'whole numbers with a point' => $json =~ s/(4\d),/$1.0,/gr,
	'exponents' => $json =~ s/1234\.25/1.23425e3/r =~ s/42,/4.2e1,/r,
	'a missing field' => $json =~ s/, "cost": null//r);
is(ingest($harmless{$_}), $right, "JSON, $_: loads") for sort keys %harmless;

my $day_first = $json =~ s/2024-03-02/02.03.2024/r;
is(ingest($day_first, "SET DateStyle = 'ISO, DMY';"), $right, 'JSON, dates follow DateStyle');
is(ingest(encode('cp1252', decode('UTF-8', $json)), "SET client_encoding = 'WIN1252';\n"),
	encode('cp1252', decode('UTF-8', $right)), "JSON, in the client's encoding");

my %causes = (
	$day_first => qr/out of range.*JSON event 2, field "ts"/s,
	$json =~ s/"caller": 43/"Caller": 43/r => qr/"Caller" is not.*named "caller".*JSON event 4/s,
	$json =~ s/"caller": 43/"phone": 43/r => qr/"phone" is not a column[^\n]*\nCONTEXT/,
	$json =~ s/42,/42.5,/r => qr/bigint: "42.5".*JSON event 2, field "caller"/s,
	$json =~ s/1234\.25/"1234,25"/r => qr/"1234,25".*JSON event 2, field "cost"/s,
	$json =~ s/1234\.25/1e9/r => qr/overflow.*JSON event 2, field "cost"/s,
	$json =~ s/null/""/r => qr/numeric: "".*JSON event 4, field "cost"/s,
	$json =~ s/null/[1]/r => qr/numeric: "\[1\]".*JSON event 4, field "cost"/s,
	$json =~ s/"2024-03-02 10:30:00"/1709290101/r => qr/number 1709290101 as a date.*event 2/s,
	$json =~ s/"2024-03-02 10:30:00"/240302/r => qr/number 240302 as a date/,
	$json =~ s/\]/, null]/r => qr/is a JSON null.*JSON event 5/s,
	$json =~ s/\]/, {}]/r => qr/time.*null.*5/si,
	$json =~ s/\[/["Calls in March", /r => qr/is a JSON string.*JSON event 1/s,
	'"{\\"place\\": \\"Bern\\"}"' => qr/encoded twice/,
	$mark . $json => qr/invalid input syntax for type json.*line 1/s);
like(ingest($_), $causes{$_}, "JSON fails with $causes{$_}" =~ s/\n/ /gr) for sort keys %causes;

# Values of other kinds are read as the server reads them.
my $event = <<~'JSON';
	{"k": 1, "tags": [[1, 2], [3, null]], "listed": "{a,b}", "doc": "text", "raw": {"a": [1.0]},
	 "pair": {"a": 1}, "note": {"b": true}, "flag": false, "word": 1.50, "span": 90, "mood": "ok"}
	JSON
is( $node->sql(<<~"SQL"), 't', 'JSON of all kinds');
	CREATE TYPE pair AS (a int, b text);
	CREATE TYPE mood AS ENUM ('ok');
	CREATE DOMAIN word AS varchar(4);
	CREATE TABLE kinds (k int, tags int[], listed text[], doc jsonb, raw json, pair pair, note text,
						flag boolean, word word, span interval, mood mood);
	SELECT FROM aim_create_matrix('of_kinds', 'kinds', 'k') \\g /dev/null
	SELECT FROM aim_ingest('kinds', '[$event, $event]');
	SELECT count(*) FILTER (WHERE kinds::text = jsonb_populate_record(NULL::kinds, '$event')::text) = 2
	FROM kinds;
	SQL

done_testing();
