"""Da Vinci Code, also sold as Algo and Coda."""

from tilesleuth.davinci.events import Drew, Event, Guessed, Held, Placed, Revealed, Stopped, Took
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.kind import bot
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import BLACK, JOKER, WHITE, Colour, Slot, Tile
from tilesleuth.davinci.view import Phase, View

__all__ = [
    "BLACK",
    "JOKER",
    "WHITE",
    "Arrange",
    "Colour",
    "Draw",
    "Drew",
    "Event",
    "Game",
    "Guess",
    "Guessed",
    "Held",
    "Move",
    "Phase",
    "Place",
    "Placed",
    "Reveal",
    "Revealed",
    "Rules",
    "Slot",
    "Stop",
    "Stopped",
    "Take",
    "Tile",
    "Took",
    "View",
    "bot",
]
