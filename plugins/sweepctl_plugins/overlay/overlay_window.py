"""The overlay's window, which is invisible but for its marks and caption."""

import io
import sys
import tkinter as tk
from collections.abc import Callable

from PIL import Image

from sweepctl.desktop import Point, Rect
from sweepctl_plugins.overlay.captions import placed_caption
from sweepctl_plugins.overlay.scene import Scene

if sys.platform == "win32":
    from sweepctl_plugins.overlay.windows import Glass
else:
    from sweepctl_plugins.overlay.x11 import Glass

_MOST_PHOTOS = 600


class OverlayWindow:
    """Draws each `Scene`. `greeting` is whether marks can be kept out of the bot's pictures."""

    def __init__(self, root: tk.Tk, tell: Callable[[object], None]) -> None:
        self._root = root
        self._tell = tell
        root.overrideredirect(True)
        root.attributes("-topmost", True)
        self._canvas = tk.Canvas(root, highlightthickness=0, borderwidth=0)
        self._canvas.pack(fill="both", expand=True)
        root.update_idletasks()
        self._glass = Glass(root, self._canvas)
        self.greeting = self._glass.can_be_unseen
        self._area: Rect | None = None
        # Stickers are cached where they are drawn, so the same one is the same object.
        self._photos: dict[int, tuple[Image.Image, tk.PhotoImage]] = {}
        self._items: dict[tuple[Point, int], int] = {}

    def show(self, scene: Scene | None) -> None:
        if scene is None:
            self._draw([])
            self._tell("hidden")
            return
        if scene.monitor != self._area:
            self._area = area = scene.monitor
            self._root.geometry(f"{area.width}x{area.height}+{area.left}+{area.top}")
            self._root.deiconify()
        self._root.lift()
        stickers = scene.marks.stickers(scene.grid) + self._caption(scene)
        left, top, *_ = scene.monitor
        self._draw([((x - left, y - top), picture) for (x, y), picture in stickers])

    def _caption(self, scene: Scene) -> list[tuple[Point, Image.Image]]:
        picture, corner = placed_caption(scene, may_cover_game=self.greeting)
        return [(corner, picture)] if corner else []

    def _draw(self, stickers: list[tuple[Point, Image.Image]]) -> None:
        """Only what has changed is touched, so nothing else flickers."""
        wanted = {(corner, id(picture)): picture for corner, picture in stickers}
        if wanted.keys() != self._items.keys():
            for key in self._items.keys() - wanted.keys():
                self._canvas.delete(self._items.pop(key))
            for key, picture in wanted.items():
                if key not in self._items:
                    photo = self._photo(picture)
                    self._items[key] = self._canvas.create_image(*key[0], image=photo, anchor="nw")
                elif picture.getpixel((picture.width // 2,) * 2) == (0, 0, 0, 0):
                    self._canvas.tag_raise(self._items[key])  # a ring stays above new badges
            self._glass.cut_to(stickers)
        self._root.update_idletasks()
        if len(self._photos) > _MOST_PHOTOS:
            self._photos = {key: self._photos[key] for _, key in wanted}

    def _photo(self, picture: Image.Image) -> tk.PhotoImage:
        if id(picture) not in self._photos:
            picture.save(file := io.BytesIO(), "PNG", compress_level=0)
            self._photos[id(picture)] = picture, tk.PhotoImage(data=file.getvalue())
        return self._photos[id(picture)][1]
