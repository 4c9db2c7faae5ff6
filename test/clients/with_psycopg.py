"""Uses aim through psycopg, in a database with nothing but the extension.

The argument is the port of the server itself. If PGPORT is another, that is a pool in transaction
mode, whose sessions keep no prepared statements.
"""

import os
import select
import sys
import unittest
from datetime import datetime, timedelta, timezone
from decimal import Decimal

import psycopg
from psycopg.types.json import Jsonb

SERVER_PORT = sys.argv[1]
IS_POOLED = os.environ["PGPORT"] != SERVER_PORT
START = datetime(2024, 3, 1, tzinfo=timezone.utc)
EVENTS = [(START + timedelta(seconds=i), i % 7, Decimal(i) / 100, f"Café {i}") for i in range(100)]
COLUMNS = ("ts", "card", "amount", "shop")

# Each card fires at its third event.
FIRED = [({"card": card}, ts) for ts, card, _, _ in EVENTS[14:21]]
ALL_FIRED = "SELECT key, event_time FROM aim_fired() ORDER BY id"


def connect():
    return psycopg.connect(autocommit=True, prepare_threshold=None if IS_POOLED else 0)


class Ingestion(unittest.TestCase):
    def setUp(self):
        self.db = self.enterContext(connect())
        self.db.execute("""CREATE TABLE payments (ts timestamptz, card bigint, amount numeric(8,2),
                                                  shop text) USING aim_stream""")
        self.db.execute("SELECT aim_create_matrix(%s, %s, %s, %s, clock => %s, idle_ttl => %s)",
                        ["cards", "payments", "card", "ts", "event", timedelta(days=9)])
        self.db.cursor().executemany("SELECT aim_add_attribute('cards', %s, %s, %s)", [
            ("n", "count(*)", "sliding 1 hour"),
            ("spent", "sum(amount)", "tumbling 1 day"),
            ("shop", "last(shop)", "lifetime"),
        ])
        self.db.execute("""INSERT INTO aim_campaign (matrix, name, condition, once_per, reward, notify)
                           VALUES (%s, %s, %s, %s, %s, %s)""",
                        ["cards", "third", "n >= 3", "lifetime", Jsonb({"off": 5}), "offers"])

    def tearDown(self):
        self.db.execute("DROP TABLE cards, payments")
        self.db.execute("DELETE FROM aim_firing")

    def assert_all_counted(self):
        query = "SELECT last_event_at, n, spent, shop FROM cards WHERE card = %s"
        for card in range(7):
            own = [event for event in EVENTS if event[1] == card]
            expected = (own[-1][0], len(own), sum(event[2] for event in own), own[-1][3])
            for binary in (False, True):
                self.assertEqual(self.db.execute(query, [card], binary=binary).fetchall(), [expected])

    def ingest(self, event):
        query = "SELECT key, event_time FROM aim_ingest(ROW(%s, %s, %s, %s)::payments)"
        return self.db.execute(query, event).fetchall()

    def test_single_events(self):
        self.assertEqual([firing for event in EVENTS for firing in self.ingest(event)], FIRED)
        self.assert_all_counted()
        prepared = self.db.execute("SELECT bool_or(statement LIKE '%aim_ingest(ROW%') IS TRUE "
                                   "FROM pg_prepared_statements WHERE generic_plans > 1").fetchone()
        self.assertEqual(prepared, (not IS_POOLED,))

    def test_prepared_statement_follows_ddl(self):
        for event in EVENTS[:50]:
            self.ingest(event)
        self.db.execute("SELECT aim_add_attribute('cards', 'later', 'count(*)', 'lifetime')")
        for event in EVENTS[50:]:
            self.ingest(event)
        self.assert_all_counted()
        self.assertEqual(self.db.execute("SELECT sum(later) FROM cards").fetchone(), (50,))

    def test_pipelined_batch(self):
        with self.db.transaction():
            self.db.cursor().executemany("INSERT INTO payments VALUES (%s, %s, %s, %s)", EVENTS)
            self.assertEqual(self.db.execute(ALL_FIRED).fetchall(), FIRED)
        self.assert_all_counted()

    def test_json_batch(self):
        events = [dict(zip(COLUMNS, map(str, event))) for event in EVENTS]
        query = "SELECT key, event_time FROM aim_ingest(%s, %s)"
        self.assertEqual(self.db.execute(query, ["payments", Jsonb(events)]).fetchall(), FIRED)
        self.assert_all_counted()

    def copy_binary(self, events):
        with self.db.cursor().copy("COPY payments FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["timestamptz", "int8", "numeric", "text"])
            for event in events:
                copy.write_row(event)

    def test_binary_copy(self):
        with self.assertRaises(psycopg.errors.NullValueNotAllowed):
            self.copy_binary(EVENTS + [(None, 1, None, None)])
        with self.db.transaction():
            self.copy_binary(EVENTS)
            self.assertEqual(self.db.execute(ALL_FIRED).fetchall(), FIRED)
        self.assert_all_counted()

    def test_clients_do_not_see_each_other(self):
        other = self.enterContext(connect())
        with self.db.transaction():
            self.copy_binary(EVENTS)
            self.db.execute("SET LOCAL aim.clock = '2024-03-02 00:00+00'")
            self.assertEqual(self.db.execute("SELECT sum(n) FROM cards").fetchone(), (0,))
            self.assertEqual(other.execute("SELECT count(*) FROM cards").fetchone(), (0,))
        self.assertEqual(other.execute(ALL_FIRED).fetchall(), [])
        self.assertEqual(other.execute("SELECT sum(n) FROM cards").fetchone(), (100,))

    def test_consumer(self):
        listener = self.enterContext(psycopg.connect(port=SERVER_PORT, autocommit=True))
        channels = []
        listener.add_notify_handler(lambda notification: channels.append(notification.channel))
        listener.execute("LISTEN offers")

        with self.db.transaction(force_rollback=True):
            self.copy_binary(EVENTS)
        self.copy_binary(EVENTS)
        self.assertTrue(select.select([listener], [], [], 180)[0])
        listener.execute("")
        self.assertEqual(channels, ["offers"])

        taken = self.db.execute("""DELETE FROM aim_firing
                                   WHERE id IN (SELECT id FROM aim_firing FOR UPDATE SKIP LOCKED)
                                   RETURNING id, key, event_time, reward""").fetchall()
        self.assertEqual([row[1:] for row in sorted(taken)], [(*f, {"off": 5}) for f in FIRED])


unittest.main(argv=sys.argv[:1])
