"""The guided games, tapped through as a newcomer would: with wrong taps, a reload and a lost connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, SIDEWAYS
from tests.browser.sight import hidden


class Learner:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page

    def is_at(self, step):
        self.page.wait_for_selector(f"[data-step={step}] .dock[aria-busy=false]")
        assert self.page.locator("[data-lit]").count() or step == "won"
        self.sees_everything()

    def sees_everything(self):
        assert hidden(self.page, "[data-lit], .board, .notepad .grid, .prompt, .warning, .dock button") == []

    def tap(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).last.click()

    def tap_where(self, selector):
        """Tap on something that is no working button."""
        box = self.page.locator(selector).first.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def go_on(self, step, *selectors):
        self.tap(*selectors)
        self.is_at(step)

    def is_told(self, reason, hint=""):
        self.visitor.sees(".warning", reason)
        self.visitor.sees(".prompt", hint)
        self.sees_everything()

    def has_finished(self, game):
        self.page.wait_for_function(f"localStorage.getItem('tilesleuth.guided.{game}') === 'true'")
        expect(self.page.locator("[data-do=play-now]")).to_be_visible()


NEXT = "[data-do=next]"


def move(text):
    return f'[data-move="{text}"]'


def their(position):
    return f'[data-draft="guess P2 {position}"]'


def guess(position, value):
    return their(position), move(f"guess P2 {position} {value}")


def tile(name):
    return f".notepad [data-tile={name}]:enabled"


def call(*numbers):
    return *(f"[data-part='{number}']" for number in numbers), "[data-do=confirm]"


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_da_vinci_code_is_learnt_by_tapping(serve, visit, size):
    visitor = visit(f"{serve().url}/learn/davinci", size)
    learner = Learner(visitor)
    learner.go_on("row", ".guide-link")
    learner.tap_where(".own .dv")
    learner.is_told("Just look for now")
    learner.go_on("goal", NEXT)
    learner.go_on("draw", NEXT)
    learner.go_on("place", move("draw B"))
    learner.go_on("guess", move("place 3"))
    learner.tap(their(1))
    learner.is_told("in position 4, is a better bet")
    learner.tap_where(".own .dv")
    learner.is_told("That is your own row")
    learner.tap(*guess(4, 11))
    learner.is_told("Not the 11: you hold it.", hint="higher than the black 9")
    learner.tap(move("guess P2 4 3"))
    learner.is_told("Not the 3: it cannot stand to the right of the black 9.")
    visitor.audit()
    learner.go_on("risk", move("guess P2 4 10"))
    learner.tap(move("stop"))
    learner.is_told("Stopping is safe")
    learner.go_on("miss", *guess(5, 11))
    learner.go_on("draw_white", move("reveal 5"))
    visitor.page.reload()
    learner.is_at("draw_white")
    visitor.sees(".own .down", "11")
    learner.tap(move("draw B"))
    learner.is_told("Black is allowed too")
    learner.go_on("joker", move("draw W"))
    learner.go_on("other", move("place 1"))
    learner.tap(*guess(6, 11))
    learner.is_told("tried here and missed", hint="take the other")
    learner.go_on("tie", move("guess P2 6 10"))
    learner.tap(their(4))
    learner.is_told("First take the lit tile, in position 1")
    learner.tap(*guess(1, 1))
    learner.is_told("cannot stand to the left of the black 1", hint="Black stands left in a tie")
    learner.go_on("last", move("guess P2 1 0"))
    assert visitor.page.evaluate("localStorage.getItem('tilesleuth.guided.davinci')") is None
    learner.go_on("won", *guess(4, "-"))
    learner.has_finished("davinci")
    visitor.do("play-now")
    visitor.page.wait_for_url("**/t/*")
    visitor.page.go_back()
    learner.is_at("row")


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_code_777_is_learnt_by_tapping(serve, visit, size):
    visitor = visit(f"{serve().url}/guide/code777", size)
    learner = Learner(visitor)
    learner.is_at("racks")
    learner.go_on("notepad", NEXT)
    learner.go_on("answer", NEXT)
    learner.go_on("first", NEXT)
    for turned in (PHONE if size is SIDEWAYS else SIDEWAYS, size):
        visitor.page.set_viewport_size(turned)
        column = ".stage" if turned is SIDEWAYS else ".aside"
        visitor.page.wait_for_selector(f"{column} .notepad .grid[data-lit]")
    learner.tap(tile("red5"))
    learner.is_told("the red 5 is not among them", hint="Their own green 1 does not count")
    learner.tap_where(".notepad [data-tile=green1]")
    learner.is_told("you can see it, so it is not yours")
    visitor.lacks(".mark-no")
    visitor.audit()
    learner.tap(tile("pink7"))
    visitor.sees(".prompt", "tap it again")
    learner.go_on("pass", tile("pink7"))
    visitor.do("call")
    learner.is_told("20 codes still fit")
    learner.go_on("second", move("pass"))
    learner.tap(tile("yellow7"))
    learner.is_told("Player 3 sees more 2s", hint="one yellow 2 and one yellow 7")
    learner.tap(tile("pink7"))
    learner.is_told("You have found the pink 7 already")
    learner.go_on("choose", tile("yellow2"), tile("yellow2"))
    learner.go_on("wrong_call", move("pass"))
    learner.go_on("third", NEXT)
    learner.tap(tile("blue7"))
    learner.is_told("The blue 7 adds no colour", hint="The seventh colour")
    learner.go_on("call", tile("brown4"), tile("brown4"))
    learner.tap(move("pass"))
    learner.is_told("You know all three")
    learner.tap("[data-do=call]", *call(2, 5, 7))
    visitor.sees(".warning", "you hold the brown 4, so your code has a 4")
    learner.go_on("won", *call(7, 2, 4))
    learner.has_finished("code777")
    learner.go_on("racks", "[data-do=restart]")
    visitor.lacks(".mark-yes")


@pytest.mark.slow
def test_a_guide_is_announced_works_by_keyboard_and_outlasts_a_lost_connection(serve, visit):
    visitor = visit(f"{serve().url}/guide/davinci", PHONE)
    learner, page = Learner(visitor), visitor.page
    learner.is_at("row")
    page.focus(NEXT)
    for step in ("goal", "draw"):
        page.keyboard.press("Shift")  # Two presses with nothing between them may be one double press.
        page.keyboard.press("Enter")
        learner.is_at(step)
    expect(page.locator("#announcement")).to_contain_text("revealed the black 9. They guessed wrong")
    expect(page.locator("#prompt")).to_be_focused()

    page.route("**/api/study/guide", lambda route: route.abort())
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    visitor.sees(".warning", "The server cannot be reached")
    page.unroute("**/api/study/guide")
    learner.is_at("place")
    visitor.forgive("ERR_FAILED")
    expect(page.locator(move("place 3"))).to_be_focused()
    expect(page.locator("progress")).to_have_attribute("aria-label", "Step 4 of 13")

    page.route("**/api/study/guide", lambda route: route.abort())
    page.reload()
    visitor.sees("h1", "The server cannot be reached")
    visitor.lacks("[data-do=restart]")
    page.unroute("**/api/study/guide")
    learner.is_at("place")
    visitor.forgive("ERR_FAILED")
