"""Da Vinci Code, also sold as Algo and Coda."""

from tilesleuth.davinci.engine.analysis import analyse
from tilesleuth.davinci.events import (
    Aborted,
    Drew,
    Event,
    Guessed,
    Held,
    LimitReached,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Took,
    Tried,
)
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.kind import bot
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.explanation import Explanation, explain
from tilesleuth.davinci.solver.odds import Odds, TileOdds, odds
from tilesleuth.davinci.solver.reasons import Reason, Spot, Step
from tilesleuth.davinci.solver.samples import World, sample, sample_game
from tilesleuth.davinci.tiles import BLACK, JOKER, WHITE, Colour, Slot, Tile
from tilesleuth.davinci.view import Phase, View

__all__ = [
    "BLACK",
    "JOKER",
    "WHITE",
    "Aborted",
    "Arrange",
    "Colour",
    "Draw",
    "Drew",
    "Event",
    "Explanation",
    "Game",
    "Guess",
    "Guessed",
    "Held",
    "LimitReached",
    "Move",
    "Odds",
    "Phase",
    "Place",
    "Placed",
    "Reason",
    "Resigned",
    "Reveal",
    "Revealed",
    "Rules",
    "Slot",
    "Spot",
    "Step",
    "Stop",
    "Stopped",
    "Take",
    "Tile",
    "TileOdds",
    "Took",
    "Tried",
    "View",
    "World",
    "analyse",
    "bot",
    "explain",
    "odds",
    "sample",
    "sample_game",
]
