-- A fraud rule across two profiles.  Run it with: psql -f examples/card_and_merchant.sql
-- It ends with a rollback, and so leaves nothing behind.

BEGIN;
CREATE EXTENSION IF NOT EXISTS aim;
SET LOCAL TimeZone = 'UTC';

CREATE TABLE payments (ts timestamptz, card int, merchant text, amount numeric(10,2),
                       declined boolean);

-- Each payment updates the profile of its card and that of its merchant.
SELECT aim_create_matrix('cards', 'payments', key => 'card', event_time => 'ts', clock => 'event'),
       aim_create_matrix('merchants', 'payments', key => 'merchant', event_time => 'ts',
                         clock => 'event');

SELECT count(aim_add_attribute(matrix::regclass, name, expression, over::aim_window)) AS attributes
FROM (VALUES ('cards', 'usual', 'avg(amount) FILTER (WHERE NOT declined)', 'sliding 30 days'),
             ('merchants', 'declined_cards', 'count(DISTINCT card) FILTER (WHERE declined)',
              'sliding 1 hour')) a (matrix, name, expression, over);

-- An unusual amount is no alarm by itself, and neither is a shop where stolen cards are tried.
INSERT INTO aim_campaign (matrix, name, condition, once_per)
VALUES ('cards', 'cash_out', 'event.amount > 5 * old.usual AND merchants.declined_cards >= 3',
        'sliding 1 day');

INSERT INTO payments VALUES
    ('2024-03-01 09:00', 1, 'bakery', 8.00, false),
    ('2024-03-01 09:10', 2, 'bakery', 12.00, false),
    ('2024-03-02 15:00', 2, 'furniture', 900.00, false),
    ('2024-03-03 02:00', 7, 'gift cards', 1.00, true),
    ('2024-03-03 02:01', 8, 'gift cards', 1.00, true),
    ('2024-03-03 02:02', 9, 'gift cards', 1.00, true),
    ('2024-03-03 02:05', 2, 'gift cards', 25.00, false),
    ('2024-03-03 02:06', 1, 'gift cards', 500.00, false);

SELECT event_time, key, attributes FROM aim_fired() ORDER BY id;

-- The source keeps its rows, so another rule can be tried on them before it goes live.
INSERT INTO aim_campaign (matrix, name, condition, mode)
VALUES ('cards', 'amount_alone', 'event.amount > 5 * old.usual', 'off');
SELECT event_time, key, event->>'merchant' AS merchant
FROM aim_backtest('cards', 'amount_alone', 'payments');

ROLLBACK;
