"""Who sits where in a terminal game."""

from typing import TypeAlias

from tilesleuth.core.errors import SeatError
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.seating import PERSON
from tilesleuth.core.text import is_number, plural, unknown, words

USUAL_LEVEL = "novice"

Seating: TypeAlias = tuple[str, ...]
"""For each seat, `PERSON` or a bot level."""


def arrange(kind: AnyKind, players: int | None, bots: str | None) -> Seating:
    """The seating that ``--players`` and ``--bots`` ask for.

    Bots take the last seats and people the others, unless ``bots`` lists the people's seats too.
    """
    if players is not None:
        kind.rules.check_players(players)
    listed = ["0" if word == "none" else PERSON if word == "human" else word for word in words(bots or "")]
    if bots is None:
        listed = [USUAL_LEVEL] * ((players or kind.usual_players) - 1)
    elif len(listed) == 1 and is_number(listed[0]):
        listed = [USUAL_LEVEL] * int(listed[0])
    for level in listed:
        if level != PERSON and level not in kind.bots:
            raise SeatError(unknown("bot level", level, [*kind.bots, PERSON]))
    if players is None:
        players = max(2, len(listed) + (PERSON not in listed))
        if players not in kind.rules.PLAYERS:
            most = kind.rules.PLAYERS[-1]
            raise SeatError(
                f"{kind.title} takes at most {most} players, and --bots makes it {players} with you"
            )
    if len(listed) > players:
        raise SeatError(f"--bots fills {plural(len(listed), 'seat')}, but the game has {players} players")
    return (PERSON,) * (players - len(listed)) + tuple(listed)
