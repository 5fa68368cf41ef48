"""Code 777, also sold as Tricoda."""

from types import MappingProxyType

from tilesleuth.code777 import tiles
from tilesleuth.code777.cards import Card, card
from tilesleuth.code777.engine.analysis import analyse
from tilesleuth.code777.events import (
    Aborted,
    Answered,
    Called,
    Dealt,
    Drew,
    LimitReached,
    Resigned,
    Sealed,
    Shuffled,
    Staked,
)
from tilesleuth.code777.events import SeenEvent as Event
from tilesleuth.code777.game import Game
from tilesleuth.code777.kind import bot
from tilesleuth.code777.moves import Ask, Call, Move, Pass, Refresh, Stake
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.explanation import Explanation, explain
from tilesleuth.code777.solver.odds import Odds, odds
from tilesleuth.code777.solver.reasons import Reason, Step
from tilesleuth.code777.solver.samples import World, sample, sample_game
from tilesleuth.code777.tiles import CODES, RACKS, Colour, Tile
from tilesleuth.code777.view import Phase, View

SUPPLY = MappingProxyType(tiles.SUPPLY)
"""How many there are of each kind of tile."""

__all__ = [
    "CODES",
    "RACKS",
    "SUPPLY",
    "Aborted",
    "Answered",
    "Ask",
    "Call",
    "Called",
    "Card",
    "Colour",
    "Dealt",
    "Drew",
    "Event",
    "Explanation",
    "Game",
    "LimitReached",
    "Move",
    "Odds",
    "Pass",
    "Phase",
    "Reason",
    "Refresh",
    "Resigned",
    "Rules",
    "Sealed",
    "Shuffled",
    "Stake",
    "Staked",
    "Step",
    "Tile",
    "View",
    "World",
    "analyse",
    "bot",
    "card",
    "explain",
    "odds",
    "sample",
    "sample_game",
]
