"""Learning environments. They all share one encoding of observations and actions for each game.

``davinci_v0`` and ``code777_v0`` (PettingZoo), ``gym``, ``vector`` and ``openspiel`` are modules that need an extra.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tilesleuth.envs.encoding import Encoding
from tilesleuth.envs.layout import Layout
from tilesleuth.envs.policy import PolicyBot
from tilesleuth.envs.registry import encoding_of

if TYPE_CHECKING:
    from tilesleuth.envs.batch import Batch, Step

__all__ = ["Batch", "Encoding", "Layout", "PolicyBot", "Step", "encoding_of"]


def __getattr__(name: str) -> Any:
    """Import on first use the parts that are slow to load or that need an extra."""
    if name in ("Batch", "Step"):
        return getattr(import_module(f"{__name__}.batch"), name)
    if name in ("davinci_v0", "code777_v0", "gym", "vector", "openspiel"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
