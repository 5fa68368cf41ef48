"""The exact odds of every hidden tile."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tilesleuth.core.picture import Picture, Pictured
from tilesleuth.core.seats import label
from tilesleuth.davinci.drawing import odds_picture
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import Colour, Row, Tile
from tilesleuth.davinci.view import View

if TYPE_CHECKING:
    from tilesleuth.davinci.solver.constraints import Constraints


class TileOdds(NamedTuple):
    owner: int
    at: int | None
    """The tile's index in its row, or ``None`` for a tile in hand."""
    colour: Colour
    odds: dict[int, float]
    """The probability of each value that is possible."""


@dataclass(slots=True)
class Odds(Pictured):
    """The neutral odds of every tile that a seat cannot see. ``odds[owner, index]`` gives one tile's."""

    tiles: tuple[TileOdds, ...]

    def __getitem__(self, where: tuple[int, int | None]) -> dict[int, float]:
        for tile in self.tiles:
            if (tile.owner, tile.at) == where:
                return tile.odds
        raise KeyError(f"no tile is hidden at {where}")

    def __contains__(self, where: object) -> bool:
        return any(where in ((tile.owner, tile.at), tile) for tile in self.tiles)

    def picture(self) -> Picture:
        names = [
            f"{label(tile.owner)} {'in hand' if tile.at is None else f'tile {tile.at + 1}'}" for tile in self
        ]
        return odds_picture([(name, tile.colour, tile.odds) for name, tile in zip(names, self, strict=True)])

    def __len__(self) -> int:
        return len(self.tiles)

    def __iter__(self) -> Iterator[TileOdds]:
        return iter(self.tiles)


@cache
def _load_constraints() -> type[Constraints]:
    """Import the compiled solver, which is slow to load, only when odds are first wanted."""
    from tilesleuth.davinci.solver.constraints import Constraints

    return Constraints


def constraints_of(view: View) -> Constraints:
    """All that a view says about the hidden tiles, ready to be counted or sampled."""
    return _load_constraints()(view.rules, view.rows, view.hands)


def onlooker_constraints(
    rules: Rules, rows: Sequence[Row], shown_hands: Sequence[Sequence[Tile]] = ()
) -> Constraints:
    """The same for someone who sees only what is face up in these rows, and any hands that were shown."""
    public = [tuple(slot.public for slot in row) for row in rows]
    return _load_constraints()(rules, public, shown_hands or [()] * len(rows))


def odds(view: View) -> Odds:
    """The exact neutral odds, from a player's or a spectator's view.

    Raises `ContradictionError` if no deal explains the view.
    """
    constraints = constraints_of(view)
    totals = constraints.count().tolist()
    tiles = [
        TileOdds(owner, at, slot.colour, _normalised(totals[number]))
        for number, owner, at, slot in constraints.unknown
    ]
    if any(view.hands):
        values = view.rules.values if view.turn else view.rules.opening_values
        for owner, hand in enumerate(view.hands):
            for colour, value in hand:
                if value is None:  # it is any one of the tiles of its colour that no row holds
                    in_no_row, unseen = totals[len(constraints.slots) + colour], constraints.unseen[colour]
                    weights = [w if v in values and unseen >> v & 1 else 0.0 for v, w in enumerate(in_no_row)]
                    tiles.append(TileOdds(owner, None, colour, _normalised(weights)))
        tiles.sort(key=lambda tile: tile.owner)
    return Odds(tuple(tiles))


def loose_tiles(view: View) -> set[Tile]:
    """The unseen tiles that may be in no row. Raises `ContradictionError` if no deal explains the view."""
    constraints = constraints_of(view)
    in_no_row = constraints.count()[len(constraints.slots) :]
    unseen = set(view.rules.tiles) - view.known_tiles()
    return {tile for tile in unseen if in_no_row[tile.colour, tile.value]}


def _normalised(weights: list[float]) -> dict[int, float]:
    """The probability of each value whose weight is not zero."""
    total = sum(weights)
    return {value: weight / total for value, weight in enumerate(weights) if weight}


def is_possible(view: View) -> bool:
    """Whether some deal explains the view."""
    return not any(view.unknown()) or constraints_of(view).fit()


def first_impossible(view: View) -> int | None:
    """The index of the first event after which no deal explains the view, if there is one."""

    def after(index: int) -> View:
        state = State(view.rules, view.players, view.first, view.seat)
        state.follow(view.events[: index + 1])
        return state.view(view.seat)

    if is_possible(view):
        return None
    return bisect_left(range(len(view.events)), True, key=lambda index: not is_possible(after(index)))
