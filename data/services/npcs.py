"""A run: every turn up to the next player's, played by standing orders in one transaction."""

from typing import NamedTuple

from data.services.playing import adjudicate
from data.store.table import Caller
from data.store.transaction import Saved, Store, Transaction
from rules.card import waiting
from rules.card.npc import Deed, Npc
from rules.card.waiting import Moment
from rules.declarations.fight import SKID, TURN_AUTO, TURN_NEXT
from rules.log.entry import Facts
from rules.refusal import Refusal
from rules.sheet.orders import Order, Verb
from rules.sheet.vehicle import Vehicle
from rules.table import turn_order
from rules.table.crews import Crews
from rules.table.records import CheckOwed
from rules.table.scene import Scene

MOST_TURNS = 40  # so that one table's crowd does not keep the others from the database


class Skipped(NamedTuple):
    words: str
    secret: bool


class Run(NamedTuple):
    saved: Saved
    skipped: list[Skipped]

    @property
    def left_to_settle(self) -> set[tuple[int, int]]:
        """The offers that the rest of the run has not overtaken, by entry and place."""
        scene, standing = self.saved.table.scene, set()
        acted_since: set[int | None] = set()
        checks = {each.vehicles[0] for each in scene.records.values() if type(each) is CheckOwed}
        for saved in reversed((self.saved, *self.saved.followers)):
            for place, offer in enumerate(saved.entry.offers):
                owner = offer["vehicle"]
                if offer["command"] == SKID.name and "again" not in offer:
                    stands = owner in checks
                    checks.discard(owner)  # one check settles all that is owed
                else:
                    gone = owner in acted_since or scene.vehicles[owner].wrecked
                    stands = offer.get("lasting", False) or not gone
                if stands:
                    standing.add((saved.entry.number, place))
            acted_since.add(saved.outcome.actor)
        return standing


async def run(store: Store, caller: Caller, offered_at: Moment | None = None) -> Run:
    """A button is good only for the turn at which it was offered."""
    async with store.change(caller, TURN_AUTO) as transaction:
        began = waiting.moment_of(transaction.table.scene)
        if began is None:
            raise Refusal("No turn order is running. A GM begins one with /turn start.")
        if offered_at not in {None, began}:
            raise Refusal(f"That turn is over, so nothing was done. {_now(transaction)}.")
        runner, number = _Runner(transaction), transaction.table.number
        await runner.play_from(began)
        if transaction.table.number == number:
            idle = f"{_now(transaction)}, which is a player's. /turn next passes it on."
            raise Refusal("\n".join([idle, *(each.words for each in runner.skipped)]))
        return Run(transaction.saved, list(runner.skipped))


def _now(transaction: Transaction) -> str:
    return turn_order.in_words(transaction.table.scene)


class _Runner:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self.skipped: dict[Skipped, None] = {}  # each is said once
        self._turns = 0
        self._tried: set[int] = set()
        self._last_action: int | None = None  # the entry with which the turn's passing is undone
        self._npc: Npc | None = None

    @property
    def _scene(self) -> Scene:
        return self._transaction.table.scene

    async def play_from(self, began: Moment) -> None:
        await self._play_the_hidden()
        while self._goes_on(began):
            self._last_action = None
            if holder := waiting.holder_of_the_turn(self._scene):
                await self._take_turn(holder)
            facts = Facts(follows=self._last_action) if self._last_action else Facts()
            await adjudicate(self._transaction, TURN_NEXT, {}, facts)
            self._turns += 1
            await self._play_the_hidden()

    def _goes_on(self, began: Moment) -> bool:
        """With no player to stop at, it stops with the round."""
        scene, now = self._scene, waiting.moment_of(self._scene)
        if now is None or self._turns >= MOST_TURNS or not waiting.is_the_gms_turn(scene):
            return False
        return now.round_number == began.round_number or waiting.any_player_has_turns(scene)

    async def _play_the_hidden(self) -> None:
        """One that is left with its action in hand is not tried again in this run."""
        if due := [each for each in self._hidden_and_ready() if each.id not in self._tried]:
            for entry in due:
                await self._take_turn(entry)
            self._tried |= {each.id for each in self._hidden_and_ready()}

    def _hidden_and_ready(self) -> list[Vehicle]:
        return waiting.hidden_and_ready(self._transaction.table.game, self._scene)

    async def _take_turn(self, entry: Vehicle) -> None:
        """A check or a chase does not use the turn. The first other order that can be met does."""
        await self._do(self._as_it_stands(entry).check())
        for order in self._as_it_stands(entry).orders:
            if not Crews(self._scene.vehicles).can_act(self._scene.vehicles[entry.id]):
                return
            if await self._obey(entry, order) and order.verb is not Verb.CHASE:
                return

    async def _obey(self, entry: Vehicle, order: Order) -> bool:
        npc = self._as_it_stands(entry)
        try:
            deed = npc.deed_for(order)
        except Refusal as why:
            self.skipped[Skipped(f"{entry.name} skips “{order}”: {why}", entry.hidden)] = None
            return False
        if order.verb in {Verb.CHASE, Verb.FLEE}:
            await self._do(npc.speed_up())
        await self._do(deed)
        return True

    async def _do(self, deed: Deed | None) -> None:
        if deed:
            self._last_action = self._transaction.table.number + 1
            await adjudicate(self._transaction, *deed)

    def _as_it_stands(self, entry: Vehicle) -> Npc:
        npc = self._npc
        if npc is None or npc.scene is not self._scene or npc.vehicle.id != entry.id:
            npc = self._npc = Npc(self._transaction.table.game, self._scene, entry.id)
        return npc
