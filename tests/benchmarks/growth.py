"""Time and memory of whole commands: as the job grows, near the limits, and beyond them.

    python -m tests.benchmarks.growth

It fails if ten times the job costs over twenty times as much, or a refusal is slow or large.
Time is CPU time, which other work on the machine disturbs least. Unix only.
"""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

BOARDS = {"expert": (30, 16), "10 x expert": (96, 50), "100 x expert": (240, 200)}
SCREENS = {"10 megapixels": (4000, 2500), "99.9 megapixels": (12000, 8325)}
MOST_GROWTH = 20
REFUSAL_SECONDS, REFUSAL_MEGABYTES = 2, 500


def write_jobs(folder):
    from PIL import Image

    from sweepctl import Board, Cell, Position
    from tests.pictures import draw, on_desktop, solved

    pictures = {}
    for name, (width, height) in BOARDS.items():
        # At expert's density, with the left two thirds cleared.
        spots = list(Board.covered(width, height))
        mines = set(Random(1).sample(spots, len(spots) * 99 // 480))
        board = solved(width, height, mines)
        rest = [s for s in spots if 3 * s[1] > 2 * width]
        rest = [s for s in rest if all(board[n] or n[1] >= s[1] for n in board.neighbours(s))]
        board = board.with_cells(dict.fromkeys(rest, Cell.COVERED))
        (folder / f"{name}.txt").write_text(str(Position(board, len(mines))))
        pictures[name] = draw(board, counter=len(mines))
    for name, size in SCREENS.items():
        pictures[name] = on_desktop(pictures["expert"], 900, 700, size)
    for name, pixels in pictures.items():
        Image.fromarray(pixels).save(folder / f"{name}.png", compress_level=1)

    Image.new("1", (10001, 10000)).save(folder / "wide.png")
    (folder / "wide.txt").write_text(("#" * 1000 + "\n") * 1000)
    (folder / "commas.txt").write_text(("#," * 1000 + "\n") * 500)
    (folder / "tall.txt").write_text("#\n" * 500_000)
    (folder / "line.jsonl").write_text("[" * 20_000_000)
    for name in ("huge.txt", "huge.toml", "huge.mbf", "huge.png", "heavy.png"):
        with (folder / name).open("wb") as file:
            file.write((folder / "wide.png").read_bytes() if name.endswith("png") else b"")
            file.truncate(199 << 20 if name == "heavy.png" else 4 << 30)  # sparse


def measure(folder, *arguments, status=0):
    """Seconds and megabytes."""
    line = [sys.executable, "-m", "sweepctl", *arguments]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as p:
        said = p.stderr.read().decode()
        _, ending, usage = os.wait4(p.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status or (status and "limit" not in said):
        sys.exit(f"{' '.join(arguments)}: {said}")
    seconds = usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"{' '.join(arguments):48}{seconds:7.2f} s{megabytes:6} MB", flush=True)
    return seconds, megabytes


def grows_too_fast(costs):
    return any(
        large > MOST_GROWTH * small
        for before, after in pairwise(costs)
        for small, large in zip(before, after, strict=True)
    )


def main(folder):
    # Elsewhere, because a child's peak memory counts what its parent held.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(write_jobs, folder).result()
    print("Once to warm the caches:")
    measure(folder, "solve", "expert.txt")
    print("Growth:")
    series = [
        [measure(folder, "solve", f"{name}.txt", "--json") for name in BOARDS],
        [measure(folder, "read", f"{name}.png") for name in BOARDS],
        [measure(folder, "read", f"{name}.png") for name in SCREENS],
    ]
    print("Refusals:")
    lines = [("solve", f"{name}.txt") for name in ("wide", "commas", "tall", "huge")]
    lines += [("read", f"{name}.png") for name in ("wide", "heavy", "huge")]
    lines += [("bench", "--layouts", name) for name in ("line.jsonl", "huge.mbf")]
    lines += [("solve", "heavy.png"), ("config", "--config", "huge.toml")]
    refusals = [measure(folder, *line, status=2) for line in lines]
    is_costly = any(s > REFUSAL_SECONDS or mb > REFUSAL_MEGABYTES for s, mb in refusals)
    return int(is_costly or any(map(grows_too_fast, series)))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
