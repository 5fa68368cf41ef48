"""The reasons why a rack cannot hold a code, as data and in English."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.code777.cards import answer_text, card
from tilesleuth.code777.events import Answered, Called, Event, Staked
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.inferences import Inference, conclusion_text
from tilesleuth.code777.tiles import SUPPLY, Code, Rack, Tile, spell, tile_name
from tilesleuth.core.seats import label
from tilesleuth.core.text import listing

Kind: TypeAlias = Literal[
    "in_sight", "was_in_sight", "lost", "answer", "stake", "call", "together", "no_deal"
]


@dataclass(frozen=True, slots=True)
class Reason:
    """docs/odds.md says what each kind means."""

    kind: Kind
    at: int | None = None
    """The index of ``event`` in the view's events."""
    event: Event | None = None
    spare: tuple[tuple[Tile, int], ...] = ()
    """Kinds of tile that are short, each with the most that the rack can hold."""
    parts: tuple[Reason, ...] = ()
    inference: Inference | None = None
    """What an answer proves about the rack."""
    racks: tuple[Rack, ...] = ()
    """In a part of the reason against a code: the code's racks that it rules out, and the parts before it do not."""

    def __str__(self) -> str:
        return reason_text(self)


class Step(NamedTuple):
    reason: Reason
    left: int
    """How many codes (with ``name=colours``, racks) remain after this reason and those before it."""


class Finding(NamedTuple):
    """What one answer adds to the tiles in sight and to what was heard before it."""

    reason: Reason
    ruled_out: list[Code | Rack]
    """The calls that could be right until then. Empty if it rules out just some of their colourings."""


def reason_text(reason: Reason) -> str:
    """A clause that follows "it cannot be that, since"."""
    if reason.kind == "together":
        return f"every such rack fails one of these: {'; '.join(map(_clause, reason.parts))}"
    return _clause(reason)


def _clause(reason: Reason) -> str:
    if reason.inference:
        return f"{_fact(reason)} shows that {conclusion_text(reason.inference)}"
    if isinstance(event := reason.event, Staked):
        return f"{_fact(reason)} shows that you hold {'a' if event.right else 'no'} {event.number}"
    return _fact(reason) + (" rules it out" if reason.kind == "call" else "")


def step_text(reason: Reason, rules: Rules) -> str:
    """A link in a chain: the fact itself, and for an answer what it proves."""
    if isinstance(event := reason.event, Answered) and reason.inference:
        question = card(event.card, rules)
        said = f'"{question.question}" {answer_text(question, event.answer)}'
        return f"{_fact(reason)}: {said}. So {conclusion_text(reason.inference)}"
    return _fact(reason)


def _fact(reason: Reason) -> str:
    shares = listing(
        f"{f'all but {spare} of the' if spare else 'the' if SUPPLY[tile] == 1 else 'all the'} "
        f"{tile_name(tile)}{'s' * (SUPPLY[tile] > 1)}"
        for tile, spare in reason.spare
    )
    match reason.kind, reason.event:
        case "in_sight", _:
            return f"you see {shares}"
        case "was_in_sight", _:
            return f"before a shuffle you saw {shares}"
        case "lost", _:
            return f"what you see and the racks that you lost take {shares}"
        case _, Answered(_, answerer, number):
            return f"{label(answerer)}'s answer to card {number}"
        case _, Staked(_, number, right):
            return f"your {'right' if right else 'wrong'} stake on {number}"
        case _, Called(_, call, right):
            return f"your {'right' if right else 'wrong'} call of {spell(call.code)}"
    return "what you know of the racks that you lost leaves too few tiles"
