"""What answers prove about the viewer's rack, as JSON. A *group* is a tile, a colour or a number, such as "blue7"."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.code777.solver.inferences import Counted, Inference, Lead, Trait, TraitName, conclusion_text
from tilesleuth.code777.tiles import Rack


class Code777SharedRack(TypedDict):
    """A rack that both the viewer and the answerer saw, with the tiles that it had then."""

    rack: int
    """Counted from 0, as in events."""
    tiles: list[str]


class _Inference(TypedDict):
    text: str
    """The statement in English, as a clause that can follow "so"."""
    shared: list[Code777SharedRack]
    """The other racks that the answer is about."""


class Code777Trait(_Inference):
    """The viewer's rack has a trait, or lacks it."""

    kind: Literal["trait"]
    trait: TraitName
    holds: bool
    having: list[int]
    """The shared racks that have it."""


class Code777Need(TypedDict):
    """The fewest tiles of a group that the viewer must hold to make it count in an answer."""

    group: str
    tiles: int


class Code777Count(_Inference):
    """The viewer's rack meets exactly `count` of the `needs`."""

    kind: Literal["count"]
    counted: Counted
    reached: list[str]
    """The groups of which the shared racks have enough tiles by themselves."""
    needs: list[Code777Need]
    count: int


class Code777Lead(_Inference):
    """The viewer's tiles that are among `ahead`, less those that are among `behind`, are at least `lead`."""

    kind: Literal["lead"]
    ahead: list[str]
    behind: list[str]
    side: Literal["first", "second"]
    """Which of the card's sides is `ahead`."""
    seen: tuple[int, int]
    """How many tiles of those two sides the shared racks have."""
    lead: int
    exact: bool
    """Whether they are exactly `lead`, which is then not negative."""


Code777Inference: TypeAlias = Code777Trait | Code777Count | Code777Lead


def tiles_json(rack: Rack) -> list[str]:
    return list(map(str, rack))


def inference_json(inference: Inference) -> Code777Inference:
    common: _Inference = {
        "text": conclusion_text(inference),
        "shared": [{"rack": rack, "tiles": tiles_json(tiles)} for rack, tiles in inference.shared],
    }
    if isinstance(inference, Trait):
        having = list(inference.having)
        return Code777Trait(
            kind="trait", trait=inference.trait, holds=inference.holds, having=having, **common
        )
    if isinstance(inference, Lead):
        return Code777Lead(
            kind="lead",
            ahead=sorted(map(str, inference.ahead.tiles)),
            behind=sorted(map(str, inference.behind.tiles)),
            side=inference.side,
            seen=inference.seen,
            lead=inference.lead,
            exact=inference.exact,
            **common,
        )
    return Code777Count(
        kind="count",
        counted=inference.counted,
        reached=list(map(str, inference.reached)),
        needs=[{"group": str(group), "tiles": tiles} for group, tiles in inference.needs],
        count=inference.count,
        **common,
    )
