-- The set-up of "bench/run reports": :profiles profiles with texts and sliding windows, and where
-- the results go.

\ir ../common/expect.sql

CREATE EXTENSION aim;

CREATE TABLE query_run (series text, query int, engine text, threads int, ms float8);
CREATE TABLE memory_run (query int, bytes bigint);

CREATE TABLE payments (ts timestamptz, card bigint, amount numeric(10,2), city text, channel text)
    USING aim_stream;
SELECT aim_create_matrix('profiles', 'payments', 'card', 'ts');
SELECT aim_add_attribute('profiles', name, aggregate, over::aim_window)
FROM (VALUES ('city', 'last(city)', 'lifetime'), ('channel', 'last(channel)', 'lifetime'),
             ('total', 'sum(amount)', 'lifetime'), ('payments_day', 'count(*)', 'sliding 24 hours'),
             ('spent_day', 'sum(amount)', 'sliding 24 hours')) AS a (name, aggregate, over);

-- Each card pays five times in the 30 hours before the clock, in one of 200 cities.
SELECT setseed(0.26);
SELECT format($$
    INSERT INTO payments
    SELECT timestamptz '2024-03-02 00:00+00' - random() * interval '30 hours', card,
           (random() * 200)::numeric(10,2), 'city number ' || abs(hashint8(card) %% 200),
           ('{shop,web,phone,cash machine}'::text[])[1 + floor(random() * 4)]
    FROM generate_series(%s::bigint, %s) AS card, generate_series(1, 5)$$,
    first, least(first + 99999, :profiles))
FROM generate_series(1, :profiles, 100000) AS first \gexec
SELECT aim_flush('profiles');
CHECKPOINT;

SELECT profiles AS found FROM aim_stat_matrices \gset
CALL expect('the number of profiles', :found, :profiles);
