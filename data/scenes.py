"""Loading a table's scene, and keeping the busiest ones in memory."""

import json
from collections import OrderedDict
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from data.schema import entries, pieces, tables
from data.table import Table
from rules.registry import RULESETS
from rules.table.chain import FIRST_HEAD
from rules.table.scene import Scene

_MOST_PIECES = 8000  # about 20 MB

_HERE = tables.c.channel_id == bindparam("channel")
_HEAD = (
    select(entries.c.head)
    .where(entries.c.channel_id == bindparam("channel"))
    .order_by(entries.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
# One statement, so that a reader gets one moment's table without holding a lock.
_EVERYTHING = (
    select(tables, _HEAD.label("head"), pieces.c.body)
    .outerjoin(pieces, pieces.c.channel_id == tables.c.channel_id)
    .where(_HERE)
)


class _Kept(NamedTuple):
    seed: str
    number: int
    head: str
    scene: Scene

    @property
    def weight(self) -> int:
        return 1 + len(self.scene.vehicles) + len(self.scene.records)


class Scenes:
    """A kept scene is used only at the entry it was kept at, so another process may write too."""

    def __init__(self) -> None:
        self._kept: OrderedDict[int, _Kept] = OrderedDict()
        self._weight = 0

    async def load(
        self, connection: AsyncConnection, row: Row[Any], *, claimed: int = 0
    ) -> Table | None:
        """`claimed` is how far this transaction has already moved the row's number."""
        kept = self._kept.get(row.channel_id)
        if kept and (kept.seed, kept.number) == (row.seed, row.last_number - claimed):
            self._kept.move_to_end(row.channel_id)
            return Table.of(row, kept.number, kept.head, kept.scene)
        rows = (await connection.execute(_EVERYTHING, {"channel": row.channel_id})).all()
        if not rows:
            return None
        first, bodies = rows[0], (json.loads(each.body) for each in rows if each.body)
        scene = Scene.restore(RULESETS[first.ruleset].sheet, bodies)
        table = Table.of(first, first.last_number - claimed, first.head or FIRST_HEAD, scene)
        self.keep(table)
        return table

    def keep(self, table: Table) -> None:
        self.discard(table.channel_id)
        kept = _Kept(table.seed, table.number, table.head, table.scene)
        self._kept[table.channel_id] = kept
        self._weight += kept.weight
        while self._weight > _MOST_PIECES:
            self.discard(next(iter(self._kept)))

    def discard(self, channel_id: int) -> None:
        if kept := self._kept.pop(channel_id, None):
            self._weight -= kept.weight
