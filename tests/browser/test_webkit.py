"""A whole game of each kind in a second browser engine."""

import json
import os
import shutil

import pytest

from tests.browser.webkit import TOOLS, Player, open_webkit
from tilesleuth import read_record


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    if not all(map(shutil.which, TOOLS)):
        need = "these tests need WebKitWebDriver and Xvfb (Debian's webkit2gtk-driver and xvfb)"
        pytest.fail(need) if os.environ.get("CI") else pytest.skip(need)
    with open_webkit(tmp_path_factory.mktemp("webkit")) as driver:
        driver.set_window_size(480, 800)
        yield driver


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules"), [("davinci", "numbers=0-5"), ("code777", "target=1")])
def test_a_whole_game_and_its_replay(serve, webkit, game, rules):
    server, ann = serve(), Player(webkit)
    seat = server.create(game=game, rules=rules, name="Ann", bots=["medium"])
    ann.open(server.url)
    webkit.execute_script("localStorage.setItem('tilesleuth.seats', arguments[0])", json.dumps([seat]))
    ann.open(f"{server.url}/t/{seat['code']}")
    ann.click_any("[data-do=start]")
    while ann.wait_for(".dock.yours[aria-busy=false], .dock.over") and not ann.find(".dock.over"):
        ann.move()

    record = read_record(server.http.get(f"/api/tables/{seat['code']}/games/1/record").text)
    assert [points.get_property("textContent") for points in ann.find(".score strong")] == [
        str(int(player == record.winner)) for player in range(2)
    ]
    assert ann.find(".player .emblem, .racks .back") == [], "everything is face up"
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    ann.click_any("a[href*=replay]")
    ann.wait_for("[data-do=last]")
    opening = ann.text(".prompt")
    ann.click_any("[data-do=last]")
    ann.wait_until(lambda: ann.text(".prompt") != opening)
    assert ann.errors == []
