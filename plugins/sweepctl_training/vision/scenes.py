"""Draws a whole screenshot of a made-up game, and keeps the truth about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from sweepctl import Cell
from sweepctl.desktop import Pixels, Rect
from sweepctl.vision import Floats
from sweepctl_training.vision import page as furniture
from sweepctl_training.vision.colours import Colour, any_colour, legible, unlike
from sweepctl_training.vision.games import Game
from sweepctl_training.vision.looks import Look
from sweepctl_training.vision.marks import Picture
from sweepctl_training.vision.overlays import Canvas, corners

SIDES = ("left", "top", "right", "bottom")

Overlay = Callable[[Canvas, Random], None]

_OPAQUE = 150  # of 255; what is fainter can be seen through
_LEAST_MARGIN = 2  # pixels that must show beyond a board's end


@dataclass(frozen=True)
class Scene:
    """A screenshot. `xs` and `ys` are the lines of the whole board, seen or not."""

    pixels: Pixels
    xs: Floats
    ys: Floats
    shown: Floats
    """How much of each cell is in view: neither off the picture, nor under a bar or a window."""
    hidden: Floats
    """How much of each cell's middle cannot be seen."""
    cut_off: frozenset[str]
    """The sides where the picture does not show the board's end."""


def draw_scene(
    random: Random,
    look: Look,
    game: Game,
    *,
    cut: Sequence[int] = (),
    overlays: Sequence[Overlay] = (),
) -> Scene:
    """The board on a page. It runs out of view at the sides in `cut`, which index `SIDES`."""
    board = look.draw(game.cells)
    margins = _margins(random, min(look.size))
    area = Rect(margins[0], margins[1], *board.size)
    size = area.right + margins[2], area.bottom + margins[3]
    ground = furniture.page_colour(random, look.palette)
    page = furniture.new_page(size, ground, random)
    whole = Rect(0, 0, *size)

    way = random.choice(["crop", "crop", "crop", "bars", "bars", "bars", "scroll"])
    is_off_the_lines = way == "scroll" or random.random() < 0.35
    view = _view(random, area, whole, look.size, cut, is_off_the_lines=is_off_the_lines)
    # A board that scrolls within its own frame has that frame round the part in view.
    framed = area & view if way == "scroll" else area
    _furnish(page, framed, look, game, ground, random)
    page.paste(board.crop(corners(_within(framed, area))), framed[:2])

    picture = view if way == "crop" else whole
    if way == "bars":
        picture = _draw_bars(page, view, look, random, is_off_the_lines=is_off_the_lines)
    if random.random() < 0.12:  # cropped close, or a window that is all board
        picture &= _close_round(random, area & view, min(look.size))
    colours = look.palette.covered, look.palette.opened
    canvas = Canvas(
        Image.new("RGBA", size),
        area & view,
        area[:2],
        look.size,
        colours,
        look.typeface,
        game.cells,
    )
    return overlaid(random, page, canvas, overlays, area, view & picture, picture)


def overlaid(
    random: Random,
    page: Picture,
    canvas: Canvas,
    overlays: Sequence[Overlay],
    board: Rect,
    view: Rect,
    picture: Rect,
) -> Scene:
    """The `picture` part of a page with the overlays on it. Only `view` shows the board."""
    is_clear = np.zeros((page.height, page.width), np.uint8)
    is_clear[view.top : view.bottom, view.left : view.right] = 1
    for overlay in overlays:
        overlay(canvas, random)
    if overlays:
        page.paste(canvas.layer, mask=canvas.layer)
        is_clear[np.asarray(canvas.layer.getchannel("A")) > _OPAQUE] = 0
    width, height = canvas.cell
    xs = np.arange(board.left, board.right + 1, width)
    ys = np.arange(board.top, board.bottom + 1, height)
    sums = cv2.integral(is_clear)
    shown = _shares(sums, xs, ys, 0, 0)
    middles = _shares(sums, xs, ys, round(width / 5), round(height / 5))
    return Scene(
        np.asarray(page.crop(corners(picture))),
        (xs - picture.left).astype(float),
        (ys - picture.top).astype(float),
        shown,
        1 - middles,
        _cut_off(is_clear, board, view),
    )


def _shares(
    sums: NDArray[Any], xs: NDArray[Any], ys: NDArray[Any], across: int, down: int
) -> Floats:
    """The mean of a mask over each cell less a rim, from the mask's integral."""
    rows = sums[ys[1:] - down] - sums[ys[:-1] + down]
    totals = rows[:, xs[1:] - across] - rows[:, xs[:-1] + across]
    return np.asarray(totals / (xs[1] - xs[0] - 2 * across) / (ys[1] - ys[0] - 2 * down))


def _cut_off(is_clear: Pixels, board: Rect, view: Rect) -> frozenset[str]:
    """The sides along which hardly anything beyond the board can be seen."""
    padded = np.pad(is_clear, _LEAST_MARGIN)
    left, top, right, bottom = (end + _LEAST_MARGIN for end in corners(board))
    seen = board & view
    rows = slice(seen.top + _LEAST_MARGIN, seen.bottom + _LEAST_MARGIN)
    columns = slice(seen.left + _LEAST_MARGIN, seen.right + _LEAST_MARGIN)
    beyond = (
        padded[rows, left - _LEAST_MARGIN],
        padded[top - _LEAST_MARGIN, columns],
        padded[rows, right + _LEAST_MARGIN - 1],
        padded[bottom + _LEAST_MARGIN - 1, columns],
    )
    return frozenset(side for side, line in zip(SIDES, beyond, strict=True) if line.mean() < 0.12)


