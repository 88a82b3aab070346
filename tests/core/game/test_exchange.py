"""The formats of other programs: `.mine` positions and MBF layouts."""

import json

import pytest
from PIL import Image

from sweepctl import Board, Cell, InputError, Layout, Position, Rule, parse_position
from sweepctl.events import GameEnded
from sweepctl.game.mine_file import format_mine_file
from sweepctl.testing import play
from sweepctl_plugins.practice.memory import MemoryDesktop
from tests.pictures import draw, solved

LAYOUT = Layout(9, 6, frozenset({(0, 0), (2, 7), (4, 3)}))
MBF = bytes([9, 6, 0, 3, 0, 0, 7, 2, 3, 4])


@pytest.fixture
def mbf(tmp_path):
    (tmp_path / "game.MBF").write_bytes(MBF)
    return tmp_path / "game.MBF"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("4x2x4\nF2?H\nO2IH\n", ["F2*#", "F2##"]),
        ("4x2x3\r\nM2hH\r\nm2Hh\r\n", ["F2##", "#2##"]),
    ],
    ids=["JavaScript", "Java"],
)
def test_both_dialects_are_read(text, rows):
    assert parse_position(text) == Position(Board.from_rows(rows), int(text[4]))


def test_their_question_mark_is_a_mine_to_the_solver(cli, tmp_path):
    (tmp_path / "any name").write_text("3x1x1\n?1H\n")
    assert json.loads(cli("solve", tmp_path / "any name", "--json").out)["p"][0][2] == 0


def test_our_question_mark_is_written_as_covered():
    assert format_mine_file(parse_position("mines: 2\n?2*\n#F1")) == "3x2x2\nH2?\nHF1\n"


def test_a_header_must_match_its_rows():
    with pytest.raises(InputError, match="says 3x2, but the rows make 2x3"):
        parse_position("3x2x1\nHH\nHH\nHH")


def test_mbf_is_x_then_y_with_a_big_endian_count():
    assert (Layout.from_mbf(MBF), LAYOUT.to_mbf()) == (LAYOUT, MBF)
    crowded = Layout(255, 2, frozenset(list(Board.covered(255, 2))[:258]))
    assert crowded.to_mbf()[:4] == bytes([255, 2, 1, 2])
    with pytest.raises(InputError, match="no side longer than 255"):
        Layout(256, 1, frozenset()).to_mbf()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "it has 0 bytes"),
        (MBF[:-1], "it has 9 bytes, and its header calls for 10"),
        (MBF + b"\0", "it has 11 bytes"),
        (bytes([0, 6, 0, 0]), "each side must be from 1"),
        (bytes([1, 1, 0, 1, 0, 0]), "no cell to open"),
        (bytes([9, 6, 0, 1, 2, 7]), "row 8, column 3 is off the 9x6 board"),
        (bytes([9, 6, 0, 2, 1, 1, 1, 1]), "listed twice"),
    ],
)
@pytest.mark.parametrize("command", [("bench", "--layouts"), ("demo", "--layout")])
def test_a_bad_mbf_is_named(cli, mbf, command, data, complaint):
    mbf.write_bytes(data)
    done = cli(*command, mbf)
    assert (done.status, "game.MBF" in done.err, complaint in done.err) == (2, True, True)


@pytest.mark.parametrize(("rule", "spot"), [("safe", (0, 1)), ("zero", (0, 2)), ("none", None)])
def test_the_first_click_keeps_the_rule(rule, spot):
    assert LAYOUT.first_click(Rule(rule)) == spot


def test_bench_and_demo_play_the_files_mines(cli, mbf):
    bench = ("bench", "--layouts", mbf, "--json", "--jobs", 1, "--preset", "fast")
    assert json.loads(cli(*bench, "--rule", "zero").out)["wins"] == 1
    assert json.loads(cli(*bench, "--rule", "none", "--first-click", "2,7").out)["wins"] == 0
    demo = ("demo", "--layout", mbf, "--no-window", "--json", "--preset", "fast")
    assert json.loads(cli(*demo).out)["clicks"] > 1  # though the corner holds a mine
    fatal = json.loads(cli(*demo, "--first-click", "2,7").out)
    assert (fatal["result"], fatal["clicks"], fatal["guesses"]) == ("lost", 1, 1)


def test_the_practice_game_keeps_its_layout_through_restarts():
    desktop = MemoryDesktop(LAYOUT)
    events = play(desktop, games=2, preset="fast", first_click=(0, 4))
    assert [event.result for event in events if isinstance(event, GameEnded)] == ["won", "won"]
    assert desktop.cabinet.field.mines == LAYOUT.mines


def test_bench_reads_layouts_as_powershell_saves_them(cli, tmp_path):
    line = json.dumps({"width": 3, "height": 1, "first": [0, 0], "mines": [[0, 2]]})
    (path := tmp_path / "boards.jsonl").write_text(f"{line}\r\n" * 2, "utf-16", newline="")
    assert json.loads(cli("bench", "--layouts", path, "--json", "--jobs", 1).out)["wins"] == 2


def test_a_picture_of_a_lost_game_is_saved_as_its_layout(cli, tmp_path):
    ending = {(0, 0): Cell.FLAG, (2, 7): Cell.EXPLODED, (4, 3): Cell.MINE, (0, 1): Cell.CROSSED}
    board = solved(9, 6, set(LAYOUT.mines)).with_cells(ending | {(1, 1): Cell.COVERED})
    Image.fromarray(draw(board, counter=1)).save(tmp_path / "lost.png")
    assert cli("read", tmp_path / "lost.png", "--save", tmp_path / "out.mbf").status == 0
    assert (tmp_path / "out.mbf").read_bytes() == MBF


@pytest.mark.parametrize(
    ("text", "name", "saved"),
    [
        ("mines: 1\n#1\n11", "out.mine", b"2x2x1\nH1\n11\n"),
        ("2x2x1\nH1\n11", "out.txt", b"mines: 1\n#1\n11\n"),
        ("mines: 1\n1#\n11", "won.mbf", bytes([2, 2, 0, 1, 1, 0])),
        ("###\n##*", "typed.mbf", bytes([3, 2, 0, 1, 2, 1])),
    ],
)
def test_the_suffix_picks_the_form_and_nothing_is_replaced_unasked(
    cli, tmp_path, text, name, saved
):
    (source := tmp_path / "in").write_text(text)
    (out := tmp_path / name).write_bytes(b"precious")
    assert (cli("solve", source, "--save", out).status, out.read_bytes()) == (2, b"precious")
    assert (cli("solve", source, "--save", out, "--force").status, out.read_bytes()) == (0, saved)


@pytest.mark.parametrize(
    ("text", "name", "complaint"),
    [
        ("#1\n11", "out.mine", "give --mines"),
        ("mines: 1\n#x\n11", "out.mine", "unknown cell at row 1, column 2"),
        ("mines: 1\n##\n11", "out.mbf", "every mine's place"),
        ("mines: 1\n#1#F", "out.mbf", "every mine's place"),
        ("mines: 1\n#1\n11", "out.csv", "one of .txt, .mine, .mbf"),
    ],
)
def test_what_a_form_cannot_hold_is_refused(cli, tmp_path, text, name, complaint):
    (source := tmp_path / "in").write_text(text)
    done = cli("solve", source, "--save", tmp_path / name)
    assert (done.status, complaint in done.err) == (2, True)
    assert not (tmp_path / name).exists()
