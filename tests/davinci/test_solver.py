import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import tilesleuth
from tests.davinci import enumeration
from tests.helpers import after_a_resignation, cases, refusal, rule_sets, some_positions, text, viewers
from tilesleuth import ContradictionError, davinci, read_record
from tilesleuth.davinci import JOKER
from tilesleuth.davinci.wire import odds_json

every_rule_set = pytest.mark.parametrize(
    "rules", [*rule_sets("davinci"), "coda tie=free numbers=0-5 insert=first"]
)


def view_of(lines, rules="standard", players=2):
    return read_record(text("davinci", lines, players, rules, "P1")).view()


@pytest.mark.parametrize("case", cases("davinci_odds"))
def test_odds_match_a_separate_implementation(case):
    got, wanted = odds_json(read_record(case["record"]).view(), why=False), case["odds"]
    assert got == wanted | {
        "tiles": [t | {"odds": pytest.approx(t["odds"], abs=1e-9)} for t in wanted["tiles"]]
    }


@every_rule_set
def test_odds_match_plain_enumeration(rules):
    rng, compared = random.Random(1), 0
    small = rules if "numbers" in rules or "hand" in rules else f"{rules} numbers=3-8"
    for these in {rules, small}:
        for game in some_positions("davinci", these, share=0.4):
            view = game.view(rng.choice(viewers(game)))
            if 1 < enumeration.effort(view) < 30_000:
                wanted = enumeration.odds(view)
                got = {tile[:3]: tile.odds for tile in davinci.odds(view)}
                assert got == {spot: pytest.approx(odds, abs=1e-12) for spot, odds in wanted.items()}
                compared += 1
    assert compared >= 8


@pytest.mark.parametrize("rules", ["standard", "algo", "coda", "coda tie=free insert=first", "korean"])
def test_odds_after_a_resignation_match_plain_enumeration(rules):
    rng, compared = random.Random(1), Counter()
    for game in after_a_resignation("davinci", f"{rules} numbers=3-8", share=0.5, seeds=range(30)):
        view = game.view(rng.choice(viewers(game)))
        if view.resigned and 1 < enumeration.effort(view) < 5_000:
            wanted = enumeration.odds(view)
            got = {tile[:3]: tile.odds for tile in davinci.odds(view)}
            assert got == {spot: pytest.approx(odds, abs=1e-12) for spot, odds in wanted.items()}
            compared[any(view.shown_hands())] += 1
    assert min(compared[True], compared[False]) >= 3


@every_rule_set
def test_the_true_tile_never_has_odds_of_zero(rules):
    for game in some_positions("davinci", rules, seeds=(1, 2)):
        for seat in viewers(game):
            for owner, at, colour, odds in davinci.odds(game.view(seat)):
                own = game.view(owner)
                truth = (
                    [t for t in own.hands[owner] if t.colour == colour]
                    if at is None
                    else [own.rows[owner][at]]
                )
                assert all(odds[tile.value] > 0 for tile in truth)
                assert sum(odds.values()) == pytest.approx(1)


def test_a_joker_is_weighed_by_the_places_that_it_could_have_gone():
    view = view_of("P1 holds B0; P2 holds B1* B3* W?; P2 draws B?; P2 places 2")
    assert davinci.odds(view)[1, 1] == pytest.approx({2: 4 / 5, JOKER: 1 / 5})


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (
            "tie=free opening_jokers=yes numbers=0-2",
            "P1 holds B0; P2 holds B? W? W?; P2 draws B?; P2 places 2",
        ),
        ("insert=last numbers=0-3", "P1 holds B0; P2 holds W?; P3 holds B? W?; P2 draws W?"),
    ],
)
def test_samples_agree_with_the_odds_of_whole_worlds(rules, lines):
    view, count = view_of(lines, rules, players=2 + ("P3" in lines)), 20_000
    wanted = dict(enumeration.worlds(view))
    samples = davinci.sample(view, count, seed=1)
    got = Counter(world.rows + world.hands for world in samples)
    assert got.keys() == wanted.keys()
    for world, weight in wanted.items():
        expected = count * weight / sum(wanted.values())
        assert abs(got[world] - expected) < 4.5 * expected**0.5
    assert samples[:50] != davinci.sample(view, 50, seed=2) == davinci.sample(view, 50, seed=2)


@every_rule_set
def test_samples_agree_with_the_odds_of_each_tile(rules):
    rng = random.Random(1)
    for game in some_positions("davinci", rules, share=0.05):
        view = game.view(rng.choice(viewers(game)))
        worlds = davinci.sample(view, 400, seed=1)
        assert sorted(sum(worlds[0].rows + worlds[0].hands, worlds[0].pool)) == list(game.rules.tiles)
        for owner, at, _, odds in davinci.odds(view):
            if at is not None:
                got = Counter(world.rows[owner][at].value for world in worlds)
                assert got.keys() <= odds.keys()
                assert {value: got[value] / 400 for value in odds} == pytest.approx(odds, abs=0.12)


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ("P1 holds B6; P2 holds W? W? W? W?; P1 draws B1; P1 places 1; P1 guesses P2 1 9 hit; P1 stops", 9),
        ("P1 holds B1; P2 holds B? B? W1*; P1 draws B5; P1 places 2; P1 stops", 6),
        ("P1 holds B5; P2 holds B? W1*; P1 draws B0; P1 places 1; P1 guesses P2 1 1 miss; nonsense", 9),
    ],
)
def test_notes_that_no_deal_explains_are_refused_at_the_first_such_line(lines, line):
    error = refusal(text("davinci", lines, seat="P1"))
    assert (error.line, "no deal" in error.cause) == (line, True)


def test_a_view_that_no_deal_explains_is_an_error():
    view = view_of("P1 holds B5; P2 holds W?")
    view = replace(view, rows=(view.rows[0], (view.rows[1][0]._replace(misses=tuple(range(12))),)))
    for function in davinci.odds, davinci.sample, davinci.explain:
        with pytest.raises(ContradictionError):
            function(view)


@pytest.mark.slow
def test_the_kernel_is_cached_where_the_install_folder_cannot_be_written(tmp_path):
    package = shutil.copytree(
        Path(tilesleuth.__file__).parent,
        tmp_path / "tilesleuth",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    (package / "davinci/solver/__pycache__").touch()  # a file in the folder's place stops even root
    code = (
        "from tilesleuth import davinci; davinci.odds(davinci.Game().view(0)); "
        "from tilesleuth.davinci.solver.counting import count; print(sum(count.stats.cache_hits.values()))"
    )
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    env |= {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    hits = [
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env, text=True)
        for _ in range(2)
    ]
    assert hits == ["0\n", "1\n"]
