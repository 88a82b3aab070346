"""Turns what was pasted, dropped or chosen into a position for the page."""

import base64
import io
import warnings
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sweepctl
from sweepctl import Cell, ImpossiblePositionError, InputError, Position, Status, sentence
from sweepctl.coach import Click, if_whole, judge
from sweepctl.files import decode_text, is_picture
from sweepctl.vision import Reading, load_picture
from sweepctl_plugins.page.advice import Adviser

_LONGEST_SIDE = 1200  # of the picture that goes back, which the browser must be able to keep
_MOST_TEXT_BYTES = 1 << 20


def read_upload(data: bytes, name: str, skin: str | None, adviser: Adviser) -> dict[str, Any]:
    """The position in a picture or a text, with notes on anything that was unclear."""
    if is_picture(data, name):
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as heard:
            reading = sweepctl.read(load_picture(data, name).pixels, skin=skin)
        return _from_reading(reading, [str(each.message) for each in heard], adviser)
    if len(data) > _MOST_TEXT_BYTES:
        raise InputError(f"{name} is no picture, and is beyond the limit of 1 MiB for text")
    text, notes = decode_text(data, name), list[str]()
    try:
        position = sweepctl.parse_position(text, notes.append)
    except InputError as error:
        raise InputError(f"{name} is not a board: {error}") from error
    if position.board.count(Cell.EXPLODED):
        notes.append("this game is already lost")
    return _shown(position, notes)


def _from_reading(reading: Reading, notes: list[str], adviser: Adviser) -> dict[str, Any]:
    position = reading.position()
    notes += reading.notes
    if position.cut_off:
        notes.append("the board seems to go on beyond the picture. Check the cut-off sides")
        notes += if_whole(position, reading.position_if_whole())
    if reading.status is Status.WON:
        notes.append("this game is already won")
    elif reading.status is Status.LOST:
        position = _before_the_loss(reading, notes, adviser)
    picture = reading.board_picture()
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    picture.save(file := io.BytesIO(), "WEBP", quality=90, method=0)
    address = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
    return _shown(position, notes) | {"picture": address}


def _before_the_loss(reading: Reading, notes: list[str], adviser: Adviser) -> Position:
    board = reading.board
    covered = dict.fromkeys(board.find(Cell.MINE, Cell.EXPLODED), Cell.COVERED)
    flagged = dict.fromkeys(board.find(Cell.CROSSED), Cell.FLAG)
    before = replace(reading.position(), board=board.with_cells(covered | flagged))
    notes.append("this game is lost, so its mines are covered again here")
    # A game that opens every cell when it is lost does not show what the player could see.
    if (mine := reading.fatal_mine()) and Cell.COVERED in board.cells:
        with suppress(ImpossiblePositionError):
            if guess := judge(before, Click((mine,), mine=mine), lambda: adviser.moves(before)):
                notes.append(guess.text)
    return before


def _shown(position: Position, notes: list[str]) -> dict[str, Any]:
    facts = {"rows": position.board.rows, "mines": position.mines}
    return {
        "position": facts | {"cut_off": sorted(position.cut_off)},
        "notes": list(map(sentence, notes)),
        "picture": None,
    }
