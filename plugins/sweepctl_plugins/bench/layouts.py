"""Where the mines are: dealt from a seed, or read from a file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sweepctl import InputError, Layout, Level, Rule, Spot
from sweepctl.files import read_lines


@dataclass(frozen=True)
class Deal:
    """One game. Its mines are the first cells in `order` that the first-click rule allows.

    So two strategies that start in different places still meet nearly the same board.
    """

    level: Level
    rule: Rule
    order: list[int]
    first: Spot | None = None

    @classmethod
    def shuffled(cls, level: Level, rule: Rule, seed: int, game: int) -> "Deal":
        order = np.random.default_rng([seed, game]).permutation(level.width * level.height)
        return cls(level, rule, order[: level.mines + 9].tolist())

    def mines(self, first: int, around_first: list[int]) -> list[int]:
        spared = {Rule.NONE: [], Rule.SAFE: [first], Rule.ZERO: [first, *around_first]}[self.rule]
        return [cell for cell in self.order if cell not in spared][: self.level.mines]


def check_room(level: Level, rule: Rule) -> None:
    room = level.width * level.height - min(level.width, 3) * min(level.height, 3)
    if rule is Rule.ZERO and level.mines > room:
        raise InputError(f"level {level}: a first click on a zero leaves room for {room} mines")


def read_layouts(path: Path, rule: Rule) -> Iterator[Deal]:
    """One deal for each line that is not blank, or an MBF file's one. A line at a time is held."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file")
    if path.suffix.lower() in Layout.SUFFIXES:
        layout = Layout.load(path)
        order = [row * layout.width + column for row, column in sorted(layout.mines)]
        yield Deal(layout.level, Rule.NONE, order, layout.first_click(rule))
        return
    for number, line in read_lines(path):
        try:
            yield _parse(line, rule)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error


def _parse(line: str, rule: Rule) -> Deal:
    try:
        layout = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not JSON: {error}") from error
    match layout:
        case {"width": int(width), "height": int(height), "first": first, "mines": list(mines)}:
            level = Level.parse(f"{width}x{height}x{len(mines)}")
        case _:
            raise InputError('expected {"width": W, "height": H, "first": cell, "mines": [cells]}')

    def index(cell: object) -> int:
        match cell:
            case [int(row), int(column)] if 0 <= row < height and 0 <= column < width:
                return row * width + column
        raise InputError(f"{cell!r:.40} is not a [row, column] on the {width}x{height} board")

    order = [index(mine) for mine in mines]
    if len(set(order)) < len(order):
        raise InputError("a mine is listed twice")
    if index(first) in order and rule is not Rule.NONE:
        raise InputError("the first click is on a mine; --rule none counts that as a loss")
    # The mines stay where the file put them, so there is nothing for a rule to spare.
    return Deal(level, Rule.NONE, order, divmod(index(first), width))
