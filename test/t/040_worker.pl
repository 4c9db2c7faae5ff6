# The background worker: how it starts, what it does, and life without it.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main', "aim.flush_interval = '50ms'", 'aim.flush_batch_size = 16');
my $workers = "(SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'aim worker')";

# Reading the log table does not touch the matrix, and so starts no worker.
sub await_trim
{
	$node->await('NOT EXISTS (TABLE m_aim_log)');
	return;
}

is($node->sql("SELECT $workers"), '0', 'there is no worker before there is a matrix');
$node->create_matrix;
$node->add_events(1, 100);
await_trim();
$node->is_flushed('a worker starts with no preloading, flushes, and trims the log');
$node->await('dirty_profiles = 0 AND log_bytes = 0 AND last_flush_at <= now() FROM aim_stat_matrices');

for my $upset (
	'VACUUM FULL m_aim_state',
	'VACUUM FULL m_aim_log',
	'VACUUM FULL',
	"BEGIN; SELECT aim_flush('m'); ROLLBACK",
	"BEGIN; SELECT aim_flush('m'); SAVEPOINT s; SELECT aim_flush('m'); ROLLBACK TO s; COMMIT",
	"BEGIN; SAVEPOINT s; SELECT aim_flush('m'); ROLLBACK TO s; SELECT aim_flush('m'); COMMIT",
	'ALTER TABLE m RENAME TO other; ALTER TABLE other RENAME TO m')
{
	$node->configure('aim.flush_interval', '1d');
	$node->sql("INSERT INTO e SELECT generate_series(1, 100, 3); SELECT forget(40, 45); $upset");
	$node->add_events(30, 42);
	$node->configure('aim.flush_interval', '50ms');
	await_trim();
	$node->is_flushed("after $upset");
}
ok(!$node->log_contains(qr/ERROR/), 'none of that made a flush fail');

my $pid = $node->worker_pid;
$node->sql("SELECT pg_terminate_backend($pid)");
$node->await("NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = $pid)");
$node->add_events(1, 10);
await_trim();
$node->is_flushed('the next use replaces a worker that was terminated');

# A matrix that someone has locked does not keep the worker from another.
$node->configure('aim.flush_interval', '1d');
$node->sql("CREATE TABLE f (k int); SELECT aim_create_matrix('p', 'f', 'k'); INSERT INTO f VALUES (1)");
my $locker = $node->session('BEGIN; LOCK p');
$node->add_events(1, 10);
$node->configure('aim.flush_interval', '50ms');
await_trim();
$locker->quit;
$node->await('NOT EXISTS (TABLE p_aim_log)');
$node->sql('DROP TABLE p');
pass('a locked matrix is flushed later, and holds up no other');

$node->append_conf('postgresql.conf', 'max_worker_processes = 0');
$node->restart;
$node->add_events(1, 100);
$node->agrees('all works without a free worker slot');
ok($node->log_contains(qr/could not start an aim worker/), 'the log says that there is none');
$node->sql("SELECT aim_flush('m')");
$node->is_flushed('aim_flush() stands in for it');

$node->add_events(1, 100);
$node->sql('CREATE DATABASE without_aim');
$node->append_conf('postgresql.conf', "max_worker_processes = 8\nshared_preload_libraries = 'aim'");
$node->restart;
await_trim();
$node->await("$workers = 1");
$node->is_flushed('when preloaded, a worker starts with the server, and stays only where it is needed');

$node->configure('aim.flush_interval', '1d');
$node->add_events(1, 100);
$node->append_conf('postgresql.conf', "aim.flush_interval = '50ms'");
$node->kill_and_recover($node->worker_pid);
$node->reload;
await_trim();
$node->agrees('and again after a crash');

$node->sql('DROP TABLE m');
$node->await("$workers = 0");
pass('the worker exits with the last matrix');

done_testing();
