"""Odds and reasons in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from tilesleuth.core.heat import heat
from tilesleuth.core.seats import label
from tilesleuth.davinci.solver.explanation import Explanation, explain
from tilesleuth.davinci.solver.odds import odds
from tilesleuth.davinci.solver.reasons import Spot, spot_name, steps_text
from tilesleuth.davinci.tiles import Tile, tile_name, value_text
from tilesleuth.davinci.view import View


def heatmap(view: View, why: bool) -> RenderableType:
    exact, values = odds(view), view.rules.values
    if not exact.tiles:
        return Text(
            "No tile is hidden from this seat." if all(view.rows) else "The other players have no tiles yet."
        )
    lines = [Text("Odds in %".ljust(13) + "".join(value_text(value).rjust(4) for value in values), "bold")]
    for tile in exact:
        where = f"{label(tile.owner)} {'hand' if tile.at is None else tile.at + 1:>4} {tile.colour}"
        lines.append(Text.assemble(where.ljust(13), *(heat(tile.odds.get(value, 0.0)) for value in values)))
    if why:
        lines += _reasons(explain(view))
    return Group(*lines)


def _reasons(explanation: Explanation) -> Iterator[Text]:
    for owner, at, colour, chances in explanation.odds:
        spot = Spot(owner, at, colour)
        name = spot_name(spot)[0].upper() + spot_name(spot)[1:]
        if len(chances) == 1:
            yield Text(f"\n{name} must be {tile_name(Tile(colour, next(iter(chances))))}:", "bold")
            yield from map(Text, steps_text(explanation.chain(owner, at), spot, "  "))
        else:
            yield Text(f"\n{name}:", "bold")
            yield from map(Text, steps_text(explanation.against(spot), spot, "  "))
