import pickle

import numpy as np
import pytest
from rdkit import Chem

import attar

SMILES = ["CCCCCC=O", "C1CC(", None, "OCCc1ccccc1"]
STATUSES = ["ok", "not a valid SMILES", "no structure", "ok"]


@pytest.fixture(params=["pandas", "polars"])
def library(request):
    return pytest.importorskip(request.param)


@pytest.mark.parametrize("run", [attar.predict, attar.embed])
def test_a_frame_comes_back_with_its_columns_and_its_failed_rows(run, library):
    frame = library.DataFrame({"status": list("abcd"), "SMILES": SMILES})
    table = getattr(run(frame), f"to_{library.__name__}")()
    assert list(table.columns[:3]) == ["status (input)", "SMILES", "status"]
    assert table["status"].to_list() == STATUSES
    numbers = run(frame["SMILES"]).to_numpy()
    np.testing.assert_array_equal(table[list(table.columns[3:])].to_numpy(), numbers)
    np.testing.assert_array_equal(numbers[3], run(SMILES[3]).to_numpy()[0])
    assert np.isnan(numbers).all(axis=1).tolist() == [False, True, True, False]


def test_rdkit_molecules_give_what_their_smiles_give():
    texts = ["CC/C=C\\CCO", "C=C(C)[C@@H]1CC=C(C)C(=O)C1"]
    molecules = [Chem.MolFromSmiles(text) for text in texts]
    expected = attar.predict(texts).to_numpy()
    for given in (molecules, [*map(Chem.AddHs, molecules)], np.array(molecules)):
        np.testing.assert_array_equal(attar.predict(given).to_numpy(), expected)
    assert attar.predict(molecules[0])[0].status == "ok"


def test_a_frames_molecules_are_found_or_asked_for():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"name": ["x"], "ROMol": [Chem.MolFromSmiles("CCO")], "b": ["CCS"]})
    assert attar.predict(frame)[0].smiles == "CCO"
    assert attar.predict(frame, column="b")[0].smiles == "CCS"
    assert attar.predict(pandas.Series([pandas.NA], dtype="string"))[0].status == "no structure"
    assert (
        attar.predict(pandas.DataFrame({"name": ["vanillin"], "CAS": ["78-70-6"]}))[0].profile
        is None
    )
    with pytest.raises(attar.AttarError, match="no column 'c'"):
        attar.predict(frame, column="c")
    with pytest.raises(attar.AttarError, match="which column"):
        attar.predict(pandas.DataFrame({"a": [1], "b": [2]}))


def test_ranking_keeps_each_row_with_its_index_and_puts_failures_last():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"smiles": SMILES}, index=list("wxyz"))
    ranked = attar.rank(frame, "rose").to_pandas()
    assert ranked.index.to_list() == list("zwxy")
    assert ranked["smiles"]["z"] == SMILES[3]
    assert ranked["score"]["z"] > ranked["score"]["w"] and ranked["score"][2:].isna().all()
    assert [item.text for item in attar.rank(frame, "rose", keep=3)] == [SMILES[3], SMILES[0]]
    (predicted := attar.predict(frame)).reverse()
    assert predicted.to_pandas().index.to_list() == list("zyxw")


def test_predictions_survive_pickling():
    copied = pickle.loads(pickle.dumps(attar.predict(SMILES)))
    assert copied.to_columns()["status"] == STATUSES


def test_a_formula_is_embedded_near_what_it_smells_like():
    def cosine(first, second):
        return first @ second / np.linalg.norm(first) / np.linalg.norm(second)

    vanillin, eugenol = attar.embed(["vanillin", "eugenol"]).values
    formulas = attar.embed([{"vanillin": 3, "DPG": 7}, {"clove bud oil": 1}, {"xqzzy": 1}])
    np.testing.assert_allclose(formulas[0], vanillin, atol=1e-5)
    assert cosine(formulas[1], eugenol) > max(cosine(formulas[1], vanillin), 0.7)
    assert np.isnan(formulas[2]).all() and "xqzzy" in formulas.statuses[2]
    assert "embedded_by_smell" in [remark.code for remark in formulas.remarks]


def test_results_show_briefly_and_keep_a_users_text_as_text():
    shelf = attar.prepare([{"name": "<b>x</b>", "notes": "rose"}, {"name": "geraniol"}])
    results = [
        attar.predict(["<b>x</b>", *SMILES * 20]),
        attar.embed(["<b>x</b>", *SMILES * 20]),
        attar.find("rose", shelf),
        attar.blend({"<b>x</b>": 1}, shelf)[0],
        attar.similar("geraniol", shelf),
        attar.inventory(shelf),
    ]
    for result in results:
        assert len(repr(result)) < 500
        assert "&lt;b&gt;x" in result._repr_html_() and "<b>x" not in result._repr_html_()
        assert any("<b>x</b>" in list(cells) for cells in result.to_columns().values())


def test_a_composition_and_its_parts_show_as_tables():
    composed = attar.compose("a fougere", top=1)
    best = composed.results[0]
    assert all(line.name in composed._repr_html_() for line in best.lines)
    assert composed.to_columns()["percent"] == [line.percent for line in best.lines]
    for part in (best, best.formula, best.profile, best.panel, best.limits, best.timeline):
        assert len(repr(part)) < 500 and "<td" in part._repr_html_()


def test_the_transformer_passes_scikit_learns_checks_and_learns_in_a_pipeline():
    pytest.importorskip("sklearn", reason="needs the train extra")
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.utils.estimator_checks import check_estimator

    checked = check_estimator(attar.OdourTransformer(), on_skip=None)
    assert sum(check["status"] == "passed" for check in checked) > 35
    pipeline = make_pipeline(attar.OdourTransformer(), LogisticRegression())
    pipeline.fit(["CCS", "CCCCS", "CCOC(C)=O", Chem.MolFromSmiles("CCCC(=O)OC")], [1, 1, 0, 0])
    assert pipeline.predict(["CSC", "CCCCOC(C)=O"]).tolist() == [1, 0]
    assert pipeline[0].get_feature_names_out()[:2].tolist() == ["e0", "e1"]
