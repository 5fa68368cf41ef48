"""What can come next at a real table of Code 777."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from tilesleuth.code777 import CODES, Event, Phase, View, card
from tilesleuth.code777.moves import Ask, Call, Refresh, Stake
from tilesleuth.code777.notation import parse_tiles
from tilesleuth.code777.solver.odds import belief_of
from tilesleuth.code777.state import State
from tilesleuth.code777.tiles import NUMBERS, RACKS, Rack, Tile, code_of, spell, unseen
from tilesleuth.core.errors import ContradictionError
from tilesleuth.core.events import Move
from tilesleuth.core.seats import label
from tilesleuth.study.companion.path import Path


def fit_test(before: View) -> Callable[[Event, State], bool]:
    belief = belief_of(before)

    def fits(event: Event, after: State) -> bool:
        try:
            belief.after(event).odds()
        except ContradictionError:
            return False
        return True

    return fits


def asking(state: State) -> tuple[str, int]:
    """What the page asks for, and about which seat or rack."""
    if state.phase in (Phase.DEAL, Phase.REPLACE, Phase.REFRESH):
        return (
            "shuffle" if state.must_shuffle else "gets" if state.phase is not Phase.REFRESH else "refresh",
            state.due[0],
        )
    round_is_open = state.phase in (Phase.CALL, Phase.RESOLVE)
    return "ask" if state.phase is Phase.ASK else "card", state.next_in(state.reader + round_is_open)


def paths(state: State, taps: Sequence[str]) -> Iterator[Path]:
    what, seat = asking(state)
    who = label(seat)
    if what == "shuffle":
        yield Path(("word:shuffle",), "shuffle")
    elif what == "refresh":
        for rack in state.due:
            yield from _tiles(state, (f"rack:{rack}",), taps, f"R{rack + 1} gets {{tiles}}")
    elif what == "gets":
        if seat == state.seat:
            yield Path(("word:dealt",), f"R{seat + 1} gets ? ? ?")
        else:
            yield from _tiles(state, (), taps, f"R{seat + 1} gets {{tiles}}")
    elif what == "ask":
        for other in state.still_in:
            for answer in card(state.card or 0, state.rules).answers:
                asked = f"seat:{other}", f"answer:{state.card} {answer}"
                yield Path(asked, f"{who} asks {label(other)} Q{state.card} {answer}")
    else:
        for number in state.deck:
            if state.rules.answerer == "chosen":
                yield Path((f"card:{number}",), f"{who} draws Q{number}")
            for answer in card(number, state.rules).answers if state.rules.answerer == "reader" else ():
                yield Path(
                    (f"card:{number}", f"answer:{number} {answer}"), f"{who} answers Q{number} {answer}"
                )
        for number in NUMBERS if state.rules.tokens else ():
            for result in "right", "wrong":
                yield Path(
                    ("word:stake", f"number:{number}", f"word:{result}"), f"{who} stakes {number} {result}"
                )
        for caller in state.still_in:
            yield from _calls(state, caller, taps)


def outcomes(state: State, move: Move, taps: Sequence[str]) -> Iterator[Path]:
    assert state.seat is not None
    who = label(state.seat)
    match move:
        case Call(code):
            calls = f"{who} calls {spell(code)}"
            if move.rack:
                yield Path(("word:right",), f"{calls} right")
            else:
                yield from _tiles(state, ("word:right",), taps, f"{calls} right {{tiles}}")
            yield Path(("word:wrong",), f"{calls} wrong")
        case Stake(number):
            for result in "right", "wrong":
                yield Path((f"word:{result}",), f"{who} stakes {number} {result}")
        case Ask(other):
            for answer in card(state.card or 0, state.rules).answers:
                yield Path(
                    (f"answer:{state.card} {answer}",), f"{who} asks {label(other)} Q{state.card} {answer}"
                )
        case Refresh(rack):
            yield from _tiles(state, (), taps, f"R{rack + 1} gets {{tiles}}")


def _calls(state: State, seat: int, taps: Sequence[str]) -> Iterator[Path]:
    right, wrong = (f"caller:{seat}", "word:right"), (f"caller:{seat}", "word:wrong")
    calls, by_colour = f"{label(seat)} calls", state.rules.name == "colours"
    if rack := state.racks[seat]:
        yield Path(right, f"{calls} {spell(rack if by_colour else code_of(rack))} right")
    else:
        yield from _tiles(
            state,
            right,
            taps,
            f"{calls} {{tiles}} right" if by_colour else f"{calls} {{code}} right {{tiles}}",
        )
    if by_colour:
        yield from _tiles(state, wrong, taps, f"{calls} {{tiles}} wrong", any_tile=True)
    elif tuple(taps[:2]) == wrong:
        for order in sorted({order for code in CODES for order in permutations(code)}):
            yield Path(
                (*wrong, *(f"number:{number}" for number in order)),
                f"{calls} {spell(tuple(sorted(order)))} wrong",
            )
    else:
        yield Path(wrong, None, (f"{calls} {spell(code)} wrong" for code in CODES))


def _tiles(
    state: State, start: tuple[str, ...], taps: Sequence[str], line: str, any_tile: bool = False
) -> Iterator[Path]:
    """Paths that begin with the taps ``start`` and go on to pick three tiles, which fill in the template ``line``.

    Only tiles that are not in sight are offered, unless ``any_tile`` is set.
    """
    if tuple(taps[: len(start)]) != start:
        yield Path(start, None, _lines_with((), line))
        return
    picked = tuple(sorted(parse_tiles([tap.removeprefix("c7:") for tap in taps[len(start) :]])))
    if len(picked) >= 3:
        yield Path(tuple(taps), _filled(line, picked))
        return
    for tile, left in unseen([picked] if any_tile else [*state.racks, *state.out, picked]).items():
        if left > 0:
            yield Path((*taps, f"c7:{tile}"), None, _lines_with((*picked, tile), line))


def _lines_with(tiles: Sequence[Tile], line: str) -> Iterator[str]:
    """The template ``line``, filled in with each rack that holds these tiles."""
    return (_filled(line, rack) for rack in RACKS if all(rack.count(t) >= tiles.count(t) for t in tiles))


def _filled(line: str, rack: Rack) -> str:
    return line.format(tiles=spell(rack), code=spell(code_of(rack)))
