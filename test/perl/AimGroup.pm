# A coordinator and three nodes, which it reaches over loopback as a role without special rights.
#
# create_matrices() gives the stream "e" the matrices "users" and "repos", which are distributed by
# different keys, and a local twin of each.  mismatches() compares their profiles and firings.
package AimGroup;

use strict;
use warnings;

use parent 'AimTest';

use PostgreSQL::Test::Utils qw(append_to_file);
use Test::More;

sub launch_group
{
	my ($class, @settings) = @_;
	my $self = $class->launch('coordinator', @settings);
	my $password = join '', map { int rand 10 } 1 .. 20;

	$self->sql('CREATE EXTENSION postgres_fdw');
	for my $name (qw(n1 n2 n3))
	{
		my $node = $self->{nodes}{$name} = AimTest->launch($name, "listen_addresses = '127.0.0.1'", @settings);
		my $port = $node->port;

		unlink $node->data_dir . '/pg_hba.conf';
		append_to_file($node->data_dir . '/pg_hba.conf', "local all all trust\nhost all feeder 127.0.0.1/32 scram-sha-256\n");
		$node->reload;
		$node->sql(<<~"SQL");
			CREATE ROLE feeder LOGIN PASSWORD '$password';
			GRANT CREATE ON DATABASE postgres TO feeder;
			GRANT CREATE ON SCHEMA public TO feeder;
			SQL
		$self->sql(<<~"SQL");
			CREATE SERVER $name FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '$port', dbname 'postgres');
			CREATE USER MAPPING FOR PUBLIC SERVER $name OPTIONS (user 'feeder', password '$password');
			CREATE FOREIGN TABLE ${name}_firing (matrix text, campaign text, key jsonb, event jsonb, attributes jsonb)
				SERVER $name OPTIONS (table_name 'aim_firing');
			SQL
	}
	$self->sql('CREATE VIEW node_firing AS TABLE n1_firing UNION ALL TABLE n2_firing UNION ALL TABLE n3_firing');
	return $self;
}

sub node
{
	my ($self, $name) = @_;
	return $self->{nodes}{$name};
}

sub nodes
{
	my ($self) = @_;
	return map { $self->node($_) } qw(n1 n2 n3);
}

sub create_matrices
{
	my ($self, $servers) = @_;

	$self->sql(<<~"SQL");
		CREATE TABLE e (id bigint, ts timestamptz, who int, repo text, cost numeric(8,2), x float8, tags text[])
			USING aim_stream;
		SELECT aim_create_matrix(name || twin, 'e', key, 'ts', 'Europe/Zurich', filter, event_id => 'id',
								 event_id_ttl => '100 years', servers => servers, shards => 8)
		FROM (VALUES ('users', 'who', NULL), ('repos', 'repo, who % 2 AS side', 'cost > 1')) m (name, key, filter),
			 (VALUES ('', '$servers'::name[]), ('_twin', NULL)) t (twin, servers);
		SQL
	$self->sql(<<~'SQL');
		SELECT aim_add_attribute(matrix, name, expression, over::aim_window)
		FROM aim_matrices, (VALUES ('n', 'count(*)', 'lifetime'), ('spent', 'sum(cost)', 'tumbling 1 day'),
			('mean', 'avg(x)', 'sliding 6 hours'), ('top', 'max(x)', 'last 3 events'), ('tags', 'last(tags)', 'lifetime'),
			('repos', 'count(DISTINCT repo)', 'sliding 1 day'), ('each', 'spent / n', NULL)) a (name, expression, over);
		INSERT INTO aim_campaign (matrix, name, condition, once_per)
		SELECT matrix, name, condition, once_per::aim_window
		FROM aim_matrices, (VALUES ('daily', 'n >= 2', 'tumbling 1 day'), ('once', 'spent > 50', 'lifetime'),
			('seventh', 'n % 7 = 0 AND old.n > 0', NULL)) c (name, condition, once_per);

		-- The same rows for the same numbers.  Some are late, and some have NULLs.
		CREATE FUNCTION events(low bigint, high bigint) RETURNS SETOF e LANGUAGE sql AS $$
			SELECT i, timestamptz '2024-03-30' + (i - abs(hashint8(i)) % 50) * interval '20 seconds',
				   nullif(abs(hashint8(i + 1)) % 200, 0), 'r' || abs(hashint8(i + 2)) % 40,
				   abs(hashint8(i + 3)) % 2000 / 100.0, nullif(hashint8(i + 4) % 64, 0) / 8.0, ARRAY['é', i::text]
			FROM generate_series(low, high) i
		$$;

		CREATE FUNCTION mismatches() RETURNS SETOF text LANGUAGE sql SET aim.clock = '2024-03-30' AS $$
			WITH have AS (SELECT u::text FROM users u UNION ALL SELECT r::text FROM repos r UNION ALL
						  SELECT (substring(matrix FROM '\w+$') || '_twin', campaign, key, event, attributes)::text FROM node_firing),
				 want AS (SELECT u::text FROM users_twin u UNION ALL SELECT r::text FROM repos_twin r UNION ALL
						  SELECT (matrix, campaign, key, event, attributes)::text FROM aim_firing)
			SELECT 'missing ' || u FROM (TABLE want EXCEPT ALL TABLE have) d
			UNION ALL
			SELECT 'extra ' || u FROM (TABLE have EXCEPT ALL TABLE want) d
			UNION ALL
			SELECT 'nothing to compare' WHERE NOT EXISTS (TABLE aim_firing)
		$$;
		SQL
	return;
}

sub send_sql
{
	my ($low, $high) = @_;
	return "INSERT INTO e SELECT * FROM events($low, $high)";
}

sub agrees
{
	my ($self, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($self->sql("SELECT mismatches() LIMIT 10; SELECT FROM aim_verify('users') u, aim_verify('repos') r", $database),
		'', $name);
}

# How many shards each server has.
sub placement
{
	my ($self, $matrix) = @_;
	return $self->sql("SELECT string_agg(server || ':' || count, ' ' ORDER BY server) "
		  . "FROM (SELECT server, count(*) FROM aim_shards WHERE matrix = '$matrix'::regclass GROUP BY 1) s");
}

1;
