"""Draws what surrounds a board: a frame, a counter and a timer, buttons and text."""

from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from sweepctl import Cell
from sweepctl.desktop import Rect
from sweepctl_training.vision import fonts, marks
from sweepctl_training.vision.colours import (
    BLACK,
    RED,
    Colour,
    any_colour,
    apart,
    legible,
    lighter,
    shade_of,
)
from sweepctl_training.vision.looks import Look
from sweepctl_training.vision.marks import Picture
from sweepctl_training.vision.palette import Palette

WORDS = "Game New Help Settings Score Level Easy Hard Restart Pause the of and window file view"
WORDS += " play again best times about options hint"


def page_colour(random: Random, palette: Palette) -> Colour:
    """Often that of an opened tile. Never that of a covered one with no edges to tell it by."""
    while True:
        colour = random.choice([palette.behind, palette.opened, *[any_colour(random)] * 2])
        if palette.style in ("text", "emoji") and random.random() < 0.8:
            return palette.opened
        if palette.covered == palette.opened or apart(colour, palette.covered) > 12:
            return colour


def new_page(size: tuple[int, int], ground: Colour, random: Random) -> Picture:
    """An empty page, which is sometimes shaded, grained or as busy as a photograph."""
    if random.random() < 0.8:
        return Image.new("RGB", size, ground)
    dice = np.random.default_rng(random.getrandbits(32))
    across, down = (random.choice([2, 3, 8, 60]) for _ in size)
    blots = dice.normal(0, random.choice([4, 10, 30]), (down, across, random.choice([1, 3])))
    small = Image.fromarray((blots + ground).clip(0, 255).astype(np.uint8))
    return small.resize(size, Image.Resampling.BILINEAR)


def draw_frame(page: Picture, board: Rect, look: Look, ground: Colour, random: Random) -> Rect:
    """Draw up to three lines, bevels, panels or shadows round the board. Return all they cover."""
    pen, rings, outer = ImageDraw.Draw(page), [], board
    pitch = min(look.size)
    if random.random() < (
        0.6 if look.style == "classic" else 0.1
    ):  # sunk into a raised panel, as in the classic game
        return _draw_classic_frame(page, board, pitch, random)
    for _ in range(random.choice([0, 0, 1, 1, 1, 1, 2, 3])):
        style = random.choice(["line", "bevel", "bevel", "panel", "shadow"])
        thick = max(round(pitch * random.uniform(0.02, 0.6 if style == "panel" else 0.2)), 1)
        outer = outer.grown(thick + round(pitch * random.choice([0, 0, random.uniform(0, 0.5)])))
        rings.append((style, thick, outer))
    for style, thick, ring in reversed(rings):
        box = ring.left, ring.top, ring.right - 1, ring.bottom - 1
        colour = shade_of(ground, random.uniform(15, 110), random)
        if style == "panel":
            pen.rounded_rectangle(box, random.choice([0, thick]), colour)
        elif style == "line":
            pen.rectangle(box, None, colour, thick)
        elif style == "shadow":
            for n in range(thick):
                shade = lighter(ground, -50 * ((n + 1) / thick) ** 2)
                pen.rectangle((box[0] + n, box[1] + n, box[2] - n, box[3] - n), None, shade)
        else:
            _draw_bevel(page, ring, thick, ground, random.choice([60, 60, -60]))
    return outer


def _draw_classic_frame(page: Picture, board: Rect, pitch: int, random: Random) -> Rect:
    grey = lighter((192, 192, 192), random.choice([0, 0, random.uniform(-130, 40)]))
    thick = max(round(pitch * random.uniform(0.08, 0.22)), 1)
    outer = board.grown(2 * thick + pitch * random.uniform(0.2, 0.5))
    _draw_bevel(page, outer, thick, grey, -62)
    _draw_bevel(page, board.grown(thick), thick, grey, 62)
    return outer


def _draw_bevel(page: Picture, area: Rect, thick: int, colour: Colour, relief: int) -> None:
    """A box that looks sunken, or with a negative relief, raised."""
    pen = ImageDraw.Draw(page)
    left, top, right, bottom = area.left, area.top, area.right - 1, area.bottom - 1
    pen.rectangle((left, top, right, bottom), lighter(colour, relief))
    mitres = (right - thick, top + thick), (left + thick, bottom - thick)
    pen.polygon([(left, top), (right, top), *mitres, (left, bottom)], lighter(colour, -relief))
    pen.rectangle((left + thick, top + thick, right - thick, bottom - thick), colour)


def draw_labels(page: Picture, board: Rect, look: Look, ground: Colour, random: Random) -> Rect:
    """Number the rows and columns, as games in a terminal do. Return all that this covers."""
    pen, (width, height), first = ImageDraw.Draw(page), look.size, random.randrange(2)
    face, ink = (
        fonts.font(look.typeface, round(random.uniform(0.4, 0.8) * min(look.size))),
        legible(any_colour(random), ground, 80),
    )
    top = random.choice(["0123456789", "0123456789", "JABCDEFGHI"])
    for n, x in enumerate(range(board.left, board.right, width), first):
        pen.text((x + width / 2, board.top - height / 2), top[n % 10], ink, face, "mm")
    for n, y in enumerate(range(board.top, board.bottom, height), first):
        pen.text((board.left - width / 2, y + height / 2), str(n % 10), ink, face, "mm")
    return board.grown(height)


