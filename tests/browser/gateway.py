"""What stands between a browser and a server, and can fail in each of the usual ways."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 11\r\nConnection: close\r\n\r\nBad Gateway"


class Gateway(socketserver.ThreadingTCPServer):
    """A loopback port that keeps its address while the server behind it is replaced."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.target = "down"
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def lead_to(self, target):
        """A `Served`, or "down", "502" or "hanging". Connections that are open are cut."""
        self.target = target

    def __exit__(self, *_):
        self.target = None
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        target = self.server.target
        with suppress(OSError):
            if target == "502":
                self._relay(target, {self.request: lambda _: self.request.sendall(BAD_GATEWAY)})
            elif target == "hanging":
                self._relay(target, {self.request: lambda _: None})
            elif target not in ("down", None):
                host, port = target.address.split(":")
                with socket.create_connection((host, int(port))) as upstream:
                    self._relay(target, {self.request: upstream.sendall, upstream: self.request.sendall})

    def _relay(self, target, takers):
        while True:
            readable = select.select(list(takers), [], [], 0.05)[0]
            if self.server.target is not target:
                return
            for source in readable:
                if not (data := source.recv(1 << 16)):
                    return
                takers[source](data)
