"""Draws grids that are no game of Minesweeper: tables, calendars, sudokus, keyboards and more."""

from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from PIL import ImageDraw

from sweepctl.desktop import Rect
from sweepctl_training.vision import fonts, marks, page
from sweepctl_training.vision.colours import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    legible,
    lighter,
    shade_of,
    vivid,
)
from sweepctl_training.vision.scenes import Scene

Contents = Callable[[int, int], tuple[str, Colour]]
"""The text and the colour of the cell at a row and column."""

_ICON = "icon"


def draw_other_grid(random: Random, typeface: Path, side: int) -> Scene:
    """One of them on a page. None of its cells counts as shown."""
    paper = random.choice([WHITE, WHITE, lighter(WHITE, -random.uniform(0, 8))])
    kind = random.choice(
        [_table, _table, _squared_paper, _calendar, _sudoku, _chess, _tiles, _text]
    )
    rows, columns, contents = kind(random, paper)
    width = round(side * (random.choice([1, 1.5, 2]) if kind is _table else 1))
    area = Rect(
        random.randint(2, 2 * side), random.randint(2, 2 * side), columns * width, rows * side
    )
    ground = random.choice([paper, paper, any_colour(random)])
    size = area.right + random.randint(2, 2 * side), area.bottom + random.randint(2, 2 * side)
    picture = page.new_page(size, ground, random)
    pen = ImageDraw.Draw(picture)
    gap = round(side * random.uniform(0.03, 0.1)) if kind is _tiles else 0
    line = shade_of(paper, random.uniform(20, 200), random)
    is_ruled = kind in (_squared_paper, _sudoku) or (kind is not _chess and random.random() < 0.7)
    face = fonts.font(typeface, max(round(side * random.uniform(0.4, 0.75)), 5))
    ink = random.choice([BLACK, any_colour(random)])
    for row, column in product(range(rows), range(columns)):
        text, colour = contents(row, column)
        tile = Rect(area.left + column * width, area.top + row * side, width, side)
        box = tile.left + gap, tile.top + gap, tile.right - gap, tile.bottom - gap
        pen.rounded_rectangle(box, 2 * gap, colour, line if is_ruled else None)
        if text == _ICON:
            icon = (
                marks.emoji(random) if random.random() < 0.5 else marks.icon(random, vivid(random))
            )
            icon = icon.resize((side * 2 // 3,) * 2)
            picture.paste(icon, (tile.left + side // 6, tile.top + side // 6), icon)
        elif text:
            pen.text(tile.centre, text, legible(ink, colour, 80), face, "mm")
    xs = area.left + width * np.arange(columns + 1.0)
    ys = area.top + side * np.arange(rows + 1.0)
    nothing = np.zeros((rows, columns))
    return Scene(np.asarray(picture), xs, ys, nothing, nothing, frozenset())


def _table(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    filled = random.choice([0.1, 0.3, 0.6, 1])
    most = random.choice([3, 9, 9, 99])

    def contents(row: int, column: int) -> tuple[str, Colour]:
        return str(random.randint(1, most)) * (random.random() < filled), paper

    return random.randint(6, 14), random.randint(5, 12), contents


def _squared_paper(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    """Empty, or filled in as a crossword or a nonogram is."""
    black = random.choice([0, 0, 0, 0.2, 0.4])
    clues = random.choice([0, 0, 3])

    def contents(row: int, column: int) -> tuple[str, Colour]:
        if min(row, column) < clues:
            is_clue = max(row, column) >= clues and random.random() < 0.7
            return str(random.randint(1, 6)) * is_clue, paper
        return "", BLACK if random.random() < black else paper

    return random.randint(6, 14), random.randint(6, 14), contents


def _calendar(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    first = random.randrange(7)

    def contents(row: int, column: int) -> tuple[str, Colour]:
        day = 7 * row + column - first - 6
        return str(day) * (0 < day < 32) if row else "SMTWTFS"[column], paper

    return 7, 7, contents


def _sudoku(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    digits = random.sample("123456789", 9)
    given = random.uniform(0.25, 0.9)
    shade = random.choice([paper, lighter(paper, -25), any_colour(random)])

    def contents(row: int, column: int) -> tuple[str, Colour]:
        digit = digits[(3 * row + row // 3 + column) % 9]
        return (digit, shade) if random.random() < given else ("", paper)

    return 9, 9, contents


def _chess(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    light = lighter(paper, -random.uniform(0, 40))
    dark = legible(any_colour(random), light, 50)
    pieces = random.choice([[""], [_ICON], list("RNBQKP")])

    def contents(row: int, column: int) -> tuple[str, Colour]:
        return random.choice(pieces) * (row in (0, 1, 6, 7)), dark if (row + column) % 2 else light

    return 8, 8, contents


def _tiles(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    """A keyboard, a launcher, a set of swatches, or the game 2048."""
    texts = random.choice([[_ICON], [*marks.LETTERS, *"0123456789"], ["", "", "2", "4", "8", "16"]])
    colours = {text: any_colour(random) for text in texts}
    plain = any_colour(random) if random.random() < 0.6 else None

    def contents(row: int, column: int) -> tuple[str, Colour]:
        text = random.choice(texts)
        return text, plain or colours[text]

    return (
        (4, 4, contents)
        if "16" in texts
        else (random.randint(3, 7), random.randint(3, 10), contents)
    )


def _text(random: Random, paper: Colour) -> tuple[int, int, Contents]:
    """A terminal full of characters."""
    ground = any_colour(random)
    characters = random.choice([marks.LETTERS, "0123456789", "0123456789abcdef"]) + "    "
    return (
        random.randint(6, 12),
        random.randint(6, 14),
        lambda *_: (random.choice(characters), ground),
    )
