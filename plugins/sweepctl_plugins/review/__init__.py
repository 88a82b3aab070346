"""Grades a game from its replay or recording."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sweepctl import Registry, hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from sweepctl.cli import Setup


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    """Add the `review` command."""
    registry.add_command(
        "review", f"{__name__}.command:command", summary="Grade a game, and say why it was lost."
    )


def review_with_steps(setup: Setup, path: Path, name: str) -> list[dict[str, Any]]:
    """For the page: what `review --json` prints for each game in a file, and its `steps`."""
    from sweepctl_plugins.review.grading import Reviewer
    from sweepctl_plugins.review.sources import games_in
    from sweepctl_plugins.review.steps import steps_of

    reviewer = Reviewer(setup)
    return [
        reviewer.review(game) | {"steps": steps_of(game)} for game in games_in(setup, path, name)
    ]
