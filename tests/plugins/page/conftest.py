import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    """That of a `sweepctl serve` of our own."""
    line = [sys.executable, "-m", "sweepctl", "serve", "--port", "0", "--no-browser"]
    env = os.environ | {"XDG_CONFIG_HOME": str(tmp_path_factory.mktemp("config"))}
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
