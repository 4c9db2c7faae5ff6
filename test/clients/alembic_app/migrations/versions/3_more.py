"""A wider type for a column that a matrix reads, and a matrix that does not follow changes."""
import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade():
    op.alter_column("orders", "amount", type_=sa.BigInteger)
    op.execute("""
        SELECT aim_create_matrix('totals', 'orders', '()', follow => 'inserts');
        SELECT aim_add_attribute('totals', 'orders', 'count(*)', 'lifetime');
    """)


def downgrade():
    op.drop_table("totals")
    op.alter_column("orders", "amount", type_=sa.Integer)
