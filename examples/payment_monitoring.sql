-- An alert when payments stop for a merchant, a method or any combination of them.
-- Run it with: psql -f examples/payment_monitoring.sql
-- It ends with a rollback, and so leaves nothing behind.

BEGIN;
CREATE EXTENSION IF NOT EXISTS aim;
SET LOCAL TimeZone = 'UTC';

CREATE TABLE payments (ts timestamptz, merchant text, method text) USING aim_stream;

-- NULL stands for all merchants, or all methods.
CREATE TABLE thresholds (merchant text, method text, least int, UNIQUE NULLS NOT DISTINCT (merchant, method));
INSERT INTO thresholds VALUES (NULL, NULL, 40), (NULL, 'card', 25), (NULL, 'wallet', 10),
                              ('books', NULL, 10), ('flowers', NULL, 1);

-- Every payment counts in the grand total.  With async, they do not have to take turns there.
SELECT aim_create_matrix('traffic', 'payments', 'CUBE (merchant, method)', 'ts', dimension => 'thresholds',
                         async => true);
SELECT FROM aim_add_attribute('traffic', 'recent', 'count(*)', 'stepwise 30 minutes step 1 second');
INSERT INTO aim_campaign (matrix, name, condition, check_every, on_change)
VALUES ('traffic', 'too_quiet', 'recent < dimension.least', '1 second', true);

-- Wallets break down at 12:30, and the florist has never sold anything.
INSERT INTO payments
SELECT ts, merchant, method
FROM generate_series(timestamptz '2024-03-01 12:00', '2024-03-01 13:00', '1 minute') ts,
     unnest('{books,games}'::text[]) merchant, unnest('{card,wallet}'::text[]) method
WHERE method = 'card' OR ts < '2024-03-01 12:30';

-- Once this is committed, events are applied and checks run by themselves.  Here we do both by hand.
SELECT FROM aim_catch_up('traffic');
SET LOCAL aim.clock = '2024-03-01 12:30';
SELECT key, attributes FROM aim_check('traffic');
SET LOCAL aim.clock = '2024-03-01 13:00';
SELECT key, attributes FROM aim_check('traffic');

SELECT merchant, method, recent FROM traffic ORDER BY merchant, method;

ROLLBACK;
