import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import attar
from attar import AttarError
from attar.buying.cover import best_bottles

OWNED = ["Hedione", "Iso E Super", "Linalool", "Galaxolide", "Vanillin 10%"]


def listed(*rows):
    return [dict(zip(("name", "price", "size", "sku"), row, strict=False)) for row in rows]


def names(answer):
    return [bottle.name for bottle in answer.bottles]


def test_the_table_gives_what_a_brief_lacks_most_first():
    answer = attar.buy("fig", OWNED, top=3)
    gains = [bottle.gain for bottle in answer.bottles]
    assert "Stemone" in names(answer)
    assert gains == sorted(gains, reverse=True)
    assert sum(gains) == pytest.approx(answer.coverage_after - answer.coverage_before, abs=1e-6)
    assert all(bottle.notes == ("fig",) and bottle.reason for bottle in answer.bottles)
    after = attar.buy("fig", [*OWNED, *names(answer)])
    assert after.coverage_before == pytest.approx(answer.coverage_after, abs=0.02)


def test_nothing_owned_prohibited_hazardous_or_refused_is_suggested():
    offer = ["Lilial", "Lyral", "Musk ambrette", "Nitrobenzene", "Vanillin", "HEDIONE", "Florol"]
    offer += ["Hydroxycitronellal", "Benzaldehyde"]
    briefs = ["muguet, no hydroxycitronellal", "musk", "bitter almond", "vanilla", "jasmine"]
    bought = set(names(attar.buy(briefs[:1], OWNED, offer))) | {"Benzaldehyde"}
    assert bought == {"Florol", "Benzaldehyde"}
    assert set(names(attar.buy(briefs, OWNED, offer, top=9))) <= {*bought, "Hydroxycitronellal"}


def test_a_second_bottle_for_the_same_job_gives_way_to_a_missing_smell():
    offer = ["Vanillin", "Ethyl vanillin", "Geraniol"]
    assert "Geraniol" in names(attar.buy(["vanilla", "rose"], None, offer, top=2))


def test_the_cheapest_pack_that_holds_enough_is_chosen():
    packs = [("Hedione", 1, "1 g", "S"), ("Hedione", 4, "10 g", "M"), ("Hedione", 9, "50 g", "L")]
    (bottle,) = attar.buy("hedione", None, listed(*packs)).bottles
    assert (bottle.grams, bottle.price, bottle.columns["sku"]) == (10, 4, "M")
    assert attar.buy("hedione", None, listed(*packs), enough_for="200g").bottles[0].grams == 50
    assert attar.buy("hedione", None, listed(*packs), budget=2).bottles[0].grams == 1
    assert attar.buy("hedione", None, listed(("Hedione", "6 / 25g"))).total_price == 6


def test_a_budget_buys_several_cheap_bottles_before_one_dear_one():
    cheap = [(name, 3, "10 g") for name in ("Phenethyl alcohol", "Citronellol", "Geraniol")]
    offer = listed(("Rose absolute", 9.5, "1 g"), *cheap)
    answer = attar.buy("rose", OWNED, offer, budget=10)
    assert (len(answer.bottles), answer.total_price) == (3, 9)
    (remark,) = attar.buy("rose", OWNED, offer, budget=1).remarks
    assert "budget" in remark.message
    with pytest.raises(AttarError, match="prices"):
        attar.buy("rose", OWNED, budget=10)


def test_without_a_brief_the_range_is_widened():
    answer = attar.buy(shelf=OWNED, supplier=["Habanolide", "Vetiver oil", "Vanillin"], top=1)
    assert names(answer) == ["Vetiver oil"]
    assert answer.goals[0].name == "vetiver"


@given(
    arrays(float, (6, 5), elements=st.floats(0, 1)),
    arrays(float, 5, elements=st.floats(0, 10)),
    st.floats(0.1, 20),
)
def test_a_list_keeps_its_budget_and_beats_any_one_bottle(gains, prices, budget):
    chosen = best_bottles(gains, prices, budget, 4, 1e-6)
    assert len(set(chosen)) == len(chosen) <= 4
    assert prices[chosen].sum() <= budget + 1e-6
    alone = np.max(gains.sum(axis=0) * (prices <= budget))
    assert gains[:, chosen].max(axis=1, initial=0).sum() >= alone - 1e-5


def test_a_spreadsheets_error_is_not_a_price_of_nothing():
    offer = listed(("Vanillin", "#DIV/0!", "10 g"), ("Ethyl vanillin", 4, "10 g"))
    assert names(attar.buy("vanilla", None, offer, budget=5)) == ["Ethyl vanillin"]
