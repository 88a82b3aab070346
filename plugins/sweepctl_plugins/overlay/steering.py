"""What the hotkeys and the panel's buttons do to the controls."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sweepctl.config import Config, Mode
from sweepctl.play import Controls

T = TypeVar("T")

MODES: tuple[Mode, ...] = ("auto", "step", "hint")
LEVELS = {
    "one-number": "One number",
    "two-numbers": "Two numbers",
    "logic": "All logic",
    "guessing": "With guessing",
}


class Steering:
    """A level is a preset, and `guessing` is the one in the config, or else the default."""

    def __init__(self, config: Config, controls: Controls) -> None:
        self.controls = controls
        self._config = config

    @property
    def level(self) -> str | None:
        """None while the config's own list of tiers is in force."""
        preset = self.controls.preset or self._config.preset
        if preset is None and self._config.tiers:
            return None
        return preset if preset in LEVELS else "guessing"

    @property
    def hotkeys(self) -> dict[str, Callable[[], None]]:
        keys, now = self._config.keys, self.controls
        return {
            keys.mode: lambda: self.obey("mode", _after(now.mode, MODES)),
            keys.level: lambda: self.obey("level", _after(self.level, [*LEVELS])),
            keys.step: lambda: self.obey("step"),
            keys.pause: lambda: self.obey("paused", not now.paused),
            keys.animate: lambda: self.obey("animate", not now.animate),
        }

    def obey(self, control: str, value: object = None) -> None:
        if control == "step":
            self.controls.steps += not self.controls.paused
        elif control == "level":
            usual = self._config.preset not in LEVELS and self._config.preset
            self.controls.preset = (usual or "default") if value == "guessing" else str(value)
        else:
            setattr(self.controls, control, value)


def _after(choice: T, choices: Sequence[T]) -> T:
    return choices[(choices.index(choice) + 1) % len(choices) if choice in choices else 0]
