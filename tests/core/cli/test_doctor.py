import json
import sys

import pytest

from sweepctl_plugins.practice.memory import MemoryDesktop


@pytest.fixture
def doctor(cli, home):
    def examine(*arguments, desktop="memory"):
        (home / "config.toml").write_text(f'desktop = "{desktop}"\ndisable = ["overlay"]')
        done = cli("doctor", "--json", *arguments)
        findings = json.loads(done.out)
        return done.status, {each["name"]: each["detail"] for each in findings if not each["ok"]}

    return examine


def test_missing_ocr_is_no_failure(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "pytesseract", None)
    status, lacking = doctor()
    assert (status, list(lacking)) == (0, ["ocr"]) and "`ocr` extra" in lacking["ocr"]


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="is about X11")
def test_it_gives_the_remedy_for_wayland_and_checks_the_rest(cli, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    done = cli("doctor")
    lines = {line.split()[0]: line for line in done.out.splitlines()}
    assert done.status == 1 and "attention to: display" in done.err
    assert "FAILED" in lines["display"] and "lacking" in lines["portal"]
    assert "no session bus answers" in lines["portal"] and "pipewire" in lines
    assert " ok " in lines["plugins"]


def test_it_notices_a_black_screen_and_a_pointer_that_will_not_move(doctor, monkeypatch):
    grab = MemoryDesktop.grab

    def black(self, area):
        frame = grab(self, area)
        frame.pixels[:] = 0
        return frame

    monkeypatch.setattr(MemoryDesktop, "grab", black)
    monkeypatch.setattr(MemoryDesktop, "move", lambda self, point: None)
    status, lacking = doctor()
    assert status == 1 and "black" in lacking["capture"] and "pointer" in lacking["input"]


def test_it_names_a_plugin_that_would_fail_later_and_a_broken_skin(doctor, home, tmp_path):
    (plugin := tmp_path / "lazy.py").write_text(
        "import sweepctl\n"
        "@sweepctl.hookimpl\n"
        "def sweepctl_register(registry): registry.add_tier('late', 'no_such_module:tier')\n"
    )
    (home / "skins" / "torn").mkdir(parents=True)
    (home / "skins" / "torn" / "skin.toml").write_text("schema = 1")
    status, lacking = doctor("--plugin", plugin)
    assert status == 1 and "tier 'late'" in lacking["plugins"] and "'torn'" in lacking["skins"]
