"""The analysis board, by tapping."""

import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.tables import OPENING, davinci_table, sit_down
from tests.helpers import text
from tilesleuth import code777
from tilesleuth.study.board.position import ENGINE_LIMIT

pytestmark = in_both_languages

CHANCES = "**/api/study/chances"
DRAWN = "P1 holds B1 W3 B7 W10; P2 holds B? W? B? W?; P1 draws W4; P1 places 3"
DEAL = "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4"
HITS = "; ".join(f"P1 guesses P2 {spot} hit" for spot in ["1 0", "2 2", "3 5", "4 11"])
FIGURE = re.compile(r"\d% ±\d")


def with_little_effort(route):
    route.continue_(post_data=json.dumps(route.request.post_data_json | {"effort": 1}))


@pytest.fixture
def open_page(serve, visit, language):
    def open_page(path):
        server = serve()
        user = visit(server.url, locale=language)
        user.context.route(CHANCES, with_little_effort)
        user.page.goto(server.url + path)
        return user

    return open_page


def link_to(game, lines, rules="standard"):
    return "/analysis#" + urlencode({"record": text(game, lines, rules=rules, seat="P1")})


def settle(user):
    user.page.wait_for_selector(".dock:is(.analysis, .play-on)[aria-busy=false]")


def tap(user, *selectors):
    for selector in selectors:
        user.pause()
        user.page.tap(selector)
        settle(user)


def enter(user, *taps):
    tap(user, *(f"[data-tap='{each}']" for each in taps))


def lines(user):
    """The lines of the position in the address."""
    settle(user)
    (record,) = parse_qs(urlsplit(user.page.evaluate("location.href")).fragment)["record"]
    return record.split("\n\n")[1].splitlines()


def has_figures(user):
    expect(user.page.locator(".chance")).to_have_text(FIGURE)


def has_steps(user, *steps):
    found = user.page.locator(".variations button")
    expect(found).to_have_count(len(steps) + 1)
    assert [each.get_attribute("data-step") for each in found.all()] == ["deal", *steps]


@pytest.mark.slow
def test_a_position_is_set_up_and_its_moves_are_tried(open_page, language):
    user = open_page("/")
    user.page.tap("a[href='/analysis']")
    user.do("start")
    enter(user, "dv:B1", "dv:W3", "dv:B7", "dv:W10", "dv:B?", "dv:W?", "dv:B?", "dv:W?")
    tap(user, "[data-analysed='draw W']")
    user.lacks("[data-tap='dv:W3'], [data-tap='dv:B4']")
    enter(user, "dv:W4")
    assert "; ".join(lines(user)) == DRAWN
    has_figures(user)
    expect(user.page.locator(".chances tbody tr").first).to_have_text(re.compile(r"\d% ±\d+\d%$"))
    lacks_english(user, language)
    user.audit()

    # The engine lists no guess that cannot hit, but it judges any that is tried.
    tap(user, "[data-draft='guess P2 4']", "[data-move='guess P2 4 0']")
    user.sees(".chance", f"{words(language, 'analysis.hits')} 0%")
    user.lacks("[data-tap='word:hit']")
    lacks_english(user, language)
    enter(user, "word:miss")
    tap(user, "[data-move='reveal 3']")
    assert lines(user)[-2:] == ["P1 guesses P2 4 0 miss", "P1 reveals 3 W4"]
    enter(user, "dv:B?", "position:1")
    has_figures(user)
    user.lacks(".chances")


@pytest.mark.slow
def test_a_finished_game_is_the_main_line_among_the_variations(tmp_path, open_page, language):
    game = f'names: ["가람", "novice"]; {OPENING}; P1 draws W4; P1 places 3; {HITS}'
    davinci_table(tmp_path, game, people=1, names=["가람"])
    user = open_page("/t/SEEDED/replay/1?at=3")
    user.do("analyse")
    assert "; ".join(lines(user)) == DRAWN
    played = ["P1 draws W4", "P1 places 3", *HITS.split("; ")]
    has_steps(user, *played)

    tap(user, "[data-draft='guess P2 1']", "[data-move='guess P2 1 0']")
    enter(user, "word:miss")
    tried = [*played[:2], "P1 guesses P2 1 0 miss"]
    has_steps(user, *tried, played[2])
    user.sees(".variations .other", words(language, "analysis.played"))
    user.sees(".board", words(language, "bot.easy"))
    lacks_english(user, language)
    tap(user, "[data-do=previous]", "[data-do=next]")
    assert lines(user)[2:] == tried

    user.page.go_back()
    user.page.wait_for_selector(".dock.replay")
    user.page.go_forward()
    assert lines(user)[2:] == tried
    tap(user, ".variations .other", *["[data-do=next]"] * 3)
    assert lines(user)[2:] == played
    user.sees(".prompt", words(language, "result.won", who=words(language, "who.you")))

    tap(user, ".variations .other", "[data-do=delete]", "[data-do=really-delete]")
    has_steps(user, *played)


