"""A guided first game of each kind: a script of legal play that waits for the learner at each step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tilesleuth.games import GameName, GameView, read_record
from tilesleuth.study.guide import code777, davinci
from tilesleuth.study.guide.script import Script, Step

_SCRIPTS: Mapping[GameName, Callable[[], Script]] = {"davinci": davinci.script, "code777": code777.script}


@dataclass(frozen=True)
class Progress:
    """Where a learner stands in a guided game."""

    taps: Sequence[str]
    """The taps that led here, one for each earlier step."""
    step: Step
    step_count: int
    view: GameView


def follow(game: GameName, taps: Sequence[str]) -> Progress:
    """Follow the taps as far as the script accepts them, so that a place kept from an older script still opens."""
    script = _SCRIPTS[game]()
    steps = [next(script)]
    for tap in taps:
        if tap not in steps[-1].taps:
            break
        steps.append(script.send(tap))
    view = read_record("\n".join(step.lines for step in steps)).view()
    return Progress(taps[: len(steps) - 1], steps[-1], len(steps) + _steps_after(steps[-1], script), view)


def _steps_after(step: Step, script: Script) -> int:
    count = 0
    while step.taps:
        step, count = script.send(step.taps[0]), count + 1
    return count
