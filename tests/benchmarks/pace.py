"""A won expert game on winemine, beside its own clicks replayed blind at the same pace.

Then the same with the skin `any`, beside winemine's own.

python -m tests.benchmarks.pace
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.events import GameEnded
from sweepctl.loader import Plugins
from sweepctl.play import Player
from sweepctl.vision import load_sights
from tests.live.games import Winemine
from tests.live.stage import Stage

WINS = 7


def measure(skin):
    bus = Bus(Plugins())
    desktop = bus.registry.get("desktop", "screen").value()
    sights = load_sights(skin, bus.registry, print)
    config = Config(habits={"restart": "face"})
    pause = sights[0].skin.spec.habits.click_pause
    clicks, games = [], []
    click, move, here = desktop.click, desktop.move, []
    desktop.move = lambda point: (here.append(point), move(point))
    desktop.click = lambda *buttons: (clicks.append((here[-1], buttons)), click(*buttons))
    bus.listen(lambda event: games.append(event) if isinstance(event, GameEnded) else None)
    pairs = []
    while len(pairs) < WINS:
        Player(bus, desktop, config, sights).play()
        if games[-1].result == "won":
            start = time.monotonic()
            for point, buttons in clicks[-games[-1].clicks :]:
                move(point)
                click(*buttons)
                time.sleep(pause)
            pairs.append((games[-1].seconds, time.monotonic() - start))
            print(f"{games[-1].clicks} clicks: {pairs[-1][0]:.2f} s, blind {pairs[-1][1]:.2f} s")
    desktop.close()
    seen, blind = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{skin}, medians: {seen:.2f} s played, {blind:.2f} s blind, ratio {ratio:.2f}")
    return seen


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.setdefault("SWEEPCTL_TEST_WINEPREFIX", f"{folder}/wine")
        stage = Stage(Path(folder, "home"))
        try:
            Winemine(stage, "expert")
            os.environ["DISPLAY"] = stage.display
            own, general = measure("winemine"), measure("any")
            print(f"The skin any takes {general / own:.2f} times as long as winemine's own")
        finally:
            stage.close()


if __name__ == "__main__":
    main()
