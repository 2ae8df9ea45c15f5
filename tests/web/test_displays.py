"""The routes for olfactory displays."""

import json

import attar

SHELF = [{"name": name} for name in ("citral", "vanillin", "guaiacol", "geraniol")]


def test_a_planned_rack_can_be_searched_and_driven(client):
    asked = {"scenes": ["lemon", "smoke"], "channels": 2, "shelf": SHELF}
    rack = client.post("/api/rack", json=asked).json()["rows"]
    assert client.post("/api/rack/file", json=asked).text.startswith("channel,name,dilution")
    frame = client.post("/api/levels", json={"text": "lemon", "shelf": rack, "loudness": 1}).json()
    assert frame == attar.levels("lemon", rack, loudness=1).to_dict()
    found = client.post("/api/find", json={"text": "lemon", "shelf": rack, "loudness": 1}).json()
    assert found["results"][0]["levels"] == frame["levels"]
    for body in ({"briefs": ["smoke", "off"]}, {"script": "0 smoke"}):
        lines = client.post("/api/drive", json={**body, "shelf": rack}).text.splitlines()
        assert [json.loads(line)["silent"] for line in lines] == [False, True]


def test_a_faulty_drive_is_refused_before_any_line(client):
    rack = [{"name": "citral", "channel": 1}]
    for body in ({"shelf": rack}, {"shelf": rack, "script": "x"}, {"shelf": SHELF, "briefs": []}):
        assert client.post("/api/drive", json=body).status_code == 422


def test_the_papers_switch_and_its_candidates(client):
    found = client.post("/api/find", json={"text": "smoke", "shelf": SHELF, "olblend": True}).json()
    assert found == attar.find("smoke", SHELF, olblend=True).to_dict()
    assert len(client.post("/api/candidates", json={"shelf": SHELF}).text.splitlines()) == 1 + 10
