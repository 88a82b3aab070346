"""Names the cells of a board, from the network's opinion, the likeness of tiles and the rules."""

import numpy as np
from numpy.typing import NDArray

from sweepctl import Cell
from sweepctl.vision import Floats, clashes, distances
from sweepctl_plugins.vision.general.bare import name_bare_tiles
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.masks import Mask
from sweepctl_plugins.vision.general.pictures import PICTURES, SYMBOL, name_pictures
from sweepctl_plugins.vision.general.priors import Priors
from sweepctl_plugins.vision.general.tiles import Ids, Measures

Cells = NDArray[np.uint8]

# Until the last step, `Cell.COVERED` stands for any bare tile.
_MEANINGS = {Mark(n): n for n in range(9)} | {
    Mark.NONE: Cell.COVERED,
    Mark.FLAG: Cell.FLAG,
    Mark.QUESTION: Cell.QUESTION,
    Mark.MINE: Cell.MINE,
    Mark.CROSSED: Cell.CROSSED,
    Mark.SLASH: Cell.ONE,  # slanted
    Mark.CLUTTER: Cell.UNKNOWN,
}
_TO_MEANING = np.eye(SYMBOL + 1, dtype=np.float32)[[_MEANINGS.get(mark, SYMBOL) for mark in Mark]]

_KIN = (PICTURES, (Cell.ZERO, Cell.COVERED))  # names between which the later steps choose

_TWINS = 0.2  # how far two marks may differ, as a share of how strong they are
_MOST_GROUPS = 300
_CLASH = 6  # log odds against a naming, for each number that it breaks
_FAR_FETCHED = 8  # log odds against a name that not even the rules may choose
_LEAD, _LEAD_ALONE = 2.0, 3.0  # log odds by which a name must beat the next best


def name_cells(measures: Measures, ids: Ids, cut_off: frozenset[str]) -> Cells:
    """A `Cell` value for each tile, and `Cell.UNKNOWN` for any that could be two things."""
    chances = measures.marks[ids] @ _TO_MEANING
    is_bare, is_hidden = chances[..., Cell.COVERED] > 0.9, chances[..., Cell.UNKNOWN] > 0.5
    # A texture may look a little like a mark on some tiles, and plainly not on their twins.
    is_unsure = ~is_bare & (chances[..., Cell.COVERED] > 0.1)
    is_bare[is_unsure] = measures.unlikeness(ids[is_unsure], ids[is_bare]) < 0.7
    is_hidden &= ~is_bare
    numbers = np.full(ids.shape, -1)
    numbers[~is_bare] = _group(measures, ids[~is_bare])
    groups = [numbers == number for number in range(numbers.max() + 1)]
    votes = [_vote(chances[here]) for here in groups]
    votes = list(map(Priors(measures, ids, groups, votes, cut_off).weigh, groups, votes))
    marks = np.full(ids.shape, Cell.COVERED, np.uint8)
    for here, vote in zip(groups, votes, strict=True):
        marks[here] = vote.argmax()

    def completed() -> Cells:
        cells = marks.copy()
        drawn = name_pictures(cells, groups, votes, measures.shape, ids, is_hidden)
        name_bare_tiles(cells, measures, ids, cut_off, is_hidden)
        for here in drawn:  # one picture has one meaning
            cells[here] = np.bincount(cells[here]).argmax()
        return cells

    _let_the_rules_choose(marks, completed() == Cell.ZERO, groups, votes, cut_off)
    return completed()


def _group(measures: Measures, ids: Ids) -> Ids:
    """A number for each tile, which it shares with those that bear the same mark."""
    different, back = np.unique(ids, return_inverse=True)
    shapes, marks = measures.shape[different], measures.marks[different]
    strength, sureness = Measures.detail(shapes), marks.max(axis=1)
    groups = np.full(len(different), -1)
    for group in range(_MOST_GROUPS):
        if not len(free := np.flatnonzero(groups < 0)):
            break
        first = free[sureness[free].argmax()]
        is_twin = distances(shapes[free], shapes[[first]])[:, 0] <= _TWINS * strength[first] + 1e-3
        # A 3 is near to an 8, so a tile that is plainly something else stays out.
        groups[free[is_twin & (marks[free, marks[first].argmax()] > 0.03)]] = group
    groups[groups < 0] = _MOST_GROUPS + marks[groups < 0].argmax(axis=1)
    return np.unique(groups, return_inverse=True)[1][back]


def _vote(chances: Floats) -> Floats:
    """A group's log odds of each meaning. Twins are not independent, so they do not add up."""
    logs = np.log(chances + 1e-6).mean(axis=0)
    return np.asarray(logs - logs.max())


def _let_the_rules_choose(
    marks: Cells, is_blank: Mask, groups: list[Mask], votes: list[Floats], cut_off: frozenset[str]
) -> None:
    """Give each group the name that the network and the numbers round it agree on best."""
    is_blank = is_blank & (marks == Cell.COVERED)

    def broken() -> int:
        # Whatever is not a number may or may not be a mine.
        numbers = np.where(marks <= Cell.EIGHT, marks, Cell.UNKNOWN) * ~is_blank
        return int(clashes(numbers.astype(np.uint8), cut_off).sum())

    doubts, faults = [], broken()
    for index in np.argsort([-np.sort(vote)[-2] for vote in votes]):  # the least sure first
        here, vote = groups[index], votes[index]
        names = np.flatnonzero(vote > (-_FAR_FETCHED if faults else -_LEAD_ALONE))
        if len(names) < 2:
            continue
        tried = []
        for name in names:
            marks[here] = name
            tried.append(broken())
        # A wrong name breaks numbers all over a large group, so one or two say little of it.
        extra = np.array(tried) - min(tried)
        scores = vote[names] - _CLASH * np.minimum(extra, 2) * np.minimum(3 * extra / here.sum(), 1)
        best = scores.argmax()
        marks[here], faults = names[best], tried[best]
        kin: tuple[int, ...] = next((kin for kin in _KIN if names[best] in kin), ())
        if here.sum() > here.size / 3 and names[best] in (*PICTURES, Cell.QUESTION):
            kin = (*PICTURES, Cell.QUESTION, Cell.COVERED)  # so many can only be the bare tile
        lead = scores[best] - scores[~np.isin(names, [names[best], *kin])].max(initial=-np.inf)
        may_be_bare = (scores[names == Cell.COVERED] > scores[best] - _LEAD_ALONE).any()
        if names[best] == Cell.ZERO and may_be_bare:
            marks[here] = Cell.COVERED
        # A bare tile has more checks to pass, so it needs less of a lead here.
        least = 1.5 if names[best] == Cell.COVERED else _LEAD if here.sum() > 2 else _LEAD_ALONE
        # What is no number breaks no rule, but that is no argument for it.
        is_excuse = names[best] > Cell.EIGHT and vote[names[best]] < -_LEAD
        if is_excuse or lead < least:
            doubts.append(here)
    for here in doubts:
        marks[here] = Cell.UNKNOWN
