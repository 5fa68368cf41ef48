"""Several people on one device."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE, SIDEWAYS
from tests.browser.sight import hidden
from tests.browser.tables import OPENING
from tests.helpers import text
from tests.server.harness import TOKENS, seed_table
from tilesleuth import read_record

NAMES = ["Ann", "Bo", "Cy", "Di"]
RACKS = (
    "R1 gets green1 yellow2 black3; R2 gets blue7 blue7 yellow7; R3 gets brown4 brown4 brown4; "
    "R4 gets red5 pink6 pink7"
)
FIRST_TOKEN = "JSON.parse(localStorage['tilesleuth.seats'])[0].token"
READY = "[data-do=show-view]:enabled"


def seed(tmp_path, game, lines, players=2, rules="standard", code="SEEDED"):
    game = read_record(text(game, lines, players, rules)).resume()
    seed_table(tmp_path / "games.sqlite3", game, names=NAMES, code=code, absence="wait", shared=True)


def open_table(device, server, players=2, code="SEEDED"):
    seats = [{"key": key, "token": TOKENS[key]} for key in range(players)]
    held = json.dumps([{"code": code, **seats[0], "shared": seats}])
    device.page.evaluate("held => localStorage.setItem('tilesleuth.seats', held)", held)
    device.page.goto(f"{server.url}/t/{code}")


def is_covered(page, name):
    """Wait for the hand-over screen that offers someone's view, and see that nothing of a game is there."""
    expect(page.locator(READY)).to_contain_text(name)
    expect(page.locator(".table, .tile, .dock, #announcement, dialog")).to_have_count(0)


def take(device, name):
    is_covered(device.page, name)
    device.do("show-view")
    device.sees(".own .name", name)


def hand_to(device, seat):
    """Hide the view, and give the device to someone of one's own choice."""
    device.do("hide")
    device.page.click(f"[data-seat='{seat}']")
    take(device, NAMES[seat])


def play(device, move):
    version = device.page.get_attribute(".table", "data-version")
    device.page.locator(f"[data-move='{move}']").click()
    device.page.wait_for_selector(f".table:not([data-version='{version}']) .dock[aria-busy=false]")


def whole_page(device, name):
    is_covered(device.page, name)
    expect(device.page).to_have_title(re.compile("^(Da Vinci Code|Code 777) · "))
    # The root's attributes say only where the last tap was.
    return device.page.evaluate("document.head.outerHTML + document.body.outerHTML")


def choose(device, setting, label):
    device.page.get_by_role("group", name=setting, exact=True).get_by_role(
        "button", name=label, exact=True
    ).click()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [("davinci", {"numbers": "0-5"}), ("code777", {"target": "1"})],
    ids=["davinci", "code777"],
)
def test_a_whole_game_from_the_set_up_to_a_rematch(serve, visit, game, options):
    server = serve()
    device = visit(f"{server.url}/pass/{game}")
    page = device.page
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_label("Name of player 2").fill("Bo")
    choose(device, "Bots", "1")
    page.click(".options summary")
    for name, value in options.items():
        page.select_option(f"[name={name}]", value)
    page.reload()
    expect(page.get_by_label("Name of player 2")).to_have_value("Bo")
    device.audit()
    device.do("start")

    page.wait_for_selector(READY)
    device.audit()
    code = page.url.rpartition("/")[2]
    assert options.items() <= server.get(code=code)["options"].items()
    while True:
        page.wait_for_selector(f"{READY}, [data-do=pass-on], .dock.yours[aria-busy=false], .dock.over")
        server.settle(code)
        state = server.get(code=code)
        if state["status"] == "over":
            break
        page.wait_for_selector(f"{READY}, .table[data-version='{state['version']}']")
        awaited = [NAMES[seat] for seat in state["position"]["waiting"]]
        if page.locator(READY).count():
            take(device, next(name for name in awaited if name in page.inner_text(READY)))
        elif not device.is_to_move:
            device.lacks(".tag.away")
            device.do("pass-on")
        elif game == "davinci":
            device.move()
        elif awaited == ["Bo"]:  # He has Ann's view of his rack from the server, so that the game is short.
            headers = {"Authorization": f"Bearer {page.evaluate(FIRST_TOKEN)}"}
            racks = server.http.get(f"/api/tables/{code}", headers=headers).json()["position"]["racks"]
            device.enter_call(" ".join(["call", *(tile[-1] for tile in racks[1])]))
            page.wait_for_selector(".dock.over")
        else:
            play(device, "pass")

    winner = [*NAMES[:2], "Easy bot"][state["outcome"]["winner"]]
    device.sees(".prompt", f"{winner} won!")
    assert [player["assisted"] for player in state["result"]["players"]] == [False] * 3
    device.audit()
    page.click("a[href*=replay]")
    device.do("next")
    page.go_back()
    device.do("rematch")
    page.wait_for_selector(READY)
    page.click(".brand")
    device.sees(".your-games li", "Ann, Bo, Easy bot")


