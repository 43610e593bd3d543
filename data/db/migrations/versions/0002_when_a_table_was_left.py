"""When a table's channel was deleted, or its server removed the bot."""

from alembic import op
from sqlalchemy import BigInteger, Column

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("game_tables", Column("gone_at", BigInteger))
