"""What the assistant costs: the overlay in speed, and waiting in processor time.

    python -m tests.benchmarks.overlay_cost [ROUNDS]

It plays one seeded expert game of sgt-mines, in turn with the overlay and without.
"""

import json
import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.live.onlookers import Seeded
from tests.live.stage import Stage, until

IDLE_SECONDS = 10


def seconds_to_win(stage, *arguments):
    game = Seeded(stage, "expert")
    (result,) = game.bot(*arguments).ends()
    assert result["result"] == "won", json.dumps(result)
    stage.end(game.process)
    until(lambda: not stage.titles())
    return result["seconds"]


def processor_seconds(process):
    """Its own and its windows', which share its process group."""
    total = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        total += int(fields[11]) + int(fields[12]) if int(fields[2]) == process.pid else 0
    return total / os.sysconf("SC_CLK_TCK")


def idle_share(bot, settle=1):
    time.sleep(settle)
    before = processor_seconds(bot.process)
    time.sleep(IDLE_SECONDS)
    return (processor_seconds(bot.process) - before) / IDLE_SECONDS


def main(rounds=7):
    with tempfile.TemporaryDirectory() as home, closing(Stage(Path(home))) as stage:
        pairs = [(seconds_to_win(stage), seconds_to_win(stage, "--overlay")) for _ in range(rounds)]
        if pairs:
            plain, overlaid = map(median, zip(*pairs, strict=True))
            ratios = sorted(round(b / a, 2) for a, b in pairs)
            print(f"a game: {plain:.2f} s plain, {overlaid:.2f} s with the overlay")
            print(f"ratio of medians {overlaid / plain:.2f}; round by round {ratios}")

        game = Seeded(stage, "expert")
        stage.xdotool("mousemove", "--window", game.window, 150, 190, "click", 1)
        bot = game.bot("--mode", "hint", "--overlay", "--panel")
        bot.says("safe move")
        print(f"hint mode, with overlay and panel: {idle_share(bot):.1%} of a core")
        stage.xdotool("key", "F9")
        print(f"paused: {idle_share(bot):.1%}")
        stage.xdotool("key", "F9")
        stage.end(game.process)
        bot.says("Waiting for a game")
        print(f"waiting for a game: {idle_share(bot, settle=6):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
