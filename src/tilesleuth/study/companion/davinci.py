"""What can come next at a real table of Da Vinci Code."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import permutations, product

from tilesleuth.core.errors import ContradictionError
from tilesleuth.core.events import Move
from tilesleuth.core.seats import label
from tilesleuth.davinci import Colour, Drew, Event, Guessed, Placed, Revealed, Slot, Stopped, Tile, View
from tilesleuth.davinci.moves import Draw, Guess, Place, Reveal, Stop
from tilesleuth.davinci.notation import parse_row
from tilesleuth.davinci.solver.odds import constraints_of, is_possible, loose_tiles, odds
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


def outcomes(state: State, move: Move, taps: Sequence[str]) -> Iterator[Path]:
    seat = state.player
    match move:
        case Draw(colour):
            for tile in state.rules.tiles:
                if colour in (None, tile.colour):
                    yield Path((f"dv:{tile}",), str(Drew(seat, tile)))
        case Guess(target, index, value):
            yield Path(("word:hit",), str(Guessed(seat, target, index, value, True)))
            yield Path(("word:miss",), str(Guessed(seat, target, index, value, False)))
        case Place(index):
            yield Path((), str(Placed(seat, index)))
        case Reveal(index):
            yield Path((), str(Revealed(seat, index, state.rows[seat][index].tile)))
        case Stop():
            yield Path((), str(Stopped(seat)))


def _opening(state: State, seat: int, taps: Sequence[str]) -> Iterator[Path]:
    """Paths that add one more tile to a seat's opening row, or the finished line once the row is full."""
    row = [slot.tile for slot in parse_row([tap.removeprefix("dv:").lower() for tap in taps])]
    size, hand = state.rules.opening_size(state.players), state.hands[seat]

    def line(tiles: Sequence[Tile]) -> str:
        return f"{label(seat)} holds {' '.join(map(str, tiles))}"

    if len(row) >= size:
        yield Path(tuple(taps), line(row))
    elif seat == state.seat and not hand:
        yield from (Path((*taps, f"dv:{tile}"), None) for tile in _next_tiles(state, seat, row))
    else:
        backs = [Tile(colour, None) for colour in Colour]
        rows = list(permutations(hand) if seat == state.seat else product(backs, repeat=size))
        for tile in sorted(hand) if seat == state.seat else backs:
            endings = [line(whole) for whole in rows if whole[: len(row) + 1] == (*row, tile)]
            yield Path((*taps, f"dv:{tile}"), None, endings)


def _next_tiles(state: State, seat: int, row: list[Tile]) -> list[Tile]:
    """The tiles that can come next in the user's own opening row, if it is to be finished.

    There are too many rows to try each. So the rest of the row is hidden, and the solver says what can stand there.
    """
    view, found = state.view(seat), set[Tile]()
    for colours in product(Colour, repeat=state.rules.opening_size(state.players) - len(row)):
        slots = (*(Slot(*tile) for tile in row), *(Slot(colour, None) for colour in colours))
        if all(sum(slot.colour == c for slot in slots) <= state.opening_tiles_left(c) for c in Colour):
            constraints = constraints_of(
                replace(view, rows=(*view.rows[:seat], slots, *view.rows[seat + 1 :]))
            )
            number = next(number for number, owner, _, _ in constraints.unknown if owner == seat)
            with suppress(ContradictionError):
                found |= {
                    Tile(colours[0], value) for value in constraints.count()[number].nonzero()[0].tolist()
                }
    return sorted(found)
