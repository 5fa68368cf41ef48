"""What the coach says about the move that it suggests."""

from collections.abc import Callable, Mapping
from itertools import islice
from math import hypot
from typing import Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.code777 import Pass
from tilesleuth.core.events import Move
from tilesleuth.davinci import Stop
from tilesleuth.games import GAMES, GameView
from tilesleuth.study.adviser import CERTAIN, hit_chances, is_cheap_to_analyse, likeliest_attempt, usual_moves

EFFORT = 25
CANDIDATES = 3
"""How many of the adviser's favourites are analysed."""
FAVOURITE_BONUS = 0.06
"""A move counts as this much better if the adviser always plays it, since so short an analysis has wide margins."""

Purpose: TypeAlias = Literal[
    "take", "arrange", "draw", "place", "stop", "reveal", "pass", "no_stake", "stake", "ask", "refresh"
]
"""What a move other than a guess or a call is for. The pages have a sentence for each."""
HintReason: TypeAlias = Literal["only", "certain", "likeliest", "read", "bluff", Purpose]


class Rival(TypedDict):
    """The move with which a hint is compared: the likeliest guess or call, or else the next best move."""

    move: str
    win: float
    is_worse: bool
    """Whether it falls short of the hint by more than the margin. If not, the two are about as good."""


class Explanation(TypedDict):
    """A move, and why one would make it."""

    move: str
    why: HintReason
    """It is "only" if no other move is legal. Otherwise a guess or a call is "certain", the "likeliest", a "read"
    (less likely by the exact odds) or a "bluff" (it cannot be right), and any other move is named by its purpose."""
    chance: float
    """The chance that the move is right. If it has none, the chance of the likeliest guess or call."""
    figure: float | None
    """For a guess, a call or a stake, the chance that it is right, going by how the others have played too. For a
    penalty tile, an onlooker's chance of naming it. For a draw, how many hidden tiles of its colour the others have."""


class Hint(Explanation):
    """A move that the strongest bot often makes here, and why."""

    win: float | None
    """The chance of winning with this move. A very long game has none, and its hint is the bot's favourite move."""
    rival: Rival | None


class Grounds(NamedTuple):
    """What a game says about a move. A guess or a call has no purpose, and is explained by its chance."""

    purpose: Purpose | None
    figure: float | None = None


def hint(view: GameView, explain: Callable[[GameView, Move], Explanation]) -> Hint:
    """The hint for a seat that has a move to make."""
    chances, usual = hit_chances(view), dict(islice(usual_moves(view).items(), CANDIDATES))
    if not is_cheap_to_analyse(view):
        return {**explain(view, next(iter(usual))), "win": None, "rival": None}
    likeliest = likeliest_attempt(view, chances)
    alternatives: tuple[Move, ...] = view.legal_moves[:8]
    if likeliest:
        alternatives = (likeliest, *(move for move in view.legal_moves if isinstance(move, Stop | Pass)))
    found = GAMES[view.rules.GAME].analyse(view, [*usual, *alternatives], effort=EFFORT).moves
    best = max(
        (each for each in found if each.move in usual),
        key=lambda each: each.win + FAVOURITE_BONUS * each.plays,
    )
    rivals = sorted((each for each in found if each is not best), key=lambda each: each.move != likeliest)
    rival: Rival | None = None
    if rivals and rivals[0].win - best.win <= (margin := hypot(best.margin, rivals[0].margin)):
        rival = {
            "move": str(rivals[0].move),
            "win": rivals[0].win,
            "is_worse": best.win - rivals[0].win > margin,
        }
    return {**explain(view, best.move), "win": best.win, "rival": rival}


def explanation(view: GameView, move: Move, grounds: Grounds) -> Explanation:
    chances = hit_chances(view)
    return {
        "move": str(move),
        "why": "only" if len(view.legal_moves) == 1 else grounds.purpose or _reason_by_odds(move, chances),
        "chance": chances.get(move) or max(chances.values(), default=0.0),
        "figure": grounds.figure,
    }


def _reason_by_odds(move: Move, chances: Mapping[Move, float]) -> HintReason:
    chance = chances.get(move, 0.0)
    if chance > max(chances.values()) - 1e-9:
        return "certain" if chance > CERTAIN else "likeliest"
    return "read" if chance else "bluff"