def test_twin_games_of_da_vinci_code_have_the_same_hand_over_screens(serve, visit, tmp_path):
    twins = {
        "NUMBER": f"{OPENING}; P1 draws W4",
        "JOKERS": "P1 holds B1 W2 B8 W9; P2 holds B3 W5 B6 W7; P1 draws W-",
    }
    for code, lines in twins.items():
        seed(tmp_path, "davinci", lines, code=code)
    server = serve()
    device, screens = visit(server.url), []
    for code in twins:
        open_table(device, server, code=code)
        first = whole_page(device, "Ann")
        take(device, "Ann")
        play(device, "place 3")
        device.page.click("[data-draft='guess P2 1']")
        play(device, "guess P2 1 9")
        device.sees(".news", "You guessed “9” for Bo’s tile 1: a miss.")
        play(device, "reveal 1")
        device.sees(".news", "You revealed")
        device.do("pass-on")
        screens.append([first, whole_page(device, "Bo")])
        take(device, "Bo")
        device.sees(".news", "Ann guessed “9” for your tile 1: a miss.")
        device.sees(".news", "Ann revealed")
    assert screens[0] == screens[1]


def test_twin_games_of_code_777_have_the_same_hand_over_screens_after_a_call_and_a_pass(
    serve, visit, tmp_path
):
    others = (
        "R1 gets brown4 brown4 brown4; R2 gets blue7 blue7 yellow7; R3 gets green1 yellow2 black3; "
        "R4 gets red5 pink6 pink7"
    )
    for code, racks in {"PASSES": RACKS, "CALLED": others}.items():
        seed(tmp_path, "code777", f"{racks}; P2 answers Q1 1", players=3, code=code)
    server = serve()
    device, screens = visit(server.url), []
    for code in ["PASSES", "CALLED"]:
        open_table(device, server, players=3, code=code)
        take(device, "Ann")
        device.enter_call("call 4 4 4") if code == "CALLED" else play(device, "pass")
        device.do("pass-on")
        screens.append(whole_page(device, "Bo"))
    assert screens[0] == screens[1]

    take(device, "Bo")
    play(device, "pass")
    device.do("pass-on")
    take(device, "Cy")
    play(device, "pass")
    device.sees(".news", "Last card: Ann called 4 4 4: right!")
    play(device, "pass")  # Cy has the device, and so is the first to decide on the next card.
    device.do("pass-on")
    take(device, "Ann")
    device.sees(".news", "You called 4 4 4: right!")


@pytest.mark.slow
def test_every_way_back_to_the_table_lands_on_the_hand_over_screen(serve, visit, tmp_path):
    seed(tmp_path, "davinci", f"{OPENING}; P1 draws W4")
    server = serve()
    device = visit(server.url)
    page = device.page
    open_table(device, server)
    take(device, "Ann")
    second = device.new_tab()
    second.goto(page.url)
    is_covered(second, "Ann")
    second.close()

    page.reload()
    take(device, "Ann")
    page.click(".brand")
    page.go_back()
    take(device, "Ann")
    device.do("menu")
    page.evaluate(
        """() => {
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
            delete document.hidden;
        }"""
    )
    take(device, "Ann")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    is_covered(page, "Ann")


@pytest.mark.slow
def test_the_news_covers_no_row_and_hiding_and_showing_a_view_are_not_on_one_spot(serve, visit, tmp_path):
    lines = (
        "P1 holds B1 W3 B7; P2 holds B0 W2 B5; P3 holds W0 B4 W9; P4 holds B2 W6 B10; "
        "P1 draws W4; P1 places 3; P1 guesses P2 1 5 miss; P1 reveals 1 B1; "
        "P2 draws W11; P2 places 4; P2 guesses P3 1 0 hit; P2 guesses P3 2 6 miss; P2 reveals 1 B0; "
        "P3 draws B11; P3 places 4; P3 guesses P1 2 8 miss; P3 reveals 2 B4"
    )
    seed(tmp_path, "davinci", lines, players=4)
    server = serve()
    device = visit(server.url)
    page = device.page
    for size in [PHONE, SIDEWAYS, DESKTOP]:
        page.set_viewport_size(size)
        page.evaluate("localStorage.clear()")
        open_table(device, server, players=4)
        show = page.wait_for_selector(READY).bounding_box()
        take(device, "Di")
        device.do("coach")
        expect(page.locator(".news li:not(.since)")).to_have_count(7)
        assert hidden(page, ".row", "[data-move]", ".dock-foot button") == []
        hiding = [page.locator("[data-do=hide]").bounding_box()]
        hand_to(device, 0)
        hiding.append(page.locator("[data-do=pass-on]").bounding_box())
        for hide in hiding:
            assert hide["y"] > show["y"] + show["height"] or hide["x"] > show["x"] + show["width"], size


