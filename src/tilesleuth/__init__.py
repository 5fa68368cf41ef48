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
from tilesleuth.core.picture import Picture
from tilesleuth.core.record import Record
from tilesleuth.core.seats import SPECTATOR
from tilesleuth.core.stand_ins import StandIn
from tilesleuth.core.version import RELEASE, full_version
from tilesleuth.games import load_record, read_record, read_records
from tilesleuth.moved import keep_former_names

__version__ = RELEASE
keep_former_names(davinci, code777)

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
    "Picture",
    "Record",
    "RecordError",
    "RulesError",
    "SeatError",
    "StandIn",
    "TilesleuthError",
    "code777",
    "davinci",
    "full_version",
    "load_record",
    "read_record",
    "read_records",
]
