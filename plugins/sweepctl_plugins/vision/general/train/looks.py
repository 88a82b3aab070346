"""Makes up a game's look, and draws boards in it."""

from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from sweepctl import Cell
from sweepctl_plugins.vision.general.inputs import Mark
from sweepctl_plugins.vision.general.train import marks
from sweepctl_plugins.vision.general.train.colours import (
    BLACK,
    RED,
    WHITE,
    Colour,
    any_colour,
    brightness,
    legible,
    lighter,
    mixed,
    shade_of,
    vivid,
)
from sweepctl_plugins.vision.general.train.marks import Picture, painted
from sweepctl_plugins.vision.general.train.surfaces import Surface

SPARE_MARKS = {16: Mark.NINE, 17: Mark.SLASH, 18: Mark.CLOCK, 19: Mark.SYMBOL, 20: Mark.ZERO}
"""Kinds of tile beyond the values of `Cell`, which teach the network what stands in a counter."""

_STYLES = {
    "bevelled": 30,
    "ruled": 17,
    "spaced": 25,
    "chequered": 9,
    "slab": 10,
    "text": 5,
    "emoji": 4,
}
_USUAL_INKS = [(128, 128, 128), (0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0)]
_USUAL_INKS += [(0, 128, 128), (0, 0, 0), (128, 128, 128)]
_UNOPENED = (Cell.COVERED, Cell.FLAG, Cell.QUESTION)


