"""The table before a game: names, the invitation, and rules that do not fit the seats."""

import pytest
from playwright.sync_api import expect

from tests.browser.gateway import Gateway
from tests.browser.tables import gather, open_seat, play_a_game
from tests.helpers import INVISIBLE_NAMES, VISIBLE_NAMES
from tests.server.harness import sql

HOLD_COMMANDS = """() => {
    const send = WebSocket.prototype.send, held = new Map();
    WebSocket.prototype.send = function (text) {
        const { id } = JSON.parse(text);
        if (id) held.set(id, () => send.call(this, text));
        send.call(this, id ? '{"type":"ping"}' : text);
    };
    window.releaseCommands = () => {
        const count = held.size;
        for (const release of held.values()) release();
        held.clear();
        return count;
    };
}"""


def compose(visitor, text):
    """Replace the name as an input method does, and leave the composition open."""
    visitor.page.fill("#name", "")
    session = visitor.context.new_cdp_session(visitor.page)
    session.send(
        "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
    )
    expect(visitor.page.locator("#name")).to_have_value(text)


@pytest.mark.slow
def test_a_name_that_is_still_being_typed_reaches_the_game(serve, visit):
    server = serve()
    seats = gather(server, "", "")
    ann, bob = (open_seat(visit, server, seat) for seat in seats)

    def check(number, *names):
        for player in ann, bob:
            player.page.wait_for_selector(".table[data-status=playing]")
            for name in names:
                player.sees(".board .name", name)
        assert server.client(**seats[1]).command("resign") == "ok"
        assert server.record(number, seats[0]["code"]).names == names
        remembered = "JSON.parse(localStorage.getItem('tilesleuth.name'))"
        assert tuple(player.page.evaluate(remembered) for player in (ann, bob)) == names

    ann.page.fill("#name", "Ann")
    compose(bob, "민수")
    ann.page.dispatch_event("[data-do=start]", "click")  # As on an iPhone, the field keeps the focus.
    check(1, "Ann", "민수")

    for player in ann, bob:
        player.pause()
        player.page.click("a.next")
    compose(ann, "た" * 30)
    bob.page.fill("#name", "Bob")
    bob.page.reload()
    expect(bob.page.locator("#name")).to_have_value("Bob")
    ann.sees(".seats", "Bob")
    ann.lacks(".seats .away")
    bob.page.fill("#name", "Bobby")
    ann.page.dispatch_event("[data-do=start]", "click")
    check(2, "た" * 24, "Bobby")


def test_a_name_that_shows_nothing_gets_a_label(serve, visit):
    page = visit(serve().url).page
    page.wait_for_selector(".home")
    labels = page.evaluate(
        "names => import(`/static/${document.documentElement.dataset.release}/js/names.js`)"
        ".then(({ Names }) => names.map((name) => new Names([{ name, bot: null }], null).all[0].slice(1, -1)))",
        [*INVISIBLE_NAMES, *VISIBLE_NAMES, "Ann\u2069\u202e"],
    )
    assert labels == ["Player 1"] * len(INVISIBLE_NAMES) + VISIBLE_NAMES + ["Ann"]


@pytest.mark.slow
def test_a_conflict_is_told_at_once_and_a_full_table_keeps_its_invitation(serve, visit):
    server = serve()
    seats = gather(server, "Ann", "Bob")
    code, ann = seats[0]["code"], open_seat(visit, server, seats[0])
    start = ann.page.locator("[data-do=start]")
    ann.page.click(".options summary")
    ann.page.select_option("[name=numbers]", "0-2")
    ann.sees(".dock", "2 players need 8 opening tiles, but 0-2 gives only 6. Choose more numbers")
    expect(start).to_be_disabled()
    ann.page.select_option("[name=numbers]", "0-4")
    expect(start).to_be_enabled()
    ann.lacks(".dock .warning")

    play_a_game(server, seats)
    ann.page.wait_for_selector("[data-do=rematch]:enabled")
    for name in "Cy", "Di":
        server.join(code, name)
    ann.sees(".dock", "4 players need 12 opening tiles, but 0-4 gives only 10.")
    expect(ann.page.locator("[data-do=rematch]")).to_be_disabled()
    ann.page.click("a.next")
    watcher = visit(f"{server.url}/t/{code}?next&watch")
    for visitor in ann, watcher:
        visitor.sees(".dock", "Too few numbers")
        visitor.sees(".invitation", code)
        visitor.sees(".invitation", "The table is full")
    ann.audit()


def test_the_forms_without_a_table_tell_a_conflict_at_once(serve, visit):
    server = serve()
    visitor = visit(f"{server.url}/pass/davinci")
    page, start = visitor.page, visitor.page.locator("[data-do=start]")

    def choose(option, value):
        page.locator("details.options").evaluate("details => { details.open = true; }")
        page.select_option(f"[name={option}]", value)

    choose("numbers", "0-2")
    visitor.sees(".warning", "2 players need 8 opening tiles, but 0-2 gives only 6.")
    expect(start).to_be_disabled()
    page.goto(f"{server.url}/companion")
    page.get_by_role("button", name="Code 777").click()
    choose("extra_cards", "yes")
    visitor.sees(".warning", "The two extra cards need an answerer who is chosen.")
    expect(start).to_be_disabled()
    choose("answerer", "chosen")
    expect(start).to_be_enabled()
    visitor.forgive("422")


def test_tapping_again_while_the_answer_is_slow_gives_one_command(serve, visit):
    server = serve()
    ann = open_seat(visit, server, server.create(name="Ann"))
    ann.page.evaluate(HOLD_COMMANDS)
    for action in "add-easy", "start":
        ann.do(action)
        ann.page.wait_for_selector(".lobby[aria-busy=true]")
        ann.do(action)
        assert ann.page.evaluate("releaseCommands()") == 1
        ann.lacks(".lobby[aria-busy=true]")
    expect(ann.page.locator(".board .player")).to_have_count(2)


def test_a_table_that_is_gone_is_not_shown_as_reconnecting(serve, visit, tmp_path):
    with Gateway() as gateway:
        gateway.lead_to(server := serve())
        ann = open_seat(visit, gateway, server.create(name="Ann"))
        ann.page.wait_for_selector(".big-code")
        gateway.lead_to("down")
        server.stop()
        sql(str(tmp_path / "games.sqlite3"), "DELETE FROM tables")
        gateway.lead_to(serve())
        ann.sees("h1", "There is no table with that code.")
        ann.lacks(".toast.offline")
    for words in "WebSocket connection", "Failed to load resource":
        ann.forgive(words)
