"""The page for players."""

from sweepctl import Registry, hookimpl


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    """Add the `serve` command."""
    registry.add_command(
        "serve", f"{__name__}.command:command", summary="Open the page for players in a browser."
    )
