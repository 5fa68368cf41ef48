"""Each game from the home page to a rematch, by clicking."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, PHONE
from tilesleuth import load_record


def play(players, moves=10_000):
    while moves and any(player.status == "playing" for player in players):
        for player in players:
            if moves and player.is_to_move:
                player.move()
                moves -= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "size", "preset"),
    [
        ("davinci", PHONE, "Standard"),
        ("davinci", DESKTOP, "Coda"),
        ("code777", PHONE, "Standard"),
        ("code777", DESKTOP, "Quick"),
    ],
    ids=["davinci-phone", "davinci-desktop", "code777-phone", "code777-desktop"],
)
def test_two_browsers_and_a_bot_through_a_reload_and_a_restart(server_process, visit, game, size, preset):
    server = server_process
    ann = visit(server.url, size)
    ann.audit()
    ann.page.click(f"#{game} [data-do=with-friends]")
    ann.page.fill("#name", "Ann")
    ann.page.keyboard.press("Enter")
    link = ann.page.inner_text(".url")

    bob = visit(link, size, color_scheme="dark", locale="ko-KR")
    bob.page.fill("#name", "민수")
    bob.audit()
    bob.do("join")
    expect(ann.page.locator(".seats")).to_contain_text("민수")
    ann.do("add-hard")
    ann.page.get_by_role("button", name=preset).click()
    ann.page.click(".options summary")
    expect(ann.page.get_by_role("button", name=preset)).to_have_attribute("aria-pressed", "true")
    ann.audit()
    ann.do("start")

    players = [ann, bob]
    play(players, moves=2)
    bob.page.reload()
    play(players, moves=2)
    for player in players:
        player.audit()

    assert ann.errors == bob.errors == []
    server.kill()
    for player in players:
        expect(player.page.locator(".offline")).to_be_visible()
    server.start()
    for player in players:
        expect(player.page.locator(".offline")).to_be_hidden()
        # Chromium itself reports each attempt to reach a server that is down.
        player.errors[:] = [error for error in player.errors if "ERR_CONNECTION_" not in error]

    play(players)
    for player in players:
        player.audit()
        assert player.page.locator(".player .emblem, .racks .back").count() == 0, "everything is face up"
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download").click()
    record = load_record(download.value.path())
    assert (record.names[:2], str(record.rules)) == (("Ann", "민수"), preset.lower())
    score = ["1" if seat == record.winner else "0" for seat in range(3)]
    assert bob.page.locator(".score strong").all_inner_texts() == score

    bob.page.click("a[href*=replay]")
    bob.do("next")
    bob.audit()
    assert bob.page.locator(".player .emblem, .racks .back").count() == 0
    bob.page.select_option("[name=viewer]", "P1")
    expect(bob.page.locator(".player .emblem, .racks .back").first).to_be_visible()
    bob.do("last")
    expect(bob.page.locator(".prompt")).to_contain_text("이겼습니다")
    bob.page.go_back()

    bob.page.click("a[href*=review]")
    expect(bob.page.locator(".own .name")).to_contain_text("민수")
    bob.audit()
    bob.page.go_back()

    bob.do("rematch")
    expect(ann.page.locator(".score")).to_contain_text("wants a rematch")
    ann.do("rematch")
    for player in players:
        player.page.wait_for_selector("[data-status=playing]")
    ann.page.click(".brand")
    expect(ann.page.locator(".your-games li")).to_contain_text("민수")
