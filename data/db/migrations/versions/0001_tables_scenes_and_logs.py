"""Tables, their scenes, their logs, and prompts."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text, false

revision = "0001"
down_revision = None


def upgrade() -> None:
    def key(name: str) -> Column[int]:
        return Column(name, BigInteger, primary_key=True, autoincrement=False)

    def required_text(*names: str) -> list[Column[str]]:
        return [Column(name, Text, nullable=False) for name in names]

    op.create_table(
        "game_tables",
        key("channel_id"),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("parent_id", BigInteger),
        *required_text("ruleset", "gms", "seats", "seed"),
        Column("last_number", Integer, nullable=False),
        Column("pin_message_id", BigInteger),
        Column("pin_number", Integer, nullable=False, server_default="0"),
        Column("pin_pinned", Boolean, nullable=False, server_default=false()),
        Column("pin_digest", Text, nullable=False, server_default=""),
        Column("pin_warning", Text, nullable=False, server_default=""),
    )
    op.create_table(
        "snapshots",
        key("channel_id"),
        Column("number", Integer, nullable=False),
        *required_text("head", "pieces"),
    )
    op.create_table(
        "entries",
        key("channel_id"),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("interaction_id", BigInteger, nullable=False, unique=True),
        *(Column(name, BigInteger, index=True) for name in ("user_id", "member_id")),
        Column("message_id", BigInteger),
        *required_text("command", "vehicles"),
        Column("actor", BigInteger),
        Column("uses", Text),
        Column("undoes", Integer),
        Column("footprint", Text),
        *(Column(name, Integer) for name in ("undone_by", "revealed_by")),
        *required_text("digest", "head", "content"),
    )
    op.create_table(
        "prompts",
        key("id"),
        *(Column(n, BigInteger, nullable=False) for n in ("channel_id", "user_id", "created_at")),
        *required_text("body"),
    )
