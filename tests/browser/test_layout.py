"""Nothing that a decision needs is under the dock or off the screen. Every check here measures boxes."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.sight import hidden
from tests.browser.tables import OPENING, davinci_table, sit_down
from tests.helpers import positions
from tests.server.harness import TOKENS, seed_table

SIDEWAYS_PHONES = [
    {"width": width, "height": height}
    for width, height in [(640, 360), (740, 360), (844, 390), (915, 412), (568, 320)]
]
CONTROLS = ".prompt, .dock .controls button, .dock .controls a, .transport button"


def late_position(tmp_path, name, rules, players, phase, events=0, **options):
    """Seed a table at which the first seat is to move in this phase, after so many events, with nobody out."""
    game = next(
        game
        for seed in range(20)
        for game in positions(name, rules, players, seed)
        if 0 in game.waiting and len(game.still_in) == players
        if game.view(0).phase == phase and game.event_count >= events
    )
    seed_table(tmp_path / "games.sqlite3", game, **options)


def hidden_on_any_phone(page, *selectors, sizes=(PHONE, *SIDEWAYS_PHONES)):
    faults = {}
    for size in sizes:
        page.set_viewport_size(size)
        faults["{width}x{height}".format(**size)] = hidden(page, *selectors)
    page.set_viewport_size(PHONE)
    return {size: found for size, found in faults.items() if found}


def four_players(tmp_path, **options):
    """Late in a game, when the rows are long and misses are noted under them."""
    late_position(tmp_path, "davinci", "standard", 4, "guess", events=60, **options)


def end_the_game(server, losers):
    for seat in losers:
        assert server.client(code="SEEDED", token=TOKENS[seat]).command("resign", number=1) == "ok"


@pytest.mark.slow
def test_four_long_rows_stay_in_sight_and_in_place_when_the_pad_opens(tmp_path, serve, visit):
    four_players(tmp_path, people=1)
    player = sit_down(visit, serve(), size=PHONE)
    page = player.page
    assert hidden_on_any_phone(page, ".player") == {}
    assert hidden(page, ".own") == []
    before = [page.locator(part).bounding_box() for part in (".own", ".dock")]
    page.locator("[data-draft]").first.click()
    assert hidden(page, ".player", ".values button") == []
    assert [page.locator(part).bounding_box() for part in (".own", ".dock")] == before

    player.do("coach")
    player.do("hint")
    page.wait_for_selector(".hint")
    assert hidden_on_any_phone(page, ".player", CONTROLS, ".hint") == {}
    assert hidden(page, ".own") == []
    sizes = page.locator(".cover, .values button").evaluate_all(
        "all => all.flatMap(target => [target.offsetWidth, target.offsetHeight])"
    )
    assert min(sizes) >= 24, "the smallest target that WCAG allows"


def test_the_word_that_the_connection_is_lost_covers_no_tile(tmp_path, serve, visit):
    four_players(tmp_path, people=1)
    player = sit_down(visit, serve())
    player.context.set_offline(True)
    for size in PHONE, SIDEWAYS_PHONES[0]:
        player.page.set_viewport_size(size)
        assert hidden(player.page, ".player") == []
        toast, board = (player.page.locator(part).bounding_box() for part in (".toast.offline", ".board"))
        assert toast["y"] + toast["height"] <= board["y"] or toast["x"] >= board["x"] + board["width"]
    player.close()
    player.forgive("ERR_INTERNET_DISCONNECTED")


@pytest.mark.slow
def test_notices_do_not_hide_a_row(tmp_path, serve, visit):
    four_players(tmp_path, people=2)
    player = sit_down(visit, serve(), seat=1, size=PHONE)
    player.sees(".warning", "has left")
    assert hidden_on_any_phone(player.page, ".player", ".warning", ".prompt") == {}


@pytest.mark.slow
def test_the_card_is_in_sight_while_one_of_four_others_is_chosen_to_answer(tmp_path, serve, visit):
    names = ["Annabelle Lee", "Bartholomew Bell", "Christopher Cole", "Dominique Dumas", "Evangeline Eliot"]
    late_position(tmp_path, "code777", "quick", 5, "ask", events=12, names=names)
    page = sit_down(visit, serve(), size=PHONE).page
    assert hidden_on_any_phone(page, ".card", ".player", CONTROLS) == {}


@pytest.mark.slow
def test_sideways_the_notepad_and_the_log_do_not_cost_the_board_or_the_controls(tmp_path, serve, visit):
    late_position(tmp_path, "code777", "standard", 4, "call", events=14, people=1)
    player = sit_down(visit, serve(), size=SIDEWAYS_PHONES[0])
    page, needed = player.page, (".player", ".card", ".notepad .grid", CONTROLS)
    page.locator(".mark-none").last.click()
    assert hidden(page, *needed) == []
    page.locator(".clue").last.scroll_into_view_if_needed()
    expect(page.locator(".clue").last).to_be_in_viewport()
    assert hidden(page, *needed) == []
    player.audit()
    player.do("call")
    assert hidden_on_any_phone(page, *needed, sizes=(*SIDEWAYS_PHONES, PHONE)) == {}
    expect(page.locator(".mark-no")).to_have_count(1)


@pytest.mark.slow
def test_the_winners_tiles_are_in_sight_at_the_end(tmp_path, serve, visit):
    four_players(tmp_path)
    server = serve()
    page = sit_down(visit, server, size=PHONE).page
    end_the_game(server, losers=[1, 2, 3])
    page.wait_for_selector(".dock.over")
    assert hidden_on_any_phone(page, ".own.active", ".player", CONTROLS) == {}


@pytest.mark.slow
def test_the_last_row_of_a_replay_is_in_sight(tmp_path, serve, visit):
    four_players(tmp_path)
    server = serve()
    end_the_game(server, losers=[1, 2, 3])
    visitor = visit(f"{server.url}/t/SEEDED/replay/1", PHONE)
    visitor.do("last")
    assert hidden_on_any_phone(visitor.page, ".player", CONTROLS) == {}


def test_the_clock_stays_in_sight_while_earlier_answers_are_read(tmp_path, serve, visit):
    late_position(tmp_path, "code777", "standard", 4, "call", events=40, people=1, clock=600, absence="wait")
    page = sit_down(visit, serve(), size=PHONE).page
    for size in PHONE, SIDEWAYS_PHONES[0]:
        page.set_viewport_size(size)
        page.locator(".clue").last.evaluate("clue => clue.scrollIntoView()")
        assert [] in [hidden(page, clock) for clock in (".dock .clock", ".own .clock")]


@pytest.mark.parametrize(
    ("locale", "phrases"),
    [("ja-JP", ["友だちや", "遊べる", "推理ゲーム"]), ("zh-CN", ["游戏", "朋友", "一起"])],
)
def test_the_headline_breaks_only_between_words(serve, visit, locale, phrases):
    page = visit(serve().url, PHONE, locale=locale).page
    broken = page.locator(".home h1").evaluate(
        """(heading, phrases) => {
            const letters = [], texts = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
            while (texts.nextNode())
                for (let at = 0; at < texts.currentNode.length; at++) letters.push([texts.currentNode, at]);
            const top = (index) => {
                const [node, at] = letters[index], range = new Range();
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                return range.getBoundingClientRect().top;
            };
            const isBroken = (phrase) => {
                const start = heading.textContent.indexOf(phrase);
                return top(start) !== top(start + phrase.length - 1);
            };
            return [7, 8, 9, 10, 11, 12, 13, 14, 15].flatMap((width) => {
                heading.style.width = `${width}em`;
                return phrases.filter(isBroken);
            });
        }""",
        phrases,
    )
    assert broken == []


def test_the_turn_mark_is_in_the_players_language(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3")
    page = sit_down(visit, serve()).page
    for language, mark in [("ja", "1手"), ("zh", "1回"), ("ko", "1턴")]:
        page.select_option("#language", language)
        expect(page.locator(".own .turn")).to_have_text(mark)
