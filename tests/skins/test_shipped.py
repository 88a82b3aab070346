import numpy as np
import pytest

from sweepctl.skin import find_skins
from sweepctl.vision import load_picture
from sweepctl_plugins.practice import art
from tests.material import ROOT
from tests.pictures import sights


def test_every_skin_loads_and_is_in_the_manual():
    manual = (ROOT / "docs/skins.md").read_text(encoding="utf-8")
    assert [sight.skin.name for sight in sights()] == list(find_skins())
    assert [name for name in find_skins() if f"| `{name}` |" not in manual] == []


def test_skins_are_data_alone():
    kinds = {path.suffix for folder, _ in find_skins().values() for path in folder.rglob("*.*")}
    assert kinds == {".toml", ".png"}


@pytest.mark.parametrize(("name", "drawn"), art.templates().items(), ids=art.templates())
def test_the_only_pictures_are_our_own_drawings(name, drawn):
    shipped = {path.name: path for f, _ in find_skins().values() for path in f.rglob("*.png")}
    assert shipped.keys() == art.templates().keys()
    # Pillow's curves may shift a little between versions.
    assert np.abs(load_picture(shipped[name]).pixels.astype(int) - drawn).mean() < 1
