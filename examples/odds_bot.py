"""A Da Vinci Code bot as a Python class. It makes the likeliest guess, and stops if that is a long shot.

tilesleuth arena davinci py:examples.odds_bot:Careful baseline
"""

import random

from tilesleuth import davinci


class Careful:
    def choose(self, view: davinci.View) -> davinci.Move:
        guesses = [move for move in view.legal_moves if isinstance(move, davinci.Guess)]
        if not guesses:
            return random.choice(view.legal_moves)
        odds = davinci.odds(view)
        chances = {guess: odds[guess.target, guess.index].get(guess.value, 0) for guess in guesses}
        best = max(guesses, key=chances.__getitem__)
        return davinci.Stop() if chances[best] < 0.3 and davinci.Stop() in view.legal_moves else best
