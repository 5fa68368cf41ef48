"""Importing this registers the OpenSpiel games ``tilesleuth_davinci`` and ``tilesleuth_code777``."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from tilesleuth.core.bots import StatedBot
from tilesleuth.core.errors import IllegalMoveError, OutOfTurnError, TilesleuthError
from tilesleuth.core.extras import need_extra
from tilesleuth.core.game import new_random
from tilesleuth.core.seats import check_seat, label
from tilesleuth.core.view import AnyView
from tilesleuth.envs.chance import AnyOpenChance
from tilesleuth.envs.code777.chance import OpenChance as Code777Chance
from tilesleuth.envs.davinci.chance import OpenChance as DaVinciChance
from tilesleuth.envs.encoding import AnyEncoding, final_rewards, loss
from tilesleuth.envs.registry import encoding_of
from tilesleuth.games import GAMES, GameView

with need_extra("openspiel", "An OpenSpiel game"):
    import pyspiel
    from open_spiel.python.policy import Policy

__all__ = ["OpenSpielBot", "bot_policy", "state_from_view"]

_CHANCE: dict[str, type[AnyOpenChance]] = {"davinci": DaVinciChance, "code777": Code777Chance}
_encoding = lru_cache(maxsize=64)(encoding_of)
_CHANCE_PLAYER, _NO_PLAYER = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _game_type(name: str) -> Any:
    rules = GAMES[name].rules
    return pyspiel.GameType(
        short_name=f"tilesleuth_{name}",
        long_name=rules.TITLE,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=rules.PLAYERS[-1],
        min_num_players=rules.PLAYERS[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": 2, "rules": "standard"},
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """An OpenSpiel game. Its first chance node picks who starts, with outcomes numbered after the tiles and cards."""

    NAME: ClassVar[str]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {"players": 2, "rules": "standard", **(params or {})}
        rules = str(GAMES[self.NAME].rules.parse(params["rules"].replace(":", "=")))
        self.table = self.NAME, params["players"], rules
        params["rules"] = rules.replace("=", ":")  # OpenSpiel cannot read back a value with an equals sign
        encoding, chance = _encoding(*self.table), _CHANCE[self.NAME]
        moves, self._outcomes = chance.longest(encoding.rules, encoding.players)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.actions.size,
            max_chance_outcomes=len(chance.NAMES) + encoding.players,
            num_players=encoding.players,
            min_utility=loss(encoding.players),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=moves,
        )
        super().__init__(_game_type(self.NAME), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by parameters, since OpenSpiel's own pickling loses the attributes of the Python object."""
        return type(self), (self.get_parameters(),)

    def max_chance_nodes_in_history(self) -> int:
        return 1 + self._outcomes

    def new_initial_state(self) -> "State":
        return State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not wanted.public_info or wanted.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise TilesleuthError("an observer shows what one player knows, and takes no parameters")
        return Observer(_encoding(*self.table, history=wanted.perfect_recall))


class DaVinciGame(Game):
    NAME = "davinci"


