"""Limits on rate and size, and the headers that confine what a page can do."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import MAX_MESSAGE, MAX_STUDY

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Bucket:
    """A token bucket."""

    def __init__(self, what: str, rate: float, burst: float) -> None:
        self._what, self._rate, self._burst = what, rate, burst
        self._tokens, self._then = burst, time.monotonic()

    def take(self) -> None:
        now = time.monotonic()
        self._tokens, self._then = min(self._burst, self._tokens + (now - self._then) * self._rate), now
        if self._tokens < 1:
            raise RefusalError(
                "too_fast", f"too many {self._what}: the limit is {self._rate * 60:g} a minute"
            )
        self._tokens -= 1


class RateLimit:
    """A bucket for each of the clients seen last."""

    def __init__(self, what: str, rate: float, burst: float) -> None:
        self._bucket_of = lru_cache(maxsize=10_000)(lambda _: Bucket(what, rate, burst))

    def take(self, client: str) -> None:
        self._bucket_of(client).take()


def address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def too_large(limit: int = MAX_MESSAGE) -> RefusalError:
    return RefusalError("too_large", f"a message is at most {limit} bytes")


class Guard:
    """Middleware for HTTP: it sets the headers, and holds the API to its rate and its size."""

    def __init__(
        self, app: ASGIApp, requests: RateLimit, refuse: Callable[[RefusalError], ASGIApp], patience: float
    ) -> None:
        self._patience = patience
        self._app, self._requests, self._refuse = app, requests, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    HEADERS | {"Cache-Control": "no-store" if is_api else "no-cache"}
                )
            await send(message)

        try:
            if is_api:
                self._requests.take(address(scope))
            if scope["method"] == "POST":
                receive = await _in_time(_whole_body(scope, receive), self._patience)
        except RefusalError as refusal:
            await self._refuse(refusal)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)


async def _in_time(reading: Awaitable[Receive], seconds: float) -> Receive:
    try:
        return await asyncio.wait_for(reading, seconds)
    except TimeoutError:
        raise RefusalError("malformed", f"the body did not arrive within {seconds:g} seconds") from None


async def _whole_body(scope: Scope, receive: Receive) -> Receive:
    """Read a body up to the limit, and give a way to receive it again."""
    if not Headers(scope=scope).get("content-type", "").startswith("application/json"):
        # A form on another site can post any other type without asking.
        raise RefusalError("malformed", "the body must be sent as application/json")
    body, more, limit = b"", True, MAX_STUDY if scope["path"].startswith("/api/study/") else MAX_MESSAGE
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > limit:
            raise too_large(limit)
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
