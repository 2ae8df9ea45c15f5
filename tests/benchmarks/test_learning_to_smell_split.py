import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

from attar.benchmarks import learning_to_smell
from attar.custom.model import load


class FirstModelDoneError(Exception):
    pass


def test_models_learn_from_the_notebooks_training_rows_alone(public_data, monkeypatch):
    from sklearn.model_selection import train_test_split

    train_on = learning_to_smell.train_on

    def checked(data, *more):
        trained = train_on(data, *more)
        rows, _ = train_test_split(np.arange(4316), test_size=0.2, random_state=42)
        learned = load(trained.folder).training.smiles
        assert sorted(learned) == sorted(data.examples.smiles[row] for row in rows)
        assert trained.held_out == 864
        raise FirstModelDoneError

    monkeypatch.setattr(learning_to_smell, "train_on", checked)
    with pytest.raises(FirstModelDoneError):
        learning_to_smell.run()
