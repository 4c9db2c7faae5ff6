-- Makes the campaigns live, and narrows them so that about one event in eight fires one.

UPDATE aim_campaign
SET mode = 'live', priority = substr(name, 2)::int % 10, score = 10, reward = '"review"',
    condition = format('(%s) AND event.duration BETWEEN %2$s0 AND %2$s9', condition, substr(name, 2));

CREATE TABLE latency (load text, side text, us int);

-- A matrix of its own has a campaign that reads a list, or else one that compares with a constant.
CREATE TABLE list (card bigint PRIMARY KEY);
INSERT INTO list SELECT generate_series(1, 1000000) * 100::bigint;
VACUUM ANALYZE list;
CREATE TABLE swipes (shop int, card bigint) USING aim_stream;
SELECT aim_create_matrix('shops', 'swipes', 'shop');
INSERT INTO aim_campaign (matrix, name, condition, keep_firings) VALUES ('shops', 'listed', 'false', false);

-- The microseconds for each of 100,000 random cards, of which one in a hundred is listed.
CREATE FUNCTION time_cards(way text) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
    cards bigint[] := ARRAY(SELECT random_between(1, 100000000) FROM generate_series(1, 100000));
    wanted bigint;
    started timestamptz := clock_timestamp();
BEGIN
    CASE way
    WHEN 'probe' THEN
        FOREACH wanted IN ARRAY cards LOOP
            PERFORM FROM list WHERE card = wanted;
        END LOOP;
    WHEN 'aim_decide' THEN
        FOREACH wanted IN ARRAY cards LOOP
            PERFORM aim_decide(ROW(1, wanted)::swipes);
        END LOOP;
    WHEN 'one INSERT of many' THEN
        INSERT INTO swipes SELECT 1, unnest(cards);
    END CASE;
    RETURN extract(epoch FROM clock_timestamp() - started) * 10;
END $$;

CREATE PROCEDURE time_list() LANGUAGE plpgsql AS $$
DECLARE
    probe float8 := time_cards('probe');
    added float8;
    way text;
BEGIN
    CALL note(NULL, 'us for an index probe by PL/pgSQL', probe);
    FOREACH way IN ARRAY ARRAY['aim_decide', 'one INSERT of many'] LOOP
        UPDATE aim_campaign SET condition = 'event.card = 0' WHERE name = 'listed';
        COMMIT;
        added := -time_cards(way);
        UPDATE aim_campaign SET condition = 'event.card IN (SELECT card FROM list)' WHERE name = 'listed';
        COMMIT;
        added := added + time_cards(way);
        CALL note(NULL, 'what a list adds to an event, to that probe, in ' || way, added / probe);
    END LOOP;
END $$;
