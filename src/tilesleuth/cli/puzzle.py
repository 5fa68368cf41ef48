"""``tilesleuth puzzle``"""

import json
import secrets
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

from tilesleuth.cli.output import new_console
from tilesleuth.core.errors import NotationError, TilesleuthError
from tilesleuth.core.text import printable, words
from tilesleuth.games import GAMES, GameView
from tilesleuth.research.scoring import Score, puzzle_set, score_replies
from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import GRADES, Puzzle


def puzzle(
    game: Annotated[str | None, typer.Argument(help=f"{' or '.join(GAMES)}.", show_default=False)] = None,
    grade: Annotated[
        str | None, typer.Option(help=f"{', '.join(GRADES)}. Default: easy, or all in an export.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Which puzzle. An export counts up from it.")] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Today's puzzle, the same for everyone.")] = False,
    export: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Print N puzzles as JSON Lines.")
    ] = None,
    named_set: Annotated[
        str | None,
        typer.Option("--set", metavar="NAME", help="Print a fixed test set, such as core-1, as JSON Lines."),
    ] = None,
    score: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Score exported lines that each have a reply; - is standard input."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the score as JSON.")] = False,
) -> None:
    """Solve a puzzle, or export some as a reasoning test and score the replies."""
    if (named_set or score) and (
        game or grade or seed is not None or daily or export or (named_set and score)
    ):
        raise TilesleuthError("--set and --score each stand alone, and take no game, grade or seed")
    if named_set:
        print("\n".join(map(json.dumps, puzzle_set(named_set))))
        return
    if score:
        found = score_replies(_json_lines(score))
        print(json.dumps(found) if as_json else _score_table(found))
        return
    if daily and (grade or seed is not None or export):
        raise TilesleuthError(
            "the date picks the daily puzzle, so --daily takes no --grade, --seed or --export"
        )
    if export:
        kinds = [
            (name, level) for level in ([grade] if grade else GRADES) for name in ([game] if game else GAMES)
        ]
        for index in range(export):
            print(
                json.dumps(make_puzzle(*kinds[index % len(kinds)], (seed or 0) + index).export()), flush=True
            )
        return
    name = game or next(iter(GAMES))
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    _play(daily_puzzle(name) if daily else make_puzzle(name, grade or GRADES[0], seed), new_console())


def _json_lines(file: str) -> list[Any]:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise TilesleuthError(f"cannot read {file}: {error.strerror}") from None
    lines = []
    # Windows PowerShell writes UTF-16, and a reply may hold line separators other than the newline.
    for number, line in enumerate(data.decode(json.detect_encoding(data), "replace").split("\n"), 1):
        try:
            lines += [json.loads(line)] if line.strip() else []
        except (ValueError, RecursionError):
            raise TilesleuthError(f"line {number} of {file} is not JSON") from None
    if not lines:
        raise TilesleuthError(f"{file} has no puzzles")
    return lines


def _score_table(score: Score) -> str:
    parts = {
        f"{game} {grade}": one
        for game, grades in score["by_game_and_grade"].items()
        for grade, one in grades.items()
    }
    lines = [
        f"{printable(name):16}{one['right']:6}{one['total']:7}{one['unreadable']:12}{one['chance']:11.2f}"
        for name, one in (parts | {"all": score}).items()
    ]
    if score["repeats"]:
        lines.append(f"Lines that repeat an earlier puzzle, and are counted again: {score['repeats']}")
    return "\n".join(
        [f"{'':16} Right  Total  Unreadable  By chance", *lines, f"tilesleuth {score['version']}"]
    )


def _hints(puzzle: Puzzle[GameView], width: int) -> Iterator[str]:
    """For each step of the solution: where to look, and then the reasoning."""
    for number, stage in enumerate(puzzle.solution(), 1):
        yield f"Step {number}. {stage.hint}"
        yield "\n".join(_indented(line, width) for line in stage.lines)


def _indented(line: str, width: int) -> str:
    """A line of reasoning, wrapped so that it stays under its own start."""
    indent = " " * (2 + len(line) - len(line.lstrip()))
    return textwrap.fill(line.lstrip(), width, initial_indent=indent, subsequent_indent=indent + "  ")


def _play(puzzle: Puzzle[GameView], console: Console) -> None:
    rules, hints = puzzle.view.rules, _hints(puzzle, console.width)
    console.print(f"{rules.TITLE} puzzle: --grade {puzzle.grade} --seed {puzzle.seed}\n", style="bold")
    console.print(f"{puzzle.situation()}\n")
    console.print(f"{puzzle.task()} Or type hint, solution or quit.", style="bold")
    while True:
        try:
            text = input("> ")[:200]
        except (EOFError, KeyboardInterrupt):
            return
        match words(text):
            case ["quit" | "q"]:
                return
            case ["hint" | "h"]:
                console.print(next(hints, "That was the last hint."))
            case ["solution"]:
                console.print("\n".join(["", *_hints(puzzle, console.width)]))
                console.print(f"The answer is {puzzle.answer()}.", style="bold")
                return
            case _:
                try:
                    if puzzle.read_answer(text) == puzzle.answer():
                        console.print("Right!", style="bold green")
                        return
                    console.print("That is not it. Try again, or type hint.")
                except NotationError as error:
                    console.print(f"Not read: {error}", style="red")
