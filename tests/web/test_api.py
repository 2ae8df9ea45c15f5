import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from pydantic import TypeAdapter

import attar
from attar.cli.main import main
from attar.limits import CATEGORIES
from attar.shelf.read import shelf_from_records
from attar.web import composing, molecules, shelves, shelving

LINES = [
    {"material": "linalool", "amount": 8},
    {"material": "vanillin", "amount": 2, "dilution": 10},
]


@pytest.fixture
def uploaded(client, inventory):
    return client.post("/api/inventory/upload?name=a.csv", content=inventory.read_bytes()).json()


@pytest.mark.parametrize(
    ("body", "arguments"),
    [
        ({"text": "vanilla and smoke", "top": 5}, ["vanilla and smoke", "--top", "5"]),
        (
            {"text": "rose", "absent": ["sweet"], "pins": {"vanillin": 2}, "batch": 10, "top": 2},
            ["rose", "--absent", "sweet", "--pin", "vanillin=2", "--batch", "10g", "--top", "2"],
        ),
        (
            {"lead": ["clove"], "use": "4", "strength": 20, "max_materials": 2},
            ["--lead", "clove", "--use", "4", "--strength", "20", "--max-materials", "2"],
        ),
    ],
)
def test_find_answers_as_the_command_does(ask, capsys, body, arguments):
    with pytest.raises(SystemExit):
        main(["find", *arguments, "--json"])
    assert ask("find", **body) == json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("text", ["", "the quarterly report", "no rose", "rose " * 1001])
def test_a_refused_text_gets_the_librarys_message(client, text):
    with pytest.raises(attar.AttarError) as refusal:
        attar.find(text)
    response = client.post("/api/find", json={"text": text, "top": 5})
    assert (response.status_code, response.json()) == (422, {"detail": str(refusal.value)})


def test_an_uploaded_shelf_gives_the_results_of_its_file(ask, uploaded, inventory):
    found = ask("find", text="smoky vanilla and musk", shelf=uploaded["shelf"], batch=10)
    assert found == attar.find("smoky vanilla and musk", inventory, batch=10).to_dict()
    assert found["unused_rows"] == 3
    assert [one["name"] for one in found["left_out"]] == ["Musk ambrette"]


def test_a_result_opened_as_a_formula_keeps_its_profile(ask, uploaded):
    shelf = uploaded["shelf"]
    for result in ask("find", text="smoky vanilla, amber and bergamot", shelf=shelf)["results"]:
        lines = [
            {"material": one["name"], "amount": one["percent"], "dilution": one["dilution"]}
            for one in result["materials"]
        ]
        blend = ask("blend", lines=lines, shelf=shelf)
        assert blend["profile"] == pytest.approx(result["profile"], abs=2e-4)


def test_every_json_answer_is_what_openapi_says(client, ask, uploaded):
    shelf = uploaded["shelf"]
    answers = {
        "find": ask("find", text="musk", shelf=shelf, batch=10),
        "compose": ask("compose", text="musk", shelf=shelf, batch=10, size="accord"),
        "parse": ask("parse", text="rose, no mint, qzx"),
        "blend": ask("blend", lines=LINES),
        "edit": ask("edit", lines=LINES, edit="add", material="hedione"),
        "sheet": ask("sheet", lines=LINES),
        "vocabulary": client.get("/api/vocabulary").json(),
        "inventory/upload": uploaded,
        "inventory": ask("inventory", shelf=shelf),
        "materials": ask("materials", shelf=shelf),
        "predict": ask("predict", molecules=["CCO", "rose oil", "C("]),
        "similar": ask("similar", material="vanillin", shelf=shelf),
        "compare": ask("compare", first=LINES, second=LINES[:1]),
        "map": ask("map", material="CCCCCC=O", shelf=shelf),
    }
    routes = [route for part in (composing, molecules, shelving) for route in part.router.routes]
    shapes = {route.path[1:]: route.response_model for route in routes if route.response_model}
    assert shapes.keys() == answers.keys()
    for route, answer in answers.items():
        adapter = TypeAdapter(shapes[route])
        assert adapter.dump_python(adapter.validate_python(answer), exclude_unset=True) == answer
    described = client.get("/openapi.json").json()["components"]["schemas"]
    assert "smell" in described["Line"]["properties"]["share"]["description"]


def test_the_inventory_answers_as_the_command_does(capsys, uploaded, inventory):
    with pytest.raises(SystemExit):
        main(["inventory", str(inventory), "--json"])
    printed, missing = json.loads(capsys.readouterr().out), uploaded["missing_families"]
    assert printed["missing_families"] == list(missing)
    assert "Calone" in missing["marine"]
    assert printed | {"shelf": uploaded["shelf"], "missing_families": missing} == uploaded


