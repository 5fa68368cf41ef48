"""The modules that have moved since a release. Pickles name a class by its module, so these must still be found."""

import importlib
import sys
from types import ModuleType

_MOVED = {
    "bots.master.bot": {"Master": "bots.master"},
    "report": {"odds_json": "wire.odds"},
    "solver": {"Odds": "solver.odds", "TileOdds": "solver.odds", "first_impossible": "solver.odds"},
    "worlds": {"World": "solver.samples"},
}
"""Within either game's package: for each former module, where its names are now."""


def _forward(package: str, former: str, homes: dict[str, str]) -> None:
    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module '{package}.{former}' has no attribute '{name}'")
        return getattr(importlib.import_module(f"{package}.{homes[name]}"), name)

    module = sys.modules.setdefault(f"{package}.{former}", ModuleType(f"{package}.{former}"))
    vars(module)["__getattr__"] = find


def keep_former_names(*packages: ModuleType) -> None:
    for package in packages:
        for former, homes in _MOVED.items():
            _forward(package.__name__, former, homes)
