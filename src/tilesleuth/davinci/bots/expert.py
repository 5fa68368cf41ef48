"""Rules of thumb for Da Vinci Code, on top of the exact odds."""

from collections.abc import Sequence

from tilesleuth.core.bots import ShortlistBot, best_of
from tilesleuth.davinci.engine.tells import balanced_takes, guess_bias, onlooker_odds
from tilesleuth.davinci.moves import Draw, Guess, Move, Reveal
from tilesleuth.davinci.solver.odds import constraints_of
from tilesleuth.davinci.view import Phase, View

BLUFF_WEIGHT = 0.1
"""How likely a guesser is to name a tile that they hold, relative to one that they do not."""


class Expert(ShortlistBot[View, Move]):
    """Follows one rule of thumb in each phase. It places at random, and never stops or bluffs."""

    def shortlist(self, view: View) -> Sequence[Move]:
        match view.phase:
            case Phase.GUESS:
                return self._guess(view)
            case Phase.REVEAL:
                return self._reveal(view)
            case Phase.DRAW if len(view.legal_moves) > 1:
                return self._draw(view)
            case Phase.TAKE:
                return balanced_takes(view)
        return view.legal_moves

    def _guess(self, view: View) -> Sequence[Move]:
        """Make the likeliest guess, given that guessers seldom hold what they name."""
        constraints = constraints_of(view)
        totals = constraints.count(guess_bias(view, constraints, BLUFF_WEIGHT))
        chances = (totals / totals[0].sum()).tolist()
        guesses = {
            (owner, index, value): chance
            for number, owner, index, _ in constraints.unknown
            for value, chance in enumerate(chances[number])
            if chance
        }
        return [Guess(*guess) for guess in best_of(guesses)]

    def _reveal(self, view: View) -> Sequence[Move]:
        """Reveal the tile that an onlooker is closest to knowing."""
        return [Reveal(index) for index in best_of(onlooker_odds(view))]

    def _draw(self, view: View) -> Sequence[Move]:
        """Draw the colour of which opponents hide most, since that tells most about them."""
        hidden: list[int | None] = [slot.colour for _, _, slot in view.unknown()]
        return best_of(
            {move: hidden.count(move.colour) for move in view.legal_moves if isinstance(move, Draw)}
        )
