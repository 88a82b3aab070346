"""The person's say in what the bot does."""

from dataclasses import dataclass


class Stopped(Exception):  # noqa: N818
    """The stop key was pressed."""


@dataclass
class Controls:
    """Any thread may set these. Play looks at them before every click and during every wait."""

    stop: bool = False
