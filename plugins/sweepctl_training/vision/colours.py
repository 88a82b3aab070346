"""Random colours of the kinds that games use."""

import colorsys
from collections.abc import Iterable
from random import Random

Colour = tuple[int, int, int]

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (235, 20, 15)


def any_colour(random: Random) -> Colour:
    """Grey, nearly grey or bright, and light more often than dark."""
    saturation = random.choice([0, 0, random.uniform(0, 0.2), random.uniform(0.2, 1)])
    value = random.choice([random.uniform(0.7, 1), random.uniform(0.05, 1), random.uniform(0, 0.3)])
    return _rgb(c * 255 for c in colorsys.hsv_to_rgb(random.random(), saturation, value))


def vivid(random: Random) -> Colour:
    """A colour with a clear hue."""
    hsv = random.random(), random.uniform(0.4, 1), random.uniform(0.4, 1)
    return _rgb(c * 255 for c in colorsys.hsv_to_rgb(*hsv))


def brightness(colour: Colour) -> float:
    """From 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def lighter(colour: Colour, by: float) -> Colour:
    """Darker, if `by` is negative."""
    return _rgb(channel + by for channel in colour)


def shade_of(colour: Colour, by: float, random: Random) -> Colour:
    """Lighter or darker by that much, whichever there is room for."""
    ways = [way for way in (by, -by) if 0 <= brightness(colour) + way <= 255]
    return lighter(colour, random.choice(ways or [by]))


def mixed(this: Colour, that: Colour, share: float) -> Colour:
    """`share` of the way from this to that."""
    return _rgb(a + (b - a) * share for a, b in zip(this, that, strict=True))


def legible(ink: Colour, ground: Colour, contrast: float) -> Colour:
    """The ink, moved towards black or white until it stands out from the ground by that much."""
    end = BLACK if brightness(ground) > 120 else WHITE
    inks = (mixed(ink, end, step / 10) for step in range(10))
    return next((ink for ink in inks if abs(brightness(ink) - brightness(ground)) > contrast), end)


def apart(this: Colour, that: Colour) -> int:
    """How far two colours are in the channel where they differ most."""
    return max(abs(a - b) for a, b in zip(this, that, strict=True))


def unlike(random: Random, others: Iterable[Colour], by: int) -> Colour:
    """Any colour that is at least so far from each of the others."""
    others = list(others)
    while True:
        colour = random.choice([any_colour(random), any_colour(random), vivid(random)])
        if all(apart(colour, other) >= by for other in others):
            return colour


def _rgb(channels: Iterable[float]) -> Colour:
    red, green, blue = (round(min(max(channel, 0), 255)) for channel in channels)
    return red, green, blue
