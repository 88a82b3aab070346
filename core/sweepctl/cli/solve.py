"""`sweepctl solve`, which advises on a position or a picture."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sweepctl.bus import Bus
from sweepctl.cli.clipboard import read_clipboard
from sweepctl.cli.options import (
    Setup,
    json_option,
    mines_option,
    region_option,
    skin_option,
    solver_options,
    whole_option,
    with_setup,
)
from sweepctl.cli.output import print_json, say
from sweepctl.cli.saving import force_option, save_option, save_position
from sweepctl.errors import InputError
from sweepctl.files import decode_text, read_input, refuse_to_replace, write_atomically
from sweepctl.game.board import Spot
from sweepctl.game.layout import Layout
from sweepctl.game.moves import Decision, Move
from sweepctl.game.position import Position
from sweepctl.game.rules import Status
from sweepctl.game.text import parse_position
from sweepctl.game.words import sentence
from sweepctl.solver import Solver

if TYPE_CHECKING:
    from sweepctl.vision import Reading


@click.command("solve")
@click.argument("source", metavar="FILE|IMAGE|-", required=False, type=click.Path(path_type=Path))
@click.option("--clipboard", is_flag=True, help="Take the picture or text from the clipboard.")
@mines_option
@whole_option
@click.option("--all", "everything", is_flag=True, help="Show every cell that can be proved.")
@click.option(
    "--cell",
    metavar="ROW,COLUMN",
    help="Explain this cell. Count as the answer does: from 1, or from 0 with --json.",
)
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
    clipboard: bool,
    whole: bool,
    everything: bool,
    cell: str | None,
    image: Path | None,
    save: Path | None,
    force: bool,
    stream: bool,
    as_json: bool,
) -> None:
    """Advise on a position, or a picture of one: the easiest move first, and why it is right."""
    bus = Bus(setup.plugins)
    solver = Solver(bus.registry, setup.config)
    if stream:
        if image or save or clipboard or cell or whole or source not in (None, Path("-")):
            raise InputError(
                "--stream reads standard input, and takes no file, --clipboard, --cell, --image, "
                "--whole or --save"
            )
        solver.prepare(say)
        from sweepctl.cli.answers import stream as answer_each_line

        answer_each_line(bus, solver, setup.config, everything=everything)
        return
    if (source is not None) == clipboard:
        raise InputError(
            "give one of a position file, a picture, - for standard input, --clipboard"
        )
    if image:
        refuse_to_replace(image, unless=force)
    spot = None if cell is None else _spot(cell, first=0 if as_json else 1)
    position, reading, notes, suggested = _load(setup, bus, source, whole)
    if whole:
        position = replace(position, cut_off=frozenset())
    if setup.config.mines is not None:
        position = replace(position, mines=setup.config.mines)
    solver = Solver(bus.registry, setup.config, suggested)
    solver.prepare(say)
    from sweepctl.cli import advice, answers  # only now, as they compile without saying so
    from sweepctl.coach import if_whole, safe_if_whole

    ended = reading.position_if_whole() if reading else None
    if ended and setup.config.mines is not None:
        ended = replace(ended, mines=setup.config.mines)
    notes += [f"{note}. Give --whole if it does" for note in if_whole(position, ended)]
    if reading and reading.status is not Status.PLAYING:
        decision = Decision(warnings=(f"this game is already {reading.status}",))
    else:
        decision = answers.in_full(position, bus.solve(position, solver), everything)
    decision = replace(decision, warnings=(*notes, *decision.warnings))
    asked = {"cell": answers.cell_answer(position, spot, decision.moves)} if spot else {}
    if save:
        save_position(position, save, force=force)
    if image:
        write_atomically(image, _drawn(reading, position, decision.moves, spot), overwrite=force)
        say(f"Wrote {image}.")
    if as_json:
        seen = (
            {"skin": reading.skin, "safe_if_whole": safe_if_whole(position, ended)}
            if reading
            else {}
        )
        print_json(answers.answer(position, decision) | asked | seen)
        return
    if spot:
        advice.print_cell(position, spot, decision.moves)
    if everything or not spot:
        (advice.print_all if everything else advice.print_answer)(position, decision.moves)
    for warning in decision.warnings:
        say(f"warning: {warning}")


def _spot(text: str, first: int) -> Spot:
    numbers = re.fullmatch(r"[(\[ ]*([0-9]{1,9})[, ]+([0-9]{1,9})[)\] ]*", text)
    if not numbers or min(map(int, numbers.groups())) < first:
        raise InputError(f"--cell takes a row and a column, counted from {first}, like 3,5")
    return int(numbers[1]) - first, int(numbers[2]) - first


def _load(
    setup: Setup, bus: Bus, source: Path | None, whole: bool
) -> tuple[Position, Reading | None, list[str], Sequence[str]]:
    """The position, and for a picture its reading, its caveats and its skin's tiers."""
    if source and source.suffix.lower() in Layout.SUFFIXES:
        raise InputError(f"{source} is a layout, not a position; play it with `demo --layout`")
    data, is_picture = read_input(source) if source else read_clipboard()
    name = {None: "the clipboard", Path("-"): "standard input"}.get(source, str(source))
    if not is_picture:
        text = decode_text(data, name)
        try:
            return parse_position(text, lambda remark: say(f"note: {remark}")), None, [], ()
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
    from sweepctl.cli.read import read_picture
    from sweepctl.vision import load_picture

    reading, sight = read_picture(setup, bus, load_picture(data, name), whole)
    say(f"Skin {reading.skin}.")
    return reading.position(), reading, reading.caveats(), sight.skin.spec.tiers


def _drawn(
    reading: Reading | None, position: Position, moves: Sequence[Move], cell: Spot | None
) -> bytes:
    from sweepctl.coach import about_cell
    from sweepctl.coach.advice import first_move
    from sweepctl.coach.grades import headline
    from sweepctl.marks import Marks, sheet
    from sweepctl.vision import encode_png

    if reading and reading.status is not Status.PLAYING:
        return encode_png(sheet(reading, Marks(), f"This game is already {reading.status}."))
    marks, heading, text = Marks.of(position), "No move to suggest.", ""
    if cell:
        reason, _ = about_cell(position, cell, moves)
        marks, heading, text = marks.explaining(cell, reason), "This cell", sentence(str(reason))
    elif move := first_move(position, moves):
        marks, heading, text = marks.aiming(move), headline(move), sentence(str(move.reason))
    return encode_png(sheet(reading or position.board, marks, heading, text))
