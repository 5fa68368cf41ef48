import subprocess
import sys

import pytest

WITHOUT_EXTRAS = "import sys; sys.modules.update(dict.fromkeys(['gymnasium', 'pettingzoo', 'pyspiel']))\n"


def run(program):
    return subprocess.run([sys.executable, "-c", WITHOUT_EXTRAS + program], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("module", "extra"), [("code777_v0", "rl"), ("gym", "rl"), ("openspiel", "openspiel")]
)
def test_a_missing_extra_is_one_line_that_says_what_to_install(module, extra):
    caught = run(f"try:\n from tilesleuth.envs import {module}\nexcept ImportError as error:\n print(error)")
    (line,) = caught.stdout.splitlines()
    assert line.endswith(f"pip install '.[{extra}]'")


def test_the_encodings_need_no_extra_and_do_not_load_numba():
    assert run("import tilesleuth.envs; print('numba' in sys.modules)").stdout == "False\n"
