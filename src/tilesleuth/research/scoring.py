"""Scoring replies to exported puzzles, and the fixed sets of them."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from tilesleuth.code777.tiles import CODES
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import unknown
from tilesleuth.core.version import full_version
from tilesleuth.games import game_kind
from tilesleuth.research.replies import read_answer
from tilesleuth.study.puzzles.puzzle import PuzzleExport

_SETS = Path(__file__).with_name("sets")
_NUMBERS = re.compile(r"numbers=(\d+)-(\d+)")


class Tally(TypedDict):
    right: int
    total: int
    unreadable: int
    """The replies that did not have as many numbers as were asked for. They count as wrong."""
    chance: float
    """How many would be right on average if each number, or each code, were picked evenly."""


class Score(Tally):
    repeats: int
    """How many lines have the same puzzle as an earlier one. They count like any other."""
    by_game: dict[str, Tally]
    by_grade: dict[str, Tally]
    by_game_and_grade: dict[str, dict[str, Tally]]
    version: str


def puzzle_set(name: str) -> list[PuzzleExport]:
    """The puzzles of a named set. A set is stored, and never changes once it is released."""
    names = sorted(file.stem for file in _SETS.glob("*.jsonl"))
    if name not in names:
        raise TilesleuthError(unknown("set of puzzles", name, names))
    return list(map(json.loads, (_SETS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()))


def _judge(line: Mapping[str, Any]) -> tuple[str, str, Tally]:
    if not isinstance(line, Mapping):
        raise TilesleuthError("it is not a JSON object")
    for field in "game", "grade", "answer":
        if not isinstance(line.get(field), str):
            raise TilesleuthError(f"it has no '{field}', as every exported puzzle has")
    if "reply" not in line or not isinstance(reply := line["reply"], str | None):
        raise TilesleuthError("it needs a 'reply', which is the model's text, or null if it gave none")
    game, answer = game_kind(line["game"]).name, line["answer"].split()
    given = read_answer(reply or "", game, len(answer))
    low, high = map(int, found.groups()) if (found := _NUMBERS.search(str(line.get("record")))) else (0, 11)
    choices = len(CODES) if game == "code777" else (high - low + 1) ** len(answer)
    return (
        game,
        line["grade"],
        {"right": int(given == answer), "total": 1, "unreadable": int(given is None), "chance": 1 / choices},
    )


def _sum(tallies: Iterable[Tally]) -> Tally:
    each = list(tallies)
    return {
        "right": sum(one["right"] for one in each),
        "total": len(each),
        "unreadable": sum(one["unreadable"] for one in each),
        "chance": sum(one["chance"] for one in each),
    }


def score_replies(lines: Iterable[Mapping[str, Any]]) -> Score:
    """Score exported puzzles that have each been given a ``reply``. Raises `TilesleuthError` for a faulty one."""
    judged, prompts = [], []
    for number, line in enumerate(lines, 1):
        try:
            judged.append(_judge(line))
        except TilesleuthError as error:
            raise TilesleuthError(f"puzzle {number}: {error}") from None
        prompts += [line["prompt"]] if isinstance(line.get("prompt"), str) else []

    def among(game: str | None = None, grade: str | None = None) -> Tally:
        return _sum(tally for own, level, tally in judged if game in (None, own) and grade in (None, level))

    pairs = dict.fromkeys((game, grade) for game, grade, _ in judged)
    return {
        **among(),
        "repeats": len(prompts) - len(set(prompts)),
        "by_game": {game: among(game) for game, _ in pairs},
        "by_grade": {grade: among(None, grade) for _, grade in pairs},
        "by_game_and_grade": {
            game: {grade: among(game, grade) for own, grade in pairs if own == game} for game, _ in pairs
        },
        "version": full_version(),
    }
