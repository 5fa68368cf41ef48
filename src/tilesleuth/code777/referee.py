"""Why a move or a record's line is illegal.

A move is judged only by what its player knows, so an error tells them nothing new.
"""

from typing import NoReturn

from tilesleuth.code777.cards import card
from tilesleuth.code777.events import (
    Aborted,
    Answered,
    Called,
    Dealt,
    Drew,
    Event,
    LimitReached,
    Resigned,
    RoundClosed,
    Sealed,
    Shuffled,
    Staked,
    in_sight,
)
from tilesleuth.code777.moves import Ask, Call, Move, Pass, Refresh, Stake
from tilesleuth.code777.state import State
from tilesleuth.code777.tiles import CODES, NUMBERS, RACKS, SUPPLY, Rack, code_of, spell, unseen
from tilesleuth.code777.view import Phase
from tilesleuth.core.errors import GameOverError, IllegalMoveError, OutOfTurnError
from tilesleuth.core.referee import Referee, check_resignation
from tilesleuth.core.seats import SPECTATOR, label
from tilesleuth.core.text import listing, plural

_PHASES: dict[type, tuple[Phase, ...]] = {
    Call: (Phase.CALL,),
    Pass: (Phase.CALL, Phase.STAKE),
    Refresh: (Phase.REFRESH,),
    Ask: (Phase.ASK,),
    Stake: (Phase.STAKE,),
}
_CALLABLE = {"numbers": frozenset[object](CODES), "colours": frozenset[object](RACKS)}
_REPLACING = (Phase.DEAL, Phase.REPLACE, Phase.REFRESH)


def check_move(state: State, seat: int, move: Move) -> None:
    if type(move) not in _PHASES:
        raise IllegalMoveError(f"{move!r} is no move of Code 777")
    if seat not in state.waiting:
        _check_not_resigned(state, seat)
        if state.phase is Phase.CALL:
            raise OutOfTurnError(f"{label(seat)} has already chosen on this card, and that is binding")
        raise OutOfTurnError(f"it is not {label(seat)}'s turn: {_duty(state)}")
    if state.phase not in _PHASES[type(move)]:
        _refuse_step(state)
    if type(move) is Call:
        _check_call(state, move)
    elif type(move) is Ask:
        if move.seat == seat or not 0 <= move.seat < state.players:
            raise IllegalMoveError(f"{label(seat)} must ask another player of this game")
        if move.seat in state.resigned:
            raise IllegalMoveError(f"{label(move.seat)} has resigned, and answers no more cards")
    elif type(move) is Stake:
        if move.number not in NUMBERS:
            raise IllegalMoveError(f"there is no {move.number}: the numbers are 1 to 7")
        if move.number in state.staked[seat]:
            raise IllegalMoveError(f"{label(seat)} has already staked {move.number} on this rack")
    elif type(move) is Refresh and move.rack not in state.due:
        raise IllegalMoveError(f"R{move.rack + 1} is no dummy: choose {_due(state)}")


def _check_not_resigned(state: State, seat: int) -> None:
    if seat in state.resigned:
        raise OutOfTurnError(f"{label(seat)} has resigned: {_duty(state)}")


def _check_call(state: State, call: Call) -> None:
    if call.code in _CALLABLE[state.rules.name]:
        return
    if state.rules.name == "colours" and not call.rack:
        raise IllegalMoveError("with name=colours a call names the colours too, like black3 red5 blue7")
    if state.rules.name == "numbers" and call.rack:
        raise IllegalMoveError("a call names three numbers and no colours, like 3 5 7")
    raise IllegalMoveError(f"no rack can hold {spell(call.code)}: the set does not have those tiles")


def _due(state: State) -> str:
    return listing((f"R{rack + 1}" for rack in state.due), "and" if state.phase is Phase.DEAL else "or")


