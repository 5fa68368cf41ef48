"""Every answer that a puzzle has, by plain enumeration."""

from tests.code777 import enumeration
from tests.davinci.enumeration import is_sorted, values_for


def answers_by_enumeration(view):
    if view.rules.GAME == "code777":
        return {" ".join(str(tile.number) for tile in rack) for rack, _ in enumeration.worlds(view)}
    fillings = [{}]
    for owner, index, slot in view.unknown():
        longer = [
            filled | {(owner, index): (slot.colour, value)}
            for filled in fillings
            for value in values_for(view, slot.colour, 0)
        ]
        fillings = [
            filled
            for filled in longer
            if len(set(filled.values())) == len(filled) and in_order(view, owner, filled)
        ]
    return {" ".join(str(value) for _, value in filled.values()) for filled in fillings}


def in_order(view, owner, filled):
    row = [filled.get((owner, index), slot.tile) for index, slot in enumerate(view.rows[owner])]
    return is_sorted([tile for tile in row if tile[1] is not None], view.rules.tie)
