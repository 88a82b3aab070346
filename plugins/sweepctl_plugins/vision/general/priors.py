"""Weighs what the network says of a mark by what the rest of the board shows."""

import numpy as np

from sweepctl import Cell
from sweepctl.vision import Floats, distances
from sweepctl_plugins.vision.general.masks import Mask, from_side, inner_half
from sweepctl_plugins.vision.general.pictures import SYMBOL
from sweepctl_plugins.vision.general.tiles import RIM, Ids, Measures

# All are log odds. The high digits are equally rare here, so that a 6 is not nudged into a 5.
_RARITY = np.zeros(SYMBOL + 1)
_RARITY[[Cell.THREE, Cell.FOUR]] = -0.5, -1
_RARITY[[Cell.ZERO, Cell.MINE, SYMBOL]] = -1
_RARITY[[*range(Cell.FIVE, Cell.COVERED), Cell.QUESTION, Cell.CROSSED, Cell.UNKNOWN]] = -1.5
_BEYOND_DOUBT = 5


class Priors:
    """The groups of tiles that are beyond doubt, against which the others are weighed."""

    def __init__(
        self,
        measures: Measures,
        ids: Ids,
        groups: list[Mask],
        votes: list[Floats],
        cut_off: frozenset[str],
    ) -> None:
        self._measures, self._ids, self._cut_off = measures, ids, cut_off
        self._bare = ids[~np.any(groups, axis=0)] if groups else ids.ravel()
        self._sure: dict[int, list[int]] = {}
        for here, vote in zip(groups, votes, strict=True):
            if np.sort(vote)[-2] < -_BEYOND_DOUBT:
                self._sure.setdefault(int(vote.argmax()), []).append(ids[here][here.sum() // 2])
        self._digits = np.array(
            [n for name in range(1, 9) for n in self._sure.get(name, [])], np.intp
        )
        flags = np.array(self._sure.get(Cell.FLAG, []), np.intp)
        # Whether a tile's ground tells a number from a flag in this game.
        self._has_two_grounds = bool(
            len(flags) and measures.unlikeness(flags, self._digits, RIM).min() > 1.5
        )

    def weigh(self, here: Mask, vote: Floats) -> Floats:
        """A group's log odds of each meaning, given the network's."""
        count, measures = here.sum(), self._measures
        example = self._ids[here][[count // 2]]
        vote = vote + _RARITY * (1 + (count > 3))
        vote[Cell.UNKNOWN] -= 3 * (count > 3)  # what hides a board does not repeat
        from_ground = measures.unlikeness(example, self._digits, RIM)[0]
        vote[: Cell.COVERED] += np.interp(from_ground, (1, 2), (1.5, 0))
        if self._has_two_grounds and from_ground < 1.2:
            vote[[Cell.FLAG, Cell.QUESTION, SYMBOL]] -= 3
        elif self._has_two_grounds and count == 1 and from_ground > 2.5:
            vote[[*range(Cell.COVERED), SYMBOL]] -= 3  # it is a flag, or something lies on it
        if len(self._bare):
            from_bare = measures.unlikeness(example, self._bare)[0]
            vote[Cell.COVERED] += np.interp(from_bare, (0.6, 1.2, 2.5), (3, 0, -3 * (count > 2)))
        # A game has one drawing for each digit, and one for its flag.
        sides = [side for side in self._cut_off if from_side(here, side)[0].sum() == count]
        shown = inner_half(measures.shape.shape[-1], sides)
        shape = measures.shape[example][..., shown]
        for name in self._sure.keys() & {*range(9), Cell.FLAG}:
            if example[0] not in self._sure[name] and vote[name] > vote.max() - 2 * _BEYOND_DOUBT:
                known = measures.shape[self._sure[name]][..., shown]
                # On a chequer the ink may be light on one square and dark on the next.
                apart = distances(np.concatenate([shape, -shape]), known).min()
                apart /= Measures.detail(shape)[0] + 1e-3
                vote[name] += np.interp(apart, (0.25, 0.5, 0.8), (3, 0, -1.5 - 1.5 * (count == 1)))
        return np.asarray(vote - vote.max())
