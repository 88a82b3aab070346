"""Other people's desktop games in every theme, played as if no skin knew them."""

import pytest

from sweepctl.skin import load_skin
from tests.live import games
from tests.live.games import win_once

THEMES = {
    games.Pygame: ("2000", "95", "monochrome", "2.0", "2.9", "fiorito-xp"),
    games.GnomeMines: ("bgcolors", "default", "classic"),
    games.KMines: ("default", "classic", "green"),
    games.Winemine: (None,),
    games.SgtMines: (None,),
    games.Xdemineur: (None,),
}
IN_CI = games.KMines, "green"


@pytest.mark.parametrize(
    ("kind", "theme"),
    [
        pytest.param(kind, theme, marks=() if (kind, theme) == IN_CI else pytest.mark.slow)
        for kind, themes in THEMES.items()
        for theme in themes
    ],
)
def test_the_general_skin_wins(stage, kind, theme):
    game = kind(stage, theme=theme)
    restart = load_skin(game.skin).spec.habits.restart
    line = "--skin", "any", "--restart", restart, "--mines", game.level.mines, "--wait", 20
    assert win_once(game, *line)["skin"] == "any"
