"""Testing a page in English and in Korean."""

import re

import pytest

from tests.test_catalogues import CATALOGUES

in_both_languages = pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.slow), "ko"])

_SHOWN_WORDS = """() => [...document.querySelectorAll("main, dialog")].flatMap((part) => [
    part.innerText,
    ...[...part.querySelectorAll("[aria-label]")].map((labelled) => labelled.getAttribute("aria-label")),
]).join(" ")"""


def words(language, key, **values):
    """A text of a catalogue. Blanks that are given no value stay as they are."""
    return re.sub(r"\{(\w+)\}", lambda blank: str(values.get(blank[1], blank[0])), CATALOGUES[language][key])


def lacks_english(visitor, language):
    """Unless the language is English, the page and its labels have no word in Latin letters."""
    if language != "en":
        shown = re.sub(r"\S+/puzzle/\S+", "", visitor.page.evaluate(_SHOWN_WORDS))  # An address is no word.
        assert re.findall("[A-Za-z]{2,}", shown) == []
