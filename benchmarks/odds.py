"""Speed and memory of the exact odds, and how often a reason is the catch-all."""

import random
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from tests.code777 import enumeration as code777_enumeration
from tests.davinci import enumeration as davinci_enumeration
from tilesleuth import SPECTATOR, code777, davinci
from tilesleuth.code777.solver import odds as solver


def seconds(function: Callable[[Any], object], argument: Any, repeats: int = 1) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        for _ in range(repeats):
            function(argument)
        times.append((time.perf_counter() - start) / repeats)
    return min(times)


def positions(module: ModuleType, players: int, rules: str, level: str, games: int) -> Iterator[Any]:
    for seed in range(games):
        game, bot = module.Game(players, rules, seed), module.bot(level, seed)
        while not game.over:
            yield game
            game.play(bot.choose(game.view(game.to_move)))


def davinci_speed() -> None:
    for name, moves in ("first", 2), ("second", 6):
        plain = exact = 0.0
        for seed in range(30):
            game, bot = davinci.Game(seed=seed), davinci.bot("random", seed)
            while len(game.events) < 2 + moves or game.view(game.to_move).phase != "guess":
                game.play(bot.choose(game.view(game.to_move)))
            view = game.view(game.to_move)
            plain += seconds(davinci_enumeration.odds, view) / 30
            exact += seconds(davinci.odds, view, 100) / 30
        print(
            f"Da Vinci, two players, the {name} turn: {exact * 1e3:.3f} ms, "
            f"{plain / exact:,.0f} times as fast as plain enumeration ({plain * 1e3:.0f} ms)"
        )
    for rules in "standard", "coda tie=free":
        for seat in 0, SPECTATOR:
            worst = max(
                seconds(davinci.odds, game.view(seat)) for game in positions(davinci, 4, rules, "random", 20)
            )
            who = "a spectator" if seat == SPECTATOR else "a player"
            print(f"Da Vinci, four players, {rules}, {who}: {worst * 1e3:.1f} ms at worst")


def wrong_calls(seed: int, calls: int) -> code777.View:
    """Seat 0 calls wrongly on every card, knowing next to nothing, which leaves the most to weigh."""
    game = code777.Game(4, "target=9", seed)
    while sum(isinstance(event, code777.Called) for event in game.events) < calls:
        wrong = "call 1 2 2" if game.view(1).racks[0][0].number > 1 else "call 7 7 7"
        game.play(wrong if game.to_move == 0 else "pass")
    return game.view(0)


def from_the_start(view: code777.View) -> None:
    solver._recent.clear()
    code777.odds(view)


def long_game(cards: int, seed: int) -> list[code777.View]:
    game, rng, views = code777.Game(4, "target=9", seed, bots_only=False), random.Random(seed), []
    while len(views) < cards:
        if game.to_move == 0:
            views.append(game.view(0))
        game.play(rng.choice(game.legal_moves()) if rng.random() < 0.1 else "pass")
    return views


def follow(games: list[list[code777.View]]) -> None:
    solver._recent.clear()
    for views in games:
        for view in views:
            code777.odds(view)


def code777_speed() -> None:
    view = wrong_calls(0, 1)
    ratio = seconds(code777_enumeration.worlds, view) / seconds(from_the_start, view)
    print(f"Code 777, one wrong call: {ratio:,.0f} times as fast as plain enumeration")
    worst, view = max(
        ((seconds(from_the_start, v), v) for v in (wrong_calls(s, 5) for s in range(40))), key=lambda t: t[0]
    )
    tracemalloc.start()
    from_the_start(view)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"Code 777, five wrong calls in a row, from the start: {worst * 1e3:.0f} ms and {peak / 1e6:.0f} MB at worst"
    )
    games = [long_game(1000, seed) for seed in range(10)]
    short = seconds(follow, [views[:100] for views in games])
    print(
        f"Code 777, odds after every card: 1,000 cards cost {seconds(follow, games) / short:.1f} times as much as 100"
    )


def reasons() -> None:
    rng = random.Random(1)
    for module in davinci, code777:
        kinds: Counter[str] = Counter()
        for rules in module.Rules.PRESETS:
            for players in module.Rules.PLAYERS:
                for level in "novice", "expert":
                    for game in positions(module, players, rules, level, 3):
                        if rng.random() < 0.1:
                            explanation = module.explain(game.view(game.to_move))
                            if module is davinci:
                                kinds.update(step.reason.kind for step in explanation.steps)
                            else:
                                kinds.update(r.kind for r in map(explanation.why_not, code777.CODES) if r)
        shares = ", ".join(f"{kind} {count / kinds.total():.2%}" for kind, count in kinds.most_common())
        print(
            f"{module.Rules.TITLE}: {kinds['no_deal']} catch-alls in {kinds.total():,} exclusions ({shares})"
        )


if __name__ == "__main__":
    davinci_speed()
    code777_speed()
    reasons()
