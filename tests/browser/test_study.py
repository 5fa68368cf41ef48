"""The coach, the review, the companion and the puzzles, by clicking."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE
from tests.browser.tables import OPENING, davinci_table, sit_down
from tests.helpers import cases
from tests.server.harness import seed_table
from tests.study.taps import taps_for
from tilesleuth import code777, load_record, read_record
from tilesleuth.games import GAMES
from tilesleuth.study.puzzles import make_puzzle

both_games = pytest.mark.parametrize(
    ("game", "size"), [("davinci", PHONE), ("code777", DESKTOP)], ids=["davinci", "code777"]
)


def shortest_case(game):
    records = [read_record(case["record"]) for case in cases("whole_games")]
    return min((record for record in records if record.game == game), key=lambda record: len(record.events))


@pytest.mark.slow
def test_the_davinci_coach(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3", people=1)
    player = sit_down(visit, serve())
    page = player.page
    assert page.locator(".odds").count() == 0
    player.do("coach")
    expect(page.locator(".likeliest")).to_have_count(4)
    page.locator(".odds").get_by_role("button", name="1: 0%", exact=True).first.click()
    expect(page.locator(".reason").first).to_contain_text("you hold it")
    player.do("hint")
    expect(page.locator(".hint")).to_contain_text("%")
    player.audit()
    page.click("[data-draft='guess P2 1']")
    page.click("[data-move='guess P2 1 7']")
    expect(page.locator("#prompt")).to_contain_text("That cannot be right: you hold it.")
    player.do("anyway")
    expect(page.locator(".log")).to_contain_text("a miss")


@pytest.mark.slow
def test_the_code777_coach(tmp_path, serve, visit):
    game = code777.Game(4, seed=1)
    seed_table(tmp_path / "games.sqlite3", game, people=1)
    player = sit_down(visit, serve(), size=DESKTOP)
    player.do("coach")
    odds = code777.odds(game.view(0))
    expect(player.page.locator(".odds")).to_contain_text(f"{len(odds.codes)} possible")
    expect(player.page.locator(".notepad .chance")).to_have_count(len(odds.tiles()))
    player.audit()
    player.do("call")
    for number in next(code for code in code777.CODES if code not in odds.codes):
        player.page.keyboard.press(str(number))
    player.do("confirm")
    expect(player.page.locator("#prompt")).to_contain_text("That cannot be right")


@pytest.mark.slow
@both_games
def test_the_review_of_an_uploaded_record(tmp_path, serve, visit, game, size):
    (file := tmp_path / "game.tiles").write_text(str(shortest_case(game)), encoding="utf-16")
    visitor = visit(serve().url, size)
    page = visitor.page
    page.click("a[href='/review']")
    page.set_input_files("[type=file]", file)
    page.locator(".moments button").last.click()
    expect(page.locator(".prompt")).to_have_text(page.locator(".moments button").last.text_content())
    visitor.audit()
    at = page.input_value(".chart input")
    page.click(".chart svg", position={"x": 3, "y": 3})
    expect(page.locator(".chart input")).not_to_have_value(at)
    page.select_option("[name=viewer]", "P2")
    expect(page.locator(".own .badge")).to_have_text("2")


@pytest.mark.slow
@both_games
def test_a_whole_game_entered_through_the_companion(tmp_path, serve, visit, game, size):
    full = shortest_case(game)
    views, visitor = list(full.views(0)), visit(f"{serve().url}/companion", size)
    page = visitor.page
    for group, text in [(0, GAMES[game].title), (1, str(full.players))]:
        page.locator(".segments").nth(group).get_by_role("button", name=text).click()
    page.locator(".segments").nth(2).locator("button").nth(full.first).click()
    page.click(".options summary")
    for name, value in full.rules.options().items():
        page.select_option(f"[name={name}]", value)
    visitor.audit()
    visitor.do("start")

    def entered():
        return int(page.get_attribute(".dock[aria-busy=false]", "data-events"))

    for count, view in enumerate(views):
        for tap in taps_for(view.events[-1], views[max(0, count - 1)]):
            if entered() == count:
                with page.expect_response("**/companion"):
                    page.click(f"[data-tap='{tap}']")
        page.wait_for_selector(f".dock[aria-busy=false]:not([data-events='{count}'])")
        if count == len(views) // 2:
            with page.expect_response("**/api/study/companion") as reply:
                page.reload()
            assert reply.value.json()["odds"] == GAMES[game].odds_json(views[entered() - 1], True)
            page.wait_for_selector(".odds")
            visitor.audit()
    with page.expect_download() as download:
        visitor.do("export")
    assert load_record(download.value.path()).view() == views[-1]

    visitor.do("notes")
    visitor.do("as-text")
    line = page.get_by_label("Line 12", exact=True)
    line.fill(page.get_by_label("Line 6", exact=True).input_value())
    line.press("Enter")
    expect(page.locator(".dock .warning")).to_contain_text("Line 12: ")
    assert page.locator(".notes-list li").count() == 5 + len(views)
    visitor.do("undo")
    page.wait_for_selector(f".dock[data-events='{len(views)}']")


@pytest.mark.slow
@both_games
def test_a_puzzle_from_its_link(serve, visit, game, size):
    server, answer = serve(), make_puzzle(game, "medium", 7).answer().split()
    visitor = visit(f"{server.url}/puzzle/{game}/medium/7", size)
    page = visitor.page
    for _ in range(2):
        visitor.do("hint")
    expect(page.locator(".solution li")).to_have_count(2)
    visitor.audit()
    for value in answer:
        page.click(f".values [data-move$=' {value}']" if game == "davinci" else f"[data-part='{value}']")
    if game == "code777":
        visitor.do("confirm")
    page.reload()  # what was entered is kept
    expect(page.locator("#prompt")).to_contain_text("Solved!")
    page.click(".brand")
    page.click(f"a[href='/puzzle/{game}/daily']")
    expect(page.locator("h2").first).to_contain_text("Daily puzzle")
    visitor.do("solution")
    expect(page.locator(".solution li").last).to_contain_text("So ")


def test_a_fault_is_told_in_the_players_language(serve, visit):
    visitor = visit(serve().url + "/review", locale="ko")
    head = "game: davinci\nnames: <b>{tile}, 지은\n"
    for notes, words in [
        (
            head + "P1 holds B1 B9\nP2 holds W2\nP1 resigns B1 B7",
            r"5번째 줄: .<b>\{tile\}. 님의 2번째 .* 검은색 9 타일입니다",
        ),
        (head + "rules: tie=" + "x" * 60, "3번째 줄: ‘같은 숫자일 때’"),
        ("game: code777\nplayers: 2\nR1 gets gold1", "쓸 수 있는 말: 초록, 노랑"),
        ("game: code777\nplayers: 3\naborted", r"R4\(공용 받침대 A\)"),
    ]:
        visitor.page.set_input_files(
            "[type=file]", {"name": "notes", "mimeType": "text/plain", "buffer": notes.encode()}
        )
        expect(visitor.page.locator(".warning")).to_contain_text(re.compile(words))
        assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    visitor.forgive("422")


def test_a_file_that_is_no_record_is_named_and_replaces_no_notes(serve, visit):
    notes = "game: davinci\nplayers: 2\nseat: P1\nnames: 동쪽, 서쪽\n"
    notes += "P1 holds B1 W3\nP2 holds B? W?\nP2 tile 1 is not 3 4\n"
    page = visit(serve().url + "/companion").page

    def choose(data):
        page.set_input_files("[type=file]", {"name": "notes.tiles", "mimeType": "text/plain", "buffer": data})

    choose(notes.encode())
    expect(page.locator(".recent")).to_contain_text("서쪽")
    for data, message in [
        (notes.encode("cp949"), "UTF-8"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200_000), "picture"),
        (notes.encode() + b"#" * 200_000, "too long"),
    ]:
        choose(data)
        expect(page.locator(".toast")).to_contain_text(message)
        expect(page.locator(".toast")).to_be_in_viewport()
        expect(page.locator(".recent")).to_contain_text("서쪽")


def test_a_page_that_is_left_withdraws_its_request_so_that_the_server_drops_the_work(serve, visit):
    visitor = visit(f"{serve().url}/companion")
    page, route = visitor.page, "**/api/study/*"
    record = {"name": "a.tiles", "mimeType": "text/plain", "buffer": str(shortest_case("davinci")).encode()}

    def leave_during(ask):
        page.route(route, lambda request: None)
        with page.expect_request(route) as asked:
            ask()
        with page.expect_event("requestfailed", lambda request: request == asked.value):
            page.click(".brand")

    visitor.do("start")
    page.wait_for_selector("[data-tap]")
    leave_during(lambda: visitor.click_any("[data-tap='dv:B1']"))
    page.click("a[href='/review']")
    leave_during(lambda: page.set_input_files("[type=file]", record))
