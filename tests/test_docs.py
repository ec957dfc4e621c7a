"""Every example in the README and the docs runs, and every link leads somewhere."""

import ast
import doctest
import re
import shutil
import sys

import pytest

from .support import ENVIRONMENT, EXAMPLES, ROOT, WINDOWS, install_script, run_typed

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SPEC = (ROOT / "docs" / "spec.md").read_text(encoding="utf-8")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    found = re.findall(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    return [body for kind, body in found if kind == language]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a command in a copy of the checkout, with this Python as python3 and purereg."""
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    shutil.copytree(ROOT / "purereg", tmp_path / "purereg")
    monkeypatch.chdir(tmp_path)
    install_script(tmp_path / "bin", "python3", f'"{sys.executable}"')
    path = install_script(tmp_path / "bin", "purereg", f'"{sys.executable}" -m purereg')
    return lambda command: run_typed(command, env={**ENVIRONMENT, "PATH": path})


@each_page
def test_examples_give_what_they_show(page, shell):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            found = shell(command).stdout
            if WINDOWS:
                found = found.replace("\\", "/")  # The manual shows paths with slashes.
            assert doctest.OutputChecker().check_output(shown, found, doctest.ELLIPSIS), found
    typed = "".join(blocks(page, "pycon")).replace("\n\n", "\n<BLANKLINE>\n")
    session = doctest.DocTestParser().get_doctest(typed, {}, page.name, None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed


@each_page
def test_other_examples_are_run_elsewhere(page):
    """Programs are quoted from files that tests run. Shell lines are tox's or the installer's."""
    programs = [path.read_text(encoding="utf-8") for path in EXAMPLES.glob("*.py")]
    assert all(any(block in program for program in programs) for block in blocks(page, "python"))
    tox = (ROOT / "tox.ini").read_text()
    for line in "".join(blocks(page, "sh")).splitlines():
        assert line.startswith(("tests/run", "python3 -m pip install ."))
    for name in re.findall(r"tests/run -e (\w+)", page.read_text(encoding="utf-8")):
        assert re.search(rf"\[testenv:.*\b{name}\b", tox)


@pytest.mark.parametrize(
    "command", ["", "fit", "predict", "score", "compare", "explain", "check", "vectors"]
)
def test_each_help_has_an_example_that_works(command, cli, shell):
    shell("purereg fit docs/examples/study.csv --target score --save model.json")
    shell('purereg fit docs/examples/study.csv --formula "score ~ hours" --save smaller.json')
    example = cli(*command.split(), "--help").out.partition("example:")[2]
    assert f"purereg {command}" in example
    assert shell(example.strip()).returncode == 0


def test_the_test_suite_example_passes(shell):
    assert " passed" in shell("python3 -m pytest docs/examples/test_solver.py").stdout


def definitions(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, (ast.FunctionDef, ast.ClassDef))]


@each_page
def test_links(page):
    """A link to code whose text is a name in backticks must lead to its definition."""
    for text, target in re.findall(r"\[([^][]*)\]\(([^()]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
        if path.suffix == ".py" and re.fullmatch(r"`\w+`", text):
            assert text.strip("`") in [node.name for node in definitions(path)], target


NUMBER = r"[MGV]?\d+"


def numbers_in(text):
    """The equations in a phrase such as "7, 10 and 22" or "M1 to M3"."""
    found = set(re.findall(NUMBER, text))
    for prefix, first, last in re.findall(r"([MGV]?)(\d+) to [MGV]?(\d+)", text):
        found |= {f"{prefix}{k}" for k in range(int(first), int(last))}
    return found


def spec_rows():
    """The equations, the code and the test in each row of the spec's tables."""
    pattern = rf"^\| ({NUMBER}[^|]*) \|([^|]*)\|([^|]*)\|$"
    rows = re.findall(pattern, SPEC, re.MULTILINE)
    return [(numbers_in(phrase), code, test) for phrase, code, test in rows]


def test_every_equation_is_stated_and_linked_to_its_test():
    everything = numbers_in("1 to 26, M1 to M7, G1, V1 to V4")
    assert set(re.findall(rf"\\text\{{\(({NUMBER})\)\}}", SPEC)) == everything
    listed = [number for numbers, _, _ in spec_rows() for number in numbers]
    assert sorted(listed) == sorted(everything)
    assert all("[`test_" in test for _, _, test in spec_rows())


def test_the_spec_links_an_equation_to_just_the_functions_that_claim_it():
    linked = set()
    for numbers, code, _ in spec_rows():
        for name, path in re.findall(r"\[`(\w+)`\]\(\.\./(.*?)\)", code):
            linked |= {(number, name, path) for number in numbers}
    claimed = set()
    for path in [*ROOT.glob("purereg/textbook/*.py"), *ROOT.glob("purereg/linalg/*.py")]:
        for node in definitions(path):
            phrase = rf"[Ee]quations? ({NUMBER}(?:(?:, | and | to ){NUMBER})*)"
            cited = " ".join(re.findall(phrase, ast.get_docstring(node) or ""))
            place = path.relative_to(ROOT).as_posix()
            claimed |= {(number, node.name, place) for number in numbers_in(cited)}
    assert claimed == linked


def test_each_implemented_equation_has_its_number_beside_one_line():
    source = (ROOT / "purereg" / "textbook" / "equations.py").read_text(encoding="utf-8")
    comments = " ".join(re.findall(r"  # (.*)", source))
    marked = re.findall(rf"\(({NUMBER})\)", comments)
    implemented = [k for numbers, code, _ in spec_rows() if "equations.py" in code for k in numbers]
    assert sorted(marked) == sorted(implemented)
