import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import attar
from attar.accords.library import shipped_library
from attar.cli.main import main
from attar.materials.facts import facts
from attar.materials.table import starters

STARTER = attar.prepare()
NOTES = sorted(a.name for a in shipped_library().accords.values() if a.name == a.subject)


def best(text, shelf=STARTER, **options):
    return attar.compose(text, shelf, top=1, **options).results[0]


def doses(result):
    """Percents of the aromatic material, by the table's names."""
    return {
        line.material.entry or line.name: 100 * line.active_percent / result.aromatics_percent
        for line in result.lines
        if line.material.kind != "solvent"
    }


def starter_rows(**columns):
    return [
        {
            "name": entry.name,
            **{key.replace("_", " "): cell(entry) for key, cell in columns.items()},
        }
        for entry in starters()
    ]


@pytest.mark.parametrize(
    ("text", "ranges"),
    [
        (
            "a fresh marine cologne",
            {"Calone": (0.8, 2.5), "Hedione": (8, 40), "Ambroxan": (0.3, 4)},
        ),
        ("a realistic strawberry", {"Aldehyde C-16": (2, 12), "Furaneol": (0.1, 1.5)}),
        ("fig tree", {"Stemone": (1, 8), "gamma-Octalactone": (1, 8), "Hedione": (5, 40)}),
        ("a classic chypre", {"Bergamot oil FCF": (8, 35), "Patchouli oil": (2, 12)}),
        ("a classic chypre", {"Labdanum absolute": (0.4, 5), "Oakmoss absolute": (0.3, 0.67)}),
        ("mango", {"Oxane": (0.005, 0.1), "gamma-Decalactone": (1, 10)}),
        ("an amber perfume", {"Labdanum absolute": (1, 12), "Benzoin resinoid": (2, 28)}),
    ],
)
def test_everyday_briefs_get_a_perfumers_materials_and_doses(text, ranges):
    held = doses(best(text))
    assert {
        n: held.get(n) for n, (lo, hi) in ranges.items() if not lo <= held.get(n, 0) <= hi
    } == {}


@given(
    st.lists(st.sampled_from(NOTES), min_size=1, max_size=6, unique=True),
    st.sampled_from(["accord", "perfume"]),
    st.sampled_from([None, "5g"]),
)
def test_every_formula_is_sane_wearable_and_explained(notes, size, batch):
    answer = attar.compose(f"the smell of {', '.join(notes)}", STARTER, size=size, batch=batch)
    scores = [result.score for result in answer.results]
    assert scores and scores == sorted(scores, reverse=True)
    for result in answer.results:
        held = doses(result)
        assert (6 <= len(held) <= 14) if size == "accord" else (15 <= len(held) <= 35)
        assert sum(line.percent for line in result.lines) == pytest.approx(100)
        slack = 1.06 if batch else 1  # ten steps of a scale are right to 5%
        assert [name for name in held if held[name] > slack * facts(name).high_percent] == []
        assert result.verdict == "within"
        assert all(line.role and line.stage and line.reason for line in result.lines)


def test_the_brief_implies_the_size():
    sizes = [attar.compose(text, STARTER).size for text in ("rose", "oud and saffron", "a fougère")]
    assert sizes == ["accord", "accord", "perfume"]


@pytest.mark.parametrize("text", ["rose", "mango", "a chypre", "vanilla and smoke"])
def test_three_results_differ_in_idea(text):
    results = attar.compose(text, STARTER).results
    assert len({result.idea for result in results}) == 3
    assert len({frozenset(doses(result)) for result in results}) == 3


def test_each_stage_smells_of_its_notes_at_its_own_time():
    stages = best("bright bergamot opening, jasmine heart, sandalwood and musk drydown").stages
    assert {"bergamot", "citrus"} & set(stages["top"].leading(3))
    assert "jasmin" in stages["heart"].telling(3)
    assert {"sandalwood", "musk"} == set(stages["base"].telling(2))


def test_stated_shares_are_shares_of_the_smell():
    more, less = (best(f"{n}% rose, {100 - n}% coffee").profile for n in (80, 30))
    assert more["rose"] > 1.5 * less["rose"] and less["coffee"] > 1.5 * more["coffee"]


def test_tenacity_and_lift_are_goals():
    def strength(text, hours):
        return best(text, size="accord").timeline_at([hours]).strength[0]

    assert strength("long-lasting citrus", 8) > 1.2 * strength("citrus", 8)
    assert strength("sandalwood with lots of lift", 0.05) > strength("sandalwood", 0.05)


