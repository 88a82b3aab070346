"""The four stages can be replaced and wrapped, and announce themselves in order."""

import re
from dataclasses import FrozenInstanceError, replace

import pytest

from sweepctl import Action, Decision, Move, hookimpl
from sweepctl.bus import Bus
from sweepctl.desktop import Frame
from sweepctl.events import Acted, Captured, Decided, Finished, Notice, Recognized
from sweepctl.loader import Plugins
from tests.core.play.desk import Desk, game, half_played, is_won, safe_cells


def plugin(wrapper=False, **hooks):
    marked = {f"sweepctl_{name}": hookimpl(hook, wrapper=wrapper) for name, hook in hooks.items()}
    return type("Plugin", (), marked)()


def test_events_come_in_order():
    desk = Desk(game())
    desk.play()
    story = " ".join(type(event).__name__ for event in desk.events) + " "
    look = "(Captured (Recognized )?)+Settled "
    turn = f"(Trying )+Decided (Captured (Aiming )?)+Acted {look}"
    whole = f"Started Searching Captured Located {look}({turn})+GameEnded Finished "
    assert re.fullmatch(whole, story)
    with pytest.raises(FrozenInstanceError):
        desk.heard(Acted)[0].moves = ()


def test_capture_can_be_replaced():
    desk = Desk(game())
    real, desk.grab = desk.grab, None
    desk.play(1, [plugin(capture=lambda self, area: real(area))])
    assert is_won(desk.game)


def test_capture_can_be_wrapped():
    desk = Desk(game())
    real = desk.grab

    def negative(frame):
        return Frame(255 - frame.pixels, frame.left, frame.top)

    def develop(self):
        return negative((yield))

    desk.grab = lambda area: negative(real(area))
    desk.play(1, [plugin(wrapper=True, capture=develop)])
    assert is_won(desk.game)
    assert desk.heard(Captured)[0].frame.pixels[0, 0, 0] == 70


def test_recognition_can_be_replaced_and_wrapped():
    def read(self, frame, recognizer):
        return replace(recognizer.read(frame), skin="mine")

    def rename(self):
        reading = yield
        return replace(reading, skin=reading.skin + " too")

    desk = Desk(game())
    (result,) = desk.play(1, [plugin(recognize=read), plugin(wrapper=True, recognize=rename)])
    assert {result.skin} == {seen.reading.skin for seen in desk.heard(Recognized)} == {"mine too"}


def test_solving_can_be_replaced_and_wrapped():
    desk = Desk(pane := half_played())

    def cheat(self):
        return Decision(tuple(Move(Action.OPEN, s, tier="cheat") for s in safe_cells(pane)))

    def three_at_most(self):
        return Decision((yield).moves[:3])

    desk.play(1, [plugin(solve=cheat), plugin(wrapper=True, solve=three_at_most)])
    decisions = [decided.decision for decided in desk.heard(Decided)]
    assert is_won(pane)
    assert {move.tier for decision in decisions for move in decision.moves} == {"cheat"}
    assert max(len(decision.moves) for decision in decisions) == 3


def test_acting_can_be_replaced_and_wrapped():
    desk, wrapped = Desk(pane := game()), []

    def reach_in(self, decision):
        opens = tuple(move for move in decision.moves if move.action is Action.OPEN)
        for move in opens:
            pane.field.open(move.cell)
        return opens

    def note(self):
        wrapped.append((yield))
        return wrapped[-1]

    desk.play(1, [plugin(act=reach_in), plugin(wrapper=True, act=note)])
    assert is_won(pane) and not desk.clicks
    assert wrapped == [acted.moves for acted in desk.heard(Acted)]


def test_a_hook_that_answers_none_leaves_the_stage_to_the_default():
    desk, asked = Desk(game()), set()
    stages = ("capture", "recognize", "solve", "act")
    desk.play(1, [plugin(**{name: lambda self, name=name: asked.add(name)}) for name in stages])
    assert is_won(desk.game) and asked == set(stages)


def test_a_plugin_that_joins_takes_part_until_play_has_finished():
    bus, heard = Bus(Plugins()), []
    bus.join(plugin(event=lambda self, event: heard.append(event)))
    for event in (Notice("one"), Finished(), Notice("two")):
        bus.announce(event)
    assert heard == [Notice("one"), Finished()]
