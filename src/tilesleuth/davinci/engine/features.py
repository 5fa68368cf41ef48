"""The features by which the policy scores a candidate move. `knowledge` explains *run*, *exposure* and *reader*.

A candidate has `FEATURES` numbers. The first are the `PositionFeatures`, which all candidates share. From
`MOVE_START` on come those of the move itself, and zeros after them:

- for a draw, `DrawFeatures`;
- for a place or a reveal, `RowFeatures` and then `TileFeatures`;
- for a guess or a stop, `GuessFeatures`.

Each feature is shifted and scaled to lie roughly between -1 and 1. ``policy.npy`` was trained on these features in
this order, so it must be trained again after any change.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy import float64

from tilesleuth.core.arrays import Floats
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.knowledge import (
    CERTAIN,
    READER_BLUFF_WEIGHT,
    Knowledge,
    exposure,
    log_run_chance,
    nearly_known,
    own_row_odds,
)
from tilesleuth.davinci.engine.position import (
    MAX_TILES,
    NO_SEAT,
    GameState,
    Tiles,
    best_chance,
    hidden_count,
    note_named,
    opponents_of,
    pool_size,
    seen_by,
    tile_odds,
)
from tilesleuth.davinci.solver.counting import NUMBERS, VALUES
from tilesleuth.davinci.tiles import JOKER


class PositionFeatures(NamedTuple):
    """The position before the move."""

    opponents: float  # how many are still in
    one_opponent: float
    own_hidden: float
    own_last_tile: float  # whether we have only one hidden tile
    fewest_hidden: float  # of any opponent
    opponents_hidden: float  # of all opponents together
    pool: float
    pool_empty: float
    has_hit: float
    penalty_drawn: float
    insert_last: float
    exposure_chance: float  # our exposure as a chance, not a logarithm
    exposure: float
    exposure_to_reader: float
    own_nearly_known: float
    log_run_on_all: float  # our chance of a run on all opponents
    best_run: float  # our chance of a run on the opponent whose row we know best
    careful_opponents: float  # the share who have paid for a miss with a tile other than the drawn one
    naive_opponents: float  # how often they have paid with the drawn tile
    most_exposed_tile: float  # the highest chance that an opponent gives to the true value of a tile of ours
    drawn_tile_exposed: float  # that chance for the tile that we have placed on this turn
    best_hit_chance: float
    opponents_nearly_known: float
    players: float


class DrawFeatures(NamedTuple):
    """The colour to be drawn."""

    opponents_hidden: float  # their hidden tiles of this colour
    own_hidden: float
    uncertainty: float  # our chances of missing those tiles of theirs, summed
    pool: float
    information: float  # what the tile is expected to tell us
    cover: float  # how many values it could be taken for in our row, as an expected logarithm
    joker_chance: float


class RowFeatures(NamedTuple):
    """Our row as it would stand after placing or revealing a tile."""

    exposure: float
    exposure_to_reader: float
    log_run: float  # an opponent's chance of a run on it
    exposure_chance: float
    nearly_known: float
    least_exposed_tile: float
    misleading_tiles: float  # those whose likeliest value is not the true one


class TileFeatures(NamedTuple):
    """The tile to be placed or revealed. An opponent's odds are those after placing, or before revealing."""

    true_chance: float  # the chance that an opponent gives to its true value
    best_chance: float  # the chance that an opponent gives to its likeliest value
    is_joker: float
    is_drawn: float
    is_first: float  # in our row
    is_last: float
    true_chance_to_reader: float  # only for a reveal


class GuessFeatures(NamedTuple):
    """A guess. The *target* is the seat whose tile it is. For a stop, all are zero but ``is_stop``."""

    hit_chance: float
    relative_chance: float  # as a share of the likeliest guess's
    is_stop: float
    is_bluff: float  # whether it cannot hit
    is_certain: float
    log_hit_chance: float
    gain_if_hit: float  # in the logarithm of our chance of a run on all opponents
    gain_if_miss: float
    added_exposure: float  # what naming the value gives away to a reader, or with a bluff takes back
    run_if_hit: float  # our chance of a run on the target, once this guess has hit
    run: float  # the chance that it hits and that run follows
    log_run_before: float
    target_hidden: float
    target_last_tile: float
    target_moves_next: float
    target_nearly_known: float
    is_joker: float
    run_on_all: float  # the chance that it hits and a run on all opponents follows


MOVE_START = len(PositionFeatures._fields)
TILE_START = MOVE_START + len(RowFeatures._fields)
FEATURES = MOVE_START + len(GuessFeatures._fields)


def move_feature(features: type[DrawFeatures | RowFeatures | GuessFeatures], name: str) -> int:
    """The index of one of a move's features among all `FEATURES`."""
    return MOVE_START + features._fields.index(name)


