"""The product as a newcomer gets it: installed outside the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.live.stage import need
from tests.material import ROOT


def run(*line, cwd=None):
    done = subprocess.run([str(word) for word in line], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    """A new virtual environment. It borrows our dependencies, which are slow to install."""

    def __init__(self, folder):
        self.folder = folder
        venv.create(folder)
        self.python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        code = "import sysconfig; print(sysconfig.get_path('purelib'))"
        site = folder / run(self.python, "-c", code).strip()
        # A folder named in a .pth file is searched last, and its own .pth files are not read.
        (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def install(self, *things):
        pip = (sys.executable, "-m", "pip", "--python", self.python, "install", "--quiet")
        run(*pip, "--no-deps", "--ignore-installed", *things)

    def sweepctl(self, *arguments):
        return run(self.python.with_name("sweepctl"), *arguments, cwd=self.folder)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_plays(tmp_path, wheel, source):
    if source == "git":
        need("git")
        if not (ROOT / ".git").exists():
            pytest.skip("needs a git checkout")
    environment = Environment(tmp_path / "venv")
    environment.install(wheel if source == "wheel" else f"git+{ROOT.as_uri()}")
    home = run(environment.python, "-c", "import sweepctl; print(sweepctl.__file__)", cwd=tmp_path)
    assert home.startswith(str(tmp_path))
    game = json.loads(environment.sweepctl("demo", "--json", "--seed", 1))
    assert game["result"] in ("won", "lost")
    assert game["clicks"] > 0
