# A data-only restore reaches a matrix that is already in memory.
use strict;
use warnings;

use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = PostgreSQL::Test::Cluster->new('data_only');
$node->init;
$node->start;

for my $database (qw(origin target))
{
	$node->safe_psql('postgres', "CREATE DATABASE $database");
	$node->safe_psql(
		$database, q{
		CREATE EXTENSION aim;
		CREATE TABLE e (k int);
		SELECT aim_create_matrix('m', 'e', 'k');
		SELECT aim_add_attribute('m', 'n', 'count(*)', 'lifetime')});
}
$node->safe_psql(
	'origin', q{
	INSERT INTO aim_campaign (matrix, name, condition, once_per)
	VALUES ('m', 'second', 'n >= 2', 'lifetime');
	INSERT INTO e VALUES (1), (1);
	SELECT aim_flush('m');
	INSERT INTO e VALUES (2)});

my $dump = $node->basedir . '/data.sql';
$node->command_ok([ qw(pg_dump --data-only --disable-triggers --file), $dump, 'origin' ], 'dump');
$node->safe_psql('target', "\\i $dump");

my $profiles = q{SELECT string_agg(k || ':' || n, ' ' ORDER BY k) FROM m};
is($node->safe_psql('target', $profiles), '1:2 2:1', 'the restored profiles are read');
is($node->safe_psql('target', q{SELECT key FROM aim_ingest('e', '[{"k": 1}, {"k": 2}]')}),
	'{"k": 2}', 'campaigns and marks are restored');

$node->safe_psql('target', q{SELECT aim_flush('m')});
$node->restart;
is($node->safe_psql('target', $profiles), '1:3 2:2', 'the tables are whole');

my (undef, undef, $errors) = $node->psql('target',
	'SET check_function_bodies = off; ALTER TABLE m_aim_state DISABLE TRIGGER ALL');
like($errors, qr/has[ ]taken[ ]events/x, 'a restore on top of profiles is refused');

done_testing();
