"""`sweepctl solve`, which advises on a position or a picture."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sweepctl.analysis import probabilities
from sweepctl.bus import Bus
from sweepctl.cli.advice import print_advice
from sweepctl.cli.options import (
    Setup,
    json_option,
    mines_option,
    region_option,
    skin_option,
    solver_options,
    with_setup,
)
from sweepctl.cli.output import print_json, say
from sweepctl.cli.saving import force_option, save_option, save_position
from sweepctl.errors import InputError, SweepError
from sweepctl.files import (
    MAX_TEXT_BYTES,
    decode_text,
    read_input,
    refuse_to_replace,
    write_atomically,
)
from sweepctl.game.layout import Layout
from sweepctl.game.moves import Action, Decision
from sweepctl.game.position import Position
from sweepctl.game.rules import Status
from sweepctl.game.text import load_request, parse_position, requested_position
from sweepctl.solver import Solver

if TYPE_CHECKING:
    from sweepctl.config import Config
    from sweepctl.vision import Reading


@click.command("solve")
@click.argument("source", metavar="FILE|IMAGE|-", required=False, type=click.Path(path_type=Path))
@mines_option
@click.option(
    "--image", type=click.Path(path_type=Path), metavar="OUT.png", help="Draw the advice too."
)
@save_option
@force_option
@click.option("--stream", is_flag=True, help="Answer JSON lines from standard input.")
@skin_option
@region_option
@solver_options
@json_option
@with_setup
def command(
    setup: Setup,
    source: Path | None,
    image: Path | None,
    save: Path | None,
    force: bool,
    stream: bool,
    as_json: bool,
) -> None:
    """Advise on a position, or a picture of one, with a reason for every move."""
    bus = Bus(setup.plugins)
    solver = Solver(bus.registry, setup.config)
    if stream:
        if image or save or source not in (None, Path("-")):
            raise InputError("--stream reads standard input, and takes no file, --image or --save")
        _stream(bus, solver, setup.config)
        return
    if source is None:
        raise InputError("give a position file, a picture, or - for standard input")
    if image:
        refuse_to_replace(image, unless=force)
    position, reading, notes, suggested = _load(setup, bus, source)
    if image and not reading:
        raise InputError(f"--image draws on a picture, and {source} is text")
    if setup.config.mines is not None:
        position = replace(position, mines=setup.config.mines)
    if reading and reading.status is not Status.PLAYING:
        decision = Decision()
        notes.append(f"this game is already {reading.status}")
    else:
        solver = Solver(bus.registry, setup.config, suggested)
        solver.prepare(say)
        decision = bus.solve(position, solver)
    decision = replace(decision, warnings=(*notes, *decision.warnings))
    if save:
        save_position(position, save, force=force)
    if image and reading:
        write_atomically(image, _drawn(reading, position, decision), overwrite=force)
        say(f"Wrote {image}. Each figure there is a cell's chance of being safe.")
    if as_json:
        print_json(_answer(position, decision) | ({"skin": reading.skin} if reading else {}))
    else:
        print_advice(position, decision)


def _load(
    setup: Setup, bus: Bus, source: Path
) -> tuple[Position, Reading | None, list[str], Sequence[str]]:
    """The position, and for a picture its reading, its caveats and its skin's tiers."""
    if source.suffix.lower() in Layout.SUFFIXES:
        raise InputError(f"{source} is a layout, not a position; play it with `demo --layout`")
    data, is_picture = read_input(source)
    name = "standard input" if source == Path("-") else str(source)
    if not is_picture:
        text = decode_text(data, name)
        try:
            return parse_position(text, lambda remark: say(f"note: {remark}")), None, [], ()
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
    from sweepctl.cli.read import caveats, read_picture
    from sweepctl.vision import load_picture

    reading, sight = read_picture(setup, bus, load_picture(data, name))
    say(f"Skin {reading.skin}.")
    return reading.position(), reading, caveats(reading), sight.skin.spec.tiers


def _drawn(reading: Reading, position: Position, decision: Decision) -> bytes:
    from sweepctl.marks import Marks
    from sweepctl.vision import encode_png

    marks = Marks.of(position) if reading.status is Status.PLAYING else Marks()
    if move := next((move for move in decision.moves if move.action is Action.OPEN), None):
        marks = marks.aiming(move)
    return encode_png(marks.drawn(reading))


def _answer(position: Position, decision: Decision) -> dict[str, Any]:
    chances = probabilities(position)
    return {
        "rows": position.board.rows,
        "cut_off": sorted(position.cut_off),
        "p": chances.mine.tolist(),
        "exact": chances.exact,
        "warnings": decision.warnings,
        "moves": [
            {
                "action": move.action,
                "cell": move.cell,
                "tier": move.tier,
                "safety": move.safety,
                "why": (reason := move.reason).text,
                "clues": reason.clues,
            }
            for move in decision.moves
        ],
    }


def _stream(bus: Bus, solver: Solver, config: Config) -> None:
    solver.prepare(say)
    solvers: dict[str | None, Solver] = {None: solver}
    while line := sys.stdin.buffer.readline(MAX_TEXT_BYTES + 1):
        echo: dict[str, object] = {}
        try:
            if len(line) > MAX_TEXT_BYTES:
                while line and not line.endswith(b"\n"):
                    line = sys.stdin.buffer.readline(MAX_TEXT_BYTES)
                raise InputError(f"the line is longer than the limit of {MAX_TEXT_BYTES >> 20} MiB")
            if not line.strip():
                continue
            request = load_request(line)
            echo = {"id": request["id"]} if "id" in request else {}
            position, preset = requested_position(request, config.mines), request.get("preset")
            if not isinstance(preset, str | None) or preset == "":
                raise InputError('preset must be a name, like "fast"')
            if preset not in solvers:
                solvers[preset] = Solver(bus.registry, config.with_preset(preset))
            print_json(echo | _answer(position, bus.solve(position, solvers[preset])))
        except SweepError as error:
            print_json(echo | {"error": str(error)})
