"""The options at a draw, a guess or a reveal, and the features of each that everyone can see.

Every draw and reveal is an option, and so is a stop. A guess is one if an onlooker thinks that it could hit, so the
options include bluffs, and are the same whatever hand the mover holds.

A *run* is to name a whole hand without a miss. Each feature is shifted and scaled to lie roughly between -1 and 1.
The policy was trained on these features in this order, so it must be trained again after any change.
"""

from math import log, sqrt
from typing import Annotated, TypeAlias

import numpy as np

from tilesleuth.core.arrays import Floats32, Ints, Record
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    MAX_TILES,
    NO_VALUE,
    STOP,
    GameState,
    Tiles,
    face_up_values,
    guess_choice,
    next_seat,
    pool_size,
)
from tilesleuth.davinci.engine.ranges import Range, Ranges, column_of
from tilesleuth.davinci.engine.styles import COUNTER, CREDULOUS, MASTER, READER
from tilesleuth.davinci.solver.counting import COLOURS, NUMBERS, VALUES
from tilesleuth.davinci.tiles import JOKER

Feature: TypeAlias = Annotated[float, np.float32]


class PublicFeatures(Record):
    """What an onlooker sees of an option. Chances are those of the ranges. A feature that does not apply is 0."""

    # The position.
    opponents: Feature  # how many are still in
    pool: Feature
    pool_empty: Feature
    has_hit: Feature
    penalty_drawn: Feature
    has_hand: Feature  # whether a drawn tile waits to be placed
    jokers_hidden: Feature
    own_hidden: Feature
    own_last_tile: Feature
    own_log_run: Feature
    own_run: Feature
    own_best_tile: Feature  # the chance of the likeliest guess at us
    own_safest_tile: Feature
    drawn_best: Feature  # the chance of the likeliest value of the tile drawn on this turn
    own_looks_master: Feature
    fewest_hidden: Feature  # of any opponent
    all_hidden: Feature  # of all opponents together
    log_run_on_all: Feature
    best_run: Feature  # on any one opponent
    masters: Feature  # the opponents' mean chance of having this style
    counters: Feature
    readers: Feature
    credulous: Feature
    # The colour that is drawn, guessed at or revealed.
    colour_pool: Feature
    colour_own: Feature  # our hidden tiles of this colour
    colour_theirs: Feature
    colour_doubt: Feature  # the chances of missing those tiles of theirs, summed
    colour_joker_free: Feature  # the chance that its joker is in the pool
    colour_cover: Feature  # how many values a drawn tile could be taken for in our row, as a mean logarithm
    # The tile that is guessed at or revealed, and its owner.
    tile_best: Feature
    tile_squares: Feature  # the sum of its values' squared chances
    tile_joker: Feature
    tile_age: Feature  # 1 if it was drawn on this turn, less for older ones, and -1 for an opening tile
    tile_is_drawn: Feature
    tile_at_end: Feature
    tile_beside_face_up: Feature
    owner_hidden: Feature
    owner_last_tile: Feature
    owner_moves_next: Feature
    owner_log_run: Feature
    owner_looks_master: Feature
    owner_looks_counter: Feature
    # The value that is guessed.
    is_stop: Feature
    chance: Feature
    root_chance: Feature
    relative_chance: Feature  # as a share of the tile's likeliest value
    is_joker: Feature
    off_centre: Feature
    we_hold: Feature  # the chance that we hold the tile that is named
    we_hold_at_best: Feature  # that chance for the likeliest place in our row
    we_hold_as_drawn: Feature


_FEATURES = PublicFeatures.dtype
PUBLIC_FEATURES = len(_FEATURES.names or ())


@bare_kernel
def log_feature(chance: float) -> float:
    """A chance on a logarithmic scale, from about -1 to 1."""
    return log(chance + 1e-4) / 4 + 1


@bare_kernel
def _best_chance(owner: Range, column: int) -> float:
    best = 0.0
    for value in range(VALUES):
        best = max(best, owner.odds[column, value])
    return best


@bare_kernel
def _describe_position(out: PublicFeatures, ranges: Ranges, tiles: Tiles, state: GameState) -> None:
    own = ranges.seats[state.seat]
    opponents, fewest, hidden, run_on_all, best_run = 0, MAX_TILES, 0, 1.0, 0.0
    for seat in range(state.players):
        theirs = ranges.seats[seat]
        if seat != state.seat and theirs.columns:
            opponents, fewest, hidden = opponents + 1, min(fewest, theirs.columns), hidden + theirs.columns
            run_on_all, best_run = run_on_all * theirs.run, max(best_run, theirs.run)
            out.masters += theirs.styles[MASTER]
            out.counters += theirs.styles[COUNTER]
            out.readers += theirs.styles[READER]
            out.credulous += theirs.styles[CREDULOUS]
    out.masters /= opponents
    out.counters /= opponents
    out.readers /= opponents
    out.credulous /= opponents
    out.opponents, out.fewest_hidden, out.all_hidden = opponents - 1, min(fewest, 8) / 2 - 1.5, hidden / 5 - 1
    out.log_run_on_all, out.best_run = log_feature(run_on_all), 2 * sqrt(best_run) - 1
    out.pool, out.pool_empty = pool_size(state) / 10 - 1, pool_size(state) == 0
    out.has_hit, out.penalty_drawn = state.has_hit, state.penalty_drawn
    out.has_hand = state.hand_value != NO_VALUE
    for colour in range(COLOURS):
        out.jokers_hidden += ((state.value_bits & ~face_up_values(tiles, colour)) >> JOKER) / 2
    out.own_hidden, out.own_last_tile = min(own.columns, 8) / 2 - 1.5, own.columns == 1
    out.own_log_run, out.own_run = log_feature(own.run), 2 * sqrt(own.run) - 1
    best, safest, latest = 0.0, 1.0, 0.0
    for column in range(own.columns):
        latest = _best_chance(own, column)
        best, safest = max(best, latest), min(safest, latest)
    out.own_best_tile, out.own_safest_tile, out.drawn_best = 2 * best - 1, 2 * safest - 1, 2 * latest - 1
    out.own_looks_master = own.styles[MASTER]


