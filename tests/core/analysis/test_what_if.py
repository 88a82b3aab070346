"""Counting layouts and looking ahead with no kernels, and kernels that survive bad arguments."""

from itertools import combinations, islice
from math import comb

import numpy as np
import pytest

from sweepctl import Board, Cell, InputError, Position, parse_position
from sweepctl.analysis import count_layouts, kernels, probabilities, what_if
from sweepctl.testing import sample_positions


def by_listing(position):
    board = position.board
    numbers = [spot for spot in board if board[spot].is_number]
    return sum(
        all(len({*mines}.intersection(board.neighbours(s))) == board[s] for s in numbers)
        for mines in combinations([s for s in board if board[s].is_covered], position.mines)
    )


def test_the_count_is_that_of_a_listing():
    position = parse_position("mines: 4\n1###\n####\n##2#")
    assert count_layouts(position) == by_listing(position) > 1
    futures = [what_if(position, (0, 2), number) for number in range(9)]
    assert list(map(count_layouts, futures)) == list(map(by_listing, futures))


def test_a_cells_numbers_share_its_chance_of_being_safe():
    for position in islice((each for each in sample_positions() if each.mines), 0, 200, 4):
        cell = position.board.find(Cell.COVERED, Cell.FLAG)[-1]
        safe = sum(count_layouts(what_if(position, cell, number)) for number in range(9))
        assert safe / count_layouts(position) == pytest.approx(
            1 - probabilities(position).mine[cell]
        )


def test_a_count_may_be_beyond_any_float():
    assert count_layouts(Position(Board.covered(60, 60), 700)) / comb(3600, 700) == pytest.approx(1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: count_layouts(parse_position("#1#")),
        lambda: count_layouts(parse_position("mines: 1\ncut off: top\n#1#")),
        lambda: what_if(parse_position("#1#"), (0, 1), 1),
        lambda: what_if(parse_position("#1#"), (0, 9), 1),
        lambda: what_if(parse_position("#1#"), (0, 0), 9),
    ],
)
def test_a_question_with_no_answer_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_the_helpers_work_from_python_or_raise():
    found = kernels.survey(parse_position("mines: 1\n#1#"))
    assert kernels.around(6) == (-7, -6, -5, -1, 1, 5, 6, 7)
    assert kernels.count_around(found.grid, found.stride, found.cell((0, 1)), kernels.HIDDEN) == 2
    with pytest.raises(IndexError):
        kernels.count_around(found.grid, found.stride, 10**9, kernels.HIDDEN)
    with pytest.raises(ValueError, match="chances"):
        kernels.count(found.grid, found.stride, 1, np.empty(1))
    with pytest.raises(ValueError, match="steps"):
        kernels.settle(found.grid.copy(), found.stride, np.empty((0, 5), np.int64), 0)


def test_no_grid_crashes_the_count():
    random, outcomes = np.random.default_rng(0), set()
    for _ in range(3000):
        inside = random.choice([-3, 0, 1, 1, 2, 3, 8, *[kernels.HIDDEN] * 20, 10, 99], (4, 4))
        grid = np.pad(inside, 1, constant_values=random.choice([9, 13, 13, 1])).astype(np.int8)
        stride, total = random.choice([6, 6, 6, 4, 0, -6, 10**9]), random.integers(-3, 12)
        try:
            outcomes.add(kernels.count(grid.ravel(), stride, total, np.empty(36))[0] >= 0)
        except ValueError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}
