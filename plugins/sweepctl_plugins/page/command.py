"""`sweepctl serve`, which runs the page for players on this machine."""

import logging
import socket
import threading
import webbrowser

import click

from sweepctl import SweepError
from sweepctl.cli import Setup, say, solver_options, with_setup
from sweepctl.solver import Solver

HOST = "127.0.0.1"
USUAL_PORT = 8741  # a browser keeps the position by the page's address, so it should not change


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Default: {USUAL_PORT}, or any free port if that is taken. 0 is any free port.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--skin", metavar="NAME|DIR", help="Read every picture with this skin.")
@solver_options
@with_setup
def command(setup: Setup, port: int | None, no_browser: bool) -> None:
    """Open the page for players: paste a screenshot, get hints, review a game."""
    solver = Solver(setup.plugins.registry, setup.config)
    with _listener(port) as listener:
        port = listener.getsockname()[1]
        click.echo(address := f"http://{HOST}:{port}/")
        say("The page is for this machine alone. Press Ctrl+C to stop.")
        solver.prepare(say)
        from waitress.server import create_server

        from sweepctl_plugins.page.app import MOST_BYTES, make_app

        if not no_browser:  # in a thread, as some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # One thread, since plugins need not be safe for more.
        create_server(
            make_app(setup, solver, port),
            sockets=[listener],
            threads=1,
            max_request_body_size=MOST_BYTES + 1,
        ).run()
    raise KeyboardInterrupt  # the only way that the server ends, and it swallows it


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        raise SweepError(f"port {port} is taken or not allowed; give another --port") from error
