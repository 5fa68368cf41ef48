"""Limits on how often clients may send, and how much."""

import math
import time
from functools import lru_cache

from starlette.types import Scope

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import MAX_MESSAGE


class Bucket:
    """A token bucket, which allows ``rate`` a second and ``burst`` at once. Refusals name ``what`` it counts."""

    def __init__(self, what: str, rate: float, burst: float) -> None:
        self._what, self._rate, self._burst = what, rate, burst
        self._tokens, self._then = burst, time.monotonic()

    def take(self) -> None:
        """Count one more, or refuse it as ``too_fast``."""
        now = time.monotonic()
        self._tokens, self._then = min(self._burst, self._tokens + (now - self._then) * self._rate), now
        if self._tokens < 1:
            message = f"too many {self._what}: the limit is {self._rate * 60:g} a minute"
            raise RefusalError("too_fast", message, retry_after=self.wait)
        self._tokens -= 1

    def give_back(self) -> None:
        """Undo a `take`, for something that has turned out not to count."""
        self._tokens = min(self._burst, self._tokens + 1)

    def charge(self) -> None:
        """Count one that was allowed elsewhere, even if that overdraws the bucket."""
        try:
            self.take()
        except RefusalError:
            self._tokens -= 1

    @property
    def wait(self) -> float:
        """The seconds from the last count until one more is allowed, rounded up to a tenth."""
        return math.ceil(max(0.0, 1 - self._tokens) / self._rate * 10) / 10


class RateLimit:
    """A `Bucket` for each client address. Only the 10,000 latest addresses are remembered."""

    def __init__(self, what: str, rate: float, burst: float) -> None:
        self._bucket_of = lru_cache(maxsize=10_000)(lambda _: Bucket(what, rate, burst))

    def take(self, client: str) -> None:
        self._bucket_of(client).take()

    def give_back(self, client: str) -> None:
        self._bucket_of(client).give_back()


def address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def too_large(limit: int = MAX_MESSAGE) -> RefusalError:
    return RefusalError("too_large", f"a message is at most {limit} bytes")
