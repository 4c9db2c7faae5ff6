--
-- aim_create_index() and aim_drop_index()
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\i sql/include/begin.sql

CREATE TABLE e (k int, ref int, tag text, amount numeric, done boolean, ts timestamptz DEFAULT '2024-03-01')
    USING aim_stream;
SELECT aim_create_matrix('m', 'e', 'k', 'ts', clock => 'event', idle_ttl => '30 days');
CALL attribute('m', 'ref', 'last(ref)');
CALL attribute('m', 'tag', 'last(tag)');
CALL attribute('m', 'total', 'sum(amount)');
CALL attribute('m', 'done', 'last(done)');
CALL attribute('m', 'today', 'count(*)', 'tumbling 1 day');
CALL attribute('m', 'doubled', 'ref * 2', NULL);
SELECT FROM aim_create_index('m', 'ref', 'NOT done AND k > 0') a, aim_create_index('m', 'tag') b,
            aim_create_index('m', 'total') c, aim_create_index('m', 'doubled', 'done') d;
TABLE aim_indexes;
INSERT INTO e SELECT k, k, 't' || k, k, k % 2 = 0 FROM generate_series(1, 3000) k;

-- The query has to imply the predicate.  Few profiles are read, also with writes of its own.
SELECT * FROM explain_analyze('SELECT k FROM m WHERE ref = 7::bigint AND NOT done AND k > 5');
SELECT * FROM explain_analyze($$SELECT k FROM m WHERE tag IN ('t1', 't2', 't1', NULL)$$);
EXPLAIN (COSTS OFF) SELECT k FROM m WHERE ref = 7 AND k > 0;
SELECT * FROM explain_analyze('SELECT k FROM (VALUES (1.0), (2)) v (total) JOIN m USING (total)')
WHERE "QUERY PLAN" !~ 'Filter';
BEGIN;
INSERT INTO e (k, tag) SELECT k, 'u' || k FROM generate_series(1, 1000) k;
SELECT * FROM explain_analyze($$SELECT k FROM m WHERE tag = 'u5'$$);
ROLLBACK;

-- Lookups equal scans under random changes.  A scan is forced by hiding the attribute.
CREATE FUNCTION disagreements() RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    wrong bigint := 0;
    lookup text;
    attribute text;
BEGIN
    FOR attribute, lookup IN
        VALUES ('ref', format('= %s AND NOT done AND k > 0', roll(1, 12))),
               ('tag', format('= %L', 't' || roll(1, 12))),
               ('tag', format($q$= ANY ('{t%s,t%s}')$q$, roll(1, 12), roll(1, 12))),
               ('total', format('= %s.00', roll(0, 9))),
               ('doubled', format('= %s AND done', 2 * roll(1, 12)))
    LOOP
        SELECT wrong + missing + extra INTO wrong
        FROM compare(format('SELECT k FROM m WHERE %s %s', attribute, lookup),
                     format('SELECT k FROM (TABLE m OFFSET 0) s WHERE %s %s', attribute, lookup));
    END LOOP;
    RETURN wrong;
END $$;
CREATE PROCEDURE change(day int) LANGUAGE plpgsql AS $$
DECLARE
    low int := roll(-20, 300);
BEGIN
    IF random() < 0.2 THEN
        DELETE FROM m WHERE k BETWEEN low AND low + 40;
    ELSE
        INSERT INTO e
        SELECT roll(-20, 300), pick(NULL, roll(1, 12)), 't' || roll(1, 12), pick(-1, 0.5, 1.0, 2), pick(true, false, NULL),
               timestamptz '2024-03-01' + day * interval '1 day'
        FROM generate_series(1, pick(1, 10, 40, 200));
    END IF;
END $$;
CREATE PROCEDURE shake(first_day int) LANGUAGE plpgsql AS $$
BEGIN
    FOR day IN first_day .. first_day + 29 LOOP
        FOR step IN 1 .. roll(1, 4) LOOP
            BEGIN
                CALL change(day);
                ASSERT disagreements() = 0;
                CALL change(day);
                ASSERT disagreements() = 0;
                IF random() < 0.3 THEN
                    RAISE SQLSTATE 'UNDO0';
                END IF;
            EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
                ASSERT disagreements() = 0;
            END;
        END LOOP;
        IF random() < 0.2 THEN ROLLBACK; ELSE COMMIT; END IF;
        PERFORM aim_flush('m') WHERE random() < 0.3;
        ASSERT disagreements() = 0;
    END LOOP;
