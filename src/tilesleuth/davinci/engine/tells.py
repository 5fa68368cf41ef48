"""What a player's guesses suggest about their own tiles, and what others can tell of ours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilesleuth.davinci.events import Drew, Guessed, Held, Placed
from tilesleuth.davinci.solver.odds import tables_type
from tilesleuth.davinci.tiles import Colour, Tile
from tilesleuth.davinci.view import View

if TYPE_CHECKING:
    from tilesleuth.core.arrays import Floats
    from tilesleuth.davinci.solver.constraints import Tables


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


def guess_bias(view: View, tables: Tables, bluff: float) -> Floats:
    """Weigh a world by ``bluff`` where a guesser held the tile that they named.

    It is above zero, so no bluff can leave a bot without a world.
    """
    bias = tables.even_bias()
    for guesser, tile, draws in named_tiles(view):
        for line, owner, _, slot in tables.unknown:
            if owner == guesser and slot.colour == tile.colour and slot.turn <= draws:
                bias[line, tile.value] = bluff
    return bias


def onlooker_odds(view: View) -> dict[int, float]:
    """For each of a player's own hidden tiles, by index, a spectator's odds on its true value."""
    rows = [tuple(slot.public for slot in row) for row in view.rows]
    tables = tables_type()(view.rules, rows, [()] * view.players)
    totals = tables.count()
    return {
        index: float(totals[line, view.rows[owner][index].value] / totals[line].sum())
        for line, owner, index, _ in tables.unknown
        if owner == view.seat
    }
