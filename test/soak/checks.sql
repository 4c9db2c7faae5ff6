-- Comparing the matrices of the soak test with model.sql.

-- For readers under load.  The error ends up in the server's log, where it is not expected.
CREATE FUNCTION require(holds boolean, what text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
	ASSERT holds IS NOT FALSE, what;
END $$;

-- The lock keeps writers out for the two scans.
CREATE FUNCTION compare_cache(matrix regclass) RETURNS void LANGUAGE plpgsql
SET aim.enable_vectorized_scan = on AS $$
DECLARE
	query text := 'SELECT count(*), sum(n), sum(spent), sum(recent) FROM ' || matrix;
	cached record;
	read record;
BEGIN
	EXECUTE format('LOCK TABLE %s IN SHARE MODE', matrix);
	EXECUTE query INTO cached;
	SET LOCAL aim.enable_vectorized_scan = off;
	EXECUTE query INTO read;
	ASSERT cached::text = read::text, format('the column cache gives %s, not %s', cached, read);
END $$;

-- The rest need the clients to be gone, and return a line for each thing that is wrong.

-- Floats may differ in their last digits.
CREATE FUNCTION is_close(a jsonb, b jsonb) RETURNS boolean LANGUAGE sql AS $$
	SELECT CASE WHEN jsonb_typeof(a) = 'number' AND jsonb_typeof(b) = 'number'
				THEN abs(a::numeric - b::numeric) < 1e-7 ELSE a IS NOT DISTINCT FROM b END
$$;

CREATE FUNCTION wrong_profiles(m aim_matrices) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY EXECUTE format($q$
		SELECT format('profile %%s is %%s, not %%s', key, have, columns)
		FROM expected_profiles($1) FULL JOIN (SELECT %I::text, to_jsonb(p) FROM %s p) p (key, have)
			 USING (key)
		WHERE CASE WHEN have IS NULL OR columns IS NULL THEN true
				   WHEN have || columns = have THEN false
				   ELSE EXISTS (SELECT FROM jsonb_each(columns) c
								WHERE NOT is_close(c.value, have->c.key)) END$q$, m.key, m.matrix)
		USING m.matrix;
END $$;

CREATE FUNCTION wrong_firings(m aim_matrices) RETURNS SETOF text LANGUAGE sql AS $$
	WITH fired AS (SELECT * FROM aim_firing WHERE matrix = m.matrix),
		 have AS (SELECT campaign, key->>m.key, (event->'id')::bigint, attributes
				  FROM fired WHERE campaign NOT LIKE 'passing%'),
		 want AS (TABLE expected_firings)
	SELECT 'missing firing ' || d FROM (TABLE want EXCEPT ALL TABLE have) d
	WHERE campaign IN (SELECT name FROM aim_campaign WHERE matrix = m.matrix AND name <> 'scarce')
	UNION ALL
	SELECT 'extra firing ' || d FROM (TABLE have EXCEPT ALL TABLE want) d
	UNION ALL
	SELECT format('firing %s and its action have not both happened', id)
	FROM (SELECT id FROM fired WHERE campaign = 'credit') f
		 FULL JOIN (SELECT firing FROM credits WHERE matrix = m.matrix) c (id) USING (id)
	WHERE f.id IS NULL OR c.id IS NULL
	UNION ALL
	SELECT format('%s has fired %s times, and spent %s of %s', name, firings, value, budget)
	FROM (SELECT * FROM aim_campaign WHERE matrix = m.matrix AND name IN ('tenth', 'scarce')) c,
		 LATERAL (SELECT count(*) FROM fired WHERE campaign = name) f (firings),
		 aim_explain(m.matrix, name, jsonb_build_object(m.key, 1))
	WHERE kind = 'budget' AND (firings <> value::bigint OR firings > budget)
$$;

CREATE FUNCTION wrong_in_memory() RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	m aim_matrices;
BEGIN
	FOR m IN SELECT * FROM aim_matrices WHERE matrix IN (SELECT matrix FROM matrices) LOOP
		PERFORM replay(m), compare_cache(m.matrix), aim_verify(m.matrix);
		RETURN QUERY SELECT m.matrix || ': ' || wrong_profiles(m) LIMIT 5;
		RETURN QUERY SELECT m.matrix || ': ' || wrong_firings(m) LIMIT 5;
	END LOOP;
END $$;

CREATE FUNCTION wrong_when_flushed(matrix regclass) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
	RETURN QUERY EXECUTE format($q$
		SELECT '%1$s: not stored: ' || d FROM (TABLE %1$s EXCEPT ALL TABLE %1$s_stored) d
		UNION ALL
		SELECT '%1$s: only stored: ' || d FROM (TABLE %1$s_stored EXCEPT ALL TABLE %1$s) d
		LIMIT 5$q$, matrix);
END $$;
