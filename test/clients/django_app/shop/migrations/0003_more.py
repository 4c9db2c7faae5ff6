"""A wider type for a column that a matrix reads, and a matrix that does not follow changes."""
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("shop", "0002_profiles")]
    operations = [
        migrations.AlterField("Order", "amount", models.BigIntegerField()),
        migrations.RunSQL("""
            SELECT aim_create_matrix('totals', 'shop_order', '()', follow => 'inserts');
            SELECT aim_add_attribute('totals', 'orders', 'count(*)', 'lifetime');
        """, reverse_sql="DROP TABLE totals"),
    ]
