"""What the person has asked for, and play has yet to do."""

from sweepctl.play.seat import Seat


class Wishes:
    """`steering` is how the controls stood when this turn began."""

    def __init__(self, seat: Seat) -> None:
        self.steering = seat.clock.steered
        self._clock = seat.clock
        self._controls = seat.controls
        self._steps_taken = 0

    def begin_turn(self) -> bool:
        """True if play was paused, so that what was last seen is out of date."""
        paused = self._clock.sit_out_pause()
        self._clock.heed()
        self.steering = self._clock.steered
        if self.steering.mode == "auto":
            self.drop_steps()
        return paused

    def is_steered(self) -> bool:
        """Since this turn began, even if the controls are now back where they were."""
        self._clock.heed()
        return self._clock.steered is not self.steering

    def is_step_owed(self) -> bool:
        return self._controls.steps > self._steps_taken

    def has_any(self) -> bool:
        return self.is_step_owed() or self.is_steered()

    def take_step(self) -> None:
        self._steps_taken += self.is_step_owed()

    def drop_steps(self) -> None:
        self._steps_taken = self._controls.steps
