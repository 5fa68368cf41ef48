"""Counts and samples the worlds of Da Vinci Code in compiled code. docs/odds.md explains the method.

A *world* gives a value to every slot. The kernels take these arguments:

- ``slots`` has a record for each tile of each row that has an unknown tile, row by row from low to high.
- ``bias[slot, value]`` multiplies the weight of every world that has that value in that slot. All ones give the
  neutral odds.
- ``tie`` says which of two equal numbers stands on the left: `BLACK_LEFT`, `WHITE_LEFT` or `FREE`.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from tilesleuth.core.arrays import Floats, Ints, Record, Records
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.tiles import JOKER

COLOURS = 2
NUMBERS = JOKER
"""How many numbers a colour can have."""
VALUES = NUMBERS + 1
"""How many values a colour can have: the numbers, then the joker."""

BLACK_LEFT, WHITE_LEFT, FREE = range(3)
"""The first two are equal to the colour that stands on the left."""
TIES = {"black": BLACK_LEFT, "white": WHITE_LEFT, "free": FREE}


class SlotConstraint(Record):
    """What is known of one tile in a row."""

    row: int
    """Rows are numbered from 0 without gaps, so this need not be the owner's seat."""
    colour: int
    turn: int
    """The turn on which the tile was drawn, or 0 for an opening tile."""
    allowed: int
    """A bit for each value that the tile may have. A face-up tile has one."""


SLOT = SlotConstraint.dtype
Slots: TypeAlias = Records[SlotConstraint]


class Edge(Record):
    """One way to deal the black and the white tile of a number, which leads from one node to another."""

    source: int
    target: int
    value: int
    black_slot: int
    """The slot that gets the black tile, or -1 if that tile is in no row."""
    white_slot: int
    weight: float


_EDGE = Edge.dtype


class Graph(NamedTuple):
    """Every way to fill the slots that hold no joker, as a path that deals the numbers from low to high.

    A node says how many slots of each row the numbers so far have filled. Node 0 is the start. The arrays are
    allocated once, and filled again for each placing of the jokers.
    """

    edges: Records[Edge]
    first_edge: Ints
    """A node's edges run from its entry here up to the next node's."""
    state: Ints
    """For each node, the sum over the rows of its filled slots times the row's ``stride``."""
    forward: Floats
    """For each node, the weight of all paths from the start to it."""
    backward: Floats
    """For each node, the weight of all paths from it to the end."""
    node_of: Ints
    """For each state, the latest node that has it."""
    start: Ints
    """Each row's first slot, and one past the last row's last."""
    stride: Ints
    is_joker: Ints
    """For each slot, 1 if it holds a joker."""
    numbered: Ints
    """``numbered[row, k]`` is the row's k-th slot that holds a number, or -1 past the last."""
    highest: Ints
    """For each numbered slot, the highest value that leaves room for the rest of its row."""
    twin: Floats
    """For each numbered slot, the factor on a world in which the next one has the same number."""


@kernel
def _new_graph(slots: Slots) -> Graph:
    """Allocate a graph that is large enough for any placing of the jokers."""
    size = len(slots)
    rows = slots[size - 1].row + 1 if size else 0
    start = np.zeros(rows + 1, np.int64)
    for slot in range(size):
        start[slots[slot].row + 1] = slot + 1
    stride = np.ones(rows + 1, np.int64)
    for row in range(rows):
        stride[row + 1] = stride[row] * (start[row + 1] - start[row] + 1)
    nodes = (NUMBERS + 1) * stride[rows]
    edges = nodes * (rows + 1) ** 2
    return Graph(
        edges=np.empty(edges, _EDGE),
        first_edge=np.empty(nodes + 1, np.int64),
        state=np.empty(nodes, np.int64),
        forward=np.empty(nodes),
        backward=np.empty(nodes),
        node_of=np.empty(stride[rows], np.int64),
        start=start,
        stride=stride,
        is_joker=np.empty(size, np.int64),
        numbered=np.empty((rows, size + 2), np.int64),
        highest=np.empty(size, np.int64),
        twin=np.ones(size),
    )


