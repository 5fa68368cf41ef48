"""The companion loses nothing that was entered, and any line can be mended by tapping."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.languages import in_both_languages, lacks_english, words
from tests.helpers import text

pytestmark = in_both_languages

ROUTE = "**/api/study/companion"
ROWS = "P1 holds B1 W3 B7 W10; P2 holds B? W? B? W?"
DEAL = "R1 gets ? ? ?; R2 gets blue7 blue7 blue7; R3 gets red5 red5 red5; R4 gets brown4 brown4 brown4"


def davinci(lines, players=2):
    return text("davinci", lines, players, seat="P1")


@pytest.fixture
def open_notes(serve, visit, language):
    """Opens the companion on some notes, stored as the first release stored them."""

    def open_notes(notes):
        server = serve()
        user = visit(server.url, locale=language)
        versions = json.dumps(["", notes])
        user.page.evaluate("versions => localStorage.setItem('tilesleuth.companion', versions)", versions)
        user.page.goto(f"{server.url}/companion")
        settle(user)
        return user

    return open_notes


def settle(user):
    user.page.wait_for_selector(".dock[aria-busy=false]")


def press(user, tap):
    user.pause()
    user.page.tap(f"[data-tap='{tap}']")


def enter(user, *taps):
    for tap in taps:
        press(user, tap)
        settle(user)


def written(user):
    """The stored lines below the header."""
    settle(user)
    notes = user.page.evaluate("JSON.parse(localStorage.getItem('tilesleuth.companion')).at(-1)")
    return "; ".join(line for line in notes.splitlines() if line and ":" not in line)


def has_tapped(user, count):
    expect(user.page.locator(".tapped")).to_have_text(re.compile(rf"^[^›]+(›[^›]+){{{count - 1}}}$"))


def choose(user, number, action):
    if not user.page.is_visible(".lines"):
        user.do("notes")
    user.pause()
    user.page.tap(f"[data-line='{number}']")
    user.do(action)
    settle(user)


def choose_file(user, data):
    user.page.set_input_files("[type=file]", {"name": "notes", "mimeType": "text/plain", "buffer": data})


@pytest.mark.slow
def test_a_half_entered_row_outlasts_a_reload_and_is_undone_tile_by_tile(open_notes, language):
    user = open_notes(davinci(""))
    enter(user, "dv:B1", "dv:W3", "dv:B5")
    user.page.reload()
    has_tapped(user, 3)
    lacks_english(user, language)
    user.do("undo")
    has_tapped(user, 2)
    enter(user, "dv:B7", "dv:W10")
    assert written(user) == "P1 holds B1 W3 B7 W10"


@pytest.mark.slow
def test_taps_wait_for_a_slow_answer_and_one_that_does_not_fit_is_named(open_notes, language):
    user, held = open_notes(davinci("")), []
    user.page.route(ROUTE, lambda route: held.append(route), times=1)
    for tap in "dv:B1", "dv:W3", "dv:B7", "dv:W8", "dv:B2":
        press(user, tap)
    has_tapped(user, 5)
    held[0].continue_()
    assert written(user) == "P1 holds B1 W3 B7 W8"
    tile = words(language, "dv.tile", colour=words(language, "dv.colour.B"), value=2)
    user.sees(".warning", words(language, "companion.refused", taps=tile))
    lacks_english(user, language)
    enter(user, "dv:B?")
    user.lacks(".warning")


def test_a_failed_tap_is_kept_and_its_error_goes_with_success(open_notes, language):
    user = open_notes(davinci(ROWS))
    failure = {"error": {"code": "work_failed", "message": "No."}}
    user.page.route(ROUTE, lambda route: route.fulfill(status=500, json=failure))
    press(user, "dv:W4")
    user.sees(".warning", words(language, "error.work_failed"))
    lacks_english(user, language)
    user.page.unroute(ROUTE)
    user.do("retry")
    assert written(user) == f"{ROWS}; P1 draws W4; P1 places 3"
    user.lacks(".warning")
    user.forgive("500")


@pytest.mark.slow
def test_an_older_tab_erases_nothing(open_notes, language):
    user = open_notes(davinci(ROWS))
    older, newer = user.page, user.new_tab()
    newer.goto(older.url)
    user.page = newer
    enter(user, "dv:W4", "spot:P2 1")
    user.page = older
    enter(user, "value:0", "word:hit")
    assert written(user) == (so_far := f"{ROWS}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit")

    # A tab that was asleep has heard of no change.
    asleep = user.new_tab()
    asleep.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    asleep.goto(older.url)
    asleep.wait_for_selector("[data-tap='word:stop']")
    enter(user, "word:stop")
    asleep.wait_for_function("() => localStorage.getItem('tilesleuth.companion').includes('stops')")
    user.page = asleep
    user.do("undo")
    user.sees(".warning", words(language, "companion.other_tab"))
    lacks_english(user, language)
    enter(user, "dv:B?")
    assert written(user) == f"{so_far}; P1 stops; P2 draws B?"
    user.lacks(".warning")


@pytest.mark.slow
def test_an_earlier_line_is_corrected_by_tapping(open_notes, language):
    user = open_notes(davinci(f"{ROWS}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit"))
    enter(user, "spot:P2 2")
    choose(user, 7, "correct")
    user.page.reload()
    user.sees(".editing", words(language, "companion.correcting", line=7, text="").strip())
    user.do("notes")
    lacks_english(user, language)
    user.audit()
    enter(user, "dv:W8")
    assert written(user) == f"{ROWS}; P1 draws W8; P1 places 4; P1 guesses P2 1 0 hit"
    user.lacks(".editing")
    has_tapped(user, 1)  # The half-entered guess goes on.

    choose(user, 9, "correct")
    enter(user, "spot:P2 3")
    user.do("cancel")
    enter(user, "value:2", "word:miss")
    assert written(user).endswith("P1 guesses P2 1 0 hit; P1 guesses P2 2 2 miss")


@pytest.mark.slow
def test_forgotten_lines_are_inserted_and_a_wrong_one_is_deleted(open_notes, language):
    before, after = f"{DEAL}; P1 answers Q1 1", "P2 answers Q8 3"
    user = open_notes(text("code777", f"{before}; {after}", 2, "calls=free", "P1"))
    choose(user, 10, "insert")
    enter(user, "caller:1", "word:wrong", "number:1", "number:2")
    lacks_english(user, language)
    enter(user, "number:3", "c7:pink6", "c7:pink6", "c7:pink6")
    rack = "R2 gets pink6 pink6 pink6"
    assert written(user) == f"{before}; P2 calls 1 2 3 wrong; {rack}; {after}"
    user.lacks(".editing, .warning")

    choose(user, 10, "delete")
    user.sees(".warning", words(language, "faults.at_line", line=10, text="").strip())
    user.do("mend")
    lacks_english(user, language)
    user.audit()
    user.do("delete")
    assert written(user) == f"{before}; {after}"
    user.lacks(".warning")


def test_a_typed_correction_needs_no_enter(open_notes, language):
    user = open_notes(davinci(ROWS))

    def retype(row):
        user.do("notes")
        user.do("as-text")
        user.page.get_by_label(words(language, "companion.line", line=5), exact=True).fill(row)

    retype("P1 holds B2 W3 B7 W10")
    user.page.reload()
    assert written(user) == ROWS.replace("B1", "B2")
    retype("P1 holds B2 W5 B7 W10")
    enter(user, "dv:W4")
    assert written(user) == f"{ROWS.replace('B1 W3', 'B2 W5')}; P1 draws W4; P1 places 2"


def test_a_picture_replaces_no_notes(open_notes, language):
    user = open_notes(davinci(ROWS))
    choose_file(user, b"\x89PNG\r\n\x1a\n" + b"\n" * 335)
    user.sees(".toast", words(language, "fault.picture"))
    choose_file(user, b"<svg>\n" + b"<path/>\n" * 335 + b"</svg>")
    user.sees(".warning", words(language, "companion.no_record"))
    lacks_english(user, language)
    assert written(user) == ROWS
    choose_file(user, davinci(f"{ROWS}; P1 draws W-").encode())
    user.page.wait_for_selector("[data-tap='position:1']")
    user.lacks(".warning, .toast")
    user.forgive("422")


def test_a_rack_that_leads_to_a_dead_end_is_not_offered(open_notes, language):
    user = open_notes((Path(__file__).parents[1] / "cases/faults/companion-dead-end.tiles").read_text())
    enter(user, "caller:2", "word:right")
    assert written(user).endswith("P3 calls 4 5 7 right")
    for tap in "c7:green6", "c7:green6", "c7:blue7":
        assert user.page.locator("[data-tap]").count() > 0
        if not user.page.locator(f"[data-tap='{tap}']").count():
            break
        enter(user, tap)
    assert written(user).endswith("P3 calls 4 5 7 right")
    lacks_english(user, language)


def test_all_the_tiles_that_can_be_guessed_are_in_sight_on_a_phone(open_notes, language):
    rows = "; ".join(["P1 holds B1 W3 B7", *(f"P{seat} holds B? W? B?" for seat in (2, 3, 4))])
    user = open_notes(davinci(f"{rows}; P1 draws W4; P1 places 3", players=4))
    expect(user.page.locator("[data-tap]")).to_have_count(9)
    assert user.page.eval_on_selector(".taps", "pad => pad.scrollHeight <= pad.clientHeight")
    lacks_english(user, language)
