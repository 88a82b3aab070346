"""One turn of live play: capture, recognize, solve and act."""

from dataclasses import replace

from sweepctl.events import Aiming, Asked
from sweepctl.game.board import Cell
from sweepctl.game.moves import Decision
from sweepctl.game.rules import Status
from sweepctl.play.clicker import Clicker
from sweepctl.play.session import Session
from sweepctl.play.tracker import Tracker


def play_turn(session: Session, tracker: Tracker, clicker: Clicker) -> Status:
    """Read the board, choose moves, and make those that the mode allows."""
    reading = tracker.read(clicker.unconfirmed)  # bus.capture, then bus.recognize, until it settles
    if clicker.confirm(reading) and not session.wait_for_person():
        position = reading.position(tracker.game.habits.rule)
        decision = session.bus.solve(position, session.solver(tracker.game.sight.skin))
        if allowed := MODES[session.mode](clicker.adapt(decision), session, tracker):
            clicker.record(allowed, session.bus.act(allowed, reading, clicker))
    return tracker.reading.status


def _auto(decision: Decision, session: Session, tracker: Tracker) -> Decision | None:
    """Every move. A guess waits for a second look, as a flood may still be spreading."""
    for warning in decision.warnings:
        if warning not in session.score.warned:
            session.score.warned.add(warning)
            session.tell(warning)
    if not (moves := tracker.game.wanted(decision.moves)):
        _leave_to_person(session, tracker)
        return None
    is_current = not any(move.is_guess for move in moves) or tracker.is_unchanged()
    return decision if is_current and not session.controls_changed() else None


def _step(decision: Decision, session: Session, tracker: Tracker) -> Decision | None:
    """The first move, once the person asks for it."""
    if not _auto(decision, session, tracker):
        return None
    move = tracker.game.wanted(decision.moves)[0]
    session.bus.announce(Aiming(move))
    if not _wait_for_step_key(session, tracker):
        return None
    session.mouse.borrow()
    return replace(decision, moves=(move,))


def _hint(_decision: Decision, session: Session, tracker: Tracker) -> None:
    """No move. The hints plugin hears each request for more."""
    while _wait_for_step_key(session, tracker):
        session.take_step()
        session.bus.announce(Asked())


MODES = {"auto": _auto, "step": _step, "hint": _hint}
"""Each returns the part of a decision to carry out now, and may first wait for the person."""


def _wait_for_step_key(session: Session, tracker: Tracker) -> bool:
    """False if the person plays or changes the controls instead."""
    return not (tracker.wait_for_change(session.has_request) or session.controls_changed())


def _leave_to_person(session: Session, tracker: Tracker) -> None:
    session.drop_steps()
    if tracker.referee.guess and tracker.give_up_game():
        return
    if unread := tracker.reading.board.find(Cell.UNKNOWN):
        what = f"{len(unread)} of the tiles cannot be read, and no move is left"
        session.tell(f"Your move: {what}.")
        has_changed = tracker.wait_for_change(session.controls_changed, tracker.patience)
        if not (has_changed or session.controls_changed()):
            raise tracker.stuck(unread, what)
    else:
        session.tell("Your move: the enabled tiers have none. Play goes on after it.")
        tracker.wait_for_change(session.controls_changed)
    session.drop_steps()
    if not session.controls_changed():
        session.mouse.leave_to_person()  # they may have more in mind than that one click
