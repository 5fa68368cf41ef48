import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.tables import OPENING, davinci_table, sit_down
from tests.server.harness import seed_table
from tilesleuth import code777


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "words"), [("ja-JP", "すぐ遊ぶ"), ("zh-CN", "马上开始"), ("de-DE", "Play now")]
)
def test_language_follows_the_browser_until_one_is_chosen(serve, visit, locale, words):
    server = serve()
    visitor = visit(server.url, locale=locale)
    expect(visitor.page.locator("#davinci .primary")).to_have_text(words)
    for game in "davinci", "code777":
        visitor.page.goto(f"{server.url}/learn/{game}")
        visitor.page.wait_for_selector(".learn")
        visitor.audit()
    visitor.page.select_option("#language", "ko")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "ko")
    visitor.page.reload()
    expect(visitor.page.locator("h1")).to_contain_text("게임 방법")


@pytest.mark.slow
def test_play_now_is_one_tap_and_a_spectator_can_watch(serve, visit):
    player = visit(serve().url)
    player.page.tap("#code777 [data-do=play-now]")
    player.wait_for_move()
    assert player.page.locator(".racks .back").count() == 3
    watcher = visit(f"{player.page.url}?watch", DESKTOP)
    expect(watcher.page.locator(".racks .back")).to_have_count(12)
    assert watcher.page.locator("[data-move], .notepad").count() == 0
    watcher.audit()


@pytest.mark.slow
def test_the_notepad_survives_a_reload_and_starts_afresh_with_a_new_rack(tmp_path, serve, visit):
    game = code777.Game(5, seed=1)
    seed_table(tmp_path / "games.sqlite3", game, people=1)
    player = sit_down(visit, serve())
    page = player.page
    assert (page.locator(".notepad .grid button").count(), page.locator(".mark-seen").count()) == (28, 12)
    page.locator(".mark-none").first.tap()
    page.locator(".mark-none").first.tap()
    page.locator(".mark-no").first.tap()
    page.reload()
    expect(page.locator(".mark-no, .mark-yes")).to_have_count(2)
    player.audit()
    player.do("call")
    page.wait_for_selector(".keys")
    pad, dock = (page.locator(part).bounding_box() for part in (".notepad .grid", ".dock"))
    assert pad["y"] + pad["height"] <= dock["y"], "the keys of a call leave the notepad in sight"
    page.keyboard.press("Escape")
    page.wait_for_selector("[data-do=call]")
    player.move(call_rate=1)
    expect(page.locator(".mark-no, .mark-yes")).to_have_count(0)


def test_the_cards_read_as_in_the_library(serve, visit):
    page = visit(serve().url).page
    page.wait_for_selector(".home")
    asked = page.evaluate(
        "import(`/static/${document.documentElement.dataset.release}/js/games/code777/sentences.js`)"
        ".then(cards => Array.from({length: 25}, (_, index) => cards.question(index + 1, {})))"
    )
    assert asked == [code777.card(number, code777.Rules()).question for number in range(1, 26)]


def test_a_row_of_13_tiles_fits_a_small_phone(tmp_path, serve, visit):
    rows = f"P1 holds {' '.join(f'B{n}' for n in range(12))}; P2 holds {' '.join(f'W{n}' for n in range(12))}"
    davinci_table(tmp_path, f"{rows}; P1 draws B-")
    player = sit_down(visit, serve())
    assert player.page.locator(".gap").count() == 13
    player.audit()
    player.page.tap("[data-move='place 13']")
    expect(player.page.locator(".own .slot")).to_have_count(13)
    player.audit()


@pytest.mark.slow
def test_a_turn_by_keyboard_alone_is_announced_and_keeps_the_focus(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4")
    server = serve()
    page = sit_down(visit, server, size=DESKTOP).page

    def tab_to(selector):
        for _ in range(40):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"{selector} cannot be reached")

    tab_to("[data-move='place 3']")
    page.keyboard.press("Enter")
    expect(page.locator("[data-draft='guess P2 1']")).to_be_focused()
    tab_to("[data-draft='guess P2 2']")
    sit_down(visit, server, seat=1)  # which sends an update
    expect(page.locator(".tag.away")).to_have_count(0)
    expect(page.locator("[data-draft='guess P2 2']")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".values button").first).to_be_focused()
    tab_to("[data-move='guess P2 2 2']")
    page.keyboard.press("Enter")
    expect(page.locator("#announcement")).to_contain_text("tile 2: a hit! Tap another tile, or stop.")


def test_names_stay_text_and_namesakes_stay_distinct(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING, names=["<img src=x>{who}"] * 2)
    page = sit_down(visit, serve()).page
    names = [
        name.replace("\u2068", "").replace("\u2069", "") for name in page.locator(".name").all_inner_texts()
    ]
    assert names == ["<img src=x>{who} #2", "<img src=x>{who} #1"]
    assert page.locator("main img").count() == 0


@pytest.mark.slow
def test_two_tabs_of_one_seat_work_together(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING)
    player = sit_down(visit, serve())
    other = player.new_tab()
    other.goto(player.page.url)
    player.page.click("[data-move='draw B']")
    other.locator(".gap button").first.click()
    expect(player.page.locator(".own .slot")).to_have_count(5)


@pytest.mark.slow
def test_a_half_open_socket_is_noticed_and_the_move_is_sent_again(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING)
    player = sit_down(visit, serve())
    player.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function () {
                WebSocket.prototype.send = send;
                Object.assign(this, {send() {}, onmessage: null, onclose: null});
            };
        }"""
    )
    player.page.click("[data-move='draw W']")
    expect(player.page.locator(".gap").first).to_be_attached()
    expect(player.page.locator(".hand .dv.white")).to_have_count(1)


@pytest.mark.slow
def test_the_table_is_warned_of_a_player_who_left_and_a_bot_stands_in(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING)
    server = serve()
    stayer = sit_down(visit, server, seat=1)
    expect(stayer.page.locator(".warning")).to_contain_text("has left")
    stayer.audit()
    server.end_warnings()
    stayer.wait_for_move()
    expect(stayer.page.locator(".log")).to_contain_text("drew")
    sit_down(visit, server, seat=0)
    expect(stayer.page.locator(".warning")).to_have_count(0)


def test_a_wrong_code_says_so(serve, visit):
    page = visit(serve().url).page
    page.fill("#code", "abc 234")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("There is no table with that code.")
    expect(page).to_have_title("There is no table with that code. · tilesleuth")


def test_a_bot_and_the_coach_say_when_they_are_getting_ready(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit; P1 stops", people=1)
    server = serve(pace=1000)
    server.services.warming.is_ready = lambda *_: False
    player = sit_down(visit, server)
    player.sees(".warning", "Easy bot is getting ready.")
    player.page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    player.do("coach")
    player.sees(".coach-delay", "The coach is getting ready.")
