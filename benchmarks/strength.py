"""The tables of docs/bots.md: the share of games that one bot wins against copies of another.

python -m benchmarks.strength [ideas | ismcts] [GAME]
"""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks import rivals
from tilesleuth.arena import Match, run
from tilesleuth.games import GAMES

SEED = 2026  # tuning used no arena seed
TWO_PLAYER_GAMES, OTHER_GAMES = 2000, 600

STRENGTH = [
    *[("davinci", "standard", players, "master", "baseline") for players in (3, 4)],
    *[("davinci", rules, 2, "master", "baseline") for rules in ("korean", "algo")],
    *[("davinci", "standard", 2, "master", rival) for rival in ("expert", "bluffer", "novice")],
    *[("code777", "standard", players, "master", "baseline") for players in (2, 4)],
    *[("code777", "standard", 4, "master", rival) for rival in ("expert", "novice", "liar")],
    ("code777", "quick", 2, "master", "liar"),
    *[("davinci", "standard", players, "expert", "baseline") for players in (2, 3, 4)],
    ("davinci", "coda", 2, "expert", "baseline"),
    ("code777", "standard", 4, "expert", "baseline"),
]
IDEAS = [("davinci", "standard", 2), ("code777", "quick", 2)]
ISMCTS = [
    *[("davinci", "standard", 2, "ismcts", rival) for rival in ("random", "baseline")],
    ("code777", "quick", 2, "ismcts", "baseline"),
]
ISMCTS_SIZE = {"davinci": 50, "code777": 20}  # it takes about a second a move


def ideas() -> list[tuple[str, str, int, str, str]]:
    return [
        (game, rules, players, bot, "expert")
        for game, rules, players in IDEAS
        for bot in GAMES[game].bots
        if bot.startswith("master, ")
    ]


def main() -> None:
    rivals.register()
    matches = ideas() if "ideas" in sys.argv else ISMCTS if "ismcts" in sys.argv else STRENGTH
    print("| Game | Players | Bot | Against | Wins | 95% interval |")
    print("|---" * 6 + "|")
    with ProcessPoolExecutor(None, multiprocessing.get_context("spawn"), rivals.register) as pool:
        for game, rules, players, bot, rival in matches:
            if set(sys.argv) & set(GAMES) - {game}:
                continue
            games = (
                ISMCTS_SIZE[game] if matches is ISMCTS else TWO_PLAYER_GAMES if players == 2 else OTHER_GAMES
            )
            match = Match(game, [bot, *[rival] * (players - 1)], games, SEED, rules=rules)
            found = run(match, executor=pool).bots[0]
            low, high = found.interval
            print(
                f"| {GAMES[game].title} `{rules}` | {players} | `{bot}` | `{rival}` | {found.share:.1%} "
                f"| {100 * low:.1f} to {100 * high:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
