-- The peer in PL/pgSQL: a row trigger that keeps the 42 distinct attributes in a heap table, with one
-- upsert, and checks all campaigns in one expression.  The matches go to an unlogged table.

CREATE VIEW cell AS
SELECT i AS number, 'c' || i AS name, (ARRAY['sum', 'least', 'greatest', 'sum', 'least', 'greatest', 'sum'])[i % 7 + 1] AS kind,
       format('CASE WHEN %s THEN %s %s END',
              (ARRAY['true', 'NOT NEW.long_distance', 'NEW.long_distance'])[i / 7 % 3 + 1],
              (ARRAY['cents', 'cents', 'cents', 'NEW.duration', 'NEW.duration', 'NEW.duration', '1'])[i % 7 + 1],
              CASE WHEN i % 7 IN (0, 3, 6) THEN 'ELSE 0' END) AS input,
       (ARRAY['day', 'week'])[i / 21 + 1] AS period
FROM generate_series(0, 41) i;

SELECT format('CREATE TABLE trigger_profiles (caller bigint PRIMARY KEY, day int, week int, %s) WITH (fillfactor = 70)',
              string_agg(name || CASE kind WHEN 'sum' THEN ' bigint' ELSE ' int' END, ', ' ORDER BY number))
FROM cell \gexec

-- Adding these up is left out of the time.
CREATE UNLOGGED TABLE trigger_calls (LIKE calls_heap, matched boolean[]);

SELECT format($body$
CREATE FUNCTION take_call() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    cents int := NEW.cost * 100;
    today int := (NEW.ts AT TIME ZONE 'Europe/Zurich')::date - date '2000-01-03';
    %s
BEGIN
    INSERT INTO trigger_profiles AS p VALUES (NEW.caller, today, today / 7, %s)
    ON CONFLICT (caller) DO UPDATE SET day = excluded.day, week = excluded.week, %s
    RETURNING %s INTO %s;
    NEW.matched := ARRAY[%s];
    RETURN NEW;
END $$
$body$,
    string_agg(format('v%s bigint;', number), ' ' ORDER BY number),
    string_agg(input, ', ' ORDER BY number),
    string_agg(format('%1$s = CASE WHEN p.%2$s = excluded.%2$s THEN %3$s ELSE excluded.%1$s END', name, period,
                      format(CASE kind WHEN 'sum' THEN 'p.%1$s + excluded.%1$s' ELSE kind || '(p.%1$s, excluded.%1$s)' END, name)),
               ', ' ORDER BY number),
    string_agg(name, ', ' ORDER BY number),
    string_agg('v' || number, ', ' ORDER BY number),
    (SELECT string_agg(format('NEW.ts >= %L::timestamptz AND NEW.ts < %L::timestamptz AND (%s)', valid_from, valid_to, condition),
                       ', ' ORDER BY campaign)
     FROM conditions('v%s %s %s', ' AND ', ' OR ')))
FROM cell \gexec

CREATE TRIGGER take_call BEFORE INSERT ON trigger_calls FOR EACH ROW EXECUTE FUNCTION take_call();
