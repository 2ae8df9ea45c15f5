"""`find` on a rack: its list of formulas, each with channels and levels."""

from dataclasses import replace
from functools import partial

import numpy as np

from attar.devices.levels import (
    RackSearch,
    all_levels,
    coverage_of,
    for_display,
    loudness_of,
    openings_for,
    silence_remark,
)
from attar.devices.rack import NotARackError, Rack, rack_of
from attar.domain.brief import Brief
from attar.domain.profile import Profile
from attar.domain.remark import warning
from attar.domain.valves import FindOptions, Valves
from attar.formula.analysis import Analysis
from attar.search.findings import Findings, find_formulas
from attar.search.palette import Palette
from attar.search.paper import find_as_in_the_paper


def _with_levels(findings: Findings, rack: Rack, valves: Valves) -> Findings:
    """Findings whose results, and their lines, have channels and levels."""

    def levelled(analysis: Analysis) -> Analysis:
        formula, remarks = analysis.formula, analysis.input_remarks
        rows = np.array([rack.palette.row_of[material.key] for material in formula.materials])
        openings = openings_for(rack, rows, formula.shares, valves.loudness, valves.min_duty)
        coverage = coverage_of(findings.brief, formula.profiles.alone)
        if coverage < valves.silence_below:
            openings = [opening._replace(level=0.0) for opening in openings]
            remarks += (silence_remark(coverage, valves),)
        opening_of = dict(zip((one.key for one in formula.materials), openings, strict=True))
        lines = tuple(
            replace(line, channel=int(label) if label.isdecimal() else label, level=level)
            for line in formula.lines
            for (label, *_), level in [opening_of[line.material.key]]
        )
        return replace(
            analysis,
            formula=replace(formula, lines=lines),
            input_remarks=remarks,
            levels=all_levels(rack, openings),
            coverage=coverage,
        )

    results = tuple(map(levelled, findings.results))
    return replace(findings, results=results, remarks=(*findings.remarks, *rack.remarks))


def find_on_rack(wanted: Brief | Profile, palette: Palette, options: FindOptions) -> Findings:
    """`find`'s results, each within what the valves can do and with its levels."""
    search = find_as_in_the_paper if options.olblend else find_formulas
    try:
        rack = rack_of(palette)
    except NotARackError as error:  # a perfumer's column may name a sales channel
        findings = search(wanted, palette, options)
        remark = warning("not_a_rack", f"{error} So the results have no levels.")
        return replace(findings, remarks=(*findings.remarks, remark))
    most = min(options.max_materials, options.max_open)
    options = replace(options, max_materials=most, loudness=loudness_of(wanted, options))
    if options.olblend:
        return _with_levels(search(wanted, rack.palette, options), rack, options)
    plain = for_display(wanted) if isinstance(wanted, Brief) else wanted
    findings = find_formulas(plain, rack.palette, options, partial(RackSearch, rack, options))
    findings = replace(findings, brief=wanted) if isinstance(wanted, Brief) else findings
    return _with_levels(findings, rack, options)
