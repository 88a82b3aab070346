"""Windows' own build of Python, under Wine, takes our Windows code path.

It needs micromamba, and fetches Python from conda-forge and wheels from PyPI, once.
"""

import json
import subprocess
import sys
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from platformdirs import user_cache_path

from tests.live.games import Winemine
from tests.live.stage import need, until
from tests.material import ROOT

pytestmark = pytest.mark.slow

_WINDOWS = {"sys_platform": "win32", "platform_system": "Windows", "extra": ""}
# Wine lacks a call that WMI makes, which the platform module would ask.
_WITHOUT_WMI = 'import sys; sys.modules["_wmi"] = None\n'


@pytest.fixture(scope="module")
def python():
    need("wine", "micromamba")
    home = user_cache_path("sweepctl-tests") / "windows-python"
    packages = home / "Lib" / "site-packages"
    install = [sys.executable, "-m", "pip", "install", "-q", "--upgrade", "--target", packages]
    if not (home / "ready").exists():
        create = ["micromamba", "create", "-qy", "-p", home, "--platform", "win-64"]
        subprocess.run([*create, "-c", "conda-forge", "python=3.12"], check=True)
        wanted = [
            f"{each.name}{each.specifier}"
            for each in map(Requirement, requires("sweepctl"))
            if not each.marker or each.marker.evaluate(_WINDOWS)
        ]
        install_wheels = [*install, "--platform=win_amd64", "--python-version=3.12", "--no-compile"]
        install_wheels.append("--only-binary=:all:")
        # pip judges markers by this machine, and would want pynput's Linux dependencies.
        pynput = next(name for name in wanted if name.startswith("pynput"))
        wanted.remove(pynput)
        subprocess.run([*install_wheels, *wanted, "six", "colorama"], check=True)
        subprocess.run([*install_wheels, "--no-deps", pynput], check=True)
        (packages / "sitecustomize.py").write_text(_WITHOUT_WMI)
        (home / "ready").touch()
    subprocess.run([*install, "--no-deps", "--no-compile", ROOT], check=True)
    return home / "python.exe"


@pytest.fixture
def game(stage):
    game = Winemine(stage)
    stage.start("wine", "winecfg", "-v", "win10").wait()
    return game


@pytest.fixture
def sweepctl(stage, python, game):
    def run(*arguments, **environment):
        environment |= {"PYTHONPATH": "", "NUMBA_CACHE_DIR": f"Z:{python.parent / 'kernels'}"}
        # With Wine's own C library, numpy aborts.
        environment["WINEDLLOVERRIDES"] = stage.env["WINEDLLOVERRIDES"] + ";ucrtbase=n,b"
        line = "wine", python, "-m", "sweepctl", *arguments
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = stage.start(*line, **pipes, **environment)
        out, err = process.communicate(timeout=600)
        return process.returncode, out, err

    return run


@pytest.mark.parametrize("swapped", [False, True], ids=["right-handed", "left-handed"])
def test_it_wins_winemine(stage, python, game, sweepctl, swapped):
    swap = f"import ctypes; ctypes.windll.user32.SwapMouseButton({int(swapped)})"
    stage.start("wine", python, "-c", swap).wait()
    extras = ["--overlay", "--panel"] if swapped else ["--place", "400,300"]
    status, out, err = sweepctl("run", "--json", "--preset", "fast", "--games", "6", *extras)
    results = [json.loads(line) for line in out.splitlines()]
    assert (status, len(results)) == (0, 6), err
    assert all(each["result"] == "won" or each["last_safety"] < 1 for each in results)
    assert "in 'WineMine'" in err and any(each["result"] == "won" for each in results)
    until(game.wins, 10, "the game's own record of the win")
    if swapped:
        assert "only its caption" in err  # Wine cannot leave a window out of captures
    else:
        assert " at 405,333:" in err


def test_doctor_works_on_a_console_that_is_not_utf_8(sweepctl, stage):
    (stage.home / "地雷.py").write_text("")
    status, out, err = sweepctl("doctor", "--plugin", "地雷.py", PYTHONIOENCODING="ascii")
    assert status == 0, out + err
    assert r"\u5730\u96f7.py" in out
