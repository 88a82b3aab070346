"""The platforms' documented behaviour, acted out by stand-ins for mss and pynput."""

import enum
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from sweepctl import SweepError
from sweepctl.desktop import Rect
from sweepctl_plugins.desktop import macos, screen

Key = enum.Enum("Key", "esc enter ctrl ctrl_l shift_r f8 f9")
Button = enum.Enum("Button", "left middle right")
MONITORS = [Rect(-1280, -200, 3200, 1280), Rect(0, 0, 1920, 1080), Rect(-1280, -200, 1280, 720)]


class Shot(np.ndarray):
    width = property(lambda self: self.shape[1])
    height = property(lambda self: self.shape[0])


class Camera:
    """Each point's red and green are its x and y. A Retina display gives `scale` pixels to it."""

    scale = 1

    def __init__(self):
        self.monitors = [monitor._asdict() for monitor in MONITORS]

    def grab(self, area):
        area = Rect(**area)
        assert area & MONITORS[0] == area
        ys, xs = np.mgrid[area.top : area.bottom, area.left : area.right] % 256
        bgra = np.dstack([0 * xs, ys, xs, 0 * xs]).astype(np.uint8)
        return bgra.repeat(self.scale, 0).repeat(self.scale, 1).view(Shot)


class Device:
    position = (0, 0)

    def __init__(self):
        self.log, self.jams_on = [], None

    def press(self, thing):
        self.log.append(f"+{getattr(thing, 'name', thing)}")
        if thing is self.jams_on:
            raise KeyboardInterrupt

    def release(self, thing):
        self.log.append(f"-{getattr(thing, 'name', thing)}")


@pytest.fixture
def system(monkeypatch):
    system = SimpleNamespace(mouse=Device(), keys=Device())

    class Listener:
        def __init__(self, on_press, on_release):
            system.down, system.up = on_press, on_release

        run = start = wait = lambda self: None

    pynput = SimpleNamespace(
        mouse=SimpleNamespace(Controller=lambda: system.mouse, Button=Button),
        keyboard=SimpleNamespace(Controller=lambda: system.keys, Key=Key, Listener=Listener),
    )
    monkeypatch.setitem(sys.modules, "pynput", pynput)
    monkeypatch.setattr(screen.mss, "MSS", Camera)
    return system


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("area", [Rect(100, 50, 40, 30), Rect(-1300, -220, 60, 50)])
def test_a_pixel_in_a_frame_is_where_the_mouse_would_go(system, monkeypatch, area, scale):
    monkeypatch.setattr(Camera, "scale", scale)
    desktop = screen.Screen()
    frame = desktop.grab(area)
    assert desktop.monitors() == MONITORS[1:] and frame.rect == area & MONITORS[0]
    desktop.move((frame.left + 21, frame.top + 13))
    assert tuple(frame.pixels[13, 21, :2]) == tuple(n % 256 for n in system.mouse.position)


def test_an_area_off_every_monitor_is_an_empty_frame(system):
    assert screen.Screen().grab(Rect(5000, 0, 10, 10)).rect.area == 0


def test_a_locked_windows_session_is_explained(system):
    system.mouse.position = None
    with pytest.raises(SweepError, match="locked"):
        screen.Screen().pointer()


def test_an_interrupt_in_mid_click_leaves_no_button_held(system):
    system.mouse.jams_on = Button.right
    with pytest.raises(KeyboardInterrupt):
        screen.Screen().click("left", "right")
    assert system.mouse.log == ["+left", "+right", "-right", "-left"]


@pytest.mark.parametrize("echoes", [True, False], ids=["X11", "Windows"])
def test_our_own_key_is_not_a_hotkey_and_the_persons_next_one_is(system, echoes):
    desktop, heard = screen.Screen(), []
    desktop.echoes_keys = echoes
    desktop.listen({"esc": lambda: heard.append("stop")})
    for _ in range(2):
        desktop.press("esc")
    for _ in range(2):
        system.down(Key.esc, not echoes)
    assert not heard
    system.down(Key.esc, False)
    assert heard == ["stop"]


def test_the_closest_hotkey_wins_and_a_stray_modifier_spoils_none(system):
    heard = []
    screen.Screen().listen({key: lambda key=key: heard.append(key) for key in ("f9", "shift+f9")})
    for modifier in (Key.shift_r, Key.ctrl_l):
        system.down(modifier, False)
        system.down(Key.f9, False)
        system.up(modifier, False)
    assert heard == ["shift+f9", "f9"]


@pytest.mark.parametrize(
    ("may_record", "is_trusted", "missing"), [(0, 1, "Screen Recording"), (1, 0, "Accessibility")]
)
def test_macos_names_the_permission_it_lacks(system, monkeypatch, may_record, is_trusted, missing):
    services = SimpleNamespace(
        CGPreflightScreenCaptureAccess=lambda: may_record, AXIsProcessTrusted=lambda: is_trusted
    )
    monkeypatch.setattr(macos.ctypes, "CDLL", lambda path: services)
    with pytest.raises(SweepError, match=f"not allowed {missing}.*System Settings"):
        macos.MacScreen()


def test_macos_waits_for_the_pointer_to_arrive(system, monkeypatch):
    class Sluggish:
        def __init__(self):
            self.path = [(0, 0)]

        @property
        def position(self):
            return self.path.pop(0) if len(self.path) > 1 else self.path[0]

        @position.setter
        def position(self, point):
            self.path = [(0, 0)] * 5 + [point]

    system.mouse = Sluggish()
    monkeypatch.setattr(macos.ctypes, "CDLL", lambda path: object())
    desktop = macos.MacScreen()
    desktop.move((40, 50))
    assert desktop.pointer() == (40, 50)
