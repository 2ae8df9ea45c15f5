import numpy as np
import pytest

import attar
from attar.dose import deferred, model
from attar.shelf.starter import starter_shelf


@pytest.fixture
def asked(monkeypatch):
    """Every shelf counts as very long; the list gets the size of each lookup of doses."""
    sizes = []
    monkeypatch.setattr(deferred, "_LONG_SHELF", 20)
    monkeypatch.setattr(
        deferred, "doses", lambda some: sizes.append(len(some)) or model.doses(some)
    )
    return sizes


def test_deferred_doses_are_the_same_doses(asked):
    materials = starter_shelf().materials
    some = deferred.deferred_doses(materials).take(range(10, 90)).take(range(0, 80, 2))
    assert len(some) == 40 and not asked
    expected = model.doses(materials[10:90:2])
    assert some.sources == expected.sources
    np.testing.assert_array_equal(some.half_life, expected.half_life)
    np.testing.assert_array_equal(some.take([3, 1]).usual, expected.usual[[3, 1]])
    assert asked == [len(materials)]


@pytest.mark.parametrize("options", [{}, {"use": "4", "strength": 20}, {"pins": {"vanillin": 2}}])
def test_a_long_shelf_gives_the_same_results(request, options):
    expected = attar.find("rose and clove", **options).to_dict()
    asked = request.getfixturevalue("asked")
    assert attar.find("rose and clove", **options).to_dict() == expected
    assert asked and (options or max(asked) <= 20)
