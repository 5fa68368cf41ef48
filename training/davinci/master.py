"""Train the networks of Da Vinci Code's engine by self-play, with some games against the other styles.

python -m training.davinci.master [--games N] [--checkpoint FILE] [--output FILE]
"""

import argparse
import random
from pathlib import Path

from tilesleuth.davinci import Rules, engine
from tilesleuth.davinci.engine.styles import CASUAL, COUNTER, CREDULOUS, ERRATIC, MASTER, READER
from training.davinci.games import Setup
from training.davinci.model import Model
from training.davinci.runs import Stage, add_arguments, train

GAMES = 370_000
SCHEDULE = [
    Stage(done=0.0, rate=0.003, entropy_bonus=0.008),
    Stage(done=0.25, rate=0.002, entropy_bonus=0.005),
    Stage(done=0.75, rate=0.001, entropy_bonus=0.004),
    Stage(done=1.0, rate=0.0002, entropy_bonus=0.003),
]
VALUE_ONLY_GAMES = 3000

# The share of the games that each choice gets.
RULES = {
    "standard": 0.79,
    "korean": 0.15,
    "algo": 0.02,
    "coda": 0.003,
    "standard jokers=no tie=free": 0.015,
    "standard numbers=0-7": 0.022,
}
PLAYERS = {2: 0.8, 3: 0.07, 4: 0.13}
OPPONENTS = {MASTER: 0.6, COUNTER: 0.1, CREDULOUS: 0.14, READER: 0.12, CASUAL: 0.02, ERRATIC: 0.02}
TRUSTED = 0.6


def draw_setup(rng: random.Random) -> Setup:
    """One seat plays the policy. The others share a style, or, in some larger games, each has its own."""
    rules, players, opponent, *others = (
        rng.choices(list(shares), list(shares.values()))[0] for shares in (RULES, PLAYERS, *[OPPONENTS] * 3)
    )
    opponents = [opponent, *others] if rng.random() < 0.3 else [opponent] * 3
    styles = (MASTER, *opponents[: players - 1])
    trusted = [seat for seat, style in enumerate(styles) if style == MASTER and rng.random() < TRUSTED]
    return Setup(Rules.parse(rules), styles, trusted=tuple(trusted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_arguments(parser, GAMES, Path(engine.__file__).with_name("networks.npz"))
    train(Model(), draw_setup, SCHEDULE, VALUE_ONLY_GAMES, parser.parse_args())


if __name__ == "__main__":
    main()
