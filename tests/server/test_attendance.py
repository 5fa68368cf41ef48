from tests.server.harness import seeded
from tilesleuth import davinci
from tilesleuth.server.tables.attendance import Attendance


def table(clock=None, absence="bot"):
    return seeded(davinci.Game(first=0, seed=1), clock=clock, absence=absence)


def attend(attendance, game, present, now):
    """What a room does: it updates the countdowns, and carries out whatever is due."""
    attendance.update(game, present, now)
    while action := attendance.due_action(game, present, now, uptime=0):
        action()
        attendance.update(game, present, now)


def stand_ins(game):
    return {member.key: member.stand_in for member in game.members if member.stand_in}


def test_someone_who_left_is_warned_about_then_stood_in_for_until_they_return():
    attendance, game = Attendance(grace=20), table()
    attend(attendance, game, {1}, now=100)
    assert (attendance.warnings, attendance.next_change(game, 100, 0)) == ({0: ("left", 120)}, 120)
    attend(attendance, game, {1}, now=120)
    assert (attendance.warnings, stand_ins(game)) == ({}, {0: "left"})
    attend(attendance, game, {0, 1}, now=130)
    assert stand_ins(game) == {}


def test_a_reload_ends_the_warning_but_does_not_wind_the_clock_back():
    attendance, game = Attendance(grace=20), table(clock=30)
    for now, present in enumerate([{0, 1}, {1}, {0, 1}]):
        attend(attendance, game, present, now)
    assert (attendance.warnings, attendance.clocks) == ({}, {0: 30})


def test_a_clock_runs_out_into_a_warning_and_each_move_has_its_own():
    attendance, game = Attendance(grace=20), table(clock=30)
    for now in 0, 30:
        attend(attendance, game, {0, 1}, now)
    assert attendance.warnings == {0: ("clock", 50)}
    game.play(game.members[0], 0, "draw B")
    attend(attendance, game, {0, 1}, now=40)
    assert (attendance.warnings, attendance.clocks) == ({}, {0: 70})
    for now in 70, 90, 95:
        attend(attendance, game, {0, 1}, now)
    assert stand_ins(game) == {0: "clock"}


def test_time_with_nobody_there_is_not_charged():
    attendance, game = Attendance(grace=20), table(clock=30)
    for now, present in [(0, {0}), (5, set()), (5000, set()), (9000, {0})]:
        attend(attendance, game, present, now)
    assert (attendance.clocks, attendance.warnings, stand_ins(game)) == ({0: 9030}, {}, {})


def test_only_a_player_who_holds_up_the_game_is_hurried():
    attendance, game = Attendance(grace=20), table()
    attend(attendance, game, {0}, now=0)
    assert attendance.next_change(game, 0, 0) is None


def test_coming_back_wins_more_time_only_once_a_move():
    attendance, game = Attendance(grace=0), table(clock=30)
    for start, stood_in in [(0, False), (100, True)]:
        for now in start, start + 30:
            attend(attendance, game, {0, 1}, now)
        game.take_over(game.members[0])
        assert (0 in stand_ins(game)) == stood_in


def test_the_hosts_role_passes_on_only_after_a_whole_grace_period_with_someone_else_there():
    attendance, game = Attendance(grace=20), table(absence="wait")
    for now, present in [(0, set()), (500, {1}), (519, {0, 1}), (520, {1}), (539, {1})]:
        attend(attendance, game, present, now)
    assert (game.host, attendance.host_passes) == (0, 540)
    for now, present in [(540, {1}), (600, {0, 1})]:
        attend(attendance, game, present, now)
        assert (game.host, attendance.host_passes) == (1, None)
