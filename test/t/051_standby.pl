# A hot standby reads the flushed profiles, and has all committed events once it is promoted.
use strict;
use warnings;

use AimTest;
use Test::More;

my $primary = AimTest->launch('primary');
$primary->create_matrix;
$primary->add_events(1, 20);
$primary->sql("SELECT aim_flush('m')");
my $flushed = $primary->sql('TABLE m ORDER BY k');
$primary->add_events(10, 30);
$primary->backup('base');

my $standby = bless PostgreSQL::Test::Cluster->new('standby'), 'AimTest';
$standby->init_from_backup($primary, 'base', has_streaming => 1);
$standby->start;
$primary->wait_for_catchup($standby);
is($standby->sql('TABLE m ORDER BY k'), $flushed, 'the standby reads the flushed profiles');
is($standby->sql('TABLE m_stored ORDER BY k'), $flushed, 'in both relations');
is($standby->sql('SELECT total FROM m WHERE k = 10'), '10', 'also by key');
is($standby->complaint('TABLE aim_stat_matrices; TABLE aim_stat_campaigns; TABLE aim_attributes'),
	'', 'the views work');
like($standby->complaint($_), qr/read-only transaction/, "$_ is refused")
  for 'INSERT INTO e VALUES (1)', "SELECT aim_ingest('e', '{}')", 'DELETE FROM m', "SELECT aim_flush('m')";

# This session keeps its plan through all that follows.
my $reader = $standby->session('PREPARE everything AS TABLE m ORDER BY k; EXECUTE everything');
for my $change ('SELECT forget(1, 5)', 'TRUNCATE m, ledger, aim_firing; INSERT INTO e VALUES (1), (1)')
{
	$primary->sql("$change; SELECT aim_flush('m')");
	$primary->wait_for_catchup($standby);
	is($reader->query_safe('EXECUTE everything'), $primary->sql('TABLE m ORDER BY k'), "it follows $change");
}

$primary->add_events(1, 10) for 1 .. 2;
$primary->sql('SELECT forget(2, 2)');
my $live = $primary->sql('TABLE m ORDER BY k');
$primary->wait_for_catchup($standby);
$primary->stop('immediate');
$standby->promote;

is($reader->query_safe('EXECUTE everything'), $live, 'after failover, the log counts too');
$standby->add_events(1, 12);
$standby->agrees('ingestion goes on, and the marks hold');
$standby->end_sessions;

done_testing();
