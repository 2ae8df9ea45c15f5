import pytest

import attar
from attar.materials.resolve import resolve
from attar.nose import verdicts
from attar.nose.habits import habits_of, usage_of
from attar.nose.personal import Nose
from attar.nose.report import report
from attar.search.palette import palette_of

NAMES = ["Galaxolide", "Habanolide", "Ethylene brassylate", "Eugenol", "Geraniol", "Hedione"]


@pytest.fixture(scope="module")
def crowd():
    return attar.prepare(NAMES)


def told(*pairs):
    nose = Nose()
    for name, verdict in pairs:
        nose = Nose((*nose.impressions, verdicts.of_strength(resolve(name), verdict, nose)))
    return nose


def fitted(crowd, nose):
    return palette_of(crowd.shelf, crowd.standards, crowd.model, nose)


def dose_factors(crowd, nose):
    factors = fitted(crowd, nose).doses.usual / crowd.doses.usual
    return {each.name: factor for each, factor in zip(crowd.materials, factors, strict=True)}


def best(text, palette, **options):
    return attar.find(text, palette, top=1, **options).results[0]


def test_too_loud_lowers_a_dose_and_carries_over_to_its_like_alone(crowd):
    factors = dose_factors(crowd, told(("Galaxolide", "too loud")))
    assert factors["Galaxolide"] < 0.55 < factors["Habanolide"] < 0.9
    assert factors["Eugenol"] == pytest.approx(1, abs=0.03)


def test_each_verdict_is_a_further_step_up_to_tenfold(crowd):
    doses = [
        dose_factors(crowd, told(*[("Eugenol", "too loud")] * times))["Eugenol"]
        for times in (1, 2, 3, 12)
    ]
    assert doses == sorted(doses, reverse=True)
    assert doses[-1] == pytest.approx(0.1)


def test_a_verdict_moves_the_right_way_whatever_was_carried_over(crowd):
    before = [("Galaxolide", "too faint")] * 4
    for verdict, sign in (("too faint", 1), ("too loud", -1)):
        after = dose_factors(crowd, told(*before, ("Habanolide", verdict)))["Habanolide"]
        assert sign * (after - dose_factors(crowd, told(*before))["Habanolide"]) > 0


def test_find_uses_less_of_what_is_too_loud_and_says_so(crowd):
    palette = fitted(crowd, told(("Eugenol", "too loud")))
    options = {"include": ["Eugenol", "Geraniol"], "max_materials": 2}
    plain, personal = (
        {line.name: line.percent for line in best("rose and clove", shelf, **options).lines}
        for shelf in (crowd, palette)
    )
    assert personal["Eugenol"] < 0.75 * plain["Eugenol"]
    assert "personal_nose" in [remark.code for remark in attar.find("rose", palette).remarks]
    assert not attar.find("rose", fitted(crowd, Nose())).remarks


def test_find_avoids_what_cannot_be_smelled(crowd):
    usual = best("musk", crowd, max_materials=1).lines[0].name
    palette = fitted(crowd, told((usual, "cannot smell")))
    assert best("musk", palette, max_materials=1).lines[0].name in {*NAMES[:3]} - {usual}


def test_a_poor_rating_costs_its_materials_and_a_good_one_nothing(crowd):
    trial = best("musk", crowd, max_materials=1)
    row = crowd.row_of[trial.lines[0].material.key]
    poor, good = (
        fitted(crowd, Nose((verdicts.of_liking("trial", trial.formula, stars),)))
        for stars in (1, 5)
    )
    assert poor.dislike.argmax() == row
    assert (
        best("musk", poor, include=trial.lines[0].name, max_materials=1).score < trial.score - 0.2
    )
    assert not good.dislike.any()


def test_a_note_singled_out_moves_that_material_on_the_shelf_or_off_it(crowd):
    nose = Nose(tuple(verdicts.of_notes(resolve(x), {"Mushroom": 7}) for x in ("Hedione", "Nerol")))
    palette = fitted(crowd, nose)

    def mushroom(name):
        return palette.predict(attar.blend({name: 1})[0].recipe).profile["mushroom"]

    assert min(mushroom("Hedione"), mushroom("Nerol")) > 0.5
    assert mushroom("Eugenol") < 0.1


@pytest.mark.parametrize(("verdict", "sign"), [("too much", 1), ("too little", -1)])
def test_a_trials_note_goes_to_the_material_that_gives_it(crowd, verdict, sign):
    trial = attar.blend({"Eugenol": 1, "Geraniol": 9})[0].formula
    nose = Nose((verdicts.of_trials_note("trial", trial, "spicy", verdict, Nose()),))
    (shift,) = report(nose, crowd.materials).shifts
    assert shift.name == "Eugenol"
    assert sign * shift.notes["spicy"] > 0.05
    assert sign * (1 - shift.dose_factor) > 0.2


@pytest.mark.parametrize("notes", [{}, {"rose": 11}, {"rose": float("nan")}, {"zzz": 1}, {"": 1}])
def test_bad_levels_are_refused(notes):
    with pytest.raises(attar.AttarError):
        verdicts.of_notes(resolve("Hedione"), notes)


def test_habits_are_of_the_aromatic_material():
    typed = ({"Hedione": 3, "Vanillin 10%": 10, "DPG": 50}, {"Hedione": 1, "Eugenol": 3})
    habits = habits_of([usage_of(attar.blend(lines)[0].recipe) for lines in typed])
    assert sorted((x.name, x.frequency, round(x.percent)) for x in habits.values()) == [
        ("Eugenol", 0.5, 75),
        ("Hedione", 1.0, 50),
        ("Vanillin", 0.5, 25),
    ]
