"""Plays games for efficiency, trying choices at random by their scores, and notes what followed.

No game is lost: when a guess is due, the safest cell that is no mine is opened. What the notes say
of the true mines serves only to judge a choice afterwards, and never to make it.
"""

from typing import NamedTuple

import numpy as np

from sweepctl.analysis.kernels import HIDDEN, MINE, SAFE, WALL, Floats, Grid, around, inner, kernel
from sweepctl_plugins.tiers.efficiency.choices import FEATURES, list_choices
from sweepctl_plugins.tiers.efficiency.outlook import (
    FLAGGED,
    OPENED,
    OUTSIDE,
    TO_FLAG,
    TO_OPEN,
    UNDECIDED,
)
from sweepctl_plugins.tiers.fit.selfplay import deal, pick_level
from sweepctl_plugins.tiers.network import Network, output, scratch_for
from sweepctl_plugins.tiers.situation import examine

_PREMIUMS = 8  # from -3 up
HINDSIGHT = 3 * _PREMIUMS + 6
_NUMBER, _LONE, _BLANK = range(3)  # what a safe cell truly is


class Turn(NamedTuple):
    """The `rows` of features of the choices, the one `chosen`, and its `clicks`."""

    rows: Floats
    chosen: int
    clicks: int
    hindsight: Floats


def play(rng: np.random.Generator, network: Network) -> list[Turn]:
    """One game, after its first click. A turn with no rows was a guess."""
    now, mines = deal(rng, *pick_level(rng))
    grid, stride, turns = now.grid, now.stride, list[Turn]()
    truth = _truth(grid, stride, mines)
    kinds = np.select([grid == WALL, np.isin(grid, (HIDDEN, SAFE, MINE))], [OUTSIDE, UNDECIDED])
    kinds = kinds.astype(np.int8)
    _open(grid, stride, mines, truth, kinds, int(np.flatnonzero(kinds == OPENED)[0]))
    while True:
        hindsight = np.zeros(HINDSIGHT)
        rows, chosen, clicks = _turn(
            grid, stride, now.total, mines, truth, kinds, network.packed, rng.random(), hindsight
        )
        if not clicks:
            return turns
        turns.append(Turn(rows, chosen, clicks, hindsight))


@kernel
def _truth(grid: Grid, stride: int, mines: Grid) -> Grid:
    truth = np.zeros(len(grid), np.int8)
    for kind in (_BLANK, _LONE):
        for cell in range(len(grid)):
            if grid[cell] != WALL and not mines[cell] and not truth[cell]:
                truth[cell] = kind
                for step in around(stride):
                    if mines[cell + step] if kind == _BLANK else truth[cell + step] == _BLANK:
                        truth[cell] = _NUMBER
    return truth


@kernel
def _open(grid: Grid, stride: int, mines: Grid, truth: Grid, kinds: Grid, first: int) -> None:
    queue, waiting = np.empty(len(grid), np.int64), 1
    queue[0], kinds[first] = first, OPENED
    while waiting:
        waiting -= 1
        cell, grid[queue[waiting]] = queue[waiting], 0
        for step in around(stride):
            grid[cell] += mines[cell + step] and grid[cell + step] == HIDDEN
            if truth[cell] == _BLANK and TO_OPEN <= kinds[cell + step] <= UNDECIDED:
                queue[waiting], kinds[cell + step] = cell + step, OPENED
                waiting += 1


@inner
def _look_back(stride: int, mines: Grid, truth: Grid, kinds: Grid, row: Floats) -> None:
    """How many chords there truly are of each premium, and how much is left to do."""
    seen, queue = np.zeros(len(kinds), np.int8), np.empty(len(kinds), np.int64)
    for cell in range(len(kinds)):
        if mines[cell] or kinds[cell] == OUTSIDE:
            row[-1] += mines[cell] and kinds[cell] != FLAGGED
            continue
        is_covered, lone, blank, flags = kinds[cell] != OPENED, 0, 0, 0
        for step in around(stride):
            other = cell + step
            lone += kinds[other] != OPENED and truth[other] == _LONE
            blank |= kinds[other] != OPENED and truth[other] == _BLANK
            flags += mines[other] and kinds[other] != FLAGGED
        if lone + blank and truth[cell] != _BLANK:
            premium = lone + blank - flags - 1 - (is_covered and truth[cell] == _NUMBER)
            row[kinds[cell] * _PREMIUMS + min(max(premium + 3, 0), _PREMIUMS - 1)] += 1
        row[-2] += is_covered
        row[-3] += is_covered and truth[cell] == _LONE
        row[-4] += kinds[cell] == TO_OPEN and truth[cell] == _LONE
        if is_covered and truth[cell] == _BLANK and not seen[cell]:
            row[-5] += 1  # an opening
            queue[0], seen[cell], waiting = cell, 1, 1
            while waiting:
                waiting -= 1
                blank_cell = queue[waiting]
                for step in around(stride):
                    if truth[blank_cell + step] == _BLANK and not seen[blank_cell + step]:
                        queue[waiting], seen[blank_cell + step] = blank_cell + step, 1
                        waiting += 1
    row[-6] = 1


@kernel
def _turn(
    grid: Grid,
    stride: int,
    total: int,
    mines: Grid,
    truth: Grid,
    kinds: Grid,
    network: Floats,
    draw: float,
    hindsight: Floats,
) -> tuple[Floats, int, int]:
    """Make one choice. Returns the features of all, which it was, and its clicks, or 0 if won."""
    chances, _, _ = examine(grid, stride, total, 0, WALL)
    safest = 0
    for cell in range(len(grid)):
        if kinds[cell] == UNDECIDED and grid[cell] != HIDDEN:
            kinds[cell] = TO_FLAG if grid[cell] == MINE else TO_OPEN
        is_safer = not safest or chances[cell] < chances[safest]
        if kinds[cell] == UNDECIDED and not mines[cell] and is_safer:
            safest = cell
    _look_back(stride, mines, truth, kinds, hindsight)
    centres, rows = list_choices(kinds, stride, chances)
    if not len(centres):
        if safest:
            _open(grid, stride, mines, truth, kinds, safest)
        return rows, 0, int(safest > 0)
    scores, scratch = np.empty(len(centres)), scratch_for(network)
    for index in range(len(centres)):
        scores[index] = output(rows[index * FEATURES :], network, scratch)
    odds = np.cumsum(np.exp(scores - scores.max()))
    chosen, clicks = int(np.searchsorted(odds, draw * odds[-1])), 1
    centre = centres[chosen]
    if kinds[centre] == TO_OPEN:
        _open(grid, stride, mines, truth, kinds, centre)
        return rows, chosen, clicks
    for step in around(stride):
        if kinds[centre + step] == TO_FLAG:
            kinds[centre + step], clicks = FLAGGED, clicks + 1
        elif kinds[centre + step] == TO_OPEN:
            _open(grid, stride, mines, truth, kinds, centre + step)
    return rows, chosen, clicks