def draw_header(
    page: Picture, bar: Rect, look: Look, ground: Colour, count: tuple[int, int], random: Random
) -> None:
    """A counter and a timer. `count` is the flags on the board, and the total of mines."""
    pen, (flags, total) = ImageDraw.Draw(page), count
    if random.random() < 0.5:
        ground = any_colour(random)
        pen.rectangle((bar.left, bar.top, bar.right - 1, bar.bottom - 1), ground)
    size = max(round(min(bar.height * random.uniform(0.4, 0.7), bar.width / 12)), 6)
    ink, face = legible(any_colour(random), ground, 90), fonts.font(look.typeface, size)
    seconds, y = random.randrange(600), bar.centre[1]
    timer = random.choice([f"{seconds:03}", f"{seconds // 60:02}:{seconds % 60:02}"])
    style = random.choice(["lights", "icons", "icons", "fraction", "words", "lights", "tiles"])
    if style == "lights":
        face = fonts.font(random.choice(fonts.files("fonts-dseg")), size)
        for text, x, anchor in (
            (f"{total - flags:03}", bar.left + 4, "lm"),
            (timer, bar.right - 4, "rm"),
        ):
            left, top, right, bottom = pen.textbbox((x, y), text, face, anchor)
            pen.rectangle((left - 2, top - 2, right + 2, bottom + 2), BLACK)
            pen.text((x, y), text, RED, face, anchor)
        _paste(page, marks.emoji(random), bar.centre[0] - size // 2, y, size)
        return
    if style == "tiles":  # which look much like a row of the board
        for text, x in (
            (f"{total - flags:02}", bar.left),
            (timer[-2:], bar.right - 2 * bar.height),
        ):
            box = x, bar.top + 1, x + 2 * bar.height - 1, bar.bottom - 2
            pen.rectangle(box, look.palette.opened, ink)
            pen.text((x + bar.height, y), text, legible(ink, look.palette.opened, 70), face, "mm")
        button = look.draw(np.array([[Cell.COVERED]], np.uint8))
        page.paste(button, (bar.centre[0] - button.width // 2, y - button.height // 2))
        _paste(page, marks.emoji(random), bar.centre[0] - size // 2, y, size)
        return
    counter = f"{flags}/{total}" if style == "fraction" else str(total - flags)
    parts = [(counter, random.choice([marks.flag, marks.mine])(random, ground), "Mines: ")]
    parts.append((timer, marks.clock(random, ink), "Time: "))
    random.shuffle(parts)
    for (text, icon, label), share in zip(parts, (0.05, 0.55), strict=True):
        x = bar.left + round(share * bar.width)
        if style != "words":
            x += _paste(page, icon, x, y, size) + size // 2
        pen.text((x, y), label * (style == "words") + text, ink, face, "lm")


def draw_clutter(page: Picture, area: Rect, pitch: int, typeface: Path, random: Random) -> None:
    """Fill part of the page with what other windows and toolbars hold."""
    if min(area.width, area.height) < 6:
        return
    ground = any_colour(random)
    panel = page.crop((area.left, area.top, area.right, area.bottom))
    if random.random() < 0.5:
        panel.paste(ground, (0, 0, *panel.size))
    pen, ink = ImageDraw.Draw(panel), legible(any_colour(random), ground, 70)
    size = max(round(pitch * random.uniform(0.25, 1)), 6)
    style, top = random.choice(["text", "text", "buttons", "icons"]), random.randrange(size)
    step = round(size * random.uniform(1.15, 1.6) * (1 if style == "text" else 1.7))
    face = fonts.font(typeface, size)
    for y in range(top, panel.height, step)[: random.choice([1, 2, 12])]:
        x: float = random.randrange(2 * size)
        if style == "text":
            pen.text(
                (x, y),
                " ".join(random.choices(WORDS.split(), k=panel.width // size // 2 + 1)),
                ink,
                face,
            )
        while style != "text" and x < panel.width:
            if style == "icons":
                x += _paste(panel, marks.icon(random, ink), round(x), y + size, size)
            else:
                word = random.choice(WORDS.split())
                end = x + face.getlength(word) + size
                pen.rounded_rectangle(
                    (x, y, end, y + 1.5 * size), size // 5, lighter(ground, 25), ink
                )
                pen.text(((x + end) / 2, y + 0.75 * size), word, ink, face, "mm")
                x = end
            x += size * random.uniform(0.3, 3)
    page.paste(panel, area[:2])


def draw_button(page: Picture, area: Rect, ground: Colour, random: Random) -> None:
    """A round button with an icon, as apps float over their boards."""
    colour = legible(any_colour(random), ground, 30)
    box = area.left, area.top, area.right, area.bottom
    ImageDraw.Draw(page).rounded_rectangle(box, area.height * random.uniform(0.15, 0.5), colour)
    size, count = max(area.height // 2, 3), max(round(area.width / area.height), 1)
    for n in range(count):
        x = area.left + round((n + 0.5) * area.width / count) - size // 2
        ink = legible(any_colour(random), colour, 80)
        if random.random() < 0.3:  # the one that is switched on, in the game's own colour
            ImageDraw.Draw(page).circle((x + size / 2, area.centre[1]), 0.8 * size, ground)
            ink = legible(ink, ground, 60)
        icon = (
            marks.flag(random, colour) if n and random.random() < 0.5 else marks.icon(random, ink)
        )
        _paste(page, icon, x, area.centre[1], size)


def _paste(page: Picture, picture: Picture, left: int, middle: int, height: int) -> int:
    """Draw a picture at that height, and return its width."""
    width = min(max(round(height * picture.width / max(picture.height, 1)), 1), 2 * height)
    if picture.height:
        picture = picture.resize((width, height), Image.Resampling.HAMMING)
        page.paste(picture.convert("RGB"), (left, middle - height // 2), picture)
    return width
