-- The targets that read the messages between a coordinator and a node, and their seeds.
--
-- This database plays both parts.  At first answer() passes each request on to aim_call, with the schema "front" changed
-- to "share", and records the call.  The messages have ids that are drawn at random, so they fit only this cluster.

CREATE TABLE calls (number serial, statement int, request bytea, reply bytea);

CREATE SEQUENCE calls_made;

-- Replaces a text in some bytes by another of the same length.
CREATE FUNCTION swap(bytes bytea, old text, new text) RETURNS bytea LANGUAGE sql AS
$$ SELECT decode(replace(encode(bytes, 'escape'), old, new), 'escape') $$;

-- Has the node answer a request, and records both.  The node must seem to have another port.
CREATE FUNCTION serve(request bytea) RETURNS bytea LANGUAGE sql AS $$
WITH call AS (INSERT INTO public.aim_call
              VALUES (public.swap(public.swap(request, 'front', 'share'), '''port''', '''role''')) RETURNING message)
INSERT INTO public.calls (statement, request, reply)
SELECT current_setting('fuzz.statement', true)::int, public.swap(request, 'front', 'share'), message FROM call RETURNING reply $$;

CREATE FUNCTION answer(request bytea) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    recorded bytea := reply FROM public.calls c
                      WHERE statement = current_setting('fuzz.statement', true)::int AND get_byte(c.request, 1) = 5;
BEGIN
    IF get_byte(request, 1) = 4 AND pg_trigger_depth() > 1 THEN
        -- Storing the share's campaigns makes this session send the coordinator's again.
        RETURN '';
    ELSIF get_byte(request, 1) = 5 AND recorded IS NULL THEN
        -- No events can be applied within a statement that sends some.  Its caller serves the request, and runs it again.
        RAISE '%', request;
    END IF;
    RETURN CASE WHEN get_byte(request, 1) = 5 THEN recorded ELSE public.serve(request) END;
END $$;

CREATE SCHEMA front CREATE TABLE events (LIKE public.events) USING aim_stream CREATE TABLE queued (LIKE public.events) USING aim_stream;

SELECT count(aim_create_matrix(name, source, 'k', 'ts', event_id => 'id', event_id_ttl => '100 years', servers => '{node}',
                               shards => 2, async => async))
FROM (VALUES ('front.now', 'front.events'::regclass, false), ('front.later', 'front.queued', true)) m (name, source, async);

SELECT count(aim_add_attribute(matrix, name, call, w::aim_window))
FROM unnest('{front.now,front.later}'::regclass[]) matrix,
     (VALUES ('a', 'count(*)', 'lifetime'), ('b', 'max(w)', 'sliding 1 day')) a (name, call, w);

INSERT INTO aim_campaign (matrix, name, condition, reward, score, notify, emit_to, emit, check_every)
VALUES ('front.now', 'any', 'a > 0', '[1]', 1.5, NULL, NULL, NULL, NULL),
       ('front.now', 'failing', '1 / event.x > 0', NULL, NULL, NULL, NULL, NULL, NULL),
       ('front.now', 'timer', 'a > 0', NULL, NULL, NULL, NULL, NULL, '1 hour'),
       ('front.later', 'any', 'a > 0', '[1]', NULL, 'channel', 'listed', 'k, b AS w', NULL);

-- The statements whose replies are fuzzed.
CREATE TABLE statements AS SELECT row_number() OVER () - 1 AS number, * FROM unnest(ARRAY[
    $$SELECT aim_ingest(s::text::front.events)::text FROM sample(1, 4, 4) s$$,
    $$SELECT aim_decide(s::text::front.events)::text FROM sample(1, 4, 4) s$$,
    $$INSERT INTO front.events SELECT * FROM sample(2, 1, 3); SELECT aim_fired()::text$$,
    $$SELECT aim_catch_up('front.later')$$,
    $$SELECT aim_check('front.now')::text$$,
    $$SELECT aim_matrix_statistics('front.now')::text$$,
    $$SELECT aim_campaign_statistics('front.now')::text$$,
    $$SELECT aim_firing_statistics('front.now')::text$$,
    $$SELECT aim_describe_shards('front.now', true)::text$$,
    $$SELECT aim_explain('front.now', 'any', '{"k": 1}')::text$$,
    $$SELECT aim_adopt_nodes('front.later')$$]) command;

