import re

import pytest

from sweepctl import Action, Cell, Decision, Move, Reason, parse_position
from sweepctl.cli.tally import Tally
from sweepctl.coach import hints
from sweepctl.coach.advice import first_move
from sweepctl.config import Config
from sweepctl.events import Decided, Hinted
from sweepctl.loader import Plugins
from sweepctl.marks import Marks
from sweepctl.solver import Solver
from tests.core.play.desk import Desk, half_played, safe_cells

ONE_TWO_ONE = "mines: 2\n#####\n11211"


def told(text, **settings):
    position = parse_position(text)
    decision = Solver(Plugins().registry, Config(**settings)).decide(position)
    return hints(position, decision.moves)


def coached(pane, *plans, **settings):
    """The hints given while the person does these things, a few seconds apart."""
    desk = Desk(pane)
    for number, plan in enumerate([*plans, "esc"], start=1):
        desk.at(3 * number, plan if callable(plan) else lambda key=plan: desk.type(key))
    desk.play(mode="hint", **settings)
    return desk.heard(Hinted)


def test_each_grade_tells_more_and_spoils_nothing_beyond_it():
    nudge, clues, move, full = coached(pane := half_played(), "f8", "f8", "f8")
    assert (nudge.text, nudge.marks) == ("There is a safe move.", Marks())
    assert clues.text.startswith("Look at the ") and clues.marks == Marks(clues=move.marks.clues)
    row, column = target = move.marks.target
    assert move.text.startswith(f"Open row {row + 1}, column {column + 1}. ")
    assert target in safe_cells(pane) and move.marks.safety == {target: 1}
    assert move.text in full.text and len(full.marks.safety) > 10


def test_full_shows_everything_at_once():
    (hint,) = coached(half_played(), hint_level="full")
    assert re.match(r"There is a safe move. Open .* Safest .*\(100%\)", hint.text)
    assert hint.marks.target and hint.marks.clues and 0 in hint.marks.safety.values()


def test_a_move_starts_the_grades_again_and_a_flag_does_not():
    pane = half_played()
    wrong, right = safe_cells(pane)[:2]
    plans = "f8", lambda: pane.field.mark(wrong), lambda: pane.field.open(right)
    texts = [hint.text for hint in coached(pane, *plans)]
    assert [text[:7] for text in texts] == ["There i", "Look at", "Look at", "There i"]
    assert ["is wrong" in text for text in texts] == [False, False, True, True]


def test_the_hint_comes_back_after_a_pause_in_which_nothing_can_be_asked():
    before, after = coached(half_played(), "f9", "f8", "f9")
    assert after == before


def test_the_deduction_with_fewest_clues_is_chosen():
    moves = [
        Move(action, (0, column), 1, Reason("", ((1, 1),) * clues))
        for action, column, clues in ((Action.FLAG, 0, 1), (Action.OPEN, 1, 4), (Action.OPEN, 2, 2))
    ]
    assert first_move(parse_position("###\n###"), moves) is moves[2]


@pytest.mark.parametrize(
    ("text", "preset", "nudge"),
    [
        (ONE_TWO_ONE, "logic", "There is a safe move."),
        (ONE_TWO_ONE, "one-number", "There is a safe move, but it is beyond the enabled tiers."),
        ("mines: 1\n##\n11", "fast", "No cell can be proved safe: a guess is forced."),
        ("mines: 1\n##\n11", "logic", "No cell can be proved safe: a guess is forced."),
        ("mines: 1\n##\n1x", "logic", "Nothing that can be read proves a cell safe."),
    ],
)
def test_a_guess_is_called_forced_only_when_it_is(text, preset, nudge):
    assert told(text, preset=preset)[0].text == nudge


def test_a_guess_comes_with_its_odds():
    assert "(50% safe)" in told("mines: 1\n##\n11", preset="fast")[2].text


def test_a_hint_names_the_pattern_and_no_tier():
    _, where, move, _ = told(ONE_TWO_ONE)
    assert where.text.startswith("Look for a 1-2-1 at the 1 at row 2, column 2")
    assert "(1-2-1)" in move.text and "tier" not in move.text


def test_a_loss_is_explained_unasked():
    pane = half_played()
    board = pane.field.board
    mine = max(pane.field.mines)
    assert board[mine] is Cell.COVERED
    first, last = coached(pane, lambda: pane.field.open(mine))
    assert first.text == "There is a safe move."
    row, column = last.marks.target
    assert last.text.startswith(
        f"Lost on a needless guess: row {mine[0] + 1}, column {mine[1] + 1}"
    )
    assert f"and row {row + 1}, column {column + 1} was safe by " in last.text
    assert (row, column) not in pane.field.mines and last.text.count(".") == 1


def test_in_the_terminal_a_hint_shows_its_place(capsys):
    tally, position = Tally(None, as_json=False), parse_position(ONE_TWO_ONE)
    tally.hear(Decided(position, Decision()))
    tally.hear(Hinted("Here.", Marks(clues=((1, 2),), target=(0, 2), mines=((0, 1),))))
    lines = capsys.readouterr().err.splitlines()
    assert [line.split() for line in lines[1:4]] == [
        ["1", "2", "3", "4", "5"],
        ["1", "#", "M", "[#]", "#", "#"],
        ["2", "1", "1", "(2)", "1", "1"],
    ]