@bare_kernel
def _describe_colour(
    out: PublicFeatures, ranges: Ranges, tiles: Tiles, state: GameState, colour: int
) -> None:
    free = state.value_bits & ~face_up_values(tiles, colour)
    out.colour_pool, out.colour_joker_free = state.pool[colour] / 5 - 1, free >> JOKER
    for seat in range(state.players):
        owner = ranges.seats[seat]
        out.colour_joker_free *= max(0, 1 - owner.held[colour, JOKER])
        for column in range(owner.columns):
            if owner.colours[column] == colour and seat == state.seat:
                out.colour_own += 0.5
            elif owner.colours[column] == colour:
                out.colour_theirs += 0.4
                out.colour_doubt += 1 - _best_chance(owner, column)
    walls = 1 << NUMBERS - 1  # the numbers that are face up in our row split it into gaps
    for i in range(len(tiles)):
        if tiles[i].owner == state.seat and tiles[i].face_up:
            walls |= 1 << tiles[i].value
    in_gap, numbers, cover = 0, 0, 0.0
    for value in range(NUMBERS):
        in_gap += free >> value & 1
        if walls >> value & 1 and in_gap:
            in_gap, numbers, cover = 0, numbers + in_gap, cover + in_gap * log(in_gap)
    out.colour_cover = cover / max(1, numbers) - 1


@bare_kernel
def _describe_tile(out: PublicFeatures, ranges: Ranges, tiles: Tiles, state: GameState, index: int) -> None:
    tile, column = tiles[index], column_of(tiles, index)
    owner, squares = ranges.seats[tile.owner], 0.0
    for value in range(VALUES):
        squares += owner.odds[column, value] ** 2
    out.tile_best, out.tile_squares = 2 * _best_chance(owner, column) - 1, 2 * squares - 1
    out.tile_joker = 3 * owner.odds[column, JOKER]
    out.tile_age = 2 / (2 + state.turn - tile.turn) if tile.turn else -1
    out.tile_is_drawn = tile.turn == state.turn
    for beside in (index - 1, index + 1):
        if not 0 <= beside < len(tiles) or tiles[beside].owner != tile.owner:
            out.tile_at_end = 1
        elif tiles[beside].face_up:
            out.tile_beside_face_up += 0.5
    out.owner_hidden, out.owner_last_tile = min(owner.columns, 8) / 2 - 1.5, owner.columns == 1
    out.owner_moves_next = tile.owner == next_seat(tiles, state, state.seat)
    out.owner_log_run = log_feature(owner.run)
    out.owner_looks_master, out.owner_looks_counter = owner.styles[MASTER], owner.styles[COUNTER]


@bare_kernel
def _describe_value(out: PublicFeatures, own: Range, colour: int, value: int, chance: float) -> None:
    """``out`` must describe the tile already."""
    out.chance, out.root_chance = 2 * chance, 2 * sqrt(chance) - 1
    out.relative_chance = 2 * chance / (out.tile_best + 1.001)
    out.is_joker = value == JOKER
    out.off_centre = abs(value / 2.75 - 2) - 1 if value != JOKER else 0
    out.we_hold = 2 * own.held[colour, value]
    for column in range(own.columns):
        here = 2 * own.odds[column, value] * (own.colours[column] == colour)
        out.we_hold_at_best, out.we_hold_as_drawn = max(out.we_hold_at_best, here), here


@kernel
def list_options(ranges: Ranges, tiles: Tiles, state: GameState) -> tuple[Ints, Floats32]:
    """The choices that are options in a public position, and their ``features[option, feature]``."""
    room = VALUES * len(tiles) + 1
    choices, features, size = np.empty(room, np.int64), np.empty(room, _FEATURES), 0
    shared = np.zeros(COLOURS + 2, _FEATURES)
    position, of_tile = COLOURS, COLOURS + 1
    _describe_position(shared[position], ranges, tiles, state)
    for colour in range(COLOURS):
        shared[colour] = shared[position]
        _describe_colour(shared[colour], ranges, tiles, state, colour)
        if state.phase == DRAW and state.pool[colour]:
            choices[size], features[size], size = colour, shared[colour], size + 1
    for i in range(len(tiles) if state.phase != DRAW else 0):
        tile = tiles[i]
        if tile.face_up or (tile.owner == state.seat) == (state.phase == GUESS):
            continue
        shared[of_tile] = shared[tile.colour]
        _describe_tile(shared[of_tile], ranges, tiles, state, i)
        if state.phase != GUESS:
            choices[size], features[size], size = i, shared[of_tile], size + 1
            continue
        owner, column = ranges.seats[tile.owner], column_of(tiles, i)
        untried = state.value_bits & ~face_up_values(tiles, tile.colour) & ~tile.misses
        for value in range(VALUES):
            chance = owner.odds[column, value]
            if chance > 0 or (owner.is_sample and untried >> value & 1):
                choices[size], features[size] = guess_choice(i, value), shared[of_tile]
                _describe_value(features[size], ranges.seats[state.seat], tile.colour, value, chance)
                size += 1
    if state.phase == GUESS and state.has_hit:
        choices[size], features[size] = STOP, shared[position]
        features[size].is_stop = 1
        size += 1
    return choices[:size], features[:size].view(np.float32).reshape(size, PUBLIC_FEATURES)
