"""`sweepctl bench`: measures a strategy on simulated games."""

from sweepctl import Registry, hookimpl


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_command(
        "bench", f"{__name__}.command:command", summary="Measure a strategy on simulated games."
    )
