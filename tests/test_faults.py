"""Faults are data: a kind with its values, which every catalogue can put into words."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import tilesleuth
from tests.helpers import cases, refusal, text
from tests.test_catalogues import CATALOGUES, blanks
from tilesleuth import GameOverError, RecordError, RulesError, load_record
from tilesleuth.core.fault_messages import MESSAGES
from tilesleuth.core.faults import Fault
from tilesleuth.games import GAMES
from tilesleuth.server.refusal import RefusalError, refused_as

SOURCE = Path(tilesleuth.__file__).parent
READERS = [
    "core/*.py",
    "*/notation.py",
    "*/referee.py",
    "*/rules.py",
    "*/moves.py",
    "cli/files.py",
    "server/study/*.py",
    "study/board/*.py",
    "study/companion/*.py",
    "study/review/*.py",
    "study/puzzles/__init__.py",
]
"""The modules whose errors can reach a page or a command's JSON."""
FOR_PROGRAMS = ("bots.py", "game.py", "protocol.py", "view.py")
"""Those among them that only tell a program that it made a wrong call."""
MISUSE = re.compile(
    r"!r\}|type\(data\)|list of strings|only tiles can be|only a full record can be resumed"
    r"|bot level|needs a view of|a picture is saved|__name__\}"
)
"""Messages about a program's wrong argument, which no record and no choice of rules can cause."""


def calls(pattern, but=()):
    for file in SOURCE.glob(pattern):
        code = file.read_text(encoding="utf-8")
        if file.name not in but and ("Error(" in code or "Fault(" in code):
            yield from (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))


@pytest.mark.parametrize("language", CATALOGUES)
def test_every_kind_has_a_text_with_its_values(language):
    texts = {key: blanks(text) for key, text in CATALOGUES[language].items() if key.startswith("fault.")}
    assert texts == {f"fault.{kind}": blanks(message) for kind, message in MESSAGES.items()}


def test_every_fault_is_made_with_the_values_of_its_kind():
    made = [call for call in calls("**/*.py") if ast.unparse(call.func) == "Fault"]
    assert len(made) > 100
    for call in made:
        given = {keyword.arg for keyword in call.keywords}
        choices = [call.args[0], getattr(call.args[0], "body", None), getattr(call.args[0], "orelse", None)]
        for kind in (choice.value for choice in choices if isinstance(choice, ast.Constant)):
            needed = blanks(MESSAGES[kind])
            assert given == needed | ({"game"} if "option" in needed else set()), kind


def test_no_reader_raises_an_error_without_a_kind():
    names = {name for name in vars(tilesleuth.core.errors) if name.endswith("Error")} - {"MissingExtraError"}
    errors = [
        call
        for pattern in READERS
        for call in calls(pattern, FOR_PROGRAMS)
        if ast.unparse(call.func) in names
    ]
    assert len(errors) > 100
    messages = [ast.unparse(call.args[-1]) for call in errors if call.args]
    plain = [
        message for message in messages if not re.match(r"Fault\(|[\w.]+\.fault$|_FORM$|cls\._wrong", message)
    ]
    assert [message for message in plain if not MISUSE.search(message)] == []


def test_a_fault_has_its_values_and_the_players_names():
    error = refusal("names: Ann, Bob\n" + text("davinci", "P1 holds B1 B9; P2 holds W2 W3; P1 resigns B1 B7"))
    assert (error.cause, error.names) == ("P1's tile 2 is B9, not B7", ("Ann", "Bob"))
    assert error.fault.json() == {
        "kind": "davinci.other_tile",
        "values": {"seat": 0, "position": 2, "actual": "B9", "tile": "B7"},
    }


def test_a_users_text_is_a_short_and_printable_value():
    with pytest.raises(RulesError) as raised:
        GAMES["davinci"].rules.parse("{seat}\x1b\udcff" + "x" * 50)
    assert raised.value.fault.values["word"] == "{seat}\\x1b\\udcff" + "x" * 29 + "..."


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_a_game_is_called_by_its_title(kind):
    with pytest.raises(RulesError, match=f"^{kind.title} takes 2 to"):
        kind.rules.check_players(9)


def test_errors_keep_their_faults_in_another_process(tmp_path):
    (tmp_path / "empty").touch()
    with pytest.raises(RecordError, match="empty:1: the record is empty") as empty:
        load_record(tmp_path / "empty")
    illegal = [refusal(case["record"]) for case in cases("illegal")[::10]]
    for error in *illegal, empty.value, GameOverError(), RulesError(Fault("rules_too_long", most=1)):
        twin = pickle.loads(pickle.dumps(error))
        assert (type(twin), str(twin), twin.args, vars(twin)) == (
            type(error),
            str(error),
            error.args,
            vars(error),
        )
        with pytest.raises(RefusalError) as refused, refused_as("record"):
            raise twin
        assert pickle.loads(pickle.dumps(refused.value)).json()["fault"]["kind"] == error.fault.kind


def test_errors_can_still_be_made_from_a_message():
    assert (RulesError("no").args, RulesError("no").fault) == (("no",), None)
    assert (str(RecordError(3, "no", "file")), RecordError(3, "no").fault) == ("file:3: no", None)
