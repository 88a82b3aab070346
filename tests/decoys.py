"""Pictures of grids that are not Minesweeper. Each kind takes a seeded `Random`."""

import calendar
from itertools import product
from math import cos, pi, sin, sqrt

import numpy as np
from PIL import Image, ImageDraw, ImageFont


def sheet(size, colour="white"):
    picture = Image.new("RGB", size, colour)
    return picture, ImageDraw.Draw(picture)


def table(
    random, cell, texts, fill=lambda row, column: "white", line="#b0b0b0", gap=0, ink="black"
):
    """Boxes with a text in the middle of each."""
    width, height = cell
    left, top = random.randint(10, 90), random.randint(10, 90)
    picture, pen = sheet((len(texts[0]) * width + 2 * left, len(texts) * height + 2 * top))
    font = ImageFont.load_default(round(min(cell) * random.uniform(0.4, 0.62)))
    for row, column in product(range(len(texts)), range(len(texts[0]))):
        x, y = left + column * width, top + row * height
        box = x + gap, y + gap, x + width - gap, y + height - gap
        pen.rounded_rectangle(box, 2 * gap, fill(row, column), line)
        pen.text((x + width / 2, y + height / 2), texts[row][column], ink, font, "mm")
    return np.asarray(picture)


def spreadsheet(random):
    height, filled = random.randint(18, 30), random.choice([0, 0.2, 0.6, 1])
    most = random.choice([3, 9, 500])
    texts = [
        [str(random.randint(1, most)) * (random.random() < filled) for _ in range(12)]
        for _ in range(16)
    ]
    return table(random, (height * random.choice([1, 2, 3]), height), texts)


def month(random):
    weeks = calendar.monthcalendar(2000 + random.randrange(30), random.randint(1, 12))
    texts = [list("MTWTFSS"), *([str(day or "") for day in week] for week in weeks)]
    side = random.randint(28, 70)
    return table(random, (side, side), texts, line=random.choice(["white", "#c0c0c0"]))


def sudoku(random):
    digits, given = random.sample("123456789", 9), random.uniform(0.25, 0.9)
    texts = [
        [digits[(3 * r + r // 3 + c) % 9] * (random.random() < given) for c in range(9)]
        for r in range(9)
    ]
    shade = random.choice(["white", "#dde4ee"])

    def fill(row, column):
        return shade if texts[row][column] else "white"

    side = random.randint(26, 70)
    return table(random, (side, side), texts, fill)


def chessboard(random):
    rows = ["RNBQKBNR", "P" * 8, *[" " * 8] * 4, "P" * 8, "RNBQKBNR"]
    texts = random.choice([rows, [" " * 8] * 8])
    shades = random.choice([("#f0d9b5", "#b58863"), ("#eeeed2", "#769656"), ("white", "#505050")])
    side = random.randint(24, 80)
    return table(random, (side, side), texts, lambda r, c: shades[(r + c) % 2], None)


def game_2048(random):
    values = random.choice([["", "", "", "", "2", "4"], ["", "2", "4", "8", "16", "64"]])
    texts = [random.choices(values, k=4) for _ in range(4)]
    shades = {"": "#cdc1b4", "2": "#eee4da", "4": "#ede0c8"}
    side = random.randint(60, 130)
    return table(
        random,
        (side, side),
        texts,
        lambda r, c: shades.get(texts[r][c], "#f2b179"),
        None,
        side // 16,
    )


def nonogram(random):
    def is_clue(row, column):
        return (row < 3) != (column < 3)

    def text(row, column):
        return str(random.randint(1, 5)) * (
            is_clue(row, column) and min(row, column) + random.random() * 2 > 1.5
        )

    texts, filled = [[text(r, c) for c in range(13)] for r in range(13)], random.choice([0, 0.4])
    margin = random.choice(["white", "#e0e0e0"])

    def fill(row, column):
        return margin if min(row, column) < 3 else "black" if random.random() < filled else "white"

    side = random.randint(18, 44)
    return table(random, (side, side), texts, fill)


def keyboard(random):
    rows = random.choice(
        [["1234567890", "QWERTYUIOP", "ASDFGHJKL;", "ZXCVBNM,./"], ["123", "456", "789", "*0#"]]
    )
    side = random.randint(30, 80)
    return table(random, (side, side), rows, lambda r, c: "#dddddd", "#888888", side // 14)


def icons(random):
    side = random.randint(40, 100)
    picture, pen = sheet((side * 9, side * 7), "#2a4a6a")
    for x, y in product(range(side // 2, 8 * side, side), range(side // 2, 6 * side, side)):
        colour = tuple(random.choices(range(256), k=3))
        pen.rounded_rectangle((x, y, x + 0.7 * side, y + 0.7 * side), side // 8, colour)
        middle = x + 0.35 * side, y + 0.35 * side, side * random.uniform(0.1, 0.25)
        pen.regular_polygon(middle, random.randint(3, 8), random.randrange(90), "white")
    return np.asarray(picture)


def hexagonal(random):
    """Minesweeper, but with six neighbours."""
    radius, is_turned = random.randint(14, 36), random.random() < 0.5
    picture, pen = sheet((24 * radius, 24 * radius))
    font = ImageFont.load_default(radius)
    for row, column in product(range(11), range(11)):
        x, y = sqrt(3) * radius * (column + 1.5 + row % 2 / 2), 1.5 * radius * (row + 1.5)
        corners = [(x + radius * sin(n * pi / 3), y + radius * cos(n * pi / 3)) for n in range(6)]
        turned = [point[:: -1 if is_turned else 1] for point in [(x, y), *corners]]
        is_open = abs(row - 5) + abs(column - 4) < 6 and random.random() < 0.85
        pen.polygon(turned[1:], "#e8e8e8" if is_open else "#7090c0", "#404040")
        pen.text(turned[0], random.choice(["", "1", "1", "2", "3"]) * is_open, "navy", font, "mm")
    return np.asarray(picture)


DECOYS = [spreadsheet, month, sudoku, chessboard, game_2048, nonogram, keyboard, icons, hexagonal]
