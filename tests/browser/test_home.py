"""The home page: "Play now" and its choice, "Your games", and the field for a code."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE
from tests.browser.tables import OPENING, davinci_table
from tests.server.harness import TOKENS, sql

HOLD_ANSWERS = """route => {
    const real = (window.realFetch ??= fetch);
    window.held = [];
    window.fetch = (url, request) => {
        const answer = real(url, request);
        if (url !== route) return answer;
        return answer.then((response) => new Promise((deliver, fail) => {
            held.push({ deliver: () => deliver(response), fail });
            request.signal?.addEventListener("abort", fail);
        }));
    };
}"""


def store(visitor, **values):
    """Put values into the browser's storage, and load the page again."""
    for key, value in values.items():
        visitor.page.evaluate(
            "entry => localStorage.setItem(...entry)", [f"tilesleuth.{key}", json.dumps(value)]
        )
    visitor.page.reload()


def start(visitor, server, button):
    """The rules and the bots of the table that a button makes. Back then leads to the home page."""
    visitor.pause()
    visitor.page.click(button)
    visitor.page.wait_for_selector(".table, .lobby")
    state = server.get(code=visitor.page.url.rpartition("/")[2])
    visitor.page.go_back()
    return state["rules"], [seat["bot"] for seat in state["seats"][1:]]


@pytest.mark.slow
def test_play_now_remembers_a_choice_for_each_game(serve, visit):
    server = serve(pace=1000)
    player = visit(server.url, PHONE)
    store(player, level="medium")
    player.sees("#davinci .present-choice", "Medium bot · 2 playersRules: Standard")
    player.page.click("#davinci [data-do=choose]")
    player.sees("dialog", "CodaThe drawn tile is placed after guessing")
    for name in "Tricky", "3", "Coda":
        player.pause()
        player.page.locator("dialog").get_by_role("button", name=name).click()
    player.audit()
    assert start(player, server, "[data-do=play-chosen]") == ("coda", ["tricky"] * 2)
    player.page.reload()
    player.sees("#davinci .present-choice", "Tricky bot · 3 playersRules: Coda")
    assert start(player, server, "#davinci [data-do=play-now]") == ("coda", ["tricky"] * 2)
    assert start(player, server, "#davinci [data-do=with-friends]") == ("coda", [])
    assert start(player, server, "#code777 [data-do=play-now]") == ("standard", ["medium"] * 3)


@pytest.mark.slow
def test_the_rules_follow_the_language_until_chosen_and_damage_does_no_harm(serve, visit):
    server = serve(pace=1000)
    player = visit(server.url, locale="ko-KR")
    player.sees("#davinci .present-choice", "한국판")
    player.sees("#code777 .present-choice", "기본")
    for damaged in {"level": ["hard"], "players": 5, "rules": "quick"}, "text", [1]:
        store(player, level="master", name=7, new_table=3, **{"choice.davinci": damaged})
        assert start(player, server, "#davinci [data-do=play-now]") == ("korean", ["easy"])
    player.page.click("#davinci [data-do=choose]")
    player.pause()
    player.page.get_by_role("button", name="중급").last.click()
    player.do("close")
    player.page.select_option("#language", "ja")
    player.sees("#davinci .present-choice", "アルゴ")
    assert start(player, server, "#davinci [data-do=play-now]") == ("algo", ["medium"])
    store(player, **{"choice.davinci": {"rules": "standard"}})
    player.sees("#davinci .present-choice", "標準")


def test_more_taps_a_lost_answer_and_going_back_make_one_table(tmp_path, serve, visit):
    server = serve(pace=1000)
    player = visit(server.url)
    page, play = player.page, "#davinci [data-do=play-now]"
    page.click("#davinci a[href='/learn/davinci']")
    page.evaluate(HOLD_ANSWERS, "/api/tables")
    for action in "play-now", "play-now", "with-friends":
        player.do(action)
    page.wait_for_function("() => held.length")
    page.evaluate("held.pop().fail()")
    player.sees(".toast", "The server cannot be reached.")
    player.do("play-now")
    page.wait_for_function("() => held.length")
    page.go_back()
    page.wait_for_selector(".home")
    page.evaluate("held.pop().deliver(); window.fetch = realFetch; 0")
    assert start(player, server, play) == ("standard", ["easy"])
    assert len(sql(str(tmp_path / "games.sqlite3"), "SELECT 1 FROM tables")) == 1
    start(player, server, play)
    assert len(sql(str(tmp_path / "games.sqlite3"), "SELECT 1 FROM tables")) == 2


def test_games_that_wait_for_me_are_in_the_first_screen(tmp_path, serve, visit):
    seats = [{"code": "FRIEND", "token": TOKENS[0], "key": 0}]
    davinci_table(tmp_path, OPENING, code="FRIEND", names=["Ann", "B" * 24])
    for code in "BOTS22", "BOTS33", "BOTS44":
        davinci_table(tmp_path, OPENING, code=code, people=1)
        seats.insert(0, seats[0] | {"code": code})
    server = serve()
    player = visit(server.url, PHONE)
    page = player.page
    for game in "davinci", "code777":
        expect(page.locator(f".first-game[href='/guide/{game}']")).to_be_in_viewport(ratio=1)
    store(player, **{"guided.davinci": True})
    expect(page.locator(".first-game")).to_have_attribute("href", "/guide/code777")

    store(player, seats=[server.create(), server.create(), *seats])
    lines = page.locator(".your-games a")
    expect(lines.locator(".pill")).to_have_text(["Your move"] * 3)
    expect(lines.first).to_have_attribute("href", "/t/FRIEND")
    for part in lines.first, lines.last, page.locator("#davinci [data-do=play-now]"):
        box = part.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= PHONE["height"]
    player.lacks(".first-game")
    player.audit()
    player.do("all-games")
    expect(lines.locator(".pill")).to_have_text(["Your move"] * 4 + ["Not started"] * 2)


