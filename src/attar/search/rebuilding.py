"""Rebuilding a formula from a shelf: keeping the owned lines, and saying how near it is."""

from dataclasses import replace

import numpy as np

from attar.domain.options import SearchOptions
from attar.domain.remark import info
from attar.formula.comparison import compare_formulas
from attar.formula.formula import Formula
from attar.search.findings import Findings, find_formulas
from attar.search.palette import Palette
from attar.search.space import demands_of
from attar.support.errors import AttarError


def find_like(original: Formula, palette: Palette, options: SearchOptions) -> Findings:
    """Search for a formula's smell, with as many of its own materials as the shelf allows.

    Those with the largest share of the smell come first, and one place stays free for what is
    missing. If a product's limits cannot be met with them, the search is free.
    """
    demands = demands_of(options, palette.shelf)
    barred = palette.left_out(demands.product, demands.allow_unfamiliar)
    asked = {material.key for material in (*demands.included, *demands.pins)}
    excluded = {material.key for material in demands.excluded}
    ranked = np.argsort(-original.shares, kind="stable")
    keys = [original.materials[row].key for row in ranked if original.shares[row] > 0]
    keys = [key for key in keys if key not in asked]
    rows = [palette.row_of[key] for key in keys if key in palette.row_of and key not in excluded]
    owned = [palette.materials[row].bottles[0].name for row in rows if row not in barred]
    room = max(options.max_materials - len(asked) - (len(owned) < len(keys)), 0)
    kept = replace(options, include=(*options.include, *owned[:room]))
    try:
        findings = find_formulas(original.profile, palette, kept)
    except AttarError:
        findings, room = find_formulas(original.profile, palette, options), 0
    if not (dropped := owned[room:]):
        return findings
    message = (
        f"Only {room} of the formula's {len(owned)} materials that you own were kept for certain. "
        "`attar compose --like` keeps them all."
    )
    remark = info("lines_not_kept", message, materials=", ".join(dropped))
    return replace(findings, remarks=(*findings.remarks, remark))


def with_distances(findings: Findings, original: Formula) -> Findings:
    """The findings, with each result's predicted distance from the formula that it rebuilds."""
    compared = [compare_formulas(original, result.formula) for result in findings.results]
    listed = "; ".join(
        f"result {rank}, {each.distance:.2f} ({each.verdict})"
        for rank, each in enumerate(compared, 1)
    )
    remark = info("distance_from_original", f"Predicted distance from the original: {listed}.")
    distances = tuple(each.distance for each in compared)
    return replace(findings, distances=distances, remarks=(*findings.remarks, remark))