INSERT INTO front.queued SELECT * FROM sample(1, 1, 2);

-- That setting would keep errors from being caught.
SET exit_on_error = off;

DO $$
DECLARE
    statement statements;
BEGIN
    FOR statement IN SELECT * FROM statements ORDER BY number LOOP
        PERFORM set_config('fuzz.statement', statement.number::text, false);
        BEGIN
            EXECUTE statement.command;
        EXCEPTION WHEN raise_exception THEN
            PERFORM serve(SQLERRM::bytea);
            EXECUTE statement.command;
        END;
        COMMIT;
    END LOOP;
END $$;

RESET exit_on_error;

DO $$ BEGIN ASSERT NOT EXISTS (SELECT number FROM statements EXCEPT SELECT statement FROM calls), 'a statement has failed'; END $$;

INSERT INTO front.queued SELECT * FROM sample(1, 3, 4);

-- From now on a request gets the recorded reply, or the input if it is of the chosen kind.
CREATE OR REPLACE FUNCTION answer(request bytea) RETURNS bytea LANGUAGE plpgsql AS $$
DECLARE
    input bytea := current_setting('fuzz.input');
BEGIN
    IF nextval('public.calls_made') > 10 THEN
        RAISE 'the node is gone';
    ELSIF get_byte(request, 1) = get_byte(input, 0) THEN
        RETURN substr(input, 2);
    END IF;
    RETURN coalesce((SELECT reply FROM public.calls c WHERE get_byte(c.request, 1) = get_byte(answer.request, 1)
                     ORDER BY statement IS DISTINCT FROM current_setting('fuzz.statement')::int, number DESC LIMIT 1), '');
END $$;

-- The choice is the statement.  The input is a kind of request, and then the reply to that.
CREATE FUNCTION target.reply(choice int, input bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    statement statements := s FROM statements s WHERE number = choice % (SELECT count(*) FROM statements);
BEGIN
    PERFORM set_config('fuzz.statement', statement.number::text, true), set_config('fuzz.input', input::text, true),
            setval('calls_made', 1);
    EXECUTE statement.command;
END $$;

SELECT count(seed('reply', substr(request, 2, 1) || reply, statement)) FROM calls WHERE statement IS NOT NULL;

CREATE FUNCTION target.request(input bytea) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO aim_call VALUES (input);
END $$;

-- The requests of moves and backfills are made by hand, from the header and uid of another; see src/distributed/remote/message.h.
CREATE FUNCTION request(kind int, rest bytea) RETURNS bytea LANGUAGE sql AS
$$ SELECT set_byte(request, 1, kind) || rest FROM calls WHERE get_byte(request, 1) = 2 ORDER BY number LIMIT 1 $$;

WITH export AS (INSERT INTO aim_call SELECT request(9, int4send(shard) || int4send(0)) FROM generate_series(0, 1) shard RETURNING message)
SELECT count(seed('request', request(10, int4send(0) || substr(message, 5)))) FROM export;

SELECT count(seed('request', request(kind, rest)))
FROM (VALUES (6, ''::bytea), (7, int4send(3) || '{0}'), (9, int8send(0)), (11, ''), (12, ''), (14, '')) r (kind, rest);

-- Of the definitions, only the latest still fits its share.
SELECT count(seed('request', request))
FROM (SELECT DISTINCT request FROM calls
      WHERE get_byte(request, 1) <> 3 OR number IN (SELECT number FROM calls WHERE get_byte(request, 1) = 3 ORDER BY 1 DESC LIMIT 1)) r;
