"""Code 777, also sold as Tricoda."""

from tilesleuth.code777.cards import Card, card
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Event, Sealed, Shuffled, Staked
from tilesleuth.code777.game import Game
from tilesleuth.code777.kind import bot
from tilesleuth.code777.moves import Ask, Call, Move, Pass, Refresh, Stake
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.tiles import CODES, RACKS, Colour, Tile
from tilesleuth.code777.view import Phase, View

__all__ = [
    "CODES",
    "RACKS",
    "Answered",
    "Ask",
    "Call",
    "Called",
    "Card",
    "Colour",
    "Dealt",
    "Drew",
    "Event",
    "Game",
    "Move",
    "Pass",
    "Phase",
    "Refresh",
    "Rules",
    "Sealed",
    "Shuffled",
    "Stake",
    "Staked",
    "Tile",
    "View",
    "bot",
    "card",
]
