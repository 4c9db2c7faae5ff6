"""A matrix that follows the orders, and its campaign."""
from alembic import op

revision = "2"
down_revision = "1"


def upgrade():
    op.execute("""
        SELECT aim_create_matrix('profiles', 'orders', 'customer', 'placed_at', follow => 'changes');
        SELECT aim_add_attribute('profiles', 'spent', 'sum(amount)', 'sliding 30 days');
        INSERT INTO aim_campaign (matrix, name, condition, once_per)
        VALUES ('profiles', 'big spender', 'spent > 1000', 'sliding 30 days');
    """)


def downgrade():
    op.drop_table("profiles")
