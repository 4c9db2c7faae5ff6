-- Writes the seeds to corpus/TARGET/ beside the data directory.

RESET ROLE;

CREATE TABLE files AS SELECT lo_from_bytea(0, input) AS object, format('../corpus/%s/%s', target, md5(input)) AS path FROM seeds;

SELECT count(lo_export(object, path)) FROM files;
