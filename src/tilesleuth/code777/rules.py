"""The options and presets of Code 777."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from tilesleuth.code777.tiles import CODES, RACKS, Code, Rack
from tilesleuth.core import rules
from tilesleuth.core.errors import RulesError
from tilesleuth.core.faults import Fault
from tilesleuth.core.rules import Option

CARD_LIMIT = 200
"""Where only bots are playing, the game is a draw after this many cards."""


@dataclass(frozen=True)
class Rules(rules.Rules):
    """The options in force. The defaults are the ``standard`` preset."""

    target: int = 3
    reshuffle: int = 1
    card2: Literal["less", "more"] = "less"
    name: Literal["numbers", "colours"] = "numbers"
    calls: Literal["rounds", "free"] = "rounds"
    answerer: Literal["reader", "chosen"] = "reader"
    extra_cards: bool = False
    tokens: int = 0

    GAME = "code777"
    TITLE = "Code 777"
    PLAYERS = range(2, 6)
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "target": Option({str(points): points for points in (3, *range(1, 10))}, "1 to 9"),
        "reshuffle": Option.of(1, 7),
        "card2": Option.of("less", "more"),
        "name": Option.of("numbers", "colours"),
        "calls": Option.of("rounds", "free"),
        "answerer": Option.of("reader", "chosen"),
        "extra_cards": Option.of(False, True),
        "tokens": Option({str(tokens): tokens for tokens in range(10)}, "0 to 9"),
    }
    PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "standard": {},
        "advanced": {"name": "colours"},
        "quick": {"target": 1, "answerer": "chosen", "extra_cards": True, "tokens": 3},
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.extra_cards and self.answerer != "chosen":
            raise RulesError(Fault("extra_cards_need_answerer"))

    @property
    def cards(self) -> range:
        """The numbers of the question cards in use."""
        return range(1, 26 if self.extra_cards else 24)

    @property
    def possible_calls(self) -> tuple[Code, ...] | tuple[Rack, ...]:
        """What a call can name: the codes, or with ``name=colours`` the racks."""
        return RACKS if self.name == "colours" else CODES

    @staticmethod
    def racks(players: int) -> int:
        return max(4, players)
