"""The games that Code 777's ``master`` learns from: the field of players, and a record of what the learner did."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.cards import MAX_PLAYERS
from tilesleuth.code777.engine.features import Knowledge, Prospect, Threats, public_features
from tilesleuth.code777.engine.networks import CURVE_INPUTS, INPUTS, Networks
from tilesleuth.code777.engine.observation import start_belief
from tilesleuth.code777.engine.opponents import assess_opponents, curve_terms
from tilesleuth.code777.engine.playouts import Workspace, play
from tilesleuth.code777.engine.policy import (
    FEATURE_GROUPS,
    MASTER_TUNING,
    MAX_OPTIONS,
    Options,
    Tuning,
    pick_move,
    weigh_options,
)
from tilesleuth.code777.engine.rack_sets import ClueTables
from tilesleuth.code777.engine.styles import CURVE_TERMS
from tilesleuth.code777.engine.table import (
    ASK,
    CALL,
    MOVE_DICE,
    NO_SEAT,
    OVER,
    PASS,
    SEALED,
    STAKE,
    Table,
    to_move,
)
from tilesleuth.code777.engine.value import Evaluation, evaluate_position
from tilesleuth.code777.rules import CARD_LIMIT
from tilesleuth.core.arrays import Floats, Ints, Record, Records
from tilesleuth.core.compiled import kernel
from tilesleuth.core.dice import Dice

MOST_MOVES = 1500
"""A game is cut off after this many."""


class Player(NamedTuple):
    """One of the field. Its networks are a line: it calls by its best chance, and stakes and asks by the bits."""

    threshold: float
    call_slope: float
    choice_slope: float
    reads: bool
    weakness: float
    tuning: Tuning
    hurry: float = 0.0
    """How much lower its threshold is when another player needs only one more point."""


_SHARP = Tuning(hopeless=0.0, sharpness=1e4)
FIELD = {
    "learner": Player(0.47, 13, 5, True, 0.0, Tuning(rarest=0.0)),
    "master": Player(0.47, 13, 5, True, 0.0, MASTER_TUNING),
    "reader": Player(0.5, 60, 100, True, 0.2, _SHARP),
    "hurried reader": Player(0.48, 40, 100, True, 0.15, _SHARP, hurry=0.15),
    "expert": Player(0.45 - 1e-5, 1e6, 1e5, False, 0.4, _SHARP),
    "baseline": Player(2, 100, 0, False, 0.6, _SHARP),
    "loose": Player(0.5, 7, 1, False, 0.6, Tuning(0.0, 0.1, 1.5, must_call=False)),
    "random": Player(0.5, 0, 0, False, 0.9, Tuning(0.0, 0.0, 0.0, must_call=False)),
    "silent": Player(2, 100, 0, False, 1.0, Tuning(must_call=False)),
}
"""The first two share the networks in training, which start from that line. Only the learner explores rare moves."""
LEARNER, MASTER = range(2)


class Field(NamedTuple):
    """`FIELD` as arrays for compiled code."""

    networks: Records[Networks]
    reads: NDArray[np.bool_]
    weakness: Floats
    styles: Floats


class Situation(Record):
    """A point of a game at which the chances were judged."""

    inputs: Annotated[Floats, (np.float32, (MAX_PLAYERS, INPUTS))]
    chances: Annotated[Floats, (np.float32, MAX_PLAYERS)]
    target: Annotated[Floats, (np.float32, MAX_PLAYERS)]
    """What the chances turned out to be: a blend of the later evaluations and the result."""


class Decision(Record):
    """A choice of the learner."""

    situation: int
    seat: int
    phase: int
    count: int
    picked: int
    chance: float
    """The chance of the option that it picked."""
    has_pass: bool
    """Whether the first option is to pass."""
    first_row: int
    """Where the inputs of its options begin in ``Experience.rows``."""


class Sighting(Record):
    """A call or a pass of the learner, as an opponent who reads it would see it if it knew its own rack."""

    features: Annotated[Floats, (np.float32, CURVE_INPUTS)]
    terms: Annotated[Floats, (np.float32, CURVE_TERMS)]
    has_called: bool


class Experience(NamedTuple):
    """Room for what happens in a batch of games."""

    situations: Records[Situation]
    decisions: Records[Decision]
    rows: NDArray[np.float32]
    sightings: Records[Sighting]
    counts: Ints
    """How many of each of the four are filled."""


def feature_index(group: type, name: str) -> int:
    """Where a feature stands in the inputs of a network that scores moves."""
    return [(each, field) for each in FEATURE_GROUPS for field in each._fields].index((group, name))


def new_field() -> Field:
    networks = Networks.zeros(len(FIELD))
    for each, player in zip(networks, FIELD.values(), strict=True):
        each.direct[CALL, feature_index(Knowledge, "best")] = player.call_slope
        each.direct[CALL, feature_index(Threats, "leader_needs_one")] = player.call_slope * player.hurry
        each.curve[-1] = 0, 2, 4
        each.bias[CALL] = -player.call_slope * player.threshold
        each.direct[[STAKE, ASK], feature_index(Prospect, "bits")] = player.choice_slope
        each.direct[STAKE, feature_index(Prospect, "chance")] = 0.2 * player.choice_slope
        each.bias[STAKE] = -0.05 * player.choice_slope
    _, _, _, reads, weakness, styles, _ = zip(*FIELD.values(), strict=True)
    return Field(networks, np.array(reads), np.array(weakness), np.array(styles, float))


def new_experience(situations: int) -> Experience:
    rows = np.zeros((8 * situations, INPUTS), np.float32)
    decisions, sightings = Decision.zeros(4 * situations), Sighting.zeros(4 * situations)
    return Experience(Situation.zeros(situations), decisions, rows, sightings, np.zeros(4, np.int64))


@kernel
def _note_situation(experience: Experience, evaluation: Evaluation) -> None:
    situation = experience.situations[experience.counts[0]]
    experience.counts[0] += 1
    for seat in range(MAX_PLAYERS):
        situation.chances[seat] = evaluation.chances[seat]
        for i in range(INPUTS):
            situation.inputs[seat, i] = evaluation.inputs[seat, i]


@kernel
def _note_decision(experience: Experience, seat: int, phase: int, options: Options) -> None:
    counts = experience.counts
    decision = experience.decisions[counts[1]]
    decision.situation, decision.seat, decision.phase = counts[0] - 1, seat, phase
    decision.count, decision.picked, decision.chance = (
        options.count,
        options.picked,
        options.chances[options.picked],
    )
    decision.has_pass, decision.first_row = options.moves[0] == PASS, counts[2]
    for option in range(options.count):
        for i in range(INPUTS):
            experience.rows[counts[2] + option, i] = options.inputs[option, i]
    counts[1] += 1
    counts[2] += options.count


@kernel
def _note_sighting(
    experience: Experience, table: Table, observer: Belief, clues: ClueTables, seat: int, move: int
) -> None:
    assess_opponents(observer, clues)
    sighting = experience.sightings[experience.counts[3]]
    experience.counts[3] += 1
    sighting.has_called = move != PASS
    for at, value in enumerate(public_features(table, seat)):
        sighting.features[at] = value
    for at, value in enumerate(
        curve_terms(np.float64(observer.their_best[seat, table.racks[observer.seat]]))
    ):
        sighting.terms[at] = value


@kernel
def _has_room(experience: Experience) -> bool:
    situations, decisions, rows, sightings, counts = experience
    spare = min(len(situations) - counts[0], len(decisions) - counts[1], len(sightings) - counts[3])
    return min(spare, (len(rows) - counts[2]) // MAX_OPTIONS) >= MOST_MOVES


@kernel
def _note_result(experience: Experience, start: int, winner: int, gae_lambda: float) -> None:
    """Work out the targets of the situations from ``start`` on. A drawn game is left at its last evaluation."""
    situations, end = experience.situations, experience.counts[0]
    for seat in range(MAX_PLAYERS):
        target = situations[end - 1].chances[seat] if winner == NO_SEAT else 1.0 * (seat == winner)
        for at in range(end - 1, start - 1, -1):
            situations[at].target[seat] = target
            target = gae_lambda * target + (1 - gae_lambda) * situations[at].chances[seat]


@kernel
def play_games(
    tables: Records[Table],
    beliefs: Records[Belief],
    clues: ClueTables,
    field: Field,
    players: Ints,
    dice: Dice,
    experience: Experience,
    workspace: Workspace,
    gae_lambda: float,
) -> None:
    """Play a game at each new table. ``players[game, seat]`` is one of the field, and each game has its own dice.

    Each game is added to ``experience``, if that has room for a whole one.
    """
    step, options, evaluation = workspace
    for game in range(len(tables)):
        table, start, is_noted = tables[game], experience.counts[0], _has_room(experience)
        for seat in range(table.players):
            start_belief(beliefs[seat], table, seat, field.reads[players[game, seat]])
            evaluation.weakness[seat] = field.weakness[players[game, seat]]
        seat, move = np.int64(NO_SEAT), np.int64(PASS)
        for _ in range(MOST_MOVES):
            play(table, beliefs, clues, field.networks[LEARNER], dice[game], seat, move, step)
            if table.phase == OVER or table.cards_read > CARD_LIMIT:
                break
            if is_noted and step.kind != SEALED:  # the choices of a round share one situation
                evaluate_position(table, beliefs, clues, field.networks[LEARNER], evaluation)
                _note_situation(experience, evaluation)
            seat = to_move(table)
            player = players[game, seat]
            rarest, hopeless, sharpness, must_call = field.styles[player]
            tuning = Tuning(rarest, hopeless, sharpness, must_call > 0)
            weigh_options(table, beliefs[seat], clues, field.networks[player], tuning, options)
            move = pick_move(options, beliefs[seat], clues, tuning, dice[game, MOVE_DICE])
            if is_noted and player == LEARNER and options.count > 1 and not table.has_free_calls:
                _note_decision(experience, seat, table.phase, options)
            observer = beliefs[(seat + 1) % table.players]
            if is_noted and player <= MASTER and table.phase == CALL and observer.is_read[seat]:
                _note_sighting(experience, table, observer, clues, seat, move)
        if is_noted:
            _note_result(experience, start, table.winner, gae_lambda)
