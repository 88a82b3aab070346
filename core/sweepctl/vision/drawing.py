"""Draws advice on the picture that it is about."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sweepctl.desktop import Pixels
from sweepctl.game.board import Cell
from sweepctl.game.moves import Action, Decision
from sweepctl.vision.reading import Reading

_LEAST_PITCH = 28  # smaller pictures are enlarged, so that a percentage is legible
_MOST_PIXELS = 40_000_000
_GREEN, _AMBER, _RED, _VIOLET = "#14963c", "#ffc400", "#d2231e", "#8a3ffc"
_TICK = [(0.25, 0.52), (0.43, 0.7), (0.76, 0.3)]


def draw_advice(reading: Reading, decision: Decision) -> Pixels:
    """A tick on each safe cell, a cross on each mine, and its chance of being safe on a guess."""
    grid, frame = reading.grid, reading.frame
    zoom = -int(-_LEAST_PITCH // grid.pitch)
    zoom = zoom if frame.rect.area * zoom**2 <= _MOST_PIXELS else 1
    picture = Image.fromarray(frame.pixels)
    picture = picture.resize(
        (picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST
    )
    side = round(grid.pitch * zoom)
    badges = {spot: _badge(side, _VIOLET, text="?") for spot in reading.board.find(Cell.UNKNOWN)}
    safe = _badge(side, _GREEN, [_TICK])
    mine = _badge(side, _RED, [[(0.3, 0.3), (0.7, 0.7)], [(0.7, 0.3), (0.3, 0.7)]])
    for move in decision.moves:
        if move.is_guess:
            badges[move.cell] = _badge(side, _AMBER, text=f"{min(move.safety, 0.99):.0%}")
        else:
            badges[move.cell] = mine if move.action is Action.FLAG else safe
    for spot, badge in badges.items():
        tile = grid.tile(spot)
        picture.paste(
            badge, ((tile.left - frame.left) * zoom, (tile.top - frame.top) * zoom), badge
        )
    return np.asarray(picture)


def _badge(
    side: int, colour: str, strokes: list[list[tuple[float, float]]] | None = None, text: str = ""
) -> Image.Image:
    size = 4 * side  # drawn large and shrunk, for smooth edges
    badge = Image.new("RGBA", (size, size), "#ffffff00")
    pen = ImageDraw.Draw(badge)
    box = (0.04 * size, 0.04 * size, 0.96 * size, 0.96 * size)
    pen.rounded_rectangle(box, size / 6, colour, "white", size // 24)
    for stroke in strokes or ():
        pen.line([(x * size, y * size) for x, y in stroke], "white", size // 8, "curve")
    font = ImageFont.load_default(size * (0.38 if len(text) > 1 else 0.7))
    ink = "black" if colour == _AMBER else "white"
    pen.text((size / 2, size / 2), text, ink, font, "mm", stroke_width=size / 100)
    return badge.resize((side, side), Image.Resampling.LANCZOS)
