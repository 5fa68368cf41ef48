"""Digit and arrow keys."""

from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.tables import OPENING, code777_table, davinci_table, sit_down
from tests.server.harness import TOKENS
from tilesleuth import code777


def has_focus(visitor, selector):
    expect(visitor.page.locator(selector)).to_be_focused()


def test_a_turn_of_da_vinci_code(tmp_path, serve, visit):
    rows = "P1 holds B1 W3 B7 W10; P2 holds B0 W2 B5 W11; P3 holds B2 W5 B8 B10"
    davinci_table(tmp_path, f"{rows}; P1 draws W4; P1 places 3", players=3)
    server = serve()
    ann = sit_down(visit, server, size=DESKTOP)
    for key, tile in [
        ("4", "P2 4"),
        ("4", "P3 4"),
        ("2", "P3 2"),
        ("ArrowLeft", "P3 1"),
        ("ArrowLeft", "P2 4"),
    ]:
        ann.keys(key)
        has_focus(ann, f"[data-draft='guess {tile}']")
    ann.keys("Enter")
    has_focus(ann, "[data-move='guess P2 4 0']")
    for key, value in [("1", 1), ("0", 10), ("j", "-"), ("7", 7), ("ArrowRight", 8), ("1", 1), ("1", 11)]:
        ann.keys(key)
        has_focus(ann, f"[data-move='guess P2 4 {value}']")
    assert server.get()["log"]["events"][-1]["kind"] == "places", "typing alone makes no move"
    ann.keys("Enter")
    ann.sees(".recent", "a hit!")
    ann.keys("ArrowDown")
    has_focus(ann, "[data-move=stop]")
    ann.keys("1", "Enter")
    has_focus(ann, "[data-move='guess P2 1 0']")
    ann.keys("Escape")
    ann.lacks(".values")
    ann.keys("Enter")
    has_focus(ann, "[data-move='guess P2 1 0']")
    ann.keys("9", "Enter")
    ann.sees("#prompt", "Tap one of your own tiles")
    ann.keys("5", "Enter")
    ann.sees(".recent", "You revealed the white 10.")


def test_a_turn_of_code_777(tmp_path, serve, visit):
    code777_table(tmp_path, code777.Game(3, "quick", seed=1, first=0))
    ann = sit_down(visit, serve(), size=DESKTOP)
    ann.keys("6", "Enter")
    ann.sees("#prompt", "Who shall answer")
    ann.sees(".recent", "You staked on 6")
    ann.keys("3", "Enter")
    ann.sees(".card .speaker", "Player 3")
    ann.keys("ArrowRight", "Enter")
    ann.page.wait_for_selector(".keys")
    ann.keys("7", "2", "Backspace", "7", "4", "5")
    ann.sees("#prompt", "Call 4 7 7?")
    ann.do("menu")
    ann.keys("Backspace", "Escape")  # These belong to the dialog.
    ann.lacks("dialog")
    ann.sees("#prompt", "Call 4 7 7?")
    ann.keys("ArrowLeft", "ArrowLeft")
    has_focus(ann, "[data-do=confirm]")
    ann.keys("Enter")
    ann.sees(".own .doing", "Call 4 7 7")

    cells = ann.page.locator(".notepad .grid button:enabled")
    cells.last.focus()
    below = cells.last.bounding_box()
    ann.keys("ArrowUp", "Enter")
    assert ann.page.locator(".mark-no").bounding_box()["y"] < below["y"]


def test_the_companion(serve, visit):
    visitor = visit(f"{serve().url}/companion", DESKTOP)
    visitor.do("start")
    visitor.page.wait_for_selector("[data-tap]")
    visitor.keys("3", "3", "Enter")
    visitor.sees(".tapped", "white 3")


def test_arrows_step_through_a_review(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit; P1 stops")
    server = serve()
    assert server.client(token=TOKENS[1]).command("resign", number=1) == "ok"
    visitor = visit(f"{server.url}/t/SEEDED/review/1?at=0", DESKTOP)
    slider = visitor.page.locator(".chart input")
    start = slider.input_value()
    visitor.keys("ArrowRight")
    expect(slider).not_to_have_value(start)
    visitor.keys("ArrowLeft")
    expect(slider).to_have_value(start)
