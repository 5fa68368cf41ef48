"""The CPU time and memory of the costliest inputs that are known, within the limits.

Each runs in a new process. Its time starts once the kernels that it needs are loaded, and its memory is the peak of
that whole process. ``--search N`` instead tries N random set-up positions and N seeds of each kind of puzzle, and
prints the costliest.
"""

import argparse
import io
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from benchmarks import costly
from tilesleuth import RecordError, TilesleuthError, read_record, read_records
from tilesleuth.code777.solver import odds as code777_odds
from tilesleuth.core.event_limits import RECORD_LIMIT
from tilesleuth.core.lines import MAX_BYTES
from tilesleuth.core.protocol import answer_requests
from tilesleuth.games import GAMES, GameView
from tilesleuth.server.settings import MAX_STUDY
from tilesleuth.server.study.answers import companion_answer, guide_answer, puzzle_answer, review_answer
from tilesleuth.server.study.board_answers import chances_answer, play_on_answer
from tilesleuth.server.study.board_wire import ChancesRequest, PlayOnRequest
from tilesleuth.server.study.wire import CompanionRequest, GuideRequest, ReviewRequest
from tilesleuth.server.tables.game_json import frames
from tilesleuth.server.tables.table import MOST_EVENTS
from tilesleuth.server.tables.wire import Frames
from tilesleuth.study import guide
from tilesleuth.study.coach import advice
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.puzzles.puzzle import GRADES
from tilesleuth.study.review import REVIEW_LIMIT

FAULTS = Path(__file__).parents[1] / "tests" / "cases" / "faults"
Work = Callable[[], object]


def in_one_request(record: str) -> str:
    """As many of a record's lines as a study route takes."""
    size, lines = 100, []
    for line in record.splitlines(keepends=True):
        if (size := size + len(line) + 1) < MAX_STUDY:
            lines.append(line)
    return "".join(lines)


def why(record: str) -> Work:
    def work() -> object:
        view = read_record(record).view()
        return GAMES[view.rules.GAME].odds_json(view, True)

    return work


def companion(record: str, *taps: str) -> Work:
    return partial(companion_answer, CompanionRequest(record=in_one_request(record), taps=list(taps)))


def review(record: str) -> Work:
    return partial(review_answer, ReviewRequest(record=record))


def chances(record: str) -> Work:
    return partial(chances_answer, ChancesRequest(record=record))


def play_on(record: str) -> Work:
    return partial(play_on_answer, PlayOnRequest(record=record, seed=1, difficulty="hard"))


def coach(record: str) -> Work:
    """Odds, reasons and a hint, by a process that has not seen the game before."""
    return partial(advice, last_choice(record), with_hint=True)


def last_choice(record: str) -> GameView:
    lines = record.splitlines(keepends=True)
    while not (view := read_record("".join(lines)).view()).legal_moves:
        lines.pop()
    return view


def replay(record: str) -> Work:
    """Every position of a finished game, as the JSON that is sent."""
    return lambda: TypeAdapter(Frames).dump_json(frames(read_record(record), 0))


def puzzle(game: str, grade: str, seed: int) -> Work:
    return lambda: puzzle_answer(make_puzzle(game, grade, seed))


def guided(game: str) -> Work:
    """The last step, which has the longest record."""
    taps: list[str] = []
    while accepted := guide.follow(game, taps).step.taps:
        taps.append(accepted[0])
    return partial(guide_answer, GuideRequest(game=game, taps=taps))


def bot(record: str) -> Work:
    view = last_choice(record)
    request = json.dumps({"seat": "P1", "record": view.record(), "legal": list(map(str, view.legal_moves))})
    master = GAMES[view.rules.GAME].bot("master", 0)
    return partial(answer_requests, io.BytesIO(request.encode()), io.StringIO(), GAMES, master.choose)


def check(text: str) -> Work:
    return lambda: sum(1 for _ in read_records(text))


def refused(text: str) -> Work:
    def work() -> None:
        with suppress(RecordError):
            next(read_records(text))
            sys.exit("the record was not refused")

    return work


SPECTATOR = costly.set_up(costly.hidden("WBWB", "BBBWB", "WWBBWBWWBWW", "BWWBBW"), "spectator")
DRAWING = costly.set_up(["W5", *costly.hidden("BWBWBWBW", "WBWBWBWB", "WBWBWBWB")], "P1", "P2")
LAST_TO_SET_UP = "game: davinci\nplayers: 4\nrules: tie=free opening_jokers=yes\nseat: P4\n" + "".join(
    f"P{number} holds {row}\n"
    for number, row in enumerate(costly.hidden("BWBWBWB", "WBWBWBWB", "WBWBWBWB"), 1)
)
SAMPLED = "game: davinci\nplayers: 2\nrules: coda\nseat: P1\nP1 holds B1 W3 B5 W9 W10 B11\nP2 holds B? W? B? W? B? W?\n"
SMALLEST = "game: davinci\nplayers: 2\nseat: P1\nP1 holds B1\nP2 holds B?\n"

