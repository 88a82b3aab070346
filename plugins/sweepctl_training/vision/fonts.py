"""The typefaces that made-up games are written in, all from Debian's packages."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

# Each package's files, under /usr/share/fonts.
TRAINING = {
    "fonts-agave": "truetype/agave/*",
    "fonts-amiga": "truetype/amiga/*",
    "fonts-b612": "opentype/b612/*",
    "fonts-bebas-neue": "opentype/bebas-neue/*",
    "fonts-cantarell": "opentype/cantarell/*",
    "fonts-comfortaa": "truetype/comfortaa/*",
    "fonts-comic-neue": "opentype/comic-neue/*",
    "fonts-crosextra-carlito": "truetype/crosextra/Carlito*",
    "fonts-dejavu-extra": "truetype/dejavu/DejaVuS*",
    "fonts-dosis": "opentype/dosis/*",
    "fonts-dseg": "truetype/dseg/DSEG7[CM]*",
    "fonts-firacode": "truetype/firacode/*",
    "fonts-freefont-ttf": "truetype/freefont/*",
    "fonts-go": "fonts-go/Go-[BMR]*",
    "fonts-humor-sans": "truetype/humor-sans/*",
    "fonts-inter": "opentype/inter/Inter-*",
    "fonts-jetbrains-mono": "truetype/jetbrains-mono/*",
    "fonts-jura": "opentype/jura/*",
    "fonts-lato": "truetype/lato/*",
    "fonts-league-spartan": "opentype/league-spartan/*",
    "fonts-lemonada": "opentype/lemonada/*",
    "fonts-liberation2": "truetype/liberation2/*",
    "fonts-national-park": "opentype/national-park/*",
    "fonts-open-sans": "truetype/open-sans/*",
    "fonts-pc": "pc/*.ttf",
    "fonts-play": "truetype/play/*",
    "fonts-quicksand": "truetype/quicksand/*",
    "fonts-roboto-slab": "opentype/roboto/slab/*",
    "fonts-roboto-unhinted": "truetype/roboto/unhinted/RobotoTTF/*",
    "fonts-sil-andika": "truetype/andika/*",
    "fonts-terminus": "truetype/terminus/*",
    "fonts-tomsontalks": "truetype/tomsontalks/*",
    "fonts-urw-base35": "opentype/urw-base35/[CNPU]*",
    "fonts-yanone-kaffeesatz": "opentype/yanone-kaffeesatz/*",
}
HELD_OUT = {
    "fonts-cabin": "opentype/cabin/*",
    "fonts-clear-sans": "truetype/clear-sans/*",
    "fonts-crosextra-caladea": "truetype/crosextra/Caladea*",
    "fonts-hack": "truetype/hack/*",
    "fonts-manrope": "truetype/manrope/*",
    "fonts-mononoki": "truetype/mononoki/*",
    "fonts-oxygen": "truetype/oxygen/*",
    "fonts-paratype": "truetype/paratype/*",
    "fonts-sora": "opentype/sora/*",
    "fonts-tuffy": "truetype/tuffy/*",
}
"""Training never draws these, so tests can."""

PICTURES = {
    "fonts-font-awesome": "opentype/font-awesome/*",
    "fonts-materialdesignicons-webfont": "truetype/materialdesignicons-webfont/*",
    "fonts-noto-color-emoji": "truetype/noto/NotoColorEmoji*",
    "fonts-symbola": "truetype/ancient-scripts/Symbola*",
}
AWESOME, MATERIAL, EMOJI, SYMBOLA = PICTURES

_LEGIBLE = re.compile(r"(?!.*(Thin|Hair|ExtraLight|Outline|Stroked)).*\.[ot]tf")
_SIZE, _EMOJI_SIZE = 72, 109  # the colour font has one size only


@cache
def files(package: str) -> list[Path]:
    """The font files of one package."""
    found = Path("/usr/share/fonts").glob((TRAINING | HELD_OUT | PICTURES)[package])
    return sorted(path for path in found if _LEGIBLE.fullmatch(path.name))


def choose(random: Random, packages: Iterable[str]) -> Path:
    """A font file of one of these packages. Games seldom use a slanted one."""
    some = files(random.choice(list(packages)))
    weights = [1 if re.search("Ital|Obli", path.name) else 10 for path in some]
    return random.choices(some, weights)[0]


def missing(packages: Iterable[str]) -> list[str]:
    """Those that are not installed."""
    return [package for package in packages if not files(package)]


@cache
def font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    """One typeface at one size in pixels."""
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(file: Path, character: str) -> Image.Image:
    """A character cropped to its ink: an emoji in colour, and any other as a mask."""
    if "DSEG" in file.name and not character.isdigit():  # seven segments make digits alone
        return glyph(files("fonts-liberation2")[0], character)
    is_emoji = "Emoji" in file.name
    face = font(file, _EMOJI_SIZE if is_emoji else _SIZE)
    sheet = Image.new("RGBA" if is_emoji else "L", (200, 200))
    ImageDraw.Draw(sheet).text((30, 20), character, "white", face, embedded_color=is_emoji)
    return sheet.crop(sheet.getbbox())
