"""Sounds and vibration, by recording what the pages ask of the browser."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.tables import OPENING, davinci_table, open_seat, sit_down
from tests.server.harness import TOKENS, seed_table
from tilesleuth import code777
from tilesleuth.study.puzzles import make_puzzle

FIRST_PITCHES = {880: "turn", 784: "hit", 392: "miss", 523: "won", 659: "end"}

# Notes each call to the audio and vibration APIs in `calls`, with times counted from the moment of the call. As on iOS,
# audio starts only within a gesture.
RECORDER = """
window.calls = [];
let now = 0;
const record = (owner, method, values) => {
    const real = owner[method];
    owner[method] = function (...given) {
        calls.push([method, ...values(this, ...given)]);
        return real.apply(this, given);
    };
};
const delay = (time) => Math.round(1000 * (time - now));
for (const method of ["setValueAtTime", "linearRampToValueAtTime", "exponentialRampToValueAtTime"])
    record(AudioParam.prototype, method, (_, value, time) => [value, delay(time)]);
for (const method of ["start", "stop"])
    record(OscillatorNode.prototype, method, (node, time) => [Math.round(node.frequency.value), delay(time)]);
Navigator.prototype.vibrate = (pattern) => calls.push(["vibrate", pattern]);
window.AudioContext = class extends AudioContext {
    isAllowed = false;
    get state() { return this.isAllowed ? "running" : "interrupted"; }
    get currentTime() { return (now = super.currentTime); }
    constructor() { super(); window.audio = this; }
    async resume() { this.isAllowed ||= ["click", "keydown"].includes(window.event?.type); }
    async suspend() { this.isAllowed = false; }
};
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        window.socket = this;
        this.addEventListener("message", ({ data }) => {
            const { version } = JSON.parse(data);
            if (version > (this.version ?? -1)) calls.push(["state", (this.version = version)]);
        });
    }
};
"""


def listen(visitor, page=None):
    """Load a page again with the recorder, and touch it."""
    page = page or visitor.page
    visitor.context.add_init_script(f"if (!window.calls) {{ {RECORDER} }}")
    page.reload()
    page.wait_for_selector(".table")
    page.keyboard.press("Shift")
    return page


def take_calls(page, table=None):
    """The calls since the last time, once the page has had the present state of a client's table."""
    if table:
        has_state = "version => calls.some(([name, value]) => name === 'state' && value >= version)"
        page.wait_for_function(has_state, arg=table.state["version"], polling=20)
    return page.evaluate("calls.splice(0)")


def heard(calls):
    """The names of the cues that were played. Each starts a fixed time after the one before."""
    starts = {}
    for index, (name, *values) in enumerate(calls):
        if name == "start" and values[1] in (30, 480):
            states_before = sum(call[0] == "state" for call in calls[:index])
            starts.setdefault((states_before, values[1]), FIRST_PITCHES.get(values[0]))
    return list(starts.values())


def vibrations(calls):
    return [call[1] for call in calls if call[0] == "vibrate"]


def play(client, *moves):
    for move in moves:
        client.until(lambda state: state["legal"])
        assert client.move(move) == "ok"


def twin(visit, server, code):
    """The first seat's page at a table, and a client for each seat."""
    page = listen(open_seat(visit, server, {"code": code, "token": TOKENS[0], "key": 0}))
    clients = [server.client(code, token) for token in TOKENS[:2]]
    page.wait_for_selector(".tag.away", state="detached")
    assert heard(take_calls(page)) == []
    return page, *clients


@pytest.mark.slow
def test_a_game_sounds_the_same_with_a_joker_as_with_a_number(tmp_path, serve, visit):
    twins = {"NUMBER": "5", "JOKERS": "-"}
    for code, value in twins.items():
        davinci_table(tmp_path, f"{OPENING}; P1 draws W{value}", code=code)
    server, recordings = serve(), []
    for code, value in twins.items():
        page, me, other = twin(visit, server, code)
        play(me, "place 3", "guess P2 1 0", "guess P2 2 9", "reveal 1")
        play(other, "draw B")
        play(other, other.state["legal"][-1], f"guess P1 3 {value}")
        play(other, "guess P1 2 3", "guess P1 4 7", "guess P1 5 10")
        recordings.append(take_calls(page, other))
    assert recordings[0] == recordings[1]
    assert heard(recordings[0]) == ["hit", "miss", *["hit"] * 4, "end"]
    assert vibrations(recordings[0]) == [[35], [140], *[[35]] * 3, [35, 415, 240]]


@pytest.mark.slow
def test_a_sealed_call_sounds_the_same_as_a_pass(tmp_path, serve, visit):
    twins = {"CALLED": "call 1 2 2", "PASSED": "pass"}
    for code in twins:
        seed_table(tmp_path / "games.sqlite3", code777.Game(2, seed=1), code=code)
    server, sealed, resolved = serve(), [], []
    for code, move in twins.items():
        page, me, other = twin(visit, server, code)
        play(me, move)
        sealed.append(take_calls(page, me))
        play(other, "pass")
        resolved.append(heard(take_calls(page, other)))
        play(other, "pass")
        play(me, "pass")
        assert heard(take_calls(page, me)) == ["turn"]  # for the next card, although I never stopped waiting
    assert sealed[0] == sealed[1] == [["state", 1]]
    assert resolved == [["miss", "turn"], ["turn"]]


