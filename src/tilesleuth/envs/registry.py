"""Each game's encoding, by the game's name."""

from tilesleuth.core.rules import Rules
from tilesleuth.envs.code777.encoding import Encoding as Code777Encoding
from tilesleuth.envs.davinci.encoding import Encoding as DaVinciEncoding
from tilesleuth.envs.encoding import AnyEncoding
from tilesleuth.games import game_kind

_ENCODINGS: dict[str, type[AnyEncoding]] = {"davinci": DaVinciEncoding, "code777": Code777Encoding}


def encoding_of(
    game: str, players: int = 2, rules: str | Rules = "standard", *, odds: bool = False, history: bool = True
) -> AnyEncoding:
    """The observations and actions that every environment of a game uses.

    ``odds`` adds the exact odds to each observation. Without ``history``, it has the position alone.
    """
    return _ENCODINGS[game_kind(game).name](players, rules, odds=odds, history=history)
