"""Reading and finding speed, beside OpenCV sliding every template over the same picture.

python -m tests.benchmarks.vision
"""

import statistics
import time

import cv2

from sweepctl.desktop import Frame
from sweepctl.vision import Grid, Recognizer, find_games
from tests.pictures import busy_screen, draw, every_digit, sights, tile_set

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


if __name__ == "__main__":
    main()
