import json

import pytest

import attar


@pytest.fixture(scope="module")
def result():
    return attar.find("vanilla, smoke and geosmin", top=1, include="indole", batch="2g").results[0]


def test_a_result_reopens_from_json_and_blends_the_same(result):
    stored = attar.Recipe.from_dict(json.loads(json.dumps(result.recipe.to_dict())))
    assert stored == result.recipe == attar.Recipe(result.lines)
    for again in (stored, result, result.formula):
        (analysis,) = attar.blend(again)
        assert dict(analysis.profile) == pytest.approx(dict(result.profile))
        assert analysis.score is None


def test_a_result_is_weighed_again_for_another_batch(result):
    assert sum(row["grams"] for row in result.sheet.rows()) == pytest.approx(2)
    large = result.sheet("1kg")
    assert sum(row["grams"] for row in large.rows()) == pytest.approx(1000)
    assert any(row["prepare"] for row in result.sheet.rows())
    assert not any(row["prepare"] for row in large.rows())


def test_the_stages_follow_volatility():
    stages = attar.blend({"limonene": 60, "vanillin": 3})[0].stages
    assert stages["top"]["citrus"] > stages["heart"]["citrus"] > stages["base"]["citrus"]
    assert stages["base"].leading(1) != stages["top"].leading(1)


def test_a_prepared_shelf_analyses_its_own_materials_without_looking_them_up(result, monkeypatch):
    palette = attar.prepare()
    monkeypatch.setattr("attar.search.palette.Palette.perceive", None)
    assert dict(palette.analyse(result.recipe).profile) == dict(result.profile)


def test_a_prepared_shelf_keeps_its_options_until_others_are_given(tmp_path):
    corrected = attar.prepare(["hedione", "vanillin"], pair_correction=True)
    assert attar.prepare(corrected) is corrected
    assert not attar.prepare(corrected, pair_correction=False).model.pair_correction
    assert "pairs" in attar.blend({"hedione": 1}, corrected)[0].versions
    with pytest.raises(attar.AttarError, match="absent"):
        attar.prepare(corrected, ifra_sheet=tmp_path / "absent.xlsx")


def test_a_list_is_a_shelf_and_prices_give_a_cost():
    shelf = ["vanillin", {"name": "hedione", "price per gram": 0.5}]
    assert attar.blend({"hedione": 4}, shelf)[0].cost_per_gram == 0.5
    assert attar.blend({"hedione": 4, "vanillin": 1}, shelf)[0].cost_per_gram is None


def test_remarks_come_with_the_result_and_nothing_is_printed(capsys):
    shelf = ["Eugenol", "Hedione", "Musk ambrette", "Qzx 77"]
    findings = attar.find("clove and banana", shelf, include="hedionne", use="4", strength=25)
    codes = {remark["code"] for remark in findings.to_dict()["remarks"]}
    assert codes > {"unused_rows", "left_out", "lacking", "reworked_for_limits"}
    assert capsys.readouterr() == ("", "")


def test_reprs_are_short(result):
    values = [result, result.formula, result.sheet, result.timeline, result.panel, result.recipe]
    values += [attar.find("rose"), attar.prepare(), attar.prepare().shelf, attar.similar("nerol")]
    assert max(len(repr(value)) for value in values) < 700


def test_the_json_holds_the_panels_ratings(result):
    written = result.to_dict()
    assert tuple(written["panel"]) == attar.TERMS
    assert written["intensity"] == round(result.panel.intensity, 2)
