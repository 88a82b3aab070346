"""The contact sheet: every look that was learned, beside what it was taken for."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sweepctl import Cell
from sweepctl.desktop import Pixels
from sweepctl_plugins.learn.looks import Catalogue

_TILE, _GAP, _LABEL = 40, 8, 110
_MOST_IN_A_ROW = 16


def contact_sheet(catalogue: Catalogue) -> Pixels:
    """A picture with a row of looks for each kind of cell."""
    cells = [cell for cell in Cell if cell < Cell.CROSSED]
    rows = [
        [look for look in catalogue.looks if look.cell is cell][:_MOST_IN_A_ROW] for cell in cells
    ]
    step = _TILE + _GAP
    size = _LABEL + step * max(3, *map(len, rows)) + _GAP, step * len(rows) + _GAP
    sheet = Image.new("RGB", size, "#fffbe8")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(18)
    for line, (cell, looks) in enumerate(zip(cells, rows, strict=True)):
        top = _GAP + line * step
        name = cell.symbol if cell.is_number else cell.name.lower()
        pen.text((_LABEL - 2 * _GAP, top + _TILE / 2), name, "black", font, "rm")
        if not looks:
            pen.text((_LABEL, top + _TILE / 2), "never met", "#a04000", font, "lm")
        for place, look in enumerate(looks):
            tile = Image.fromarray(look.picture).resize((_TILE, _TILE), Image.Resampling.NEAREST)
            sheet.paste(tile, (_LABEL + place * step, top))
    return np.asarray(sheet)
