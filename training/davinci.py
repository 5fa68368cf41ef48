"""Train the policy of Da Vinci Code's ``master`` by PPO, against a varied field and itself.

python -m training.davinci [ROUNDS]
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from tilesleuth.core.arrays import Floats, Ints, Records
from tilesleuth.core.dice import new_dice
from tilesleuth.davinci import Rules, engine
from tilesleuth.davinci.engine.features import (
    FEATURES,
    DrawFeatures,
    GuessFeatures,
    RowFeatures,
    move_feature,
)
from tilesleuth.davinci.engine.policy import DIRECT, HIDDEN_UNITS
from tilesleuth.davinci.engine.position import DRAW, GUESS, PLACE, REVEAL, new_states
from training import davinci_games as games
from training.davinci_games import Decision, Experience

T = TypeVar("T")

OUTPUT = Path(engine.__file__).parent / "policy.npy"
ROUNDS = 400
THREADS = 2
GAMES = 1500
"""How many games each thread plays in a round."""
CRITIC_ONLY_ROUNDS = 5
"""The policy is left alone for this many rounds, until the critic has learned something."""
REPORT_EVERY = 25
GAE_LAMBDA, PPO_CLIP, ENTROPY_BONUS = 0.6, 0.2, 0.02

# The share of the games that each choice gets.
RULES = {
    Rules(): 0.7,
    Rules(penalty="drawn"): 0.1,
    Rules(penalty="drawn", insert="last", opening_jokers=True): 0.1,
    Rules(penalty="drawn", insert="last", jokers=False): 0.06,
    Rules(jokers=False): 0.04,
}
PLAYERS = {2: 0.66, 3: 0.18, 4: 0.16}
FIELD = {games.BASELINE: 0.38, games.EXPERT: 0.32, games.BLUFFER: 0.18, games.SELF: 0.12}

rng = np.random.default_rng(1)


class Setup(NamedTuple):
    """One game to be played."""

    players: int
    rules: Rules
    opponent: int


class Network:
    """One hidden layer and a direct term, laid out as `policy` describes, with the state of its Adam optimiser."""

    def __init__(self, inputs: int, hidden: int) -> None:
        self.weights = np.zeros((inputs + 2, hidden + 1), np.float32)
        self._of_inputs, self._offsets = self.weights[:inputs], self.weights[inputs]
        self._of_hidden = self.weights[inputs + 1, :hidden]
        self._of_inputs[:, :hidden] = rng.normal(0, inputs**-0.5, (inputs, hidden))
        self._mean, self._square, self._steps = np.zeros_like(self.weights), np.zeros_like(self.weights), 0

    def __call__(self, inputs: Floats) -> Floats:
        """The output for each row of inputs."""
        self._inputs, units = inputs, inputs @ self._of_inputs + self._offsets
        self._active, direct = np.maximum(units[:, :-1], 0), units[:, -1]
        return direct + self._active @ self._of_hidden

    def ascend(self, slope: Floats, rate: float) -> None:
        """Take one step of gradient ascent, given the objective's derivative by each output of the last call."""
        slope = slope.astype(np.float32)
        back = np.column_stack([(self._active > 0) * slope[:, None] * self._of_hidden, slope])
        gradient = np.vstack([self._inputs.T @ back, back.sum(axis=0), np.append(slope @ self._active, 0)])
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps)) + 1e-8
        self.weights += rate * self._mean / (1 - 0.9**self._steps) / spread


def first_policy() -> list[Network]:
    """A network for each phase, which together play like a loose ``expert``."""
    policy = [Network(FEATURES, HIDDEN_UNITS) for _ in games.PHASES]
    for phase, features, name, weight in [
        (DRAW, DrawFeatures, "opponents_hidden", 3),
        (PLACE, RowFeatures, "exposure", -2),
        (GUESS, GuessFeatures, "hit_chance", 6),
        (GUESS, GuessFeatures, "relative_chance", 4),
        (GUESS, GuessFeatures, "is_stop", 4.5),
        (GUESS, GuessFeatures, "is_bluff", 3.5),
        (REVEAL, RowFeatures, "exposure", -4),
    ]:
        policy[phase].weights[move_feature(features, name), DIRECT] = weight
    return policy


def draw_from(shares: dict[T, float], count: int) -> list[T]:
    choices = list(shares)
    return [choices[index] for index in rng.choice(len(shares), count, p=list(shares.values()))]


def draw_setups(count: int) -> list[Setup]:
    return list(map(Setup, draw_from(PLAYERS, count), draw_from(RULES, count), draw_from(FIELD, count)))


