"""Reading people's files within a limit, and writing ours so that nothing is lost."""

import codecs
import os
import secrets
import sys
from contextlib import nullcontext
from pathlib import Path

from sweepctl.errors import InputError, SweepError

MAX_TEXT_BYTES = 1 << 20
MAX_PICTURE_BYTES = 200 << 20

_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"BM", b"GIF8")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".heic")


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, unless it holds more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            return _within(file.read(limit + 1), limit, path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_input(path: Path) -> tuple[bytes, bool]:
    """A file, or standard input for `-`, and whether it is a picture and not text."""
    name = "standard input" if path == Path("-") else path
    try:
        with nullcontext(sys.stdin.buffer) if path == Path("-") else path.open("rb") as file:
            head = file.read(16)
            is_picture = head.startswith(_PICTURE_MARKS) or path.suffix.lower() in _PICTURE_SUFFIXES
            limit = MAX_PICTURE_BYTES if is_picture else MAX_TEXT_BYTES
            return _within(head + file.read(limit), limit, name), is_picture
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error


def _within(data: bytes, limit: int, name: object) -> bytes:
    if len(data) > limit:
        raise InputError(f"{name} is larger than the limit of {limit >> 20} MiB")
    return data


def decode_text(data: bytes, source: str) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with any line ending."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not UTF-8 or UTF-16 text; save it as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decode_text(read_bytes(path, limit), str(path))


def write_atomically(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Leave either the whole new file or what was there before."""
    if not overwrite and path.exists():
        raise InputError(f"{path} already exists; choose another name or remove it")
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SweepError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()
