"""Da Vinci Code and Code 777: rules, records, exact odds and bots."""

from tilesleuth import code777, davinci
from tilesleuth.core.analysis import Analysis, MoveValue
from tilesleuth.core.bots import Bot
from tilesleuth.core.errors import (
    ContradictionError,
    GameOverError,
    IllegalMoveError,
    MissingExtraError,
    NotationError,
    OutOfTurnError,
    RecordError,
    RulesError,
    SeatError,
    TilesleuthError,
)
from tilesleuth.core.outcome import Outcome
from tilesleuth.core.record import Record
from tilesleuth.core.seats import SPECTATOR
from tilesleuth.core.stand_ins import StandIn
from tilesleuth.games import load_record, read_record, read_records

__version__ = "0.1.0"

__all__ = [
    "SPECTATOR",
    "Analysis",
    "Bot",
    "ContradictionError",
    "GameOverError",
    "IllegalMoveError",
    "MissingExtraError",
    "MoveValue",
    "NotationError",
    "OutOfTurnError",
    "Outcome",
    "Record",
    "RecordError",
    "RulesError",
    "SeatError",
    "StandIn",
    "TilesleuthError",
    "code777",
    "davinci",
    "load_record",
    "read_record",
    "read_records",
]
