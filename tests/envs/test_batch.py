import copy
import random

import numpy as np
import pytest

from tests.helpers import lively_move
from tilesleuth import IllegalMoveError, TilesleuthError, code777, davinci
from tilesleuth.code777.tiles import RACKS, SUPPLY
from tilesleuth.envs import Batch
from tilesleuth.envs.code777.batch import LOG_CALLS, LOG_CARDS
from tilesleuth.envs.code777.blocks import DUMMY_GOT, NOTED
from tilesleuth.envs.episode import Episode
from tilesleuth.games import GAMES

every_table = pytest.mark.parametrize(
    ("name", "players"), [(name, players) for name, kind in GAMES.items() for players in kind.rules.PLAYERS]
)


class DaVinciBeside(davinci.Game):
    """The plain rules, with the tiles that the one game of a batch was dealt."""

    def __init__(self, batch):
        self.board, self.batched = batch._games.boards[0], batch._games.states[0]
        super().__init__(batch.encoding.players, first=int(self.batched.seat))

    def _pick_opening(self, colours):
        seat = sum(map(bool, self._state.rows))
        tiles = self.board[seat * len(colours) :][: len(colours)]
        return tuple(self._take(int(tile.colour), int(tile.value)) for tile in tiles)

    def _pick(self, colour):
        return self._take(colour, int(self.batched.hand_value))

    def _take(self, colour, value):
        return self._stack.pop(self._stack.index((colour, value)))


class Code777Beside(code777.Game):
    """The same. The batch deals anew as its game ends, so the last step's tiles are this game's own."""

    def __init__(self, batch):
        self.past, self.log = batch._games.pasts[0], batch._games.logs[0]
        self.ended = False
        super().__init__(batch.encoding.players, first=int(self.past.first))

    def _take_rack(self, rack):
        state = self._state
        if self.ended:  # no call depends on what is dealt after the last card's answer
            return super()._take_rack(rack)
        if not state.dealt:
            got = self.past.opening[rack]
        elif rack < self.players:
            got = self.log[LOG_CALLS + self.players + rack, state.cards_read - 1]
        else:
            scorer = next(event.seat for event in reversed(state.events) if type(event) is code777.Called)
            got = self.past.points[scorer, (state.scores[scorer] - 1) * NOTED + DUMMY_GOT]
        for tile in RACKS[got - 1]:
            self._pile.remove(tile)
        return RACKS[got - 1]

    def _take_card(self):
        self._deck.remove(card := int(self.log[LOG_CARDS, self._state.cards_read]))
        return card


def side_by_side(name, players, games, choose):
    batch, beside = (
        Batch(name, 1, players, seed=players),
        {"davinci": DaVinciBeside, "code777": Code777Beside},
    )
    step = batch.reset()
    for _ in range(games):
        game = beside[name](batch)
        episode = Episode(batch.encoding, game)
        while not game.over:
            seat = game.to_move
            assert step.seat[0] == seat
            ours, plain = (
                batch.encoding.observations.split(o) for o in (step.observation[0], episode.observe(seat))
            )
            assert [block for block in plain if (ours[block] != plain[block]).any()] == []
            assert (step.mask[0] == episode.mask(seat)).all()
            action = batch.encoding.action(game.view(seat), choose(game, seat))
            step = batch.step([action])
            game.ended = step.terminated[0] or step.truncated[0]
            episode.act(seat, action)
            assert (step.terminated[0], step.truncated[0]) == (game.winner is not None, episode.truncated)
            rewards = list(episode.results().values()) if game.over else [0] * players
            assert step.rewards[0] == pytest.approx(rewards)
        yield game


@every_table
def test_the_batched_and_the_plain_rules_agree_move_for_move(name, players):
    rng = random.Random(players)
    games = list(side_by_side(name, players, 30, lambda game, seat: lively_move(game, seat, rng)))
    assert {game.winner for game in games} == {game.first for game in games} == set(range(players))


