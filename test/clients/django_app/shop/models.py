"""A source, a matrix over it, and a decision."""
import json

from django.db import connection, models
from django.utils import timezone


class Order(models.Model):
    customer = models.IntegerField(db_index=True)
    amount = models.BigIntegerField()
    placed_at = models.DateTimeField(default=timezone.now)


class Profile(models.Model):
    customer = models.IntegerField(primary_key=True)
    spent = models.BigIntegerField()

    class Meta:
        managed = False
        db_table = "profiles"


def decide(**order):
    """Insert an order, and return the name of the campaign that wins, or None."""
    event = json.dumps({"placed_at": timezone.now(), **order}, default=str)
    with connection.cursor() as cursor:
        cursor.execute("SELECT campaign FROM aim_decide('shop_order', %s)", [event])
        return cursor.fetchone()[0]
