"""Deductions from one number: it has all its mines, or it needs all its neighbours."""

from sweepctl import Decision, Position
from sweepctl.analysis.kernels import survey
from sweepctl_plugins.tiers.deductions import Deductions


def single(position: Position) -> Decision | None:
    """Every other tier starts from these deductions, so the survey has made them already."""
    found = survey(position)
    return Deductions(position, found.grid, found.steps).decision("single")
