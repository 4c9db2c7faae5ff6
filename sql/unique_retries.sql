-- A repeat gets the first answer, also if a unique index keeps its row out of the source.
\i sql/include/begin.sql

CREATE TABLE e (id int PRIMARY KEY, k int, x int, ref text UNIQUE);
SELECT aim_create_matrix('m', 'e', 'k', event_id => 'id', filter => 'x > 0', follow => 'inserts');
CALL attribute('m', 'total', 'sum(x)');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('m', 'refuse', 'total > 500');

SELECT campaign, repeated FROM aim_decide('e', '{"id": 1, "k": 7, "x": 900, "ref": "a"}');
SELECT campaign, features, repeated FROM aim_decide('e', '{"id": 1, "k": 7, "x": 900, "ref": "a"}', '{m}');
SELECT campaign, repeated FROM aim_decide(ROW(1, 7, 900, 'a')::e);
SELECT campaign, fired_at IS NULL AS repeated
FROM aim_ingest('e', '[{"id": 2, "k": 7, "x": 1}, {"id": 1, "k": 7, "x": 900}, {"id": 2, "k": 7, "x": 1}]');
SELECT campaign, fired_at IS NULL AS repeated
FROM aim_ingest(ARRAY[(1, 7, 900, 'a'), (2, 7, 1, NULL), (3, 8, 1, NULL)]::e[]);
SELECT count(*), sum(x), (SELECT sum(total) FROM m) AS total, (SELECT count(*) FROM aim_firing) AS firings FROM e;

-- Other duplicates are errors.
SELECT attempt_each($$SELECT aim_ingest('e', %L)$$,
    '{"id": 1, "k": 8, "x": 1}', '{"id": 4, "k": 7, "x": 1, "ref": "a"}', '{"id": 1, "k": 7, "x": 0}',
    '{"id": 1, "x": 1}', '[{"id": 4, "k": 7, "x": 1}, {"id": 1, "k": 8, "x": 1}]');

-- So is one that some matrix could not answer.
BEGIN;
SELECT aim_create_matrix('without_ids', 'e', 'k', follow => 'inserts');
SELECT attempt($$SELECT aim_decide(ROW(1, 7, 900, 'a')::e)$$);
ROLLBACK;

-- A row that a partition's trigger drops is no duplicate.
CREATE TABLE parted (id int PRIMARY KEY, k int) PARTITION BY RANGE (id);
CREATE TABLE part PARTITION OF parted DEFAULT;
SELECT aim_create_matrix('p', 'parted', 'k', event_id => 'id', follow => 'inserts');
SELECT repeated FROM aim_decide(ROW(1, 1)::parted);
SELECT repeated FROM aim_decide(ROW(1, 1)::parted);
SELECT count(*) FROM aim_ingest('parted', '[{"id": 1, "k": 1}, {"id": 2, "k": 1}]');
CREATE FUNCTION drop_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER drops BEFORE INSERT ON part FOR EACH ROW EXECUTE FUNCTION drop_row();
SELECT count(*) FROM aim_ingest('parted', '[{"id": 3, "k": 1}, {"id": 4, "k": 1}]');

\i sql/include/end.sql
