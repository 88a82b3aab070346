"""Pictures of boards whose every cell is known, and the harm that screenshots come to."""

import io
import struct
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from sweepctl import Board, Cell, Level
from sweepctl.desktop import Frame
from sweepctl.loader import Plugins
from sweepctl.vision import find_games, load_sights
from sweepctl_plugins.practice import art
from sweepctl_plugins.practice.cabinet import Cabinet

DRAWN = [cell for cell in Cell if cell is not Cell.UNKNOWN]


@cache
def sights(skin=None):
    return load_sights(skin, Plugins().registry, pytest.fail)


def read(pixels, skin=None):
    frame = Frame(pixels)
    return find_games(frame, sights(skin))[0].read(frame)


@cache
def tile_set(name):
    """A picture of each cell, in the order of `Cell`. Other games' tiles come from their files."""
    if name == "practice":
        return np.array([art.tile(cell) for cell in DRAWN])
    if name == "winemine":
        return _winemine_strip()[[*range(12), 14, 12, 13]]
    if not (spec := find_spec("minesweeper")):
        pytest.skip("needs pygame-minesweeper, from the dev extra on Python 3.13 or earlier")
    sheet = Image.open(Path(spec.origin).parent / f"images/tiles/{name}.png").convert("RGB")
    tiles = np.asarray(sheet).reshape(2, 16, 8, 16, 3).swapaxes(1, 2).reshape(16, 16, 16, 3)
    return tiles[[1, *range(8, 16), 0, 2, 3, 5, 6, 7]]


def _winemine_strip():
    programs = list(Path("/usr/lib").glob("*/wine/*-windows/winemine.exe"))
    if not programs:
        pytest.skip("needs wine; .ci/run lists the Debian packages")
    program = programs[0].read_bytes()
    bitmap = program[program.index(struct.pack("<Iii", 40, 16, 256)) :]
    strip = Image.open(io.BytesIO(bitmap), formats=["DIB"]).convert("RGB")
    return np.asarray(strip).reshape(16, 16, 16, 3)


def draw(board, tiles="practice", counter=10):
    """The board in the practice game's frame."""
    cabinet = Cabinet(Level(board.width, board.height, counter))
    frame = Frame(cabinet.draw())
    if tiles == "winemine":
        frame.pixels[:] = 0
    cells = np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
    field = frame.crop(cabinet.board_rect).pixels
    field[:] = tile_set(tiles)[cells].swapaxes(1, 2).reshape(field.shape)
    return frame.pixels


def solved(width, height, mines):
    """The board with every safe cell open."""
    board = Board.covered(width, height)
    safe = (spot for spot in board if spot not in mines)
    return board.with_cells({s: Cell(len(mines.intersection(board.neighbours(s)))) for s in safe})


def every_digit(seed, width=16, height=16):
    """A game in play that shows 0 to 8, flags and a question mark."""
    random = Random(seed)
    while True:
        spots = Board.covered(width, height)
        mines = {spot for spot in spots if random.random() < 0.05 + 0.6 * spot[1] / width}
        walled = random.randrange(1, height - 1), random.randrange(width // 2, width - 1)
        mines = mines.union(spots.neighbours(walled)) - {walled}
        board = solved(width, height, mines)
        marks = {mine: Cell.FLAG for mine in sorted(mines) if random.random() < 0.4}
        unopened = dict.fromkeys(random.sample(board.find(Cell.FOUR, Cell.FIVE), 3), Cell.COVERED)
        board = board.with_cells(marks | unopened | {max(mines): Cell.QUESTION})
        beside_zeros = {board[n] for zero in board.find(Cell.ZERO) for n in board.neighbours(zero)}
        if all(board.count(Cell(n)) for n in range(9)) and Cell.COVERED not in beside_zeros:
            return board


def on_desktop(pixels, left=37, top=21, size=None, colour=(40, 90, 120)):
    desktop = Image.new("RGB", size or (pixels.shape[1] + 80, pixels.shape[0] + 80), colour)
    desktop.paste(Image.fromarray(pixels), (left, top))
    return np.array(desktop)


def scaled(pixels, by, way="NEAREST"):
    size = round(pixels.shape[1] * by), round(pixels.shape[0] * by)
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling[way]))


def spoilt(pixels, random, scales=(0.75, 3)):
    """Rescaled, moved, tinted, and half the time saved as JPEG. Also says how."""
    scale = np.exp(random.uniform(*np.log(scales)))
    way = random.choice(["BILINEAR", "BICUBIC", "LANCZOS"])
    pixels = scaled(pixels, scale, way)
    colour = tuple(random.randrange(256) for _ in "rgb")
    pixels = on_desktop(pixels, random.randrange(10, 70), random.randrange(10, 70), colour=colour)
    tint = [random.randint(-4, 4) for _ in "rgb"]
    pixels = np.clip(pixels.astype(int) + tint, 0, 255).astype(np.uint8)
    if quality := random.choice([0, random.randint(75, 95)]):
        file = io.BytesIO()
        Image.fromarray(pixels).save(file, "JPEG", quality=quality)
        pixels = np.asarray(Image.open(file))
    return pixels, f"{scale:.2f}x {way}, JPEG {quality}"


def busy_screen(game=None, scale=1):
    """The game among windows full of text, a table and icons."""
    random, screen = Random(0), Image.new("RGB", (1920, 1080), "#27496b")
    pen = ImageDraw.Draw(screen)
    for y in range(20, 1040, 80):
        pen.rounded_rectangle((20, y, 68, y + 48), 8, tuple(random.choices(range(256), k=3)))
    pen.rectangle((120, 30, 1000, 1040), "white")
    for y in range(50, 1020, 18):
        pen.text((140, y), "".join(random.choices("etaoin shrdlu", k=150)), "black")
    for x in range(1040, 1860, 80):
        for y in range(30, 400, 22):
            pen.rectangle((x, y, x + 80, y + 22), "white", "#c8c8c8")
            pen.text((x + 8, y + 5), str(random.randrange(9999)), "black")
    if game is not None:
        screen.paste(Image.fromarray(game), (1111, 555))
    return np.asarray(screen.resize((1920 * scale, 1080 * scale), Image.Resampling.BICUBIC))
