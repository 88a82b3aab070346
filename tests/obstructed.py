"""Screenshots in which something hides part of the board, with edges on and near its lines."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw

from sweepctl import Cell
from sweepctl_training.vision import overlays
from sweepctl_training.vision.scenes import Scene
from tests.made_up import Shot, board_of, shot, usual_game
from tests.pictures import draw, on_desktop, scaled

KINDS = ("patch", "window", "crop", "scroll")
SHIPPED_LOOKS = ("practice", "2000", "95", "monochrome", "winemine")
LEFT, TOP, PITCH = 12, 55, 16  # of the board in `draw`'s picture


def obstructed(seed):
    """Every other one is in a made-up look, and the rest in the looks of the shipped skins."""
    random = Random(f"obstructed {seed}")
    kind = KINDS[seed // 2 % len(KINDS)]
    if seed % 2:
        return _in_a_shipped_look(random, kind)
    if kind in ("crop", "scroll"):  # the scene picks between the picture's edge, bars and a frame
        return shot(f"cut {seed}", cut=random.sample(range(4), random.choice([1, 1, 2, 3, 4])))
    over = [overlays.draw_patch] if kind == "patch" else [overlays.draw_window, overlays.draw_note]
    return shot(f"hidden {seed}", overlays=[random.choice(over)])


def _in_a_shipped_look(random, kind):
    game = usual_game(random)
    tiles = random.choice(SHIPPED_LOOKS)
    counter = int(game.mines.sum() - np.sum(game.cells == Cell.FLAG))
    pixels = draw(board_of(game.cells), tiles, max(counter, 0))
    corner = np.array([LEFT, TOP])
    if kind == "scroll":
        pixels, corner = _scrolled(random, game, pixels, tiles, max(counter, 0))
    scale = random.choice([1, 1, 2, random.uniform(1, 2.5)])
    pixels = on_desktop(scaled(pixels, scale, "BILINEAR" if scale % 1 else "NEAREST"), 40, 40)
    height, width = game.cells.shape
    xs = 40 + scale * (corner[0] + PITCH * np.arange(width + 1))
    ys = 40 + scale * (corner[1] + PITCH * np.arange(height + 1))
    picture = Image.fromarray(pixels)
    if kind == "patch":
        _patch(random, picture, game, xs, ys)
    elif kind == "window":
        _window(random, picture, xs, ys)
    elif kind == "crop":
        box = _part(random, picture, xs, ys, random.sample(range(4), random.randint(1, 4)))
        picture = picture.crop(box)
        xs -= box[0]
        ys -= box[1]
    return Shot(Scene(np.asarray(picture), xs, ys, None, None, frozenset()), game, tiles)


def _near(random, line, pitch):
    return round(
        line + random.choice([0, random.randint(-4, 4), random.uniform(-0.5, 0.5) * pitch])
    )


def _part(random, picture, xs, ys, sides):
    """The picture's box, with these of its left, top, right and bottom moved in on to the board."""
    box = [0, 0, *picture.size]
    for side in sides:
        lines = (xs, ys)[side % 2]
        depth = random.randint(1, (len(lines) - 5) // 2)
        box[side] = _near(random, lines[depth if side < 2 else -1 - depth], lines[1] - lines[0])
    return box


def _patch(random, picture, game, xs, ys):
    """A blot on one tile, which is a flag if there is one, or on any."""
    flags = np.argwhere(game.cells == Cell.FLAG).tolist()
    anywhere = np.argwhere(game.cells >= 0).tolist()
    row, column = random.choice(random.choice([flags or anywhere, anywhere]))
    spare = random.randint(-2, 3)
    box = xs[column] - spare, ys[row] - spare, xs[column + 1] + spare - 1, ys[row + 1] + spare - 1
    pen = ImageDraw.Draw(picture)
    colour = random.choice(["red", "blue", "yellow", "orange", "purple", "black", "white"])
    random.choice([pen.rectangle, pen.ellipse])(box, colour)


def _window(random, picture, xs, ys):
    side = random.randrange(4)
    edge = _part(random, picture, xs, ys, [side])[side]
    box = [random.randint(-5, 45), random.randint(-5, 45), picture.width, picture.height]
    box[(side + 2) % 4] = edge
    pen = ImageDraw.Draw(picture)
    pen.rectangle(
        box, random.choice(["white", "#f0f0f0", "#303030"]), random.choice([None, "#555"])
    )
    pen.rectangle((box[0], box[1], box[2], box[1] + 20), random.choice(["#dcdad5", "#204a87"]))
    pen.text((box[0] + 6, box[1] + 4), "Notes\n\nBuy milk", "gray")


def _scrolled(random, game, pixels, tiles, counter):
    """A smaller game's frame, with the board moved in it. Exactly on a line, nothing tells."""
    height, width = (side - random.randint(2, 3) for side in game.cells.shape)
    slips = [random.choice([0, 0, 1]) * PITCH + random.randint(2, PITCH - 2) for _ in "xy"]
    small = draw(board_of(game.cells[:height, :width]), tiles, counter)
    view = pixels[TOP + slips[1] :, LEFT + slips[0] :][: PITCH * height, : PITCH * width]
    small[TOP : TOP + PITCH * height, LEFT : LEFT + PITCH * width] = view
    return small, np.array([LEFT, TOP]) - slips
