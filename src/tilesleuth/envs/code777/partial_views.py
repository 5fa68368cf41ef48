"""Views that hold only what encoding needs. Making a full view for each seat would take a quarter of a step's time."""

from typing import cast

from tilesleuth.code777.events import Event
from tilesleuth.code777.state import State
from tilesleuth.code777.view import View
from tilesleuth.core.game import AnyGame


class PartialViews:
    """Called with a seat, gives its view of a game with ``racks`` and ``out`` left empty.

    The view's list of events is shared with later ones, and grows. Tests check that such a view is encoded just
    as the full one is.
    """

    def __init__(self, game: AnyGame) -> None:
        self._state = cast(State, game._state)
        self._events: list[list[Event]] = [[] for _ in range(game.players)]

    def __call__(self, seat: int) -> View:
        state, events = self._state, self._events[seat]
        events += [event.seen_by(seat) for event in state.events[len(events) :]]
        return View(
            state.rules, state.players, state.first, seat,
            events,  # type: ignore[arg-type]
            tuple([seal.seen_by(seat) for seal in state.seals if seal]),
            state.waiting, state.legal_moves(seat), state.over, state.winner, state.phase, state.reader,
            (), (),
            state.pile, state.card, state.cards_read, state.deck, state.scores, state.tokens, state.marks, state.staked,
        )  # fmt: skip
