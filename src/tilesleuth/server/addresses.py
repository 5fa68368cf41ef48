"""Where the server can be reached."""

import ipaddress

import ifaddr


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
