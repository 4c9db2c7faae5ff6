# A coordinator and three nodes, with asynchronous matrices that have no event ids.
#
# The table "e" feeds "users", whose campaign emits into the stream of "repos", which has another
# key.  Each has a twin that is local and synchronous.  mismatches() compares the two pairs.
package AimAsyncGroup;

use strict;
use warnings;

use parent 'AimGroup';

use Test::More;

sub launch_group
{
	my ($class, @settings) = @_;
	return $class->SUPER::launch_group("shared_preload_libraries = 'aim'", 'max_worker_processes = 12', @settings);
}

sub create_matrices
{
	my ($self, $servers) = @_;

	$self->sql(<<~"SQL");
		CREATE TABLE e (id bigint, ts timestamptz, who int, repo text, cost numeric(8,2), tags text[]);
		CREATE TABLE hops (repo text, cost int, ts timestamptz) USING aim_stream;
		CREATE TABLE hops_twin (LIKE hops) USING aim_stream;
		SELECT aim_create_matrix(name || twin, source::regclass, key, 'ts', async => twin = '', servers => servers, shards => 6)
		FROM (VALUES ('', '$servers'::name[]), ('_twin', NULL)) t (twin, servers),
			 LATERAL (VALUES ('users', 'e', 'who'), ('repos', 'hops' || twin, 'repo')) m (name, source, key);
		SQL
	$self->sql(<<~'SQL');
		SELECT aim_add_attribute(matrix, name, expression, 'lifetime')
		FROM aim_matrices, (VALUES ('n', 'count(*)'), ('spent', 'sum(cost)')) a (name, expression);
		SELECT aim_add_attribute(matrix, 'tags', 'last(tags)', 'tumbling 3 events') FROM aim_matrices WHERE key = 'who';

		INSERT INTO aim_campaign (matrix, name, condition, once_per, mode, reward, emit_to, emit)
		SELECT ('users' || twin)::regclass, name, condition, once_per::aim_window, mode, reward::jsonb,
			   CASE name WHEN 'third' THEN 'hops' || twin END, CASE name WHEN 'third' THEN 'event.repo, spent AS cost, event.ts' END
		FROM unnest('{"",_twin}'::text[]) twin,
			 (VALUES ('daily', 'n >= 2', 'tumbling 1 day', 'live', '{"points": 1.50}'), ('third', 'n % 3 = 0', NULL, 'live', NULL),
					 ('trial', 'spent > 50', 'lifetime', 'shadow', NULL)) c (name, condition, once_per, mode, reward);
		INSERT INTO aim_campaign (matrix, name, condition) SELECT matrix, 'fifth', 'n % 5 = 0' FROM aim_matrices WHERE key = 'repo';

		-- The same rows for the same numbers.  Some are late, and some have no key.
		CREATE FUNCTION events(low bigint, high bigint) RETURNS SETOF e LANGUAGE sql AS $$
			SELECT i, timestamptz '2024-03-30' + (i - abs(hashint8(i)) % 50) * interval '20 seconds',
				   nullif(abs(hashint8(i + 1)) % 100, 0), 'r' || abs(hashint8(i + 2)) % 20,
				   abs(hashint8(i + 3)) % 2000 / 100.0, ARRAY['é', i::text]
			FROM generate_series(low, high) i
		$$;

		-- Nodes work at the same time, so the events of "repos" have no fixed order.
		CREATE VIEW facts AS
		SELECT 'users' AS matrix, u::text AS fact FROM users u UNION ALL SELECT 'users_twin', u::text FROM users_twin u UNION ALL
		SELECT 'repos', r::text FROM repos r UNION ALL SELECT 'repos_twin', r::text FROM repos_twin r UNION ALL
		SELECT matrix::text, (campaign, reason, version, reward, key, attributes,
							  CASE WHEN campaign <> 'fifth' THEN (event_time, event) END)::text
		FROM (SELECT *, NULL AS reason FROM aim_firing UNION ALL TABLE aim_withheld) f;
		CREATE FUNCTION mismatches() RETURNS SETOF text LANGUAGE sql AS $$
			SELECT fact || ' ' || sum(CASE WHEN matrix ~ 'twin' THEN -1 ELSE 1 END) FROM facts WHERE matrix ~ '^(users|repos)'
			GROUP BY fact HAVING sum(CASE WHEN matrix ~ 'twin' THEN -1 ELSE 1 END) <> 0
			UNION ALL
			SELECT 'nothing to compare' WHERE NOT EXISTS (SELECT FROM aim_firing WHERE campaign = 'fifth')
		$$;
		SQL
	return;
}

# Insert some events that have not been sent before.
sub feed
{
	my ($self, $count, $database) = @_;
	return $self->sql('INSERT INTO e SELECT * FROM events((SELECT count(*) FROM e) + 1, '
		  . "(SELECT count(*) FROM e) + $count)", $database);
}

sub agrees
{
	my ($self, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$self->sql("SELECT aim_catch_up('users'); SELECT aim_catch_up('repos')", $database);
	return $self->SUPER::agrees($name, $database);
}

# The workers alone get everything across, and nothing more comes after that.
sub settles
{
	my ($self, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	$self->await('NOT EXISTS (SELECT mismatches())', $database);
	return $self->agrees($name, $database);
}

1;
