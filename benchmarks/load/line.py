"""A WebSocket client that costs little, so that the server is what gets measured."""

import asyncio
from collections.abc import Callable

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect


class Line(WSListener):
    def __init__(self, receive: Callable[[bytes], None]) -> None:
        self._receive = receive
        self._transport: WSTransport | None = None
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def open(self, url: str) -> None:
        await ws_connect(lambda: self, url.replace("http", "ws", 1), websocket_handshake_timeout=60)
        if self._transport is None:  # picows raises nothing if the other side closes during the handshake
            raise ConnectionResetError

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            try:
                self._receive(frame.get_payload_as_bytes())
            except Exception as error:
                if not self.closed.done():
                    self.closed.set_exception(error)
        elif frame.msg_type == WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._transport = None
        if not self.closed.done():
            self.closed.set_result(None)

    def send(self, data: bytes) -> None:
        if self._transport:
            self._transport.send(WSMsgType.TEXT, data)

    def close(self) -> None:
        if self._transport:
            self._transport.disconnect()
