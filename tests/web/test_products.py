import json

import pytest

from attar.cli.main import main

LINES = [{"material": "Eugenol", "amount": 1}, {"material": "Lavender oil", "amount": 1}]


def test_a_product_answers_as_the_command_does(ask, capsys, tmp_path):
    (tmp_path / "Spice.csv").write_text("material,amount\nEugenol,1\nLavender oil,1\n")
    answer = ask("product", lines=LINES, use="edp", strength=20, size="50ml", title="Spice")
    options = ["--use", "edp", "--strength", "20", "--size", "50ml", "--json"]
    with pytest.raises(SystemExit):
        main(["product", str(tmp_path / "Spice.csv"), *options])
    assert answer == json.loads(capsys.readouterr().out)
    assert answer["remedy"]["cuts"][0]["name"] == "Eugenol"


def test_the_products_are_listed_as_the_command_lists_them(client, capsys):
    with pytest.raises(SystemExit):
        main(["products", "--json"])
    assert client.get("/api/products").json() == json.loads(capsys.readouterr().out)


def test_the_report_downloads_and_a_bad_product_is_refused(client):
    report = client.post("/api/product/file", json={"lines": LINES, "use": "soap"})
    assert "Eugenol" in report.text
    assert "attachment" in report.headers["content-disposition"]
    assert client.post("/api/product", json={"lines": LINES, "use": "moon"}).status_code == 422
