"""Da Vinci Code puzzles: name every hidden tile of a set-up position."""

import random
from dataclasses import replace

from tilesleuth.core.errors import NotationError
from tilesleuth.core.seats import label
from tilesleuth.core.text import listing, plural, words
from tilesleuth.davinci import Explanation, Guess, Held, Rules, Slot, Spot, Tile, View, odds
from tilesleuth.davinci.notation import parse_value
from tilesleuth.davinci.order import in_order
from tilesleuth.davinci.solver.budget import Budget
from tilesleuth.davinci.solver.explanation import explain_within
from tilesleuth.davinci.solver.reasons import spot_name
from tilesleuth.davinci.solver.walkthrough import lines_text, rows_text, walk_through
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import tile_name, value_text
from tilesleuth.davinci.wire.odds import spot_json, step_json
from tilesleuth.davinci.wire.walkthrough import line_json
from tilesleuth.study.puzzles.puzzle import GRADES, Puzzle, Stage
from tilesleuth.study.puzzles.wire import DaVinciStage

# The highest number, the rows' lengths (the solver's first), and the fewest tiles to name.
_SHAPES = {"easy": (7, (4, 5, 5), 4), "medium": (9, (4, 8, 7), 7), "hard": (11, (4, 7, 7, 6), 10)}
EASY_DEPTH, MEDIUM_DEPTH = 2, 5


def grade_of(explanation: Explanation) -> str:
    """Grade a position by its longest chain of dependent steps, and by the kinds of argument that it needs."""
    kinds = {step.reason.kind for step in explanation.steps}
    depth = max((step.depth for step in explanation.steps), default=0)
    if depth > MEDIUM_DEPTH or kinds & {"starves", "strands", "no_deal"}:
        return "hard"
    return "medium" if depth > EASY_DEPTH or kinds & {"shared", "only_place"} else "easy"


def _explain(view: View) -> Explanation:
    """Reasons to grade a position by. The search never gives up, since that would change the puzzle of a seed.

    It takes the first supposition that works. Which one that is changes neither the grade nor what can be explained.
    """
    return explain_within(view, Budget(0, is_strict=False))


def _solver_view(rules: Rules, rows: list[list[Slot]]) -> View:
    state = State(rules, len(rows), 0, 0)
    state.follow(Held(seat, tuple(row)) for seat, row in enumerate(rows))
    return state.view(0)


class DaVinciPuzzle(Puzzle[View]):
    @staticmethod
    def attempt(grade: str, rng: random.Random) -> View | None:
        """Start with the others' tiles face up, and hide each that leaves the answer unique and no harder."""
        highest, lengths, fewest = _SHAPES[grade]
        rules = Rules(jokers=False, numbers=(0, highest))
        tiles = rng.sample(rules.tiles, len(rules.tiles))
        rows = [
            [Slot(*tile, face_up=seat > 0) for tile in in_order([tiles.pop() for _ in range(length)], rules)]
            for seat, length in enumerate(lengths)
        ]
        spots = [(seat, index) for seat in range(1, len(rows)) for index in range(len(rows[seat]))]
        for seat, index in rng.sample(spots, len(spots)):
            shown = rows[seat][index]
            rows[seat][index] = shown._replace(face_up=False)
            view = _solver_view(rules, rows)
            unique = all(len(tile.odds) == 1 for tile in odds(view))
            if not unique or (
                grade != "hard" and GRADES.index(grade_of(_explain(view))) > GRADES.index(grade)
            ):
                rows[seat][index] = shown
        view = _solver_view(rules, rows)
        explanation = _explain(view)
        fair = not any(map(view.is_out, range(view.players))) and len(explanation.odds.tiles) >= fewest
        explained = all(step.reason.kind != "no_deal" for step in explanation.steps)
        return view if fair and explained and grade_of(explanation) == grade else None

    def task(self) -> str:
        count = len(list(self.view.unknown()))
        owners = listing(label(seat) for seat in range(1, self.view.players))
        return (
            f"Name the {count} hidden numbers, row by row ({owners}) and each row from left to right, "
            "with spaces between."
        )

    def situation(self) -> str:
        highest, (black, white) = self.view.rules.numbers[1], self.view.pool
        rest = "Every tile is in one of these rows: the pool is empty."
        if black or white:
            rest = f"The rest, {plural(black, 'black tile')} and {plural(white, 'white tile')}, lie unseen in the pool."
        rows = [
            f"{label(seat)}: {' '.join(str(slot.tile) for slot in row)}"
            for seat, row in enumerate(self.view.rows)
        ]
        rules = (
            f"A set has one black and one white tile of each number from 0 to {highest}. Each row below is sorted from "
            "low to high, and of two equal numbers the black one stands left. B7 is the black 7, W7 is the white 7, "
            "and B? and W? are a black and a white tile whose numbers are hidden."
        )
        return "\n".join([rules, "", *rows, "", rest])

    def answer(self) -> str:
        return " ".join(value_text(value) for tile in odds(self.view) for value in tile.odds)

    def read_answer(self, text: str) -> str:
        values, count = [parse_value(word) for word in words(text)], len(list(self.view.unknown()))
        if len(values) != count:
            raise NotationError(f"give {count} numbers, one for each hidden tile, not {len(values)}")
        return " ".join(map(value_text, values))

    def entries(self) -> list[str]:
        return [
            str(Guess(owner, at, value))
            for owner, at, _ in self.view.unknown()
            for value in self.view.rules.values
        ]

    def solution(self) -> list[Stage]:
        """Each stage finds the tile that takes the fewest steps, with the tiles of earlier stages face up.

        The stages share one budget. Once it runs low, their suppositions may not be the shortest.
        """
        view, stages, budget = self.view, list[Stage](), Budget(is_strict=False)
        while any(view.unknown()):
            explanation = explain_within(view, budget)
            chains = {Spot(*tile[:3]): explanation.chain(tile.owner, tile.at) for tile in explanation.odds}
            spot = min(chains, key=lambda spot: sum(1 + len(s.reason.steps) for s in chains[spot] if s.depth))
            (value,) = explanation.odds[spot.owner, spot.at]
            tile = Tile(spot.colour, value)
            proof = walk_through(view, explanation, spot)
            lines = [
                *rows_text(view, proof),
                *lines_text(proof),
                f"So {spot_name(spot)} is {tile_name(tile)}.",
            ]
            if not stages:
                lines.insert(
                    0, "Each row rises from left to right. Of two equal numbers, the black one stands left."
                )
            facts: DaVinciStage = {
                **spot_json(spot),
                "tile": str(tile),
                "steps": list(map(step_json, chains[spot])),
                "lines": list(map(line_json, proof)),
            }
            stages.append(Stage(f"Look at {spot_name(spot)}.", lines, facts))
            rows = [list(row) for row in view.rows]
            rows[spot.owner][spot.at or 0] = Slot(*tile, face_up=True)
            view = replace(view, rows=tuple(map(tuple, rows)))
        return stages
