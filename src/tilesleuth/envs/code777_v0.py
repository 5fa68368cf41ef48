"""Code 777 as a PettingZoo environment."""

from tilesleuth.code777.moves import Move
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.view import View
from tilesleuth.envs.aec import Env
from tilesleuth.envs.code777.encoding import Encoding

__all__ = ["env", "raw_env"]


def env(
    players: int = 2,
    rules: str | Rules = "standard",
    *,
    odds: bool = False,
    history: bool = True,
    render_mode: str | None = None,
) -> Env[Rules, Move, View]:
    """A game for 2 to 5 agents. It makes its own checks, so it needs no wrappers."""
    return Env(Encoding(players, rules, odds=odds, history=history), render_mode)


raw_env = env
