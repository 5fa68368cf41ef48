"""Resigning, aborting, and being away during a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import OPENING, davinci_table, gather, open_seat, sit_down
from tests.server.harness import TOKENS, seed_table
from tilesleuth import code777

NAMES = ["Ann", "Bob", "Cy"]


def choose(player, action):
    player.do("menu")
    player.do(action)
    player.do(f"confirm-{action}")


def started(server, *names, **settings):
    """The seats of a game that has begun, and the index of one whose move it is."""
    seats = gather(server, *names, **settings)
    host = server.client(**seats[0])
    assert host.command("start") == "ok"
    mover = host.until(lambda state: state["status"] == "playing")["position"]["waiting"][0]
    host.socket.close()
    return seats, mover


@pytest.mark.slow
def test_resigning_takes_a_confirmation_and_ends_the_game(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4", names=NAMES)
    server = serve()
    ann, bob = sit_down(visit, server), sit_down(visit, server, 1)
    ann.do("menu")
    ann.double_tap("[data-do=resign]")
    ann.audit()
    ann.do("keep-playing")
    assert ann.status == "playing"
    choose(ann, "resign")
    bob.sees("#prompt", "You won!")
    bob.sees(".remarks", "Ann resigned.")
    ann.sees(".remarks", "You resigned.")
    expect(bob.page.locator(".hand [aria-label='the white 4']")).to_be_visible()
    expect(bob.page.locator(".score strong")).to_have_text(["0", "1"])
    bob.audit()


def test_a_player_who_resigned_watches_on_and_comes_last(tmp_path, serve, visit):
    seed_table(tmp_path / "games.sqlite3", code777.Game(3, seed=1), names=NAMES)
    server = serve()
    ann = sit_down(visit, server)
    choose(ann, "resign")
    ann.sees(".warning", "You have resigned.")
    ann.lacks("[data-move]")
    ann.do("menu")
    ann.lacks("[data-do=resign], [data-do=abort]")
    assert server.client(token=TOKENS[2]).command("resign", number=1) == "ok"
    ann.sees("#prompt", "Bob won!")
    ann.lacks("dialog")
    expect(ann.page.locator(".dock .places .name")).to_contain_text(["Bob", "Cy", "Ann"])


@pytest.mark.slow
def test_an_abort_needs_everyone_and_a_vote_can_be_withdrawn(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING, names=NAMES)
    server = serve()
    ann, bob = sit_down(visit, server), sit_down(visit, server, 1)
    choose(ann, "abort")
    bob.sees(".warning", "Ann wants to abort")
    ann.do("withdraw")
    bob.lacks(".warning")
    choose(ann, "abort")
    bob.do("agree")
    bob.sees("dialog", "The game ends at once")
    bob.do("confirm-abort")
    ann.sees("#prompt", "Game aborted.")
    expect(ann.page.locator(".score strong")).to_have_text(["0", "0"])
    ann.page.click("a[href*=replay]")
    ann.do("last")
    ann.sees(".prompt", "It has no result")


@pytest.mark.slow
def test_a_win_by_a_stand_in_is_told_as_such(tmp_path, serve, visit):
    hits = "; ".join(f"P1 guesses P2 {place} {value} hit" for place, value in [(1, 0), (2, 1), (3, 2)])
    rows = "P1 holds W0 W1 W2 B3; P2 holds B0 B1 B2 W3"
    davinci_table(tmp_path, f"{rows}; {hits}", "standard numbers=0-3 jokers=no", names=NAMES)
    server = serve()
    bob = sit_down(visit, server, 1)
    bob.sees(".warning", "A bot takes over in")
    server.end_warnings()
    bob.sees("#prompt", "Ann’s stand-in bot won!")
    ann = sit_down(visit, server)
    ann.sees("#prompt", "Your stand-in bot won!")
    ann.sees(".dock", "the win does not count")
    ann.sees(".places li", "bot stood in")
    ann.sees(".warning", "It made 1 guess, with 1 hit.")
    expect(ann.page.locator(".log li").first).to_contain_text("Your stand-in bot guessed “3”")
    expect(ann.page.locator(".score strong")).to_have_text(["0", "0"])
    ann.audit()
    ann.do("dismiss")
    ann.page.reload()
    ann.sees("#prompt", "won!")
    ann.lacks(".warning")
    ann.page.click("a[href*=replay]")
    ann.sees(".result", "bot stood in")
    ann.page.go_back()
    ann.page.click("a[href*=review]")
    expect(ann.page.locator("details .entry")).to_contain_text([f"You played: “{value}”" for value in "012"])
    expect(ann.page.locator("details .entry")).to_have_count(3)
    ann.sees(".aside", "The moves that a stand-in bot made are not judged.")


@pytest.mark.slow
def test_the_line_on_return_goes_with_the_next_move(tmp_path, serve, visit):
    seed_table(tmp_path / "games.sqlite3", code777.Game(2, seed=1), names=NAMES)
    server = serve()
    bob = sit_down(visit, server, 1)
    bob.do("call-bot")
    bob.sees(".doing", "ready")
    ann = sit_down(visit, server)
    ann.sees(".warning", "A bot played while you were away. It did not call your code.")
    bob.move(call_rate=0)
    ann.wait_for_move()
    ann.move(call_rate=0)
    ann.page.reload()
    ann.page.wait_for_selector(".dock")
    ann.lacks(".warning")


def test_a_table_of_friends_waits_until_someone_calls_in_a_bot(serve, visit):
    server = serve(grace=0.01)
    ann = visit(server.url)
    ann.page.click("#davinci [data-do=with-friends]")
    expect(ann.page.locator("[name=absence]")).to_have_value("wait")
    ann.page.select_option("[name=clock]", label="3 days a move")
    ann.sees(".field", "Whoever runs out of time loses.")
    server.join(ann.page.inner_text(".big-code"), "Bob")
    ann.do("start")
    while ann.page.wait_for_selector(".dock.yours[aria-busy=false], [data-do=call-bot]") and ann.is_to_move:
        ann.move()
    ann.page.reload()
    ann.sees(".warning", "It is Bob’s move, and they are offline.")
    ann.sees(".nameplate .clock", "d ")
    expect(ann.page.locator(".log", has_text="stand-in")).to_have_count(0)
    ann.do("call-bot")
    ann.sees(".log", "Bob’s stand-in bot drew")


def test_the_warning_of_a_forfeit_says_so(serve, visit):
    server = serve()
    seats, mover = started(server, "Ann", "Bob", absence="forfeit")
    stayer = open_seat(visit, server, seats[1 - mover])
    stayer.sees(".warning", "has left, and forfeits the game in")
    stayer.lacks("[data-do=call-bot]")
    server.end_warnings(seats[0]["code"])
    stayer.sees("#prompt", "You won!")
    stayer.sees(".remarks", "forfeited")


def test_a_game_at_its_limit_ends(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; limit reached")
    player = sit_down(visit, serve())
    player.sees("#prompt", "Nobody won.")
    player.sees(".dock", "the limit on its length")
    expect(player.page.locator("[data-do=rematch]")).to_be_enabled()
