"""Deductions from one number: it has all its mines, or it needs all its neighbours."""

from sweepctl import Decision, Position
from sweepctl.analysis.kernels import survey
from sweepctl_plugins.tiers.deductions import from_steps


def single(position: Position) -> Decision | None:
    """The tier: all that one number at a time proves, which the survey has found already."""
    found = survey(position)
    return from_steps(position, found.grid, found.steps, "single")
