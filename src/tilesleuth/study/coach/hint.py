"""What the coach says about the move that it suggests."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.core.events import Move

Purpose: TypeAlias = Literal[
    "take", "arrange", "draw", "place", "stop", "reveal", "pass", "no_stake", "stake", "ask", "refresh"
]
"""What a move other than a guess or a call is for. The pages have a sentence for each."""
HintReason: TypeAlias = Literal["only", "certain", "likeliest", "read", "bluff", Purpose]


class Hint(TypedDict):
    """The strongest bot's move, and why it makes it."""

    move: str
    why: HintReason
    """It is "only" if no other move is legal. Otherwise a guess or a call is "certain", the "likeliest", a "read"
    (less likely by the exact odds) or a "bluff" (it cannot be right), and any other move is named by its purpose."""
    chance: float
    """The chance that the move is right. If it has none, the chance of the likeliest guess or call."""


def explained(move: Move, purpose: Purpose | None, chance: float, best_chance: float, forced: bool) -> Hint:
    """The hint for a move. A guess or a call has no ``purpose``, and is explained by how its chance compares."""
    why: HintReason = "only" if forced else purpose or _reason_by_odds(chance, best_chance)
    return {"move": str(move), "why": why, "chance": chance or best_chance}


def _reason_by_odds(chance: float, best_chance: float) -> HintReason:
    if chance > best_chance - 1e-9:
        return "certain" if chance > 1 - 1e-9 else "likeliest"
    return "read" if chance else "bluff"
