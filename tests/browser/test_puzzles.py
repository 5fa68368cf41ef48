"""The puzzle page keeps what was entered, and sheets of puzzles print."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import refuse
from tests.browser.languages import in_both_languages, lacks_english, words
from tilesleuth.study.puzzles import make_puzzle

FIRST_STEP_IS_UNCOVERED = """() => {
    const step = document.querySelector(".solution li");
    const { left, top } = step.getBoundingClientRect();
    return step.contains(document.elementFromPoint(left + 2, top + 2));
}"""
DEFAULT_MARGINS = dict.fromkeys(["top", "right", "bottom", "left"], "0.4in")

both_games = pytest.mark.parametrize("game", ["davinci", "code777"])


def enter_a_value(visitor):
    """Fill in the tile that is chosen. Returns what the board then shows."""
    before = visitor.page.inner_html(".board")
    visitor.pause()
    visitor.page.click(".values [data-move$=' 3']")
    visitor.page.wait_for_function(
        "before => document.querySelector('.board').innerHTML !== before", arg=before
    )
    return visitor.page.text_content(".board")


@pytest.mark.slow
@in_both_languages
def test_each_puzzle_keeps_its_entries_and_hints(serve, visit, language):
    visitor = visit(serve().url, locale=language)
    page = visitor.page
    page.click("a[href='/puzzle/davinci/daily']")
    daily = enter_a_value(visitor)
    for _ in range(3):
        visitor.do("hint")
    page.click(".brand")
    visitor.do("more-puzzles")
    page.click("a[href^='/puzzle/davinci/easy/']")
    other = enter_a_value(visitor)
    visitor.lacks(".solution li")
    page.reload()
    expect(page.locator(".board")).to_have_text(other)
    page.click(".brand")
    page.click("a[href='/puzzle/davinci/daily']")
    page.wait_for_selector(".board")
    page.reload()
    expect(page.locator(".board")).to_have_text(daily)
    expect(page.locator(".solution li")).to_have_count(3)
    lacks_english(visitor, language)


@pytest.mark.slow
def test_two_tabs_add_to_each_others_entries(serve, visit):
    visitor = visit(f"{serve().url}/puzzle/davinci/medium/7")
    first, second = visitor.page, visitor.new_tab()
    second.goto(first.url)
    expect(second.locator(".board")).to_be_visible()
    expect(second.locator(".board")).to_have_text(enter_a_value(visitor))
    visitor.page = second
    expect(first.locator(".board")).to_have_text(enter_a_value(visitor))
    (progress,) = json.loads(first.evaluate("localStorage['tilesleuth.puzzle-progress']"))
    assert len(progress["entries"]) == 2


def test_what_an_earlier_release_stored_still_opens(serve, visit):
    server = serve()
    visitor = visit(server.url)
    stored = {"name": "easy 4", "entries": {"call": make_puzzle("code777", "easy", 4).answer()}}
    visitor.page.evaluate("text => localStorage['tilesleuth.puzzle.code777'] = text", json.dumps(stored))
    visitor.page.goto(f"{server.url}/puzzle/code777/easy/5")
    visitor.do("hint")
    visitor.page.goto(f"{server.url}/puzzle/code777/easy/4")
    visitor.sees("#prompt", "Solved!")


@in_both_languages
@both_games
def test_the_solution_opens_at_its_first_step(serve, visit, game, language):
    visitor = visit(f"{serve().url}/puzzle/{game}/hard/4242", locale=language)
    for _ in range(2):
        visitor.do("solution")
        expect(visitor.page.locator(".solution li").first).to_be_in_viewport(ratio=1)
        visitor.page.wait_for_function(FIRST_STEP_IS_UNCOVERED)
        expect(visitor.page.locator(".solution li").last).not_to_be_in_viewport()
        visitor.page.locator(".solution li").last.scroll_into_view_if_needed()


def page_count(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def darkness(element):
    """The share of an element's picture that is dark."""
    counts = Image.open(io.BytesIO(element.screenshot())).convert("L").histogram()
    return sum(counts[:128]) / sum(counts)


