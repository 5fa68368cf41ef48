"""The compiled count of Da Vinci Code worlds. docs/odds.md explains the method.

``slots`` has one line for each tile of each row that has an unknown tile, row by row from low to
high. A face-up tile is a slot with one allowed value. ``bias[slot, value]`` multiplies the weight of
every world that has that value in that slot.
"""

from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.tiles import JOKER

ROW, COLOUR, TURN, ALLOWED = range(4)
"""The columns of ``slots``. Rows count from 0 without gaps, and ALLOWED has a bit for each value."""
BLACK_LEFT, WHITE_LEFT, FREE = range(3)

SOURCE, TARGET, VALUE, BLACK_SLOT, WHITE_SLOT = range(5)
"""The columns of ``Graph.edges``. A slot of -1 means that this tile is in no row."""


class Graph(NamedTuple):
    """Every way to fill the numbered slots, as a path. Node 0 is the start.

    A node says how many slots of each row the values so far have filled. An edge deals the black
    and the white tile of the next value. A node's edges are adjacent.
    """

    edges: Ints
    weight: Floats
    first_edge: Ints
    state: Ints
    ahead: Floats
    """For each node, the weight of all paths from the start to it."""
    behind: Floats
    """For each node, the weight of all paths from it to the end."""
    node_of: Ints
    start: Ints
    """Each row's first slot, and one past the last row's last."""
    stride: Ints
    joker: Ints
    following: Ints
    """``following[row, k]`` is the row's k-th numbered slot, or -1 past the last."""
    latest: Ints
    """The highest value that leaves room for the rest of the row."""
    twin: Floats
    """The factor for a numbered slot having the same value as the next one."""


@kernel
def _new_graph(slots: Ints) -> Graph:
    size = len(slots)
    rows = slots[size - 1, ROW] + 1 if size else 0
    start = np.zeros(rows + 1, np.int64)
    for slot in range(size):
        start[slots[slot, ROW] + 1] = slot + 1
    stride = np.ones(rows + 1, np.int64)
    for row in range(rows):
        stride[row + 1] = stride[row] * (start[row + 1] - start[row] + 1)
    nodes = 13 * stride[rows]
    edges = nodes * (rows + 1) ** 2
    return Graph(
        np.empty((edges, 5), np.int64),
        np.empty(edges),
        np.empty(nodes + 1, np.int64),
        np.empty(nodes, np.int64),
        np.empty(nodes),
        np.empty(nodes),
        np.empty(stride[rows], np.int64),
        start,
        stride,
        np.empty(size, np.int64),
        np.empty((rows, size + 2), np.int64),
        np.empty(size, np.int64),
        np.ones(size),
    )


