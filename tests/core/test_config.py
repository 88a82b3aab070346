import json

import pytest

from sweepctl import InputError, Rule
from sweepctl.config import load_config
from sweepctl.skin import Habits


def test_flags_beat_a_named_file_which_beats_the_users(home, tmp_path):
    (home / "config.toml").write_text(
        'style = "no-flag"\nwait = 1\nmines = 1\n[habits]\nrepaint = 2'
    )
    (named := tmp_path / "named.toml").write_text("wait = 2\nmines = 2\n[habits]\nhover = true")
    config = load_config(named, {"mines": 3, "wait": None})
    assert (config.style, config.wait, config.mines) == ("no-flag", 2, 3)
    assert config.habits == {"repaint": 2, "hover": True}
    assert [config.source(key) for key in ("skin", "style", "wait", "mines")] == [
        "default",
        str(home / "config.toml"),
        str(named),
        "command line",
    ]


def test_a_preset_replaces_earlier_tiers_and_the_reverse(home):
    (home / "config.toml").write_text('tiers = ["single"]')
    assert load_config(None, {"preset": "fast"}).tiers is None
    (home / "config.toml").write_text('preset = "fast"')
    assert load_config(None, {"tiers": ["single"]}).preset is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('teirs = ["single"]', "teirs: unknown key 'teirs'; did you mean 'tiers'"),
        ("[habits]\nchrod = 1", "habits.chrod: .*did you mean 'chord'"),
        ('[habits]\nrestart = "ctlr+n"', "habits.restart: .*did you mean 'ctrl'"),
        ('style = "fancy"', "style: Input should be 'flag' or 'no-flag'"),
        ("wait = -1", "wait: Input should be greater"),
        ('first_click = "edge"', "first_click: should be auto, corner, centre"),
        ('tiers = ["single"]\npreset = "fast"', "either tiers or a preset"),
        ('schema = "1"', "schema: write a bare number"),
        ("schema = 2", "schema: this sweepctl reads schema 1, not 2"),
        ("wait = ", "is not valid TOML"),
    ],
)
def test_a_mistake_names_its_file_and_field(home, text, complaint):
    (home / "config.toml").write_text(text)
    with pytest.raises(InputError, match=f"config.toml.*{complaint}"):
        load_config()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(home, encoding):
    (home / "config.toml").write_text("schema = 1\r\nwait = 7\r\n", encoding, newline="")
    assert load_config().wait == 7


def test_the_config_command_shows_values_and_sources(cli, home):
    (home / "config.toml").write_text("wait = 7")
    shown = json.loads(cli("config", "--json", "--tiers", "single,random").out)
    assert shown["wait"] == {"value": 7, "source": str(home / "config.toml")}
    assert shown["tiers"] == {"value": ["single", "opening", "random"], "source": "command line"}
    assert "stop_key" in cli("config").out


def test_as_pasted_from_a_web_page(home):
    text = '```toml\n\xa0 First-Click = "Corner"\n\n[Habits]\n\tRULE = "Zero"\n```\n'
    (home / "config.toml").write_text(text, "utf-8")
    config = load_config()
    assert (config.first_click, Habits(**config.habits).rule) == ("corner", Rule.ZERO)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("My settings\nwait = 1", "start a title or remark with #"),
        ("preset = fast", 'put text in "quotes"'),
        ("preset = \u201cfast\u201d\n", "use straight quotes"),
        ('record = "C:\\Users\\games"\n', "'single quotes'"),
        ("overlay = True\n", "write true or false"),
        ("delay = 0,5\n", "with a point"),
        ("wait = 1\nWait = 2", "wait: given twice"),
    ],
)
def test_the_usual_slips_get_their_remedy(home, text, remedy):
    (home / "config.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=remedy):
        load_config()


def test_no_default_hotkey_is_a_browsers_or_a_games():
    chromium = {f"f{n}" for n in (1, 3, 4, 5, 6, 7, 10, 11, 12)} | {"shift+f6", "shift+f10"}
    firefox_tools = {"shift+f4", "shift+f5", "shift+f7", "shift+f9", "shift+f12"}
    games = {"f2", "f3", "ctrl+n", "ctrl+r"}
    assert not set(load_config().hotkeys().values()) & (chromium | firefox_tools | games)


def test_a_key_that_the_user_has_set_beats_another_jobs_default(home):
    (home / "config.toml").write_text('[keys]\nstep = "shift+f8"\nlevel = "f7"')
    keys = load_config().hotkeys()
    assert (keys["step"], keys["level"], "mode" in keys) == ("shift+f8", "f7", False)
