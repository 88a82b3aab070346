"""Reading people's files within a limit, and writing ours so that nothing is lost."""

import codecs
import os
import secrets
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO

from sweepctl.errors import InputError, SweepError

__all__ = [
    "decode_text",
    "is_picture",
    "read_bytes",
    "read_lines",
    "read_text",
    "refuse_to_replace",
    "write_atomically",
    "write_folder",
]

MAX_TEXT_BYTES = 1 << 20
MAX_PICTURE_BYTES = 200 << 20

_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"BM", b"GIF8")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".heic")


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, unless it holds more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            return _read_within(file, limit, path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def is_picture(data: bytes, name: str = "") -> bool:
    """Whether a file starts as a picture does, or has a picture's name."""
    return (
        data.startswith(_PICTURE_MARKS)
        or data[4:8] == b"ftyp"
        or name.lower().endswith(_PICTURE_SUFFIXES)
    )


def read_input(path: Path) -> tuple[bytes, bool]:
    """A file, or standard input for `-`, and whether it is a picture and not text."""
    name = "standard input" if path == Path("-") else path
    try:
        with nullcontext(sys.stdin.buffer) if path == Path("-") else path.open("rb") as file:
            head = file.read(16)
            is_image = is_picture(head, path.name)
            limit = MAX_PICTURE_BYTES if is_image else MAX_TEXT_BYTES
            return _read_within(file, limit, name, head), is_image
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error


def _read_within(file: BinaryIO, limit: int, name: object, head: bytes = b"") -> bytes:
    """`head` and the rest of the file, never held twice. A pipe's size is not known beforehand."""
    data = BytesIO()
    data.write(head)
    size = os.fstat(file.fileno()).st_size if isinstance(file, BufferedReader) else 0
    while size <= limit and (piece := file.read(1 << 20)):
        data.write(piece)
        size = data.tell()
    if size > limit:
        raise InputError(f"{name} is larger than the limit of {limit >> 20} MiB")
    return data.getvalue()


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows itself by the empty half of its first character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(head[:2].find(0), "utf-8-sig")


def _not_text(source: object) -> InputError:
    return InputError(f"{source} is not UTF-8 or UTF-16 text; save it as UTF-8")


def decode_text(data: bytes, source: str) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with any line ending."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise _not_text(source) from error
    if "\0" in text:
        raise _not_text(source)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number, from a text file of any length."""
    try:
        with path.open("rb") as raw, TextIOWrapper(raw, _encoding(raw.peek(2))) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_TEXT_BYTES), ""), 1):
                if len(line) == MAX_TEXT_BYTES:
                    limit = f"the limit of {MAX_TEXT_BYTES >> 20} MiB"
                    raise InputError(f"{path}, line {number}: longer than {limit}")
                if line.strip():
                    yield number, line
    except UnicodeError as error:
        raise _not_text(path) from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file's contents, with its encoding and line endings as editors save them."""
    return decode_text(read_bytes(path, limit), str(path))


def refuse_to_replace(path: Path, *, unless: bool = False) -> None:
    """Raise `InputError` if the path exists. Call it before the work, with `unless=force`."""
    if not unless and path.exists():
        raise InputError(f"{path} already exists; choose another name, or give --force")


def make_folder(path: Path) -> None:
    """Make a folder and its parents, if they are missing."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SweepError(f"cannot make the folder {path}: {error.strerror}") from error


def _draft_of(path: Path) -> Path:
    return path.parent / f".{path.name[:64]}.{secrets.token_hex(4)}"


def write_folder(path: Path, files: Mapping[Path, bytes], *, overwrite: bool = False) -> None:
    """Make a folder, or fill an empty one. With `overwrite`, add to any, and replace its files.

    Nothing is touched until every file has been written in full elsewhere.
    """
    if not overwrite and path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise InputError(f"{path} already exists; choose a new or empty folder")
    draft = _draft_of(path.resolve())
    try:
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        if path.exists():  # a shell may be standing in it, so it stays
            for name in files:
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).replace(path / name)
        else:
            draft.rename(path)
    except OSError as error:
        raise SweepError(f"cannot write {path}: {error.strerror}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_atomically(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Write a file, leaving either all of it or what was there before."""
    if not overwrite and path.exists():
        raise InputError(f"{path} already exists; choose another name or remove it")
    draft = _draft_of(path)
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