class Look:
    """One made-up game. `size` is a cell's, and `least_mark` the shortest digit, in pixels."""

    def __init__(self, random: Random, typeface: Path, side: int, least_mark: float) -> None:
        self._random = random
        self.typeface = typeface
        (self.style,) = random.choices(list(_STYLES), list(_STYLES.values()))
        stretch = random.uniform(0.8, 1.25) if self._chance(0.12) else 1
        self.size = (
            side,
            round(side * (random.choice([1, 1, 1.3]) if self.style == "text" else stretch)),
        )
        self._side = min(self.size)
        self._choose_colours()
        self._choose_surfaces()
        self._choose_marks(least_mark)

    def draw(self, kinds: NDArray[np.uint8]) -> Picture:
        """A board, from the `Cell` value or the spare mark of each tile."""
        random, (width, height) = self._random, self.size
        rows, columns = np.indices(kinds.shape)
        shades = (rows + columns) % 2 * bool(self._chequer)
        is_unopened = np.isin(kinds, _UNOPENED)
        dimmed = np.random.default_rng(random.getrandbits(32)).random(kinds.shape) < self._dimmed
        keys, which = np.unique(
            kinds * 4 + shades * 2 + (dimmed & (kinds < 9)), return_inverse=True
        )
        faces = [self._face(key // 4, key // 2 % 2) for key in keys.tolist()]
        bare = {
            face: face[0].draw(self.size, face[1], self.behind, random)
            for face in dict.fromkeys(faces)
        }
        sprites = [
            self._sprite(k // 4, face[1], k % 2)
            for k, face in zip(keys.tolist(), faces, strict=True)
        ]

        def laid_out(tiles: list[NDArray[np.generic]]) -> NDArray[np.generic]:
            board = np.array(tiles)[which.reshape(kinds.shape)].swapaxes(1, 2)
            return board.reshape(len(kinds) * height, kinds.shape[1] * width, -1)

        pixels = np.asarray(laid_out([bare[face] for face in faces]), np.float32)
        self._join(pixels, kinds == Cell.COVERED if self._flags_apart else is_unopened)
        if self._lighting:
            lights = [[random.uniform(-1, 1) * self._lighting for _ in "xy"] for _ in "xy"]
            pixels += cv2.resize(np.array(lights, np.float32), pixels.shape[1::-1])[..., None]
        board = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
        layer = Image.fromarray(laid_out([np.asarray(sprite) for sprite in sprites]))
        board.paste(layer, mask=layer)
        return board

    def _chance(self, of: float) -> bool:
        return self._random.random() < of

    def _pixels(self, least: float, most: float) -> int:
        """A whole number of pixels, between these shares of a tile."""
        return max(round(self._side * self._random.uniform(least, most)), 1)

    def _choose_colours(self) -> None:
        random = self._random
        self.opened = self.covered = any_colour(random)
        is_alike = self.style in ("text", "emoji") or (
            self.style == "bevelled" and self._chance(0.55)
        )
        while not is_alike and abs(brightness(self.covered) - brightness(self.opened)) < 14:
            nearby = shade_of(self.opened, random.uniform(16, 70), random)
            self.covered = random.choice([nearby, any_colour(random), vivid(random)])
        self.behind = random.choice(
            [self.opened, shade_of(self.opened, random.uniform(8, 60), random)]
        )
        if self.style == "spaced" and self._chance(0.4):
            self.behind = any_colour(random)
        if abs(brightness(self.behind) - brightness(self.covered)) < 10 or is_alike:
            self.behind = self.opened
        self._chequer = 0.0
        if self.style == "chequered" or (self.style in ("spaced", "ruled") and self._chance(0.15)):
            self._chequer = random.choice([-1, 1]) * random.uniform(7, random.choice([18, 18, 60]))
            self._chequer *= -1 if not 12 < brightness(self.opened) + self._chequer < 245 else 1
            # The two shades of one kind of tile must not meet those of the other.
            while abs(brightness(self.covered) - brightness(self.opened)) < abs(self._chequer) + 14:
                self.covered = any_colour(random)
        self._lighting = random.uniform(5, 35) if self._chance(0.1) else 0
        flagged = random.choice(
            [any_colour(random), shade_of(self.covered, 30, random), self.opened]
        )
        self._flags_apart = self._chance(0.5 if self.style == "slab" else 0.12)
        self._flagged = flagged if self._flags_apart else self.covered
        self._tints = [self.opened] * 9
        if self._chance(0.1):
            self._tints[1:] = (
                mixed(self.opened, vivid(random), random.uniform(0.1, 0.6)) for _ in range(8)
            )

    def _choose_surfaces(self) -> None:
        random, between = self._random, self._random.uniform
        line = Surface(
            line=self._pixels(0, 0.06),
            line_colour=shade_of(self.opened, between(10, random.choice([40, 110])), random),
            is_boxed=self._chance(0.35),
            dash=self._pixels(0, 0.1) if self._chance(0.1) else 0,
        )
        corner = self._side * random.choice(
            [0, between(0.04, 0.25), between(0.04, 0.25), between(0, 0.42)]
        )
        spaced = Surface(gap=self._pixels(0.03, 0.17), corner=corner)
        bevel = {
            "bevel": self._pixels(0.05, 0.17),
            "light": between(22, 90),
            "shadow": between(22, 90),
            "softness": random.choice([0.5, 0.5, max(self._side * between(0, 0.1), 0.5)]),
        }
        opened = covered = {"ruled": line, "spaced": spaced, "bevelled": line}.get(
            self.style, Surface()
        )
        if self.style == "bevelled":
            base = random.choice([Surface(), Surface(), line, replace(spaced, corner=corner / 2)])
            covered = replace(base, **bevel)  # type: ignore[arg-type]
            sunken = replace(
                base, bevel=self._pixels(0, 0.1), light=-between(15, 60), shadow=-between(0, 40)
            )
            opened = random.choice([line, line, line, line, base, sunken, Surface()])
            if self._chance(0.15):  # a bright rim inside a dark line
                covered = replace(
                    covered,
                    light=between(20, 60),
                    shadow=-between(0, 60),
                    line=line.line,
                    is_boxed=True,
                )
            if self.covered != self.opened and self._chance(0.2):
                opened = covered
        elif self.style == "spaced" and self._chance(0.3):
            covered = opened = replace(
                spaced, line=line.line, line_colour=line.line_colour, is_boxed=True
            )
        elif self.style == "spaced" and self._chance(0.25):
            covered = replace(spaced, bevel=self._pixels(0.04, 0.12), shadow=between(20, 60))
        elif self.style == "slab":
            opened = random.choice([Surface(), line, spaced])
            covered = spaced
        if self.style in ("bevelled", "spaced", "ruled") and self._chance(0.3):
            slope = (
                between(-30, 30) * self._chance(0.4),
                between(-50, 50),
                between(-60, 60) * self._chance(0.3),
            )
            covered = replace(
                covered,
                slope=slope,
                gloss=between(8, 35) * self._chance(0.3),
                tilt=random.choice([0, 1]),
            )
            opened = replace(opened, slope=slope) if self._chance(0.25) else opened
        if self.style in ("bevelled", "spaced", "ruled") and self._chance(0.12):
            covered = replace(
                covered, grain=between(2, 9), dither=between(30, 160) * self._chance(0.2)
            )
        self._covered, self._opened = covered, opened
        self._slab = self._pixels(0.03, 0.1) if self.style == "slab" else 0
        if self._slab and self._chance(0.25):
            self._slab = 0
            self._covered = Surface()
        self._outline = (
            self._pixels(0.03, 0.09) if self.style == "chequered" and self._chance(0.5) else 0
        )
        self._drop = self._pixels(0.05, 0.15) if self.style == "ruled" and self._chance(0.25) else 0

    def _choose_marks(self, least: float) -> None:
        random = self._random
        self._write = write = marks.lettering(random, self.typeface)
        least /= self._side
        most = min(0.8, 0.92 - self._opened.gap / self._side)
        self._height = min(max(random.triangular(0.22, 0.8, 0.55), least), most)
        self._wider = random.uniform(0.8, 1.3) if self._chance(0.3) else 1
        self._slip = random.gauss(0, 0.02), random.gauss(0, 0.03)
        one_ink = random.choice([BLACK, WHITE, any_colour(random)])
        self._inks = random.choice(
            [_USUAL_INKS, _USUAL_INKS, [one_ink] * 9, [vivid(random) for _ in range(9)]]
        )
        self._contrast = random.uniform(48, 100)
        self._dimmed = 0.4 * self._chance(0.15)
        self._halo = (
            random.choice([BLACK, WHITE])
            if self._chance(0.07) and self._height * self._side > 12
            else None
        )
        self._keycap = vivid(random) if self.style == "emoji" or self._chance(0.02) else None
        ink = legible(one_ink, self._flagged, 60)
        flag, mine = marks.flag(random, self._flagged), marks.mine(random, self.opened)
        self.marks: dict[int, Mark] = {n: Mark(n) for n in range(1, 9)} | SPARE_MARKS
        self.marks |= dict.fromkeys((Cell.ZERO, Cell.COVERED), Mark.NONE)
        self.marks |= {
            Cell.FLAG: Mark.FLAG,
            Cell.QUESTION: Mark.QUESTION,
            Cell.CROSSED: Mark.CROSSED,
        }
        self.marks |= dict.fromkeys((Cell.MINE, Cell.EXPLODED), Mark.MINE)
        if self.style == "text":
            flag = painted(write(random.choice("FFP!")), ink) if self._chance(0.6) else flag
        letter = painted(write(random.choice(marks.LETTERS)), legible(one_ink, self.opened, 60))
        self.pictures: dict[int, Picture] = {
            Cell.FLAG: flag,
            Cell.QUESTION: marks.question(
                random, painted(write("?"), ink), flag, is_plain=self.style == "text"
            ),
            Cell.MINE: mine,
            Cell.EXPLODED: mine,
            Cell.CROSSED: marks.crossed(random, random.choice([mine, flag]), self.opened),
            18: marks.clock(random, legible(one_ink, self.opened, 60)),
            19: marks.emoji(random) if self._chance(0.3) else letter,
        }
        self._heights = dict.fromkeys(
            self.pictures, min(max(random.uniform(0.35, 0.85), 1.15 * least), most + 0.05)
        )
        self._heights[Cell.QUESTION] = self._height
        if self._chance(0.5 if self.style == "emoji" else 0.05):
            self._swap(Cell.FLAG, marks.emoji(random), Mark.SYMBOL, self._heights[Cell.FLAG])
        if self._chance(0.07):
            self.marks[Cell.ZERO] = Mark.ZERO
        if self.style == "emoji":
            square = painted(
                Image.new("L", (9, 9), 255), shade_of(self.opened, random.uniform(25, 120), random)
            )
            self._swap(Cell.COVERED, square, Mark.NONE, 0.8)
            if self._chance(0.5):
                self._swap(Cell.ZERO, marks.emoji(random), Mark.SYMBOL, 0.8)
        if self.style == "text":
            dot = painted(Image.new("L", (9, 9), 255), ink)
            choices = [(painted(write("#"), ink), Mark.SYMBOL, self._height), (dot, Mark.NONE, 0.5)]
            choices += [(self.pictures[Cell.QUESTION], Mark.QUESTION, self._height)]
            self._swap(Cell.COVERED, *random.choice([*choices, (dot, Mark.NONE, 0.2)]))

    def _swap(self, kind: int, picture: Picture, mark: Mark, height: float) -> None:
        self.pictures[kind], self.marks[kind], self._heights[kind] = picture, mark, height

    def _face(self, kind: int, shade: int) -> tuple[Surface, Colour]:
        """The bare tile under a kind of mark, on the one or the other square of a chequer."""
        surface, colour = self._opened, self._tints[kind] if kind < 9 else self.opened
        if kind in _UNOPENED:
            surface, colour = self._covered, self.covered if kind == Cell.COVERED else self._flagged
        elif kind == Cell.EXPLODED:
            colour = mixed(colour, RED, 0.35)
        if self._slab and (kind == Cell.COVERED or (kind in _UNOPENED and not self._flags_apart)):
            return Surface(), self.behind  # the slab is laid over this
        return surface, lighter(colour, shade * self._chequer)

    def _sprite(self, kind: int, face: Colour, is_dimmed: int) -> Picture:
        """The mark of a kind of tile, on a clear tile."""
        tile, mark = Image.new("RGBA", self.size), self.marks[kind]
        if kind in self.pictures:
            picture, height, wider = self.pictures[kind], self._heights[kind], 1.0
        elif mark is Mark.NONE:
            return tile
        else:
            ink = legible(self._inks[mark % 9], self._keycap or face, self._contrast)
            if is_dimmed:
                ink = legible(mixed(ink, face, 0.6), self._keycap or face, 36)
            picture = painted(self._write("/" if mark is Mark.SLASH else str(mark.value)), ink)
            height, wider = self._height, self._wider
            if self._halo:
                picture = _with_halo(picture, self._halo)
            if self._keycap:
                height, inset = min(height, 0.55), round(0.08 * self._side)
                tile.paste(
                    (*self._keycap, 255), (inset, inset, tile.width - inset, tile.height - inset)
                )
        tall = height * self._side
        wide = min(tall * wider * picture.width / picture.height, 0.86 * tile.width)
        picture = picture.resize(
            (max(round(wide), 1), max(round(tall), 1)), Image.Resampling.HAMMING
        )
        left, top = (
            min(max(round((room - used) / 2 + slip * room), 0), room - used)
            for room, used, slip in zip(self.size, picture.size, self._slip, strict=True)
        )
        tile.alpha_composite(picture, (left, top))
        return tile

    def _join(self, pixels: NDArray[np.float32], is_covered: NDArray[np.bool_]) -> None:
        """Draw what covered tiles share: one slab, an outline round them all, or a shadow."""
        if not (reach := self._slab or self._outline or self._drop):
            return
        mask = is_covered.repeat(self.size[1], 0).repeat(self.size[0], 1).astype(np.float32)
        square = np.ones((2 * reach + 1,) * 2, np.uint8)
        if self._slab:
            inner = cv2.erode(mask, square, borderType=cv2.BORDER_CONSTANT, borderValue=0)
            soft = cv2.GaussianBlur(inner, (0, 0), reach, borderType=cv2.BORDER_CONSTANT)
            share, colour = ((soft - 0.5) * 2.5 * reach + 0.5).clip(0, 1), self.covered
        elif self._outline:
            share, colour = cv2.dilate(mask, square) - mask, lighter(self.covered, -35)
        else:
            share, colour = 0.5 * cv2.GaussianBlur(mask, (0, 0), reach) * (1 - mask), BLACK
        pixels += share[..., None] * (np.array(colour, np.float32) - pixels)


def _with_halo(picture: Picture, colour: Colour) -> Picture:
    padded = Image.new("RGBA", (picture.width + 6, picture.height + 6))
    padded.paste(picture, (3, 3))
    halo = painted(padded.getchannel("A").filter(ImageFilter.MaxFilter(7)), colour)
    return Image.alpha_composite(halo, padded)
