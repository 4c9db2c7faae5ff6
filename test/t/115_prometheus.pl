# The files in monitoring/ work with a real exporter that has only pg_monitor, and pass promtool.
use strict;
use warnings;

use File::Basename qw(dirname);
use HTTP::Tiny;
use IPC::Run;
use List::Util qw(uniq);
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(usleep);

use AimTest;

my $exporter = '/usr/bin/prometheus-postgres-exporter';
plan skip_all => 'Prometheus or its exporter is not installed' unless -x $exporter && -x '/usr/bin/promtool';

my $files = dirname(__FILE__) . '/../../monitoring';
my $node = AimTest->launch('prometheus');
my ($host, $port) = ($node->host, $node->port);

# Only the server is to run under a sanitizer.
delete local $ENV{LD_PRELOAD};

command_ok([ 'promtool', 'check', 'rules', "$files/alerts.yaml" ], 'the rules are valid');
command_ok([ 'promtool', 'test', 'rules', "$files/alerts_test.yaml" ], 'they pass their tests');
my $rules = slurp_file("$files/alerts.yaml");
my $tests = slurp_file("$files/alerts_test.yaml");
is_deeply([ grep { $tests !~ /^ +- alertname: $_$/m } $rules =~ /- alert: (\w+)/g ], [], 'in which each one fires');

$node->create_node_databases('node');
$node->sql(<<~'SQL');
	CREATE ROLE prometheus LOGIN IN ROLE pg_monitor;
	CREATE TABLE e (k int, x int, ts timestamptz DEFAULT now(), id uuid DEFAULT gen_random_uuid()) USING aim_stream;
	SELECT aim_create_matrix('m', 'e', 'k', 'ts', lateness => '1 second'),
		   aim_create_matrix('held', 'e', 'k', 'ts', filter => 'x = 1', async => true, reorder => '1 hour'),
		   aim_create_matrix('spread', 'e', 'k', 'ts', event_id => 'id', servers => '{node}');
	SELECT aim_add_attribute(matrix, 'n', 'count(*)', 'sliding 1 minute') FROM aim_matrices;
	INSERT INTO aim_campaign (matrix, name, condition)
	VALUES ('m', 'divides', '1 / event.x = 1'), ('m', 'busy', 'n > 100'), ('spread', 'all', 'true');
	INSERT INTO e VALUES (1, 1), (2, 1), (3, 0), (NULL, 2);
	INSERT INTO e VALUES (1, 2, now() - interval '1 day');
	UPDATE aim_firing SET fired_at = now() - interval '1 hour';
	SQL

my $address = '127.0.0.1:' . PostgreSQL::Test::Cluster::get_free_port();
my $log = $node->basedir . '/exporter.log';
my $process = do {

	# Its driver refuses to start if it finds some of libpq's variables.
	local %ENV = (DATA_SOURCE_NAME => "host=$host port=$port user=prometheus dbname=postgres sslmode=disable");
	IPC::Run::start([ $exporter, "--web.listen-address=$address", "--extend.query-path=$files/queries.yaml" ],
		'<', \undef, '>&', $log);
};

END
{
	local $? = $?;
	$process->kill_kill if $process;
}

# Return the exporter's page, once it listens.
sub fetch_page
{
	my $http = HTTP::Tiny->new(proxy => undef, http_proxy => undef, https_proxy => undef);

	for (1 .. 10 * $PostgreSQL::Test::Utils::timeout_default)
	{
		my $response = $http->get("http://$address/metrics");

		return $response->{content} if $response->{success};
		die "the exporter fails: $response->{content}" if $response->{status} != 599;
		usleep(100_000);
	}
	die 'the exporter does not listen: ' . slurp_file($log);
}

# Return the samples, each by its metric, matrix and campaign.
sub scrape
{
	my %samples;

	for my $line (split /\n/, fetch_page())
	{
		my ($metric, $labels, $value) = $line =~ /^(\w+)(\{.*\})? (\S+)$/ or next;
		my %labels = ($labels // '') =~ /(\w+)="([^"]*)"/g;

		$samples{ join ' ', $metric, grep { defined } @labels{qw(matrix campaign)} } = $value;
	}
	return \%samples;
}

# Check some samples of a new scrape, which must have had no error.  One that is undef must be absent.
sub scrapes
{
	my ($name, %expected) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	my $samples = scrape();

	$expected{pg_exporter_last_scrape_error} = 0;
	is_deeply({ map { $_ => $samples->{$_} } keys %expected }, \%expected, $name) or diag slurp_file($log);
	return $samples;
}

my $samples = scrapes(
	'a monitor gets the figures',
	'aim_campaign_errors_total m divides' => 1,
	'aim_campaign_firings_total m divides' => 2,
	'aim_campaign_unchecked_total m busy' => 1,
	'aim_campaign_firings_total spread all' => 4,
	'aim_events_total m' => 4,
	'aim_events_total spread' => 4,
	'aim_skipped_events_total m' => 1,
	'aim_cache_misses_total m' => 0,
	'aim_matrix_profiles m' => 3,
	'aim_matrix_waiting_firings m' => 2,
	'aim_matrix_waiting_firings spread' => 4,
	'aim_matrix_oldest_firing_age_seconds held' => 0,
	'aim_matrix_queued_events held' => 2,
	'aim_matrix_flush_interval_seconds m' => 86400,
	'aim_matrix_unreachable_nodes spread' => 0);
cmp_ok($samples->{'aim_matrix_oldest_firing_age_seconds m'}, '>=', 3600, 'the age of firings');
cmp_ok($samples->{$_}, '>', 0, $_) for 'aim_matrix_queue_lag_seconds held', 'aim_matrix_flush_age_seconds m';

my %exported = map { s/ .*//r => 1 } keys %$samples;
my $expressions = join ' ', $rules =~ /expr: (.*?)^ +(?:for|labels):/gms;
is_deeply([ grep { !$exported{$_} } uniq $expressions =~ /\baim_\w+/g ], [], 'the rules name only metrics that exist');

$node->sql("SELECT aim_flush('m'); DELETE FROM aim_firing");
scrapes(
	'the ages end with a flush and a consumer',
	'aim_matrix_flush_age_seconds m' => 0,
	'aim_matrix_oldest_firing_age_seconds m' => 0);

my $migration = $node->session('BEGIN; LOCK m, spread');
scrapes(
	'a scrape goes on during a migration',
	'aim_events_total m' => 4,
	'aim_matrix_queued_events m' => 'NaN',
	'aim_campaign_errors_total m divides' => undef,
	'aim_events_total spread' => undef);
$migration->query_safe('COMMIT');

$node->sql(<<~'SQL');
	ALTER DATABASE node ALLOW_CONNECTIONS false;
	SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'node' AND backend_type = 'client backend';
	SQL
$node->await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = 'node' AND backend_type = 'client backend')");
scrapes(
	'and without a node, whose counters it leaves out',
	'aim_matrix_unreachable_nodes spread' => 1,
	'aim_events_total spread' => undef,
	'aim_campaign_firings_total spread all' => undef,
	'aim_campaign_errors_total m divides' => 1);
$node->end_sessions;

done_testing();
