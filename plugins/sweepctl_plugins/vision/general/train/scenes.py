"""Draws a whole screenshot of a made-up game, and keeps the truth about it."""

import io
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sweepctl import Cell, Spot
from sweepctl.desktop import Pixels, Rect
from sweepctl.vision import Floats
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.train import page as furniture
from sweepctl_plugins.vision.general.train.looks import Look

SIDES = ("left", "top", "right", "bottom")


@dataclass(frozen=True)
class Scene:
    """A screenshot. `xs` and `ys` are the lines of the whole board, seen or not."""

    pixels: Pixels
    xs: Floats
    ys: Floats
    shown: Floats
    """How much of each cell is in view."""
    hidden: Floats
    """How much of each cell's middle a button hides."""
    pointed_at: Floats
    """And how much a mouse pointer does."""
    hinted: list[Spot]
    """The cells that were given a hint or a pointer."""
    cut_off: frozenset[str]


def draw_scene(
    random: Random,
    look: Look,
    kinds: NDArray[np.uint8],
    mines: int,
    *,
    hints: int = 0,
    cropped: float = 0.25,
    buttons: float = 0.1,
) -> Scene:
    """The board on a page.

    `cropped` is the chance that it runs off the picture or under a bar, and `buttons` that one
    floats over it.
    """
    board, pitch = look.draw(kinds), look.size[0]
    margins = [
        round(pitch * random.choice([random.uniform(0.1, 1.2), random.uniform(1, 4)]))
        for _ in SIDES
    ]
    margins[1] += pitch
    area = Rect(margins[0], margins[1], *board.size)
    ground = furniture.page_colour(random, look)
    page = furniture.new_page((area.right + margins[2], area.bottom + margins[3]), ground, random)
    if look.style == "text" and random.random() < 0.3:
        framed = furniture.draw_labels(page, area, look, ground, random)
    else:
        framed = furniture.draw_frame(page, area, pitch, ground, random)
    tall = round(pitch * random.uniform(1, 2))
    bar = Rect(
        framed.left,
        framed.top - tall - round(pitch * random.choice([0, random.uniform(0, 0.6)])),
        framed.width,
        tall,
    )
    window = framed
    if bar.top > -tall / 4 and random.random() < 0.8:
        furniture.draw_header(
            page, bar, look, ground, (int(np.sum(kinds == Cell.FLAG)), mines), random
        )
        window |= bar
    for beside in _around(window.grown(pitch * random.uniform(0.15, 1)), Rect(0, 0, *page.size)):
        if random.random() < 0.4:
            furniture.draw_clutter(page, beside, pitch, look.typeface, random)
    page.paste(board, area[:2])

    view, picture, cut_off = _view(random, area, Rect(0, 0, *page.size), look.size, cropped)
    for beside in _around(view, picture):
        page.paste(furniture.bar_colour(random, look), _box(beside))
        furniture.draw_clutter(page, beside.grown(-pitch / 5), pitch, look.typeface, random)
    bare = np.asarray(page)
    if random.random() < buttons and min(kinds.shape) > 5:
        high = round(pitch * random.uniform(0.9, 1.7))
        button = Rect(0, 0, high * random.choice([1, 1, 2]), high)
        seen = view & area
        left = seen.left + round(random.uniform(0.1, 0.95) * (seen.width - button.width))
        top = seen.bottom - high - round(pitch * random.uniform(0.1, 1.5))
        furniture.draw_button(page, Rect(left, top, *button[2:]), look.covered, random)
    buttoned = np.asarray(page)
    spots = [(random.randrange(len(kinds)), random.randrange(kinds.shape[1])) for _ in range(hints)]
    tiles = [Rect(area.left + c * pitch, area.top + r * look.size[1], *look.size) for r, c in spots]
    pointers = random.randint(0, hints)
    for spot, tile in zip(spots[pointers:], tiles[pointers:], strict=True):
        is_bare = kinds[spot] == Cell.COVERED and look.marks[Cell.COVERED] is Mark.NONE
        furniture.draw_hint(page, tile, look.typeface if is_bare else None, random)
    hinted = np.asarray(page)
    for tile in tiles[:pointers]:
        furniture.draw_pointer(page, tile, random)

    def share(mask: NDArray[np.generic], rim: int = 0) -> Floats:
        cells = mask[area.top : area.bottom, area.left : area.right]
        cells = cells.reshape(len(kinds), look.size[1], -1, pitch)
        return np.asarray(
            cells[:, rim : look.size[1] - rim, :, rim : pitch - rim].mean(axis=(1, 3))
        )

    def changed(before: Pixels, after: Pixels) -> NDArray[np.bool_]:
        return np.asarray(cv2.cvtColor(cv2.absdiff(before, after), cv2.COLOR_RGB2GRAY) > 0)

    in_view = np.zeros(bare.shape[:2], bool)
    in_view[view.top : view.bottom, view.left : view.right] = True
    return Scene(
        np.asarray(page.crop(_box(picture))),
        area.left - picture.left + np.arange(kinds.shape[1] + 1.0) * pitch,
        area.top - picture.top + np.arange(kinds.shape[0] + 1.0) * look.size[1],
        share(in_view),
        share(changed(bare, buttoned), pitch // 6),
        share(changed(hinted, np.asarray(page)), pitch // 4),
        spots,
        cut_off,
    )


def spoil(random: Random, scene: Scene, scale: float) -> Scene:
    """As screenshots reach us: rescaled, too bright or too dim, and recompressed."""
    picture = Image.fromarray(scene.pixels)
    size = round(picture.width * scale), round(picture.height * scale)
    ways = ["BILINEAR", "BICUBIC", "LANCZOS", "NEAREST" if scale > 1 else "BOX"]
    xs, ys = scene.xs * size[0] / picture.width, scene.ys * size[1] / picture.height
    picture = picture.resize(size, Image.Resampling[random.choice(ways)])
    if random.random() < 0.12:
        gain = random.uniform(0.65, 1)
        lift = random.choice([0, 255 * (1 - gain)])
        picture = picture.point(lambda level: round(lift + gain * level))
    if random.random() < 0.5:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=random.randint(70, 95))
        picture = Image.open(file)
    return replace(scene, pixels=np.asarray(picture), xs=xs, ys=ys)


def _view(
    random: Random, board: Rect, page: Rect, cell: tuple[int, int], cropped: float
) -> tuple[Rect, Rect, frozenset[str]]:
    """The part of the page in view, the picture that holds it, and the sides that it cuts off."""
    if random.random() < 0.08:
        tight = board.grown(cell[0] * random.choice([0, random.uniform(0, 0.3)])) & page
        return tight, tight, frozenset()
    view, picture, ends = list(_box(page)), list(_box(page)), _box(board)
    cut = [n for n in range(4) if random.random() < 0.5] if random.random() < cropped else []
    for n in cut:
        # Never near a half, where nobody could say whether the cell counts.
        # Nor does a bar start just on a line, where it would pass for the board's end.
        is_bar = random.random() < (0.5 if n % 2 else 0.15)
        near = random.uniform(0.17 if is_bar else 0, 0.4)
        view[n] = ends[n] + round(random.choice([1 + near, 2 - near]) * cell[n % 2]) * (
            1 if n < 2 else -1
        )
        if not is_bar:
            picture[n] = view[n]
    return Rect.between(*view), Rect.between(*picture), frozenset(SIDES[n] for n in cut)


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    parts = (
        Rect.between(outer.left, outer.top, inner.left, outer.bottom),
        Rect.between(inner.right, outer.top, outer.right, outer.bottom),
        Rect.between(outer.left, outer.top, outer.right, inner.top),
        Rect.between(outer.left, inner.bottom, outer.right, outer.bottom),
    )
    return [part for part in parts if part.area]


def _box(area: Rect) -> tuple[int, int, int, int]:
    return area.left, area.top, area.right, area.bottom
