"""Which parts may import which, and using the package with no installer."""

import ast
import shutil
import sys
import sysconfig
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path

import pytest

from . import fingerprint
from .support import EXAMPLES, ROOT, run

PACKAGE = ROOT / "purereg"
GROUND = {"errors", "support"}
MAY_IMPORT = {
    **{part: set() for part in (*GROUND, "plot", "linalg", "data", "micro")},
    "textbook": {"linalg", "data"},
    "exact": {"data", "linalg"},
    "table": {"data"},
    "formula": {"data"},
    "model": {"formula", "table", "exact", "textbook", "data", "linalg", "plot", "micro"},
    "conformance": {"textbook", "data", "linalg"},
    "explain": {"textbook", "linalg", "model", "formula", "data", "plot"},
}
PARTS = set(MAY_IMPORT)
MAY_IMPORT.update(estimator=PARTS, testing=PARTS, __main__={"cli"})
MAY_IMPORT["cli"] = PARTS | {"__version__"}
MAY_IMPORT["__init__"] = {"linalg", "model", "textbook"}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{module}.{alias.name}", node.level > 0) for alias in node.names)


def is_standard(name):
    if hasattr(sys, "stdlib_module_names"):
        return name in sys.stdlib_module_names
    origin = getattr(find_spec(name), "origin", "missing") or "built-in"
    return origin in ("built-in", "frozen") or (
        "-packages" not in origin
        and Path(sysconfig.get_path("stdlib")).parent in Path(origin).parents
    )


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: path.relative_to(PACKAGE).as_posix()
)
def test_imports_point_down_and_to_the_standard_library(path):
    part = Path(path.relative_to(PACKAGE).parts[0]).stem
    for name, is_relative in imports(path):
        top, _, rest = name.partition(".")
        if is_relative:
            assert rest.partition(".")[0] in {part, *GROUND, *MAY_IMPORT[part]}, name
        else:
            assert is_standard(top) or (part, top) == ("estimator", "sklearn"), name


def test_importing_loads_only_what_a_fit_needs():
    loaded = run([sys.executable, "-c", "import purereg, sys; print(*sys.modules)"]).stdout.split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("purereg.")}
    assert not parts & {"cli", "conformance", "explain", "estimator", "testing", "table"}
    assert "model" in parts
    on_use = ["textbook.solvers", "model.summary", "model.saved.file"]
    assert not {f"purereg.{name}" for name in on_use}.intersection(loaded)


@pytest.mark.parametrize("name", ["", ".textbook", ".table", ".model.saved"])
def test_every_name_that_loads_on_use_is_there(name):
    package = import_module(f"purereg{name}")
    assert set(package.__all__) <= set(dir(package))
    assert all(hasattr(package, each) for each in package.__all__)
    assert not hasattr(package, "no_such_name")


def test_the_fingerprint():
    assert fingerprint.fingerprint() == fingerprint.EXPECTED
    assert fingerprint.fingerprint_of_lines() == fingerprint.EXPECTED_OF_LINES


def runs_every_command(command, folder):
    def output(*arguments):
        done = run([*command, *arguments], cwd=folder, env={})
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    tiny = EXAMPLES / "tiny.csv"
    assert "-0.5 + 2.07143·x" in output("fit", tiny, "--target", "y", "--save", "m", "--jobs", 2)
    assert output("predict", "m", tiny).splitlines()[1] == f"1,2,{11 / 7}"
    assert "29/14" in output("explain", tiny, "--target", "y")
    adapter = [sys.executable, EXAMPLES / "adapter.py"]
    assert "PASSED" in output("check", "--case", "hand", "--", *adapter)
    assert "vectors-float64.json" in output("vectors", "out")
    assert run([*command, "fit", "none.csv", "--target", "y"], cwd=folder, env={}).returncode == 2


@pytest.mark.parametrize("name", ["purereg", "vendor.purereg"])
def test_a_copied_folder_works_without_site(name, tmp_path):
    shutil.copytree(PACKAGE, tmp_path.joinpath(*name.split(".")))
    program = (
        f"import pickle, {name}.estimator, {name}.testing; from {name} import fit\n"
        "print(pickle.loads(pickle.dumps(fit([0, 2], [1, 5]))).coefficients)"
    )
    assert run([sys.executable, "-S", "-c", program], cwd=tmp_path, env={}).stdout == "(1.0, 2.0)\n"
    runs_every_command([sys.executable, "-S", "-m", name], tmp_path)


def test_the_single_file_runs_every_command(tmp_path):
    built = run([sys.executable, EXAMPLES / "build_pyz.py"], cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    runs_every_command([sys.executable, "-S", "purereg.pyz"], tmp_path)