def _duty(state: State) -> str:
    reader = label(state.reader)
    match state.phase:
        case Phase.DEAL | Phase.REPLACE:
            return f"{_due(state)} must get tiles"
        case Phase.REFRESH:
            return f"{reader} must choose which dummy gets new tiles, {_due(state)}"
        case Phase.STAKE:
            return f"{reader} must stake or pass"
        case Phase.CARD:
            return f"{reader} must {'answer' if state.rules.answerer == 'reader' else 'draw'} the next card"
        case Phase.ASK:
            return f"{reader} must ask another player to answer Q{state.card}"
    return "players must call or pass"


def _refuse_step(state: State) -> NoReturn:
    raise IllegalMoveError(f"{_duty(state)} first")


def check_event(state: State, event: Event) -> None:
    if state.over:
        raise GameOverError
    if state.resigned and isinstance(event, Staked | Drew | Answered | Called | Sealed):
        _check_not_resigned(state, event.seat)
    match event:
        case Resigned() | Aborted() | LimitReached() if not state.dealt:
            _refuse_step(state)
        case Resigned(seat):
            check_resignation(state, seat)
        case Dealt():
            _check_deal(state, event)
        case Shuffled():
            if state.phase not in _REPLACING or not state.must_shuffle:
                low = plural(state.rules.reshuffle, "tile")
                raise IllegalMoveError(
                    f"a shuffle comes only when a rack must be replaced and the pile is down to {low}; "
                    f"it has {state.pile}"
                )
        case Staked():
            _check_stake(state, event)
        case Drew(seat, number):
            if state.rules.answerer == "reader":
                raise IllegalMoveError("a card is drawn face up only with answerer=chosen; write 'answers'")
            _check_draw(state, seat, number)
        case Answered():
            _check_answer(state, event)
        case Called():
            _check_called(state, event)
        case Sealed():
            _check_seal(state, event)
        case RoundClosed() if waiting := state.sealed_call():
            raise IllegalMoveError(f"{label(waiting[0])}'s sealed call must be resolved first")


def _check_deal(state: State, event: Dealt) -> None:
    name = f"R{event.rack + 1}"
    if event.rack >= len(state.racks):
        raise IllegalMoveError(f"there is no {name}: this game has {len(state.racks)} racks")
    if state.phase not in _REPLACING:
        raise IllegalMoveError(f"{name} is not due new tiles: a rack is replaced only after a call")
    if event.rack not in state.due:
        _refuse_step(state)
    if state.must_shuffle:
        raise IllegalMoveError(f"the pile is down to {plural(state.pile, 'tile')}: 'shuffle' must come first")
    if state.seat is None:
        if event.tiles is None:
            raise IllegalMoveError(
                "a full record has no '?'; add a 'seat:' line if these are one player's notes"
            )
    elif in_sight(event.dummy, event.rack, state.seat) != (event.tiles is not None):
        who = "a spectator" if state.seat == SPECTATOR else label(state.seat)
        if event.tiles is None:
            raise IllegalMoveError(f"{who} sees {name}, so its tiles must be given")
        raise IllegalMoveError(f"{who} cannot see {name}: write '{name} gets ? ? ?'")
    _check_supply(state, event.tiles)


def _check_supply(state: State, tiles: Rack | None) -> None:
    for tile, left in unseen((*state.racks, *state.out, tiles)).items():
        if left < 0:
            raise IllegalMoveError(
                f"the set has only {SUPPLY[tile]} of {tile}, and this makes {SUPPLY[tile] - left} "
                "on the racks and out of play"
            )


def _check_stake(state: State, event: Staked) -> None:
    seat = event.seat
    if not state.rules.tokens:
        raise IllegalMoveError("this game has no stakes, since tokens=0")
    if state.phase is Phase.CARD and seat == state.reader:
        why = (
            "may stake once a turn, and each number once a rack"
            if state.tokens[seat]
            else "has no token left"
        )
        raise IllegalMoveError(f"{label(seat)} {why}")
    check_move(state, seat, Stake(event.number))
    if (rack := state.racks[seat]) and event.right != (event.number in code_of(rack)):
        _refuse_result(seat, rack, "stake", event.right)


def _refuse_result(seat: int, rack: Rack, what: str, right: bool) -> NoReturn:
    raise IllegalMoveError(f"R{seat + 1} is {spell(rack)}, so this {what} is {'wrong' if right else 'right'}")


