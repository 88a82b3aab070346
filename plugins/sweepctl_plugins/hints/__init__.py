"""Hint mode's words: a little at a time, so as not to spoil the puzzle."""

from sweepctl import hookimpl
from sweepctl.events import Event, Started


@hookimpl
def sweepctl_event(event: Event) -> None:
    """Have a coach join each run."""
    if isinstance(event, Started):
        from sweepctl_plugins.hints.coach import Coach

        event.bus.join(Coach(event))