def test_what_is_told_of_the_past_is_true_for_whoever_looks_now(serve, visit, tmp_path):
    lines = (
        "P1 holds B1 W3 B7 W10; P2 holds B2 W2 B5 W11; P3 holds W0 B4 W9 B11; "
        "P1 draws W4; P1 places 3; P1 guesses P2 3 6 miss; P1 reveals 1 B1; "
        "P2 draws B0; P2 places 1; P2 guesses P1 2 5 miss; P2 reveals 1 B0"
    )
    seed(tmp_path, "davinci", lines, players=3)
    server = serve()
    device = visit(server.url)
    open_table(device, server, players=3)
    take(device, "Cy")
    device.sees(
        ".news", "Ann guessed “6” for Bo’s tile 4: a miss."
    )  # Bo has since placed a tile to its left.
    device.sees(".news", "Bo guessed “5” for Ann’s tile 2: a miss.")

    for token in TOKENS[1:3]:
        assert server.client(token=token).command("resign", number=1) == "ok"
    device.do("rematch")
    device.page.click("[data-seat='1']")
    take(device, "Bo")
    device.sees(".earlier-games", "Ann won!")


@pytest.mark.slow
def test_each_seat_keeps_its_own_notes_and_can_give_up_out_of_turn(serve, visit, tmp_path):
    seed(tmp_path, "code777", f"{RACKS}; P2 answers Q1 1", players=3)
    server = serve()
    device = visit(server.url)
    page = device.page
    open_table(device, server, players=3)
    take(device, "Ann")
    page.locator(".notepad [data-tile=green6]").first.click()
    device.do("coach")
    page.wait_for_selector(".notepad .chance")
    device.do("call")
    page.click("[data-part='6']")

    hand_to(device, 1)
    device.lacks(".notepad .mark-no, .notepad .chance, .call-line, [data-do=coach][aria-checked=true]")
    device.do("coach")
    # The coach answers for Bo, who can see that the only green 1 is Ann's.
    expect(page.locator(".notepad [data-tile=blue7] .chance")).to_have_count(1)
    device.lacks(".notepad [data-tile=green1] .chance")
    play(device, "pass")
    hand_to(device, 0)
    expect(page.locator(".notepad .mark-no")).to_have_count(1)
    expect(page.locator(".call-line button").first).to_have_text("6")
    device.keys("1", "2")
    device.do("confirm")
    page.wait_for_selector("[data-do=pass-on]")

    hand_to(device, 1)
    for action in ["menu", "resign", "confirm-resign"]:
        device.do(action)
    device.sees(".warning", "You have resigned.")
    for action in ["menu", "abort", "confirm-abort"]:
        device.do(action)
    device.sees(".dock.over .warning", "The game ended before Ann’s call of 1 2 6 could count.")
    state = server.get()
    assert (state["outcome"]["reason"], state["position"]["resigned"]) == ("aborted", [False, True, False])


def test_starting_again_after_a_lost_answer_makes_no_second_table(serve, visit):
    server = serve()
    device = visit(f"{server.url}/pass/davinci")
    made = []

    def lose_the_answer(route):
        made.append(route.fetch().json()["code"])
        route.abort()

    device.page.route("**/api/shared-tables", lose_the_answer, times=1)
    device.do("start")
    device.sees("[role=alert]", "The server cannot be reached.")
    device.forgive("ERR_FAILED")
    device.page.reload()
    device.do("start")
    is_covered(device.page, "Player")
    assert device.page.url.endswith(f"/t/{made[0]}")


@pytest.mark.slow
def test_a_view_that_cannot_be_fetched_is_not_offered_until_the_server_is_back(server_process, visit):
    device = visit(f"{server_process.url}/pass/code777")
    device.do("start")
    take(device, "Player 1")
    play(device, "pass")
    server_process.kill()
    device.do("pass-on")
    device.sees(".hand-over [role=status]", "Offline. Reconnecting…")
    expect(device.page.locator("[data-do=show-view]")).to_be_disabled()
    server_process.start()
    take(device, "Player 2")
    device.forgive("ERR_CONNECTION_")


def test_a_move_made_offline_is_played_although_the_device_has_been_handed_on(serve, visit, tmp_path):
    seed(tmp_path, "code777", f"{RACKS}; P2 answers Q1 1", players=3)
    server = serve()
    device = visit(server.url)
    open_table(device, server, players=3)
    take(device, "Ann")
    device.context.set_offline(True)
    device.page.wait_for_selector(".toast.offline")
    device.page.click("[data-move=pass]")
    device.do("hide")
    device.page.click("[data-seat='2']")
    device.sees(".hand-over [role=status]", "Offline")
    device.context.set_offline(False)
    take(device, "Cy")
    assert sorted(server.get()["position"]["waiting"]) == [1, 2]
    device.forgive("ERR_INTERNET_DISCONNECTED")
