import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attar.composer.bounds import Bounds, within


@given(st.integers(0, 10**6), st.integers(1, 30), st.integers(0, 8))
def test_doses_keep_every_ceiling_and_limit(seed, count, limits):
    random = np.random.default_rng(seed)
    wanted, ceilings = 10 ** random.uniform(-4, 0, (2, count))
    loads = 10 ** random.uniform(-1, 3, (limits, count)) * (random.random((limits, count)) < 0.2)
    doses = within(wanted, Bounds(ceilings, loads), np.zeros(count, bool))
    assert (doses <= ceilings + 1e-12).all() and (loads @ doses <= 1 + 1e-9).all()
    assert 0 < doses.sum() <= 1 + 1e-9


def test_a_limit_moves_only_what_it_must():
    bounds = Bounds(np.ones(3), np.array([[20.0, 0, 0]]))
    doses = within(np.array([1.0, 2, 6]), bounds, np.zeros(3, bool))
    assert doses[0] == pytest.approx(0.05, rel=0.03)
    assert (doses[2] / doses[1], doses.sum()) == pytest.approx((3, 1), rel=1e-3)


def test_fixed_doses_stay_and_use_up_a_limit():
    bounds = Bounds(np.ones(3), np.array([[10.0, 10, 0]]))
    doses = within(np.array([0.08, 0.3, 0.3]), bounds, np.array([True, False, False]))
    assert doses[:2] == pytest.approx([0.08, 0.02], rel=0.03)
