"""What the panel's buttons do to the controls."""

from sweepctl.config import Config, Mode
from sweepctl.play import Controls

MODES: tuple[Mode, ...] = ("auto", "step", "hint")
LEVELS = {
    "one-number": "One number",
    "two-numbers": "Two numbers",
    "logic": "All logic",
    "guessing": "With guessing",
}


class Steering:
    """Sets the controls. A level is a preset: `guessing` is the config's, or else the default."""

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

    def obey(self, control: str, value: object = None) -> None:
        if control == "step":
            self.controls.steps += not self.controls.paused
        elif control == "level":
            usual = self._config.preset not in LEVELS and self._config.preset
            self.controls.preset = (usual or "default") if value == "guessing" else str(value)
        else:
            setattr(self.controls, control, value)
