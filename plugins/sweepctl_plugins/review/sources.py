"""Opens whatever `review` is given."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from sweepctl import InputError, Level, Status, SweepError
from sweepctl.cli import Setup
from sweepctl.files import read_bytes
from sweepctl_plugins.review.binary import FORMATS, read_binary
from sweepctl_plugins.review.game import Game
from sweepctl_plugins.review.mouse import MOST_CELLS, MOST_EVENTS, Replay, play_again
from sweepctl_plugins.review.rawvf import read_rawvf
from sweepctl_plugins.review.recorded import recorded_game

SUFFIXES = tuple(f".{form}" for form in (*FORMATS, "rawvf"))
MOST_BYTES = 16 << 20

_LOG = "turns.jsonl"


def is_recording(path: Path) -> bool:
    """Whether it is the folder of one of our recordings, or the list of turns in one."""
    return path.suffix == ".jsonl" or (path / _LOG).exists()


def games_in(setup: Setup, path: Path, name: str) -> list[Game]:
    """The game in a replay, or all those in a recording. Messages call the file `name`."""
    if is_recording(path):
        return _recorded(setup, path / _LOG if path.is_dir() else path, name)
    if (suffix := path.suffix.lower()) not in (*SUFFIXES, ".txt"):
        raise InputError(f"{name} is not a recording, or a replay ({', '.join(SUFFIXES)})")
    data, form = read_bytes(path, MOST_BYTES), suffix[1:].replace("txt", "rawvf")
    try:
        replay = _checked(read_binary(data, form) if form in FORMATS else read_rawvf(data))
    except InputError as error:
        raise InputError(f"cannot read {name} as {form.upper()}: {error}") from error
    game = play_again(replay)
    # The library does not tell whether question marks were on. Only the right answer ends the game.
    if game.status is Status.PLAYING and form in FORMATS:
        marked = play_again(replace(replay, marks=True))
        game = marked if marked.status is Status.WON else game
    return [game]


def _checked(replay: Replay) -> Replay:
    level = Level.parse(str(replay.layout.level))
    if level.width * level.height > MOST_CELLS or len(replay.events) > MOST_EVENTS:
        raise InputError(f"it is beyond the limit of {MOST_CELLS} cells and {MOST_EVENTS} presses")
    if any(later.seconds < event.seconds for event, later in pairwise(replay.events)):
        raise InputError("its clock runs backwards")
    return replay


def _recorded(setup: Setup, log: Path, name: str) -> list[Game]:
    if (recorder := setup.plugins.manager.get_plugin("recorder")) is None:
        raise SweepError("recordings need the plugin `recorder`, which is disabled")
    try:
        games = [recorded_game(turns) for turns in recorder.sightings(log)]
    except InputError as error:
        fault = str(error).replace(str(log), name)
        raise InputError(fault if name in fault else f"{name}: {fault}") from error
    if not games:
        raise InputError(f"{name} holds no turns")
    return [game for game in games if game.opens] or games[-1:]
