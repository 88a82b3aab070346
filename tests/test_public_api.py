"""What plugins may rely on for good. After adding to it on purpose, write the list again:

python -m tests.test_public_api > tests/public_api.txt
"""

import inspect
from importlib import import_module
from pathlib import Path

from sweepctl import Registry, events, hookspecs

MODULES = "analysis bus cli config desktop files play skin solver testing vision"


def called_as(function):
    """Its parameters' names, kinds and defaults, which are what a caller depends on."""
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(bare))


def public_api():
    for name in ["sweepctl", *(f"sweepctl.{name}" for name in MODULES.split())]:
        module = import_module(name)
        yield from (f"{name}.{each}" for each in sorted(module.__all__) if hasattr(module, each))
    for name, hook in vars(hookspecs).items():
        if name.startswith("sweepctl_"):
            yield f"hook {name}{called_as(hook)}"
    for name, method in vars(Registry).items():
        if name.startswith("add_"):
            yield f"sweepctl.Registry.{name}{called_as(method)}"
    for name, event in sorted(vars(events).items()):
        if isinstance(event, type) and issubclass(event, events.Event):
            yield f"sweepctl.events.{name}{called_as(event)}"


def test_the_public_api_is_the_listed_one():
    assert list(public_api()) == Path(__file__).with_name("public_api.txt").read_text().splitlines()


if __name__ == "__main__":
    print("\n".join(public_api()))
