"""Reads the binary replays: AVF, EVF, MVF and RMV."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import gettempdir

from sweepctl import InputError, Layout, SweepError
from sweepctl_plugins.review.mouse import Event, Replay

FORMATS = ("avf", "evf", "mvf", "rmv")

_PATIENCE = 20
_MINE = -1


def read_binary(data: bytes, form: str) -> Replay:
    """The replay in the bytes of a file of one of the `FORMATS`."""
    if find_spec("ms_toollib") is None:
        raise SweepError(f"{form.upper()} replays need the extra: pip install 'sweepctl[replays]'")
    # -P keeps this folder's modules from hiding the standard ones. An abort may dump core.
    program = [sys.executable, "-P", str(Path(__file__).with_name("decode.py")), form]
    try:
        done = subprocess.run(
            program,
            input=data,
            capture_output=True,
            timeout=_PATIENCE,
            check=True,
            cwd=gettempdir(),
        )
    except subprocess.SubprocessError as error:
        versions = "; of MVF, only version 0.97 can be read" * (form == "mvf")
        raise InputError(f"it is damaged, or not of that format{versions}") from error
    video = json.loads(done.stdout)
    board = video["board"]
    height, width = len(board), len(board[0])
    mines = ((r, c) for r, row in enumerate(board) for c, at in enumerate(row) if at == _MINE)
    events = [
        Event(seconds, kind, (row, column) if row < height and column < width else None)
        for seconds, kind, row, column in video["events"]
    ]
    return Replay(Layout(width, height, frozenset(mines)), events, seconds=video["seconds"])
