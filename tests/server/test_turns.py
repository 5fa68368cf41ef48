"""The order in which slow work gets the workers, on a clock that the tests move."""

from types import SimpleNamespace

import pytest

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.workers.callers import caller_of
from tilesleuth.server.workers.lanes import COACH, REVIEWS, STUDY
from tilesleuth.server.workers.turns import MOST_IN_A_LANE, MOST_OF_AN_ADDRESS, Ticket, Turns


class Desk(Turns):
    def __init__(self):
        super().__init__(lambda: self.now)
        self.now = 0

    def ask(self, lane, address, table=None):
        self.join(ticket := Ticket(lane, address, table))
        return ticket

    def serve(self, seconds):
        """Carry out the next piece."""
        ticket = self.take_next(3, 3)
        self.now += seconds
        self.finish(ticket)
        return ticket


@pytest.fixture
def desk():
    return Desk()


def test_tables_go_first_and_the_rest_in_order(desk):
    others = [desk.ask(STUDY, "a"), desk.ask(REVIEWS, "b"), desk.ask(STUDY, "c")]
    tables = [desk.ask(COACH, "a", f"T{number}") for number in range(5)]
    assert [desk.serve(0.03) for _ in range(8)] == tables + others


@pytest.mark.parametrize("flood", [COACH, STUDY, REVIEWS])
@pytest.mark.parametrize("lane", [COACH, STUDY, REVIEWS])
def test_a_flood_from_one_address_lets_another_in_after_one_piece(desk, flood, lane):
    for number in range(50):
        desk.ask(flood, "greedy", f"T{number}" if flood == COACH else None)
    other = desk.ask(lane, "modest", "OTHER" if lane == COACH else None)
    assert other in [desk.serve(2), desk.serve(2)]


def test_use_is_counted_in_time_and_is_forgotten(desk):
    desk.ask(STUDY, "costly")
    desk.serve(3)
    costly, cheap = desk.ask(STUDY, "costly"), [desk.ask(STUDY, "cheap") for _ in range(10)]
    assert [desk.serve(0.01) for _ in range(11)] == [*cheap, costly]
    desk.now += 200
    desk.ask(STUDY, "cheap")
    desk.serve(0.01)
    cheap, costly = desk.ask(STUDY, "cheap"), desk.ask(STUDY, "costly")
    assert desk.serve(0) is costly


def test_a_table_has_one_worker_at_a_time_and_does_not_hold_up_its_neighbour(desk):
    first, _, _ = (desk.ask(COACH, "school", "EAGER") for _ in range(3))
    assert desk.take_next(3, 3) is first
    assert desk.take_next(3, 3) is None
    neighbour = desk.ask(COACH, "school", "QUIET")
    desk.now += 1
    desk.finish(first)
    assert desk.serve(0) is neighbour


def test_reviews_leave_a_worker_to_study_and_both_leave_a_ready_one_to_tables(desk):
    review, _, study, _ = (desk.ask(lane, str(n)) for n, lane in enumerate([REVIEWS, REVIEWS, STUDY, STUDY]))
    assert desk.take_next(1, 3) is None
    assert [desk.take_next(2, 3), desk.take_next(2, 3)] == [review, None]
    assert [desk.take_next(3, 3), desk.take_next(3, 3)] == [study, None]
    table = desk.ask(COACH, "0", "TABLE")
    assert desk.take_next(3, 3) is table


def test_an_address_has_room_for_a_classroom_and_cannot_take_all_the_places(desk):
    assert MOST_OF_AN_ADDRESS >= 40
    for _ in range(MOST_OF_AN_ADDRESS):
        desk.ask(STUDY, "school")
    with pytest.raises(RefusalError, match="too much"):
        desk.ask(STUDY, "school")
    for number in range(MOST_IN_A_LANE - MOST_OF_AN_ADDRESS):
        desk.ask(STUDY, str(number))
    with pytest.raises(RefusalError, match="too much"):
        desk.ask(STUDY, "late")
    desk.ask(COACH, "school", "TABLE")


def test_one_ipv6_network_is_one_caller():
    hosts = "2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1", "192.0.2.2"
    callers = [caller_of(SimpleNamespace(scope={"client": (host, 1)})) for host in hosts]
    assert list(map(callers.index, callers)) == [0, 0, 2, 3, 3, 5]
