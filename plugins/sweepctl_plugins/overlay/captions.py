"""Decides where the overlay's caption goes."""

from functools import reduce
from operator import or_

from PIL import Image

from sweepctl.desktop import Point, Rect
from sweepctl.marks import caption
from sweepctl_plugins.overlay.scene import Scene

_NARROWEST, _WIDEST = 340, 640
_GAP = 8


def placed_caption(scene: Scene, *, may_cover_game: bool) -> tuple[Image.Image, Point | None]:
    """The caption, and its top left corner if there is room for it.

    A reason sits by the cells that it speaks of. Anything else goes below the game or above it,
    or failing both, at the foot of the monitor.
    """
    game, monitor, marks = scene.game, scene.monitor, scene.marks
    cells = [cell for cell in (marks.target, *marks.clues, *marks.mines) if cell]
    if cells and scene.text:
        picture = caption(scene.heading, scene.text, min(_NARROWEST, monitor.width))
        # With the cells round the numbers, which the reader must see too.
        marked = reduce(or_, map(scene.grid.tile, cells)).grown(round(scene.grid.pitch))
        if places := _places_round(marked, picture.size, monitor):
            best = min(places, key=lambda place: (place & scene.grid.rect).area)
            return picture, (best.left, best.top)
    width = min(max(game.width, _NARROWEST), _WIDEST, monitor.width)
    picture = caption(scene.heading, scene.text, width, least_lines=1)
    left = min(max(game.centre[0] - width // 2, monitor.left), monitor.right - width)
    for top in (game.bottom + _GAP, game.top - 4 * _GAP - picture.height):
        if monitor.top <= top <= monitor.bottom - picture.height:
            return picture, (left, top)
    return picture, (left, monitor.bottom - picture.height) if may_cover_game else None


def _places_round(marked: Rect, size: tuple[int, int], monitor: Rect) -> list[Rect]:
    """Below, above, right and left of the marks, wherever the monitor has room."""
    (width, height), (x, y) = size, marked.centre
    left = min(max(x - width // 2, monitor.left), monitor.right - width)
    top = min(max(y - height // 2, monitor.top), monitor.bottom - height)
    corners = (
        *((left, marked.bottom), (left, marked.top - height)),
        *((marked.right, top), (marked.left - width, top)),
    )
    places = (Rect(*corner, width, height) for corner in corners)
    return [place for place in places if place & monitor == place]
