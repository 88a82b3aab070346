"""Reads RAWVF, the text form of a replay: settings, `Board:` and its rows, and then events."""

import re

from sweepctl import InputError, Layout
from sweepctl_plugins.review.mouse import Event, Replay

_BUTTONS = {"lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt"}
_OTHER_EVENTS = re.compile(
    r"mv|s[xy]|start|won|boom|blast|nonstandard|timeup|terminated|lost|"
    r"number\d|closed|flag|pressed(qm)?|questionmark|reset|-?\d.*"
)
_EVENT = re.compile(
    r"(?P<seconds>-?\d{1,9}(?:[.,]\d{1,9})?)\s+(?P<kind>\S+)"
    r"(?:\s+(?P<column>-?\d{1,9})\s+(?P<row>-?\d{1,9}))?"
    r"(?:\s*\(\s*(?P<x>-?\d{1,9})\s+(?P<y>-?\d{1,9})\s*\))?.*"
)


def read_rawvf(data: bytes) -> Replay:
    """The replay in a file's bytes."""
    # All that matters is ASCII, whatever encoding the player's name is in.
    text = data.replace(b"\0", b"").decode("ascii", "ignore").lower()
    settings: dict[str, str] = {}
    rows: list[str] = []
    lines: list[tuple[int, re.Match[str]]] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if "board" in settings and not lines and re.fullmatch(r"[0*]+", line):
            rows.append(line)
        elif "board" in settings and (timed := _EVENT.fullmatch(line)):
            lines.append((number, timed))
        elif not lines and ":" in line:
            key, _, value = line.partition(":")
            settings[key.strip()] = value.strip()
    layout = _layout(settings, rows)
    side = _whole_number(settings, "squaresize") if "squaresize" in settings else 16
    events = [event for number, line in lines if (event := _event(number, line, layout, side))]
    if not events:
        raise InputError("it has no clicks")
    return Replay(layout, events, marks=settings.get("marks") in ("on", "1", "true", "yes"))


def _layout(settings: dict[str, str], rows: list[str]) -> Layout:
    if not rows:
        raise InputError("it has no `Board:` line with rows of 0 and * below it")
    width, height, total = (_whole_number(settings, key) for key in ("width", "height", "mines"))
    mines = frozenset((r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at == "*")
    if len(rows) != height or set(map(len, rows)) != {width} or len(mines) != total:
        raise InputError(f"its board is not {width}x{height} with {total} mines, as it says")
    return Layout(width, height, mines)


def _whole_number(settings: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"\d{1,9}", settings.get(key, "")):
        raise InputError(f"it gives no whole number for {key}")
    return int(settings[key])


def _event(number: int, line: re.Match[str], layout: Layout, side: int) -> Event | None:
    kind, seconds = line["kind"], float(line["seconds"].replace(",", "."))
    if _OTHER_EVENTS.fullmatch(kind):
        return None
    if kind not in _BUTTONS:
        raise InputError(f"line {number} has the unknown event {kind[:20]!r}")
    if line["row"]:
        row, column = int(line["row"]) - 1, int(line["column"]) - 1
    elif line["y"] and side:
        row, column = int(line["y"]) // side, int(line["x"]) // side
    elif kind == "mt":
        return Event(seconds, kind, None)
    else:
        raise InputError(f"line {number} does not say where the mouse was")
    is_on_board = 0 <= row < layout.height and 0 <= column < layout.width
    return Event(seconds, kind, (row, column) if is_on_board else None)