def test_an_edit_holds_the_pins_and_names_a_missing_field(client, ask):
    lines = [*LINES, {"material": "hedione", "amount": 10, "pinned": True}]
    edited = ask("edit", lines=lines, edit="set", line=0, percent=25)
    assert [(line["amount"], line["pinned"]) for line in edited] == [
        (5, False),
        (5, False),
        (10, True),
    ]
    response = client.post("/api/edit", json={"lines": lines, "edit": "swap", "line": 0})
    assert (response.status_code, response.json()["detail"][:9]) == (422, "material:")


def test_the_vocabulary_has_each_descriptor_once_and_every_category(client):
    vocabulary = client.get("/api/vocabulary").json()
    notes = [note for family in vocabulary["families"].values() for note in family]
    assert tuple(sorted(notes)) == attar.DESCRIPTORS
    assert tuple(vocabulary["categories"]) == CATEGORIES
    styles = client.get("/static/styles/base.css").text
    assert all(f"--{family}:" in styles for family in vocabulary["families"])


def test_the_sheet_downloads_in_grams(client):
    response = client.post("/api/sheet/file", json={"lines": LINES, "batch": 50})
    rows = list(csv.DictReader(io.StringIO(response.text)))
    assert [(row["bottle"], float(row["grams"])) for row in rows] == [
        ("linalool", 40),
        ("vanillin", 10),
    ]
    body = {"lines": LINES, "format": "html", "title": "<b>x</b>"}
    response = client.post("/api/sheet/file", json=body)
    assert "&lt;b&gt;x" in response.text
    assert response.headers["content-disposition"].startswith("attachment")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
def test_the_cleaned_file_reads_back_as_the_same_shelf(client, uploaded, suffix):
    body = {"shelf": uploaded["shelf"], "format": suffix}
    cleaned = client.post("/api/inventory/file", json=body).content
    again = client.post(f"/api/inventory/upload?name=a.{suffix}", content=cleaned).json()
    before, after = (
        [(row["name"], row["status"], row["smiles"], row["dilution"]) for row in one["rows"]]
        for one in (uploaded, again)
    )
    assert after == before


def test_a_perfumers_whole_list_survives_the_trip_through_rows(client, ask, public_data):
    data = (public_data / "inventories" / "perfumer.csv").read_bytes()
    read = client.post("/api/inventory/upload?name=perfumer.csv", content=data).json()
    again = ask("inventory", shelf=read["shelf"])
    before, after = (
        [(row["name"], row["status"], row["smiles"], row["dilution"]) for row in one["rows"]]
        for one in (read, again)
    )
    assert after == before


def test_a_shelf_with_nothing_to_smell_is_refused_in_words(client):
    shelf = [{"name": "DPG"}, {"name": "House base 7"}]
    for route, body in {"find": {"text": "rose"}, "map": {}}.items():
        response = client.post(f"/api/{route}", json={**body, "shelf": shelf})
        assert response.status_code == 422
        assert "no material" in response.json()["detail"]


def test_twenty_clients_at_once_each_get_their_own_answer(ask):
    notes = ["rose", "smoky", "lemon", "mint", "vanilla"]
    # Shelves differ in little: one name, one note, or only a strength.
    jobs = [
        (
            f"{notes[at % 5]} and woody",
            [
                {"name": f"House base {at // 2}", "notes": notes[at % 5], "dilution": 100},
                {"name": "Iso E Super", "notes": "", "dilution": 100 - at},
                {"name": "C" * (at + 4) + "O", "notes": "", "dilution": 100},
            ],
        )
        for at in range(20)
    ]
    together = Barrier(len(jobs))

    def search(job):
        together.wait()
        return [ask("find", text=job[0], shelf=job[1], top=3) for _ in range(2)]

    with ThreadPoolExecutor(len(jobs)) as pool:
        found = list(pool.map(search, jobs))
    for (text, shelf), both in zip(jobs, found, strict=True):
        assert both == [attar.find(text, shelf_from_records(shelf), top=3).to_dict()] * 2
        names = {line["name"] for result in both[0]["results"] for line in result["materials"]}
        assert names <= {row["name"] for row in shelf}
    assert "House base" not in json.dumps(ask("find", text="rose and woody"))


def test_only_a_few_shelves_are_kept():
    first = shelves.prepared([{"name": "linalool"}])
    assert shelves.prepared([{"name": "linalool"}]) is first
    for at in range(shelves.MAX_KEPT):
        assert shelves.prepared([{"name": "linalool", "drawer": at}]) is not first
    assert shelves.prepared([{"name": "linalool"}]) is not first


def test_compare_gives_the_librarys_distance(client):
    other = [{"material": "eugenol", "amount": 1}]
    answer = client.post("/api/compare", json={"first": LINES, "second": other}).json()
    assert answer == attar.compare(LINES, other).to_dict()
    assert answer["distance"] > 0.3
