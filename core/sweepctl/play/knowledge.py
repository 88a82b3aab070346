"""What is known of how a game behaves, and how far that can be relied on."""

from dataclasses import dataclass, field
from typing import Self

from sweepctl.config import Config
from sweepctl.desktop import Button, Window
from sweepctl.game.rules import Rule
from sweepctl.habits import Habits
from sweepctl.skin import Skin


@dataclass
class Knowledge:
    """A game's habits: what was seen of it, laid over the config's, laid over its skin's.

    It outlasts a move of the game's window. Until a game `is_trusted`, its first click and each
    other button are tried once and watched. One that `is_unfamiliar` gets a click a turn.
    """

    habits: Habits
    places_flags: bool
    is_trusted: bool
    is_unfamiliar: bool
    has_answered: bool = False
    needs_flags: bool | None = None
    buttons_work: dict[tuple[Button, ...], bool] = field(default_factory=dict)

    @classmethod
    def of(cls, skin: Skin, general: Skin | None, window: Window | None, config: Config) -> Self:
        """What to assume at first. `general` is the skin `any`, unless `skin` was asked for."""
        is_home = window is None or is_named_by(skin, window)
        habits = skin.habits(config)
        if general and not is_home:
            # Many games share a look, and of all its habits only a face can be seen to be there.
            has_face = skin.spec.habits.restart == "face" and "restart" not in config.habits
            habits = general.habits(config).model_copy(
                update={"restart": "face"} if has_face else {}
            )
        is_asked_to_flag = "style" in config.model_fields_set
        return cls(
            habits,
            places_flags=config.style == "flag" and (habits.flags or is_asked_to_flag),
            is_trusted=is_home and skin.spec.habits.flags,
            is_unfamiliar=not habits.flags,
        )

    def may_press(self, *buttons: Button) -> bool:
        """False once these buttons have been seen not to do what was meant."""
        return self.buttons_work.get(buttons, True)

    def first_click_can_lose(self) -> None:
        self.habits = self.habits.model_copy(update={"rule": Rule.NONE})


def is_named_by(skin: Skin, window: Window) -> bool:
    """Whether the window has a title or class that the skin gives for its game."""
    names = {name.casefold() for name in skin.spec.windows}
    return window.title.casefold() in names or window.program.casefold() in names
