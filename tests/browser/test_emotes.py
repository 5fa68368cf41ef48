"""Sending, reading and muting emotes."""

from typing import get_args

import pytest
from playwright.sync_api import expect

from tests.browser.tables import OPENING, davinci_table, gather, open_seat, sit_down
from tests.server.harness import TOKENS
from tests.test_catalogues import ENGLISH
from tilesleuth.server.tables import emotes

# Bubbles stay until `expire()`, so that a slow machine cannot miss them.
KEEP_BUBBLES = """
const realTimeout = setTimeout, held = [];
window.setTimeout = (run, delay) => (delay === 4500 ? -held.push(run) : realTimeout(run, delay));
window.expire = () => held.splice(0).forEach((run) => run());
"""
# For each bubble: whether it is on the screen, how many controls it covers, and how far it is from its sender's badge.
MEASURE = """() => Array.from(document.querySelectorAll(".emote-bubble"), (bubble) => {
    const box = bubble.getBoundingClientRect();
    const covered = new Set();
    for (let x = box.left + 1; x < box.right; x += 3)
        for (let y = box.top + 1; y < box.bottom; y += 3)
            covered.add(document.elementFromPoint(x, y)?.closest("a, button, input, select, summary"));
    const badge = document
        .querySelector(`:is(.nameplate, .seats) .seat-${bubble.dataset.seat}`)
        .getBoundingClientRect();
    return {
        isOnScreen: box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight,
        covers: [...covered].filter(Boolean).length,
        isNear: Math.hypot(box.left - badge.right, box.top - badge.top) < 40,
    };
})"""
CONTROLS = (
    "() => Array.from(document.querySelectorAll('a, button'), (one) => one.getBoundingClientRect().toJSON())"
)


def keep_bubbles(visitor):
    visitor.page.evaluate(f"() => {{ {KEEP_BUBBLES} }}")
    return visitor


def send(visitor, emote):
    visitor.do("emotes")
    visitor.click_any(f"[data-emote={emote}]")


def test_every_emote_has_words():
    assert {f"emote.{name}" for name in get_args(emotes.EmoteName)} == {
        key for key in ENGLISH if key.startswith("emote.")
    }


@pytest.mark.slow
def test_each_reads_an_emote_in_their_language_and_the_sender_sees_the_wait(serve, visit, monkeypatch):
    monkeypatch.setattr(emotes, "BURST", 1)
    monkeypatch.setattr(emotes, "INTERVAL", 1000)
    server = serve()
    (host,) = gather(server, "Ann", bots=["easy"])
    ann = keep_bubbles(open_seat(visit, server, host))
    ann.lacks("[data-do=emotes]")
    bob = keep_bubbles(open_seat(visit, server, server.join(host["code"], "Bob"), locale="ko-KR"))

    send(ann, "thanks")
    ann.sees(".emote-bubble", "Thanks!")
    bob.sees("[role=log]", "Ann: 고마워요!")
    assert bob.page.evaluate(MEASURE) == [{"isOnScreen": True, "covers": 0, "isNear": True}]
    bob.page.evaluate("expire()")
    bob.lacks(".emote-bubble")

    ann.do("emotes")
    ann.sees("dialog", "You can send another in")
    ann.lacks("[data-emote]:enabled")
    ann.audit()
    ann.page.reload()  # The page no longer knows of the wait, so the server has to say it.
    send(ann, "hello")
    ann.sees(".toast", "You can send another in")
    bob.lacks(".emote-bubble")


@pytest.mark.slow
def test_bubbles_move_and_cover_nothing_and_can_be_muted(tmp_path, serve, visit):
    lines = f"{OPENING}; P3 holds B2 W4 B6 W8; P1 draws W5; P1 places 3"
    davinci_table(tmp_path, lines, players=3, names=["Ann", "Bob", "Cy"])
    server = serve()
    bob, cy = (server.client(token=token) for token in TOKENS[1:3])
    ann = keep_bubbles(sit_down(visit, server))
    page = ann.page
    page.wait_for_selector(".extras button")
    before = page.evaluate(CONTROLS)
    assert bob.command("emote", emote="good_luck") == cy.command("emote", emote="thinking") == "ok"
    expect(page.locator(".emote-bubble")).to_have_count(2)
    assert page.evaluate(MEASURE) == [{"isOnScreen": True, "covers": 0, "isNear": True}] * 2
    assert page.evaluate(CONTROLS) == before

    page.evaluate("() => { document.querySelector('.aside').style.minHeight = '200vh'; scrollTo(0, 600) }")
    page.wait_for_function(
        f"() => ({MEASURE})().every((one) => one.isOnScreen && !one.covers && !one.isNear)"
    )

    ann.do("emotes")
    ann.do("mute-1")
    expect(page.locator(".emote-bubble")).to_have_count(1)
    page.reload()
    page.wait_for_selector(".table")
    keep_bubbles(ann)
    assert bob.command("emote", emote="hello") == cy.command("emote", emote="oops") == "ok"
    ann.sees(".emote-bubble", "Oops!")
    expect(page.locator(".emote-bubble, [role=log] p")).to_have_count(2)

    watcher = visit(f"{server.url}/t/SEEDED?watch")
    watcher.do("emotes")
    watcher.lacks("[data-emote]")
    keep_bubbles(watcher)
    assert bob.command("emote", emote="nice") == "ok"
    watcher.sees(".emote-bubble", "Nice one!")
    watcher.do("mute-all")
    watcher.lacks(".emote-bubble")


def test_an_emote_blocks_no_move_and_is_never_sent_again(tmp_path, serve, visit):
    davinci_table(tmp_path, OPENING)
    server = serve()
    ann, other = sit_down(visit, server), server.client(token=TOKENS[1], wants=["emote"])
    page = ann.page
    # The connection swallows emotes, and can be cut.
    page.evaluate(
        """() => {
            const [send, Real] = [WebSocket.prototype.send, WebSocket];
            WebSocket.prototype.send = function (text) {
                window.socket = this;
                if (JSON.parse(text).type !== "emote") send.call(this, text);
            };
            window.cut = () => { window.WebSocket = class { static OPEN = 1; close() {} }; socket.close(); };
            window.mend = () => { Real.prototype.send = send; window.WebSocket = Real; };
        }"""
    )
    send(ann, "hello")
    assert ann.is_to_move
    ann.do("emotes")
    page.evaluate("cut()")
    ann.sees(".toast", "may not have arrived")
    ann.sees("dialog", "while you are offline")
    ann.lacks("[data-emote]:enabled")
    page.evaluate("mend()")
    page.click("[data-emote=thanks]")
    assert other.next_of("emote")["emote"] == "thanks"
