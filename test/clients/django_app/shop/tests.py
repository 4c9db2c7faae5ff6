"""Tests of both of Django's kinds.  Each runs twice, and so would see what it had left behind."""
from django.db import connection
from django.test import TestCase, TransactionTestCase

from shop.models import Order, Profile, decide


class AimTransactionTestCase(TransactionTestCase):
    def _fixture_teardown(self):
        super()._fixture_teardown()
        with connection.cursor() as cursor:
            cursor.execute("SELECT aim_reset(matrix) FROM aim_matrices")


def value(query):
    """Return the one value that a query gives."""
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


class Shopping:
    fixtures = ["orders"]

    def test_shopping(self):
        self.assertEqual(value("SELECT orders FROM totals"), 1)
        self.assertEqual(value("SELECT count(*) FROM aim_firing"), 0)

        order = Order.objects.create(customer=1, amount=100)
        Order.objects.bulk_create([Order(customer=2, amount=5), Order(customer=2, amount=6)])
        self.assertEqual(dict(Profile.objects.values_list()), {1: 700, 2: 11})

        order.amount = 200
        order.save()
        Order.objects.filter(customer=2).delete()
        self.assertEqual(dict(Profile.objects.values_list()), {1: 800})

        self.assertEqual([decide(customer=1, amount=150) for _ in range(3)], [None, "big spender", None])
        self.assertEqual(Profile.objects.get(customer=1).spent, 1250)

    test_shopping_again = test_shopping


class RolledBack(Shopping, TestCase):
    pass


class Truncated(Shopping, AimTransactionTestCase):
    pass
