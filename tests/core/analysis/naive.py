"""Slow, obvious versions of what the solver does, and positions to try them on."""

import json
import random
from functools import cache
from itertools import combinations

from sweepctl import Board, Cell, Position
from tests.material import shared

MAYBE_MINE = (Cell.COVERED, Cell.FLAG, Cell.QUESTION, Cell.UNKNOWN)


def position(rows, mines=None, **known):
    return Position(Board.from_rows(rows.split()), mines, **known)


def reference(name):
    """Each line of a file of positions, with the position."""
    for line in shared(f"positions/{name}.jsonl").read_text().splitlines():
        case = json.loads(line)
        yield case, Position(Board.from_rows(case["rows"]), case["mines"])


def revealed(width, height, mines, opened):
    board = Board.covered(width, height)
    numbers = {spot: sum(other in mines for other in board.neighbours(spot)) for spot in opened}
    return board.with_cells(numbers)


def scattered(seed, most_covered=12):
    """A tiny position with cells opened here and there, and the mines that it was made from."""
    rng = random.Random(seed)
    width, height = rng.randint(2, 6), rng.randint(1, 5)
    spots = list(Board.covered(width, height))
    covered = rng.sample(spots, rng.randint(max(len(spots) // 3, 1), len(spots)))[:most_covered]
    mines = set(covered[: rng.randint(len(covered) // 4, (len(covered) + 1) // 2)])
    return Position(revealed(width, height, mines, set(spots) - set(covered)), len(mines)), mines


def lattice(side, seed):
    """Numbers on every other row and column: one cluster, as wide as the board."""
    rng = random.Random(seed)
    spots = list(Board.covered(side, side))
    opened = {(row, column) for row, column in spots if row % 2 and column % 2}
    mines = {spot for spot in spots if spot not in opened and rng.random() < 0.35}
    return Position(revealed(side, side, mines, opened), len(mines)), mines


def layouts(position):
    """Every set of mines that fits. With no total, sets of any size."""
    board = position.board
    free, shown = board.find(*MAYBE_MINE), frozenset(board.find(Cell.MINE, Cell.EXPLODED))
    clues = [(board[spot], set(board.neighbours(spot))) for spot in board if board[spot].is_number]
    sizes = range(len(free) + 1) if position.mines is None else [position.mines - len(shown)]
    every = (shown.union(some) for size in sizes if size >= 0 for some in combinations(free, size))
    return [mines for mines in every if all(len(mines & near) == n for n, near in clues)]


def wins_by_first_move(position):
    """For each covered cell, how many layouts perfect play wins after it. Tries every move."""
    board = position.board
    near = {spot: set(board.neighbours(spot)) for spot in board.find(*MAYBE_MINE)}

    def after(spot, possible, covered):
        groups = {}
        for mines in possible:
            if spot not in mines:
                groups.setdefault(len(mines & near[spot]), set()).add(mines)
        return sum(best(frozenset(group), covered - {spot}) for group in groups.values())

    @cache
    def best(possible, covered):
        return 1 if len(possible) == 1 else max(after(s, possible, covered) for s in covered)

    return {spot: after(spot, layouts(position), frozenset(near)) for spot in near}
