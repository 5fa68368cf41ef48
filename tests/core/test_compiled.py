"""The kernel cache, tried on small modules. Each run is a new process, since only those read the cache."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from filelock import FileLock
from numba.extending import is_jitted

import tilesleuth
from tilesleuth.core.fingerprint import kernel_digest

HEAD = "import numpy as np\nfrom tilesleuth.core.compiled import kernel\n"
REPORT = "from some import some; print(some(), 'loaded' if some.stats.cache_hits else 'compiled')"

# Files of more than 4 kB cannot be written. Python ignores the signal for that, and so gets an OSError.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))\n"
KILL = FULL_DISK + (
    "import signal; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
    "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
)
needs_limits = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")


class Project:
    """A folder whose module ``some`` has the kernel ``some``."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        self.env |= {"HOME": str(folder / "home"), "XDG_CACHE_HOME": str(folder / "home" / "cache")}

    def write(self, module, source):
        (self.folder / f"{module}.py").write_text(HEAD + source)

    def write_kernel(self, result, imports=""):
        self.write("some", f"{imports}\n@kernel\ndef some():\n    return {result}\n")

    def start(self, code=REPORT):
        command, pipe = [sys.executable, "-B", "-c", code], subprocess.PIPE
        return subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdin=pipe, stdout=pipe, stderr=pipe, text=True
        )

    def run(self, code=REPORT):
        return output_of(self.start(code))

    def files(self):
        return sorted(self.folder.glob("__pycache__/*.kernel*"))


def output_of(process):
    output, errors = process.communicate()
    assert (process.returncode, errors) == (0, "")
    return output.strip()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.slow
def test_a_second_run_loads_the_kernel_whatever_else_was_edited(project):
    """This fails if Numba moves anything that the cache leans on."""
    project.write_kernel("USED", "from other import USED")
    project.write("other", "USED, UNUSED = 7, 1")
    assert project.run() == "7 compiled"
    project.write("other", "USED, UNUSED = 7, 2")
    assert project.run() == "7 loaded"


INTRINSIC = """
from numba import extending, types
@extending.intrinsic
def inner(_):
    return types.int64(), lambda context, *_: context.get_constant(types.int64, {})
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("imports", "result", "source"),
    [
        ("from far import inner", "inner()", "@kernel\ndef inner():\n    return {}"),
        ("from far import inner", "inner()", "@kernel\ndef inner(value={}):\n    return value"),
        ("from far import inner", "inner()", INTRINSIC),
        ("from far import VALUE", "VALUE", "VALUE = {}"),
        ("import far", "far.VALUE", "VALUE = {}"),
        ("from near import TABLE", "TABLE[1500]", "VALUE = {}"),
        ("from near import middle", "middle()", "VALUE = {}"),
        ("from far import Kind", "Kind.ONE.value", "import enum\nclass Kind(enum.Enum):\n    ONE = {}"),
    ],
    ids=["kernel", "default", "intrinsic", "constant", "attribute", "table", "callee's constant", "enum"],
)
def test_a_cached_kernel_follows_a_change_in_what_it_imports(project, imports, result, source):
    project.write_kernel(result, imports)
    table = "TABLE = np.zeros(3000, int)\nTABLE[1500] = VALUE"
    project.write("near", f"from far import VALUE\n{table}\n@kernel\ndef middle():\n    return VALUE")
    for value in 1, 2:
        project.write("far", source.format(value))
        assert project.run() == f"{value} compiled"
        assert project.files()


@pytest.mark.slow
def test_a_cached_kernel_follows_the_order_of_its_argument_s_fields(project):
    project.write("some", "@kernel\ndef some(pair):\n    return pair.left")
    for fields in "left right", "right left":
        project.write("far", f"import collections\nPair = collections.namedtuple('Pair', {fields!r})")
        assert project.run("import far, some; print(some.some(far.Pair(left=1, right=2)))") == "1"


def test_a_kernel_that_calls_what_cannot_be_followed_is_not_cached(project):
    project.write_kernel("inner()", "from far import inner")
    project.write("far", "import numba\ndef inner(): ...\nnumba.extending.overload(inner)(lambda: lambda: 7)")
    assert (project.run(), project.files()) == ("7 compiled", [])


@pytest.mark.slow
def test_a_global_that_changes_during_a_run_does_not_spoil_the_cache(project):
    project.write_kernel("inner()", "VALUE = 1\n@kernel\ndef inner():\n    return VALUE")
    assert project.run("import some; some.inner(); some.VALUE = 2; print(some.some())") == "1"
    assert project.run("import some; some.VALUE = 2; print(some.some())") == "2"


@pytest.mark.slow
@needs_limits
def test_a_full_disk_neither_stops_a_kernel_nor_brings_back_its_old_version(project):
    project.write_kernel(1)
    project.run()
    old_files = project.files()
    project.write_kernel(2)
    assert project.run(FULL_DISK + REPORT) == "2 compiled"
    assert project.files() == old_files
    assert project.run() == "2 compiled"


@pytest.mark.slow
@needs_limits
def test_a_kill_during_a_save_does_not_bring_back_the_old_version(project):
    project.write_kernel(1)
    project.run()
    project.write_kernel(2)
    killed = project.start(KILL + REPORT)
    killed.communicate()
    assert killed.returncode < 0
    assert project.run() == "2 compiled"
    assert len(project.files()) == 1


@pytest.mark.slow
def test_an_old_file_is_refused_under_a_new_name(project):
    project.write_kernel(1)
    project.run()
    old = project.files()[0].read_bytes()
    project.write_kernel(2)
    project.run()
    project.files()[0].write_bytes(old)
    assert project.run() == "2 compiled"


@pytest.mark.slow
def test_a_cache_that_cannot_be_read_is_made_again(project):
    project.write_kernel(0x1234567)
    project.run()
    (file,) = project.files()
    sound = file.read_bytes()
    for damaged in sound[:-20], b"", sound.replace(b"\x67\x45\x23\x01", b"\x68\x45\x23\x01") + b" ":
        file.write_bytes(damaged)
        assert project.run() == f"{0x1234567} compiled"
    assert project.run() == f"{0x1234567} loaded"
    file.unlink()
    file.mkdir()  # now it can be neither read nor replaced
    assert project.run() == f"{0x1234567} compiled"


SAVE_IN_STEP = """
import os, pathlib, time
from some import some

