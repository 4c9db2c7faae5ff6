-- Times one COPY of :file into :target, with its commit. The flush worker is running, but it can
-- only flush what has committed, so the flush that this COPY causes is timed apart.

SELECT clock_timestamp() AS started \gset
COPY :target FROM :'file' CSV;
SELECT clock_timestamp() AS copied \gset
SELECT FROM aim_flush('profiles') \gset

INSERT INTO copy_run
VALUES (:round, :'target', :events,
        extract(epoch FROM :'copied'::timestamptz - :'started'),
        extract(epoch FROM clock_timestamp() - :'copied'));
