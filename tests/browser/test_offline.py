"""Installing, opening without the server, and upgrades of the server."""

import datetime
import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.gateway import Gateway
from tests.browser.harness import CHROMIUM_FLAGS, PHONE, Visitor, find_chromium
from tests.browser.tables import OPENING, davinci_table, sit_down
from tilesleuth.server import pages

OLD, NEW = "Get better", "Get sharp!"
KEPT_FILES = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys()))).flat().map(({ url }) => new URL(url).pathname);
}"""


@pytest.fixture
def gateway():
    with Gateway() as gateway:
        yield gateway


@pytest.fixture
def upgrade(tmp_path, monkeypatch, serve, gateway):
    """Serves a copy of the pages. An upgrade changes one text, and neither its file's size nor its date."""
    monkeypatch.setattr(pages, "WEB", shutil.copytree(pages.WEB, tmp_path / "web"))

    def upgrade(server):
        gateway.lead_to("502")
        server.stop()
        file = pages.WEB / "locales" / "en.json"
        before = file.stat()
        assert OLD.encode() in file.read_bytes()
        file.write_bytes(file.read_bytes().replace(OLD.encode(), NEW.encode()))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        return serve()

    return upgrade


def version(server):
    return server.http.head("/").headers["tilesleuth-version"]


def events(server):
    return server.http.get("/api/tables/SEEDED").json()["log"]["events"]


def runs(visitor, server):
    expect(visitor.page.locator("html")).to_have_attribute("data-release", version(server))
    visitor.page.wait_for_selector("header.top")


def install(visit, gateway, **options):
    visitor = visit(gateway.url, service_workers="allow", **options)
    visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    return visitor


def forgive_the_network(visitor):
    for words in "Failed to load resource", "WebSocket connection", "when fetching the script":
        visitor.forgive(words)


def come_back(visitor):
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def solve(visitor, answer):
    visitor.page.wait_for_selector("[data-part]")
    for number in answer.split():
        visitor.click_any(f"[data-part='{number}']")
    visitor.do("confirm")
    visitor.sees(".prompt", "Solved")


@pytest.mark.slow
def test_offline_it_opens_anywhere_and_offers_the_puzzles_fetched_earlier(serve, visit, gateway):
    gateway.lead_to(server := serve())
    ann = install(visit, gateway)
    page = ann.page
    session = ann.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
    for path in "code777/daily", "code777/easy/1", "code777/easy/2":  # On some days the daily is easy too.
        page.goto(f"{gateway.url}/puzzle/{path}")
        page.wait_for_selector("[data-do=hint]")
    assert all(path.startswith(f"/static/{version(server)}/") for path in page.evaluate(KEPT_FILES))

    gateway.lead_to("down")
    for path, words in [
        ("/t/ABCDEF", "The table will open when you are connected."),
        ("/puzzle/davinci/hard/3", "This puzzle needs a connection."),
        ("/nonsense", "There is no such address."),
        ("/puzzle/code777/daily", "Daily puzzle"),
        ("/", "Puzzles to play offline"),
    ]:
        page.goto(gateway.url + path)
        ann.sees("#offline", "Offline")
        ann.sees("main", words)
    ann.audit()
    expect(page.locator(".kept-puzzles a")).to_have_text(["Easy #2", "Easy #1", "Daily puzzle"])
    ann.lacks("a[href^='/puzzle/davinci/easy']")

    page.click(".kept-puzzles a[href$='/1']")
    ann.do("hint")
    expect(page.locator(".solution li")).to_have_count(1)
    solve(ann, server.http.get("/api/puzzles/code777/easy/1").json()["answer"])
    expect(page.locator(".dock a", has_text="Easy")).to_have_attribute("href", "/puzzle/code777/easy/2")

    page.clock.set_fixed_time(datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=1))
    page.goto(f"{gateway.url}/puzzle/code777/daily")
    ann.sees("h1", "This puzzle needs a connection.")
    expect(page.locator(".kept-puzzles a")).to_have_count(3)
    expect(page.locator(".kept-puzzles")).not_to_contain_text("Daily")
    ann.sees(".kept-puzzles a[href$='/1']", "Solved")

    gateway.lead_to(server)
    page.wait_for_selector("[data-do=hint]")
    ann.lacks("#offline")
    forgive_the_network(ann)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["502", "hanging"])
def test_a_server_that_does_not_answer_counts_as_offline(serve, visit, gateway, fault):
    gateway.lead_to(serve())
    ann = install(visit, gateway, locale="ko-KR")
    ann.page.goto(f"{gateway.url}/puzzle/davinci/easy/1")
    ann.page.wait_for_selector("[data-do=hint]")
    gateway.lead_to(fault)
    ann.page.reload()
    ann.sees("#offline", "오프라인")
    ann.page.wait_for_selector("[data-do=hint]")
    forgive_the_network(ann)


