# Queued and held events in dumps, on a standby and after a failover.
use strict;
use warnings;

use AimQueue;
use AimTest;
use PostgreSQL::Test::Utils qw(system_or_bail);
use Test::More;

my $node = AimTest->launch('main', 'max_prepared_transactions = 1', 'jit = off');
my $dump = $node->basedir . '/dump';
my $queued = 'SELECT queued_events FROM aim_stat_matrices';

# The source has a dropped column, which a dump leaves out.  A day's events are held until the next day's come.
AimQueue::create($node, "clock => 'event', reorder => '1 hour'");
$node->sql(<<~'SQL');
	ALTER TABLE e DROP note, ADD word text DEFAULT U&'gr\00FC\00DF';
	CALL send(10);
	ALTER TABLE e ALTER ts SET DEFAULT '2024-03-02';
	CALL send(20);
	SQL
$node->await("($queued) = 20");

# While a session has the queue to itself, the events of the second day are due and stay queued.
$node->session("BEGIN; SELECT aim_catch_up('m')");
$node->sql("INSERT INTO e (ts) SELECT '2024-03-03' FROM generate_series(1, 40)");
is($node->sql($queued), 60, 'events are queued');

system_or_bail('pg_dump', '-Fc', '-f', $dump, $node->connstr('postgres'));
$node->backup('backup');
my $standby = bless PostgreSQL::Test::Cluster->new('standby'), 'AimTest';
$standby->init_from_backup($node, 'backup', has_streaming => 1);
$standby->start;

sub goes_on
{
	my ($server, $database, $name, $nheld) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$server->await("($queued) = $nheld", $database);
	is($server->sql('SELECT n FROM m', $database), 30, "$name: the due events are applied, and the others held");
	$server->sql("INSERT INTO e (ts) VALUES ('2024-03-03'); SELECT aim_catch_up('m')", $database);
	AimQueue::is_right($server, "$name: all are applied once", $database);
	return is($server->sql(<<~'SQL', $database), 't|t', "$name: with their values, and in their order");
		SELECT bool_and(event->>'word' = (SELECT word FROM e LIMIT 1)),
			   array_agg(event->'place' ORDER BY attributes->'n') = array_agg(event->'place' ORDER BY event->'place')
		FROM aim_firing WHERE campaign = 'each'
		SQL
}

my %restores = (
	serial => [ [] ],
	parallel => [ ['--jobs=3'] ],
	latin => [ ['--single-transaction'] ],
	data_only => [ ['--schema-only'], [ '--data-only', '--disable-triggers' ] ],
	clean => [ [], [ '--clean', '--if-exists' ] ]);
for my $name (sort keys %restores)
{
	$node->sql("CREATE DATABASE $name TEMPLATE template0" . ($name eq 'latin' ? " ENCODING 'LATIN1'" : ''));
	system_or_bail('pg_restore', '--exit-on-error', @$_, '-d', $node->connstr($name), $dump) for @{ $restores{$name} };
	goes_on($node, $name, "$name restore", 40);
	$node->sql("DROP DATABASE $name");
}

$node->sql('CREATE DATABASE silent; ALTER DATABASE silent SET aim.campaigns = off');
system_or_bail('pg_restore', '--exit-on-error', '-d', $node->connstr('silent'), $dump);
is($node->sql("SELECT FROM aim_catch_up('m'); SELECT n, (SELECT count(*) FROM applied) FROM m", 'silent'),
	'70|10', 'a copy with aim.campaigns off fires nothing');

$node->sql("BEGIN; INSERT INTO e (ts) VALUES ('2024-03-03'); PREPARE TRANSACTION 'undecided'");
$node->wait_for_catchup($standby);
is($standby->sql("$queued; SELECT n FROM m"), "60\n10", 'a standby shows the queue, and what has been applied');
like($standby->complaint("SELECT aim_catch_up('m')"), qr/read-only/, 'but cannot catch up');
$node->stop('immediate');
$node->end_sessions;
$standby->promote;
$standby->sql("COMMIT PREPARED 'undecided'");
goes_on($standby, 'postgres', 'failover', 41);

done_testing();