def _check_draw(state: State, seat: int, number: int) -> None:
    if state.phase is not Phase.CARD:
        _refuse_step(state)
    if seat != state.reader:
        raise OutOfTurnError(f"it is not {label(seat)}'s turn: {_duty(state)}")
    if number not in state.rules.cards:
        raise IllegalMoveError(f"Q{number} is in the deck only with extra_cards=yes")
    if number not in state.deck:
        left = plural(len(state.deck), "card")
        raise IllegalMoveError(f"Q{number} has been read, and {left} must come before the deck is shuffled")


def _check_answer(state: State, event: Answered) -> None:
    if state.rules.answerer == "reader":
        if event.answerer != event.seat:
            raise IllegalMoveError("another player is asked only with answerer=chosen; write 'answers'")
        _check_draw(state, event.seat, event.card)
    else:
        if event.answerer == event.seat:
            raise IllegalMoveError("with answerer=chosen a turn reads 'P1 draws Q5', then 'P1 asks P2 Q5 1'")
        if state.phase is not Phase.ASK:
            _refuse_step(state)
        check_move(state, event.seat, Ask(event.answerer))
        if event.card != state.card:
            raise IllegalMoveError(f"the card drawn was Q{state.card}, not Q{event.card}")
    question = card(event.card, state.rules)
    racks = [state.racks[rack] for rack in question.subjects(len(state.racks), event.seat, event.answerer)]
    if all(racks) and (truth := question.answer(filter(None, racks))) != event.answer:
        raise IllegalMoveError(
            f"{label(event.answerer)}'s true answer to Q{event.card} is {truth}, not {event.answer}"
        )


def _check_called(state: State, event: Called) -> None:
    seat, rack = event.seat, state.racks[event.seat]
    if state.phase in _REPLACING:
        _refuse_step(state)
    if state.rules.calls == "rounds":
        _check_call_order(state, event)
    _check_call(state, event.call)
    if rack and event.call.fits(rack) != event.right:
        _refuse_result(seat, rack, "call", event.right)
    if event.right and event.tiles is None and state.seat == seat:
        raise IllegalMoveError("a right call shows the tiles: write them after 'right'")
    if event.tiles and rack and event.tiles != rack:
        raise IllegalMoveError(f"R{seat + 1} is {spell(rack)}, not {spell(event.tiles)}")
    if event.tiles and not rack:
        if not event.call.fits(event.tiles):
            _refuse_result(seat, event.tiles, "call", right=True)
        _check_supply(state, event.tiles)


def _check_call_order(state: State, event: Called) -> None:
    seat = event.seat
    if state.phase not in (Phase.CALL, Phase.RESOLVE):
        raise IllegalMoveError(f"calls come after an answer: {_duty(state)}")
    if seat not in state.callers:
        raise OutOfTurnError(
            f"{label(seat)}'s chance to call on this card has gone by: calls are resolved once each, "
            "counter-clockwise from the reader's right (calls=free allows any order)"
        )
    waiting = state.sealed_call()
    if waiting and state.callers.index(waiting[0]) < state.callers.index(seat):
        raise OutOfTurnError(f"{label(waiting[0])}'s sealed call must be resolved first")
    if (seal := state.seals[seat]) and seal.choice not in (None, event.call):
        raise IllegalMoveError(f"{label(seat)} sealed '{seal.choice}', and that is binding")


def _check_seal(state: State, event: Sealed) -> None:
    seat = event.seat
    if seat not in state.callers or state.seals[seat]:
        raise OutOfTurnError(f"{label(seat)} has no choice to seal now")
    if event.choice is None:
        if state.seat in (None, seat):
            raise IllegalMoveError(f"this record knows {label(seat)}'s choice: write 'pass' or the call")
    elif state.seat not in (None, seat):
        raise IllegalMoveError(f"{label(seat)}'s sealed choice is secret: write '{label(seat)} seals ?'")
    elif isinstance(event.choice, Call):
        if state.rules.calls == "free":
            raise IllegalMoveError("with calls=free a call is never sealed")
        _check_call(state, event.choice)


REFEREE = Referee(check_move, check_event)
