"""The reasons why a rack cannot hold a code, as data and in English."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.code777.cards import answer_text, card
from tilesleuth.code777.events import Answered, Called, Event, Staked
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import SUPPLY, Tile, spell, tile_name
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

    def __str__(self) -> str:
        return reason_text(self)


class Step(NamedTuple):
    reason: Reason
    left: int
    """How many codes (with ``name=colours``, racks) remain after this reason and those before it."""


def reason_text(reason: Reason) -> str:
    """A clause that follows "it cannot be that, since"."""
    if reason.kind != "together":
        return _fact(reason) + (" rules it out" if reason.kind in ("answer", "stake", "call") else "")
    clues = [_fact(part) for part in reason.parts if part.kind in ("answer", "stake", "call")]
    counts = [_fact(part) for part in reason.parts if part.kind not in ("answer", "stake", "call")]
    if clues:
        verb = "rules" if len(clues) == 1 else "between them rule"
        counts.append(
            f"{listing(clues)} {verb} out {'its other colourings' if counts else 'all its colourings'}"
        )
    return "; ".join(counts)


def step_text(reason: Reason, rules: Rules) -> str:
    """A link in a chain: the fact itself."""
    if isinstance(event := reason.event, Answered):
        question = card(event.card, rules)
        return f'{_fact(reason)}: "{question.question}" {answer_text(question, event.answer)}'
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
