"""Tests that roll back, and tests that commit.  Each runs twice, and so would see what it had left."""
import unittest

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from shop import Base, Order, Profile, decide, engine


def reset_database():
    """Empty the models' tables, and then the matrices."""
    with engine.begin() as connection:
        for table in reversed(Base.metadata.sorted_tables):
            connection.execute(table.delete())
        connection.execute(text("SELECT aim_reset(matrix) FROM aim_matrices"))


class Shopping:
    def spending(self):
        """Return what each customer has spent."""
        return dict(self.session.execute(select(Profile.customer, Profile.spent)).all())

    def test_shopping(self):
        session = self.session
        self.assertIsNone(session.scalar(text("SELECT orders FROM totals")))
        self.assertEqual(session.scalar(text("SELECT count(*) FROM aim_firing")), 0)

        first, second = Order(customer=1, amount=700), Order(customer=2, amount=11)
        session.add_all([first, second])
        session.commit()
        self.assertEqual(self.spending(), {1: 700, 2: 11})

        first.amount = 800
        session.delete(second)
        self.assertEqual(self.spending(), {1: 800})

        profile = session.get(Profile, 1)
        self.assertEqual([decide(session, customer=1, amount=150) for _ in range(3)],
                         [None, "big spender", None])
        self.assertEqual(profile.spent, 800)
        session.refresh(profile)
        self.assertEqual(profile.spent, 1250)
        session.commit()

    test_shopping_again = test_shopping


class RolledBack(Shopping, unittest.TestCase):
    def setUp(self):
        connection = self.enterContext(engine.connect())
        self.addCleanup(connection.begin().rollback)
        self.session = self.enterContext(Session(connection))


class Committed(Shopping, unittest.TestCase):
    def setUp(self):
        self.addCleanup(reset_database)
        self.session = self.enterContext(Session(engine))
