"""The grounds for a hint in Da Vinci Code."""

from tilesleuth.core.events import Move
from tilesleuth.davinci import Arrange, Draw, Guess, Place, Reveal, Stop, Take, View
from tilesleuth.davinci.engine.tells import onlooker_odds
from tilesleuth.study.coach.hint import Grounds, Purpose

_PURPOSES: dict[type[Move], Purpose] = {Take: "take", Arrange: "arrange", Place: "place", Stop: "stop"}


def grounds(view: View, move: Move) -> Grounds:
    from tilesleuth.davinci.engine.evaluation import believed_hit_chance

    match move:
        case Guess():
            return Grounds(None, believed_hit_chance(view, move))
        case Reveal(index):
            return Grounds("reveal", onlooker_odds(view)[index])
        case Draw(colour):
            theirs = [slot for seat, row in enumerate(view.rows) if seat != view.seat for slot in row]
            return Grounds("draw", sum(not slot.face_up and slot.colour == colour for slot in theirs))
    return Grounds(_PURPOSES[type(move)])
