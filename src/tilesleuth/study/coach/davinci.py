"""Hints for Da Vinci Code."""

from tilesleuth.davinci import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take, View
from tilesleuth.study.adviser import davinci_move, guess_chances
from tilesleuth.study.coach.hint import Hint, Purpose, explained

_PURPOSES: dict[type[Move], Purpose | None] = {
    Take: "take",
    Arrange: "arrange",
    Draw: "draw",
    Place: "place",
    Guess: None,
    Stop: "stop",
    Reveal: "reveal",
}


def hint(view: View) -> Hint:
    """The hint for a seat that has a move to make."""
    move, chances = davinci_move(view), guess_chances(view)
    chance = chances.get(move, 0.0) if isinstance(move, Guess) else 0.0
    best_chance = max(chances.values(), default=0.0)
    return explained(move, _PURPOSES[type(move)], chance, best_chance, forced=len(view.legal_moves) == 1)
