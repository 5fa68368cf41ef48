import subprocess
import sys

import pytest

KERNEL = (
    "from tilesleuth.core.compiled import kernel\n{imports}\n@kernel\ndef {name}():\n    return {result}\n"
)


def test_a_cached_kernel_follows_a_change_in_one_that_it_imports(tmp_path):
    (tmp_path / "outer.py").write_text(
        KERNEL.format(imports="from inner import inner", name="outer", result="inner()")
    )
    results = []
    for result in "1", "22":
        (tmp_path / "inner.py").write_text(KERNEL.format(imports="", name="inner", result=result))
        code = "from outer import outer; print(outer())"
        results.append(subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True))
    assert results == ["1\n", "22\n"]


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
def test_a_cache_that_cannot_be_read_is_made_again(tmp_path, kind):
    (tmp_path / "some.py").write_text(KERNEL.format(imports="", name="some", result="7"))
    command = [sys.executable, "-c", "from some import some; print(some())"]
    subprocess.check_output(command, cwd=tmp_path)
    (file,) = tmp_path.glob(f"*/*.{kind}")
    file.write_bytes(file.read_bytes()[:-20])
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "7\n"
