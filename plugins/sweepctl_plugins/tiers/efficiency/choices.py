"""Lists the clicks worth making, and describes each in the numbers that a network scores.

A choice is to open one safe cell, or to chord on a number after flagging its mines. Any change
here needs new weights: run `python -m sweepctl_plugins.tiers.fit efficiency`.
"""

import math

import numpy as np

from sweepctl.analysis.kernels import Floats, Grid, Ints, around, inner, kernel
from sweepctl_plugins.tiers.efficiency.outlook import (
    BLANK,
    CLEAR,
    FLAGS,
    GAIN,
    LATER_FLAGS,
    LONE,
    OPENED,
    OUTSIDE,
    PREMIUM,
    SAFE_NEAR,
    TO_FLAG,
    TO_OPEN,
    UNDECIDED,
    UNDECIDED_NEAR,
    credit,
    outlook_of,
)

# Where each group of features starts.
_CENTRE, _RIVALS, _NEXT, _BOARD, FEATURES = 16, 23, 43, 48, 51

_HOPELESS = -3.0  # a premium that is as good as none


@inner
def _hinge(premium: float, softness: float) -> float:
    """About the premium if that is positive, and about 0 if not: what a chord may come to save."""
    return (premium + math.sqrt(premium * premium + softness)) / 2


@inner
def _describe_opened(
    kinds: Grid, stride: int, outlook: Floats, centre: int, cells: Ints, row: Floats
) -> None:
    """What the click opens, and how well other chords could open it instead."""
    no_blank, row[12], row[13] = 1.0, 9.0, 9.0
    for cell in cells:
        own = outlook[cell]
        no_blank *= 1 - own[BLANK]
        now = later = _HOPELESS
        for step in around(stride):
            other = cell + step
            if other != centre and kinds[other] <= UNDECIDED:
                if kinds[other] == OPENED and not outlook[other, UNDECIDED_NEAR]:
                    now = max(now, outlook[other, PREMIUM])
                else:
                    later = max(later, outlook[other, PREMIUM])
        row[1] += 1
        row[2] += own[LONE]
        row[3] += own[BLANK]
        row[4] = max(row[4], own[BLANK])
        row[5] += math.sqrt(own[UNDECIDED_NEAR])
        row[6] += own[CLEAR] * own[UNDECIDED_NEAR]
        row[7] += own[UNDECIDED_NEAR] > 0
        row[8] += own[LONE] * _hinge(now, 1.0)
        row[9] += own[LONE] * _hinge(later, 1.0)
        row[10] += own[LONE] * (max(now, later) < -0.5)
        row[11] += own[LONE] < 0.01
        row[12], row[13] = min(row[12], now), min(row[13], later)
    row[0] = kinds[centre] == OPENED
    row[14] = 1 - no_blank
    row[15] = row[2] + row[14] - 1 - row[0] * outlook[centre, FLAGS]


@inner
def _describe_effects(
    kinds: Grid, stride: int, chances: Floats, outlook: Floats, centre: int, row: Floats
) -> None:
    """How the click changes the chords nearby: it takes their cells, and lends them its flags."""
    rivals, following, is_chord = row[_RIVALS:], row[_NEXT:], kinds[centre] == OPENED
    for index in range(10):
        rivals[10 + index] = _HOPELESS
    following[0] = following[1] = _HOPELESS
    reach = 1 + is_chord
    for down in range(-reach, reach + 1):
        for across in range(-reach, reach + 1):
            cell = centre + down * stride + across
            if not (0 <= cell < len(kinds) and kinds[cell] <= UNDECIDED and outlook[cell, GAIN]):
                continue
            taken = lent = 0.0
            for near in range(max(down - 1, 1 - reach), min(down + 1, reach - 1) + 1):
                for beside in range(max(across - 1, 1 - reach), min(across + 1, reach - 1) + 1):
                    other = centre + near * stride + beside
                    taken += credit(outlook, other) * (kinds[other] == TO_OPEN and other != cell)
                    lent += kinds[other] == TO_FLAG
            is_opened = kinds[cell] == TO_OPEN and max(abs(down), abs(across)) < reach
            if (cell == centre and is_chord) or not (taken or lent or is_opened):
                continue
            before, own = outlook[cell, PREMIUM], outlook[cell]
            after = before - taken + lent + is_opened * (1 - own[LONE] - own[BLANK])
            after = after if own[GAIN] - taken > 0.01 else _HOPELESS
            kind = 4 if kinds[cell] == UNDECIDED else 2 * kinds[cell] + (own[UNDECIDED_NEAR] > 0)
            for index, softness in enumerate((0.3, 3.0)):
                change = _hinge(after, softness) - _hinge(before, softness)
                rivals[5 * index + kind] += change * (1 - chances[cell])
            rivals[10 + kind] = max(rivals[10 + kind], before)
            rivals[15 + kind] = max(rivals[15 + kind], after)
            following[4] += lent * (after > -1) * (1 - chances[cell])
            if is_opened:
                following[0] = max(following[0], after)
                following[1] = max(following[1], own[CLEAR] * (after + own[LATER_FLAGS] + 1) - 1)
                following[2] += _hinge(after, 1.0)
                following[3] += own[CLEAR] * _hinge(after + 2 * own[LATER_FLAGS], 1.0)


@kernel
def list_choices(kinds: Grid, stride: int, chances: Floats) -> tuple[Ints, Floats]:
    """The cell to click for each choice, and FEATURES numbers for each."""
    outlook = outlook_of(kinds, stride, chances)
    centres, found, safe, undecided = np.empty(len(kinds), np.int64), 0, 0, 0
    for cell in range(len(kinds)):
        safe += kinds[cell] == TO_OPEN
        undecided += kinds[cell] == UNDECIDED
        can_chord = outlook[cell, SAFE_NEAR] > 0 and outlook[cell, UNDECIDED_NEAR] == 0
        if kinds[cell] == TO_OPEN or (kinds[cell] == OPENED and can_chord):
            centres[found] = cell
            found += 1
    rows, cells = np.zeros(found * FEATURES), np.empty(8, np.int64)
    for index in range(found):
        centre, row = centres[index], rows[index * FEATURES :]
        cells[0], size = centre, int(kinds[centre] == TO_OPEN)
        for step in around(stride):
            row[_CENTRE] += kinds[centre + step] == OUTSIDE
            if kinds[centre] == OPENED and kinds[centre + step] == TO_OPEN:
                cells[size] = centre + step
                size += 1
        _describe_opened(kinds, stride, outlook, centre, cells[:size], row)
        for place, column in enumerate((CLEAR, FLAGS, LATER_FLAGS, SAFE_NEAR, GAIN, PREMIUM)):
            row[_CENTRE + 1 + place] = outlook[centre, column]
        _describe_effects(kinds, stride, chances, outlook, centre, row)
        row[_BOARD], row[_BOARD + 1] = math.log(safe), math.log1p(undecided)
        row[_BOARD + 2] = undecided == 0
    return centres[:found], rows