def test_an_installed_app_stocks_puzzles_and_keeps_only_the_newest(serve, visit):
    server = serve()
    page = visit(server.url).page
    page.wait_for_selector(".home")
    puzzle = server.http.get("/api/puzzles/davinci/easy/0").json()
    solved = [{"puzzle": puzzle | {"seed": seed}, "isSolved": True} for seed in range(24)]
    page.evaluate("text => localStorage.setItem('tilesleuth.kept-puzzles', text)", json.dumps(solved))
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    kept = "JSON.parse(localStorage.getItem('tilesleuth.kept-puzzles'))"
    kinds = (
        f"new Set({kept}.filter((one) => !one.isSolved).map(({{ puzzle }}) => puzzle.game + puzzle.grade))"
    )
    page.wait_for_function(f"() => {kinds}.size === 6", timeout=120_000)
    assert page.evaluate(f"{kept}.length") == 24


@pytest.mark.slow
def test_after_an_upgrade_no_cache_brings_old_files(upgrade, serve, visit, gateway):
    gateway.lead_to(old := serve())
    ann, bob = install(visit, gateway), visit(gateway.url)
    bob.sees("main", OLD)
    bob.page.goto("about:blank")
    gateway.lead_to(new := upgrade(old))

    bob.page.go_back()
    bob.sees("main", NEW)
    come_back(ann)
    ann.sees("main", NEW)
    loaded = ann.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {name.split("/")[4] for name in loaded if name.endswith((".js", ".css"))} == {version(new)}

    while {path.split("/")[2] for path in ann.page.evaluate(KEPT_FILES)} != {version(new)}:
        ann.page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})")
    gateway.lead_to("down")
    ann.page.reload()
    ann.sees("#offline", "Offline")
    ann.sees("main", NEW)
    forgive_the_network(ann)


@pytest.mark.slow
def test_an_open_page_reloads_only_when_nothing_is_lost(upgrade, tmp_path, serve, visit, gateway):
    davinci_table(tmp_path, OPENING)
    gateway.lead_to(old := serve())
    ann, watcher, typist = (
        sit_down(visit, gateway),
        visit(f"{gateway.url}/t/SEEDED?watch"),
        visit(gateway.url),
    )
    watcher.page.wait_for_selector(".table")
    typist.page.fill("#code", "ABC")
    assert events(old)[-1]["kind"] != "draws"

    new = upgrade(old)
    ann.page.wait_for_selector(".toast.offline")
    ann.click_any("[data-move]")
    gateway.lead_to(new)
    runs(ann, new)
    assert events(new)[-1]["kind"] == "draws"
    runs(watcher, new)

    come_back(typist)
    typist.sees("#upgraded", "There is a new version.")
    typist.audit()
    expect(typist.page.locator("#code")).to_have_value("ABC")
    typist.page.click("a[href='/learn/davinci']")
    runs(typist, new)
    for visitor in ann, watcher, typist:
        forgive_the_network(visitor)


@pytest.mark.slow
def test_a_page_that_stays_stale_does_not_reload_again(serve, visit):
    ann = visit("about:blank")
    loads = []
    ann.page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    url = serve().url

    def claim_another_version(route):
        if route.request.method != "HEAD":
            return route.continue_()
        return route.fulfill(headers={"Tilesleuth-Version": "another"})

    ann.page.route(f"{url}/", claim_another_version)
    ann.page.route("**/api/**", lambda route: route.abort())  # whose answers would give the true version
    ann.page.goto(f"{url}/companion", wait_until="commit")
    has_reloaded = "performance.getEntriesByType('navigation')[0].type === 'reload'"
    ann.page.wait_for_function(f"() => {has_reloaded} && document.querySelector('#upgraded')")
    ann.page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    ann.audit()
    assert len(loads) == 2
    forgive_the_network(ann)


@pytest.mark.slow
def test_on_plain_http_all_else_works(upgrade, browser, serve, gateway):
    gateway.lead_to(old := serve())
    flags = [*CHROMIUM_FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP tiles.test 127.0.0.1"]
    with browser.browser_type.launch(executable_path=find_chromium(), args=flags) as other:
        ann = Visitor(other, PHONE, service_workers="allow")
        page, url = ann.page, gateway.url.replace("127.0.0.1", "tiles.test")
        page.goto(f"{url}/puzzle/davinci/daily")
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        ann.do("hint")
        page.click(".brand")
        ann.pause()
        page.click("#davinci [data-do=play-now]")
        ann.wait_for_move()
        ann.move()
        assert ann.errors == []
        gateway.lead_to(new := upgrade(old))
        runs(ann, new)
        ann.wait_for_move()
        ann.move()
        forgive_the_network(ann)
        assert ann.errors == []
