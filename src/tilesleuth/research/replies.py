"""Reading a puzzle's answer, or a move, from a model's reply."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from tilesleuth.code777.tiles import Colour
from tilesleuth.core.errors import IllegalMoveError, NotationError, TilesleuthError
from tilesleuth.core.events import Move
from tilesleuth.core.seats import label
from tilesleuth.core.text import quote
from tilesleuth.core.view import AnyView
from tilesleuth.games import GAMES

LONGEST_REPLY = 20_000
"""Only so many characters at the end of a reply are read."""

_VERBS = "guess|stop|draw|place|reveal|take|arrange|call|pass|stake|ask|refresh"
_COLOURS = "|".join(Colour)
_WORD = re.compile(rf"(?:[bw]|p|r|{_COLOURS})?\d{{1,3}}\b|\b[bw]-|(?<!\w)-(?!\w)|[a-z]+")
_SHORT = {"joker": "-", "black": "b", "white": "w"}
_MOST_WORDS = 12
_NUMERALS = "zero one two three four five six seven eight nine ten eleven".split()  # noqa: SIM905
_COMMANDS = re.compile(r"\\[a-zA-Z]+|</?\w+>")
"""Those of LaTeX and HTML."""


def _candidates(reply: str, marker: str) -> list[str]:
    """Where to look, the likeliest first: what follows the last ``Marker:``, or else the whole reply.

    A model may go on explaining after its answer, so the first line and the first sentence are tried before the rest.
    """
    text = _COMMANDS.sub(" ", unicodedata.normalize("NFKC", reply))
    *earlier, rest = re.split(rf"(?i){marker}[\s*_`\"'}}\])]*:", text)
    if not earlier:
        return [text]
    line = next((line for line in rest.splitlines() if re.search(r"[^\W_]", line)), "")
    return [line, re.split(r"[.;!](?:\s|$)|\s\(", line.strip())[0], rest]


def _numbers_in(text: str) -> list[str]:
    """Seats such as ``P2`` and the numbers of a list's items are no part of an answer."""
    text = re.sub(r"(?i)\bP[1-5](?!\d)|^\s*\d+[.)]\s+(?=\S)", " ", text, flags=re.MULTILINE)
    digits = [number.lstrip("0") or "0" for number in re.findall(r"[0-9]+", text)]
    return digits or [
        str(_NUMERALS.index(word)) for word in re.findall(r"[a-z]+", text.lower()) if word in _NUMERALS
    ]


def read_answer(reply: str, game: str, count: int) -> list[str] | None:
    """The ``count`` numbers that a reply gives, or ``None``. A reply that lists more or fewer gives none."""
    for text in _candidates(reply, "answer"):
        numbers = _numbers_in(text)
        if game == "code777":  # A code is in any order, and is often written as one number.
            numbers = sorted(numbers[0] if len(numbers) == 1 else numbers)
        if len(numbers) == count:
            return numbers
    return None


def _spellings(text: str) -> Iterator[list[str]]:
    """For each verb of a move in a text, from the last to the first, the ways in which its move may be written."""
    text = text.lower()
    found = list(re.finditer(rf"\b({_VERBS})(?:e?s|ing)?\b", text))
    for verb, following in reversed(list(zip(found, [*found[1:], None], strict=False))):
        rest = text[verb.end() : following.start() if following else None].partition("\n")[0]
        rest = re.sub(
            r"\bplayer\s*(?=\d)",
            "p",
            re.sub(rf"\b({_COLOURS})\s+(?=\d)", r"\1", rest),
        )
        words = [_SHORT.get(word, word) for word in _WORD.findall(rest)[:_MOST_WORDS]]
        values = [word for word in words if word in ("b", "w") or not word.isalpha()]
        # A colour may only be a remark.
        bare = [re.sub(r"^([a-z]{3,}|[bw])", "", word) for word in values if word not in ("b", "w")]
        tries = [[verb[1], *parts[:count]] for parts in (values, bare) for count in range(len(parts), -1, -1)]
        yield list(dict.fromkeys(map(" ".join, tries)))


def _places_to_look(reply: str, view: AnyView) -> list[str]:
    """The parts of a reply that may hold its move, the likeliest first."""
    marked = _candidates(reply, "move")
    # "Move: P2 1 3" can only mean the one kind of move that has anything after its verb.
    verbs = {words[0] for move in view.legal_moves if len(words := str(move).split()) > 1}
    is_terse = 0 < len(marked[0].split()) <= _MOST_WORDS // 2 and not re.search(r"[a-zA-Z]{3}", marked[0])
    implied = [f"{verbs.pop()} {marked[0]}"] if len(verbs) == 1 and is_terse else []
    # The last "move:" may be part of a remark, as in "It is a safe move: it cannot miss."
    earlier = [line for line in reversed(reply.splitlines()) if re.search(r"(?i)move\W*:", line)]
    return [*marked, *implied, *earlier]


def read_move(reply: str, view: AnyView) -> Any:
    """The legal move that a reply names: after its last ``Move:``, or else the last one anywhere in it.

    Markup, and words such as "tile" or "is" between its parts, are passed over. Raises `NotationError` if the reply
    names no move, and `IllegalMoveError` if it names one that is not legal.
    """
    game, legal = GAMES[view.rules.GAME].game, set(view.legal_moves)
    opponents = [seat for seat in range(view.players) if seat != view.seat]
    for text in _places_to_look(reply[-LONGEST_REPLY:], view):
        for spellings in _spellings(text):
            if len(opponents) == 1:  # With one opponent, a guess need not name them.
                spellings += [one.replace("guess", f"guess {label(opponents[0])}") for one in spellings]
            if moves := [move for one in spellings if (move := _parsed(game, one, view.players))]:
                if moves[0] not in legal:
                    raise IllegalMoveError(f"{quote(str(moves[0]))} is not one of your legal moves")
                return moves[0]
    raise NotationError("no move could be read in it")


def _parsed(game: Any, text: str, players: int) -> Move | None:
    try:
        move: Move = game._parse_without_names(text, players)
    except TilesleuthError:
        return None
    return move
