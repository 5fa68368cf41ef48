"""Seats that are given up, taken away or moved, and the table between games."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP
from tests.browser.tables import OPENING, davinci_table, gather, open_seat, play_a_game, sit_down

CUT_OFF = """() => {
    const [Real, sockets] = [WebSocket, []];
    window.network = {
        cut() { this.down = true; sockets.forEach((socket) => socket.close()); },
        opened: () => sockets.length,
    };
    window.WebSocket = class extends Real {
        constructor(url) {
            super(url);
            sockets.push(this);
        }
        send(text) { network.down ? this.close() : network.swallows || super.send(text); }
    };
}"""


def with_network(visitor):
    """Gives the page a `network` that the test can cut."""
    visitor.page.add_init_script(f"({CUT_OFF})()")
    visitor.page.reload()
    visitor.page.wait_for_selector(".dock")
    return visitor


def names_at(server, seat):
    return [member["name"] for member in server.http.get(f"/api/tables/{seat['code']}").json()["seats"]]


def transfer_link(player):
    player.do("transfer")
    expect(player.page.locator("dialog svg.qr")).to_be_visible()
    return player.page.inner_text("dialog .url")


@pytest.mark.slow
def test_a_guest_can_start_once_the_host_has_stayed_away(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    bob = open_seat(visit, server, seats[1])
    bob.sees(".warning", "Another player becomes host in")
    bob.lacks("[data-do=start]")
    server.end_warnings(seats[0]["code"])
    bob.do("start")
    bob.page.wait_for_selector("[data-status=playing]")


@pytest.mark.slow
def test_a_seat_is_given_up_only_when_the_server_has_said_so(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    bob = with_network(open_seat(visit, server, seats[1]))
    bob.page.evaluate("network.cut()")
    bob.sees(".offline", "Offline")
    bob.do("leave")
    bob.sees(".toast", "you still have your seat")
    bob.page.reload()

    bob.page.wait_for_selector("[data-do=leave]")
    bob.page.evaluate("network.swallows = true")
    bob.do("leave")
    bob.page.click(".brand")
    bob.page.click(".your-games a")
    assert names_at(server, seats[0]) == ["Ann", "Bob"]
    bob.page.reload()

    bob.do("leave")
    bob.page.wait_for_selector(".home")
    assert names_at(server, seats[0]) == ["Ann"]


@pytest.mark.slow
def test_a_removed_player_is_kept_out_until_the_host_allows_it(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob", "Cy")
    ann, bob = (open_seat(visit, server, seat) for seat in seats[:2])
    expect(ann.page.locator(".seats .away")).to_have_count(1)
    ann.double_tap("[data-do=remove]")
    for _ in range(2):
        bob.sees(".warning", "The host has removed you.")
        bob.lacks("[data-do=join]")
        bob.page.reload()
    assert names_at(server, seats[0]) == ["Ann", "Cy"]
    ann.audit()
    ann.do("allow")
    other_tab = bob.new_tab()
    other_tab.goto(bob.page.url)
    bob.do("join")
    expect(ann.page.locator(".seats .name")).to_contain_text(["Ann", "Cy", "Bob"])
    expect(other_tab.locator("[data-do=leave]")).to_be_visible()


@pytest.mark.slow
def test_the_table_is_open_between_games_and_the_finished_game_stays_as_it_was(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    play_a_game(server, seats)
    ann, bob = (open_seat(visit, server, seat) for seat in seats)
    cy = visit(ann.page.url)
    cy.page.click("a.next")
    cy.page.fill("#name", "Cy")
    cy.do("join")
    ann.sees(".score", "Cy")
    bob.page.click("a.next")
    bob.do("leave")
    bob.page.wait_for_selector(".home")
    ann.page.click("a.next")
    ann.page.fill("#name", "Anna")
    ann.page.get_by_role("button", name="Coda").click()
    ann.do("add-easy")
    ann.sees(".invitation", seats[0]["code"])
    ann.audit()

    cy.page.click(".to-result")
    cy.sees(".warning", "New rules for the next game: Coda")
    cy.sees(".score", "Easy bot")
    cy.sees("#prompt", "Ann won!")
    cy.sees("summary", "Rules: Standard")
    expect(cy.page.locator(".board .name")).to_contain_text(["Ann", "Bob"])

    ann.do("start")
    for player in ann, cy:
        player.sees(".board .score", "Anna1")
    assert "?" not in ann.page.url
    cy.sees(".earlier-games", "Game 1: Ann won!")
    cy.audit()
    cy.page.click(".earlier-games a")
    cy.sees("summary", "Rules: Standard")
    expect(cy.page.locator(".board .name")).to_contain_text(["Ann", "Bob"])


@pytest.mark.slow
def test_an_absent_player_is_left_out_of_a_rematch_and_can_come_back(serve, visit):
    server = serve()
    seats = gather(server, "Bob", "Ann")
    play_a_game(server, seats)
    ann = open_seat(visit, server, seats[1])
    ann.double_tap("[data-do=rematch]")
    ann.sees("[data-do=without-absent]", "Play a bot instead of Bob")
    assert (ann.status, names_at(server, seats[0])) == ("over", ["Bob", "Ann"])
    ann.do("without-absent")
    ann.sees(".board", "Medium bot")
    bob = open_seat(visit, server, seats[0])
    bob.sees(".warning", "a game began without you")
    assert server.client(**seats[1]).command("abort", number=2) == "ok"
    bob.page.click("a.next")
    bob.do("join")
    ann.sees(".score", "Bob1")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["replay", "review"])
def test_a_player_who_looks_back_stays_at_the_table(serve, visit, page):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    play_a_game(server, seats)
    ann, bob = with_network(open_seat(visit, server, seats[0])), open_seat(visit, server, seats[1])
    ann.do("rematch")
    ann.page.click(f"a[href*={page}]")
    ann.sees(".reminder", "Waiting for the others")
    assert ann.page.evaluate("network.opened()") == 1
    bob.page.click(f"a[href*={page}]")
    bob.page.reload()
    bob.sees(".reminder", "Ann wants a rematch.")
    bob.page.wait_for_selector(".dock")
    bob.audit()
    bob.do("rematch")
    for player in ann, bob:
        player.page.wait_for_selector("[data-do=menu]")
    mover = ann if ann.is_to_move else bob
    mover.page.click(".earlier-games a")
    mover.sees(".reminder", "Your move")
    mover.page.click(".reminder a")
    mover.wait_for_move()


def test_the_table_s_news_leave_a_replay_where_it_is(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    play_a_game(server, seats)
    ann = open_seat(visit, server, seats[0])
    ann.page.click("a[href*=replay]")
    ann.do("last")
    assert server.client(**seats[1]).command("rematch", number=1) == "ok"
    ann.sees(".reminder", "Bob wants a rematch.")
    ann.sees(".prompt", "Ann won!")


@pytest.mark.slow
def test_a_seat_moves_by_a_tap_and_only_once(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING, names=["Ann", "Bob"])
    server = serve()
    in_chat, safari = sit_down(visit, server), visit(f"{server.url}/t/SEEDED")
    safari.do("bring-seat")
    safari.sees("dialog", "Move to another browser")
    in_chat.do("menu")
    link = transfer_link(in_chat)
    in_chat.audit()

    own_tab = in_chat.new_tab()
    own_tab.goto(link)
    expect(own_tab.locator("h1")).to_have_text("This seat is already in this browser.")
    own_tab.close()
    bob = sit_down(visit, server, 1)
    bob.page.goto(link)
    bob.sees(".warning", "can hold only one seat")
    preview = visit(link, DESKTOP)
    preview.sees("h1", "Ann’s seat")

    safari.page.goto(link)
    safari.do("claim")
    safari.wait_for_move()
    assert safari.page.url == f"{server.url}/t/SEEDED"
    for _ in range(2):
        in_chat.sees(".warning", "Your seat has moved to another browser.")
        in_chat.lacks("[data-move], dialog")
        in_chat.page.reload()
    preview.do("claim")
    preview.sees("h1", "This link has been used, or has expired.")
    preview.forgive("Failed to load resource")
    safari.move()


@pytest.mark.slow
def test_a_move_survives_a_lost_answer_and_frees_the_browser_s_other_seat(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Ann again")
    old, new = (open_seat(visit, server, seat) for seat in seats)
    link = transfer_link(old)
    old.page.goto(server.url)
    new.page.goto(link)
    new.page.evaluate(
        "() => { const real = fetch; window.fetch = (...asked) => real(...asked).then(() => Promise.reject()); }"
    )
    new.sees(".warning", "That player will leave the table.")
    new.do("claim")
    new.sees(".warning", "The server cannot be reached.")
    new.page.reload()
    new.do("claim")
    expect(new.page.locator("#name")).to_have_value("Ann")
    assert names_at(server, seats[0]) == ["Ann"]
    old.page.goto(new.page.url)
    old.sees(".warning", "Your seat has moved to another browser.")


@pytest.mark.slow
def test_an_expired_link_is_replaced_by_one_that_works(serve, visit):
    server = serve()
    old = open_seat(visit, server, gather(server, "Ann")[0])
    old.page.clock.install()
    expired = transfer_link(old)
    old.page.clock.fast_forward("10:01")
    old.sees("dialog", "The link has expired.")
    old.double_tap("[data-do=renew]")
    expect(old.page.locator("dialog .url")).not_to_have_text(expired)
    new = visit(old.page.inner_text("dialog .url"))
    new.do("claim")
    expect(new.page.locator("#name")).to_have_value("Ann")


def test_a_double_tap_between_games_does_one_thing(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob", "Cy")
    play_a_game(server, seats)
    ann = open_seat(visit, server, seats[0])
    ann.page.click("a.next")
    ann.double_tap(".to-result")
    ann.page.click("a.next")
    ann.double_tap(".seats li:last-child button")
    ann.do("add-easy")
    ann.sees(".seats", "Easy bot")
    assert names_at(server, seats[0])[:3] == ["Ann", "Cy", "Bob"]


@pytest.mark.slow
def test_home_lists_a_table_until_its_player_chooses_to_leave(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    play_a_game(server, seats)
    ann = server.client(**seats[0])
    assert ann.command("rematch", number=1, without_absent=True) == "ok"
    bob = open_seat(visit, server, seats[1])
    bob.sees(".warning", "a game began without you")
    assert ann.command("abort", number=2) == "ok"

    bob.page.route("**/api/summaries", lambda route: route.abort())
    bob.page.click(".brand")
    bob.sees(".your-games", "The server cannot be reached.")
    bob.page.unroute("**/api/summaries")
    bob.sees(".your-games a", "No seat")
    bob.forgive("Failed to load resource")

    bob.page.click(".your-games a")
    bob.page.click("a.next")
    bob.do("join")
    bob.do("leave")
    bob.sees(".your-games", "will be listed here")


def test_the_last_seat_is_not_lost_with_the_answer_to_joining(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob", "Cy")
    di = visit(f"{server.url}/t/{seats[0]['code']}")
    di.page.fill("#name", "Di")
    di.page.evaluate(
        """() => { const real = fetch; window.fetch = (url, how) => real(url, how).then(
            (answer) => (String(url).endsWith("/seats") ? Promise.reject() : answer)); }"""
    )
    di.do("join")
    di.sees(".seats", "Di")
    assert server.client(**seats[0]).command("start") == "ok"
    di.page.reload()
    di.page.wait_for_selector("[data-do=menu]")
