-- Velocity checks on card payments.  Run it with: psql -f examples/card_velocity.sql
-- It ends with a rollback, and so leaves nothing behind.

BEGIN;
CREATE EXTENSION IF NOT EXISTS aim;
SET LOCAL TimeZone = 'UTC';

CREATE TABLE payments (ts timestamptz, card bigint, amount numeric(10,2), country text,
                       declined boolean) USING aim_stream;

-- These payments are from the past, so the newest of them says what time it is.
SELECT aim_create_matrix('cards', source => 'payments', key => 'card', event_time => 'ts',
                         clock => 'event');

SELECT count(aim_add_attribute('cards', name, expression, over::aim_window)) AS attributes
FROM (VALUES ('tries_10m', 'count(*)', 'sliding 10 minutes'),
             ('spent_24h', 'sum(amount) FILTER (WHERE NOT declined)', 'sliding 24 hours'),
             ('declines_of_5', 'count(*) FILTER (WHERE declined)', 'last 5 events'),
             ('first_country_1h', 'first(country)', 'sliding 1 hour')) a (name, expression, over);

-- once_per is a cooldown: a card raises each alarm once in that time.
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES
    ('cards', 'burst', 'tries_10m >= 5', 'sliding 1 hour'),
    ('cards', 'over_limit', 'spent_24h > 2000', 'sliding 24 hours'),
    ('cards', 'two_countries', 'event.country <> first_country_1h', 'sliding 1 hour');
INSERT INTO aim_campaign (matrix, name, pattern, once_per) VALUES
    ('cards', 'guessing', $$PATTERN (declined{3} accepted) WITHIN '10 minutes'
                            DEFINE declined AS event.declined, accepted AS NOT event.declined
                            MEASURES first(declined.ts) AS began$$, 'sliding 1 hour');

INSERT INTO payments VALUES
    -- Card 1 travels, at a plausible speed.
    ('2024-03-01 08:00', 1, 4.50, 'CH', false),
    ('2024-03-01 13:00', 1, 62.00, 'FR', false),
    -- Somebody tries card 2 until it works.
    ('2024-03-01 14:00', 2, 1.00, 'US', true),
    ('2024-03-01 14:01', 2, 1.00, 'US', true),
    ('2024-03-01 14:02', 2, 1.00, 'US', true),
    ('2024-03-01 14:03', 2, 1.00, 'US', false),
    ('2024-03-01 14:04', 2, 480.00, 'US', false),
    ('2024-03-01 14:05', 2, 495.00, 'US', false),
    -- Card 3 is on two continents within half an hour.
    ('2024-03-01 18:00', 3, 35.00, 'DE', false),
    ('2024-03-01 18:25', 3, 300.00, 'BR', false),
    -- Card 4 spreads its spending around midnight, which a limit per calendar day would miss.
    ('2024-03-01 23:50', 4, 1500.00, 'GB', false),
    ('2024-03-02 00:10', 4, 1500.00, 'GB', false);

SELECT event_time, key->>'card' AS card, campaign, attributes FROM aim_fired() ORDER BY id;

SELECT card, tries_10m, spent_24h, declines_of_5 FROM cards ORDER BY card;

ROLLBACK;
