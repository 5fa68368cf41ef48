"""The guided games are legal on every way through, and all that their words claim is forced, by the exact solver."""

import json
from functools import cache

import pytest

from tilesleuth import code777, davinci
from tilesleuth.games import GAMES
from tilesleuth.server.pages import WEB
from tilesleuth.study.guide import follow

ENGLISH = json.loads((WEB / "locales" / "en.json").read_text(encoding="utf-8"))


@cache
def every_point(game, taps=()):
    """The progress after these taps, and after all that can follow them."""
    progress = follow(game, taps)
    return [progress, *(later for tap in progress.step.taps for later in every_point(game, (*taps, tap)))]


def points(game, step):
    found = [progress for progress in every_point(game) if progress.step.name == step]
    assert found
    return found


def view_at(step):
    [progress] = points("code777", step)
    return progress.view


def names(rack):
    return [str(tile) for tile in rack]


@pytest.mark.parametrize("game", GAMES)
def test_every_way_through_is_legal_and_ends_in_a_win(game):
    for progress in every_point(game):
        view, taps = progress.view, progress.step.taps
        moves = {tap for tap in taps if tap != "next" and not tap.startswith("ring ")}
        assert moves <= set(map(str, view.legal_moves))
        assert (view.winner == 0) == (not taps) == (len(progress.taps) + 1 == progress.step_count)
        assert f"guide.{game}.{progress.step.name}" in ENGLISH


@pytest.mark.parametrize("game", GAMES)
def test_taps_are_followed_only_as_far_as_they_are_accepted(game):
    progress = follow(game, ["next", "resign", "next"])
    assert (progress.taps, progress.step) == (["next"], follow(game, ["next"]).step)
    end = every_point(game)[-1]
    assert follow(game, (*end.taps, "next")) == end


def test_a_da_vinci_step_plays_the_move_that_was_tapped():
    for progress in every_point("davinci")[1:]:
        verb, *rest = progress.taps[-1].split()
        if verb != "next":
            line = progress.step.lines.strip()
            assert line.startswith(" ".join(["P1", "guesses" if verb == "guess" else f"{verb}s", *rest]))


@pytest.mark.parametrize("step", ["guess", "risk", "other", "tie", "last"])
def test_a_guess_is_accepted_exactly_if_it_can_be_right(step):
    for progress in points("davinci", step):
        position = int(progress.step.taps[0].split()[2])
        odds = davinci.odds(progress.view)[1, position - 1]
        possible = {str(davinci.Guess(1, position - 1, value)) for value in odds}
        assert possible == set(progress.step.taps)
        assert len(possible) == (2 if step == "risk" else 1)
        if step in ("guess", "risk"):  # The words call this tile a better bet than any other.
            others = [davinci.odds(progress.view)[1, index] for index in (0, 1)]
            assert min(map(len, others)) > len(odds)


def test_the_learner_may_reveal_any_tile_and_place_the_joker_anywhere():
    for progress in points("davinci", "miss") + points("davinci", "joker"):
        assert set(progress.step.taps) == set(map(str, progress.view.legal_moves))


def test_each_answer_proves_just_the_tile_that_is_to_be_ringed():
    def certain(view):
        return {str(tile) for tile, chance in code777.odds(view).tiles().items() if chance > 1 - 1e-9}

    for before, step in [("notepad", "first"), ("pass", "second"), ("wrong_call", "third")]:
        [progress] = points("code777", step)
        proved = certain(progress.view) - certain(view_at(before))
        assert [f"ring {tile}" for tile in proved] == list(progress.step.taps)


def test_the_learner_passes_while_unsure_and_calls_when_sure():
    assert [len(code777.odds(view_at(step)).codes) for step in ("pass", "choose")] == [20, 5]
    assert list(code777.odds(view_at("call")).codes) == [(2, 4, 7)]


def test_the_hints_describe_the_racks_truly():
    second, third, fourth = map(names, view_at("first").racks[1:])
    assert "green1" in second
    assert {"green1", "black5", "pink7"} & {*third, *fourth} == {"black5"}
    assert sorted(tile for tile in second + fourth if tile.startswith("yellow")) == ["yellow2", "yellow7"]
    _, second, third, _ = view_at("third").racks
    colours = {tile[:-1] for tile in names(second + third)}
    assert colours == {"black", "blue", "yellow", "red", "green", "pink"}
