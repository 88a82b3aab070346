"""Reads a counter or a face by comparing it with pictures, as learned skins do."""

from pathlib import Path

import cv2
import numpy as np
from pydantic import Field

from sweepctl import InputError, Status
from sweepctl.config import Options
from sweepctl.desktop import Frame, Pixels
from sweepctl.skin import Skin
from sweepctl.vision import Count, CounterReader, Face, Grid, Region, StatusReader, load_picture

_SLIP = 2  # pixels that a picture may be out of place


class DigitOptions(Options):
    """Where the counter is, and the pictures of its digits."""

    region: Region
    places: int = Field(default=3, ge=1, le=6, description="Digits side by side in the region.")
    folder: str = Field(default="digits", description="Holds 0.png to 9.png.")


class FaceOptions(Options):
    """Where the face is, and the pictures of its expressions."""

    region: Region
    folder: str = Field(default="faces", description="Holds playing.png, won.png and lost.png.")


class DigitReader(CounterReader[DigitOptions]):
    """The counter method `digits`."""

    model = DigitOptions

    def __init__(self, options: DigitOptions, skin: Skin) -> None:
        super().__init__(options, skin)
        self._pictures = _Pictures(skin, options.folder, set("0123456789"))

    @property
    def region(self) -> Region:
        return self.options.region

    def read(self, frame: Frame, grid: Grid) -> Count | None:
        digits = ""
        for place in self._pictures.cut(frame, grid, self.region, self.options.places):
            (least, digit), (second, _), *_ = *self._pictures.compare(place), (1, "")
            if least < 0.5 * second and least < 0.12:
                digits += digit
            elif digits or place[_SLIP:-_SLIP, _SLIP:-_SLIP].std(axis=(0, 1)).max() > 8:
                return None  # only a blank may stand before the number
        return Count(left=int(digits)) if digits else None


class PictureFaceReader(StatusReader[FaceOptions]):
    """The status method `pictures`."""

    model = FaceOptions

    def __init__(self, options: FaceOptions, skin: Skin) -> None:
        super().__init__(options, skin)
        self._pictures = _Pictures(skin, options.folder, set(Status))

    @property
    def region(self) -> Region:
        return self.options.region

    def read(self, frame: Frame, grid: Grid) -> Face | None:
        for place in self._pictures.cut(frame, grid, self.region, 1):
            least, status = self._pictures.compare(place)[0]
            # An expression never seen is still the face, and still restarts the game.
            if least < 0.4:
                return Face(
                    Status(status if least < 0.1 else "playing"), grid.area(self.region).centre
                )
        return None


class _Pictures:
    """Small pictures of one size, by name."""

    def __init__(self, skin: Skin, folder: str, names: set[str]) -> None:
        files: list[Path] = [file for file in skin.files(folder, ".png") if file.stem in names]
        self._pictures = {file.stem: load_picture(file, megapixels=1).pixels for file in files}
        if len(sizes := {picture.shape for picture in self._pictures.values()}) != 1:
            raise InputError(
                f"{skin.source}: folder {folder!r} must hold pictures of one size, named "
                f"{', '.join(sorted(names))}"
            )
        self._height, self._width, _ = sizes.pop()

    def cut(self, frame: Frame, grid: Grid, region: Region, places: int) -> list[Pixels]:
        """The region's places at the pictures' scale, each with room to slip."""
        area = grid.area(region)
        if not area.area or area & frame.rect != area:
            return []
        size = self._width * places, self._height
        whole = cv2.resize(frame.crop(area).pixels, size, None, 0, 0, cv2.INTER_AREA)
        whole = np.pad(whole, ((_SLIP, _SLIP), (_SLIP, _SLIP), (0, 0)), mode="edge")
        starts = range(0, size[0], self._width)
        return [np.asarray(whole[:, x : x + self._width + 2 * _SLIP], np.uint8) for x in starts]

    def compare(self, place: Pixels) -> list[tuple[float, str]]:
        """Each picture's root-mean-square difference, with full brightness as 1; least first."""
        return sorted(
            (
                float(np.sqrt(max(cv2.matchTemplate(place, p, cv2.TM_SQDIFF).min(), 0) / p.size))
                / 255,
                name,
            )
            for name, p in self._pictures.items()
        )
