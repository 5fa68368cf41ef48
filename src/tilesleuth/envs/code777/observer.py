"""One seat's observation of a game of Code 777."""

from tilesleuth.code777.belief import KINDS, RACK_INDEX
from tilesleuth.code777.cards import card
from tilesleuth.code777.clues import ALL_RACKS, allowed_by, racks_where
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Shuffled, Staked
from tilesleuth.code777.moves import Call
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.tiles import CODES, NUMBERS, RACKS, SUPPLY, Code, Rack
from tilesleuth.code777.view import Phase, View
from tilesleuth.envs.code777.blocks import (
    DUMMY,
    DUMMY_GOT,
    NOTED,
    WON_ON,
    WON_WITH,
    Observed,
    calls_under,
    lowest_mark,
)

CALL_INDEX: dict[Code | Rack, int] = {code: index for index, code in enumerate(CODES)}
CALL_INDEX.update(RACK_INDEX.items())
PHASES = {Phase.STAKE: 0, Phase.ASK: 1, Phase.CALL: 2, Phase.REFRESH: 3}
WITHIN = [
    [racks_where(lambda rack: rack.count(kind) <= count) for count in range(5)]  # noqa: B023
    for kind in KINDS
]
"""``WITHIN[kind][count]``: the racks that hold no more than so many tiles of a kind."""

