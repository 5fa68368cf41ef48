"""A record gives back the decisions of its game, and a table gives them to pandas."""

import random

import orjson
import pandas
import pytest

from tests.helpers import every_setup, lively_move, troubled_positions
from tilesleuth import SPECTATOR, RecordError, TilesleuthError, read_record, read_records
from tilesleuth.games import GAMES
from tilesleuth.research import decision_rows, export_decisions
from tilesleuth.study import daily_puzzle, review_game


def played(name, rules="standard", players=2, seed=1, **settings):
    """A game, and the view and the move of each of its decisions."""
    game, rng, made = GAMES[name].game(players, rules, seed, **settings), random.Random(seed), []
    while not game.over:
        made.append((game.view(game.to_move), lively_move(game, game.to_move, rng)))
        game.play(made[-1][1])
    return game, made


def comparable(decisions, seat):
    """Who else has already sealed a choice is in no record. Nor is the last round's choice, if it never counted."""
    return [(view.events, view.legal_moves, move) for view, move in decisions if view.seat == seat]


@every_setup
def test_a_record_gives_the_decisions_that_were_made(name, rules):
    if "calls=free" in rules:
        rules = rules.replace("calls=free", "")  # There, the order in time decides what each has seen.
    game, made = played(name, rules, players=3)
    found = list(read_record(game.record()).decisions())
    for seat in range(3):
        expected, own = comparable(made, seat), comparable(found, seat)
        assert own == expected or (name == "code777" and own == expected[:-1])
        assert comparable(read_record(game.record(seat)).decisions(), seat) == own
    assert all(view.to_move in view.waiting and view.seat in view.waiting for view, _ in found)
    assert list(read_record(game.record(SPECTATOR)).decisions()) == []


@pytest.mark.parametrize(
    ("name", "rules"), [("davinci", "coda"), ("code777", "quick"), ("code777", "calls=free")]
)
def test_every_decision_is_legal_however_a_game_ends(name, rules):
    count = 0
    for seed in range(8):
        *_, game = troubled_positions(name, rules, 3, seed)
        for view, move in read_record(game.record()).decisions():
            assert move in view.legal_moves
            count += 1
    assert count > 30


@pytest.mark.parametrize("file", ["all.csv", "all.parquet"])
def test_pandas_loads_the_table(tmp_path, file):
    (one, made), (other, _) = played("davinci", names=["김민수", "=1+1"]), played("code777", "quick")
    records = list(read_records(one.record() + other.record()))
    count = export_decisions(records, tmp_path / file)
    table = getattr(pandas, f"read_{file[4:]}")(tmp_path / file)
    first = table[table.game_number == 0]
    assert count == len(table) == len(list(decision_rows(records)))
    assert list(zip(first.seat, first.move, strict=True)) == [(view.seat, str(move)) for view, move in made]
    assert set(first[first.won].seat) == {one.winner}
    assert set(first.name) == {"김민수", "'=1+1" if file == "all.csv" else "=1+1"}
    assert list(first.position) == [
        orjson.dumps(GAMES["davinci"].position_json(view)).decode() for view, _ in made
    ]


def test_a_failed_export_leaves_the_old_file(tmp_path):
    (file := tmp_path / "all.csv").write_text("old")
    with pytest.raises(RecordError):
        export_decisions(read_records(played("davinci")[0].record() + "game: chess\n"), file)
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(file, "old")]
    with pytest.raises(TilesleuthError, match="neither"):
        export_decisions([], tmp_path / "all.xlsx")


def test_what_is_no_record_is_refused_by_name(tmp_path):
    game, made = played("davinci", "tiny")
    assert len(list(decision_rows(read_record(game.record())))) == len(made)
    for wrong, kind in (game, "Game"), (game.record(), "str"), (tmp_path, "Path"):
        for use in (
            review_game,
            lambda one: export_decisions([one], tmp_path / "a.csv"),
            lambda one: [*decision_rows(one)],
        ):
            with pytest.raises(TilesleuthError, match=f"a Record is needed, not a .*{kind}"):
                use(wrong)
    with pytest.raises(TilesleuthError, match="is a datetime"):
        daily_puzzle("davinci", "2026-01-01")
