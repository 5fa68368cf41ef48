"""Real Chromium, and a player who only clicks."""

import os
import random
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

PHONE, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

STOP_THE_CLOCK = """() => {
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    const running = performance.now;
    let now = performance.now();
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    window.clock = {
        advance: (milliseconds) => { now += milliseconds; },
        restart: () => { performance.now = running; Object.defineProperty(Event.prototype, "timeStamp", stamp); },
    };
}"""
WHOLE_PAGE = "document.documentElement.dataset.theme + document.body.innerHTML"

expect.set_options(timeout=30_000)


def find_chromium():
    """The headless shell comes first. With no toolbar to draw, it opens a page about four times as fast."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
    return os.environ.get("TILESLEUTH_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def refuse(code, status):
    """A route's handler that answers as the server does when it refuses."""
    return lambda route: route.fulfill(status=status, json={"error": {"code": code, "message": "No."}})


class Visitor:
    """One browser with its own storage."""

    def __init__(self, browser, size, **options):
        options = {
            "reduced_motion": "reduce",
            "locale": "en-GB",
            "has_touch": min(size.values()) < 500,
            "service_workers": "block",  # One would fetch every file, and hide requests from routes.
        } | options
        self.context = browser.new_context(viewport=size, **options)
        self.errors = []
        self.rng = random.Random(1)
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        return page

    def do(self, action):
        self.pause()
        self.page.click(f"[data-do={action}]")

    def stop_the_clock(self):
        """From now on the page's time passes only by ``clock.advance``, until ``clock.restart``."""
        self.page.evaluate(STOP_THE_CLOCK)

    def twice(self, act, gap):
        """Do something twice. The page has the first answer, and yet finds only ``gap`` ms between the two."""
        page = self.page
        self.stop_the_clock()
        page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        before = page.evaluate(WHOLE_PAGE)
        act()
        page.wait_for_function(
            f"before => {WHOLE_PAGE} !== before && !document.querySelector('[aria-busy=true], .loading')",
            arg=before,
        )
        page.evaluate("gap => clock.advance(gap)", gap)
        act()
        page.evaluate("clock.restart()")

    def spot(self, selector):
        """The middle of a control, once it can be tapped."""
        control = self.page.locator(selector).first
        self.pause()
        control.hover()
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def double_tap(self, selector, gap=400):
        spot = self.spot(selector)
        self.twice(lambda: self.page.touchscreen.tap(*spot), gap)

    def pause(self):
        """In place of the moment that a person takes between two moves: after another input, nothing is a repeat."""
        self.page.keyboard.press("Shift")

    def sees(self, selector, words):
        """Wait for some words. The marks that pages put around names are ignored."""
        pattern = "[\u2068\u2069]*".join(re.escape(letter) for letter in words)
        expect(self.page.locator(selector).filter(has_text=re.compile(pattern)).first).to_be_visible()

    def lacks(self, selector):
        expect(self.page.locator(selector)).to_have_count(0)

    def forgive(self, words):
        """Chromium itself reports refused and failed requests as errors."""
        self.errors[:] = [error for error in self.errors if words not in error]

    @property
    def status(self):
        return self.page.get_attribute(".table", "data-status")

    @property
    def is_to_move(self):
        return self.page.locator(".dock.yours[aria-busy=false]").count() > 0

    def wait_for_move(self):
        self.page.wait_for_selector(".dock.yours[aria-busy=false], .dock.over")

    def click_any(self, selector):
        found = self.page.locator(selector)
        self.pause()
        found.nth(self.rng.randrange(found.count())).click()

    def move(self, call_rate=0.1):
        """Make a legal move by clicking, and wait until it has counted."""
        page, version = self.page, self.page.get_attribute(".table", "data-version")
        if page.locator("[data-do=call]").count() and self.rng.random() < call_rate:
            self.do("call")
            for _ in range(3):
                self.click_any("[data-part]:enabled")
            self.do("confirm")
        else:
            if page.locator("[data-draft]").count() and not page.locator(".values").count():
                self.click_any("[data-draft]")
                page.wait_for_selector(".values")
            self.click_any("[data-move]")
        page.wait_for_selector(f".table:not([data-version='{version}']) .dock[aria-busy=false]")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter_call(self, move):
        """Make a call of Code 777, such as "call 3 5 7"."""
        self.do("call")
        self.page.wait_for_selector(".keys")
        self.keys(*move.split()[1:])
        self.do("confirm")

    def audit(self):
        """No sideways scrolling, and nothing that axe calls serious."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url
        self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert serious == [], serious

    def close(self):
        self.context.close()
