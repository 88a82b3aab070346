"""A thousand live games in one process."""

import json
import re
import threading
from pathlib import Path

import pytest

from tests.live.games import Xdemineur

GAMES = 1000


def kilobytes(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


@pytest.mark.slow
def test_memory_stays_flat_nothing_hangs_and_every_loss_is_a_declared_guess(stage):
    game = Xdemineur(stage)
    # One more, so that the process is still there to be measured after the last.
    bot = stage.sweepctl("run", "--json", "--skin", game.skin, "--games", GAMES + 1)
    remarks, results, memory = [], [], []
    threading.Thread(target=lambda: remarks.extend(bot.stderr), daemon=True).start()
    while len(results) < GAMES:
        (watchdog := threading.Timer(180, bot.kill)).start()
        line = bot.stdout.readline()
        watchdog.cancel()
        assert line, f"it hung or stopped after {len(results)} games: {remarks[-3:]}"
        results.append(result := json.loads(line))
        assert result["result"] == "won" or result["last_safety"] < 1, (result, remarks[-3:])
        memory.append(kilobytes(bot))
    assert bot.wait(180) == 0
    wins = sum(result["result"] == "won" for result in results)
    print(f"won {wins} of {GAMES}; kB after each hundred: {memory[99::100]}; said {remarks}")
    assert memory[-1] < 1.05 * memory[GAMES // 5]
