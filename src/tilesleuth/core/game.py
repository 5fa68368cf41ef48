"""A game in progress: the truth, the source of chance, and a view for each seat."""

import copy
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from functools import lru_cache
from math import factorial
from numbers import Integral
from typing import Any, ClassVar, Generic, Self, cast

from tilesleuth.core.endings import Aborted, Halt, LimitReached
from tilesleuth.core.errors import GameOverError, NotationError, SeatError, TilesleuthError
from tilesleuth.core.faults import Fault
from tilesleuth.core.header import NO_OCCASION, Header
from tilesleuth.core.outcome import Outcome
from tilesleuth.core.picture import Picture, Pictured
from tilesleuth.core.referee import Referee, check_resignation
from tilesleuth.core.seats import SPECTATOR, Roster, Viewer, check_names, check_seat, check_viewer
from tilesleuth.core.stand_ins import NO_HANDOVERS, Handover, Handovers, StandIn
from tilesleuth.core.state import State, V, shallow_copy
from tilesleuth.core.view import E, M, R


class _SystemRandom(random.SystemRandom):
    """The operating system's randomness, which has no state to copy or to pickle."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def __copy__(self) -> Self:
        return self

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffle with a single request for random bits, since each request is a system call."""
        order = self.randrange(factorial(len(items)))
        for last in range(len(items) - 1, 0, -1):
            order, other = divmod(order, last + 1)
            items[last], items[other] = items[other], items[last]


def check_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise TilesleuthError(f"a seed is a whole number, not {seed!r}")
    return int(seed)


def check_move_length(text: str) -> str:
    if len(text) > 200:
        raise NotationError(Fault("move_too_long", most=200))
    return text


def new_random(seed: int | None) -> random.Random:
    """A seeded generator, or without a seed the operating system's, which cannot be predicted."""
    return _SystemRandom() if seed is None else random.Random(check_seed(seed))


