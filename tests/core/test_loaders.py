"""A server trusts each game's ``loaders`` to say which work runs kernels, and to load all that it runs."""

import subprocess
import sys

import pytest

from tilesleuth.games import GAMES

PLAY = """
import sys
from tilesleuth import read_record
from tilesleuth.core.kind import ANALYSIS, ODDS
from tilesleuth.games import GAMES
from tilesleuth.study.coach import advice
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.review import review

kind = GAMES[sys.argv[1]]

def loaded():
    if "numba" not in sys.modules:
        return None
    from numba.extending import is_jitted
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("tilesleuth")]
    kernels = [value for module in modules for value in vars(module).values() if is_jitted(value)]
    return {(kernel, signature) for kernel in kernels for signature in kernel.signatures}

def use(need, rules):
    game, bot = kind.game(3, rules, 1), kind.bot(need if need in kind.bots else "novice", 0)
    for _ in range(60):
        if not game.over:
            view = game.view(game.to_move)
            game.play(bot.choose(view))
    if need == ANALYSIS:
        for each in {each.phase: each for each in read_record(game.record(0)).views(0)}.values():
            kind.analyse(each, effort=1)
        review(read_record(game.record(0)), 0, effort=1)
    if need in (ODDS, ANALYSIS):
        advice(view, need == ANALYSIS)
        make_puzzle(kind.name, "easy", 1)

for need in sorted(dict.fromkeys([ODDS, *kind.bots, *kind.loaders]), key=lambda need: len(kind.loaders.get(need, ()))):
    for load in kind.loaders.get(need, ()):
        load()
    before = loaded()
    for rules in kind.rules.PRESETS:
        use(need, rules)
    assert loaded() == before, need
"""


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_after_its_loaders_no_work_loads_another_kernel_or_says_anything(game):
    result = subprocess.run([sys.executable, "-c", PLAY, game], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
