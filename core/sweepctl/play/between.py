"""What happens between games: closing dialogs and starting afresh."""

from itertools import cycle, islice

from sweepctl.errors import SweepError
from sweepctl.game.rules import Status
from sweepctl.play.game import Game

_MOST_KEYS = 6


def close_dialogs(game: Game, *, lost: bool) -> bool:
    """Dismiss the game's own dialogs, if any appear. True if one did."""
    seat, repaint = game.seat, game.habits.repaint
    keys = game.habits.after_loss if lost else game.habits.after_win
    pressed = False
    for key in islice(cycle(keys), _MOST_KEYS if game.window else 0):
        if seat.controls.hands_off:
            break
        if not any(game.dialog() for _ in seat.clock.polling(repaint, 0.02)):
            break
        seat.mouse.give_way()
        seat.clock.nap(repaint / 5)  # a window has the focus before it listens to keys
        if (dialog := game.dialog()) and game.press(key, dialog):
            pressed = True
            for _ in seat.clock.polling(repaint, 0.02):
                if game.dialog() != dialog:
                    break
    return pressed


def ask_for_new_game(game: Game) -> bool:
    """Click the face or press the key, once. True when a new game shows."""
    game.seat.mouse.give_way()
    if game.habits.restart != "face":
        if _take_keyboard(game):
            game.press(game.habits.restart, game.window)
    elif face := game.view.face():
        game.click(face.centre, "left")
    else:
        raise SweepError(
            "cannot start another game: there is no face above the board to click. "
            'Name its key in config.toml, as in restart = "f2" under [habits]'
        )
    polls = game.seat.clock.polling(2 * game.habits.repaint)
    return any(game.view.glance().status is Status.PLAYING for _ in polls)


def _take_keyboard(game: Game) -> bool:
    desktop, clock, repaint = game.seat.desktop, game.seat.clock, game.habits.repaint
    if game.seat.controls.hands_off:
        return False
    if (window := game.window) is None:
        # This desktop cannot say who has it. A click on the finished board gives it to the game.
        if has_clicked := game.click(game.grid.centre((0, 0)), "left"):
            clock.nap(repaint / 5)
        return has_clicked
    if desktop.focused() != window.id:
        desktop.activate(window)
    return any(desktop.focused() == window.id for _ in clock.polling(repaint))
