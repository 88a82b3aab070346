"""What the person sees play by and steers it with: the overlay, the panel and its hotkeys."""

from functools import partial

from sweepctl import hookimpl
from sweepctl.events import Checkup, Event, Started


@hookimpl
def sweepctl_event(event: Event) -> None:
    if isinstance(event, Started):
        from sweepctl_plugins.overlay.overlay import Overlay
        from sweepctl_plugins.overlay.panel import Panel
        from sweepctl_plugins.overlay.steering import Steering

        steering = Steering(event.config, event.controls)
        event.desktop.listen(steering.hotkeys)
        if event.config.panel:
            event.bus.join(Panel(event.config, steering))
        if event.config.overlay:
            event.bus.join(Overlay(event))
    elif isinstance(event, Checkup) and event.desktop:
        from sweepctl_plugins.overlay.checkup import check

        event.report("overlay", partial(check, event.desktop))
