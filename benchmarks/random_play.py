"""Decisions a second in random play through the public API, beside OpenSpiel's Python block dominoes."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from types import ModuleType

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401 (registers the game)

from tilesleuth import code777, davinci

ROUNDS = 7
SECONDS = 0.5

rng = random.Random(1)
DOMINOES = pyspiel.load_game("python_block_dominoes")


def dominoes() -> int:
    state, decisions = DOMINOES.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])  # its outcomes are equally likely
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions


def by_legal_moves(module: ModuleType, players: int) -> int:
    game, decisions = module.Game(players, seed=rng.getrandbits(32)), 0
    while not game.over:
        game.play(rng.choice(game.legal_moves()))
        decisions += 1
    return decisions


def by_bot(module: ModuleType, players: int) -> int:
    game, decisions = module.Game(players, seed=rng.getrandbits(32)), 0
    bot = module.bot("random", seed=rng.getrandbits(32))
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
        decisions += 1
    return decisions


def rate(play_one_game: Callable[[], int]) -> float:
    decisions, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        decisions += play_one_game()
    return decisions / elapsed


def main() -> None:
    peer = "OpenSpiel python_block_dominoes"
    subjects: dict[str, Callable[[], int]] = {peer: dominoes}
    for module in davinci, code777:
        for players in 2, 4:
            name = f"{module.Rules.TITLE}, {players} players"
            subjects[f"{name}, legal moves"] = partial(by_legal_moves, module, players)
            subjects[f"{name}, a view for a bot"] = partial(by_bot, module, players)
    rounds = [{name: rate(subject) for name, subject in subjects.items()} for _ in range(ROUNDS)]
    for name in subjects:
        speed = statistics.median(rates[name] for rates in rounds)
        ratio = statistics.median(rates[name] / rates[peer] for rates in rounds)
        print(f"{name:46}{speed:10,.0f} a second {ratio:6.1f}x")


if __name__ == "__main__":
    main()
