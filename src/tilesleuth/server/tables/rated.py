"""What a rated table must be like."""

from tilesleuth.core.rules import Rules
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.table import Table

SHORTEST_RATED_CLOCK = 15
"""A host could otherwise win by changing the clock just before the start."""


def check_preset(rules: Rules) -> None:
    if str(rules) not in rules.usual_presets():
        raise RefusalError("rated", "a rated game has a preset's rules, with no option changed")


def check_rated(table: Table) -> None:
    """Refuse a rated table whose settings or people would make its results unfit for ratings."""
    if not table.rated:
        return
    table.check_not_shared()
    check_preset(table.rules)
    if table.absence == "bot" or table.coach:
        raise RefusalError("rated", "a rated game has no stand-ins, and no coach among people")
    if not all(person.player for person in table.people):
        raise RefusalError("unrated_player", "everyone at a rated table must have sat down as a player")
