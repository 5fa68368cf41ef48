"""Judging the decisions of one seat at Da Vinci Code, from its views alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from tilesleuth import davinci
from tilesleuth.davinci import Drew, Guess, Guessed, Held, Move, Placed, Revealed, Stopped, Tile, Took, View
from tilesleuth.davinci.engine.tells import onlooker_odds
from tilesleuth.study.review.decision import ADVISER_SEED, NOTABLE, Decision, judge_odds


def course(view: View) -> dict[str, float]:
    """How well we know the others' hidden tiles, and how well an onlooker knows ours."""
    theirs = [max(tile.odds.values()) for tile in davinci.odds(view) if tile.at is not None]
    return {"known": fmean(theirs or [1]), "exposed": fmean(list(onlooker_odds(view).values()) or [1])}


def decisions(views: Sequence[View]) -> Iterator[Decision]:
    for at, (view, later) in enumerate(pairwise(views)):
        event = later.events[-1]
        if len(view.legal_moves) < 2 or event.seat != view.seat:
            continue
        if isinstance(event, Guessed | Stopped):
            yield _guess(at, view, event)
        elif isinstance(event, Revealed):
            known = onlooker_odds(view)
            best = max(known, key=known.__getitem__)
            gap = known[best] - known[event.index]
            moves = str(davinci.Reveal(event.index)), str(davinci.Reveal(best if gap > 1e-9 else event.index))
            verdict = "costly_penalty" if gap >= 2 * NOTABLE else "fine"
            yield Decision(at, *moves, verdict, True, known[event.index], known[best], cost=0.7 * gap)  # type: ignore[arg-type]
        elif (move := _move(event)) in view.legal_moves:
            yield Decision(
                at, str(move), str(davinci.bot("master", ADVISER_SEED).choose(view)), estimate=True
            )


def _move(event: Drew | Placed | Took | Held) -> Move:
    match event:
        case Drew(_, tile):
            return davinci.Draw(tile.colour)
        case Placed(_, index):
            return davinci.Place(index)
        case Took(_, tiles):
            return davinci.Take(sum(tile.colour == davinci.BLACK for tile in tiles))
    return davinci.Arrange(tuple(slot.tile for slot in event.row))


def _guess(at: int, view: View, event: Guessed | Stopped) -> Decision:
    chances = {
        Guess(tile.owner, tile.at, value): chance
        for tile in davinci.odds(view)
        if tile.at is not None
        for value, chance in tile.odds.items()
    }
    best = max(chances, key=chances.__getitem__)
    if isinstance(event, Stopped):
        if chances[best] > 1 - 1e-9:
            return Decision(at, "stop", str(best), "missed_certain", best_chance=1.0, cost=0.5)
        return Decision(at, "stop", str(davinci.bot("master", ADVISER_SEED).choose(view)), estimate=True)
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


def waits(views: Sequence[View]) -> Iterator[dict[str, int]]:
    """None: a guess is compulsory, so nobody sits on a certain tile."""
    return iter(())
