"""All that the rest of the program needs to know about one game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from tilesleuth.core.analysis import Analyser
from tilesleuth.core.bots import StatedBot
from tilesleuth.core.errors import RulesError, TilesleuthError
from tilesleuth.core.faults import Fault, advice_on
from tilesleuth.core.game import Game
from tilesleuth.core.referee import Referee
from tilesleuth.core.rules import GameName
from tilesleuth.core.seats import Roster
from tilesleuth.core.state import State, V
from tilesleuth.core.text import fold, unknown
from tilesleuth.core.view import E, M, R

if TYPE_CHECKING:
    from tilesleuth.core.screen import Screen

Position_co = TypeVar("Position_co", covariant=True)
Event_co = TypeVar("Event_co", covariant=True)
Odds_co = TypeVar("Odds_co", covariant=True)

Loader: TypeAlias = Callable[[], object]
"""A module's function that loads some kernels, and compiles those that are not in the cache."""
ODDS = "odds"
"""The need of all that uses a game's solver."""
ANALYSIS = "analysis"
"""The need of all that calls a game's ``analyse``. The other needs are the bots' levels."""


@dataclass(frozen=True)
class GameKind(Generic[R, E, M, V, Position_co, Event_co, Odds_co]):
    """The parts of one game that the front ends use.

    The type parameters are the game's rules, event, move and view, and then the JSON of its positions, events and
    odds. Each game states them for its ``KIND``, so mypy checks that the parts fit each other.
    """

    rules: type[R]
    state: type[State[R, E, M, V]]
    referee: Referee[Any, E, M]
    game: type[Game[R, E, M, V]]
    parse_event: Callable[[Sequence[str], Roster], E]
    """Reads one line of a record, given as the words that `text.words` splits it into."""
    bots: Mapping[str, Callable[[int | None], StatedBot[V, M]]]
    """For each level, weakest first, a function that makes the built-in bot from a seed."""
    screen: Callable[[Sequence[str]], Screen[V, M]]
    """Makes one person's terminal display from the players' names."""
    first_impossible: Callable[[V], int | None]
    """Finds the index of the first event that no deal can explain. Gives ``None`` if the whole view is possible."""
    odds_json: Callable[[V, bool], Odds_co]
    """Gives a view's odds as JSON, with their reasons if the second argument is true."""
    position_json: Callable[[V], Position_co]
    event_json: Callable[[E], Event_co]
    analyse: Analyser[V, M]
    decisions_before: Callable[[Any, Sequence[E], int], Iterable[tuple[int, M]]]
    """Gives the seats and moves that were chosen in a state, from a record's steps and the index of the next one."""
    usual_players: int
    """The number of players where the user gives none."""
    aliases: tuple[str, ...] = ()
    """Other names for the game in typed text, without spaces."""
    loaders: Mapping[str, Sequence[Loader]] = field(default_factory=dict)
    """For `ODDS`, `ANALYSIS` and each bot level that runs kernels, the functions that load them all, in order."""

    @property
    def name(self) -> GameName:
        return self.rules.GAME

    @property
    def title(self) -> str:
        return self.rules.TITLE

    def bot(self, level: str, seed: int | None = None) -> StatedBot[V, M]:
        if level not in self.bots:
            raise TilesleuthError(unknown("bot level", str(level), self.bots))
        return self.bots[level](seed)

    def warm_up(self, level: str) -> None:
        """Have a bot load and compile what it needs now, and not in the middle of a game."""
        for load in self.loaders.get(level, ()):
            load()
        game, bot = self.game(seed=0), self.bot(level, 0)
        for _ in range(12):
            if not game.over:
                game.play(bot.choose(game.view(game.to_move)))


AnyKind = GameKind[Any, Any, Any, Any, object, object, object]
K = TypeVar("K", bound=AnyKind)


def find_kind(name: str, kinds: Mapping[str, K]) -> K:
    """The game that a typed name or alias means, whatever its case and spacing. Raises `RulesError`."""
    word = "".join(c for c in fold(name) if c.isalnum())
    for kind in kinds.values():
        if word == kind.name or word in kind.aliases:
            return kind
    for kind in kinds.values():
        if word in kind.rules.PRESETS and word != "standard":
            raise RulesError(Fault("preset_as_game", word=word, likely=kind.name))
    raise RulesError(Fault("unknown_game", word=name.strip(), advice=advice_on(name.strip(), kinds)))