@pytest.mark.slow
def test_a_reviews_decision_opens_with_its_moves(open_page, language):
    user = open_page("/review")
    notes = text("code777", f"{DEAL}; P2 answers Q8 3; P1 stakes 1 wrong", rules="tokens=1", seat="P1")
    user.page.set_input_files(
        "input[type=file]", {"name": "a.tiles", "mimeType": "text/plain", "buffer": notes.encode()}
    )
    user.page.get_by_text(words(language, "review.all")).tap()
    user.page.tap("details [data-decision] >> nth=-1")
    lacks_english(user, language)
    user.do("analyse")
    user.page.wait_for_selector("[data-analysed='stake 5']")
    assert lines(user)[-1] == "P2 answers Q8 3"
    has_steps(user, "P2 answers Q8 3", "P1 stakes 1 wrong")
    lacks_english(user, language)


def test_a_game_in_progress_does_not_open_from_its_table(tmp_path, serve, visit, language):
    davinci_table(tmp_path, OPENING)
    server = serve()
    user = sit_down(visit, server, locale=language)
    user.lacks("[data-do=analyse]")
    user.page.goto(f"{server.url}/t/SEEDED/replay/1")
    user.page.wait_for_selector(".only-message:not(.loading)")
    user.lacks("[data-do=analyse]")
    assert server.http.get("/api/tables/SEEDED/games/1/record").is_client_error
    user.forgive("Failed to load resource")


@pytest.mark.slow
def test_the_companions_position_opens_and_calls_and_stakes_are_tried(open_page, language):
    user = open_page("/")
    notes = json.dumps(["", text("code777", f"{DEAL}; P2 answers Q8 3", rules="tokens=1", seat="P1")])
    user.page.evaluate("notes => localStorage.setItem('tilesleuth.companion', notes)", notes)
    user.page.tap("a[href='/companion']")
    user.do("analyse")
    tap(user, "[data-analysed=pass]")
    user.sees(".recent", words(language, "analysis.all_passed"))
    user.page.tap("[data-do=all-moves]")
    user.sees("[data-analysed=pass]", words(language, "c7.no_stake"))
    tap(user, "[data-analysed='stake 5']")
    enter(user, "word:right")
    assert lines(user)[-1] == "P1 stakes 5 right"

    tap(user, "[data-do=previous]")
    user.enter_call("call 4 5 7")
    enter(user, "word:right", "c7:brown4")
    has_figures(user)
    lacks_english(user, language)
    enter(user, "c7:red5", "c7:pink7")
    assert lines(user)[-2:] == ["P1 calls 4 5 7 right brown4 red5 pink7", "R1 gets ? ? ?"]

    tap(user, "[data-step='P2 answers Q8 3']", "[data-do=others]")
    enter(user, "caller:1", "word:right")
    assert lines(user)[-1] == "P2 calls 7 7 7 right blue7 blue7 blue7"
    user.audit()
    assert user.page.evaluate("localStorage.getItem('tilesleuth.companion')") == notes


@pytest.mark.slow
def test_nothing_is_lost_on_a_reload_or_in_a_second_tab(open_page, visit, language):
    user = open_page(link_to("davinci", DRAWN))
    tap(user, "[data-draft='guess P2 1']")
    user.page.reload()
    tap(user, "[data-move='guess P2 1 0']")
    user.page.reload()
    settle(user)
    first, second = user.page, user.new_tab()
    second.goto(first.url)
    enter(user, "word:hit")
    user.page = second
    enter(user, "word:miss")
    start, hit, miss = DRAWN.split("; ")[2:], "P1 guesses P2 1 0 hit", "P1 guesses P2 1 0 miss"
    has_steps(user, *start, miss, hit)
    user.page = first
    has_steps(user, *start, hit, miss)

    first.tap("a[href='/analysis']")
    user.sees("main", words(language, "analysis.about"))
    tap(user, ".resume")
    assert lines(user)[-1] == miss

    user.page.evaluate("() => { navigator.share = async ({ url }) => { window.copied = url } }")
    user.pause()
    user.page.get_by_text(words(language, "analysis.link")).tap()
    friend = visit(first.url.partition("/analysis")[0], locale=language)
    friend.context.route(CHANCES, with_little_effort)
    friend.page.fill("form input", f"Look: {first.evaluate('window.copied')}.")
    friend.keys("Enter")
    assert lines(friend) == lines(user)


