"""Finding the choices of one seat at Da Vinci Code, and what it knew, from its views alone."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from tilesleuth import Record, StandIn, davinci
from tilesleuth.core.stand_ins import is_covered
from tilesleuth.davinci import Guessed, Tried, View
from tilesleuth.davinci.decisions import decision_of
from tilesleuth.davinci.engine.tells import onlooker_odds
from tilesleuth.study.review.decision import Choice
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


def choices(record: Record, seat: int, stand_ins: Sequence[StandIn]) -> Iterator[Choice]:
    for state, event in record._steps(seat):
        if not (decision := decision_of(state, event)):
            continue
        (mover, move), at = decision, len(state.events) - 1
        if (
            mover == seat
            and at >= 0
            and len(state.legal_moves(seat)) > 1
            and not is_covered(stand_ins, at + 1)
        ):
            yield Choice(at, state.view(seat), move, event.hit if isinstance(event, Guessed) else None)


def waits(views: Sequence[View], stand_ins: Sequence[StandIn]) -> Iterator[ReviewWait]:
    """There are no waits in this game, since a player must guess on every turn."""
    return iter(())
