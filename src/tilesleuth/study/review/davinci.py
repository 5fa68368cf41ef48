"""Judging the decisions of one seat at Da Vinci Code, from its views alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from tilesleuth import StandIn, davinci
from tilesleuth.core.stand_ins import is_covered
from tilesleuth.davinci import (
    Aborted,
    Drew,
    Guess,
    Guessed,
    Held,
    LimitReached,
    Move,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Tile,
    Took,
    Tried,
    View,
)
from tilesleuth.davinci.engine.tells import onlooker_odds
from tilesleuth.study.adviser import davinci_move, guess_chances
from tilesleuth.study.review.decision import NOTABLE, Decision, Verdict, judge_odds
from tilesleuth.study.review.report import ReviewPoint, ReviewWait


def course(views: Sequence[View], dealt_at: int) -> Iterator[ReviewPoint]:
    """It starts after a set-up position's earlier misses. They can be many, and they are not steps of the game."""
    start = max([dealt_at, *(at for at, event in enumerate(views[-1].events) if isinstance(event, Tried))])
    return (_course_point(at, views[at]) for at in range(start, len(views)))


def _course_point(at: int, view: View) -> ReviewPoint:
    """How well the seat knows the others' hidden tiles, and how well an onlooker knows the seat's own."""
    theirs = [max(tile.odds.values()) for tile in davinci.odds(view) if tile.at is not None]
    return {
        "at": at,
        "known": fmean(theirs or [1]),
        "exposed": fmean(list(onlooker_odds(view).values()) or [1]),
    }


def decisions(views: Sequence[View], stand_ins: Sequence[StandIn]) -> Iterator[Decision]:
    """Judge each move of the seat for which it had more than one choice."""
    for at, (view, later) in enumerate(pairwise(views)):
        event = later.events[-1]
        if isinstance(event, Tried | Resigned | Aborted | LimitReached) or is_covered(stand_ins, at + 1):
            continue
        if len(view.legal_moves) < 2 or event.seat != view.seat:
            continue
        if isinstance(event, Guessed | Stopped):
            yield _judge_guess(at, view, event)
        elif isinstance(event, Revealed):
            yield _judge_reveal(at, view, event)
        elif (move := _move_of(event)) in view.legal_moves:
            yield Decision(at, str(move), str(davinci_move(view)), estimate=True)


def _judge_reveal(at: int, view: View, event: Revealed) -> Decision:
    """The best tile to give up as a penalty is the one that an onlooker is likeliest to name anyway."""
    known = onlooker_odds(view)
    best = max(known, key=known.__getitem__)
    gap = known[best] - known[event.index]
    move, best_move = davinci.Reveal(event.index), davinci.Reveal(best if gap > 1e-9 else event.index)
    verdict: Verdict = "costly_penalty" if gap >= 2 * NOTABLE else "fine"
    return Decision(
        at, str(move), str(best_move), verdict, True, known[event.index], known[best], cost=0.7 * gap
    )


def _move_of(event: Drew | Placed | Took | Held) -> Move:
    match event:
        case Drew(_, tile):
            return davinci.Draw(tile.colour)
        case Placed(_, index):
            return davinci.Place(index)
        case Took(_, tiles):
            return davinci.Take(sum(tile.colour == davinci.BLACK for tile in tiles))
    return davinci.Arrange(tuple(slot.tile for slot in event.row))


def _judge_guess(at: int, view: View, event: Guessed | Stopped) -> Decision:
    chances = guess_chances(view)
    best = max(chances, key=chances.__getitem__)
    if isinstance(event, Stopped):
        if chances[best] > 1 - 1e-9:
            return Decision(at, "stop", str(best), "missed_certain", best_chance=1.0, cost=0.5)
        return Decision(at, "stop", str(davinci_move(view)), estimate=True)
    guess = Guess(event.target, event.index, event.value)
    chance, top = chances.get(guess, 0.0), chances[best]
    named = Tile(view.rows[event.target][event.index].colour, event.value)
    is_bluff = named in (
        *view.hands[event.seat],
        *(slot.tile for slot in view.rows[event.seat] if not slot.face_up),
    )
    verdict = "bluff" if is_bluff and top < 1 - 1e-9 else judge_odds(chance, top)
    best = guess if chance > top - 1e-9 else best
    return Decision(
        at,
        str(guess),
        str(best),
        verdict,
        False,
        chance,
        top,
        event.hit,
        0 if verdict == "bluff" else top - chance,
    )


def waits(views: Sequence[View], stand_ins: Sequence[StandIn]) -> Iterator[ReviewWait]:
    """There are no waits in this game, since a player must guess on every turn."""
    return iter(())
