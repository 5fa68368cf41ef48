"""The yardstick for Da Vinci Code. Its play is fixed for good."""

from collections.abc import Sequence

from tilesleuth.core.bots import ShortlistBot, best_of
from tilesleuth.davinci.moves import Guess, Move, Reveal
from tilesleuth.davinci.solver.odds import odds
from tilesleuth.davinci.view import Phase, View


class Baseline(ShortlistBot[View, Move]):
    """The likeliest guess by neutral odds; never stops; reveals the drawn tile. All else is random."""

    def shortlist(self, view: View) -> Move | Sequence[Move]:
        if view.phase is Phase.GUESS:
            chances = {
                (tile.owner, tile.at, value): chance
                for tile in odds(view)
                if tile.at is not None
                for value, chance in tile.odds.items()
            }
            return [Guess(*guess) for guess in best_of(chances)]
        if view.phase is Phase.REVEAL:
            for index, slot in enumerate(view.rows[view.waiting[0]]):
                if slot.turn == view.turn and not slot.face_up:
                    return Reveal(index)
        return view.legal_moves
