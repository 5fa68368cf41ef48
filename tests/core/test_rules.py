import pytest

from tests.helpers import every_setup
from tilesleuth import RulesError, SeatError, code777, davinci
from tilesleuth.games import GAMES


@every_setup
def test_rules_round_trip(name, rules):
    parsed = GAMES[name].rules.parse(rules)
    assert GAMES[name].rules.parse(str(parsed)) == parsed


@pytest.mark.parametrize(
    ("module", "preset", "options"),
    [
        (davinci, "korean", "penalty=drawn opening=chosen"),
        (davinci, "coda", "penalty=drawn insert=last opening=chosen opening_jokers=yes"),
        (davinci, "algo", "penalty=drawn insert=last jokers=no draw=blind"),
        (code777, "advanced", "name=colours"),
        (code777, "quick", "target=1 answerer=chosen extra_cards=yes tokens=3"),
    ],
)
def test_presets(module, preset, options):
    assert str(module.Rules.parse(options)) == preset


def test_typed_rules():
    assert davinci.Rules.parse(" CODA,  Tie = Free numbers=２–９") == davinci.Rules.parse(
        "coda tie=free numbers=2-9"
    )


@pytest.mark.parametrize(
    ("module", "players", "rules", "cause"),
    [
        (davinci, 5, "standard", "2 to 4 players, not 5"),
        (davinci, 1, "standard", "2 to 4 players, not 1"),
        (code777, 6, "standard", "2 to 5 players, not 6"),
        (davinci, 2, "numbers=0-2", "numbers=0-2 is too few"),
        (davinci, 3, "numbers=0-4", "numbers=0-4 is too few"),
        (davinci, 2, "numbers=5-3", "numbers cannot be '5-3'"),
        (davinci, 2, "numbers=0-12", "numbers cannot be '0-12'"),
        (davinci, 2, "quick", "preset 'quick'"),
        (davinci, 2, "coda algo", "one preset"),
        (davinci, 2, "joker=no", "did you mean 'jokers'"),
        (davinci, 2, "tie=free tie=white", "tie is given twice"),
        (davinci, 2, code777.Rules(), "not rules for Da Vinci Code"),
        (code777, 2, "extra_cards=yes", "needs answerer=chosen"),
        (code777, 2, "target=10", "use 1 to 9"),
    ],
)
def test_impossible_options_are_refused_by_name(module, players, rules, cause):
    with pytest.raises(RulesError, match=cause):
        module.Game(players, rules)


@pytest.mark.parametrize("options", [{"jokers": "no"}, {"tie": "red"}, {"numbers": (3, 20)}, {"jokers": 1}])
def test_rules_built_in_python_are_checked_too(options):
    with pytest.raises(RulesError, match=next(iter(options))):
        davinci.Rules(**options)


def test_names_must_fit_the_players():
    with pytest.raises(SeatError, match="3 players need 3 names"):
        davinci.Game(3, names=["Ann", "Bob"])
