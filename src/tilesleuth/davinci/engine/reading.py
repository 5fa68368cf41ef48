"""Follows a game's public events, to find the ranges that they leave. It reads every guess, stop and reveal."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tilesleuth.core.bots import evenly
from tilesleuth.core.seats import SPECTATOR
from tilesleuth.davinci.engine.decision import Options, move_likelihoods, options_of, own_chances
from tilesleuth.davinci.engine.encoding import Position, encode, hidden_indices, own_values
from tilesleuth.davinci.engine.networks import Networks, shipped_networks
from tilesleuth.davinci.engine.openings import SAMPLE_SIZE, joined, opening_ranges, with_fresh_samples
from tilesleuth.davinci.engine.ranges import (
    Hand,
    Range,
    Ranges,
    after_choice,
    after_draw,
    after_miss,
    after_place,
    after_showing,
)
from tilesleuth.davinci.engine.styles import PRIOR
from tilesleuth.davinci.engine.tells import balanced_takes
from tilesleuth.davinci.events import (
    Drew,
    Event,
    Guessed,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Tried,
    move_behind,
)
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.state import State
from tilesleuth.davinci.view import Phase, View

CACHE_BYTES = 32_000_000
"""Readings are kept up to this size, so that the next move of a game need not start from the beginning."""
LOOK_BACK = 40
_BYTES_OF_THE_REST = 50_000


@dataclass
class Reading:
    """What a spectator makes of a game so far. Nothing in it may be changed."""

    networks: Networks
    public: State
    followed: Ranges | None
    """The ranges as the events have left them, or ``None`` during the opening."""

    @cached_property
    def position(self) -> Position:
        return encode(self.public)

    @cached_property
    def ranges(self) -> Ranges:
        assert self.followed is not None
        return with_fresh_samples(self.followed, self.public)

    @cached_property
    def options(self) -> Options:
        """Those of the seat to move, which must be due to draw, guess or reveal."""
        return options_of(self.networks, self.ranges, self.position.tiles, self.position.state)

    @cached_property
    def moves(self) -> list[Move]:
        """The move that each of the `options` stands for."""
        return [self.position.move(choice) for choice in self.options.choices.tolist()]

    @property
    def size(self) -> int:
        """About how many bytes it takes."""
        if self.followed is None:
            return _BYTES_OF_THE_REST
        samples = SAMPLE_SIZE * int(self.followed.seats["is_sample"].sum())
        return _BYTES_OF_THE_REST + (len(self.followed.hands) + samples) * Hand.dtype.itemsize

    def chances(
        self, view: View, ranges: Ranges | None = None, networks: Networks | None = None
    ) -> dict[Move, float]:
        """How often the policy picks each move with the hand in a view of this game, whose seat is to move.

        ``ranges`` and ``networks`` replace its own. The ranges must have the same hands, with other weights.
        """
        tiles, state, _ = self.position
        options = self.options
        if ranges or networks:
            options = options_of(networks or self.networks, ranges or self.ranges, tiles, state)
        (hands, seats), values = ranges or self.ranges, own_values(view, state.seat)
        chances = own_chances(hands, seats, tiles, state, *options, values).tolist()
        total = sum(chances)
        return {move: chance / total for move, chance in zip(self.moves, chances, strict=True) if chance}


class Reader:
    """Reads games by one set of networks. Threads may share it, and so may seats, as it keeps only what is public."""

    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        self._kept: OrderedDict[tuple[object, ...], Reading] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def probabilities(self, view: View, reads: bool = True) -> dict[Move, float]:
        """How often the engine picks each move, for a seat that has one to make.

        It places and arranges at random, so that those moves tell no more than the rules make them. Unless it
        ``reads``, it goes by the neutral odds of the others' hands.
        """
        if view.phase is Phase.TAKE:
            return evenly(balanced_takes(view))
        if view.phase in (Phase.ARRANGE, Phase.PLACE) or len(view.legal_moves) == 1:
            return evenly(view.legal_moves)
        reading = self.read(view)
        return reading.chances(view, None if reads else _unread(reading.ranges, reading.position.state.seat))

    def read(self, view: View) -> Reading:
        """The reading of an open game, after its opening."""
        events = [event.seen_by(SPECTATOR) for event in view.events]
        key = ((view.rules, view.players, view.first), *events)
        if reading := self._latest(key):
            if len(reading.public.events) == len(events):
                return reading
            public, ranges = reading.public.copy(), reading.followed
        else:
            public, ranges = State(view.rules, view.players, view.first, SPECTATOR), None
        for event in events[len(public.events) :]:
            ranges = self._after(ranges, public, event) if ranges and type(event) is not Tried else None
            public.apply(event)
            ranges = ranges or (opening_ranges(public) if public.turn else None)
        self._keep(key, reading := Reading(self.networks, public, ranges))
        return reading

    def _after(self, ranges: Ranges, public: State, event: Event) -> Ranges:
        """The ranges after an event, which ``public`` has yet to apply."""
        position = tiles, state, _ = encode(public)
        # Only these moves can depend on the mover's hand in more ways than the rules require.
        if public.waiting and isinstance(event, Guessed | Stopped | Revealed):
            move = move_behind(event, public.rules)
            options = options_of(self.networks, ranges, tiles, state)
            likelihoods = move_likelihoods(ranges, tiles, state, options, np.array([position.choice(move)]))
            ranges = after_choice(ranges, state.seat, likelihoods[0])
        match event:
            case Drew(_, tile):
                return after_draw(ranges, tiles, state, int(tile.colour))
            case Placed(_, index):
                return after_place(ranges, tiles, state, index)
            case Guessed(guesser, target, index, value, hit):
                column = hidden_indices(public.rows[target]).index(index)
                if hit:
                    return after_showing(ranges, target, column, value)
                return after_miss(ranges, target, column, value, guesser)
            case Revealed(seat, index, tile):
                return after_showing(
                    ranges, seat, hidden_indices(public.rows[seat]).index(index), tile.value or 0
                )
            case Resigned(seat, _, row, hand):
                for tile in [*(row[index] for index in hidden_indices(public.rows[seat])), *hand]:
                    ranges = after_showing(ranges, seat, 0, tile.value or 0)
        return ranges

    def _latest(self, key: tuple[object, ...]) -> Reading | None:
        """The reading of the most events that ``key`` begins with, if there is one of the last few."""
        with self._lock:
            for end in range(len(key), max(1, len(key) - LOOK_BACK), -1):
                if (reading := self._kept.get(key[:end])) is not None:
                    self._kept.move_to_end(key[:end])
                    return reading
        return None

    def _keep(self, key: tuple[object, ...], reading: Reading) -> None:
        with self._lock:
            self._size += 0 if key in self._kept else reading.size
            self._kept[key] = reading
            while self._size > CACHE_BYTES:
                self._size -= self._kept.popitem(last=False)[1].size


@cache
def shipped_reader() -> Reader:
    return Reader(shipped_networks())


def _unread(ranges: Ranges, seat: int) -> Ranges:
    """The ranges with neutral beliefs about all the other seats."""
    hands = [ranges.hands[own.start : own.end].copy() for own in Range.with_attributes(ranges.seats)]
    for others in hands[:seat] + hands[seat + 1 :]:
        others["by_style"][:] = np.outer(others["neutral"], PRIOR)
    return joined(hands, ranges.seats)
