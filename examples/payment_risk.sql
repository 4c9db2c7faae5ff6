-- A payment risk team's rules.  Run it with: psql -f examples/payment_risk.sql
-- It ends with a rollback, and so leaves nothing behind.

BEGIN;
CREATE EXTENSION IF NOT EXISTS aim;
SET LOCAL TimeZone = 'UTC';

-- A payment is inserted as pending, and is settled or declined later.
CREATE TABLE payments (id int PRIMARY KEY, ts timestamptz, card int, merchant text,
                       amount numeric(10,2), status text DEFAULT 'pending');
CREATE INDEX ON payments (card, ts);
CREATE INDEX ON payments (merchant, ts);
CREATE TABLE logins (ts timestamptz, card int, succeeded boolean);
CREATE TABLE chargebacks (ts timestamptz, payment int REFERENCES payments, merchant text);
CREATE TABLE stolen_cards (card int PRIMARY KEY);
INSERT INTO stolen_cards VALUES (5);

-- These events are from the past, so the newest of them says what time it is.
SELECT count(aim_create_matrix(name, source::regclass, key, 'ts', clock => 'event', follow => follow)) AS matrices
FROM (VALUES ('cards', 'payments', 'card', 'changes'),
             ('merchants', 'payments', 'merchant', 'changes'),
             ('card_logins', 'logins', 'card', 'inserts'),
             ('disputes', 'chargebacks', 'merchant', 'inserts')) m (name, source, key, follow);

SELECT count(aim_add_attribute(matrix::regclass, name, expression, over::aim_window)) AS attributes
FROM (VALUES ('cards', 'usual', $$avg(amount) FILTER (WHERE status = 'settled')$$, 'sliding 90 days'),
             ('cards', 'spent', $$sum(amount) FILTER (WHERE status <> 'declined')$$, 'sliding 24 hours'),
             ('cards', 'shops', 'array_agg(DISTINCT merchant)', 'sliding 90 days'),
             ('merchants', 'cards', 'count(DISTINCT card)', 'sliding 1 hour'),
             ('card_logins', 'failed', 'count(*) FILTER (WHERE NOT succeeded)', 'sliding 1 hour'),
             ('disputes', 'n', 'count(*)', 'sliding 90 days')) a (matrix, name, expression, over);

-- Hard rules decline by themselves.  The others only add to a score.
INSERT INTO aim_campaign (matrix, name, priority, reward, score, condition) VALUES
    ('cards', 'stolen', 30, '"decline"', NULL, 'event.card IN (SELECT card FROM stolen_cards)'),
    ('cards', 'over limit', 20, '"decline"', NULL, 'spent > 2000'),
    ('cards', 'unusual amount', 0, NULL, 40, 'event.amount > 5 * old.usual'),
    ('cards', 'failed logins', 0, NULL, 30, 'card_logins.failed >= 3'),
    ('cards', 'new merchant', 0, NULL, 10, 'old.usual IS NOT NULL AND event.merchant <> ALL (old.shops)');
INSERT INTO aim_campaign (matrix, name, priority, reward, pattern) VALUES
    ('cards', 'tested, then spent', 10, '"decline"', $$
        PATTERN (-> probe{2} -> big) WITHIN '10 minutes'
        DEFINE probe AS event.amount < 2, big AS event.amount > 200 $$);

-- A rule on trial decides nothing.
INSERT INTO aim_campaign (matrix, name, mode, condition)
VALUES ('cards', 'disputed merchant', 'shadow', 'disputes.n > 0 AND event.amount > 100');

-- February's payments have settled, and two of them were charged back.
INSERT INTO payments (id, ts, card, merchant, amount) VALUES
    (1, '2024-02-01 09:00', 1, 'bakery', 8.00),
    (2, '2024-02-02 10:00', 2, 'bakery', 12.00),
    (3, '2024-02-03 23:00', 3, 'gift cards', 300.00);
INSERT INTO chargebacks VALUES ('2024-02-10 08:00', 3, 'gift cards');
INSERT INTO payments (id, ts, card, merchant, amount) VALUES (4, '2024-02-12 23:30', 6, 'gift cards', 250.00);
INSERT INTO chargebacks VALUES ('2024-02-20 08:00', 4, 'gift cards');
UPDATE payments SET status = 'settled';

-- Somebody guesses at the password of card 2.
INSERT INTO logins SELECT '2024-03-01 13:55', 2, attempt = 4 FROM generate_series(1, 4) attempt;

-- One call for each payment gives the answer, its reasons, and the features for a model.
CREATE TABLE answers AS
SELECT p.id, p.card, p.amount, d.score, d.fired, d.features,
       coalesce(d.reward #>> '{}', CASE WHEN d.score >= 50 THEN 'review' ELSE 'approve' END) AS answer
FROM (VALUES (5, timestamptz '2024-03-01 09:00', 1, 'bakery', 9.00),
             (6, '2024-03-01 14:00', 2, 'gift cards', 400.00),
             (7, '2024-03-01 15:00', 4, 'games', 1.00),
             (8, '2024-03-01 15:01', 4, 'games', 1.00),
             (9, '2024-03-01 15:03', 4, 'games', 480.00),
             (10, '2024-03-01 15:30', 5, 'games', 20.00),
             (11, '2024-03-01 16:00', 3, 'jeweller', 2500.00)) p (id, ts, card, merchant, amount),
     aim_decide('payments', to_jsonb(p), features => '{merchants,card_logins}') d;
SELECT id, card, amount, answer, score, fired FROM answers ORDER BY id;
SELECT features FROM answers WHERE answer = 'review';

-- A declined payment no longer counts toward the limit, as a dry run of the next one shows.
UPDATE payments SET status = 'declined' WHERE id IN (SELECT id FROM answers WHERE answer = 'decline');
SELECT reward, score
FROM aim_decide('payments', '{"ts": "2024-03-01 16:05", "card": 3, "merchant": "jeweller", "amount": 90}',
                dry_run => true);

-- What the rule on trial would have stopped.  A backtest agrees: it does not count payment 3,
-- whose chargeback came later.
SELECT event->'id' AS payment, reason FROM aim_withheld ORDER BY id;
SELECT event->'id' AS payment, EXISTS (SELECT FROM chargebacks WHERE payment = (event->'id')::int) AS charged_back
FROM aim_backtest('cards', 'disputed merchant', 'payments');

ROLLBACK;
