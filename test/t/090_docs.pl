# Runs the SQL blocks of each page of the manual in order, in a database of its own. A text block
# right after one is what it must print.
use strict;
use warnings;

use File::Basename qw(basename dirname);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $root = dirname(__FILE__) . '/../..';

my $node = PostgreSQL::Test::Cluster->new('docs');
$node->init;
$node->start;

sub trimmed
{
	my ($text) = @_;
	return $text =~ s/[ ]+$//gmrx =~ s/\s+\z//rx;
}

my $nblocks = 0;
for my $page ("$root/README.md", glob "$root/docs/*.md")
{
	my $name = basename($page, '.md');
	my $text = slurp_file($page);

	$node->safe_psql('postgres', qq{CREATE DATABASE "$name"});
	while ($text =~ /^```sql\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/gmsx)
	{
		my ($sql, $expected) = ($1, $2);
		my $label = "$name: " . ($sql =~ s/\n.*//srx);
		my ($status, $output, $errors) =
		  $node->psql($name, "\\a \\t off \\pset footer off\n$sql");

		is($errors, q{}, "$label runs");
		is(trimmed($output), trimmed($expected), "$label prints") if defined $expected;
		$nblocks++;
	}
}
cmp_ok($nblocks, '>', 5, 'the examples were found');

done_testing();
