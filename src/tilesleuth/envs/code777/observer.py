"""One seat's observation of a game of Code 777."""

from functools import cache, reduce
from operator import and_, itemgetter
from typing import NamedTuple

from tilesleuth.code777.cards import card
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Sealed, Shuffled, Staked
from tilesleuth.code777.moves import Call
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.solver.belief import KINDS, RACK_INDEX
from tilesleuth.code777.solver.clues import ALL_RACKS, allowed_by, outcomes, racks_where
from tilesleuth.code777.tiles import CODES, NUMBERS, RACKS, SUPPLY, Code, Rack
from tilesleuth.code777.view import Phase, View
from tilesleuth.envs.code777.blocks import (
    DUMMY,
    DUMMY_GOT,
    NOTED,
    WON_ON,
    WON_WITH,
    Observed,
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


class _Known(NamedTuple):
    number: int
    """The rack's place in `RACKS`, from 1."""
    counts: bytes
    """How many tiles of each kind it has."""
    packed: int
    """The same bytes as one number, so that racks can be added and taken away."""


def _known(number: int, tiles: Rack) -> _Known:
    counts = bytes(map(tiles.count, KINDS))
    return _Known(number, counts, int.from_bytes(counts))


_KNOWN = {rack: _known(number, rack) for number, rack in enumerate(RACKS, 1)}
_SUPPLY = int.from_bytes(bytes(SUPPLY.values()))
_KINDS = len(KINDS)
_BITS = [bytes(byte >> bit & 1 for bit in range(8)) for byte in range(256)]


@cache
def _within(first: int, counts: bytes) -> int:
    """The racks, as a set of bits, that hold at most ``counts`` of the kinds of tile from index ``first`` on.

    It is called for half of the kinds at a time, which keeps the cache small enough to hold every argument.
    """
    return reduce(and_, [WITHIN[kind][count] for kind, count in enumerate(counts, first)])


class Observer:
    def __init__(self, at: Observed, rules: Rules, players: int, seat: int) -> None:
        self._at, self._rules, self._players, self._seat = at, rules, players, seat
        self._array = bytearray(at.odds)
        self._array[at.deck : at.scores] = bytes([1]) * len(rules.cards)
        self._racks: list[Rack | None] = [None] * rules.racks(players)
        self._place = [
            (rack - seat) % players if rack < players else rack for rack in range(len(self._racks))
        ]
        self._held = [0] * len(self._racks)
        self._unseen, self._out, self._lost = _SUPPLY, 0, 0
        self._fits = ALL_RACKS
        self._seen = self._cards = 0
        self._answered: Answered | None = None
        self._answer = 0
        self._history = at.opening < at.odds
        """Whether the log is kept. It is full after `CARD_LIMIT` cards, which only people can go past."""
        self._point = 0
        """The offset in the observation of the entry for the latest point scored."""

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
        at, array = self._at, self._array
        self._fit_supply()
        array[at.out : at.fits] = (self._out << 8 | self._lost).to_bytes(_KINDS + 1)
        bits = b"".join(itemgetter(*self._fits.to_bytes(32, "little"))(_BITS))
        array[at.fits : at.deck] = bits[: len(RACKS)]
        self._write_moment(view)
        return array

    def _fit_supply(self) -> None:
        """Rule out the racks that cannot be made from the unseen tiles.

        Those only get fewer between shuffles, so it is enough to do this before a shuffle and before observing.
        """
        if not self._held[self._seat]:
            counts = self._unseen.to_bytes(_KINDS)
            self._fits &= _within(0, counts[:6]) & _within(6, counts[6:])

    def _note_deal(self, deal: Dealt) -> None:
        rack, tiles = deal.rack, deal.tiles
        old, self._racks[rack] = self._held[rack], tiles
        self._out += old
        if tiles is None:
            self._lost += self._cards > 0 and not old
            self._held[rack], self._fits = 0, ALL_RACKS
            return
        at, array, other = self._at, self._array, self._place[rack] - 1
        number, counts, packed = _KNOWN[tiles]
        self._held[rack] = packed
        self._unseen -= packed
        start = at.racks + other * _KINDS
        array[start : start + _KINDS] = counts
        if not self._history:
            return
        if not old:
            array[at.opening + other] = number
        elif deal.dummy:
            array[self._point + DUMMY], array[self._point + DUMMY_GOT] = other + 1, number
        else:
            array[at.dealt + other * CARD_LIMIT + self._cards - 1] = number

    def _note_call(self, call: Called) -> None:
        at, array, place = self._at, self._array, self._place[call.seat]
        if self._history:
            array[at.calls + place * CARD_LIMIT + self._cards - 1] = CALL_INDEX[call.call.code] + 1
        if call.tiles is None:
            return
        number, _, packed = _KNOWN[call.tiles]
        if not place:
            self._held[call.seat], self._fits = packed, 1 << number - 1
            self._unseen -= packed
        if self._history:
            self._point = at.points + (place * self._rules.target + array[at.scores + place]) * NOTED
            array[self._point + WON_ON], array[self._point + WON_WITH] = self._cards, number
        array[at.scores + place] += 1

    def _note_shuffle(self) -> None:
        self._fit_supply()
        self._unseen, self._out, self._lost = _SUPPLY - sum(self._held), 0, 0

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
        question = card(answer.card, rules)
        self._answered, self._answer = answer, question.answers.index(answer.answer)
        if split := outcomes(question, self._racks, self._seat, answer.seat, answer.answerer):
            self._fits &= split.get(answer.answer, 0)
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
            assert isinstance(seal, Sealed)
            array[at.sealed + place[seal.seat]] = 1
            if choice := seal.choice:
                action = CALL_INDEX[choice.code] if type(choice) is Call else len(self._rules.possible_calls)
                array[at.own_seal] = action + 1
        if self._rules.tokens:
            for seat, staked in enumerate(view.staked):
                array[at.tokens + place[seat]] = view.tokens[seat]
                array[at.marks + place[seat]] = min(view.marks[seat] - lowest_mark(self._rules), CARD_LIMIT)
                for number in staked:
                    array[at.staked + place[seat] * len(NUMBERS) + number - 1] = 1
