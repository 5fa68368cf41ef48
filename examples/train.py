"""Learn Da Vinci Code by self-play, with NumPy alone, and then enter the arena.

python examples/train.py
tilesleuth arena davinci py:examples.train:Trained random --games 400
"""

import argparse

import numpy as np

from tilesleuth.envs import Batch, PolicyBot, encoding_of

WEIGHTS = "policy.npz"
GAMES, STEPS, HIDDEN, RATE, DISCOUNT = 512, 32, 128, 5e-4, 0.97
ENCODING = encoding_of("davinci", history=False)
SCALE = 1 / ENCODING.observations.high.astype(np.float32)


def forward(weights: list[np.ndarray], observation: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, ...]:
    """The inputs, the hidden layer, each action's chance, and the value of the position."""
    inputs = observation * SCALE
    hidden = np.maximum(inputs @ weights[0], 0)
    scores = np.where(mask, hidden @ weights[1], -np.inf)
    chances = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return inputs, hidden, chances / chances.sum(axis=-1, keepdims=True), hidden @ weights[2]


class Trained(PolicyBot):
    encoding = ENCODING

    def __init__(self) -> None:
        self.weights = list(np.load(WEIGHTS).values())

    def act(self, observation: np.ndarray, mask: np.ndarray) -> int:
        return forward(self.weights, observation, mask)[2].argmax()


def train(rounds: int) -> list[np.ndarray]:
    """Advantage actor-critic with Adam. Both seats share the network."""
    rng, batch = np.random.default_rng(0), Batch("davinci", GAMES, seed=0, history=False)
    shapes = (len(SCALE), HIDDEN), (HIDDEN, ENCODING.actions.size), (HIDDEN,)
    weights = [0.03 * rng.standard_normal(shape, np.float32) for shape in shapes]
    speeds, sizes = [0 * part for part in weights], [0 * part for part in weights]
    step = batch.reset()
    for done in range(rounds):
        if done % 100 == 0:
            print(f"{done:,} of {rounds:,} rounds", flush=True)
        seen = []
        for _ in range(STEPS):
            before, layers = step, forward(weights, step.observation, step.mask)
            running = layers[2].cumsum(axis=1)
            actions = (running > rng.random((GAMES, 1)) * running[:, -1:]).argmax(axis=1)
            step = batch.step(actions)
            seen.append((before.seat, actions, step, layers))
        later = forward(weights, step.observation, step.mask)[3]
        for seat, actions, after, (inputs, hidden, chances, value) in reversed(seen):
            later = DISCOUNT * np.where(after.seat == seat, later, -later)  # one's gain is the other's loss
            gain = np.where(after.terminated, after.rewards[np.arange(GAMES), seat], later) - value
            later = value + 0.7 * gain
            by_score = -chances
            by_score[np.arange(GAMES), actions] += 1
            by_score *= gain[:, None]
            by_hidden = (by_score @ weights[1].T + np.outer(gain, weights[2])) * (hidden > 0)
            for index, slope in enumerate([inputs.T @ by_hidden, hidden.T @ by_score, gain @ hidden]):
                speeds[index] += 0.1 * (slope - speeds[index])
                sizes[index] += 0.01 * (slope**2 - sizes[index])
                weights[index] += RATE * speeds[index] / (np.sqrt(sizes[index]) + 1e-2)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Learn Da Vinci Code by self-play.")
    parser.add_argument("--rounds", type=int, default=2000, help=f"each of {GAMES * STEPS:,} steps")
    np.savez(WEIGHTS, *train(parser.parse_args().rounds))
    print(f"Saved {WEIGHTS}. Now run: tilesleuth arena davinci py:examples.train:Trained random --games 400")
