"""Compiled games of Da Vinci Code that are written down for learning."""

import random
from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats32, Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.core.dice import Dice, new_dice, roll
from tilesleuth.davinci import Game, Rules, Take
from tilesleuth.davinci.engine.decision import Options, move_likelihoods, options_of, seats_in
from tilesleuth.davinci.engine.features import CHANCE, PRIVATE_FEATURES
from tilesleuth.davinci.engine.networks import Networks
from tilesleuth.davinci.engine.options import PUBLIC_FEATURES
from tilesleuth.davinci.engine.playouts import after_move, chance_move, own_options, pick
from tilesleuth.davinci.engine.policy import policy_chances, style_chances
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    MAX_PLAYERS,
    OVER,
    STOP,
    GameState,
    Tiles,
    public_tiles,
)
from tilesleuth.davinci.engine.ranges import Ranges, after_choice
from tilesleuth.davinci.engine.rules import play, tile_count
from tilesleuth.davinci.engine.styles import ERRATIC, MASTER, STRAY_RATE, STYLES
from tilesleuth.davinci.engine.value import VALUE_INPUTS, value_inputs
from tilesleuth.davinci.engine.worlds import opening_of
from tilesleuth.davinci.solver.counting import VALUES

NOBODY = -1
MOST_DECISIONS, MOST_OPTIONS = 150, 12_000
"""Bounds for one game."""


class Setup(NamedTuple):
    """One game to be played."""

    rules: Rules
    styles: tuple[int, ...]
    """The style of each seat."""
    exploiter: int = NOBODY
    """The seat that plays by the learner's networks, and knows that the other seat plays by the frozen ones."""
    trusted: tuple[int, ...] = ()
    """The seats that are read with no suspicion of feints, so that they pay in full for what they give away."""


class Decision(Record):
    """One decision of any player."""

    game: int
    phase: int
    order: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """The seats that are still in, from the mover on, and then `NOBODY`."""
    first_option: int
    options: int
    """How many options are written down. It is 0 unless the learner has decided, and had a choice."""
    chosen: int
    chance: float
    """That of the chosen option."""
    hit: float
    """1 for a guess that hit, and else 0."""
    true_hit_chance: float
    """The chance of a hit before the mover chose, given the real tiles."""
    believed_hit_chance: float
    """The same by the mover's beliefs."""


class Experience(NamedTuple):
    decisions: Records[Decision]
    value_inputs: Floats32
    """For each decision."""
    public: Floats32
    """The features of each option."""
    private: Floats32
    winners: Ints
    """For each game."""


@kernel
def _write_position(
    out: Experience, used: Ints, ranges: Ranges, tiles: Tiles, state: GameState, styles: Ints
) -> None:
    decision = out.decisions[used[1]]
    inputs, order = value_inputs(ranges, tiles, state, styles)
    for index in range(VALUE_INPUTS):
        out.value_inputs[used[1], index] = inputs[index]
    for place in range(MAX_PLAYERS):
        decision.order[place] = order[place] if place < len(order) else NOBODY


