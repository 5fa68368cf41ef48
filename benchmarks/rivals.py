"""Bots that exist only to be measured: masters with one idea taken out, experts that bluff or lie, and ISMCTS."""

from collections.abc import Callable
from functools import partial

from tilesleuth import Bot, code777, davinci
from tilesleuth.code777.bots import expert as code777_expert
from tilesleuth.code777.bots import master as code777_master
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.davinci.bots.expert import Expert
from tilesleuth.davinci.bots.master import Master
from tilesleuth.exploit.player import move_probabilities
from tilesleuth.games import GAMES


class Bluffer(Expert):
    """On a quarter of its long shots it names a tile of its own, where that looks possible."""

    def decide(self, view: davinci.View) -> davinci.Move:
        if view.phase != "guess":
            return super().decide(view)
        odds = davinci.odds(view)
        if max(chance for tile in odds for chance in tile.odds.values()) < 0.5 and self.rng.random() < 0.25:
            bluffs = [
                davinci.Guess(tile.owner, tile.at, own.value)
                for own in view.rows[view.seat]
                for tile in odds
                if not own.face_up
                and own.colour == tile.colour
                and {own.value - 1, own.value + 1} & set(tile.odds)
            ]
            if bluffs:
                return self.rng.choice(bluffs)
        return super().decide(view)


class MasterWithout(Master):
    """Plays as ``expert`` in some phases, or never makes some moves."""

    def __init__(
        self,
        seed: int | None,
        phases: tuple[str, ...] = (),
        is_barred: Callable[[davinci.View, davinci.Move], bool] = lambda view, move: False,
    ) -> None:
        super().__init__(seed)
        self.phases, self.is_barred = phases, is_barred

    def probabilities(self, view: davinci.View) -> dict[davinci.Move, float]:
        own = {} if view.phase in self.phases else super().probabilities(view)
        kept = {move: chance for move, chance in own.items() if not self.is_barred(view, move)}
        total = sum(kept.values())
        return {move: chance / total for move, chance in kept.items()} or Expert(0).probabilities(view)


def is_bluff(view: davinci.View, move: davinci.Move) -> bool:
    if not isinstance(move, davinci.Guess):
        return False
    return (view.rows[move.target][move.index].colour, move.value) in view.known_tiles()


def is_stop(_: davinci.View, move: davinci.Move) -> bool:
    return isinstance(move, davinci.Stop)


class Exploiter(Master):
    """The policy of ``tilesleuth exploit``, for opponents whose probabilities it cannot ask. It reads as ``master``."""

    def probabilities(self, view: davinci.View) -> dict[davinci.Move, float]:
        return move_probabilities(view, None)


class FixedRisk(code777_master.Master):
    """Reads the opponents as ``master`` does, but calls as ``expert`` does."""

    def probabilities(self, view: code777.View) -> dict[code777.Move, float]:
        from tilesleuth.code777.engine.decision import call_chances, replay_view

        if view.phase != "call":
            return super().probabilities(view)
        chances = call_chances(view, replay_view(view))
        best = max(chances, key=chances.__getitem__)
        return {best if chances[best] >= code777_expert.RISK else code777.Pass(): 1.0}


class OnlyCalling(code777_master.Master):
    """Calls as ``master`` does, but stakes, asks and refreshes dummies as ``expert`` does."""

    def probabilities(self, view: code777.View) -> dict[code777.Move, float]:
        if view.phase == "call":
            return super().probabilities(view)
        return code777_expert.Expert(0).probabilities(view)


class Liar(code777_expert.Expert):
    """Misleads those who read it. It holds back half of its calls, and one pass in twelve becomes a poor call."""

    def decide(self, view: code777.View) -> code777.Move:
        if view.phase != "call":
            return self.any_move(view)
        move = super().decide(view)
        if isinstance(move, code777.Call):
            return move if self.rng.random() < 0.5 else code777.Pass()
        return code777.Call(self.rng.choice(list(call_odds(view)))) if self.rng.random() < 1 / 12 else move


def ismcts(seed: int | None) -> Bot:
    from examples.ismcts_bot import Ismcts

    return Ismcts(seed)


def register() -> None:
    for kind in GAMES.values():
        kind.bots["ismcts"] = ismcts
    GAMES["davinci"].bots.update(
        {
            "bluffer": Bluffer,
            "exploiter": Exploiter,
            "master, not reading": partial(Master, effort=0),
            "master, never bluffing": partial(MasterWithout, is_barred=is_bluff),
            "master, never stopping": partial(MasterWithout, is_barred=is_stop),
            "master, drawing and revealing as expert": partial(MasterWithout, phases=("draw", "reveal")),
        }
    )
    GAMES["code777"].bots.update(
        {
            "liar": Liar,
            "master, not reading": partial(code777_master.Master, effort=0),
            "master, at a fixed risk": FixedRisk,
            "master, staking, asking and refreshing as expert": OnlyCalling,
        }
    )