@kernel
def position_features(tiles: Tiles, state: GameState, known: Knowledge) -> PositionFeatures:
    odds, neutral_odds = known.odds, known.neutral_odds
    seats, own_hidden = opponents_of(tiles, state.seat), hidden_count(tiles, state.seat)
    opponents, fewest_hidden, all_hidden, best_log_run, careful, naive = 0, MAX_TILES, 0, -99.0, 0, 0
    for seat in range(state.players):
        if seats >> seat & 1:
            hidden = hidden_count(tiles, seat)
            opponents, fewest_hidden, all_hidden = (
                opponents + 1,
                min(fewest_hidden, hidden),
                all_hidden + hidden,
            )
            best_log_run = max(best_log_run, log_run_chance(tiles, odds, 1 << seat))
            careful += state.revealed_other[seat] > 0
            naive += min(2, state.revealed_drawn[seat])
    most_exposed, drawn_exposed, best_hit_chance = 0.0, 0.0, 0.0
    for i in range(len(tiles)):
        tile = tiles[i]
        if tile.face_up:
            continue
        if tile.owner != state.seat:
            best_hit_chance = max(best_hit_chance, best_chance(odds, i))
        else:
            most_exposed = max(most_exposed, neutral_odds[i, tile.value])
            if tile.turn == state.turn:
                drawn_exposed = neutral_odds[i, tile.value]
    pool, own_exposure = pool_size(state), exposure(tiles, state, neutral_odds)
    return PositionFeatures(
        opponents=(opponents - 1) / 2,
        one_opponent=float64(opponents == 1),
        own_hidden=own_hidden / 4 - 1,
        own_last_tile=float64(own_hidden == 1),
        fewest_hidden=fewest_hidden / 4 - 1,
        opponents_hidden=all_hidden / 6 - 1,
        pool=pool / 10 - 1,
        pool_empty=float64(pool == 0),
        has_hit=float64(state.has_hit),
        penalty_drawn=float64(state.penalty_drawn),
        insert_last=float64(state.insert_last),
        exposure_chance=2 * exp(own_exposure),
        exposure=own_exposure / 3 + 1,
        exposure_to_reader=exposure(tiles, state, known.reader_odds) / 3 + 1,
        own_nearly_known=nearly_known(tiles, neutral_odds, 1 << state.seat) / 2,
        log_run_on_all=log_run_chance(tiles, odds, seats) / 4 + 1,
        best_run=2 * exp(best_log_run),
        careful_opponents=careful / opponents,
        naive_opponents=naive / (2 * opponents),
        most_exposed_tile=2 * most_exposed - 1,
        drawn_tile_exposed=drawn_exposed,
        best_hit_chance=2 * best_hit_chance - 1,
        opponents_nearly_known=nearly_known(tiles, odds, seats) / 2,
        players=(state.players - 2) / 2,
    )


@kernel
def draw_features(tiles: Tiles, state: GameState, odds: Floats, colour: int) -> DrawFeatures:
    """``odds`` are ours of the opponents' tiles. The pool must have a tile of this colour."""
    own_hidden, opponents_hidden, uncertainty = 0.0, 0.0, 0.0
    for i in range(len(tiles)):
        if tiles[i].colour == colour and not tiles[i].face_up:
            if tiles[i].owner == state.seat:
                own_hidden += 1 / 3
            else:
                opponents_hidden += 1 / 3
                uncertainty += 1 - best_chance(odds, i)
    unseen = state.value_bits & ~seen_by(tiles, state, state.seat)[colour]
    not_face_up = state.value_bits & ~seen_by(tiles, state, NO_SEAT)[colour]
    pool, information, cover, joker_chance = state.pool[colour], 0.0, 0.0, 0.0
    for value in range(VALUES):
        in_pool = odds[len(tiles) + colour, value]
        if unseen >> value & 1 and in_pool > 0:
            low, high = 0, NUMBERS - 1  # our face-up numbers on either side of it
            for tile in tiles:
                if tile.owner == state.seat and tile.face_up and tile.value != JOKER:
                    if tile.value < value:
                        low = max(low, tile.value)
                    else:
                        high = min(high, tile.value)
            look_alikes = 1
            for other in range(low, high + 1):
                look_alikes += not_face_up >> other & 1
            information -= 2 * in_pool / pool * log(in_pool)
            cover += in_pool / pool * (log(look_alikes) if value != JOKER else 2.0)
            joker_chance += 4 * in_pool / pool * (value == JOKER)
    return DrawFeatures(opponents_hidden, own_hidden, uncertainty, pool / 6, information, cover, joker_chance)


