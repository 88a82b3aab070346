import subprocess
import sys
from importlib.resources import files
from importlib.util import find_spec

import pytest

from sweepctl_plugins.vision.general.train import fonts

PACKAGE = "sweepctl_plugins.vision.general"


def test_the_weights_are_small():
    sizes = [
        len(each.read_bytes()) for each in files(PACKAGE).iterdir() if each.name.endswith("onnx")
    ]
    assert (len(sizes), sum(sizes) < 2_000_000) == (3, True)


@pytest.mark.slow
def test_one_seed_gives_the_same_weights_twice(tmp_path):
    if not find_spec("torch") or fonts.missing(fonts.TRAINING | fonts.PICTURES):
        pytest.skip("needs the train extra, and the fonts that it names")

    def train(*flags):
        line = sys.executable, "-m", f"{PACKAGE}.train", tmp_path, "--effort", "0.003", *flags
        status = subprocess.run(line, capture_output=True).returncode
        return status, {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    status, weights = train()
    assert (status, len(weights)) == (0, 3)
    assert train("--seed", "1") == (2, weights)
    assert train("--force") == (0, weights)
    assert train("--force", "--seed", "1")[1] != weights
