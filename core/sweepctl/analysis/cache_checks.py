"""Keeps a checksum beside each kernel's cached files, so that a damaged one is compiled again.

numba trusts its cache. A short file makes it raise, and a changed byte could crash the process.
"""

import zlib
from contextlib import suppress
from glob import escape
from pathlib import Path

from sweepctl.errors import SweepError
from sweepctl.files import write_atomically


def discard_if_damaged(folder: Path, kernel: str) -> bytes | None:
    """Delete a kernel's files unless they are as sealed. Returns their checksum if they are."""
    with suppress(OSError):
        if (checksum := _checksum(folder, kernel)) == (folder / f"{kernel}.sum").read_bytes():
            return checksum
    for path in _files(folder, kernel):
        with suppress(OSError):
            path.unlink()
    return None


def seal(folder: Path, kernel: str, before: bytes | None) -> None:
    """Note the checksum of a kernel's files, if numba has just written them."""
    with suppress(OSError, SweepError):
        if (checksum := _checksum(folder, kernel)) != before:
            write_atomically(folder / f"{kernel}.sum", checksum, overwrite=True)


def _files(folder: Path, kernel: str) -> list[Path]:
    return sorted(folder.glob(f"*/{escape(kernel)}-*.nb[ic]"))


def _checksum(folder: Path, kernel: str) -> bytes:
    return str([zlib.crc32(path.read_bytes()) for path in _files(folder, kernel)]).encode()
