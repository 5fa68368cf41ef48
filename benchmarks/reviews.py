"""How a review judges ``master``'s own moves, the coach's hints and planted blunders, and how long it takes.

In each game ``master`` plays against itself, and one seat is reviewed. At some of that seat's decisions, the hint and a
random move are judged as well. The random move counts as a blunder if an analysis with other samples puts it 10 points
or more behind the best move. Every tenth game is also played by ``novice``, whose reviews take longest.
"""

import argparse
import random
import time
from collections import Counter
from statistics import fmean

from tilesleuth import Record, read_record
from tilesleuth.games import GAMES
from tilesleuth.study.coach import advice
from tilesleuth.study.review import choices, effort_for, review
from tilesleuth.study.review.judging import judge

SEED = 6_000_000  # tuning used no seed from here on
SETUPS = {"davinci": [("standard", 2), ("standard", 3)], "code777": [("standard", 4), ("quick", 2)]}
PLANTED, BLUNDER = 2, 0.1


def played(name: str, level: str, seed: int) -> Record:
    rules, players = SETUPS[name][seed % 2]
    game, bot = GAMES[name].game(players, rules, seed), GAMES[name].bot(level, seed)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    return read_record(game.record())


def timed_review(record: Record, seconds: list[float]) -> list[bool]:
    """Whether each decision of the first seat is faulted."""
    start = time.process_time()
    decisions = review(record, 0)["decisions"]
    seconds.append(time.process_time() - start)
    return [decision["verdict"] not in ("fine", "bluff") for decision in decisions]


def plant(record: Record, rng: random.Random, counts: Counter[str]) -> None:
    made, analyse = choices(record, 0), GAMES[record.game].analyse
    telling = [index for index, choice in enumerate(made) if choice.view.phase in ("guess", "reveal", "call")]
    for index in rng.sample(telling, min(PLANTED, len(telling))):
        choice, effort = made[index], effort_for(made, index)
        view, hint = choice.view, advice(choice.view, True)["hint"]["move"]
        (hinted,) = (move for move in view.legal_moves if str(move) == hint)
        counts.update(hints=1, faulted_hints=judge(choice._replace(move=hinted), effort).is_fault)
        move, best = rng.choice(view.legal_moves), analyse(view, effort=30, seed=7).moves[0].move
        wins = {value.move: value.win for value in analyse(view, [best, move], effort=70, seed=8).moves}
        if wins[best] - wins[move] >= BLUNDER:
            counts.update(blunders=1, faulted_blunders=judge(choice._replace(move=move), effort).is_fault)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reviews", description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="of each game")
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    print(
        "| Game | `master`'s moves faulted | Hints faulted | Blunders faulted | Seconds, `master` | `novice` |"
    )
    print("|---" * 6 + "|")
    for name in GAMES:
        review(played(name, "master", 0), 0, effort=1)
        rng, counts, quick, slow = random.Random(options.seed), Counter(), [], []
        for number in range(options.games):
            faults = timed_review(record := played(name, "master", options.seed + number), quick)
            counts.update(moves=len(faults), faulted_moves=sum(faults))
            plant(record, rng, counts)
            if number % 10 == 0:
                timed_review(played(name, "novice", options.seed + number // 10), slow)
        shares = [
            f"{counts[f'faulted_{what}']} of {counts[what]:,}" for what in ("moves", "hints", "blunders")
        ]
        times = [f"{fmean(each):.1f}, at most {max(each):.1f}" for each in (quick, slow)]
        print(f"| {' | '.join([GAMES[name].title, *shares, *times])} |", flush=True)


if __name__ == "__main__":
    main()
