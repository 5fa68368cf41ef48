"""The Gymnasium environment: one learner against bots. Importing this registers it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.bots import AnyBot
from tilesleuth.core.errors import GameOverError, IllegalMoveError, TilesleuthError
from tilesleuth.core.extras import need_extra
from tilesleuth.core.game import AnyGame
from tilesleuth.core.rules import Rules
from tilesleuth.envs import rendering
from tilesleuth.envs.encoding import AnyEncoding, Mask, Observation, loss
from tilesleuth.envs.episode import AnyEpisode, Episode, started
from tilesleuth.envs.registry import encoding_of
from tilesleuth.games import GAMES, GameView

with need_extra("rl", "A Gymnasium environment"):
    import gymnasium
    from gymnasium.utils import seeding

    from tilesleuth.envs.aec import observation_box

__all__ = ["GymEnv"]

LEARNER = 0


@dataclass(frozen=True)
class _Dealer:
    encoding: AnyEncoding
    opponent: str | Callable[[int], AnyBot]

    def bot(self, seed: int) -> AnyBot:
        if callable(self.opponent):
            return self.opponent(seed)
        if not isinstance(self.opponent, str):
            raise TilesleuthError("an opponent is a bot level, or a function such as `lambda seed: my_bot`")
        return GAMES[self.encoding.rules.GAME].bot(self.opponent, seed)

    def deal(self, generator: np.random.Generator) -> tuple[AnyEpisode, list[AnyBot]]:
        """A new game, played up to the learner's first decision, and its bots.

        If the learner loses before it has had a decision, the game is dealt again.
        """
        encoding, seeds = self.encoding, random.Random(int(generator.integers(2**63)))
        while True:
            game = encoding._new_game(seeds.getrandbits(64))
            episode = Episode(encoding, game)
            bots = [self.bot(seeds.getrandbits(64)) for _ in range(1, game.players)]
            if _let_bots_play(episode, bots) is None:
                return episode, bots


def _let_bots_play(episode: AnyEpisode, bots: list[AnyBot]) -> float | None:
    """Play the bots' moves until the learner is to move. If its game ends first, return its reward."""
    while (reward := episode.results().get(LEARNER)) is None and (seat := episode.game.to_move) != LEARNER:
        episode.play(seat, bots[seat - 1].choose(episode.view(seat)))
    return reward


class _LegalActions(gymnasium.spaces.Discrete[np.int64]):
    """``sample()`` without a mask gives a legal action, so that tools which know of no masks can take steps."""

    def __init__(self, dealer: _Dealer) -> None:
        self._dealer: _Dealer | None = dealer
        self.legal: Mask | None = None
        self.in_mid_game = False
        super().__init__(dealer.encoding.actions.size)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the dealer out. Vector environments pickle their spaces, and its opponent may not be picklable."""
        return vars(self) | {"_dealer": None}

    def seed(self, seed: int | None = None) -> Any:
        """Seed the sampling of actions.

        Gymnasium's checker seeds the space, samples an action, resets with the same seed, and then plays that
        action. So in mid-game, until the next step, samples are legal for the game that this seed would deal.
        """
        if seed is not None and self.in_mid_game and self._dealer:
            self.legal = self._dealer.deal(seeding.np_random(seed)[0])[0].mask(LEARNER)
        return super().seed(seed)

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is not None:
            return super().sample(mask, probability)
        return super().sample(self.legal if mask is None else mask)


class GymEnv(gymnasium.Env[Observation, np.int64]):
    """The learner has seat 0. ``opponent`` is a built-in level, or a function from a seed to a bot.

    With ``forfeit``, an illegal action loses the game, for learners that know of no masks.
    """

    metadata = {"render_modes": rendering.MODES, "render_fps": 1}  # noqa: RUF012
    action_space: _LegalActions

    def __init__(
        self,
        game: str,
        players: int = 2,
        rules: str | Rules = "standard",
        *,
        opponent: str | Callable[[int], AnyBot] = "baseline",
        odds: bool = False,
        history: bool = True,
        forfeit: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.encoding = encoding_of(game, players, rules, odds=odds, history=history)
        self.render_mode = rendering.check_mode(render_mode)
        self._dealer = _Dealer(self.encoding, opponent)
        self._dealer.bot(0)  # refuses an unknown level now
        self.observation_space = observation_box(self.encoding)
        self.action_space = _LegalActions(self._dealer)
        self._episode: AnyEpisode | None = None
        self._forfeit, self._ended = forfeit, False

    @property
    def game(self) -> AnyGame:
        """A copy of the game, hidden tiles and all: for its record, never for a policy."""
        return started(self._episode).game.copy()

    def view(self) -> GameView:
        """What the learner knows, in the form that bots and the solver take."""
        view: GameView = started(self._episode).view(LEARNER)
        return view

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return started(self._episode).mask(LEARNER).view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode, self._bots = self._dealer.deal(self.np_random)
        self._ended = False
        return self._report(self._episode, in_mid_game=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Raises `IllegalMoveError` for an action that the mask rules out, and then nothing has changed."""
        episode = started(self._episode)
        if self._ended:
            raise GameOverError("the game is over: call reset()")
        try:
            episode.act(LEARNER, action)
        except IllegalMoveError as error:
            if not self._forfeit:
                raise
            observation, info = self._report(episode, in_mid_game=True)
            self._ended = True
            return observation, loss(self.encoding.players), True, False, info | {"illegal": str(error)}
        reward = _let_bots_play(episode, self._bots)
        self._ended = reward is not None
        observation, info = self._report(episode, in_mid_game=True)
        return (
            observation,
            reward or 0.0,
            self._ended and not episode.truncated,
            episode.truncated,
            info,
        )

    def _report(self, episode: AnyEpisode, in_mid_game: bool) -> tuple[Observation, dict[str, Any]]:
        self.action_space.legal, self.action_space.in_mid_game = episode.mask(LEARNER), in_mid_game
        if self.render_mode == "human":
            self.render()
        return episode.observe(LEARNER), {"action_mask": episode.mask(LEARNER)}

    def render(self) -> Any:
        """The table as the learner sees it."""
        return rendering.render(self.view(), self.render_mode)


for _name, _game in ("DaVinci", "davinci"), ("Code777", "code777"):
    gymnasium.register(f"tilesleuth/{_name}-v0", f"{__name__}:GymEnv", kwargs={"game": _game})
    gymnasium.register(
        f"tilesleuth/{_name}Batch-v0",
        vector_entry_point="tilesleuth.envs.vector:BatchEnv",
        kwargs={"game": _game},
    )
