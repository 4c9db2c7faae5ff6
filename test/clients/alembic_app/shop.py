"""The SQLAlchemy application that test/t/113_alembic.pl runs: a source, a matrix and a decision."""
import json

from sqlalchemy import BigInteger, Column, DateTime, Integer, create_engine, func, text
from sqlalchemy.orm import declarative_base

engine = create_engine("postgresql+psycopg2://", future=True)

Base = declarative_base()
MatrixBase = declarative_base()  # its tables are not for Alembic or create_all()


class Order(Base):
    __tablename__ = "orders"
    id = Column(Integer, primary_key=True)
    customer = Column(Integer, nullable=False, index=True)
    amount = Column(BigInteger, nullable=False)
    placed_at = Column(DateTime(timezone=True), nullable=False, server_default=func.now())


class Profile(MatrixBase):
    __tablename__ = "profiles"
    customer = Column(Integer, primary_key=True)
    spent = Column(BigInteger)


def decide(session, **order):
    """Insert an order, and return the name of the campaign that wins, or None."""
    session.flush()
    query = text("SELECT campaign FROM aim_decide('orders', :event)")
    return session.scalar(query, {"event": json.dumps(order)})
