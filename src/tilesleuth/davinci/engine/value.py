"""Each seat's chance of winning in a position of which everything is known, as a network estimates it.

The network is told how well the players know each other's true hands. No player could know that, so it is used only
on imagined deals, and in training. It must be trained again after any change to its inputs.
"""

from math import exp, sqrt
from typing import Annotated

import numpy as np

from tilesleuth.core.arrays import Floats, Floats32, Ints, Record, Records
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.hits import room_for, room_left
from tilesleuth.davinci.engine.networks import Networks, layer
from tilesleuth.davinci.engine.options import Feature, log_feature
from tilesleuth.davinci.engine.position import (
    MAX_PLAYERS,
    NO_VALUE,
    OVER,
    GameState,
    Tiles,
    face_up_values,
    pool_size,
)
from tilesleuth.davinci.engine.ranges import HAND, Hand, Ranges, hand_of
from tilesleuth.davinci.engine.styles import MASTER, STYLES
from tilesleuth.davinci.solver.counting import COLOURS, VALUES
from tilesleuth.davinci.tiles import JOKER


class SeatInputs(Record):
    """One seat that is still in. What the others know of its hand is a mean over them."""

    is_in: Feature
    hidden: Feature
    last_tile: Feature
    two_tiles: Feature
    face_up: Feature
    jokers: Feature  # in its hand
    style: Annotated[Floats32, (np.float32, STYLES)]
    looks_master: Feature
    public_log_run: Feature
    public_log_truth: Feature  # an onlooker's belief in its true hand
    log_truth: Feature
    root_truth: Feature
    relative_truth: Feature  # as a share of the belief in the likeliest hand
    log_run: Feature
    root_run: Feature
    log_neutral_truth: Feature
    mean_tile_truth: Feature  # the belief in a tile's true value
    least_tile_truth: Feature
    second_tile_truth: Feature  # the second lowest
    most_tile_truth: Feature
    mean_best: Feature  # the chance of a tile's likeliest value
    best: Feature
    best_hits: Feature  # whether the likeliest guess would hit
    tiles_guessed: Feature  # the share of its tiles whose likeliest value is the true one
    tiles_known: Feature
    latest_tile_truth: Feature
    mover_log_truth: Feature  # for the seat to move alone
    mover_best: Feature
    is_trusted: Feature
    log_credulous_truth: Feature


class PositionInputs(Record):
    phase: Annotated[Floats32, (np.float32, OVER)]
    has_hit: Feature
    has_hand: Feature
    pool: Feature
    pool_empty: Feature
    scarcer_colour: Feature  # in the pool
    jokers_hidden: Feature
    penalty_drawn: Feature
    insert_last: Feature


_SEAT, _POSITION = SeatInputs.dtype, PositionInputs.dtype
SEAT_INPUTS, POSITION_INPUTS = _SEAT.itemsize // 4, _POSITION.itemsize // 4
VALUE_INPUTS = POSITION_INPUTS + MAX_PLAYERS * SEAT_INPUTS
"""The position's inputs, and then those of the seats that are still in, in the order of play from the mover on."""


