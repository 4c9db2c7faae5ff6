-- The stream, the matrix and the campaigns of the AIM benchmark once more, in a schema of their own
-- and with a key of type :type.

\set schema keyed_by_ :type
CREATE SCHEMA :schema;
SET search_path = :schema, public;

CREATE TABLE calls (ts timestamptz, caller :type, duration int, cost numeric(10,2),
                    long_distance boolean) USING aim_stream;

\ir ../common/matrix.sql

INSERT INTO aim_campaign (matrix, name, condition, valid_from, valid_to, once_per, mode)
SELECT 'profiles', name, condition, valid_from, valid_to, once_per, mode
FROM aim_campaign WHERE matrix = 'public.profiles'::regclass;
