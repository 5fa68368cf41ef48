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
from tilesleuth.code777.tiles import CODES, NUMBERS, RACKS, SUPPLY, Rack, code_of, unseen
from tilesleuth.code777.view import Phase
from tilesleuth.core.errors import GameOverError, IllegalMoveError, OutOfTurnError
from tilesleuth.core.faults import Fault
from tilesleuth.core.referee import Referee, check_resignation
from tilesleuth.core.seats import label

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
            raise OutOfTurnError(Fault("code777.already_chosen", seat=seat))
        raise OutOfTurnError(Fault("out_of_turn", seat=seat, duty=_duty(state)))
    if state.phase not in _PHASES[type(move)]:
        _refuse_step(state)
    if type(move) is Call:
        _check_call(state, move)
    elif type(move) is Ask:
        if move.seat == seat or not 0 <= move.seat < state.players:
            raise IllegalMoveError(Fault("code777.ask_another", seat=seat))
        if move.seat in state.resigned:
            raise IllegalMoveError(Fault("code777.answerer_resigned", seat=move.seat))
    elif type(move) is Stake:
        if move.number not in NUMBERS:
            raise IllegalMoveError(Fault("code777.no_such_number", number=move.number))
        if move.number in state.staked[seat]:
            raise IllegalMoveError(Fault("code777.number_staked", seat=seat, number=move.number))
    elif type(move) is Refresh and move.rack not in state.due:
        raise IllegalMoveError(Fault("code777.not_a_dummy", number=move.rack + 1, either_rack=state.due))


def _check_not_resigned(state: State, seat: int) -> None:
    if seat in state.resigned:
        raise OutOfTurnError(Fault("moves_after_resigning", seat=seat, duty=_duty(state)))


def _check_call(state: State, call: Call) -> None:
    if call.code in _CALLABLE[state.rules.name]:
        return
    if state.rules.name == "colours" and not call.rack:
        raise IllegalMoveError(Fault("code777.call_needs_colours"))
    if state.rules.name == "numbers" and call.rack:
        raise IllegalMoveError(Fault("code777.call_has_colours"))
    raise IllegalMoveError(Fault("code777.impossible_call", tiles=call.code))


def _duty(state: State) -> Fault:
    """What must come next."""
    match state.phase:
        case Phase.DEAL:
            return Fault("code777.must_deal", racks=state.due)
        case Phase.REPLACE:
            return Fault("code777.must_replace", either_rack=state.due)
        case Phase.REFRESH:
            return Fault("code777.must_refresh", seat=state.reader, either_rack=state.due)
        case Phase.STAKE:
            return Fault("code777.must_stake", seat=state.reader)
        case Phase.CARD if state.rules.answerer == "reader":
            return Fault("code777.must_answer", seat=state.reader)
        case Phase.CARD:
            return Fault("code777.must_draw", seat=state.reader)
        case Phase.ASK:
            return Fault("code777.must_ask", seat=state.reader, card=state.card)
    return Fault("code777.must_call")


def _refuse_step(state: State) -> NoReturn:
    raise IllegalMoveError(Fault("code777.wrong_step", duty=_duty(state)))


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
                raise IllegalMoveError(
                    Fault("code777.early_shuffle", low=state.rules.reshuffle, count=state.pile)
                )
        case Staked():
            _check_stake(state, event)
        case Drew(seat, number):
            if state.rules.answerer == "reader":
                raise IllegalMoveError(Fault("code777.draw_without_asking"))
            _check_draw(state, seat, number)
        case Answered():
            _check_answer(state, event)
        case Called():
            _check_called(state, event)
        case Sealed():
            _check_seal(state, event)
        case RoundClosed() if waiting := state.sealed_call():
            raise IllegalMoveError(Fault("code777.sealed_call_due", seat=waiting[0]))


def _check_deal(state: State, event: Dealt) -> None:
    if event.rack >= len(state.racks):
        raise IllegalMoveError(Fault("code777.no_such_rack", number=event.rack + 1, count=len(state.racks)))
    if state.phase not in _REPLACING:
        raise IllegalMoveError(Fault("code777.rack_not_due", rack=event.rack))
    if event.rack not in state.due:
        _refuse_step(state)
    if state.must_shuffle:
        raise IllegalMoveError(Fault("code777.shuffle_due", count=state.pile))
    if state.seat is None:
        if event.tiles is None:
            raise IllegalMoveError(Fault("unknown_in_full_record"))
    elif in_sight(event.dummy, event.rack, state.seat) != (event.tiles is not None):
        if event.tiles is None:
            raise IllegalMoveError(Fault("code777.seen_rack_unknown", viewer=state.seat, rack=event.rack))
        raise IllegalMoveError(
            Fault(
                "code777.hidden_rack_given",
                viewer=state.seat,
                rack=event.rack,
                example=f"R{event.rack + 1} gets ? ? ?",
            )
        )
    _check_supply(state, event.tiles)


