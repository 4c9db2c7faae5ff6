-- Copies the matrix, as it reads at :clock, to a heap table and to a file under :directory. Prints
-- the statements that load that into DuckDB.

SET aim.clock = :'clock';
CREATE UNLOGGED TABLE profiles_heap AS
SELECT card, city, channel, total, payments_day, spent_day FROM profiles;
VACUUM (FREEZE, ANALYZE) profiles_heap;

\set file :directory/profiles_heap.csv
COPY profiles_heap TO :'file' CSV;
CHECKPOINT;

\pset format unaligned
\pset tuples_only on
SELECT format('CREATE TABLE profiles_heap (card bigint, city text, channel text, total numeric(18,2), '
              'payments_day bigint, spent_day numeric(18,2)); '
              'COPY profiles_heap FROM %L (HEADER false); ANALYZE profiles_heap;', :'file');
