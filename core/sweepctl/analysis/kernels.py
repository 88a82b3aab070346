"""The compiled analysis, for tiers that are compiled too. docs/solver.md shows how to use it.

Importing this loads numba, and compiles if this is the first run. Most tiers need only
`sweepctl.analysis`.
"""

from sweepctl.analysis.compiling import Floats, Grid, Ints, Table, inner, kernel
from sweepctl.analysis.counting import IMPOSSIBLE, NO_TOTAL, count
from sweepctl.analysis.grid import (
    HIDDEN,
    MINE,
    SAFE,
    SPENT,
    STEP_COLUMNS,
    WALL,
    around,
    count_around,
    decide,
    settle,
)
from sweepctl.analysis.proofs import clashing_clues
from sweepctl.analysis.survey import Survey, survey

__all__ = [
    "HIDDEN",
    "IMPOSSIBLE",
    "MINE",
    "NO_TOTAL",
    "SAFE",
    "SPENT",
    "STEP_COLUMNS",
    "WALL",
    "Floats",
    "Grid",
    "Ints",
    "Survey",
    "Table",
    "around",
    "clashing_clues",
    "count",
    "count_around",
    "decide",
    "inner",
    "kernel",
    "settle",
    "survey",
]
