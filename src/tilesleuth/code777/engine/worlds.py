"""Whole games that fit a view, for playouts: the viewer's racks are filled in, and every seat has its own belief."""

import random
from typing import Any, NamedTuple

import numpy as np

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.decision import MEMORY, Replay, replay
from tilesleuth.code777.engine.networks import shipped_networks
from tilesleuth.code777.engine.policy import MASTER_TUNING, Options, pick_move, weigh_options
from tilesleuth.code777.engine.rack_sets import clue_tables
from tilesleuth.code777.engine.table import (
    ANSWERED,
    DEALT,
    REFRESH,
    REPLACE,
    RESOLVE,
    UNDECIDED,
    Step,
    Table,
    new_table,
)
from tilesleuth.code777.solver.samples import RackHistory
from tilesleuth.code777.view import View
from tilesleuth.core.arrays import Floats, Ints, Records
from tilesleuth.core.dice import new_dice

_RACKS_PER_PILE = 7
"""There is always a shuffle among so many deals. So the racks before those have no bearing on the pile."""
_WORK_PER_RACK, _WORK_PER_STOCK = 10_000, 10
"""What it costs to sample one of the viewer's racks, in the units of `Belief.work`."""


class World(NamedTuple):
    tables: Records[Table]
    """An array of one table."""
    beliefs: Records[Belief]

    @property
    def work(self) -> int:
        return int(self.beliefs["work"].sum())

    def copy_to(self, other: "World") -> None:
        np.copyto(_bytes(other.tables), _bytes(self.tables))
        np.copyto(_bytes(other.beliefs), _bytes(self.beliefs))


def _bytes(records: Any) -> Any:
    return records.view(np.uint8)  # NumPy would copy the records field by field, which is slow.


class WorldSampler:
    """Samples the worlds of one view. The viewer's rack follows ``master``'s odds, which read the other players."""

    def __init__(self, view: View, known: Replay) -> None:
        steps, belief = known.steps, known.belief
        self._steps, self._players, self._clues = steps, view.players, clue_tables(view.rules)
        self._new_table = new_table(view.rules, view.players, view.first)

        own_deals = np.flatnonzero((steps["kind"] == DEALT) & (steps["holder"] == belief.seat))[::-1]
        remembered = int(np.sum(own_deals >= len(steps) - MEMORY)) + 1
        self._history = RackHistory(view, max(remembered, _RACKS_PER_PILE))
        self._own_deals = own_deals[: len(self._history.deals)]
        self.work = _WORK_PER_RACK * len(self._own_deals) + _WORK_PER_STOCK * self._history.stock_count
        """The work of sampling a world, apart from that of its beliefs."""

        by_call = np.argsort(self._clues.right_call[belief.candidates[: belief.count]], kind="stable")
        self._racks, self._cumulative = belief.candidates[by_call], belief.odds[by_call].cumsum()
        self._is_resolving = view.rules.calls == "rounds" and known.table.phase in (RESOLVE, REPLACE, REFRESH)

    def racks_at(self, quantiles: Floats) -> Ints:
        """The viewer's rack at each quantile of its odds. Racks that have the same right call stand together."""
        racks: Ints = self._racks[(self._cumulative / self._cumulative[-1]).searchsorted(quantiles, "right")]
        return racks

    def sample(self, rack: int, rng: random.Random) -> World:
        """A world in which the viewer holds this rack."""
        steps = self._steps.copy()
        steps["detail"][self._own_deals] = self._history.sample(rack, rng)
        world = self._replay(steps)
        if self._is_resolving:
            self._seal_choices(world.tables[0], steps, rng)
        return world

    def _replay(self, steps: Records[Step]) -> World:
        world = World(self._new_table.copy(), Belief.zeros(self._players))
        replay(world.tables[0], world.beliefs, self._clues, shipped_networks(), steps, 0, True)
        return world

    def _seal_choices(self, table: Table, steps: Records[Step], rng: random.Random) -> None:
        """Calls are being resolved. Whoever has not had their turn chose by what they knew just after the answer."""
        tables, beliefs = self._replay(steps[: int(np.flatnonzero(steps["kind"] == ANSWERED)[-1]) + 1])
        options, dice = Options.zeros(1)[0], new_dice(rng.getrandbits(64))
        for seat in range(self._players):
            if table.seals[seat] == UNDECIDED:
                weigh_options(
                    tables[0], beliefs[seat], self._clues, shipped_networks(), MASTER_TUNING, options
                )
                table.seals[seat] = pick_move(options, beliefs[seat], self._clues, MASTER_TUNING, dice)
