"""A club night: the organiser's, the players' and the projector's pages."""

import os
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.test_players import player_of
from tests.server.clubs import Club, count_from_records
from tilesleuth.server.settings import REQUEST_BURST, Settings

PROJECTOR = {"width": 1920, "height": 1080}
NAMES = ["김민수", "=Bo", "さくら", "Di", "小明", "Flo", "Gus"]

CUT_OFF = """() => [...document.querySelectorAll(".projector :is(h1, h2, p, li, img, .board)")].filter((part) => {
    const box = part.getBoundingClientRect();
    const frame = part.closest(".live-table, .ranking, .winners, .projector").getBoundingClientRect();
    const spare = [box.left - frame.left, box.top - frame.top, frame.right - box.right, frame.bottom - box.bottom];
    return box.width && Math.min(...spare) < -1;
}).map((part) => part.outerHTML.slice(0, 80))"""
SPILLING = """() => [...document.querySelectorAll(".live-table .player :is(.rack, .row)")].filter((part) =>
    Math.max(part.offsetWidth, part.scrollWidth) > part.closest(".player").clientWidth).length"""
NAMES_PLACES_AND_POINTS = """rows => rows.map((row) =>
    [row.querySelector(".name"), row.children[0], row.children[2]].map((part) => part.textContent))"""


def look_at(visitor, name):
    """With TILESLEUTH_SHOTS set to a folder, the screens are saved there for a person to look at."""
    if visitor.page.locator(".projector").count():
        assert visitor.page.evaluate(CUT_OFF) == []
    if folder := os.environ.get("TILESLEUTH_SHOTS"):
        visitor.page.screenshot(
            path=Path(folder, f"{name}.png"), full_page=not visitor.page.locator(".dock").count()
        )


def enter(visit, url, name, **options):
    visitor = visit(url, **options)
    visitor.page.fill("#name", name)
    visitor.do("enter")
    visitor.page.wait_for_selector("[data-do=leave]")
    return visitor


def resign(visitor):
    visitor.do("menu")
    visitor.do("resign")
    visitor.do("confirm-resign")


