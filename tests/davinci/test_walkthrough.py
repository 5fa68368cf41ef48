"""Each line of a puzzle's worked solution must follow from the position and from the lines above it."""

from dataclasses import replace

from tests.davinci.enumeration import is_sorted
from tests.davinci.proofs import holds, homes
from tilesleuth import davinci
from tilesleuth.davinci import Slot, Spot, Step, Tile
from tilesleuth.davinci.solver.walkthrough import Options, Places, Unseen, walk_through
from tilesleuth.study.puzzles import make_puzzle


def at_a_glance(view):
    """The numbers that each hidden tile could have if it were the only hidden one in its row."""
    left = {}
    for owner, at, slot in view.unknown():
        tiles = {Tile(slot.colour, value) for value in view.rules.values} - set(view.known_tiles())
        before, after = (
            [s.tile for s in side if s.face_up] for side in (view.rows[owner][:at], view.rows[owner][at:])
        )
        left[Spot(owner, at, slot.colour)] = {
            tile.value for tile in tiles if is_sorted([*before, tile, *after], view.rules.tie)
        }
    return left


def check_lines(view, lines, left, introduced):
    """Returns the kinds of reason that it met. ``introduced`` has the spots and tiles that a line has described."""
    kinds = set()
    for line in lines:
        match line:
            case Unseen(colour, values):
                assert {Tile(colour, value) for value in values} == {
                    tile for tile in view.rules.tiles if tile.colour == colour
                } - set(view.known_tiles())
            case Options(spot, above, below, values):
                tiles = [Tile(spot.colour, value) for value in view.rules.values]
                assert set(values) == left[spot]
                assert list(values) == [
                    tile.value
                    for tile in tiles
                    if tile not in view.known_tiles()
                    and is_sorted([other for other in (above, tile, below) if other], view.rules.tie)
                ]
                introduced.add(spot)
            case Places(tile, spots):
                assert set(spots) == homes(view, tile, left)
                introduced.add(tile)
            case _:
                kinds |= check_exclusion(view, line, left, introduced)
    return kinds


def check_exclusion(view, line, left, introduced):
    reason, kinds = line.reason, {line.reason.kind}
    assert set(reason.spots) <= introduced
    assert reason.kind not in ("only_place", "strands") or reason.tiles[0] in introduced
    if reason.kind in ("starves", "strands"):
        supposed = {**{spot: set(values) for spot, values in left.items()}, line.spot: set(line.values)}
        kinds |= check_lines(view, line.supposing, supposed, introduced)
        assert not (supposed[reason.spots[0]] if reason.spots else homes(view, reason.tiles[0], supposed))
    else:
        assert all(holds(view, Step(line.spot, value, reason), left) for value in line.values), line
    left[line.spot] -= set(line.values)
    assert line.left is None or set(line.left) == left[line.spot]
    return kinds


def test_every_line_of_a_worked_solution_follows_from_those_above_it():
    kinds = set()
    for grade, seed in [("easy", 1), ("medium", 20261225), *(("hard", seed) for seed in (0, 39, 57))]:
        puzzle = make_puzzle("davinci", grade, seed)
        view = puzzle.view
        for stage in puzzle.solution():
            owner, at = int(stage.facts["owner"][1:]) - 1, stage.facts["position"] - 1
            goal, left = Spot(owner, at, view.rows[owner][at].colour), at_a_glance(view)
            kinds |= check_lines(view, walk_through(view, davinci.explain(view), goal), left, set())
            (value,) = left[goal]
            assert stage.facts["tile"] == str(Tile(goal.colour, value))
            rows = [list(row) for row in view.rows]
            rows[owner][at] = Slot(goal.colour, value, face_up=True)
            view = replace(view, rows=tuple(map(tuple, rows)))
    assert kinds == {"room_left", "room_right", "taken", "only_place", "starves", "strands"}
