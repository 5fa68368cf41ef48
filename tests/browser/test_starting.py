"""Old browsers, files that do not load, and wrong addresses: none of them leaves a blank page."""

import re

import pytest
from playwright.sync_api import expect

from tilesleuth.server.pages import WEB

FILLED = re.findall(r'^fill\(([\w.]+), "(\w+)"', (WEB / "js" / "polyfills.js").read_text("utf-8"), re.M)
AS_IN_2022 = "".join(f"delete {owner}.{name};" for owner, name in FILLED) + (
    "delete Object.groupBy; delete Promise.withResolvers; delete Array.fromAsync; delete window.structuredClone;"
    "delete AbortSignal.timeout; delete AbortSignal.any; delete URL.canParse; delete Element.prototype.checkVisibility;"
)
SAMPLES = """() => {
    const list = [3, 1, 10, 1], odd = (n) => n % 2;
    const refuses = (index) => { try { list.with(index, 0); } catch (error) { return error.name; } };
    return JSON.stringify([
        list.findLast(odd), list.findLastIndex(odd), [].findLast(odd), [2].findLastIndex(odd), list.toReversed(),
        list.toSorted(), list.toSorted((a, b) => a - b), list.toSpliced(), list.toSpliced(1),
        list.toSpliced(-2, 1, 7, 8), list.with(-1, 5), list.with(1.5, 5), refuses(4), refuses(-5),
        [...Map.groupBy(new Set(list), odd)], list, Object.keys(Array.prototype),
    ]);
}"""


@pytest.mark.slow
@pytest.mark.parametrize("game", ["davinci", "code777"])
def test_a_browser_without_the_newer_built_ins_plays(serve, visit, game):
    url = serve().url
    ann = visit("about:blank")
    page, native = ann.page, ann.page.evaluate(SAMPLES)
    page.add_init_script(AS_IN_2022)
    page.goto(url)
    page.click(f"#{game} [data-do=play-now]")
    assert page.evaluate("Map.groupBy.toString().includes('[native code]')") is False
    assert page.evaluate(SAMPLES) == native
    for _ in range(6):
        ann.wait_for_move()
        if ann.is_to_move:
            ann.move(call_rate=0.5)
    page.goto(f"{url}/puzzle/{game}/easy/1")
    ann.do("solution")
    expect(page.locator(".solution li").first).to_be_visible()


@pytest.mark.slow
def test_a_page_that_cannot_start_says_why(serve, visit):
    url = serve().url
    ann = visit("about:blank", locale="ja-JP")
    page, message = ann.page, ann.page.locator("#not-started")

    def says(words):
        page.goto(url)
        expect(message).to_have_class("certain")
        expect(message).to_have_text(re.compile(rf"^tilesleuth\s+{words}\s*$"), use_inner_text=True)
        ann.lacks("main")

    page.route("**/js/dom.js", lambda route: route.fulfill(body="a ?!? b", content_type="text/javascript"))
    says("このブラウザは古いため.*ください。")
    page.unroute("**/js/dom.js")
    for file in "**/js/dom.js", "**/locales/*.json", "**/styles/base.css":
        page.route(file, lambda route: route.fulfill(status=502))
        says(r"ページを読み込めていません。.*\s+再読み込み")
        page.unroute(file)
    ann.audit()
    ann.errors.clear()

    page.click("#not-started a")
    page.route("**/locales/zh.json", lambda route: route.abort())
    page.select_option("#language", "zh")
    ann.sees(".toast", "その言語を読み込めませんでした。")
    expect(page.locator("#language")).to_have_value("ja")
    page.select_option("#language", "ko")
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    page.add_init_script("delete window.HTMLDialogElement")
    says("브라우저가 너무 오래되어.*주세요.")
    ann.forgive("ERR_FAILED")


def test_a_wrong_address_has_a_way_home(serve, visit):
    url = serve().url
    ann = visit("about:blank", locale="zh-CN")
    pages = "/nonsense/", "/learn/nonsense", "/puzzle/x/y/z", "/t/ABCDEF/replay/abc"
    for path in *pages, "/api/nonsense", "/api/tables/ABCDEF/games/1/record":
        assert ann.page.goto(url + path).status == 404
        ann.sees("h1", "找不到这个地址。")
    ann.audit()
    ann.page.click("main a")
    ann.page.wait_for_selector(".home")
    ann.page.goto(f"{url}/learn/davinci/")
    ann.page.wait_for_selector(".learn")
    ann.forgive("404")
