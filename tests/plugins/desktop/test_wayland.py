"""What the tests on a real GNOME cannot show: other desktops' ways, and a newer portal."""

from collections import deque
from types import SimpleNamespace

import pytest

from sweepctl import SweepError
from sweepctl_plugins.desktop.wayland import pipewire, portal
from sweepctl_plugins.desktop.wayland.pointer import Pointer


class Compositor:
    """A 2560x1600 monitor. An absolute move counts in `unit` pixels, and is reported late."""

    def __init__(self, scale, unit):
        self.size = round(2560 / scale), round(1600 / scale)
        self.scale, self.unit, self.late = scale, unit, 0
        self.path = [(7, 7)]

    @property
    def pointer(self):
        return tuple(map(round, self.path[max(len(self.path) - 1 - self.late, 0)]))

    def move_to(self, x, y):
        assert 0 <= x < self.size[0] and 0 <= y < self.size[1], "the portal would refuse it"
        self.path.append((x * self.unit, y * self.unit))

    def move_by(self, dx, dy):
        x, y = self.path[-1]
        self.path.append((x + dx * self.scale, y + dy * self.scale))


@pytest.mark.parametrize("scale", [1, 1.25, 2])
@pytest.mark.parametrize("counts_pixels", [True, False], ids=["GNOME", "KDE"])
def test_the_pointer_reaches_every_part_of_a_scaled_monitor(scale, counts_pixels):
    desktop = Compositor(scale, 1 if counts_pixels else scale)
    pointer = Pointer(desktop, desktop, 2560)
    for point in [(100, 90), (2500, 1590), (2000, 10), (0, 0)]:
        pointer.move(point)
        assert desktop.pointer == point


def test_our_own_late_moves_are_not_the_persons():
    desktop = Compositor(1, 1)
    pointer, desktop.late = Pointer(desktop, desktop, 2560), 3
    for x in range(100, 600, 50):
        pointer.move((x, 40))
        assert pointer.position() == (x, 40) != desktop.pointer
    desktop.path.append((900, 900))
    desktop.late = 0
    assert pointer.position() == (900, 900)


class NewerBus:
    """Portals whose RemoteDesktop takes a restore token, and gives a new one each time."""

    version, asked = 2, None

    def __init__(self):
        self.connection = SimpleNamespace(unique_name=":1.5", recv_until_filtered=self._answer)

    def setting(self, interface, name):
        return self.version if name == "version" else 7

    def signals(self, **rule):
        return deque()

    def send(self, message):
        if "types" in (options := message.body[-1]) and "cursor_mode" not in options:
            self.asked.append(options)

    def _answer(self, queue, timeout):
        results = {"session_handle": "/session", "devices": 3, "streams": [(1, {})]}
        results |= {"restore_token": f"token {len(self.asked)}"} if self.version > 1 else {}
        return SimpleNamespace(body=(0, {key: ("", value) for key, value in results.items()}))


@pytest.mark.parametrize(
    ("version", "tokens"), [(2, [None, ("s", "token 1"), ("s", "token 2")]), (1, [None] * 3)]
)
def test_each_run_offers_the_restore_token_of_the_last(monkeypatch, version, tokens):
    monkeypatch.setattr(portal, "_Bus", NewerBus)
    monkeypatch.setattr(NewerBus, "version", version)
    monkeypatch.setattr(NewerBus, "asked", [])
    for _ in tokens:
        portal.Portal()
    assert [options.get("restore_token") for options in NewerBus.asked] == tokens
    assert all(("persist_mode" in options) == (version > 1) for options in NewerBus.asked)


def test_a_missing_pipewire_is_named(monkeypatch):
    monkeypatch.setattr(pipewire, "_LIBRARY", "libnothing.so")
    monkeypatch.setattr(pipewire, "_library", pipewire._library.__wrapped__)
    with pytest.raises(SweepError, match="PipeWire, which is not installed"):
        pipewire.check()
