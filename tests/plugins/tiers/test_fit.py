import subprocess
import sys

import numpy as np
import pytest

from sweepctl import Board, Cell, Position
from sweepctl_plugins.tiers.situation import forced_guess
from sweepctl_plugins.tiers.value import Network, fitted, rate


def corner_and_middle(network):
    """The chances of winning expert by these two second clicks, after a 1 in the corner."""
    now = forced_guess(Position(Board.covered(30, 16).with_cells({(0, 0): Cell.ONE}), 99))
    return rate(now, np.array([now.stride + 30, 8 * now.stride + 15]), network)


def test_the_shipped_network_knows_that_a_corner_beats_the_middle():
    corner, middle = corner_and_middle(fitted())
    assert 0.25 < middle < corner - 0.02 < 0.35


@pytest.mark.slow
def test_a_short_fit_from_nothing_learns_that_too(tmp_path):
    command = [sys.executable, "-m", "sweepctl_plugins.tiers.fit", tmp_path / "new.npz"]
    subprocess.run([*command, "--scale", "0.03"], check=True)
    corner, middle = corner_and_middle(Network.load(tmp_path / "new.npz"))
    assert 0.2 < middle < corner < 0.45
