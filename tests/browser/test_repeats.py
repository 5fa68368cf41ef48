"""A second tap or key press does nothing, except on the controls that are meant to repeat."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.tables import (
    OPENING,
    code777_table,
    davinci_table,
    gather,
    open_seat,
    play_a_game,
    sit_down,
)
from tilesleuth import code777

pytestmark = pytest.mark.parametrize("gap", [120, 400])

GUESSING = f"{OPENING}; P1 draws W4; P1 places 3"
# Listens behind the page's guard, so it counts the presses that reach a control.
COUNT_PRESSES = """() => {
    const count = (event) => { presses += !!event.target.closest("a, button, summary"); };
    if (window.presses === undefined) document.addEventListener("click", count, true);
    window.presses = 0;
}"""


def presses(visitor, selector, gap):
    """Double-tap a control, and say how many of the taps pressed anything."""
    visitor.page.evaluate(COUNT_PRESSES)
    visitor.double_tap(selector, gap)
    return visitor.page.evaluate("presses")


@pytest.mark.slow
def test_in_the_lobby_and_after_a_game(serve, visit, gap):
    server = serve()
    seats = gather(server, "Ann", "Bob", "Cy", "Di")
    ann = open_seat(visit, server, seats[0])

    def names():
        return [seat["name"] or seat["bot"] for seat in server.get(code=seats[0]["code"])["seats"]]

    assert presses(ann, ".seats li:nth-child(3) [data-do=remove]", gap) == 1
    assert names() == ["Ann", "Bob", "Di"]
    assert presses(ann, ".seats li:nth-child(3) [data-do=remove]", gap) == 1
    assert presses(ann, "[data-do=add-easy]", gap) == 1
    assert names() == ["Ann", "Bob", "easy"]
    assert presses(ann, ".seats li:nth-child(3) button", gap) == 1
    assert names() == ["Ann", "easy", "Bob"]
    assert presses(ann, ".seats li:nth-child(2) [data-do=remove]", gap) == 1
    assert presses(ann, ".options summary", gap) == 1
    assert presses(ann, "#theme", gap) == 1

    play_a_game(server, seats[:2])
    ann.page.wait_for_selector(".dock.over")
    assert presses(ann, "[data-do=rematch]", gap) == 1
    ann.sees("[data-do=without-absent]", "Bob")
    assert ann.status == "over"
    assert presses(ann, "a[href*=replay]", gap) == 1
    assert presses(ann, "[data-do=last]", gap) == 1
    assert presses(ann, "[aria-label='Back one move']", gap) == 2


def test_start_does_not_make_the_first_move(serve, visit, gap):
    server = serve()
    (seat,) = gather(server, "Ann", game="code777", bots=["easy"])
    ann = open_seat(visit, server, seat)
    box = ann.page.locator("[data-do=start]").bounding_box()
    ann.page.evaluate(COUNT_PRESSES)
    ann.twice(lambda: ann.page.touchscreen.tap(box["x"] + box["width"] - 30, box["y"] + 4), gap)
    ann.wait_for_move()
    assert ann.page.evaluate("presses") == 1
    assert server.get(code=seat["code"])["position"]["cards_read"] == 1


@pytest.mark.slow
def test_a_turn_of_da_vinci_code_with_the_coach(tmp_path, serve, visit, gap):
    davinci_table(tmp_path, OPENING)
    ann = sit_down(visit, serve())
    assert presses(ann, "[data-move='draw W']", gap) == 1
    assert presses(ann, ".gap button", gap) == 1
    assert presses(ann, "[data-draft='guess P2 4']", gap) == 1
    assert presses(ann, "[data-move='guess P2 4 11']", gap) == 1
    ann.sees("#prompt", "Tap another tile, or stop.")
    assert presses(ann, "[data-do=menu]", gap) == 1
    assert presses(ann, "[data-do=close]", gap) == 1
    assert presses(ann, "[data-do=pencil]", gap) == 1
    assert presses(ann, "[data-mark='8']", gap) == 1
    assert presses(ann, "[data-do=pencil-done]", gap) == 1


def test_the_coach_s_warning_is_not_tapped_through(tmp_path, serve, visit, gap):
    davinci_table(tmp_path, GUESSING, people=1)
    server = serve()
    ann = sit_down(visit, server)
    ann.do("coach")
    expect(ann.page.locator(".likeliest")).to_have_count(4)
    ann.page.tap("[data-draft='guess P2 1']")
    assert presses(ann, "[data-move='guess P2 1 7']", gap) == 1
    ann.sees("#prompt", "That cannot be right")
    assert server.get()["log"]["events"][-1]["kind"] == "places"


def test_enter_after_a_miss_reveals_nothing(tmp_path, serve, visit, gap):
    davinci_table(tmp_path, GUESSING)
    server = serve()
    ann = sit_down(visit, server, size=DESKTOP)
    ann.keys("2")
    ann.twice(lambda: ann.keys("Enter"), gap)  # The second would guess the first value.
    expect(ann.page.locator(".values")).to_be_visible()
    ann.keys("9")
    ann.twice(lambda: ann.keys("Enter"), gap)
    ann.sees("#prompt", "Tap one of your own tiles")
    assert [event["line"] for event in server.get()["log"]["events"][4:]] == ["P1 guesses P2 2 9 miss"]


def test_a_held_enter_presses_once(tmp_path, serve, visit, gap):
    davinci_table(tmp_path, OPENING)
    server = serve()
    ann = sit_down(visit, server, size=DESKTOP)
    ann.keys("ArrowRight")
    ann.twice(lambda: ann.page.keyboard.down("Enter"), 10 * gap)
    expect(ann.page.locator(".gap button").first).to_be_focused()
    assert server.get()["position"]["phase"] == "place"


@pytest.mark.slow
def test_code_777(tmp_path, serve, visit, gap):
    code777_table(tmp_path, code777.Game(2, seed=1), people=1)
    server = serve()
    ann = sit_down(visit, server)
    server.settle()
    assert presses(ann, "[data-move=pass]", gap) == 1
    assert server.get()["position"]["cards_read"] == 2
    assert presses(ann, ".notepad .mark-none", gap) == 2
    assert presses(ann, "[data-do=clear]", gap) == 1
    assert presses(ann, "[data-do=call]", gap) == 1
    assert presses(ann, "[data-part='7']", gap) == 2
    ann.page.tap("[data-part='7']")
    ann.sees("#prompt", "Call 7 7 7?")
    assert presses(ann, "[data-do=confirm]", gap) == 1


@pytest.mark.slow
def test_the_home_page_the_companion_and_a_puzzle(serve, visit, gap):
    server = serve()
    ann = visit(f"{server.url}/companion")
    assert presses(ann, "[data-do=start]", gap) == 1
    assert presses(ann, "[data-tap]", gap) == 1
    assert presses(ann, "[data-tap]", gap) == 1
    assert ann.page.inner_text(".tapped").count("›") == 1
    ann.page.goto(f"{server.url}/puzzle/davinci/easy/1")
    assert presses(ann, "[data-do=hint]", gap) == 1
    assert presses(ann, ".values [data-move]", gap) == 1
    assert presses(ann, ".brand", gap) == 1
    assert presses(ann, "#davinci [data-do=play-now]", gap) == 1


def test_a_control_that_appears_late_is_not_pressed_by_an_impatient_tap(tmp_path, serve, visit, gap):
    code777_table(tmp_path, code777.Game(2, seed=1))
    server = serve()
    ann, bob = sit_down(visit, server), server.client(token="token-1")
    spot = ann.spot("[data-move=pass]")
    ann.stop_the_clock()
    ann.page.touchscreen.tap(*spot)
    ann.lacks("[data-move=pass]")
    ann.page.evaluate("clock.advance(3000)")
    assert bob.command("move", move="pass", step=bob.state["step"]) == "ok"
    ann.page.wait_for_selector("[data-move=pass]")
    ann.page.evaluate(COUNT_PRESSES)
    for waited, pressed in [(gap // 2, 0), (gap, 0), (gap, 0), (500, 1)]:
        ann.page.evaluate("waited => clock.advance(waited)", waited)
        if pressed:
            ann.page.wait_for_selector("html:not(.shielded)")
        ann.page.touchscreen.tap(*spot)
        assert ann.page.evaluate("presses") == pressed
