\set ECHO none
RESET SESSION AUTHORIZATION;
RESET ALL;
SET client_min_messages = warning;
DO $$ BEGIN PERFORM aim_verify(matrix) FROM aim_matrices; END $$;
DROP SCHEMA test CASCADE;
DELETE FROM aim_firing;
DELETE FROM aim_withheld;
DO $$ BEGIN ASSERT NOT EXISTS (TABLE aim_matrices) AND NOT EXISTS (TABLE aim_campaign); END $$;
\set ECHO all
