"""A training run: rounds of playing and learning, with its reports and its checkpoints."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tilesleuth.davinci import Rules
from tilesleuth.davinci.engine.networks import Networks
from training.davinci.games import Experience, Setup, play_games
from training.davinci.learning import Learner
from training.davinci.model import Model

ROUND = 200
"""How many games are played between two lessons."""
REPORT_EVERY = 10_000
AVERAGING = 0.97
"""The weights that are saved are a running mean, which keeps this share of itself in each round."""


class Stage(NamedTuple):
    """The settings once a share of the games is ``done``. Between two stages they change evenly."""

    done: float
    rate: float
    entropy_bonus: float


def add_arguments(parser: argparse.ArgumentParser, games: int, output: Path) -> None:
    parser.add_argument("--games", type=int, default=games, help="how many games to learn from")
    parser.add_argument(
        "--checkpoint", type=Path, help="keep the run in this file, and go on from it if it exists"
    )
    parser.add_argument("--output", type=Path, default=output, help="where the networks go")


def train(
    model: Model,
    draw_setup: Callable[[random.Random], Setup],
    schedule: list[Stage],
    value_only_games: int,
    arguments: argparse.Namespace,
    frozen: Networks | None = None,
) -> None:
    """Improve a model, and save its networks at the end. It plays against itself, or against ``frozen``.

    One core plays a round while the other learns from the round before. The policy is left alone for the first
    ``value_only_games``, until the advantages mean something.
    """
    if arguments.games < ROUND:
        raise SystemExit(f"Give at least {ROUND} games, which is one round.")
    torch.set_num_threads(1)
    learner, average = Learner(model), AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING))
    parts = {"model": model, "optimiser": learner.optimiser, "luck": learner.luck, "average": average}
    start = 0
    if arguments.checkpoint and arguments.checkpoint.exists():
        saved = torch.load(arguments.checkpoint)
        start = saved["games"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])

    def play(done: int, networks: Networks) -> tuple[list[Setup], Experience]:
        rng = random.Random(done)
        setups = [draw_setup(rng) for _ in range(ROUND)]
        return setups, play_games(setups, networks, frozen or networks, rng)

    wins: dict[Setup, list[bool]] = defaultdict(list)
    with ThreadPoolExecutor(1) as player:
        playing = player.submit(play, start, model.networks())
        learner.check_copy(playing.result()[1])
        for done in range(start + ROUND, arguments.games + 1, ROUND):
            setups, experience = playing.result()
            playing = player.submit(play, done, model.networks())
            shares, *settings = zip(*schedule, strict=True)
            rate, bonus = (float(np.interp(done / arguments.games, shares, each)) for each in settings)
            learner.learn(experience, rate, bonus if done > value_only_games else None)
            average.update_parameters(model)
            for setup, winner in zip(setups, experience.winners, strict=True):
                wins[setup._replace(trusted=())].append(winner == 0)
            if done % REPORT_EVERY == 0 or done + ROUND > arguments.games:
                print(
                    f"{done:,} games. Wins of the first seat, by the others' styles: {_shares(wins)}",
                    flush=True,
                )
                wins.clear()
                if arguments.checkpoint:
                    states = {name: part.state_dict() for name, part in parts.items()}
                    torch.save({"games": done, **states}, arguments.checkpoint)
    np.savez_compressed(arguments.output, **average.module.networks().weights())


def _shares(wins: dict[Setup, list[bool]]) -> str:
    usual = [setup for setup in wins if setup.rules == Rules() and len(wins[setup]) >= 80]
    return ", ".join(
        f"{''.join(map(str, setup.styles[1:]))} {mean(map(float, wins[setup])):.1%}"
        for setup in sorted(usual, key=lambda setup: (len(setup.styles), setup.styles))
    )
