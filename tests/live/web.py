"""A browser game of our own in real Chromium, in seeded random looks and habits."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

from tests.live.stage import need, until

_PAGE = Path(__file__).with_name("web_game.html")
_FONTS = ("DejaVu Sans", "Cabin", "Clear Sans", "Hack", "Manrope", "Oxygen", "PT Sans", "Caladea")
_CHROMIUM = (
    *("chromium", "--no-sandbox", "--test-type", "--no-first-run", "--start-maximized"),
    *("--disable-background-networking", "--disable-component-update", "--password-store=basic"),
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
)


def random_look(random):
    is_dark, hue, side = random.random() < 0.4, random.randrange(360), random.randint(22, 44)
    tiles = random.choice(("bevel", "chequer", "flat", "round"))

    def colour(hue, saturation, lightness):
        return f"hsl({hue} {saturation}% {100 - lightness if is_dark else lightness}%)"

    gaps = {"flat": random.randint(1, 2), "round": 3}
    css = {
        "page": colour(hue + 40, 20, random.randint(90, 100)),
        "text": colour(0, 0, 10),
        "frame": colour(hue, 15, random.choice((35, 97))),
        "covered": colour(hue, random.randint(0, 60), random.randint(55, 70)),
        "open": colour(random.randrange(360), random.randint(0, 30), random.randint(82, 90)),
        "width": f"{round(side * random.choice((1, 1, 0.9, 1.15)))}px",
        "height": f"{side}px",
        "gap": f"{gaps.get(tiles, 0)}px",
        "radius": f"{side // 6 * (tiles == 'round')}px",
        "font": f"'{random.choice(_FONTS)}'",
    }
    inks = [colour(0, 0, 5), *(colour(random.randrange(360), 80, 32) for _ in range(8))]
    return {"tiles": tiles, "css": css, "inks": inks, "mine": random.choice("💣💥●✸")}


def random_habits(random):
    needs_flags = random.random() < 0.25
    habits = {
        "hover": random.choice(("none", "light", "pulse", "tooltip")),
        "reveal": random.choice(("none", "fade", "grow", "spread")),
        "lost": random.choice(("mines", "all", "mines banner", "mines veil", "mines alert", "")),
        "won": random.choice(("", "flags", "mines", "banner", "veil", "confetti", "alert")),
        "safe_start": random.random() < 0.5,
        "needs_flags": needs_flags,
        "menu": not needs_flags and random.random() < 0.5,
        "shifts": random.random() < 0.25,
    }
    # A game that lost on its first click with no sign at all would be just like a picture.
    return habits | {"safe_start": habits["safe_start"] or not habits["lost"]}


class WebGame:
    """F5 deals again. `events` are the page's own record of each press and each result."""

    def __init__(self, stage, seed, size=(9, 9), mines=10, zoom=1, **habits):
        need("chromium")
        self.stage, self.mines, self.events = stage, mines, []
        self._random, self._size = Random(seed), size
        self.look, self.habits = random_look(self._random), random_habits(self._random) | habits
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        stage.closers.append(self._server.shutdown)
        flags = f"--user-data-dir={stage.home}/chromium", f"--force-device-scale-factor={zoom}"
        stage.start(*_CHROMIUM, *flags, f"http://127.0.0.1:{self._server.server_port}/")
        until(lambda: self.events, what="the page")

    @property
    def results(self):
        return [event["result"] for event in self.events if "result" in event]

    @property
    def presses(self):
        return [event for event in self.events if "button" in event]

    def _deal(self):
        width, height = self._size
        order = self._random.sample(range(width * height), width * height)
        board = {"width": width, "height": height, "mines": self.mines, "order": order}
        return json.dumps(board | {"look": self.look, "habits": self.habits}).encode()

    def _handler(self):
        game = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(game._deal() if self.path == "/deal" else _PAGE.read_bytes())

            def do_POST(self):
                game.events.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_):
                pass

        return Handler
