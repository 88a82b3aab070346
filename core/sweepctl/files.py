"""Reading people's files within a limit, and writing ours so that nothing is lost."""

import codecs
import os
import secrets
from pathlib import Path

from sweepctl.errors import InputError, SweepError

MAX_TEXT_BYTES = 1 << 20


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, unless it holds more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit >> 20} MiB")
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
