"""Da Vinci Code, with each tile that leaves the pool as an outcome of chance."""

from collections.abc import Sequence

from tilesleuth.davinci.events import Drew, Event, Guessed, Held, Placed, Revealed, Stopped, Took, move_behind
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.samples import sample_game
from tilesleuth.davinci.tiles import JOKER, Tile
from tilesleuth.davinci.view import View
from tilesleuth.envs import chance
from tilesleuth.envs.davinci.blocks import GUESSES, TILES

_TILES = Rules().tiles
_OUTCOME = {tile: outcome for outcome, tile in enumerate(_TILES)}


class OpenChance(chance.OpenChance[Rules, Event, Move, View], Game):
    NAMES = tuple(map(str, _TILES))
    sample_game = staticmethod(sample_game)

    @staticmethod
    def longest(rules: Rules, players: int) -> tuple[int, int]:
        """At worst each guess has a turn to itself, with a draw, a place, and a stop or a reveal."""
        return 2 * players + 4 * GUESSES, TILES

    def _take(self, colours: Sequence[int | None], jokers: bool) -> list[Tile]:
        def stock() -> list[int]:
            colour = colours[len(self._given)]
            return [
                _OUTCOME[t]
                for t in self._stack
                if colour in (None, t.colour) and (jokers or t.value != JOKER)
            ]

        tiles = [_TILES[outcome] for outcome in self._chance(len(colours), stock)]
        for tile in tiles:
            self._stack.remove(tile)
        return tiles

    def _pick(self, colour: int | None) -> Tile:
        return self._take([colour], jokers=True)[0]

    def _pick_opening(self, colours: Sequence[int | None]) -> tuple[Tile, ...]:
        return tuple(sorted(self._take(colours, self.rules.opening_jokers)))

    def outcome_towards(self, lines: Sequence[Event]) -> int:
        match lines[0]:
            case Took(tiles=tiles):
                return _OUTCOME[tiles[len(self._given)]]
            case Held(row=row):
                return _OUTCOME[row[len(self._given)].tile]
            case line:
                assert isinstance(line, Drew)
                return _OUTCOME[line.tile]

    def move_towards(self, lines: Sequence[Event]) -> Move:
        line = lines[0]
        assert isinstance(line, Guessed | Stopped | Revealed | Drew | Placed | Took | Held)
        return move_behind(line, self.rules)
