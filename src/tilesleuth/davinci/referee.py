"""Why a move or a record's line is illegal.

A move is judged only by what its player knows, so an error tells them nothing new.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from tilesleuth.core.errors import GameOverError, IllegalMoveError, OutOfTurnError
from tilesleuth.core.referee import Referee, check_resignation, check_still_in
from tilesleuth.core.seats import SPECTATOR, label
from tilesleuth.core.text import listing, plural
from tilesleuth.davinci.events import (
    Aborted,
    Drew,
    Event,
    Guessed,
    Held,
    LimitReached,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Took,
    Tried,
)
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.order import first_descent, places
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import JOKER, Colour, Slot, Tile, value_text
from tilesleuth.davinci.view import Phase

_PHASES: dict[type, Phase] = {
    Take: Phase.TAKE,
    Arrange: Phase.ARRANGE,
    Draw: Phase.DRAW,
    Place: Phase.PLACE,
    Guess: Phase.GUESS,
    Stop: Phase.GUESS,
    Reveal: Phase.REVEAL,
}
_DUTIES = {
    Phase.TAKE: "take their opening tiles",
    Phase.ARRANGE: "arrange their opening row",
    Phase.DRAW: "draw a tile",
    Phase.PLACE: "place the drawn tile",
    Phase.GUESS: "guess",
    Phase.REVEAL: "reveal a tile for the miss",
}


def check_move(state: State, seat: int, move: Move) -> None:
    if seat != state.player or _PHASES.get(type(move)) is not state.phase:
        _refuse_step(state, seat, move)
    if type(move) is Guess:
        _check_guess(state, seat, move)
    elif type(move) is Draw:
        _check_draw(state, move)
    elif type(move) is Place:
        span = places(state.rows[seat], state.hands[seat][0], state.rules)
        if move.index not in span:
            tile, allowed = state.hands[seat][0], listing((index + 1 for index in span), "or")
            raise IllegalMoveError(f"{tile} cannot go in position {move.index + 1}, only in {allowed}")
    elif type(move) is Reveal:
        _hidden_slot(state, seat, move.index)
    elif type(move) is Stop:
        if not state.has_hit:
            raise IllegalMoveError(
                "the first guess of a turn is compulsory: a player may stop only after a hit"
            )
    elif type(move) is Arrange:
        if not all(isinstance(tile, Tile) for tile in move.tiles):
            raise IllegalMoveError("only tiles can be arranged")
        _check_arrangement(state, seat, move.tiles)
    elif move not in (takes := state.legal_moves(seat)):
        allowed = listing((take.blacks for take in takes if isinstance(take, Take)), "or")
        raise IllegalMoveError(f"the number of black tiles must be {allowed}")


def _refuse_step(state: State, seat: int, move: object) -> NoReturn:
    if type(move) not in _PHASES:
        raise IllegalMoveError(f"{move!r} is no move of Da Vinci Code")
    if state.over:
        raise GameOverError
    duty = f"{label(state.player)} must {_DUTIES[state.phase]}"
    if state.phase is Phase.GUESS and state.has_hit:
        duty += " again or stop"
    if seat in state.resigned:
        raise OutOfTurnError(f"{label(seat)} has resigned: {duty}")
    if seat != state.player:
        raise OutOfTurnError(f"it is not {label(seat)}'s turn: {duty}")
    if type(move) is Draw and not any(state.pool):
        raise IllegalMoveError(f"the pool is empty: {duty}")
    if type(move) is Stop and not state.has_hit:
        raise IllegalMoveError(f"a player may stop only after a hit: {duty}")
    raise IllegalMoveError(f"{duty} now")


def _check_draw(state: State, move: Draw) -> None:
    if state.rules.draw == "blind":
        if move.colour is not None:
            raise IllegalMoveError("with draw=blind the colour cannot be chosen: the move is just 'draw'")
    elif move.colour is None:
        raise IllegalMoveError("choose a colour: 'draw B' or 'draw W'")
    elif not state.pool[move.colour]:
        raise IllegalMoveError(f"the pool has no {move.colour} tile left")


def _check_guess(state: State, seat: int, move: Guess) -> None:
    if move.target == seat:
        raise IllegalMoveError("a player cannot guess at their own row")
    if not 0 <= move.target < state.players:
        raise IllegalMoveError(f"there is no player {label(move.target)}")
    if move.target in state.resigned:
        raise IllegalMoveError(f"{label(move.target)} has resigned, and has no hidden tile")
    _hidden_slot(state, move.target, move.index)
    if move.value not in state.rules.values:
        _refuse_value(state, move.value)


def _refuse_value(state: State, value: int) -> NoReturn:
    if value == JOKER:
        raise IllegalMoveError("this game has no jokers")
    low, high = state.rules.numbers
    raise IllegalMoveError(f"there is no {value} in this game: the numbers are {low} to {high}")


def _hidden_slot(state: State, owner: int, index: int) -> Slot:
    row = state.rows[owner]
    if not 0 <= index < len(row):
        raise IllegalMoveError(f"{label(owner)} has {plural(len(row), 'tile')}, so no position {index + 1}")
    if row[index].face_up:
        raise IllegalMoveError(f"{label(owner)}'s tile {index + 1} is already face up")
    return row[index]


def _check_arrangement(state: State, seat: int, tiles: Sequence[Tile]) -> None:
    if state.hands[seat] and Counter(tiles) != Counter(state.hands[seat]):
        raise IllegalMoveError(f"the tiles to arrange are {' '.join(map(str, state.hands[seat]))}")
    _check_order(state, tiles)


def _check_order(state: State, tiles: Sequence[Tile | Slot]) -> None:
    if descent := first_descent(tiles, state.rules):
        left, right = descent
        tie = f" (of two equal numbers {state.rules.tie} stands left)" if left.value == right.value else ""
        raise IllegalMoveError(f"{left} cannot stand left of {right}: a row runs from low to high{tie}")


def check_event(state: State, event: Event) -> None:
    if state.over:
        raise GameOverError
    if isinstance(event, Took | Held):
        _check_opening(state, event)
        return
    if isinstance(event, Resigned):
        _check_resigned(state, event)
        return
    if isinstance(event, Tried):
        _check_tried(state, event)
        return
    if not state.dealt and not isinstance(event, Aborted | LimitReached):
        raise IllegalMoveError(f"{label(state.rowless()[0])} needs a 'holds' line before play starts")
    match event:
        case Drew(seat, tile):
            check_move(state, seat, Draw(None if state.rules.draw == "blind" else tile.colour))
            if not state.pool[tile.colour]:
                raise IllegalMoveError(f"the pool has no {tile.colour} tile left")
            _check_sight(state, seat, tile)
            _check_unused(state, [tile])
        case Placed(seat, index):
            check_move(state, seat, Place(index))
        case Stopped(seat):
            check_move(state, seat, Stop())
        case Guessed(seat, target, index, value, hit):
            check_move(state, seat, Guess(target, index, value))
            slot = state.rows[target][index]
            if hit:
                _check_turned_up(state, target, index, Tile(slot.colour, value))
            elif slot.value == value:
                raise IllegalMoveError(f"{label(target)}'s tile {index + 1} is {slot.tile}, so this is a hit")
        case Revealed(seat, index, tile):
            check_move(state, seat, Reveal(index))
            if not state.waiting and index != state.drawn_index():
                drawn = state.drawn_index() + 1
                raise IllegalMoveError(
                    f"with penalty=drawn a miss reveals the drawn tile, in position {drawn}"
                )
            _check_turned_up(state, seat, index, tile)


def _check_opening(state: State, event: Took | Held) -> None:
    """Check a line of the opening. The seats may come in any order, since people often list them from P1."""
    seat, rules = event.seat, state.rules
    if state.rows[seat] or (isinstance(event, Took) and state.hands[seat]):
        raise IllegalMoveError(f"{label(seat)} already has their opening tiles")
    check_still_in(state, seat)
    slots = event.row if isinstance(event, Held) else [Slot(*tile) for tile in event.tiles]
    tiles = [slot.tile for slot in slots]
    for slot in slots:
        if not slot.face_up:
            _check_sight(state, seat, slot.tile)
        if slot.value == JOKER and rules.jokers and not rules.opening_jokers:
            raise IllegalMoveError("an opening row can hold a joker only with opening_jokers=yes")
    if isinstance(event, Took) and len(tiles) != (size := rules.opening_size(state.players)):
        raise IllegalMoveError(f"with {state.players} players each takes {size} tiles, not {len(tiles)}")
    if state.hands[seat]:
        if any(slot.face_up for slot in slots):
            raise IllegalMoveError("tiles that were just taken cannot be face up")
    else:
        _check_unused(state, tiles)
        for colour in Colour:
            if sum(tile.colour == colour for tile in tiles) > state.opening_tiles_left(colour):
                raise IllegalMoveError(f"there are not that many {colour} tiles left for an opening row")
    if isinstance(event, Held):
        _check_arrangement(state, seat, tiles)
        last_row = len(state.rowless()) == 1
        if last_row and not any(state.hidden) and all(slot.face_up for slot in slots):
            raise IllegalMoveError("every tile is face up, so nobody is left in the game")


def _check_tried(state: State, event: Tried) -> None:
    seat, index = event.seat, event.index
    if not state.rows[seat]:
        raise IllegalMoveError(f"{label(seat)} needs a 'holds' line before the misses on their tiles")
    if not isinstance(state.events[-1], Took | Held | Tried):
        raise IllegalMoveError("earlier misses belong right after the 'holds' lines, before play starts")
    slot = _hidden_slot(state, seat, index)
    for value in event.values:
        if value not in state.rules.values:
            _refuse_value(state, value)
        if value == slot.value:
            raise IllegalMoveError(f"{label(seat)}'s tile {index + 1} is {slot.tile}, so that was no miss")


def _check_resigned(state: State, event: Resigned) -> None:
    seat = event.seat
    check_resignation(state, seat)
    known = state.resignation(seat, event.abandoned)
    model = f"write '{known}'"
    if any(tile.value is None for tile in known.row + known.hand):
        model += " with a value in place of each ?"
    if (len(event.row), len(event.hand)) != (len(known.row), len(known.hand)):
        has = f"{plural(len(known.row), 'tile')} in their row and {len(known.hand)} in hand"
        raise IllegalMoveError(f"{label(seat)} has {has}: {model}")
    if any(tile.value is None for tile in event.row + event.hand):
        raise IllegalMoveError(f"a player who resigns shows all their tiles: {model}")
    for index, tile in enumerate(event.row):
        _check_turned_up(state, seat, index, tile)
    _check_order(state, event.row)
    for held, tile in zip(known.hand, event.hand, strict=True):
        if held not in (tile, tile.back):
            raise IllegalMoveError(f"{label(seat)} has {' '.join(map(str, known.hand))} in hand: {model}")
        if tile.value == JOKER and state.rules.jokers and not state.turn and not state.rules.opening_jokers:
            raise IllegalMoveError("an opening tile can be a joker only with opening_jokers=yes")
    shown = zip(known.row + known.hand, event.row + event.hand, strict=True)
    _check_unused(state, [tile for before, tile in shown if before.value is None])


def _check_sight(state: State, owner: int, tile: Tile) -> None:
    """Check that a line gives a hidden tile's value if, and only if, the record's seat can see it."""
    if state.seat is None and tile.value is None:
        raise IllegalMoveError("a full record has no '?'; add a 'seat:' line if these are one player's notes")
    if state.seat == owner and tile.value is None:
        raise IllegalMoveError(f"{label(owner)} sees their own tiles, so {tile} needs its value")
    if state.seat not in (None, owner) and tile.value is not None:
        who = "a spectator" if state.seat == SPECTATOR else label(state.seat or 0)
        raise IllegalMoveError(
            f"{who} cannot see {label(owner)}'s hidden tiles: write {tile.back} for {tile}"
        )


def _check_unused(state: State, tiles: Sequence[Tile]) -> None:
    """Check that each known tile belongs to the set, and is not somewhere else already."""
    owners = {slot.tile: seat for seat, row in enumerate(state.rows) for slot in row}
    owners |= {tile: seat for seat, hand in enumerate(state.hands) for tile in hand}
    for index, tile in enumerate(tiles):
        if tile.value is None:
            continue
        if tile.value not in state.rules.values:
            _refuse_value(state, tile.value)
        if tile in owners:
            raise IllegalMoveError(f"there is only one {tile}, and {label(owners[tile])} already has it")
        if tile in tiles[:index]:
            raise IllegalMoveError(f"there is only one {tile}")


def _check_turned_up(state: State, owner: int, index: int, tile: Tile) -> None:
    row = state.rows[owner]
    slot, name = row[index], f"{label(owner)}'s tile {index + 1}"
    if slot.colour != tile.colour:
        raise IllegalMoveError(f"{name} is {slot.colour}, so it is not {tile}")
    if slot.value is not None:
        if slot.value != tile.value:
            raise IllegalMoveError(f"{name} is {slot.tile}, not {tile}")
        return
    _check_unused(state, [tile])
    if tile.value in slot.misses:
        raise IllegalMoveError(f"{value_text(tile.value)} was tried on {name} and missed")
    if tile.value == JOKER and slot.turn == 0 and not state.rules.opening_jokers:
        raise IllegalMoveError(f"{name} is an opening tile, so it cannot be a joker")
    _check_order(state, (*row[:index], tile, *row[index + 1 :]))


REFEREE = Referee(check_move, check_event)
