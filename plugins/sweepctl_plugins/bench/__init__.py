"""`sweepctl bench`: measures a strategy on simulated games."""

from typing import Any

from sweepctl import Registry, hookimpl


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    """Add the `bench` command."""
    registry.add_command(
        "bench", f"{__name__}.command:command", summary="Measure a strategy on simulated games."
    )


def measure(*arguments: Any) -> dict[str, Any]:
    """What `sweepctl.bench` calls. The work is imported only then."""
    from sweepctl_plugins.bench import measuring

    return measuring.measure(*arguments)
