"""How Alembic connects, and which tables it compares with the models."""
from alembic import context
from sqlalchemy import text

from shop import Base, engine


def include_name(name, type_, parent_names):
    """Keep aim's tables out of the comparison with the models."""
    query = text("SELECT NOT EXISTS (SELECT FROM aim_relations WHERE name = :name)")
    return type_ != "table" or context.get_bind().scalar(query, {"name": name})


with engine.connect() as connection:
    context.configure(connection, target_metadata=Base.metadata, include_name=include_name,
                      transaction_per_migration=True, compare_type=True)
    with context.begin_transaction():
        context.run_migrations()
