"""Code 777, with each tile and each card as an outcome of chance."""

from collections.abc import Sequence

from tilesleuth.code777.cards import CARDS
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Event, Sealed, Staked
from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import PASS, Ask, Move, Refresh, Stake
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.code777.solver.samples import sample_game
from tilesleuth.code777.tiles import Rack
from tilesleuth.code777.view import Phase, View
from tilesleuth.envs import chance

_OUTCOME = {tile: outcome for outcome, tile in enumerate(KINDS)}
_CARD = len(KINDS) - 1
"""A card's outcome is this plus its number."""


class OpenChance(chance.OpenChance[Rules, Event, Move, View], Game):
    NAMES = (*map(str, KINDS), *(f"Q{number}" for number in CARDS))
    sample_game = staticmethod(sample_game)

    @staticmethod
    def longest(rules: Rules, players: int) -> tuple[int, int]:
        """At worst each card has a stake, an ask, and a call and a new rack for everyone."""
        points = rules.target * players
        racks = rules.racks(players) + CARD_LIMIT * players + points
        return CARD_LIMIT * (players + 2) + points, CARD_LIMIT + 3 * racks

    def _take_rack(self, rack: int) -> Rack:
        tiles = [
            KINDS[outcome] for outcome in self._chance(3, lambda: [_OUTCOME[tile] for tile in self._pile])
        ]
        for tile in tiles:
            self._pile.remove(tile)
        return tuple(sorted(tiles))

    def _take_card(self) -> int:
        (outcome,) = self._chance(1, lambda: [_CARD + number for number in self._deck])
        self._deck.remove(outcome - _CARD)
        return outcome - _CARD

    def outcome_towards(self, lines: Sequence[Event]) -> int:
        line = lines[0]
        if isinstance(line, Answered | Drew):
            return _CARD + line.card
        assert isinstance(line, Dealt) and line.tiles
        return _OUTCOME[line.tiles[len(self._given)]]

    def move_towards(self, lines: Sequence[Event]) -> Move:
        """A pass leaves no line, so the seat passed unless ``lines`` has a move of its own before the next turn."""
        phase, seat = self._state.phase, self.to_move
        for line in lines:
            match line:
                case Staked() if phase is Phase.STAKE:
                    return Stake(line.number)
                case Answered() if phase is Phase.ASK:
                    return Ask(line.answerer)
                case Dealt() if phase is Phase.REFRESH:
                    return Refresh(line.rack)
                case Called() if line.seat == seat:
                    return line.call
                case Sealed() if line.seat == seat:
                    return line.choice or PASS
                case Staked() | Drew() | Answered():
                    break
        return PASS
