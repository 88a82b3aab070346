"""The text form of a position: a line `mines: 99`, then the rows."""

import re

from sweepctl.errors import InputError
from sweepctl.game.board import Board
from sweepctl.game.position import Position

_TOTAL = re.compile(r"mines\s*[:=]?\s*(.*)", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,;|]")
_CASE = str.maketrans("fX", "Fx")


def parse_position(text: str) -> Position:
    """Blank lines, code fences, letter case and separators between cells make no difference."""
    mines = None
    rows = []
    for number, raw in enumerate(text.removeprefix("\ufeff").splitlines(), start=1):
        line = raw.strip()
        if total := _TOTAL.fullmatch(line):
            if not re.fullmatch(r"[0-9]{1,9}", total[1]):
                raise InputError(f"line {number}: write the total like `mines: 99`")
            if mines is not None:
                raise InputError(f"line {number}: a second `mines:` line; give one position")
            mines = int(total[1])
        elif not line.startswith("```") and (row := _SEPARATORS.sub("", line)):
            rows.append(row.translate(_CASE))
    return Position(Board.from_rows(rows), mines)
