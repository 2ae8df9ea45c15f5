"""`attar.find` as a perfumer would judge it."""

import random
from itertools import combinations

import pytest

import attar
from attar.shelf.read import shelf_from_records


def shelf(*rows):
    return shelf_from_records([{"name": row} if isinstance(row, str) else row for row in rows])


def names(result):
    return [line.name for line in result.formula.lines]


def best(*arguments, **options):
    return attar.find(*arguments, top=1, **options).results[0]


# Each inner group must be met by one material of the best formula.
@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("vanilla and smoke", ["vanillin", "guaiacol"]),
        ("a pine forest after rain, nothing sweet", ["pinene|bornyl|fir oil|juniper"]),
        ("freshly cut grass", ["hexenol|hexenal|hexenyl|triplal"]),
        ("a rose garden", ["geraniol|citronellol|phenethyl|damasc"]),
        ("clean laundry musk", ["galaxolide|exaltolide|brassylate|habanolide"]),
        ("sea breeze", ["calone|floralozone|helional"]),
        ("black coffee", ["furfuryl|pyrazine|coffee"]),
        ("ripe banana", ["isoamyl acetate"]),
        ("peppermint", ["menth|carvone"]),
        ("cinnamon and clove", ["cinnam", "eugenol|clove"]),
        ("coconut suntan lotion", ["lactone"]),
        ("old leather armchair", ["quinoline"]),
        ("sandalwood", ["sandal|javanol|bacdanol|ebanol"]),
        ("lemon zest", ["citral|limonene|lemon"]),
        ("jasmine at night", ["hedione|jasm|benzyl acetate"]),
        ("mushrooms on damp earth", ["octen-3-ol"]),
        ("candy floss", ["maltol|furaneol"]),
        ("marzipan", ["benzaldehyde"]),
        ("powdery violets", ["ionone|irone"]),
        ("fried garlic", ["diallyl"]),
    ],
)
def test_the_best_formula_has_what_a_perfumer_would_reach_for(text, groups):
    found = " ".join(names(best(text))).lower()
    assert all(any(word in found for word in group.split("|")) for group in groups), found


def test_no_vanilla_removes_the_vanillin():
    assert "vanillin" in str([names(one) for one in attar.find("sweet and creamy").results]).lower()
    for text in ("sweet and creamy, no vanilla", "smoke, no vanilla"):
        assert "vanillin" not in str([names(one) for one in attar.find(text).results]).lower()


def test_nothing_is_added_just_to_thin_out_an_excluded_note():
    found = attar.find("rose, nothing sweet", shelf("Geraniol", "Diallyl disulfide"))
    assert [names(one) for one in found.results] == [["Geraniol"], ["Diallyl disulfide"]]


def test_excluding_a_family_holds_back_its_members():
    owned = shelf(
        {"name": "A", "notes": "honey, rose"}, {"name": "B", "notes": "honey, waxy, tobacco"}
    )
    assert names(best("honey, no flowers", owned)) == ["B"]


def test_results_are_ranked_different_ideas_that_sum_to_100():
    results = attar.find("woody amber with vanilla").results
    assert len(results) == 10
    assert [one.score for one in results] == sorted((one.score for one in results), reverse=True)
    for one in results:
        assert sum(line.percent for line in one.formula.lines) == pytest.approx(100)
    for one, other in combinations(results, 2):
        shares = {line.name: line.share for line in one.formula.lines}
        assert sum(min(line.share, shares.get(line.name, 0)) for line in other.formula.lines) < 0.76
    assert not set.intersection(*(set(names(one)) for one in results))


def test_the_raw_ranking_has_equal_shares():
    for one in attar.find("rose and musk", raw=True).results:
        assert one.formula.shares.tolist() in ([1], pytest.approx([0.5, 0.5]))


@pytest.mark.parametrize("hint", ["mint", "smoke", "vanilla", "clove"])
def test_a_hint_has_the_smallest_share(hint):
    result = best(f"Rose, lemon and musk, with a hint of {hint}")
    (note,) = attar.parse(hint).lead[:1]
    assert result.formula.profile[note] > 0.04
    formula = result.formula
    driver = formula.materials[formula.contributions[:, attar.DESCRIPTORS.index(note)].argmax()]
    assert min(result.formula.lines, key=lambda line: line.share).material == driver


def test_two_mild_materials_balance_and_a_thiol_is_a_trace():
    mild = best("rose and lavender", shelf("Linalool", "Phenethyl alcohol"))
    assert [5 < line.percent < 95 for line in mild.formula.lines] == [True, True]
    potent = best("coffee and musk", shelf("Furfuryl mercaptan", "Galaxolide"))
    assert potent.formula.lines[1].percent < 0.1


def test_one_material_that_suffices_stands_alone():
    assert names(best("musk", shelf("Galaxolide", "Citral", "Eugenol", "Vanillin"))) == [
        "Galaxolide"
    ]


def test_shuffled_rows_give_the_same_formulas():
    rows = [one.name for one in attar.prepare().materials[::3]]
    expected = attar.find("spiced orange and woods", shelf(*rows)).to_dict()
    random.Random(0).shuffle(rows)
    assert attar.find("spiced orange and woods", shelf(*rows)).to_dict() == expected


