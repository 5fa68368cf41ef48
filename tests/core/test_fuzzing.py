import pytest

from tests.core.fuzzing import check, damaged, samples


@pytest.mark.parametrize("first", range(0, 1000, 500))
def test_damaged_files(first):
    for seed in range(first, first + 500):
        check(damaged(seed))


@pytest.mark.parametrize(
    "piece", ["- ", "1.", "“", '"', " ", "a", "a=", "tie=white ", "\u0301\u0316", "Сǿ", "黒"]
)
@pytest.mark.parametrize("start", ["", "names: ", "names: [", 'names: ["', "date: "])
def test_a_long_run_of_one_thing_is_no_hang(start, piece):
    check(f"{start}{piece * (100_000 // len(piece))}\n{samples()[0]}")