class Code777Game(Game):
    NAME = "code777"


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._table: tuple[str, int, str] = game.table
        self._game: AnyOpenChance | None = None

    def view(self, player: int) -> GameView | None:
        """What a player knows, in the form that bots and the solver take. None until it is settled who starts."""
        player = check_seat(player, self._table[1])
        return None if self._game is None else self._game.view(player)

    def current_player(self) -> int:
        game = self._game
        if game is None or game.outcomes:
            return _CHANCE_PLAYER
        return _NO_PLAYER if game.over else game.to_move

    def is_terminal(self) -> bool:
        return self._game is not None and self._game.over

    def returns(self) -> list[float]:
        return final_rewards(self._table[1], None if self._game is None else self._game.winner)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        name, players, _ = self._table
        if self._game is None:
            return [(len(_CHANCE[name].NAMES) + seat, 1 / players) for seat in range(players)]
        outcomes = self._game.outcomes
        return [(outcome, outcomes.count(outcome) / len(outcomes)) for outcome in dict.fromkeys(outcomes)]

    def _legal_actions(self, player: int) -> list[int]:
        actions: list[int] = _encoding(*self._table).mask(self.view(player)).nonzero()[0].tolist()
        return actions

    def _apply_action(self, action: int) -> None:
        (name, players, _), game = self._table, self._game
        if game is None and 0 <= (first := action - len(_CHANCE[name].NAMES)) < players:
            self._game = _CHANCE[name].start(_encoding(*self._table).rules, players, first)
        elif game is None or (game.outcomes and action not in game.outcomes):
            raise IllegalMoveError(f"{action} is not one of the outcomes of chance here")
        elif game.outcomes:
            game.decide(action)
        else:
            game.make(_encoding(*self._table).move(game.view(game.to_move), action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE_PLAYER:
            names = _CHANCE[self._table[0]].NAMES
            starts = [f"{label(seat)} starts" for seat in range(self._table[1])]
            return dict(enumerate([*names, *starts])).get(action, f"outcome {action}")
        view = self.view(player)
        with suppress(IllegalMoveError):  # an arrangement has no meaning without the tiles
            if view is not None:
                return str(_encoding(*self._table).move(view, action))
        return f"action {action}"

    def resample_from_infostate(self, player: int, probability_sampler: Callable[[], float]) -> "State":
        """A state that the player cannot tell from this one, with its tiles drawn by their exact odds."""
        view = self.view(player)
        if view is None or self.is_chance_node():
            raise TilesleuthError("a state can be resampled where a player is to move, not chance")
        return _replay(self.get_game(), view, int(probability_sampler() * 2**53), self.current_player())

    def __str__(self) -> str:
        """The full record, hidden tiles included."""
        return "" if self._game is None else self._game.record() + self._game.under_way()


class Observer:
    """OpenSpiel's observer of one player.

    With perfect recall it gives the player's record and the whole observation. Without, it gives the position
    alone.
    """

    def __init__(self, encoding: AnyEncoding) -> None:
        self._encoding = encoding
        self.tensor = np.zeros(encoding.observations.size, np.float32)
        self.dict = encoding.observations.split(self.tensor)

    def set_from(self, state: State, player: int) -> None:
        view = state.view(player)
        self.tensor[:] = 0 if view is None else self._encoding.observe(view)

    def string_from(self, state: State, player: int) -> str:
        view = state.view(player)
        if view is None:
            return f"seat: {label(player)}\n"
        if self._encoding.history:
            return view.record()
        return json.dumps({"seat": player, **GAMES[view.rules.GAME].position_json(view)})


def _replay(game: Game, view: AnyView, seed: int, to_move: int) -> State:
    """A state that fits the view and has the seat ``to_move`` to move, with the hidden tiles sampled.

    An OpenSpiel state must have a history of actions, so the sampled game is played from its start.
    """
    state = State(game)
    chance, encoding = _CHANCE[view.rules.GAME], _encoding(*state._table)
    sampled = chance.sample_game(view, seed)._state
    lines = [*sampled.events, *sampled.pending()]
    state.apply_action(len(chance.NAMES) + view.first)
    replayed = state._game
    assert replayed is not None
    while True:
        done = len(replayed._state.events)
        has_caught_up = done == len(view.events) and replayed._state.phase == sampled.phase
        if replayed.outcomes:
            state.apply_action(replayed.outcome_towards(lines[done:]))
        elif has_caught_up and state.current_player() == to_move:
            return state
        else:
            move = replayed.move_towards(lines[done:])
            state.apply_action(encoding._action(replayed.view(replayed.to_move), move))


def state_from_view(view: AnyView, seed: int | None = None) -> State:
    """An OpenSpiel state in which the view's seat is to move, with the tiles that it cannot see sampled."""
    if not view.legal_moves or not isinstance(view.seat, int):
        raise OutOfTurnError(f"{label(view.seat)} has no move to make")
    game = pyspiel.load_game(
        f"tilesleuth_{view.rules.GAME}", {"players": view.players, "rules": str(view.rules)}
    )
    return _replay(game, view, new_random(seed).getrandbits(53), view.seat)


class OpenSpielBot:
    """An OpenSpiel bot as one of ours. ``make`` gets the OpenSpiel game, and returns a bot with ``step(state)``.

    The states that it is shown are sampled from its view, so that even a bot that peeks learns nothing.
    """

    def __init__(self, make: Callable[[Any], Any], seed: int | None = None) -> None:
        self._make, self._rng = make, new_random(seed)
        self._bots: dict[tuple[str, int, str], Any] = {}

    def choose(self, view: AnyView) -> Any:
        state = state_from_view(view, self._rng.getrandbits(53))
        if state._table not in self._bots:
            self._bots[state._table] = self._make(state.get_game())
        return _encoding(*state._table).move(view, self._bots[state._table].step(state))


class _BotPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: Game, bot: StatedBot[Any, Any]) -> None:
        super().__init__(game, list(range(game.num_players())))
        self._bot, self._encoding = bot, _encoding(*game.table)

    def action_probabilities(self, state: State, player_id: int | None = None) -> dict[int, float]:
        view = state.view(state.current_player() if player_id is None else player_id)
        chances = {
            self._encoding.action(view, move): chance
            for move, chance in self._bot.probabilities(view).items()
        }
        return dict.fromkeys(state.legal_actions(), 0.0) | chances


def bot_policy(game: Game, bot: StatedBot[Any, Any]) -> Any:
    """A bot that has ``probabilities``, as an OpenSpiel policy, whose exploitability OpenSpiel can compute."""
    return _BotPolicy(game, bot)


for _game in DaVinciGame, Code777Game:
    pyspiel.register_game(_game_type(_game.NAME), _game)
