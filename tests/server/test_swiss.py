"""The pairing rules, for every number of players and every table size."""

import itertools
import random
from collections import Counter

import pytest

from benchmarks.swiss import rounds_of
from tilesleuth.server.tournaments import swiss
from tilesleuth.server.tournaments.model import Meeting


def repeats(tables, earlier):
    met = Counter(pair for table in earlier for pair in itertools.combinations(sorted(table), 2))
    return sum(met[pair] for table in tables for pair in itertools.combinations(sorted(table), 2))


def spread(tables, points):
    means = [sum(points[one] for one in table) / len(table) for table in tables]
    return sum((points[one] - mean) ** 2 for table, mean in zip(tables, means, strict=True) for one in table)


def every_seating(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in itertools.combinations(players[1:], size - 1):
            for tables in every_seating([one for one in players[1:] if one not in others], rest):
                yield [(players[0], *others), *tables]


@pytest.mark.parametrize("most", [2, 3, 4, 5])
def test_everyone_sits_once_at_even_tables_and_byes_go_round(most):
    for players in range(2, 65):
        byes = Counter(dict.fromkeys(range(players), 0))
        rounds = players + 2 if most == 2 and players in (3, 5, 7) else 2
        for _, earlier, pairing in rounds_of(players, most, rounds, random.Random(players)):
            seated, sizes = [one for table in pairing.tables for one in table], list(map(len, pairing.tables))
            assert (pairing.bye is not None) == (most == 2 and players % 2 == 1)
            byes.update([pairing.bye] if pairing.bye is not None else [])
            assert sorted({*seated, pairing.bye} - {None}) == list(range(players))
            assert len(seated) == len(set(seated))
            assert 2 <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)
            assert (len(sizes) - 1) * most < len(seated)
            assert max(byes.values()) - min(byes.values()) <= 1
            if players >= most * most + most:  # One player from each of several tables can always be found.
                assert players < 8 or repeats(pairing.tables, earlier) == 0


@pytest.mark.parametrize("most", [2, 3, 4, 5])
@pytest.mark.parametrize("players", range(4, 11))
def test_no_seating_has_fewer_repeats_or_is_then_nearer_in_points(players, most):
    for entrants, earlier, pairing in rounds_of(players, most, 5, random.Random(most)):
        points = {one.number: one.points for one in entrants if one.number != pairing.bye}
        sizes = list(map(len, pairing.tables))
        best = min(
            (repeats(tables, earlier), spread(tables, points))
            for tables in every_seating(list(points), sizes)
        )
        assert repeats(pairing.tables, earlier) == best[0]
        if (
            repeats(pairing.tables, earlier) or len(set(sizes)) == 1
        ):  # Otherwise the leaders keep the larger tables.
            assert spread(pairing.tables, points) == pytest.approx(best[1])


def test_a_latecomer_does_not_begin_with_a_bye():
    entrants = [swiss.Entrant(1, 1, games=1), swiss.Entrant(2, 0, games=1), swiss.Entrant(3)]
    assert {swiss.pair(entrants, [[1, 2]], 2, random.Random(seed)).bye for seed in range(10)} == {2}


@pytest.mark.parametrize(
    "places", [(1, 2), (1, 1), (2, 1, 3), (1, 2, 2, 4), (5, 4, 3, 2, 1), (1, 2, 2, 2, 2)]
)
def test_points_average_a_half_at_any_table(places):
    points = Meeting(1, 1, "CODE", tuple(range(len(places))), places, False, (), False).points()
    assert sum(points) * 2 == len(places)
    assert [point == 1 for point in points] == [place == 1 and places.count(1) == 1 for place in places]