END $$;
SELECT FROM setseed(0.1);
DELETE FROM m WHERE k > 300;
CALL shake(0);
VACUUM FULL m;
CALL shake(30);
SELECT count(*) > 0 AS finds_some FROM m WHERE tag = 't1';

-- Definitions roll back too, and a kept plan follows them.
SET plan_cache_mode = force_generic_plan;
PREPARE by_tag AS SELECT count(*) = (SELECT count(*) FROM m WHERE tag || '' = $1) FROM m WHERE tag = $1;
EXECUTE by_tag('t1');
BEGIN;
SELECT FROM aim_drop_index('m', 'tag');
SELECT FROM aim_create_index('m', 'tag', 'k < 0');
SELECT count(*) > 0 FROM m WHERE tag = ANY ('{t1,t2,t3,t4,t5,t6}') AND k < 0;
EXECUTE by_tag('t1');
ROLLBACK;
EXECUTE by_tag('t1');
BEGIN;
TRUNCATE m;
INSERT INTO e (k, tag) VALUES (1, 't1');
SELECT k FROM m WHERE tag = 't1';
ROLLBACK;
SELECT disagreements();

-- A profile for which the predicate fails is still found, and keeps no other from being so.
SELECT FROM aim_drop_index('m', 'tag');
SELECT FROM aim_create_index('m', 'tag', 'k = 5 OR 10 / (k - 7) > 0');
SELECT FROM aim_drop_index('m', 'total');
SELECT FROM aim_create_index('m', 'total');
INSERT INTO e (k, amount, ts) VALUES (7, 1e6 - coalesce((SELECT total FROM m WHERE k = 7), 0), '2024-04-29');
SELECT k FROM m WHERE total = 1e6;

-- An index follows renames, and goes with an attribute that it names.
ALTER TABLE m RENAME done TO closed;
TABLE aim_indexes;
SELECT FROM aim_drop_attribute('m', 'closed');
SELECT attribute FROM aim_indexes;

CALL attribute('m', 'shape', 'last(point(k, k))');
CALL attribute('m', 'busy', 'today > 3', NULL);
SELECT attempt_each('SELECT aim_create_index(''m'', %s)',
    $$'total'$$, $$'nothing'$$, $$'k'$$, $$'today'$$, $$'shape'$$, $$'ref', 'busy'$$, $$'ref', 'ref'$$,
    $$'ref', 'amount > 0'$$, $$'ref', 'last_event_at::date > ''2024-01-01'''$$, $$'ref', 'last_event_at > now()'$$, 'NULL');
SELECT attempt($$SELECT aim_drop_index('m', 'ref')$$);
SELECT attempt($$SELECT aim_add_attribute('m', 'f' || i, 'k', NULL), aim_create_index('m', 'f' || i) FROM generate_series(1, 31) i$$);
CREATE ROLE regress_reader;
SET ROLE regress_reader;
SELECT attempt_each('SELECT %s', $$aim_create_index('m', 'ref')$$, $$aim_drop_index('m', 'total')$$);
RESET ROLE;
DROP ROLE regress_reader;

-- A predicate guards its formula, and a formula that fails burdens no other index.
CREATE TABLE signed (k int, x int) USING aim_stream;
SELECT aim_create_matrix('roots', 'signed', 'k');
CALL attribute('roots', 'x', 'last(x)');
SELECT aim_add_attribute('roots', name, 'sqrt(x)') FROM unnest('{guarded, bare}'::text[]) name;
SELECT aim_create_index('roots', 'x'), aim_create_index('roots', 'guarded', 'x >= 0'), aim_create_index('roots', 'bare');
INSERT INTO signed SELECT i, i FROM generate_series(-500, 500) i;
SELECT explain_analyze('SELECT k FROM roots WHERE x = 9');
SELECT explain_analyze('SELECT k FROM roots WHERE x >= 0 AND guarded = 3');
SELECT attempt('SELECT k FROM roots WHERE bare = 3');

\i sql/include/end.sql
