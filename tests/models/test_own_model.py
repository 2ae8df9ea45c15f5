"""A user's model in place of the default one, for the profiles that searches use."""

import numpy as np
import pytest

import attar
from attar.domain.descriptors import INDEX
from attar.materials.resolve import resolve
from attar.smell.profiles import profiles

LESSONS = {"O": "Smoky,my word", "C=O": "marine"}


def trained(folder, header="SMILES,SENTENCE", lessons=LESSONS):
    rows = [f'{"C" * size}{end},"{cell}"' for size in range(3, 12) for end, cell in lessons.items()]
    (folder / "data.csv").write_text("\n".join([header, *rows]))
    return attar.train(str(folder / "data.csv"), str(folder / "own"), attar.Settings("knn")).folder


def test_it_speaks_only_for_its_descriptors_and_familiar_molecules(tmp_path):
    model = attar.SmellModel(trained(tmp_path))
    materials = [resolve(name) for name in ("octanol", "CCCCCCCCCCCCCO", "indole", "clove oil")]
    own, usual = profiles(materials, model).alone, profiles(materials).alone
    assert (own[:2, INDEX["smoky"]] > 0.7).all() and (usual[:2, INDEX["smoky"]] < 0.1).all()
    changed = np.argwhere(own != usual).tolist()
    assert changed == [[row, INDEX[note]] for row in (0, 1) for note in ("marine", "smoky")]
    assert [remark.fields["descriptors"] for remark in model.remarks] == [2]


def test_training_again_changes_the_cached_profiles(tmp_path):
    octanol = [resolve("octanol")]
    for note in ("smoky", "rose"):
        model = attar.SmellModel(trained(tmp_path, lessons={**LESSONS, "O": note}))
        assert attar.Profile(profiles(octanol, model).alone[0]).leading(1) == (note,)


def test_the_fast_model_keeps_the_tables_notes():
    materials = [resolve(name) for name in ("guaiacol", "CCCCC(C)C(=O)OCCC")]
    fast, usual = profiles(materials, attar.SmellModel("fast")).alone, profiles(materials).alone
    assert 0 < np.abs(fast - usual)[0].max() < 0.05
    np.testing.assert_allclose(
        fast[1], attar.predict(materials[1].smiles, "fast")[0].profile.array, atol=1e-4
    )


def test_models_that_cannot_describe_smells_are_refused(tmp_path):
    for header, lessons in (
        ("SMILES,rose", {"O": 2.5, "S": 7}),
        ("SMILES,act", {"O": "a", "S": "b"}),
    ):
        with pytest.raises(attar.AttarError, match="no probability of a descriptor"):
            attar.SmellModel(trained(tmp_path, header, lessons))
    with pytest.raises(attar.AttarError, match="default model only"):
        attar.SmellModel("fast", pair_correction=True)
    with pytest.raises(attar.AttarError, match="There is no model"):
        attar.SmellModel("quick")
