"""Every request here goes to the tests' own server; only its headers name other hosts."""

import json

import pytest

from attar.web.guard import MAX_BODY_BYTES
from attar.web.requests import MAX_COLUMNS, MAX_ROWS

JSON = {"content-type": "application/json"}
ROSE = {"text": "rose"}


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("host", "example.test"),
        ("host", "example.test:{port}"),
        ("host", "127.0.0.1.example.test:{port}"),
        ("host", "127.0.0.1:1"),
        ("origin", "null"),
        ("origin", "http://example.test"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "http://127.0.0.1"),
        ("origin", "https://127.0.0.1:{port}"),
        ("origin", "http://127.0.0.1:{port}.example.test"),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, header, value):
    headers = {header: value.format(port=client.base_url.port)}
    assert client.post("/api/parse", json=ROSE, headers=headers).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_the_pages_own_origin_is_answered(client, name):
    host = f"{name}:{client.base_url.port}"
    headers = {"host": host, "origin": f"http://{host}"}
    assert client.post("/api/parse", json=ROSE, headers=headers).status_code == 200


def test_another_site_may_link_to_the_page_but_not_embed_the_api(client):
    headers = {"sec-fetch-site": "cross-site"}
    assert client.get("/", headers=headers).status_code == 200
    assert client.get("/api/structure?smiles=CCO", headers=headers).status_code == 403


def test_the_policy_allows_nothing_inline_or_foreign(client):
    policy = client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert {word for part in policy.split(";") for word in part.split()[1:]} == {
        "'none'",
        "'self'",
        "'script'",
    }


@pytest.mark.parametrize("route", ["find", "inventory/upload"])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(client, route, chunked):
    chunks = [b" " * 100_000] * (MAX_BODY_BYTES // 100_000 + 1)
    content = iter(chunks) if chunked else b"".join(chunks)
    response = client.post(f"/api/{route}", content=content, headers=JSON)
    assert response.status_code == 413
    assert "8 MB" in response.json()["detail"]


MALFORMED = {
    "empty": b"",
    "cut short": b'{"text": "rose"',
    "not an object": b'["rose"]',
    "not UTF-8": b'{"text": "ros\xe9"}',
    "NaN": b'{"text": "rose", "batch": NaN}',
    "NaN in a cell": b'{"text": "rose", "shelf": [{"name": "linalool", "dilution": NaN}]}',
    "overflow in a cell": b'{"text": "rose", "shelf": [{"name": "linalool", "price": 1e999}]}',
    "overflow": b'{"text": "rose", "batch": 1e999}',
    "underflow": b'{"text": "rose", "batch": 1e-320}',
    "huge integer": b'{"text": "rose", "top": 1' + b"0" * 400 + b"}",
    "huge weight": b'{"text": "rose", "batch": 1' + b"0" * 400 + b"}",
    "endless integer": b'{"text": "rose", "top": 1' + b"0" * 50_000 + b"}",
    "deep": b'{"text": ' + b"[" * 100_000 + b"]" * 100_000 + b"}",
    "surrogate": b'{"text": "rose \\ud800"}',
    "surrogate key": b'{"text": "rose", "\\udfff": 1}',
    "no results": b'{"text": "rose", "top": 0}',
    "wrong type": b'{"text": "rose", "top": true}',
    "nested cell": b'{"text": "rose", "shelf": [{"name": ["linalool"]}]}',
    "empty shelf": b'{"text": "rose", "shelf": []}',
    "empty row": b'{"text": "rose", "shelf": [{}]}',
    "unknown note": b'{"lead": ["rosy-ish"]}',
    "long shelf": json.dumps({**ROSE, "shelf": [{"name": "x"}] * (MAX_ROWS + 1)}).encode(),
    "wide shelf": json.dumps(
        {**ROSE, "shelf": [{"name": "linalool", str(at): 1} for at in range(MAX_COLUMNS)]}
    ).encode(),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_body_is_refused_in_one_short_message(client, case):
    response = client.post("/api/find", content=MALFORMED[case], headers=JSON)
    assert response.status_code in (400, 422)
    assert 10 < len(response.json()["detail"]) < 300


def test_a_body_that_is_not_sent_as_json_is_told_so(client):
    response = client.post("/api/find", data=ROSE)
    assert response.status_code == 415
    assert "application/json" in response.json()["detail"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"PK\x03\x04 no workbook", "damaged"),
        (b"name\n" + b"linalool\n" * (MAX_ROWS + 1), "5,000 rows"),
        (
            b"name" + b"".join(b",c%d" % at for at in range(200)) + b"\nrose" + b",x" * 200,
            "columns",
        ),
    ],
    ids=["empty", "damaged", "long", "wide"],
)
def test_a_bad_file_is_refused_with_its_reason(client, data, reason):
    response = client.post("/api/inventory/upload?name=a.csv", content=data)
    assert response.status_code == 422
    assert reason in response.json()["detail"]


@pytest.mark.parametrize(
    "query",
    [
        "structure?smiles=C1CC(",
        "structure?smiles=CCO&width=99999",
        "structure?smiles=%ED%A0%80",
        "atoms?smiles=CCO&descriptor=nothing",
        "atoms?smiles=rose+oil&descriptor=rose",
    ],
)
def test_what_cannot_be_drawn_is_refused(client, query):
    assert client.get(f"/api/{query}").status_code == 422


def test_no_request_names_a_file_or_an_endpoint(client, inventory, address):
    path = str(inventory)
    for route, body in [
        ("find", {**ROSE, "shelf": path}),
        ("find", {**ROSE, "inventory": path}),
        ("find", {**ROSE, "ifra_sheet": path}),
        ("find", {**ROSE, "lexicon": [path]}),
        ("find", {**ROSE, "llm_url": address}),
        ("parse", {**ROSE, "endpoint": address}),
        ("blend", {"lines": path}),
        ("similar", {"material": "vanillin", "shelf": path}),
        ("predict", {"molecules": ["CCO"], "model": path}),
        ("inventory/file", {"shelf": [{"name": "linalool"}], "format": path}),
    ]:
        assert client.post(f"/api/{route}", json=body).status_code == 422, body
    response = client.post("/api/inventory/upload", params={"name": path}, content=b"linalool")
    assert response.status_code == 422


def test_a_configured_language_model_is_never_asked(ask, monkeypatch, address):
    monkeypatch.setenv("ATTAR_LLM_URL", address)
    monkeypatch.setenv("ATTAR_LLM_MODEL", "any")
    monkeypatch.setattr("attar.language.llm.parse_with_model", None)
    assert ask("find", text="rose", top=1)["brief"]["lead"] == ["rose"]
