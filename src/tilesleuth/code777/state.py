"""How a game of Code 777 goes on: what each event changes, and which moves are open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self, TypeVar

from tilesleuth.code777.events import (
    Abandoned,
    Answered,
    Called,
    Dealt,
    Declined,
    Drew,
    Event,
    Resigned,
    RoundClosed,
    Sealed,
    Shuffled,
    Staked,
)
from tilesleuth.code777.moves import PASS, Ask, Call, Move, Refresh, Stake
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.tiles import CODES, NUMBERS, RACKS, SUPPLY, Rack
from tilesleuth.code777.view import DRAWN, ROUND_OVER, Phase, View, closing_comment
from tilesleuth.core import state
from tilesleuth.core.seats import Viewer

T = TypeVar("T")

DEAL, STAKE, CARD, ASK, CALL, RESOLVE, REPLACE, REFRESH, OVER = Phase

_CHOICES: dict[str, tuple[Move, ...]] = {
    "numbers": (*map(Call, CODES), PASS),
    "colours": (*map(Call, RACKS), PASS),
}
_STAKES = tuple(Stake(number) for number in NUMBERS)
_ASKS = tuple(Ask(seat) for seat in range(5))


class State(state.State[Rules, Event, Move, View]):
    phase: Phase

    def __init__(self, rules: Rules, players: int, first: int, seat: Viewer | None) -> None:
        super().__init__(rules, players, first, seat)
        self.phase = DEAL
        self.reader = first
        self.racks: tuple[Rack | None, ...] = (None,) * rules.racks(players)
        self.out: tuple[Rack | None, ...] = ()
        self.pile = sum(SUPPLY.values())
        self.card: int | None = None
        self.cards_read = 0
        self.deck = tuple(rules.cards)
        self.scores = self.marks = (0,) * players
        self.tokens = (rules.tokens,) * players
        self.staked: tuple[tuple[int, ...], ...] = ((),) * players
        self.due = tuple(range(len(self.racks)))
        """The racks that can be dealt next."""
        self.dummy_due = False
        self.callers: tuple[int, ...] = ()
        """The seats that may still have a call resolved on this card, in the order of resolution."""
        self.seals: list[Sealed | None] = [None] * players
        self._last_caller = first
        self._interrupted = CALL
        """With ``calls=free``, the phase that a call interrupted."""

    @staticmethod
    def first_actor(events: Sequence[Event]) -> int:
        return next((event.seat for event in events if isinstance(event, Staked | Drew | Answered)), 0)

    @property
    def dealt(self) -> bool:
        return self.phase is not DEAL

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple([seat for seat in range(self.players) if seat not in self.resigned])

    def next_in(self, seat: int) -> int:
        """The first seat that has not resigned, going round from this one."""
        while seat % self.players in self.resigned:
            seat += 1
        return seat % self.players

    def merits(self) -> list[int]:
        """Each seat's points. Those who resigned get less than none, and the earliest the least."""
        merits = list(self.scores)
        for order, seat in enumerate(self.resigned):
            merits[seat] = order - self.players
        return merits

    def choice_behind(self, index: int) -> tuple[int, int] | None:
        event = self.events[index]
        if isinstance(event, Called):
            return event.seat, index if self.rules.calls == "free" else self._first_call_of_round(index)
        if isinstance(event, Staked) or (isinstance(event, Answered) and event.answerer != event.seat):
            return event.seat, index
        if isinstance(event, Dealt) and event.dummy and len(self.racks) - self.players > 1:
            for earlier in range(index - 1, -1, -1):
                if isinstance(turn := self.events[earlier], Staked | Drew | Answered):
                    return turn.seat, index
        return None

    def _first_call_of_round(self, index: int) -> int:
        """The index of the first call on the same card as the call at ``index``. All were sealed before it."""
        first = index
        while not isinstance(event := self.events[index], Answered):
            if isinstance(event, Called):
                first = index
            index -= 1
        return first

    @property
    def must_shuffle(self) -> bool:
        return self.dealt and self.pile <= self.rules.reshuffle

    def copy(self) -> Self:
        twin = super().copy()
        twin.seals = self.seals.copy()
        return twin

    def sealed_call(self) -> tuple[int, Call] | None:
        """The seat and call that are resolved next among the sealed choices that this state can see, if any."""
        for seat in self.callers:
            if (seal := self.seals[seat]) and type(seal.choice) is Call:
                return seat, seal.choice
        return None

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.waiting:
            return ()
        if self.phase is CALL:
            return _CHOICES[self.rules.name]
        if self.phase is ASK:
            asks = _ASKS[:seat] + _ASKS[seat + 1 : self.players]
            return tuple([ask for ask in asks if ask.seat not in self.resigned]) if self.resigned else asks
        if self.phase is STAKE:
            return (*[stake for stake in _STAKES if stake.number not in self.staked[seat]], PASS)
        return tuple(Refresh(rack) for rack in self.due)

    def spell_out(self, line: Event) -> Iterator[Event]:
        if isinstance(line, Staked | Drew | Answered):
            if self.phase in (CALL, RESOLVE):
                yield RoundClosed()
            if self.phase is STAKE and not isinstance(line, Staked):
                yield Declined()
        elif isinstance(line, Called) and line.right and line.tiles is None:
            line = replace(line, tiles=self.racks[line.seat])
        yield line

    def closing_comment(self) -> str:
        return closing_comment(self.phase, self.winner, self.cards_read, self.events)

    def closing_steps(self, comment: str) -> Iterator[Event]:
        if self.phase not in (CALL, RESOLVE) or self.sealed_call():
            return
        if comment == DRAWN and self.cards_read >= CARD_LIMIT:
            yield Abandoned()
        elif comment == ROUND_OVER or (self.phase is RESOLVE and all(seal.choice for seal in self.pending())):
            yield RoundClosed()

    def unwritten_steps(self) -> Iterator[Event]:
        if self.phase in (CALL, RESOLVE):
            yield RoundClosed()

    def pending(self) -> tuple[Sealed, ...]:
        return tuple(filter(None, self.seals))

    def view(self, seat: Viewer) -> View:
        view = View(
            self.rules,
            self.players,
            self.first,
            seat,
            tuple(self.events),
            self.pending(),
            self.waiting,
            self.legal_moves(seat) if isinstance(seat, int) else (),
            self.over,
            self.winner,
            self.phase,
            self.reader,
            self.racks,
            self.out,
            self.pile,
            self.card,
            self.cards_read,
            self.deck,
            self.scores,
            self.tokens,
            self.marks,
            self.staked,
        )
        view.resigned = self.resigned  # faster than a keyword argument
        return view

    def apply(self, event: Event) -> None:
        if type(event) is Sealed:
            self._sealed(event)
            return
        if type(event) is RoundClosed:
            self._begin_turn(self.reader + 1)
            return
        if type(event) is Declined:
            self._enter(CARD)
            return
        if type(event) is Abandoned:
            self._end(None)
            return
        self.events.append(event)
        if type(event) is Answered:
            if self.phase is CARD:
                self._draw(event.card)
            self._open_round(self.reader)
        elif type(event) is Called:
            self._called(event)
        elif type(event) is Dealt:
            self._dealt(event)
        elif type(event) is Drew:
            self._draw(event.card)
            self._enter(ASK)
        elif type(event) is Staked:
            seat = event.seat
            self.staked = _with(self.staked, seat, (*self.staked[seat], event.number))
            self.marks = _with(self.marks, seat, self.marks[seat] + (1 if event.right else -1))
            self.tokens = _with(self.tokens, seat, self.tokens[seat] - (not event.right))
            self._enter(CARD)
        elif type(event) is Shuffled:
            self.pile += 3 * len(self.out)
            self.out = ()
        elif type(event) is Resigned:
            self._resigned(event.seat)
        else:
            self._end_early(None)

    def _resigned(self, seat: int) -> None:
        self.resigned += (seat,)
        self.seals[seat] = None
        self.callers = tuple([caller for caller in self.callers if caller != seat])
        if self.phase is CALL:
            self.waiting = tuple([other for other in self.waiting if other != seat])
            if not self.waiting:
                self.phase = RESOLVE
        elif seat == self.reader and self.phase in (STAKE, CARD, ASK):
            self._begin_turn(seat)
        if len(self.still_in) == 1:
            self._end_early(self.still_in[0])

    def _end_early(self, winner: int | None) -> None:
        """A record does not say whether the round had closed by then, so an open one is closed first."""
        if self.phase in (CALL, RESOLVE):
            self._begin_turn(self.reader + 1)
        self._end(winner)

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.waiting = (self.reader,) if phase is STAKE or phase is ASK or phase is REFRESH else ()

    def _begin_turn(self, seat: int) -> None:
        """Give the turn to the first seat from this one on that has not resigned."""
        seat = self.next_in(seat)
        self.reader, self.card, self.callers = seat, None, ()
        self.seals = [None] * self.players
        self._enter(STAKE if self.tokens[seat] and len(self.staked[seat]) < len(NUMBERS) else CARD)

    def _draw(self, card: int) -> None:
        index = self.deck.index(card)
        self.deck = self.deck[:index] + self.deck[index + 1 :] or tuple(self.rules.cards)
        self.card = card
        self.cards_read += 1

    def _open_round(self, last: int) -> None:
        """Start a round of calls, and fix the order in which they are resolved.

        The order is counter-clockwise and ends with the seat ``last``, which is the reader, or after a free call
        the caller. With ``calls=rounds``, players with more marks come first.
        """
        order = [*range(last - 1, -1, -1), *range(self.players - 1, last - 1, -1)]
        if self.rules.tokens and self.rules.calls == "rounds":
            order.sort(key=lambda seat: -self.marks[seat])
        if self.resigned:
            order = [seat for seat in order if seat not in self.resigned]
        self.phase = CALL
        self.waiting = self.callers = tuple(order)

    def _sealed(self, event: Sealed) -> None:
        self.seals[event.seat] = event
        if self.phase is CALL:
            index = self.waiting.index(event.seat)
            self.waiting = self.waiting[:index] + self.waiting[index + 1 :]
            if not self.waiting:
                self.phase = RESOLVE

    def _called(self, event: Called) -> None:
        seat = event.seat
        if self.rules.calls == "free":
            self._last_caller = seat
            self._interrupted = CALL if self.phase is RESOLVE else self.phase
            self.seals = [None] * self.players
            self.callers = ()
        else:
            done = self.callers.index(seat) + 1
            for earlier in self.callers[:done]:
                self.seals[earlier] = None
            self.callers = self.callers[done:]
        if event.right:
            self.racks = _with(self.racks, seat, event.tiles)
            self.scores = _with(self.scores, seat, self.scores[seat] + 1)
            if self.scores[seat] == self.rules.target:
                self._end(seat)
                return
        self.due = (seat,)
        self.dummy_due = event.right and len(self.racks) > self.players
        self._enter(REPLACE)

    def _dealt(self, event: Dealt) -> None:
        rack, old = event.rack, self.racks[event.rack]
        self.racks = _with(self.racks, rack, event.tiles)
        self.pile -= 3
        if self.phase is DEAL:
            self.due = tuple([due for due in self.due if due != rack])
            if not self.due:
                self._begin_turn(self.first)
            return
        self.out += (old,)
        if not event.dummy:
            self.staked = _with(self.staked, rack, ())
        if self.dummy_due:
            self.dummy_due = False
            self.due = tuple(range(self.players, len(self.racks)))
            self._enter(REFRESH if len(self.due) > 1 else REPLACE)
        elif self.rules.calls == "rounds":
            self._enter(RESOLVE)
        elif self._interrupted is CALL:
            self._open_round(self._last_caller)
        elif self.reader in self.resigned:
            self._begin_turn(self.reader)
        else:
            self._enter(self._interrupted)

    def _end(self, winner: int | None) -> None:
        self.over, self.winner = True, winner
        self.seals = [None] * self.players
        self._enter(OVER)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
