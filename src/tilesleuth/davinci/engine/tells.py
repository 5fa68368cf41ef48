"""Simple readings that need only the solver: what guesses say of the guesser, and what others know of our row."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilesleuth.core.bots import best_of
from tilesleuth.davinci.events import Drew, Guessed, Held, Placed
from tilesleuth.davinci.moves import Take
from tilesleuth.davinci.solver.odds import onlooker_constraints
from tilesleuth.davinci.tiles import Colour, Tile
from tilesleuth.davinci.view import View

if TYPE_CHECKING:
    from tilesleuth.core.arrays import Floats
    from tilesleuth.davinci.solver.constraints import Constraints


def named_tiles(view: View) -> list[tuple[int, Tile, int]]:
    """For each miss: the guesser, the tile that they named, and how many tiles had been drawn by then."""
    colours: list[list[Colour]] = [[] for _ in view.rows]
    named, draws, drawn = [], 0, Colour.BLACK
    for event in view.events:
        if type(event) is Guessed:
            if not event.hit:
                named.append((event.seat, Tile(colours[event.target][event.index], event.value), draws))
        elif type(event) is Drew:
            draws, drawn = draws + 1, event.tile.colour
        elif type(event) is Placed:
            colours[event.seat].insert(event.index, drawn)
        elif type(event) is Held:
            colours[event.seat] = [slot.colour for slot in event.row]
    return named


def guess_bias(view: View, constraints: Constraints, bluff_weight: float) -> Floats:
    """A bias for ``constraints.count`` that weighs a world by ``bluff_weight`` if a guesser held what they named.

    The weight must be above zero, or a bluff could leave no possible world.
    """
    bias = constraints.neutral_bias()
    for guesser, tile, draws in named_tiles(view):
        for number, owner, _, slot in constraints.unknown:
            if owner == guesser and slot.colour == tile.colour and slot.turn <= draws:
                bias[number, tile.value] = bluff_weight
    return bias


def onlooker_odds(view: View) -> dict[int, float]:
    """For each of a player's own hidden tiles, by index, a spectator's odds on its true value."""
    constraints = onlooker_constraints(view.rules, view.rows, view.shown_hands())
    totals = constraints.count()
    return {
        index: float(totals[number, view.rows[owner][index].value] / totals[number].sum())
        for number, owner, index, _ in constraints.unknown
        if owner == view.seat
    }


def balanced_takes(view: View) -> list[Take]:
    """The ways to take as many black as white tiles, or nearly. A row of one colour gives its order away."""
    half = view.rules.opening_size(view.players) / 2
    return best_of({move: -abs(move.blacks - half) for move in view.legal_moves if isinstance(move, Take)})
