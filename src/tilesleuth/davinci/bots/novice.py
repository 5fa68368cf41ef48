"""A beginner at Da Vinci Code."""

from tilesleuth.core.bots import SeededBot
from tilesleuth.davinci.moves import Guess, Move, Stop
from tilesleuth.davinci.order import places
from tilesleuth.davinci.tiles import JOKER, Tile
from tilesleuth.davinci.view import Phase, View

RECALL = 0.7
"""The chance of remembering each earlier miss."""
THINKS_OF_JOKER = 0.2
"""The chance of considering the joker for a tile that could also be a number."""
GOES_ON = 0.4
"""The chance of going on after a hit, when no tile looks certain."""


class Novice(SeededBot[View, Move]):
    """Keeps to the order of the row and the tiles in sight, but does not count, and forgets misses."""

    def decide(self, view: View) -> Move:
        if view.phase is not Phase.GUESS:
            return self.any_move(view)
        known = view.known_tiles()
        options = [self._guesses(view, known, owner, index) for owner, index, _ in view.unknown()]
        options = [guesses for guesses in options if guesses]
        if not options:
            return self.any_move(view)
        easiest = min(options, key=lambda guesses: len(guesses) + 2 * self.rng.random())
        if len(easiest) > 1 and Stop() in view.legal_moves[-1:] and self.rng.random() > GOES_ON:
            return Stop()
        return self.rng.choice(easiest)

    def _guesses(self, view: View, known: set[Tile], owner: int, index: int) -> list[Guess]:
        """The guesses at one tile that look possible to a beginner."""
        row = view.rows[owner]
        slot, others = row[index], row[:index] + row[index + 1 :]
        recalled = [value for value in slot.misses if self.rng.random() < RECALL]
        values = [
            value
            for value in (view.rules.values if slot.turn else view.rules.opening_values)
            if (tile := Tile(slot.colour, value)) not in known
            and value not in recalled
            and index in places(others, tile, view.rules)
        ]
        if len(values) > 1 and JOKER in values and self.rng.random() > THINKS_OF_JOKER:
            values.remove(JOKER)
        return [Guess(owner, index, value) for value in values]
