"""Starts other people's Minesweepers, and asks each for its own evidence of a win."""

import json
import os
import re
import shutil
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from PIL import Image

from sweepctl import Level
from tests.live.stage import need, until

LEVELS = ("beginner", "intermediate", "expert")


class Game:
    """`wins()` is how many wins the game itself has evidence of; some keep only the best."""

    skin = title = theme = ""

    def __init__(self, stage, level="beginner", theme=None):
        self.stage = stage
        self.theme = theme or self.theme
        self.level = Level.parse(level)
        self.rank = LEVELS.index(level) if level in LEVELS else len(LEVELS)
        self.process = self.launch()
        stage.window(self.title)

    @property
    def window(self):
        """Asked afresh, as some games replace their first window."""
        return self.stage.window(self.title)

    def write(self, name, *lines):
        path = self.stage.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n")
        return path

    def read(self, name):
        path = self.stage.home / name
        return path.read_text() if path.exists() else ""

    def forget_wins(self):
        for folder in (".config", ".local"):
            shutil.rmtree(self.stage.home / folder, ignore_errors=True)
        until(lambda: not self.stage.titles(), what="the game to close")

    def picture(self):
        """The inside of its window."""
        need("xwininfo")
        text = self.stage.output("xwininfo", "-id", self.window)
        x, y, w, h = (
            int(re.search(rf"{name}: +(-?\d+)", text)[1])
            for name in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        )
        return self.stage.screenshot()[y : y + h, x : x + w]


class Pygame(Game):
    skin, title, theme = "win31", "^Pygame - Minesweeper", "2000"
    seed = None

    def launch(self):
        if not find_spec("minesweeper"):
            pytest.skip("needs pygame-minesweeper, from the dev extra on Python 3.13 or earlier")
        code = f"import random, minesweeper.__main__ as m; random.seed({self.seed}); m.main()"
        width, height, mines = self.level
        size = ("custom", "--cols", width, "--rows", height, "--mines", mines)
        flag = "--sprite" if self.theme == "monochrome" else "--tile-sprite"
        return self.stage.start(sys.executable, "-c", code, *size, flag, self.theme)

    def wins(self):
        """It also records a loss that leaves one safe cell."""
        scores = json.loads(self.read(".local/share/pygame-minesweeper/high-score.json") or "{}")
        return sum(map(len, scores.values()))


class PygameXP(Pygame):
    skin = "winxp"


class Pygame95(Pygame):
    skin, theme = "win95", "95"


class PygameMono(Pygame):
    skin, theme = "mono", "monochrome"


class Winemine(Game):
    skin, title = "winemine", "^WineMine$"
    key = r"HKEY_CURRENT_USER\Software\Microsoft\WinMine"

    def launch(self):
        need("wine")
        self.stage.env |= {
            "WINEPREFIX": os.environ["SWEEPCTL_TEST_WINEPREFIX"],
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=d",
        }
        values = dict(zip(("Width", "Height", "Mines"), self.level, strict=True))
        values |= {"Difficulty": self.rank, "Mark": 1, "Xpos": 200, "Ypos": 200}
        values |= {f"Time{n}": 999 for n in (1, 2, 3)}
        lines = [f'"{name}"=dword:{value:08x}' for name, value in values.items()]
        settings = self.write("winemine.reg", "REGEDIT4", "", f"[{self.key}]", *lines)
        # A server left from another test would be tied to that test's display.
        self.stage.output("wineserver", "-k")
        self.stage.output("wineserver", "-w")
        self.stage.start("wine", "reg", "import", settings).wait()
        return self.stage.start("wine", "winemine")

    def wins(self):
        answer = self.stage.output("wine", "reg", "query", self.key, "/v", f"Time{self.rank + 1}")
        return int(int(answer.split()[-1], 16) < 999)


class GnomeMines(Game):
    skin, title, theme = "gnome-mines", "^Mines$", "bgcolors"

    def launch(self):
        need("gnome-mines", "dbus-run-session")
        width, height = [(600, 400), (800, 600), (1200, 640)][self.rank]
        settings = ("[org/gnome/Mines]", f"window-width={width}", f"window-height={height}")
        self.write(".config/glib-2.0/settings/keyfile", *settings, f"theme='{self.theme}'")
        size = ("--small", "--medium", "--big")[self.rank]
        line = ("dbus-run-session", "--", "gnome-mines", size)
        return self.stage.start(*line, GSETTINGS_BACKEND="keyfile", GDK_BACKEND="x11")

    def wins(self):
        scores = self.stage.home.glob(".local/share/gnome-mines/scores/*")
        return sum(len(path.read_text().splitlines()) for path in scores)


class KMines(Game):
    skin, title, theme = "kmines", "^KMines$", "default"

    def launch(self):
        need("kmines", "dbus-run-session")
        level = ("Easy", "Medium", "Hard")[self.rank]
        theme = "[KgTheme]", f"Theme=themes/{self.theme}.desktop"
        self.write(".config/kminesrc", "[KgDifficulty]", f"Level={level}", *theme)
        size = ("500x560", "700x760", "1200x760")[self.rank]
        line = ("dbus-run-session", "--", "kmines", "-qwindowgeometry", size)
        return self.stage.start(*line, QT_QPA_PLATFORM="xcb")

    def wins(self):
        return len(re.findall(r"^\d+_Time=\d", self.read(".config/kminesrc"), re.MULTILINE))


class SgtMines(Game):
    skin, title = "sgt-mines", "^Mines$"
    game_id = None

    def launch(self):
        need("sgt-mines", "tesseract")
        return self.stage.start("sgt-mines", self.game_id or "{}x{}n{}".format(*self.level))

    def wins(self):
        bar = Image.fromarray(self.picture()[-40:])
        bar.resize((bar.width * 3, bar.height * 3)).save(self.stage.home / "bar.png")
        return int("COMPLETED" in self.stage.output("tesseract", self.stage.home / "bar.png", "-"))


class Xdemineur(Game):
    skin, title = "xdemineur", "mineur|N/A"  # not valid UTF-8

    def launch(self):
        need("xdemineur")
        width, height, mines = self.level
        return self.stage.start("xdemineur", "-geometry", f"{max(width, 12)}x{height}", "-m", mines)

    def wins(self):
        """It keeps no record, so look for its sunglasses: a long black run across the face."""
        picture = self.picture()
        ys, xs = np.nonzero((picture[:80] == (255, 255, 0)).all(axis=2))
        face = picture[ys.min() : ys.max(), xs.min() : xs.max()]
        return int(
            (face[len(face) // 4 : len(face) // 2].sum(axis=2) == 0).mean(axis=1).max() > 0.7
        )


def win_once(game, *arguments, tries=12):
    """Play game after game until one is won. Every loss on the way must be a declared guess."""
    for _ in range(tries):
        (result,) = game.stage.play(*arguments)
        if result["result"] == "won":
            until(game.wins, 10, "the game's own record of the win")
            return result
        assert result["result"] == "lost" and result["last_safety"] < 1
    pytest.fail(f"no win in {tries} games")