@pytest.mark.slow
@in_both_languages
@both_games
def test_sheets_for_a_class(serve, visit, game, language):
    visitor = visit(serve().url, locale=language, color_scheme="dark")
    page = visitor.page
    visitor.context.add_init_script("Math.random = () => 0.00425")  # A seed with some of the longest puzzles.
    page.reload()
    page.click("a[href^='/sheets/']")
    for choice in words(language, f"game.{game}"), words(language, "level.hard"), "8":
        visitor.pause()
        page.get_by_role("button", name=choice, exact=True).click()
    expect(page.locator(".sheet:not(.answer-key) article")).to_have_count(8)
    lacks_english(visitor, language)
    visitor.audit()
    for entry in page.locator(".answer-key article").all()[::7]:
        puzzle = make_puzzle(game, "hard", int(entry.locator("a").inner_text().split("/")[-1]))
        assert (
            re.findall(r"\d+", " ".join(entry.locator("strong").all_inner_texts())) == puzzle.answer().split()
        )
    page.evaluate("() => { window.print = () => document.body.dataset.printed = true; }")
    visitor.do("print")
    page.wait_for_selector("[data-printed]")
    assert [page_count(page.pdf(format=paper, margin=DEFAULT_MARGINS)) for paper in ("A4", "Letter")] == [
        3,
        3,
    ]

    key = page.text_content(".answer-key")
    page.evaluate("() => { Math.random = () => 0.5; }")
    visitor.do("others")
    expect(page.locator(".answer-key")).not_to_have_text(key)
    page.go_back()
    expect(page.locator(".answer-key")).to_have_text(key)


def test_black_tiles_print_black_without_backgrounds(serve, visit):
    visitor = visit(f"{serve().url}/puzzle/davinci/easy/4", color_scheme="dark")
    page = visitor.page
    expect(page.locator(".board .dv.black").first).to_have_css("print-color-adjust", "economy")
    page.emulate_media(media="print")
    expect(page.locator(".board .dv.black").first).to_have_css("print-color-adjust", "exact")
    page.emulate_media(media="screen")
    page.click("a[href='/sheets/davinci/easy/4/1']")
    page.wait_for_selector(".sheet")
    page.emulate_media(media="print")
    page.evaluate(
        "document.querySelectorAll('body, body *').forEach((part) => part.style.background = 'none')"
    )
    assert darkness(page.locator(".paper-dv.black").first) > 0.6
    assert darkness(page.locator(".paper-dv.white").first) < 0.3


@pytest.mark.slow
def test_sheets_say_why_they_wait_and_then_go_on(serve, visit):
    server = serve()
    visitor = visit(server.url)
    page, route = visitor.page, "**/api/puzzles/code777/easy/0"
    page.route(route, lambda request: request.fulfill(status=503, json={"error": {"code": "busy"}}))
    page.goto(f"{server.url}/sheets/code777/easy/{10**15}/1")
    visitor.sees(".warning", "The server is busy")
    visitor.sees("[role=status]", "Making puzzle 2 of 4")
    expect(page.locator("[data-do=print]")).to_be_disabled()
    page.unroute(route)
    expect(page.locator(".answer-key article")).to_have_count(4)
    visitor.forgive("503")

    page.route(route, refuse("work_failed", 500), times=1)
    page.reload()
    visitor.sees(".warning", words("en", "error.work_failed"))
    visitor.lacks("progress")
    visitor.do("retry")
    expect(page.locator(".answer-key article")).to_have_count(4)
    visitor.forgive("500")


def test_the_same_number_counts_for_two_tiles_in_a_row(serve, visit):
    visitor = visit(f"{serve().url}/puzzle/davinci/medium/7")
    key = visitor.page.locator(".values [data-move$=' 3']")
    key.wait_for()
    visitor.stop_the_clock()
    for _ in range(2):
        key.click()  # It waits for as long as the spot is guarded.
        visitor.page.evaluate("clock.advance(450)")
    (progress,) = json.loads(visitor.page.evaluate("localStorage['tilesleuth.puzzle-progress']"))
    assert list(progress["entries"].values()) == ["3", "3"]


def test_a_solved_code_is_named(serve, visit):
    visitor, code = visit(f"{serve().url}/puzzle/code777/easy/4"), make_puzzle("code777", "easy", 4).answer()
    visitor.page.wait_for_selector(".keys")
    visitor.keys(*code.split())
    visitor.do("confirm")
    visitor.sees(".prompt", f"Your code is {code}.")