def test_your_games_says_only_what_it_knows(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING)
    server = serve()
    player = visit(f"{server.url}/learn/davinci")
    store(player, seats=[{"code": "SEEDED", "token": TOKENS[0], "key": 0}])
    page, panel = player.page, player.page.locator(".your-games")

    def answer(how):
        page.wait_for_function("() => held.length")
        page.evaluate(f"held.splice(0).forEach((one) => one.{how}())")

    def come_back():
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    page.evaluate(HOLD_ANSWERS, "/api/summaries")
    page.click(".brand")
    expect(panel).to_have_text("Your gamesChecking your games…")
    answer("fail")
    expect(panel).to_have_text("Your gamesThe server cannot be reached.")
    page.wait_for_selector("#davinci .present-choice .unseen", state="attached")
    button_before = page.locator("#davinci [data-do=play-now]").bounding_box()
    come_back()
    answer("deliver")
    player.sees(".your-games .pill", "Your move")
    assert page.locator("#davinci [data-do=play-now]").bounding_box() == button_before

    assert server.client(token=TOKENS[1]).command("resign") == "ok"
    come_back()
    player.lacks(".your-games .pill")
    answer("fail")
    player.sees(".your-games", "The server cannot be reached.")
    assert (panel.locator("a").count(), panel.locator(".pill").count()) == (1, 0)
    come_back()
    answer("deliver")
    player.sees(".your-games .pill", "Won")


DESTINATIONS = {
    " abc-234 ": "/t/ABC234",
    "ＡＢＣ　２３４": "/t/ABC234",
    "참가 코드는 abc234야, thanks": "/t/ABC234",
    "Thanks! The code is QWERTY.": "/t/QWERTY",
    "https://tiles.example/t/ABC234?watch": "/t/ABC234?watch",
    "[민수] 같이 봐요 http://192.168.0.2:8000/t/ABC234?watch에서": "/t/ABC234?watch",
    "Coming (tiles.example/t/abc234)?": "/t/ABC234",
    "ｈｔｔｐｓ：／／ｘ．ｊｐ／ｔ／ＡＢＣ２３４？ｗａｔｃｈ。": "/t/ABC234?watch",
    "See https://tiles.example/t/ABC234/replay/12?seat=P2&step=7.": "/t/ABC234/replay/12?seat=P2&step=7",
    "https://tiles.example/t/ABC\u200b234/review/1/": "/t/ABC234/review/1",
    "https://tiles.example/t/ABC234#seat=1.aB_c-9. Quick!": "/t/ABC234#seat=1.aB_c-9",
    "https://chat.example/out?to=https%3A%2F%2Ftiles.example%2Ft%2FABC234%3Fwatch": "/t/ABC234?watch",
    "https://tiles.example/puzzle/davinci/hard/234567": "/puzzle/davinci/hard/234567",
    "labc23": "/c/LABC23",
    "대회: https://tiles.example/c/LABC23#entry=3.aB_c-9!": "/c/LABC23#entry=3.aB_c-9",
    "k7qf-29xm": "/link#K7QF-29XM",
    "https://tiles.example/link?table=ABC234#K7QF-29XM.": "/link?table=ABC234#K7QF-29XM",
    "https://tiles.example/p/abcdefgh2345": "/p/abcdefgh2345",
    "": None,
    "ABC23": None,
    "ABC2345": None,
    "many thanks, 친구": None,
    "https://tiles.example/t/ABC23": None,
    "https://other.example/ABC234": None,
}


def test_any_of_our_links_serves_as_a_code(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING)
    server = serve()
    visitor = visit(server.url)
    page = visitor.page
    page.fill("#code", "see you at eight")
    page.keyboard.press("Enter")
    visitor.sees(".join [role=alert]", "That holds no table code.")
    expect(page.locator("#code")).to_have_value("see you at eight")
    found = page.evaluate(
        "texts => import('/static/js/pages/home/destination.js').then((it) => texts.map(it.destinationOf))",
        list(DESTINATIONS),
    )
    assert dict(zip(DESTINATIONS, found, strict=True)) == DESTINATIONS
    page.fill("#code", "SEEDEF")
    visitor.pause()
    page.keyboard.press("Enter")
    visitor.sees("h1", "There is no table with that code.")
    page.go_back()
    expect(page.locator("#code")).to_have_value("SEEDEF")
    page.fill("#code", "Watch us: https://tiles.example/t/SEEDED?watch!")
    visitor.pause()
    page.keyboard.press("Enter")
    page.wait_for_selector(".table")
    assert page.url == f"{server.url}/t/SEEDED?watch"
