"""Synthetic tables, each after a kind of file that people write."""

import json

import pytest

from ..support import reference


@pytest.mark.parametrize(("name", "count"), [("reading.json", 34), ("rows.json", 23)])
def test_each_sample_is_read_or_refused_as_its_owner_would_wish(name, count, cli, write, chunked):
    samples = json.loads(reference(name).read_text(encoding="utf-8"))
    assert len(samples) >= count
    for sample in samples:
        fitting = ["fit", write(sample["text"]), *sample["arguments"]]
        if "refusal_mentions" in sample:
            text, words = cli(*fitting).refusal, sample["refusal_mentions"]
        else:
            result = cli(*fitting, "--json").json
            assert result["coefficients"] == sample["coefficients"], sample["name"]
            assert result["observations"] == sample["observations"], sample["name"]
            text, words = cli(*fitting).out, sample.get("summary_mentions", [])
        assert all(word in text for word in words), (sample["name"], text)
