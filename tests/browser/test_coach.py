"""The coach says when it cannot answer, asks again, and agrees with its own hint."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import refuse
from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.tables import OPENING, davinci_table, sit_down

COACH = "**/coach?*"
BLUFF = "guess P2 1 7"


@pytest.fixture
def player(tmp_path, serve, visit, language):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3", people=1)
    return sit_down(visit, serve(), locale=language)


@pytest.mark.slow
@in_both_languages
def test_a_failure_is_told_and_the_coach_asks_again(player, language):
    page = player.page
    page.route(COACH, refuse("work_failed", 500))
    player.do("coach")
    player.sees(
        ".coach-delay", words(language, "coach.no_answer", cause=words(language, "error.work_failed"))
    )
    lacks_english(player, language)
    page.unroute(COACH)
    expect(page.locator(".likeliest")).to_have_count(4)
    player.lacks(".coach-delay")

    page.route(COACH, refuse("too_costly", 422))
    player.do("hint")
    player.sees(".coach-delay", words(language, "coach.no_hint", cause=words(language, "error.too_costly")))
    expect(page.locator(".likeliest")).to_have_count(4)
    with page.expect_request(COACH):
        player.do("retry-coach")
    player.forgive("Failed to load resource")


@in_both_languages
def test_the_coach_does_not_warn_against_its_own_hint(player, language):
    def hint_a_bluff(route):
        url = route.request.url
        advice = route.fetch(url=url.replace("true", "false")).json()
        hint = {"move": BLUFF, "why": "bluff", "chance": 0.5, "win": 0.5} if url.endswith("true") else None
        route.fulfill(json=advice | {"hint": hint})

    page = player.page
    page.route(COACH, hint_a_bluff)
    player.do("coach")
    page.wait_for_selector(".likeliest")
    page.tap("[data-draft='guess P2 1']")
    page.tap(f"[data-move='{BLUFF}']")
    page.wait_for_selector("[data-do=anyway]")
    player.do("hint")
    page.wait_for_selector(".hint")
    player.lacks("[data-do=anyway]")

    page.reload()
    page.wait_for_selector(".hint")
    lacks_english(player, language)
    page.tap("[data-move='guess P2 1 1']")  # Another impossible guess is still questioned.
    page.wait_for_selector("[data-do=anyway]")
    player.keys("Escape")
    player.click_any(f"[data-move='{BLUFF}']")
    player.sees(".log", words(language, "dv.did.miss", who=words(language, "who.you")).split("{")[0])
    page.wait_for_selector("[data-move^=reveal]")
