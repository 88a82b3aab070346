"""What a plugin's author is promised: options, presets, checks, and honest failures."""

import io
import json
import sys
from importlib.metadata import EntryPoint, entry_points

import pytest
from PIL import Image

from sweepctl import Board, hookimpl
from sweepctl.config import Config
from sweepctl.events import Started
from sweepctl.loader import Plugins
from sweepctl.solver import Solver
from sweepctl.testing import memory_desktop, play
from tests.core.play.desk import Desk, game
from tests.pictures import draw

EVERY_KIND = """
import click
from sweepctl import hookimpl
from sweepctl.cli import say, with_setup
from sweepctl.config import Options
from sweepctl.events import Started
from sweepctl.testing import memory_desktop

class Word(Options):
    word: str = "usual"

def desktop(options):
    say(f"desktop {options.word}")
    return memory_desktop()

@click.command()
@with_setup
def greet(setup):
    say(f"command {setup.plugins.registry.options('greet', setup.config).word}")

@hookimpl
def sweepctl_event(event):
    if isinstance(event, Started):
        say(f"hook {event.bus.registry.options('chatter', event.config).word}")

@hookimpl
def sweepctl_register(registry):
    registry.add_desktop("toy", desktop, options=Word)
    registry.add_command("greet", greet, options=Word)
    registry.add_options("chatter", Word)
"""
SOLVE_HOOK = """
from sweepctl import Action, Decision, Move, hookimpl

@hookimpl
def sweepctl_solve():
    return {}
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    def add(name, source):
        (tmp_path / f"{name}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, name, raising=False)
        points = [*entry_points(group="sweepctl"), EntryPoint(name, name, "sweepctl")]
        monkeypatch.setattr("sweepctl.loader.entry_points", lambda group: points)

    return add


@pytest.fixture
def board(tmp_path):
    (path := tmp_path / "board.txt").write_text("#1\n11")
    return path


def test_a_desktop_a_command_and_a_hook_each_get_their_table(cli, home, install):
    install("kinds", EVERY_KIND)
    assert "command usual" in cli("greet").err
    tables = (f"[options.{name}]\nword = '{name}!'\n" for name in ("toy", "greet", "chatter"))
    (home / "config.toml").write_text(f"desktop = 'toy'\nskin = 'win31'\n{''.join(tables)}")
    said = cli("greet").err + cli("run", "--preset", "fast").err
    assert all(each in said for each in ("desktop toy!", "command greet!", "hook chatter!"))
    (home / "config.toml").write_text("[options.chatter]\nwrod = 'x'")
    assert "options.chatter.wrod: unknown key 'wrod'; did you mean 'word'" in cli("plugins").err


def test_a_vision_methods_table_overrides_the_skin(cli, home, tmp_path):
    Image.fromarray(draw(Board.covered(9, 9))).save(shot := tmp_path / "shot.png")
    assert json.loads(cli("read", shot, "--skin", "win31", "--json").out)["counter"] == 10
    (home / "config.toml").write_text("[options.led]\ndigits = 6")
    assert json.loads(cli("read", shot, "--skin", "win31", "--json").out)["counter"] is None
    (home / "config.toml").write_text("[options.led]\ndigets = 6")
    assert "did you mean 'digits'" in cli("read", shot).err


@pytest.mark.parametrize(
    ("table", "status"), [("toy", 0), ("kinds", 0), ("endgam", 2), ("kindz", 2)]
)
def test_a_disabled_plugins_table_may_stay_and_its_code_is_not_run(
    cli, home, install, board, table, status
):
    install("kinds", "raise SystemExit")
    (home / "config.toml").write_text(f"disable = ['kinds']\n[options.{table}]\nword = 'x'")
    done = cli("solve", board)
    assert (done.status, "failed to load" in done.err) == (status, False)


def test_a_disabled_plugins_commands_are_gone(cli, home, tmp_path):
    (file := tmp_path / "lean.toml").write_text('disable = ["bench", "learn"]')
    assert "unknown command 'bench'" in cli("bench", "--config", file).err
    assert "bench" in cli("--help").out and "learn" in cli("skin", "--help").out
    file.rename(home / "config.toml")
    assert cli("bench").status == 2
    assert "bench" not in cli("--help").out and "learn" not in cli("skin", "--help").out


def test_config_defines_presets_and_bench_plays_against_a_file(cli, home, tmp_path):
    (home / "config.toml").write_text('[presets]\nmine = ["single", "safest"]')
    (rival := tmp_path / "rival.toml").write_text('tiers = ["single", "random"]')
    line = "bench", "--level", "beginner", "--games", 5, "--jobs", 1, "--json"
    found = json.loads(cli(*line, "--preset", "mine", "--against", rival).out)
    assert (found["tiers"][-1], found["against"]["tiers"][-1]) == ("safest", "random")
    assert json.loads(cli(*line, "--against", "mine").out)["against"]["tiers"][-1] == "safest"
    assert "did you mean 'mine'" in cli(*line, "--preset", "mien").err


def test_any_tier_may_be_the_first_move():
    registry = Plugins(disabled=["tiers"]).registry
    registry.add_tier("guess", lambda position: None, guesses=True)
    registry.add_tier("start", lambda position: None, first_move=True)
    assert Solver(registry, Config(tiers=["guess"])).tiers == ("start", "guess")


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("Decision((Move(Action.OPEN, (40, 40)),))", "off the 2x2 board"),
        ("Decision((Move(Action.OPEN, (1, 1)),))", "not covered"),
        ("Decision((Move(Action.OPEN, (0, 0), 1.5),))", "from 0 to 1"),
        ("Decision((Move(Action.CHORD, (0, 0)),))", "cannot chord"),
        ("[(0, 0)]", "returned"),
    ],
)
def test_a_solve_hooks_bad_answer_is_refused_by_name(cli, install, board, answer, complaint):
    install("rash", SOLVE_HOOK.format(answer))
    done = cli("solve", board)
    assert (done.status, done.out) == (1, "")
    assert "plugin 'rash'" in done.err and complaint in done.err


@pytest.mark.parametrize("move", ["Action.OPEN, (0, 0)", "Action.CHORD, (1, 1)"])
def test_a_solve_hook_cannot_call_a_mine_safe(cli, install, board, move):
    install("rash", SOLVE_HOOK.format(f"Decision((Move({move}),))"))
    assert json.loads(cli("solve", board, "--json").out)["moves"][0]["safety"] == 0


def test_a_plugin_that_fails_to_load_is_traced_to_its_line(cli, install):
    install("broken", "import os\nimport nothing_of_the_kind")
    assert "broken.py, line 2" in cli("plugins").err
    assert "    import nothing_of_the_kind" in cli("plugins", "--debug").err


def test_solve_takes_a_pictures_tiers_from_its_skin(cli, tmp_path):
    (tmp_path / "skin.toml").write_text(
        "schema = 1\nextends = 'win31'\ntiers = ['random', 'opening']"
    )
    Image.fromarray(draw(Board.covered(9, 9))).save(shot := tmp_path / "shot.png")
    assert (
        json.loads(cli("solve", shot, "--skin", tmp_path, "--json").out)["moves"][0]["tier"]
        == "random"
    )


def test_the_stream_echoes_ids_and_takes_a_rule_and_a_preset(cli, monkeypatch):
    fresh = {"rows": ["###"] * 3, "mines": 2}
    requests = [
        fresh | {"id": 1},
        fresh | {"id": "two", "rule": "safe"},
        fresh | {"id": [3], "preset": "logic"},
        fresh | {"id": None, "rule": "kind"},
        fresh | {"id": 5, "preset": "bets"},
        {"id": 6},
        fresh,
    ]
    lines = "".join(f"{json.dumps(each)}\n" for each in requests)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    answers = [json.loads(line) for line in cli("solve", "--stream").out.splitlines()]
    assert [each.get("id", "none") for each in answers] == [1, "two", [3], None, 5, 6, "none"]
    safeties = [[move["safety"] for move in each["moves"]] for each in answers[:3]]
    assert safeties == [[pytest.approx(7 / 9)], [1], []]
    assert all("error" in each for each in answers[3:6])


def test_one_key_cannot_have_two_jobs_however_it_is_spelt(cli, home):
    (home / "config.toml").write_text('stop_key = "ctrl+shift+q"\nkeys.pause = "Shift+Ctrl+Q"')
    assert "two jobs" in cli("config").err


def test_no_plugin_or_setting_takes_the_stop_key():
    class Thief:
        @hookimpl
        def sweepctl_event(self, event):
            if isinstance(event, Started):
                event.desktop.listen({"f9": lambda: None})

    desk = Desk(game())
    desk.after_clicks(3, lambda: desk.type("f9"))
    assert desk.play(1, [Thief()], stop_key="f9")[0].result == "stopped"


def test_the_hotkeys_need_no_overlay():
    play(desktop := memory_desktop(), disable=["overlay"], preset="fast")
    assert set(desktop.hotkeys) == {"esc", *Config().hotkeys().values()}
