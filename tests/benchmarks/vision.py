"""Reading and finding speed, beside OpenCV sliding every template over the same picture.

    python -m tests.benchmarks.vision [CHECKOUT]

Given another checkout of sweepctl, it times whole readings by that one and this, turn about.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from PIL import Image

from sweepctl import Board, Cell
from sweepctl.desktop import Frame
from sweepctl.vision import Grid, Recognizer, find_games
from tests.pictures import (
    busy_screen,
    draw,
    every_digit,
    on_desktop,
    scaled,
    sights,
    solved,
    tile_set,
)

BOARD = every_digit(1, 30, 16)


def milliseconds(work, runs):
    """The median, in processor time, so that a busy machine matters less."""
    times = []
    for _ in range(runs + 1):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times[1:])


def slide(pixels, templates):
    for template in templates:
        cv2.matchTemplate(pixels, template, cv2.TM_SQDIFF)


def report(name, ours, baseline):
    print(f"{name:44}{ours:8.1f} ms{ours / baseline:8.3f} x baseline ({baseline:.0f} ms)")


def main():
    cv2.setNumThreads(1)
    grid = Grid.regular(12, 55, 16, 30, 16)
    for skin, tiles in (("winemine", "winemine"), ("win31", "2000"), ("winxp", "2000")):
        pixels, (sight,) = draw(BOARD, tiles), sights(skin)

        def read(pixels=pixels, sight=sight):
            # A new recognizer remembers nothing, so every tile is read.
            assert Recognizer(sight, grid).read(Frame(pixels)).board == BOARD

        baseline = milliseconds(lambda p=pixels, t=tiles: slide(p, tile_set(t)), 3)
        report(
            f"Read an expert frame by {sight.skin.spec.cells.method}",
            milliseconds(read, 50),
            baseline,
        )
    for scale in (1, 2):
        pixels = busy_screen(draw(BOARD, "2000"), scale)
        baseline = milliseconds(lambda p=pixels: slide(p, tile_set("2000")), 1)
        for skin in ("win31", None):

            def find(pixels=pixels, skin=skin):
                assert find_games(Frame(pixels), sights(skin))[0].grid.width == 30

            size = f"{pixels.shape[1]}x{pixels.shape[0]}"
            report(f"Find it on {size}, skin {skin or 'detected'}", milliseconds(find, 5), baseline)


# Prints the seconds that a warm process takes to read a picture, and its peak megabytes.
TIMER = """
import resource, sys, time, numpy, cv2, sweepctl
cv2.setNumThreads(1)
from sweepctl.vision import NoBoardError, load_picture
for name, skin in ((sys.argv[1], None), (sys.argv[2], sys.argv[3] or None)):
    pixels = load_picture(open(name, "rb").read()).pixels
    start = time.process_time()
    try:
        sweepctl.read(pixels, skin=skin)
    except NoBoardError:
        pass
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
"""


# Prints the milliseconds that reading a frame takes in play, where a cell changes each time.
LIVE_TIMER = """
import sys, time, cv2
cv2.setNumThreads(1)
from sweepctl.desktop import Frame
from sweepctl.loader import Plugins
from sweepctl.vision import Recognizer, Tiles, find_games, load_picture, load_sights
pictures = [load_picture(open(name, "rb").read()).pixels for name in sys.argv[1:3]]
frame = Frame(pictures[0])
(game,) = find_games(frame, load_sights(sys.argv[3], Plugins().registry, print))
recognizer = Recognizer(game.sight.learning(Tiles(frame, game.grid)), game.grid)
recognizer.read(frame)
start = time.process_time()
for turn in range(400):
    recognizer.read(Frame(pictures[turn % 2]))
print((time.process_time() - start) / 0.4)
"""


def compare_live(folder, checkouts):
    flagged = BOARD.with_cells({BOARD.find(Cell.COVERED)[0]: Cell.FLAG})
    shots = f"{folder}/before.png", f"{folder}/after.png"
    for shot, board in zip(shots, (BOARD, flagged), strict=True):
        Image.fromarray(on_desktop(draw(board))).save(shot)
    for skin in ("win31", "any"):
        times = {name: [] for name in checkouts}
        for name in [*checkouts] * 3:
            line = sys.executable, "-c", LIVE_TIMER, *shots, skin
            times[name].append(float(subprocess.check_output(line, env=checkouts[name])))
        figures = (f"{name} {statistics.median(each):5.2f} ms" for name, each in times.items())
        print(f"{f'a live frame, {skin}':26}", *figures, sep="   ", flush=True)


def compare(other):
    """Whole readings by this checkout, and by the other with no skin named."""
    mines = np.argwhere(np.random.default_rng(1).random((200, 240)) < 99 / 480).tolist()
    unknown_look = 255 - draw(every_digit(1, 9, 16), "2000")
    jobs = {
        "1920x1080, known look": busy_screen(draw(BOARD, "2000")),
        "3840x2160, known look": busy_screen(draw(BOARD, "2000"), 2),
        "1920x1080, unknown look": busy_screen(255 - draw(BOARD, "2000")),
        "phone, unknown look": on_desktop(
            scaled(unknown_look, 6, "BICUBIC"), 36, 200, (1080, 2400)
        ),
        "240x200 board": draw(solved(240, 200, set(map(tuple, mines)))),
    }
    folders = [str(Path(other, name).resolve()) for name in ("core", "plugins", "skins")]
    ours = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    theirs = ours | {"PYTHONPATH": os.pathsep.join(folders)}
    with TemporaryDirectory() as folder:
        Image.fromarray(draw(Board.covered(9, 9))).save(warm_up := f"{folder}/warm-up.png")
        compare_live(folder, {"other": theirs, "this": ours})
        for name, pixels in jobs.items():
            Image.fromarray(pixels).save(shot := f"{folder}/shot.png")
            runs = {"other": (theirs, ""), "this": (ours, ""), "any": (ours, "any")}
            times = {run: [] for run in runs}
            for run in [*runs] * (1 if "board" in name else 3):
                env, skin = runs[run]
                line = sys.executable, "-c", TIMER, warm_up, shot, skin
                times[run].append(subprocess.check_output(line, env=env).split())
            medians = {run: np.median(np.array(each, float), axis=0) for run, each in times.items()}
            figures = (f"{run} {s:6.2f} s {mb:4.0f} MB" for run, (s, mb) in medians.items())
            print(f"{name:26}", *figures, sep="   ", flush=True)


if __name__ == "__main__":
    compare(sys.argv[1]) if sys.argv[1:] else main()
