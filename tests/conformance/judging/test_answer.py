"""Reading an answer."""

import math

import pytest

from purereg.conformance.judging.answer import Answer, parse_answer

from ..support import (
    judgement_of,
    numbers,
)


@pytest.mark.parametrize(
    "line",
    [
        "ok",
        "[1, 2]",
        "3",
        "{}",
        '{"log": "solving"}',
        '{"coefficients": ["1"]}',
        "[" * 9000,
        '{"coefficients": [true]}',
        '{"coefficients": [[[1]]]}',
        '{"coefficients": [], "r_squared": "1"}',
    ],
    ids=lambda line: line[:30],
)
def test_garbage_is_a_fault(line):
    assert parse_answer(line).kind == "fault"


def test_empty_fields_beside_coefficients_are_no_refusal():
    assert parse_answer('{"coefficients": [1], "error": "", "skip": false}').coefficients == (1,)
    assert parse_answer('{"error": ""}').kind == "error"
    assert parse_answer('{"coefficients": null, "error": "", "skip": "no weights"}').kind == "skip"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"coefficients": 2}', numbers([2])),
        ('{"coefficients": [[1], [2]]}', numbers([1, 2])),
        ('{"coefficients": [1, null], "error": null}', numbers([1, None])),
        ('{"coefficients": [1, "NA"], "error": {}, "skip": [false]}', numbers([1, None])),
        ('{"coefficients": [1], "r_squared": [0.5]}', numbers([1], r_squared=0.5)),
        ('{"coefficients": [1], "r_squared": {}}', numbers([1], r_squared=None)),
        ('{"coefficients": [1], "t_values": "-Inf"}', numbers([1], t_values=-math.inf)),
        ('{"error": ["singular"], "id": ["a/b"]}', Answer("error", "singular", id="a/b")),
    ],
)
def test_the_forms_that_jsonlite_writes(line, expected):
    assert parse_answer(line) == expected


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"coefficients": [-0.5, 2.0714285714285716], "rsquared": 0}', "did you mean r_squared"),
        ('{"coefficients": [-0.5, 2.0714285714285716], "zzz": null}', "the keys are"),
        ('{"skip": "no", "because": 1}', "because"),
    ],
)
def test_an_unknown_key_fails_its_case(line, words):
    found = judgement_of("hand/three-points", parse_answer(line))
    assert (found.verdict, words in found.reason) == ("wrong", True)