@pytest.mark.slow
def test_three_rounds_with_a_latecomer_a_drop_out_and_a_kill(server_process, visit):
    url = server_process.url
    organiser = visit(f"{url}/club")
    organiser.page.fill("#title", "Friday club")
    organiser.page.get_by_role("group", name="Players at a table").get_by_text("3").click()
    organiser.page.select_option("[name=clock]", "0")
    organiser.do("create")
    organiser.page.wait_for_selector(".club")
    address = organiser.page.url
    api = address.replace("/c/", "/api/tournaments/")
    projector = visit(f"{address}/screen", PROJECTOR)
    players = {name: enter(visit, address, name) for name in NAMES[:6]}
    projector.sees(".names", "Flo")
    for visitor, name in (
        (projector, "gathering"),
        (organiser, "organiser-waiting"),
        (players["Di"], "player-waiting"),
    ):
        look_at(visitor, name)
        visitor.audit()

    def start_round():
        """Gives each table's browsers, once their pages have taken them there."""
        number = httpx.get(api, trust_env=False).json()["round"] + 1
        organiser.do("start-round")
        organiser.page.wait_for_selector(f".club[data-round='{number}']")
        state = httpx.get(api, trust_env=False).json()
        names = {one["entry"]: one["name"] for one in state["standings"]}
        tables = {
            table["code"]: [players[names[entry]] for entry in table["entries"]] for table in state["tables"]
        }
        for code, visitors in tables.items():
            for visitor in visitors:
                visitor.page.wait_for_url(f"{url}/t/{code}")
                visitor.page.wait_for_selector("[data-do=menu]")
        return list(tables.values())

    def finish(tables):
        for visitors in tables:
            for visitor in visitors[1:]:
                resign(visitor)
            visitors[0].page.wait_for_selector(".club-standing")

    first = start_round()
    organiser.do("latecomer")
    organiser.page.fill("#entry-name", "Gus")
    organiser.do("save-name")
    players["Gus"] = visit(organiser.page.inner_text("dialog .url"))
    players["Gus"].do("claim")
    organiser.sees("dialog", "They are in")
    organiser.do("close")
    finish(first)
    first[0][0].sees(".club-standing", "You are number 1 of 7")
    look_at(first[0][0], "player-after-game")
    first[0][0].page.click(".club-standing a")
    first[0][1].page.goto(f"{url}/learn/davinci")  # Any page takes them to their next table.

    second = start_round()
    assert sorted(map(len, second)) == [2, 2, 3]
    mover = next(visitor for visitor in second[0] if visitor.is_to_move)
    mover.move()
    server_process.kill()
    for visitor in projector, mover:
        visitor.page.wait_for_selector(".toast.offline")
    server_process.start()
    for visitor in projector, organiser, *players.values():
        visitor.page.wait_for_selector(".toast.offline", state="detached")
    mover.move()
    finish(second[1:])
    expect(projector.page.locator(".live-table.finished")).to_have_count(2)
    projector.page.wait_for_selector(".live-table .board")
    look_at(projector, "playing")
    look_at(organiser, "organiser-playing")
    organiser.audit()
    finish(second[:1])
    organiser.page.get_by_role("button", name="Di").click()
    organiser.do("withdraw")
    organiser.do("confirm")
    organiser.sees("[data-do=start-round]", "with 6 players")
    finish(start_round())

    projector.page.wait_for_selector(".podium")
    look_at(projector, "podium")
    with organiser.page.expect_download() as download:
        organiser.page.click("text=All the games")
    entered = [NAMES[:6], NAMES, set(NAMES) - {"Di"}]
    counted = count_from_records(download.value.path().read_text(encoding="utf-8"), entered)
    players["Di"].page.goto(address)
    players["Di"].sees(".own-entry", "withdrawn you")
    look_at(players["Di"], "player-over")
    for visitor, rows in (projector, ".ranking li"), (players["Di"], ".standings tbody tr"):
        shown = visitor.page.locator(rows).evaluate_all(NAMES_PLACES_AND_POINTS)
        assert {
            name.strip("\u2068\u2069"): (int(place), float(points)) for name, place, points in shown
        } == counted
    for visitor in projector, organiser, *players.values():
        visitor.forgive("ERR_CONNECTION")
        visitor.forgive("WebSocket")


@pytest.mark.slow
@in_both_languages
def test_the_organiser_pauses_hands_over_settles_and_moves_on(serve, visit, language):
    server = serve()
    club = Club(server, ["철수"], game="code777", rounds=1, clock=600)
    address = f"{server.url}/c/{club.code}"
    organiser = visit(club.post("transfers")["link"], locale=language)
    organiser.do("claim")
    lost = enter(visit, address, "영희", locale=language)
    organiser.do("start-round")
    lost.page.wait_for_selector(".prompt .clock")
    organiser.do("pause")
    lost.sees(".warnings", words(language, "club.paused.notice"))
    lost.lacks(".clock")

    organiser.page.click("[data-entry='2']")
    look_at(organiser, f"entry-{language}")
    organiser.do("hand-over")
    found = visit(organiser.page.inner_text("dialog .url"), locale=language)
    found.do("claim")
    found.sees(".warnings", words(language, "club.handed_over", name="영희"))
    found.move(call_rate=0)
    lost.sees(".warnings", words(language, "error.moved"))
    organiser.sees("dialog", words(language, "club.hand_over.done"))
    organiser.do("close")
    organiser.do("places")
    organiser.page.get_by_role("group", name="철수").get_by_text(words(language, "place.2")).click()
    look_at(organiser, f"settle-{language}")
    organiser.do("save-places")
    found.sees(".club-standing", words(language, "club.settled"))
    assert club.points() == {"영희": 1, "철수": 0}
    lacks_english(organiser, language)
    organiser.do("move-role")
    visit(organiser.page.inner_text("dialog .url")).do("claim")
    organiser.sees(".toast", words(language, "club.role_moved"))
    organiser.lacks("[data-do=places]")


