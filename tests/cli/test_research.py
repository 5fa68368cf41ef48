"""The commands for research, and the version that they report."""

import json
from pathlib import Path

import pandas

from tests.helpers import positions
from tilesleuth import __version__


def test_a_named_set_is_printed_and_scored(run):
    puzzles = [json.loads(line) for line in run("puzzle", "--set", "core-1").out.splitlines()]
    replies = [f"So my Answer: {puzzles[0]['answer']}.", "Answer: 1 1 1", "Pardon?"]
    text = "\n".join(json.dumps(one | {"reply": reply}) for one, reply in zip(puzzles, replies, strict=False))
    Path("replies.jsonl").write_text(text, encoding="utf-16")
    score = json.loads(run("puzzle", "--score", "replies.jsonl", "--json").out)
    assert (score["right"], score["total"], score["unreadable"]) == (1, 3, 1)
    assert run("puzzle", "--score", "-", typed=text).out.splitlines()[-2].split()[:4] == [
        "all",
        "1",
        "3",
        "1",
    ]
    assert "line 4 of - is not JSON" in run("puzzle", "--score", "-", typed=f"{text}\noops").err
    assert "core-1" in run("puzzle", "--set", "core").err


def test_a_folder_is_exported_whole_or_not_at_all(run):
    Path("games").mkdir()
    for seed in range(3):
        *_, game = positions("davinci", "standard", 2, seed)
        Path(f"games/{seed}.tiles").write_text(game.record())
    assert "of 3 games" in run("export", "games", "-o", "all.parquet").out
    Path("games/bad.tiles").write_text("game: davinci\nplayers: 9\n")
    assert "bad.tiles, line 2" in run("export", "games", "-o", "all.parquet").err
    assert pandas.read_parquet("all.parquet").game_number.nunique() == 3


def test_a_bare_play_asks_which_game_and_a_hint_names_a_move(run):
    shown = run("play", "--bots", "novice", "--seed", "1", typed="chess\n1\nhint\nquit\n").out
    assert ("Which game?" in shown, "Type 1 or 2" in shown, "Hint: draw" in shown) == (True, True, True)


def test_the_citation_has_this_version(run):
    assert run("--version").out.startswith(f"tilesleuth {__version__}")
    assert f"\nversion: {__version__}\n" in (Path(__file__).parents[2] / "CITATION.cff").read_text()
