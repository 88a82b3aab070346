"""How soon the stop key acts, whatever play is in the middle of.

    python -m tests.benchmarks.stop_key [ROUNDS]

It times from Esc to the word "Stopped" and to the end of the process, on an expert game of
sgt-mines. The baseline is the same for a bot that is idle, in hint mode.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import xtest

from tests.live.onlookers import Seeded
from tests.live.stage import Stage, until

PLUGIN = """
import sys, sweepctl

def spin(position):
    while True:
        pass

@sweepctl.hookimpl
def sweepctl_register(registry):
    registry.add_tier("spin", spin)

@sweepctl.hookimpl
def sweepctl_event(event):
    print(type(event).__name__, getattr(event, "tier", ""), file=sys.stderr, flush=True)
"""
# The event that shows it has begun, and the flags that bring it about.
BUSY_WITH = {
    "nothing": ("Hinted", "--mode", "hint"),
    "clicking": ("Acted",),
    "searching the screen": ("Searching",),
    "Tesseract": ("Located",),
    "a tier that never answers": ("Trying spin", "--tiers", "spin"),
}


def stop(stage, keyboard, pause, cue, *flags):
    """Milliseconds until it says so, and until it has gone."""
    game = Seeded(stage, "expert")
    bot = stage.sweepctl("run", "--plugin", "cues.py", *flags)
    next(line for line in bot.stderr if line.startswith(cue))
    time.sleep(pause)
    start = time.monotonic()
    for kind in (X.KeyPress, X.KeyRelease):
        xtest.fake_input(keyboard, kind, keyboard.keysym_to_keycode(XK.XK_Escape))
    keyboard.sync()
    next(line for line in bot.stderr if line.startswith("Stopped"))
    said = time.monotonic()
    while bot.poll() is None:
        time.sleep(0.005)
    gone = time.monotonic()
    assert bot.returncode == 0, bot.stderr.read()
    stage.end(game.process)
    until(lambda: not stage.titles())
    return 1000 * (said - start), 1000 * (gone - start)


def main(rounds=9):
    random = Random(0)
    with tempfile.TemporaryDirectory() as home, closing(Stage(Path(home))) as stage:
        Path(home, "cues.py").write_text(PLUGIN)
        keyboard = Display(stage.display)
        for work, how in BUSY_WITH.items():
            times = [stop(stage, keyboard, random.uniform(0.05, 0.2), *how) for _ in range(rounds)]
            said, gone = zip(*times, strict=True)
            print(
                f"{work}: stopped in {median(said):.0f} ms, at most {max(said):.0f}; "
                f"gone in at most {max(gone):.0f}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
