"""Positions as text: a line `mines: 99` and then the rows, however a person typed or saved them."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace

from sweepctl.errors import InputError, unknown_name
from sweepctl.game.board import MAX_SIDE, SIDES, Board
from sweepctl.game.mine_file import is_mine_file, parse_mine_file
from sweepctl.game.position import Position
from sweepctl.game.symbols import SYMBOLS, VAGUE, to_rows

Line = tuple[int, str]
"""Its number in the file, and its text."""

_MOST_LINES = 16 * MAX_SIDE
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0e\ufe0f\u20e3\x1a"))
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")  # as text copied from a terminal may have
_TOTAL = re.compile(r"(?:total )?(?:mines?|bombs?)\b(?: total| count)?[\s:=,;\"]*(.*)", re.I)
_TOTAL_FIRST = re.compile(r"([0-9]+) (?:mines?|bombs?)", re.I)
_CUT_OFF = re.compile(r"cut[ _-]?off\b(.*)", re.I)
_RULING = re.compile(r"```.*|~~~.*|sep=.|[-=+|:\s\u2500-\u257f]+")
_DELIMITERS = "|;,\t"
_WRAPPING = str.maketrans("", "", "\"'[]")


def parse_position(text: str, warn: Callable[[str], None] = lambda _remark: None) -> Position:
    """Read our own form, a `.mine` file or a JSON request. docs/formats.md has the details.

    `warn` hears of lines that were passed over, and of symbols that may mean something else.
    """
    text = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text).translate(_INVISIBLE))
    if text.lstrip().startswith("{"):
        return parse_request(text)
    lines = [line for line in enumerate(text.splitlines(), start=1) if _has_content(line[1])]
    if len(lines) > _MOST_LINES:
        raise InputError(f"there are {len(lines)} lines; the limit is {MAX_SIDE}x{MAX_SIDE} cells")
    lines, mines = _take_total(lines)
    lines, cut_off = _take_cut_off(lines)
    lines = _without_remarks(lines, warn)
    if is_mine_file(filled := [line.strip() for _, line in lines if line.strip()]):
        return replace(parse_mine_file(filled), cut_off=cut_off)
    board = Board.from_rows(to_rows(_split([line for _, line in lines]), warn))
    return Position(board, mines, cut_off=cut_off)


def parse_request(text: str | bytes, mines: int | None = None) -> Position:
    """`{"rows": [...], "mines": total, "cut_off": [...]}`, in our own symbols alone."""
    try:
        request = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {error}") from error
    rows = request.get("rows") if isinstance(request, dict) else None
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError('a request is {"rows": ["#1", "11"], "mines": 1}; rows must be strings')
    mines = request.get("mines", mines)
    if mines is not None and (type(mines) is not int or not 0 <= mines < 10**9):
        raise InputError("mines must be a whole number, 0 or more, or null")
    if not isinstance(sides := request.get("cut_off"), list | None):
        raise InputError('cut_off must be a list of sides, like ["top", "left"]')
    return Position(Board.from_rows(rows), mines, cut_off=_sides(map(str, sides or ()), "cut_off"))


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
        bare = line.strip(f' "*_`{_DELIMITERS}')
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
        if said := _CUT_OFF.fullmatch(line.strip(f' "*_`{_DELIMITERS}')):
            if not (words := set(re.findall(r"[^\W_]+", said[1].lower()))):
                raise InputError(f"line {number}: name the sides, like `cut off: top, left`")
            sides |= _sides(words - {"and", "at", "the", "none"}, f"line {number}")
        else:
            rest.append((number, line))
    return rest, sides


def _without_remarks(lines: list[Line], warn: Callable[[str], None]) -> list[Line]:
    """Drop titles and comments. Other words between rows may be parting two boards."""
    remarks = {number: line.strip() for number, line in lines if _is_prose(line)}
    rows = [n for n, line in lines if n not in remarks and line.strip(f" {_DELIMITERS}")]
    for number, remark in remarks.items():
        if rows and rows[0] < number < rows[-1] and not remark.startswith(("# ", "//")):
            raise InputError(f"line {number}: {remark[:40]!r} lies between rows; give one position")
        warn(f"line {number} is taken for a title or remark: {remark[:40]!r}")
    return [line for line in lines if line[0] not in remarks]


def _is_prose(line: str) -> bool:
    """It has words, and is not mostly cells: a row with a slip in it must not vanish."""
    parts = re.findall(rf"[^\s{_DELIMITERS}]+", line)
    parts = list(parts[0]) if len(parts) == 1 else parts
    if sum(part in SYMBOLS for part in parts) > max(2, len(parts) / 2):
        return False
    words = "".join(re.findall(r"[^\W\d_]{2,}", line))
    return sum(letter not in SYMBOLS and letter not in VAGUE for letter in words) >= 2


def _split(lines: list[str]) -> list[list[str]]:
    """Each row's cells. One that was left empty, or typed as a space, is a space."""
    rows = [line.strip() for line in lines if line.strip()]
    if delimiter := next((d for d in _DELIMITERS if any(d in row for row in rows)), None):
        return _table([line for line in lines if line.strip() or delimiter in line], delimiter)
    words = [found for row in rows if (found := row.translate(_WRAPPING).split())]
    if labelled := _without_labels(words):
        return labelled
    # Spaces that part the rows unevenly, yet line them up, are cells.
    if len({tuple(map(len, row)) for row in words}) > 1 and len(set(map(len, lines))) == 1:
        is_spaced = all(not line[1::2].strip() for line in lines)
        return [list(line[::2] if is_spaced else line) for line in lines]
    return [list("".join(row)) for row in words]


def _table(lines: list[str], delimiter: str) -> list[list[str]]:
    """Spreadsheets pad a table with empty rows and columns, but may leave blanks empty too."""
    if delimiter == "|":
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
    table = [[f.strip() for f in line.translate(_WRAPPING).split(delimiter)] for line in lines]
    # Stripping the padding from around a row leaves any gap within it.
    bare = [",".join(row).strip(",").split(",") for row in table if any(row)]
    if labelled := _without_labels(bare):
        return labelled
    cells = [list("".join(row).replace(" ", "")) for row in bare]
    indents = {next(c for c, field in enumerate(row) if field) for row in table if any(row)}
    is_full = all(all(row) for row in bare) and len(set(map(len, cells))) == len(indents) == 1
    if is_full or any("0" in row for row in cells if all(map(all, bare))):
        return cells
    return [list("".join(field or " " for field in row)) for row in table]


def _without_labels(rows: list[list[str]]) -> list[list[str]] | None:
    """The cells, if the first row and the first column only number the others."""

    def counts_up(labels: list[str]) -> bool:
        return any(labels == [str(n + first) for n in range(len(labels))] for first in (0, 1))

    if len(rows) < 3 or len(rows[0]) < 2 or any(len(r) != len(rows[0]) + 1 for r in rows[1:]):
        return None
    is_labelled = counts_up(rows[0]) and counts_up([row[0] for row in rows[1:]])
    return [list("".join(c or " " for c in row[1:])) for row in rows[1:]] if is_labelled else None
