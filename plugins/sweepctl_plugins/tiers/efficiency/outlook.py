"""Estimates what each cell is worth to a player who counts clicks.

A cell's *credit* is the 3BV that opening it clears. The *premium* of chording on a cell is the
credit of all that it opens, less the clicks that it takes: the chord, the flags, and opening the
cell itself if that earns nothing.
"""

import numpy as np

from sweepctl.analysis.kernels import Floats, Grid, around, inner

# What a cell is. A mine that is FLAGGED costs no more clicks, and no chord works beside BLOCKED.
OPENED, TO_OPEN, UNDECIDED, TO_FLAG, FLAGGED, BLOCKED, OUTSIDE = range(7)

# Columns of an outlook. CLEAR is the chance that a cell's undecided neighbours are all safe.
CLEAR, BLANK, LONE, FLAGS, LATER_FLAGS, SAFE_NEAR, UNDECIDED_NEAR, GAIN, PREMIUM = range(9)

_BLANK_SHARE = 0.5  # an opening is one unit of 3BV, and a chord often reaches two of its blanks


@inner
def credit(outlook: Floats, cell: int) -> float:
    """The 3BV that a covered cell is expected to clear."""
    return float(outlook[cell, LONE] + _BLANK_SHARE * outlook[cell, BLANK])


@inner
def _chance_clear(kinds: Grid, stride: int, chances: Floats, outlook: Floats, cell: int) -> float:
    """Cells are taken to be independent, except where one number ties several of them together."""
    least = outlook[cell, CLEAR]
    for down in range(-2, 3):
        for across in range(-2, 3):
            number = cell + down * stride + across
            if not (0 <= number < len(kinds) and kinds[number] == OPENED):
                continue
            if not outlook[number, UNDECIDED_NEAR]:
                continue
            shared, room, independent = 0.0, 0, 1.0
            for row in range(-1, 2):
                for column in range(-1, 2):
                    other = number + row * stride + column
                    if kinds[other] == UNDECIDED and other != cell:
                        if abs(down + row) <= 1 and abs(across + column) <= 1:
                            shared += chances[other]
                            independent *= 1 - chances[other]
                        else:
                            room += 1
            need = outlook[number, LATER_FLAGS]
            if room < need - 0.5:
                return 0.0
            if need < 1.5 and kinds[cell] != UNDECIDED:
                least = min(least, outlook[cell, CLEAR] / independent * max(1 - shared, 0.0))
    return float(least)


@inner
def outlook_of(kinds: Grid, stride: int, chances: Floats) -> Floats:
    """A row for each cell of the grid."""
    outlook = np.zeros((len(kinds), PREMIUM + 1))
    touches = np.zeros(len(kinds), np.int8)  # a bit for each kind of neighbour
    for cell in range(len(kinds)):
        if kinds[cell] <= UNDECIDED:
            clear = 1.0
            for step in around(stride):
                kind = kinds[cell + step]
                touches[cell] |= 1 << kind
                if kind in (UNDECIDED, BLOCKED):
                    clear *= 1 - chances[cell + step]
                    outlook[cell, LATER_FLAGS] += chances[cell + step]
                    outlook[cell, UNDECIDED_NEAR] += 1
                elif kind == TO_OPEN:
                    outlook[cell, SAFE_NEAR] += 1
                elif kind == TO_FLAG:
                    outlook[cell, FLAGS] += 1
            outlook[cell, CLEAR] = clear
    for cell in range(len(kinds)):
        if TO_OPEN <= kinds[cell] <= UNDECIDED:
            is_by_mine = touches[cell] & (1 << TO_FLAG | 1 << FLAGGED)
            is_by_number = touches[cell] & 1 << OPENED and not is_by_mine
            if outlook[cell, UNDECIDED_NEAR] and (kinds[cell] == TO_OPEN or is_by_number):
                outlook[cell, CLEAR] = _chance_clear(kinds, stride, chances, outlook, cell)
            outlook[cell, BLANK] = 0 if is_by_mine else outlook[cell, CLEAR] * (1 - chances[cell])
    for cell in range(len(kinds)):
        if TO_OPEN <= kinds[cell] <= UNDECIDED:
            lone = 1 - chances[cell] - outlook[cell, BLANK]
            for step in around(stride):
                lone *= 1 - outlook[cell + step, BLANK]
            outlook[cell, LONE] = lone
    for cell in range(len(kinds)):
        if kinds[cell] <= UNDECIDED:
            gain = 0.0
            for step in around(stride):
                gain += credit(outlook, cell + step)
            clicks = 1 + outlook[cell, FLAGS] + outlook[cell, LATER_FLAGS]
            if kinds[cell] != OPENED:
                clicks += 1 - (outlook[cell, LONE] + outlook[cell, BLANK]) / (1 - chances[cell])
            outlook[cell, GAIN], outlook[cell, PREMIUM] = gain, gain - clicks
    return outlook