def replace_with_the_other(draft, target, replace=os.replace):
    pathlib.Path(f"ready-{{os.getpid()}}").touch()
    for _ in range(6000):
        if len(list(pathlib.Path().glob("ready-*"))) == 2:
            return replace(draft, target)
        time.sleep(0.01)
    os._exit(1)

os.replace = replace_with_the_other
print(some({}))
"""


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [(1, 1), (1, 1.5)])
def test_two_processes_can_save_at_once_where_no_lock_can_be_made(project, arguments):
    (project.folder / "__pycache__" / "some.some.lock").mkdir(parents=True)
    project.write("some", "@kernel\ndef some(value):\n    return 2 * value")
    processes = [project.start(SAVE_IN_STEP.format(argument)) for argument in arguments]
    doubled = [str(2 * argument) for argument in arguments]
    assert [output_of(process) for process in processes] == doubled
    code = f"from some import some; print(*map(some, {arguments}), len(some.stats.cache_misses))"
    assert project.run(code).split() == [*doubled, "0"]


ANNOUNCED = f"from tilesleuth.core.patience import *\nwith say_if_compiling('wait'):\n    {REPORT}"
# It stops after its compile, with the kernel's lock, until a line comes on its input.
PAUSED = """
import os
def pause(*paths, replace=os.replace):
    print("paused", flush=True)
    input()
    replace(*paths)
os.replace = pause
"""


@pytest.mark.slow
@pytest.mark.parametrize(("is_killed", "second"), [(False, "7 loaded"), (True, "7 compiled")])
def test_a_process_waits_for_another_s_compile_unless_that_one_is_killed(project, is_killed, second):
    project.write_kernel(7)
    with project.start(PAUSED + REPORT) as first:
        assert first.stdout.readline() == "paused\n"
        waiter = project.start(ANNOUNCED)
        assert waiter.stderr.readline() == "wait\n", "it has missed the cache, and says so before it waits"
        first.kill() if is_killed else first.communicate("\n")
    assert output_of(waiter) == second
    assert project.run(ANNOUNCED) == "7 loaded", "and says nothing"


@pytest.mark.slow
def test_a_suspended_process_does_not_hold_the_others_up_for_good(project):
    project.write_kernel(7)
    with project.start(PAUSED + REPORT) as first:
        assert first.stdout.readline() == "paused\n"
        impatient = "from tilesleuth.core import kernel_locks; kernel_locks.LONGEST_WAIT = 0.01\n"
        assert project.run(impatient + REPORT) == "7 compiled"
        first.kill()


def test_a_compile_that_fails_frees_its_lock(project):
    project.write_kernel("'text' + 1")
    code = (
        "import numba, some\ntry: some.some()\nexcept numba.TypingError: print('failed', flush=True); input()"
    )
    with project.start(code) as process:
        assert process.stdout.readline() == "failed\n"
        (path,) = project.folder.glob("__pycache__/*.lock")
        with FileLock(path, timeout=0):
            process.kill()


def test_kernels_run_as_plain_functions_if_numba_is_turned_off(project):
    project.write_kernel(7)
    project.env["NUMBA_DISABLE_JIT"] = "1"
    assert project.run("from some import some; print(some())") == "7"


@pytest.mark.slow
def test_a_read_only_install_uses_the_user_s_folder_or_else_no_cache(project):
    project.write_kernel(7)
    for folder in "__pycache__", "home":
        (project.folder / folder).touch()  # a file in the folder's place stops even root
    assert project.run() == "7 compiled"
    (project.folder / "home").unlink()
    assert [project.run(), project.run()] == ["7 compiled", "7 loaded"]


@pytest.mark.slow
def test_old_versions_and_removed_kernels_are_deleted(project):
    project.write_kernel("gone()", "@kernel\ndef gone():\n    return 1")
    project.run()
    assert len(project.files()) == 2
    project.write_kernel(2)
    project.run()
    assert len(project.files()) == 1


@pytest.mark.parametrize("name", ["CompileResultCacheImpl", "CacheImpl.locator"])
def test_nothing_is_cached_if_numba_has_moved_its_parts(project, name):
    project.write_kernel(7)
    assert project.run(f"from numba.core import caching; del caching.{name}\n{REPORT}") == "7 compiled"
    assert project.files() == []


def test_every_kernel_of_ours_can_be_cached():
    root = Path(tilesleuth.__file__).parent
    paths = [path for path in root.rglob("*.py") if "kernel\ndef " in path.read_text(encoding="utf-8")]
    names = [".".join(path.relative_to(root.parent).with_suffix("").parts) for path in paths]
    kernels = {value for name in names for value in vars(import_module(name)).values() if is_jitted(value)}
    assert len(set(map(kernel_digest, kernels))) == len(kernels) > 50