@kernel
def _joker_layouts(slots: Ints) -> Ints:
    """Each choice of a slot, or none, for the black and for the white joker."""
    choices = np.full((2, len(slots) + 1), -1, np.int64)
    count = np.ones(2, np.int64)
    for colour in range(2):
        for slot in range(len(slots)):
            if slots[slot, COLOUR] == colour and slots[slot, ALLOWED] >> JOKER:
                if slots[slot, ALLOWED] == 1 << JOKER:
                    choices[colour, 0], count[colour] = slot, 1
                    break
                choices[colour, count[colour]] = slot
                count[colour] += 1
    layouts = np.empty((count[0] * count[1], 2), np.int64)
    for index in range(len(layouts)):
        layouts[index, 0] = choices[0, index // count[1]]
        layouts[index, 1] = choices[1, index % count[1]]
    return layouts


@kernel
def _jokers_beside(slots: Ints, joker: Ints, slot: int, step: int, turn: int) -> int:
    """How many jokers stood on one side of a slot, before the next number, when a turn began."""
    count, other = 0, slot + step
    while 0 <= other < len(slots) and slots[other, ROW] == slots[slot, ROW]:
        if slots[other, TURN] < turn:
            if not joker[other]:
                break
            count += 1
        other += step
    return count


@kernel
def _places(slots: Ints, joker: Ints, slot: int) -> int:
    """How many places a drawn number had, if its twin was not in the row."""
    turn = slots[slot, TURN]
    return 1 + _jokers_beside(slots, joker, slot, -1, turn) + _jokers_beside(slots, joker, slot, 1, turn)


@kernel
def _placement_weight(slots: Ints, graph: Graph, row: int) -> float:
    """1 / (the choices that the owner had), which the jokers' positions settle, twins apart."""
    first, end = graph.start[row], graph.start[row + 1]
    opening = 0
    for slot in range(first, end):
        opening += slots[slot, TURN] == 0
    choices = 1.0
    for slot in range(first, end):
        if slots[slot, TURN] == 0:
            if graph.joker[slot]:
                choices *= opening
                opening -= 1
        elif graph.joker[slot]:
            places = 1
            for other in range(first, end):
                places += slots[other, TURN] < slots[slot, TURN]
            choices *= places
        else:
            choices *= _places(slots, graph.joker, slot)
    return 1.0 / choices


@kernel
def _twin_factor(slots: Ints, joker: Ints, left: int, right: int) -> float:
    """With ``tie=free``, the later of two equal numbers could also have gone on the other's far side."""
    if slots[left, TURN] == slots[right, TURN]:
        return 0.5
    later, earlier = (left, right) if slots[left, TURN] > slots[right, TURN] else (right, left)
    places = _places(slots, joker, later)
    beyond = _jokers_beside(slots, joker, earlier, 1 if earlier > later else -1, slots[later, TURN])
    return places / (places + 1 + beyond)


@kernel
def _lay_out(slots: Ints, bias: Floats, tie: int, graph: Graph, black: int, white: int) -> float:
    """Fix the jokers. Gives the weight that follows from that alone, or 0 if some row cannot be filled."""
    weight = 1.0
    for slot in range(len(slots)):
        graph.joker[slot] = slot in (black, white)
        if graph.joker[slot]:
            weight *= bias[slot, JOKER]
    for row in range(len(graph.following)):
        count = 0
        for slot in range(graph.start[row], graph.start[row + 1]):
            if not graph.joker[slot]:
                graph.following[row, count] = slot
                count += 1
        graph.following[row, count] = graph.following[row, count + 1] = -1
        value = 11
        for position in range(count - 1, -1, -1):
            slot, right = graph.following[row, position], graph.following[row, position + 1]
            if right >= 0 and not _may_pair(slots, tie, slot, right):
                value -= 1
            while value >= 0 and not slots[slot, ALLOWED] >> value & 1:
                value -= 1
            if value < 0:
                return 0.0
            graph.latest[slot] = value
            if right >= 0 and tie == FREE:
                graph.twin[slot] = _twin_factor(slots, graph.joker, slot, right)
        weight *= _placement_weight(slots, graph, row)
    return weight


@kernel
def _may_pair(slots: Ints, tie: int, left: int, right: int) -> bool:
    """Whether two slots' colours let them hold one number."""
    return bool(slots[left, COLOUR] != slots[right, COLOUR] and (tie == FREE or slots[left, COLOUR] == tie))


@kernel
def _build(slots: Ints, bias: Floats, tie: int, graph: Graph) -> int:
    """Make the graph for the jokers as they are laid out, and weigh its nodes. Gives its number of edges."""
    edges, weight, first_edge, state, ahead, behind, node_of, start, stride, _, following, latest, twin = (
        graph
    )
    rows = len(following)
    takers = np.empty((2, rows + 1), np.int64)  # for each colour, the slots that could take this value
    counts = np.empty(2, np.int64)
    second = np.empty(rows, np.int64)
    node_of[:] = 0
    state[0], ahead[0] = 0, 1.0
    edge, layer, nodes = 0, 0, 1
    for value in range(12):
        next_layer = nodes
        for node in range(layer, next_layer):
            first_edge[node] = edge
            takers[0, 0] = takers[1, 0] = -1
            counts[0] = counts[1] = 1
            urgent, rest = 0, state[node]  # a bit for each row that cannot do without this value
            for row in range(rows):
                rest, filled = divmod(rest, start[row + 1] - start[row] + 1)
                slot, right = following[row, filled], following[row, filled + 1]
                second[row] = -1
                if slot >= 0 and latest[slot] <= value:
                    urgent |= 1 << row
                if slot >= 0 and slots[slot, ALLOWED] >> value & 1:
                    colour = slots[slot, COLOUR]
                    takers[colour, counts[colour]] = slot
                    counts[colour] += 1
                    if (
                        right >= 0
                        and slots[right, ALLOWED] >> value & 1
                        and _may_pair(slots, tie, slot, right)
                    ):
                        second[row] = right
            for b in range(counts[0]):
                for w in range(counts[1]):
                    black, white = takers[0, b], takers[1, w]
                    served, step, factor = 0, 0, 1.0
                    for slot in (black, white):
                        if slot >= 0:
                            served |= 1 << slots[slot, ROW]
                            step += stride[slots[slot, ROW]]
                            factor *= bias[slot, value]
                    if urgent & ~served:
                        continue
                    lone = max(black, white) if min(black, white) < 0 else -1
                    right = second[slots[lone, ROW]] if lone >= 0 else -1
                    for paired in range(2 if right >= 0 else 1):
                        if paired:  # the other colour goes to the next slot of the same row
                            black, white = (lone, right) if black >= 0 else (right, lone)
                            step *= 2
                            factor *= bias[right, value] * twin[lone]
                        target = node_of[state[node] + step]
                        if target < next_layer:
                            target = node_of[state[node] + step] = nodes
                            state[target], ahead[target] = state[node] + step, 0.0
                            nodes += 1
                        ahead[target] += ahead[node] * factor
                        edges[edge, SOURCE], edges[edge, TARGET], edges[edge, VALUE] = node, target, value
                        edges[edge, BLACK_SLOT], edges[edge, WHITE_SLOT] = black, white
                        weight[edge] = factor
                        edge += 1
        layer = next_layer
    first_edge[layer] = edge

    full = 0
    for row in range(rows):
        for slot in range(start[row], start[row + 1]):
            full += 0 if graph.joker[slot] else stride[row]
    for node in range(nodes):
        behind[node] = node >= layer and state[node] == full
    for index in range(edge - 1, -1, -1):
        behind[edges[index, SOURCE]] += weight[index] * behind[edges[index, TARGET]]
    return edge


@kernel
def count(slots: Ints, bias: Floats, tie: int) -> Floats:
    """The weight of the worlds that have each value in each slot.

    Two more lines follow, black then white, for the worlds that have that tile in no slot.
    Every entry is a sum of products, so what is impossible is exactly 0.
    """
    size = len(slots)
    totals = np.zeros((size + 2, 13))
    graph, layouts = _new_graph(slots), _joker_layouts(slots)
    for layout in range(len(layouts)):
        black, white = layouts[layout, 0], layouts[layout, 1]
        scale = _lay_out(slots, bias, tie, graph, black, white)
        if scale == 0.0:
            continue
        edges = graph.edges
        for edge in range(_build(slots, bias, tie, graph)):
            mass = (
                scale
                * graph.ahead[edges[edge, SOURCE]]
                * graph.weight[edge]
                * graph.behind[edges[edge, TARGET]]
            )
            for colour in range(2):
                slot = edges[edge, BLACK_SLOT + colour]
                totals[slot if slot >= 0 else size + colour, edges[edge, VALUE]] += mass
        totals[black if black >= 0 else size, JOKER] += scale * graph.behind[0]
        totals[white if white >= 0 else size + 1, JOKER] += scale * graph.behind[0]
    return totals


@kernel
def sample(slots: Ints, bias: Floats, tie: int, dice: Floats) -> Ints:
    """One world, as each slot's value, for each line of 13 uniform numbers. None if there is no world."""
    graph, layouts = _new_graph(slots), _joker_layouts(slots)
    running, total = np.empty(len(layouts)), 0.0
    for layout in range(len(layouts)):
        scale = _lay_out(slots, bias, tie, graph, layouts[layout, 0], layouts[layout, 1])
        if scale > 0.0:
            _build(slots, bias, tie, graph)
            total += scale * graph.behind[0]
        running[layout] = total
    worlds = np.full((len(dice) if total > 0.0 else 0, len(slots)), JOKER, np.int64)
    for layout in range(len(layouts)):
        low, built = running[layout - 1] if layout else 0.0, False
        for world in range(len(worlds)):
            if low / total <= dice[world, JOKER] < running[layout] / total:
                if not built:
                    _lay_out(slots, bias, tie, graph, layouts[layout, 0], layouts[layout, 1])
                    _build(slots, bias, tie, graph)
                    built = True
                _walk(graph, dice[world], worlds[world])
    return worlds


@kernel
def _walk(graph: Graph, dice: Floats, world: Ints) -> None:
    node = 0
    for value in range(12):
        left, chosen = dice[value] * graph.behind[node], -1
        for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
            mass = graph.weight[edge] * graph.behind[graph.edges[edge, TARGET]]
            if mass > 0.0:
                chosen = edge
                left -= mass
                if left < 0.0:
                    break
        for column in (BLACK_SLOT, WHITE_SLOT):
            if graph.edges[chosen, column] >= 0:
                world[graph.edges[chosen, column]] = value
        node = graph.edges[chosen, TARGET]
