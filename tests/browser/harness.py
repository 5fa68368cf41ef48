"""Real Chromium, and a player who only clicks."""

import os
import random
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
CHROMIUM_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=30_000)


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return os.environ.get("TILESLEUTH_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Visitor:
    """One browser with its own storage."""

    def __init__(self, browser, size, **options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", "has_touch": size is PHONE} | options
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
        self.page.click(f"[data-do={action}]")

    def double_tap(self, selector):
        """Tap twice on one spot, the second time after the page has had the first tap's answer."""
        button = self.page.locator(selector).first
        button.click(trial=True)
        box, page = button.bounding_box(), self.page
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        # With timers held back, the test's own pace cannot turn the two taps into separate ones.
        page.evaluate(
            """() => {
                const real = setTimeout, held = [];
                window.setTimeout = (run, delay) => delay > 200 && delay < 1000 ? -held.push(run) : real(run, delay);
                window.release = () => { window.setTimeout = real; held.forEach((run) => run()); };
            }"""
        )
        before = page.inner_text("main")
        page.touchscreen.tap(*spot)
        expect(page.locator("main")).not_to_have_text(before, use_inner_text=True)
        page.touchscreen.tap(*spot)
        page.evaluate("release()")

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

    def audit(self):
        """No sideways scrolling, and nothing that axe calls serious."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url
        self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert serious == [], serious

    def close(self):
        self.context.close()
