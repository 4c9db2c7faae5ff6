"""The models."""
from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel("Order", [
            ("id", models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ("customer", models.IntegerField(db_index=True)),
            ("amount", models.IntegerField()),
            ("placed_at", models.DateTimeField(default=timezone.now)),
        ]),
        migrations.CreateModel("Profile", [
            ("customer", models.IntegerField(primary_key=True, serialize=False)),
            ("spent", models.BigIntegerField()),
        ], options={"managed": False, "db_table": "profiles"}),
    ]
