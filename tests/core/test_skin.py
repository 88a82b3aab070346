import json
import shutil
import tomllib

import pytest
from PIL import Image

import sweepctl
from sweepctl.skin import load_skin
from tests.pictures import draw, every_digit

HEAD = 'schema = 1\nextends = "winxp"\n'


def write(folder, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "skin.toml").write_text(text)
    return folder


def test_a_skin_extends_another_and_is_usable_by_path(tmp_path):
    folder = write(tmp_path / "mine", 'schema = 1\nextends = "win31"\n[habits]\nrestart = "f2"')
    habits = load_skin(folder).spec.habits
    assert (habits.restart, habits.chord) == ("f2", "both")
    reading = sweepctl.read(draw(every_digit(1)), skin=str(folder))
    assert (reading.skin, reading.board) == ("mine", every_digit(1))


def test_naming_another_method_drops_the_inherited_options(tmp_path):
    spec = load_skin(write(tmp_path, HEAD + '[counter]\nmethod = "none"')).spec
    assert spec.counter.model_dump() == {"method": "none"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('extends = "winxp"', "schema: missing"),
        ("schema = 9", "reads schema 1, not 9"),
        ("schema = 1", "cells: Field required"),
        ('schema = 1\nextends = "winxq"', "extends: unknown skin 'winxq'; did you mean 'winxp'?"),
        ('schema = 1\nextends = "../elsewhere"', "extends: unknown skin"),
        (HEAD + "descripton = 'x'", "did you mean 'description'?"),
        (HEAD + '[cells]\nmethod = "probe"', "cells.method: unknown cells method 'probe'; did"),
        (HEAD + "[cells]\nmargn = 0.1", "cells.margn: unknown key 'margn'; did you mean 'margin'?"),
        (HEAD + "[cells.surfaces.red]\nfcae = 1", "did you mean 'face'?"),
        (HEAD + '[cells.surfaces.red]\nface = "red"', 'red.face.0: write a colour like "#c0c0c0"'),
        (HEAD + '[cells.surfaces.red]\nblank = "falg"', "did you mean 'flag'?"),
        (HEAD + '[cells]\nmethod = "templates"', "must hold from 1 to 256 PNG templates, not 0"),
        (HEAD + '[cells]\nmethod = "templates"\nfolder = ".."', "outside the skin's folder"),
        ('schema = 1\nextends = "winemine"\n[cells.looks]\n1 = "k"', "one palette letter for each"),
    ],
)
def test_a_mistake_names_its_file_and_field(cli, tmp_path, text, complaint):
    done = cli("skin", "show", write(tmp_path / "mine", text))
    assert done.status == 2
    assert "skin.toml" in done.err
    assert complaint in done.err


def test_a_link_may_not_lead_out_of_the_folder(cli, tmp_path):
    folder = shutil.copytree(load_skin("win31").folders[0], tmp_path / "mine")
    (folder / "templates/1.png").rename(tmp_path / "outside.png")
    (folder / "templates/1.png").symlink_to(tmp_path / "outside.png")
    assert "outside the skin's folder" in cli("skin", "show", folder).err


def test_a_huge_template_is_refused(cli, tmp_path):
    folder = shutil.copytree(load_skin("win31").folders[0], tmp_path / "mine")
    Image.new("1", (1001, 1000)).save(folder / "templates/1.png")
    assert "1.png is beyond the limit of 1 megapixel," in cli("skin", "show", folder).err


def test_skins_that_extend_each_other_are_refused(cli, home):
    write(home / "skins/a", 'schema = 1\nextends = "b"')
    write(home / "skins/b", 'schema = 1\nextends = "a"')
    assert "leads back" in cli("skin", "show", "a").err


def test_an_unknown_skin_gets_a_suggestion(cli):
    done = cli("run", "--skin", "win13")
    assert (done.status, done.err) == (2, "error: unknown skin 'win13'; did you mean 'win31'?\n")


def test_the_list_gives_origins_and_keeps_text_harmless(cli, home):
    write(home / "skins/loud", HEAD + r'description = "[red]\u001b[2J"')
    skins = {skin["name"]: skin["origin"] for skin in json.loads(cli("skin", "list", "--json").out)}
    assert (skins["loud"], skins["win31"]) == ("user folder", "sweepctl")
    assert r"[red]\x1b[2J" in cli("skin", "list").out


def test_a_broken_skin_does_not_stop_detection(home):
    write(home / "skins/broken", "schema = 1")
    with pytest.warns(UserWarning, match="skin 'broken' is skipped"):
        assert sweepctl.read(draw(every_digit(1))).board == every_digit(1)


def test_what_show_prints_is_the_same_skin(cli, tmp_path):
    shown = cli("skin", "show", "win95").out
    assert "extends" not in tomllib.loads(shown)
    assert load_skin(write(tmp_path, shown)).spec == load_skin("win95").spec
