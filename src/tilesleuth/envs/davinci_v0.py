"""Da Vinci Code as a PettingZoo environment."""

from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.view import View
from tilesleuth.envs.aec import Env
from tilesleuth.envs.davinci.encoding import Encoding

__all__ = ["env", "raw_env"]


def env(
    players: int = 2,
    rules: str | Rules = "standard",
    *,
    odds: bool = False,
    history: bool = True,
    render_mode: str | None = None,
) -> Env[Rules, Move, View]:
    """A game for 2 to 4 agents. It makes its own checks, so it needs no wrappers."""
    return Env(Encoding(players, rules, odds=odds, history=history), render_mode)


raw_env = env
