"""The exact odds of every hidden tile."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tilesleuth.core.errors import ContradictionError
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import Colour
from tilesleuth.davinci.view import View

if TYPE_CHECKING:
    from tilesleuth.davinci.solver.constraints import Tables


class TileOdds(NamedTuple):
    owner: int
    at: int | None
    """The tile's index in its row, or ``None`` for a tile in hand."""
    colour: Colour
    odds: dict[int, float]
    """The probability of each value that is possible."""


@dataclass(slots=True)
class Odds:
    """The neutral odds of every tile that a seat cannot see. ``odds[owner, index]`` gives one tile's."""

    tiles: tuple[TileOdds, ...]

    def __getitem__(self, where: tuple[int, int | None]) -> dict[int, float]:
        for tile in self.tiles:
            if (tile.owner, tile.at) == where:
                return tile.odds
        raise KeyError(f"no tile is hidden at {where}")

    def __contains__(self, where: object) -> bool:
        return any(where in ((tile.owner, tile.at), tile) for tile in self.tiles)

    def __len__(self) -> int:
        return len(self.tiles)

    def __iter__(self) -> Iterator[TileOdds]:
        return iter(self.tiles)


@cache
def tables_type() -> type[Tables]:
    """Loads the kernel, which nothing should wait for until it wants odds."""
    from tilesleuth.davinci.solver.constraints import Tables

    return Tables


def tables_of(view: View) -> Tables:
    return tables_type()(view.rules, view.rows, view.hands)


def odds(view: View) -> Odds:
    """The exact neutral odds, from a player's or a spectator's view."""
    tables = tables_of(view)
    totals = tables.count().tolist()
    tiles = [
        TileOdds(owner, at, slot.colour, _shares(totals[line])) for line, owner, at, slot in tables.unknown
    ]
    if any(view.hands):
        values = view.rules.values if view.turn else view.rules.opening_values
        for owner, hand in enumerate(view.hands):
            for colour, value in hand:
                if value is None:  # it is any one of the tiles of its colour that no row holds
                    spare, unseen = totals[colour - 2], tables.unseen[colour]
                    weights = [spare[v] if v in values and unseen >> v & 1 else 0.0 for v in range(13)]
                    tiles.append(TileOdds(owner, None, colour, _shares(weights)))
        tiles.sort(key=lambda tile: tile.owner)
    return Odds(tuple(tiles))


def _shares(weights: list[float]) -> dict[int, float]:
    total = sum(weights)
    return {value: weight / total for value, weight in enumerate(weights) if weight}


def first_impossible(view: View) -> int | None:
    """The index of the first event after which no deal explains the view, if there is one."""

    def impossible(then: View) -> bool:
        try:
            if any(then.unknown()):
                tables_of(then).count()
        except ContradictionError:
            return True
        return False

    def after(index: int) -> View:
        state = State(view.rules, view.players, view.first, view.seat)
        state.follow(view.events[: index + 1])
        return state.view(view.seat)

    if not impossible(view):
        return None
    return bisect_left(range(len(view.events)), True, key=lambda index: impossible(after(index)))
