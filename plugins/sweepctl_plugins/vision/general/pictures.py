"""Tells flags, mines and other pictures apart by where they lie, since games draw them freely."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.vision import Floats, distances
from sweepctl_plugins.vision.general.masks import Mask, around
from sweepctl_plugins.vision.general.tiles import Ids, Measures

SYMBOL = len(Cell)
"""Stands for a letter or an emoji until this module has named it."""

PICTURES = (Cell.FLAG, Cell.MINE, SYMBOL)

_COUSINS = 0.55  # how far the same picture may differ, as a share of how strong it is
_PLAIN = 4.0  # log odds


@dataclass
class _Picture:
    """One drawing, where it lies, and the network's log odds of each meaning."""

    here: Mask
    shape: Floats
    vote: Floats

    @property
    def count(self) -> int:
        return int(self.here.sum())

    def lead(self, name: int) -> float:
        """The log odds that it is that kind of picture and no other."""
        return float(self.vote[name] - max(self.vote[other] for other in PICTURES if other != name))


def name_pictures(
    cells: NDArray[np.uint8],
    groups: list[Mask],
    votes: list[Floats],
    shapes: Floats,
    ids: Ids,
    is_hidden: Mask,
) -> None:
    """Make each picture a flag, a mine, unknown, or `Cell.COVERED` if it is a bare tile's."""
    is_number, is_drawn = cells <= Cell.EIGHT, np.isin(cells, PICTURES)
    is_by_number, is_by_button = around(is_number) > 0, around(is_hidden) > 0
    asked = cells == Cell.QUESTION
    if asked.sum() > 2 and _holds_the_mines(cells, asked):
        cells[asked] = Cell.COVERED  # as a terminal may draw it
    pictures = _merged(
        [
            _Picture(here, shapes[np.unique(ids[here])].mean(axis=0), vote)
            for here, vote in zip(groups, votes, strict=True)
            if is_drawn[here].all()
        ]
    )
    # A lost game shows its mines, so that every number is met.
    is_all_met = (around(is_drawn)[is_number] >= cells[is_number]).all()
    has_flags = any(each.count > 1 and each.lead(Cell.FLAG) > 0 for each in pictures)
    named: set[int] = set()
    for picture in pictures:
        here, count = picture.here, picture.count
        crowding = (is_number & (around(here) > cells)).sum()
        is_crowded = crowding > 1 + count / 8  # one flag may be wrong
        is_scattered = is_by_number[here].mean() < 0.7
        name = Cell.UNKNOWN
        if count == 1 and is_by_button[here].all():
            pass
        elif picture.lead(Cell.FLAG) > 0:
            # A pointer or a hint has no twin, and seldom lies by a number.
            doubts = is_scattered + (Cell.FLAG in named)
            if count > 1 or -np.sort(picture.vote)[-2] > _PLAIN * doubts:
                name = Cell.FLAG
        elif picture.lead(Cell.MINE) > 0 and not is_crowded and (is_all_met or count == 1):
            if (
                picture.lead(Cell.MINE) > _PLAIN
                or (count > 1 and (has_flags or is_scattered))
                or Cell.MINE in named
            ):
                name = Cell.MINE
        elif is_crowded or is_scattered:
            if count > 4 and (is_crowded or not is_all_met or count > 0.3 * cells.size):
                name = Cell.COVERED
        elif not has_flags and Cell.FLAG not in named and picture.lead(Cell.MINE) < _PLAIN:
            name = Cell.FLAG
        cells[here] = name
        named.add(name)


def _merged(pictures: list[_Picture]) -> list[_Picture]:
    """The commonest first, each joined by those that are the same on another ground."""
    merged: list[_Picture] = []
    for picture in sorted(pictures, key=lambda picture: -picture.count):
        for other in merged:
            apart = distances(picture.shape[None], other.shape[None])[0, 0]
            is_same_kind = picture.vote.argmax() == other.vote.argmax() and picture.count > 1
            if apart < _COUSINS * Measures.detail(other.shape[None])[0] * (1 + 0.5 * is_same_kind):
                other.here = other.here | picture.here
                break
        else:
            merged.append(picture)
    return merged


def _holds_the_mines(cells: NDArray[np.uint8], here: Mask) -> bool:
    """Whether the numbers would have room enough if every bare tile were a blank."""
    is_number, is_bare = cells <= Cell.EIGHT, cells == Cell.COVERED
    short = is_number & (around(~is_number & ~is_bare) < cells)
    return bool(
        short.sum() <= is_number.sum() / 20 and (around(here)[is_bare] > 0).sum() < here.sum()
    )
