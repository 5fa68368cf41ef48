"""One player on several devices, meeting strangers, and the profile."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.languages import in_both_languages, lacks_english, words
from tests.browser.tables import gather, open_seat, play_a_game
from tests.server.harness import Device, eventually
from tilesleuth import read_records
from tilesleuth.study.puzzles import daily_puzzle

COUNT_ON_THE_ICON = "navigator.setAppBadge = async (count) => { window.badge = count; }"


def player_of(visitor, server):
    visitor.page.wait_for_function("() => localStorage['tilesleuth.player']")
    return Device(server, visitor.page.evaluate("JSON.parse(localStorage['tilesleuth.player'])"))


def visit_as(visit, player, path="/", **options):
    """A browser that has been linked to a player."""
    visitor = visit(player.post("links")["link"], **options)
    visitor.do("link")
    visitor.page.wait_for_selector(".profile")
    visitor.page.goto(player.server.url + path)
    return visitor


def play_to_the_end(*visitors):
    while any(visitor.status != "over" for visitor in visitors):
        for visitor in visitors:
            visitor.move() if visitor.is_to_move else visitor.page.wait_for_timeout(20)


@pytest.mark.slow
def test_a_game_begun_on_a_phone_is_finished_on_a_desktop(serve, visit):
    server = serve()
    phone, desktop = visit(server.url), visit(server.url, DESKTOP)
    desktop.page.click("#code777 [data-do=play-now]")  # It has a player and a game of its own.
    desktop.page.wait_for_selector(".table")
    phone.page.click("#davinci [data-do=play-now]")
    phone.wait_for_move()
    phone.move()
    phone.do("menu")
    phone.do("transfer")
    phone.page.wait_for_selector("dialog .qr")
    phone.audit()
    desktop.page.goto(phone.page.inner_text("dialog .url"))
    desktop.do("link")
    desktop.wait_for_move()
    phone.sees("dialog", "The other device is linked.")
    phone.do("close")
    assert desktop.page.url == phone.page.url
    play_to_the_end(desktop)

    player = player_of(phone, server)
    for visitor in phone, desktop:
        visitor.sees(".places .rating", f"{player.rating()['rating']}?")
        visitor.page.goto(server.url)
        visitor.sees(".your-games", "Code 777")
    phone.do("all-games")
    expect(phone.page.locator(".your-games .pill")).to_have_text(["Your move", re.compile("Won|Lost")])


def test_a_player_is_recovered_in_an_empty_browser_and_a_removed_device_says_so(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bo")
    play_a_game(server, seats)
    old = open_seat(visit, server, seats[0])
    old.page.click(".to-profile")
    old.sees(".game-list", "Bo")
    old.page.click("text=Make a recovery code")
    old.page.fill("#name", "Annie")
    old.do("recovery")
    code = old.page.inner_text(".recovery .secret")
    old.audit()
    eventually(lambda: player_of(old, server).get()["name"] == "Annie")

    new = visit(server.url)
    new.page.fill("#code", "2222-2222")
    new.keys("Enter")
    new.do("link")
    new.sees(".warning", "That code is wrong")
    new.forgive("403")
    new.page.fill("#code", code.lower())
    new.do("link")
    new.sees("h1", "Annie")
    new.sees(".game-list .pill", "Won")
    new.page.click("text=Settings")
    expect(new.page.locator("#name")).to_have_value("Annie")
    with new.page.expect_download() as download:
        new.do("download-games")
    assert [record.names for record in read_records(download.value.path().read_text())] == [("Ann", "Bo")]
    new.page.locator(".devices li", has_text="Last seen").locator("button").click()
    new.do("confirm")
    old.sees(".signed-out", "no longer linked")
    old.page.goto(f"{server.url}/t/{seats[0]['code']}")
    old.sees(".prompt .pill", "Watching")

    new.do("delete-player")
    new.do("confirm")
    new.page.wait_for_selector(".home")
    new.page.click(".to-profile")
    new.sees("main", "nothing to sign up for")


@in_both_languages
def test_two_strangers_meet_play_and_see_their_ratings_move(serve, visit, language):
    server = serve()
    visitors = [visit(server.url, locale=language) for _ in range(2)]
    for visitor, name in zip(visitors, ("민수", "지영"), strict=True):
        visitor.page.click("#davinci a[href^='/lobby']")
        visitor.page.fill("#name", name)
    first, second = visitors
    first.audit()
    first.do("seek")
    first.sees(".seek", words(language, "seek.waiting"))
    lacks_english(first, language)
    second.do("join-pool")
    for visitor in visitors:
        visitor.page.wait_for_selector(".table .seat-ratings .rating")
    watcher = visit(f"{server.url}/lobby")
    watcher.page.click(".live-tables a")
    watcher.sees(".prompt", "Waiting for")
    if language == "en":
        play_to_the_end(*visitors)
    else:
        second.do("menu")
        second.do("resign")
        second.do("confirm-resign")
    for visitor in visitors:
        expect(visitor.page.locator(".dock .places .rating")).to_have_text(
            [re.compile(r"\? \+\d+"), re.compile(r"\? −\d+")]
        )
    first.audit()

    first.pause()
    first.page.click(".seat-ratings a >> text=지영")
    first.page.wait_for_selector(".profile .your-score")
    first.page.wait_for_selector(".career .curve")
    first.audit()
    lacks_english(first, language)
    second.page.goto(server.url)
    first.do("challenge")
    first.do("send-challenge")
    first.sees(".challenge", words(language, "challenge.waiting", name="지영"))
    second.sees(".your-games .pill", words(language, "status.challenged"))
    second.page.click(".your-games a")
    second.do("join")
    for visitor in visitors:
        visitor.page.wait_for_selector(".table[data-status=playing]")


@pytest.mark.slow
def test_a_bot_is_offered_and_leaving_the_page_ends_the_search(serve, visit):
    server = serve(pace=1000)
    visitor = visit(f"{server.url}/lobby")
    for leave in (lambda: visitor.page.click(".brand"), lambda: visitor.do("stop-seeking")):
        visitor.page.goto(f"{server.url}/lobby")
        visitor.do("seek")
        visitor.page.wait_for_selector(".seek.waiting")
        visitor.page.reload()
        visitor.page.wait_for_selector(".seek.waiting")
        eventually(lambda: server.metric("tilesleuth_seeks") == 1)
        visitor.pause()
        leave()
        eventually(lambda: server.metric("tilesleuth_seeks") == 0)
    visitor.stop_the_clock()
    visitor.do("seek")
    visitor.page.wait_for_selector(".seek.waiting")
    visitor.lacks(".bot-offer")
    visitor.page.evaluate("clock.advance(9000)")
    visitor.sees(".bot-offer", "Play a bot, rated: Easy bot")
    visitor.do("play-bot")
    visitor.sees(".seat-ratings", "Easy bot")
    assert server.metric("tilesleuth_seeks") == 0


@pytest.mark.slow
def test_a_slow_game_goes_on_after_a_restart_and_every_page_counts_it(server_process, visit):
    url = server_process.url
    ann = visit(url)
    ann.page.click("#code777 [data-do=with-friends]")
    ann.page.locator(".lobby").get_by_role("button", name="Rated").click()
    ann.page.select_option("[name=clock]", "86400")
    bo = visit(ann.page.url)
    bo.do("join")
    ann.do("start")
    ann.wait_for_move()
    ann.move(call_rate=0)
    ann.page.add_init_script(COUNT_ON_THE_ICON)
    ann.page.goto(f"{url}/learn/davinci")
    ann.page.wait_for_function("() => window.badge === 0")

    server_process.kill()
    bo.page.wait_for_selector(".toast.offline")
    server_process.start()
    bo.page.wait_for_selector(".toast.offline", state="detached")
    bo.move(call_rate=0)
    expect(ann.page).to_have_title(re.compile(r"^\(1\) "))
    assert ann.page.evaluate("badge") == 1
    ann.page.click(".brand")
    ann.sees(".your-games .pill", "Your move")
    ann.page.click(".your-games a")
    ann.wait_for_move()
    ann.sees(".prompt .clock", "23")
    expect(ann.page).to_have_title(re.compile("^Your move"))
    for visitor in ann, bo:
        visitor.forgive("ERR_CONNECTION")
        visitor.forgive("WebSocket")


def test_the_coach_warns_before_each_rated_game_becomes_unrated(serve, visit):
    server = serve(pace=1000)
    visitor = visit(server.url)
    visitor.page.click("#davinci [data-do=play-now]")
    visitor.do("coach")
    visitor.sees("dialog", "will not change your rating")
    visitor.do("cancel")
    code = visitor.page.url.rpartition("/")[2]
    assert server.get(code=code)["game_rated"]
    visitor.do("coach")
    visitor.do("confirm")
    visitor.sees(".seat-ratings .tag", "Casual")
    assert player_of(visitor, server).client(code).command("resign") == "ok"
    visitor.do("rematch")
    expect(visitor.page.locator("[data-do=coach]")).to_have_attribute("aria-checked", "false")
    assert server.get(code=code)["game_rated"]


def test_a_first_puzzle_makes_a_player_even_if_it_was_solved_offline(serve, visit):
    server = serve()
    visitor = visit(f"{server.url}/puzzle/code777/daily")
    visitor.page.wait_for_selector(".keys")
    visitor.context.set_offline(True)
    visitor.keys(*daily_puzzle("code777").answer().split())
    visitor.do("confirm")
    visitor.page.wait_for_selector(".dock.over")
    visitor.lacks(".puzzle-standing")
    visitor.context.set_offline(False)
    visitor.sees(".puzzle-standing", "Daily streak: 1 day")
    visitor.page.click(".puzzle-standing a")
    visitor.sees(".puzzle-record", "1 solved")
    visitor.forgive("ERR_INTERNET_DISCONNECTED")


@pytest.mark.slow
def test_a_profile_leads_to_reviews_that_name_no_table_and_charts_their_accuracy(serve, visit):
    server = serve()
    ann = server.player("<b>Ann</b>")
    code = ann.create(game="code777", rules="quick", bots=["medium"], start=True, rated=True)["code"]
    client = ann.client(code)
    while not any(event["kind"] == "calls" for event in client.events) and not client.state["outcome"]:
        state = client.until(lambda state: state["legal"] or state["outcome"])
        assert state["outcome"] or client.move(state["legal"][-1]) == "ok"
    client.command("resign")
    visitor = visit(f"{server.url}/p/{ann.id}")
    visitor.sees("h1", "<b>Ann</b>")
    visitor.page.click(".game-list a")
    visitor.page.wait_for_selector(".dock.review", timeout=120_000)
    visitor.page.click("text=Replay")
    visitor.page.wait_for_selector("[data-do=last]")
    assert code not in visitor.page.content()
    owner = visit_as(visit, ann, "/me")
    expect(owner.page.locator("[data-game=code777] .curve")).to_have_count(2)
    owner.page.click("[data-game=code777] >> text=Leaderboard")
    owner.sees("main", "after 10 rated games")
    owner.audit()


@pytest.mark.slow
def test_a_name_follows_the_device_that_changed_it_last(serve, visit):
    ann = serve().player("Ann")
    visitor = visit_as(visit, ann, "/me/settings")
    visitor.page.fill("#name", "Annie")
    eventually(lambda: ann.get()["name"] == "Annie")
    for name in "Anna", "Annie":
        ann.post("settings", name=name)
        expect(visitor.page.locator("#name")).to_have_value(name)


@pytest.mark.slow
def test_a_name_typed_offline_is_sent_when_the_network_is_back(serve, visit):
    ann = serve().player("Ann")
    visitor = visit_as(visit, ann, "/me/settings")
    visitor.page.wait_for_selector(".devices li")
    visitor.context.set_offline(True)
    with visitor.page.expect_event("requestfailed", lambda request: request.url.endswith("/me/settings")):
        visitor.page.fill("#name", "Annie")
    visitor.context.set_offline(False)
    eventually(lambda: ann.get()["name"] == "Annie")
    visitor.forgive("ERR_INTERNET_DISCONNECTED")


def test_linking_on_a_slow_network_does_not_rename_the_player(serve, visit):
    server = serve()
    ann = server.player("Ann")
    visitor = visit(f"{server.url}/lobby")
    visitor.page.fill("#name", "Guest")
    visitor.page.route_web_socket("**/me/socket", lambda socket: None)
    visitor.page.goto(ann.post("links")["link"])
    visitor.do("link")
    visitor.page.click("text=Settings")
    expect(visitor.page.locator("#name")).to_have_value("Ann")
    assert ann.get()["name"] == "Ann"


def test_a_search_ends_when_its_device_is_removed(serve, visit):
    server = serve()
    ann = server.player("Ann")
    visitor = visit_as(visit, ann, "/lobby")
    visitor.do("seek")
    eventually(lambda: server.metric("tilesleuth_seeks") == 1)
    ann.remove(player_of(visitor, server))
    visitor.sees(".toast", "no longer linked")
    visitor.lacks(".seek.waiting")


def test_two_settings_changed_before_an_answer_both_count(serve, visit):
    ann = serve().player("Ann")
    visitor = visit_as(visit, ann, "/me/settings")
    held = []
    visitor.page.route("**/api/players/me/settings", lambda route: held.append(route))
    for name in "listed", "challenges":
        visitor.pause()
        visitor.page.click(f"[name={name}]")
    eventually(lambda: visitor.page.wait_for_timeout(20) or len(held) == 2)
    for route in held:
        route.continue_()
    visitor.lacks(".settings input:checked")
    assert not ann.get()["listed"] and not ann.get()["takes_challenges"]


def test_a_profile_calls_a_rival_without_a_name_the_same_in_both_lists(serve, visit):
    server = serve()
    ann, other = server.player("Ann"), server.player("")
    ann.beats(other)
    visitor = visit(f"{server.url}/p/{ann.id}")
    for part in ".rivals", ".game-list":
        visitor.sees(part, f"Player {other.id[:4].upper()}")
