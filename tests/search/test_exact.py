"""The searches against scoring everything, on seeded random shelves."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attar.domain.brief import Brief
from attar.domain.descriptors import DESCRIPTORS, INDEX
from attar.dose.curves import Doses
from attar.search.constraints import Constraints
from attar.search.moves import BACKGROUND_SHARE
from attar.search.pairs import best_pairs
from attar.search.ratios import search
from attar.search.score import Weights, for_brief, off_note_weights
from attar.shelf.starter import starter_shelf
from attar.smell.associations import shipped_associations
from attar.smell.model import SmellModel
from attar.smell.profiles import Profiles, profiles
from attar.support.numeric import logit, sigmoid

SEEDS = st.integers(0, 10**6)


def random_brief(generator):
    names = generator.choice(DESCRIPTORS, 9, replace=False).tolist()
    lead, ambient, absent = generator.integers((1, 0, 0), 4)
    return Brief(tuple(names[:lead]), tuple(names[3:][:ambient]), tuple(names[6:][:absent]))


def random_objective(generator, size, corrected):
    alone = sigmoid(generator.normal(-4, 2.5, (size, len(DESCRIPTORS)))).astype(np.float32)
    paired = (
        sigmoid(logit(alone) + generator.uniform(-1.5, 1.5, alone.shape)) if corrected else alone
    )
    known = Profiles(alone, paired, np.zeros(size, bool))
    return for_brief(random_brief(generator), known, shipped_associations().correlation)


def random_constraints(generator, size, **more):
    usual, ones = 10 ** generator.uniform(-1, 1, size), np.ones(size)
    return Constraints(Doses(ones, usual, 0.45 * ones, ones, ("",) * size), ones, **more)


@given(SEEDS, st.integers(1, 250), st.booleans(), st.sampled_from(["free", "limits", "fixed"]))
def test_pruned_pairs_are_those_of_scoring_everything(seed, size, corrected, kind):
    generator = np.random.default_rng(seed)
    objective = random_objective(generator, size, corrected)
    loads = generator.uniform(0, 8, (size, 2)) * (generator.random((size, 2)) < 0.4)
    more = {
        "free": {},
        "limits": {"loads": loads},
        "fixed": {"fixed": (size // 2,), "loads": loads},
    }
    constraints = random_constraints(generator, size, **more[kind])
    every = np.column_stack(np.triu_indices(size))
    shares = np.where(every[:, :1] == every[:, 1:], (1.0, 0.0), 0.5)
    scores = objective.score(objective.blend(shares, every))
    if kind != "free":
        active = constraints.doses.masses(every, shares)
        scores[np.einsum("pm,pms->ps", active, loads[every]).max(axis=1) > 1] = -np.inf
    if kind == "fixed":
        scores[(every != size // 2).all(axis=1)] = -np.inf
    best = [at for at in np.argsort(-scores)[:10] if scores[at] > -np.inf]
    found = best_pairs(objective, 10, constraints)
    assert found.members.tolist() == every[best].tolist()
    np.testing.assert_allclose(found.scores, scores[best])


def best_on_a_grid(objective, most):
    best = -np.inf
    for size in range(1, most + 1):
        grid = np.array([one for one in product(range(1, 21), repeat=size) if sum(one) == 20]) / 20
        for which in map(np.array, combinations(range(len(objective)), size)):
            behind, shares = objective.background[which], grid
            if behind.any() and not behind.all():
                fair = grid[:, behind].max(axis=1) <= BACKGROUND_SHARE * grid[:, ~behind].min(
                    axis=1
                )
                shares = grid[fair]
            best = max(best, objective.score(objective.blend(shares, which)).max())
    return best


@settings(max_examples=60)
@given(SEEDS, st.booleans())
def test_formulas_come_within_one_percent_of_a_grid_search(seed, corrected):
    generator = np.random.default_rng(seed)
    known = profiles(starter_shelf().materials, SmellModel(pair_correction=corrected))
    known = known.take(generator.choice(len(known.alone), 9, replace=False))
    objective = for_brief(random_brief(generator), known, shipped_associations().correlation)
    found = search(objective, random_constraints(generator, 9), 4, 1)[0]
    assert found.score >= 1.01 * best_on_a_grid(
        objective.take(np.flatnonzero(objective.serving)), 4
    )
    assert found.score == pytest.approx(objective.score(objective.blend(found.shares, found.which)))


@given(SEEDS, st.integers(1, 120), st.booleans())
def test_a_formula_is_never_worse_than_the_best_pair(seed, size, corrected):
    generator = np.random.default_rng(seed)
    objective = random_objective(generator, size, corrected)
    constraints = random_constraints(generator, size)
    formula, pair = (search(objective, constraints, most, 1)[0] for most in (5, 2))
    assert (
        formula.score
        >= pair.score
        >= best_pairs(objective.take(np.flatnonzero(objective.serving)), 1).scores[0] - 1e-9
    )
    assert len(set(formula.which)) == len(formula.which) <= 5


def test_the_score_is_the_papers():
    known = Profiles.plain(profiles(starter_shelf().materials[:2]).alone)
    brief = Brief(("rose", "musk"), ("mint", "hay"), ("smoky", "fishy"))
    correlation = shipped_associations().correlation
    objective = for_brief(brief, known, correlation, Weights(0.3, 2, 0.1))
    p = known.alone.mean(axis=0)
    lead, ambient, absent = (
        p[[INDEX[name] for name in role]] for role in (brief.lead, brief.ambient, brief.absent)
    )
    discount = off_note_weights(brief, correlation)
    assert discount[INDEX["rose"]] == discount[INDEX["smoky"]] == 0
    assert discount[INDEX["geranium"]] < discount[INDEX["garlic"]] == 1
    expected = {
        "lead": np.log(lead).mean(),
        "ambient": 0.3 * np.log(ambient).mean(),
        "absent": 2 * np.log(1 - absent).mean(),
        "off_notes": -0.1 * p @ discount,
    }
    terms = objective.terms(objective.blend(np.full(2, 0.5), np.arange(2)))
    assert terms == pytest.approx(expected, abs=1e-5)
