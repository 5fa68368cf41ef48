"""Where the server can be reached."""

import contextlib
import ipaddress
from urllib.parse import urlsplit

import ifaddr

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import quote


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_url(host: str, port: int) -> str:
    """For a browser on this machine."""
    return url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_urls(host: str, port: int) -> list[str]:
    """For other devices, the likeliest first. None if the server listens on loopback."""
    if is_loopback(host):
        return []
    if host not in ("0.0.0.0", "::"):
        return [url(host, port)]
    found = [
        ipaddress.ip_address(ip.ip)
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if isinstance(ip.ip, str)
    ]
    usable = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    # Home networks are 192.168 or 10; 172 is more often a container's bridge.
    return [
        url(ip, port)
        for ip in sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    ]


def check_url(url: str) -> str:
    """The pages work only at the root of a site."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and not parts.path.strip("/")
            and not parts.query
        ):
            return f"{parts.scheme}://{parts.netloc}"
    raise TilesleuthError(f"a public URL is like https://tiles.example, with no path; {quote(url)} is not")


def check_proxies(listed: str) -> None:
    """Uvicorn would take a slip for a name that never matches, and so believe nobody without a word."""
    for proxy in filter(None, listed.replace(" ", "").split(",") if listed != "*" else []):
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise TilesleuthError(f"a trusted proxy is an address or a network, not {quote(proxy)}") from None
