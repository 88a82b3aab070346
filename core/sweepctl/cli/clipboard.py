"""`solve --clipboard`: the picture, file or text that was last copied."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from sweepctl.errors import InputError, SweepError
from sweepctl.files import MAX_TEXT_BYTES, read_input


def read_clipboard() -> tuple[bytes, bool]:
    """What the clipboard holds, and whether it is a picture and not text."""
    import pyperclip
    from PIL import ImageGrab, UnidentifiedImageError

    copied = None
    try:
        with suppress(UnidentifiedImageError):  # some programs answer every request with their text
            copied = ImageGrab.grabclipboard()
        text = "" if copied else pyperclip.paste()
    except (NotImplementedError, OSError, pyperclip.PyperclipException) as error:
        raise SweepError(
            "cannot read the clipboard; on Linux that takes a desktop, and xclip (X11) or "
            "wl-clipboard (Wayland)"
        ) from error
    if isinstance(copied, list) and copied:
        return read_input(Path(copied[0]))
    if copied and not isinstance(copied, list):
        copied.save(file := BytesIO(), "PNG", compress_level=0)
        return file.getvalue(), True
    if not text.strip():
        raise InputError("the clipboard holds no picture and no text; copy a screenshot or a board")
    if len(data := text.encode()) > MAX_TEXT_BYTES:
        raise InputError(f"the clipboard holds more than the limit of {MAX_TEXT_BYTES >> 20} MiB")
    return data, False