class Game(Pictured, ABC, Generic[R, E, M, V]):
    """A game that knows everything. Hand players and bots a `view`, never the game.

    Without a ``seed``, chance comes from the operating system. ``first`` is random unless given.
    A game of ``bots_only`` is drawn where its rules limit how long bots may go on; set it to false,
    at any time, while a person is playing. A move must not be made while another thread uses the game.
    """

    _RULES: ClassVar[type[R]]
    _STATE: ClassVar[type[State[Any, E, M, V]]]
    _REFEREE: ClassVar[Referee[Any, E, M]]
    _handovers = NO_HANDOVERS
    _occasion = NO_OCCASION

    def __init__(
        self,
        players: int = 2,
        rules: str | R = "standard",
        seed: int | None = None,
        *,
        first: int | None = None,
        names: Sequence[str] | None = None,
        bots_only: bool = True,
    ) -> None:
        parsed = self._RULES.parse(rules)
        parsed.check_deal(players)
        players, rng = int(players), new_random(seed)
        by_lot = rng.randrange(players)
        first = by_lot if first is None else check_seat(first, players)
        self._begin(Header(parsed, players, first, None, check_names(names, players)), (), rng, bots_only)

    @classmethod
    def _resume(
        cls, header: Header, events: Iterable[E], handovers: Handovers, seed: int | None, bots_only: bool
    ) -> Self:
        """Make a game that continues from ``events``, which are not checked. What lies face down is shuffled anew."""
        game = cls.__new__(cls)
        game._handovers, game._occasion = handovers, header.occasion
        game._begin(header, events, new_random(seed), bots_only)
        return game

    @classmethod
    def _with_history(cls, view: V, lines: Iterable[E], seed: int | None) -> Self:
        """Make the game whose full record is ``lines`` and that has reached the same point as ``view``.

        The samplers call this with the view's events, in which they have filled in the hidden tiles.
        """
        header = Header(view.rules, view.players, view.first)
        state = cls._STATE(view.rules, view.players, view.first, None)
        log = [event for line in lines for event in cls._REFEREE.apply_line(state, line)]
        log += cls._REFEREE.apply_end(state, view._closing_comment())
        return cls._resume(header, log, NO_HANDOVERS, None if seed is None else seed + 1, bots_only=True)

    def _begin(self, header: Header, events: Iterable[E], rng: random.Random, bots_only: bool) -> None:
        self.names = header.names
        self.bots_only = bots_only
        self._rng = rng
        self._log = list(events)
        self._state: State[R, E, M, V] = self._STATE(header.rules, header.players, header.first, None)
        self._state.follow(self._log)
        self._watchers: dict[Viewer, tuple[State[R, E, M, V], int]] = {}
        self._shuffle()
        self._run_on()

    @abstractmethod
    def _shuffle(self) -> None:
        """Put whatever lies face down into a random order."""

    @abstractmethod
    def _carry_out(self, seat: int, move: M) -> None:
        """Emit the events of a legal move."""

    @abstractmethod
    def _step(self) -> None:
        """Emit the next event at a point where no player has a choice."""

    @abstractmethod
    def _resignation(self, seat: int, abandoned: bool) -> E:
        """The event of a seat resigning now."""

    @staticmethod
    @abstractmethod
    def _parse_move(text: str, roster: Roster) -> M: ...

    def _emit(self, event: E) -> None:
        """Apply an event to the true state, and log it for the seats' views."""
        self._state.apply(event)
        self._log.append(event)

    def _run_on(self) -> None:
        """Take the steps in which no player has a choice, until someone has one or the game is over."""
        state = self._state
        while not state.waiting and not state.over:
            self._step()

    @property
    def rules(self) -> R:
        return self._state.rules

    @property
    def players(self) -> int:
        return self._state.players

    @property
    def first(self) -> int:
        return self._state.first

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def winner(self) -> int | None:
        """The winning seat. ``None`` while the game is open, and after a draw or an abort."""
        return self._state.winner

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended. ``None`` while it is open."""
        return self._state.outcome(self._handovers)

    @property
    def still_in(self) -> tuple[int, ...]:
        """The seats that are not out and have not resigned."""
        return self._state.still_in

    @property
    def stand_ins(self) -> tuple[StandIn, ...]:
        """The spans of `events` in which a stand-in played for a seat, in the order that they began."""
        return self._handovers.spans

    @property
    def stand_in_events(self) -> Mapping[int, int]:
        """For each of `events` that was a stand-in's choice, by index, the seat that it played for."""
        return self._state.stand_in_events(self._handovers)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have something to decide now. They may move in any order."""
        return self._state.waiting

    @property
    def to_move(self) -> int:
        """The first of `waiting`. Raises `GameOverError` once there is none."""
        if self._state.over:
            raise GameOverError("the game is over, so nobody is to move")
        return self._state.waiting[0]

    @property
    def events(self) -> tuple[E, ...]:
        """All that has happened, hidden tiles included."""
        return tuple(self._state.events)

    @property
    def event_count(self) -> int:
        """The length of `events`, without making them."""
        return len(self._state.events)

    def legal_moves(self, seat: int | None = None) -> tuple[M, ...]:
        """The moves of a seat, by default the one to move."""
        state = self._state
        if seat is None:
            return state.legal_moves(state.waiting[0]) if state.waiting else ()
        return state.legal_moves(check_seat(seat, state.players))

    def parse_move(self, text: str) -> M:
        """Read a move's notation, without asking whether it is legal."""
        return self._parse_among(text, self._state.players, self.names)

    @classmethod
    def _parse_among(cls, text: str, players: int, names: Sequence[str] | None) -> M:
        """Read a move that may call the players by their names."""
        check_move_length(text)
        try:
            return cls._parse_without_names(text, players)
        except NotationError:
            if not names:
                raise
        return cls._parse_move(text, Roster(players, names))

    @classmethod
    @lru_cache(maxsize=2048)
    def _parse_without_names(cls, text: str, players: int) -> M:
        """Read a move without the players' names. The result can be cached, since names could not change it."""
        return cls._parse_move(text, Roster(players))

    def play(self, move: M | str, seat: int | None = None, *, stand_in: bool = False) -> None:
        """Make a move for a seat, by default the one to move. ``stand_in`` notes that a bot made it for a person.

        Raises `NotationError` or `IllegalMoveError`, and then nothing has changed.
        """
        state = self._state
        if state.over:
            raise GameOverError
        seat = state.waiting[0] if seat is None else check_seat(seat, state.players)
        if isinstance(move, str):
            move = self.parse_move(move)
        self._REFEREE.check_move(state, seat, move)
        handovers = self._handovers
        if (stand_in or handovers.standing_in) and bool(stand_in) != (seat in handovers.standing_in):
            self._handovers = handovers.after(len(state.events), Handover(seat, bool(stand_in)))
        self._carry_out(seat, move)
        self._run_on()

    def resign(self, seat: int, *, abandoned: bool = False) -> None:
        """Take a seat out of the game, at any moment. ``abandoned`` says that it stayed away or ran out of time.

        Raises `IllegalMoveError` unless the seat is one of `still_in`, and `GameOverError` after the end.
        """
        seat = check_seat(seat, self.players)
        check_resignation(self._state, seat)
        self._emit(self._resignation(seat, bool(abandoned)))
        self._run_on()

    def abort(self) -> None:
        """End the game with no result. Raises `GameOverError` after the end."""
        self._halt(Aborted())

    def end_at_limit(self) -> None:
        """End a game that has grown too long, with places but no winner. Raises `GameOverError` after the end."""
        self._halt(LimitReached())

    def _halt(self, event: Halt) -> None:
        if self._state.over:
            raise GameOverError
        self._emit(cast(E, event))  # every game's events include these

    def view(self, seat: Viewer) -> V:
        """What a seat, or `SPECTATOR`, knows now."""
        if type(seat) is not int or seat not in self._watchers:
            seat = check_viewer(seat, self._state.players)
        return self._watcher(seat).view(seat)

    def record(self, seat: Viewer | None = None) -> str:
        """The game as text: everything, or what one seat knows."""
        state = self._state if seat is None else self._watcher(check_viewer(seat, self.players))
        return state.record(self.names, self._handovers, self._occasion)

    def copy(self) -> Self:
        """An independent game, with the same tiles face down in the same order."""
        twin = shallow_copy(self)
        vars(twin).update({name: part.copy() for name, part in vars(self).items() if type(part) is list})
        twin._rng, twin._state = copy.copy(self._rng), self._state.copy()
        twin._watchers = {seat: (state.copy(), seen) for seat, (state, seen) in self._watchers.items()}
        return twin

    __copy__ = copy

    def _watcher(self, seat: Viewer) -> State[R, E, M, V]:
        """The state that is fed what a seat sees, brought up to date."""
        # It is taken out while it catches up, so that two threads that ask for views never share one.
        watcher, seen = self._watchers.pop(seat, (None, 0))
        watcher = watcher or self._STATE(self.rules, self.players, self.first, seat)
        watcher.follow(self._log[seen:])
        self._watchers[seat] = watcher, len(self._log)
        return watcher

    def picture(self) -> Picture:
        """The table with every tile shown. That of a `view` has only what its seat knows."""
        return self._state.view(SPECTATOR).picture()

    def __repr__(self) -> str:
        stage = "over" if self.over else f"seat {self.to_move} to move"
        return f"<{self.rules.TITLE}, {self.players} players, {self.rules}: {stage}>"


AnyGame = Game[Any, Any, Any, Any]


def final_view(game: Game[R, E, M, V], seat: Viewer) -> V:
    """A view for display in which every tile is known. Raises `SeatError` unless the game is over."""
    if not game.over:
        raise SeatError("the tiles are shown only when the game is over")
    return game._state.view(seat)
