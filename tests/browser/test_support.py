"""The check of browser support, which `make lint` runs on the pages, finds what it is there to find."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tilesleuth.server.pages import WEB

ROOT = Path(__file__).parents[2]

TOO_NEW = {
    "a.css": [
        "a { color: light-dark(red, blue); }",
        ":root { --ink: red; --ink: color-mix(in srgb, red, blue); }",
        "a:has(b) { color: red; }",
        "a { b { color: red; } }",
        "a { width: 10cqi; }",
        "a { height: 100dvh; }",
        "a { height: 1vh; height: calc(100dvh - var(--gap)); }",
        "a { translate: 1px; }",
        "a { user-select: none; }",
        "a { overflow-x: clip; }",
        "a { display: grid; grid-template-columns: subgrid; }",
        "@container (min-width: 1px) { a { color: red; } }",
        "@media (width > 1px) { a { color: red; } }",
    ],
    "a.js": [
        "Object.groupBy([1], String);",
        "new Set([1]).union(new Set());",
        "structuredClone(1);",
        "AbortSignal.timeout(1);",
        "document.body.checkVisibility();",
        "document.body.showPopover();",
        "new Map().keys().map(String);",
        "const { vibrate } = navigator;",
        "requestIdleCallback(String);",
        "new Intl.Segmenter();",
        "/(?<!a)b/;",
        "class A { static {} }",
        "await 1; export {};",
    ],
    "b.js": ["/[a--b]/v;"],
    "boot.js": ["var f = () => 1;"],
}
FINE = {
    "fine.css": """a { height: 100vh; height: 100dvh; -webkit-user-select: none; user-select: none; }
        @supports (height: 1dvh) { a { --height: 1dvh; } }""",
    "fine.js": """[1].toSorted().with(0, Map.groupBy([], String).size); ({ union() {} }).union();
        navigator.vibrate?.(1); if ("requestIdleCallback" in window) requestIdleCallback(String);
        navigator.userActivation?.isActive;
        async function read() { return (await fetch("/")).json(); }""",
}


def test_it_names_each_line_that_an_old_browser_cannot_take(tmp_path):
    if not (shutil.which("node") and (ROOT / "node_modules" / "@mdn").exists()):
        need = "this test needs Node and the compatibility data (npm ci)"
        pytest.fail(need) if os.environ.get("CI") else pytest.skip(need)
    shutil.copy(WEB / "js" / "polyfills.js", tmp_path)
    for name, text in (FINE | {name: "\n".join(lines) for name, lines in TOO_NEW.items()}).items():
        (tmp_path / name).write_text(text)
    command = ["node", ROOT / ".ci" / "browser-support" / "index.js", "."]
    check = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    named = {(name, int(line or 1)) for name, line in re.findall(r"^([\w.]+):(\d*)", check.stdout, re.M)}
    expected = {(name, line + 1) for name, lines in TOO_NEW.items() for line in range(len(lines))}
    assert (check.returncode, check.stderr) == (1, "")
    assert named == expected, check.stdout
