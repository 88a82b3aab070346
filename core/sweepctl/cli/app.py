"""The `sweepctl` program: finds the command, runs it, and turns failure into an exit status."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import click

from sweepctl import __version__
from sweepctl.cli.options import debug_option
from sweepctl.cli.output import say
from sweepctl.errors import SweepError, unknown_name
from sweepctl.loader import Plugins
from sweepctl.registry import Entry, Registry
from sweepctl.toml_files import config_layers

INTERRUPTED = 130

_CORE_COMMANDS = {
    "run": "Find a game on the screen and play it.",
    "read": "Turn a picture of a game into a position.",
    "solve": "Advise on a position or a picture, with reasons.",
    "skin": "List, check and make skins.",
    "strategy": "Start a strategy of your own.",
    "plugins": "Show who supplies what.",
    "config": "Show the settings and where they came from.",
    "doctor": "Check what this machine lacks.",
}


class Commands(click.Group):
    """The `sweepctl` group. It imports a command only to run it, which keeps `--help` quick."""

    def __init__(self, arguments: Sequence[str] = ()) -> None:
        super().__init__(
            help="Play or coach any Minesweeper by looking at the screen.",
            context_settings={"help_option_names": ["-h", "--help"]},
            callback=lambda debug: None,
        )
        click.version_option(__version__)(debug_option(self))
        self._arguments = arguments

    @cached_property
    def _registry(self) -> Registry:
        """Less the disabled plugins. A fault in the config is left for the command to report."""
        words = [word for each in self._arguments for word in each.split("=", 1)]
        file = {flag: Path(value) for flag, value in pairwise(words)}.get("--config")
        disabled: list[str] = []
        with suppress(SweepError, TypeError):
            for _, table in config_layers(file):
                disabled = [str(name) for name in table.get("disable", disabled)]
        return Plugins(disabled=disabled).registry

    def _entry(self, name: str) -> Entry:
        if name in _CORE_COMMANDS:
            target = f"sweepctl.cli.{name}:command"
            return Entry("command", name, "sweepctl", target, _CORE_COMMANDS[name])
        if name not in self._registry.names("command"):
            raise unknown_name("command", name, self._names())
        return self._registry.get("command", name)

    def _names(self) -> list[str]:
        added = [name for name in self._registry.names("command") if " " not in name]
        return sorted({*_CORE_COMMANDS, *added})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return self._names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = self._entry(cmd_name).value
        if isinstance(command, click.Group):
            command = copy(command)  # the next command line may disable what this one adds
            command.commands = dict(command.commands)
            for name in self._registry.names("command"):
                if name.startswith(f"{cmd_name} "):
                    command.add_command(self._entry(name).value, name.partition(" ")[2])
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, self._entry(name).summary) for name in self._names()])


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    given = None if arguments is None else list(arguments)  # None has click expand *.png on Windows
    arguments = sys.argv[1:] if given is None else given
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # consoles that are not UTF-8
    # Our arrays are too small to gain from these thread pools, which spin after every job.
    for library in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(library, "1")
    # Being told to end must unwind like Ctrl+C, or a mouse button could stay held.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(Commands(arguments).main(given, "sweepctl", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        say("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if "--debug" in arguments:
            raise
        if isinstance(error, SweepError):
            say(f"error: {error}")
            return error.exit_status
        say(f"error: unexpected {type(error).__name__}: {error}; --debug shows where")
        return 1
    finally:
        signal.signal(signal.SIGTERM, before)
