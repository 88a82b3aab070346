"""The command line, and what a plugin needs to add a command to it."""

from sweepctl.cli.app import main
from sweepctl.cli.boards import print_board
from sweepctl.cli.options import (
    Setup,
    desktop_option,
    json_option,
    region_option,
    restart_option,
    solver_options,
    with_setup,
)
from sweepctl.cli.output import console, print_json, say, table
from sweepctl.cli.run import play_games, play_options

__all__ = [
    "Setup",
    "console",
    "desktop_option",
    "json_option",
    "main",
    "play_games",
    "play_options",
    "print_board",
    "print_json",
    "region_option",
    "restart_option",
    "say",
    "solver_options",
    "table",
    "with_setup",
]
