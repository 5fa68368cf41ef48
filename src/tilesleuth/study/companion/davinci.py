"""What can come next at a real table of Da Vinci Code."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tilesleuth.core.seats import label
from tilesleuth.davinci import Colour, Drew, Event, Guessed, Revealed, Rules, Tile, View
from tilesleuth.davinci.notation import parse_row
from tilesleuth.davinci.order import first_descent
from tilesleuth.davinci.solver.odds import is_possible, loose_tiles, odds
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import value_text
from tilesleuth.study.companion.path import Path


def fit_test(before: View) -> Callable[[Event, State], bool]:
    """There are hundreds of guesses, reveals and draws, and one count of the worlds before them decides them all."""
    exact, loose = cache(lambda: odds(before)), cache(lambda: loose_tiles(before))

    def values(owner: int, index: int) -> set[int]:
        known = before.rows[owner][index].value
        return set(exact()[owner, index]) if known is None else {known}

    def fits(event: Event, after: State) -> bool:
        match event:
            case Guessed(_, target, index, value, hit):
                return value in values(target, index) if hit else values(target, index) != {value}
            case Revealed(seat, index, tile):
                return tile.value in values(seat, index)
            case Drew(_, tile):
                return tile.value is None or tile in loose()
        return is_possible(after.view(before.seat))

    return fits


def asking(state: State) -> tuple[str, int]:
    """What the page asks for, and about which seat."""
    return ("holds", state.rowless()[0]) if not state.dealt else (state.phase.value, state.player)


def paths(state: State, taps: Sequence[str]) -> Iterator[Path]:
    what, seat = asking(state)
    who, values = label(seat), [value_text(value) for value in state.rules.values]
    if what == "holds":
        yield from _opening(state, seat, taps)
    elif what == "draw":
        for colour in Colour:
            for value in values if seat == state.seat else "?":
                yield Path((f"dv:{colour.letter}{value}",), f"{who} draws {colour.letter}{value}")
    elif what == "place":
        for position in range(1, len(state.rows[seat]) + 2):
            yield Path((f"position:{position}",), f"{who} places {position}")
    elif what == "reveal":
        for position, slot in enumerate(state.rows[seat], 1):
            for value in values:
                spot = f"spot:{who} {position}", f"value:{value}"
                yield Path(spot, f"{who} reveals {position} {slot.colour.letter}{value}")
    elif what == "guess":
        for owner, row in enumerate(state.rows):
            for position in range(1, len(row) + 1):
                for value in values if owner != seat and not row[position - 1].face_up else ():
                    for result in "hit", "miss":
                        guess = f"spot:{label(owner)} {position}", f"value:{value}", f"word:{result}"
                        yield Path(guess, f"{who} guesses {label(owner)} {position} {value} {result}")
        yield Path(("word:stop",), f"{who} stops")


def _opening(state: State, seat: int, taps: Sequence[str]) -> Iterator[Path]:
    """Paths that add one more tile to a seat's opening row, or the finished line once the row is full."""
    rules = state.rules
    row = [slot.tile for slot in parse_row([tap.removeprefix("dv:").lower() for tap in taps])]
    if len(row) >= rules.opening_size(state.players):
        yield Path(tuple(taps), f"{label(seat)} holds {' '.join(map(str, row))}")
        return
    shown = [state.resignation(other, abandoned=False) for other in state.resigned]
    taken = {*row, *(tile for event in shown for tile in event.row + event.hand)}
    own = [tile for tile in rules.tiles if tile.value in rules.opening_values and tile not in taken]
    for tile in own if seat == state.seat else [Tile(colour, None) for colour in Colour]:
        if _can_finish(
            [*row, tile], own if seat == state.seat else [tile], rules.opening_size(state.players), rules
        ):
            yield Path((*taps, f"dv:{tile}"), None)


def _can_finish(row: list[Tile], tiles: list[Tile], size: int, rules: Rules) -> bool:
    """Whether ``row`` is in order and can be extended from ``tiles`` to a legal row of this size."""
    if first_descent(row, rules):
        return False
    rest = (tile for tile in tiles if tile.value is None or tile not in row)
    return len(row) == size or any(_can_finish([*row, tile], tiles, size, rules) for tile in rest)
