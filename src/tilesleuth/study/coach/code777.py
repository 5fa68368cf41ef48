"""The grounds for a hint in Code 777."""

from tilesleuth.code777 import Ask, Call, Pass, Phase, Stake, View
from tilesleuth.code777.tiles import code_of
from tilesleuth.core.events import Move
from tilesleuth.study.coach.hint import Grounds


def grounds(view: View, move: Move) -> Grounds:
    from tilesleuth.code777.engine.decision import call_chances, replay_view

    if isinstance(move, Pass):
        return Grounds("no_stake" if view.phase is Phase.STAKE else "pass")
    if not isinstance(move, Call | Stake):
        return Grounds("ask" if isinstance(move, Ask) else "refresh")
    chances = call_chances(view, replay_view(view))
    if isinstance(move, Call):
        return Grounds(None, chances.get(move, 0.0))
    return Grounds("stake", sum(chances[call] for call in chances if move.number in _numbers(call)))


def _numbers(call: Call) -> tuple[object, ...]:
    return code_of(call.rack) if call.rack else call.code
