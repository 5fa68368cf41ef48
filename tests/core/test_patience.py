import pytest

from tilesleuth import davinci
from tilesleuth.core.patience import NotCachedError, expect_compile, only_cached, say_if_compiling
from tilesleuth.davinci.bots import master
from tilesleuth.davinci.engine.reading import shipped_reader


def test_only_a_compile_is_announced_and_then_at_once_and_once(caplog):
    with say_if_compiling("cached"):
        pass
    expect_compile(True)
    with say_if_compiling("whole"), say_if_compiling("part"):
        expect_compile(True)
        assert caplog.messages == ["whole"]
        expect_compile(False)
    assert caplog.messages == ["whole"]


def test_a_caller_can_decline_a_compile_whose_result_would_be_kept(caplog):
    with only_cached(), say_if_compiling("part"):
        expect_compile(can_be_kept=False)
        with pytest.raises(NotCachedError):
            expect_compile(can_be_kept=True)
    assert caplog.messages == []


def test_the_master_gets_ready_whether_or_not_its_tiles_give_it_a_choice(monkeypatch):
    views = [
        game.view(game.to_move)
        for game in (davinci.Game(2, "opening_jokers=yes", seed) for seed in range(20))
    ]
    assert {view.phase for view in views} == {davinci.Phase.ARRANGE}
    assert {len(view.legal_moves) == 1 for view in views} == {True, False}
    loads = []
    monkeypatch.setattr(master, "load_engine", lambda: loads.append(None) or shipped_reader())
    for view in views:
        master.Master(0).choose(view)
    assert len(loads) == len(views)
