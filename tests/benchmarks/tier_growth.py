"""How the time of each tier, and of the whole of `solve`, grows with four times the cells.

    python -m tests.benchmarks.tier_growth

Time is CPU time, the least of several tries. Under a millisecond it is too short to judge.
"""

import contextlib
import io
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from sweepctl import Board, Cell, Position
from sweepctl.cli import main as command_line
from sweepctl.config import Config
from sweepctl.loader import Plugins
from sweepctl.solver import Solver
from tests.pictures import solved

SIDES, MOST_GROWTH, TRIES = (128, 256), 5, 5
PATCH = 32  # a board repeats one patch, so that the larger is no harder cell for cell


def lone_numbers(side):
    rows = ["".join("1" if r % 3 == c % 3 == 0 else "#" for c in range(side)) for r in range(side)]
    return Position(Board.from_rows(rows), "".join(rows).count("1"))


def scattered(side, density, opened):
    """Mines at that density, and that share of the other cells open, but for a covered border."""
    dice, patch = Random(1), list(Board.covered(PATCH, PATCH))
    kinds = {spot: (dice.random() < density, dice.random() < opened) for spot in patch}
    spots = {s: kinds[s[0] % PATCH, s[1] % PATCH] for s in Board.covered(side, side)}
    mines = {spot for spot, (is_mine, _) in spots.items() if is_mine}
    covered = [
        spot
        for spot, (is_mine, is_open) in spots.items()
        if is_mine or not is_open or min(spot[0] % PATCH, spot[1] % PATCH) < 2
    ]
    board = solved(side, side, mines).with_cells(dict.fromkeys(covered, Cell.COVERED))
    return Position(board, len(mines))


def fifty_fifties(side):
    """Row upon row of walled-in pairs."""
    mines = {(r, c) for r in range(side) for c in range(side) if r % 4 == 0 or c % 4 == 0}
    mines |= {(r, c) for r in range(1, side, 4) for c in range(1, side, 4)}
    pairs = [(r, c + 1) for r in range(1, side, 4) for c in range(1, side, 4)]
    board = solved(side, side, mines).with_cells(dict.fromkeys([*mines, *pairs], Cell.COVERED))
    return Position(board, len(mines))


BOARDS = {
    "lone numbers": lone_numbers,
    "sparse": lambda side: scattered(side, 0.1, 0.05),
    "dense": lambda side: scattered(side, 0.3, 0.1),
    "dense, half open": lambda side: scattered(side, 0.3, 0.6),
    "walled in": fifty_fifties,
}


def seconds(job, position, tries):
    def once():
        afresh, began = Position(position.board, position.mines), time.process_time()
        job(afresh)
        return time.process_time() - began

    return min(once() for _ in range(tries))


def solve(position):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "board.txt")).write_text(str(position))
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            assert command_line(["solve", str(path), "--json"]) == 0


def main():
    registry, worst = Plugins().registry, 0
    solvers = {name: Solver(registry, Config(tiers=[name])) for name in registry.names("tier")}
    jobs = {name: solver.decide for name, solver in solvers.items()} | {"solve": solve}
    for kind, make in BOARDS.items():
        positions = [make(side) for side in SIDES]
        for name, job in jobs.items():
            small, large = (seconds(job, each, 2 if job is solve else TRIES) for each in positions)
            worst = max(worst, growth := large / max(small, 0.001))
            print(f"{kind:18}{name:16}{small:8.3f} s{large:8.3f} s{growth:6.1f} x", flush=True)
    print(f"At worst {worst:.1f} times (limit {MOST_GROWTH})")
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
