"""The examples in the README and the docs work as printed."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from examples.search_bot import Bold, Searcher
from tilesleuth import code777, davinci, load_record, read_record

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page.name: pattern.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [pytest.param(texts, id=name) for name, texts in found.items() if texts]


@pytest.mark.parametrize("sessions", blocks("pycon"))
def test_interactive_examples(sessions):
    test = doctest.DocTestParser().get_doctest("\n".join(sessions), {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > result.failed == 0


@pytest.mark.parametrize("programs", blocks("python"))
def test_programs(programs, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for program in programs:
        exec(program, {})
        assert capsys.readouterr().out


@pytest.mark.parametrize("records", blocks("tiles"))
def test_records(records):
    assert all(read_record(record).events for record in records)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "module",
    [
        "",
        ".davinci",
        ".code777",
        ".arena",
        ".exploit",
        ".envs",
        ".envs.gym",
        ".envs.openspiel",
        ".envs.vector",
        ".research",
        ".study",
    ],
)
def test_every_public_name_is_in_the_docs(module):
    code = [span for page in PAGES for span in re.findall(r"(`+)(.+?)\1", page.read_text("utf-8"), re.DOTALL)]
    words = {word for _, text in code for word in re.findall(r"\w+", text)}
    assert set(import_module(f"tilesleuth{module}").__all__) - words == set()


def test_the_example_notes():
    assert davinci.odds(load_record(ROOT / "examples/notes.tiles").view())[1, 0].keys() == {0, 2}


def test_the_example_search():
    game, bots = code777.Game(2, "quick", seed=1), [Searcher(), Bold()]
    while not game.over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    assert game.winner is not None
