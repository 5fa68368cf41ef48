"""Odds and reasons in the terminal."""

from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from tilesleuth.code777.solver.explanation import explain
from tilesleuth.code777.solver.odds import call_odds, odds
from tilesleuth.code777.solver.reasons import reason_text, step_text
from tilesleuth.code777.tiles import CODES, RACKS, SUPPLY, spell, tile_name
from tilesleuth.code777.view import View
from tilesleuth.core.heat import heat
from tilesleuth.core.text import plural


def heatmap(view: View, why: bool) -> RenderableType:
    calls, held = call_odds(view), odds(view).tiles()
    noun = "rack" if view.rules.name == "colours" else "code"
    likeliest_first = sorted(calls, key=lambda call: -calls[call])
    parts: list[RenderableType] = [
        Text(f"Odds in % of your {noun} ({len(calls)} possible)", "bold"),
        Columns([Text.assemble(spell(call), heat(calls[call])) for call in likeliest_first], padding=(0, 3)),
        Text("Odds in % that you hold a tile", "bold"),
        Columns(
            [Text.assemble(tile_name(t).rjust(8), heat(held.get(t, 0.0))) for t in SUPPLY], padding=(0, 3)
        ),
    ]
    if why:
        parts += _reasons(view, noun)
    return Group(*parts)


def _reasons(view: View, noun: str) -> Iterator[Text]:
    explanation = explain(view)
    groups: dict[str, list[str]] = {}
    for call in RACKS if noun == "rack" else CODES:
        if reason := explanation.why_not(call):
            groups.setdefault(reason_text(reason), []).append(
                spell(call).replace(" ", "" if noun == "code" else "+")
            )
    yield Text("\nRuled out:", "bold")
    for text, calls in sorted(groups.items(), key=lambda group: -len(group[1])):
        yield Text(f"  not {', '.join(calls)}: {text}")
    calls_left = call_odds(view)
    title = f"It must be {spell(next(iter(calls_left)))}" if len(calls_left) == 1 else "In short"
    yield Text(f"\n{title}:", "bold")
    for step in explanation.chain():
        yield Text(f"  {step_text(step.reason, view.rules)} ({plural(step.left, noun)} left)")
