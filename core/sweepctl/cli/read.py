"""`sweepctl read`, which turns a picture into a position."""

from dataclasses import replace
from pathlib import Path

import click

from sweepctl.api import read_frame
from sweepctl.bus import Bus
from sweepctl.cli.options import (
    Setup,
    json_option,
    mines_option,
    region_option,
    skin_option,
    whole_option,
    with_setup,
)
from sweepctl.cli.output import print_json, say
from sweepctl.cli.saving import force_option, save_option, save_position
from sweepctl.desktop import Frame, Rect
from sweepctl.errors import InputError
from sweepctl.vision import Reading, Sight, load_picture


def read_picture(setup: Setup, bus: Bus, frame: Frame, whole: bool) -> tuple[Reading, Sight]:
    """The game in a picture, or in its `--region`, and the skin that read it."""
    if region := setup.config.region:
        frame = frame.crop(Rect(*region))
        if not frame.rect.area:
            raise InputError("--region is outside the picture")
    return read_frame(bus, frame, setup.config, say, whole=whole)


@click.command("read")
@click.argument("image", type=click.Path(path_type=Path))
@mines_option
@whole_option
@save_option
@force_option
@skin_option
@region_option
@json_option
@with_setup
def command(
    setup: Setup, image: Path, whole: bool, save: Path | None, force: bool, as_json: bool
) -> None:
    """Turn a picture of a game into a position, in the form that `solve` reads."""
    reading, _ = read_picture(setup, Bus(setup.plugins), load_picture(image), whole)
    if setup.config.mines is not None:
        reading = replace(reading, mines=setup.config.mines)
    if save:
        save_position(reading.position(), save, force=force)
    if as_json:
        print_json(
            {
                "skin": reading.skin,
                "rows": reading.board.rows,
                "counter": reading.counter,
                "status": reading.status,
                "mines": reading.mines,
                "partial": bool(reading.grid.cut_off),
                "cut_off": sorted(reading.grid.cut_off),
                "region": reading.grid.rect,
                "warnings": reading.caveats(),
            }
        )
        return
    click.echo(reading.position())
    counter = "unread" if reading.counter is None else reading.counter
    say(f"Skin {reading.skin}; {reading.status}; counter {counter}.")
    for note in reading.caveats():
        say(f"warning: {note}")
