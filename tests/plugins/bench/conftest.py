import json
import time

import pytest

PLUGIN = """
import os, time
from pathlib import Path
from sweepctl import Action, Cell, Decision, Move, hookimpl

def first_covered(position):
    # A test may ask to be told which processes play, and to hold them up.
    if folder := os.environ.get("BENCH_TEST_FOLDER"):
        Path(folder, f"{os.getpid()}.pid").touch()
        if Path(folder, "slow").exists():
            time.sleep(0.004)
    return Decision((Move(Action.OPEN, position.board.find(Cell.COVERED)[0]),))

@hookimpl
def sweepctl_register(registry):
    registry.add_tier("first", first_covered, guesses=True)
    registry.add_tier("broken", lambda position: 1 / 0)
"""


@pytest.fixture
def plugin(tmp_path):
    path = tmp_path / "strategy.py"
    path.write_text(PLUGIN)
    return path


@pytest.fixture
def bench(cli):
    """The figures that must repeat, from a run on beginner boards."""

    def run(*arguments):
        level = () if {"--level", "--layouts"} & set(arguments) else ("--level", "beginner")
        jobs = () if {"--jobs", "--scheduler"} & set(arguments) else ("--jobs", 1)
        result = cli("bench", "--json", *level, *jobs, *arguments)
        assert result.status == 0, result.err
        figures = json.loads(result.out)
        assert figures.pop("cpu_ms_per_game") >= 0
        del figures["slowest_move_ms"]
        run.remarks = result.err
        return figures

    return run


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return found

    return wait
