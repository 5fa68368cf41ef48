"""Every language has every text, with the same blanks to fill."""

import json
import re
from typing import get_args

import pytest

from tilesleuth.davinci.solver.reasons import Kind
from tilesleuth.games import GAMES
from tilesleuth.server.pages import WEB
from tilesleuth.server.refusal import STATUS
from tilesleuth.server.tables.members import BOT_LEVELS
from tilesleuth.study.review.decision import Verdict

CATALOGUES = {
    file.stem: json.loads(file.read_text(encoding="utf-8")) for file in (WEB / "locales").glob("*.json")
}
ENGLISH = CATALOGUES["en"]
SCRIPTS = "".join(file.read_text(encoding="utf-8") for file in (WEB / "js").rglob("*.js"))


def blanks(text):
    return set(re.findall(r"\{(\w+)", text))


@pytest.mark.parametrize(
    "language", sorted({path.stem for path in (WEB / "locales").glob("*.json")} - {"en"})
)
def test_a_translation_is_complete(language):
    catalogue = CATALOGUES[language]
    assert {key: blanks(text) for key, text in catalogue.items()} == {
        k: blanks(text) for k, text in ENGLISH.items()
    }
    assert [
        key
        for key, text in catalogue.items()
        if not text or (text == ENGLISH[key] and re.search(r"\w \w", text))
    ] == []


def test_every_key_in_the_scripts_exists():
    assert set(re.findall(r'\bt\("([^"]+)"', SCRIPTS)) - set(ENGLISH) == set()


def test_every_text_is_used():
    templates = [
        re.sub(r"\\\$\\\{.*?\\\}", ".+", re.escape(found)) for found in re.findall(r"\bt\(`([^`]+)`", SCRIPTS)
    ]
    patterns = re.compile("|".join([*templates, r"error\..+"]))
    keys = set(ENGLISH) - set(
        re.findall(r"in every language: (\S+)", (WEB / "index.html").read_text("utf-8"))
    )
    assert [key for key in keys if f'"{key}"' not in SCRIPTS and not patterns.fullmatch(key)] == []


def test_all_that_the_server_can_say_has_words():
    needed = {f"error.{code}" for code in STATUS}
    needed |= {f"{part}.{difficulty}" for part in ("bot", "difficulty") for difficulty in BOT_LEVELS}
    for name, kind in GAMES.items():
        needed |= {f"game.{name}"}
        needed |= {
            key for preset in kind.rules.PRESETS for key in (f"preset.{preset}", f"preset.{name}.{preset}")
        }
        for option, values in kind.rules.OPTIONS.items():
            needed.add(f"option.{name}.{option}")
            needed |= {
                f"option.{name}.{option}.{'value' if word[0].isdigit() else word}" for word in values.values
            }
    needed |= {f"verdict.{verdict}" for verdict in get_args(Verdict) if verdict != "fine"}
    needed |= {f"dv.why.{kind}" for kind in get_args(Kind)}
    needed |= {f"c7.{part}.{card}" for part in ("card", "said") for card in [*range(1, 12), "2more"]}
    assert needed - set(ENGLISH) == set()