@pytest.mark.slow
def test_a_projector_holds_forty_players_and_shows_no_tile_of_its_own_browsers_seat(serve, visit):
    server = serve()
    club = Club(
        server, [f"A rather long name {number}" for number in range(39)], game="code777", table_size=4
    )
    teacher = enter(visit, f"{server.url}/c/{club.code}", "Teacher", size=PROJECTOR)
    teacher.page.goto(f"{server.url}/c/{club.code}/screen")
    teacher.sees(".names", "Teacher")
    look_at(teacher, "gathering-40")
    sent = []
    teacher.page.on(
        "websocket",
        lambda socket: "/tables/" in socket.url and socket.on("framesent", lambda text: sent.append(text)),
    )
    code = club.start_round()["tables"][0]["code"]
    expect(teacher.page.locator(".live-table .board")).to_have_count(10)
    look_at(teacher, "playing-40")
    assert teacher.page.url.endswith("/screen")
    assert len(sent) >= 10
    assert not any(player_of(teacher, server).token in text for text in sent)

    watcher = visit(f"{server.url}/t/{code}?watch", DESKTOP)
    expect(watcher.page.locator(".watch-invitation .qr")).to_be_in_viewport()
    small = watcher.page.locator(".board").bounding_box()["width"]
    watcher.page.set_viewport_size(PROJECTOR)
    assert watcher.page.locator(".board").bounding_box()["width"] > 1.5 * small
    for part in ".board", ".dock":
        expect(watcher.page.locator(part)).to_be_in_viewport(ratio=0.99)
    look_at(watcher, "spectator")


@pytest.mark.slow
def test_what_forty_phones_ask_at_one_moment_is_within_an_addresss_burst(serve, visit):
    server = serve()
    club, asked = Club(server, 1), []
    phone = visit("about:blank")
    phone.page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    phone.page.on("websocket", lambda socket: asked.append(socket.url))

    def check_moment(selector):
        phone.page.wait_for_selector(selector)
        phone.page.wait_for_load_state("networkidle")
        assert 0 < 40 * len(asked) <= REQUEST_BURST * Settings.message_rate, asked
        asked.clear()

    phone.page.goto(f"{server.url}/c/{club.code}")
    phone.page.fill("#name", "Ann")
    phone.do("enter")
    check_moment("[data-do=leave]")
    club.start_round()
    check_moment(".table")
    club.post("entries/1", withdrawn=True)
    check_moment(".club-standing .remarks")


@pytest.mark.slow
def test_an_organiser_who_tries_their_own_link_in_a_second_tab_keeps_the_role(serve, visit):
    club = Club(serve(), 2)
    organiser = visit(club.post("transfers")["link"])
    organiser.do("claim")
    for _ in range(3):  # The answer to one tab races with the news to the other.
        organiser.do("move-role")
        link = organiser.page.inner_text("dialog .url")
        organiser.do("close")
        tab = organiser.new_tab()
        tab.goto(link)
        tab.click("[data-do=claim]")
        tab.wait_for_selector(".club")
        tab.wait_for_timeout(300)
        expect(tab.locator("[data-do=move-role]")).to_be_visible()
        tab.close()


@pytest.mark.slow
def test_the_projector_shows_every_tile_of_a_full_table(serve, visit):
    server, projector = serve(), visit("about:blank", PROJECTOR)
    for game, size in ("code777", 5), ("code777", 4), ("davinci", 4):
        club = Club(server, 3 * size, game=game, table_size=size)
        club.start_round()
        projector.page.goto(f"{server.url}/c/{club.code}/screen")
        expect(projector.page.locator(".live-table .board")).to_have_count(3)
        look_at(projector, f"full-{game}-{size}")
        assert projector.page.evaluate(SPILLING) == 0


