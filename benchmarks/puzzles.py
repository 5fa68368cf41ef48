"""Confirm by plain enumeration that 200 puzzles of each game have exactly one answer, and time their making."""

import statistics
import time

from tests.study.checks import answers_by_enumeration
from tilesleuth.games import GAMES
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.puzzles.puzzle import GRADES

COUNT = 200

if __name__ == "__main__":
    for game in GAMES:
        make_puzzle(game, GRADES[0], -1)  # loads the solver
        times: dict[str, list[float]] = {grade: [] for grade in GRADES}
        unique = 0
        for seed in range(COUNT):
            grade, start = GRADES[seed % len(GRADES)], time.perf_counter()
            puzzle = make_puzzle(game, grade, seed)
            times[grade].append(time.perf_counter() - start)
            unique += answers_by_enumeration(puzzle.view) == {puzzle.answer()}
        speeds = "; ".join(f"{g} {statistics.mean(t):.2f} s, at most {max(t):.2f}" for g, t in times.items())
        print(f"{game}: {unique} of {COUNT} unique. {speeds}")
