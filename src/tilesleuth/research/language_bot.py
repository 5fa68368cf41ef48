"""A bot that asks a language model for each move."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from tilesleuth.core.bots import check_has_move
from tilesleuth.core.errors import IllegalMoveError, NotationError, TilesleuthError
from tilesleuth.core.events import Move
from tilesleuth.core.game import new_random
from tilesleuth.core.seats import label
from tilesleuth.core.text import quote
from tilesleuth.core.view import AnyView
from tilesleuth.games import GAMES
from tilesleuth.research.replies import candidates

MOST_LISTED = 12
"""With more legal moves of one kind, the prompt gives their form and not all of them."""
LONGEST_REPLY = 20_000
"""Only so many characters at the end of a reply are read."""

_VERBS = "guess|stop|draw|place|reveal|take|arrange|call|pass|stake|ask|refresh"
_FORMS = {
    "guess": "guess PLAYER POSITION VALUE, for any hidden tile of another player. Positions count from 1",
    "call": "call, and then what you think that your rack holds, from low to high",
    "arrange": "arrange, and then your tiles in a legal order",
}
_WORD = re.compile(
    r"(?:[bw]|p|r|green|yellow|black|brown|red|pink|blue)?\d{1,3}\b|\b[bw]-|(?<!\w)-(?!\w)|[a-z]+"
)
_SHORT = {"joker": "-", "black": "b", "white": "w"}
_MOST_WORDS = 12


def _choices(view: AnyView) -> list[str]:
    by_verb: dict[str, list[str]] = {}
    for move in map(str, view.legal_moves):
        by_verb.setdefault(move.split()[0], []).append(move)
    return [
        f"- {_FORMS[verb]}. An example of the form: {moves[0]}"
        if verb in _FORMS and len(moves) > MOST_LISTED
        else f"- {'; '.join(moves)}"
        for verb, moves in by_verb.items()
    ]


def prompt_for(view: AnyView, most_events: int = 60) -> str:
    """The rules, the latest events, the position and the legal moves in English. It holds only what the view does."""
    check_has_move(view)
    screen = GAMES[view.rules.GAME].screen([""] * view.players)
    log = screen.log(view)
    so_far = log[max(0, len(log) - most_events) :]
    return "\n\n".join(
        [
            f"You are {label(view.seat)} in a game of {view.rules.TITLE} for {view.players} players. Play to win.",
            "\n".join(["The rules:", *screen.rules(view)]),
            "\n".join(
                [
                    "The game so far:" if len(so_far) == len(log) else "The latest events:",
                    *(so_far or ["None."]),
                ]
            ),
            f"The position now, in which ? is hidden from you:\n{view}",
            "\n".join(["Your legal moves:", *_choices(view)]),
            'Choose one. End your reply with "Move:" and then that move.',
        ]
    )


def _spellings(text: str) -> Iterator[list[str]]:
    """For each verb of a move in a text, from the last to the first, the ways in which its move may be written."""
    found = list(re.finditer(rf"\b({_VERBS})(?:e?s|ing)?\b", text.lower()))
    for verb, following in reversed(list(zip(found, [*found[1:], None], strict=False))):
        rest = text.lower()[verb.end() : following.start() if following else None].partition("\n")[0]
        rest = re.sub(
            r"\bplayer\s*(?=\d)",
            "p",
            re.sub(r"\b(green|yellow|black|brown|red|pink|blue)\s+(?=\d)", r"\1", rest),
        )
        words = [_SHORT.get(word, word) for word in _WORD.findall(rest)[:_MOST_WORDS]]
        values = [word for word in words if word in ("b", "w") or not word.isalpha()]
        # A colour may only be a remark.
        bare = [re.sub(r"^([a-z]{3,}|[bw])", "", word) for word in values if word not in ("b", "w")]
        tries = [[verb[1], *parts[:count]] for parts in (values, bare) for count in range(len(parts), -1, -1)]
        yield list(dict.fromkeys(map(" ".join, tries)))


def _places_to_look(reply: str, view: AnyView) -> list[str]:
    """The parts of a reply that may hold its move, the likeliest first."""
    marked = candidates(reply, "move")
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


class LanguageBot:
    """Plays by ``ask``, which takes a prompt and gives a reply.

    After a reply that is unreadable or illegal it asks again with the fault named, up to ``retries`` times, and then
    plays a random move. A move that is forced is made without asking.
    """

    def __init__(
        self, ask: Callable[[str], str], retries: int = 2, seed: int | None = None, most_events: int = 60
    ) -> None:
        self._ask, self._retries, self._rng, self._most_events = ask, retries, new_random(seed), most_events
        self.counts: Counter[str] = Counter(
            dict.fromkeys(["decisions", "replies", "unreadable", "illegal", "random"], 0)
        )
        """How many decisions it has asked about, the replies, those of each fault, and the random moves."""

    def choose(self, view: AnyView) -> Any:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        question = prompt = prompt_for(view, self._most_events)
        self.counts["decisions"] += 1
        for _ in range(1 + self._retries):
            reply = str(self._ask(prompt) or "")
            self.counts["replies"] += 1
            try:
                return read_move(reply, view)
            except (NotationError, IllegalMoveError) as fault:
                self.counts["unreadable" if isinstance(fault, NotationError) else "illegal"] += 1
                complaint = (
                    f"Your last reply ended with: {reply[-200:]}\nIt did not count: {fault}. Try again."
                )
                prompt = f"{question}\n\n{complaint}"
        self.counts["random"] += 1
        return self._rng.choice(view.legal_moves)