def test_they_agree_on_games_that_reach_the_card_limit():
    rng = random.Random(0)

    def never_right(game, seat):
        move = rng.choice(game.legal_moves())
        return move if move != code777.Pass() and not move.fits(game._state.racks[seat]) else code777.Pass()

    assert [game.winner for game in side_by_side("code777", 3, 2, never_right)] == [None, None]


def assert_shares(counts, expected):
    total = sum(counts)
    for count, share in zip(counts, expected, strict=True):
        assert abs(count - total * share) <= 4.5 * (total * share * (1 - share)) ** 0.5


def test_da_vincis_chance_is_fair():
    batch = Batch("davinci", 20_000, 3, seed=1)
    step = batch.reset()
    assert_shares(np.bincount(step.seat), [1 / 3] * 3)
    own = batch.encoding.observations.split(step.observation)["value"][:, 0]
    assert_shares(own.sum(axis=(0, 1)), [1 / 12] * 12 + [0])
    blacks_left = batch.encoding.observations.split(step.observation)["pool"][:, 0]
    step = batch.step(np.full(batch.size, batch.encoding.actions.starts["draw"]))
    drawn = batch.encoding.observations.split(step.observation)["hand"][:, 0]
    joker = (1 / blacks_left).mean()
    assert_shares(drawn.sum(axis=0), [(1 - joker) / 12] * 12 + [joker])


def test_code_777s_chance_is_fair():
    batch = Batch("code777", 20_000, 5, seed=1)
    blocks = batch.encoding.observations.split(batch.reset().observation)
    assert_shares(blocks["first"].sum(axis=0), [0, 1, 0, 0, 0])
    assert_shares(blocks["card"].sum(axis=0), [1 / 23] * 23)
    assert_shares(blocks["racks"].sum(axis=(0, 1)), [count / 28 for count in SUPPLY.values()])


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_games_with_any_threads_and_without_the_history(name):
    one, three = Batch(name, 50, seed=7), copy.deepcopy(Batch(name, 50, seed=1, threads=3))
    short = Batch(name, 50, seed=7, history=False)
    steps, ended = [one.reset(), three.reset(seed=7), short.reset()], 0
    for _ in range(300):
        for part, same, shorter in zip(*steps, strict=True):
            assert (part == same).all()
            assert (part[..., : shorter.shape[-1]] == shorter).all()
        actions = three.sample()
        steps = [batch.step(actions) for batch in (one, three, short)]
        ended += steps[0].terminated.sum()
    assert ended > 10


def test_samples_are_spread_over_the_legal_actions():
    batch = Batch("code777", 7700, seed=0)
    batch.reset()
    assert_shares(np.bincount(batch.sample()), [1 / 77] * 77)


@pytest.mark.parametrize(
    ("action", "cause"), [(0, "action 0 is not legal in game 2"), (-1, "action -1 "), (10**6, "game 2")]
)
def test_one_illegal_action_changes_no_game(action, cause):
    batch, undisturbed = Batch("davinci", 4, seed=0), Batch("davinci", 4, seed=0)
    batch.reset().mask[:] = 1
    undisturbed.reset()
    actions = undisturbed.sample()
    with pytest.raises(IllegalMoveError, match=cause):
        batch.step([*actions[:2], action, actions[3]])
    assert (batch.step(actions).observation == undisturbed.step(actions).observation).all()


def test_misuse_is_named():
    with pytest.raises(TilesleuthError, match="size is a whole number from 1"):
        Batch("davinci", 0)
    with pytest.raises(TilesleuthError, match="threads is a whole number from 1"):
        Batch("davinci", 1, threads=1.5)
    batch = Batch("davinci", 2)
    with pytest.raises(TilesleuthError, match="reset"):
        batch.step([0, 0])
    batch.reset()
    for actions in [0], [0.0, 1.0], None:
        with pytest.raises(IllegalMoveError, match="takes 2 whole numbers"):
            batch.step(actions)
