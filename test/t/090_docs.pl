# The manual is true and complete.  The SQL blocks of each page run in order, in one session of a
# database of its own, and a text block right after one is what it must print.
use strict;
use warnings;

use File::Basename qw(basename dirname);
use PostgreSQL::Test::Utils;
use Test::More;

use AimManual;
use AimTest;

my $root = dirname(__FILE__) . '/../..';
my %pages = map { $_ => slurp_file($_) } glob "$root/*.md $root/docs/*.md";
my $node = AimTest->launch('docs', "aim.flush_interval = '10s'", "TimeZone = 'UTC'");
local $ENV{PGCLIENTENCODING} = 'UTF8';

sub has_heading
{
	my ($page, $anchor) = @_;
	return grep { $anchor eq (lc($_) =~ s/[^\w -]//gr =~ tr/ /-/r) } slurp_file($page) =~ /^#+ (.*)/gm;
}

sub broken_links
{
	my ($page) = @_;

	return grep {
		my ($file, $anchor) = split /#/;
		my $target = $file eq '' ? $page : dirname($page) . "/$file";

		!-e $target || (defined $anchor && !has_heading($target, $anchor));
	} $pages{$page} =~ /\]\((?!https:)([^)]+)\)/g;
}

my $nblocks = 0;
for my $page (sort keys %pages)
{
	my $name = basename($page, '.md');

	# The changelog's queries are for a database of the previous release; 059_update.pl runs them.
	$nblocks += AimManual::run_examples($node, $root, $name, $pages{$page}) if $name ne 'CHANGELOG';
	is_deeply([ broken_links($page) ], [], "$name: links");
}
cmp_ok($nblocks, '>', 50, 'the examples were found');

my @unlisted = grep { index($pages{"$root/README.md"}, "](docs/$_)") < 0 }
  map { basename($_) } glob "$root/docs/*.md";
is_deeply(\@unlisted, [], "the README links to each of the manual's pages");

$node->sql(<<~'SQL');
	CREATE VIEW members AS
	SELECT classid, objid, obj_description(objid, classid::regclass::name) AS comment,
		   (SELECT n FROM unnest(a.object_names) WITH ORDINALITY u (n, i) ORDER BY i DESC LIMIT 1)
			   AS qualified
	FROM pg_depend, pg_identify_object_as_address(classid, objid, 0) a
	WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'aim') AND deptype = 'e'
		  AND NOT EXISTS (SELECT FROM pg_type WHERE tableoid = classid AND oid = objid
												AND (typrelid <> 0 OR typelem <> 0));
	CREATE VIEW public_columns AS
	SELECT attrelid, attnum, attname FROM members JOIN pg_attribute ON attrelid = objid
	JOIN pg_class ON pg_class.oid = objid AND pg_class.tableoid = classid
	WHERE attnum > 0 AND relkind IN ('r', 'v') AND comment NOT LIKE 'internal:%';
	SQL

# The names that a query gives, and that none of these pages has as code.
sub undocumented
{
	my ($query, @names) = @_;
	my $code = join ' ', map { $pages{"$root/docs/$_.md"} =~ s/^```.*?^```//gmsr =~ /`[^`]+`/g } @names;
	my @all = split /\n/, $node->sql($query);

	die "nothing from $query" unless @all;
	return [ grep { $code !~ /(?<![\w.])\Q$_\E(?!\w)/ } @all ];
}

is_deeply(undocumented(q{SELECT regexp_replace(qualified, '^public\.', '') FROM members}, 'reference'),
	[], 'each object is in the reference');
is_deeply(undocumented(<<~'SQL', 'settings'), [], 'each setting is on its page');
	LOAD 'aim';
	SELECT name FROM pg_settings WHERE name LIKE 'aim.%' AND name !~ '^aim\.(pause|fault)_';
	SQL

my @describing = qw(reference matrices attributes backfill events monitoring campaigns decisions state);
is_deeply(undocumented(<<~'SQL', @describing), [], 'each argument and column is described');
	SELECT unnest(proargnames) FROM pg_proc JOIN members ON oid = objid AND pg_proc.tableoid = classid
	WHERE comment NOT LIKE 'internal:%'
	UNION SELECT attname FROM public_columns
	SQL

is( $node->sql(<<~'SQL'), '', 'each object and column has a comment');
	SELECT pg_describe_object(classid, objid, 0) FROM members WHERE comment IS NULL
	UNION ALL
	SELECT attrelid::regclass || '.' || attname FROM public_columns
	WHERE col_description(attrelid, attnum) IS NULL
	SQL
like($node->sql('\df+ aim_add_attribute'), qr/add an aggregate over a window/, 'which \df+ shows');
like($node->sql('\d+ aim_campaign'), qr/^budget\|.*at most/m, 'and \d+');

done_testing();