@pytest.mark.slow
def test_the_turn_sounds_once_in_one_tab_and_old_news_does_not(tmp_path, serve, visit):
    davinci_table(tmp_path, f"{OPENING}; P1 draws W4; P1 places 3")
    server = serve()
    visitor, other, me = (
        sit_down(visit, server, 1),
        server.client(token=TOKENS[0]),
        server.client(token=TOKENS[1]),
    )
    first, second = listen(visitor), visitor.new_tab()
    second.goto(first.url)
    listen(visitor, second)
    first.wait_for_function("() => localStorage['tilesleuth.speakers']")

    play(other, "guess P2 1 9", "reveal 1")
    play(me, "draw B")
    play(me, me.state["legal"][-1])
    assert heard(take_calls(second, me)) == ["miss", "turn"]
    assert {call[0] for call in take_calls(first, me)} == {"state"}

    # When that tab leaves, the other takes over, although it is in the background. There it cannot vibrate.
    first.evaluate("() => Object.defineProperty(document, 'hidden', {value: true})")
    before = first.evaluate("localStorage['tilesleuth.speakers']")
    second.click(".brand")
    first.wait_for_function("old => ![old, '[]'].includes(localStorage['tilesleuth.speakers'])", arg=before)
    play(me, "guess P1 2 3")
    calls = take_calls(first, me)
    assert (heard(calls), vibrations(calls)) == (["hit"], [])

    # Of what happens while it is offline, only the turn that has come is sounded.
    first.evaluate(
        "() => { window.reconnect = socket.onclose; socket.onmessage = socket.onclose = null; socket.close() }"
    )
    play(me, "stop")
    play(other, "draw B")
    play(other, other.state["legal"][-1], "guess P2 1 11")
    play(other, other.state["legal"][-1])
    first.evaluate("() => reconnect()")
    assert heard(take_calls(first, other)) == ["turn"]


@pytest.mark.slow
def test_the_switch_interruptions_and_a_replay(tmp_path, serve, visit):
    seed_table(tmp_path / "games.sqlite3", code777.Game(2, seed=1))
    server = serve()
    visitor, other, me = (
        sit_down(visit, server),
        server.client(token=TOKENS[1]),
        server.client(token=TOKENS[0]),
    )
    page, tab = listen(visitor), visitor.new_tab()
    tab.goto(server.url)

    def next_card():
        play(me, "pass")
        play(other, "pass")
        return take_calls(page, other)

    visitor.do("menu")
    page.click("dialog [data-do=sound]")
    for switch in page.locator("header [data-do=sound]"), tab.locator("[data-do=sound]"):
        expect(switch).to_have_attribute("aria-checked", "false")
    listen(visitor)
    assert {call[0] for call in next_card()} == {"state"}
    visitor.do("sound")
    page.wait_for_function("() => calls.some(([name]) => name === 'start')")  # a sample
    take_calls(page)

    # After a phone call there is no sound until the next tap, and what was missed is not made up for.
    page.evaluate("() => { audio.isAllowed = false; delete Navigator.prototype.vibrate }")
    assert heard(next_card()) == []
    page.keyboard.press("Shift")
    assert other.command("resign") == "ok"
    assert heard(take_calls(page, other)) == ["won"]

    page.click("a[href$='/replay/1']")
    page.wait_for_selector(".replay")
    assert me.command("start") == "ok"
    assert heard(take_calls(page, me)) == ["turn"]


@pytest.mark.slow
def test_a_puzzle_sounds_wrong_and_solved(serve, visit):
    answer = make_puzzle("code777", "medium", 7).answer().split()
    visitor = visit(f"{serve().url}/puzzle/code777/medium/7")
    page = listen(visitor)
    for numbers, cue in ("777" if answer != ["7"] * 3 else "666", "miss"), (answer, "won"):
        for number in numbers:
            visitor.click_any(f"[data-part='{number}']")
        visitor.do("confirm")
        page.wait_for_function("() => calls.some(([name]) => name === 'start')")
        assert heard(take_calls(page)) == [cue]


def test_a_guided_game_sounds_its_first_hit(serve, visit):
    server, taps = serve(), []

    def step():
        return (
            server.http.post("/api/study/guide", json={"game": "davinci", "taps": taps})
            .raise_for_status()
            .json()
        )

    while not (tap := step()["accepted"][0]).startswith("guess"):
        taps.append(tap)
    visitor = visit(f"{server.url}/guide/davinci")
    place = json.dumps({"attempt": 0, "taps": taps})
    visitor.page.evaluate("place => localStorage.setItem('tilesleuth.guide.davinci', place)", place)
    page = listen(visitor)
    page.wait_for_function("() => window.audio")
    visitor.click_any(f"[data-draft='{tap.rpartition(' ')[0]}']")
    visitor.click_any(f"[data-move='{tap}']")
    page.wait_for_function("() => calls.some(([name]) => name === 'start')")
    assert heard(take_calls(page)) == ["hit"]


RENDER = """async (cues) => {
    const { playTune } = await import("/static/js/sound/tones.js");
    const audio = new OfflineAudioContext(1, 2 * 24000, 24000);
    cues.forEach((cue, index) => playTune(audio, cue, 0.03 + 0.45 * index));
    return Array.from((await audio.startRendering()).getChannelData(0)).join();
}"""


def test_the_sounds_are_short_and_soft_and_do_not_click(serve, visit):
    page = visit(serve().url).page
    for cues in [*([cue] for cue in FIRST_PITCHES.values()), ["hit", "won"], ["miss", "turn"]]:
        wave = np.array(page.evaluate(RENDER, cues).split(","), dtype=float)
        assert 0.1 < abs(wave).max() < 0.5, cues
        assert np.flatnonzero(wave)[-1] / 24000 < 0.85 + 0.45 * len(cues), cues
        # A click is a sudden edge, whose energy reaches far above the highest partial.
        energy = abs(np.fft.rfft(wave)) ** 2
        assert energy[np.fft.rfftfreq(len(wave), 1 / 24000) > 8000].sum() < 1e-7 * energy.sum(), cues
