import numpy as np
import pytest

import attar
from attar.smell import map as maps


@pytest.fixture(scope="module")
def profiles():
    return attar.prepare().profiles.alone


def ranks(points):
    """For each point, the others from nearest to farthest."""
    return np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1:]


@pytest.mark.parametrize("laid_out", [maps.MAX_LAID_OUT, 60])
def test_the_likest_material_is_nearby(profiles, monkeypatch, laid_out):
    monkeypatch.setattr(maps, "MAX_LAID_OUT", laid_out)
    points = maps.odour_map(profiles).points * [2, 1]
    likest = ranks(np.sqrt(profiles))[:, :1]
    assert (ranks(points)[:, :8] == likest).any(axis=1).mean() > 0.75


def test_the_map_is_the_same_every_time(profiles):
    assert np.array_equal(maps.odour_map(profiles).points, maps.odour_map(profiles.copy()).points)


def test_a_member_is_placed_on_itself_and_a_stranger_by_its_like(profiles):
    drawn = maps.odour_map(profiles)
    assert drawn.place(profiles[7]) == pytest.approx(drawn.points[7], abs=1e-6)
    stranger = attar.predict("ethyl pentanoate")[0].profile.array
    nearest = np.linalg.norm(drawn.points - drawn.place(stranger), axis=1).argmin()
    assert attar.Profile(profiles[nearest])["fruity"] > 0.5
    assert {"apple", "musk"} <= drawn.regions().keys()


@pytest.mark.parametrize("rows", [[0], [0, 1], [0, 1, 2, 3, 4], [3] * 9, [0, 1] * 20])
def test_tiny_and_repetitive_shelves_get_distinct_points(profiles, rows):
    drawn = maps.odour_map(profiles[rows])
    assert len(np.unique(drawn.points, axis=0)) == len(rows)
    assert 0 <= drawn.points.min() <= drawn.points.max() <= 1
    assert np.isfinite(drawn.place(profiles[50])).all()