@kernel
def _add_viewer(
    out: SeatInputs,
    ranges: Ranges,
    seat: int,
    true: Hand,
    viewer: int,
    held: int,
    share: float,
    is_mover: bool,
) -> None:
    """Add, with this share, what one viewer knows of a seat's ``true`` hand. The viewer has the tiles ``held``."""
    theirs, room = ranges.seats[seat], room_left(ranges, viewer, seat)
    odds = np.zeros((theirs.columns, VALUES), np.float32)
    total, neutral, credulous, squares, likeliest = 1e-30, 1e-30, 1e-30, 0.0, 1e-30
    for index in range(theirs.start, theirs.end):
        hand = ranges.hands[index]
        if not hand.tiles & held:
            chance = room_for(hand, theirs, room)
            weight = chance * hand.belief
            total, neutral = total + weight, neutral + chance * hand.neutral
            credulous += chance * hand.neutral * hand.credit
            squares, likeliest = squares + weight * weight, max(likeliest, weight)
            for column in range(theirs.columns):
                odds[column, hand.values[column]] += weight
    chance = room_for(true, theirs, room)
    truth, run = min(1.0, chance * true.belief / total), squares / total**2
    out.log_truth += share * log_feature(truth)
    out.root_truth += share * 2 * sqrt(truth)
    out.relative_truth += share * min(1.0, truth * total / likeliest)
    out.log_run += share * log_feature(run)
    out.root_run += share * 2 * sqrt(run)
    out.log_neutral_truth += share * log_feature(min(1.0, chance * true.neutral / neutral))
    out.log_credulous_truth += share * log_feature(min(1.0, chance * true.neutral * true.credit / credulous))
    least, second, most, best, best_hits, here = 1.0, 1.0, 0.0, 0.0, 0.0, 0.0
    for column in range(theirs.columns):
        here, top = odds[column, true.values[column]] / total, 1e-9
        for value in range(VALUES):
            top = max(top, odds[column, value] / total)
        least, second, most = min(least, here), min(second, max(least, here)), max(most, here)
        if top > best:
            best, best_hits = top, (here / top) ** 2
        out.mean_tile_truth += share * 2 * here / theirs.columns
        out.mean_best += share * 2 * top / theirs.columns
        out.tiles_guessed += share * (here / top) ** 2 / theirs.columns
        out.tiles_known += share * here**4 / 2
    out.least_tile_truth += share * 2 * least
    out.second_tile_truth += share * 2 * second
    out.most_tile_truth += share * most
    out.latest_tile_truth += share * here
    out.best += share * best
    out.best_hits += share * best_hits
    if is_mover:
        out.mover_log_truth, out.mover_best = log_feature(truth), best


@kernel
def value_inputs(ranges: Ranges, tiles: Tiles, state: GameState, styles: Ints) -> tuple[Floats32, Ints]:
    """The network's inputs, and the seats that are still in, in the order in which they stand there.

    ``tiles`` have their true values, and ``styles`` has the style that each seat really plays.
    """
    inputs = np.zeros(VALUE_INPUTS, np.float32)
    position, described = inputs[:POSITION_INPUTS].view(_POSITION)[0], inputs[POSITION_INPUTS:].view(_SEAT)
    position.phase[state.phase] = 1
    position.has_hit, position.has_hand = state.has_hit, state.hand_value != NO_VALUE
    position.pool, position.pool_empty = pool_size(state) / 10 - 1, pool_size(state) == 0
    position.scarcer_colour = min(state.pool[0], state.pool[1]) / 5 - 1
    position.penalty_drawn, position.insert_last = state.penalty_drawn, state.insert_last
    for colour in range(COLOURS):
        position.jokers_hidden += ((state.value_bits & ~face_up_values(tiles, colour)) >> JOKER) / 2

    order, size = np.empty(state.players, np.int64), 0
    hands: Records[Hand] = np.empty(state.players, HAND)
    for step in range(state.players):
        seat = (state.seat + step) % state.players
        if ranges.seats[seat].columns:
            order[size], hands[size] = seat, hand_of(ranges, tiles, state, seat)[0]
            size += 1
    for place in range(size):
        out, seat, hand = described[place], order[place], hands[place]
        own = ranges.seats[seat]
        out.is_in, out.hidden = 1, min(own.columns, 8) / 2 - 1.5
        out.last_tile, out.two_tiles = own.columns == 1, own.columns == 2
        for i in range(len(tiles)):
            out.face_up += (tiles[i].owner == seat and tiles[i].face_up) / 4
        for column in range(own.columns):
            out.jokers += hand.values[column] == JOKER
        out.style[styles[seat]] = 1
        out.looks_master, out.is_trusted = own.styles[MASTER], own.is_trusted
        out.public_log_run, out.public_log_truth = log_feature(own.run), log_feature(hand.belief)
        for other in range(size):
            if other != place:
                _add_viewer(
                    out, ranges, seat, hand, order[other], hands[other].tiles, 1 / (size - 1), not other
                )
    return inputs, order[:size]


@kernel
def winning_chances(networks: Networks, inputs: Floats32, order: Ints) -> Floats:
    """For each seat, its chance of winning. ``inputs`` and ``order`` are as `value_inputs` gives them."""
    hidden = layer(layer(inputs.reshape(1, -1), networks.value_first, True), networks.value_second, True)
    scores, chances, total = layer(hidden, networks.value_third, False), np.zeros(MAX_PLAYERS), 0.0
    for place in range(len(order)):
        chances[order[place]] = exp(scores[0, place] - scores[0, 0])
        total += chances[order[place]]
    for seat in range(MAX_PLAYERS):
        chances[seat] /= total
    return chances