def test_refusals_hold():
    held = doses(best("rose but no geraniol", only="chemicals"))
    assert "Phenethyl alcohol" in held and "Geraniol" not in held
    assert not [name for name in held if name.endswith((" oil", " absolute"))]
    assert "Patchouli oil" not in doses(best("a chypre without patchouli"))
    assert not {"Vanillin", "Ethyl maltol"} & set(doses(best("a woody perfume, nothing sweet")))


def test_a_limit_is_met_with_a_helper_and_can_be_lifted():
    limited, free = doses(best("oakmoss")), doses(best("oakmoss", use="none"))
    assert limited["Oakmoss absolute"] < 0.67 < 2 < free["Oakmoss absolute"]
    assert limited["Evernyl"] > 4


def test_a_candle_is_not_held_to_skins_limits_where_they_cost_its_note():
    assert best("cinnamon, for a candle").limits.levels["4"].percent < 15
    assert best("a woody candle fragrance").limits.levels["4"].percent >= 15


def test_solids_get_a_carrier():
    shelf = ["vanillin", "ethyl vanillin", "ethyl maltol", "coumarin", "heliotropin", "TEC"]
    result = best("a praline gourmand", shelf)
    (carrier,) = [line for line in result.lines if line.role == "carrier"]
    assert carrier.name == "TEC" and carrier.percent >= 69


def test_pins_and_required_materials_hold_in_any_dilution():
    shelf = starter_rows(dilution=lambda entry: 10 if entry.name == "Vanillin" else 50)
    result = best("a fougère", shelf, pins={"vanillin": 2, "calone": 5}, include="indole")
    active = {line.name: line.active_percent for line in result.lines}
    assert (active["Vanillin"], active["Calone"]) == pytest.approx((2, 5))
    assert "Indole" in active


def test_a_pin_over_a_limit_is_flagged_or_refused():
    assert "over_limit" in [
        r.code for r in best("rose", pins={"isoamyl acetate": 1, "citral": 30}).remarks
    ]
    with pytest.raises(attar.AttarError, match="over the limits"):
        best("rose", pins={"citral": 30}, use="edp")


def test_a_base_serves_only_when_named_or_when_nothing_else_does():
    shelf = [*starter_rows(), {"name": "Chypre base"}, {"name": "Fig base"}]
    assert not {"Chypre base", "Fig base"} & set(doses(best("a chypre with fig", shelf)))
    assert "Fig base" in doses(best("fig", shelf, include="fig base"))
    bare = ["Hedione", "Iso E Super", "Galaxolide", "Coffee base"]
    assert "Coffee base" in doses(best("coffee", bare))
    assert not [
        r for r in attar.compose("coffee", bare, use="edp").results if "Coffee base" in doses(r)
    ]


def test_filters_by_column_and_a_cost_ceiling():
    shelf = starter_rows(
        cupboard=lambda entry: "A" if len(entry.name) % 2 else "B",
        price_per_g=lambda entry: 3 if entry.kind == "natural" else 0.1,
    )
    assert all(len(name) % 2 for name in doses(best("a chypre", shelf, where="Cupboard=a")))
    assert (
        best("a chypre", shelf).cost_per_gram
        > 0.8
        > 0.5
        >= best("a chypre", shelf, max_cost=0.5).cost_per_gram
    )
    with pytest.raises(attar.AttarError, match="no column 'drawer'"):
        best("a chypre", shelf, where="drawer=1")


def test_a_shelf_that_cannot_make_a_note_says_so():
    answer = attar.compose(
        "fig and rose", ["Hedione", "Phenethyl alcohol", "Citronellol", "Geraniol"]
    )
    assert answer.lacking == ("fig",)
    assert answer.to_buy[0].name == "Stemone" and len(answer.to_buy) <= 3
    assert attar.compose("rose", STARTER).to_buy == ()


def test_a_shelf_of_structures_outside_the_table_composes():
    smiles = [
        "CC(CCO)CCC=C(C)CC", "OCCc1ccc(C)cc1", "CCC(C)=CCCC(C)=CCO", "O=C1CCCCCCCCCCCCCCCCO1",
        "CCCCCC(=O)OCCCCC", "CCCCCCCCCC1CCC(=O)O1", "CCSSCC", "CCOC(=O)CC1CCC(=O)C1CCCCC",
    ]  # fmt: skip
    result = best("rose", [{"smiles": text} for text in smiles])
    assert "rose" in result.profile.leading(3)
    assert "CCSSCC" not in [line.material.smiles for line in result.lines]


