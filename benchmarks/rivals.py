"""Bots that exist only to be measured: masters with one idea taken out, experts that bluff or lie, and ISMCTS."""

from functools import partial

from tilesleuth import Bot, code777, davinci
from tilesleuth.code777.bots import expert as code777_expert
from tilesleuth.code777.bots import master as code777_master
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.davinci.bots.expert import Expert
from tilesleuth.davinci.bots.master import Master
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
    """Plays as ``expert`` in some phases, or never picks a guess that has one of the `GuessFeatures` set."""

    def __init__(self, seed: int | None, phases: tuple[str, ...] = (), feature: str | None = None) -> None:
        super().__init__(seed)
        self.phases, self.feature = phases, feature

    def probabilities(self, view: davinci.View) -> dict[davinci.Move, float]:
        from tilesleuth.davinci.engine import decision, features, policy, position

        if view.phase in self.phases or len(view.legal_moves) == 1:
            return Expert(0).probabilities(view)
        networks = decision.NETWORKS.copy()
        if self.feature is not None:
            index = features.move_feature(features.GuessFeatures, self.feature)
            networks[position.GUESS, index, policy.DIRECT] = -1000
        return decision.move_probabilities(view, self.effort, networks)


class FixedRisk(code777_master.Master):
    """Reads the opponents as ``master`` does, but calls as ``expert`` does."""

    def probabilities(self, view: code777.View) -> dict[code777.Move, float]:
        from tilesleuth.code777.engine.decision import call_chances, replay_view

        if view.phase != "call":
            return super().probabilities(view)
        chances = call_chances(view, replay_view(view))
        best = max(chances, key=chances.__getitem__)
        return {best if chances[best] >= code777_expert.RISK else code777.Pass(): 1.0}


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
            "master, not reading": partial(Master, effort=0),
            "master, never bluffing": partial(MasterWithout, feature="is_bluff"),
            "master, never stopping": partial(MasterWithout, feature="is_stop"),
            "master, placing at random": partial(MasterWithout, phases=("place",)),
            "master, drawing and revealing as expert": partial(MasterWithout, phases=("draw", "reveal")),
        }
    )
    GAMES["code777"].bots.update(
        {
            "liar": Liar,
            "master, not reading": partial(code777_master.Master, effort=0),
            "master, at a fixed risk": FixedRisk,
        }
    )
