import pytest

LINES = [
    {"material": "Hedione", "amount": 45, "pinned": True},
    {"material": "Iso E Super", "amount": 45},
    {"material": "Vanillin", "amount": 10},
]


def test_adjust_keeps_the_pins_and_refuses_a_text_without_a_wish(client):
    answer = client.post("/api/adjust", json={"lines": LINES, "text": "less vanillin", "top": 1})
    (result,) = answer.json()["results"]
    assert (result["changes"][0]["name"], result["changes"][0]["after"]) == ("Vanillin", 5)
    assert result["materials"][0]["percent"] == pytest.approx(45)
    assert client.post("/api/adjust", json={"lines": LINES, "text": "zxqv"}).status_code == 422


def test_score_judges_a_formula(client):
    scores = [
        client.post("/api/score", json={"lines": LINES, "text": text}).json()["score"]
        for text in ("vanilla", "mint")
    ]
    assert scores[0] > scores[1]


def test_buy_takes_a_supplier_and_a_budget_over_a_hundred(client):
    supplier = [{"name": name, "price": 150, "size": "10 g"} for name in ("Vanillin", "Coumarin")]
    answer = client.post(
        "/api/buy", json={"briefs": ["vanilla"], "supplier": supplier, "budget": 200}
    )
    assert [bottle["name"] for bottle in answer.json()["bottles"]] == ["Vanillin"]
