"""What the person sees play by and steers it with: the overlay, the panel and its hotkeys."""

from functools import partial

from sweepctl import Registry, hookimpl
from sweepctl.events import Checkup, Event, Started


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_preset("one-number", ["single"], summary="What one number proves. Never guesses.")
    registry.add_preset("two-numbers", ["single", "pair"], summary="What two prove. Never guesses.")
    logic = ["single", "pair", "exhaustive", "exact"]
    registry.add_preset("logic", logic, summary="All that can be proved. Never guesses.")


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
        from sweepctl_plugins.overlay.overlay import check

        event.report("overlay", partial(check, event.desktop))
