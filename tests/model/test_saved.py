import json
import os
import random
from datetime import date
from fractions import Fraction

import pytest

from purereg import Fit, PureregError, fit, fit_formula
from purereg.model.saved.file import checksum
from purereg.model.solution import Solution

from ..support import ROOT

X = {"a": [1.5, 2, 4, 7, 3, 9], "twice": [3, 4, 8, 14, 6, 18], "g": list("uvuvéé")}
Y, WEIGHTS = [2, 3, 8, 1, 5, 4], [1, 2, 0.5, 1, 3, 1]
STORED = ROOT / "tests" / "stored"
RELEASED = {
    f"models-version-{version}/{name}.json": results
    for version in (1, 2)
    for name, results in json.loads(
        (STORED / f"models-version-{version}-results.json").read_text()
    ).items()
}


def everything(result):
    return (
        result.to_dict(),
        result.exact_coefficients,
        result.covariance,
        result.summary(),
        result.predict_intervals(X, "prediction", weights=WEIGHTS),
    )


@pytest.fixture
def path(tmp_path):
    fit(X, Y, weights=WEIGHTS, dependent="drop").save(tmp_path / "model.json")
    return tmp_path / "model.json"


@pytest.mark.parametrize("dependent", ["drop", "min-norm"])
def test_every_statistic_comes_back(path, dependent):
    result = fit(X, Y, weights=WEIGHTS, dependent=dependent)
    result.save(path)
    assert everything(Fit.load(path)) == everything(result)


def test_integers_too_long_for_decimal_text(path):
    x = [Fraction(k, 7**1000) + k * k for k in range(6)]
    result = fit(x, Y, degree=3)
    result.save(path)
    assert len(json.loads(path.read_text())["denominator"]) > 4000
    assert Fit.load(path).to_dict() == result.to_dict()


@pytest.mark.parametrize("name", sorted(RELEASED))
def test_a_stored_file_gives_what_its_release_gave(name, path):
    """Never regenerate these files: they stand for those that users keep."""
    expected = RELEASED[name]
    x = expected["x"]
    if isinstance(x, dict):
        x = {k: list(map(date.fromisoformat, v)) if "day" in k else v for k, v in x.items()}
    migrated = Fit.load(STORED / name)
    migrated.save(path)
    for result in (migrated, Fit.load(path)):
        statistics = result.to_dict()
        for key, value in expected["statistics"].items():
            # The platform's logarithm is outside the promise of the same bits.
            is_logarithmic = key in ("log_likelihood", "aic", "bic") and value is not None
            assert statistics[key] == (pytest.approx(value, rel=1e-14) if is_logarithmic else value)
        assert list(map(list, result.covariance)) == expected["covariance"]
        weights = [2] * len(expected["intervals"])
        intervals = result.predict_intervals(x, "prediction", weights=weights)
        assert list(map(list, intervals)) == expected["intervals"]
        assert (result.target, list(result.notes)) == (expected["target"], expected["notes"])


def test_a_formula_is_saved_with_its_model(path):
    data = {"unit `price`": [1.5, 2, 4, 7, 3, 9], "pi": [1, 0, 2, 1, 5, 3], "g": X["g"], "y": Y}
    formula = r'log(y) ~ sqrt(`unit \`price\``) + I(-(pi - 1)^2) + factor(g, baseline="v")'
    result = fit_formula(formula, data, weights="1/(pi + 1)")
    result.save(path)
    loaded = Fit.load(path)
    assert (loaded.formula, loaded.summary()) == (formula, result.summary())
    assert loaded.cooks_distance(data) == result.cooks_distance(data)
    fit_formula("y ~ sin(pi*a/4)", {"a": X["a"], "y": Y}).save(path)
    assert Fit.load(path).predict({"a": [0]}) == [Fit.load(path).intercept]


def test_loading_does_not_solve(path, monkeypatch):
    monkeypatch.setattr(Solution, "__init__", lambda *_: pytest.fail("solved"))
    assert Fit.load(path).observations == 6


def test_reformatting_does_no_harm(path):
    before = Fit.load(path).to_dict()
    text = json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True, ensure_ascii=False)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert Fit.load(path).to_dict() == before


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file(path, monkeypatch, step):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, step, full)
    with pytest.raises(OSError, match=r"No space.*model\.json"):
        fit([1, 2], [3, 5]).save(path)
    assert (path.read_bytes(), os.listdir(path.parent)) == (before, ["model.json"])


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
def test_saving_keeps_permissions_and_links(path):
    path.chmod(0o600)
    (link := path.with_name("link.json")).symlink_to(path)
    fit([1, 2], [3, 5]).save(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert Fit.load(path).coefficients == (1, 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"observations": 6', '"observations": 7'), "checksum"),
        (lambda text: text.replace('"version": 3', '"version": 4'), "version 4 is newer"),
        (lambda text: text.replace("sha256", "sha"), "'sha256' is missing"),
        (lambda text: "[1, 2]", "not a purereg model"),
        (lambda text: "[" * 100_000, "not a purereg model"),
    ],
)
def test_a_bad_file_gets_a_clear_error(path, change, message):
    path.write_text(change(path.read_text()))
    with pytest.raises(PureregError, match=message):
        Fit.load(path)


def test_fuzzed_bytes_are_refused_or_harmless(path):
    r, whole, expected = random.Random(0), path.read_bytes(), Fit.load(path).to_dict()
    for _ in range(300):
        at = r.randrange(len(whole))
        path.write_bytes(
            whole[:at] + r.choice([b"", b"1", b'"', b"-", b"\xff", b"e9"]) + whole[at + 1 :]
        )
        try:
            loaded = Fit.load(path)
        except PureregError:
            continue
        assert loaded.to_dict() == expected


def test_fuzzed_values_under_a_valid_checksum_give_a_result_or_an_error(path):
    r, whole, refused = random.Random(0), path.read_text(), 0
    junk = [
        None,
        True,
        -1,
        0,
        3,
        10**400,
        1.5,
        "",
        "x",
        "0x0",
        "-0x5",
        "0x" + "f" * 300,
        [],
        [[]],
        {},
    ]
    for _ in range(300):
        document = json.loads(whole)
        del document["sha256"]
        holder, key = document, r.choice(sorted(set(document) - {"coefficients"}) + ["sums"] * 9)
        while isinstance(holder[key], list) and holder[key] and r.random() < 0.9:
            holder, key = holder[key], r.randrange(len(holder[key]))
        holder[key] = r.choice(junk)
        path.write_text(json.dumps({**document, "sha256": checksum(document)}))
        try:
            assert Fit.load(path).summary()
        except PureregError:
            refused += 1
    assert 150 < refused < 300


def test_clustered_errors_without_a_number_of_clusters_are_refused(path):
    fit(X["a"], Y).robust(X["a"], Y, cluster=X["g"]).save(path)
    document = json.loads(path.read_text(encoding="utf-8"))
    del document["sha256"]
    document["robust"]["clusters"] = None
    path.write_text(json.dumps({**document, "sha256": checksum(document)}))
    with pytest.raises(PureregError, match="kind of errors"):
        Fit.load(path)


def test_a_stored_line_gives_an_inverse_prediction():
    name = "models-version-1/line.json"
    intercept, slope = RELEASED[name]["statistics"]["coefficients"]
    found = Fit.load(STORED / name).inverse_predict([5], level=0.1)
    assert found.estimate == pytest.approx((5 - intercept) / slope, rel=1e-13)
