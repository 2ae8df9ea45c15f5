import json

import pytest

from attar.benchmarks.briefs import is_right, run
from attar.domain.brief import Brief

KEY = {
    "kind": "negation",
    "text": "seaweed with a hint of mint, no vanilla",
    "lead_ok": ["ozone"],
    "ambient": ["mint"],
    "absent": [["vanilla", "sweet"]],
    "never_wanted": ["honey"],
    "never_absent": ["fresh"],
}


@pytest.mark.parametrize(
    ("lead", "ambient", "absent", "right"),
    [
        ("marine", "mentholic", "sweet", True),
        ("rose ozone", "mint", "sweet", False),
        ("ozone mint", "", "sweet", False),
        ("ozone", "mint", "", False),
        ("ozone honey", "mint", "sweet", False),
        ("ozone", "mint", "sweet fresh", False),
    ],
)
def test_a_right_reading(lead, ambient, absent, right):
    assert is_right(KEY, Brief(lead.split(), ambient.split(), absent.split())) == right


def test_figures_by_kind(tmp_path):
    path = tmp_path / "briefs.jsonl"
    path.write_text(f"{json.dumps(KEY)}\n{json.dumps({'kind': 'none', 'text': 'rose'})}\n")
    figures = run(path)
    assert figures["accuracy"] == {"all": 0.5, "negation": 1.0, "none": 0.0}
    assert figures["headline"] == 0.5
