"""All that the rest of the program needs to know about one game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tilesleuth.core.bots import AnyBot
from tilesleuth.core.errors import RulesError, TilesleuthError
from tilesleuth.core.events import Event
from tilesleuth.core.game import AnyGame
from tilesleuth.core.referee import AnyReferee
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Roster
from tilesleuth.core.state import AnyState
from tilesleuth.core.text import fold, unknown

if TYPE_CHECKING:
    from tilesleuth.core.screen import AnyScreen


@dataclass(frozen=True)
class GameKind:
    rules: type[Rules]
    state: type[AnyState]
    referee: AnyReferee
    game: type[AnyGame]
    parse_event: Callable[[Sequence[str], Roster], Event]
    """Reads the folded words of one line of a record."""
    bots: Mapping[str, Callable[[int | None], AnyBot]]
    """Makers of the built-in bots from a seed, weakest first."""
    screen: Callable[[Sequence[str]], AnyScreen]
    """Makes one person's terminal display from the players' names."""
    first_impossible: Callable[[Any], int | None]
    """The index of a view's first event after which no deal explains it."""
    odds_json: Callable[[Any, bool], dict[str, Any]]
    """A view's odds, with or without reasons, as plain data."""
    position_json: Callable[[Any], dict[str, Any]]
    """A view's position as plain data, for pages and programs."""
    event_json: Callable[[Any], dict[str, Any]]
    usual_players: int
    aliases: tuple[str, ...] = ()
    """Other names for the game in typed text, without spaces."""

    @property
    def name(self) -> str:
        return self.rules.GAME

    @property
    def title(self) -> str:
        return self.rules.TITLE

    def bot(self, level: str, seed: int | None = None) -> AnyBot:
        if level not in self.bots:
            raise TilesleuthError(unknown("bot level", str(level), self.bots))
        return self.bots[level](seed)

    def warm_up(self, level: str) -> None:
        """Have a bot load and compile what it needs now, and not in the middle of a game."""
        game, bot = self.game(seed=0), self.bot(level, 0)
        for _ in range(12):
            if not game.over:
                game.play(bot.choose(game.view(game.to_move)))


def find_kind(name: str, kinds: Mapping[str, GameKind]) -> GameKind:
    word = "".join(c for c in fold(name) if c.isalnum())
    for kind in kinds.values():
        if word == kind.name or word in kind.aliases:
            return kind
    for kind in kinds.values():
        if word in kind.rules.PRESETS and word != "standard":
            raise RulesError(f"'{word}' is a preset: the game is {kind.name}, with the rules {word}")
    raise RulesError(unknown("game", name.strip(), kinds))