@kernel
def row_features(tiles: Tiles, state: GameState, not_held: Floats) -> tuple[RowFeatures, Floats]:
    """``tiles`` are as they would stand after the move. Also returns an opponent's neutral odds of our row then."""
    odds = own_row_odds(tiles, state, not_held, 1.0)
    reader_odds = own_row_odds(tiles, state, not_held, READER_BLUFF_WEIGHT)
    least_exposed, misleading = 1.0, 0
    for i in range(len(tiles)):
        if tiles[i].owner == state.seat and not tiles[i].face_up:
            least_exposed = min(least_exposed, odds[i, tiles[i].value])
            misleading += odds[i, tiles[i].value] < best_chance(odds, i) - 0.02
    own_exposure = exposure(tiles, state, odds)
    features = RowFeatures(
        exposure=own_exposure / 2 + 1,
        exposure_to_reader=exposure(tiles, state, reader_odds) / 2 + 1,
        log_run=log_run_chance(tiles, odds, 1 << state.seat) / 2 + 1,
        exposure_chance=2 * exp(own_exposure),
        nearly_known=nearly_known(tiles, odds, 1 << state.seat) / 2,
        least_exposed_tile=2 * least_exposed,
        misleading_tiles=misleading / 2,
    )
    return features, odds


@kernel
def tile_features(
    tiles: Tiles, state: GameState, tile_index: int, odds: Floats, true_chance_to_reader: float
) -> TileFeatures:
    """``odds`` are an opponent's neutral odds of our row."""
    tile = tiles[tile_index]
    return TileFeatures(
        true_chance=odds[tile_index, tile.value],
        best_chance=best_chance(odds, tile_index),
        is_joker=float64(tile.value == JOKER),
        is_drawn=float64(tile.turn == state.turn),
        is_first=float64(tile_index == 0 or tiles[tile_index - 1].owner != state.seat),
        is_last=float64(tile_index == len(tiles) - 1 or tiles[tile_index + 1].owner != state.seat),
        true_chance_to_reader=true_chance_to_reader,
    )


@kernel
def guess_features(
    tiles: Tiles, state: GameState, known: Knowledge, guess: int, best_hit_chance: float
) -> GuessFeatures:
    """``guess`` is a `guess_choice`, and ``best_hit_chance`` is the chance of the likeliest one."""
    tile_index, value = divmod(guess, VALUES)
    odds, seats = known.odds, opponents_of(tiles, state.seat)
    target, chance = int(np.int64(tiles[tile_index].owner)), odds[tile_index, value]

    if_hit, gain_if_hit, gain_if_miss = odds, 0.0, 0.0
    if 0 < chance < CERTAIN:
        only_this = known.bias.copy()
        for other in range(VALUES):
            only_this[tile_index, other] *= other == value
        if_hit = tile_odds(tiles, state, seats, seen_by(tiles, state, state.seat), only_this)
        if_miss = np.empty_like(odds)
        for i in range(len(odds)):
            for other in range(VALUES):
                if_miss[i, other] = (odds[i, other] - chance * if_hit[i, other]) / (1 - chance)
        before = log_run_chance(tiles, odds, seats)
        gain_if_hit = log_run_chance(tiles, if_hit, seats) - before
        gain_if_miss = log_run_chance(tiles, if_miss, seats) - before

    added_exposure = 0.0
    if chance < CERTAIN:
        named = tiles.copy()
        note_named(named, state.seat, tiles[tile_index].colour, value)
        reader_odds = own_row_odds(named, state, known.not_held, READER_BLUFF_WEIGHT)
        added_exposure = exposure(tiles, state, reader_odds) - exposure(tiles, state, known.reader_odds)

    next_seat = (state.seat + 1) % state.players
    while not seats >> next_seat & 1:
        next_seat = (next_seat + 1) % state.players
    run_if_hit, target_hidden = exp(log_run_chance(tiles, if_hit, 1 << target)), hidden_count(tiles, target)
    return GuessFeatures(
        hit_chance=chance,
        relative_chance=chance / best_hit_chance,
        is_stop=0.0,
        is_bluff=float64(chance == 0),
        is_certain=float64(chance > CERTAIN),
        log_hit_chance=log(chance + 0.05) / 2 + 0.5,
        gain_if_hit=gain_if_hit,
        gain_if_miss=2 * gain_if_miss,
        added_exposure=added_exposure,
        run_if_hit=2 * run_if_hit,
        run=2 * chance * run_if_hit,
        log_run_before=log_run_chance(tiles, odds, 1 << target) / 2 + 1,
        target_hidden=target_hidden / 3 - 1,
        target_last_tile=float64(target_hidden == 1),
        target_moves_next=float64(target == next_seat),
        target_nearly_known=nearly_known(tiles, odds, 1 << target) / 2,
        is_joker=float64(value == JOKER),
        run_on_all=2 * chance * exp(log_run_chance(tiles, if_hit, seats)),
    )
