"""What every HTTP request passes through: the limits, and the headers that confine what a page can do."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilesleuth.server.limits import RateLimit, address, too_large
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import MAX_MESSAGE, MAX_STUDY
from tilesleuth.server.site import Site

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Guard:
    """Middleware for HTTP: it sets the headers, and holds the API to its rate and its size."""

    def __init__(
        self,
        app: ASGIApp,
        requests: RateLimit,
        refuse: Callable[[RefusalError], ASGIApp],
        patience: float,
        site: Site,
    ) -> None:
        self._patience, self._site = patience, site
        self._app, self._requests, self._refuse = app, requests, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS | {"Tilesleuth-Version": self._site.version})
                headers.setdefault("Cache-Control", "no-store" if is_api else "no-cache")
            await send(message)

        try:
            if is_api:
                self._requests.take(address(scope))
            if scope["method"] in ("POST", "PUT", "PATCH"):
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
    headers = Headers(scope=scope)
    is_bare = headers.get("content-length", "0") == "0" and "transfer-encoding" not in headers
    if not (
        headers.get("content-type", "").startswith("application/json")
        or (is_bare and "authorization" in headers)
    ):
        # A form on another site can post any other type without asking, but cannot send a token.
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
