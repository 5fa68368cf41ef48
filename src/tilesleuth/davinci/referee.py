"""Why a move or a record's line is illegal.

A move is judged only by what its player knows, so an error tells them nothing new.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from tilesleuth.core.errors import GameOverError, IllegalMoveError, OutOfTurnError
from tilesleuth.core.faults import Fault
from tilesleuth.core.referee import Referee, check_resignation, check_still_in
from tilesleuth.core.seats import label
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
    Phase.TAKE: "davinci.must_take",
    Phase.ARRANGE: "davinci.must_arrange",
    Phase.DRAW: "davinci.must_draw",
    Phase.PLACE: "davinci.must_place",
    Phase.GUESS: "davinci.must_guess",
    Phase.REVEAL: "davinci.must_reveal",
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
            tile, allowed = state.hands[seat][0], [index + 1 for index in span]
            raise IllegalMoveError(
                Fault("davinci.wrong_place", tile=tile, position=move.index + 1, choices=allowed)
            )
    elif type(move) is Reveal:
        _hidden_slot(state, seat, move.index)
    elif type(move) is Stop:
        if not state.has_hit:
            raise IllegalMoveError(Fault("davinci.stop_before_guess"))
    elif type(move) is Arrange:
        if not all(isinstance(tile, Tile) for tile in move.tiles):
            raise IllegalMoveError("only tiles can be arranged")
        _check_arrangement(state, seat, move.tiles)
    elif move not in (takes := state.legal_moves(seat)):
        allowed = [take.blacks for take in takes if isinstance(take, Take)]
        raise IllegalMoveError(Fault("davinci.wrong_mix", choices=allowed))


def _refuse_step(state: State, seat: int, move: object) -> NoReturn:
    if type(move) not in _PHASES:
        raise IllegalMoveError(f"{move!r} is no move of Da Vinci Code")
    if state.over:
        raise GameOverError
    may_stop = state.phase is Phase.GUESS and state.has_hit
    duty = Fault("davinci.must_guess_or_stop" if may_stop else _DUTIES[state.phase], seat=state.player)
    if seat in state.resigned:
        raise OutOfTurnError(Fault("moves_after_resigning", seat=seat, duty=duty))
    if seat != state.player:
        raise OutOfTurnError(Fault("out_of_turn", seat=seat, duty=duty))
    if type(move) is Draw and not any(state.pool):
        raise IllegalMoveError(Fault("davinci.empty_pool", duty=duty))
    if type(move) is Stop and not state.has_hit:
        raise IllegalMoveError(Fault("davinci.stop_out_of_place", duty=duty))
    raise IllegalMoveError(Fault("davinci.wrong_step", duty=duty))


def _check_draw(state: State, move: Draw) -> None:
    if state.rules.draw == "blind":
        if move.colour is not None:
            raise IllegalMoveError(Fault("davinci.blind_draw"))
    elif move.colour is None:
        raise IllegalMoveError(Fault("davinci.colour_needed"))
    elif not state.pool[move.colour]:
        raise IllegalMoveError(Fault("davinci.colour_gone", colour=move.colour))


def _check_guess(state: State, seat: int, move: Guess) -> None:
    if move.target == seat:
        raise IllegalMoveError(Fault("davinci.own_row"))
    if not 0 <= move.target < state.players:
        raise IllegalMoveError(Fault("davinci.no_target", word=label(move.target)))
    if move.target in state.resigned:
        raise IllegalMoveError(Fault("davinci.target_resigned", seat=move.target))
    _hidden_slot(state, move.target, move.index)
    if move.value not in state.rules.values:
        _refuse_value(state, move.value)


def _refuse_value(state: State, value: int) -> NoReturn:
    if value == JOKER:
        raise IllegalMoveError(Fault("davinci.no_jokers"))
    low, high = state.rules.numbers
    raise IllegalMoveError(Fault("davinci.no_such_number", number=value, low=low, high=high))


def _hidden_slot(state: State, owner: int, index: int) -> Slot:
    row = state.rows[owner]
    if not 0 <= index < len(row):
        raise IllegalMoveError(
            Fault("davinci.no_such_position", seat=owner, count=len(row), position=index + 1)
        )
    if row[index].face_up:
        raise IllegalMoveError(Fault("davinci.already_face_up", seat=owner, position=index + 1))
    return row[index]


def _check_arrangement(state: State, seat: int, tiles: Sequence[Tile]) -> None:
    if state.hands[seat] and Counter(tiles) != Counter(state.hands[seat]):
        raise IllegalMoveError(Fault("davinci.other_tiles_taken", tiles=state.hands[seat]))
    _check_order(state, tiles)


def _check_order(state: State, tiles: Sequence[Tile | Slot]) -> None:
    if descent := first_descent(tiles, state.rules):
        left, right = descent
        if left.value == right.value:
            raise IllegalMoveError(Fault("davinci.wrong_tie", left=left, right=right, colour=state.rules.tie))
        raise IllegalMoveError(Fault("davinci.wrong_order", left=left, right=right))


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
        raise IllegalMoveError(Fault("davinci.row_needed", seat=state.rowless()[0]))
    match event:
        case Drew(seat, tile):
            check_move(state, seat, Draw(None if state.rules.draw == "blind" else tile.colour))
            if not state.pool[tile.colour]:
                raise IllegalMoveError(Fault("davinci.colour_gone", colour=tile.colour))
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
                raise IllegalMoveError(
                    Fault("davinci.was_a_hit", seat=target, position=index + 1, tile=slot.tile)
                )
        case Revealed(seat, index, tile):
            check_move(state, seat, Reveal(index))
            if not state.waiting and index != state.drawn_index():
                drawn = state.drawn_index() + 1
                raise IllegalMoveError(Fault("davinci.drawn_tile_due", position=drawn))
            _check_turned_up(state, seat, index, tile)


def _check_opening(state: State, event: Took | Held) -> None:
    """Check a line of the opening. The seats may come in any order, since people often list them from P1."""
    seat, rules = event.seat, state.rules
    if state.rows[seat] or (isinstance(event, Took) and state.hands[seat]):
        raise IllegalMoveError(Fault("davinci.second_opening", seat=seat))
    check_still_in(state, seat)
    slots = event.row if isinstance(event, Held) else [Slot(*tile) for tile in event.tiles]
    tiles = [slot.tile for slot in slots]
    for slot in slots:
        if not slot.face_up:
            _check_sight(state, seat, slot.tile)
        if slot.value == JOKER and rules.jokers and not rules.opening_jokers:
            raise IllegalMoveError(Fault("davinci.joker_in_opening_row"))
    if isinstance(event, Took) and len(tiles) != (size := rules.opening_size(state.players)):
        raise IllegalMoveError(
            Fault("davinci.opening_size", players=state.players, needed=size, count=len(tiles))
        )
    if state.hands[seat]:
        if any(slot.face_up for slot in slots):
            raise IllegalMoveError(Fault("davinci.taken_face_up"))
    else:
        _check_unused(state, tiles)
        for colour in Colour:
            if sum(tile.colour == colour for tile in tiles) > state.opening_tiles_left(colour):
                raise IllegalMoveError(Fault("davinci.too_many_of_colour", colour=colour))
    if isinstance(event, Held):
        _check_arrangement(state, seat, tiles)
        last_row = len(state.rowless()) == 1
        if last_row and not any(state.hidden) and all(slot.face_up for slot in slots):
            raise IllegalMoveError(Fault("davinci.all_face_up"))


def _check_tried(state: State, event: Tried) -> None:
    seat, index = event.seat, event.index
    if not state.rows[seat]:
        raise IllegalMoveError(Fault("davinci.misses_before_row", seat=seat))
    if not isinstance(state.events[-1], Took | Held | Tried):
        raise IllegalMoveError(Fault("davinci.misses_after_start"))
    slot = _hidden_slot(state, seat, index)
    for value in event.values:
        if value not in state.rules.values:
            _refuse_value(state, value)
        if value == slot.value:
            raise IllegalMoveError(
                Fault("davinci.was_no_miss", seat=seat, position=index + 1, tile=slot.tile)
            )


def _check_resigned(state: State, event: Resigned) -> None:
    seat = event.seat
    check_resignation(state, seat)
    known = state.resignation(seat, event.abandoned)
    has_gaps = any(tile.value is None for tile in known.row + known.hand)
    advice = Fault("davinci.complete_resignation" if has_gaps else "davinci.write_resignation", example=known)
    if (len(event.row), len(event.hand)) != (len(known.row), len(known.hand)):
        raise IllegalMoveError(
            Fault(
                "davinci.resigns_with_other_count",
                seat=seat,
                count=len(known.row),
                in_hand=len(known.hand),
                advice=advice,
            )
        )
    if any(tile.value is None for tile in event.row + event.hand):
        raise IllegalMoveError(Fault("davinci.resigns_without_showing", advice=advice))
    for index, tile in enumerate(event.row):
        _check_turned_up(state, seat, index, tile)
    _check_order(state, event.row)
    for held, tile in zip(known.hand, event.hand, strict=True):
        if held not in (tile, tile.back):
            raise IllegalMoveError(
                Fault("davinci.resigns_with_other_hand", seat=seat, tiles=known.hand, advice=advice)
            )
        if tile.value == JOKER and state.rules.jokers and not state.turn and not state.rules.opening_jokers:
            raise IllegalMoveError(Fault("davinci.joker_in_opening_hand"))
    shown = zip(known.row + known.hand, event.row + event.hand, strict=True)
    _check_unused(state, [tile for before, tile in shown if before.value is None])


def _check_sight(state: State, owner: int, tile: Tile) -> None:
    """Check that a line gives a hidden tile's value if, and only if, the record's seat can see it."""
    if state.seat is None and tile.value is None:
        raise IllegalMoveError(Fault("unknown_in_full_record"))
    if state.seat == owner and tile.value is None:
        raise IllegalMoveError(Fault("davinci.own_tile_unknown", seat=owner, tile=tile))
    if state.seat not in (None, owner) and tile.value is not None:
        raise IllegalMoveError(
            Fault("davinci.hidden_tile_given", viewer=state.seat, seat=owner, example=tile.back, tile=tile)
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
            raise IllegalMoveError(Fault("davinci.tile_taken", tile=tile, seat=owners[tile]))
        if tile in tiles[:index]:
            raise IllegalMoveError(Fault("davinci.tile_repeated", tile=tile))


def _check_turned_up(state: State, owner: int, index: int, tile: Tile) -> None:
    row = state.rows[owner]
    slot, position = row[index], index + 1
    if slot.colour != tile.colour:
        raise IllegalMoveError(
            Fault("davinci.other_colour", seat=owner, position=position, colour=slot.colour, tile=tile)
        )
    if slot.value is not None:
        if slot.value != tile.value:
            raise IllegalMoveError(
                Fault("davinci.other_tile", seat=owner, position=position, actual=slot.tile, tile=tile)
            )
        return
    _check_unused(state, [tile])
    if tile.value in slot.misses:
        raise IllegalMoveError(
            Fault("davinci.missed_before", seat=owner, position=position, value=value_text(tile.value))
        )
    if tile.value == JOKER and slot.turn == 0 and not state.rules.opening_jokers:
        raise IllegalMoveError(Fault("davinci.opening_tile_as_joker", seat=owner, position=position))
    _check_order(state, (*row[:index], tile, *row[index + 1 :]))


REFEREE = Referee(check_move, check_event)
