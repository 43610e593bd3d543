"""Each member's saved designs."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, PrimaryKeyConstraint, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "designs",
        Column("user_id", BigInteger, nullable=False),
        Column("ruleset", Text, nullable=False),
        Column("key", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("entries", Integer, nullable=False),
        Column("passengers", Integer, nullable=False),
        Column("keeps_damage", Boolean, nullable=False),
        Column("pieces", Text, nullable=False),
        PrimaryKeyConstraint("user_id", "ruleset", "key", name="pk_designs"),
    )
