"""WebKit, the engine of Safari and of every browser on iOS, and a player in it who only clicks."""

import os
import random
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

TOOLS = ("WebKitWebDriver", "Xvfb")
COLLECT_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
    console.error = (...words) => errors.push(words.join(" "));
"""
# Another input stands in for a person's pause, after which a click is no repeat.
APPROACH = """
    for (const type of ["keydown", "keyup"])
        document.body.dispatchEvent(new KeyboardEvent(type, { key: "Shift", code: "ShiftLeft", bubbles: true }));
    if (!arguments[0].closest(".dock")) arguments[0].scrollIntoView({ block: "center" });
"""


@contextmanager
def _display():
    """An X server on a display that is free, and its name."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def open_webkit(home):
    """A browser that writes only under ``home``."""
    with _display() as display:
        settings = {"DISPLAY": display, "HOME": str(home), "LANGUAGE": "en", "NO_AT_BRIDGE": "1"}
        settings |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GIO_USE_PROXY_RESOLVER": "dummy"}
        service = Service(shutil.which("WebKitWebDriver"), env=os.environ | settings)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.command_executor.client_config.timeout = 60
            yield driver


class Player:
    def __init__(self, driver):
        self.driver, self.rng = driver, random.Random(1)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(COLLECT_ERRORS)
        self.wait_for("header.top")

    @property
    def errors(self):
        return self.driver.execute_script("return errors")

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.driver.execute_script("return document.querySelector(arguments[0]).textContent", selector)

    def wait_until(self, holds, message=""):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: holds(), message)

    def wait_for(self, selector):
        return self.wait_until(lambda: self.find(selector), selector)

    def click_any(self, selector):
        control = self.rng.choice(self.wait_for(selector))
        self.driver.execute_script(APPROACH, control)
        control.click()

    def move(self):
        """Make a legal move, and wait until it has counted."""
        version = self.find(".table")[0].get_dom_attribute("data-version")
        if self.find("[data-do=call]") and self.rng.random() < 0.3:
            self.click_any("[data-do=call]")
            for _ in range(3):
                self.click_any("[data-part]:enabled")
            self.click_any("[data-do=confirm]")
        else:
            if self.find("[data-draft]") and not self.find(".values"):
                self.click_any("[data-draft]")
                self.wait_for(".values")
            self.click_any("[data-move]")
        self.wait_for(f".table:not([data-version='{version}']) .dock[aria-busy=false]")
