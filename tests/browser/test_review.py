"""A review in winning chances: its chart, its reasons, and trying a slip again."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import refuse
from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.tables import davinci_table, sit_down
from tests.helpers import text

# P1 throws away a certain win, and then gives up the one tile that P2 could not have named.
RULES = "jokers=no"
START = "P1 holds W0* W1 W2*; P2 holds B2* B3 B4*; P1 draws W9; P1 places 4"
GAME = f"{START}; P1 guesses P2 2 9 miss; P1 reveals 4 W9; P2 draws B7; P2 places 4; P2 guesses P1 2 1 hit"
RACKS = "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4"


def upload(visitor, record=None):
    record = record or text("davinci", GAME, rules=RULES)
    file = {"name": "a", "mimeType": "text/plain", "buffer": record.encode()}
    visitor.page.set_input_files("[type=file]", file)


def open_the_impossible_guess(visitor, language):
    visitor.pause()
    visitor.page.locator(".moments button").filter(has_text=words(language, "verdict.impossible")).click()


@pytest.fixture
def learner(serve, visit, language):
    visitor = visit(f"{serve().url}/review", locale=language)
    upload(visitor)
    visitor.page.wait_for_selector(".chart")
    return visitor


@pytest.mark.slow
@in_both_languages
def test_it_opens_on_the_costliest_slip_and_a_tap_on_another_opens_that(learner, language):
    page = learner.page
    slips = page.locator(".chart .slip")
    expect(slips).to_have_count(2)
    learner.do("summary")
    assert page.locator(".chart").bounding_box()["y"] < page.locator(".dock").bounding_box()["y"] - 100
    assert page.get_attribute(".chart .costliest", "cx") == slips.first.get_attribute("cx")

    def comment_on(slip):
        return page.locator(
            f".moments [data-decision='{slip.get_attribute('data-decision')}']"
        ).text_content()

    expect(page.locator(".prompt")).to_have_text(comment_on(slips.first))
    for slip in slips.last, slips.first:
        slip.evaluate("mark => scrollBy(0, mark.getBoundingClientRect().top - 150)")
        box = slip.bounding_box()
        learner.pause()
        page.touchscreen.tap(box["x"] + 10, box["y"] - 4)
        expect(page.locator(".prompt")).to_have_text(comment_on(slip))
    open_the_impossible_guess(learner, language)
    learner.sees(".dock .reason", words(language, "coach.warning", reason=""))
    learner.sees("h2", words(language, "review.accuracy").split("{")[0])
    lacks_english(learner, language)
    learner.audit()


@pytest.mark.slow
@in_both_languages
def test_a_slip_is_tried_again_until_the_move_is_good(learner, language):
    page = learner.page
    open_the_impossible_guess(learner, language)
    learner.click_any(".dock [data-do=retry-slip]")
    page.wait_for_selector("[data-draft]")
    learner.click_any("[data-draft='guess P2 2']")
    learner.click_any("[data-move='guess P2 2 8']")
    learner.sees(".dock .warning", words(language, "retry.bad").split("{")[0])
    lacks_english(learner, language)
    learner.click_any("[data-draft='guess P2 2']")
    page.wait_for_function("() => history.state.tried && history.state.draft")
    page.reload()
    learner.sees(".dock .warning", words(language, "retry.bad").split("{")[0])
    learner.click_any("[data-move='guess P2 2 3']")
    learner.sees(".prompt", "100%")
    learner.audit()
    learner.do("leave-retry")
    page.wait_for_selector(".chart")


@pytest.mark.parametrize("language", ["en"])
def test_back_leads_from_trying_again_to_the_review(learner):
    page = learner.page
    open_the_impossible_guess(learner, "en")
    page.wait_for_function("() => Number.isInteger(history.state.decision)")
    comment = page.inner_text(".prompt")
    for leave in page.go_back, lambda: learner.do("leave-retry"):
        learner.click_any(".dock [data-do=retry-slip]")
        page.wait_for_selector("[data-draft]")
        leave()
        expect(page.locator(".dock.review .prompt")).to_have_text(comment)
        assert not page.evaluate("history.state.followsReview")


def test_the_bar_shows_what_the_server_has_done(serve, visit):
    visitor, held = visit(f"{serve().url}/review"), []
    visitor.page.route("**/study/review", lambda route: held.append(route))
    visitor.page.route("**/study/progress/*", lambda route: route.fulfill(json={"done": 0.4}))
    with visitor.page.expect_request("**/study/progress/*") as asked:
        upload(visitor)
    expect(visitor.page.locator("progress")).to_have_js_property("value", 0.4)
    assert asked.value.url.endswith(held[0].request.post_data_json["ticket"])
    held[0].continue_()
    visitor.page.wait_for_selector(".chart")


@in_both_languages
def test_a_hint_compares_its_move_with_another(tmp_path, serve, visit, language):
    davinci_table(tmp_path, f"{START}; P1 guesses P2 2 9 miss", RULES, people=1)
    player = sit_down(visit, serve(), locale=language)
    player.do("coach")
    player.do("hint")
    player.sees(".hint", words(language, "hint.reveal", figure=100))
    player.sees(".hint", words(language, "move.reveal", number=4))
    lacks_english(player, language)


def test_each_failed_request_can_be_made_again(serve, visit):
    visitor = visit(f"{serve().url}/review")
    page = visitor.page

    def fails_once(route, act, then):
        page.route(route, refuse("work_failed", 500))
        act()
        visitor.sees(".warning", words("en", "error.work_failed"))
        visitor.lacks(f"[aria-busy=true], :text('{words('en', 'retry.working')}')")
        page.unroute(route)
        visitor.do("retry")
        page.wait_for_selector(then)
        visitor.lacks(".warning")

    decision = "**/study/decision"
    fails_once("**/study/review", lambda: upload(visitor), ".chart")
    fails_once(decision, lambda: open_the_impossible_guess(visitor, "en"), ".dock .reason")
    fails_once(decision, lambda: visitor.click_any(".dock [data-do=retry-slip]"), "[data-draft]")
    visitor.click_any("[data-draft='guess P2 2']")
    fails_once(decision, lambda: visitor.click_any("[data-move='guess P2 2 3']"), "[data-do=next-slip]")
    visitor.forgive("Failed to load resource")


@pytest.mark.parametrize("language", ["en"])
def test_the_way_back_from_the_analysis_board_needs_no_new_review(learner):
    page = learner.page
    comment = page.inner_text(".prompt")
    page.route("**/study/review", lambda route: route.abort())
    learner.do("analyse")
    page.wait_for_selector(".dock.analysis")
    page.go_back()
    expect(page.locator(".dock.review .prompt")).to_have_text(comment)


@in_both_languages
def test_staking_nothing_is_not_called_a_pass(serve, visit, language):
    visitor = visit(f"{serve().url}/review", locale=language)
    lines = f"{RACKS}; P2 answers Q8 3; P1 answers Q1 1"
    upload(visitor, text("code777", lines, rules="tokens=1", seat="P1"))
    for index, key in enumerate(["c7.pass", "c7.no_stake"]):
        entry = visitor.page.locator(f"details [data-decision='{index}']")
        expect(entry).to_contain_text(words(language, key))


def test_a_game_that_was_lost_without_a_call_is_not_said_to_lack_luck(serve, visit):
    visitor = visit(f"{serve().url}/review")
    lines = f"{RACKS}; P2 answers Q8 3; P1 answers Q1 1; P2 calls 7 7 7 right blue7 blue7 blue7"
    upload(visitor, text("code777", lines, rules="target=1", seat="P1"))
    visitor.sees(".panel", words("en", "review.luck_took").split("{")[0])
    visitor.sees("h3", words("en", "review.quiet"))
    visitor.lacks("h3:has-text('luck')")


def test_a_resignation_is_not_blamed_on_luck(serve, visit):
    visitor = visit(f"{serve().url}/review")
    upload(visitor, text("davinci", f"{START}; P1 guesses P2 2 9 miss; P1 resigns W0 W1 W2 W9", rules=RULES))
    visitor.sees("#review-summary p", "at your last decision, after which you left the game.")
    visitor.sees("#review-summary p", "moves gave you 0.")
