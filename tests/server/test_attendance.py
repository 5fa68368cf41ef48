from tests.server.harness import seeded
from tilesleuth import davinci
from tilesleuth.server.tables.attendance import Attendance


def table(clock=None):
    return seeded(davinci.Game(first=0, seed=1), clock=clock)


def test_someone_who_left_is_warned_about_then_stood_in_for_until_they_return():
    attendance, game = Attendance(grace=20), table()
    attendance.update(game, {1}, now=100)
    assert (attendance.warnings, attendance.next_change(100)) == ({0: ("left", 120)}, 120)
    attendance.update(game, {1}, now=120)
    assert (attendance.warnings, attendance.stand_ins) == ({}, {0: "left"})
    attendance.update(game, {0, 1}, now=130)
    assert attendance.stand_ins == {}


def test_a_reload_ends_the_warning_but_does_not_wind_the_clock_back():
    attendance, game = Attendance(grace=20), table(clock=30)
    for now, present in enumerate([{0, 1}, {1}, {0, 1}]):
        attendance.update(game, present, now)
    assert (attendance.warnings, attendance.clocks) == ({}, {0: 30})


def test_a_clock_runs_out_into_a_warning_and_each_move_has_its_own():
    attendance, game = Attendance(grace=20), table(clock=30)
    for now in 0, 30:
        attendance.update(game, {0, 1}, now)
    assert attendance.warnings == {0: ("clock", 50)}
    game.play(0, 0, "draw B")
    attendance.update(game, {0, 1}, now=40)
    assert (attendance.warnings, attendance.clocks) == ({}, {0: 70})
    for now in 70, 90, 95:
        attendance.update(game, {0, 1}, now)
    assert attendance.stand_ins == {0: "clock"}


def test_time_with_nobody_there_is_not_charged():
    attendance, game = Attendance(grace=20), table(clock=30)
    for now, present in [(0, {0}), (5, set()), (5000, set()), (9000, {0})]:
        attendance.update(game, present, now)
    assert (attendance.clocks, attendance.warnings, attendance.stand_ins) == ({0: 9030}, {}, {})


def test_only_a_player_who_holds_up_the_game_is_hurried():
    attendance = Attendance(grace=20)
    attendance.update(table(), {0}, now=0)
    assert attendance.next_change(0) is None


def test_coming_back_wins_more_time_only_once_a_move():
    attendance, game = Attendance(grace=0), table(clock=30)
    for start, stood_in in [(0, False), (100, True)]:
        for now in start, start + 30:
            attendance.update(game, {0, 1}, now)
        attendance.returned(game.members[0])
        assert (0 in attendance.stand_ins) == stood_in
