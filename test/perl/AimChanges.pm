# A server with a table that changes in every way, and matrices that follow it.
#
# change() makes one random change to the table "e".  mismatches() compares each aggregate over each
# window with plain SQL.  No two rows have the same time, so no result depends on an order of ties.
package AimChanges;

use strict;
use warnings;

use parent 'AimTest';

use Test::More;

sub create_changing_table
{
	my ($self) = @_;

	$self->sql(<<~'SQL');
		CREATE FUNCTION roll(low int, high int) RETURNS int RETURN low + floor(random() * (high - low + 1));
		CREATE TABLE accounts (account int PRIMARY KEY);
		INSERT INTO accounts SELECT generate_series(1, 5);
		CREATE SEQUENCE ids;
		CREATE TABLE e (id int, part int, ts timestamptz, k int,
			account int REFERENCES accounts ON DELETE CASCADE ON UPDATE CASCADE,
			x int, f float8, d numeric, word text, keep boolean, note text, PRIMARY KEY (id, part))
			PARTITION BY LIST (part);
		CREATE INDEX ON e (k, ts);
		CREATE INDEX ON e (upper(word), account);
		CREATE TABLE e0 PARTITION OF e DEFAULT;
		CREATE TABLE e1 PARTITION OF e FOR VALUES IN (1);
		CREATE TABLE e2 (gone int, note text, keep boolean, word text, d numeric, f float8, x int, account int, k int,
			ts timestamptz, part int NOT NULL, id int NOT NULL);
		ALTER TABLE e2 DROP gone;
		ALTER TABLE e ATTACH PARTITION e2 FOR VALUES IN (2);

		CREATE FUNCTION some_time(id int) RETURNS timestamptz
			RETURN timestamptz '2024-03-01' + roll(0, 40) * interval '1 minute' + id * interval '1 us';
		CREATE FUNCTION some_row(id int DEFAULT nextval('ids'), part int DEFAULT roll(0, 3)) RETURNS e
			RETURN ROW(id, part, some_time(id), nullif(roll(0, roll(1, 8)), 8), roll(1, 5),
				nullif(roll(0, 12), 0), nullif(roll(0, 40), 0) / 7.0 * (ARRAY[1, 1, 1, 1e18])[roll(1, 4)],
				nullif(roll(-9, 9), 0) / 4.0, 'w' || nullif(roll(0, 6), 0), random() < 0.7, NULL)::e;
		INSERT INTO e SELECT (r).* FROM (SELECT some_row() r FROM generate_series(1, 40) OFFSET 0) rows;

		CREATE TABLE matrices (matrix, key, columns, filter) AS VALUES
			('m', 'k', 'k', 'k IS NOT NULL'),
			('pairs', 'account, upper(word) AS word', 'account, word', 'keep AND word IS NOT NULL'),
			('everything', '()', NULL, 'x > 3');
		SELECT aim_create_matrix(matrix, 'e', key, 'ts', filter => nullif(filter, 'k IS NOT NULL'), follow => 'changes',
			lateness => '10 minutes')
		FROM matrices;

		-- A window that is read at r "covers" a row.
		CREATE TABLE windows (name, over, covers) AS VALUES
			('sliding', 'sliding 12 minutes', $$ts > r - interval '12 minutes'$$),
			('tumbling', 'tumbling 10 minutes', $$ts >= date_bin('10 minutes', r, '2024-03-01')$$),
			('stepwise', 'stepwise 9 minutes step 3 minutes', $$ts >= date_bin('3 minutes', r, '2000-01-03') - interval '6 minutes'$$),
			('latest', 'last 4 events', 'recency <= 4'),
			('decay', 'half-life 1 hour', 'true'),
			('ever', 'lifetime', 'true'),
			('visit', 'session 4 minutes', $$session = 0 AND r < latest + interval '4 minutes'$$),
			('before', 'sliding 12 minutes delay 5 minutes', $$ts > r - interval '17 minutes' AND ts <= r - interval '5 minutes'$$),
			('prior', 'tumbling 10 minutes delay 10 minutes',
				$$date_bin('10 minutes', ts, '2024-03-01') = date_bin('10 minutes', r, '2024-03-01') - interval '10 minutes'$$);
		CREATE TABLE attributes AS
		SELECT w.name || '_' || a.name AS name, expression, over, covers, tolerance,
			replace(model, 'weight', CASE w.name WHEN 'decay' THEN 'decayed' ELSE '1.0' END) AS model
		FROM windows w, (VALUES
			('n', 'count(*)', 'coalesce(sum(weight), 0)', 1e-9, ''),
			('sum', 'sum(x) FILTER (WHERE keep)', 'coalesce(sum(weight * x) FILTER (WHERE keep), 0)', 1e-9, ''),
			('float', 'sum(f)', 'coalesce(sum(weight * f), 0)', 1e-9, ''),
			('numeric', 'sum(d)', 'coalesce(sum(d), 0)', 0, '^[^h]'),
			('avg', 'avg(x)', 'sum(weight * x) / sum(weight + 0 * x)', 1e-9, ''),
			('dev', 'stddev(x)', 'stddev(x)', 1e-9, '^[^h]'),
			('min', 'min(d)', 'min(d)', 0, '^[^h]'),
			('max', 'max(x)', 'max(x)', 0, '^[^h]'),
			('first', 'first(word)', '(array_agg(word ORDER BY ts) FILTER (WHERE word > ''''))[1]', 0, '^[^h]'),
			('last', 'last(x)', '(array_agg(x ORDER BY ts DESC) FILTER (WHERE x >= 0))[1]', 0, '^[^h]'),
			('words', 'count(DISTINCT word)', 'count(DISTINCT word)', 0, '^[^h]'),
			('all', 'bool_and(keep)', 'bool_and(keep)', 0, '^[^h]'),
			('least', 'min(word)', 'min(word)', 0, '^[^h]'),
			('best', 'arg_max(word, x)', '(array_agg(word ORDER BY x DESC, ts) FILTER (WHERE x >= 0))[1]', 0, '^[^h]'),
			('list', 'array_agg(x)', 'coalesce(array_agg(x ORDER BY ts) FILTER (WHERE x >= 0), ''{}'')', 0, '^[^h]'),
			('set', 'array_agg(DISTINCT d)', 'coalesce(array_agg(DISTINCT d) FILTER (WHERE d > -9), ''{}'')', 0, '^[^h]'),
			('mode', 'mode(word)', 'mode() WITHIN GROUP (ORDER BY word)', 0, '^[^h]'),
			('about', 'approx_count_distinct(x)', 'count(DISTINCT x)', 0, '^[^h]'),
			('median', 'approx_percentile(x, 0.5)', 'percentile_disc(0.5) WITHIN GROUP (ORDER BY x)', 0.01, '^[^h]')
		) a (name, expression, model, tolerance, takes)
		WHERE over ~ takes;

		-- Each correction that is not exact rebuilds a whole window, and would hide the faults of its other
		-- aggregates.  So each attribute of "m" also has a matrix of its own, in "single".
		SELECT aim_add_attribute(matrix, name, expression, over::aim_window) FROM matrices, attributes;
		CREATE TABLE single AS SELECT DISTINCT 'only_' || split_part(name, '_', 2) AS matrix FROM attributes;
		SELECT aim_create_matrix(matrix, 'e', 'k', 'ts', follow => 'changes') FROM single;
		SELECT aim_add_attribute('only_' || split_part(name, '_', 2), name, expression, over::aim_window) FROM attributes;
		INSERT INTO matrices SELECT matrix, 'k', 'k', 'k IS NOT NULL' FROM single;

		-- These make profiles keep what leaves their windows, and have them mended at each checked row.
		INSERT INTO aim_campaign (matrix, name, condition, on_update, mode)
		SELECT 'm', name, format('%1$s_max > old.%1$s_max OR %1$s_words = 9', name), true, 'count' FROM windows WHERE name <> 'decay'
		UNION ALL
		SELECT 'only_sum', name, name || '_sum < 0', false, 'count' FROM windows
		UNION ALL
		SELECT 'only_min', name, name || '_min < 0', true, 'count' FROM windows WHERE name <> 'decay';

		CREATE FUNCTION mismatches(clock timestamptz DEFAULT '2024-01-01') RETURNS SETOF text LANGUAGE plpgsql
		SET aim.clock = '' AS $$
		DECLARE
			m matrices;
			models text;
		BEGIN
			PERFORM set_config('aim.clock', clock::text, true);
			FOR m IN TABLE matrices LOOP
				SELECT string_agg(format('(SELECT %s FROM unnest(rows) WHERE %s) AS %s', model, covers, name), ', ') INTO models
				FROM attributes a WHERE EXISTS (SELECT FROM pg_attribute WHERE attrelid = m.matrix::regclass AND attname = a.name);
				RETURN QUERY EXECUTE format($q$
					WITH keyed AS (SELECT *, jsonb_build_array(%3$s) AS key FROM (SELECT %2$s e AS whole FROM e WHERE %4$s) s),
					timed AS (
						SELECT key, (whole).*, row_number() OVER w AS recency, max((whole).ts) OVER w AS latest,
							lag((whole).ts) OVER w - (whole).ts AS pause
						FROM keyed WINDOW w AS (PARTITION BY key ORDER BY (whole).ts DESC)),
					numbered AS (
						SELECT *, greatest($1, latest) AS r,
							count(*) FILTER (WHERE pause >= '4 minutes') OVER (PARTITION BY key ORDER BY ts DESC) AS session
						FROM timed),
					grouped AS (
						SELECT key, max(ts) AS last_event_at, array_agg(ROW(ts, x, f, d, word, keep, recency, session, latest, r,
							2 ^ (date_part('epoch', ts - r) / 3600))::modelled) AS rows
						FROM numbered GROUP BY key),
					expected AS MATERIALIZED (SELECT key, to_jsonb(v) AS profile FROM grouped, LATERAL (SELECT last_event_at, %5$s) v),
					actual AS MATERIALIZED (SELECT jsonb_build_array(%3$s) AS key, to_jsonb(p) AS profile FROM %1$s p)
					SELECT concat_ws(' ', %1$L, key, name, 'is', said, 'for', value)
					FROM expected FULL JOIN actual USING (key)
						LEFT JOIN jsonb_each(expected.profile) s (name, value) ON true LEFT JOIN attributes USING (name),
						LATERAL (SELECT actual.profile->name) v (said)
					WHERE name IS NULL OR said IS DISTINCT FROM value AND (CASE
						WHEN jsonb_typeof(said) = 'number' AND jsonb_typeof(value) = 'number'
						THEN abs(said::numeric - value::numeric) <= tolerance * abs(value::numeric) END) IS NOT TRUE$q$,
					m.matrix, nullif(m.key, '()') || ',', m.columns, m.filter, models) USING clock;
			END LOOP;
		END $$;
		CREATE TYPE modelled AS (ts timestamptz, x int, f float8, d numeric, word text, keep boolean, recency bigint,
			session bigint, latest timestamptz, r timestamptz, decayed float8);

		-- A trigger makes changes inside other statements, also to the very rows that they write.
		CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			IF pg_trigger_depth() = 1 AND random() < 0.06 THEN
				UPDATE e SET x = roll(1, 12) WHERE id = NEW.id;
				BEGIN
					DELETE FROM e WHERE id = NEW.id;
					RAISE SQLSTATE 'UNDO0';
				EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
					INSERT INTO e SELECT id, part, ts, NEW.k, NEW.account, x FROM some_row();
				END;
			END IF;
			RETURN NULL;
		END $$;
		CREATE TRIGGER meddle AFTER INSERT OR UPDATE ON e FOR EACH ROW EXECUTE FUNCTION meddle();

		CREATE FUNCTION change() RETURNS void LANGUAGE plpgsql AS $$
		DECLARE
			few int[] := ARRAY(SELECT id FROM e ORDER BY random() LIMIT roll(1, roll(1, 8)));
			r e := some_row();
		BEGIN
			CASE roll(CASE WHEN (SELECT count(*) FROM e) > 90 THEN 4 ELSE 1 END, 16)
			WHEN 1, 2, 3 THEN INSERT INTO e SELECT (s).* FROM (SELECT some_row() s FROM unnest(few || 0) OFFSET 0) rows;
			WHEN 4 THEN UPDATE e SET x = nullif(roll(0, 12), 0), f = r.f, d = r.d WHERE id = ANY (few);
			WHEN 5 THEN UPDATE e SET keep = NOT keep WHERE id = ANY (few);
			WHEN 6 THEN UPDATE e SET ts = some_time(id) WHERE id = ANY (few);
			WHEN 7 THEN UPDATE e SET k = r.k, word = r.word WHERE id = ANY (few);
			WHEN 8 THEN UPDATE e SET part = roll(0, 3), x = r.x WHERE id = ANY (few);
			WHEN 9 THEN UPDATE e2 SET note = 'seen', d = d + roll(0, 1) WHERE k = r.k;
			WHEN 10 THEN DELETE FROM e WHERE id = ANY (few);
			WHEN 11 THEN DELETE FROM e WHERE id = (SELECT id FROM e WHERE k = r.k ORDER BY ts DESC LIMIT 1);
			WHEN 12 THEN
				INSERT INTO e SELECT (s).* FROM (SELECT some_row(id, part) s FROM e WHERE id = ANY (few) UNION ALL SELECT r OFFSET 0) rows
				ON CONFLICT (id, part) DO UPDATE SET x = excluded.x, ts = excluded.ts, k = excluded.k;
			WHEN 13 THEN
				MERGE INTO e USING (SELECT (s).* FROM (SELECT some_row(i) s FROM unnest(r.id || few) i OFFSET 0) rows) s ON e.id = s.id
				WHEN MATCHED AND s.x > 10 THEN DELETE
				WHEN MATCHED THEN UPDATE SET part = s.part, x = s.x, word = s.word
				WHEN NOT MATCHED AND s.id = r.id THEN INSERT VALUES (s.*);
			WHEN 14 THEN
				WITH gone AS (DELETE FROM e WHERE id = ANY (few) RETURNING *)
				INSERT INTO e SELECT id, part, ts, r.k, account, x, f, d, word, keep FROM gone;
			WHEN 15 THEN
				IF random() < 0.3 THEN
					DELETE FROM accounts WHERE account = r.account;
					INSERT INTO accounts VALUES (r.account);
				END IF;
			WHEN 16 THEN
				UPDATE accounts SET account = -account WHERE account = r.account;
				UPDATE accounts SET account = -account WHERE account < 0;
			END CASE;
		END $$;

		-- Some changes, of which some are rolled back, alone or together.
		CREATE FUNCTION changes(depth int DEFAULT 0) RETURNS void LANGUAGE plpgsql AS $$
		BEGIN
			FOR i IN 1 .. roll(1, 3) LOOP
				IF depth = 2 OR random() < 0.7 THEN
					PERFORM change();
					CONTINUE;
				END IF;
				BEGIN
					PERFORM changes(depth + 1);
					IF random() < 0.5 THEN
						RAISE SQLSTATE 'UNDO0';
					END IF;
				EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
				END;
			END LOOP;
		END $$;
		SQL
	return;
}

# Check every matrix against plain SQL, at two times, and with aim_verify().
sub follows
{
	my ($self, $name, $database) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;

	return is($self->sql(<<~'SQL', $database), '', $name);
		SELECT mismatches() UNION ALL SELECT mismatches('2024-03-01 00:44') LIMIT 10;
		SELECT FROM aim_matrices WHERE aim_verify(matrix) IS NULL;
		SQL
}

1;