@pytest.mark.slow
def test_figures_stand_only_beside_their_own_position(open_page, language):
    user = open_page(link_to("davinci", DRAWN))
    has_figures(user)
    figures, held = user.page.inner_text(".chance"), []
    user.page.route(CHANCES, lambda route: held.append(route))
    with user.page.expect_request(CHANCES):
        tap(user, "[data-step=deal]")
    user.lacks("[data-analysed]")
    expect(user.page.locator(".chance")).not_to_have_text(FIGURE)
    tap(user, "[data-step='P1 places 3']")
    with user.page.expect_response(CHANCES):
        with_little_effort(held.pop())
    expect(user.page.locator(".chance")).to_have_text(figures)
    user.lacks("[data-analysed^=draw]")


@pytest.mark.slow
def test_failures_are_told_and_taps_wait_for_the_server(open_page, language):
    user = open_page(link_to("code777", f"{DEAL}; P2 answers Q8 3"))
    tap(user, "[data-do=others]")
    enter(user, "caller:1", "word:wrong")
    user.page.route("**/api/study/board", lambda route: route.abort())
    for number in 4, 5, 6:
        user.page.tap(f"[data-tap='number:{number}']")
    user.sees(".dock .warning", words(language, "error.offline"))
    user.page.unroute("**/api/study/board")
    user.sees(".variations", "4 5 6")
    assert lines(user)[-1] == "P2 calls 4 5 6 wrong"

    user.page.goto(f"{user.page.url}&tap=spot:P9+9")
    user.sees(".dock .warning", words(language, "analysis.refused"))
    user.page.goto(user.page.url.partition("/analysis")[0] + link_to("davinci", f"{DRAWN}; P1 stops"))
    user.sees(".page .warning", words(language, "faults.at_line", line=9, text="").strip())
    lacks_english(user, language)
    user.forgive("Failed to load resource")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "start", "rules"),
    [("davinci", DRAWN, "standard"), ("code777", f"{DEAL}; P2 answers Q8 3", "target=1")],
)
def test_a_position_is_played_on_to_its_end(open_page, language, game, start, rules):
    user = open_page(link_to(game, start, rules))
    settle(user)
    user.page.evaluate("Math.random = () => 0.5")
    user.page.get_by_role("button", name=words(language, "difficulty.medium")).tap()
    user.do("play-on")
    user.page.wait_for_selector(".play-on.yours")
    user.sees(".board", words(language, "bot.medium"))
    lacks_english(user, language)
    user.audit()
    while not user.page.is_visible("[data-do=play-again]"):
        if user.page.locator("[data-draft]").count():
            tap(user, "[data-draft] >> nth=0")
        tap(user, "[data-move] >> nth=-1")
    log = user.page.inner_text(".log")
    user.page.reload()
    settle(user)
    assert user.page.inner_text(".log") == log
    lacks_english(user, language)

    user.page.go_back()
    user.page.wait_for_selector(".dock.analysis")
    assert "; ".join(lines(user)) == start
    tap(user, ".variations button >> nth=-1")
    user.lacks("[data-do=play-on]")
    user.sees(".prompt", words(language, "result.won", who="").strip())


@pytest.mark.slow
def test_a_position_that_is_too_late_for_the_engine_is_not_offered_for_playing_on(open_page, language):
    game = code777.Game(seed=1, bots_only=False)
    while len(game.view(0).events) <= ENGINE_LIMIT.most:
        game.play("pass")
    user = open_page("/analysis#" + urlencode({"record": game.record(0)}))
    user.page.wait_for_selector(".warning")
    user.lacks("[data-do=play-on]")
    user.forgive("Failed to load resource")


@pytest.mark.slow
def test_a_step_that_another_tab_deleted_is_not_taken_for_an_earlier_one(open_page, language):
    user = open_page(link_to("davinci", f"{DRAWN}; P1 guesses P2 1 0 hit"))
    settle(user)
    first, user.page = user.page, user.new_tab()
    user.page.goto(first.url)
    tap(user, "[data-do=delete]", "[data-do=really-delete]")
    user.page = first
    has_steps(user, *DRAWN.split("; ")[2:])
    user.lacks(".variations [aria-current=true], [data-do=delete]")


@pytest.mark.slow
def test_the_arrow_keys_either_step_or_choose_on_a_pad(open_page, language):
    user = open_page(link_to("davinci", DRAWN))
    settle(user)
    for key, count in ("ArrowLeft", 3), ("ArrowLeft", 2), ("ArrowRight", 3), ("ArrowRight", 4):
        user.keys(key)
        assert len(lines(user)) == count
    tap(user, "[data-draft='guess P2 1']")
    user.page.focus("[data-move='guess P2 1 5']")
    user.keys("ArrowLeft")
    expect(user.page.locator("[data-move='guess P2 1 4']")).to_be_focused()
    tap(user, "[data-do=delete]")
    user.keys("ArrowLeft", "ArrowLeft")
    assert "; ".join(lines(user)) == DRAWN
