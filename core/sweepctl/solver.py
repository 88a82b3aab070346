"""Runs the chosen tiers in order, and checks what they answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from sweepctl.config import Config
from sweepctl.errors import InputError, SweepError, unknown_name
from sweepctl.game.board import Cell, name_spot
from sweepctl.game.moves import Action, Decision, Move
from sweepctl.game.position import Position
from sweepctl.game.rules import Rule
from sweepctl.registry import Entry, Registry
from sweepctl.validation import validate

if TYPE_CHECKING:
    from pydantic import BaseModel

    from sweepctl.analysis.survey import Survey

__all__ = ["Solver"]

_OPENING = "opening"
_COMPILING = "Compiling the solver. This happens once, and takes about half a minute."

# Plain names, since looking up an enum's member is slow and these are read for every move.
_OPEN, _FLAG = Action.OPEN, Action.FLAG
_COVERED, _FLAGGED, _QUESTION = int(Cell.COVERED), int(Cell.FLAG), int(Cell.QUESTION)
_MINE, _EXPLODED, _CROSSED = int(Cell.MINE), int(Cell.EXPLODED), int(Cell.CROSSED)


class Solver:
    """Decides with the tiers that `config` names, else the `suggested` ones, else the default."""

    def __init__(
        self, registry: Registry, config: Config | None = None, suggested: Sequence[str] = ()
    ) -> None:
        config = config or Config()
        names = config.tiers or (() if config.preset else suggested)
        names = names or registry.get("preset", config.preset or "default").value
        entries = [registry.get("tier", name) for name in dict.fromkeys(names)]
        self._may_guess_first = True
        if _OPENING not in names and _OPENING in registry.names("tier"):
            place = next((n for n, entry in enumerate(entries) if entry.guesses), len(entries))
            self._may_guess_first = place < len(entries)
            entries.insert(place, registry.get("tier", _OPENING))
        self._entries = entries
        self._options = _read_options(registry, config, entries)
        self.tiers = tuple(entry.name for entry in entries)

    def prepare(self, notify: Callable[[str], None]) -> None:
        """Load all that `decide` needs. `notify` is told if that means compiling."""
        from sweepctl.analysis.compiling import on_first_compile

        with on_first_compile(partial(notify, _COMPILING)):
            _ = self._analysis, self._calls

    def decide(self, position: Position, trying: Callable[[str], None] | None = None) -> Decision:
        """Moves up to and including an open, if the tiers allow one.

        `trying` is told each tier's name before it runs.
        """
        survey = self._analysis.survey(position)
        warnings = self._doubts(position, survey)
        if _is_over(position):
            return Decision((), (*warnings, "the game is over"))
        moves: list[Move] = []
        while True:
            # Flags alone do not end the turn. Each tier gets another look with them in place.
            flags: list[Move] = []
            for entry, call in self._calls:
                if trying:
                    trying(entry.name)
                if (answer := _ask(entry, call, position)) is None:
                    continue
                flags, opens = _check(entry, answer, position, survey)
                if entry.name == _OPENING and not self._may_guess_first:
                    flags = [move for move in flags if move.safety == 1]
                    opens = opens and bool(flags)
                moves += flags
                warnings += answer.warnings
                if opens:
                    return Decision(tuple(moves), tuple(dict.fromkeys(warnings)))
                if flags:
                    break
            if not flags:
                return Decision(tuple(moves), tuple(dict.fromkeys(warnings)))
            position = self._analysis.with_flags(position, [move.cell for move in flags])

    @cached_property
    def _analysis(self) -> Any:
        return import_module("sweepctl.analysis.survey")

    @cached_property
    def _calls(self) -> list[tuple[Entry, Callable[[Position], object]]]:
        return [
            (entry, _bind(entry.value, self._options.get(entry.name))) for entry in self._entries
        ]

    def _doubts(self, position: Position, survey: Survey) -> list[str]:
        """What the player should know before trusting the figures."""
        board, doubts = position.board, []
        if position.mines is None and survey.total >= 0:
            doubts.append(f"the total is unknown, so the usual {survey.total} mines are assumed")
        if not survey.exact:
            if position.cut_off:
                cause = "the board may go on beyond what was seen"
            elif Cell.UNKNOWN in board.cells:
                cause = "some cells could not be read"
            elif survey.total < 0:
                cause = "the total number of mines is unknown"
            else:
                cause = "the position is too wide to count in full"
            doubts.append(f"{cause}, so the figures are approximate")
        if self._analysis.has_wrong_flags(position):
            doubts += [
                f"the flag at {name_spot(spot)} is wrong: that cell is safe"
                for spot in board.find(Cell.FLAG)
                if survey.chances[survey.cell(spot)] == 0
            ]
        return doubts


def _read_options(registry: Registry, config: Config, used: list[Entry]) -> dict[str, BaseModel]:
    """The options of each tier that takes any. Tables for tiers not in use are checked too."""
    source, options = config.source("options"), {}
    for name in dict.fromkeys([*config.options, *(entry.name for entry in used)]):
        if name not in registry.names("tier"):
            raise InputError(
                f"{source}: options: {unknown_name('tier', name, registry.names('tier'))}"
            )
        table = config.options.get(name, {})
        if name == _OPENING:
            table = {"first_click": config.first_click, **table}
        if model := registry.get("tier", name).options_model:
            options[name] = validate(model, table, source, f"options.{name}")
        elif config.options.get(name):
            raise InputError(f"{source}: options.{name}: this tier takes no options")
    return options


def _bind(tier: Callable[..., object], options: BaseModel | None) -> Callable[[Position], object]:
    return tier if options is None else lambda position: tier(position, options)


def _is_over(position: Position) -> bool:
    """The game shows that it was lost, or shows every mine."""
    cells = position.board.cells
    if _EXPLODED in cells or _CROSSED in cells:
        return True
    if _MINE not in cells or position.mines is None:
        return False
    return cells.count(_MINE) + cells.count(_FLAGGED) >= position.mines


def _blame(entry: Entry, fault: str, kind: type[SweepError] = SweepError) -> SweepError:
    return kind(f"tier {entry.name!r} of plugin {entry.plugin!r} {fault}")


def _ask(entry: Entry, call: Callable[[Position], object], position: Position) -> Decision | None:
    try:
        answer = call(position)
    except InputError as error:
        raise _blame(entry, f"cannot play: {error}", InputError) from error
    except (Exception, SystemExit) as error:
        raise _blame(entry, f"failed: {type(error).__name__}: {error}") from error
    if answer is None:
        return None
    if not (
        isinstance(answer, Decision)
        and isinstance(answer.moves, (tuple, list))
        and isinstance(answer.warnings, (tuple, list))
        and (not answer.warnings or all(isinstance(each, str) for each in answer.warnings))
    ):
        raise _blame(entry, f"returned {answer!r:.80}; a tier returns Decision(moves) or None")
    return answer


def _check(
    entry: Entry, answer: Decision, position: Position, survey: Survey
) -> tuple[list[Move], bool]:
    """The tier's moves as they should be played, and whether any opens a cell."""
    board, name, chance_at = position.board, entry.name, survey.chances.item
    width, height, cells = board.width, board.height, board.cells
    moves: list[Move] = []
    seen = set()
    opens = False
    for move in answer.moves:
        if not _is_tidy(move):
            move = _tidy(entry, move)
        action, (row, column), safety = move.action, move.cell, move.safety
        if not (0 <= row < height and 0 <= column < width):
            raise _blame(entry, f"named cell {move.cell}, off the {width}x{height} board")
        shown = cells[row * width + column]
        if not _COVERED <= shown <= _QUESTION:
            raise _blame(entry, f"would {action} {name_spot(move.cell)}, which is not covered")
        if move.cell in seen or (action is _FLAG and shown == _FLAGGED):
            continue
        seen.add(move.cell)
        chance = chance_at((row + 1) * (width + 2) + column + 1)
        right = chance if action is _FLAG else 1 - chance
        if safety == 1 != right and survey.complete and not _is_promised(position, action, opens):
            move = replace(move, safety=right)  # 1 is for what is proved, whoever says so
        if move.tier != name:
            move = Move(action, move.cell, move.safety, move.because, name)
        if action is _OPEN:
            opens = True
            if shown == _FLAGGED:
                moves.append(replace(move, action=Action.UNFLAG))
        moves.append(move)
    return moves, opens


def _is_promised(position: Position, action: Action, opened_one: bool) -> bool:
    """This is the first click, and the game's rule makes that safe."""
    first = action is _OPEN and not opened_one and position.board.is_fresh
    return first and position.rule is not Rule.NONE and position.mines != len(position.board.cells)


def _is_tidy(move: Move) -> bool:
    return (
        type(move) is Move
        and (move.action is _OPEN or move.action is _FLAG)
        and type(spot := move.cell) is tuple
        and len(spot) == 2
        and type(spot[0]) is type(spot[1]) is int
        and type(move.safety) is float
        and 0 <= move.safety <= 1
    )


def _tidy(entry: Entry, move: object) -> Move:
    """A move in the types that `Move` declares, if it is near enough, as numpy's numbers are."""
    match move:
        case Move("open" | "flag", (Integral() as row, Integral() as column), Real() as safety) if (
            0 <= float(safety) <= 1
        ):
            spot = int(row), int(column)
            return Move(Action(move.action), spot, float(safety), move.because)
    raise _blame(
        entry,
        f"gave {move!r:.120}; a move opens or flags a (row, column), with a safety from 0 to 1",
    )
