"""Checks that every system and Python in the README's table can install tilesleuth from wheels alone.

uv resolves for all systems at once, with and without constraints.txt. For each system, the very versions that it picks
must have wheels. Asking it for wheels only would prove less: it would fall back to old versions, which a user's
installer does not do.
"""

import ast
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parent.parent
RESOLUTIONS = {"unpinned": [], "pinned": ["--constraints", "constraints.txt"]}

Package = dict[str, Any]
"""An entry of a pylock.toml."""


@dataclass(frozen=True)
class System:
    sys_platform: str
    machine: str
    wheel_platforms: list[str]

    def markers(self, minor: int) -> dict[str, str]:
        return {
            "sys_platform": self.sys_platform,
            "platform_system": {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}[self.sys_platform],
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "platform_machine": self.machine,
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.0",
        }

    def wheel_tags(self, minor: int) -> set[tags.Tag]:
        return {
            *tags.cpython_tags((3, minor), [f"cp3{minor}"], self.wheel_platforms),
            *tags.compatible_tags((3, minor), f"cp3{minor}", self.wheel_platforms),
        }


def mac(machine: str) -> System:
    return System("darwin", machine, list(tags.mac_platforms((14, 0), machine)))


def linux(glibc_minor: int) -> list[System]:
    names = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(5, glibc_minor + 1))]
    return [System("linux", cpu, [f"{name}_{cpu}" for name in names]) for cpu in ("x86_64", "aarch64")]


SYSTEMS = {
    "Windows, x64": [System("win32", "AMD64", ["win_amd64"])],
    "Windows, Arm": [System("win32", "ARM64", ["win_arm64"])],
    "macOS 14 or later, Apple silicon": [mac("arm64")],
    "macOS 14 or later, Intel": [mac("x86_64")],
    "Linux with glibc 2.28 or later, x64 or Arm": linux(28),
    "Linux with glibc 2.39 or later, x64 or Arm": linux(39),
}


def promised(readme: str) -> list[tuple[str, int]]:
    """Each system in the README's table, with each minor version of Python 3 in its range."""
    rows = re.findall(r"^\| (.+) \| 3\.(\d+) to 3\.(\d+) \|$", readme, re.MULTILINE)
    if sorted(name for name, _, _ in rows) != sorted(SYSTEMS):
        sys.exit(f"The README's table must have a row for each of these, and no other: {'; '.join(SYSTEMS)}")
    return [(name, minor) for name, first, last in rows for minor in range(int(first), int(last) + 1)]


def index_settings() -> dict[str, str]:
    """pip's index and certificates as settings for uv, which does not read pip's configuration."""
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    pip = dict(line.split("=", 1) for line in listing.splitlines() if "=" in line)
    return {
        variable: ast.literal_eval(pip[f"{section}.{option}"])
        for section in ("global", "install", ":env:")  # the last one wins
        for option, variable in (("index-url", "UV_DEFAULT_INDEX"), ("cert", "SSL_CERT_FILE"))
        if f"{section}.{option}" in pip
    }


def resolve(options: list[str]) -> list[Package]:
    oldest = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet", "--universal"]
    command += ["--python", sys.executable, "--python-version", oldest.removeprefix(">=")]
    command += ["--format", "pylock.toml", *options]
    settings = {"UV_HTTP_TIMEOUT": "180", **os.environ, **index_settings()}
    result = subprocess.run(command, cwd=ROOT, env=settings, stdout=subprocess.PIPE, encoding="utf-8")
    if result.returncode:
        sys.exit("The dependencies could not be resolved.")
    return tomllib.loads(result.stdout)["packages"]


def without_wheels(packages: list[Package], system: System, minor: int) -> Iterator[str]:
    usable = system.wheel_tags(minor)
    for package in packages:
        if "marker" in package and not Marker(package["marker"]).evaluate(system.markers(minor)):
            continue
        files = [wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
        if not any(parse_wheel_filename(file)[3] & usable for file in files):
            yield f"{package['name']} {package['version']}"


def main() -> None:
    targets = promised((ROOT / "README.md").read_text("utf-8"))
    with ThreadPoolExecutor() as threads:
        resolved = dict(zip(RESOLUTIONS, threads.map(resolve, RESOLUTIONS.values()), strict=True))
    faults = [
        f"{name}, Python 3.{minor}, {how}: {package} has no wheel for {system.machine}"
        for name, minor in targets
        for system in SYSTEMS[name]
        for how, packages in resolved.items()
        for package in without_wheels(packages, system, minor)
    ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"All {len(targets)} pairs of a system and a Python install from wheels, pinned and unpinned.")


if __name__ == "__main__":
    main()
