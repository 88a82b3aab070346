import json
import shutil
import tomllib

import numpy as np
import pytest
from jsonschema import Draft202012Validator
from PIL import Image, ImageFilter

import sweepctl
from sweepctl import Cell
from sweepctl.loader import Plugins
from sweepctl.skin import find_skins, load_skin
from sweepctl.vision.schema import skin_schema
from tests.pictures import draw, every_digit

BOARD = every_digit(1)
HEAD = 'schema = 1\nextends = "winxp"\n'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def shot(here):
    Image.fromarray(draw(BOARD)).save(here / "shot.png")
    return here / "shot.png"


@pytest.fixture(scope="module")
def schema():
    schema = skin_schema(Plugins().registry)
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.mark.parametrize("name", [n for n, (_, by) in find_skins().items() if by == "sweepctl"])
def test_each_shipped_skin_fits_the_schema(schema, name):
    schema.validate(tomllib.loads((find_skins()[name][0] / "skin.toml").read_text("utf-8")))


@pytest.mark.parametrize(
    "text",
    [
        'extends = "winxp"',
        "schema = 1",
        HEAD + "descripton = ''",
        HEAD + "[cells]\nmethod = 'probe'",
        HEAD + "[cells]\nmethod = 'none'",
        HEAD + "[cells]\nmargn = 0.1",
        HEAD + "[cells]\nmethod = 'templates'\nthreshold = 2",
        HEAD + "[cells]\nmethod = 'templates'\nrim_tolerance = 2",
        HEAD + "[status]\ncolour = 'yellow'",
        HEAD + "[cells.surfaces.opened]\nblank = 'falg'",
        HEAD + "[habits]\nchord = 'sideways'",
    ],
)
def test_a_bad_skin_fits_neither_the_schema_nor_the_check(cli, schema, here, text):
    (here / "skin.toml").write_text(text)
    assert not schema.is_valid(tomllib.loads(text))
    assert cli("skin", "check", here).status == 2


def test_a_new_package_is_a_valid_skin_that_points_editors_at_the_schema(cli, here):
    assert cli("skin", "new", "sweepctl-skin-dusk").status == 0
    assert cli("skin", "check", "sweepctl-skin-dusk").status == 0
    file = here / "sweepctl-skin-dusk/sweepctl_skin_dusk/dusk/skin.toml"
    pointer = file.read_text().splitlines()[0].removeprefix("#:schema ")
    schema = json.loads((file.parent / pointer).read_text())
    assert schema == json.loads(cli("skin", "schema").out)
    Draft202012Validator(schema).validate(tomllib.loads(file.read_text()))


def test_a_package_made_from_a_folder_needs_it_no_longer(cli, here):
    learned = shutil.copytree(load_skin("win31").folders[0], here / "learned")
    (learned / "templates/run.py").write_text("print()")
    assert cli("skin", "new", "grey", "--from", learned).status == 0
    shutil.rmtree(learned)
    assert sweepctl.read(draw(BOARD), skin="grey").board == BOARD
    assert not list(here.rglob("run.py"))


def test_templates_may_lie_beside_the_skin_file_as_windows_and_macos_leave_them(cli, here):
    flat = shutil.copytree(load_skin("win31").folders[0] / "templates", here / "flat")
    for file in list(flat.iterdir()):
        file.rename(file.with_suffix(".PNG"))
    (flat / "._1.png").write_text("a resource fork")
    (flat / "skin.toml").write_text('schema = 1\n[cells]\nmethod = "templates"\nfolder = "."')
    assert cli("skin", "new", "grey", "--from", flat).status == 0
    assert sweepctl.read(draw(BOARD), skin="grey").board == BOARD


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["taken"], "already exists"),
        (["new", "--name", 'a"\nb'], "cannot name a skin"),
        (["new", "--from", "taken"], "cannot read"),
    ],
)
def test_a_refusal_writes_nothing(cli, here, arguments, complaint):
    (here / "taken").mkdir()
    (here / "taken/notes").touch()
    done = cli("skin", "new", *arguments)
    assert (done.status, complaint in done.err) == (2, True)
    assert sorted(path.name for path in here.rglob("*")) == ["notes", "taken"]


def test_check_compares_with_the_typed_board_and_marks_the_difference(cli, shot, here):
    def red_pixels():
        pixels = np.asarray(Image.open(here / "seen/shot.seen.png"))
        return (pixels == (0xD2, 0x23, 0x1E)).all(axis=2).sum()

    shot.with_suffix(".txt").write_text(str(BOARD))
    done = cli("skin", "check", "win31", shot)
    assert (done.status, "256 of 256 cells are as typed" in done.out) == (0, True)
    in_the_legend = red_pixels()

    row, column = BOARD.find(Cell.SEVEN)[0]
    shot.with_suffix(".txt").write_text(str(BOARD.with_cells({(row, column): Cell.ONE})))
    assert cli("skin", "check", "win31", shot).status == 2  # the drawing is not replaced unasked
    done = cli("skin", "check", "win31", shot, "--force")
    assert done.status == 1
    assert f"row {row + 1}, column {column + 1} was read as 7, but typed as 1" in done.out
    assert red_pixels() > in_the_legend + 500


def test_a_blurred_tile_is_the_closest_call(cli, shot):
    picture, (row, column) = Image.open(shot), BOARD.find(Cell.THREE)[0]
    box = (12 + 16 * column, 55 + 16 * row, 28 + 16 * column, 71 + 16 * row)
    picture.paste(picture.crop(box).filter(ImageFilter.GaussianBlur(0.6)), box)
    picture.save(shot)
    (report,) = json.loads(cli("skin", "check", "win31", shot, "--json").out)["pictures"]
    margins = np.array(report["confidence"])
    assert report["rows"] == BOARD.rows
    assert divmod(margins.argmin(), 16) == (row, column)
    assert 0 < margins.min() < np.median(margins)


def test_check_fails_on_no_board_or_one_of_another_size(cli, shot):
    Image.new("RGB", (200, 200), "teal").save("empty.png")
    shot.with_suffix(".txt").write_text("##\n##")
    done = cli("skin", "check", "win31", "empty.png", shot)
    assert (done.status, "2 of 2 pictures" in done.err) == (1, True)
    assert "empty.png: no grid of tiles" in done.out
    assert "the typed board is 2x2" in done.out


def test_the_list_says_when_one_skin_hides_another(cli, home):
    shutil.copytree(load_skin("winxp").folders[0], home / "skins/winxp")
    assert "from user folder hides the one from sweepctl" in cli("skin", "list").err


def test_the_skin_file_may_not_be_a_link_to_elsewhere(cli, here):
    (here / "skin.toml").symlink_to(load_skin("winxp").source)
    assert "outside the skin's folder" in cli("skin", "check", here).err
