"""The notebook opens only for the secret, and the stateless routes never read it."""

import pytest

import attar
from attar.web import bench, composing, molecules, naming, notebook, saved_shelves


def paths(prefix, *parts):
    routes = (route for part in parts for route in part.router.routes)
    return [(*route.methods, prefix + route.path) for route in routes]


@pytest.mark.parametrize("given", [None, "Bearer ", "Bearer wrong", b"Bearer \xff"])
def test_every_private_route_refuses_a_request_without_the_secret(client, book, given):
    private = paths("/api/notebook", notebook, saved_shelves)
    private += paths("/api/own", bench, composing, molecules, naming)
    headers = {"authorization": given.strip()} if given else {}
    for method, path in private:
        assert client.request(method, path, json={}, headers=headers).status_code == 401, path
    assert not book.path.exists()


def test_only_the_secret_brings_saved_formulas_shelves_and_the_nose(client, book, secret):
    def post(path, headers=None, **body):
        return client.post(f"/api/{path}", json=body, headers=headers)

    before = post("find", text="rose").json()
    attar.save({"nerol": 1}, "Xq private", notebook=book)
    book.shelves.save("Organ", attar.inventory(["nerol", "citral"]).shelf)
    book.nose.tell("geraniol", "cannot smell")
    owner = {"authorization": f"Bearer {secret}"}
    lines = [{"material": "Xq private", "amount": 1}]

    assert post("find?saved_shelf=Organ", owner, text="rose").json() == before
    assert post("own/find", owner, text="rose").json() != before
    for route in ("blend", "recipe/read"):
        assert post(route, owner, lines=lines).status_code == 422
    assert "nerol" in post("own/recipe/read", owner, lines=lines).text
    assert "Xq private" not in post("names").text
    own = post("own/names?saved_shelf=Organ", owner)
    assert own.json()["owned"] == ["citral", "nerol"]
    assert own.headers["cache-control"] == "no-store"
    assert "set-cookie" not in own.headers


@pytest.mark.parametrize(
    "damage",
    [{"smiles": "CCO"}, {"notes": ["qzx"]}, {"kind": "gas"}, {"key": "C(", "smiles": "C("}],
)
def test_a_recipe_that_attar_would_not_write_is_refused(client, damage):
    recipe = attar.read_recipe({"nerol": 1}).recipe.to_dict()
    assert client.post("/api/blend", json={"recipe": recipe}).status_code == 200
    recipe["lines"][0]["material"] |= damage
    assert client.post("/api/blend", json={"recipe": recipe}).status_code == 422
