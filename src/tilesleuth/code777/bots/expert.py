"""Rules of thumb for Code 777, on top of the exact odds."""

from collections.abc import Iterable, Sequence
from math import log2

from tilesleuth.code777.cards import card
from tilesleuth.code777.events import Answered
from tilesleuth.code777.moves import PASS, Ask, Call, Move, Stake
from tilesleuth.code777.solver.clues import holding, members, outcomes, rack_start
from tilesleuth.code777.solver.odds import call_odds, odds
from tilesleuth.code777.tiles import NUMBERS, Rack
from tilesleuth.code777.view import View
from tilesleuth.core.bots import ShortlistBot, best_of

RISK = 0.45
"""A code is called from this probability on. A wrong call costs only what had been learned."""
PATIENCE = 30
"""After this many cards on one rack, the deck has little more to say about it."""


class Expert(ShortlistBot[View, Move]):
    """Calls at a fixed risk, and stakes and asks for the most information."""

    def shortlist(self, view: View) -> Sequence[Move]:
        match view.legal_moves[0]:
            case Call():
                return self._call(view)
            case Stake():
                return self._stake(view)
            case Ask():
                return self._ask(view)
        return view.legal_moves

    def _call(self, view: View) -> Sequence[Move]:
        chances = call_odds(view)
        waited = sum(type(event) is Answered for event in view.events[rack_start(view) :])
        needed = RISK * min(1, 2 - waited / PATIENCE)
        return [Call(code) if chances[code] >= needed else PASS for code in best_of(chances)]

    def _stake(self, view: View) -> Sequence[Move]:
        worth: dict[Move, float] = {PASS: 0.05}
        worth.update(stake_worths(view).items())
        return best_of(worth)

    def _ask(self, view: View) -> Sequence[Move]:
        """Ask the seat whose answer is expected to tell most."""
        assert view.card is not None
        racks, question, seat = odds(view).racks, card(view.card, view.rules), view.reader
        worth = {}
        for move in view.legal_moves:
            if isinstance(move, Ask):
                answers = outcomes(question, view.racks, seat, seat, move.seat).values()
                worth[move] = _entropy(_chance(racks, group) for group in answers)
        return best_of(worth)


def stake_worths(view: View) -> dict[Stake, float]:
    """The worth of each stake that is open to a seat: the bits that it tells, and a little for the chance of a mark."""
    assert isinstance(view.seat, int)
    racks = odds(view).racks
    right = {
        number: _chance(racks, holding(number)) for number in NUMBERS if number not in view.staked[view.seat]
    }
    return {Stake(number): _entropy([chance, 1 - chance]) + 0.2 * chance for number, chance in right.items()}


def _chance(odds: dict[Rack, float], racks: int) -> float:
    """The probability of a set of racks."""
    return sum(odds.get(rack, 0.0) for rack in members(racks))


def _entropy(chances: Iterable[float]) -> float:
    return -sum(chance * log2(chance) for chance in chances if chance > 0)