def test_two_bottles_of_one_material_are_never_blended_and_solvents_never_suggested():
    found = attar.find("vanilla", shelf("Vanillin", "Vanillin 1%", "DPG", "Ethanol"))
    assert [names(one) for one in found.results] == [["Vanillin"]]


def test_materials_without_a_structure_take_part():
    owned = shelf(
        "Bergamot EO",
        {"name": "House base 7", "notes": "smoky, leather"},
        "House base 8",
        "Vanillin",
    )
    found = attar.find("smoky leather and bergamot", owned, top=1).to_dict()
    sources = {
        one["name"]: (one["smiles"], one["profile_source"])
        for one in found["results"][0]["materials"]
    }
    assert sources == {"Bergamot EO": (None, "table notes"), "House base 7": (None, "your notes")}
    assert found["unused_rows"] == 1


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"name": "Musk X", "cas": "83-66-9"}, "prohibited"),
        (
            {"name": "Musk X", "smiles": "COc1c(C(C)(C)C)cc([N+](=O)[O-])c(C)c1[N+](=O)[O-]"},
            "prohibited",
        ),
        ({"name": "Musk X", "cas": "80-54-6"}, "banned in EU"),
        ({"name": "Musk X", "smiles": "CC(=O)[O-].[Na+]"}, "unfamiliar"),
    ],
)
def test_what_must_not_be_suggested_is_left_out_with_a_reason(row, reason):
    found = attar.find("musk", shelf(row, "Citral"))
    assert [names(one) for one in found.results] == [["Citral"]]
    assert found.left_out[0].name == "Musk X"
    assert reason in found.left_out[0].reason
    assert found.lacking == ("musk",)


def test_with_and_without():
    for one in attar.find(
        "vanilla", include="indole, 2,3,5-trimethylpyrazine", exclude=["121-33-5"]
    ).results:
        assert {"Indole", "2,3,5-Trimethylpyrazine"} <= set(names(one))
        assert "Vanillin" not in names(one)


@pytest.mark.parametrize("batch", [None, "10g"])
@pytest.mark.parametrize("text", ["clove and cinnamon", "rose and plum", "oakmoss and lemon"])
def test_use_limits_constrain_the_search(text, batch):
    results = attar.find(text, use="4", strength=30, batch=batch).results
    assert len(results) >= 5
    levels = [one.limits.levels["4"].percent for one in results]
    assert all(level is None or level >= 30 for level in levels)


def test_a_limit_is_met_by_dosing_not_by_dropping():
    owned = shelf("Eugenol", "Hedione", "Galaxolide")
    assert best("clove", owned).limits.levels["4"].percent < 25
    limited = best("clove", owned, use="4", strength=25)
    assert {line.name: line.percent for line in limited.formula.lines}["Eugenol"] == pytest.approx(
        9.7, abs=0.3
    )


def test_a_pin_may_sit_exactly_at_its_limit():
    assert (
        best("rose", pins={"eugenol": 12.5}, use="4", strength=20).limits.levels["4"].percent == 20
    )


def test_a_formula_is_rebuilt_from_its_own_materials_or_from_others():
    original = attar.blend({"Hedione": 50, "Vanillin": 8, "Citral": 3})[0].formula
    same = best(original)
    assert {line.name: line.percent for line in same.formula.lines} == pytest.approx(
        {line.name: line.percent for line in original.lines}, rel=0.15
    )
    others = shelf("Hedione", "Ethyl vanillin", "Lemon oil", "Guaiacol", "Galaxolide")
    assert set(names(best(original, others))) >= {"Hedione", "Ethyl vanillin", "Lemon oil"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"include": "ambroxan"}, "not on the shelf"),
        ({"include": "citral", "exclude": "citral"}, "both required and excluded"),
        ({"include": ["citral", "eugenol"], "max_materials": 1}, "2 materials are required"),
        ({"include": "musk ambrette"}, "prohibited"),
        ({"exclude": "unobtainium"}, "unobtainium"),
        ({"pins": {"vanillin": 20}}, "200% of the formula"),
        ({"pins": {"citral": -1}}, "pin on citral"),
        ({"pins": {"citral": 5}, "max_materials": 1}, "one more material"),
        ({"pins": {"eugenol": 50}, "use": "4", "strength": 20}, "with Eugenol .* category 4"),
        ({"use": "4"}, "together"),
        ({"max_materials": 9}, "1 to 8"),
        ({"batch": "1g", "resolution": "0.1g"}, "too coarse"),
        ({"lead": "vanila"}, "Did you mean vanilla"),
    ],
)
def test_what_cannot_be_met_is_named(options, message):
    owned = shelf("Citral", "Eugenol", "Vanillin 10%", "Musk ambrette", "Hedione")
    with pytest.raises(attar.AttarError, match=message):
        attar.find("lemon", owned, **options)


def test_substitutes_say_how_they_differ():
    found = attar.similar("geraniol", shelf("Geraniol", "Citronellol", "Citral", "Guaiacol"))
    assert [one.material.name for one in found] == ["Citronellol", "Citral", "Guaiacol"]
    assert "lemon" in found[1].more
    assert "rose" in found[1].less
