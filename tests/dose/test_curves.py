import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attar.dose.curves import MAX_INTENSITY
from attar.dose.model import JUDGING_HOURS, JUDGING_LEVEL, doses
from attar.materials.table import entries, material_of

SMELLING = [row for row in entries() if row.kind != "solvent"]
POSITION = {row.name: position for position, row in enumerate(SMELLING)}
EVERY = np.arange(len(SMELLING))


@pytest.fixture(scope="module")
def table():
    return doses([material_of(row) for row in SMELLING])


def named(*names):
    return np.array([POSITION[name] for name in names])


@st.composite
def formulas(draw):
    which = draw(st.lists(st.integers(0, len(SMELLING) - 1), min_size=1, max_size=30, unique=True))
    exponents = draw(st.lists(st.floats(-7, 3), min_size=len(which), max_size=len(which)))
    return np.array(which), 10 ** np.array(exponents)


@given(formula=formulas())
def test_masses_invert_shares(table, formula):
    which, active = formula
    shares = table.shares(which, active)
    assert shares.sum() == pytest.approx(1)
    np.testing.assert_allclose(table.masses(which, shares), active / active.sum(), rtol=1e-8)


@given(formula=formulas(), exponent=st.floats(-100, 100))
def test_unit_order_and_padding_do_not_matter(table, formula, exponent):
    which, active = formula
    padded = table.shares(np.append(which[::-1], 0), np.append(active[::-1] * 10**exponent, 0))
    assert padded[-1] == 0
    np.testing.assert_allclose(padded[-2::-1], table.shares(which, active), rtol=1e-8)


@given(formula=formulas())
def test_a_blotter_fades_and_agrees_with_the_shares(table, formula):
    which, active = formula
    course = table.over_time(which, active, [0, JUDGING_HOURS, 4, 48])
    assert (np.diff(course, axis=0) < 0).all()
    np.testing.assert_allclose(course[1], JUDGING_LEVEL * table.shares(which, active), rtol=1e-8)


def test_a_batch_equals_its_formulas_one_by_one(table):
    random = np.random.default_rng(0)
    which = random.permutation(EVERY)[:24].reshape(2, 3, 4)
    active = 10 ** random.uniform(-4, 1, which.shape)
    active[0, 1] = 0
    shares, course = table.shares(which, active), table.over_time(which, active, [0, 1])
    assert not shares[0, 1].any() and not course[0, 1].any()
    assert course.shape == (2, 3, 2, 4)
    for at in np.ndindex(2, 3):
        np.testing.assert_allclose(shares[at], table.shares(which[at], active[at]))
        np.testing.assert_allclose(course[at], table.over_time(which[at], active[at], [0, 1]))


@pytest.mark.parametrize(
    ("part", "least", "most"), [(1, 0.4999, 0.5001), (0.1, 0.2, 0.3), (1e-6, 0, 1e-4)]
)
def test_every_material_fades_with_its_dose(table, part, least, most):
    which = np.stack([EVERY, np.roll(EVERY, 7)], axis=1)
    shares = table.shares(which, table.usual[which] * [part, 1])[:, 0]
    assert least < shares.min() and shares.max() < most


@pytest.mark.parametrize(
    ("first", "second", "least", "most"),
    [
        ("Linalool", "Phenethyl alcohol", 5, 95),
        ("Citronellol", "Geraniol", 5, 95),
        ("Hedione", "Iso E Super", 5, 95),
        ("Vanillin", "Coumarin", 5, 95),
        ("d-Limonene", "Galaxolide", 5, 95),
        ("Eugenol", "Phenethyl alcohol", 5, 30),
        ("cis-3-Hexenol", "Linalool", 1, 10),
        ("Indole", "Benzyl acetate", 0.5, 10),
        ("Calone", "Hedione", 0.3, 5),
        ("beta-Damascone", "Phenethyl alcohol", 0.1, 3),
        ("2-Isobutyl-3-methoxypyrazine", "Linalool", 0.001, 0.1),
        ("Furfuryl mercaptan", "Galaxolide", 0.001, 0.1),
    ],
)
def test_familiar_pairs_balance_where_a_perfumer_expects(table, first, second, least, most):
    assert least < 100 * table.masses(named(first, second), np.array([0.5, 0.5]))[0] < most


def test_top_notes_give_way_to_the_base(table):
    which = named("d-Limonene", "Geraniol", "Galaxolide")
    opening, dry_down = table.over_time(which, table.usual[which], [0, 8])
    assert opening.argmax() == 0
    assert dry_down.argsort().tolist() == [0, 1, 2]
    assert dry_down[0] < 0.1 * dry_down[2]


def test_intensity_rises_from_nothing_and_stays_on_the_scale(table):
    fractions = np.array([0, 1e-9, 1e-6, 1e-3, 1])[:, None] + np.zeros(len(EVERY))
    found = table.intensity(np.broadcast_to(EVERY, fractions.shape), fractions)
    assert not found[0].any()
    assert (np.diff(found, axis=0) > 0).all()
    assert found.max() <= MAX_INTENSITY
    thiol, musk = found[3, named("Furfuryl mercaptan", "Galaxolide")]
    assert thiol > 2 * musk


def test_take_keeps_each_material_whole(table):
    which = named("Vanillin", "Linalool")
    some, active = table.take(which), np.array([1.0, 2.0])
    assert some.sources == tuple(table.sources[one] for one in which)
    assert some.shares(np.arange(2), active) == pytest.approx(table.shares(which, active))
