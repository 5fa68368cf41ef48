"""A bot that asks a language model for each move."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from tilesleuth.core.bots import check_has_move
from tilesleuth.core.errors import IllegalMoveError, NotationError
from tilesleuth.core.game import new_random
from tilesleuth.core.seats import label
from tilesleuth.core.view import AnyView
from tilesleuth.games import GAMES
from tilesleuth.research.replies import read_move

MOST_LISTED = 12
"""With more legal moves of one kind, the prompt gives their form and not all of them."""


_FORMS = {
    "guess": "guess PLAYER POSITION VALUE, for any hidden tile of another player. Positions count from 1",
    "call": "call, and then what you think that your rack holds, from low to high",
    "arrange": "arrange, and then your tiles in a legal order",
}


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
