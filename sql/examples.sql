--
-- The files in examples/ run as they are
--
\getenv srcdir PG_ABS_SRCDIR
\cd :srcdir
\set ECHO none
SET DateStyle = 'ISO';
SET client_min_messages = warning;
\i examples/payment_risk.sql
\i examples/macd.sql
\i examples/telecom_offers.sql
\i examples/fire_risk.sql
\i examples/payment_monitoring.sql
\i examples/order_turnaround.sql
\set ECHO all

-- The last MACD of each symbol, in plain SQL
SELECT symbol, round(sum(price * fast) / sum(fast) - sum(price * slow) / sum(slow), 3) AS macd
FROM generate_series(0, 230) minute,
     LATERAL (VALUES ('WAVE', round((100 + 10 * sind(minute * 3))::numeric, 2)),
                     ('CALM', 50 + 0.1 * (minute % 3))) t (symbol, price),
     power(2.0, minute / 4.0) fast, power(2.0, minute / 9.0) slow
GROUP BY symbol ORDER BY symbol;

SELECT count(*) AS left_behind FROM aim_matrices;
