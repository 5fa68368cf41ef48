"""The CPU time and memory of the dearest inputs that are known, within the limits.

``--search N`` instead tries N random Da Vinci Code set-up positions, and prints the dearest.
"""

import argparse
import random
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tilesleuth import TilesleuthError, read_record
from tilesleuth.code777.solver import odds as code777_odds
from tilesleuth.core.event_limits import RECORD_LIMIT
from tilesleuth.games import GAMES
from tilesleuth.server.study.answers import companion_answer, review_answer
from tilesleuth.server.study.wire import CompanionRequest, ReviewRequest
from tilesleuth.study.companion import NOTES_LIMIT
from tilesleuth.study.review import REVIEW_LIMIT

FAULTS = Path(__file__).parents[1] / "tests" / "cases" / "faults"


def set_up(rows: list[str], seat: str, first: str = "P1") -> str:
    header = f"game: davinci\nplayers: {len(rows)}\nrules: tie=free opening_jokers=yes\nfirst: {first}\nseat: {seat}\n"
    return header + "".join(f"P{number} holds {row}\n" for number, row in enumerate(rows, 1))


def hidden(colours: str) -> str:
    return " ".join(f"{colour}?" for colour in colours)


def wrong_calls(events: int) -> str:
    """Code 777 notes in which P1 calls wrongly again and again."""
    header, body = (FAULTS / "many-wrong-calls.tiles").read_text().split("\n\n")
    lines = body.splitlines()
    shuffles = [index for index, line in enumerate(lines) if line == "shuffle"]
    lines[shuffles[1] :] = lines[shuffles[0] : shuffles[1]] * events
    return "\n".join([header, *lines[:events], ""])


def why(record: str) -> None:
    view = read_record(record).view()
    GAMES[view.rules.GAME].odds_json(view, True)


def companion(record: str, *taps: str) -> None:
    companion_answer(CompanionRequest(record=record, taps=list(taps)))


def review(record: str) -> None:
    review_answer(ReviewRequest(record=record))


def dearest() -> dict[str, Callable[[], object]]:
    costly = (FAULTS / "costly-reasons.tiles").read_text()
    spectator = set_up([hidden(row) for row in ("WBWB", "BBBWB", "WWBBWBWWBWW", "BWWBBW")], "spectator")
    drawing = set_up(["W5", *(hidden(row) for row in ("BWBWBWBW", "WBWBWBWB", "WBWBWBWB"))], "P1", "P2")
    return {
        "odds --why, 26 hidden tiles": partial(why, spectator),
        "companion, 25 hidden tiles": partial(companion, costly),
        "companion, a tile to place among 24 hidden ones": partial(companion, drawing, "dv:B?"),
        "companion, wrong calls up to its limit": partial(companion, wrong_calls(NOTES_LIMIT.most)),
        "review, wrong calls up to its limit": partial(review, wrong_calls(REVIEW_LIMIT.most)),
        "check, wrong calls up to its limit": partial(read_record, wrong_calls(RECORD_LIMIT.most)),
    }


def seconds(work: Callable[[], object]) -> float:
    code777_odds._recent.clear()
    start = time.process_time()
    work()
    return time.process_time() - start


def megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    seconds(work)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def random_set_up(rng: random.Random) -> str:
    """Nearly all tiles are hidden, in rows of uneven lengths. No deal may fit."""
    colours, seat = rng.sample("BW" * 13, rng.randint(24, 26)), rng.choice(["P1", "spectator"])
    own = [f"{colours.pop()}{rng.randrange(12)}"] if seat == "P1" else []
    rows = [colours.pop() for _ in range(rng.choice([2, 3, 4, 4]) - len(own))]
    weights = [rng.choice([1, 1, 3]) for _ in rows]
    for colour in colours:
        rows[rng.choices(range(len(rows)), weights)[0]] += colour
    return set_up(own + [hidden(row) for row in rows], seat)


def search(count: int) -> None:
    rng, costs = random.Random(0), {}
    for record in (random_set_up(rng) for _ in range(count)):
        with suppress(TilesleuthError):
            costs[record] = seconds(partial(why, record))
    for record in sorted(costs, key=costs.__getitem__)[-3:]:
        print(f"{costs[record]:.1f} s for odds with reasons\n{record}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--search", type=int, metavar="N")
    parser.add_argument("--memory", action="store_true", help="also trace each input's memory, which is slow")
    options = parser.parse_args()
    for kind in GAMES.values():
        kind.warm_up("master")
    if options.search:
        search(options.search)
    else:
        for name, work in dearest().items():
            memory = f", {megabytes(work):.0f} MB" if options.memory else ""
            print(f"{name}: {seconds(work):.1f} s{memory}", flush=True)