_KINDS_OF = [[KINDS.index(tile) for tile in rack] for rack in RACKS]
_COUNTS = [bytes(rack.count(kind) for kind in KINDS) for rack in RACKS]
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Observer:
    def __init__(self, at: Observed, rules: Rules, players: int, seat: int) -> None:
        self._at, self._rules, self._players, self._seat = at, rules, players, seat
        self._array = bytearray(at.odds)
        self._array[at.deck : at.scores] = bytes([1]) * len(rules.cards)
        self._racks: list[Rack | None] = [None] * rules.racks(players)
        self._place = [
            (rack - seat) % players if rack < players else rack for rack in range(len(self._racks))
        ]
        self._unseen = list(SUPPLY.values())
        self._fits, self._written_fits = ALL_RACKS, 0
        self._seen = self._cards = 0
        self._answered: Answered | None = None
        self._answer = 0
        self._history = at.opening < at.odds
        """Whether the log is kept. It is full after `CARD_LIMIT` cards, which only people can go past."""
        self._point = 0
        """Where the last point is noted."""

    def see(self, view: View) -> bytearray:
        for event in view.events[self._seen :]:
            if type(event) is Dealt:
                self._note_deal(event)
            elif type(event) is Called:
                self._note_call(event)
            elif type(event) is Answered:
                self._note_answer(event)
            elif type(event) is Shuffled:
                self._note_shuffle()
            elif type(event) is Drew:
                self._note_card(event.card)
            elif type(event) is Staked:
                self._note_stake(event)
        self._seen = len(view.events)
        if self._fits != self._written_fits:
            self._written_fits = self._fits
            digits = format(self._fits, f"0{len(RACKS)}b")[::-1]
            self._array[self._at.fits : self._at.deck] = digits.encode().translate(_DIGITS)
        self._write_moment(view)
        return self._array

    def _note_deal(self, deal: Dealt) -> None:
        at, array, unseen, place = self._at, self._array, self._unseen, self._place[deal.rack]
        old, self._racks[deal.rack] = self._racks[deal.rack], deal.tiles
        if old:
            for kind in _KINDS_OF[RACK_INDEX[old]]:
                array[at.out + kind] += 1
        if deal.tiles is None:
            array[at.lost] += self._cards > 0 and not old
            fits = ALL_RACKS
            for within, count in zip(WITHIN, unseen):  # noqa: B905
                fits &= within[count]
            self._fits = fits
            return
        rack = RACK_INDEX[deal.tiles]
        start = at.racks + (place - 1) * len(KINDS)
        array[start : start + len(KINDS)] = _COUNTS[rack]
        for kind in _KINDS_OF[rack]:
            unseen[kind] -= 1
            self._fits &= WITHIN[kind][unseen[kind]]
        if not self._history:
            return
        if not old:
            array[at.opening + place - 1] = rack + 1
        elif deal.dummy:
            array[self._point + DUMMY], array[self._point + DUMMY_GOT] = place, rack + 1
        else:
            array[at.dealt + (place - 1) * CARD_LIMIT + self._cards - 1] = rack + 1

    def _note_call(self, call: Called) -> None:
        at, array, place = self._at, self._array, self._place[call.seat]
        if not place:
            self._fits &= allowed_by(call, self._racks, self._seat, self._rules)
        if self._history:
            array[at.calls + place * CARD_LIMIT + self._cards - 1] = CALL_INDEX[call.call.code] + 1
        if call.tiles is None:
            return
        rack = RACK_INDEX[call.tiles]
        if not place:
            self._racks[call.seat] = call.tiles
            for kind in _KINDS_OF[rack]:
                self._unseen[kind] -= 1
        if self._history:
            self._point = at.points + (place * self._rules.target + array[at.scores + place]) * NOTED
            array[self._point + WON_ON], array[self._point + WON_WITH] = self._cards, rack + 1
        array[at.scores + place] += 1

    def _note_shuffle(self) -> None:
        at, array = self._at, self._array
        array[at.out : at.fits] = bytes(at.fits - at.out)
        self._unseen = unseen = list(SUPPLY.values())
        for rack in self._racks:
            if rack:
                for kind in _KINDS_OF[RACK_INDEX[rack]]:
                    unseen[kind] -= 1

    def _note_card(self, number: int) -> None:
        at, array = self._at, self._array
        self._cards += 1
        self._answered = None
        self._history &= self._cards <= CARD_LIMIT
        array[at.deck + number - 1] = 0
        if not self._cards % (at.scores - at.deck):
            array[at.deck : at.scores] = bytes([1]) * (at.scores - at.deck)
        if self._history:
            array[at.cards + self._cards - 1] = number

    def _note_answer(self, answer: Answered) -> None:
        at, array, rules = self._at, self._array, self._rules
        if rules.answerer == "reader":
            self._note_card(answer.card)
        self._answered, self._answer = answer, card(answer.card, rules).answers.index(answer.answer)
        self._fits &= allowed_by(answer, self._racks, self._seat, rules)
        if self._history:
            array[at.answers + self._cards - 1] = self._answer + 1
            if rules.answerer == "chosen":
                array[at.answerers + self._cards - 1] = self._place[answer.answerer] + 1

    def _note_stake(self, stake: Staked) -> None:
        self._fits &= allowed_by(stake, self._racks, self._seat, self._rules)
        if self._history and self._cards < CARD_LIMIT:
            start = self._at.stakes + self._cards
            self._array[start], self._array[start + CARD_LIMIT] = stake.number, stake.right

    def _write_moment(self, view: View) -> None:
        at, array, place = self._at, self._array, self._place
        array[at.reader : at.opening] = bytes(at.opening - at.reader)
        array[at.first + place[view.first]] = array[at.reader + place[view.reader]] = 1
        array[at.pile], array[at.cards_read] = view.pile, min(view.cards_read, CARD_LIMIT)
        if view.waiting:
            array[at.phase + PHASES[view.phase]] = 1
        if view.card:
            array[at.card + view.card - 1] = 1
            if self._answered:
                array[at.answer + self._answer] = 1
                if at.answerer < at.sealed:
                    array[at.answerer + place[self._answered.answerer]] = 1
        for seal in view.pending:
            array[at.sealed + place[seal.seat]] = 1  # type: ignore[union-attr]
            if choice := seal.choice:  # type: ignore[union-attr]
                action = CALL_INDEX[choice.code] if type(choice) is Call else calls_under(self._rules)
                array[at.own_seal] = action + 1
        if self._rules.tokens:
            for seat, staked in enumerate(view.staked):
                array[at.tokens + place[seat]] = view.tokens[seat]
                array[at.marks + place[seat]] = min(view.marks[seat] - lowest_mark(self._rules), CARD_LIMIT)
                for number in staked:
                    array[at.staked + place[seat] * len(NUMBERS) + number - 1] = 1
