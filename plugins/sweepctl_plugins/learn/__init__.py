"""Skins that teach themselves."""

from sweepctl import Registry, hookimpl


@hookimpl
def sweepctl_register(registry: Registry) -> None:
    registry.add_command(
        "skin learn", f"{__name__}.command:command", summary="Teach itself the game on the screen."
    )
    registry.add_method(
        "cells", "alike", f"{__name__}.alike:AlikeReader", summary="any fresh board, for learning"
    )
