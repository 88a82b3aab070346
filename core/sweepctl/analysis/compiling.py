"""Turns Python functions into machine code with numba, and keeps the result between runs."""

import hashlib
import inspect
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numba.core import config, event, types
from numpy.typing import NDArray
from platformdirs import user_cache_path

from sweepctl.analysis.cache_checks import discard_if_damaged, seal

F = TypeVar("F", bound=Callable[..., Any])

Grid = NDArray[np.int8]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Table = Annotated[NDArray[np.int64], "rows"]

_numba: Any = numba
_config: Any = config
_types: Any = types
_TYPES = {
    bool: _types.boolean,
    int: _types.int64,
    float: _types.float64,
    bytes: _numba.typeof(b""),
    Grid: _types.int8[::1],
    Ints: _types.int64[::1],
    Floats: _types.float64[::1],
    Table: _types.int64[:, ::1],
}
_PROGRESS_SECONDS = 2
_FLAGS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: F) -> F:
    """Let compiled code call a function. Called from Python, it runs as plain Python."""
    return cast(F, _numba.extending.register_jitable(**_FLAGS)(function))


def kernel(function: F) -> F:
    """Compile a function that Python may call too, at once, for the types in its annotations."""
    parameters = inspect.signature(function, eval_str=True).parameters.values()
    signature = tuple(_TYPES[parameter.annotation] for parameter in parameters)
    folder = _cache_folder(source := Path(function.__code__.co_filename))
    usual, _config.CACHE_DIR = _config.CACHE_DIR, str(folder)
    try:
        compile_it = _numba.njit([signature], cache=folder is not None, nogil=True, **_FLAGS)
        if folder is None:
            return cast(F, compile_it(function))
        stem = f"{source.stem}.{function.__qualname__}"
        before = discard_if_damaged(folder, stem)
        compiled = cast(F, compile_it(function))
        seal(folder, stem, before)
        return compiled
    finally:
        _config.CACHE_DIR = usual


def register_as(function: F, compiled: F) -> None:
    """Have compiled code that calls a Python function call that kernel in its place."""
    _numba.extending.overload(function, jit_options=_FLAGS, strict=False)(
        lambda *_: lambda *arguments: compiled(*arguments)
    )


@contextmanager
def telling_progress(notify: Callable[[str], None]) -> Iterator[None]:
    """If anything within has to be compiled, and not just loaded, say so every few seconds."""

    class Listener(event.Listener):
        done, told_at = 0, None

        def on_start(self, event: object) -> None:
            if self.told_at is None:
                notify("Compiling the solver. This happens once, and takes up to a minute.")
                self.told_at = time.monotonic()

        def on_end(self, event: object) -> None:
            self.done += 1
            if self.told_at and time.monotonic() - self.told_at > _PROGRESS_SECONDS:
                notify(f"  {self.done} functions compiled...")
                self.told_at = time.monotonic()

    with event.install_listener("numba:compile", Listener()):
        yield


@cache
def _cache_folder(source: Path) -> Path | None:
    """A writable folder named after all the code that a kernel in this file could contain.

    By itself numba notices an edit to the kernel's own file, but not to a callee in another.
    """
    packages = (folder for folder in source.parents[1:] if (folder / "__init__.py").exists())
    digest = b"".join(map(_fingerprint, (Path(__file__).parent, source.parent, *packages)))
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("sweepctl", appauthor=False)
    folder = Path(base, "kernels", hashlib.sha256(digest).hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


@cache
def _fingerprint(folder: Path) -> bytes:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted(folder.glob("*.py")):
        if b"@kernel" in (code := path.read_bytes()) or b"@inner" in code:
            digest.update(code)
    return digest.digest()
