"""The `sweepctl` program: finds the command, runs it, and turns failure into an exit status."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from functools import cached_property

import click

from sweepctl.cli.options import debug_option
from sweepctl.cli.output import say
from sweepctl.errors import SweepError, unknown_name
from sweepctl.loader import Plugins
from sweepctl.registry import Entry, Registry

INTERRUPTED = 130

_CORE_COMMANDS = {
    "run": "Find a game on the screen and play it.",
    "read": "Turn a picture of a game into a position.",
    "solve": "Advise on a position or a picture, with reasons.",
    "skin": "List, check and make skins.",
    "plugins": "Show who supplies what.",
    "config": "Show the settings and where they came from.",
    "doctor": "Check what this machine lacks.",
}


class _Commands(click.Group):
    """Imports a command only to run it, which keeps `--help` quick."""

    @cached_property
    def _registry(self) -> Registry:
        return Plugins().registry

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
            for name in self._registry.names("command"):
                if name.startswith(f"{cmd_name} "):
                    command.add_command(self._entry(name).value, name.partition(" ")[2])
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, self._entry(name).summary) for name in self._names()])


@click.command(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sweepctl")
@debug_option
def _sweepctl() -> None:
    """Play or coach any Minesweeper by looking at the screen."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # consoles that are not UTF-8
    # Our arrays are too small to gain from these thread pools, which spin after every job.
    for library in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(library, "1")
    # Being told to end must unwind like Ctrl+C, or a mouse button could stay held.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(_sweepctl.main(arguments, "sweepctl", standalone_mode=False) or 0)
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
