"""Events, which say what happened, and moves, which say what a player wants."""

from __future__ import annotations

import operator
from typing import Self

from tilesleuth.core.errors import NotationError
from tilesleuth.core.seats import Viewer


class Event:
    """Something that happened, chance included. ``str`` gives its line in a record."""

    __slots__ = ()

    def seen_by(self, viewer: Viewer) -> Self | None:
        """This event as ``viewer`` sees it, or ``None`` if they learn nothing of it.

        The default is ``None``, so a new kind of event stays secret until it overrides this.
        """
        return None


class PublicEvent(Event):
    """An event that everyone sees whole."""

    __slots__ = ()

    def seen_by(self, viewer: Viewer) -> Self:
        return self


class Move:
    """A player's choice. ``str`` gives its notation."""

    __slots__ = ()

    def _whole_numbers(self, *fields: str) -> None:
        """Make plain ints of these fields, which may come from NumPy, and refuse anything else."""
        for field in fields:
            value = getattr(self, field)
            try:
                object.__setattr__(self, field, int(operator.index(value)))
            except TypeError:
                raise NotationError(f"{field} must be a whole number, not {value!r}") from None
