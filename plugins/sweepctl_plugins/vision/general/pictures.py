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
_PLAIN, _LONE_FLAG = 4.0, 2.5  # log odds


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
) -> list[Mask]:
    """Make each picture a flag, a mine or unknown, or else `Cell.COVERED`, as a bare tile is.

    Returns where each of those last pictures lies.
    """
    is_drawn, asked = np.isin(cells, PICTURES), cells == Cell.QUESTION
    is_asked_a_lot = asked.sum() > max(8, np.sum(cells == Cell.COVERED))  # as a terminal draws
    bare = [asked] if is_asked_a_lot or (asked.sum() > 2 and _holds_the_mines(cells, asked)) else []
    pictures = _merged(
        [
            _Picture(here, shapes[np.unique(ids[here])].mean(axis=0), vote)
            for here, vote in zip(groups, votes, strict=True)
            if is_drawn[here].all()
        ]
    )
    board = _Board(
        cells, is_drawn, is_hidden, any(p.count > 1 and p.lead(Cell.FLAG) > 0 for p in pictures)
    )
    for picture in pictures:
        cells[picture.here] = name = board.name(picture)
        bare += [picture.here] * (name is Cell.COVERED)
    for here in bare:
        cells[here] = Cell.COVERED
    return bare


class _Board:
    """What the numbers say of each picture. The commonest must be named first."""

    def __init__(
        self, cells: NDArray[np.uint8], is_drawn: Mask, is_hidden: Mask, has_flags: bool
    ) -> None:
        self._is_number = cells <= Cell.EIGHT
        self._numbers = cells[self._is_number]
        self._is_by_number, self._is_by_button = around(self._is_number) > 0, around(is_hidden) > 0
        # A lost game shows its mines, so that every number is met.
        self._is_all_met = (around(is_drawn)[self._is_number] >= self._numbers).all()
        self._has_flags = has_flags
        self._named: set[Cell] = set()

    def name(self, picture: _Picture) -> Cell:
        self._named.add(name := self._judge(picture))
        return name

    def _judge(self, picture: _Picture) -> Cell:
        here, count = picture.here, picture.count
        crowding = (around(here)[self._is_number] > self._numbers).sum()
        is_crowded = crowding > 1 + count / 8  # one flag may be wrong
        is_scattered = self._is_by_number[here].mean() < 0.7
        if count == 1 and self._is_by_button[here].all():
            return Cell.UNKNOWN
        if count > 0.3 * here.size > 10 and (is_crowded or is_scattered):
            return Cell.COVERED
        if picture.lead(Cell.FLAG) > 0:
            # A pointer or a hint has no twin, and seldom lies by a number.
            doubts = int(is_scattered) + (Cell.FLAG in self._named)
            is_plain = count > 1 or -np.sort(picture.vote)[-2] > _LONE_FLAG * (1 + doubts)
            return Cell.FLAG if is_plain and (doubts < 2 or count == 1) else Cell.UNKNOWN
        if picture.lead(Cell.MINE) > 0 and not is_crowded and (self._is_all_met or count == 1):
            is_no_flag = count > 1 and (self._has_flags or is_scattered)
            is_plain = picture.lead(Cell.MINE) > _PLAIN or is_no_flag or Cell.MINE in self._named
            return Cell.MINE if is_plain else Cell.UNKNOWN
        if is_crowded or is_scattered:
            return (
                Cell.COVERED if is_crowded or (count > 4 and not self._is_all_met) else Cell.UNKNOWN
            )
        is_taken = self._has_flags or Cell.FLAG in self._named
        return Cell.UNKNOWN if is_taken or picture.lead(Cell.MINE) > _PLAIN else Cell.FLAG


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