def _check_supply(state: State, tiles: Rack | None) -> None:
    for tile, left in unseen((*state.racks, *state.out, tiles)).items():
        if left < 0:
            raise IllegalMoveError(
                Fault(
                    "code777.too_many_of_tile", tile=tile, available=SUPPLY[tile], count=SUPPLY[tile] - left
                )
            )


def _check_stake(state: State, event: Staked) -> None:
    seat = event.seat
    if not state.rules.tokens:
        raise IllegalMoveError(Fault("code777.no_stakes"))
    if state.phase is Phase.CARD and seat == state.reader:
        raise IllegalMoveError(
            Fault("code777.second_stake" if state.tokens[seat] else "code777.no_token", seat=seat)
        )
    check_move(state, seat, Stake(event.number))
    if (rack := state.racks[seat]) and event.right != (event.number in code_of(rack)):
        raise IllegalMoveError(
            Fault(
                "code777.stake_is_wrong" if event.right else "code777.stake_is_right", rack=seat, tiles=rack
            )
        )


def _check_draw(state: State, seat: int, number: int) -> None:
    if state.phase is not Phase.CARD:
        _refuse_step(state)
    if seat != state.reader:
        raise OutOfTurnError(Fault("out_of_turn", seat=seat, duty=_duty(state)))
    if number not in state.rules.cards:
        raise IllegalMoveError(Fault("code777.extra_card", card=number))
    if number not in state.deck:
        raise IllegalMoveError(Fault("code777.card_already_read", card=number, count=len(state.deck)))


def _check_answer(state: State, event: Answered) -> None:
    if state.rules.answerer == "reader":
        if event.answerer != event.seat:
            raise IllegalMoveError(Fault("code777.no_asking"))
        _check_draw(state, event.seat, event.card)
    else:
        if event.answerer == event.seat:
            raise IllegalMoveError(Fault("code777.asking_needed"))
        if state.phase is not Phase.ASK:
            _refuse_step(state)
        check_move(state, event.seat, Ask(event.answerer))
        if event.card != state.card:
            raise IllegalMoveError(Fault("code777.other_card", drawn=state.card, card=event.card))
    question = card(event.card, state.rules)
    racks = [state.racks[rack] for rack in question.subjects(len(state.racks), event.seat, event.answerer)]
    if all(racks) and (truth := question.answer(filter(None, racks))) != event.answer:
        raise IllegalMoveError(
            Fault(
                "code777.false_answer", seat=event.answerer, card=event.card, truth=truth, answer=event.answer
            )
        )


def _check_called(state: State, event: Called) -> None:
    seat, rack = event.seat, state.racks[event.seat]
    if state.phase in _REPLACING:
        _refuse_step(state)
    if state.rules.calls == "rounds":
        _check_call_order(state, event)
    _check_call(state, event.call)
    if rack and event.call.fits(rack) != event.right:
        raise IllegalMoveError(
            Fault("code777.call_is_wrong" if event.right else "code777.call_is_right", rack=seat, tiles=rack)
        )
    if event.right and event.tiles is None and state.seat == seat:
        raise IllegalMoveError(Fault("code777.tiles_not_shown"))
    if event.tiles and rack and event.tiles != rack:
        raise IllegalMoveError(Fault("code777.other_rack", rack=seat, actual=rack, tiles=event.tiles))
    if event.tiles and not rack:
        if not event.call.fits(event.tiles):
            raise IllegalMoveError(Fault("code777.call_is_wrong", rack=seat, tiles=event.tiles))
        _check_supply(state, event.tiles)


def _check_call_order(state: State, event: Called) -> None:
    seat = event.seat
    if state.phase not in (Phase.CALL, Phase.RESOLVE):
        raise IllegalMoveError(Fault("code777.call_before_answer", duty=_duty(state)))
    if seat not in state.callers:
        raise OutOfTurnError(Fault("code777.late_call", seat=seat))
    waiting = state.sealed_call()
    if waiting and state.callers.index(waiting[0]) < state.callers.index(seat):
        raise OutOfTurnError(Fault("code777.sealed_call_due", seat=waiting[0]))
    if (seal := state.seals[seat]) and seal.choice not in (None, event.call):
        raise IllegalMoveError(Fault("code777.other_choice_sealed", seat=seat, example=seal.choice))


def _check_seal(state: State, event: Sealed) -> None:
    seat = event.seat
    if seat not in state.callers or state.seals[seat]:
        raise OutOfTurnError(Fault("code777.nothing_to_seal", seat=seat))
    if event.choice is None:
        if state.seat in (None, seat):
            raise IllegalMoveError(Fault("code777.known_choice_hidden", seat=seat))
    elif state.seat not in (None, seat):
        raise IllegalMoveError(
            Fault("code777.secret_choice_given", seat=seat, example=f"{label(seat)} seals ?")
        )
    elif isinstance(event.choice, Call):
        if state.rules.calls == "free":
            raise IllegalMoveError(Fault("code777.free_call_sealed"))
        _check_call(state, event.choice)


REFEREE = Referee(check_move, check_event)
