"""Find puzzles that ask for the best move, and add them to the end of a game's catalogue.

python -m training.move_puzzles GAME [--count N] [--seed S]

Positions come from games of ``master`` against itself, at most one from a game. The best move must also be the only
one that a review could never fault, so that a puzzle, a hint and a review agree.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice

from tilesleuth import read_record
from tilesleuth.core.events import Move
from tilesleuth.games import GAMES, GameView
from tilesleuth.study.adviser import CERTAIN, hit_chances, usual_moves
from tilesleuth.study.coach import explain_move
from tilesleuth.study.move_puzzles import JudgedMove, MovePuzzle, catalogue_path, is_clearly_worse

SETUPS = {
    "davinci": [("standard", 2), ("standard", 2), ("standard", 3)],
    "code777": [("standard", 4), ("standard", 3), ("standard", 2)],
}
PHASES = ("guess", "reveal", "call")
FEWEST_MOVES = 3
TEMPTING = 0.25
"""To hold back is worth a puzzle only if a guess or a call has this chance."""
LARGEST_SHARE = 0.3
"""Of the new puzzles, no more than this share have the same kind of answer."""
GLANCE, FIRST_LOOK, SECOND_LOOK = 8, 30, 200
"""The efforts for the usual moves, for all moves, and for those that are near the best."""
PROMISING_LEAD, MOST_NEAR = 0.08, 10


def judged(view: GameView, moves: Iterable[Move | str] | None, effort: int) -> list[JudgedMove]:
    """Each effort has samples of its own, so a move is not proved by the luck that made it a candidate."""
    found = GAMES[view.rules.GAME].analyse(view, moves, effort=effort, seed=effort)
    return [
        {"move": str(value.move), "win": round(value.win, 3), "margin": round(value.margin, 3)}
        for value in found.moves
    ]


def proof(view: GameView, move: Move) -> list[JudgedMove] | None:
    """All the legal moves, the best first, if this move is clearly the best."""
    first, *rest = judged(view, None, GLANCE)
    if not rest or first["move"] != str(move) or first["win"] - rest[0]["win"] < PROMISING_LEAD:
        return None
    moves = judged(view, view.legal_moves, FIRST_LOOK)
    near = [each for place, each in enumerate(moves) if place < 3 or not is_clearly_worse(each, moves[0])]
    if len(near) > MOST_NEAR:
        return None
    closer = judged(view, [each["move"] for each in near], SECOND_LOOK)
    best, *others = sorted([*closer, *(each for each in moves if each not in near)], key=lambda m: -m["win"])
    is_proved = best["move"] == str(move) and all(is_clearly_worse(other, best) for other in others)
    return [best, *others] if is_proved else None


def only_sound_move(view: GameView) -> Move | None:
    if view.phase not in PHASES or len(view.legal_moves) < FEWEST_MOVES:
        return None
    chances = hit_chances(view) if view.phase != "reveal" else {}
    move, *others = {*usual_moves(view), *(each for each in chances if chances[each] > CERTAIN)}
    is_obvious = str(move) in ("pass", "stop") and max(chances.values()) < TEMPTING
    return None if others or is_obvious else move


def records_of_a_game(name: str, seed: int) -> list[str]:
    """The mover's record before each move, in a random order."""
    rules, players = SETUPS[name][seed % len(SETUPS[name])]
    game, bot, records = GAMES[name].game(players, rules, seed), GAMES[name].bot("master", seed), []
    while not game.over:
        records.append(game.record(game.to_move))
        game.play(bot.choose(game.view(game.to_move)))
    return random.Random(seed).sample(records, len(records))


def find(name: str, first_seed: int, most_alike: float, known: set[str]) -> Iterator[MovePuzzle]:
    kinds: Counter[str] = Counter()
    for seed in count(first_seed):
        records = records_of_a_game(name, seed)
        for record in records if known.isdisjoint(records) else ():
            view = read_record(record).view()
            if not (move := only_sound_move(view)):
                continue
            best = explain_move(view, move)
            if kinds[best["why"]] < most_alike and (moves := proof(view, move)):
                kinds[best["why"]] += 1
                yield {"record": record, "best": best, "moves": moves}
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--count", type=int, default=30, help="how many puzzles to add")
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    arguments = parser.parse_args()
    with catalogue_path(arguments.game).open("a+", encoding="utf-8") as catalogue:
        catalogue.seek(0)
        known = {json.loads(line)["record"] for line in catalogue}
        found = find(arguments.game, arguments.seed, LARGEST_SHARE * arguments.count, known)
        for puzzle in islice(found, arguments.count):
            print(json.dumps(puzzle, separators=(",", ":")), file=catalogue, flush=True)
            best, rival, *_ = puzzle["moves"]
            print(
                f"{best['move']} ({puzzle['best']['why']}): {best['win']:.0%}, and the next {rival['win']:.0%}"
            )


if __name__ == "__main__":
    main()
