"""One seat's view of a game of Code 777."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tilesleuth.code777 import drawing
from tilesleuth.code777.cards import answer_text, card
from tilesleuth.code777.events import Answered, Event
from tilesleuth.code777.moves import Move
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.tiles import Rack, Tile, unseen
from tilesleuth.core import view
from tilesleuth.core.endings import is_halted
from tilesleuth.core.picture import Picture
from tilesleuth.core.seats import label

DRAWN = f"A draw: only bots were playing, and {CARD_LIMIT} cards went by."
ROUND_OVER = "The round is over. A stake may come next."


class Phase(StrEnum):
    """What comes next. A live game waits only in STAKE, ASK, CALL and REFRESH; a record can end anywhere."""

    DEAL = "deal"
    STAKE = "stake"
    CARD = "card"
    ASK = "ask"
    CALL = "call"
    RESOLVE = "resolve"
    REPLACE = "replace"
    REFRESH = "refresh"
    OVER = "over"


@dataclass(slots=True)
class View(view.View[Rules, Event, Move]):
    """What one seat knows. A rack that it cannot see is ``None``."""

    phase: Phase
    reader: int
    """The player on turn."""
    racks: tuple[Rack | None, ...]
    """The players' racks by seat, then the dummies."""
    out: tuple[Rack | None, ...]
    """The racks that went out of play since the last shuffle."""
    pile: int
    """How many tiles are left to deal."""
    card: int | None
    """The card of this turn, once it is drawn."""
    cards_read: int
    deck: tuple[int, ...]
    """The cards still to come before the deck is shuffled, by number."""
    scores: tuple[int, ...]
    tokens: tuple[int, ...]
    marks: tuple[int, ...]
    staked: tuple[tuple[int, ...], ...]
    """The numbers that each player has staked on their present rack."""

    def unseen_tiles(self) -> Counter[Tile]:
        """The tiles that this seat sees neither on a rack nor out of play."""
        return unseen(self.racks + self.out)

    def picture(self) -> Picture:
        return drawing.table_picture(self._title(), self._owners(), self.racks, self._notes())

    def _table_lines(self) -> list[str]:
        return drawing.table_lines(self._owners(), self.racks, self._notes())

    def _owners(self) -> list[str]:
        return [
            *self._seat_names(),
            *(f"R{rack + 1} (dummy)" for rack in range(self.players, len(self.racks))),
        ]

    def _notes(self) -> list[str]:
        notes = [
            f"Points: {', '.join(map(str, self.scores))}. Cards read: {self.cards_read}. Pile: {self.pile}."
        ]
        if self.rules.tokens:
            notes.append(
                f"Tokens: {', '.join(map(str, self.tokens))}. Marks: {', '.join(map(str, self.marks))}."
            )
        if last := next((event for event in reversed(self.events) if isinstance(event, Answered)), None):
            read = card(last.card, self.rules)
            notes += [
                f"Card {last.card}: {read.question}",
                f"{label(last.answerer)} answered: {answer_text(read, last.answer)}.",
            ]
        return notes

    def _closing_comment(self) -> str:
        return closing_comment(self.phase, self.winner, self.cards_read, self.events)


def closing_comment(phase: Phase, winner: int | None, cards_read: int, events: Sequence[Event]) -> str:
    if winner is None and phase is Phase.OVER:
        return "" if is_halted(events) else DRAWN
    return ROUND_OVER if phase is Phase.STAKE and cards_read else ""
