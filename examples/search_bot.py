"""Two bots for Code 777. One calls by the odds, and one plays each choice out in sampled games.

tilesleuth arena code777 py:examples.search_bot:Searcher py:examples.search_bot:Bold --rules quick --games 20
"""

import random

from tilesleuth import code777


class Bold:
    """Calls its likeliest code at even odds."""

    def choose(self, view: code777.View) -> code777.Move:
        if view.phase is not code777.Phase.CALL:
            return random.choice(view.legal_moves)
        odds = code777.odds(view)
        chances = odds.racks if view.rules.name == "colours" else odds.codes
        best = max(chances, key=chances.__getitem__)
        return code777.Call(best) if chances[best] >= 0.5 else code777.Pass()


class Searcher(Bold):
    """Where `Bold` would call, it first tries both the call and a pass."""

    def choose(self, view: code777.View) -> code777.Move:
        move = super().choose(view)
        if not isinstance(move, code777.Call):
            return move
        seeds = [random.getrandbits(32) for _ in range(10)]
        return max(move, code777.Pass(), key=lambda move: sum(self.wins(view, move, seed) for seed in seeds))

    def wins(self, view: code777.View, move: code777.Move, seed: int) -> bool:
        game = code777.sample_game(view, seed)
        game.play(move, view.seat)
        while not game.over:
            game.play(super().choose(game.view(game.to_move)))
        return game.winner == view.seat
