from functools import cache

import pytest

from sweepctl.config import Config
from sweepctl.loader import Plugins
from sweepctl.solver import Solver


@pytest.fixture(scope="session")
def solver():
    """A solver from a preset's name, or from tiers separated by commas."""
    registry = Plugins().registry

    @cache
    def build(name, **settings):
        choice = (
            {"preset": name} if name in registry.names("preset") else {"tiers": name.split(",")}
        )
        return Solver(registry, Config(**choice, **settings))

    return build
