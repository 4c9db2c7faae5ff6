"""A matrix that follows the orders, and its campaign."""
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("shop", "0001_orders")]
    operations = [
        migrations.RunSQL("""
            SELECT aim_create_matrix('profiles', 'shop_order', 'customer', 'placed_at',
                                     follow => 'changes');
            SELECT aim_add_attribute('profiles', 'spent', 'sum(amount)', 'sliding 30 days');
            INSERT INTO aim_campaign (matrix, name, condition, once_per)
            VALUES ('profiles', 'big spender', 'spent > 1000', 'sliding 30 days');
        """, reverse_sql="DROP TABLE profiles"),
    ]
