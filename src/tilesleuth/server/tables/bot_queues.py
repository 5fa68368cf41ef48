"""Where the bots of all tables think."""

from tilesleuth.server.services import Services
from tilesleuth.server.tables.members import BOT_LEVELS, STAND_IN, Difficulty, Member
from tilesleuth.server.tables.table import Table


class BotQueues:
    """Hard bots have a queue of their own, so they keep no others waiting.

    Bots take their turns in order and are never refused. The limit on tables bounds their number.
    """

    def __init__(self, services: Services) -> None:
        threads, self._warming = services.threads, services.warming
        self._quick, self._hard = threads.add_queue("bots"), threads.add_queue("master")

    def is_ready(self, game: str, difficulty: Difficulty) -> bool:
        """Whether such a bot can move without first waiting for its kernels."""
        return self._warming.is_ready(game, BOT_LEVELS[difficulty])

    async def choose(self, table: Table, member: Member) -> object:
        """The move of a member's bot. A person's stand-in is a medium bot."""
        seat, level = table.seat_of(member.key), BOT_LEVELS[member.bot or STAND_IN]
        assert table.game is not None and seat is not None
        bot, view = table.kind.bot(level), table.game.view(seat)
        await self._warming.ready(table.kind.name, level)
        return await (self._hard if member.bot == "hard" else self._quick).run(lambda: bot.choose(view))
