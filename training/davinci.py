"""Train the policy of Da Vinci Code's ``master`` by PPO, against a varied field and itself.

python -m training.davinci [ROUNDS]
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.dice import new_dice
from tilesleuth.davinci import engine
from tilesleuth.davinci.engine.features import CONTEXT, FEATURES
from tilesleuth.davinci.engine.policy import HIDDEN, SHAPE
from tilesleuth.davinci.engine.position import DRAW, GUESS, PLACE, REVEAL
from training import davinci_games as games

OUTPUT = Path(engine.__file__).parent / "policy.npy"
ROUNDS = 400
GAMES = 1500
"""In each round, on each of two threads."""
LAMBDA, CLIP, ENTROPY = 0.6, 0.2, 0.02

RULES = {(1, 0, 0, 0): 0.7, (1, 0, 1, 0): 0.1, (1, 1, 1, 1): 0.1, (0, 0, 1, 1): 0.06, (0, 0, 0, 0): 0.04}
"""Jokers, opening jokers, penalty=drawn and insert=last, with their shares of the games."""
PLAYERS = {2: 0.66, 3: 0.18, 4: 0.16}
FIELD = {games.BASELINE: 0.38, games.EXPERT: 0.32, games.BLUFFER: 0.18, games.SELF: 0.12}

rng = np.random.default_rng(1)


class Network:
    """One hidden layer and a direct term, laid out as `policy.pick` reads it, with Adam's state."""

    def __init__(self, inputs: int, hidden: int) -> None:
        self.weights = np.zeros((inputs + 2, hidden + 1), np.float32)
        self.weights[:inputs, :-1] = rng.normal(0, inputs**-0.5, (inputs, hidden))
        self._mean, self._square, self._steps = np.zeros_like(self.weights), np.zeros_like(self.weights), 0

    def __call__(self, inputs: Floats) -> Floats:
        self._inputs, units = inputs, inputs @ self.weights[:-2] + self.weights[-2]
        self._active = np.maximum(units[:, :-1], 0)
        return units[:, -1] + self._active @ self.weights[-1, :-1]

    def climb(self, slope: Floats, rate: float) -> None:
        """One step up, given the objective's slope in each output of the last call."""
        slope = slope.astype(np.float32)
        back = np.column_stack([(self._active > 0) * slope[:, None] * self.weights[-1, :-1], slope])
        gradient = np.vstack([self._inputs.T @ back, back.sum(axis=0), np.append(slope @ self._active, 0)])
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps)) + 1e-8
        self.weights += rate * self._mean / (1 - 0.9**self._steps) / spread


def first_policy() -> list[Network]:
    """A loose version of ``expert``."""
    policy = [Network(FEATURES, HIDDEN) for _ in range(SHAPE[0])]
    policy[DRAW].weights[CONTEXT, -1] = 3
    policy[PLACE].weights[CONTEXT, -1] = -2
    policy[GUESS].weights[CONTEXT : CONTEXT + 4, -1] = 6, 4, 4.5, 3.5
    policy[REVEAL].weights[CONTEXT, -1] = -4
    return policy


def draw_from(shares: dict, count: int) -> Ints:
    return np.array(list(shares))[rng.choice(len(shares), count, p=list(shares.values()))]


def play(
    setups: Ints, networks: Floats, seed: int, temperature: float = 1.0
) -> tuple[Floats, Floats, Ints, Floats]:
    room = 30 * len(setups)
    features = np.empty((room, games.KEPT_CHOICES, FEATURES), np.float32)
    critic, notes = np.empty((room, games.CRITIC), np.float32), np.empty((room, 4), np.int64)
    wins = np.empty(len(setups))
    games.set_seed(seed)
    size = games.run(setups, new_dice(seed), networks, temperature, features, critic, notes, wins)
    return features[:size], critic[:size], notes[:size], wins


def advantages(values: Floats, game: Ints, wins: Floats) -> Floats:
    """Generalised advantage estimates, with the win as the only reward."""
    last = np.append(game[1:] != game[:-1], True)
    surprise = np.where(last, wins[game], np.roll(values, -1)) - values
    total = surprise
    for _ in range(12):
        total = surprise + LAMBDA * ~last * np.roll(total, -1)
    return total


def chances(network: Network, features: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    real = np.arange(games.KEPT_CHOICES) < sizes[:, None]
    scores = np.full(real.shape, -50, np.float32)
    scores[real] = network(features[real])
    weights = np.exp(scores - scores.max(axis=1, keepdims=True, where=real, initial=-1e9)) * real
    return weights / weights.sum(axis=1, keepdims=True), real


def improve(
    network: Network, features: Floats, notes: Ints, gains: Floats, rate: float, entropy: float
) -> None:
    sizes, chosen = notes[:, 2], np.arange(games.KEPT_CHOICES) == notes[:, 3:]
    before = chances(network, features, sizes)[0][chosen]
    for batch in np.array_split(rng.permutation(len(notes)), max(1, len(notes) // 1500)):
        now, real = chances(network, features[batch], sizes[batch])
        ratio, gain = now[chosen[batch]] / before[batch], gains[batch]
        free = np.where(gain > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        logs = np.log(now + 1e-9)
        slope = (free * ratio * gain)[:, None] * (chosen[batch] - now)
        slope -= entropy * now * (logs - (now * logs).sum(axis=1, keepdims=True))
        network.climb(slope[real] / len(batch), rate)


def main(rounds: int) -> None:
    policy, critic, results = first_policy(), Network(games.CRITIC, 64), []
    with ThreadPoolExecutor(2) as threads, threadpool_limits(1):
        for done in range(rounds):
            left = 1 - done / rounds
            networks = np.array([network.weights for network in policy], np.float64)
            halves = [
                np.column_stack([draw_from(part, GAMES) for part in (PLAYERS, RULES, FIELD)])
                for _ in range(2)
            ]
            played = list(threads.map(play, halves, [networks] * 2, [2 * done, 2 * done + 1]))
            played[1][2][:, 0] += GAMES
            features, seen, notes, wins = map(np.concatenate, zip(*played, strict=True))
            values = critic(seen)
            gains = advantages(values, notes[:, 0], wins)
            for batch in np.array_split(rng.permutation(len(seen)), len(seen) // 1000):
                critic.climb(((values + gains)[batch] - critic(seen[batch])) / len(batch), 2e-4 + 2e-3 * left)
            for phase, network in enumerate(policy if done >= 5 else []):
                mine = (notes[:, 1] == phase) & (notes[:, 2] > 1)
                improve(
                    network,
                    features[mine],
                    notes[mine],
                    gains[mine] / gains.std(),
                    3e-3 * left,
                    ENTROPY * left,
                )
            results.append(np.column_stack([np.concatenate(halves), wins]))
            if done % 25 == 24 or done == rounds - 1:
                report(done + 1, np.concatenate(results[-25:]))
                np.save(OUTPUT, np.array([network.weights for network in policy]))


def report(done: int, results: Floats) -> None:
    standard = results[(results[:, 1:5] == (1, 0, 0, 0)).all(axis=1)]
    shares = [
        " ".join(
            f"{standard[(standard[:, 0] == players) & (standard[:, 5] == kind), 6].mean():.3f}"
            for kind in FIELD
        )
        for players in PLAYERS
    ]
    print(
        f"round {done}, against each of the field, with 2, 3 and 4 players: {' | '.join(shares)}", flush=True
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else ROUNDS)
