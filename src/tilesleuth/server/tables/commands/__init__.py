"""What people can do to a table. A socket command's class is its schema, together with what it does."""

from typing import TypeAlias

from tilesleuth.server.tables.commands.playing import Abort, Back, CallBot, Move, Resign
from tilesleuth.server.tables.commands.seating import (
    AddBot,
    Allow,
    Configure,
    MoveUp,
    Rematch,
    Remove,
    Rename,
    Start,
)

AnyCommand: TypeAlias = (
    Move
    | Rename
    | Configure
    | AddBot
    | Remove
    | MoveUp
    | Start
    | Rematch
    | Back
    | Resign
    | Abort
    | CallBot
    | Allow
)