def test_the_podium_leaves_out_nobody_who_shares_a_step(serve, visit):
    server, projector = serve(), visit("about:blank", PROJECTOR)
    projector.page.clock.install()
    for count in 4, 20:
        club = Club(server, [f"Wilhelmina Montgomery {number}" for number in range(count)], rounds=1)
        for table in club.start_round()["tables"]:
            club.post(f"tables/{table['code']}/places", places=[1, 2])
        projector.page.goto(f"{server.url}/c/{club.code}/screen")
        projector.page.wait_for_selector(".podium")
        look_at(projector, f"podium-{count}")
    winners = projector.page.locator(".step-1 .winners p")
    first = winners.all_inner_texts()
    projector.page.clock.fast_forward(10_000)
    projector.sees(".step-1", "2 / 2")
    assert len({*first, *winners.all_inner_texts()}) == 10


@pytest.mark.slow
def test_a_game_left_open_takes_over_only_its_own_tournaments_address(serve, visit):
    server = serve()
    old, new = Club(server, 1), Club(server, 1)
    pupil = enter(visit, f"{server.url}/c/{old.code}", "Ann")
    left_open = f"{server.url}/t/{old.start_round()['tables'][0]['code']}"
    pupil.page.wait_for_url(left_open)
    pupil.page.goto(f"{server.url}/c/{old.code}")
    pupil.page.wait_for_url(left_open)

    pupil.page.goto(f"{server.url}/c/{new.code}")
    pupil.do("enter")
    pupil.page.wait_for_selector("[data-do=leave]")
    pupil.page.wait_for_url(f"{server.url}/t/{new.start_round()['tables'][0]['code']}")
    pupil.page.goto(new.post("transfers")["link"])
    pupil.do("claim")
    pupil.page.wait_for_selector("[data-do=pause]")


def test_a_finished_table_says_why_no_next_one_comes_or_leads_to_it(serve, visit):
    server = serve()
    club = Club(server, 1)
    pupil = enter(visit, f"{server.url}/c/{club.code}", "Ann")
    club.start_round()
    pupil.page.wait_for_selector(".dock")
    club.post("entries/2", withdrawn=True)
    pupil.sees(".club-standing", "withdrawn you")
    club.post("entries/2", withdrawn=False)
    club.enter(server.player("Late"))
    state = club.start_round()
    assert state["bye"] == 2
    pupil.sees(".club-standing", "You sit this round out")
    club.post(f"tables/{state['tables'][0]['code']}/places", places=[1, 2])
    code = club.start_round()["tables"][0]["code"]
    pupil.page.wait_for_url(f"{server.url}/t/{code}")
    pupil.page.go_back()
    pupil.page.click("text=Go to table 1")
    pupil.page.wait_for_url(f"{server.url}/t/{code}")
    club.post(f"tables/{code}/places", places=[1, 2])
    pupil.sees(".club-standing", "The tournament is over.")


@in_both_languages
def test_someone_who_comes_in_the_last_round_is_told_why_they_cannot_enter(serve, visit, language):
    server = serve()
    club = Club(server, 2, rounds=1)
    late = visit(f"{server.url}/c/{club.code}", locale=language)
    late.page.wait_for_selector("#name")
    club.start_round()
    late.sees(".own-entry", words(language, "club.last_round"))


@pytest.mark.slow
def test_a_pupil_who_goes_back_is_called_to_the_table_and_told_of_a_forfeit(serve, visit):
    server = serve()
    club = Club(server, 0)
    pupils = [enter(visit, f"{server.url}/c/{club.code}", name) for name in ("Ann", "Bo")]
    table = f"{server.url}/t/{club.start_round()['tables'][0]['code']}"
    for pupil in pupils:
        pupil.page.wait_for_selector(".dock")
    (mover,) = [pupil for pupil in pupils if pupil.is_to_move]
    mover.lacks("#table-waits")
    mover.page.go_back()
    mover.sees("#table-waits", "If you stay away, you forfeit.")
    mover.page.click("#table-waits a")
    mover.page.wait_for_url(table)
    mover.page.go_back()
    club.post(f"entries/{pupils.index(mover) + 1}", withdrawn=True)
    mover.sees("main", "You forfeited your game in round 1.")
    mover.lacks("#table-waits")
