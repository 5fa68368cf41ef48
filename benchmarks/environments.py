"""Steps a second in the learning environments, beside PettingZoo's leduc_holdem and OpenSpiel's C++ hanabi.

Every step makes an observation and a mask, and takes a random legal action.
"""

import multiprocessing
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
import psutil
import pyspiel
from open_spiel.python.observation import make_observation

import tilesleuth.envs.gym  # noqa: F401 (It registers the environments.)
from tilesleuth import envs
from tilesleuth.games import GAMES

ROUNDS = 7
SECONDS = 0.5
BATCH = 2048
SHARED = 32_768
"""Games for two threads. With few, waking the second takes as long as its work."""
LARGE = 100_000
TABLES = [(game, players) for game in GAMES for players in (2, 4)]

rng = random.Random(1)


def turn_by_turn(env: Any) -> Iterator[int]:
    env.reset(seed=1)
    while True:
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0]))
                steps += 1
        env.reset()
        yield steps


def hanabi() -> Iterator[int]:
    """By the faster of its two ways to observe. Deals are not counted as steps, here or in ours."""
    game = pyspiel.load_game("hanabi")
    observation = make_observation(game)
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                observation.set_from(state, state.current_player())
                state.legal_actions_mask()
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        yield steps


def batched(game: str, players: int, size: int = BATCH, threads: int = 1) -> Iterator[int]:
    batch = envs.Batch(game, size, players, seed=1, threads=threads)
    batch.reset()
    while True:
        batch.step(batch.sample())
        yield size


def vector(name: str, size: int, **settings: Any) -> Iterator[int]:
    """A Gymnasium vector environment against `random`. Both kinds choose their actions by the same code."""
    env, generator = (
        gymnasium.make_vec(f"tilesleuth/{name}-v0", size, opponent="random", **settings),
        np.random.default_rng(1),
    )
    _, info = env.reset(seed=1)
    while True:
        mask = info["action_mask"]
        *_, info = env.step((mask * generator.integers(1, 128, mask.shape, np.int8)).argmax(axis=1))
        yield size


def compare_vectors() -> None:
    for name in "DaVinci", "Code777":
        for size in 64, 1024:
            synchronous = {"synchronous": vector(name, size, vectorization_mode="sync")}
            compare(
                synchronous | {f"{name}Batch-v0, {size:,} games": vector(f"{name}Batch", size)}, "synchronous"
            )


def rate(work: Iterator[int], seconds: float = SECONDS) -> float:
    steps, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        steps += next(work)
    return steps / elapsed


def compare(subjects: dict[str, Iterator[int]], against: str) -> None:
    """The subjects take turns, so that a busy moment hits a ratio's two sides alike."""
    for work in subjects.values():
        rate(work)
    rounds = [{name: rate(work) for name, work in subjects.items()} for _ in range(ROUNDS)]
    for name in subjects:
        speed = statistics.median(rates[name] for rates in rounds)
        ratio = statistics.median(rates[name] / rates[against] for rates in rounds)
        print(f"{name:56}{speed:12,.0f} a second {ratio:6.1f}x {against}", flush=True)


def large_batch(game: str, players: int) -> tuple[float, float]:
    """Megabytes that the batch and one step's arrays add to a process, and steps a second."""
    next(batched(game, players, 1))
    before = psutil.Process().memory_info().rss
    batch = envs.Batch(game, LARGE, players, seed=1)
    batch.reset()
    start = time.perf_counter()
    for _ in range(50):
        step = batch.step(batch.sample())
    speed = 50 * LARGE / (time.perf_counter() - start)
    assert np.all(step.mask.any(axis=1))
    return (psutil.Process().memory_info().rss - before) / 1e6, speed


def title(game: str, players: int) -> str:
    return f"{GAMES[game].title}, {players} players"


def main() -> None:
    subjects = {"leduc_holdem": turn_by_turn(pettingzoo.make("aec", "classic/leduc_holdem-v4"))}
    for game, players in TABLES:
        subjects[f"PettingZoo, {title(game, players)}"] = turn_by_turn(
            getattr(envs, f"{game}_v0").env(players)
        )
    compare(subjects, "leduc_holdem")

    compare({"hanabi": hanabi()} | {f"Batch, {title(*table)}": batched(*table) for table in TABLES}, "hanabi")
    for table in TABLES:
        two = {f"Batch of {SHARED:,}, {title(*table)}, 2 threads": batched(*table, SHARED, 2)}
        compare({"1 thread": batched(*table, SHARED)} | two, "1 thread")

    compare_vectors()

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for table in TABLES:
            megabytes, speed = pool.submit(large_batch, *table).result()
            print(f"{f'Batch of {LARGE:,}, {title(*table)}':56}{speed:12,.0f} a second {megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
