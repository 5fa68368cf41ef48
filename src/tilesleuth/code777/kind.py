"""Code 777, as the registry knows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilesleuth.code777.bots.baseline import Baseline
from tilesleuth.code777.bots.expert import Expert
from tilesleuth.code777.bots.master import Master, load_engine
from tilesleuth.code777.bots.novice import Novice
from tilesleuth.code777.decisions import decisions_before
from tilesleuth.code777.engine.analysis import analyse, load_search
from tilesleuth.code777.events import Event
from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import Move
from tilesleuth.code777.notation import parse_event
from tilesleuth.code777.referee import REFEREE
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.odds import first_impossible
from tilesleuth.code777.state import State
from tilesleuth.code777.view import View
from tilesleuth.code777.wire.events import Code777Event, event_json
from tilesleuth.code777.wire.odds import Code777Odds, odds_json
from tilesleuth.code777.wire.position import Code777Position, position_json
from tilesleuth.core.bots import RandomBot, StatedBot
from tilesleuth.core.kind import ANALYSIS, GameKind

if TYPE_CHECKING:
    from tilesleuth.code777.terminal.screen import Screen


def _screen(names: Sequence[str]) -> Screen:
    from tilesleuth.code777.terminal.screen import Screen  # Rich is loaded only for the terminal

    return Screen(names)


KIND: GameKind[Rules, Event, Move, View, Code777Position, Code777Event, Code777Odds] = GameKind(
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
    usual_players=4,
    aliases=("777", "tricoda"),
    loaders={"master": [load_engine], ANALYSIS: [load_engine, load_search]},
    analyse=analyse,
)


def bot(level: str, seed: int | None = None) -> StatedBot[View, Move]:
    """A built-in bot. With a seed, the same views get the same moves."""
    return KIND.bot(level, seed)
