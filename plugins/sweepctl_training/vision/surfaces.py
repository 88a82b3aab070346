"""Draws bare tiles: flat, ruled, rounded, bevelled or shaded."""

from dataclasses import dataclass
from random import Random

import numpy as np

from sweepctl.vision import Floats
from sweepctl_training.vision.colours import Colour


@dataclass(frozen=True)
class Surface:
    """How a bare tile is drawn. Lengths are in pixels, and shades in levels of brightness."""

    gap: float = 0
    """Between tiles, where the colour behind shows."""
    corner: float = 0
    line: int = 0
    """The width of a line along the top and left, or with `is_boxed`, all round."""
    line_colour: Colour = (0, 0, 0)
    is_boxed: bool = False
    is_line_after: bool = False
    """Whether the line runs along the bottom and right instead."""
    dash: int = 0
    line_inset: float = 0
    """How far each line stops short of the corners."""
    bevel: float = 0
    light: float = 0
    """Of the bevel's top and left. Negative, it makes the tile look sunken."""
    shadow: float = 0
    softness: float = 0.5
    slope: tuple[float, float, float] = (0, 0, 0)
    """How much lighter the face gets across, down and outwards."""
    gloss: float = 0
    tilt: float = 0
    """Of the edge of the gloss."""
    grain: float = 0
    dither: float = 0

    def draw(self, size: tuple[int, int], face: Colour, behind: Colour, random: Random) -> Floats:
        """The tile's pixels."""
        width, height = size
        x, y = np.arange(width) + 0.5, np.arange(height)[:, None] + 0.5
        before, after = np.minimum(x, y), np.minimum(width - x, height - y)
        across, down = x / width - 0.5, y / height - 0.5
        shade = self.slope[0] * across + self.slope[1] * down
        shade = (
            shade
            + self.slope[2] * (np.hypot(across, down) - 0.3)
            + self.gloss * (down + self.tilt * across < -0.1)
        )
        shade += self.dither * ((x + y) % 2 - 0.5)
        if self.grain:
            grains = np.random.default_rng(random.getrandbits(32)).normal(0, self.grain, (8, 8))
            shade += grains[(y * 8 / height).astype(int), (x * 8 / width).astype(int)]
        # How far inside the tile's rounded outline each pixel is.
        out_x = np.abs(x - width / 2) - (width - self.gap) / 2 + self.corner
        out_y = np.abs(y - height / 2) - (height - self.gap) / 2 + self.corner
        depth = self.corner - np.hypot(out_x.clip(0), out_y.clip(0))
        depth -= np.minimum(np.maximum(out_x, out_y), 0)
        if self.bevel:
            rim = ((self.bevel + self.line * self.is_boxed - depth) / self.softness / 2 + 0.5).clip(
                0, 1
            )
            shade += rim * np.where(before < after, self.light, -self.shadow)
        pixels = np.add(face, shade[..., None])
        if self.line:
            side = after if self.is_line_after else before
            ruled = (self.line + 0.5 - (depth if self.is_boxed else side)).clip(0, 1)
            if self.dash:
                ruled *= (x + y) // self.dash % 2
            if self.line_inset:
                ruled *= (
                    np.maximum(np.minimum(x, width - x), np.minimum(y, height - y))
                    > self.line_inset
                )
            pixels += ruled[..., None] * (self.line_colour - pixels)
        pixels += (0.5 - depth).clip(0, 1)[..., None] * (behind - pixels)
        return np.asarray(pixels.clip(0, 255), np.float32)
