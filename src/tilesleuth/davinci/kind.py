"""Da Vinci Code, as the registry knows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilesleuth.core.bots import RandomBot, StatedBot
from tilesleuth.core.kind import ANALYSIS, ODDS, GameKind
from tilesleuth.davinci.bots.baseline import Baseline
from tilesleuth.davinci.bots.expert import Expert
from tilesleuth.davinci.bots.master import Master, load_engine
from tilesleuth.davinci.bots.novice import Novice
from tilesleuth.davinci.decisions import decisions_before
from tilesleuth.davinci.engine.analysis import analyse, load_search
from tilesleuth.davinci.events import Event
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.notation import parse_event
from tilesleuth.davinci.referee import REFEREE
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.odds import first_impossible
from tilesleuth.davinci.state import State
from tilesleuth.davinci.view import View
from tilesleuth.davinci.wire.events import DaVinciEvent, event_json
from tilesleuth.davinci.wire.odds import DaVinciOdds, odds_json
from tilesleuth.davinci.wire.position import DaVinciPosition, position_json

if TYPE_CHECKING:
    from tilesleuth.davinci.terminal.screen import Screen


def _screen(names: Sequence[str]) -> Screen:
    from tilesleuth.davinci.terminal.screen import Screen  # Rich is loaded only for the terminal

    return Screen(names)


def _load_solver() -> None:
    from tilesleuth.davinci.solver.constraints import load_solver  # it loads NumPy and Numba

    load_solver()


KIND: GameKind[Rules, Event, Move, View, DaVinciPosition, DaVinciEvent, DaVinciOdds] = GameKind(
    rules=Rules,
    state=State,
    referee=REFEREE,
    game=Game,
    parse_event=parse_event,
    bots={"random": RandomBot, "novice": Novice, "baseline": Baseline, "expert": Expert, "master": Master},
    screen=_screen,
    first_impossible=first_impossible,
    odds_json=odds_json,
    position_json=position_json,
    event_json=event_json,
    decisions_before=decisions_before,
    usual_players=2,
    aliases=("davincicode",),
    loaders={
        ODDS: [_load_solver],
        "baseline": [_load_solver],
        "expert": [_load_solver],
        "master": [_load_solver, load_engine],
        ANALYSIS: [_load_solver, load_engine, load_search],
    },
    analyse=analyse,
)


def bot(level: str, seed: int | None = None) -> StatedBot[View, Move]:
    """A built-in bot. With a seed, the same views get the same moves."""
    return KIND.bot(level, seed)
