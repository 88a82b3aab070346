"""How long a won game takes over VNC and on Wayland, each beside a baseline from the same run.

    python -m tests.benchmarks.remote_pace

VNC's baseline is the same game on the same X server, played directly. Wayland's is a floor: for
each turn, the time from a click to its picture, and for each click, the time to send it.
"""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

from sweepctl.bus import Bus
from sweepctl.config import Config
from sweepctl.events import Acted, GameEnded, Located
from sweepctl.loader import Plugins
from sweepctl.play import Player
from sweepctl.vision import load_sights
from tests.live.onlookers import Seeded
from tests.live.stage import Stage
from tests.live.vnc import VncStage
from tests.live.wayland import WaylandStage

WINS = 5


def vnc(stage):
    pairs = []
    for _ in range(WINS):
        pairs.append([])
        for way in (VncStage, Stage):
            game, stage.sweepctl = Seeded(stage, "expert"), way.sweepctl.__get__(stage)
            (result,) = stage.play("--skin", game.skin, "--mines", 99)
            assert result["result"] == "won"
            pairs[-1].append(result["seconds"])
            stage.end(game.process)
    report("over VNC", "on X11", pairs, 2)


def wayland(stage):
    stage.start_mines("--medium")
    os.environ.update(stage.env)
    bus, events = Bus(Plugins()), []
    bus.listen(events.append)
    with ThreadPoolExecutor() as pool:
        pool.submit(stage.answer_consent)
        desktop = bus.registry.get("desktop", "wayland").value()
    sights = load_sights("gnome-mines", bus.registry, print)
    pause, pairs = sights[0].skin.spec.habits.click_pause, []
    Player(bus, desktop, Config(), sights).play(1)  # which loads all that play needs
    grid = next(event.grid for event in events if isinstance(event, Located))
    while len(pairs) < WINS:
        events.clear()
        Player(bus, desktop, Config(), sights).play(1)
        (game,) = (event for event in events if isinstance(event, GameEnded))
        if game.result == "won":
            turns = sum(isinstance(event, Acted) for event in events)
            pairs.append((game.seconds, turns, game.clicks))
    desktop.press("ctrl+r")
    time.sleep(2)
    sent, shown = map(median, zip(*(latency(desktop, grid, n) for n in range(24)), strict=True))
    desktop.close()
    print(f"A click takes {1000 * sent:.0f} ms to send, and {1000 * shown:.0f} ms more to show")
    # A game is timed up to its last click, so the last turn's picture is not waited for.
    floors = [(s, (turns - 1) * shown + clicks * (sent + pause)) for s, turns, clicks in pairs]
    report("on Wayland", "at the floor", floors, 1.5)


def latency(desktop, grid, number):
    """Flag a tile. Returns the seconds to send that, and then until its dark flag shows."""
    spot = divmod(number, 8)
    tile = grid.tile(spot).grown(-4)
    before, began = desktop.grab(tile).pixels.min(), time.perf_counter()
    desktop.move(grid.centre(spot))
    desktop.click("right")
    sent = time.perf_counter()
    while desktop.grab(tile).pixels.min() > before - 40:
        assert time.perf_counter() < sent + 5, "no flag showed"
        time.sleep(0.002)
    return sent - began, time.perf_counter() - sent


def report(way, baseline, pairs, limit):
    played, least = map(median, zip(*pairs, strict=True))
    ratio = median(a / b for a, b in pairs)
    print(f"{played:.2f} s {way}, {least:.2f} s {baseline}: ratio {ratio:.2f} (limit {limit})")


def main():
    for kind, measure in ((VncStage, vnc), (WaylandStage, wayland)):
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            closing(kind(Path(folder, "home"))) as stage,
        ):
            measure(stage)


if __name__ == "__main__":
    main()
