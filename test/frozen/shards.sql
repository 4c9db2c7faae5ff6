-- What scripts/freeze dumps of a distributed matrix: a coordinator, and two nodes between which
-- shards have moved.  Each of 40 keys has had three events, and has fired once.  The asynchronous
-- matrix has sent the first of its keys' two events, and has the second in its queue.

\connect node1
CREATE EXTENSION aim;
\connect node2
CREATE EXTENSION aim;
\connect coordinator
CREATE EXTENSION aim;
CREATE EXTENSION postgres_fdw;
CREATE SERVER node1 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (dbname 'node1');
CREATE SERVER node2 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (dbname 'node2');
CREATE USER MAPPING FOR CURRENT_USER SERVER node1 OPTIONS (user 'frozen');
CREATE USER MAPPING FOR CURRENT_USER SERVER node2 OPTIONS (user 'frozen');

CREATE TABLE events (k int, label text, id int) USING aim_stream;
SELECT aim_create_matrix('spread', 'events', 'k, label', event_id => 'id', event_id_ttl => '900 years',
                         servers => '{node1}', shards => 6);
SELECT aim_add_attribute('spread', 'n', 'count(*)', 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition, once_per) VALUES ('spread', 'second', 'n >= 2', 'lifetime');

INSERT INTO events SELECT k, 'é' || k, id FROM generate_series(1, 40) k, generate_series(1, 2) id;
SELECT aim_flush('spread');
CALL aim_rebalance('spread', '{node1,node2}');
INSERT INTO events SELECT k, 'é' || k, 3 FROM generate_series(1, 40) k;

CREATE TABLE signals (k int) USING aim_stream;
SELECT aim_create_matrix('forwarded', 'signals', 'k', async => true, servers => '{node1,node2}', shards => 4);
SELECT aim_add_attribute('forwarded', 'n', 'count(*)', 'lifetime');
INSERT INTO aim_campaign (matrix, name, condition) VALUES ('forwarded', 'each', 'n > 0');

INSERT INTO signals SELECT generate_series(1, 40);
SELECT aim_catch_up('forwarded');
INSERT INTO signals SELECT generate_series(1, 40);
