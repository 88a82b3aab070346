"""What happens between games: closing dialogs and starting afresh."""

from itertools import cycle, islice

from sweepctl.desktop import Desktop
from sweepctl.errors import SweepError
from sweepctl.game.rules import Status
from sweepctl.play.game import Game
from sweepctl.play.mouse import Mouse

_MOST_KEYS = 6


def close_dialogs(game: Game, desktop: Desktop, mouse: Mouse, *, lost: bool) -> bool:
    """Dismiss the game's own dialogs, if any appear. No key goes to any other window."""
    keys = game.habits.after_loss if lost else game.habits.after_win
    pressed = False
    for key in islice(cycle(keys), _MOST_KEYS if game.window else 0):
        if mouse.controls.hands_off:
            break
        if not any(game.dialog() for _ in mouse.polling(game.habits.repaint, 0.02)):
            break
        mouse.give_way()
        mouse.nap(game.habits.repaint / 5)  # a window has the focus before it listens to keys
        if not mouse.controls.hands_off and (dialog := game.dialog()):
            desktop.press(key)
            pressed = True
            for _ in mouse.polling(game.habits.repaint, 0.02):
                if game.dialog() != dialog:
                    break
    return pressed


def ask_for_new_game(game: Game, desktop: Desktop, mouse: Mouse) -> bool:
    """Click the face or press the key, once. True when a new game shows."""
    how = game.habits.restart
    mouse.give_way()
    if how == "face":
        face = game.recognizer.face(game.glance().frame)
        if face is None:
            raise SweepError(
                "cannot start another game: there is no face above the board to click. "
                'Name its key in config.toml, as in restart = "f2" under [habits]'
            )
        if not game.window_has_moved() and game.is_reached_at(face.centre):
            mouse.click(face.centre, "left", pause=game.habits.click_pause)
    elif _take_keyboard(game, desktop, mouse):
        desktop.press(how)
    polls = mouse.polling(2 * game.habits.repaint)
    return any(game.glance().status is Status.PLAYING for _ in polls)


def _take_keyboard(game: Game, desktop: Desktop, mouse: Mouse) -> bool:
    if mouse.controls.hands_off:
        return False
    if (window := game.window) is None:
        # This desktop cannot say who has it. A click on the finished board gives it to the game.
        return mouse.click(game.grid.centre((0, 0)), "left", pause=game.habits.repaint / 5)
    if desktop.focused() != window.id:
        desktop.activate(window)
    return any(desktop.focused() == window.id for _ in mouse.polling(game.habits.repaint))