COSTLIEST: dict[str, Callable[[], Work]] = {
    "companion, 25 hidden tiles": lambda: companion((FAULTS / "costly-reasons.tiles").read_text()),
    "companion, a tile to place among 24 hidden ones": lambda: companion(DRAWING, "dv:B?"),
    "companion, one's own row after 23 hidden tiles": lambda: companion(LAST_TO_SET_UP),
    "companion, 3,000 earlier misses and a contradiction": lambda: companion(costly.earlier_misses(3000)),
    "companion, many-wrong-calls.tiles": lambda: companion((FAULTS / "many-wrong-calls.tiles").read_text()),
    "companion, 64 KB of wrong calls, and a tap": lambda: companion(
        costly.wrong_calls(4162), "caller:0", "word:wrong", *["number:6"] * 3
    ),
    "board, chances among 24 hidden tiles": lambda: chances(DRAWING),
    "board, chances with a sampled range": lambda: chances(SAMPLED),
    "board, chances after 600 events of one's own wrong calls": lambda: chances(costly.wrong_calls(600)),
    "board, playing on from 24 hidden tiles": lambda: play_on(DRAWING),
    "guide, Da Vinci Code": lambda: guided("davinci"),
    "guide, Code 777": lambda: guided("code777"),
    "puzzle, the costliest seed found": lambda: puzzle("davinci", "hard", 57),
    "coach, 10,000 events of passing": lambda: coach(costly.at_a_table(MOST_EVENTS, 5, [])),
    "coach, 10,000 events of others' wrong calls": lambda: coach(
        costly.at_a_table(MOST_EVENTS, 5, [1, 2, 3, 4])
    ),
    "coach, 10,000 events of one's own wrong calls": lambda: coach(costly.at_a_table(MOST_EVENTS, 2, [0])),
    "replay, 10,000 events of passing": lambda: replay(costly.at_a_table(MOST_EVENTS, 5, [])),
    "replay, 10,000 events of others' wrong calls": lambda: replay(
        costly.at_a_table(MOST_EVENTS, 5, [1, 2, 3, 4])
    ),
    "review, 2,000 events of one's own wrong calls": lambda: review(costly.wrong_calls(REVIEW_LIMIT.most)),
    "review, 2,000 events of others' wrong calls": lambda: review(
        costly.at_a_table(REVIEW_LIMIT.most, 5, [1, 2, 3, 4])
    ),
    "review, a game from 24 hidden tiles": lambda: review(costly.played_set_up()),
    "review, 1 MB of stand-in lines": lambda: review(costly.handovers(MAX_BYTES)),
    "odds --why, 26 hidden tiles": lambda: why(SPECTATOR),
    "check, 15,000 events of wrong calls": lambda: check(costly.wrong_calls(RECORD_LIMIT.most)),
    "check, 1 MB of stand-in lines": lambda: check(costly.handovers(MAX_BYTES)),
    "check, 1 MB of one-letter lines": lambda: refused(SMALLEST + "a\n" * (MAX_BYTES // 2 - 50)),
    "check, 1 MB of the smallest records": lambda: check(SMALLEST * (MAX_BYTES // len(SMALLEST))),
    "bot, 15,000 events of others' wrong calls": lambda: bot(
        costly.at_a_table(RECORD_LIMIT.most, 5, [1, 2, 3, 4])
    ),
    "bot, 25 hidden tiles": lambda: bot((FAULTS / "costly-reasons.tiles").read_text()),
}


def seconds(work: Work) -> float:
    code777_odds._recent.clear()
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(name: str) -> None:
    work = COSTLIEST[name]()
    for kind in GAMES.values():
        kind.warm_up("master")
        kind.analyse(kind.game(seed=0).view(0), effort=1)
    spent = seconds(work)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{name}: {spent:.1f} s, {peak / 1e6:.0f} MB", flush=True)


def print_costliest(inputs: Iterable[tuple[str, Work]]) -> None:
    costs = {}
    for name, work in inputs:
        with suppress(TilesleuthError):
            costs[name] = seconds(work)
    for name in sorted(costs, key=costs.__getitem__)[-3:]:
        print(f"{costs[name]:.2f} s for {name}", flush=True)


def search(count: int) -> None:
    for kind in GAMES.values():
        kind.warm_up("master")
    rng = random.Random(0)
    records = [costly.random_set_up(rng) for _ in range(count)]
    print_costliest((f"odds with reasons\n{record}", why(record)) for record in records)
    puzzles = [(game, grade, seed) for game in GAMES for grade in GRADES for seed in range(count)]
    print_costliest((f"the puzzle {arguments}", puzzle(*arguments)) for arguments in puzzles)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "words", nargs="?", default="", help="run only the inputs whose names have these words"
    )
    parser.add_argument("--search", type=int, metavar="N")
    options = parser.parse_args()
    if options.search:
        search(options.search)
    elif options.words in COSTLIEST:
        measure(options.words)
    else:
        for name in COSTLIEST:
            if options.words in name:
                subprocess.run([sys.executable, "-m", "benchmarks.costliest", name], check=False)
