"""The puzzles that ask for the best move, by tapping."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import refuse
from tests.browser.languages import in_both_languages, lacks_english, words
from tilesleuth.study.move_puzzles import move_puzzles

both_games = pytest.mark.parametrize("game", ["davinci", "code777"])


def make(visitor, move):
    verb, *parts = move.split()
    visitor.pause()
    if verb == "call":
        visitor.do("call")
        for number in parts:
            visitor.pause()
            visitor.page.tap(f"[data-part='{number}']")
        visitor.do("confirm")
        return
    if verb == "guess":
        visitor.page.tap(f"[data-draft='{move.rsplit(' ', 1)[0]}']")
        visitor.pause()
    visitor.page.tap(f"[data-move='{move}']")


def start_of(language, key):
    return words(language, key).split("{")[0]


@pytest.mark.slow
@in_both_languages
@both_games
def test_a_wrong_move_shows_its_worth_and_the_right_one_leads_on(serve, visit, game, language):
    best, second, *_ = (each["move"] for each in move_puzzles(game)[0]["moves"])
    visitor = visit(serve().url, locale=language)
    page = visitor.page
    visitor.do("more-puzzles")
    page.tap(f"a[href='/puzzle/{game}/move/1']")
    visitor.sees(".dock", words(language, "move_puzzle.task"))
    visitor.lacks(".panel.odds")
    make(visitor, second)
    page.reload()
    visitor.sees(".dock .warning", "±")
    lacks_english(visitor, language)
    visitor.audit()
    make(visitor, best)
    visitor.sees("#prompt", start_of(language, "move_puzzle.right"))
    lacks_english(visitor, language)
    visitor.audit()

    page.tap(".brand")
    page.tap(f"a[href='/puzzle/{game}/move/2']")
    visitor.do("solution")
    visitor.sees("#prompt", start_of(language, "move_puzzle.shown"))
    visitor.pause()
    page.get_by_text(words(language, "move_puzzle.next")).tap()
    visitor.sees(".dock", words(language, "move_puzzle.task"))
    assert page.url.endswith(f"/puzzle/{game}/move/3")
    page.go_back()
    visitor.do("analyse")
    expect(page.locator(".dock.analysis")).to_be_visible()
    visitor.sees(".board", words(language, "bot.hard"))


def test_a_number_beyond_the_last_says_so(serve, visit):
    visitor = visit(f"{serve().url}/puzzle/davinci/move/{len(move_puzzles('davinci')) + 1}", locale="ko")
    visitor.sees("main", words("ko", "move_puzzle.none"))
    visitor.forgive("404")


def test_a_puzzle_that_failed_to_come_is_asked_for_again(serve, visit):
    visitor = visit(serve().url)
    visitor.page.route("**/api/puzzles/*/move/*", refuse("work_failed", 500), times=1)
    visitor.do("more-puzzles")
    visitor.page.tap("a[href='/puzzle/davinci/move/1']")
    visitor.do("retry")
    visitor.sees(".dock", words("en", "move_puzzle.task"))
    visitor.forgive("500")
