"""The product as a newcomer gets it: installed outside the checkout."""

import json

import pytest

from tests.installing import Environment, build, run
from tests.live.stage import need
from tests.material import ROOT


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_plays(tmp_path, source):
    if source == "git":
        need("git")
        if not (ROOT / ".git").exists():
            pytest.skip("needs a git checkout")
    environment = Environment(tmp_path / "venv")
    environment.install(f"git+{ROOT.as_uri()}" if source == "git" else build(ROOT, tmp_path))
    home = run(environment.python, "-c", "import sweepctl; print(sweepctl.__file__)", cwd=tmp_path)
    assert home.startswith(str(tmp_path))
    game = json.loads(environment.sweepctl("demo", "--json", "--seed", 1))
    assert game["result"] in ("won", "lost")
    assert game["clicks"] > 0
