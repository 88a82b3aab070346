"""Makes docs/api.md from the docstrings of the public API.

python -m tests.api_reference > docs/api.md
"""

import inspect
from enum import Enum
from functools import cached_property
from importlib import import_module

from sweepctl import hookspecs
from tests.test_public_api import INTERNAL, PUBLIC_MODULES, called_as

HEAD = """# API reference

This page is made from the docstrings, by `python -m tests.api_reference > docs/api.md`.
[Hooks and API](hooks.md) says where to start.
"""
ROUTINES = (property, cached_property, classmethod, staticmethod, type(called_as))


def entries():
    """A heading's depth, its text, and the docstring of each public module, name and method."""
    for place in PUBLIC_MODULES:
        module = import_module(place)
        yield 2, place, module.__doc__
        for name in sorted(module.__all__):
            value = getattr(module, name)
            if inspect.isclass(value):
                yield from class_entries(name, value)
            elif inspect.isfunction(value):
                yield 3, f"{name}{called_as(value)}", value.__doc__
    yield 2, "Hooks", hookspecs.__doc__
    for name, hook in vars(hookspecs).items():
        if name.startswith("sweepctl_"):
            yield 3, f"{name}{called_as(hook)}", hook.__doc__


def class_entries(name, kind):
    is_made = name not in INTERNAL and ("__init__" in vars(kind) or issubclass(kind, tuple))
    choices = f" One of `{'`, `'.join(kind.__members__)}`." if issubclass(kind, Enum) else ""
    yield 3, name + (called_as(kind) if is_made else ""), kind.__doc__ and kind.__doc__ + choices
    for member, value in vars(kind).items():
        is_public = not member.startswith(("_", "model_")) and f"{name}.{member}" not in INTERNAL
        if is_public and isinstance(value, ROUTINES):
            value = getattr(kind, member)
            yield 0, member + (called_as(value) if callable(value) else ""), value.__doc__


def page():
    parts = [HEAD]
    for depth, title, text in entries():
        text = inspect.cleandoc(text or "")
        if depth:
            parts.append(f"\n{'#' * depth} `{title}`\n\n{text}\n\n")
        else:
            parts.append(f"- `{title}`: {' '.join(text.split())}\n")
    return "".join(parts).replace("\n\n\n", "\n\n").rstrip()


if __name__ == "__main__":
    print(page())
