"""Positions as text: a line `mines: 99` and then the rows, however a person typed or saved them."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from sweepctl.errors import InputError, unknown_name
from sweepctl.game.board import MAX_SIDE, SIDES, Board, Cell
from sweepctl.game.chat import SQUARES, with_emoji, with_spoilers_covered
from sweepctl.game.mine_file import is_mine_file, parse_mine_file
from sweepctl.game.pasted import DELIMITERS, SYMBOLS, VAGUE, split_cells, to_rows
from sweepctl.game.position import Position
from sweepctl.game.rules import Rule

Line = tuple[int, str]
"""Its number in the file, and its text."""

_MOST_LINES = 16 * MAX_SIDE
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0e\ufe0f\u20e3\x1a"))
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")  # as text copied from a terminal may have
_TOTAL = re.compile(r"(?:total )?(?:mines?|bombs?)\b(?: total| count)?[\s:=,;\"]*(.*)", re.I)
_TOTAL_FIRST = re.compile(r"([0-9]+) (?:mines?|bombs?)", re.I)
_CUT_OFF = re.compile(r"cut[ _-]?off\b(.*)", re.I)
_RULING = re.compile(r"```.*|~~~.*|sep=.|[-=+|:\s\u2500-\u257f]+")


def parse_position(text: str, warn: Callable[[str], None] = lambda _remark: None) -> Position:
    """Read our own form, a `.mine` file or a JSON request. docs/formats.md has the details.

    `warn` hears of lines that were passed over, and of symbols that may mean something else.
    """
    if _tidied(text).lstrip().startswith("{"):
        return requested_position(load_request(_tidied(text)))
    text = with_spoilers_covered(_tidied(with_emoji(text)))
    lines = [line for line in enumerate(text.splitlines(), start=1) if _has_content(line[1])]
    if len(lines) > _MOST_LINES:
        raise InputError(f"there are {len(lines)} lines; the limit is {MAX_SIDE}x{MAX_SIDE} cells")
    lines, mines = _take_total(lines)
    lines, cut_off = _take_cut_off(lines)
    lines = _without_remarks(lines, warn)
    if is_mine_file(filled := [line.strip() for _, line in lines if line.strip()]):
        return replace(parse_mine_file(filled), cut_off=cut_off)
    cells = split_cells([line for _, line in lines])
    board = Board.from_rows(to_rows(cells, warn))
    blasts = [(row, column) for row, column in board.find(Cell.MINE) if cells[row][column] == "💥"]
    return Position(board.with_cells(dict.fromkeys(blasts, Cell.EXPLODED)), mines, cut_off=cut_off)


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text).translate(_INVISIBLE))


def load_request(text: str | bytes) -> dict[str, Any]:
    """A JSON object, or an empty one for any other JSON."""
    try:
        request = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {error}") from error
    return request if isinstance(request, dict) else {}


def requested_position(request: dict[str, Any], mines: int | None = None) -> Position:
    """The position in `rows`, `mines`, `rule` and `cut_off`. It takes our own symbols alone."""
    rows = request.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError('a request is {"rows": ["#1", "11"], "mines": 1}; rows must be strings')
    mines = request.get("mines", mines)
    if mines is not None and (type(mines) is not int or not 0 <= mines < 10**9):
        raise InputError("mines must be a whole number, 0 or more, or null")
    if not isinstance(sides := request.get("cut_off"), list | None):
        raise InputError('cut_off must be a list of sides, like ["top", "left"]')
    rule = Rule.NONE if request.get("rule") is None else Rule.parse(request["rule"])
    return Position(Board.from_rows(rows), mines, rule, _sides(map(str, sides or ()), "cut_off"))


def _sides(names: Iterable[str], where: str) -> frozenset[str]:
    sides = frozenset(names)
    if unknown := sides.difference(SIDES):
        raise InputError(f"{where}: {unknown_name('side', min(unknown)[:40], SIDES)}")
    return sides


def _has_content(line: str) -> bool:
    """Not empty, a code fence or a table's ruling. Dashes alone, or spaces, may be a row."""
    is_drawn = re.search(r"[^-\s|]", line) or ("--" in line and "|" in line)
    return bool(line) and not (is_drawn and _RULING.fullmatch(line.strip()))


def _take_total(lines: list[Line]) -> tuple[list[Line], int | None]:
    mines, rest = None, []
    for number, line in lines:
        bare = line.strip(f' "*_`{DELIMITERS}')
        if not (total := _TOTAL.fullmatch(bare) or _TOTAL_FIRST.fullmatch(bare)):
            rest.append((number, line))
        elif not re.fullmatch(r"[0-9]{1,9}", total[1]):
            raise InputError(f"line {number}: write the total, flagged or not, like `mines: 99`")
        elif mines is not None:
            raise InputError(f"line {number}: a second `mines:` line; give one position")
        else:
            mines = int(total[1])
    return rest, mines


def _take_cut_off(lines: list[Line]) -> tuple[list[Line], frozenset[str]]:
    sides, rest = frozenset[str](), []
    for number, line in lines:
        if said := _CUT_OFF.fullmatch(line.strip(f' "*_`{DELIMITERS}')):
            if not (words := set(re.findall(r"[^\W_]+", said[1].lower()))):
                raise InputError(f"line {number}: name the sides, like `cut off: top, left`")
            sides |= _sides(words - {"and", "at", "the", "none"}, f"line {number}")
        else:
            rest.append((number, line))
    return rest, sides


def _without_remarks(lines: list[Line], warn: Callable[[str], None]) -> list[Line]:
    """Drop titles and comments. Other words between rows may be parting two boards."""
    remarks = {number: line.strip() for number, line in lines if _is_prose(line)}
    rows = [n for n, line in lines if n not in remarks and line.strip(f" {DELIMITERS}")]
    for number, remark in remarks.items():
        if rows and rows[0] < number < rows[-1] and not remark.startswith(("# ", "//")):
            raise InputError(f"line {number}: {remark[:40]!r} lies between rows; give one position")
        warn(f"line {number} is taken for a title or remark: {remark[:40]!r}")
    return [line for line in lines if line[0] not in remarks]


def _is_prose(line: str) -> bool:
    """It has words, and is not mostly cells: a row with a slip in it must not vanish."""
    parts = re.findall(rf"[^\s{DELIMITERS}]+", line)
    parts = list(parts[0]) if len(parts) == 1 else parts
    if sum(part in SYMBOLS or part in SQUARES for part in parts) > max(2, len(parts) / 2):
        return False
    words = "".join(re.findall(r"[^\W\d_]{2,}", line))
    return sum(letter not in SYMBOLS and letter not in VAGUE for letter in words) >= 2