@bare_kernel
def _write_decision(
    out: Experience, used: Ints, tiles: Tiles, state: GameState, options: Options, features: Floats32,
    chances: Floats32, chosen: int, is_lesson: bool,
) -> None:  # fmt: skip
    decision = out.decisions[used[1]]
    decision.game, decision.phase, decision.first_option = used[0], state.phase, used[2]
    decision.options, decision.chosen, decision.chance = len(chances) * is_lesson, chosen, chances[chosen, 0]
    for option in range(decision.options):
        for feature in range(PUBLIC_FEATURES):
            out.public[used[2] + option, feature] = options.public[option, feature]
        for feature in range(PRIVATE_FEATURES):
            out.private[used[2] + option, feature] = features[option, feature, 0]
    for option in range(len(chances) if state.phase == GUESS else 0):
        choice = options.choices[option]
        hits = choice != STOP and tiles[choice // VALUES].value == choice % VALUES
        decision.hit += hits and option == chosen
        decision.true_hit_chance += chances[option, 0] * hits
        decision.believed_hit_chance += chances[option, 0] * features[option, CHANCE, 0]
    used[1] += 1
    used[2] += decision.options


@kernel
def _play_game(
    learner: Networks, frozen: Networks, ranges: Ranges, board: Tiles, state: GameState, styles: Ints,
    exploiter: int, dice: Dice, out: Experience, used: Ints,
) -> None:  # fmt: skip
    """Play to the end. ``used`` counts the games, the decisions and the options in ``out``."""
    exact = Ranges(ranges.hands, ranges.seats.copy())  # what the exploiter believes
    if exploiter != NOBODY:
        exact.seats[1 - exploiter].is_trusted = True
    while state.phase != OVER:
        tiles, seat = board[: tile_count(state)], state.seat
        choice = chance_move(tiles, state, dice)
        if choice < 0:
            style, own = styles[seat], exact if seat == exploiter else ranges
            options, features = own_options(learner if seat == exploiter else frozen, own, tiles, state)
            if style == MASTER:
                chances = policy_chances(options.coefficients, options.mixing, options.cutoff, features)
            else:
                is_stray = roll(dice, 10_000) < 10_000 * STRAY_RATE[style] / 2
                as_style = ERRATIC if is_stray else style
                chances = style_chances(
                    as_style, tiles, state, options.choices, features, seats_in(ranges) == 2
                )
            chosen = pick(chances, dice)
            choice = options.choices[chosen]

            is_lesson = style == MASTER and exploiter in (NOBODY, seat) and len(chances) > 1
            _write_position(out, used, exact, tiles, state, styles)
            _write_decision(out, used, tiles, state, options, features, chances, chosen, is_lesson)
            if state.phase != DRAW:
                public = public_tiles(tiles)
                if seat == exploiter:
                    options = options_of(frozen, ranges, public, state)
                likelihoods = move_likelihoods(ranges, public, state, options, np.full(1, choice))[0]
                ranges = after_choice(ranges, seat, likelihoods)
                if exploiter != NOBODY:
                    stray = 0.99 * STRAY_RATE[MASTER] / len(chances)
                    for hand in range(likelihoods.shape[1] if seat != exploiter else 0):
                        for any_style in range(STYLES):
                            known = likelihoods[MASTER, hand]
                            likelihoods[any_style, hand] = known - stray if any_style == MASTER else known
                    exact = after_choice(exact, seat, likelihoods)
        ranges = after_move(ranges, board, state, choice)
        exact = ranges if exploiter == NOBODY else after_move(exact, board, state, choice)
        play(board, state, dice, choice)
    out.winners[used[0]] = state.seat
    used[0] += 1


def play_games(setups: list[Setup], learner: Networks, frozen: Networks, rng: random.Random) -> Experience:
    """Play a game for each set-up. Without an exploiter, every seat of the style `MASTER` plays by ``frozen``."""
    decisions, options = MOST_DECISIONS * len(setups), MOST_OPTIONS * len(setups)
    out = Experience(
        Decision.zeros(decisions),
        np.empty((decisions, VALUE_INPUTS), np.float32),
        np.empty((options, PUBLIC_FEATURES), np.float32),
        np.empty((options, PRIVATE_FEATURES), np.float32),
        np.empty(len(setups), np.int64),
    )
    used, dice = np.zeros(3, np.int64), new_dice(rng.getrandbits(32))
    for rules, styles, exploiter, trusted in setups:
        game = Game(len(styles), rules, rng.getrandbits(32))
        while not game._state.turn:
            moves = game.legal_moves()
            game.play(
                rng.choices(moves, [1 / (0.2 + abs(m.blacks - 2)) if type(m) is Take else 1 for m in moves])[
                    0
                ]
            )
        ranges, (board, states) = opening_of(game)
        ranges.seats["is_trusted"][list(trusted)] = True
        _play_game(learner, frozen, ranges, board, states[0], np.array(styles), exploiter, dice, out, used)
    _, decisions, options = used
    written = (
        out.decisions[:decisions],
        out.value_inputs[:decisions],
        out.public[:options],
        out.private[:options],
    )
    return Experience(*written, out.winners)