def play(setups: list[Setup], networks: Floats, seed: int, temperature: float = 1.0) -> Experience:
    """Play one game for each set-up."""
    room = 30 * len(setups)
    out = Experience(
        Decision.zeros(room),
        np.empty((room, games.KEPT_CANDIDATES, FEATURES), np.float32),
        np.empty((room, games.CRITIC_INPUTS), np.float32),
        np.empty(len(setups)),
    )
    fresh = {setup: new_states(setup.rules, setup.players, 1)[0] for setup in set(setups)}
    states, opponents = (
        np.array([fresh[setup] for setup in setups]),
        np.array([setup.opponent for setup in setups]),
    )
    games.set_seed(seed)
    size = games.play_games(states, opponents, new_dice(seed), networks, temperature, out)
    return Experience(out.decisions[:size], out.features[:size], out.critic_inputs[:size], out.wins)


def advantages(values: Floats, game: Ints, wins: Floats) -> Floats:
    """Generalised advantage estimates, from each decision's value and game. The win is the only reward."""
    last = np.append(game[1:] != game[:-1], True)
    errors = np.where(last, wins[game], np.roll(values, -1)) - values
    total = errors
    for _ in range(12):
        total = errors + GAE_LAMBDA * ~last * np.roll(total, -1)
    return total


def probabilities(network: Network, features: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    """The policy's probability for each candidate of each decision, and a mask of the candidates that exist."""
    exists = np.arange(games.KEPT_CANDIDATES) < sizes[:, None]
    scores = np.full(exists.shape, -50, np.float32)
    scores[exists] = network(features[exists])
    weights = np.exp(scores - scores.max(axis=1, keepdims=True, where=exists, initial=-1e9)) * exists
    return weights / weights.sum(axis=1, keepdims=True), exists


def improve(
    network: Network,
    features: Floats,
    decisions: Records[Decision],
    gains: Floats,
    rate: float,
    entropy: float,
) -> None:
    """One epoch of PPO over the decisions of one phase, whose advantages are ``gains``."""
    sizes, chosen = decisions["candidates"], np.arange(games.KEPT_CANDIDATES) == decisions["chosen"][:, None]
    before = probabilities(network, features, sizes)[0][chosen]
    for batch in np.array_split(rng.permutation(len(decisions)), max(1, len(decisions) // 1500)):
        now, exists = probabilities(network, features[batch], sizes[batch])
        ratio, gain = now[chosen[batch]] / before[batch], gains[batch]
        unclipped = np.where(gain > 0, ratio < 1 + PPO_CLIP, ratio > 1 - PPO_CLIP)
        logs = np.log(now + 1e-9)
        slope = (unclipped * ratio * gain)[:, None] * (chosen[batch] - now)
        slope -= entropy * now * (logs - (now * logs).sum(axis=1, keepdims=True))
        network.ascend(slope[exists] / len(batch), rate)


def main(rounds: int) -> None:
    policy, critic = first_policy(), Network(games.CRITIC_INPUTS, 64)
    results: list[tuple[Setup, float]] = []
    with ThreadPoolExecutor(THREADS) as threads, threadpool_limits(1):
        for done in range(rounds):
            left = 1 - done / rounds
            networks = np.array([network.weights for network in policy], np.float64)
            setups = [draw_setups(GAMES) for _ in range(THREADS)]
            seeds = range(THREADS * done, THREADS * (done + 1))
            played = list(threads.map(play, setups, [networks] * THREADS, seeds))
            for thread, experience in enumerate(played):
                experience.decisions["game"] += thread * GAMES
            decisions, features, inputs, wins = map(np.concatenate, zip(*played, strict=True))

            values = critic(inputs)
            gains = advantages(values, decisions["game"], wins)
            for batch in np.array_split(rng.permutation(len(inputs)), len(inputs) // 1000):
                errors = (values + gains)[batch] - critic(inputs[batch])
                critic.ascend(errors / len(batch), 2e-4 + 2e-3 * left)
            for phase, network in enumerate(policy if done >= CRITIC_ONLY_ROUNDS else []):
                used = (decisions["phase"] == phase) & (decisions["candidates"] > 1)
                scaled = gains[used] / gains.std()
                improve(network, features[used], decisions[used], scaled, 3e-3 * left, ENTROPY_BONUS * left)

            results += zip([setup for share in setups for setup in share], wins, strict=True)
            del results[: -REPORT_EVERY * THREADS * GAMES]
            if (done + 1) % REPORT_EVERY == 0 or done + 1 == rounds:
                report(done + 1, results)
                np.save(OUTPUT, np.array([network.weights for network in policy]))


def report(done: int, results: list[tuple[Setup, float]]) -> None:
    """Print the learner's share of wins under the ``standard`` rules."""

    def share(wanted: Setup) -> str:
        return f"{np.mean([won for setup, won in results if setup == wanted]):.3f}"

    shares = [" ".join(share(Setup(players, Rules(), opponent)) for opponent in FIELD) for players in PLAYERS]
    print(
        f"round {done}, against each of the field, with 2, 3 and 4 players: {' | '.join(shares)}", flush=True
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else ROUNDS)
