"""Who has asked for slow work over HTTP, and whether they still wait for it."""

import asyncio
import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import ClientDisconnect, Request

from tilesleuth.server.limits import address


def caller_of(request: Request) -> str:
    """The address whose share of the workers a request uses. With IPv6, one home has a whole /64 network."""
    client = address(request.scope)
    try:
        parsed = ipaddress.IPv6Address(client)
    except ValueError:
        return client
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


@asynccontextmanager
async def while_connected(request: Request) -> AsyncIterator[None]:
    """Cancel the block, and raise `ClientDisconnect`, if the caller leaves. The body must have been read."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(0)

    try:
        async with asyncio.timeout(None) as deadline:
            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()
    except TimeoutError:
        if deadline.expired():
            raise ClientDisconnect from None
        raise
