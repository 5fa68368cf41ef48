"""Playing a batch of games. This is what a worker does."""

import logging
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache, partial

from tilesleuth.arena.kept import kept_bot
from tilesleuth.arena.match import Match, derive_seed
from tilesleuth.arena.outside import ForfeitError, OutsideBot, command_for
from tilesleuth.core.bots import AnyBot
from tilesleuth.core.errors import IllegalMoveError, NotationError
from tilesleuth.core.seats import label
from tilesleuth.core.text import printable, quote
from tilesleuth.games import GAMES

MAX_MOVES = 50_000
"""A game is cut off after this many moves. With ``calls=free``, bots could call for ever and never read a card."""

log = logging.getLogger("tilesleuth")


@dataclass
class Result:
    """One game. The lists are by seat."""

    number: int
    deal: int
    bots: list[int]
    winner: int | None = None
    forfeits: list[str | None] = field(default_factory=list)
    moves: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    slowest: list[float] = field(default_factory=list)
    counts: list[dict[str, int]] = field(default_factory=list)
    """What each outside bot has counted about itself."""

    @property
    def credited(self) -> int | None:
        """The index of the bot that won. It is ``None`` after a draw, and if the winning seat had been forfeited."""
        return None if self.winner is None or self.forfeits[self.winner] else self.bots[self.winner]


@cache
def warm_up(game: str, level: str) -> None:
    GAMES[game].warm_up(level)


def play_batch(match: Match, games: range, with_records: bool, run: str = "") -> list[tuple[Result, str]]:
    """Play these games of a match. Returns each one's result and its record, which is empty unless asked for.

    ``run`` names the run, for bots that are kept.
    """
    with ExitStack() as stack:
        outsiders: dict[int, OutsideBot] = {}
        for index, name in enumerate(match.bots):
            if command_for(name):
                # A bot's seed is independent of the match's seed, so it cannot work out the deals.
                seed = (games.start * len(match.bots) + index) % 2**32
                make = partial(OutsideBot, name, seed, match.timeout, match.bot_output)
                outsiders[index] = (
                    kept_bot(run, index, make) if match.keep_bots else stack.enter_context(closing(make()))
                )
            else:
                warm_up(match.game, name)
        return [
            _play(match, Result(n, deal, list(bots)), outsiders, with_records)
            for n, deal, bots in match.seatings(games)
        ]


def _play(
    match: Match, result: Result, outsiders: dict[int, OutsideBot], with_record: bool
) -> tuple[Result, str]:
    kind, seats = GAMES[match.game], range(match.seats)
    names = [match.bots[index] for index in result.bots]
    game = kind.game(match.seats, match.rules, match.deal_seed(result.number, result.deal), names=names)
    seeds = [derive_seed(match.seed, "bot", result.number, seat) for seat in seats]
    bots: list[AnyBot | OutsideBot] = [
        outsiders.get(result.bots[s]) or kind.bot(names[s], seeds[s]) for s in seats
    ]
    result.forfeits, result.moves = [None] * len(seats), [0] * len(seats)
    result.seconds, result.slowest = [0.0] * len(seats), [0.0] * len(seats)

    for _ in range(MAX_MOVES):
        if game.over:
            break
        seat = game.to_move
        bot, view, start = bots[seat], game.view(seat), time.perf_counter()
        is_timed = not result.forfeits[seat] and (not isinstance(bot, OutsideBot) or bot.is_warm)
        try:
            move = bot.choose(view)
            spent = time.perf_counter() - start
            game.play(move, stand_in=result.forfeits[seat] is not None)
        except (ForfeitError, IllegalMoveError, NotationError) as error:
            if not isinstance(bot, OutsideBot):
                raise
            bot.close()
            illegal = (
                "" if isinstance(error, ForfeitError) else f"it played the illegal move {quote(str(move))}: "
            )
            result.forfeits[seat], bots[seat] = f"{illegal}{error}", kind.bot("random", seeds[seat])
            if result.number == 0:  # at once, since a long run may be of no use
                log.warning("%s forfeited the first game: %s", printable(names[seat]), result.forfeits[seat])
            continue
        if is_timed:
            result.moves[seat] += 1
            result.seconds[seat] += spent
            result.slowest[seat] = max(result.slowest[seat], spent)
    result.winner = game.winner
    result.counts = [outsiders[index].take_counts() if index in outsiders else {} for index in result.bots]
    notes = "".join(
        f"# {label(seat)} forfeited: {cause}\n" for seat, cause in enumerate(result.forfeits) if cause
    )
    return result, notes + game.record() if with_record else ""
