import os
import shutil
import subprocess

import pytest

from tests.live.stage import Stage


@pytest.fixture
def stage(tmp_path, wine_prefix):
    stage = Stage(tmp_path / "home")
    yield stage
    stage.close()


@pytest.fixture(scope="session")
def wine_prefix(tmp_path_factory):
    """One for all tests: a new one takes seconds and 700 MB."""
    prefix = tmp_path_factory.mktemp("wine") / "prefix"
    os.environ["SWEEPCTL_TEST_WINEPREFIX"] = str(prefix)
    yield prefix
    if prefix.exists():
        subprocess.run(["wineserver", "-k"], env=os.environ | {"WINEPREFIX": str(prefix)})
        shutil.rmtree(prefix, ignore_errors=True)
