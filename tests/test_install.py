"""The product as a newcomer gets it: installed outside the checkout."""

import json

import pytest
from PIL import Image

from tests.installing import Environment, build, run
from tests.live.stage import need
from tests.material import ROOT
from tests.pictures import draw, every_digit


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    if request.param == "git":
        need("git")
        if not (ROOT / ".git").exists():
            pytest.skip("needs a git checkout")
    environment = Environment(tmp_path / "venv")
    environment.install(f"git+{ROOT.as_uri()}" if request.param == "git" else build(ROOT, tmp_path))
    home = run(environment.python, "-c", "import sweepctl; print(sweepctl.__file__)", cwd=tmp_path)
    assert home.startswith(str(tmp_path))
    return environment


def test_it_finds_its_plugins_and_skins_and_reads_a_picture(installed, tmp_path):
    Image.fromarray(draw(every_digit(1))).save(shot := tmp_path / "shot.png")
    assert json.loads(installed.sweepctl("read", shot, "--json"))["rows"] == every_digit(1).rows


# Each new environment compiles the solver. test_examples.py pays for that once, and plays there.
@pytest.mark.slow
def test_the_demo_plays(installed):
    game = json.loads(installed.sweepctl("demo", "--json", "--seed", 1))
    assert game["result"] in ("won", "lost")
    assert game["clicks"] > 0
