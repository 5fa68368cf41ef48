"""Code 777's notepad, and the pencil marks of Da Vinci Code."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.tables import OPENING, code777_table, davinci_table, everyone, own_call, sit_down
from tests.server.harness import TOKENS
from tilesleuth import code777


def open_tiles(page):
    """The copies that the notepad leaves possible."""
    cells = page.locator(".notepad :is(.mark-none, .mark-yes)")
    return Counter(cells.evaluate_all("cells => cells.map(cell => cell.dataset.tile)"))


@pytest.mark.slow
def test_a_shuffle_brings_nothing_back_to_the_notepad_and_clear_can_be_undone(tmp_path, serve, visit):
    game = code777.Game(2, seed=1)
    while game.view(0).pile > 1:
        everyone(game, P2=own_call(game, 1, right=False))
    before, wrong = game.view(0), own_call(game, 1, right=False)
    code777_table(tmp_path, game)
    server = serve()
    ann, bob = sit_down(visit, server), server.client(token=TOKENS[1])
    page = ann.page
    assert open_tiles(page) == {str(tile): count for tile, count in (+before.unseen_tiles()).items()}
    page.locator(".mark-none").first.tap()
    narrowed = open_tiles(page)
    assert narrowed.total() == 3

    assert bob.command("move", move=wrong, step=bob.state["step"]) == "ok"
    page.click("[data-move=pass]")
    ann.sees(".log", "shuffled")
    assert open_tiles(page) <= narrowed
    assert open_tiles(page).total() >= 2
    kept = open_tiles(page)
    ann.do("clear")
    expect(page.locator(".mark-no")).to_have_count(0)
    assert open_tiles(page) >= Counter(map(str, game.view(1).racks[0])), "the true rack is never ruled out"
    page.reload()
    ann.do("unclear")
    expect(page.locator("[data-do=clear]")).to_be_enabled()
    assert open_tiles(page) == kept


def test_a_puzzle_s_notepad_shows_a_mark_at_once(serve, visit):
    page = visit(f"{serve().url}/puzzle/code777/easy/1").page
    page.locator(".mark-none").first.tap()
    expect(page.locator(".mark-no")).to_have_count(1)


@pytest.mark.slow
def test_pencil_marks_follow_their_tile_and_never_make_a_move(tmp_path, serve, visit):
    davinci_table(
        tmp_path, f"{OPENING}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit; P1 stops; P2 draws B3"
    )
    server = serve()
    ann, bob = sit_down(visit, server), server.client(token=TOKENS[1])
    page, theirs = ann.page, ann.page.locator(".player:not(.own) .slot")

    def bob_plays(*moves):
        for move in moves:
            assert bob.command("move", move=move, step=bob.state["step"]) == "ok"
            bob.until(lambda state: state["version"] == server.get()["version"])

    theirs.nth(2).locator("button").tap()
    for value in ["8", "5", "6", "4"]:
        page.tap(f"[data-mark='{value}']")
    expect(theirs.nth(2).locator(".pencil-note span")).to_have_text(["4–6", "8"])
    ann.audit()

    bob_plays("place 3", "guess P1 1 1", "stop")
    ann.sees(".pill", "Your move")
    ann.sees("#prompt", "Pencil marks for Player 2’s tile 4")
    ann.lacks("[data-move]")
    page.reload()
    expect(theirs.nth(3).locator(".pencil-note span")).to_have_text(["4–6", "8"])
    expect(page.locator(".pencil-note")).to_have_count(1)

    page.click("[data-move='draw B']")
    ann.click_any(".gap button")
    page.click("[data-draft='guess P2 4']")
    expect(page.locator(".values .pencilled")).to_have_text(["4", "5", "6", "8"])
    page.click("[data-move='guess P2 4 8']")
    expect(theirs.nth(3).locator(".pencil-note span")).to_have_text(["4–6"])