def test_like_keeps_what_is_owned_and_replaces_the_rest():
    original = {"Lavender oil": 20, "Coumarin": 6, "Bergamot oil FCF": 30, "Geranium oil": 6}
    (formula,) = attar.blend({**original, "Bacdanol": 4, "Tonalide": 8})
    answer = attar.compose(formula, STARTER)
    held = doses(answer.results[0])
    for name, parts in original.items():
        assert held[name] / held["Coumarin"] == pytest.approx(parts / 6, rel=0.1)
    assert "Sandalore" in held and len(held) == 6
    assert {name for name, _ in answer.to_buy} == {"Bacdanol", "Tonalide"}


def test_the_command_answers_each_line_in_finds_shape(tmp_path, capsys):
    (tmp_path / "briefs.txt").write_text("a fougère\nquarterly tax report\nfig\n", "utf-8")
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["compose", "--lines", str(tmp_path / "briefs.txt"), "--top", "1", "--json"])
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [len(answer["results"]) for answer in answers] == [1, 0, 1]
    result = answers[0]["results"][0]
    assert set(result) >= set(attar.find("rose", top=1).to_dict()["results"][0]) | {
        "aromatics_percent"
    }
    assert list(result["stages"]) == ["top", "heart", "base"]
    assert sum(result["terms"].values()) == pytest.approx(result["score"], abs=1e-4)


def test_a_shelf_with_nothing_mild_is_thinned_and_says_at_what_strength_it_is_within():
    result = best("cinnamon and clove", ["cinnamaldehyde", "eugenol", "cinnamon bark oil"])
    assert result.verdict == "within" and result.lines[0].role == "carrier"
    assert "weaker_than_asked" in [remark.code for remark in result.remarks]


def test_weak_bottles_do_not_drown_a_formula():
    shelf = starter_rows(dilution=lambda entry: 1 if (entry.dose or 9) < 1 else 100)
    result = best("strawberry", shelf)
    assert result.aromatics_percent > 18 and "Aldehyde C-16" in doses(result)


def test_nothing_banned_is_worth_buying():
    (formula,) = attar.blend({"Lilial": 30, "Lyral": 20, "Hedione": 50})
    answer = attar.compose(formula, STARTER)
    assert answer.to_buy == () and "muguet" in answer.results[0].profile.leading(4)


def test_a_persons_habits_steer_the_supporting_lines(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTAR_HOME", str(tmp_path))
    for name in ("Vetiver oil", "Lemon oil", "Geraniol", "Vanillin"):
        attar.save({name: 10, "Hexyl cinnamal": 60, "Galaxolide": 30}, name)
    plain, own = (doses(best("a fougère", attar.prepare(nose=on))) for on in (False, True))
    assert own["Galaxolide"] > plain.get("Galaxolide", 0) + 3 and "Hexyl cinnamal" in own


def test_a_note_without_room_is_named():
    result = best("rose, mint, vetiver, vanilla and cardamom", max_materials=3)
    assert len(doses(result)) == 3 and "no_room" in [remark.code for remark in result.remarks]


def test_the_subject_outweighs_its_setting_and_its_adjectives():
    muguet, mojito = doses(best("muguet, dewy and clean")), doses(best("a mojito in a rose garden"))
    assert muguet.get("Galaxolide", 0) + muguet.get("Habanolide", 0) < 15
    assert mojito["Lime oil distilled"] > mojito.get("Phenethyl alcohol", 0) / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"include": "geraniol"}, "both required and excluded"),
        ({"max_cost": 1}, "no price"),
        ({"size": "huge"}, "accord or perfume"),
        ({"only": "organic"}, "not a kind"),
        ({"strength": 120}, "at most 100"),
    ],
)
def test_impossible_requests_are_refused(options, message):
    with pytest.raises(attar.AttarError, match=message):
        attar.compose("rose without geraniol", STARTER, **options)


def test_a_pin_holds_where_nothing_else_serves():
    result = best("mint", ["l-menthol", "butyric acid"], pins={"l-menthol": 5})
    assert [(line.role, line.percent) for line in result.lines] == [
        ("carrier", 95),
        ("character", 5),
    ]


def test_a_smell_without_an_accord_that_the_shelf_lacks_is_named():
    assert attar.compose("rotten eggs", ["hedione", "linalool"]).lacking == ("rotten eggs",)


def test_a_product_lends_its_bulk_and_not_its_smell():
    profile = best("long-lasting citrus, for a candle", size="perfume").profile
    assert profile["citrus"] > 1.5 * profile["vanilla"]
