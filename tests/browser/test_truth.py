"""The page shows only what is so."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    OPENING,
    code777_table,
    davinci_table,
    everyone,
    gather,
    own_call,
    play_a_game,
    sit_down,
)
from tests.server.harness import TOKENS, seed_table
from tilesleuth import code777, davinci


@pytest.mark.slow
def test_a_move_made_offline_waits_and_can_be_taken_back(tmp_path, serve, visit):
    code777_table(tmp_path, code777.Game(2, seed=1))
    server = serve()
    ann = sit_down(visit, server)

    def own_choice():
        headers = {"Authorization": f"Bearer {TOKENS[0]}"}
        return server.http.get("/api/tables/SEEDED", headers=headers).json()["position"]["sealed"]

    def set_offline(offline):
        ann.context.set_offline(offline)
        expect(ann.page.locator(".offline")).to_be_visible(visible=offline)

    set_offline(True)
    ann.enter_call("call 5 6 7")
    ann.sees("#prompt", "Waiting to be sent: Call 5 6 7")
    ann.lacks(".dock.yours, .keys")
    ann.audit()
    ann.do("take-back")
    ann.keys("Escape")
    ann.do("menu")
    ann.do("resign")
    ann.do("confirm-resign")
    ann.sees(".toast", "The server cannot be reached.")
    set_offline(False)
    assert (own_choice(), ann.status) == (None, "playing")

    set_offline(True)
    ann.enter_call("call 4 6 7")
    ann.sees("#prompt", "Waiting to be sent: Call 4 6 7")
    set_offline(False)
    ann.sees(".own .doing", "Call 4 6 7")
    assert own_choice() == "call 4 6 7"
    ann.forgive("ERR_INTERNET_DISCONNECTED")


@pytest.mark.slow
def test_a_move_that_may_have_arrived_cannot_be_cancelled(tmp_path, serve, visit):
    code777_table(tmp_path, code777.Game(2, seed=1))
    ann = sit_down(visit, serve())
    ann.page.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; }"
    )
    ann.enter_call("call 5 6 7")
    ann.keys("Escape")
    ann.sees("#prompt", "Waiting for the server: Call 5 6 7")
    ann.lacks(".controls button")
    ann.page.evaluate("() => { WebSocket.prototype.send = send; }")
    ann.sees(".own .doing", "Call 5 6 7")


@pytest.mark.slow
def test_an_answer_leaves_the_board_with_its_racks_and_an_old_stake_is_marked(tmp_path, serve, visit):
    game = code777.Game(2, "tokens=3", seed=1, first=0)
    game.play("stake 5", 0)
    code777_table(tmp_path, game)
    server = serve()
    ann, bob = sit_down(visit, server), server.client(token=TOKENS[1])
    ann.sees(".recent", "You staked on 5")
    expect(ann.page.locator(".card .answer")).to_have_count(1)
    assert bob.command("move", move="pass", step=bob.state["step"]) == "ok"
    ann.enter_call(own_call(game, 0, right=True))
    ann.sees("#prompt", "Which dummy")
    ann.lacks(".card .answer")
    ann.page.click("[data-move]")
    ann.sees("#prompt", "Waiting for")  # Bob's stake
    ann.sees(".card", "Racks have changed")
    expect(ann.page.locator(".recent")).not_to_contain_text("staked")
    ann.sees(".log", "On an earlier rack: You staked on 5")


def test_the_last_card_s_result_is_not_taken_for_that_of_a_new_call(tmp_path, serve, visit):
    game = code777.Game(2, seed=1)
    everyone(game, P1=own_call(game, 0, right=False))
    code777_table(tmp_path, game)
    ann = sit_down(visit, serve())
    ann.sees(".recent", "Last card: You called")
    ann.enter_call("call 1 2 2")
    ann.sees(".own .doing", "Call 1 2 2")
    expect(ann.page.locator(".dock .recent")).not_to_contain_text("wrong")


@pytest.mark.slow
@pytest.mark.parametrize("calls_last", [False, True])
def test_a_right_call_that_came_too_late_in_the_order_is_explained(tmp_path, serve, visit, calls_last):
    game = code777.Game(2, "target=1", seed=1, first=0)
    late, winning = own_call(game, 0, right=True), own_call(game, 1, right=True)
    code777_table(tmp_path, game, names=["Ann", "Bob"])
    server = serve()
    ann, bob = sit_down(visit, server), server.client(token=TOKENS[1])
    if not calls_last:
        ann.enter_call(late)
        ann.sees(".own .doing", "Call")
    assert bob.command("move", move=winning, step=bob.state["step"]) == "ok"
    if calls_last:
        ann.enter_call(late)
    for _ in range(2):
        ann.sees(".warning", f"Your call of {late[5:]} was right too, but Bob came first")
        ann.page.reload()


def test_a_guess_leaves_the_dock_when_a_placement_moves_its_tile(tmp_path, serve, visit):
    turn = "P1 draws W4; P1 places 3; P1 guesses P2 4 10 miss; P1 reveals 1 B1; P2 draws B3"
    davinci_table(tmp_path, f"{OPENING}; {turn}")
    bob = sit_down(visit, serve(), seat=1)
    bob.sees(".recent", "for your tile 4")
    bob.do("place")
    bob.sees(".recent", "position 3")
    expect(bob.page.locator(".recent")).not_to_contain_text("tile 4")


def test_opening_tiles_stand_in_a_legal_order_while_they_are_arranged(tmp_path, serve, visit):
    davinci_table(tmp_path, "P1 takes B7 B9 W0 W3; P2 takes B1 B2 W8 W11", rules="coda")
    ann = sit_down(visit, serve())
    expect(ann.page.locator(".own .value")).to_have_text(["0", "3", "7", "9"])
    ann.sees(".player:not(.own)", "not yet arranged")


def test_a_player_who_is_out_is_told(tmp_path, serve, visit):
    game, rng = davinci.Game(3, seed=1), random.Random(1)
    while not (out := [seat for seat, row in enumerate(game.view(0).rows) if all(s.face_up for s in row)]):
        game.play(rng.choice(game.legal_moves()))
    seed_table(tmp_path / "games.sqlite3", game)
    sit_down(visit, serve(), seat=out[0]).sees(".warning", "You are out.")


@pytest.mark.slow
def test_a_replay_hides_one_seat_s_tiles_while_it_fetches_another_s_and_keeps_its_place(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    play_a_game(server, seats)
    visitor = visit(f"{server.url}/t/{seats[0]['code']}/replay/1?seat=P1")
    page = visitor.page
    visitor.sees(".own", "Ann")
    page.route("**/replay?*", lambda route: None)
    with page.expect_request("**/replay?seat=P2"):
        page.select_option("[name=viewer]", "P2")
    visitor.lacks(".board .value, .log")
    page.unroute("**/replay?*")
    visitor.sees(".own", "Bob")
    visitor.do("next")
    page.wait_for_url("**?seat=P2&at=2")
    page.reload()
    visitor.sees(".own", "Bob")
    expect(page.locator("[type=range]")).to_have_value("2")


@pytest.mark.slow
def test_a_half_entered_call_outlasts_a_reload_and_an_unconfirmed_resignation_shows(tmp_path, serve, visit):
    code777_table(tmp_path, code777.Game(2, seed=1))
    ann = sit_down(visit, serve())
    ann.do("call")
    ann.keys("5", "6")
    ann.page.reload()
    expect(ann.page.locator(".call-line button")).to_have_text(["5", "6", "Call", "✕"])
    ann.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    for action in "menu", "resign", "confirm-resign":
        ann.do(action)
    ann.sees("#prompt", "Waiting for the server: Resign")
    ann.lacks(".controls button")


def test_the_dock_speaks_only_of_the_tile_that_is_chosen_and_can_be_guessed(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P3 holds B2 W5 B8 B10; P1 draws W4; P1 places 3", players=3)
    server = serve()
    ann = sit_down(visit, server)
    ann.page.tap("[data-draft='guess P3 1']")
    ann.sees("#prompt", "Player 3’s tile 1")
    assert server.client(token=TOKENS[2]).command("resign", number=1) == "ok"
    ann.sees(".recent", "resigned")
    ann.lacks(".values")


@pytest.mark.slow
def test_the_coach_s_warning_goes_when_another_tile_is_chosen(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3", people=1)
    ann = sit_down(visit, serve())
    ann.do("coach")
    ann.page.wait_for_selector(".likeliest")
    ann.page.tap("[data-draft='guess P2 1']")
    ann.page.tap("[data-move='guess P2 1 7']")
    ann.sees("#prompt", "That cannot be right")
    ann.page.tap("[data-draft='guess P2 3']")
    ann.sees("#prompt", "tile 3")
    ann.lacks("[data-do=anyway]")


def test_a_puzzle_names_the_call_that_was_wrong_and_keeps_its_hints(serve, visit):
    visitor = visit(f"{serve().url}/puzzle/code777/easy/1")
    visitor.do("hint")
    visitor.keys("7", "7", "7")
    visitor.do("confirm")
    visitor.page.reload()
    expect(visitor.page.locator(".solution li")).to_have_count(1)
    visitor.keys("6", "6", "6")
    expect(visitor.page.locator("#prompt")).to_have_text("Call 6 6 6?")
    visitor.sees(".warning", "7 7 7 is not your code.")


@pytest.mark.slow
def test_the_companion_forgets_a_failure_and_a_tap_that_was_undone(serve, visit):
    visitor = visit(f"{serve().url}/companion")
    page, route = visitor.page, "**/api/study/companion"
    visitor.do("start")
    page.wait_for_selector("[data-tap]")
    page.route(route, lambda request: request.abort())
    visitor.click_any("[data-tap='dv:B1']")
    visitor.sees(".dock", "The server cannot be reached.")
    page.unroute(route)
    visitor.sees(".dock[aria-busy=false] .tapped", "black 1")
    expect(page.locator(".dock")).not_to_contain_text("cannot be reached")

    page.route(route, lambda request: None)
    with page.expect_request(route):
        visitor.click_any("[data-tap='dv:B2']")
    with page.expect_event("requestfailed"):
        visitor.do("undo")
    expect(page.locator(".dock[aria-busy=false] .tapped")).to_have_text("the black 1")
    visitor.forgive("ERR_FAILED")
