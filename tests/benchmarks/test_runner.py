import json

import numpy as np
import pytest

import attar


def test_figures_are_rounded_and_recorded_with_their_command(tmp_path, monkeypatch):
    def run(folds=()):
        return {"headline": np.float32(1 / 3), "folds": np.array(folds)}

    monkeypatch.setattr("attar.benchmarks.briefs.run", run)
    figures = attar.run_benchmark("briefs", tmp_path / "new", fold=2, chemprop=None)
    assert figures == {"headline": 0.3333, "folds": [2]}
    recorded = json.loads((tmp_path / "new/briefs.json").read_text())
    assert recorded.items() > {"headline": 0.3333, "command": "attar bench briefs --fold 2"}.items()
    with pytest.raises(attar.AttarError, match="does not take --chemprop"):
        attar.run_benchmark("briefs", tmp_path, chemprop=tmp_path)
