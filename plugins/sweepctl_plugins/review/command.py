"""`sweepctl review`, which grades a replay, a recording, or a folder of them."""

from pathlib import Path

import click

from sweepctl import InputError
from sweepctl.cli import Setup, json_option, print_json, say, solver_options, table, with_setup
from sweepctl.solver import Solver
from sweepctl_plugins.review.report import Review, game_lines, total_lines, totals


@click.command("review")
@click.argument("path", metavar="FILE|DIR", type=click.Path(path_type=Path))
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Of several, only this one.")
@solver_options
@json_option
@with_setup
def command(setup: Setup, path: Path, game: int | None, as_json: bool) -> None:
    """Grade a replay (AVF, EVF, MVF, RMV, RAWVF), a recording, or a folder of replays."""
    Solver(setup.plugins.registry, setup.config).prepare(say)  # before importing what compiles
    from sweepctl_plugins.review.grading import Reviewer
    from sweepctl_plugins.review.sources import SUFFIXES, games_in, is_recording

    is_folder = path.is_dir() and not is_recording(path)
    inside = sorted(path.rglob("*")) if is_folder else []
    files = [
        each for each in inside if each.suffix.lower() in SUFFIXES or each.name == "turns.jsonl"
    ]
    if is_folder and not files:
        raise InputError(f"{path} holds no recording and no replay ({', '.join(SUFFIXES)})")
    reviewer, reviews, damaged = Reviewer(setup), list[Review](), list[str]()
    for file in files or [path]:
        try:
            games = games_in(setup, file, str(file))
            reviews += [{"file": str(file)} | reviewer.review(each) for each in games]
        except InputError as error:
            if not is_folder:
                raise
            damaged.append(str(file))
            say(f"error: {error}")
    if game and game > len(reviews):
        raise InputError(f"{path} holds {len(reviews)} game{'s' * (len(reviews) != 1)}")
    if game or (len(reviews) == 1 and not is_folder):
        _print_game(reviews[game - 1 if game else 0], as_json=as_json)
    elif as_json:
        last = {} if is_folder else reviews[-1]
        print_json(last | {"games": reviews, "totals": totals(reviews), "damaged": damaged})
    elif reviews:
        _print_games(reviews, path)
    if damaged:
        raise click.exceptions.Exit(InputError.exit_status)


def _print_game(review: Review, *, as_json: bool) -> None:
    if as_json:
        print_json(review)
    else:
        click.echo("\n".join(game_lines(review)))


def _print_games(reviews: list[Review], folder: Path) -> None:
    click.echo("\n".join(total_lines(totals(reviews))) + "\n")
    rows = (
        (number, Path(each["file"]).relative_to(folder), f"{each['seconds']:.2f}", each["summary"])
        for number, each in enumerate(reviews, start=1)
    )
    table(["Game", "File", "Seconds", "Verdict"], rows)
    click.echo("\n--game N shows one in full.")
