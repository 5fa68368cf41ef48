"""The share of games that one expert wins against copies of baseline, with each deal played from every seat."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tilesleuth.games import GAMES

GAMES_EACH = 6000
FIRST_SEED = 1_000_000  # tuning used lower ones
MATCHES = [
    ("davinci", "standard", 2),
    ("davinci", "standard", 3),
    ("davinci", "standard", 4),
    ("davinci", "coda", 2),
    ("code777", "standard", 4),
]


def wins(name: str, rules: str, players: int, seed: int) -> int:
    kind, won = GAMES[name], 0
    for expert in range(players):
        game = kind.game(players, rules, seed)
        bots = [
            kind.bot("expert" if seat == expert else "baseline", seed * 10 + seat) for seat in range(players)
        ]
        while not game.over:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        won += game.winner == expert
    return won


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for name, rules, players in MATCHES:
            seeds = range(FIRST_SEED, FIRST_SEED + GAMES_EACH // players)
            won = sum(pool.map(partial(wins, name, rules, players), seeds, chunksize=50))
            print(f"{name} {rules}, {players} players: {won / GAMES_EACH:.1%} of {GAMES_EACH:,} games")