@kernel
def _joker_layouts(slots: Slots) -> Ints:
    """Every way to place the jokers. ``layouts[layout, colour]`` is that joker's slot, or -1 for none."""
    choices = np.full((COLOURS, len(slots) + 1), -1, np.int64)
    count = np.ones(COLOURS, np.int64)
    for colour in range(COLOURS):
        for slot in range(len(slots)):
            if slots[slot].colour == colour and slots[slot].allowed >> JOKER:
                if slots[slot].allowed == 1 << JOKER:
                    choices[colour, 0], count[colour] = slot, 1
                    break
                choices[colour, count[colour]] = slot
                count[colour] += 1
    layouts = np.empty((count[0] * count[1], COLOURS), np.int64)
    for index in range(len(layouts)):
        layouts[index, 0] = choices[0, index // count[1]]
        layouts[index, 1] = choices[1, index % count[1]]
    return layouts


@kernel
def _jokers_beside(slots: Slots, is_joker: Ints, slot: int, step: int, turn: int) -> int:
    """How many jokers stood between a slot and the next number when a turn began. ``step`` is -1 for left, or 1."""
    count, other = 0, slot + step
    while 0 <= other < len(slots) and slots[other].row == slots[slot].row:
        if slots[other].turn < turn:
            if not is_joker[other]:
                break
            count += 1
        other += step
    return count


@kernel
def _place_count(slots: Slots, is_joker: Ints, slot: int) -> int:
    """In how many places a drawn number could have gone, if the same number was not in the row already."""
    turn = slots[slot].turn
    return (
        1 + _jokers_beside(slots, is_joker, slot, -1, turn) + _jokers_beside(slots, is_joker, slot, 1, turn)
    )


@kernel
def _placement_weight(slots: Slots, graph: Graph, row: int) -> float:
    """The chance that an owner who picks evenly among the legal places builds this row.

    It depends only on where the jokers are, except for equal numbers, which `_twin_factor` corrects for.
    """
    first, end = graph.start[row], graph.start[row + 1]
    opening = 0
    for slot in range(first, end):
        opening += slots[slot].turn == 0
    choices = 1.0
    for slot in range(first, end):
        if slots[slot].turn == 0:
            if graph.is_joker[slot]:
                choices *= opening
                opening -= 1
        elif graph.is_joker[slot]:
            places = 1
            for other in range(first, end):
                places += slots[other].turn < slots[slot].turn
            choices *= places
        else:
            choices *= _place_count(slots, graph.is_joker, slot)
    return 1.0 / choices


@kernel
def _twin_factor(slots: Slots, is_joker: Ints, left: int, right: int) -> float:
    """The factor on a world in which two neighbouring slots hold the same number, with ``tie=free``.

    The later of the two could also have gone on the other's far side, so its owner had more places to pick from.
    """
    if slots[left].turn == slots[right].turn:
        return 0.5
    later, earlier = (left, right) if slots[left].turn > slots[right].turn else (right, left)
    places = _place_count(slots, is_joker, later)
    beyond = _jokers_beside(slots, is_joker, earlier, 1 if earlier > later else -1, slots[later].turn)
    return places / (places + 1 + beyond)


@kernel
def _place_jokers(slots: Slots, bias: Floats, tie: int, graph: Graph, black: int, white: int) -> float:
    """Put the jokers in the slots ``black`` and ``white``, and prepare ``graph`` for `_build_graph`.

    Returns the weight that follows from the jokers alone, or 0 if some row then cannot be filled.
    """
    weight = 1.0
    for slot in range(len(slots)):
        graph.is_joker[slot] = slot in (black, white)
        if graph.is_joker[slot]:
            weight *= bias[slot, JOKER]
    for row in range(len(graph.numbered)):
        count = 0
        for slot in range(graph.start[row], graph.start[row + 1]):
            if not graph.is_joker[slot]:
                graph.numbered[row, count] = slot
                count += 1
        graph.numbered[row, count] = graph.numbered[row, count + 1] = -1
        value = NUMBERS - 1
        for position in range(count - 1, -1, -1):
            slot, right = graph.numbered[row, position], graph.numbered[row, position + 1]
            if right >= 0 and not _may_pair(slots, tie, slot, right):
                value -= 1
            while value >= 0 and not slots[slot].allowed >> value & 1:
                value -= 1
            if value < 0:
                return 0.0
            graph.highest[slot] = value
            if right >= 0 and tie == FREE:
                graph.twin[slot] = _twin_factor(slots, graph.is_joker, slot, right)
        weight *= _placement_weight(slots, graph, row)
    return weight


@kernel
def _may_pair(slots: Slots, tie: int, left: int, right: int) -> bool:
    """Whether the colours of two neighbouring slots allow them to hold the same number."""
    return bool(slots[left].colour != slots[right].colour and (tie == FREE or slots[left].colour == tie))


@kernel
def _build_graph(slots: Slots, bias: Floats, tie: int, graph: Graph) -> int:
    """Fill in the edges and the nodes' weights, for the jokers as they were last placed. Returns how many edges."""
    edges, first_edge, state, forward, backward, node_of, start, stride, _, numbered, highest, twin = graph
    rows = len(numbered)
    takers = np.empty((COLOURS, rows + 1), np.int64)  # for each colour, the slots that could take this value
    counts = np.empty(COLOURS, np.int64)
    second = np.empty(rows, np.int64)  # for each row, the slot that could take this value's other colour too
    node_of[:] = 0
    state[0], forward[0] = 0, 1.0
    edge_count, layer, nodes = 0, 0, 1
    for value in range(NUMBERS):
        next_layer = nodes
        for node in range(layer, next_layer):
            first_edge[node] = edge_count
            takers[0, 0] = takers[1, 0] = -1
            counts[0] = counts[1] = 1
            urgent, rest = 0, state[node]  # a bit for each row that cannot do without this value
            for row in range(rows):
                rest, filled = divmod(rest, start[row + 1] - start[row] + 1)
                slot, right = numbered[row, filled], numbered[row, filled + 1]
                second[row] = -1
                if slot >= 0 and highest[slot] <= value:
                    urgent |= 1 << row
                if slot >= 0 and slots[slot].allowed >> value & 1:
                    colour = slots[slot].colour
                    takers[colour, counts[colour]] = slot
                    counts[colour] += 1
                    if (
                        right >= 0
                        and slots[right].allowed >> value & 1
                        and _may_pair(slots, tie, slot, right)
                    ):
                        second[row] = right
            for b in range(counts[0]):
                for w in range(counts[1]):
                    black, white = takers[0, b], takers[1, w]
                    served, step, factor = 0, 0, 1.0
                    for slot in (black, white):
                        if slot >= 0:
                            served |= 1 << slots[slot].row
                            step += stride[slots[slot].row]
                            factor *= bias[slot, value]
                    if urgent & ~served:
                        continue
                    lone = max(black, white) if min(black, white) < 0 else -1
                    right = second[slots[lone].row] if lone >= 0 else -1
                    for paired in range(2 if right >= 0 else 1):
                        if paired:  # the other colour goes to the next slot of the same row
                            black, white = (lone, right) if black >= 0 else (right, lone)
                            step *= 2
                            factor *= bias[right, value] * twin[lone]
                        target = node_of[state[node] + step]
                        if target < next_layer:
                            target = node_of[state[node] + step] = nodes
                            state[target], forward[target] = state[node] + step, 0.0
                            nodes += 1
                        forward[target] += forward[node] * factor
                        edge = edges[edge_count]
                        edge.source, edge.target, edge.value, edge.weight = node, target, value, factor
                        edge.black_slot, edge.white_slot = black, white
                        edge_count += 1
        layer = next_layer
    first_edge[layer] = edge_count

    full = 0
    for row in range(rows):
        for slot in range(start[row], start[row + 1]):
            full += 0 if graph.is_joker[slot] else stride[row]
    for node in range(nodes):
        backward[node] = node >= layer and state[node] == full
    for index in range(edge_count - 1, -1, -1):
        edge = edges[index]
        backward[edge.source] += edge.weight * backward[edge.target]
    return edge_count


@kernel
def count(slots: Slots, bias: Floats, tie: int) -> Floats:
    """Returns ``totals[slot, value]``, the weight of the worlds that have that value in that slot.

    After the slots come two more entries, black then white, for the worlds that have that tile in no slot.
    Every entry is a sum of products, so what is impossible is exactly 0.
    """
    size = len(slots)
    totals = np.zeros((size + COLOURS, VALUES))
    graph, layouts = _new_graph(slots), _joker_layouts(slots)
    for layout in range(len(layouts)):
        black, white = layouts[layout, 0], layouts[layout, 1]
        scale = _place_jokers(slots, bias, tie, graph, black, white)
        if scale == 0.0:
            continue
        for index in range(_build_graph(slots, bias, tie, graph)):
            edge = graph.edges[index]
            mass = scale * graph.forward[edge.source] * edge.weight * graph.backward[edge.target]
            totals[edge.black_slot if edge.black_slot >= 0 else size, edge.value] += mass
            totals[edge.white_slot if edge.white_slot >= 0 else size + 1, edge.value] += mass
        totals[black if black >= 0 else size, JOKER] += scale * graph.backward[0]
        totals[white if white >= 0 else size + 1, JOKER] += scale * graph.backward[0]
    return totals


@kernel
def fits(slots: Slots, bias: Floats, tie: int) -> bool:
    """Whether any world fits. It stops at the first placing of the jokers that has one, where `count` tries all."""
    graph, layouts = _new_graph(slots), _joker_layouts(slots)
    for layout in range(len(layouts)):
        if _place_jokers(slots, bias, tie, graph, layouts[layout, 0], layouts[layout, 1]) > 0.0:
            _build_graph(slots, bias, tie, graph)
            if graph.backward[0] > 0.0:
                return True
    return False


@kernel
def sample(slots: Slots, bias: Floats, tie: int, uniforms: Floats) -> Ints:
    """Draw worlds in proportion to their weights. Returns ``worlds[world, slot]``, the value in each slot.

    ``uniforms[world, value]`` is a random number in [0, 1) for each value. If no world fits, none is returned.
    """
    graph, layouts = _new_graph(slots), _joker_layouts(slots)
    running, total = np.empty(len(layouts)), 0.0
    for layout in range(len(layouts)):
        scale = _place_jokers(slots, bias, tie, graph, layouts[layout, 0], layouts[layout, 1])
        if scale > 0.0:
            _build_graph(slots, bias, tie, graph)
            total += scale * graph.backward[0]
        running[layout] = total
    worlds = np.full((len(uniforms) if total > 0.0 else 0, len(slots)), JOKER, np.int64)
    for layout in range(len(layouts)):
        low, built = running[layout - 1] if layout else 0.0, False
        for world in range(len(worlds)):
            if low / total <= uniforms[world, JOKER] < running[layout] / total:
                if not built:
                    _place_jokers(slots, bias, tie, graph, layouts[layout, 0], layouts[layout, 1])
                    _build_graph(slots, bias, tie, graph)
                    built = True
                _walk(graph, uniforms[world], worlds[world])
    return worlds


@kernel
def _walk(graph: Graph, uniforms: Floats, world: Ints) -> None:
    """Follow one random path through the graph, and write the numbers that it deals into ``world``."""
    node = 0
    for value in range(NUMBERS):
        left, chosen = uniforms[value] * graph.backward[node], -1
        for index in range(graph.first_edge[node], graph.first_edge[node + 1]):
            mass = graph.edges[index].weight * graph.backward[graph.edges[index].target]
            if mass > 0.0:
                chosen = index
                left -= mass
                if left < 0.0:
                    break
        edge = graph.edges[chosen]
        for slot in (edge.black_slot, edge.white_slot):
            if slot >= 0:
                world[slot] = value
        node = edge.target
