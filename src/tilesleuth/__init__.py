"""Da Vinci Code and Code 777: rules, records and bots."""

from tilesleuth import code777, davinci
from tilesleuth.core.bots import Bot
from tilesleuth.core.errors import (
    GameOverError,
    IllegalMoveError,
    NotationError,
    OutOfTurnError,
    RecordError,
    RulesError,
    SeatError,
    TilesleuthError,
)
from tilesleuth.core.record import Record
from tilesleuth.core.seats import SPECTATOR
from tilesleuth.games import load_record, read_record

__all__ = [
    "SPECTATOR",
    "Bot",
    "GameOverError",
    "IllegalMoveError",
    "NotationError",
    "OutOfTurnError",
    "Record",
    "RecordError",
    "RulesError",
    "SeatError",
    "TilesleuthError",
    "code777",
    "davinci",
    "load_record",
    "read_record",
]
