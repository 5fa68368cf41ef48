"""Train the networks of Code 777's ``master`` by PPO, against a varied field and itself.

The value network is PPO's critic. At the end it alone is trained, on games of the finished ``master`` against itself.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from tilesleuth.code777 import engine
from tilesleuth.code777.engine.networks import WEIGHTS_FILE
from training.code777.games import LEARNER, MASTER, Experience, new_experience, new_field
from training.code777.matches import Setup, mixed_setup, play_setup, self_play_setup
from training.code777.model import Model, curve_loss, policy_loss, value_loss

SETUPS_PER_ROUND, GAMES_PER_SETUP = 64, 8
MINIBATCHES = 16
CURVE_RATE_FACTOR = 5
REPORT_EVERY = 20


class Stage(NamedTuple):
    """A part of the training. The learning rate and the entropy bonus go from their first value to their second."""

    name: str
    rounds: int
    pick_setup: Callable[[np.random.Generator], Setup]
    gae_lambda: float
    rates: tuple[float, float]
    entropy_bonus: tuple[float, float] | None = None
    """``None`` leaves the policy and the curve as they are."""


STAGES = (
    Stage("critic", 20, mixed_setup, 0.85, (3e-3, 2e-3)),
    Stage("policy", 360, mixed_setup, 0.6, (1.5e-3, 5e-5), (0.002, 0.001)),
    Stage("value", 80, self_play_setup, 0.75, (5e-4, 3e-5)),
)


def learn(
    model: Model,
    optimiser: torch.optim.Optimizer,
    experience: Experience,
    entropy_bonus: float | None,
    rng: np.random.Generator,
) -> float:
    """Go once through the experience, and return the value network's mean loss."""
    orders = (np.array_split(rng.permutation(count), MINIBATCHES) for count in experience.counts[[0, 1, 3]])
    losses = []
    for situations, decisions, sightings in zip(*orders, strict=True):
        optimiser.zero_grad()
        loss = value_loss(model, experience.situations[situations])
        losses.append(loss.item())
        if entropy_bonus is not None:
            loss = loss + policy_loss(model, experience, experience.decisions[decisions], entropy_bonus)
            loss = loss + curve_loss(model, experience.sightings[sightings])
        loss.backward()
        optimiser.step()
    return float(np.mean(losses))


def train(model: Model, stage: Stage, rng: np.random.Generator) -> None:
    field, experience, losses = new_field(), new_experience(60_000), []
    networks = [parameter for parameter in model.parameters() if parameter is not model.curve]
    optimiser = torch.optim.Adam([{"params": networks}, {"params": [model.curve]}])
    for number in range(stage.rounds):
        for name, weights in model.arrays().items():
            field.networks[name][[LEARNER, MASTER]] = weights
        experience.counts[:] = 0
        for _ in range(SETUPS_PER_ROUND):
            play_setup(stage.pick_setup(rng), GAMES_PER_SETUP, field, rng, experience, stage.gae_lambda)
        span = (0, stage.rounds - 1)
        for group, factor in zip(optimiser.param_groups, (1, CURVE_RATE_FACTOR), strict=True):
            group["lr"] = factor * float(np.interp(number, span, stage.rates))
        bonus = float(np.interp(number, span, stage.entropy_bonus)) if stage.entropy_bonus else None
        losses.append(learn(model, optimiser, experience, bonus, rng))
        if (number + 1) % REPORT_EVERY == 0:
            loss, spent = np.mean(losses[-REPORT_EVERY:]), time.process_time()
            print(f"{stage.name}, round {number + 1}: value loss {loss:.4f}, {spent:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.code777", description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(engine.__file__).with_name(WEIGHTS_FILE))
    output = parser.parse_args().output
    torch.set_num_threads(1)
    torch.manual_seed(1)
    model, rng = Model(new_field().networks[LEARNER]), np.random.default_rng(1)
    model.randomise()
    for stage in STAGES:
        train(model, stage, rng)
    np.savez_compressed(output, **model.arrays())


if __name__ == "__main__":
    main()
