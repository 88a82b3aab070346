"""Whatever a file holds, each parser gives an answer or an InputError, and nothing else."""

import io
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from sweepctl import Board, InputError, Layout, Position, Rule, parse_position
from sweepctl.config import load_config
from sweepctl.files import decode_text
from sweepctl.game.mine_file import format_mine_file, is_mine_file
from sweepctl.loader import Plugins
from sweepctl.skin import load_skin
from sweepctl.solver import Solver
from sweepctl.vision import Sight, load_picture
from sweepctl.vision.pictures import FORMATS
from sweepctl_plugins.bench.layouts import read_layouts
from tests.material import ROOT

SAMPLES = ROOT / "tests/samples"

# Each example writes over the last one's file, so they can share a folder.
many = settings(max_examples=100, suppress_health_check=list(HealthCheck))
registry = cache(lambda: Plugins().registry)

PIECES = [*'018#F?*x.-HMm ,;|\t\n\n\n"[]{}', "mines:", "3x2x1\n", "```", "Title", "🚩", "²", "٣"]
values = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.dates() | st.text("a1#/.*\0+", max_size=7),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text("a1"), inner, max_size=2),
    max_leaves=4,
)


@st.composite
def damaged(draw, data):
    """The bytes with a few stretches replaced. Half fall near the start, where headers are."""
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, min(len(data), 64)) | st.integers(0, len(data)))
        patch = draw(st.binary(max_size=4))
        data[start : start + draw(st.sampled_from([len(patch)] * 4 + [0, len(data)]))] = patch
    return bytes(data)


@st.composite
def miswritten(draw, path):
    """A TOML file with one value changed, at any depth, or else with its bytes damaged."""
    if draw(st.integers(0, 3)) == 3:
        return draw(damaged(path.read_bytes()))
    table = tomllib.loads(path.read_text("utf-8"))
    holder, key = draw(st.sampled_from(list(places(table))))
    holder[key] = draw(values)
    return tomli_w.dumps(table).encode()


def or_none(parse, *arguments):
    """Only the first reading may refuse: what it gives must then read back."""
    with suppress(InputError):
        return parse(*arguments)


def places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


@st.composite
def boards(draw, symbols):
    width = draw(st.integers(1, 6))
    row = st.text(symbols, min_size=width, max_size=width)
    return Board.from_rows(draw(st.lists(row, min_size=1, max_size=6)))


@settings(many, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
def test_typed_positions(text):
    # A first row such as 3x2x1, with unread cells, is the header of a .mine file.
    if (position := or_none(parse_position, text)) and not is_mine_file(position.board.rows):
        assert parse_position(str(position)) == position


@many
@given(data=st.data())
@pytest.mark.parametrize("name", ["position.txt", "javascript.mine", "java.mine"])
def test_damaged_positions(name, data):
    text = or_none(decode_text, data.draw(damaged((SAMPLES / name).read_bytes())), "")
    if text and (position := or_none(parse_position, text)):
        assert parse_position(str(position)) == position


@many
@given(boards("012345678#F?*x"), st.none() | st.integers(0, 99), st.sampled_from(["", *" ,;|\t"]))
def test_any_position_survives_any_separator(board, mines, separator):
    text = "\n".join(map(separator.join, board.rows)) + (
        "" if mines is None else f"\n{mines} mines"
    )
    assert parse_position(text) == Position(board, mines)


@many
@given(boards("012345678#F*"), st.integers(0, 99))
def test_any_position_survives_a_mine_file(board, mines):
    assert parse_position(format_mine_file(Position(board, mines))) == Position(board, mines)


@many
@given(damaged((SAMPLES / "layout.mbf").read_bytes()))
def test_mbf(data):
    if layout := or_none(Layout.from_mbf, data):
        assert Layout.from_mbf(layout.to_mbf()) == layout


@many
@given(data=damaged((SAMPLES / "layouts.jsonl").read_bytes()))
def test_layout_lines(tmp_path, data):
    (tmp_path / "layouts").write_bytes(data)
    with suppress(InputError):
        for deal in read_layouts(tmp_path / "layouts", Rule.SAFE):
            assert len(deal.start().mines) == deal.layout.level.mines


@many
@given(data=miswritten(SAMPLES / "config-1.toml"))
def test_config(tmp_path, data):
    (tmp_path / "config.toml").write_bytes(data)
    with suppress(InputError):
        assert Solver(registry(), load_config(tmp_path / "config.toml")).tiers


@settings(many, max_examples=50)
@given(data=st.data())
@pytest.mark.parametrize(
    "name", ["winxp", "winemine", SAMPLES / "skin-1"], ids=lambda n: Path(n).name
)
def test_skins(tmp_path, name, data):
    (tmp_path / "skin.toml").write_bytes(data.draw(miswritten(Path(load_skin(name).source))))
    (tmp_path / "templates").mkdir(exist_ok=True)
    Image.new("RGB", (8, 8)).save(tmp_path / "templates/0.png")
    with suppress(InputError):
        assert Sight(load_skin(tmp_path), registry()).cells


@many
@given(data=st.data())
@pytest.mark.parametrize("form", FORMATS)
def test_pictures(form, data):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6  # on its side
    Image.radial_gradient("L").resize((12, 9)).convert("RGB").save(file, form, exif=exif)
    with suppress(InputError):
        pixels = load_picture(data.draw(damaged(file.getvalue()))).pixels
        assert (pixels.dtype, pixels.shape[2], pixels.size > 0) == (np.uint8, 3, True)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright_even_beside_a_malformed_tag(orientation):
    file, exif = io.BytesIO(), Image.Exif()
    exif.update({0x0112: orientation, 0x0131: "an editor"})
    noise = np.random.default_rng(0).integers(256, size=(300, 5, 3), dtype=np.uint8)
    Image.fromarray(noise).save(file, "WEBP", lossless=True, exif=exif)
    text_as_resolution = file.getvalue().replace(b"\x01\x31\0\x02", b"\x01\x1a\0\x02")
    assert text_as_resolution != file.getvalue()
    upright = ImageOps.exif_transpose(Image.open(file))
    assert np.array_equal(load_picture(text_as_resolution).pixels, upright)
