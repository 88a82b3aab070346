import json
from importlib.metadata import EntryPoint, entry_points

import pytest

from sweepctl.loader import Plugins

STRATEGY = """
from sweepctl import Action, Cell, Decision, Move, hookimpl

def last_cell(position):
    return Decision([Move(Action.OPEN, position.board.find(Cell.COVERED)[-1], 0.5, "a hunch")])

@hookimpl
def sweepctl_register(registry):
    registry.add_tier("last", last_cell)
"""


@pytest.fixture
def plugin(tmp_path):
    def write(source):
        (tmp_path / "mine.py").write_text(source)
        return tmp_path / "mine.py"

    return write


def test_a_file_is_a_strategy_with_no_packaging(cli, plugin, tmp_path):
    (position := tmp_path / "p.txt").write_text("mines: 1\n1#\n##")
    done = cli("solve", position, "--plugin", plugin(STRATEGY), "--tiers", "last", "--json")
    (move,) = json.loads(done.out)["moves"]
    assert (move["cell"], move["tier"], move["why"]) == ([1, 1], "last", "a hunch")


def test_plugins_shows_who_supplies_what(cli, plugin):
    listed = json.loads(cli("plugins", "--json", "--plugin", plugin(STRATEGY)).out)
    supplies = {each["name"]: [thing["name"] for thing in each["supplies"]] for each in listed}
    assert supplies[str(plugin(STRATEGY))] == ["last"]
    assert "probes" in supplies["vision"]
    assert "templates" in cli("plugins").out


def test_a_duplicate_name_names_both_plugins(cli, plugin):
    done = cli("plugins", "--plugin", plugin(STRATEGY.replace('"last"', '"single"')))
    assert done.status == 2
    assert "plugin 'tiers'" in done.err
    assert "mine.py" in done.err


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (("sweepctl_register", "sweepctl_regsiter"), "did you mean 'sweepctl_register'?"),
        (("@hookimpl", ""), "needs @sweepctl.hookimpl"),
    ],
)
def test_a_misspelt_or_unmarked_hook_is_reported(cli, plugin, slip, complaint):
    assert complaint in cli("plugins", "--plugin", plugin(STRATEGY.replace(*slip))).err


@pytest.mark.parametrize("source", ["def (", "import nothing_of_the_kind", "raise SystemExit"])
def test_a_file_that_was_asked_for_must_load(cli, plugin, source):
    done = cli("plugins", "--plugin", plugin(source))
    assert done.status == 2
    assert "mine.py' failed to load" in done.err


def test_a_broken_installed_plugin_is_named_and_skipped(monkeypatch):
    points = [*entry_points(group="sweepctl"), EntryPoint("broken", "no_such_module", "sweepctl")]
    monkeypatch.setattr("sweepctl.loader.entry_points", lambda group: points)
    plugins = Plugins()
    assert "plugin 'broken' failed to load" in plugins.problems[0]
    assert "single" in plugins.registry.names("tier")


def test_any_plugin_can_be_disabled(cli, home):
    (home / "config.toml").write_text('disable = ["vision", "visoin"]')
    done = cli("plugins", "--json")
    assert "vision" not in [plugin["name"] for plugin in json.loads(done.out)]
    assert "did you mean 'vision'?" in done.err
