"""The flags that commands share, and the settings and plugins that they lead to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sweepctl.cli.output import say
from sweepctl.loader import Plugins

if TYPE_CHECKING:
    from sweepctl.config import Config

Callback = Callable[..., None]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
debug_option = click.option(
    "--debug", is_flag=True, expose_value=False, help="Show a traceback on failure."
)


@dataclass(frozen=True)
class Setup:
    """What a command works with."""

    config: Config
    plugins: Plugins
    plugin_files: tuple[Path, ...]


def with_setup(command: Callback) -> Callback:
    """Add `--plugin` and `--config`, and pass the command a `Setup` as its first argument.

    A flag with the name of a setting goes into the config instead of to the command.
    """

    @click.option(
        "--plugin",
        "plugin_files",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Load this Python file as a plugin. May be repeated.",
    )
    @click.option(
        "--config",
        "config_file",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Lay these settings over your config.toml.",
    )
    @debug_option
    @wraps(command)
    def run(plugin_files: tuple[Path, ...], config_file: Path | None, **flags: Any) -> None:
        from sweepctl.config import Config, load_config

        settings = {key: flags.pop(key) for key in Config.model_fields if key in flags}
        config = load_config(config_file, settings)
        plugins = Plugins(plugin_files, config.disable)
        for problem in plugins.problems:
            say(f"warning: {problem}")
        command(Setup(config, plugins, plugin_files), **flags)

    return run


def split_commas(
    _context: click.Context, _flag: click.Parameter, text: str | None
) -> list[str] | None:
    return None if text is None else text.replace(",", " ").split()


skin_option = click.option("--skin", metavar="NAME|DIR", help="The game's look; else detected.")
mines_option = click.option(
    "--mines", type=click.IntRange(min=0), metavar="N", help="The total, whatever a counter says."
)
region_option = click.option(
    "--region", metavar="X,Y,W,H", callback=split_commas, help="Look only within these pixels."
)


def solver_options(command: Callback) -> Callback:
    """Add the flags that choose a strategy. Use it above `with_setup`."""
    for option in (
        click.option("--first-click", metavar="WHERE", help="auto, corner, centre or ROW,COLUMN."),
        click.option("--preset", metavar="NAME", help="A named list of tiers."),
        click.option(
            "--tiers", metavar="A,B", callback=split_commas, help="Tiers to try, in order."
        ),
    ):
        command = option(command)
    return command