def _margins(random: Random, pitch: int) -> list[int]:
    """The page's, in the order of `SIDES`. They are often equal on the left and the right."""
    cells = [random.choice([random.uniform(0.1, 1.2), random.uniform(1, 3.2)]) for _ in SIDES]
    for side in random.sample(range(4), random.choice([0, 0, 0, 0, 1, 2])):
        cells[side] = random.uniform(3, 7)
    if random.random() < 0.5:
        cells[2] = cells[0]
    cells[1] += 1
    return [max(round(pitch * each), _LEAST_MARGIN) for each in cells]


def _furnish(
    page: Picture, board: Rect, look: Look, game: Game, ground: Colour, random: Random
) -> None:
    """Draw a frame, a counter and whatever else stands round the board."""
    pitch = min(look.size)
    if random.random() < (0.3 if look.style == "text" else 0.03):
        window = furniture.draw_labels(page, board, look, ground, random)
    elif look.style == "text" and random.random() < 0.6:  # a box of line-drawing characters
        window = board.grown(pitch * random.uniform(0.15, 0.8))
        ink = legible(any_colour(random), ground, 60)
        ImageDraw.Draw(page).rectangle(corners(window), None, ink, pitch // 24 + 1)
    else:
        width, colour = look.backing()
        backing = board.grown(width * (random.random() < 0.5))
        window = furniture.draw_frame(page, backing, look, ground, random)
        page.paste(colour, corners(backing))
    count = int(np.sum(game.cells == Cell.FLAG)), int(game.mines.sum())
    framed = window
    for is_above, chance in ((True, 0.8), (False, 0.15)):
        tall = round(pitch * random.uniform(0.8, 2))
        gap = round(pitch * random.choice([0, random.uniform(0, 0.6), random.uniform(0, 0.6)]))
        top = framed.top - tall - gap if is_above else framed.bottom + gap
        bar = Rect(framed.left, top, framed.width, tall)
        if gap and random.random() < 0.25:
            bar = Rect(0, top, page.width, tall)
        if random.random() < chance:
            furniture.draw_header(page, bar, look, ground, count, random)
            window |= bar
    window = window.grown(pitch * random.uniform(0.15, 1))
    if random.random() < 0.3:  # the page is a window on a desktop
        desktop = any_colour(random)
        for beside in around(window, Rect(0, 0, *page.size)):
            page.paste(desktop, corners(beside))
        ImageDraw.Draw(page).rectangle(
            corners(window), None, any_colour(random), random.randint(0, 3)
        )
    for beside in around(window, Rect(0, 0, *page.size)):
        if random.random() < 0.4:
            furniture.draw_clutter(page, beside, pitch, look.typeface, random)


def _view(
    random: Random,
    board: Rect,
    page: Rect,
    cell: tuple[int, int],
    cut: Sequence[int],
    *,
    is_off_the_lines: bool,
) -> Rect:
    """The part of the page that is in view."""
    view = list(corners(page))
    ends = corners(board)
    for side in cut:
        pitch = cell[side % 2]
        slip = random.choice(
            [0, random.randint(-3, 3), *[round(random.uniform(-0.5, 0.5) * pitch)] * 2]
        )
        if is_off_the_lines:  # on a line, some cuts are pixel for pixel a smaller board
            slip = round(random.uniform(0.16, 0.74) * pitch)  # a thinner sliver passes for a frame
        depth = (1 if is_off_the_lines else random.choice([1, 1, 2])) * pitch + slip
        view[side] = ends[side] + (depth if side < 2 else -depth)
    return Rect.between(*view)


def _draw_bars(
    page: Picture, view: Rect, look: Look, random: Random, *, is_off_the_lines: bool
) -> Rect:
    """Put bars, or the picture's edge, round the view. Returns the picture."""
    pitch = min(look.size)
    picture = list(corners(Rect(0, 0, *page.size)))
    for side, end in enumerate(corners(view)):
        if random.random() < (0.2 if side % 2 else 0.6):
            picture[side] = end
    for bar in around(view, Rect.between(*picture)):
        colour = unlike(random, (look.palette.covered, look.palette.opened), 12)
        if is_off_the_lines and random.random() < 0.5:
            colour = look.palette.behind
        page.paste(colour, corners(bar))
        furniture.draw_clutter(page, bar.grown(-pitch / 5), pitch, look.typeface, random)
    return Rect.between(*picture)


def _close_round(random: Random, board: Rect, pitch: int) -> Rect:
    """The board with little or no margin. The top and the bottom are often spared."""
    close = board.grown(pitch * random.choice([0, random.uniform(0, 0.3)]))
    top = random.choice([0, 0, close.top])
    bottom = random.choice([close.bottom, close.bottom + 9 * pitch])
    return Rect.between(close.left, top, close.right, bottom)


def _within(inner: Rect, outer: Rect) -> Rect:
    return inner._replace(left=inner.left - outer.left, top=inner.top - outer.top)


def around(inner: Rect, outer: Rect) -> list[Rect]:
    """The strips of one rectangle that lie beside another."""
    parts = (
        Rect.between(outer.left, outer.top, inner.left, outer.bottom),
        Rect.between(inner.right, outer.top, outer.right, outer.bottom),
        Rect.between(outer.left, outer.top, outer.right, inner.top),
        Rect.between(outer.left, inner.bottom, outer.right, outer.bottom),
    )
    return [part for part in parts if part.area]
